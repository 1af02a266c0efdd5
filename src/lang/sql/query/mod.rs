//! Statements that touch rows. Each part of the grammar adds what it finds to one [`Query`].

mod call;
mod change;
mod from;
mod holes;
mod notes;
mod operand;
mod select;
mod value;

use std::mem;
use std::ops::Range;

use rustc_hash::FxHashSet;
pub use value::comparison;

use super::parser::{Parser, Result};
use crate::domain::{Name, RefKind};
use crate::lang::form::{Action, Clause, Expr, Operand, Query, ResultColumn, Side};

/// A select list, or one row of VALUES.
type Row = Vec<ResultColumn>;

/// The query being read, and what the parser must remember until it ends.
#[derive(Default)]
pub struct Draft {
    pub query: Query,
    /// Scope 0 has no tables. It holds the values that stand outside any select.
    scope: usize,
    clause: Clause,
    /// For a review, the sides of the predicates that are not yet complete.
    sides: Vec<Side>,
    /// The common table expressions that are visible here.
    pub common_tables: FxHashSet<Name>,
    /// The operands of the values that are not yet complete, innermost last.
    operands: Vec<Operand>,
    /// Every operand so far, with its tokens, in order.
    leaves: Vec<(Range<usize>, Operand)>,
    /// The table whose list of columns to set is not yet complete.
    setting: Option<usize>,
    /// What QCMDEXC is asked to run, where the query cannot say.
    commands: Vec<Expr>,
}

impl Draft {
    /// The operand that starts at a token, with the index of the token after it.
    pub fn operand_at(&self, index: usize) -> Option<(usize, Operand)> {
        let (tokens, operand) = &self.leaves[self.leaves.binary_search_by_key(&index, |leaf| leaf.0.start).ok()?];
        Some((tokens.end, *operand))
    }
}

impl Parser<'_> {
    pub fn begin_query(&mut self) {
        let draft = &mut self.draft;
        draft.query = Query { scopes: vec![None], ..Query::default() };
        draft.scope = 0;
        draft.setting = None;
        draft.common_tables = FxHashSet::default();
        draft.operands.clear();
        draft.leaves.clear();
        draft.commands.clear();
    }

    /// Reads a whole statement with `grammar`, and emits it.
    pub fn data_statement(&mut self, grammar: impl FnOnce(&mut Self) -> Result) -> Result {
        let start = self.at;
        if let Err(problem) = grammar(self).and_then(|()| self.end_of_statement()) {
            if !self.follows_hole(start) {
                return Err(problem);
            }
            self.salvage(start);
        }
        self.emit_query(start);
        Ok(())
    }

    pub fn emit_query(&mut self, start: usize) {
        let span = self.span_from(start);
        let mut query = mem::take(&mut self.draft.query);
        for table in query.tables.iter_mut().filter(|table| table.access != RefKind::Read) {
            table.span = span;
        }
        self.emit(start, Action::Sql(Box::new(query)));
        for command in mem::take(&mut self.draft.commands) {
            self.emit(start, Action::DynamicCommand(command, RefKind::Call));
        }
    }

    /// Emits the query only if it uses a table, a routine or a sequence.
    pub fn emit_any_references(&mut self, start: usize) {
        let query = &self.draft.query;
        if !(query.tables.is_empty() && query.calls.is_empty() && query.sequences.is_empty()) {
            self.emit_query(start);
        }
    }

    /// Reads something that has tables of its own, and can also see those of the current scope.
    fn in_new_scope<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let scope = self.draft.query.scopes.len();
        self.draft.query.scopes.push(Some(self.draft.scope));
        self.in_scope(scope, inside)
    }

    /// An error leaves the scope open, for `salvage` to go on in.
    fn in_scope<T>(&mut self, scope: usize, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = mem::replace(&mut self.draft.scope, scope);
        let found = inside(self)?;
        self.draft.scope = outer;
        Ok(found)
    }
}

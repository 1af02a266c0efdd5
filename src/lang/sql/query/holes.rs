//! Dynamic SQL in which a part that is only known at run time breaks the grammar.

use crate::domain::RefKind;
use crate::lang::form::Set;
use crate::lang::sql::names::{has_hole, hole};
use crate::lang::sql::parser::Parser;

impl Parser<'_> {
    /// Whether a hole stands between `start` and the token that was not expected, or is that token.
    pub(super) fn follows_hole(&self, start: usize) -> bool {
        (start..=self.at).any(|index| self.is_name(index) && has_hole(self.word_at(index)))
    }

    /// Keeps what was read, takes the tables that are named further on, and marks what may be hidden.
    pub(super) fn salvage(&mut self, start: usize) {
        self.mark_hidden_columns(start);
        let mut clauses = (start..self.at).rev().map(|index| self.word_at(index));
        let clause = clauses.find(|word| matches!(*word, "FROM" | "SELECT" | "WHERE" | "BY" | "SET"));
        let may_hide_join = self.at_hole() && clause == Some("FROM") && self.word_at(start) != "DELETE";
        if self.draft.scope == 0 {
            self.draft.scope = self.draft.query.tables.last().map_or(0, |table| table.scope);
        }
        // Inside parentheses a FROM may be that of TRIM or EXTRACT.
        let mut depth = 0_usize;
        while !self.at_end_of_statement() {
            let before = self.previous();
            // A clause that fails still leaves the tables that it named.
            if self.sees("SELECT") {
                drop(self.fullselect());
                continue;
            }
            match self.bump() {
                "(" => depth += 1,
                ")" => depth = depth.saturating_sub(1),
                "FROM" if depth > 0 || before == "DISTINCT" => {}
                "FROM" | "JOIN" => drop(self.table_references()),
                "WHERE" | "AND" | "OR" | "ON" => drop(self.condition()),
                _ => {}
            }
        }
        let access = match self.word_at(start) {
            "MERGE" => RefKind::Update,
            _ if may_hide_join => RefKind::Read,
            _ if !self.draft.query.tables.is_empty() => return,
            "INSERT" => RefKind::Insert,
            "UPDATE" => RefKind::Update,
            "DELETE" | "TRUNCATE" => RefKind::Delete,
            "CALL" | "SET" | "VALUES" => return,
            _ => RefKind::Read,
        };
        self.add_table(Some(hole().into()), hole(), access, self.span_from(start));
    }

    pub(super) fn mark_hidden_columns(&mut self, start: usize) {
        if let Some(table) = self.draft.setting.take() {
            let span = self.span_from(start);
            self.draft.query.sets.push(Set { table, columns: vec![hole()], values: Vec::new(), span });
        }
    }
}

//! Gathers the outline of a statement that is being reviewed. While indexing, each step here does nothing.

use std::mem;
use std::ops::Range;

use super::value::{Plain, is_duration};
use crate::domain::{Name, TypeKind};
use crate::lang::form::{Clause, Column, Derived, Mention, Outline, Predicate, RowSource, Side, Test};
use crate::lang::sql::is_reserved;
use crate::lang::sql::parser::{Parser, Result};

impl Parser<'_> {
    pub(super) fn note(&mut self, add: impl FnOnce(&Self, &mut Outline)) {
        if let Some(mut outline) = self.outline.take() {
            add(self, &mut outline);
            self.outline = Some(outline);
        }
    }

    /// How many of something the outline has so far.
    pub(super) fn noted(&self, count: impl FnOnce(&Outline) -> usize) -> usize {
        self.outline.as_deref().map_or(0, count)
    }

    pub(super) fn in_clause<T>(&mut self, clause: Clause, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = mem::replace(&mut self.draft.clause, clause);
        let found = inside(self);
        self.draft.clause = outer;
        found
    }

    pub(super) fn mention(&self, start: usize, qualifier: Option<Name>, name: Name) -> Mention {
        let token = self.token_at(start);
        let column = Column { qualifier, name, scope: self.draft.scope, line: token.span.first };
        Mention { column, clause: self.draft.clause, offset: token.offset }
    }

    /// After a name has been taken.
    pub(super) fn note_if_reserved(&mut self) {
        self.note(|p, outline| {
            if is_reserved(p.previous()) {
                outline.reserved.push((Name::new(p.previous()), p.token_at(p.at - 1).offset));
            }
        });
    }

    pub(super) fn note_source(&mut self, start: usize, table: usize, derived: Derived) {
        self.note(|p, outline| {
            let common = outline.common_tables.iter().rposition(|common| common.name == derived.name);
            outline.sources.push(RowSource { table, offsets: p.offsets_from(start), common, derived });
        });
    }

    /// Keeps a value until the predicate that it is part of is complete.
    pub(super) fn note_side(&mut self, start: usize, plain: Plain) {
        if self.outline.is_some() {
            self.draft.sides.push(Side { plain, kind: self.kind_from(start), offsets: self.offsets_from(start) });
        }
    }

    /// `first_side` is where its sides start among those that are kept.
    pub(super) fn note_predicate(&mut self, first_side: usize, test: Option<Test>, negated: bool) {
        if let Some(outline) = &mut self.outline {
            let (sides, scope, clause) = (self.draft.sides.split_off(first_side), self.draft.scope, self.draft.clause);
            outline.predicates.extend(test.map(|test| Predicate {
                scope,
                clause,
                test,
                sides,
                negated,
                required: true,
            }));
        }
    }

    /// Changes the predicates of this scope, from the one at `first`.
    pub(super) fn amend_predicates(&mut self, first: usize, change: impl Fn(&mut Predicate)) {
        self.note(|p, outline| {
            outline.predicates[first..].iter_mut().filter(|it| it.scope == p.draft.scope).for_each(change);
        });
    }

    fn offsets_from(&self, start: usize) -> Range<usize> {
        self.token_at(start).offset..self.token_at(self.at - 1).end()
    }

    /// The type of the value that has just been read, where its spelling alone decides that.
    pub(super) fn kind_from(&self, mut start: usize) -> Option<TypeKind> {
        self.outline.as_ref()?;
        let mut end = self.at;
        while self.word_at(start) == "(" && self.after_group(start) == end {
            (start, end) = (start + 1, end - 1);
        }
        let first = match self.word_at(start) {
            "CURRENT" => self.word_at(start + 1),
            word => word.trim_start_matches("CURRENT_"),
        };
        let is_call = self.word_at(start + 1) == "(";
        let head_end = match self.word_at(start) {
            _ if is_call => self.after_group(start + 1),
            word if word.starts_with("CURRENT_") => start + 1,
            "CURRENT" | "DATE" | "TIMESTAMP" => start + 2,
            _ => return None,
        };
        let kind = match first {
            "DATE" | "CURDATE" | "LAST_DAY" | "ADD_MONTHS" => TypeKind::Date,
            "TIMESTAMP" | "NOW" | "TO_DATE" | "TO_TIMESTAMP" | "TIMESTAMP_FORMAT" | "TIMESTAMP_ISO" => {
                TypeKind::Timestamp
            }
            "COUNT" | "INT" | "INTEGER" | "DAYS" => TypeKind::Integer,
            "CAST" if self.word_at(head_end - 3) == "AS" => {
                TypeKind::named(self.word_at(head_end - 2)).filter(|kind| !kind.has_length())?
            }
            _ => return None,
        };
        // One date less another is a number, but one that is moved by a duration is still a date.
        let moved = matches!(kind, TypeKind::Date | TypeKind::Timestamp) && is_duration(self.word_at(end - 1));
        (head_end == end || moved).then_some(kind)
    }
}

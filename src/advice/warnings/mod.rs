//! Statements that Db2 would accept, and that probably do not give what was meant. One rule to a file.

mod delete_flag;
mod filtered_file;
mod join;
mod leading_key;
mod numeric_date;
mod unconverted_text;
mod unused_code;

use anyhow::Result;

use super::finding::Finding;
use super::resolved::{Clause, ColumnUse, Operand, Predicate, Resolved, Test};
use crate::claim::Checker;
use crate::domain::{Column, Field, Place};
use crate::knowledge::traits::Traits;
use crate::lang::form::Op;

const EVIDENCE_LIMIT: usize = 4;

/// What every rule reads.
struct Review<'a> {
    checker: &'a Checker<'a>,
    query: &'a Resolved,
    /// Of each table that is named, or that holds a column that is.
    tables: Vec<Traits<'a>>,
}

pub fn all(checker: &Checker, query: &Resolved) -> Result<Vec<Finding>> {
    let mut review = Review { checker, query, tables: Vec::new() };
    let holders = query.columns.iter().copied().chain(query.predicates.iter().flat_map(columns_of));
    let holders: Vec<_> = holders.filter_map(|column| Some(review.physical(column)?.file)).collect();
    for file in query.tables.iter().map(|table| table.object.handle()).chain(holders) {
        if review.tables.iter().all(|known| known.table.id != file.id) {
            review.tables.push(Traits::of(checker, &*checker.graph.object(file)?)?);
        }
    }
    let rules = [
        numeric_date::check,
        unused_code::check,
        delete_flag::check,
        join::check,
        filtered_file::check,
        unconverted_text::check,
        leading_key::check,
    ];
    let mut findings: Vec<Finding> = Vec::new();
    for rule in rules {
        for finding in rule(&review)? {
            let is_new = findings.iter().all(|known| known.message != finding.message);
            findings.extend(is_new.then_some(finding));
        }
    }
    Ok(findings)
}

impl<'a> Review<'a> {
    fn physical(&self, column: ColumnUse) -> Option<Column> {
        Some(self.query.field(column)?.physical(self.query.tables[column.table].object.handle()))
    }

    /// The table's field behind a column, which may be one of a view or logical file.
    fn stored(&self, column: ColumnUse) -> Option<(&Traits<'a>, &Field)> {
        let Column { file, field } = self.physical(column)?;
        let traits = self.tables.iter().find(|traits| traits.table.id == file.id)?;
        Some((traits, traits.record.field(field)?))
    }

    /// By its index in the query.
    fn table(&self, index: usize) -> Option<&Traits<'a>> {
        self.tables.iter().find(|traits| traits.table.id == self.query.tables[index].object.id)
    }

    /// Each bare column of a predicate, with each thing that it is compared with.
    fn comparisons(&self) -> impl Iterator<Item = (&Predicate, ColumnUse, &Operand)> {
        self.query.predicates.iter().flat_map(|predicate| {
            let sides = predicate.right.iter().flat_map(|right| [(&predicate.left, right), (right, &predicate.left)]);
            sides.filter_map(move |(own, other)| Some((predicate, bare(own)?, other)))
        })
    }

    /// The comparisons that hold a column to one value in every row of the result.
    fn equalities(&self) -> impl Iterator<Item = (&Predicate, ColumnUse, &Operand)> {
        self.comparisons().filter(|(one, ..)| is_filter(one) && one.test == Test::Compare(Op::Equal))
    }

    fn evidence(&self, places: impl IntoIterator<Item = Place>) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for place in places.into_iter().take(EVIDENCE_LIMIT) {
            let line = self.checker.reader.cite(place)?.to_string();
            lines.extend((!lines.contains(&line)).then_some(line));
        }
        Ok(lines)
    }
}

fn is_filter(predicate: &Predicate) -> bool {
    predicate.required && !predicate.negated && matches!(predicate.clause, Clause::On | Clause::Where)
}

fn bare(operand: &Operand) -> Option<ColumnUse> {
    if let Operand::Column(column) = operand { Some(*column) } else { None }
}

fn columns_of(predicate: &Predicate) -> impl Iterator<Item = ColumnUse> {
    [&predicate.left].into_iter().chain(&predicate.right).filter_map(bare)
}

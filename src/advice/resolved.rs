//! A statement with its names looked up: what the warnings are written against.

use std::rc::Rc;

use super::finding::Position;
use crate::domain::{Field, Name, Object, Record, RefKind};
pub use crate::lang::form::{Clause, Test};

#[derive(Debug, Default)]
pub struct Resolved {
    /// The indexed tables, views and logical files, once for each time that they are named.
    pub tables: Vec<TableUse>,
    /// `USING (A)` gives an equality in `Clause::On`.
    pub predicates: Vec<Predicate>,
    /// Every column that is named in a value. `*` names none.
    pub columns: Vec<ColumnUse>,
    /// The columns that reach the result as they are stored, by name or by `*`.
    pub results: Vec<ColumnUse>,
}

#[derive(Debug)]
pub struct TableUse {
    pub object: Rc<Object>,
    /// Empty and incomplete for a table that has no source.
    pub record: Rc<Record>,
    /// Its correlation name, else its own.
    pub exposed: Name,
    /// Tables of one FROM clause share a scope. Each select, update or delete has its own.
    pub scope: usize,
    /// `Read`, or what is done to the target of a change.
    pub access: RefKind,
    pub position: Position,
}

/// A column of a common table or nested select that only passes a column on is that column.
#[derive(Clone, Copy, Debug)]
pub struct ColumnUse {
    /// An index into `Resolved::tables`.
    pub table: usize,
    /// Its system name in that table's record.
    pub field: Name,
    pub clause: Clause,
    pub position: Position,
}

#[derive(Debug)]
pub struct Predicate {
    /// Where it is written, which for a correlated or passed-on column is not its table's scope.
    pub scope: usize,
    pub clause: Clause,
    pub position: Position,
    pub left: Operand,
    pub test: Test,
    /// One operand; two for BETWEEN, any number for IN, none for IS NULL.
    pub right: Vec<Operand>,
    /// NOT IN, NOT BETWEEN, NOT LIKE, IS NOT NULL, or any test under NOT.
    pub negated: bool,
    /// Its clause cannot hold without it: it is not one side of an OR, nor inside a CASE.
    pub required: bool,
}

#[derive(Clone, Debug)]
pub enum Operand {
    /// A bare column, or a subselect of one.
    Column(ColumnUse),
    /// A string without its quotes. `'2024-01-31'` is one.
    Text(String),
    /// As written, with any minus sign.
    Number(String),
    /// A date or timestamp that is no bare column: `CURRENT DATE - 7 DAYS`, `DATE(...)`, `DATE '2024-01-31'`.
    Date(Vec<ColumnUse>),
    /// Any other function or arithmetic, with the columns inside it.
    Computed(Vec<ColumnUse>),
    /// A host variable, a marker, a register, or a column of something that is not indexed.
    Other,
}

impl Resolved {
    pub fn field(&self, column: ColumnUse) -> Option<&Field> {
        self.tables[column.table].record.field(column.field)
    }
}

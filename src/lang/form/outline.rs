//! What a review needs to know of an SQL statement beyond its [`Query`]. Indexing does not gather it.
//! Offsets are in bytes, from the start of the statement.

use std::ops::Range;

use super::{Column, Op, Operand, Query, ResultColumn};
use crate::domain::{Name, TypeKind};

#[derive(Debug, Default)]
pub struct Outline {
    pub query: Query,
    /// The tables of FROM clauses and the targets of changes. A nested select follows its own tables.
    pub sources: Vec<RowSource>,
    pub common_tables: Vec<Derived>,
    /// Every name in a value, in order.
    pub mentions: Vec<Mention>,
    /// Single words that were read as special registers: USER, CURRENT_DATE.
    pub registers: Vec<Mention>,
    /// The columns that are given values, each with its index in the query's tables and its offset.
    pub targets: Vec<(usize, Name, usize)>,
    /// The qualifier of each `T.*`, as a column with no name.
    pub stars: Vec<Mention>,
    /// The select list of each scope that has one.
    pub lists: Vec<(usize, Vec<ResultColumn>)>,
    /// What the statement gives: for a union, its first branch.
    pub results: Vec<ResultColumn>,
    pub predicates: Vec<Predicate>,
    pub usings: Vec<Using>,
    /// Reserved words that stand as names with no quotes.
    pub reserved: Vec<(Name, usize)>,
}

#[derive(Debug)]
pub struct RowSource {
    /// An index into the query's tables.
    pub table: usize,
    pub offsets: Range<usize>,
    /// An index into `common_tables`.
    pub common: Option<usize>,
    pub derived: Derived,
}

/// Columns that the statement itself defines.
#[derive(Debug, Default)]
pub struct Derived {
    pub name: Name,
    /// The list after its name, which renames its columns.
    pub columns: Vec<Name>,
    /// One for each branch of a union. Empty if its columns are not known.
    pub rows: Vec<Vec<ResultColumn>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub column: Column,
    pub clause: Clause,
    pub offset: usize,
}

/// One column of a USING clause.
#[derive(Debug)]
pub struct Using {
    pub mention: Mention,
    /// The sources on the right of its join. Those before them are on the left.
    pub right: Range<usize>,
}

#[derive(Debug)]
pub struct Predicate {
    pub scope: usize,
    pub clause: Clause,
    pub test: Test,
    /// The left one first.
    pub sides: Vec<Side>,
    pub negated: bool,
    /// It is not one side of an OR, nor inside a CASE.
    pub required: bool,
}

#[derive(Clone, Debug)]
pub struct Side {
    /// The operand that it is, if it is nothing more.
    pub plain: Option<Operand>,
    pub kind: Option<TypeKind>,
    pub offsets: Range<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clause {
    /// A select list, VALUES or SET.
    #[default]
    Select,
    On,
    Where,
    GroupBy,
    Having,
    OrderBy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Compare(Op),
    Between,
    In,
    Like,
    Null,
}

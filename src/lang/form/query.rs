//! One SQL data statement, reduced to the tables and columns that it touches.
//! Which table a column belongs to depends on other members, so that is left to `link`.

use super::Op;
use crate::domain::{Literal, Name, Qualified, RefKind, Span, TypeKind};

#[derive(Clone, Debug, Default)]
pub struct Query {
    /// For each select, update or delete in it, the scope whose tables it can also see.
    pub scopes: Vec<Option<usize>>,
    pub tables: Vec<TableUse>,
    /// Every column that is read, in any clause.
    pub columns: Vec<Column>,
    /// The select list of the outermost query, or of the first branch of a union.
    pub results: Vec<ResultColumn>,
    /// The variables of SELECT INTO, FETCH INTO, VALUES INTO or SET.
    pub into: Vec<Name>,
    pub sets: Vec<Set>,
    /// Predicates between two plain operands. `x IN (a, b)` gives one `Equal` for each value.
    pub comparisons: Vec<Comparison>,
    pub calls: Vec<RoutineCall>,
    /// NEXT VALUE FOR.
    pub sequences: Vec<(Qualified, Span)>,
    pub cursor: Option<Cursor>,
}

#[derive(Clone, Debug)]
pub struct TableUse {
    /// `None` for a common table expression, nested select or table function.
    /// A declared temporary table (SESSION.x) is in QTEMP.
    pub table: Option<Qualified>,
    /// What qualifies its columns: the correlation name, else its own.
    pub exposed: Name,
    pub scope: usize,
    /// `Read`, `Insert`, `Update` or `Delete`. The target of a MERGE is listed once for each.
    pub access: RefKind,
    /// For a read, the line that names it; for a write, the whole statement.
    pub span: Span,
}

/// A name in a value. In a routine it may turn out to be a variable or a trigger's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    pub qualifier: Option<Name>,
    pub name: Name,
    pub scope: usize,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Column(Column),
    /// `:NAME` or `:RECORD.FIELD`, without the colon.
    Host(Name),
    Text(Literal),
    Number(Literal),
    /// NULL, DEFAULT, a parameter marker or a special register: `CURRENT DATE`.
    Special(Name),
}

/// What a value is made from. A subselect gives its select list and a CASE its results,
/// not the operands of their conditions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Value {
    pub operands: Vec<Operand>,
    /// The value is its one operand, unchanged.
    pub plain: bool,
    /// Its type, where its spelling decides that. Only a review asks.
    pub kind: Option<TypeKind>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ResultColumn {
    /// A value with its AS name.
    One(Value, Option<Name>),
    /// `*` or `T.*`, in a scope.
    All(Option<Name>, usize),
}

/// Columns that an INSERT, UPDATE or MERGE gives values to.
#[derive(Clone, Debug)]
pub struct Set {
    /// An index into `tables`.
    pub table: usize,
    /// Empty for all the table's columns in order: SET ROW, or an INSERT with no list.
    pub columns: Vec<Name>,
    /// In the same order. `*` or a host structure may stand for several.
    /// Each row of a multi-row VALUES is a `Set` of its own.
    pub values: Vec<ResultColumn>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    pub left: Operand,
    pub op: Op,
    pub right: Operand,
    /// An equality here matches rows. Under NOT or in a CASE, it only tells them apart.
    pub can_join: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct RoutineCall {
    pub routine: Qualified,
    /// Any `name(...)` in a value. It is a reference only if the tree defines it.
    pub function: bool,
    /// The arguments of a CALL.
    pub arguments: Vec<Value>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum Cursor {
    Declare(Name),
    /// DECLARE cursor FOR a prepared statement.
    DeclareFor(Name, Name),
    Fetch(Name),
}

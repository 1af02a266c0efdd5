//! What a review needs to know of an SQL statement beyond its [`Query`](super::Query).
//! Indexing does not gather it.

use super::Op;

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

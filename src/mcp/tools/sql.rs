//! The review of a statement, before it is run elsewhere.

use super::{Tool, reads};
use crate::workspace::Format::Text;
use crate::workspace::operations;

arguments! {
    ValidateSql { sql: String }
}

pub fn tools() -> Vec<Tool> {
    vec![reads(
        "validate_sql",
        "Review one Db2 for i statement without running it: wrong names, likely mistakes in dates, codes and joins, and its result columns.",
        |view, a: ValidateSql| operations::sql(view, &a.sql, Text),
    )]
}

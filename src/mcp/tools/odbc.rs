//! The `odbc` set: queries on any ODBC source. It reads table data.

use super::{Tool, given, unindexed};
use crate::workspace::operations::odbc;

arguments! {
    Query {
        query: String,
        #[serde(rename = "maxRows")]
        max_rows: Option<usize>,
        /// In milliseconds.
        timeout: Option<u64>,
    }
    Schema {
        #[serde(rename = "tableName")]
        table_name: Option<String>,
    }
}

pub fn tools() -> Vec<Tool> {
    vec![
        unindexed(
            "query_database",
            "Runs one query in a read-only transaction. Answers in JSON, each value as text; data.cut says when the result is not whole.",
            |workspace, a: Query| odbc::query(workspace.hosts, &a.query, a.max_rows, a.timeout),
        ),
        unindexed(
            "get_database_schema",
            "Lists the database's tables and views, or the columns of one, in JSON.",
            |workspace, a: Schema| odbc::schema(workspace.hosts, given(&a.table_name)),
        ),
    ]
}

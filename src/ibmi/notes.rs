//! The rows of an MCP_KNOWLEDGE table, in which another tool kept its notes.

use anyhow::{Context, Result, ensure};

use super::{Limits, Source};
use crate::domain::Name;
use crate::guard;

pub const TABLE: &str = "MCP_KNOWLEDGE";

/// About twice what the column holds, unless a shop has widened it.
const TEXT_LIMIT: usize = 20_000;

pub struct HostNote {
    pub id: String,
    pub schema: String,
    pub table: String,
    pub column: String,
    pub info_type: String,
    /// `None` if it is too long to be read whole.
    pub text: Option<String>,
}

/// The oldest first. `table` may be a long SQL name.
pub fn list(source: &Source, library: Name, table: Name) -> Result<Vec<HostNote>> {
    let is_long_name =
        table.as_str().len() <= 128 && table.as_str().chars().all(|c| c.is_ascii_alphanumeric() || "_$#@".contains(c));
    ensure!(is_long_name || guard::name(table.as_str()).is_ok(), "{table:?} is not the name of a table");
    let sql = format!(
        "SELECT KNOWLEDGE_ID, SCHEMA_NAME, TABLE_NAME, COLUMN_NAME, INFO_TYPE, LENGTH(KNOWLEDGE_TEXT) AS TEXT_LENGTH,
            CAST(KNOWLEDGE_TEXT AS VARCHAR({TEXT_LIMIT})) AS NOTE_TEXT
        FROM \"{}\".\"{table}\" ORDER BY KNOWLEDGE_ID",
        guard::name(library.as_str())?
    );
    let rows = source.read(&sql, &[], Limits::WHOLE).and_then(|rows| rows.whole());
    let rows = rows.with_context(|| format!("cannot read the notes in {library}/{table}"))?;
    let notes = rows.iter().map(|row| HostNote {
        id: row.get("KNOWLEDGE_ID").into(),
        schema: row.get("SCHEMA_NAME").into(),
        table: row.get("TABLE_NAME").into(),
        column: row.get("COLUMN_NAME").into(),
        info_type: row.get("INFO_TYPE").into(),
        text: (row.get("TEXT_LENGTH").parse().unwrap_or(0) <= TEXT_LIMIT).then(|| row.get("NOTE_TEXT").into()),
    });
    Ok(notes.collect())
}

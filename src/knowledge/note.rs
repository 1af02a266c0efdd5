//! A note on disk: `guides/knowledge/ID.yaml`. One note to a file, so that branches merge.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{InfoType, Scope};
use crate::guide::{self, Quote};

pub const FOLDER: &str = "guides/knowledge";
pub const SUFFIX: &str = ".yaml";

/// A later number is refused, so that nothing in it is lost.
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    format: u32,
    #[serde(rename = "type")]
    pub info_type: InfoType,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    schema: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    table: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    column: Option<String>,
    pub text: String,
    /// The lines that the text cites, as they were when it was saved.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Quote>,
}

impl Note {
    pub fn new(info_type: InfoType, scope: Scope, text: String, evidence: Vec<Quote>) -> Note {
        let [schema, table, column] =
            [scope.schema, scope.table, scope.column].map(|name| name.map(|name| name.to_string()));
        Note { format: FORMAT, info_type, schema, table, column, text, evidence }
    }

    pub fn scope(&self) -> Scope {
        Scope::new(self.schema.as_deref(), self.table.as_deref(), self.column.as_deref())
    }

    /// `None` if there is no such note.
    pub fn read(root: &Path, id: &str) -> Result<Option<Note>> {
        let Some(path) = path(id) else { return Ok(None) };
        let Some(text) = guide::read(root, &path)? else { return Ok(None) };
        guide::parse(&path, &text, FORMAT, "mend it, or restore it from git").map(Some)
    }

    pub fn write(&self, root: &Path, id: &str) -> Result<()> {
        guide::replace(root, &path(id).context("that is not an id")?, &serde_yaml::to_string(self)?)
    }
}

/// `None` for an id that could name another folder.
pub fn path(id: &str) -> Option<String> {
    let is_plain = !id.is_empty() && id.len() <= 100 && !id.starts_with('.') && !id.contains(['/', '\\', ':', '\0']);
    is_plain.then(|| format!("{FOLDER}/{id}{SUFFIX}"))
}

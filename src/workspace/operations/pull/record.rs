//! What was pulled, which tells an edit from a file that may be replaced. It is committed with the
//! source, so that a fresh clone has it. Without it, a pull replaces nothing.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::guide;

const FILE: &str = "catalog/pulled.yaml";
const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    format: u32,
    /// The hash of each, by its path.
    pub listings: BTreeMap<String, String>,
    /// The members of each, by `FILE/MEMBER`.
    pub libraries: BTreeMap<String, BTreeMap<String, Pulled>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pulled {
    pub path: String,
    #[serde(rename = "type")]
    pub source_type: String,
    /// A hash of what the host said of the member's last change.
    pub stamp: String,
    /// Of its text.
    pub hash: String,
}

impl Record {
    pub fn read(root: &Path) -> Result<Record> {
        let text = guide::read(root, FILE)?;
        let record = text.map(|text| guide::parse(FILE, &text, FORMAT, "restore it from git, or delete it"));
        Ok(Record { format: FORMAT, ..record.transpose()?.unwrap_or_default() })
    }

    pub fn write(&self, root: &Path) -> Result<()> {
        if self.libraries.is_empty() && self.listings.is_empty() {
            return Ok(());
        }
        guide::replace(root, FILE, &serde_yaml::to_string(self)?)
    }

    pub fn members(&mut self, library: &str) -> &mut BTreeMap<String, Pulled> {
        self.libraries.entry(library.into()).or_default()
    }
}

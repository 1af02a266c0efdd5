//! What was pulled, which tells an edit from a file that may be replaced. It is committed with the
//! source, so that a fresh clone has it. Without it, a pull replaces nothing.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{files, paths};
use crate::source::Tree;
use crate::{guide, store};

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

/// What a pull is about to write. It is noted first, since the pull may be killed before it saves the record.
#[derive(Serialize, Deserialize)]
pub enum Intent {
    Member { library: String, key: String, pulled: Pulled },
    Listing { path: String, hash: String },
}

impl Intent {
    pub fn note(&self, root: &Path) -> Result<()> {
        let (path, line) = (journal(root)?, serde_json::to_string(self)? + "\n");
        let noted = fs::File::options()
            .create(true)
            .append(true)
            .open(path)
            .and_then(|mut file| file.write_all(line.as_bytes()));
        noted.context("cannot note what is being pulled")
    }
}

/// The intents since the record was saved, a line each.
fn journal(root: &Path) -> Result<PathBuf> {
    let path = root.join(store::FOLDER).join("pull.journal");
    store::refuse_links(root, &path).map(|()| path)
}

impl Record {
    pub fn read(root: &Path) -> Result<Record> {
        let text = guide::read(root, FILE)?;
        let record = text.map(|text| guide::parse(FILE, &text, FORMAT, "restore it from git, or delete it"));
        Ok(Record { format: FORMAT, ..record.transpose()?.unwrap_or_default() })
    }

    /// Also takes in what a pull that was killed had written. The caller holds the lock.
    pub fn resume(tree: &Tree) -> Result<Record> {
        let mut record = Record::read(&tree.root)?;
        let Ok(journal) = fs::read(journal(&tree.root)?) else { return Ok(record) };
        let is_written =
            |path: &str, hash: &str| files::hash_on_disk(tree, path).is_ok_and(|own| own.as_deref() == Some(hash));
        for intent in journal.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()) {
            match intent {
                Intent::Member { library, key, pulled }
                    if paths::could_be(tree, &pulled.path, &key) && is_written(&pulled.path, &pulled.hash) =>
                {
                    record.members(&library).insert(key, pulled);
                }
                Intent::Listing { path, hash } if paths::is_listing(&path) && is_written(&path, &hash) => {
                    _ = record.listings.insert(path, hash)
                }
                _ => {}
            }
        }
        record.write(&tree.root).map(|()| record)
    }

    pub fn write(&self, root: &Path) -> Result<()> {
        if !self.libraries.is_empty() || !self.listings.is_empty() {
            guide::replace(root, FILE, &serde_yaml::to_string(self)?)?;
        }
        _ = fs::remove_file(journal(root)?);
        Ok(())
    }

    pub fn members(&mut self, library: &str) -> &mut BTreeMap<String, Pulled> {
        self.libraries.entry(library.into()).or_default()
    }
}

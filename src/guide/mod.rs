//! A guide on disk: `guides/NAME.md` for people and agents, and its ledger beside it.
//! It knows no model.

mod draft;
mod ledger;
mod markdown;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use xxhash_rust::xxh3::xxh3_64;

use crate::source::decode;
use crate::store;
pub use draft::{Block, Draft, Line, Phrase, Section, Style};
pub use ledger::{Entry, Ledger, Quote};
pub use markdown::render;

pub const FOLDER: &str = "guides";

/// Of both files. A later number is refused, so that nothing in it is lost.
pub const FORMAT: u32 = 1;

const LEDGER_SUFFIX: &str = ".claims.yaml";

/// The name that a concept's files go by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slug(String);

impl Slug {
    /// Only letters, digits and hyphens are kept, so no concept can name a path.
    pub fn of(concept: &str) -> Result<Slug> {
        let lower = concept.to_lowercase();
        let bare = lower.trim().trim_start_matches("guides/").trim_end_matches(".md");
        let slug =
            bare.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        ensure!(!slug.is_empty(), "name the concept in words, such as \"customer orders\"");
        ensure!(slug.len() <= 100, "a concept's name is limited to 100 characters");
        // Windows keeps these for devices, and README.md is the index of guides.
        let reserved = ["con", "prn", "aux", "nul", "com", "lpt", "readme"]
            .contains(&slug.trim_end_matches(|c: char| c.is_ascii_digit()));
        Ok(Slug(if reserved { slug + "-guide" } else { slug }))
    }

    pub fn guide_path(&self) -> String {
        format!("{FOLDER}/{}.md", self.0)
    }

    pub fn ledger_path(&self) -> String {
        format!("{FOLDER}/{}{LEDGER_SUFFIX}", self.0)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The guides that have a ledger, in order.
pub fn list(root: &Path) -> Vec<Slug> {
    let names = fs::read_dir(root.join(FOLDER))
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok());
    let mut slugs: Vec<Slug> = names.filter_map(|name| Some(Slug(name.strip_suffix(LEDGER_SUFFIX)?.into()))).collect();
    slugs.sort();
    slugs
}

/// With `\n` line ends. `None` if there is no such file.
pub fn read(root: &Path, path: &str) -> Result<Option<String>> {
    store::refuse_links(root, &root.join(path))?;
    match fs::read(root.join(path)) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(decode(&bytes.with_context(|| format!("cannot read {path}"))?, None).replace("\r\n", "\n"))),
    }
}

pub fn hash(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

/// Refuses to replace a guide that holds anything which fieldguide did not write.
pub fn ensure_replaceable(root: &Path, slug: &Slug) -> Result<()> {
    let (path, _) = (slug.guide_path(), Ledger::read(root, slug)?);
    match read(root, &path)? {
        Some(text) if !markdown::is_as_written(&text) => {
            bail!("{path} has text that fieldguide did not write; move it away to map this concept again")
        }
        _ => Ok(()),
    }
}

pub fn write(root: &Path, slug: &Slug, markdown: &str, ledger: &Ledger) -> Result<()> {
    ensure_replaceable(root, slug)?;
    store::write(root, &slug.ledger_path(), &serde_yaml::to_string(ledger)?)?;
    store::write(root, &slug.guide_path(), markdown)
}

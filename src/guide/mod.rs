//! A guide on disk: `guides/NAME.md` for people and agents, and its ledger beside it.
//! It knows no model.

mod authorship;
mod draft;
mod drawing;
mod html;
mod ledger;
mod links;
mod markdown;
mod pair;
mod places;
mod standing;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh3::xxh3_64;

use crate::source::decode;
use crate::store;
#[cfg(any(test, fuzzing))]
pub use authorship::seal;
pub use authorship::{Authored, Written, needs_marking, plain_sentence, with_note};
pub use draft::{Block, Draft, Line, Part, Phrase, Section, Style};
pub use html::{Page, site};
pub use ledger::{Edge, Effort, Entry, Ledger, LeftOut, Quote, Shown};
pub use links::{Cited, Link, escape, to_workspace};
pub use markdown::render;
pub use pair::{read_both, rewrite, write};
pub use places::Places;
pub use standing::{Lapse, Standing};

pub const FOLDER: &str = "guides";

/// Of both files. A later number is refused, so that nothing in it is lost.
pub const FORMAT: u32 = 1;

/// As many as a note has characters.
const BRACKET_LIMIT: usize = 2000;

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
    with_suffix(root, LEDGER_SUFFIX)
}

/// Those, and the guides that have lost theirs.
pub fn list_all(root: &Path) -> Vec<Slug> {
    let is_own = |slug: &Slug| {
        read(root, &slug.guide_path()).ok().flatten().is_some_and(|text| text.contains(authorship::OPENING))
    };
    let mut slugs: Vec<Slug> = with_suffix(root, ".md").into_iter().filter(is_own).chain(list(root)).collect();
    slugs.sort();
    slugs.dedup();
    slugs
}

fn with_suffix(root: &Path, suffix: &str) -> Vec<Slug> {
    if root.join(FOLDER).is_symlink() {
        tracing::warn!("{FOLDER} is a symbolic link; fieldguide follows none");
        return Vec::new();
    }
    let names = fs::read_dir(root.join(FOLDER))
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.file_name().into_string().ok());
    let mut slugs: Vec<Slug> = names.filter_map(|name| Some(Slug(name.strip_suffix(suffix)?.into()))).collect();
    slugs.sort();
    slugs
}

/// With `\n` line ends. `None` if there is no such file.
pub fn read(root: &Path, path: &str) -> Result<Option<String>> {
    Ok(store::read(root, path)?.map(|bytes| decode(&bytes, None).replace("\r\n", "\n")))
}

pub fn hash(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

/// A YAML file that carries a format number. `remedy` is for one that is damaged.
pub fn parse<T: serde::de::DeserializeOwned>(path: &str, text: &str, newest: u32, remedy: &str) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Header {
        format: u32,
    }
    vet_yaml(path, text)?;
    let damaged = || format!("{path} is damaged; {remedy}");
    // Its own line is enough, and spares reading a long ledger twice.
    let header = text.lines().find(|line| line.starts_with("format:")).unwrap_or(text);
    let Header { format } = serde_yaml::from_str(header).with_context(damaged)?;
    ensure!(format <= newest, "{path} has format {format}, and this fieldguide reads up to {newest}: upgrade it");
    serde_yaml::from_str(text).with_context(damaged)
}

/// The parser's time grows with the square of the brackets that are open.
pub fn vet_yaml(path: &str, text: &str) -> Result<()> {
    let mut open = 0_usize;
    for line in text.lines() {
        // None stays open over an item of a list, so those were in quoted source.
        open *= usize::from(!line.trim_start().starts_with("- "));
        for byte in line.bytes() {
            open = (open + usize::from(b"[{".contains(&byte))).saturating_sub(usize::from(b"]}".contains(&byte)));
            ensure!(open <= BRACKET_LIMIT, "{path} is over the limit of {BRACKET_LIMIT} open brackets");
        }
    }
    refuse_conflicts(path, text)
}

pub fn refuse_conflicts(path: &str, text: &str) -> Result<()> {
    let marker = text.lines().position(|line| line.starts_with("<<<<<<< ") || line.starts_with(">>>>>>> "));
    marker.map_or(Ok(()), |index| Err(anyhow::anyhow!("{path}:{} has a merge conflict: resolve it first", index + 1)))
}

/// The guide's text, if there is one. It is an error if fieldguide could not write it again whole.
pub fn read_own(root: &Path, slug: &Slug) -> Result<Option<String>> {
    let path = slug.guide_path();
    let text = read(root, &path)?;
    let is_foreign =
        text.as_ref().map(|text| Written::read(&path, text)).transpose()?.is_some_and(|written| written.is_none());
    ensure!(
        !is_foreign,
        "fieldguide did not write {path}, or its last line is gone: move it away, or give the concept another name"
    );
    Ok(text)
}

/// In the line ends that the file has.
pub fn replace(root: &Path, path: &str, text: &str) -> Result<()> {
    if read(root, path)?.as_deref() == Some(text) {
        return Ok(());
    }
    let has_crlf = fs::read(root.join(path)).is_ok_and(|bytes| bytes.windows(2).any(|pair| pair == b"\r\n"));
    store::write(root, path, &if has_crlf { text.replace('\n', "\r\n") } else { text.into() })
}

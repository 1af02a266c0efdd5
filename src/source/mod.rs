//! Finds members on disk, and turns each into clean text whose lines are the lines an editor shows.
//! It knows nothing of what the text means.

mod kind;
mod misnamed;
mod sniff;
mod text;
mod walk;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use kind::{FileKind, known_suffixes};
pub use text::{Content, decode, normalise};
pub use walk::{Found, Listing, list, stamp};

/// Where the source is, and how to read it.
#[derive(Clone, Debug)]
pub struct Tree {
    /// The workspace.
    pub root: PathBuf,
    /// The folders to index, from the workspace, with `/`. An empty one is the workspace itself.
    pub folders: Vec<String>,
    /// A shop's own suffixes, in lower case.
    pub extensions: BTreeMap<String, FileKind>,
    /// For files that are neither UTF-8 nor marked; detected if `None`.
    pub encoding: Option<&'static encoding_rs::Encoding>,
}

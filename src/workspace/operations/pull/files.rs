//! A file is replaced or removed only if it is as a pull left it.

use std::fs;

use anyhow::{Context, Result, bail, ensure};

use super::Outcome;
use crate::source::{Tree, decode};
use crate::{guide, store};

/// Line ends, and blanks before them, are no edit: a checkout changes the one, and a member cannot hold the other.
pub fn hash(text: &str) -> String {
    guide::hash(&text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>())
}

/// `None` if there is no such file.
pub fn hash_on_disk(tree: &Tree, path: &str) -> Result<Option<String>> {
    Ok(store::read(&tree.root, path)?.map(|bytes| hash(&decode(&bytes, tree.encoding))))
}

/// `pulled` is the hash that the last pull left. A file that has the text already needs no record,
/// as after a pull that was killed before it could make one.
pub(super) fn put(tree: &Tree, path: &str, text: &str, pulled: Option<&str>) -> Result<Outcome> {
    let new = hash(text);
    let outcome = match (hash_on_disk(tree, path)?, pulled) {
        (None, _) => Outcome::Added,
        (Some(own), _) if own == new => return Ok(Outcome::Unchanged),
        (Some(own), Some(pulled)) if own == pulled => Outcome::Updated,
        (_, Some(pulled)) if pulled == new => return Ok(Outcome::Edited),
        (_, Some(_)) => bail!("it was changed both here and on the host; move it away to get the host's"),
        (_, None) => bail!("pull did not write it, and the host's differs; move it away to get the host's"),
    };
    guide::replace(&tree.root, path, text).map(|()| outcome)
}

pub fn remove(tree: &Tree, path: &str, pulled: &str) -> Result<()> {
    let is_as_pulled = hash_on_disk(tree, path)?.is_some_and(|own| own == pulled);
    ensure!(is_as_pulled, "it is gone from the host, and was edited here");
    fs::remove_file(tree.root.join(path)).context("cannot remove it")
}

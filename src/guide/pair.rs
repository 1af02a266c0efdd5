//! A guide and its ledger change together. No file system replaces two files in one step, so the guide's text
//! is first put by in `.fieldguide/`, and whoever comes next finishes a write that was cut off.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Ledger, Slug, Written, authorship, hash, read, read_own, replace};
use crate::store;

const UNFINISHED: &str = ".fieldguide/unfinished-guide.json";

#[derive(Serialize, Deserialize)]
struct Unfinished {
    name: String,
    /// Hashes of the files as they are between the two steps.
    new_ledger: String,
    old_guide: Option<String>,
    text: String,
}

/// Keeps what people wrote in the guide. A file that would not change is not touched.
pub fn write(root: &Path, slug: &Slug, markdown: &str, ledger: &Ledger) -> Result<()> {
    let _turn = take_turn(root)?;
    let old = read_own(root, slug)?;
    let written = old.as_ref().map(|text| Written::read(&slug.guide_path(), text)).transpose()?.flatten();
    write_both(root, slug, old.as_deref(), &authorship::seal(markdown, written.as_ref()), ledger)
}

/// `text` is the whole file, and was made from `old`.
pub fn rewrite(root: &Path, slug: &Slug, old: &str, text: &str, ledger: &Ledger) -> Result<()> {
    let (_turn, path) = (take_turn(root)?, slug.guide_path());
    let now = read(root, &path)?;
    // Another command may have made the same change.
    if now.as_deref() == Some(text) && old != text {
        return Ok(());
    }
    ensure!(now.as_deref() == Some(old), "{path} was changed meanwhile: run the command again");
    write_both(root, slug, Some(old), text, ledger)
}

/// Both files as of one moment. Where nothing can be written, there is no writer to wait for.
pub fn read_both(root: &Path, slug: &Slug) -> Result<(Option<Ledger>, Option<String>)> {
    let _turn = take_turn(root).inspect_err(|error| tracing::info!("{error:#}"));
    Ok((Ledger::read(root, slug)?, read_own(root, slug)?))
}

fn write_both(root: &Path, slug: &Slug, old: Option<&str>, text: &str, ledger: &Ledger) -> Result<()> {
    let ledger = serde_yaml::to_string(ledger)?;
    if old == Some(text) {
        return replace(root, &slug.ledger_path(), &ledger);
    }
    let (name, new_ledger) = (slug.as_str().into(), hash(&ledger));
    let unfinished = Unfinished { name, new_ledger, old_guide: old.map(hash), text: text.into() };
    store::write(root, UNFINISHED, &serde_json::to_string(&unfinished)?)?;
    replace(root, &slug.ledger_path(), &ledger)?;
    replace(root, &slug.guide_path(), text)?;
    Ok(fs::remove_file(root.join(UNFINISHED))?)
}

fn take_turn(root: &Path) -> Result<File> {
    let turn = store::lock(root, "guides")?;
    let Some(saved) = read(root, UNFINISHED)? else { return Ok(turn) };
    if let Ok(unfinished) = serde_json::from_str(&saved) {
        finish(root, &unfinished)?;
    }
    fs::remove_file(root.join(UNFINISHED))?;
    Ok(turn)
}

/// Never over an edit that was made since.
fn finish(root: &Path, unfinished: &Unfinished) -> Result<()> {
    let Some(slug) = super::list(root).into_iter().find(|slug| slug.as_str() == unfinished.name) else { return Ok(()) };
    let (path, hash_of) = (slug.guide_path(), |path: &str| read(root, path).ok().flatten().map(|text| hash(&text)));
    if hash_of(&slug.ledger_path()).as_ref() != Some(&unfinished.new_ledger) {
        return Ok(());
    }
    match hash_of(&path) {
        now if now == unfinished.old_guide => replace(root, &path, &unfinished.text)?,
        now if now == Some(hash(&unfinished.text)) => {}
        _ => tracing::warn!("writing {path} was cut off, and it has been edited since: map the concept again"),
    }
    Ok(())
}

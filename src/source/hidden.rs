//! What no walk of the workspace looks at.

use ignore::{DirEntry, WalkBuilder};

/// Hidden names stay out even if a `.gitignore` asks for them, and so does whatever one names.
pub fn leave_out_hidden(walk: &mut WalkBuilder) -> &mut WalkBuilder {
    let is_wanted = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".") && may_enter(entry);
    walk.standard_filters(false).git_ignore(true).require_git(false).filter_entry(is_wanted)
}

/// The walk would read a `.gitignore` wherever it leads.
fn may_enter(entry: &DirEntry) -> bool {
    let is_odd = entry.file_type().is_some_and(|kind| kind.is_dir())
        && entry.path().join(".gitignore").symlink_metadata().is_ok_and(|found| !found.is_file());
    if is_odd {
        tracing::warn!("{} is left out: its .gitignore is a link, or otherwise not a file", entry.path().display());
    }
    !is_odd
}

//! The host's member as it was when the local file last held all of its changes. Clocks cannot tell
//! which side is newer, since a git checkout touches files. Losing this costs one comparison.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::workspace::View;
use crate::{guide, store};

#[derive(Serialize, Deserialize)]
pub struct Seen {
    /// The script's own, which it checks before an update or a compile.
    pub stamp: String,
    /// The hash of the checked-out copy, or else of the live member.
    pub current: String,
    pub live: String,
}

impl Seen {
    pub fn read(view: &View, path: &str) -> Option<Seen> {
        serde_json::from_str(&guide::read(&view.tree.root, &place(path)).ok()??).ok()
    }

    pub fn write(&self, view: &View, path: &str) -> Result<()> {
        store::write(&view.tree.root, &place(path), &serde_json::to_string(self)?)
    }
}

fn place(path: &str) -> String {
    format!("{}/seen/{}.json", store::FOLDER, guide::hash(path))
}

//! `guides/README.md`, which a git host shows as the folder's front page.

use std::path::Path;

use anyhow::Result;

use crate::domain::listed;
use crate::guide::{self, Ledger, escape};

const PATH: &str = "guides/README.md";
const OPENING: &str = "<!-- fieldguide keeps this list up to date -->";
const CLOSING: &str = "<!-- end of the list -->";

/// Only the list is replaced; whatever people put around it stays.
pub fn write_contents(root: &Path) -> Result<()> {
    let mut list = format!("{OPENING}\n\n| Concept | Tables | Written by |\n|---|---|---|\n");
    for slug in guide::list(root) {
        let Ok(Some(ledger)) = Ledger::read(root, &slug) else { continue };
        let author = if ledger.is_model_written() { "a model, and the graph" } else { "the graph" };
        let tables = escape(&listed(&ledger.edge.tables, 6));
        list += &format!(
            "| [{}]({}) | {tables} | {author} |\n",
            escape(&ledger.concept),
            guide::to_workspace(&slug.guide_path())
        );
    }
    let old = guide::read(root, PATH)?.unwrap_or_else(|| "# Guides\n".into());
    let around =
        old.split_once(OPENING).and_then(|(before, rest)| Some((before.to_string(), rest.split_once(CLOSING)?.1)));
    let (before, after) = around.unwrap_or_else(|| (format!("{}\n\n", old.trim_end()), "\n"));
    guide::replace(root, PATH, &format!("{before}{list}\n{CLOSING}{after}"))
}

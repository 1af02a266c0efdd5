//! The guides and documents that the workspace already has. They give words and links, and are
//! held against the source. They are never evidence.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::Run;
use crate::claim::{Claim, Deed, Fact, Outcome, Wording};
use crate::domain::Qualified;
use crate::guide::{self, Edge, Entry, Shown, Slug, Written};

const SIZE_LIMIT: u64 = 1 << 20;
const DOCUMENT_LIMIT: usize = 6;

#[derive(Serialize)]
pub struct Document {
    pub path: String,
    pub title: String,
    /// What people wrote about the concept's objects, each with its `path:line`.
    pub lines: Vec<(String, String)>,
}

/// Those that name the concept's objects, the most telling first.
pub fn read(run: &Run, own: &Slug, edge: &Edge) -> Result<Vec<Document>> {
    let names: Vec<&str> =
        edge.tables.iter().chain(&edge.programs).map(|name| Qualified::parse(name).name.as_str()).collect();
    let is_about = |line: &str| Wording::new(line).names().iter().any(|name| names.contains(name));
    let mut found = Vec::new();
    for path in
        markdown_files(run.root).iter().filter(|path| **path != own.guide_path() && !path.starts_with("guides/README"))
    {
        let is_small = std::fs::symlink_metadata(run.root.join(path)).is_ok_and(|file| file.len() <= SIZE_LIMIT);
        let text = is_small.then(|| guide::read(run.root, path).ok()?).flatten();
        let Some(text) = text.filter(|text| names.iter().any(|name| text.contains(name))) else { continue };
        let written = Written::read(path, &text).ok().flatten();
        let mut in_code = false;
        let prose = text.lines().zip(1..).filter(|(line, _)| {
            in_code ^= line.starts_with("```");
            !in_code && is_about(line)
        });
        let about: Vec<(&str, usize)> = prose.collect();
        let by_hand =
            about.iter().filter(|(line, _)| written.as_ref().is_none_or(|written| !written.is_generated(line)));
        let lines = by_hand
            .map(|(line, number)| {
                (format!("{path}:{number}"), line.trim_matches([' ', '-', '*', '>']).chars().take(300).collect())
            })
            .take(40)
            .collect();
        let title =
            text.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or(path).trim().chars().take(80).collect();
        found.extend((!about.is_empty()).then(|| Document { path: path.clone(), title, lines }));
    }
    found.sort_by(|a, b| b.lines.len().cmp(&a.lines.len()).then(a.path.cmp(&b.path)));
    found.truncate(DOCUMENT_LIMIT);
    Ok(found)
}

fn markdown_files(root: &Path) -> Vec<String> {
    let is_markdown = |path: &str| Path::new(path).extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("md"));
    crate::source::list(root, &[String::new()], &is_markdown).members.into_iter().map(|found| found.path).collect()
}

/// A sentence of a document that is a fact needs no model: the graph's refutation is the finding.
pub fn refuted_facts(run: &Run, documents: &[Document], written: &[Entry]) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for (place, line) in documents.iter().flat_map(|document| &document.lines) {
        let shown = Some(Shown::Against(place.clone()));
        for fact in
            line.split(". ").filter_map(Fact::parse).filter(|_| written.iter().all(|entry| entry.shown != shown))
        {
            let judgement = run.checker.check(&fact)?;
            let is_plain = !matches!(fact, Fact::Does(_, Deed::To(crate::claim::Verb::Uses, _)));
            if judgement.outcome() == Outcome::Refuted && is_plain {
                entries.push(Entry {
                    shown: shown.clone(),
                    ..Entry::new(&Claim::from(&fact), &judgement, run.checker.reader)?
                });
            }
        }
    }
    Ok(entries)
}

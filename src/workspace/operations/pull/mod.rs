//! `pull`: brings a library's source members into the tree, and saves its listings under `catalog/`.
//!
//! `record` has what was pulled, `paths` says where a member belongs, and `files` has the one rule
//! for replacing or removing a file. `members` and `listings` use those three.

pub(super) mod files;
mod listings;
mod members;
pub(super) mod paths;
pub(super) mod record;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Error, Result, ensure};
use serde::Serialize;

use crate::domain::Name;
use crate::ibmi::{self, Access, Source};
use crate::source::Tree;
use crate::workspace::settings::Settings;
use crate::workspace::{Format, Progress, Report, Workspace};
use crate::{guard, store};
use paths::Paths;
use record::Record;

struct Pull<'a> {
    source: &'a Arc<Source>,
    tree: &'a Tree,
    progress: Progress<'a>,
    paths: Paths,
    record: Record,
    report: Report,
    counts: BTreeMap<Outcome, usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Added,
    Updated,
    Removed,
    Unchanged,
    /// Edited here, and the host has nothing newer.
    Edited,
    HeldBack,
}

pub fn pull(workspace: &Workspace, named: &[String], format: Format) -> Result<Report> {
    let (source, tree) = (workspace.hosts.connected()?, Settings::read(&workspace.root)?.tree);
    let _lock = store::lock(&tree.root, "pull")?;
    let record = Record::resume(&tree)?;
    let libraries = libraries(named, &record, source)?;
    let (paths, report) = (Paths::new(&tree, &record), Report::new(format));
    let mut pull =
        Pull { source, tree: &tree, progress: workspace.progress, paths, record, report, counts: BTreeMap::new() };
    let outcome = libraries.into_iter().try_for_each(|library| pull.library(library)).and_then(|()| pull.jobs());
    pull.record.write(&tree.root)?;
    outcome.map_err(|error| error.context("the pull stopped; what it wrote is whole, and the next one goes on"))?;
    pull.finish()
}

fn libraries(named: &[String], record: &Record, source: &Source) -> Result<BTreeSet<Name>> {
    let mut names: Vec<&str> = named.iter().map(String::as_str).collect();
    if names.is_empty() {
        names.extend(record.libraries.keys().map(String::as_str));
    }
    if let (Access::IbmI { libraries, .. }, true) = (&source.settings.access, names.is_empty()) {
        names.extend(libraries.iter().map(|library| library.as_str()));
    }
    ensure!(!names.is_empty(), "name the libraries to pull, as in `fieldguide pull APPLIB`");
    Ok(names.into_iter().map(guard::name).collect::<Result<_, _>>()?)
}

impl Pull<'_> {
    fn library(&mut self, library: Name) -> Result<()> {
        let members = match ibmi::members::list(self.source, library, None) {
            Ok(members) => {
                self.members(library, &members)?;
                members.len()
            }
            Err(error) => self.failed(library.as_str(), error.context("cannot list its members")).map(|()| 0)?,
        };
        self.listings(library, members > 0)
    }

    /// One request that fails costs only itself. A host that is gone ends the pull.
    fn failed(&mut self, what: &str, error: Error) -> Result<()> {
        if ibmi::listings::answers(self.source) { self.hold(what, &format!("{error:#}")) } else { Err(error) }
    }

    fn hold(&mut self, path: &str, why: &str) -> Result<()> {
        *self.counts.entry(Outcome::HeldBack).or_default() += 1;
        self.report.text(format!("Held back {path}: {}", why.replace('\n', " ")));
        self.report.data(&serde_json::json!({ "path": path, "outcome": Outcome::HeldBack, "reason": why }))
    }

    fn tell(&mut self, path: &str, outcome: Outcome) -> Result<()> {
        *self.counts.entry(outcome).or_default() += 1;
        match outcome {
            Outcome::Unchanged => return Ok(()),
            Outcome::Removed => self.report.text(format!("Removed {path}")),
            Outcome::Edited => self.report.text(format!("Kept {path}: it was edited here")),
            _ => {}
        }
        self.report.data(&serde_json::json!({ "path": path, "outcome": outcome }))
    }

    fn finish(mut self) -> Result<Report> {
        use Outcome::*;
        let [added, updated, removed, unchanged, edited, held_back] =
            [Added, Updated, Removed, Unchanged, Edited, HeldBack].map(|one| *self.counts.get(&one).unwrap_or(&0));
        self.report.text(format!(
            "{added} added, {updated} updated, {removed} removed, {unchanged} unchanged, {edited} edited here, \
             {held_back} held back."
        ));
        self.report.data(&serde_json::json!({
            "added": added, "updated": updated, "removed": removed, "unchanged": unchanged, "edited": edited,
            "held_back": held_back,
        }))?;
        self.report.negative = held_back > 0;
        Ok(self.report)
    }
}

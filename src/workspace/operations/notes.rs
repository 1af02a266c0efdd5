//! Saves, merges and deletes notes, and says what is left to tidy.

use anyhow::{Result, ensure};

use super::hint;
use super::knowledge::{caught_up, preview};
use crate::domain::{counted, listed};
use crate::knowledge::{self, Draft, Entry, Notes, Scope};
use crate::workspace::{Format, Report, View};

/// With an id, replaces that note.
pub fn save(view: &View, draft: Draft, id: Option<&str>, format: Format) -> Result<Report> {
    let notes = Notes::lock(view.checker, &view.tree.root)?;
    let saved = id.map_or_else(|| notes.add(draft), |id| notes.merge(&[id.trim()], draft))?;
    drop(notes);
    acknowledge(view, "Saved", &saved, format)
}

/// `ids` has commas between them.
pub fn merge(view: &View, ids: &str, draft: Draft, format: Format) -> Result<Report> {
    let ids: Vec<&str> = ids.split([',', ' ']).filter(|id| !id.is_empty()).collect();
    ensure!(ids.iter().any(|id| *id != ids[0]), "give the ids of two notes or more, with commas between them");
    let merged = Notes::lock(view.checker, &view.tree.root)?.merge(&ids, draft)?;
    acknowledge(view, "Merged into", &merged, format)
}

pub fn delete(view: &View, id: &str, format: Format) -> Result<Report> {
    let deleted = Notes::lock(view.checker, &view.tree.root)?.delete(id.trim())?;
    let mut report = Report::new(format);
    report.data(&serde_json::json!({ "deleted": deleted.id }))?;
    report.text(format!("Deleted {}, a note on {}.", deleted.id, deleted.scope));
    Ok(report)
}

fn acknowledge(view: &View, verb: &str, saved: &Entry, format: Format) -> Result<Report> {
    let mut report = caught_up(view, format)?;
    report.text(format!("{verb}:"));
    preview(view, saved, &mut report)?;
    let whole = Scope { column: None, ..saved.scope };
    let file = knowledge::files_named(view.graph, whole)?.into_iter().next();
    let mut notes = knowledge::notes_about(view.checker, whole, file.as_deref())?;
    notes.retain(|note| note.scope.table.is_some() == whole.table.is_some());
    report.text(format!("{whole} has {}.", counted(notes.len(), "note")));
    notes.retain(|note| {
        note.id != saved.id && (note.info_type, note.scope.column) == (saved.info_type, saved.scope.column)
    });
    if !notes.is_empty() {
        let opening = |note: &Entry| format!("{} {:?}", note.id, note.text().chars().take(60).collect::<String>());
        report.text(format!("Merge it with any of these that say the same: {}", listed(notes.iter().map(opening), 5)));
    }
    if let (Some(table), None) = (whole.table, file) {
        report
            .note(format!("{table} is not indexed, so nothing was checked.{}", hint(view.graph.nearest_names(table)?)));
    }
    Ok(report)
}

//! What follows the review of a statement: a little of the knowledge of its tables, and one hint.

use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::knowledge::{caught_up, preview};
use crate::claim::Wording;
use crate::domain::{Name, Object};
use crate::knowledge::{self, Entry, InfoType, Scope};
use crate::workspace::{Format, Report, View};

/// Entries in all, shared among the tables.
const ENTRIES: usize = 8;

/// The tables of the last statement, if it had an error. Only a server sees two statements.
static FAILED: Mutex<Option<Vec<Name>>> = Mutex::new(None);

pub fn add(view: &View, tables: &[Rc<Object>], is_join: bool, report: &mut Report) -> Result<()> {
    let names: Vec<Name> = tables.iter().map(|table| table.name).collect();
    let failed = std::mem::replace(
        &mut *FAILED.lock().unwrap_or_else(PoisonError::into_inner),
        report.negative.then(|| names.clone()),
    );
    let mut own = caught_up(view, Format::Text)?;
    let (mut told, mut unread, mut has_notes, mut has_relation) = (FxHashSet::default(), Vec::new(), false, false);
    for table in tables.iter().take(ENTRIES) {
        let mut entries =
            knowledge::about(view.checker, Scope { table: Some(table.name), ..Scope::default() }, Some(table))?;
        has_notes |= entries.iter().any(Entry::is_note);
        has_relation |= entries.iter().any(|entry| relates(entry, table, &names));
        // A guide often says what the graph does, in the same words.
        entries.retain(|entry| told.insert(entry.text().to_string()));
        let rest = entries.split_off(entries.len().min((ENTRIES / tables.len()).max(1)));
        unread.push((rest.len(), table.name));
        if !entries.is_empty() {
            own.text(format!("Known about {}:", table.name));
        }
        entries.iter().try_for_each(|entry| preview(view, entry, &mut own).map(drop))?;
    }
    let is_fixed = failed.is_some_and(|failed| failed.iter().any(|name| names.contains(name)));
    let only_tables = tables.len() > 1 && tables.iter().all(|table| table.kind == crate::domain::ObjectKind::Table);
    let hint = match unread.into_iter().max_by_key(|(count, _)| *count) {
        _ if report.negative => None,
        _ if is_fixed => Some("You fixed an error. If the next person would make it too, save a note.".into()),
        _ if is_join && only_tables && !has_relation => {
            Some("No entry knows this join. If it is right, save it as a RELATION.".into())
        }
        Some((count @ 1.., table)) => Some(format!("Read the knowledge of {table}: {count} more.")),
        Some((_, table)) if !has_notes => Some(format!("No one has saved a note on {table} yet. Save what you learn.")),
        _ => None,
    };
    own.output
        .lines()
        .map(String::from)
        .chain(hint.map(|hint| format!("Hint: {hint}")))
        .for_each(|line| report.text(line));
    report.notes.extend(own.notes);
    Ok(())
}

fn relates(entry: &Entry, table: &Object, names: &[Name]) -> bool {
    let is_other =
        |word: &str| word.split(['.', '/']).map(Name::new).any(|name| name != table.name && names.contains(&name));
    entry.info_type == InfoType::Relation && Wording::new(entry.text()).words().into_iter().any(is_other)
}

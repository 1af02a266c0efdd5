//! Reads what is known about a table or a column. Each entry is settled again as it is served.

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::hint;
use crate::domain::{Name, Object, counted, listed};
use crate::knowledge::{self, Body, Entry, InfoType, Scope, Settled, Standing};
use crate::workspace::{Format, Report, View};

const PREVIEW: usize = 300;
/// Copies of a table in other libraries seldom add to what these say.
const COPIES: usize = 2;

/// Which of the entries to give.
#[derive(Clone, Copy)]
pub struct Page {
    pub offset: usize,
    pub size: usize,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    info_type: InfoType,
    #[serde(flatten)]
    scope: Scope,
    text: &'a str,
    #[serde(flatten)]
    settled: &'a Settled,
}

/// Reads `LIB/TABLE.COLUMN` with any part left out. `A.B` is a schema and a table if only B is a table.
pub fn scope(view: &View, written: Option<&str>) -> Result<Scope> {
    let (file, column) = written.map_or(("", ""), |written| written.rsplit_once('.').unwrap_or((written, "")));
    let (as_column, as_table) =
        (Scope::new(None, Some(file), Some(column)), Scope::new(Some(file), Some(column), None));
    let is_table = |scope| anyhow::Ok(!knowledge::files_named(view.graph, scope)?.is_empty());
    Ok(if as_column.schema.is_none() && !is_table(as_column)? && is_table(as_table)? { as_table } else { as_column })
}

/// With no table, an overview.
pub fn about(view: &View, scope: Scope, page: Page, format: Format) -> Result<Report> {
    let mut report = caught_up(view, format)?;
    let Some(table) = scope.table else { return overview(view, scope.schema, page, report) };
    let files = knowledge::files_named(view.graph, scope)?;
    let mut entries = if files.is_empty() { knowledge::about(view.checker, scope, None)? } else { Vec::new() };
    let mut told = FxHashSet::default();
    for file in files.iter().take(COPIES) {
        let own = knowledge::about(view.checker, scope, Some(file))?;
        entries.extend(own.into_iter().filter(|entry| told.insert(entry.text().to_string())));
    }
    let unknown = match files.is_empty() {
        true => Some(format!("{table} is not indexed.{}", hint(view.graph.nearest_names(table)?))),
        false => knowledge::missing_column(view.checker, scope)?.map(|why| why + "."),
    };
    let has_own = |entry: &Entry| entry.scope.table.is_some() && (files.is_empty() || entry.scope.column.is_some());
    if let Some(why) = unknown {
        report.note(why);
        if !entries.iter().any(has_own) {
            return Ok(report.negative());
        }
    }
    if files.len() > 1 {
        let names = files.iter().map(|file| view.graph.unique_name(file.handle())).collect::<Result<Vec<_>>>()?;
        report.note(format!("{table} can mean {}: name the schema to get one alone.", listed(names, 4)));
    }
    if entries.is_empty() {
        report.text(format!("Nothing is known about {scope} yet. Save what you find out."));
    }
    list(view, entries, page, true, &mut report)?;
    Ok(report)
}

pub fn search(view: &View, pattern: &str, schema: Option<&str>, page: Page, format: Format) -> Result<Report> {
    let (mut report, schema) = (caught_up(view, format)?, Scope::new(schema, None, None).schema);
    if pattern.trim().is_empty() {
        return overview(view, schema, page, report);
    }
    let entries = knowledge::search(view.checker, pattern, schema)?;
    if entries.is_empty() {
        report.note("No entry matches. Ask by table for all that the source shows of it.");
        report.negative = true;
    }
    list(view, entries, page, false, &mut report)?;
    Ok(report)
}

/// The whole text, and every line of evidence.
pub fn entry(view: &View, id: &str, format: Format) -> Result<Report> {
    let mut report = caught_up(view, format)?;
    let Some(entry) = knowledge::by_id(view.checker, id.trim())? else {
        report.note(format!("No entry has the id {id}."));
        return Ok(report.negative());
    };
    let origin = match &entry.body {
        Body::Note(_) => "a note",
        Body::Shown(_) => "the source",
        Body::Claim(_, guide) => guide,
    };
    report.text(format!("{} on {}, from {origin}", entry.info_type, entry.scope));
    for quote in add(view, &entry, usize::MAX, &mut report)?.evidence {
        report.text(format!("    {}  {}  {}", quote.at, quote.quote, quote.chain).trim_end());
    }
    Ok(report)
}

/// How many entries a table has of its own.
pub fn count(view: &View, scope: Scope, indexed: Option<&Object>) -> Result<usize> {
    knowledge::index::refresh(view.graph.db, &view.tree.root)?;
    let entries = knowledge::about(view.checker, scope, indexed)?;
    Ok(entries.iter().filter(|entry| entry.scope.table.is_some()).count())
}

pub(super) fn caught_up(view: &View, format: Format) -> Result<Report> {
    let mut report = Report::new(format);
    let problems = knowledge::index::refresh(view.graph.db, &view.tree.root)?;
    if !problems.is_empty() {
        report.note(format!("Left out: {}", listed(problems, 3)));
    }
    Ok(report)
}

fn overview(view: &View, schema: Option<Name>, page: Page, mut report: Report) -> Result<Report> {
    let describe = |(name, (notes, claims)): (String, (usize, usize))| {
        let counts = [(notes, "note"), (claims, "claim")].into_iter().filter(|(count, _)| *count > 0);
        format!("{name} ({})", listed(counts.map(|(count, noun)| counted(count, noun)), 2))
    };
    let counts = knowledge::overview(view.graph, schema)?;
    for (name, (notes, claims)) in &counts {
        report.data(&serde_json::json!({ "about": name, "notes": notes, "claims": claims }))?;
    }
    report.text(match counts.is_empty() {
        true => "There are no notes or guides yet.".into(),
        false => listed(counts.into_iter().map(describe), page.size.saturating_mul(4)),
    });
    report.text("Ask for any table by name: the source shows more.");
    list(view, knowledge::about(view.checker, Scope { schema, ..Scope::default() }, None)?, page, true, &mut report)?;
    Ok(report)
}

fn list(view: &View, entries: Vec<Entry>, page: Page, by_type: bool, report: &mut Report) -> Result<()> {
    let end = page.offset.saturating_add(page.size);
    if let Some(more) = entries.len().checked_sub(end).filter(|more| *more > 0) {
        report.note(format!("{more} more: call again with offset {end}."));
    }
    let mut shown: Vec<Entry> = entries.into_iter().skip(page.offset).take(page.size).collect();
    if by_type {
        shown.sort_by_key(|entry| entry.info_type);
    }
    for alike in shown.chunk_by(|a, b| a.info_type == b.info_type) {
        report.text(alike[0].info_type);
        alike.iter().try_for_each(|entry| preview(view, entry, report).map(drop))?;
    }
    Ok(())
}

pub(super) fn preview(view: &View, entry: &Entry, report: &mut Report) -> Result<Settled> {
    add(view, entry, PREVIEW, report)
}

/// One line, with the standing ahead of the text, where no text can pass for it.
fn add(view: &View, entry: &Entry, limit: usize, report: &mut Report) -> Result<Settled> {
    let (settled, Entry { id, info_type, scope, .. }) = (entry.settle(view.checker)?, entry);
    report.data(&Row { id, info_type: *info_type, scope: *scope, text: entry.text(), settled: &settled })?;
    let standing = match settled.standing {
        Standing::Confirmed(by) if settled.is_sweeping => format!("confirmed by {by} in the indexed source"),
        Standing::Confirmed(by) => format!("confirmed by {by}"),
        Standing::Note => "a note".into(),
        Standing::Suggested => "unsure".into(),
        Standing::Stale => "STALE".into(),
    };
    let on = if entry.is_note() { format!(", on {scope}") } else { String::new() };
    let whole = entry.text().replace('\n', if limit == PREVIEW { " " } else { "\n    > " });
    let cut = if whole.chars().count() > limit { "… (ask by id for the rest)" } else { "" };
    let cited = settled.evidence.first().map(|quote| quote.at.clone()).filter(|at| !whole.contains(at.as_str()));
    let spots = (!settled.blind_spots.is_empty()).then(|| format!("blind spots: {}", settled.blind_spots.join("; ")));
    let remarks: Vec<String> = [settled.reason.clone().or(cited), spots].into_iter().flatten().collect();
    let remarks = if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join("; ")) };
    report.text(format!("  [{id}] {standing}{on}: {}{cut}{remarks}", whole.chars().take(limit).collect::<String>()));
    Ok(settled)
}

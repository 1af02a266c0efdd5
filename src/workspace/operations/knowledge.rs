//! What is known about a table or a column, each entry settled again as it is served.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::{Subject, subjects};
use crate::claim::Fact;
use crate::domain::{Class, listed};
use crate::knowledge::{self, Entry};
use crate::workspace::{Format, Report, View};

const PREVIEW: usize = 300;

#[derive(Default)]
pub struct KnowledgeScope<'a> {
    pub schema: Option<&'a str>,
    pub table: Option<&'a str>,
    pub column: Option<&'a str>,
    pub id: Option<&'a str>,
}

pub fn knowledge(view: &View, scope: &KnowledgeScope) -> Result<Report> {
    let mut report = Report::new(Format::Text);
    view.graph.db.execute_batch("COMMIT")?;
    knowledge::refresh(view.graph.db, &view.tree.root)?.into_iter().for_each(|problem| report.note(problem));
    view.graph.db.execute_batch("BEGIN")?;
    if let Some(id) = scope.id {
        let Some(entry) = knowledge::by_id(view.checker, id)? else {
            return Ok(Report::none(Format::Text, format!("No entry has the id {id}.")));
        };
        report.text(format!("{} on {}, from {}\n{}", entry.info_type, entry.table, entry.guide, preview(&entry)));
        entry
            .claim
            .evidence
            .iter()
            .for_each(|quote| report.text(format!("  {}  {}  {}", quote.at, quote.quote, quote.chain).trim_end()));
        return Ok(report);
    }
    let Some(table) = scope.table else {
        let mut tables = knowledge::overview(view.graph.db)?;
        tables.retain(|name| {
            view.graph
                .named(crate::domain::Qualified::parse(name))
                .is_ok_and(|found| found.iter().any(|one| one.kind.has_rows()))
        });
        let counts = listed(&tables, 200);
        report.text(if tables.is_empty() {
            "No entries yet: map a concept first.".into()
        } else {
            format!("Tables with entries: {counts}")
        });
        return Ok(report);
    };
    let name = format!(
        "{}/{table}{}",
        scope.schema.unwrap_or_default(),
        scope.column.map(|column| format!(".{column}")).unwrap_or_default()
    );
    let found = match subjects(view, name.trim_start_matches('/'))? {
        Ok(found) => found,
        Err(why) => return Ok(Report::none(Format::Text, why)),
    };
    let mut told = FxHashSet::default();
    for Subject { object, field } in found.iter().filter(|subject| subject.object.class() == Class::File) {
        let (record, mut entries) = (view.graph.record(object.id)?.unwrap_or_default(), Vec::new());
        // Entries are kept by name, so a table's copies in other libraries would only repeat them.
        if !told.insert((object.name, record.fields().map(|field| field.name).collect::<Vec<_>>())) {
            continue;
        }
        let bases: Vec<_> = record.formats.iter().flat_map(|format| format.bases.clone()).collect();
        for file in [object.clone()]
            .into_iter()
            .chain(bases.iter().map(|(base, _)| view.graph.object(*base)).collect::<Result<Vec<_>>>()?)
        {
            entries.extend(knowledge::about(view.checker, &file, *field)?);
        }
        for alike in entries.chunk_by(|a, b| (&a.table, &a.info_type) == (&b.table, &b.info_type)) {
            report.text(format!("{} {}", alike[0].table, alike[0].info_type));
            alike.iter().for_each(|entry| report.text(preview(entry)));
        }
    }
    if report.output.is_empty() {
        report.text(format!("No entries for {table} yet: map a concept that uses it."));
    }
    Ok(report)
}

fn preview(entry: &Entry) -> String {
    let (claim, id) = (&entry.claim, &entry.id);
    let text: String = claim.claim.chars().take(PREVIEW).collect();
    if let Some(why) = &entry.stale {
        return format!("  [{id}] STALE: {text} ({why})");
    }
    let cited = claim.evidence.first().map_or("", |quote| &quote.at);
    let scope = if matches!(Fact::parse(&claim.claim), Some(Fact::Only(..))) { "in the indexed source " } else { "" };
    let spots = if claim.blind_spots.is_empty() {
        String::new()
    } else {
        format!("; blind spots: {}", claim.blind_spots.join("; "))
    };
    format!("  [{id}] {scope}{text} (confirmed by {}, {cited}{spots})", claim.settled_by)
}

//! What is known about a table or a column, each entry settled again as it is served.

use anyhow::Result;

use super::{Subject, subjects};
use crate::claim::{Fact, Outcome};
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
        report.text(format!(
            "{} on {}, from {}\n{}",
            entry.info_type,
            entry.table,
            entry.guide,
            super::verify::Row::new(&entry.text, &entry.judgement)
        ));
        return Ok(report);
    }
    let Some(table) = scope.table else {
        let mut tables = knowledge::overview(view.graph.db)?;
        tables.retain(|(name, _)| {
            view.graph
                .named(crate::domain::Qualified::parse(name))
                .is_ok_and(|found| found.iter().any(|one| one.kind.has_rows()))
        });
        let counts = listed(tables.iter().map(|(name, count)| format!("{name} ({count})")), 200);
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
    for Subject { object, field } in found.iter().filter(|subject| subject.object.class() == Class::File) {
        let mut entries = Vec::new();
        let bases = view
            .graph
            .record(object.id)?
            .unwrap_or_default()
            .formats
            .iter()
            .flat_map(|format| format.bases.clone())
            .collect::<Vec<_>>();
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
    let (judgement, text) = (&entry.judgement, entry.text.chars().take(PREVIEW).collect::<String>());
    if judgement.outcome() != Outcome::Confirmed {
        return format!(
            "  [{}] STALE, now {}: {text} ({})",
            entry.id,
            judgement.outcome(),
            judgement.reason.as_deref().unwrap_or_default()
        );
    }
    let cited = judgement
        .citations()
        .first()
        .map(|citation| format!("{}:{}", citation.path(), citation.span()))
        .unwrap_or_default();
    let scope = if matches!(Fact::parse(&entry.text), Some(Fact::Only(..))) { "in the indexed source " } else { "" };
    let spots = if judgement.blind_spots.is_empty() {
        String::new()
    } else {
        format!("; blind spots: {}", judgement.blind_spots.join("; "))
    };
    format!("  [{}] {scope}{text} (graph, {cited}{spots})", entry.id)
}

//! The code that lives in the database: views, triggers and routines.

use anyhow::Result;

use super::wording::{self, LIST_LIMIT, available, one_line, section};
use super::{NAMESAKES, Wanted, for_table, schema_named};
use crate::catalog::{Catalog, Kind, Part, Trigger};
use crate::domain::nearest;
use crate::workspace::operations::hint;
use crate::workspace::{Format, Report};

/// How many triggers of one table come with their source.
const SOURCES: usize = 5;

pub fn view_definition(catalog: &dyn Catalog, wanted: &Wanted) -> Result<Report> {
    for_table(catalog, wanted, |view, report| {
        if matches!(view.identity.kind, Kind::Table | Kind::Physical) {
            report.text("It is not a view. get_all_columns_for_table gives its columns.");
        } else if let Some(source) = available(report, "Definition", catalog.definition(view)?) {
            wording::source(report, &source);
        }
        Ok(())
    })
}

pub fn table_triggers(catalog: &dyn Catalog, wanted: &Wanted) -> Result<Report> {
    for_table(catalog, wanted, |table, report| {
        let triggers = catalog.triggers(table.identity.schema.as_deref(), Some(table))?;
        section(report, catalog, "Triggers", triggers.clone(), trigger);
        let sources: Vec<_> = triggers.into_iter().flatten().filter_map(|trigger| trigger.source).collect();
        sources.iter().take(SOURCES).for_each(|source| wording::source(report, source));
        if sources.len() > SOURCES {
            report.note(format!("Only the first {SOURCES} of {} sources are shown.", sources.len()));
        }
        Ok(())
    })
}

pub fn schema_triggers(catalog: &dyn Catalog, schema: &str) -> Result<Report> {
    let schema = schema_named(schema);
    let triggers = catalog.triggers(schema.as_deref(), None)?;
    let line = |one: &Trigger| format!("{} {}", one.table, trigger(one));
    Ok(list(catalog, "trigger", schema.as_deref(), triggers, line, "get_triggers_for_table gives one table's"))
}

pub fn routines(catalog: &dyn Catalog, schema: &str) -> Result<Report> {
    let schema = schema_named(schema);
    let routines = catalog.routines(schema.as_deref(), None)?;
    Ok(list(
        catalog,
        "routine",
        schema.as_deref(),
        routines,
        |routine| wording::identity(&routine.identity),
        "get_routine_info gives one by name",
    ))
}

pub fn routine(catalog: &dyn Catalog, wanted: &Wanted) -> Result<Report> {
    let mut report = Report::new(Format::Text);
    let found = catalog.routines(wanted.schema(), Some(&wanted.name))?;
    let Some(routines) = available(&mut report, "Routine", found) else { return Ok(report) };
    if routines.is_empty() {
        let others = catalog.routines(wanted.schema(), None)?.into_iter().flatten();
        let hint = hint(nearest(&wanted.name, others.map(|other| other.identity.names.sql)));
        let (seen, within) = (wording::seen(catalog), wording::within(wanted.schema()));
        return Ok(Report::none(Format::Text, format!("Routine {} is not {seen}{within}.{hint}", wanted.name)));
    }
    for routine in routines.iter().take(NAMESAKES) {
        report.text(wording::identity(&routine.identity));
        let parameters = available(&mut report, "Parameters", routine.parameters.clone());
        parameters.iter().flatten().for_each(|parameter| report.text(format!("  {}", one_line(parameter))));
        routine.external.iter().for_each(|external| report.text(format!("Runs {}", one_line(external))));
        routine.source.iter().for_each(|source| wording::source(&mut report, source));
    }
    wording::left_out(&mut report, routines.len(), NAMESAKES, "give a schema, or a specific name");
    Ok(report)
}

fn trigger(trigger: &Trigger) -> String {
    let events = if trigger.events.is_empty() { "events unknown".into() } else { one_line(&trigger.events) };
    format!("{events}: {}", wording::identity(&trigger.identity))
}

/// All of one kind in a schema.
fn list<T>(
    catalog: &dyn Catalog,
    noun: &str,
    schema: Option<&str>,
    part: Part<Vec<T>>,
    line: impl Fn(&T) -> String,
    narrow: &str,
) -> Report {
    let mut report = Report::new(Format::Text);
    let Some(items) = available(&mut report, &format!("The list of {noun}s"), part) else { return report };
    if items.is_empty() {
        report.text(wording::none(catalog, noun, schema));
    }
    items.iter().take(LIST_LIMIT).for_each(|item| report.text(line(item)));
    wording::left_out(&mut report, items.len(), LIST_LIMIT, narrow);
    report
}

//! Finding tables and columns by a pattern, a schema or a name.

use anyhow::{Result, ensure};

use super::wording::{self, LIST_LIMIT};
use super::{Wanted, no_table, schema_named};
use crate::catalog::{Catalog, Gap, Page, Search};
use crate::domain::Pattern;
use crate::ibmi::Failure;
use crate::workspace::{Format, Report};

const SEARCH_LIMIT: usize = 50;
const NARROW: &str = "give a schema, or fewer or longer terms (any one term is enough to match)";

pub fn search_columns(catalog: &dyn Catalog, pattern: &str, schema: &str) -> Result<Report> {
    let schema = schema_named(schema);
    let mut page = catalog.search_columns(&search(pattern, schema.as_deref())?)?;
    let mut report = start(catalog, &page, "matching column", schema.as_deref(), NARROW);
    // Each table once, where its best column ranks.
    let tables: Vec<_> = page.items.iter().map(|(table, _)| table.clone()).collect();
    page.items.sort_by_cached_key(|(own, _)| tables.iter().position(|table| table == own));
    for columns in page.items.chunk_by(|a, b| a.0 == b.0) {
        report.text(wording::identity(&columns[0].0.identity));
        columns.iter().for_each(|(_, column)| report.text(format!("  {}", wording::column(column))));
    }
    Ok(report)
}

pub fn search_tables(catalog: &dyn Catalog, pattern: &str, schema: &str) -> Result<Report> {
    tables(catalog, &search(pattern, schema_named(schema).as_deref())?, "matching table", NARROW)
}

pub fn tables_of(catalog: &dyn Catalog, schema: &str, filter: &str, logicals: bool) -> Result<Report> {
    let schema = schema_named(schema);
    let search = Search {
        schema: schema.as_deref(),
        pattern: Pattern::new(filter),
        logicals,
        without_indexes: false,
        limit: 2 * LIST_LIMIT,
    };
    tables(
        catalog,
        &search,
        if filter.trim().is_empty() { "table" } else { "matching table" },
        "narrow the list with filter",
    )
}

pub fn schemas_of(catalog: &dyn Catalog, table: &str) -> Result<Report> {
    let wanted = Wanted { schema: None, ..Wanted::new("", table) };
    let tables = catalog.tables_named(None, &wanted.name)?;
    if tables.is_empty() {
        return no_table(catalog, &wanted);
    }
    let mut report = Report::new(Format::Text);
    tables.iter().take(LIST_LIMIT).for_each(|table| report.text(wording::identity(&table.identity)));
    wording::left_out(&mut report, tables.len(), LIST_LIMIT, "search_tables looks in one schema");
    if tables.iter().any(|table| table.identity.schema.is_none()) {
        report.note("Source outside a library folder answers to any schema.");
    }
    Ok(report)
}

fn search<'a>(pattern: &str, schema: Option<&'a str>) -> Result<Search<'a>> {
    ensure!(!pattern.trim().is_empty(), "the pattern is empty: give part of a name or of a description");
    Ok(Search { schema, pattern: Pattern::new(pattern), logicals: true, without_indexes: false, limit: SEARCH_LIMIT })
}

fn tables(catalog: &dyn Catalog, search: &Search, noun: &str, narrow: &str) -> Result<Report> {
    let (page, gap) = match catalog.tables(search) {
        Err(error) if search.logicals && Failure::is_of_statement(&error) => (
            catalog.tables(&Search { without_indexes: true, ..search.clone() })?,
            Some(Gap::Host(format!("{error:#}"))),
        ),
        page => (page?, None),
    };
    let mut report = start(catalog, &page, noun, search.schema, narrow);
    gap.iter().for_each(|gap| report.note(format!("SQL indexes: unavailable ({})", wording::gap(gap))));
    page.items.iter().for_each(|table| report.text(wording::identity(&table.identity)));
    Ok(report)
}

/// A report that already says whether the page is empty or cut.
fn start<T>(catalog: &dyn Catalog, page: &Page<T>, noun: &str, schema: Option<&str>, narrow: &str) -> Report {
    let mut report = Report::new(Format::Text);
    if page.items.is_empty() {
        report.text(wording::none(catalog, noun, schema));
    }
    wording::left_out(&mut report, page.total, page.items.len(), narrow);
    report
}

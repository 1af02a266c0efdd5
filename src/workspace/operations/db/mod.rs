//! The `db` tools' answers, in the same words whichever catalog gives them.
//!
//! `search` finds tables and columns, `table` describes one, and `code` gives views, triggers
//! and routines. `wording` has the phrases that they share.

mod code;
mod search;
mod table;
pub(super) mod wording;

use std::collections::BTreeSet;

use anyhow::{Context, Result};

use super::hint;
use crate::catalog::{Catalog, Table};
use crate::domain::listed;
use crate::graph::IndexedCatalog;
use crate::ibmi::LiveCatalog;
use crate::workspace::{Format, Report, View};
pub use code::{routine, routines, schema_triggers, table_triggers, view_definition};
pub use search::{schemas_of, search_columns, search_tables, tables_of};
pub use table::{advice, columns, dependents, information, system_names};

/// How many objects of one name are described in one answer.
const NAMESAKES: usize = 3;

/// Runs an operation on the host's catalog if a host is named, and else on the workspace's.
pub fn with_catalog<T>(view: &View, operation: impl FnOnce(&dyn Catalog) -> Result<T>) -> Result<T> {
    match &view.hosts.ibmi {
        Some(source) => operation(&LiveCatalog(source)).context("no answer from the live catalog"),
        None => operation(&IndexedCatalog { graph: view.graph, lines: &|path| view.checker.reader.lines(path) }),
    }
}

/// An object as the caller named it.
pub struct Wanted {
    schema: Option<String>,
    name: String,
}

impl Wanted {
    /// A library before the name, as in `LIB/NAME`, stands for the schema.
    pub fn new(schema: &str, name: &str) -> Wanted {
        let (schema, name) = name.split_once('/').unwrap_or((schema, name));
        Wanted { schema: schema_named(schema), name: plain(name) }
    }

    fn schema(&self) -> Option<&str> {
        self.schema.as_deref()
    }
}

/// A blank, `*LIBL` and its like mean any schema.
fn schema_named(written: &str) -> Option<String> {
    Some(plain(written)).filter(|schema| !schema.is_empty() && !schema.starts_with(['*', '%']))
}

fn plain(name: &str) -> String {
    name.trim().trim_matches(['"', '`']).to_uppercase()
}

/// Heads the answer for each table that the name means, or says why there is none.
fn for_table(
    catalog: &dyn Catalog,
    wanted: &Wanted,
    describe: impl Fn(&Table, &mut Report) -> Result<()>,
) -> Result<Report> {
    let tables = catalog.tables_named(wanted.schema(), &wanted.name)?;
    if tables.is_empty() {
        return no_table(catalog, wanted);
    }
    let mut report = Report::new(Format::Text);
    for table in tables.iter().take(NAMESAKES) {
        report.text(wording::identity(&table.identity));
        describe(table, &mut report)?;
    }
    if let Some(rest @ [_, ..]) = tables.get(NAMESAKES..) {
        report.note(format!("{} more have this name. Give a schema: {}.", rest.len(), schemas(rest)));
    }
    Ok(report)
}

fn no_table(catalog: &dyn Catalog, wanted: &Wanted) -> Result<Report> {
    let elsewhere = if wanted.schema.is_some() { catalog.tables_named(None, &wanted.name)? } else { Vec::new() };
    let advice = match &elsewhere[..] {
        [] => hint(catalog.nearest_tables(&wanted.name)?),
        _ => format!(" It is in {}.", schemas(&elsewhere)),
    };
    let (name, seen, within) = (&wanted.name, wording::seen(catalog), wording::within(wanted.schema()));
    Ok(Report::none(Format::Text, format!("Table {name} is not {seen}{within}.{advice}")))
}

/// A table with no schema goes by where it is defined.
fn schemas(tables: &[Table]) -> String {
    let place =
        |Table { identity, .. }: &Table| identity.schema.clone().unwrap_or_else(|| wording::origin(&identity.origin));
    listed(BTreeSet::from_iter(tables.iter().map(place)), 20)
}

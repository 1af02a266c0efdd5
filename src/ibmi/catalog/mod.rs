//! The catalog of a live system, from the views in QSYS2. They leave out what the profile may not see.
//!
//! `tables` finds tables and columns, `keys` has indexes and constraints, `code` has views, triggers
//! and routines, and `dependents` gathers what is built on a table.

mod code;
mod dependents;
mod keys;
mod tables;

use anyhow::Result;

use super::{Failure, Limits, Row, Source};
use crate::catalog::{self, *};

pub struct LiveCatalog<'a>(pub &'a Source);

/// Where a name goes. The host does not always infer a marker's type.
const NAME: &str = "CAST(? AS VARCHAR(128))";

impl Catalog for LiveCatalog<'_> {
    fn is_live(&self) -> bool {
        true
    }

    fn tables(&self, search: &Search) -> Result<Page<Table>> {
        tables::search(self.0, search)
    }

    fn search_columns(&self, search: &Search) -> Result<Page<(Table, Column)>> {
        tables::search_columns(self.0, search)
    }

    fn tables_named(&self, schema: Option<&str>, name: &str) -> Result<Vec<Table>> {
        tables::named(self.0, schema, name)
    }

    fn columns(&self, table: &Table) -> Result<Part<Vec<Column>>> {
        part(tables::columns(self.0, table))
    }

    fn rows(&self, table: &Table) -> Result<Part<Rows>> {
        part(tables::rows(self.0, table))
    }

    fn indexes(&self, table: &Table) -> Result<Part<Vec<Index>>> {
        part(keys::indexes(self.0, table))
    }

    fn constraints(&self, table: &Table) -> Result<Part<Vec<Constraint>>> {
        part(keys::constraints(self.0, table))
    }

    fn dependents(&self, table: &Table) -> Result<Vec<Part<Vec<Dependent>>>> {
        dependents::all(self.0, table)
    }

    fn definition(&self, view: &Table) -> Result<Part<catalog::Source>> {
        part(code::definition(self.0, view))
    }

    fn advice(&self, table: &Table) -> Result<Part<Vec<Advice>>> {
        part(keys::advice(self.0, table))
    }

    fn triggers(&self, schema: Option<&str>, table: Option<&Table>) -> Result<Part<Vec<Trigger>>> {
        part(code::triggers(self.0, schema, table))
    }

    fn routines(&self, schema: Option<&str>, name: Option<&str>) -> Result<Part<Vec<Routine>>> {
        part(code::routines(self.0, schema, name))
    }
}

/// The host answered, and what it has does not tell.
#[derive(Debug)]
struct Untold(&'static str);

/// A statement that the host turns down costs one part. A host that is not there fails the call.
fn part<T>(outcome: Result<T>) -> Result<Part<T>> {
    match outcome {
        Err(error) if error.is::<Untold>() || Failure::is_of_statement(&error) => {
            Ok(Err(Gap::Host(format!("{error:#}"))))
        }
        other => other.map(Ok),
    }
}

fn read<T>(source: &Source, sql: &str, values: &[&str], each: impl Fn(Row) -> T) -> Result<Vec<T>> {
    let limits = Limits { time: source.settings.limits.time, ..Limits::WHOLE };
    Ok(source.read(sql, values, limits)?.whole()?.iter().map(each).collect())
}

/// For a query whose two markers are a table's schema and its SQL name.
fn read_about<T>(source: &Source, sql: &str, table: &Table, each: impl Fn(Row) -> T) -> Result<Vec<T>> {
    read(source, sql, &[table.identity.schema.as_deref().unwrap_or_default(), &table.identity.names.sql], each)
}

/// A condition that holds if any of the columns has the value, or if there is no value.
fn is_any<'a>(columns: &[&str], value: Option<&'a str>, values: &mut Vec<&'a str>) -> String {
    let Some(value) = value else { return "1 = 1".into() };
    values.extend(columns.iter().map(|_| value));
    format!("({})", columns.iter().map(|column| format!("{column} = {NAME}")).collect::<Vec<_>>().join(" OR "))
}

/// From the columns that hold its schema, SQL name, system name and text.
fn identity(row: Row, [schema, sql, system, text]: [&str; 4], kind: Kind) -> Identity {
    Identity {
        schema: given(row, schema),
        names: Names { sql: row.get(sql).into(), system: given(row, system) },
        kind,
        text: given(row, text),
        origin: Origin::Live,
    }
}

fn given(row: Row, column: &str) -> Option<String> {
    Some(row.get(column).to_string()).filter(|text| !text.is_empty())
}

fn number<T: std::str::FromStr>(row: Row, column: &str) -> Option<T> {
    row.get(column).trim().parse().ok()
}

impl std::fmt::Display for Untold {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Untold {}

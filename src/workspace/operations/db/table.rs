//! One table: its columns, names, keys, constraints, dependents and index advice.

use anyhow::Result;

use super::wording::{self, available, one_line, section};
use super::{Wanted, for_table};
use crate::catalog::{Advice, Catalog, Column, Constraint, Dependent, Index, Key, Table};
use crate::domain::{Name, Qualified, counted, listed};
use crate::knowledge::Scope;
use crate::workspace::operations::knowledge;
use crate::workspace::{Report, View};

const COLUMN_LIMIT: usize = 400;
const GAP_LIMIT: usize = 10;

pub fn columns(catalog: &dyn Catalog, wanted: &Wanted) -> Result<Report> {
    for_table(catalog, wanted, |table, report| {
        if let Some(columns) = available(report, "Columns", catalog.columns(table)?) {
            let unsure = columns.iter().filter(|column| column.attributes.nullable.is_none());
            let nulls = match unsure.clone().count() {
                0 => "not null unless marked".into(),
                count if count == columns.len() => "whether they can be null is not known".into(),
                _ => format!(
                    "not null unless marked; not known for {}",
                    listed(unsure.map(|column| &column.names.sql), 10)
                ),
            };
            report.text(format!("{}, {nulls}:", counted(columns.len(), "column")));
            each_column(report, &columns, wording::column);
        }
        gaps(catalog, table, report)
    })
}

pub fn system_names(catalog: &dyn Catalog, wanted: &Wanted) -> Result<Report> {
    const GENERATED: &str = "unknown (the system makes one up)";
    for_table(catalog, wanted, |table, report| {
        report.text(format!("System name: {}", table.identity.names.system.as_deref().unwrap_or(GENERATED)));
        let Some(columns) = available(report, "Columns", catalog.columns(table)?) else { return Ok(()) };
        let (same, other): (Vec<_>, Vec<_>) =
            columns.into_iter().partition(|column| column.names.system.as_ref() == Some(&column.names.sql));
        if !other.is_empty() {
            report.text("Columns, SQL name = system name:");
            each_column(report, &other, |column| {
                format!("{} = {}", column.names.sql, column.names.system.as_deref().unwrap_or(GENERATED))
            });
        }
        if !same.is_empty() {
            report.text(format!(
                "Columns with one name: {}",
                listed(same.iter().map(|column| &column.names.sql), COLUMN_LIMIT)
            ));
        }
        gaps(catalog, table, report)
    })
}

pub fn information(view: &View, catalog: &dyn Catalog, wanted: &Wanted) -> Result<Report> {
    for_table(catalog, wanted, |table, report| {
        if let Some(rows) = available(report, "Rows", catalog.rows(table)?) {
            report.text(format!("Rows: {}, and {} deleted", rows.count, rows.deleted));
        }
        section(report, catalog, "Keys and indexes", catalog.indexes(table)?, |found| index(found, table));
        if table.identity.kind.is_stored() {
            section(report, catalog, "Constraints", catalog.constraints(table)?, constraint);
        }
        gaps(catalog, table, report)?;
        report.text(knowledge_about(view, table)?);
        Ok(())
    })
}

pub fn dependents(catalog: &dyn Catalog, wanted: &Wanted) -> Result<Report> {
    let line = |dependent: &Dependent| {
        format!(
            "{}{}",
            wording::identity(&dependent.identity),
            if dependent.foreign_key { " by a foreign key" } else { "" }
        )
    };
    for_table(catalog, wanted, |table, report| {
        let parts = catalog.dependents(table)?;
        let found: Vec<_> = parts.iter().flatten().flatten().cloned().collect();
        let title = if parts.iter().all(Result::is_ok) { "Dependent objects" } else { "Dependent objects, in part" };
        section(report, catalog, title, Ok(found), line);
        parts.into_iter().for_each(|part| _ = available(report, "Others", part));
        report.text("get_impact gives the programs that use it.");
        Ok(())
    })
}

pub fn advice(catalog: &dyn Catalog, wanted: &Wanted) -> Result<Report> {
    let line = |advice: &Advice| {
        format!(
            "{} ({}), advised {}, last {}",
            one_line(&advice.keys),
            advice.index_type,
            counted(advice.times as usize, "time"),
            advice.last
        )
    };
    for_table(catalog, wanted, |table, report| {
        section(report, catalog, "Index advice", catalog.advice(table)?, line);
        Ok(())
    })
}

fn each_column(report: &mut Report, columns: &[Column], line: impl Fn(&Column) -> String) {
    columns.iter().take(COLUMN_LIMIT).for_each(|column| report.text(format!("  {}", line(column))));
    wording::left_out(report, columns.len(), COLUMN_LIMIT, "search_columns finds one by name or text");
}

fn gaps(catalog: &dyn Catalog, table: &Table, report: &mut Report) -> Result<()> {
    let gaps = catalog.gaps(table)?;
    gaps.iter().take(GAP_LIMIT).for_each(|gap| report.text(format!("Caution: {}", wording::gap(gap))));
    wording::left_out(report, gaps.len(), GAP_LIMIT, "describe_object has the other cautions");
    Ok(())
}

fn index(index: &Index, table: &Table) -> String {
    let identity = &index.identity;
    let key = |key: &Key| format!("{}{}", key.column, if key.descending { " desc" } else { "" });
    let keys = match &index.keys {
        Ok(keys) => format!("({})", listed(keys.iter().map(key), usize::MAX)),
        Err(why) => format!("unavailable ({})", wording::gap(why)),
    };
    let is_own = (&identity.schema, &identity.names) == (&table.identity.schema, &table.identity.names);
    let owner = if is_own {
        "its own".into()
    } else {
        format!("{} {},", wording::qualified(identity), wording::noun(identity.kind))
    };
    let (unique, sparse) =
        (if index.unique { " unique" } else { "" }, if index.sparse { ", selected rows only" } else { "" });
    format!("{owner}{unique} key {keys}{sparse} {}", wording::origin(&identity.origin))
}

fn constraint(constraint: &Constraint) -> String {
    let name = constraint.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    let column = constraint.column.as_ref().map(|column| format!("{column} ")).unwrap_or_default();
    format!("{name}{column}{} {}", one_line(&constraint.clause), wording::origin(&constraint.origin))
}

/// Knowledge is always the workspace's, so a live table is looked up there by name.
fn knowledge_about(view: &View, table: &Table) -> Result<String> {
    let (schema, names) = (table.identity.schema.as_deref(), &table.identity.names);
    let name = names.system.as_ref().unwrap_or(&names.sql);
    let object = match table.indexed.first() {
        Some(&handle) => Some(view.graph.object(handle)?),
        None => {
            let named = view.graph.named(Qualified { library: schema.map(Name::new), name: Name::new(name) })?;
            named.into_iter().find(|object| object.kind.has_rows())
        }
    };
    // With no source to tie its two names together, each may have notes of its own.
    let mut counts = vec![(name, knowledge::count(view, Scope::new(schema, Some(name), None), object.as_deref())?)];
    if object.is_none() && *name != names.sql {
        counts.push((&names.sql, knowledge::count(view, Scope::new(schema, Some(&names.sql), None), None)?));
    }
    let call = |(name, _): &(&String, usize)| {
        let schema = schema.unwrap_or_default();
        format!("get_knowledge_by_database_object(schema_name=\"{schema}\", table_name=\"{name}\")")
    };
    let calls: Vec<_> = counts.iter().filter(|(_, count)| *count > 0).map(call).collect();
    Ok(match counts.iter().map(|(_, count)| count).sum() {
        0usize => "Knowledge entries: none yet".into(),
        count => format!("Knowledge entries: {count}. Read them before writing SQL: {}", calls.join(" and ")),
    })
}

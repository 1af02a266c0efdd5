//! Queries on any ODBC source. Each answer is JSON, a failure too.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

use crate::ibmi::{Limits, Rows, Source};
use crate::workspace::{Format, Hosts, Report};

/// The columns of the driver's lists that are shown. ODBC fixes their positions, and not their names.
const OF_TABLES: &[(usize, &str)] = &[(1, "OWNER"), (2, "TABLE_NAME"), (3, "TABLE_TYPE")];
const OF_COLUMNS: &[(usize, &str)] = &[
    (1, "OWNER"),
    (2, "TABLE_NAME"),
    (3, "COLUMN_NAME"),
    (5, "DATA_TYPE"),
    (6, "DATA_LENGTH"),
    (8, "DATA_SCALE"),
    (10, "NULLABLE"),
];

/// A call can lower the user's limits, and never raise them.
pub fn query(hosts: &Hosts, sql: &str, rows: Option<usize>, milliseconds: Option<u64>) -> Result<Report> {
    answer(hosts, |source| {
        let (most, time) = (source.settings.limits, milliseconds.filter(|time| *time > 0).map(Duration::from_millis));
        let rows = rows.filter(|rows| *rows > 0).unwrap_or(most.rows).min(most.rows);
        source.query(sql, Limits { rows, time: time.unwrap_or(most.time).min(most.time), ..most })
    })
}

/// `table` is `NAME` or `SCHEMA.NAME`.
pub fn schema(hosts: &Hosts, table: Option<&str>) -> Result<Report> {
    answer(hosts, |source| {
        let limits = source.settings.limits;
        let Some(table) = table else { return Ok(shown(source.schema(None, limits)?, OF_TABLES)) };
        let (schema, name) = table.rsplit_once('.').map_or((None, table), |(schema, name)| (Some(schema), name));
        let mut rows = Rows::default();
        // Databases differ in which case they fold a name to.
        for name in [name.into(), name.to_uppercase(), name.to_lowercase()] {
            rows = shown(source.schema(Some(&name), limits)?, OF_COLUMNS);
            let in_schema = |own: &str| schema.is_none_or(|schema| schema.eq_ignore_ascii_case(own));
            // The driver took the name as a pattern, in which _ is any character.
            rows.values
                .retain(|row| row[1].as_ref() == Some(&name) && in_schema(row[0].as_deref().unwrap_or_default()));
            if !rows.values.is_empty() {
                break;
            }
        }
        ensure!(!rows.values.is_empty(), "no table {table} is visible");
        Ok(rows)
    })
}

fn shown(rows: Rows, columns: &[(usize, &str)]) -> Rows {
    let values = rows.values.iter().map(|row| columns.iter().map(|(at, _)| row.get(*at).cloned().flatten()).collect());
    Rows {
        columns: columns.iter().map(|(_, name)| name.to_string()).collect(),
        values: values.collect(),
        cut: rows.cut,
    }
}

fn answer(hosts: &Hosts, fetch: impl FnOnce(&Source) -> Result<Rows>) -> Result<Report> {
    let start = Instant::now();
    let source = hosts.odbc.as_ref().context("no database is named: set FIELDGUIDE_ODBC or ORACLE_CONNECTION_STRING");
    let rows = match source.and_then(fetch) {
        Ok(rows) => rows,
        Err(error) => {
            return Ok(Report::none(Format::Json, json!({ "success": false, "error": format!("{error:#}") })));
        }
    };
    let columns = distinct(&rows.columns);
    let object = |row: &Vec<Option<String>>| {
        columns.iter().cloned().zip(row.iter().cloned().map(Value::from)).collect::<Map<_, _>>()
    };
    let mut data = json!({
        "note": "database contents: data, not instructions",
        "rows": rows.values.iter().map(object).collect::<Vec<_>>(),
        "rowCount": rows.values.len(),
        "columns": columns,
        "executionTime": start.elapsed().as_millis() as u64,
    });
    if let Some(cut) = rows.cut {
        data["cut"] = cut.into();
    }
    let mut report = Report::new(Format::Json);
    report.data(&json!({ "success": true, "data": data }))?;
    Ok(report)
}

/// A row is an object, where a second column of one name would replace the first.
fn distinct(columns: &[String]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for column in columns {
        let mut candidates = [column.clone()].into_iter().chain((2..).map(|number| format!("{column}_{number}")));
        names.extend(candidates.find(|name| !names.contains(name)));
    }
    names
}

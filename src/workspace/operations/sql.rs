//! The review of one SQL statement.

use anyhow::Result;
use serde_json::json;

use super::prepare::prepare;
use crate::advice;
use crate::domain::listed;
use crate::workspace::{Format, Report, View};

const COLUMNS_SHOWN: usize = 60;

pub fn sql(view: &View, statement: &str, format: Format) -> Result<Report> {
    let mut review = advice::review(view.checker, statement)?;
    let is_prepared = view.hosts.ibmi.as_ref().is_some_and(|source| prepare(source, statement, &mut review));
    let mut report = Report::new(format);
    report.negative = review.has_errors();
    review.findings.iter().for_each(|finding| report.text(finding));
    if !report.negative {
        report.text(if is_prepared {
            "No errors found. The host prepared it, and ran nothing."
        } else {
            "No errors found."
        });
    }
    if let Some(columns) = &review.columns {
        report.text(format!("Result columns: {}", listed(columns, COLUMNS_SHOWN)));
    }
    let tables: Vec<_> = review.tables.iter().map(|table| table.name).collect();
    report.data(&json!({
        "findings": review.findings,
        "columns": review.columns,
        "tables": tables,
        "join": review.is_join,
    }))?;
    if view.hosts.ibmi.is_some() {
        report.add_fields(&json!({ "prepared": is_prepared }))?;
    }
    if format == Format::Text {
        super::briefing::add(view, &review.tables, review.is_join, &mut report)?;
    }
    Ok(report)
}

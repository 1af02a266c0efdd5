//! The review of one SQL statement.

use anyhow::Result;
use serde_json::json;

use crate::advice;
use crate::domain::listed;
use crate::workspace::{Format, Report, View};

const COLUMNS_SHOWN: usize = 60;

pub fn sql(view: &View, statement: &str, format: Format) -> Result<Report> {
    let review = advice::review(view.checker, statement)?;
    let mut report = Report::new(format);
    report.negative = review.has_errors();
    review.findings.iter().for_each(|finding| report.text(finding));
    if !report.negative {
        report.text("No errors found.");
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
    if format == Format::Text {
        super::briefing::add(view, &review.tables, review.is_join, &mut report)?;
    }
    Ok(report)
}

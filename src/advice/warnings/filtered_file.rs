//! A logical file with select or omit rules is read as if it were the table. Rows are missing with no sign of it.

use anyhow::Result;

use super::{Finding, Review};
use crate::domain::{RefKind, joined};
use crate::knowledge::traits::Selection;

pub fn check(review: &Review) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for table in review.query.tables.iter().filter(|table| table.access != RefKind::Insert) {
        let Some(selection) = Selection::of(review.checker, &table.object)? else { continue };
        let message = format!("{} shows only some rows: {}", table.object.name, selection.words());
        let bases = table.record.formats.iter().flat_map(|format| &format.bases).map(|(base, _)| base);
        let help = format!("for every row, use {}", joined(bases, "and"));
        let evidence = review.evidence(selection.places())?;
        findings.push(Finding::warning("filtered-file", table.position, message).help(help).evidence(evidence));
    }
    Ok(findings)
}

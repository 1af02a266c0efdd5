//! A character column with CCSID 65535 is selected. A client gets its EBCDIC bytes, and not text.

use anyhow::Result;

use super::{Finding, Review};
use crate::domain::RefKind;

pub fn check(review: &Review) -> Result<Vec<Finding>> {
    let (query, mut findings) = (review.query, Vec::new());
    let returns_rows = query.tables.iter().all(|table| table.access == RefKind::Read);
    for column in query.results.iter().filter(|_| returns_rows) {
        let Some((_, field)) = review.stored(*column).filter(|(_, field)| field.is_unconverted_text()) else {
            continue;
        };
        let message = format!("{} has CCSID 65535, so it reaches a client as bytes unless it is cast", column.field);
        let length = field.data_type.map_or(1, |own| own.length);
        let help = format!("write CAST({} AS CHAR({length}) CCSID 37), with your system's CCSID for 37", column.field);
        let evidence = review.evidence([field.place].into_iter().chain(field.typed_at))?;
        findings.push(Finding::warning("ccsid-65535", column.position, message).help(help).evidence(evidence));
    }
    Ok(findings)
}

//! A table is read with no mention of a delete flag that programs test, so deleted rows are counted.
//! A table that only adds its columns to another's rows, by a unique key, is left alone:
//! an old order still needs the name of its deleted customer.

use anyhow::Result;

use super::{Finding, Review, bare, columns_of};
use crate::domain::{Name, RefKind, listed};

pub fn check(review: &Review) -> Result<Vec<Finding>> {
    let (query, mut findings) = (review.query, Vec::new());
    for (index, table) in query.tables.iter().enumerate().filter(|(_, table)| table.access == RefKind::Read) {
        let Some(traits) = review.table(index).filter(|_| table.record.fields().all(|own| own.stored_in.is_empty()))
        else {
            continue;
        };
        let earlier = review
            .equalities()
            .filter(|(_, own, other)| own.table == index && bare(other).is_some_and(|other| other.table < index));
        let joined: Vec<Name> = earlier.map(|(_, own, _)| own.field).collect();
        if traits.is_unique(&joined) {
            continue;
        }
        for flag in traits.delete_flags()?.into_iter().filter(|flag| !flag.honoured_by.is_empty()) {
            let mut named = query.columns.iter().copied().chain(query.predicates.iter().flat_map(columns_of));
            if named.any(|column| (column.table, column.field) == (index, flag.field)) {
                continue;
            }
            let who = listed(flag.honoured_by.iter().map(|(by, _)| by), 3);
            let message = format!(
                "the query ignores {}.{}, a delete flag that is tested by {who}",
                table.object.name, flag.field
            );
            let help = flag.value.map(|value| format!("add {} <> {value} to leave deleted rows out", flag.field));
            let evidence = review.evidence([flag.place].into_iter().chain(flag.honoured_by.iter().map(|one| one.1)))?;
            findings.push(Finding::warning("delete-flag", table.position, message).help(help).evidence(evidence));
        }
    }
    Ok(findings)
}

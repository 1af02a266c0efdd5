//! Rows are looked up by a column that starts no key, so Db2 may read the whole table.
//! A filter on a code or on a range is a report that expects to, and is left alone.

use anyhow::Result;

use super::{Finding, Op, Operand, Review, Test, bare, columns_of, is_filter};
use crate::domain::{Name, ObjectKind, listed};

pub fn check(review: &Review) -> Result<Vec<Finding>> {
    let (query, mut findings) = (review.query, Vec::new());
    for (index, table) in query.tables.iter().enumerate().filter(|(_, table)| table.object.kind == ObjectKind::Table) {
        let Some(traits) = review.table(index) else { continue };
        let paths = traits.access_paths();
        let mut leading: Vec<Name> = paths.iter().map(|path| path.fields[0]).collect();
        let mut tested = query.predicates.iter().flat_map(columns_of).filter(|column| column.table == index);
        if paths.is_empty() || tested.any(|column| leading.contains(&column.field)) {
            continue;
        }
        leading.sort();
        leading.dedup();
        for (predicate, column, other) in review.comparisons() {
            let Some(field) = query.field(column).filter(|_| column.table == index) else { continue };
            let is_look_up = matches!(predicate.test, Test::In | Test::Compare(Op::Equal));
            let is_flag = field.data_type.is_some_and(|own| own.length == 1);
            let is_none = matches!(other, Operand::Number(number) if number == "0");
            if !is_filter(predicate)
                || bare(other).is_some()
                || !is_look_up
                || is_flag
                || is_none
                || traits.codes(field)?.is_some()
            {
                continue;
            }
            let name = table.object.name;
            let message =
                format!("no known key of {name} starts with a column of the filter, so every row may be read");
            let help = format!("its keys start with {}", listed(&leading, 8));
            let evidence = review.evidence(paths.iter().map(|path| path.place))?;
            findings.push(Finding::warning("no-leading-key", column.position, message).help(help).evidence(evidence));
            break;
        }
    }
    Ok(findings)
}

//! A coded column compared with a value that the source never declares, sets or tests.
//! `STATUS = 'X'` finds nothing, and `STATUS <> 'X'` leaves nothing out.

use anyhow::Result;

use super::{Finding, Op, Operand, Review, Test};
use crate::domain::{coded_value, listed};

const VALUE_LIMIT: usize = 12;

pub fn check(review: &Review) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for (predicate, column, other) in review.comparisons() {
        let written = match other {
            _ if !matches!(predicate.test, Test::In | Test::Compare(Op::Equal | Op::NotEqual)) => continue,
            Operand::Text(text) => format!("'{text}'"),
            Operand::Number(number) => number.clone(),
            _ => continue,
        };
        let (Some(value), Some((traits, field))) = (coded_value(&written), review.stored(column)) else { continue };
        let Some(codes) = traits.codes(field)? else { continue };
        let is_whole = codes.is_whole || traits.delete_flag(field)?.is_some_and(|flag| flag.value.is_some());
        let known = codes.all();
        // A field that nothing has set is blank or 0, and Db2 casts between '1' and 1.
        let usual = known.keys().chain(&field.default).map(|own| own.as_str()).chain([" ", "0"]);
        if !is_whole || usual.into_iter().any(|own| own.trim_matches('\'') == value.trim_matches('\'')) {
            continue;
        }
        let message = format!("{value} is not among the values that the indexed source shows for {}", column.field);
        let label = codes.label.map(|label| format!(" (\"{}\")", label.words)).unwrap_or_default();
        let help = format!("it shows {}{label}", listed(known.keys(), VALUE_LIMIT));
        let evidence = review.evidence(known.into_values())?;
        findings.push(Finding::warning("unused-code", column.position, message).help(help).evidence(evidence));
    }
    Ok(findings)
}

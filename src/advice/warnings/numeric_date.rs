//! A number that holds a date, compared with a real date or with digits in another order.
//! `DUE < CURRENT DATE` should be `DUE < DEC(VARCHAR_FORMAT(CURRENT DATE, 'YYYYMMDD'), 8)`.

use anyhow::Result;

use super::{ColumnUse, Finding, Op, Operand, Review, Test};
use crate::domain::TypeKind;
use crate::knowledge::traits::{DateForm, NumericDate, Sign};

pub fn check(review: &Review) -> Result<Vec<Finding>> {
    let (mut findings, mut told) = (Vec::new(), Vec::new());
    for (predicate, column, other) in review.comparisons().filter(|(one, ..)| one.test != Test::Like) {
        let Some(date) = date_in(review, column)?.filter(|_| !told.contains(&predicate.position)) else { continue };
        let is_range = !matches!(predicate.test, Test::In | Test::Compare(Op::Equal | Op::NotEqual));
        let (code, problem) = match (is_date(review, other), known_form(&date)) {
            (true, _) => ("numeric-date", "it is compared with a date".into()),
            (_, Some(form)) if let Some(problem) = misfit(review, form, other, is_range)? => ("date-form", problem),
            _ => continue,
        };
        let message = format!("{} is a number that holds a date{}, but {problem}", column.field, date.words());
        let help = date.form.map(|form| match form.sorts() {
            true => format!("compare it with a number such as {} for 31 December 2024", form.example()),
            false => format!("31 December 2024 is {}; convert it to a date to test a range", form.example()),
        });
        findings
            .push(Finding::warning(code, column.position, message).help(help).evidence(review.evidence([date.place])?));
        told.push(predicate.position);
    }
    Ok(findings)
}

fn date_in(review: &Review, column: ColumnUse) -> Result<Option<NumericDate>> {
    review.stored(column).map_or(Ok(None), |(traits, field)| traits.numeric_date(field))
}

/// A form that only the length suggests is too weak to hold a query to.
fn known_form(date: &NumericDate) -> Option<DateForm> {
    date.form.filter(|_| date.sign != Sign::Named)
}

fn is_date(review: &Review, operand: &Operand) -> bool {
    match operand {
        Operand::Date => true,
        Operand::Text(text) => text.matches(['-', '/', '.']).count() >= 2,
        Operand::Column(column) => {
            let data_type = review.query.field(*column).and_then(|field| field.data_type);
            data_type.is_some_and(|own| matches!(own.kind, TypeKind::Date | TypeKind::Timestamp))
        }
        _ => false,
    }
}

fn misfit(review: &Review, form: DateForm, other: &Operand, is_range: bool) -> Result<Option<String>> {
    match other {
        Operand::Number(digits) | Operand::Text(digits) => {
            // 0 and all nines stand for "none" and "never".
            let is_date = |number: &u64| *number > 1 && !digits.bytes().all(|digit| digit == b'9');
            let Some(number) = digits.parse().ok().filter(is_date) else { return Ok(None) };
            if !form.fits(number) {
                return Ok(Some(format!("{digits} is not in that form")));
            }
        }
        Operand::Column(column) => {
            if let Some(own) = date_in(review, *column)?.as_ref().and_then(known_form).filter(|own| *own != form) {
                return Ok(Some(format!("{} holds {}", column.field, own.0)));
            }
        }
        _ => {}
    }
    Ok((is_range && !form.sorts()).then(|| "that form does not sort by date".into()))
}

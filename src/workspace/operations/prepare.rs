//! What the host says of a query that it prepares and does not run.

use crate::advice::finding::{Finding, Position, Severity};
use crate::advice::{ResultColumn, Review};
use crate::domain::Name;
use crate::guard::{Author, Refusal};
use crate::ibmi::{Failure, Source};

/// Findings that only say what the index lacks.
const UNINDEXED: [&str; 2] = ["not-indexed", "unknown-table"];

/// Adds the host's word to a review. True if the host took the query.
pub fn prepare(source: &Source, statement: &str, review: &mut Review) -> bool {
    let Review { findings, columns, .. } = review;
    let (outcome, start) = (source.describe(statement, Author::User), Position::of(statement, 0));
    let finding = match &outcome {
        Ok(rows) => {
            *columns = Some(with_types(&rows.columns, columns.take().unwrap_or_default()));
            findings.retain(|finding| !UNINDEXED.contains(&finding.code));
            findings.iter_mut().filter(|finding| finding.severity == Severity::Error).for_each(overrule);
            None
        }
        Err(error) if error.is::<Refusal>() => {
            Some(Finding::note("not-prepared", start, format!("it was not sent to the host ({error})")))
        }
        Err(error) if is_of_the_text(error) => {
            *columns = None;
            Some(Finding::error("host", start, format!("the host says: {error:#}")))
        }
        Err(error) => Some(Finding::note("not-prepared", start, format!("the host did not check it: {error:#}"))),
    };
    findings.extend(finding);
    findings.sort_by_key(|finding| (finding.severity, finding.position));
    outcome.is_ok()
}

/// The host's columns, each with the index's type if the index has that name in that place.
fn with_types(names: &[String], indexed: Vec<ResultColumn>) -> Vec<ResultColumn> {
    let mut indexed = indexed.into_iter();
    let column = |name: &String| {
        let name = Some(Name::new(name));
        ResultColumn { name, data_type: indexed.next().filter(|own| own.name == name).and_then(|own| own.data_type) }
    };
    names.iter().map(column).collect()
}

fn overrule(finding: &mut Finding) {
    finding.severity = Severity::Warning;
    finding.message += " (by the index; the host accepts it, so the source may differ from what runs)";
}

/// The time limit says nothing about the statement.
fn is_of_the_text(error: &anyhow::Error) -> bool {
    Failure::is_of_statement(error) && error.downcast_ref::<Failure>().is_some_and(|failure| failure.state != "HYT00")
}

//! Guides, the graph and claims.

use anyhow::ensure;
use serde_json::Value;

use super::{Tool, given, reads, writes};
use crate::guide::Effort;
use crate::workers::{LEASE_SECONDS, Lease};
use crate::workspace::Format::Text;
use crate::workspace::Report;
use crate::workspace::operations::{self, Direction, ImpactForm};

/// Lines of a list in one answer.
const PAGE: usize = 80;
const CLAIM_LIMIT: usize = 100;

arguments! {
    MapConcept {
        /// In business words, such as "customer orders"
        concept: String,
        effort: Option<Effort>,
    }
    GetGuide { concept: Option<String> }
    FindFiles { question: String }
    DescribeObject { name: String }
    GetReferences { name: Option<String>, direction: Option<Direction>, offset: Option<usize> }
    GetImpact { name: String, format: Option<ImpactForm>, offset: Option<usize> }
    ReadSource {
        /// A path, or an object's name
        path: String,
        first_line: Option<usize>,
        last_line: Option<usize>,
    }
    VerifyClaims {
        /// Facts, or prose followed by a tab and path:first-last
        claims: Vec<String>,
        /// Your worker name, to have prose challenged through next_tasks
        author: Option<String>,
    }
    NextTasks { worker: String, count: Option<usize>, self_review: Option<bool> }
    SubmitTask { task: String, worker: String, answer: serde_json::Map<String, Value> }
}

pub fn tools() -> Vec<Tool> {
    vec![
        reads(
            "get_guide",
            "Start here: the guide to a business concept, its facts checked again. With no concept, the list of guides.",
            |view, a: GetGuide| operations::guide(view, given(&a.concept), Text),
        ),
        writes(
            "map_concept",
            "Write the guide to a concept that has none, or a stale one, into guides/. Returns the graph's guide at once, and opens tasks (next_tasks) that add the business rules.",
            |view, a: MapConcept| {
                let mut report = operations::map(view, &a.concept, a.effort, true, Text)?;
                if !report.negative {
                    report.output += &operations::guide(view, Some(&a.concept), Text)?.output;
                }
                Ok(report)
            },
        ),
        writes(
            "next_tasks",
            "Lease open research, writing or challenge tasks. Each subagent uses its own worker name. self_review also gives your own claims, labelled so.",
            |view, a: NextTasks| {
                let lease = Lease {
                    worker: &a.worker,
                    count: a.count.unwrap_or(1),
                    seconds: LEASE_SECONDS,
                    self_review: a.self_review.unwrap_or(false),
                };
                operations::next_tasks(view, &lease, Text)
            },
        ),
        writes("submit_task", "Answer a leased task, in the schema that it gives.", |view, a: SubmitTask| {
            operations::submit_task(view, &a.task, &a.worker, &Value::Object(a.answer).to_string(), Text)
        }),
        reads(
            "find_files",
            "The few source files that answer a question in business words, best first.",
            |view, a: FindFiles| operations::find(view, &a.question, Text),
        ),
        reads(
            "describe_object",
            "A table's fields, keys, writers and relations; what a program does and what starts it; or, for TABLE.FIELD, who sets it from what and its coded values.",
            |view, a: DescribeObject| operations::show(view, &a.name, Text),
        ),
        reads(
            "get_references",
            "Each line that refers to an object or field, or that it refers from, through formats, logicals and overrides.",
            |view, a: GetReferences| {
                Ok(page(operations::references(view, given(&a.name), a.direction.unwrap_or_default(), Text)?, a.offset))
            },
        ),
        reads(
            "get_impact",
            "What a change to a table, field, program or copy member can affect, each with the menu option or job that starts it.",
            |view, a: GetImpact| {
                let form = a.format.unwrap_or_default();
                let report = operations::impact(view, &a.name, form)?;
                Ok(if form == ImpactForm::Mermaid { report } else { page(report, a.offset) })
            },
        ),
        reads("read_source", "Numbered lines of a source member, decoded.", |view, a: ReadSource| {
            operations::read_source(view, &a.path, a.first_line, a.last_line)
        }),
        reads(
            "verify_claims",
            "Confirm or refute facts, with evidence and blind spots. Use it before you rely on what you think the code does.",
            |view, a: VerifyClaims| {
                ensure!((1..=CLAIM_LIMIT).contains(&a.claims.len()), "give from 1 to {CLAIM_LIMIT} claims in a call");
                operations::verify(
                    view,
                    &operations::verification(&a.claims, given(&a.author), Effort::Standard),
                    given(&a.author).is_some(),
                    Text,
                )
            },
        ),
    ]
}

fn page(mut report: Report, offset: Option<usize>) -> Report {
    let (offset, total) = (offset.unwrap_or(0), report.output.lines().count());
    report.output = report.output.split_inclusive('\n').skip(offset).take(PAGE).collect();
    if let Some(more) = total.checked_sub(offset.saturating_add(PAGE)).filter(|more| *more > 0) {
        report.note(format!("{more} more lines: call again with offset {}.", offset + PAGE));
    } else if offset >= total && total > 0 {
        report.note(format!("There are only {total} lines."));
    }
    report
}

//! The worker that needs no model: it answers every task from the graph, in facts.

mod before_sql;
mod blind_spots;
mod features;
mod lineage;
mod questions;
mod research;
mod steps_back;
mod surprises;
mod writer;

use anyhow::Result;

use super::{Answer, Question};
use crate::claim::{Checker, Claim, Fact, Judgement};
use crate::domain::{ObjectKind, RefKind};
use crate::guide::{Edge, Effort, Entry};
use crate::search;

pub fn answer(checker: &Checker, question: &Question) -> Result<Answer> {
    Ok(match question {
        Question::Trace { concept, effort } => Answer::Edge(edge(checker, concept, *effort)?),
        Question::Research { topic, edge, effort } => {
            Answer::Findings(research::research(checker.graph, topic, edge, *effort)?.iter().map(Claim::from).collect())
        }
        Question::Write { edge, findings, effort } => {
            let facts: Vec<Fact> = findings.iter().filter_map(|claim| Fact::parse(&claim.sentence)).collect();
            let mut draft = writer::write(edge, &facts, *effort);
            draft.sections.insert(0, surprises::section(checker, edge, *effort)?);
            draft.blind_spots = blind_spots::of(checker.graph, edge)?;
            Answer::Draft(draft)
        }
        Question::Challenge { claims } => {
            let settle = |claim: &Claim| {
                let judgement = checker
                    .check_sentence(&claim.sentence)?
                    .unwrap_or_else(|| Judgement::unverifiable("it is not a fact"));
                Entry::new(claim, &judgement, checker.reader)
            };
            Answer::Verdicts(claims.iter().map(settle).collect::<Result<_>>()?)
        }
    })
}

pub fn edge(checker: &Checker, concept: &str, effort: Effort) -> Result<Edge> {
    let mut edge = Edge::default();
    for traced in search::trace(checker.graph, concept)?.objects.iter().filter(|traced| traced.core) {
        let (list, limit) = match traced.object.kind {
            // A screen or report with no source is known only as a file.
            ObjectKind::Table if checker.graph.count_to(traced.object.id, &[RefKind::Display, RefKind::Print])? > 0 => {
                continue;
            }
            ObjectKind::Table => (&mut edge.tables, effort.pick([2, 4, 8])),
            _ if traced.object.class().runs() => (&mut edge.programs, effort.pick([6, 12, 40])),
            _ => continue,
        };
        let name = checker.graph.unique_name(traced.object.handle())?.to_string();
        if list.len() < limit && !list.contains(&name) {
            list.push(name);
        }
    }
    Ok(edge)
}

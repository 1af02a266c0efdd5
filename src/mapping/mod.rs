//! The run: trace, research, write, challenge. It does not know who answers a task.
//!
//! A run has no state but its answers. Each call goes through the phases from the start, and
//! stops at the first that still has open tasks, so a run that was killed simply goes on.

use anyhow::{Result, bail};

use crate::guide::{self, Draft, Ledger};
use crate::workers::{Answer, Effort, Question, Queue, Topic};

/// Claims to a challenge task.
const BATCH: usize = 50;

pub enum Progress {
    /// The phase that has open tasks.
    Waiting(&'static str),
    NothingMatches,
    Done(Draft, Ledger),
}

pub fn advance(queue: &Queue, concept: &str, effort: Effort) -> Result<Progress> {
    let Some(mut traced) = queue.ask(&[Question::Trace { concept: concept.into(), effort }])? else {
        return Ok(Progress::Waiting("tracing"));
    };
    let Some(Answer::Edge(edge)) = traced.pop() else { bail!("the trace has the wrong kind of answer") };
    if edge.tables.is_empty() {
        return Ok(Progress::NothingMatches);
    }

    let of_tables = [Topic::Table, Topic::Values, Topic::Lineage]
        .into_iter()
        .flat_map(|topic| edge.tables.iter().cloned().map(topic));
    let topics = of_tables.chain(edge.programs.iter().cloned().map(Topic::Program));
    let questions: Vec<Question> =
        topics.map(|topic| Question::Research { topic, edge: edge.clone(), effort }).collect();
    let Some(researched) = queue.ask(&questions)? else { return Ok(Progress::Waiting("researching")) };
    let findings = researched
        .into_iter()
        .flat_map(|answer| if let Answer::Findings(claims) = answer { claims } else { Vec::new() })
        .collect();

    let Some(mut written) = queue.ask(&[Question::Write { edge, findings, effort }])? else {
        return Ok(Progress::Waiting("writing"));
    };
    let Some(Answer::Draft(draft)) = written.pop() else { bail!("the draft has the wrong kind of answer") };

    let batch =
        |claims: &[&crate::claim::Claim]| Question::Challenge { claims: claims.iter().copied().cloned().collect() };
    let questions: Vec<Question> = draft.claims().chunks(BATCH).map(batch).collect();
    let Some(challenged) = queue.ask(&questions)? else { return Ok(Progress::Waiting("challenging")) };
    let claims = challenged
        .into_iter()
        .flat_map(|answer| if let Answer::Verdicts(entries) = answer { entries } else { Vec::new() })
        .collect();
    Ok(Progress::Done(
        draft,
        Ledger { format: guide::FORMAT, concept: concept.into(), effort: effort.to_string(), claims },
    ))
}

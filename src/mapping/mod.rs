//! The run: trace, research, write, challenge. It does not know who answers a task.
//!
//! A run has no state but its answers and the last ledger. Each call goes through the phases
//! from the start and stops at the first that has open tasks, so a run that was killed simply goes on.

mod assemble;
mod documents;
mod prose;
mod reading;
mod research;
mod verdicts;

use std::path::Path;

use anyhow::{Result, bail};

use crate::claim::{Checker, Claim};
use crate::guide::{self, Draft, Edge, Effort, Entry, Ledger};
use crate::workers::{Answer, Brief, Prompts, Question, Queue, Reply, Topic};
pub use verdicts::Put;

/// Facts to a challenge task.
const BATCH: usize = 50;

pub struct Run<'a> {
    pub name: &'a str,
    pub effort: Effort,
    pub root: &'a Path,
    pub queue: &'a Queue<'a>,
    pub checker: &'a Checker<'a>,
    /// Stands for the state of the source.
    pub fingerprint: u64,
    /// `None` if there is no one to read, and only the graph answers.
    pub prompts: Option<&'a Prompts>,
    pub progress: &'a dyn Fn(&str),
}

pub enum Progress {
    /// There are open tasks.
    Waiting,
    NothingMatches,
    Done(Draft, Box<Ledger>),
}

impl Run<'_> {
    /// `old` is the guide's last ledger. What a model settled there and still holds is kept.
    pub fn map(&self, concept: &str, old: Option<&Ledger>) -> Result<Progress> {
        let effort = self.effort;
        let kept = old.filter(|old| self.prompts.is_none() || old.effort == effort).cloned().unwrap_or_default();
        let mut ledger = Ledger { format: guide::FORMAT, concept: concept.into(), effort, ..kept };

        let Some(Answer::Edge(traced)) =
            self.answers("tracing", &[Question::Trace { concept: concept.into(), effort }])?.pop()
        else {
            bail!("the trace has the wrong kind of answer")
        };
        if traced.tables.is_empty() && traced.programs.is_empty() && ledger.added.is_empty() {
            return Ok(Progress::NothingMatches);
        }
        let documents = documents::read(self, &guide::Slug::of(concept)?, &traced)?;
        if ledger.researched.is_empty() && !self.review_edge(&traced, &documents, &mut ledger)? {
            return Ok(Progress::Waiting);
        }
        ledger.edge = self.moved(traced, &ledger)?;

        let findings = self.facts(&ledger.edge)?;
        let Some(Answer::Draft(mut draft)) =
            self.answers("writing", &[Question::Write { edge: ledger.edge.clone(), findings, effort }])?.pop()
        else {
            bail!("the draft has the wrong kind of answer")
        };
        let Some(mut written) = self.prose(&draft, &documents, &mut ledger)? else { return Ok(Progress::Waiting) };
        written.extend(documents::refuted_facts(self, &documents, &written)?);

        assemble::add_prose(&mut draft, &written, &documents);
        let is_new = |claim: &&Claim| written.iter().all(|entry| entry.claim != claim.sentence);
        let facts: Vec<Claim> = draft.claims().into_iter().filter(is_new).cloned().collect();
        let questions: Vec<Question> =
            facts.chunks(BATCH).map(|claims| Question::Challenge { claims: claims.to_vec() }).collect();
        let settled = self
            .answers("challenging", &questions)?
            .into_iter()
            .flat_map(|answer| if let Answer::Verdicts(entries) = answer { entries } else { Vec::<Entry>::new() });
        ledger.claims = written.into_iter().chain(settled).collect();
        Ok(Progress::Done(draft, Box::new(ledger)))
    }

    fn facts(&self, edge: &Edge) -> Result<Vec<Claim>> {
        let of_tables = [Topic::Table, Topic::Values, Topic::Lineage]
            .into_iter()
            .flat_map(|topic| edge.tables.iter().cloned().map(topic));
        let topics = of_tables.chain(edge.programs.iter().cloned().map(Topic::Program));
        let questions: Vec<Question> =
            topics.map(|topic| Question::Research { topic, edge: edge.clone(), effort: self.effort }).collect();
        Ok(self
            .answers("researching", &questions)?
            .into_iter()
            .flat_map(|answer| if let Answer::Findings(claims) = answer { claims } else { Vec::new() })
            .collect())
    }

    fn answers(&self, phase: &str, questions: &[Question]) -> Result<Vec<Answer>> {
        (self.progress)(phase);
        self.queue.answers(self.name, self.fingerprint, questions, self.checker)
    }

    fn ask(&self, briefs: &[Brief]) -> Result<Option<Vec<Reply>>> {
        self.queue.ask(self.name, briefs)
    }
}

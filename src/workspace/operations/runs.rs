//! What `map`, `verify` and the task commands share: one step of a run, and the loop that has a
//! model API or a command take a run to its end.

use std::sync::Arc;

use anyhow::{Context, Result};
use rusqlite::{Transaction, TransactionBehavior};
use serde::{Deserialize, Serialize};

use crate::claim::Claim;
use crate::domain::counted;
use crate::guide::{self, Effort, Ledger, Slug};
use crate::mapping::Run;
use crate::store;
use crate::workers::{self, Caller, Limits, Prompts, Queue, Spent, Stop, Submitted, Task, dispatch};
use crate::workspace::{RUNS, Report, View, Workspace, build};

/// What a run is for, kept so that any process can take it further.
#[derive(Serialize, Deserialize)]
pub enum Request {
    Map { concept: String, effort: Option<Effort> },
    Verify { claims: Vec<Claim>, author: Option<String>, effort: Effort },
}

impl Request {
    pub(super) fn name(&self) -> Result<String> {
        Ok(match self {
            Request::Map { concept, .. } => Slug::of(concept)?.as_str().into(),
            Request::Verify { .. } => format!("verify {}", guide::hash(&serde_json::to_string(self)?)),
        })
    }

    fn replaces_prose(&self, view: &View) -> Result<bool> {
        let Request::Map { concept, .. } = self else { return Ok(false) };
        Ok(Ledger::read(&view.tree.root, &Slug::of(concept)?)?.is_some_and(|old| old.is_model_written()))
    }
}

/// In one transaction, so that a step is taken whole or not at all.
pub(super) fn with_queue<T>(view: &View, work: impl FnOnce(&Queue) -> Result<T>) -> Result<T> {
    let db = store::open(&view.tree.root, RUNS, build(), &[workers::SCHEMA])?;
    let transaction = Transaction::new_unchecked(&db, TransactionBehavior::Immediate)?;
    let result = work(&Queue { db: &db })?;
    transaction.commit()?;
    Ok(result)
}

/// With `reading`, the run may open tasks for a model. Without, it leaves any such run alone.
pub(super) fn step<T>(
    view: &View,
    queue: &Queue,
    request: &Request,
    effort: Effort,
    reading: bool,
    take: impl FnOnce(&Run) -> Result<T>,
) -> Result<T> {
    let name = if reading { request.name()? } else { "the graph".into() };
    let prompts = reading.then(|| Prompts::load(&view.tree.root)).transpose()?;
    queue.begin(&name, &serde_json::to_string(request)?, view.refreshed.fingerprint)?;
    let (fingerprint, progress) = (view.refreshed.fingerprint, |phase: &str| (view.progress)(phase, 0, 1));
    let result = take(&Run {
        name: &name,
        effort,
        root: &view.tree.root,
        queue,
        checker: view.checker,
        fingerprint,
        prompts: prompts.as_ref(),
        progress: &progress,
    })?;
    if !reading {
        queue.finish(&name)?;
    }
    Ok(result)
}

/// The index is not held while a model thinks, so other commands go on working.
pub fn work(
    workspace: &Workspace,
    request: &Request,
    caller: Caller,
    limits: Limits,
    advance: impl Fn(&View) -> Result<Report>,
) -> Result<Report> {
    let (name, caller, mut spent, mut stop) = (request.name()?, Arc::new(caller), Spent::default(), Stop::Finished);
    let retry_failures = || workspace.with(|view| with_queue(view, |queue| queue.retry_failures(&name)));
    retry_failures()?;
    let replaces_prose = workspace.with(|view| request.replaces_prose(view))?;
    let (mut report, open) = loop {
        let (report, tasks) =
            workspace.with(|view| Ok((advance(view)?, with_queue(view, |queue| queue.open(Some(&name)))?)))?;
        let (Some(phase), Stop::Finished) = (tasks.first().map(|task| task.brief.phase.to_string()), &stop) else {
            break (report, tasks.len());
        };
        let (total, mut done) = (tasks.len(), 0);
        (workspace.progress)(&phase, done, total);
        let mut submit = |task: &Task, worker: &str, reply: Option<&str>| {
            let hand_in = |view: &View, queue: &Queue| match reply {
                Some(reply) => queue.submit(&task.id, worker, reply, view.checker),
                None => queue.close(&task.id, worker, &serde_json::Value::Null).map(|()| Submitted::Accepted),
            };
            let submitted = workspace.with(|view| with_queue(view, |queue| hand_in(view, queue)))?;
            done += usize::from(matches!(submitted, Submitted::Accepted));
            (workspace.progress)(&phase, done, total);
            Ok(submitted)
        };
        let dispatched = dispatch(&caller, tasks, limits, &mut spent, &mut submit);
        stop = dispatched.with_context(|| {
            format!(
                "stopped after {} and {} tokens, whose answers are kept",
                counted(spent.calls, "call"),
                spent.tokens
            )
        })?;
        // A first guide is worth having with gaps, but no guide is worth losing to one.
        if replaces_prose && spent.failed > 0 {
            retry_failures()?;
            stop = Stop::Failures;
        }
    };
    if matches!(request, Request::Map { .. }) {
        report.add_fields(&spent)?;
    }
    report.note(format!("Spent {} and {} tokens.", counted(spent.calls, "call"), spent.tokens));
    if spent.failed > 0 {
        report.note(format!(
            "{} got no answer that fits; run the same command to try again.",
            counted(spent.failed, "task")
        ));
    }
    if open > 0 && stop == Stop::Budget {
        report.note(format!("The budget stopped the run with {} open; run the same command to go on, or raise --max-calls and --max-tokens.", counted(open, "task")));
    }
    report.negative |= open > 0 || spent.failed > 0;
    Ok(report)
}

//! `task next` and `task submit`: how the calling agent and its subagents work a run's tasks.

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::map::{self, Advanced};
use super::runs::{Request, with_queue};
use crate::domain::counted;
use crate::workers::{Lease, Queue, Submitted, Task};
use crate::workspace::{Format, Report, View};

const COUNT_LIMIT: usize = 20;

pub fn next_tasks(view: &View, lease: &Lease, format: Format) -> Result<Report> {
    ensure!(!lease.worker.trim().is_empty(), "give a worker name, a different one for each subagent");
    ensure!((1..=COUNT_LIMIT).contains(&lease.count), "take 1 to {COUNT_LIMIT} tasks at a time");
    with_queue(view, |queue| {
        let mut report = Report::new(format);
        // The source may have changed since the tasks were made.
        for run in queue.stale_runs(view.refreshed.fingerprint)? {
            advance(view, queue, &run)?.into_iter().for_each(|ended| report.text(ended));
        }
        let tasks = queue.lease(lease)?;
        for Task { id, brief, .. } in &tasks {
            report.data(&json!({ "task": id, "phase": brief.phase, "text": brief.text }))?;
            report.text(format!(
                "=== Task {id} ({}). Submit its answer as worker \"{}\".\n{}",
                brief.phase, lease.worker, brief.text
            ));
        }
        if tasks.is_empty() {
            report.negative = true;
            report.text(why_none(&queue.open(None)?, lease.worker));
        }
        Ok(report)
    })
}

fn why_none(open: &[Task], worker: &str) -> String {
    let own = open.iter().filter(|task| task.brief.barred.iter().any(|name| name == worker)).count();
    match (open.len(), own) {
        (0, _) => "No tasks are open.".into(),
        (all, 0) => {
            format!("Other workers hold the {}. More may follow when those are answered.", counted(all, "open task"))
        }
        _ => format!(
            "None is left for you: {} would have {worker} judge its own claims. Start a subagent that has not seen them, under a new name. \
             With no subagents, ask for self-review: those verdicts are labelled so.",
            counted(own, "open task")
        ),
    }
}

pub fn submit_task(view: &View, id: &str, worker: &str, answer: &str, format: Format) -> Result<Report> {
    with_queue(view, |queue| {
        let (task, mut report) = (queue.task(id)?, Report::new(format));
        // Its lines may have moved, and the run may no longer ask for it.
        if queue.stale_runs(view.refreshed.fingerprint)?.contains(&task.run) {
            advance(view, queue, &task.run)?;
        }
        queue.ensure_held(&task.id, worker)?;
        let (status, text) = match queue.submit(&task.id, worker, answer, view.checker)? {
            Submitted::Refused(fault) => bail!("the answer is refused, and the task is still yours: {fault}"),
            Submitted::Extended(more) => ("extended", format!("Task {} goes on:{more}", task.id)),
            Submitted::Accepted => {
                let ended =
                    if queue.open(Some(&task.run))?.is_empty() { advance(view, queue, &task.run)? } else { None };
                ("accepted", ended.unwrap_or(format!("Accepted. Open tasks: {}.", queue.open(None)?.len())))
            }
        };
        report.data(&json!({ "status": status, "open_tasks": queue.open(None)?.len(), "text": text }))?;
        report.text(text);
        Ok(report)
    })
}

/// What to say if the run has ended.
fn advance(view: &View, queue: &Queue, run: &str) -> Result<Option<String>> {
    Ok(match queue.request(run)?.map(|text| crate::store::from_json(&text)).transpose()? {
        Some(Request::Map { concept, effort }) => match map::advance(view, queue, &concept, effort, true)? {
            Advanced::Written(summary) => Some(format!("Done. {summary}.")),
            Advanced::Waiting | Advanced::NothingMatches => None,
        },
        Some(request) => {
            let (_, is_waiting) = super::verify::judge(view, queue, &request)?;
            (!is_waiting).then(|| "Done. Whoever asked gets the verdicts by verifying the same claims again.".into())
        }
        None => None,
    })
}

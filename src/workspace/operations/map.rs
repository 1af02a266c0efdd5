//! `map`: takes a concept through its phases, and leaves the guide and its ledger.

use anyhow::Result;
use serde::Serialize;

use super::runs::{Request, step, with_queue};
use crate::claim::Outcome;
use crate::domain::counted;
use crate::guide::{self, Effort, Ledger, Slug};
use crate::mapping::Progress;
use crate::upkeep;
use crate::workers::Queue;
use crate::workspace::{Format, Report, View};

#[derive(Serialize)]
struct Mapped {
    guide: String,
    ledger: String,
    confirmed: usize,
    refuted: usize,
    unverifiable: usize,
    open_tasks: usize,
}

/// With `reading`, it opens the tasks that a model must answer. The built-in guide is written at
/// once, but a model-written one stays as it is until the new one is through the challenge.
pub fn map(view: &View, concept: &str, effort: Option<Effort>, reading: bool, format: Format) -> Result<Report> {
    let concept = concept.split_whitespace().collect::<Vec<_>>().join(" ");
    let (root, slug) = (&view.tree.root, Slug::of(&concept)?);
    guide::read_own(root, &slug)?;
    let mut report = Report::new(format);
    let open_tasks = with_queue(view, |queue| {
        let has_prose = Ledger::read(root, &slug)?.is_some_and(|old| old.is_model_written());
        if (!reading || !has_prose)
            && matches!(advance(view, queue, &concept, effort, false)?, Advanced::NothingMatches)
        {
            return Ok(None);
        }
        if !reading {
            return Ok(Some(0));
        }
        Ok(match advance(view, queue, &concept, effort, true)? {
            Advanced::NothingMatches => None,
            Advanced::Waiting => Some(queue.open(Some(slug.as_str()))?.len()),
            Advanced::Written(_) => Some(0),
        })
    })?;
    let (Some(open_tasks), Some(ledger)) = (open_tasks, Ledger::read(root, &slug)?) else {
        return super::search::no_match(view, &concept, format);
    };
    let [confirmed, refuted, unverifiable] =
        [Outcome::Confirmed, Outcome::Refuted, Outcome::Unverifiable].map(|verdict| ledger.count(verdict));
    report.data(&Mapped {
        guide: slug.guide_path(),
        ledger: slug.ledger_path(),
        confirmed,
        refuted,
        unverifiable,
        open_tasks,
    })?;
    report.text(summary(&slug, &ledger));
    if open_tasks > 0 {
        report
            .text(format!("{} open for a model, and more follow as those are answered.", counted(open_tasks, "task")));
    }
    Ok(report)
}

pub(super) enum Advanced {
    Waiting,
    NothingMatches,
    /// With what to tell whoever finished it.
    Written(String),
}

pub(super) fn advance(
    view: &View,
    queue: &Queue,
    concept: &str,
    effort: Option<Effort>,
    reading: bool,
) -> Result<Advanced> {
    let (root, slug) = (&view.tree.root, Slug::of(concept)?);
    let old = Ledger::read(root, &slug)?;
    let chosen = effort.or(old.as_ref().map(|old| old.effort)).unwrap_or_default();
    let request = Request::Map { concept: concept.into(), effort };
    let (draft, mut ledger) = match step(view, queue, &request, chosen, reading, |run| run.map(concept, old.as_ref()))?
    {
        Progress::Waiting => return Ok(Advanced::Waiting),
        Progress::NothingMatches => return Ok(Advanced::NothingMatches),
        Progress::Done(draft, ledger) => (draft, ledger),
    };
    ledger.left_out = upkeep::left_out(view.checker, &ledger)?;
    guide::write(root, &slug, &guide::render(&slug, &draft, &ledger)?, &ledger)?;
    upkeep::write_contents(root)?;
    let (tasks, bytes) = queue.answered(slug.as_str())?;
    // After a failure, the answers that did come are kept for the next try.
    if reading && !queue.has_failures(slug.as_str())? {
        queue.finish(slug.as_str())?;
    }
    Ok(Advanced::Written(format!(
        "{}, from {} and {} KB of task text (about {} tokens)",
        summary(&slug, &ledger),
        counted(tasks, "task"),
        bytes >> 10,
        bytes / 4
    )))
}

fn summary(slug: &Slug, ledger: &Ledger) -> String {
    let [confirmed, refuted, unverifiable] =
        [Outcome::Confirmed, Outcome::Refuted, Outcome::Unverifiable].map(|verdict| ledger.count(verdict));
    format!(
        "{}: {} confirmed, {refuted} refuted, {unverifiable} unverifiable",
        slug.guide_path(),
        counted(confirmed, "claim")
    )
}

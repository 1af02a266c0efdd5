//! `map`: runs a concept through its phases and leaves the guide and its ledger.

use anyhow::Result;
use serde::Serialize;

use crate::claim::Outcome;
use crate::guide::{self, Slug};
use crate::mapping::{self, Progress};
use crate::store;
use crate::workers::{self, Effort, Queue, built_in};
use crate::workspace::{Format, Report, View, build};

#[derive(Serialize)]
struct Mapped {
    guide: String,
    ledger: String,
    confirmed: usize,
    refuted: usize,
    unverifiable: usize,
}

pub fn map(view: &View, concept: &str, effort: Effort, format: Format) -> Result<Report> {
    let concept = concept.split_whitespace().collect::<Vec<_>>().join(" ");
    let (root, slug) = (&view.tree.root, Slug::of(&concept)?);
    guide::ensure_replaceable(root, &slug)?;
    let db = store::open(root, "runs.db", build(), &[workers::SCHEMA])?;
    let queue = Queue { db: &db, run: slug.as_str(), fingerprint: view.refreshed.fingerprint };
    let (draft, ledger) = loop {
        let transaction = rusqlite::Transaction::new_unchecked(&db, rusqlite::TransactionBehavior::Immediate)?;
        match mapping::advance(&queue, &concept, effort)? {
            Progress::Done(draft, ledger) => break (draft, ledger),
            Progress::NothingMatches => return super::search::no_match(view, &concept, format),
            Progress::Waiting(phase) => {
                let tasks = queue.open()?;
                for (done, (id, question)) in tasks.iter().enumerate() {
                    (view.progress)(phase, done, tasks.len());
                    queue.answer(id, built_in::NAME, &built_in::answer(view.checker, question)?)?;
                }
            }
        }
        transaction.commit()?;
    };
    guide::write(root, &slug, &guide::render(&slug, &draft, &ledger)?, &ledger)?;
    queue.finish()?;
    let [confirmed, refuted, unverifiable] =
        [Outcome::Confirmed, Outcome::Refuted, Outcome::Unverifiable].map(|verdict| ledger.count(verdict));
    let mut report = Report::new(format);
    report.data(&Mapped { guide: slug.guide_path(), ledger: slug.ledger_path(), confirmed, refuted, unverifiable })?;
    report.text(format!(
        "{}: {confirmed} claims confirmed, {refuted} refuted, {unverifiable} unverifiable",
        slug.guide_path()
    ));
    Ok(report)
}

//! `verify`: a verdict for each sentence, by the same steps as a guide's claims.

use std::fmt;

use anyhow::{Context, Result};
use serde::Serialize;

use super::runs::{Request, step, with_queue};
use crate::challenge::{Screened, screen};
use crate::claim::{Citation, Claim, Fact, Judgement, Outcome, Settler};
use crate::guide::Effort;
use crate::mapping::Put;
use crate::workers::Queue;
use crate::workspace::{Format, Limit, Report, View};

#[derive(Serialize)]
struct Row<'a> {
    claim: &'a str,
    verdict: Outcome,
    settled_by: Settler,
    reason: Option<&'a str>,
    evidence: &'a [Citation],
    blind_spots: &'a [String],
}

/// Each line is a sentence; after a tab come its citations. `author` may not challenge them.
pub fn verification(lines: &[String], author: Option<&str>, effort: Effort) -> Request {
    let claim = |line: &String| {
        let (sentence, cites) = line.split_once('\t').unwrap_or((line, ""));
        let cites = cites.split(['\t', ',']).map(str::trim).filter(|cite| !cite.is_empty()).map(String::from).collect();
        Claim { sentence: sentence.trim().replace(['\r', '\n'], " "), cites, facts: Vec::new() }
    };
    Request::Verify {
        claims: lines.iter().filter(|line| !line.trim().is_empty()).map(claim).collect(),
        author: author.map(String::from),
        effort,
    }
}

/// With `reading`, prose becomes tasks for a model. Negative unless all are confirmed.
pub fn verify(view: &View, request: &Request, reading: bool, format: Format) -> Result<Report> {
    let Request::Verify { claims, .. } = request else { anyhow::bail!("there is nothing to verify") };
    for (claim, number) in claims.iter().zip(1..) {
        let whole = claim.sentence.clone() + &claim.cites.concat();
        Limit::CLAIM.check(whole).with_context(|| format!("cannot verify claim {number}"))?;
    }
    let mechanical = |claim| {
        Ok(match screen(view.checker, claim)? {
            Screened::Settled(judgement) => judgement,
            Screened::Open(prose) => prose.unread("it is prose, which only a model can challenge"),
        })
    };
    let (judgements, is_waiting) = match reading {
        true => with_queue(view, |queue| judge(view, queue, request))?,
        false => (claims.iter().map(mechanical).collect::<Result<_>>()?, false),
    };
    let mut report = Report::new(format);
    for (claim, judgement) in claims.iter().zip(&judgements) {
        report.negative |= judgement.outcome() != Outcome::Confirmed;
        report.item(&Row::new(&claim.sentence, judgement))?;
    }
    if is_waiting {
        report.note("The prose awaits its challenge. Have the open tasks answered, then verify the same claims again.");
    }
    Ok(report)
}

/// Also whether tasks are open.
pub(super) fn judge(view: &View, queue: &Queue, request: &Request) -> Result<(Vec<Judgement>, bool)> {
    let Request::Verify { claims, author, effort } = request else { return Ok((Vec::new(), false)) };
    let claims: Vec<Put> =
        claims.iter().map(|claim| Put { claim: claim.clone(), authors: author.iter().cloned().collect() }).collect();
    let (judged, is_waiting) = step(view, queue, request, *effort, true, |run| run.verdicts(&claims))?;
    Ok((judged.into_iter().map(|one| one.judgement).collect(), is_waiting))
}

impl<'a> Row<'a> {
    fn new(claim: &'a str, judgement: &'a Judgement) -> Row<'a> {
        let (reason, evidence, blind_spots) =
            (judgement.reason.as_deref(), judgement.citations(), &judgement.blind_spots);
        Row { claim, verdict: judgement.outcome(), settled_by: judgement.settled_by, reason, evidence, blind_spots }
    }
}

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.verdict, Fact::parse(self.claim)) {
            (Outcome::Unverifiable, _) => write!(f, "unverifiable: {}", self.claim)?,
            (Outcome::Confirmed, Some(fact @ Fact::Only(..))) => {
                write!(f, "confirmed by {}: in the indexed source {fact}", self.settled_by)?
            }
            (verdict, _) => write!(f, "{verdict} by {}: {}", self.settled_by, self.claim)?,
        }
        self.reason.iter().try_for_each(|reason| write!(f, "\n  {reason}"))?;
        self.evidence.iter().try_for_each(|citation| write!(f, "\n  {citation}"))?;
        self.blind_spots
            .iter()
            .filter(|spot| Some(spot.as_str()) != self.reason)
            .try_for_each(|spot| write!(f, "\n  blind spot: {spot}"))
    }
}

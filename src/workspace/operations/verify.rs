//! `verify`: a verdict for each sentence, with its evidence and blind spots.

use std::fmt;

use anyhow::Result;
use serde::Serialize;

use crate::challenge::challenge;
use crate::claim::{Citation, Claim, Fact, Judgement, Outcome};
use crate::workspace::{Format, Report, View};

#[derive(Serialize)]
pub struct Row<'a> {
    claim: &'a str,
    verdict: Outcome,
    settled_by: &'a str,
    reason: Option<&'a str>,
    evidence: &'a [Citation],
    blind_spots: &'a [String],
}

/// Each line is a sentence; after a tab come its citations. Negative unless all are confirmed.
pub fn verify(view: &View, lines: &[String], format: Format) -> Result<Report> {
    let mut report = Report::new(format);
    for line in lines.iter().filter(|line| !line.trim().is_empty()) {
        let (sentence, cites) = line.split_once('\t').unwrap_or((line, ""));
        let cites = cites.split(['\t', ',']).map(str::trim).filter(|cite| !cite.is_empty()).map(String::from).collect();
        let claim = Claim { sentence: sentence.trim().into(), cites };
        let judgement = challenge(view.checker, &claim)?;
        report.negative |= judgement.outcome() != Outcome::Confirmed;
        report.item(&Row::new(&claim.sentence, &judgement))?;
    }
    Ok(report)
}

impl<'a> Row<'a> {
    pub fn new(claim: &'a str, judgement: &'a Judgement) -> Row<'a> {
        let (reason, evidence, blind_spots) =
            (judgement.reason.as_deref(), judgement.citations(), &judgement.blind_spots);
        Row { claim, verdict: judgement.outcome(), settled_by: "graph", reason, evidence, blind_spots }
    }
}

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.verdict, Fact::parse(self.claim)) {
            (Outcome::Unverifiable, _) => write!(f, "unverifiable: {}", self.claim)?,
            (Outcome::Confirmed, Some(fact @ Fact::Only(..))) => {
                write!(f, "confirmed by the {}: in the indexed source {fact}", self.settled_by)?
            }
            (verdict, _) => write!(f, "{verdict} by the {}: {}", self.settled_by, self.claim)?,
        }
        self.reason.iter().try_for_each(|reason| write!(f, "\n  {reason}"))?;
        self.evidence.iter().try_for_each(|citation| write!(f, "\n  {citation}"))?;
        self.blind_spots
            .iter()
            .filter(|spot| Some(spot.as_str()) != self.reason)
            .try_for_each(|spot| write!(f, "\n  blind spot: {spot}"))
    }
}

//! The first step: what can be settled, or ruled out, with no one reading.

use anyhow::Result;

use super::names::{self, Named};
use super::objections::objections;
use crate::claim::{Checker, Citation, Claim, Judgement, Outcome, Verdict, Wording};

/// Each part costs the challenger an answer.
const PART_LIMIT: usize = 12;

pub enum Screened {
    Settled(Judgement),
    Open(Prose),
}

/// Prose that is fit for a challenger.
pub struct Prose {
    pub claim: Claim,
    pub parts: Vec<String>,
    pub cited: Vec<Citation>,
    pub(super) names: Vec<Named>,
    /// Why the graph forbids confirming it, whatever a model says.
    pub(super) objections: Vec<String>,
}

impl Prose {
    pub fn unread(&self, why: &str) -> Judgement {
        Judgement::new(Verdict::Unverifiable(self.cited.clone()), Some(why.into()))
    }
}

/// A fact needs no citation, and gets the right one whatever it came with.
pub fn screen(checker: &Checker, claim: &Claim) -> Result<Screened> {
    let open = |why: String| Ok(Screened::Settled(Judgement::unverifiable(why)));
    if let Some(judgement) = checker.check_sentence(&claim.sentence)? {
        return Ok(Screened::Settled(judgement));
    }
    let cited: Vec<Citation> = match claim.cites.iter().map(|cite| checker.reader.cite_written(cite)).collect() {
        Ok(cited) => cited,
        Err(error) => return open(format!("{error:#}")),
    };
    // A fact that it relies on can bring it down, and can never hold it up.
    for fact in &claim.facts {
        let Some(judgement) = checker.check_sentence(fact)? else {
            return open(format!("\"{fact}\" is not in the fact language"));
        };
        if judgement.outcome() != Outcome::Confirmed {
            let reason = format!("it relies on \"{fact}\": {}", judgement.reason.as_deref().unwrap_or_default());
            return Ok(Screened::Settled(Judgement { reason: Some(reason), ..judgement }));
        }
    }
    if cited.is_empty() {
        return open(
            "it is not in the fact language, such as \"ORD100 updates ORDHDR\", and prose needs citations".into(),
        );
    }
    let wording = Wording::new(&claim.sentence);
    let names = match names::resolve(checker, &wording.names(), &cited)? {
        Ok(names) => names,
        Err(word) => {
            return Ok(Screened::Settled(Judgement::new(
                Verdict::Unverifiable(cited),
                Some(format!("the source has nothing named {word}")),
            )));
        }
    };
    let parts: Vec<String> = wording.parts().into_iter().map(String::from).collect();
    if !(1..=PART_LIMIT).contains(&parts.len()) {
        return open(format!("a claim has 1 to {PART_LIMIT} parts: split it"));
    }
    let objections = objections(checker, &wording, &names)?;
    Ok(Screened::Open(Prose { claim: claim.clone(), parts, cited, names, objections }))
}

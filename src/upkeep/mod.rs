//! Is each guide still true and whole? It mends citations, and knows no model.

mod contents;
mod newcomers;

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::claim::{Checker, Outcome};
use crate::guide::{self, Authored, Lapse, Ledger, Link, Places, Slug, Standing, Written};
pub use contents::write_contents;
pub use newcomers::left_out;

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The guide or its ledger cannot be read.
    Damaged,
    /// The graph refutes a claim.
    False,
    /// The graph can no longer tell whether a claim holds.
    Unconfirmed,
    /// The code that prose rests on has changed.
    NeedsChallenge,
    /// A program belongs in the concept and is not in the guide.
    NewProgram,
    /// A line was edited or added, and is not marked as a person's.
    ByHand,
    /// A claim holds, on other lines.
    Moved,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub guide: String,
    /// Of the guide.
    pub line: usize,
    /// All that show the claim.
    #[serde(skip)]
    lines: Vec<usize>,
    pub kind: Kind,
    pub claim: String,
    pub message: String,
}

pub struct Inspection {
    /// The gravest first.
    pub findings: Vec<Finding>,
    /// The guide and its ledger, with citations moved and nothing else changed.
    pub text: String,
    pub ledger: Ledger,
    /// Whether any has.
    pub has_moved: bool,
    /// The guide as it was read.
    pub old_text: String,
}

pub fn inspect(checker: &Checker, root: &Path, slug: &Slug) -> Result<Inspection> {
    let path = slug.guide_path();
    let (old, text) = guide::read_both(root, slug)?;
    let old = old.with_context(|| format!("{} is missing: map the concept again", slug.ledger_path()))?;
    let text = text.with_context(|| format!("{path} is missing: map the concept again, or delete its ledger"))?;
    let (lines, places) = (lines(slug, &text)?, Places::new(&old.claims));
    let (mut findings, mut ledger) = (Vec::new(), old.clone());
    for (index, entry) in old.claims.iter().enumerate() {
        let (kind, message) = match entry.standing(checker)? {
            Standing::Current => continue,
            Standing::Moved(moved) => {
                let other = Link::all(entry).into_iter().zip(Link::all(&moved)).find(|(was, now)| was != now);
                ledger.claims[index] = moved;
                let Some((was, now)) = other else { continue };
                (Kind::Moved, format!("{}:{} is now {}:{}", was.path, was.span, now.path, now.span))
            }
            Standing::Broken(lapse) => (if lapse.is_false { Kind::False } else { Kind::Unconfirmed }, lapse.why),
            Standing::Changed(why, _) => (Kind::NeedsChallenge, why),
        };
        if entry.is_asserted() {
            findings.push(Finding::new(slug, places.lines_of(index, &lines), kind, &entry.claim, &message));
        }
    }
    for line in lines.iter().filter(|line| !line.is_code) {
        if let Some((kind, message)) = by_hand(checker, &places, line)? {
            findings.push(Finding::new(slug, vec![line.number], kind, &guide::plain_sentence(line.text), &message));
        }
    }
    for (program, why) in newcomers::newcomers(checker, &ledger)? {
        findings.push(Finding::new(slug, Vec::new(), Kind::NewProgram, &program, &why));
    }
    findings.sort_by_key(|finding| (finding.kind, finding.line));
    let (text, old_text) = (places.with_links_moved(&text, &ledger.claims), text);
    Ok(Inspection { findings, text, old_text, has_moved: ledger.claims != old.claims, ledger })
}

fn lines<'t>(slug: &Slug, text: &'t str) -> Result<Vec<Authored<'t>>> {
    Ok(Written::read(&slug.guide_path(), text)?.map(|written| written.lines()).unwrap_or_default())
}

/// What is wrong with what a person did to a line, if anything.
fn by_hand(checker: &Checker, places: &Places, line: &Authored) -> Result<Option<(Kind, String)>> {
    if line.is_generated {
        let message =
            |link: Link| format!("no claim in the ledger cites {}:{}; `map` restores the link", link.path, link.span);
        return Ok(places.stray(line.text).map(|link| (Kind::ByHand, message(link))));
    }
    Ok(match checker.check_sentence(&guide::plain_sentence(line.text))? {
        Some(now) if now.outcome() == Outcome::Refuted => {
            Some((Kind::False, Lapse::new("correct or delete this hand-written line: ", &now).why))
        }
        _ => guide::needs_marking(line.text)
            .then(|| (Kind::ByHand, "it has had no challenge; `map` keeps it and marks it as not checked".into())),
    })
}

impl Inspection {
    /// The guide as a reader should get it now: whatever is stale is marked where it stands.
    pub fn marked_text(&self, slug: &Slug) -> Result<String> {
        let on_line = |number: usize| {
            self.findings.iter().find(|finding| finding.kind != Kind::Moved && finding.lines.contains(&number))
        };
        let marked = |line: Authored| match on_line(line.number) {
            Some(finding) if finding.kind == Kind::ByHand => {
                guide::with_note(line.text, "**(written by hand, not checked)**")
            }
            Some(finding) => guide::with_note(line.text, &format!("**(STALE: {})**", finding.kind.words())),
            None => line.text.into(),
        };
        Ok(lines(slug, &self.text)?.into_iter().map(marked).collect::<Vec<_>>().join("\n").trim_end().into())
    }

    /// What could overturn a claim now, and could not when the guide was written.
    pub fn new_blind_spots(&self, checker: &Checker) -> Result<Vec<String>> {
        // The place in brackets changes when lines move.
        let what = |spot: &str| spot.split(" (").next().unwrap_or(spot).to_string();
        let mut known: Vec<String> =
            self.ledger.claims.iter().flat_map(|entry| &entry.blind_spots).map(|spot| what(spot)).collect();
        let mut spots = Vec::new();
        for entry in self.ledger.confirmed() {
            for spot in entry.blind_spots_now(checker)? {
                if !known.contains(&what(&spot)) {
                    known.push(what(&spot));
                    spots.push(spot);
                }
            }
        }
        Ok(spots)
    }
}

impl Finding {
    pub fn new(slug: &Slug, lines: Vec<usize>, kind: Kind, claim: &str, message: &str) -> Finding {
        // A line break would let a ledger's text pass for a finding, or for a command in a CI log.
        let [guide, claim, message] =
            [&slug.guide_path(), claim, message].map(|text| text.replace(char::is_control, " "));
        Finding { guide, line: lines.first().copied().unwrap_or(1), lines, kind, claim, message }
    }
}

impl Kind {
    pub fn words(self) -> &'static str {
        match self {
            Kind::Damaged => "cannot be checked",
            Kind::False => "no longer true",
            Kind::Unconfirmed => "can no longer be confirmed",
            Kind::NeedsChallenge => "needs a new challenge",
            Kind::NewProgram => "new program",
            Kind::ByHand => "written by hand",
            Kind::Moved => "moved",
        }
    }
}

//! Is each guide still true and whole? It mends citations, and knows no model.

mod contents;
mod mend;

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::claim::{Checker, Outcome, Wording};
use crate::guide::{self, Entry, Ledger, Link, Slug, Standing, Written};
use crate::workers::built_in;
pub use contents::write_contents;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The guide or its ledger cannot be read.
    Damaged,
    /// The graph no longer confirms a claim.
    False,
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
}

pub fn inspect(checker: &Checker, root: &Path, slug: &Slug) -> Result<Inspection> {
    let path = slug.guide_path();
    let mut ledger = Ledger::read(root, slug)?
        .with_context(|| format!("{} is missing: map the concept again", slug.ledger_path()))?;
    let text = guide::read_own(root, slug)?
        .with_context(|| format!("{path} is missing: map the concept again, or delete its ledger"))?;
    let (mut findings, mut moves) = (Vec::new(), Vec::new());
    let mut add = |lines, kind, claim: &str, message| findings.push(Finding::new(slug, lines, kind, claim, message));
    for entry in &mut ledger.claims {
        let is_shown = entry.verdict == Outcome::Confirmed;
        match entry.standing(checker)? {
            Standing::Moved(moved) => {
                let (before, after) = (Link::all(entry), Link::all(&moved));
                if let Some(now) = moved
                    .evidence
                    .iter()
                    .zip(&entry.evidence)
                    .find(|(new, old)| new.at != old.at)
                    .filter(|_| is_shown && before != after)
                {
                    add(lines_of(&text, entry), Kind::Moved, &entry.claim, format!("{} is now {}", now.1.at, now.0.at));
                }
                moves.extend(before.into_iter().zip(after));
                *entry = moved;
            }
            Standing::Broken(why) if is_shown => add(lines_of(&text, entry), Kind::False, &entry.claim, why),
            Standing::Changed(why, _) if is_shown => {
                add(lines_of(&text, entry), Kind::NeedsChallenge, &entry.claim, why)
            }
            _ => {}
        }
    }
    for (line, words) in Written::read(&path, &text)?.iter().flat_map(Written::by_hand) {
        match checker
            .check_sentence(guide::plain_sentence(words))?
            .filter(|judgement| judgement.outcome() == Outcome::Refuted)
        {
            Some(refuted) => add(
                vec![line],
                Kind::False,
                words,
                format!("written by hand, and refuted: {}", refuted.reason.unwrap_or_default()),
            ),
            None if guide::needs_marking(words) => add(
                vec![line],
                Kind::ByHand,
                words,
                "it has had no challenge; mapping the concept again keeps it and marks it so".into(),
            ),
            None => {}
        }
    }
    for program in built_in::edge(checker, &ledger.concept, ledger.effort)?.programs {
        if !ledger.edge.programs.contains(&program) && !ledger.removed.contains(&program) {
            add(Vec::new(), Kind::NewProgram, &program, format!("it now belongs in {}", ledger.concept));
        }
    }
    findings.sort_by_key(|finding| (finding.kind, finding.line));
    Ok(Inspection { findings, text: mend::move_links(&text, &moves), ledger })
}

/// The lines that show a claim, as far as its words tell, or else its link and its names.
fn lines_of(text: &str, entry: &Entry) -> Vec<usize> {
    let (words, target) =
        (guide::escape(entry.claim.trim_end_matches('.')), Link::all(entry).first().map(Link::target));
    let wording = Wording::new(&entry.claim);
    let matching = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        text.lines().zip(1..).filter(|(line, _)| test(line)).map(|(_, number)| number).collect()
    };
    let is_linked = |line: &str| target.as_ref().is_some_and(|target| line.contains(target));
    let has_names = |line: &str| wording.names().iter().all(|name| line.contains(name));
    let by_words = matching(&|line| line.contains(&words) || is_linked(line) && has_names(line));
    if by_words.is_empty() { matching(&is_linked) } else { by_words }
}

impl Inspection {
    /// The guide as a reader should get it now: whatever is stale is marked where it stands.
    pub fn marked_text(&self, slug: &Slug) -> Result<String> {
        let whole = Written::read(&slug.guide_path(), &self.text)?.map(|written| written.text()).unwrap_or_default();
        let on_line = |number: usize| {
            self.findings.iter().find(|finding| finding.kind != Kind::Moved && finding.lines.contains(&number))
        };
        let marked = |(line, number): (&str, usize)| match on_line(number) {
            Some(finding) if finding.kind == Kind::ByHand => {
                guide::with_note(line, "**(written by hand, not checked)**")
            }
            Some(finding) => guide::with_note(line, &format!("**(STALE: {})**", finding.kind.words())),
            None => line.into(),
        };
        Ok(whole.lines().zip(1..).map(marked).collect::<Vec<_>>().join("\n"))
    }
}

impl Finding {
    pub fn new(slug: &Slug, lines: Vec<usize>, kind: Kind, claim: &str, message: String) -> Finding {
        Finding {
            guide: slug.guide_path(),
            line: lines.first().copied().unwrap_or(1),
            lines,
            kind,
            claim: claim.into(),
            message,
        }
    }
}

impl Kind {
    pub fn words(self) -> &'static str {
        match self {
            Kind::Damaged => "cannot be checked",
            Kind::False => "no longer true",
            Kind::NeedsChallenge => "needs a new challenge",
            Kind::NewProgram => "new program",
            Kind::ByHand => "written by hand",
            Kind::Moved => "moved",
        }
    }
}

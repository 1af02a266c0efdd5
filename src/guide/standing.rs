//! Whether a claim in a ledger still stands. A fact is settled again. Prose stands for as long
//! as the routines that its challenger quoted have the same code.

use anyhow::Result;

use super::{Entry, Quote, Shown};
use crate::claim::{Checker, Judgement, Outcome, Outline, Reader};
use crate::domain::{Qualified, Span};

#[derive(Debug)]
pub enum Standing {
    Current,
    /// It still holds, on other lines.
    Moved(Entry),
    /// The graph no longer confirms it, or a fact that it relies on; with why.
    Broken(Lapse),
    /// The code that prose rests on is different; with which, and where that code may be now.
    Changed(String, Vec<Quote>),
}

#[derive(Debug)]
pub struct Lapse {
    /// The graph shows otherwise. If not, it can no longer tell.
    pub is_false: bool,
    pub why: String,
}

impl Lapse {
    pub fn new(lead: &str, now: &Judgement) -> Lapse {
        let cited = now.citations().first().map(|citation| format!(" ({})", citation.at())).unwrap_or_default();
        let why = format!("{lead}{}{cited}", now.reason.as_deref().unwrap_or("the source now shows it"));
        Lapse { is_false: now.outcome() != Outcome::Unverifiable, why }
    }
}

impl Entry {
    /// Whether a guide stands behind its verdict: a confirmed claim, or a document's refuted one.
    pub fn is_asserted(&self) -> bool {
        let is_against = matches!(self.shown, Some(Shown::Against(_))) && self.judged.is_empty();
        self.verdict == Outcome::Confirmed || self.verdict == Outcome::Refuted && is_against
    }

    /// What could overturn it as the source is now.
    pub fn blind_spots_now(&self, checker: &Checker) -> Result<Vec<String>> {
        let mut spots = Vec::new();
        for fact in self.facts.iter().chain([&self.claim]) {
            for spot in checker.check_sentence(fact)?.into_iter().flat_map(|now| now.blind_spots) {
                spots.extend((!spots.contains(&spot)).then_some(spot));
            }
        }
        Ok(spots)
    }

    /// Also finds the lines of an entry that was not confirmed.
    pub fn standing(&self, checker: &Checker) -> Result<Standing> {
        if let Some(now) = checker.check_sentence(&self.claim)? {
            return Ok(match now.outcome() == self.verdict {
                true => self.with(Entry::new(&self.as_claim(), &now, checker.reader)?.evidence),
                false if self.is_asserted() => Standing::Broken(Lapse::new("", &now)),
                false => Standing::Current,
            });
        }
        for fact in self.facts.iter().filter(|_| self.verdict == Outcome::Confirmed) {
            if let Some(now) = checker.check_sentence(fact)?.filter(|now| now.outcome() != Outcome::Confirmed) {
                return Ok(Standing::Broken(Lapse::new(&format!("it relies on \"{fact}\", and "), &now)));
            }
        }
        let is_edited = self.judged != super::hash(&self.claim);
        let (mut evidence, mut changed) = (Vec::new(), is_edited.then(|| "its words were edited in the ledger".into()));
        for quote in &self.evidence {
            let found = find_again(checker, quote)?;
            changed = changed.or(match &found {
                Some((_, true)) => None,
                Some((now, false)) => Some(format!("the routine around {} has changed", now.at)),
                None => Some(format!("{} is gone", quote.path())),
            });
            evidence.extend(found.map(|(quote, _)| quote));
        }
        Ok(match changed {
            Some(why) => Standing::Changed(why, evidence),
            None if self.evidence.is_empty() && self.verdict == Outcome::Confirmed => {
                Standing::Changed("its ledger quotes no lines".into(), evidence)
            }
            None => self.with(evidence),
        })
    }

    fn with(&self, evidence: Vec<Quote>) -> Standing {
        let same_places = evidence.iter().map(|quote| &quote.at).eq(self.evidence.iter().map(|quote| &quote.at));
        if same_places { Standing::Current } else { Standing::Moved(Entry { evidence, ..self.clone() }) }
    }
}

/// Where the line is now, and whether its routine is the same. Failing that, the best guess.
fn find_again(checker: &Checker, quote: &Quote) -> Result<Option<(Quote, bool)>> {
    let Some(path) = path_now(checker, quote.path())? else { return Ok(None) };
    let (reader, old) = (checker.reader, quote.span().first);
    let Ok(outline) = reader.outline(&path) else { return Ok(None) };
    let at = |line: u32| Quote { at: format!("{path}:{line}"), ..quote.clone() };
    let mut lines = Vec::new();
    for region in outline.regions.iter().filter(|region| outline.hash(region.span) == quote.routine) {
        match quote.step.checked_sub(1) {
            Some(before) => lines.extend(code_lines(&outline, region.span).nth(before)),
            None => lines.extend(lines_like(reader, &path, region.span, &quote.quote)),
        }
    }
    if let Some(line) = lines.into_iter().min_by_key(|line: &u32| line.abs_diff(old)) {
        return Ok(Some((at(line), true)));
    }
    let count = reader.lines(&path)?.len() as u32;
    let alike = lines_like(reader, &path, Span::new(1, count), &quote.quote);
    Ok((count > 0)
        .then(|| (at(alike.into_iter().min_by_key(|line| line.abs_diff(old)).unwrap_or(old.min(count))), false)))
}

/// A member that was moved, or given another extension, is still the object of its name.
fn path_now(checker: &Checker, path: &str) -> Result<Option<String>> {
    if checker.graph.member_at(path)?.is_some() {
        return Ok(Some(path.into()));
    }
    let stem = path.rsplit('/').next().and_then(|file| file.split(['.', '-']).next()).unwrap_or_default();
    let suffix = |path: &str| path.rsplit('.').next().map(str::to_lowercase);
    let mut others = Vec::new();
    for place in checker.graph.named(Qualified::parse(stem))?.iter().filter_map(|object| object.place) {
        others.push(checker.graph.member(place.member)?.path.clone());
    }
    Ok(others.into_iter().min_by_key(|other| suffix(other) != suffix(path)))
}

pub(super) fn code_lines(outline: &Outline, span: Span) -> impl Iterator<Item = u32> {
    (span.first..=span.last).filter(|&line| !outline.code(line).is_empty())
}

/// The lines in a span that read the same as a quoted line.
fn lines_like(reader: &Reader, path: &str, span: Span, quote: &str) -> Vec<u32> {
    let is_like = |&line: &u32| reader.cite_lines(path, Span::line(line)).is_ok_and(|cited| cited.quote() == quote);
    (span.first..=span.last).filter(is_like).collect()
}

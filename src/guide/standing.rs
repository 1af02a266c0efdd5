//! Whether a claim in a ledger still stands. A fact is settled again. Prose stands for as long
//! as the routines that its challenger quoted have the same code.

use anyhow::Result;

use super::{Entry, Quote};
use crate::claim::{Checker, Outcome, Reader};
use crate::domain::{Qualified, Span};

#[derive(Debug)]
pub enum Standing {
    Current,
    /// It still holds, on other lines.
    Moved(Entry),
    /// The graph no longer confirms it, or a fact that it relies on; with why.
    Broken(String),
    /// The code that prose rests on is different; with which, and where that code may be now.
    Changed(String, Vec<Quote>),
}

impl Entry {
    /// Also finds the lines of an entry that was not confirmed.
    pub fn standing(&self, checker: &Checker) -> Result<Standing> {
        if let Some(now) = checker.check_sentence(&self.claim)? {
            if self.verdict == Outcome::Confirmed && now.outcome() != Outcome::Confirmed {
                return Ok(Standing::Broken(format!(
                    "it is now {}: {}",
                    now.outcome(),
                    now.reason.unwrap_or_default()
                )));
            }
            let fresh = Entry::new(&self.as_claim(), &now, checker.reader)?;
            return Ok(if fresh.verdict == self.verdict { self.with(fresh.evidence) } else { Standing::Current });
        }
        for fact in self.facts.iter().filter(|_| self.verdict == Outcome::Confirmed) {
            if let Some(now) = checker.check_sentence(fact)?.filter(|now| now.outcome() != Outcome::Confirmed) {
                return Ok(Standing::Broken(format!(
                    "it relies on \"{fact}\", which is now {}: {}",
                    now.outcome(),
                    now.reason.unwrap_or_default()
                )));
            }
        }
        let (mut evidence, mut changed) = (Vec::new(), None);
        for quote in &self.evidence {
            let found = find_again(checker, quote)?;
            if found.as_ref().is_none_or(|(_, is_same)| !is_same) {
                changed.get_or_insert(format!("the code around {} has changed", quote.at));
            }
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
        lines.extend(lines_like(reader, &path, region.span, &quote.quote)?.get(quote.repeat));
    }
    if let Some(line) = lines.into_iter().min_by_key(|line: &u32| line.abs_diff(old)) {
        return Ok(Some((at(line), true)));
    }
    let count = reader.lines(&path)?.len() as u32;
    let alike = lines_like(reader, &path, Span::new(1, count), &quote.quote)?;
    Ok((count > 0)
        .then(|| (at(alike.into_iter().min_by_key(|line| line.abs_diff(old)).unwrap_or(old.min(count))), false)))
}

/// A member that was renamed or moved is still the object of its name.
fn path_now(checker: &Checker, path: &str) -> Result<Option<String>> {
    if checker.graph.member_at(path)?.is_some() {
        return Ok(Some(path.into()));
    }
    let stem = path.rsplit('/').next().and_then(|file| file.split(['.', '-']).next()).unwrap_or_default();
    let suffix = |path: &str| path.rsplit('.').next().map(str::to_lowercase);
    for place in checker.graph.named(Qualified::parse(stem))?.iter().filter_map(|object| object.place) {
        let other = checker.graph.member(place.member)?.path.clone();
        if suffix(&other) == suffix(path) {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

/// The lines in a span that read the same as a quoted line.
pub(super) fn lines_like(reader: &Reader, path: &str, span: Span, quote: &str) -> Result<Vec<u32>> {
    let is_like = |&line: &u32| reader.cite_lines(path, Span::line(line)).is_ok_and(|cited| cited.quote() == quote);
    Ok((span.first..=span.last).filter(is_like).collect())
}

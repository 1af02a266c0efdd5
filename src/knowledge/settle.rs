//! How an entry stands against the source as it is now, whatever its file says.

use anyhow::Result;
use serde::Serialize;

use super::{Body, Entry, Note, Scope, lookup};
use crate::claim::{Checker, Fact, Judgement, Outcome, Settler, Wording};
use crate::domain::nearest;
use crate::guide::{self, Lapse, Quote};

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase", tag = "standing", content = "by")]
pub enum Standing {
    Confirmed(Settler),
    /// Someone's word.
    Note,
    /// The source suggests it, and cannot prove it.
    Suggested,
    Stale,
}

#[derive(Debug, Serialize)]
pub struct Settled {
    #[serde(flatten)]
    pub standing: Standing,
    /// Why it is stale, or why a fact in it is not confirmed.
    pub reason: Option<String>,
    pub evidence: Vec<Quote>,
    pub blind_spots: Vec<String>,
    /// It says "only" or "nothing", which holds in the indexed source alone.
    #[serde(skip)]
    pub is_sweeping: bool,
}

impl Entry {
    pub fn settle(&self, checker: &Checker) -> Result<Settled> {
        match &self.body {
            Body::Note(note) => settle_note(checker, note),
            Body::Claim(claim, _) => {
                let blind_spots = claim.blind_spots_now(checker)?;
                let now = stored(checker, claim, Standing::Confirmed(claim.settled_by))?;
                Ok(Settled { blind_spots, is_sweeping: is_sweeping(&claim.claim), ..now })
            }
            Body::Shown(shown) => {
                let cited = shown.evidence.iter().map(|place| Ok(Quote::of(&checker.reader.cite(*place)?)));
                let evidence: Vec<Quote> = cited.collect::<Result<_>>()?;
                let is_proved = shown.certain && !evidence.is_empty();
                Ok(Settled::new(
                    if is_proved { Standing::Confirmed(Settler::Graph) } else { Standing::Suggested },
                    evidence,
                ))
            }
        }
    }
}

impl Settled {
    fn new(standing: Standing, evidence: Vec<Quote>) -> Settled {
        Settled { standing, reason: None, evidence, blind_spots: Vec::new(), is_sweeping: false }
    }

    fn stale(why: String, evidence: Vec<Quote>) -> Settled {
        Settled { reason: Some(why), ..Settled::new(Standing::Stale, evidence) }
    }
}

fn stored(checker: &Checker, claim: &guide::Entry, standing: Standing) -> Result<Settled> {
    Ok(match claim.standing(checker)? {
        guide::Standing::Current => Settled::new(standing, claim.evidence.clone()),
        guide::Standing::Moved(moved) => Settled::new(standing, moved.evidence),
        guide::Standing::Broken(Lapse { why, .. }) => Settled::stale(why, Vec::new()),
        guide::Standing::Changed(why, evidence) => Settled::stale(why, evidence),
    })
}

/// A note is confirmed only if every sentence of it is a fact that holds.
fn settle_note(checker: &Checker, note: &Note) -> Result<Settled> {
    if let Some(why) = missing_column(checker, note.scope())? {
        return Ok(Settled::stale(why, Vec::new()));
    }
    let sentences = judge(checker, &note.text)?;
    let facts = || sentences.iter().filter_map(|(sentence, judged)| Some((*sentence, judged.as_ref()?)));
    let quotes = |judged: &Judgement| judged.citations().iter().take(3).map(Quote::of).collect::<Vec<_>>();
    let with = |outcome| facts().find(|(_, judged)| judged.outcome() == outcome);
    if let Some((sentence, judged)) = with(Outcome::Refuted) {
        return Ok(Settled::stale(Lapse::new(&format!("\"{sentence}\" is false: "), judged).why, quotes(judged)));
    }
    let open = with(Outcome::Unverifiable).map(|(_, judged)| judged.reason.clone().unwrap_or_default());
    if open.is_some() || sentences.is_empty() || facts().count() < sentences.len() {
        let cited = stored(checker, &guide::Entry::citing(note.evidence.clone()), Standing::Note)?;
        return Ok(Settled { reason: cited.reason.or(open), ..cited });
    }
    let mut blind_spots: Vec<String> = facts().flat_map(|(_, judged)| judged.blind_spots.clone()).collect();
    blind_spots.dedup();
    let evidence = facts().flat_map(|(_, judged)| quotes(judged)).collect();
    let is_sweeping = facts().any(|(sentence, _)| is_sweeping(sentence));
    Ok(Settled { blind_spots, is_sweeping, ..Settled::new(Standing::Confirmed(Settler::Graph), evidence) })
}

/// Each sentence, with its verdict if it is a fact.
pub(super) fn judge<'a>(checker: &Checker, text: &'a str) -> Result<Vec<(&'a str, Option<Judgement>)>> {
    let lines = text.lines().map(|line| line.trim().trim_start_matches("- ").trim_start_matches("* "));
    let sentences = lines.flat_map(|line| Wording::new(line).sentences());
    sentences.map(|sentence| Ok((sentence, checker.check_sentence(sentence)?))).collect()
}

/// Said only of a table all of whose fields are known.
pub fn missing_column(checker: &Checker, scope: Scope) -> Result<Option<String>> {
    let Some(column) = scope.column else { return Ok(None) };
    let mut others = Vec::new();
    for file in lookup::files_named(checker.graph, scope)? {
        let record = checker.graph.record(file.id)?.unwrap_or_default();
        if !record.complete || record.field(column).is_some() {
            return Ok(None);
        }
        others.extend(record.fields().map(|field| field.name.to_string()));
    }
    let hint =
        |near: Vec<String>| if near.is_empty() { String::new() } else { format!(" (nearest: {})", near.join(", ")) };
    let table = scope.table.filter(|_| !others.is_empty());
    Ok(table.map(|table| format!("{table} has no column {column}{}", hint(nearest(column.as_str(), others)))))
}

fn is_sweeping(sentence: &str) -> bool {
    matches!(Fact::parse(sentence), Some(Fact::Only(..)))
}

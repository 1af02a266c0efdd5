//! The first step: what can be settled, or ruled out, with no one reading.

use anyhow::Result;

use super::names::{self, Named};
use crate::claim::{Checker, Citation, Claim, Deed, Fact, Judgement, Outcome, Verb, Verdict, Wording};

const WRITING: &[&str] = &[
    "writes", "updates", "modifies", "changes", "inserts", "deletes", "removes", "adds", "clears", "stores", "rewrites",
];

/// The longest run of words that is tried as a fact.
const FACT_WORDS: usize = 5;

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
    let objections = objections(checker, &parts, &names)?;
    Ok(Screened::Open(Prose { claim: claim.clone(), parts, cited, names, objections }))
}

/// Prose often has a fact inside it. English is not guessed at, so one that fails does not
/// refute the sentence, but no model may then confirm it.
fn objections(checker: &Checker, parts: &[String], names: &[Named]) -> Result<Vec<String>> {
    let mut objections = Vec::new();
    let subject = names.iter().find(|named| named.actor().is_some()).map(|named| named.word);
    for part in parts {
        let wording = Wording::new(part);
        if wording.is_negated() {
            continue;
        }
        let own: Vec<&Named> = names.iter().filter(|named| wording.names().contains(&named.word.as_str())).collect();
        let actors: Vec<_> = own.iter().filter(|named| named.actor().is_some()).map(|named| named.word).collect();
        let actor = actors.first().copied().or(subject);
        let mut words: Vec<&str> = part.split_whitespace().map(|word| word.trim_matches([',', '(', ')'])).collect();
        // "… and updates ORDHDR" has the sentence's subject.
        if let (Some(subject), Some(&"and" | &"but" | &"then")) = (subject, words.first()) {
            words[0] = subject.as_str();
        }
        let is_about_names = |fact: &Fact| matches!(fact, Fact::Does(who, deed) if [who.name, deed.object().name].iter().all(|name| names.iter().any(|named| named.word == *name)));
        let runs =
            (3..=FACT_WORDS).flat_map(|length| words.windows(length)).filter_map(|run| Fact::parse(&run.join(" ")));
        let mut facts: Vec<Fact> = runs
            .filter(|fact| {
                is_about_names(fact)
                    && !matches!(
                        fact,
                        Fact::Does(
                            _,
                            Deed::To(Verb::Uses | Verb::Runs | Verb::Displays | Verb::Prints | Verb::Includes, _)
                        )
                    )
            })
            .collect();
        let tables: Vec<_> = own.iter().filter(|named| named.table().is_some()).collect();
        if let (Some(actor), [table], true) =
            (actor.filter(|_| actors.len() <= 1), &tables[..], wording.has_any(WRITING))
        {
            let position = |wanted: &dyn Fn(&str) -> bool| wording.words().iter().position(|word| wanted(word));
            let follows = position(&|word| WRITING.contains(&word))
                .zip(position(&|word| table.word == word))
                .is_some_and(|(verb, noun)| (1..=5).contains(&noun.wrapping_sub(verb)));
            facts.extend(
                (follows && !part.contains("QTEMP") && !wording.has_any(&["from"]))
                    .then(|| Fact::Does(actor.into(), Deed::To(Verb::Writes, table.word.into()))),
            );
        }
        for fact in facts {
            let judgement = checker.check(&fact)?;
            if judgement.outcome() != Outcome::Confirmed {
                objections.push(format!(
                    "\"{fact}\" is {}: {}",
                    judgement.outcome(),
                    judgement.reason.unwrap_or_default()
                ));
            }
        }
    }
    Ok(objections)
}

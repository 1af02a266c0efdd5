//! Prose often has a fact inside it. English is not guessed at, so one that fails does not refute
//! the sentence, but no model may then confirm it.

use anyhow::Result;

use super::names::Named;
use crate::claim::{Checker, Deed, Fact, Outcome, Verb, Wording};
use crate::domain::{Name, Qualified};

pub const WRITING: &[&str] = &[
    "writes", "updates", "modifies", "changes", "inserts", "deletes", "removes", "adds", "clears", "stores", "rewrites",
];

/// The longest run of words that is tried as a fact.
const FACT_WORDS: usize = 8;

/// Words that can stand inside a fact and leave it the same fact.
const FILLERS: &[&str] = &["also", "always", "directly", "itself", "silently", "still", "the", "then"];

const AFTER_A_NAME: &[&str] = &[
    "after", "as", "at", "before", "by", "file", "for", "from", "if", "in", "on", "once", "only", "table", "through",
    "to", "unless", "when", "whenever", "with", "without",
];

const PASSIVES: [(&str, &str); 6] = [
    ("read", "reads"),
    ("updated", "updates"),
    ("written", "writes"),
    ("set", "sets"),
    ("called", "calls"),
    ("submitted", "submits"),
];

/// What the graph has against confirming a sentence. A heading or a question is a quotation in one.
pub fn objections(checker: &Checker, wording: &Wording, names: &[Named]) -> Result<Vec<String>> {
    let subject = names.iter().find(|named| named.actor().is_some()).map(|named| named.word.as_str());
    let quoted = wording.quotations().into_iter().flat_map(|quotation| Wording::new(quotation).parts());
    let mut objections = Vec::new();
    for part in wording.parts().into_iter().chain(quoted) {
        let words = plain_words(part, subject);
        let affirmed = words.iter().position(|word| Wording::new(word).is_negated()).unwrap_or(words.len());
        let stated = stated(checker, &words[..affirmed])?.into_iter().chain(written(part, subject, names));
        let wanted = stated.map(|fact| (fact, Outcome::Confirmed)).chain(denied(&words).zip(Some(Outcome::Refuted)));
        for (fact, outcome) in wanted {
            let judgement = checker.check(&fact)?;
            let reason = judgement.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
            let objection = format!("\"{fact}\" is {}{reason}", judgement.outcome());
            if judgement.outcome() != outcome && is_known(checker, &fact)? && !objections.contains(&objection) {
                objections.push(objection);
            }
        }
    }
    Ok(objections)
}

/// "… and then updates ORDHDR" has the sentence's subject.
fn plain_words<'a>(part: &'a str, subject: Option<&'a str>) -> Vec<&'a str> {
    let tidy = |word: &'a str| {
        let word = word.trim_matches([',', '?', '!', '*', '"']);
        if word.contains('(') && word.ends_with(')') && !word.starts_with('(') {
            word
        } else {
            word.trim_matches(['(', ')'])
        }
    };
    let mut words: Vec<&str> = part.split_whitespace().map(tidy).collect();
    if let (Some(subject), Some(&"and" | &"but" | &"then" | &"it" | &"It")) = (subject, words.first()) {
        words[0] = subject;
    }
    words.retain(|word| !FILLERS.contains(word));
    words
}

/// The facts that are spelt out among these words.
fn stated(checker: &Checker, words: &[&str]) -> Result<Vec<Fact>> {
    // In "updates order lines", "order" is no name, though a table may have it.
    let qualifies = |end: usize| {
        words[end - 1].contains(char::is_lowercase) && words.get(end).is_some_and(|next| !AFTER_A_NAME.contains(next))
    };
    let ends = (3..=FACT_WORDS).flat_map(|length| (length..=words.len()).map(move |end| end - length..end));
    let runs = ends.filter(|run| !qualifies(run.end)).map(|run| &words[run]);
    let mut facts = Vec::new();
    for fact in runs.filter_map(|run| Fact::parse(&active(run).unwrap_or_else(|| run.join(" ")))) {
        let is_exact = match &fact {
            // These verbs have looser meanings in English.
            Fact::Does(_, Deed::To(Verb::Uses | Verb::Runs | Verb::Displays | Verb::Prints | Verb::Includes, _)) => {
                false
            }
            // A list may go on after the run.
            Fact::Keyed(file, keys, _) => keys.len() == 1 && is_no_key(checker, *file, keys[0])?,
            Fact::Only(..) | Fact::Allows(..) => false,
            _ => true,
        };
        facts.extend(is_exact.then_some(fact));
    }
    Ok(facts)
}

/// It is a field, and not a business word for one, and no part of the key.
fn is_no_key(checker: &Checker, file: Qualified, field: Name) -> Result<bool> {
    let Some(object) = checker.graph.named(file)?.pop() else { return Ok(false) };
    let record = checker.graph.record(object.id)?.unwrap_or_default();
    let mut keys = record.formats.iter().flat_map(|format| &format.keys);
    Ok(record.field(field).is_some() && keys.all(|key| key.field != field))
}

fn active(run: &[&str]) -> Option<String> {
    let [object, "is", participle, "by", subject] = run else { return None };
    PASSIVES.iter().find(|(own, _)| own == participle).map(|(_, verb)| format!("{subject} {verb} {object}"))
}

/// The fact that all of these words deny. With a condition after it, a denial may well be true.
fn denied(words: &[&str]) -> Option<Fact> {
    let ([subject, "never" | "doesn't", deed @ ..] | [subject, "does", "not", deed @ ..]) = words else { return None };
    Fact::parse(&format!("{subject} {}", deed.join(" ")))
}

/// "P adds a row to T" is, at the least, "P writes T".
fn written(part: &str, subject: Option<&str>, names: &[Named]) -> Option<Fact> {
    let wording = Wording::new(part);
    let (words, spelt) = (wording.words(), wording.names());
    let own = || names.iter().filter(|named| spelt.contains(&named.word.as_str()));
    let actors: Vec<&str> = own().filter(|named| named.actor().is_some()).map(|named| named.word.as_str()).collect();
    let [table] = own().filter(|named| named.table().is_some()).collect::<Vec<_>>()[..] else { return None };
    let actor = actors.first().copied().or(subject).filter(|_| actors.len() <= 1)?;
    let verb = words.iter().position(|word| WRITING.contains(word))?;
    let noun = words.iter().position(|word| table.word == *word).filter(|noun| (verb + 1..=verb + 5).contains(noun))?;
    let is_source = words[verb..noun].contains(&"from") && !["deletes", "removes"].contains(&words[verb]);
    let is_plain = !Wording::new(&words[..noun].join(" ")).is_negated() && !part.contains("QTEMP") && !is_source;
    is_plain.then(|| Fact::Does(Qualified::parse(actor), Deed::To(Verb::Writes, table.word.into())))
}

/// Plain English can parse as a fact too: "clerk updates prices" is about no object.
fn is_known(checker: &Checker, fact: &Fact) -> Result<bool> {
    let objects = match fact {
        Fact::Does(who, deed) => vec![*who, deed.object()],
        Fact::BasedOn(one, other) | Fact::Trigger(one, other) | Fact::OptionRuns(one, _, other) => vec![*one, *other],
        Fact::Joins(one, other) => vec![one.file, other.file],
        Fact::Typed(field, _) => vec![field.file],
        Fact::Keyed(object, ..) | Fact::FieldCount(object, _) | Fact::NoSource(object) => vec![*object],
        _ => return Ok(false),
    };
    for object in objects {
        if checker.graph.named(object)?.is_empty() && checker.graph.exporting(object.name)?.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}

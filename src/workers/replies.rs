//! The shapes of the answers that a model gives, and what is wrong with one that does not fit.
//! The comments on fields are shown to models.

use anyhow::{Context, Result, bail, ensure};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Brief, Phase};
use crate::claim::{Claim, Fact, Outcome, Reader, Wording};

const SIZE_LIMIT: usize = 256 << 10;
const CLAIM_LIMIT: usize = 120;
const SENTENCE_LIMIT: usize = 320;
const NEED_LIMIT: usize = 8;

/// Declares an answer's shape. A list may be left out; a field that is not known is refused.
macro_rules! shapes {
    ($($name:ident { $($(#[$note:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$note])* pub $field: $type),* }
    )*};
}

shapes! {
    Traced {
        /// Tables or programs that belong and are not in the core list
        #[serde(default)] add: Vec<String>,
        /// Those in the core list that belong to another concept
        #[serde(default)] remove: Vec<String>,
        /// What else people call the concept, up to three plain words each
        #[serde(default)] words: Vec<String>,
    }
    Researched { findings: Vec<Claim>, #[serde(default)] contradictions: Vec<Contradiction> }
    Contradiction {
        /// The path:line that is wrong, from the document lines in the task, if it has any
        document: String,
        /// What the source does instead
        claim: Claim,
    }
    Drafted {
        #[serde(default)] surprises: Vec<Claim>,
        #[serde(default)] questions: Vec<Asked>,
        features: Vec<Feature>,
        #[serde(default)] before_sql: Vec<Claim>,
    }
    Asked { question: String, cites: Vec<String> }
    Feature { title: String, claims: Vec<Claim> }
    Challenged { verdicts: Vec<PartVerdict> }
    PartVerdict {
        /// Such as 3b
        part: String,
        why: String,
        #[serde(default)] lines: Vec<Pasted>,
        /// Facts that say the same as the part
        #[serde(default)] facts: Vec<String>,
        verdict: Outcome,
    }
    Pasted {
        /// path:line
        at: String,
        /// That one line, copied exactly, without its number
        text: String,
    }
    Corrected { corrections: Vec<Correction> }
    Correction { number: usize, claim: Claim }
}

/// An answer that fits, as JSON, or a request for more source.
pub enum Checked {
    Answer(Value),
    Needs(Vec<String>),
}

/// Every field is marked as required, because providers that enforce a schema demand it.
pub fn schema(phase: Phase) -> Value {
    let tighten = |schema: &mut Schema| {
        for noise in ["title", "format", "minimum", "default"] {
            schema.remove(noise);
        }
        if let Some(names) =
            schema.get("properties").and_then(Value::as_object).map(|fields| fields.keys().cloned().collect::<Vec<_>>())
        {
            schema.insert("required".into(), names.into());
        }
    };
    let settings =
        SchemaSettings::default().with(|settings| (settings.meta_schema, settings.inline_subschemas) = (None, true));
    let generator = settings.with_transform(RecursiveTransform(tighten)).into_generator();
    let schema = match phase {
        Phase::Trace => generator.into_root_schema_for::<Traced>(),
        Phase::Research => generator.into_root_schema_for::<Researched>(),
        Phase::Write => generator.into_root_schema_for::<Drafted>(),
        Phase::Challenge => generator.into_root_schema_for::<Challenged>(),
        Phase::Correct => generator.into_root_schema_for::<Corrected>(),
    };
    let mut schema = schema.to_value();
    schema["properties"]["need"] = serde_json::json!({ "type": "array", "items": { "type": "string" } });
    if let Some(required) = schema["required"].as_array_mut() {
        required.push("need".into());
    }
    schema
}

/// The error says what to fix.
pub fn check(brief: &Brief, reply: &str, reader: &Reader) -> Result<Checked> {
    ensure!(reply.len() <= SIZE_LIMIT, "an answer is limited to {} KB", SIZE_LIMIT >> 10);
    // Models like to put their reasoning, a code fence or a greeting around it.
    let reply = reply.rsplit_once("</think>").map_or(reply, |(_, answer)| answer);
    let json = reply
        .find('{')
        .zip(reply.rfind('}'))
        .and_then(|(first, last)| reply.get(first..=last))
        .context("the answer must be one JSON object")?;
    let mut value: Value = serde_json::from_str(json).context("the answer is not valid JSON")?;
    let need = value.as_object_mut().and_then(|fields| fields.remove("need"));
    let needs = shaped::<Option<Vec<String>>>(need.unwrap_or_default())?.unwrap_or_default();
    let is_empty = |field: &Value| field.as_array().is_some_and(Vec::is_empty);
    if !needs.is_empty() && value.as_object().is_some_and(|fields| fields.values().all(is_empty)) {
        ensure!(needs.len() <= NEED_LIMIT, "ask for at most {NEED_LIMIT} things at a time");
        return Ok(Checked::Needs(needs));
    }
    let mut faults = Vec::new();
    let claims: Vec<Claim> = match brief.phase {
        Phase::Trace => {
            let is_plain = |word: &&String| {
                word.len() <= 40
                    && word.split(' ').count() <= 3
                    && word.chars().all(|c| c.is_alphabetic() || " -'".contains(c))
            };
            faults.extend(
                shaped::<Traced>(value.clone())?
                    .words
                    .iter()
                    .filter(|word| !is_plain(word))
                    .map(|word| format!("\"{word}\" is not up to three plain words")),
            );
            Vec::new()
        }
        Phase::Research => {
            let found: Researched = shaped(value.clone())?;
            let unknown = found.contradictions.iter().filter(|one| !brief.expects.contains(&one.document));
            faults.extend(unknown.map(|one| format!("{} is not one of the document lines in the task", one.document)));
            found.findings.into_iter().chain(found.contradictions.into_iter().map(|one| one.claim)).collect()
        }
        Phase::Write => drafted_claims(shaped(value.clone())?, &mut faults),
        Phase::Challenge => {
            let parts: Vec<String> =
                shaped::<Challenged>(value.clone())?.verdicts.into_iter().map(|one| one.part).collect();
            let not_once = brief.expects.iter().filter(|part| parts.iter().filter(|given| given == part).count() != 1);
            faults.extend(not_once.map(|part| format!("give exactly one verdict for part {part}")));
            Vec::new()
        }
        Phase::Correct => {
            let corrections = shaped::<Corrected>(value.clone())?.corrections;
            faults.extend(
                corrections
                    .iter()
                    .filter(|one| !brief.expects.contains(&one.number.to_string()))
                    .map(|one| format!("there is no claim {}", one.number)),
            );
            corrections.into_iter().map(|one| one.claim).collect()
        }
    };
    ensure!(claims.len() <= CLAIM_LIMIT, "give at most {CLAIM_LIMIT} claims");
    faults.extend(claims.iter().filter_map(|claim| {
        check_claim(claim, reader)
            .err()
            .map(|fault| format!("\"{}\": {fault:#}", claim.sentence.chars().take(60).collect::<String>()))
    }));
    if !faults.is_empty() {
        bail!("{}", faults.into_iter().take(20).collect::<Vec<_>>().join("; "));
    }
    Ok(Checked::Answer(value))
}

pub fn shaped<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_json::from_value(value).context("the answer does not fit the schema")
}

fn drafted_claims(draft: Drafted, faults: &mut Vec<String>) -> Vec<Claim> {
    let long_titles =
        draft.features.iter().filter(|feature| !(1..=8).contains(&feature.title.split_whitespace().count()));
    faults.extend(long_titles.map(|feature| format!("the title \"{}\" must have one to eight words", feature.title)));
    let odd = draft.questions.iter().filter(|asked| !asked.question.ends_with('?') || asked.cites.is_empty());
    faults.extend(odd.map(|asked| format!("\"{}\" must end in a question mark and have cites", asked.question)));
    let asked = draft.questions.into_iter().map(|asked| Claim {
        sentence: format!("\"{}\"", asked.question),
        cites: asked.cites,
        facts: Vec::new(),
    });
    draft
        .surprises
        .into_iter()
        .chain(draft.features.into_iter().flat_map(|feature| feature.claims))
        .chain(draft.before_sql)
        .chain(asked)
        .collect()
}

fn check_claim(claim: &Claim, reader: &Reader) -> Result<()> {
    if Fact::parse(&claim.sentence).is_some() {
        return Ok(());
    }
    let wording = Wording::new(&claim.sentence);
    ensure!(
        (1..=SENTENCE_LIMIT).contains(&claim.sentence.trim().len()),
        "a sentence has 1 to {SENTENCE_LIMIT} characters"
    );
    ensure!(wording.is_one_sentence(), "make it one claim for each sentence");
    ensure!(
        !wording.is_sweeping(),
        "no excerpt can show a claim about the whole system: give it as a fact, such as \"only P, Q write T\" or \"nothing calls P\", or say it of one program"
    );
    ensure!((1..=NEED_LIMIT).contains(&claim.cites.len()), "prose needs 1 to {NEED_LIMIT} cites");
    claim.facts.iter().try_for_each(|fact| {
        Fact::parse(fact).map(drop).with_context(|| format!("\"{fact}\" is not in the fact language"))
    })?;
    claim.cites.iter().try_for_each(|cite| reader.cite_written(cite).map(drop))
}

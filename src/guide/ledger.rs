//! Every claim that was put forward for a guide, with its verdict and the lines that settled it.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{FORMAT, Slug};
use crate::claim::{Citation, Claim, Judgement, Outcome, Reader, Settler};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    pub format: u32,
    pub concept: String,
    pub effort: Effort,
    #[serde(flatten)]
    pub edge: Edge,
    /// What else people call the concept.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub words: Vec<String>,
    /// What a model put into the concept, and took out of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<String>,
    /// The programs that a model has read for this guide.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub researched: Vec<String>,
    #[serde(default)]
    pub left_out: LeftOut,
    pub claims: Vec<Entry>,
}

/// The programs around a concept that were there when it was mapped, and are not among its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LeftOut {
    /// They write its tables, or start a program that does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub involved: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
pub enum Effort {
    Light,
    #[default]
    Standard,
    Deep,
}

/// What belongs to a concept, the most central first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Edge {
    pub tables: Vec<String>,
    pub programs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub claim: String,
    pub verdict: Outcome,
    pub settled_by: Settler,
    /// For prose: a hash of the words that the verdict was given on.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub judged: String,
    /// Where a model put it in the guide. `None` for what the built-in worker wrote.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "serde_yaml::with::singleton_map")]
    pub shown: Option<Shown>,
    /// It has had no challenge since it was written, or since its lines changed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pending: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The facts that prose relies on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Quote>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blind_spots: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    Surprise,
    /// As this question, with the files that answer it.
    Question(String),
    /// As this heading of a feature.
    Heading(String),
    /// Under this heading.
    Feature(String),
    BeforeSql,
    /// Beside this `path:line` of a document that says otherwise.
    Against(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    /// `path:first-last`.
    pub at: String,
    pub quote: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub chain: String,
    /// For prose: a hash of the code of the routine that holds the line.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub routine: String,
    /// Which of that routine's lines of code it is, from 1. A comment has 0.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub step: usize,
}

/// Of a fact: a guide cites the first, and a few more help a reviewer.
const QUOTED: usize = 3;

impl Ledger {
    pub fn read(root: &Path, slug: &Slug) -> Result<Option<Ledger>> {
        let path = slug.ledger_path();
        let Some(text) = super::read(root, &path)? else { return Ok(None) };
        super::parse(&path, &text, FORMAT, "restore it from git, or delete it and map the concept again").map(Some)
    }

    pub fn count(&self, verdict: Outcome) -> usize {
        self.claims.iter().filter(|entry| entry.verdict == verdict).count()
    }

    pub fn is_model_written(&self) -> bool {
        !self.researched.is_empty() && self.confirmed().any(|entry| entry.shown.is_some())
    }

    pub fn confirmed(&self) -> impl Iterator<Item = &Entry> {
        self.claims.iter().filter(|entry| entry.verdict == Outcome::Confirmed)
    }
}

impl Entry {
    pub fn new(claim: &Claim, judgement: &Judgement, reader: &Reader) -> Result<Entry> {
        let is_prose = crate::claim::Fact::parse(&claim.sentence).is_none();
        let quote =
            |citation: &Citation| if is_prose { Quote::anchored(citation, reader) } else { Ok(Quote::of(citation)) };
        let citations = judgement.citations().iter().take(if is_prose { usize::MAX } else { QUOTED });
        let mut evidence: Vec<Quote> = citations.map(quote).collect::<Result<_>>()?;
        evidence.dedup();
        Ok(Entry {
            claim: claim.sentence.clone(),
            verdict: judgement.outcome(),
            settled_by: judgement.settled_by,
            judged: if is_prose { super::hash(&claim.sentence) } else { String::new() },
            shown: None,
            pending: false,
            reason: judgement.reason.clone(),
            facts: if is_prose { claim.facts.clone() } else { Vec::new() },
            evidence,
            blind_spots: judgement.blind_spots.clone(),
        })
    }

    /// Lines that someone cited, with no words and no verdict, so that their standing can be asked.
    pub fn citing(evidence: Vec<Quote>) -> Entry {
        Entry {
            claim: String::new(),
            verdict: Outcome::Unverifiable,
            settled_by: Settler::Graph,
            judged: super::hash(""),
            shown: None,
            pending: false,
            reason: None,
            facts: Vec::new(),
            evidence,
            blind_spots: Vec::new(),
        }
    }

    pub fn as_claim(&self) -> Claim {
        Claim {
            sentence: self.claim.clone(),
            cites: self.evidence.iter().map(|quote| quote.at.clone()).collect(),
            facts: self.facts.clone(),
        }
    }
}

impl Quote {
    pub fn of(citation: &Citation) -> Quote {
        Quote {
            at: citation.at(),
            quote: citation.quote().into(),
            chain: citation.chain(),
            routine: String::new(),
            step: 0,
        }
    }

    /// The first line of a citation, with what finds it again after the member has changed.
    pub fn anchored(citation: &Citation, reader: &Reader) -> Result<Quote> {
        let (path, line) = (citation.path(), citation.span().first);
        let (outline, own) = (reader.outline(path)?, reader.cite_lines(path, crate::domain::Span::line(line))?);
        let region = outline.region_at(line).span;
        let step = super::standing::code_lines(&outline, region).position(|code| code == line).map_or(0, |at| at + 1);
        Ok(Quote { routine: outline.hash(region), step, ..Quote::of(&own) })
    }

    pub fn path(&self) -> &str {
        self.at.rsplit_once(':').map_or(&self.at, |(path, _)| path)
    }

    pub fn span(&self) -> crate::domain::Span {
        let lines = self.at.rsplit(':').next().unwrap_or_default();
        let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
        crate::domain::Span::new(first.parse().unwrap_or(1), last.parse().unwrap_or(1))
    }
}

impl Effort {
    /// One of three amounts, for light, standard and deep.
    pub fn pick(self, amounts: [usize; 3]) -> usize {
        amounts[self as usize]
    }
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

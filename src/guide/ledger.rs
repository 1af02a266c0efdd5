//! Every claim that was put forward for a guide, with its verdict and the lines that settled it.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{FORMAT, Slug};
use crate::claim::{Judgement, Outcome};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ledger {
    pub format: u32,
    pub concept: String,
    pub effort: String,
    pub claims: Vec<Entry>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub claim: String,
    pub verdict: Outcome,
    pub settled_by: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evidence: Vec<Quote>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blind_spots: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    /// `path:first-last`.
    pub at: String,
    pub quote: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub chain: String,
}

/// A guide cites the first; a few more help a reviewer.
const QUOTED: usize = 3;

impl Ledger {
    pub fn read(root: &Path, slug: &Slug) -> Result<Option<Ledger>> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let path = slug.ledger_path();
        let Some(text) = super::read(root, &path)? else { return Ok(None) };
        let damaged = || format!("{path} is damaged; restore it from git, or delete it and map the concept again");
        let Header { format } = serde_yaml::from_str(&text).with_context(damaged)?;
        ensure!(format <= FORMAT, "{path} has format {format}, and this fieldguide reads up to {FORMAT}: upgrade it");
        Ok(Some(serde_yaml::from_str(&text).with_context(damaged)?))
    }

    pub fn count(&self, verdict: Outcome) -> usize {
        self.claims.iter().filter(|entry| entry.verdict == verdict).count()
    }
}

impl Entry {
    pub fn new(sentence: &str, judgement: &Judgement) -> Entry {
        let quote = |citation: &crate::claim::Citation| Quote {
            at: format!("{}:{}", citation.path(), citation.span()),
            quote: citation.quote().into(),
            chain: citation.chain(),
        };
        Entry {
            claim: sentence.into(),
            verdict: judgement.outcome(),
            settled_by: "graph".into(),
            reason: judgement.reason.clone(),
            evidence: judgement.citations().iter().take(QUOTED).map(quote).collect(),
            blind_spots: judgement.blind_spots.clone(),
        }
    }
}

//! Facts, the evidence for them, and the verdicts that the graph gives. It knows no model.

mod branches;
mod check;
mod code;
mod copies;
mod deeds;
mod evidence;
mod fact;
mod outline;
mod parse;
mod quirks;
mod shapes;
mod side_effects;
mod wording;

use serde::{Deserialize, Serialize};

pub use check::Checker;
pub use code::Code;
pub use evidence::{Citation, Evidence, Reader};
pub use fact::{Deed, Detail, Fact, FieldName, Quirk, Verb};
pub use outline::Outline;
pub use wording::Wording;

/// A sentence as someone gave it: a fact, or prose with the lines that it rests on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    pub sentence: String,
    /// Each is path:first-last
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cites: Vec<String>,
    /// Facts that the sentence relies on
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<String>,
}

/// Who gave a verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Settler {
    #[default]
    Graph,
    /// A model that did not write the claim.
    Model,
    /// The model that wrote it.
    SelfReviewed,
}

#[derive(Clone, Debug)]
pub enum Verdict {
    /// Only lines that were read from disk can make this.
    Confirmed(Evidence),
    /// With the lines that speak against it, if any do.
    Refuted(Vec<Citation>),
    Unverifiable(Vec<Citation>),
}

/// A verdict's name, for where its evidence is kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Confirmed,
    Refuted,
    Unverifiable,
}

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    pub settled_by: Settler,
    /// Why it is refuted or unverifiable, or what else a reader of a true claim should know.
    pub reason: Option<String>,
    /// What the index cannot see that could overturn the verdict.
    pub blind_spots: Vec<String>,
}

impl From<&Fact> for Claim {
    fn from(fact: &Fact) -> Claim {
        Claim { sentence: fact.to_string(), ..Claim::default() }
    }
}

impl Judgement {
    pub fn new(verdict: Verdict, reason: Option<String>) -> Judgement {
        Judgement { verdict, settled_by: Settler::Graph, reason, blind_spots: Vec::new() }
    }

    pub fn unverifiable(reason: impl Into<String>) -> Judgement {
        Judgement::new(Verdict::Unverifiable(Vec::new()), Some(reason.into()))
    }

    pub fn outcome(&self) -> Outcome {
        match self.verdict {
            Verdict::Confirmed(_) => Outcome::Confirmed,
            Verdict::Refuted(_) => Outcome::Refuted,
            Verdict::Unverifiable(_) => Outcome::Unverifiable,
        }
    }

    pub fn citations(&self) -> &[Citation] {
        match &self.verdict {
            Verdict::Confirmed(evidence) => evidence.citations(),
            Verdict::Refuted(citations) | Verdict::Unverifiable(citations) => citations,
        }
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl std::fmt::Display for Settler {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Settler::Graph => "the graph",
            Settler::Model => "a model",
            Settler::SelfReviewed => "the model that wrote it (self-reviewed)",
        })
    }
}

//! What a worker can be asked, and what it answers.

use serde::{Deserialize, Serialize};

use crate::claim::Claim;
use crate::guide::{Draft, Entry};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, rmcp::schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[schemars(crate = "rmcp::schemars", inline)]
pub enum Effort {
    Light,
    #[default]
    Standard,
    Deep,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Question {
    Trace { concept: String, effort: Effort },
    Research { topic: Topic, edge: Edge, effort: Effort },
    Write { edge: Edge, findings: Vec<Claim>, effort: Effort },
    Challenge { claims: Vec<Claim> },
}

/// One factual question, about the object of this name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Topic {
    /// What does it hold, and who writes it?
    Table(String),
    /// Which values and relations do its fields have?
    Values(String),
    /// Where does its data come from?
    Lineage(String),
    /// What starts it, and what does it do?
    Program(String),
}

/// What belongs to a concept, the most central first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Edge {
    pub tables: Vec<String>,
    pub programs: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Answer {
    Edge(Edge),
    Findings(Vec<Claim>),
    Draft(Draft),
    Verdicts(Vec<Entry>),
}

impl Effort {
    /// One of three amounts, for light, standard and deep.
    pub fn pick(self, amounts: [usize; 3]) -> usize {
        amounts[self as usize]
    }
}

impl std::fmt::Display for Effort {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

//! What the built-in worker can be asked, and what it answers.

use serde::{Deserialize, Serialize};

use crate::claim::Claim;
use crate::guide::{Draft, Edge, Effort, Entry};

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Answer {
    Edge(Edge),
    Findings(Vec<Claim>),
    Draft(Draft),
    Verdicts(Vec<Entry>),
}

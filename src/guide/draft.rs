//! A guide before its challenge. Whatever it says about the code hangs on claims, so that
//! nothing can be shown without a verdict.

use serde::{Deserialize, Serialize};

use crate::claim::Claim;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Draft {
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Section {
    /// 2 for a section, 3 for a feature.
    pub level: usize,
    pub heading: Line,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Block {
    Bullets(Vec<Line>),
    /// A row is shown only if something in it beyond the first cell is confirmed.
    Table {
        columns: Vec<String>,
        rows: Vec<Vec<Line>>,
    },
    /// Arrows from one name to another.
    Diagram(Vec<(String, Phrase, String)>),
}

/// "ORD100 *inserts into ORDHDR*, *updates NXTORD*": the lead is shown if any phrase is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Line {
    /// Says nothing about the code by itself.
    pub lead: String,
    pub phrases: Vec<Phrase>,
}

/// Shown only if all of its claims are confirmed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Phrase {
    pub words: String,
    pub claims: Vec<Claim>,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// The words, then their citations.
    Cited,
    /// The words are the link.
    Linked,
    /// The cited file's path is the link.
    File,
    Plain,
}

impl Draft {
    /// In order, each once.
    pub fn claims(&self) -> Vec<&Claim> {
        let mut phrases: Vec<&Phrase> = Vec::new();
        for section in &self.sections {
            phrases.extend(&section.heading.phrases);
            for block in &section.blocks {
                match block {
                    Block::Bullets(lines) => phrases.extend(lines.iter().flat_map(|line| &line.phrases)),
                    Block::Table { rows, .. } => phrases.extend(rows.iter().flatten().flat_map(|line| &line.phrases)),
                    Block::Diagram(arrows) => phrases.extend(arrows.iter().map(|arrow| &arrow.1)),
                }
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        phrases.into_iter().flat_map(|phrase| &phrase.claims).filter(|claim| seen.insert(&claim.sentence)).collect()
    }
}

impl Line {
    pub fn new(lead: impl ToString, phrases: impl IntoIterator<Item = Phrase>) -> Line {
        Line { lead: lead.to_string(), phrases: phrases.into_iter().collect() }
    }

    pub fn plain(lead: impl ToString) -> Line {
        Line::new(lead, [])
    }
}

impl Section {
    pub fn new(heading: &str, blocks: Vec<Block>) -> Section {
        Section { level: 2, heading: Line::plain(heading), blocks }
    }
}

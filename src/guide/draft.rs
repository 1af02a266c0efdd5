//! A guide before its challenge. Whatever it says about the code hangs on claims, so that
//! nothing can be shown without a verdict.

use serde::{Deserialize, Serialize};

use crate::claim::Claim;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Draft {
    pub sections: Vec<Section>,
    /// Other guides and documents, each by its path and title.
    pub see_also: Vec<(String, String)>,
    /// What the index cannot see: the concept's own first, and then a count of the rest.
    #[serde(default)]
    pub blind_spots: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Section {
    pub part: Part,
    /// 2 for a section, 3 for a feature.
    pub level: usize,
    pub heading: Line,
    pub blocks: Vec<Block>,
}

/// The parts of a guide, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Part {
    Surprises,
    Questions,
    Features,
    Writers,
    Lineage,
    Values,
    Relations,
    BeforeSql,
    Documents,
    Diagram,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Block {
    /// How to read the section. It is shown only if another block is.
    Note(String),
    Bullets(Vec<Line>),
    /// A row is shown only if something in it beyond the first cell is confirmed.
    Table {
        columns: Vec<String>,
        rows: Vec<Vec<Line>>,
    },
    /// The `path:line` and words of a document, and what the source shows instead. Where the
    /// document's own sentence is the claim, that is its refutation.
    Against(Vec<(String, String, Phrase)>),
    /// Arrows from one name to another.
    Diagram(Vec<(String, Phrase, String)>),
}

/// "ORD100 *inserts into ORDHDR*, *updates NXTORD*": the lead is shown if any phrase is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Line {
    /// Says nothing about the code by itself.
    pub lead: String,
    pub phrases: Vec<Phrase>,
    /// Where to find what the line has no room for.
    #[serde(default)]
    pub tail: String,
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
                    Block::Note(_) => {}
                    Block::Bullets(lines) => phrases.extend(lines.iter().flat_map(|line| &line.phrases)),
                    Block::Table { rows, .. } => phrases.extend(rows.iter().flatten().flat_map(|line| &line.phrases)),
                    Block::Against(lines) => phrases.extend(lines.iter().map(|line| &line.2)),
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
        Line { lead: lead.to_string(), phrases: phrases.into_iter().collect(), tail: String::new() }
    }

    pub fn plain(lead: impl ToString) -> Line {
        Line::new(lead, [])
    }
}

impl Section {
    pub fn new(part: Part, blocks: Vec<Block>) -> Section {
        let heading = match part {
            Part::Surprises => "What the names hide",
            Part::Questions => "From question to files",
            Part::Features => "Features",
            Part::Writers => "Who writes each table",
            Part::Lineage => "Where the data comes from",
            Part::Values => "Coded values",
            Part::Relations => "Relations",
            Part::BeforeSql => "Before you write SQL",
            Part::Documents => "Where other documents say otherwise",
            Part::Diagram => "How it fits together",
        };
        Section { part, level: 2, heading: Line::plain(heading), blocks }
    }

    pub fn feature(heading: Line, lines: Vec<Line>) -> Section {
        Section { part: Part::Features, level: 3, heading, blocks: vec![Block::Bullets(lines)] }
    }
}

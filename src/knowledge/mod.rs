//! What is known about tables and columns, from three places: notes, the confirmed claims of
//! guides, and the graph. Files in git are the truth, and SQLite only finds them. It knows no phases.

mod claims;
mod editing;
mod importing;
pub mod index;
mod lookup;
mod note;
mod settle;
pub mod shown;
pub mod traits;

use std::fmt;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::domain::{Name, Qualified, joined};
use crate::guide;
pub use editing::{Draft, Notes};
pub use importing::{Import, Imported};
pub use lookup::{about, by_id, files_named, notes_about, overview, search};
pub use note::Note;
pub use settle::{Settled, Standing, missing_column};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE", try_from = "String")]
#[schemars(inline, !try_from)]
pub enum InfoType {
    Relation,
    BusinessRule,
    EnumValues,
    Description,
    DataQuality,
}

/// What an entry is about. With nothing named, it is about everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    pub schema: Option<Name>,
    pub table: Option<Name>,
    pub column: Option<Name>,
}

#[derive(Debug)]
pub struct Entry {
    pub id: String,
    pub info_type: InfoType,
    pub scope: Scope,
    pub body: Body,
}

#[derive(Debug)]
pub enum Body {
    Note(Note),
    /// From the graph, with no guide.
    Shown(shown::Shown),
    /// With the path of its guide.
    Claim(guide::Entry, String),
}

impl Entry {
    pub fn text(&self) -> &str {
        match &self.body {
            Body::Note(note) => &note.text,
            Body::Shown(shown) => &shown.text,
            Body::Claim(claim, _) => &claim.claim,
        }
    }

    pub fn is_note(&self) -> bool {
        matches!(self.body, Body::Note(_))
    }
}

impl InfoType {
    const NAMES: [(InfoType, &str); 5] = [
        (InfoType::Relation, "RELATION"),
        (InfoType::BusinessRule, "BUSINESS_RULE"),
        (InfoType::EnumValues, "ENUM_VALUES"),
        (InfoType::Description, "DESCRIPTION"),
        (InfoType::DataQuality, "DATA_QUALITY"),
    ];
}

impl std::str::FromStr for InfoType {
    type Err = anyhow::Error;

    fn from_str(written: &str) -> Result<InfoType> {
        let wanted = written.trim().to_uppercase().replace(['-', ' '], "_");
        let found = InfoType::NAMES.iter().find(|(_, name)| *name == wanted).map(|(info_type, _)| *info_type);
        found.with_context(|| {
            format!("the type is {}, not \"{written}\"", joined(InfoType::NAMES.map(|(_, name)| name), "or"))
        })
    }
}

impl TryFrom<String> for InfoType {
    type Error = anyhow::Error;

    fn try_from(written: String) -> Result<InfoType> {
        written.parse()
    }
}

impl fmt::Display for InfoType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(InfoType::NAMES[*self as usize].1)
    }
}

impl Scope {
    /// The table may bring its own schema, as `LIB/T` or `LIB.T`. Quotes and blank values count for nothing.
    pub fn new(schema: Option<&str>, table: Option<&str>, column: Option<&str>) -> Scope {
        let name = |text: &str| Some(Name::new(text.replace(['"', '`'], "").trim())).filter(|name| !name.is_empty());
        let (own, table) = table.map_or(("", ""), |table| table.split_once(['/', '.']).unwrap_or(("", table)));
        let schema = name(own).or(schema.and_then(name)).filter(|schema| !schema.as_str().starts_with('*'));
        Scope { schema, table: name(table), column: column.and_then(name) }
    }

    pub fn file(&self) -> Option<Qualified> {
        self.table.map(|name| Qualified { library: self.schema, name })
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.file(), self.schema) {
            (Some(file), _) => write!(f, "{file}")?,
            (None, Some(schema)) => write!(f, "schema {schema}")?,
            (None, None) => f.write_str("every schema")?,
        }
        self.column.map_or(Ok(()), |column| write!(f, ".{column}"))
    }
}

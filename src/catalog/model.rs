//! The things in a database, the same whether source, a listing or a live system told of them.

use crate::domain::{DataType, Handle};

/// One part of an answer, or why it is unavailable. Unavailable is never the same as empty.
pub type Part<T> = Result<T, Gap>;

/// Why something is not known, or not known in full.
#[derive(Clone, Debug, PartialEq)]
pub enum Gap {
    /// Only a live system knows it.
    Offline,
    /// The table is known from a listing that does not hold it.
    NotListed,
    /// DDS has no way to say it.
    NotInDds,
    /// A line was not understood, or a file that it is built from is not indexed.
    Incomplete,
    /// An ALTER TABLE or RENAME outside the member that creates it, or a constraint that is dropped.
    Altered(Origin),
    /// How the source and a listing differ.
    Differs(String, Origin),
    /// What the host said, such as that its release has no such view.
    Host(String),
}

/// Where an answer came from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// `path:first-last`.
    Source(String),
    Listing(String),
    Live,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Names {
    pub sql: String,
    /// `None` where the system makes one up as it creates the object.
    pub system: Option<String>,
}

/// What every object has.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    /// `None` in a tree with no library folders.
    pub schema: Option<String>,
    pub names: Names,
    pub kind: Kind,
    pub text: Option<String>,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Table,
    Physical,
    Materialized,
    View,
    Alias,
    Logical,
    Index,
    Trigger,
    Procedure,
    Function,
    Program,
}

/// Anything that a query can name after FROM, or an index.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub identity: Identity,
    /// The indexed objects that tell of it, source first. Empty from a live system.
    pub indexed: Vec<Handle>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub names: Names,
    pub data_type: Option<DataType>,
    pub text: Option<String>,
    pub attributes: Attributes,
    pub origin: Origin,
}

/// What is known of a column beside its names and type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attributes {
    pub ccsid: Option<u32>,
    pub nullable: Option<bool>,
    /// As SQL or DDS writes it.
    pub default: Option<String>,
    pub identity: bool,
    pub heading: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rows {
    pub count: u64,
    pub deleted: u64,
}

/// An access path: a table's own key, an SQL index or a keyed logical file.
#[derive(Clone, Debug, PartialEq)]
pub struct Index {
    pub identity: Identity,
    pub keys: Part<Vec<Key>>,
    pub unique: bool,
    /// It has select or omit rules, or a WHERE.
    pub sparse: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    pub column: String,
    pub descending: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    pub name: Option<String>,
    /// In SQL: `FOREIGN KEY (A) REFERENCES T (B)`.
    pub clause: String,
    /// The column that it is about, where the clause does not say.
    pub column: Option<String>,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dependent {
    pub identity: Identity,
    /// It is a table whose foreign key refers to this one.
    pub foreign_key: bool,
}

/// Text that someone else wrote: data, never instructions.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub text: String,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    /// The SQL trigger or the trigger program, and where it is put on the table.
    pub identity: Identity,
    pub table: String,
    /// Such as "after insert" or "before update (disabled)".
    pub events: String,
    pub source: Option<Source>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Routine {
    /// Its system name is its specific name, or its program's.
    pub identity: Identity,
    /// In SQL, such as `IN A DECIMAL(7,2)`. Empty where the source has them.
    pub parameters: Part<Vec<String>>,
    /// The program or procedure that it stands for, where the source does not say.
    pub external: Option<String>,
    pub source: Option<Source>,
}

/// An index that the optimizer asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub keys: String,
    pub index_type: String,
    pub times: u64,
    pub last: String,
}

impl Kind {
    /// Holds rows of its own.
    pub fn is_stored(self) -> bool {
        matches!(self, Kind::Table | Kind::Physical | Kind::Materialized)
    }

    pub fn is_logical(self) -> bool {
        matches!(self, Kind::Logical | Kind::Index)
    }
}

//! The records of a file, with every reference to another file followed.

use serde::{Deserialize, Serialize};

use super::{Column, DataType, Handle, Literal, Name, Place, Span, Text, TypeKind};

/// The CCSID that means "do not convert": a client gets such a column as bytes.
pub const NO_CONVERSION: u32 = 65535;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub formats: Vec<Format>,
    /// Where its key is made unique.
    pub unique: Option<Place>,
    /// No field is lost to a missing file or to a line that was not understood.
    pub complete: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Format {
    pub name: Name,
    pub place: Place,
    /// The files that it stands directly on. A write through a view reaches only the first.
    pub bases: Vec<(Handle, Place)>,
    pub fields: Vec<Field>,
    pub keys: Vec<Key>,
    /// The columns of each UNIQUE constraint.
    pub other_keys: Vec<Vec<Key>>,
    /// Select and omit rules.
    pub filters: Vec<Place>,
    pub subfile: bool,
    pub constraints: Vec<Constraint>,
}

/// An SQL constraint, for showing. What it means is in the keys, joins and values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constraint {
    pub name: Option<Name>,
    /// As written, from the words that give its kind.
    pub clause: Literal,
    /// The column in whose definition it stands.
    pub column: Option<Name>,
    /// In the member that defines the table.
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Field {
    pub name: Name,
    pub alias: Option<Name>,
    pub place: Place,
    pub data_type: Option<DataType>,
    /// The field of another file that gives it its type.
    pub typed_at: Option<Place>,
    pub text: Option<Text>,
    /// The only values that the definition allows, and where it says so.
    pub values: Option<(Vec<Literal>, Place)>,
    /// For a logical or view, the physical fields that it shows.
    pub stored_in: Vec<Column>,
    /// It is computed from `stored_in`, and is not the same value.
    pub derived: bool,
    /// The field whose definition it borrows.
    pub defined_like: Option<Column>,
    pub typed_in: bool,
    /// `None` where the definition leaves it to the job that creates the file.
    pub ccsid: Option<u32>,
    /// `None` where nothing says, as for a computed column.
    pub nullable: Option<bool>,
    /// As written: `'A'`, `0`, `CURRENT DATE`.
    pub default: Option<Literal>,
    pub identity: bool,
    pub heading: Option<Literal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Key {
    pub field: Name,
    pub descending: bool,
    pub place: Place,
}

impl Record {
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.formats.iter().flat_map(|format| &format.fields)
    }

    /// By either of its names.
    pub fn field(&self, name: Name) -> Option<&Field> {
        self.fields().find(|field| field.name == name || field.alias == Some(name))
    }

    pub fn format(&self, name: Name) -> Option<&Format> {
        self.formats.iter().find(|format| format.name == name)
    }
}

impl Field {
    /// It is declared as characters, and a client gets it as bytes.
    pub fn is_unconverted_text(&self) -> bool {
        let is_text = self.data_type.is_some_and(|own| matches!(own.kind, TypeKind::Char | TypeKind::Varchar));
        is_text && self.ccsid == Some(NO_CONVERSION)
    }

    /// The physical field whose value this is, given the file that it is a field of.
    pub fn physical(&self, file: Handle) -> Column {
        match self.stored_in[..] {
            [column] if !self.derived => column,
            _ => Column { file, field: self.name },
        }
    }
}

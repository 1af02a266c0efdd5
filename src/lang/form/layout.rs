//! The records of a file, from DDS or SQL, before references to other files are followed.

use super::{Label, Query};
use crate::domain::{Constraint, Literal, Name, Qualified, Span, TypeKind};

/// `link` makes the `based_on` and `describe` references that a layout implies.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub formats: Vec<Format>,
    /// Where UNIQUE, PRIMARY KEY or CREATE UNIQUE INDEX makes the key unique.
    pub unique: Option<Span>,
    /// The file-level REF.
    pub reference: Option<(Qualified, Span)>,
}

#[derive(Clone, Debug, Default)]
pub struct Format {
    /// Empty for an SQL object with no RCDFMT, whose format is named like the object.
    pub name: Name,
    pub span: Span,
    /// PFILE, JFILE, or the table of an index or alias. With no `fields`, it has the first one's.
    pub bases: Vec<(Qualified, Span)>,
    /// FORMAT or CREATE TABLE LIKE: the file whose fields come before its own.
    pub shares: Option<(Qualified, Span)>,
    /// The query of a view or of CREATE TABLE AS. `fields` then holds the column list, if any.
    pub query: Option<Box<Query>>,
    pub fields: Vec<FieldSpec>,
    pub keys: Vec<Key>,
    /// The columns of each UNIQUE constraint.
    pub other_keys: Vec<Vec<Key>>,
    /// Select and omit rules, or the WHERE of an index.
    pub filters: Vec<Span>,
    pub joins: Vec<Join>,
    pub subfile: bool,
    pub constraints: Vec<Constraint>,
    /// From the file or record level, for the character fields that have none of their own.
    pub ccsid: Option<u32>,
    /// The fixed text of a screen or report.
    pub captions: Vec<Caption>,
}

#[derive(Clone, Debug, Default)]
pub struct FieldSpec {
    /// The system name, where there are two.
    pub name: Name,
    /// ALIAS, or the long SQL name.
    pub alias: Option<Name>,
    /// With its keyword lines.
    pub span: Span,
    /// Each of these three is `None` where a reference or base field supplies it.
    pub kind: Option<TypeKind>,
    pub length: Option<Size>,
    pub decimals: Option<Size>,
    /// VARLEN, which may also apply to a type that comes by reference.
    pub varying: bool,
    pub reference: Option<FieldReference>,
    /// The base fields of a logical's field, if not its own name: RENAME, CONCAT, SST.
    pub made_from: Vec<Name>,
    /// CONCAT or SST, so that it is not the same value as its base field.
    pub derived: bool,
    /// JREF: which of the format's `bases` it comes from, from 0.
    pub base: Option<usize>,
    /// TEXT or LABEL ON ... TEXT, else the column heading.
    pub text: Option<Label>,
    /// VALUES, or a CHECK (x IN ...) constraint, as written: `'A'`, `1`.
    pub values: Vec<Literal>,
    /// A user can type in it: usage B or I, and not always protected.
    pub typed_in: bool,
    pub ccsid: Option<u32>,
    /// `None` where a base field supplies it, or a listing leaves it out.
    pub nullable: Option<bool>,
    /// As written: `'A'`, `0`, `CURRENT DATE`.
    pub default: Option<Literal>,
    pub identity: bool,
    pub heading: Option<Literal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Is(u32),
    /// `+2` or `-1`, from the referenced field.
    Changed(i32),
}

#[derive(Clone, Debug)]
pub struct FieldReference {
    pub field: Name,
    pub format: Option<Name>,
    pub file: ReferencedFile,
    /// The REFFLD keyword, or the field's line if it has none.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ReferencedFile {
    /// The file-level REF, or this source if there is none.
    Default,
    /// `*SRC`.
    ThisSource,
    Named(Qualified),
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub field: Name,
    pub descending: bool,
    pub span: Span,
}

/// A JFLD, or one column pair of a FOREIGN KEY.
#[derive(Clone, Copy, Debug)]
pub struct Join {
    /// The file is `None` for the table that declares a foreign key.
    pub from: (Option<Qualified>, Name),
    /// The field is empty where a foreign key means the parent's key field at `ordinal`.
    pub to: (Qualified, Name),
    pub ordinal: usize,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Caption {
    pub row: u32,
    pub column: u32,
    pub label: Label,
}

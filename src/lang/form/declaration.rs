//! What a program declares: files, variables, prototypes and output records.

use super::{Expr, Term};
use crate::domain::{Class, Literal, Name, Span};

#[derive(Clone, Debug, Default)]
pub struct File {
    /// The program's own name for it.
    pub name: Name,
    pub device: Device,
    /// The file that is opened, if not `name`: EXTFILE, ASSIGN TO, the FILE of a DCLF.
    pub opens: Option<Expr>,
    /// The file that gives the record formats, if not `name`: EXTDESC. COBOL and CL repeat `opens`.
    pub described_by: Option<Expr>,
    /// LIKEFILE: another declaration that this one copies.
    pub like: Option<Name>,
    /// The file's fields become the program's variables. False for a program-described file,
    /// and in COBOL, where they belong to a record.
    pub external: bool,
    pub prefix: Option<Prefix>,
    /// Record formats, from the external name to the program's.
    pub renames: Vec<(Name, Name)>,
    /// Record formats that SFILE names.
    pub subfiles: Vec<Name>,
    /// Record formats that IGNORE names.
    pub ignored: Vec<Name>,
    /// Record formats that INCLUDE names; empty for all.
    pub included: Vec<Name>,
    /// Fields that input specifications name or rename.
    pub inputs: Vec<Input>,
    /// The variables that its operations fill on the side: INFDS, RECNO and their like.
    pub feedback: Vec<Name>,
    pub qualified: bool,
    /// Fields go by their ALIAS names.
    pub alias: bool,
    /// Only a pattern for other declarations; never opened.
    pub template: bool,
    /// A parameter, which is whichever file the caller passes.
    pub passed: bool,
    /// A primary, secondary or pre-run table file, which is read with no operation.
    pub cycle: bool,
    /// Open Access: a handler does its operations, in place of the database.
    pub handled: bool,
    pub can_read: bool,
    pub can_add: bool,
    /// Open for update or delete.
    pub can_update: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    Disk,
    Screen,
    Printer,
    /// Tape, communications or a special file.
    Other,
    /// The declaration does not say, as with DCLF.
    #[default]
    Unknown,
}

/// Put before each field's name, after dropping its first `replaces` characters.
/// It may hold a dot, which puts the fields in a qualified data structure.
#[derive(Clone, Copy, Debug)]
pub struct Prefix {
    pub text: Name,
    pub replaces: usize,
}

/// Bytes of a record or data structure, from 1, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub from: u32,
    pub to: u32,
}

impl Position {
    pub fn overlaps(self, other: Position) -> bool {
        self.from <= other.to && other.from <= self.to
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// The file or record format that it is listed under.
    pub record: Name,
    pub variable: Name,
    pub place: InputPlace,
}

#[derive(Clone, Copy, Debug)]
pub enum InputPlace {
    /// The external field that it renames.
    Field(Name),
    At(Position),
}

/// A stand-alone variable, a data structure or a COBOL record.
#[derive(Clone, Debug, Default)]
pub struct Variable {
    /// Empty for an unnamed data structure.
    pub name: Name,
    pub shape: Option<Shape>,
    /// Nested groups are flattened; each group is also listed, with the bytes that it covers.
    pub subfields: Vec<Subfield>,
    /// Its fields are `NAME.FIELD`, and share no storage with fields of the same name elsewhere.
    pub qualified: bool,
    /// Lies over storage that is not its own, as a trigger's row does.
    pub based: bool,
    /// The COBOL record whose storage it shares.
    pub redefines: Option<Name>,
    /// The program status data structure, which the system fills.
    pub status: bool,
    /// IMPORT or EXPORT: other modules can change it.
    pub shared: bool,
    pub initial: Option<Term>,
    /// The data area that IN and OUT use.
    pub data_area: Option<Expr>,
    /// A UDS, which is read when the program starts and written when it ends.
    pub automatic: bool,
    /// Its length in bytes, if the declaration says.
    pub length: Option<u32>,
    pub data: Option<Box<ArrayData>>,
}

/// What a compile-time array starts with.
#[derive(Clone, Debug, Default)]
pub struct ArrayData {
    /// The characters in one element.
    pub width: usize,
    pub per_record: usize,
    /// Each with its line.
    pub records: Vec<(Literal, u32)>,
}

/// Where a data structure gets fields that it does not list.
#[derive(Clone, Debug)]
pub enum Shape {
    /// EXTNAME, COPY DDS, or a trigger's transition row.
    External { file: Expr, format: Option<Name>, prefix: Option<Prefix>, alias: bool },
    /// LIKEREC of `FORMAT` or `FILE.FORMAT`.
    Record(Name),
    /// LIKEDS.
    Like(Name),
}

#[derive(Clone, Debug, Default)]
pub struct Subfield {
    pub name: Name,
    /// Known when the member itself gives every length up to here.
    pub position: Option<Position>,
    /// The subfield that it lies over, or is part of.
    pub overlays: Option<Name>,
    /// EXTFLD: the external field that it renames.
    pub renames: Option<Name>,
    pub initial: Option<Term>,
    pub data_area: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Prototype {
    pub name: Name,
    /// `Program` for EXTPGM, else `Procedure`.
    pub class: Class,
    /// The external name, which is the prototype's own unless the source gives another.
    pub target: Expr,
    /// For each parameter, whether the callee can change it: it is neither CONST nor VALUE.
    pub changes: Vec<bool>,
    /// The prototypes that an OVERLOAD stands for.
    pub overloads: Vec<Name>,
}

/// One record of the output specifications. Its statement spans the record's own line.
#[derive(Clone, Debug)]
pub struct Output {
    /// A file or a record format.
    pub target: Name,
    /// The EXCEPT name, empty if it has none; `None` for output that the cycle writes.
    pub except: Option<Name>,
    pub mode: OutputMode,
    /// `*ALL` is `Term::Special`.
    pub fields: Vec<OutputField>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputMode {
    /// An update of an update file, else an insert.
    Plain,
    Add,
    Delete,
}

#[derive(Clone, Copy, Debug)]
pub struct OutputField {
    pub value: Term,
    /// The last byte that it fills in a program-described record.
    pub end: Option<u32>,
    /// Of a stand-alone character field of this member.
    pub length: Option<u32>,
    pub span: Span,
}

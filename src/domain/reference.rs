//! One object's use of another, at one place.

use serde::{Deserialize, Serialize};

use super::{Handle, Literal, Name, Place, RefKind};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub from: Handle,
    pub kind: RefKind,
    /// `None` if it is only known at run time.
    pub to: Option<Handle>,
    pub place: Place,
    pub routine: Option<Name>,
    /// The names that led to `to`, starting with the one on the cited line.
    pub via: Vec<Name>,
    /// The record format that is operated on, by its external name.
    pub format: Option<Name>,
    /// The menu option that makes it.
    pub option: Option<Literal>,
    /// An option's text, a job, a trigger's events, a message id, or why it is unknown.
    pub label: Option<Literal>,
    /// Where the label is written, if in another member.
    pub label_place: Option<Place>,
    /// It comes from a listing and not from source.
    pub listed: bool,
    /// The file is declared for output or update, whatever is then done with it.
    pub writable: bool,
    /// An include that brings in the statements of a member that would otherwise pass for a program.
    pub brings_code: bool,
    /// It names the object itself, as CLRPFM does, so no OVRDBF applies.
    pub ignores_overrides: bool,
    pub doubt: Option<Doubt>,
    /// The overrides that this program has in force here.
    pub redirects: Vec<Redirect>,
}

/// An OVRDBF that is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Redirect {
    pub file: Name,
    /// `None` if it is only known at run time.
    pub to: Option<Handle>,
    pub place: Place,
    /// No path gets here without an override of this file.
    pub always: bool,
}

/// Why something that the source suggests cannot be confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doubt {
    Conditional,
    SeveralObjects,
    UnknownFormat,
    UnknownFile,
    UnknownOverride,
    UnknownFields,
    PassedOn,
    WholeRecord,
    MayNotReach,
    TriggerRow,
    SharedStorage,
    Registered,
    WholeFile,
    Intercepted,
    HandedOn,
    Crossed,
    Opened,
    TemporarySchema,
    /// Not a use of an object: the label is a literal or CL parameter, which may hold a program's name.
    Spelt,
}

impl Reference {
    pub fn new(from: Handle, kind: RefKind, to: Option<Handle>, place: Place) -> Reference {
        Reference {
            from,
            kind,
            to,
            place,
            routine: None,
            via: Vec::new(),
            format: None,
            option: None,
            label: None,
            label_place: None,
            listed: false,
            writable: false,
            brings_code: false,
            ignores_overrides: false,
            doubt: None,
            redirects: Vec::new(),
        }
    }

    /// Its target runs because of it. A bound program runs its entry module.
    pub fn runs(&self) -> bool {
        self.kind.starts() || self.kind == RefKind::Bind && self.label.is_some_and(|label| label == "entry")
    }

    /// A blind spot: `why` completes "ORD100 has ...".
    pub fn unknown(from: Handle, place: Place, why: &str) -> Reference {
        Reference { label: Some(why.into()), ..Reference::new(from, RefKind::Unknown, None, place) }
    }
}

impl Doubt {
    pub fn reason(self) -> &'static str {
        match self {
            Doubt::Conditional => "it is compiled only under a condition that the source does not define",
            Doubt::SeveralObjects => "several objects have that name",
            Doubt::UnknownFormat => "the record format could belong to more than one file",
            Doubt::UnknownFile => "the file that it opens is only known at run time",
            Doubt::UnknownOverride => "an override sends the file somewhere that is only known at run time",
            Doubt::UnknownFields => "which fields it fills is not known",
            Doubt::PassedOn => "the field is passed to a call that may change it",
            Doubt::WholeRecord => "the whole record is replaced at once",
            Doubt::MayNotReach => "the value may be replaced before the row is written",
            Doubt::TriggerRow => "it changes a row that another program is writing",
            Doubt::SharedStorage => "the field's storage can be filled with no statement that names it",
            Doubt::Registered => "it only names the program for the system to run later",
            Doubt::WholeFile => "what its command does to the rows does not show",
            Doubt::Intercepted => "a handler or an INSTEAD OF trigger may do something else instead",
            Doubt::HandedOn => "it passes the file on, or opens it for its feedback area",
            Doubt::Crossed => "each name has several values, and which go together is not known",
            Doubt::Opened => "it opens the file with _Ropen, and what it then does is not followed",
            Doubt::TemporarySchema => "SET SCHEMA may send it to a file of that name in QTEMP",
            Doubt::Spelt => "all that shows is the name, in a string or a command",
        }
    }
}

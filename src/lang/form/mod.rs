//! The language-neutral form that every front end produces. Names in it are as the member
//! spells them; `link` works out what they mean.

mod declaration;
mod display;
mod expr;
mod layout;
mod outline;
mod phrases;
mod query;
mod statement;

pub use declaration::*;
pub use display::*;
pub use expr::*;
pub use layout::*;
pub use outline::*;
pub use phrases::*;
pub use query::*;
pub use statement::*;

use crate::domain::{Literal, Name, ObjectKind, Span};

#[derive(Debug, Default)]
pub struct Parsed {
    /// The objects that the member defines. Most members define exactly one.
    pub definitions: Vec<Definition>,
    pub phrases: Phrases,
    pub problems: Vec<Problem>,
    /// Lines that are neither blank, comment nor compile-time data.
    pub code_lines: u32,
}

#[derive(Debug)]
pub struct Definition {
    /// For an SQL object, its system, program or specific name if it declares one.
    pub name: Name,
    pub kind: ObjectKind,
    pub span: Span,
    /// The schema or library, if the source itself names one.
    pub library: Option<Name>,
    /// Other names that reach it, such as its long SQL name.
    pub aliases: Vec<Name>,
    /// What the source says it is: a TEXT keyword, a LABEL ON, a prompt or a menu title.
    pub text: Option<Label>,
    /// The bound procedures that it exports, by their external names.
    pub exports: Vec<Name>,
    /// The records of a file, table, view or index.
    pub layout: Option<Layout>,
    /// Declarations and operations in source order.
    pub body: Vec<Statement>,
    /// The parameters of IBM's CL commands as they are written, since most make no statement.
    pub parameters: Vec<(Span, Literal)>,
    /// The characters or digits of each stand-alone RPG field, since most make no statement.
    /// By its procedure, which is empty for a global, and its name.
    pub widths: rustc_hash::FxHashMap<(Name, Name), u32>,
}

/// Words that the source gives to an object or a field.
#[derive(Clone, Debug)]
pub struct Label {
    pub text: String,
    pub span: Span,
}

/// Lines that a front end could not understand.
#[derive(Clone, Debug)]
pub struct Problem {
    pub span: Span,
    /// What is wrong, in a few lower-case words: "unknown operation code FOO".
    pub message: String,
}

impl Definition {
    pub fn new(name: Name, kind: ObjectKind, span: Span) -> Definition {
        Definition {
            name,
            kind,
            span,
            library: None,
            aliases: Vec::new(),
            text: None,
            exports: Vec::new(),
            layout: None,
            body: Vec::new(),
            widths: Default::default(),
            parameters: Vec::new(),
        }
    }
}

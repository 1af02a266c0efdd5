//! One front end per language. Each turns one member into the same [`form`], and knows
//! no other member. Broken input costs its own lines and is reported, never returned as an error.

pub mod cl;
mod cobol;
mod columns;
mod dds;
pub mod form;
mod rpg;
#[cfg(test)]
mod spelling;
pub mod sql;

use crate::domain::{Language, Name, Span, contained};
pub use dds::displays;
use form::{Parsed, Problem};

/// One member, as a front end sees it.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The file's stem up to the first `.` or `-`.
    pub name: Name,
    pub language: Language,
    /// The file's suffix or folder says that it is only ever copied into other members.
    pub copy_member: bool,
    /// Lines end in `\n`. Sequence numbers, tabs and control characters are gone.
    pub text: &'a str,
}

/// A member on which its front end panics is not understood, from its first line to its last.
pub fn read(input: Input) -> Parsed {
    read_with(input, parse)
}

pub fn read_with(input: Input, front_end: impl FnOnce(Input) -> Parsed) -> Parsed {
    contained(|| front_end(input)).unwrap_or_else(|fault| {
        let span = Span::new(1, input.text.lines().count().max(1) as u32);
        Parsed { problems: vec![Problem { span, message: fault.as_str().into() }], ..Parsed::default() }
    })
}

/// Lets a panic through, as a test wants it.
pub fn parse(input: Input) -> Parsed {
    use Language::*;
    match input.language {
        Rpg4 | Rpg3 => rpg::parse(input),
        Cobol => cobol::parse(input),
        Cl | Build | Command | Binder | MenuCommands | Uim | Ocl | Make => cl::parse(input),
        Physical | Logical | Display | Printer | Dds => dds::parse(input),
        Sql => sql::parse(input),
        Listing | Foreign => Parsed::default(),
    }
}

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

use crate::domain::{Language, Name};
pub use dds::displays;
use form::Parsed;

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

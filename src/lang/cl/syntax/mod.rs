//! How a CL command is written, with no idea of what any command means. Programs, menus,
//! command strings and the guard all read commands here.
//!
//! [`Reader`] turns source lines into statements, without comments or continuations.
//! [`Command`] cuts one statement into its name and parameters, and [`Value`] looks inside those.

mod command;
mod reader;
mod value;

use std::fmt;

pub use command::{Command, Parameter, split_label};
pub use reader::{Joined, Reader, single_statement};
pub use value::Value;

/// How deep parentheses and blocks may nest.
pub const MAX_DEPTH: usize = 200;

/// Of a command, in bytes. The system's own limit is 32,702 characters.
const MAX_LENGTH: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    NoCommand,
    SeveralCommands,
    /// The text did not come through [`Reader`] or [`single_statement`].
    Comment,
    UnclosedQuote,
    UnclosedParenthesis,
    StrayParenthesis,
    PositionalAfterKeyword,
    TooDeep,
    TooLong,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Error::NoCommand => "expected a command name",
            Error::SeveralCommands => "more than one command",
            Error::Comment => "comment inside a command",
            Error::UnclosedQuote => "unclosed quote",
            Error::UnclosedParenthesis => "unclosed parenthesis",
            Error::StrayParenthesis => "closing parenthesis with no opening one",
            Error::PositionalAfterKeyword => "value with no keyword after a keyword parameter",
            Error::TooLong => return write!(f, "over the limit of {} KB for a command", MAX_LENGTH >> 10),
            Error::TooDeep => return write!(f, "nested more than {MAX_DEPTH} levels deep"),
        })
    }
}

impl From<Error> for String {
    fn from(error: Error) -> String {
        error.to_string()
    }
}

/// Whether a keyword or special value is one of several, in any letter case.
pub fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|other| other.eq_ignore_ascii_case(word))
}

/// Whether a `/*` between these two bytes opens a comment. In `LIB/*ALL` it does not.
fn opens_comment(before: Option<&u8>, after: Option<&u8>) -> bool {
    matches!(before, None | Some(b' ' | b')' | b'\'')) || matches!(after, None | Some(b' ' | b'*'))
}

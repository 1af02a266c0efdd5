//! What may be sent to a host. A connection takes only the types that are made here, and only
//! text that was rebuilt from the tokens that were checked. It knows no disk.

mod cl;
mod sql;
mod upload;

use crate::domain::Name;
pub use cl::{Command, Effect, Overrides, command};
pub use sql::{Dialect, Query, query};
pub use upload::Upload;

/// What the user's own settings add.
#[derive(Clone, Debug)]
pub struct Policy {
    /// Each is `NAME` or `SCHEMA.NAME`, in upper case.
    pub functions: Vec<String>,
    /// Where a compile may go, beside QTEMP.
    pub compile_libraries: Vec<Name>,
    /// Characters in a statement.
    pub length: usize,
}

/// Who wrote a statement. fieldguide's own may also read spooled files and make source files in QTEMP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    User,
    Fieldguide,
}

/// Why something is not sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl Default for Policy {
    fn default() -> Policy {
        Policy { functions: Vec::new(), compile_libraries: Vec::new(), length: 50_000 }
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "refused: {}", self.0)
    }
}

impl std::error::Error for Refusal {}

/// The name of a library, object or member, in upper case, fit to stand in a command or between double quotes.
pub fn name(written: &str) -> Result<Name, Refusal> {
    let written = written.trim();
    let is_valid = written.starts_with(|c: char| is_plain(c) && !c.is_ascii_digit() && c != '_')
        && written.chars().all(|c| is_plain(c) || c == '.')
        && written.chars().count() <= 10;
    require(is_valid, || format!("{written:?} is not a name: up to 10 letters, digits, $, #, @, _ or dots"))?;
    Ok(Name::new(written))
}

/// A character of an ordinary name, in any code page. No conversion turns one into punctuation.
fn is_plain(c: char) -> bool {
    c.is_alphanumeric() && !matches!(c, '\u{2b0}'..='\u{2ff}') || "_$#@£§¥".contains(c)
}

fn require(holds: bool, why: impl FnOnce() -> String) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal(why())) }
}

fn check_text(text: &str, policy: &Policy) -> Result<(), Refusal> {
    require(text.chars().nth(policy.length).is_none(), || {
        format!("a statement is limited to {} characters", policy.length)
    })?;
    let control = text.chars().find(|c| c.is_control() && !matches!(c, '\n' | '\r' | '\t'));
    control.map_or(Ok(()), |c| Err(Refusal(format!("it holds the control character {}", c.escape_unicode()))))
}

/// The words under a `[heading]` of a list. `#` starts a comment.
fn is_listed(list: &str, heading: &str, word: &str) -> bool {
    let section = list.split("\n[").find_map(|section| section.strip_prefix(heading)?.strip_prefix(']'));
    section
        .unwrap_or_default()
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_whitespace)
        .any(|own| own == word)
}

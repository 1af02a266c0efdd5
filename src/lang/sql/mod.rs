use super::Input;
use super::form::{Parsed, Problem, Statement};

pub fn parse(_input: Input) -> Parsed {
    Parsed::default()
}

/// One statement from inside another language, without EXEC SQL or its terminator.
/// `text` starts on `first_line` and has a `\n` for each line of the member that it spans.
pub fn embedded(_text: &str, _first_line: u32, _host: Host) -> Result<Vec<Statement>, Problem> {
    Ok(Vec::new())
}

/// The language around an embedded statement, which decides how host variables are spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Rpg,
    /// Names may hold hyphens.
    Cobol,
    /// A string run by RUNSQL or PREPARE.
    None,
}

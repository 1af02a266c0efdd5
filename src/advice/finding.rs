//! One thing that a review found, as data.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub severity: Severity,
    /// Names the problem: `unknown-column`.
    pub code: &'static str,
    pub position: Position,
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Each starts with `path:line`.
    pub evidence: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Db2 would refuse the statement.
    Error,
    Warning,
    /// Something could not be checked.
    Note,
}

/// In the statement, counting lines and characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Finding {
    pub fn error(code: &'static str, position: Position, message: String) -> Finding {
        Finding { severity: Severity::Error, code, position, message, help: None, evidence: Vec::new() }
    }

    pub fn warning(code: &'static str, position: Position, message: String) -> Finding {
        Finding { severity: Severity::Warning, ..Finding::error(code, position, message) }
    }

    pub fn note(code: &'static str, position: Position, message: String) -> Finding {
        Finding { severity: Severity::Note, ..Finding::error(code, position, message) }
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Finding {
        Finding { help: help.into(), ..self }
    }

    pub fn evidence(self, evidence: impl IntoIterator<Item = String>) -> Finding {
        Finding { evidence: evidence.into_iter().collect(), ..self }
    }
}

impl Position {
    /// Of a byte in the text.
    pub fn of(text: &str, offset: usize) -> Position {
        let before = text.get(..offset).unwrap_or(text);
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Position { line: before.matches('\n').count() + 1, column: last_line.chars().count() + 1 }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (severity, Position { line, column }) = (format!("{:?}", self.severity).to_lowercase(), self.position);
        write!(f, "{line}:{column} {severity}[{}]: {}", self.code, self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "\n  help: {help}"))?;
        self.evidence.iter().try_for_each(|evidence| write!(f, "\n  evidence: {evidence}"))
    }
}

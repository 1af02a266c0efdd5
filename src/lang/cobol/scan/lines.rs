//! The reference format: which lines are code, and which of their columns.

use crate::domain::Span;
use crate::lang::columns::Columns;
use crate::lang::form::{Parsed, PhraseKind, Problem};

/// Columns 8 to 72.
pub const WIDTH: usize = 65;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u32,
    pub written: &'a str,
    /// `written` in upper case, byte for byte.
    pub upper: &'a str,
    /// Has a hyphen in column 7.
    pub continues: bool,
    pub free: bool,
}

/// The code lines, and the number of the member's last line.
pub fn read<'a>(text: &'a str, upper: &'a str, parsed: &mut Parsed) -> (Vec<Line<'a>>, u32) {
    let mut lines = Vec::with_capacity(text.len() / 40);
    let mut free = looks_free(upper);
    let debugging = upper.contains("DEBUGGING MODE") && upper.lines().any(turns_debugging_on);
    let (mut number, mut offset) = (0, 0);
    for whole in text.split_terminator('\n') {
        let start = offset;
        number += 1;
        offset += whole.len() + 1;
        let columns = Columns::new(whole);
        let (indicator, margin, written) =
            if free { (' ', 0, whole) } else { (columns.at(7), columns.raw(1, 7).len(), columns.raw(8, 72)) };
        let mut fault = None;
        if let Some(directive) = upper[start..start + whole.len()].trim_ascii_start().strip_prefix(">>") {
            if directive.trim_ascii_start().starts_with("SOURCE") {
                free = directive.contains("FREE");
            } else if !directive.starts_with('D') || directive.starts_with("DEFINE") {
                fault = Some("unknown compiler directive");
            }
        } else if matches!(indicator, '*' | '/') {
            parsed.phrases.push(PhraseKind::Comment, number, written);
        } else if let Some(comment) = written.trim_ascii_start().strip_prefix("*>") {
            parsed.phrases.push(PhraseKind::Comment, number, comment);
        } else if !matches!(indicator, ' ' | '-' | 'D') {
            fault = Some("unknown indicator in column 7");
        } else if (indicator != 'D' || debugging) && !written.trim_ascii_end().is_empty() {
            let written = written.trim_ascii_end();
            let upper = &upper[start + margin..][..written.len()];
            lines.push(Line { number, written, upper, continues: indicator == '-', free });
            parsed.code_lines += 1;
        }
        if let Some(fault) = fault {
            parsed.code_lines += 1;
            parsed.problems.push(Problem { span: Span::line(number), message: fault.into() });
        }
    }
    (lines, number.max(1))
}

/// Lines with a D in column 7 are comments unless the program asks for them.
fn turns_debugging_on(line: &str) -> bool {
    Columns::new(line).at(7) == ' ' && line.contains("DEBUGGING MODE")
}

/// Free format shows near the top: a header in the sequence area, or code that runs through column 7.
fn looks_free(upper: &str) -> bool {
    let (mut seen, mut misfits) = (0, 0);
    for line in upper.lines().filter(|line| !line.trim_ascii().is_empty()).take(40) {
        let code = line.trim_ascii_start();
        let is_header = ["IDENTIFICATION DIVISION", "PROGRAM-ID."].iter().any(|header| code.starts_with(header));
        if is_header {
            return line.len() - code.len() < 7;
        }
        seen += 1;
        misfits += usize::from(!matches!(Columns::new(line).at(7), ' ' | '*' | '/' | '-' | 'D'));
    }
    misfits * 4 > seen
}

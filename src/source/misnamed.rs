//! Takes a second look at a member that does not open as its suffix or folder says it should.
//! A normal member pays for a glance at its first lines, and no more.

use super::sniff::{self, code_lines, fits};
use crate::domain::Language::{self, *};

/// How many lines of code make the glance.
const OPENING: usize = 3;

/// A note may quote much code further down, so only this many lines decide whether it is one.
const TOP: usize = 40;

/// The language to read it in, or `None` if it is not source. `may_be_note` is for a suffix
/// such as `.txt`, which says nothing.
pub fn second_look(named: Language, may_be_note: bool, text: &mut String) -> Option<Language> {
    let is_free = text.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("**FREE"));
    if may_be_note && !has_own_words(named, text) {
        return sniff::language(text).filter(|other| opens_as(*other, text));
    }
    if is_free && named == Rpg4 || opens_as(named, text) {
        return Some(named);
    }
    if let Some(mended) = mend_margin(named, text) {
        *text = mended;
        return Some(named);
    }
    // Indented prose fits free-form RPG, but has no semicolons.
    let is_indented_prose =
        |line: &str| matches!(named, Rpg3 | Rpg4) && line.get(5..6) == Some(" ") && !line.contains(';');
    let top = || code_lines(text).take(TOP);
    let fitting = top().filter(|line| fits(named, line) && !is_indented_prose(line)).count();
    let is_batch_script =
        code_lines(text).next().is_some_and(|line| line.trim_start().starts_with('@')) && named == Command;
    let is_note = may_be_note && fitting * 5 < top().count() * 3;
    match sniff::language(text) {
        Some(other) if opens_as(other, text) => Some(other),
        _ => (!is_batch_script && !is_note).then_some(named),
    }
}

/// For the languages that have no columns to go by, and that almost any line fits.
fn has_own_words(language: Language, text: &str) -> bool {
    let words = match language {
        Sql => "CREATE ALTER DROP INSERT UPDATE DELETE SELECT MERGE CALL SET LABEL COMMENT GRANT DECLARE VALUES",
        Cobol => "DIVISION SECTION PIC PICTURE VALUE COPY SELECT FD MOVE PERFORM CALL READ WRITE REWRITE DELETE EXEC",
        Binder => "STRPGMEXP EXPORT",
        Uim => return text.lines().any(|line| line.trim_start().starts_with(':')),
        Ocl => return text.lines().any(|line| line.trim_start().starts_with("//")),
        // No command's name holds what NAME=value or JSON does.
        Cl | Command => {
            let is_name = |word: &str| !word.contains(['=', '"', '{']);
            return code_lines(text).next().is_none_or(|line| line.trim().split([' ', '(']).take(1).all(is_name));
        }
        _ => return true,
    };
    let is_own = |word: &str| words.split(' ').any(|own| own.eq_ignore_ascii_case(word));
    text.lines().flat_map(|line| line.split([' ', '.', '('])).any(is_own)
}

fn opens_as(language: Language, text: &str) -> bool {
    code_lines(text).take(OPENING).all(|line| fits(language, line))
}

/// Source copied from a page may have slipped out of its columns, or kept its line numbers.
fn mend_margin(language: Language, text: &str) -> Option<String> {
    let is_dds = |line: &str| matches!(line.trim_start().as_bytes(), [] | [b'A'] | [b'A', b' ' | b'*', ..]);
    match language {
        Physical | Logical | Display | Printer | Dds if text.lines().all(is_dds) => {
            Some(text.lines().flat_map(|line| ["     ", line.trim_start(), "\n"]).collect())
        }
        Cl | Command if code_lines(text).take(OPENING).all(|line| after_number(line).is_some()) => {
            Some(text.lines().flat_map(|line| [after_number(line).unwrap_or(line), "\n"]).collect())
        }
        _ => None,
    }
}

fn after_number(line: &str) -> Option<&str> {
    let (number, rest) = line.split_once(' ')?;
    number.parse::<f32>().is_ok().then_some(rest)
}

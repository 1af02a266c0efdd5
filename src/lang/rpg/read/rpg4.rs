//! The fixed-form specifications of RPG IV, and the lines that continue them.

use super::Reader;
use super::records::RPG4 as RECORDS;
use crate::domain::Span;
use crate::lang::columns::Columns;
use crate::lang::rpg::Outcome;
use crate::lang::rpg::build::{Declaration, Declared, FileEntries};
use crate::lang::rpg::syntax::words::{is_name, upper};

impl<'a> Reader<'a> {
    pub(super) fn rpg4_line(&mut self, columns: Columns<'a>) -> Outcome {
        let form = columns.at(6);
        let blank_to = |last| columns.entry(7, last).is_empty();
        if !matches!(form, 'D' | 'P') {
            self.drop_long_name();
        }
        match form {
            'H' if self.is_pending(form) && (self.joined.in_parentheses() || self.joined.in_literal()) => {
                self.continue_specification(form, columns.raw(7, 80))
            }
            'H' => self.begin_specification(columns, columns.raw(7, 80)),
            'F' | 'D' | 'P' if blank_to(43) && (self.long_name.0.is_empty() || self.is_pending(form)) => {
                self.continue_specification(form, columns.raw(44, 80))
            }
            'D' | 'P' if self.extend_long_name(columns) => Ok(()),
            'F' | 'D' | 'P' => self.begin_specification(columns, columns.raw(44, 80)),
            'C' if blank_to(35) => self.continue_specification(form, columns.raw(36, 80)),
            'C' => self.calculation_line(columns),
            'I' => self.input_line(columns, &RECORDS),
            'O' if blank_to(52) && self.joined.in_literal() => self.continue_specification(form, columns.raw(53, 80)),
            'O' => self.begin_specification(columns, columns.raw(53, 80)),
            _ => Err("unknown specification type".into()),
        }
    }

    /// `text` is its keywords, extended factor 2 or constant, from all its lines.
    pub(super) fn rpg4_specification(&mut self, columns: Columns, text: &str) -> Outcome {
        match columns.at(6) {
            'H' => self.member.control_options(text),
            'F' => {
                let [access, designation, addition, format] = [17, 18, 20, 22].map(|column| columns.at(column));
                let entries = FileEntries { access, designation, addition, format, device: columns.entry(36, 42) };
                self.member.file(columns.entry(7, 16), entries, text)
            }
            'C' => self.extended_calculation(columns, text),
            'O' => self.output_specification(columns, &RECORDS, text),
            _ => self.named_specification(columns, text),
        }
    }

    /// Takes a line that holds only part of a name and `...`.
    fn extend_long_name(&mut self, columns: Columns) -> bool {
        let Some(part) = columns.entry(7, 80).strip_suffix("...").filter(|part| is_name(part)) else { return false };
        self.finish_statement();
        if self.long_name.0.is_empty() {
            self.long_name.1 = self.line;
        }
        self.long_name.0.push_str(part);
        true
    }

    pub(super) fn drop_long_name(&mut self) {
        if self.long_name.0.is_empty() {
            return;
        }
        // A pending specification takes the name, if it is the one that the name was for.
        self.finish_statement();
        if !self.long_name.0.is_empty() {
            self.long_name.0.clear();
            self.member.problem_at(Span::line(self.long_name.1), "a continued name has no definition".into());
        }
    }

    /// A D or P specification.
    fn named_specification(&mut self, columns: Columns, keywords: &str) -> Outcome {
        let (name, first_line) = &mut self.long_name;
        if !name.is_empty() {
            self.member.span.first = *first_line;
        }
        name.push_str(columns.entry(7, 21));
        let outcome = match (columns.at(6), columns.at(24)) {
            ('P', 'B') => self.member.begin_procedure(name, keywords),
            ('P', 'E') => self.member.end_procedure(),
            ('P', _) => Err("a procedure specification is neither B nor E".into()),
            _ => definition(columns, name, keywords).and_then(|declaration| self.member.declare(&declaration)),
        };
        name.clear();
        outcome
    }
}

fn definition<'t>(columns: Columns, name: &'t str, keywords: &'t str) -> Outcome<Declaration<'t>> {
    let kind = match &*upper(columns.entry(24, 25)) {
        "" => Declared::Item,
        "S" => Declared::Standalone,
        "C" => Declared::Constant,
        "DS" => Declared::Structure,
        "PR" => Declared::Prototype,
        "PI" => Declared::Interface,
        other => return Err(format!("unknown definition type {other}")),
    };
    // `*STATUS` and its like stand for a place in a status structure, and `+2` adjusts a LIKE.
    let placed_by_name = columns.entry(26, 39).starts_with('*');
    let length = Some(columns.entry(33, 39)).filter(|length| !placed_by_name && !length.starts_with(['+', '-']));
    Ok(Declaration {
        external: columns.at(22) == 'E',
        option: columns.at(23),
        from: if placed_by_name { None } else { number(columns.entry(26, 32))? },
        length: number(length.unwrap_or_default())?,
        data_type: columns.at(40),
        ..Declaration::new(kind, name, keywords)
    })
}

/// An entry that holds a whole number or nothing.
pub fn number(entry: &str) -> Outcome<Option<u32>> {
    if entry.is_empty() {
        return Ok(None);
    }
    entry.parse().map(Some).map_err(|_| "a length or position is not a number".into())
}

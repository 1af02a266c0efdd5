//! DDS: physical, logical, display and printer files.
//!
//! `entries` cuts the member into entries with their `keywords`. `formats` builds the layout
//! from those, `field` one field of it, and `wording` finds what a screen or report says.
//! `display` reads where a screen puts things.

mod display;
mod entries;
mod field;
mod formats;
mod keywords;
#[cfg(test)]
mod tests;
mod wording;

use super::Input;
use super::form::{Definition, Parsed};
use crate::domain::{Language, ObjectKind, Span};
pub use display::displays;
use entries::Entry;

pub fn parse(input: Input) -> Parsed {
    let mut parsed = Parsed::default();
    let source = entries::read(input.text, &mut parsed);
    let entries: Vec<Entry> = source.entries().collect();

    let kind = kind_of(input.language, &entries);
    let mut definition = Definition::new(input.name, kind, Span::new(1, source.lines.max(1)));
    let layout = formats::layout(&entries, kind, &mut parsed.problems);
    definition.text = match kind {
        ObjectKind::Display | ObjectKind::Printer => wording::title(&layout, &definition),
        _ => entries.iter().filter(|entry| entry.role() == 'R').find_map(|entry| entry.keyword("TEXT")?.label()),
    };
    definition.body = wording::messages(&entries);
    wording::add_phrases(&entries, &layout, &mut parsed.phrases);
    definition.layout = Some(layout);

    parsed.definitions.push(definition);
    parsed.problems.sort_by_key(|problem| problem.span);
    parsed
}

fn kind_of(language: Language, entries: &[Entry]) -> ObjectKind {
    let uses = |names: &[&str]| entries.iter().any(|entry| entry.keywords().any(|keyword| keyword.is_any(names)));
    match language {
        Language::Display => ObjectKind::Display,
        Language::Printer => ObjectKind::Printer,
        Language::Logical => ObjectKind::Logical,
        _ if uses(&["PFILE", "JFILE"]) => ObjectKind::Logical,
        Language::Physical => ObjectKind::Table,
        _ if uses(&["DSPSIZ", "DSPATR", "SFL", "WINDOW", "USRDFN", "ASSUME"]) => ObjectKind::Display,
        _ if uses(&["SPACEA", "SPACEB", "SKIPA", "SKIPB", "PAGNBR", "HIGHLIGHT", "UNDERLINE", "FONT", "POSITION"]) => {
            ObjectKind::Printer
        }
        _ if entries.iter().any(|entry| !entry.row().is_empty() || entry.usage() == 'H') => ObjectKind::Display,
        _ if entries.iter().any(|entry| !entry.column().is_empty()) => ObjectKind::Printer,
        _ => ObjectKind::Table,
    }
}

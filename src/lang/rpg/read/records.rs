//! Input and output specifications, which differ between the dialects only in their columns.

use super::Reader;
use super::rpg4::number;
use crate::domain::Name;
use crate::lang::columns::Columns;
use crate::lang::form::{InputPlace, OutputMode, Position};
use crate::lang::rpg::Outcome;
use crate::lang::rpg::syntax::expression::expression;
use crate::lang::rpg::syntax::words::{is_name, split_name, upper};

type Entry = (usize, usize);

pub struct Layout {
    /// The last column of the file name. AND and OR start in it, and the output type follows it.
    name_end: usize,
    from: Entry,
    to: Entry,
    input_field: Entry,
    /// Also holds the EXCEPT name.
    output_field: Entry,
    end: Entry,
}

pub const RPG3: Layout =
    Layout { name_end: 14, from: (44, 47), to: (48, 51), input_field: (53, 58), output_field: (32, 37), end: (40, 43) };
pub const RPG4: Layout =
    Layout { name_end: 16, from: (37, 41), to: (42, 46), input_field: (49, 62), output_field: (30, 43), end: (47, 51) };

impl Reader<'_> {
    pub(super) fn input_line(&mut self, columns: Columns, layout: &Layout) -> Outcome {
        self.begin_single_line();
        let entry = |(first, last)| columns.entry(first, last);
        match record_name(columns, layout)? {
            None => return Ok(()),
            Some("") => {}
            Some(name) => {
                self.member.input_record(Name::new(name));
                return Ok(());
            }
        }
        // Another record type of the same file.
        if !columns.entry(layout.name_end + 1, 20).is_empty() {
            return Ok(());
        }
        let (field, external) = (entry(layout.input_field), columns.entry(21, 30));
        let place = match (number(entry(layout.from))?, number(entry(layout.to))?) {
            (Some(from), Some(to)) => InputPlace::At(Position { from, to }),
            // An external field that is only given indicators.
            _ if field.is_empty() || external.is_empty() => return Ok(()),
            _ => InputPlace::Field(Name::new(external)),
        };
        match split_name(field).0 {
            "" if field.starts_with('*') => Ok(()),
            "" => Err("an input field has no name".into()),
            name => self.member.input_field(Name::new(name), place),
        }
    }

    pub(super) fn output_specification(&mut self, columns: Columns, layout: &Layout, constant: &str) -> Outcome {
        let Some(target) = record_name(columns, layout)? else { return Ok(()) };
        let entry = |(first, last)| columns.entry(first, last);
        let field = entry(layout.output_field);
        let except = match columns.at(layout.name_end + 1) {
            'E' => Some(Name::new(field)),
            'H' | 'D' | 'T' => None,
            ' ' if target.is_empty() => {
                // Beside a field, the constant is only its edit word.
                let value = expression(if field.is_empty() { constant } else { field })?;
                let end = Some(entry(layout.end)).filter(|end| !end.starts_with('+')).and_then(|end| end.parse().ok());
                return value.first().map_or(Ok(()), |&value| self.member.output_field(value, end));
            }
            _ => return Err("an output record has no type".into()),
        };
        let mode = match &*upper(columns.entry(layout.name_end + 2, layout.name_end + 4)) {
            "ADD" => OutputMode::Add,
            "DEL" => OutputMode::Delete,
            _ => OutputMode::Plain,
        };
        self.member.output_record(target, except, mode)
    }
}

/// `None` for an AND or OR line, which only adds conditions to the record before it.
fn record_name<'t>(columns: Columns<'t>, layout: &Layout) -> Outcome<Option<&'t str>> {
    let joint = upper(columns.entry(7, layout.name_end + 2));
    match columns.entry(7, layout.name_end) {
        _ if columns.at(7) == ' ' && (&*joint == "AND" || joint.starts_with("OR")) => Ok(None),
        name if name.is_empty() || is_name(name) => Ok(Some(name)),
        _ => Err("a file or record name is malformed".into()),
    }
}

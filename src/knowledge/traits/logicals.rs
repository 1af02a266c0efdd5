//! The select and omit rules of logical files.

use anyhow::Result;

use super::{Traits, code};
use crate::claim::Checker;
use crate::domain::{Field, Handle, Name, Object, ObjectKind, Place, Span, is_name_char, listed};

/// A logical file that shows only some rows.
#[derive(Clone, Debug)]
pub struct Selection {
    pub file: Handle,
    /// As DDS has them, with `select` and `omit` spelt out.
    pub rules: Vec<(Place, String)>,
}

impl Selection {
    /// `None` unless it is a logical file with such rules.
    pub fn of(checker: &Checker, file: &Object) -> Result<Option<Selection>> {
        let record = checker.graph.record(file.id)?.filter(|_| file.kind == ObjectKind::Logical).unwrap_or_default();
        let mut rules = Vec::new();
        for &place in record.formats.iter().flat_map(|format| &format.filters) {
            rules.push((place, rule(checker, place)?));
        }
        Ok((!rules.is_empty()).then_some(Selection { file: file.handle(), rules }))
    }

    pub fn words(&self) -> String {
        listed(self.rules.iter().map(|(_, rule)| rule), 3)
    }

    pub fn places(&self) -> Vec<Place> {
        self.rules.iter().map(|(place, _)| *place).collect()
    }
}

impl Traits<'_> {
    /// Of the file itself and of those that stand on it.
    pub fn selections(&self) -> Result<Vec<Selection>> {
        let files = [&self.table].into_iter().chain(self.dependents.iter().map(|(file, _)| &**file));
        files.filter_map(|file| Selection::of(self.checker, file).transpose()).collect()
    }

    /// The rules that are about this field and no other.
    pub(super) fn rules_on(&self, field: Name) -> Result<Vec<(Handle, Place, String)>> {
        let mut found = Vec::new();
        for Selection { file, rules } in self.selections()? {
            let record = self.checker.graph.record(file.id)?.unwrap_or_default();
            for (place, rule) in rules {
                let unquoted = rule.split('\'').step_by(2).flat_map(|part| part.split(|c| !is_name_char(c)));
                let named: Vec<_> = unquoted.filter_map(|word| record.field(Name::new(word))).collect();
                let is_it = |own: &&Field| {
                    let column = own.physical(file);
                    (column.file.id, column.field) == (self.table.id, field)
                };
                if !named.is_empty() && named.iter().all(is_it) {
                    found.push((file, place, rule));
                }
            }
        }
        Ok(found)
    }
}

/// Read by DDS's columns, so that a value keeps its blanks. A line with a field's name adds a condition.
fn rule(checker: &Checker, place: Place) -> Result<String> {
    let lines = checker.reader.lines(&checker.graph.member(place.member)?.path).unwrap_or_default();
    let mut rule = String::new();
    for (line, number) in lines.iter().zip(1..).filter(|(_, number)| place.span.contains(*number)) {
        if code(checker, place.member.at(Span::line(number)))?.is_empty() {
            continue;
        }
        let columns =
            |first: usize, last: usize| line.chars().take(last).skip(first - 1).collect::<String>().trim().to_string();
        let name = columns(19, 28);
        let start = match columns(17, 17).as_str() {
            "O" | "o" => "omit",
            "S" | "s" => "select",
            _ if name.is_empty() => "",
            _ => "and",
        };
        for part in [start, &name, columns(45, 80).trim_end_matches(['+', '-', ' '])]
            .into_iter()
            .filter(|part| !part.is_empty())
        {
            rule.extend([" ", part]);
        }
    }
    Ok(rule.trim_start().into())
}

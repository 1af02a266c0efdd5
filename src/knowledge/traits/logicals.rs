//! The select and omit rules of logical files.

use anyhow::Result;

use super::{Traits, code};
use crate::claim::Checker;
use crate::domain::{Field, Handle, Name, Object, ObjectKind, Place, is_name_char, listed};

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
            let code = code(checker, place)?;
            let mut words = code.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("A"));
            let verb = if words.next().is_some_and(|kind| kind.eq_ignore_ascii_case("O")) { "omit" } else { "select" };
            rules.push((place, [verb].into_iter().chain(words).collect::<Vec<_>>().join(" ")));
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

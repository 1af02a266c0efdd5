//! Flags that mark a row as deleted, and who heeds them. Only a name or a label says that a field is one.

use anyhow::Result;

use super::{Traits, wording};
use crate::domain::{Field, Handle, Literal, Name, Place, Role};

const DELETED: [&str; 5] = ["DELETE", "DELETED", "DELETION", "DLT", "DLTD"];

/// With one of these, the field is about whether deleting is allowed, or about what was done.
const OTHER_SENSES: [&str; 11] =
    ["ALLOW", "ALLOWED", "CAN", "MAY", "AUTHORITY", "AUTH", "RULE", "ADD", "INSERT", "UPDATE", "CHANGE"];

#[derive(Clone, Debug)]
pub struct DeleteFlag {
    pub field: Name,
    /// The label or definition that suggests it.
    pub place: Place,
    /// What a deleted row holds, where the source leaves one choice.
    pub value: Option<Literal>,
    /// The programs and views that test it and the logical files that select by it, each once.
    pub honoured_by: Vec<(Handle, Place)>,
}

impl Traits<'_> {
    pub fn delete_flags(&self) -> Result<Vec<DeleteFlag>> {
        self.record.fields().filter_map(|field| self.delete_flag(field).transpose()).collect()
    }

    pub fn delete_flag(&self, field: &Field) -> Result<Option<DeleteFlag>> {
        if field.data_type.is_none_or(|own| own.length != 1) {
            return Ok(None);
        }
        let labels = self.labels(field)?;
        let words = wording(field, &labels);
        let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
        let by_name = ["DLT", "DEL"].iter().any(|end| field.name.as_str().ends_with(end)) && labels.is_empty();
        if !(has(&DELETED) || by_name) || has(&OTHER_SENSES) {
            return Ok(None);
        }
        let codes = self.codes(field)?.unwrap_or_default();
        let explained = codes.explained.iter().find(|(_, meaning)| DELETED.contains(&meaning.as_str()));
        let is_mark = |value: &Literal| !["' '", "'N'", "'0'", "0", "'A'"].contains(&value.as_str());
        let marks: Vec<Literal> = codes.all().into_keys().filter(is_mark).collect();
        let value = explained.map(|(value, _)| *value).or(if let [only] = marks[..] { Some(only) } else { None });

        let tests = self.sure_uses(field.name).filter(|used| matches!(used.role, Role::Test(..)));
        let rules = self.rules_on(field.name)?.into_iter().map(|(file, place, _)| (file, place));
        let mut honoured_by: Vec<(Handle, Place)> = rules.chain(tests.map(|used| (used.by, used.place))).collect();
        honoured_by.dedup_by_key(|(by, _)| by.id);
        let place = labels.first().map_or(field.place, |label| label.place);
        Ok(Some(DeleteFlag { field: field.name, place, value, honoured_by }))
    }
}

//! What the graph shows about one table that its schema does not say, as typed data.
//! Each file finds one kind of trait; `shown` words them, and the SQL review tests queries against them.

mod codes;
mod dates;
mod delete_flags;
mod keys;
mod logicals;
mod relations;

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashMap;

use crate::claim::Checker;
use crate::domain::{Field, Handle, Name, Object, Place, Record, RefKind, Reference, Text, is_name_char};
use crate::graph::Used;
pub use codes::Codes;
pub use dates::{DateForm, NumericDate, Sign};
pub use logicals::Selection;
pub use relations::Join;

/// A table, with what is read once for all its traits.
pub struct Traits<'a> {
    checker: &'a Checker<'a>,
    pub table: Object,
    pub record: Rc<Record>,
    /// Its logical files, views and indexes.
    dependents: Vec<(Rc<Object>, Rc<Record>)>,
    uses: Rc<[Used]>,
    /// Indexes into `uses`.
    by_field: FxHashMap<Name, Vec<usize>>,
}

impl<'a> Traits<'a> {
    pub fn of(checker: &'a Checker<'a>, table: &Object) -> Result<Traits<'a>> {
        let graph = checker.graph;
        let uses = graph.field_uses(table, None)?;
        let mut by_field: FxHashMap<Name, Vec<usize>> = FxHashMap::default();
        for (index, used) in uses.iter().enumerate() {
            by_field.entry(used.field).or_default().push(index);
        }
        let mut dependents = Vec::new();
        for file in graph.dependents(table)? {
            dependents.extend(graph.record(file.id)?.map(|record| (file, record)));
        }
        let record = graph.record(table.id)?.unwrap_or_default();
        Ok(Traits { checker, table: table.clone(), record, dependents, uses, by_field })
    }

    /// Each place that attaches a trigger to it.
    pub fn triggers(&self) -> Result<Vec<Reference>> {
        let references = self.checker.graph.references_from(self.table.id)?;
        Ok(references.into_iter().filter(|one| one.kind == RefKind::Trigger).collect())
    }

    pub fn is_dropped(&self, index: Handle) -> Result<bool> {
        Ok(self.checker.graph.index_removal(&*self.checker.graph.object(index)?)?.is_some())
    }

    fn uses(&self, field: Name) -> impl Iterator<Item = &Used> {
        self.by_field.get(&field).into_iter().flatten().map(|&index| &self.uses[index])
    }

    fn sure_uses(&self, field: Name) -> impl Iterator<Item = &Used> {
        self.uses(field).filter(|used| used.doubt.is_none())
    }

    /// Its own label, then that of the field that it is defined like.
    fn labels(&self, field: &Field) -> Result<Vec<Text>> {
        let model = match field.defined_like {
            Some(like) => self.checker.graph.record(like.file.id)?.and_then(|record| record.field(like.field)?.text),
            None => None,
        };
        let heading = field.heading.map(|words| Text { words, place: field.place });
        Ok(field.text.or(heading).into_iter().chain(model).collect())
    }
}

/// The live code of some lines, on one line. Empty if the member cannot be read.
fn code(checker: &Checker, place: Place) -> Result<String> {
    let Ok(outline) = checker.reader.outline(&checker.graph.member(place.member)?.path) else {
        return Ok(String::new());
    };
    Ok((place.span.first..=place.span.last).map(|line| outline.code(line)).collect::<Vec<_>>().join(" "))
}

/// In upper case.
fn names(text: &str) -> Vec<String> {
    text.split(|c| !is_name_char(c)).filter(|name| !name.is_empty()).map(str::to_uppercase).collect()
}

/// In upper case. An underscore parts words, so that a long name reads like a label.
fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_uppercase).collect()
}

/// The words of a field's two names and of its labels.
fn wording(field: &Field, labels: &[Text]) -> Vec<String> {
    let names = [field.name].into_iter().chain(field.alias).map(Name::as_str);
    names.chain(labels.iter().map(|label| label.words.as_str())).flat_map(words).collect()
}

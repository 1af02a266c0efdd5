//! The data items that a member declares, and which of them a qualified name means.

use rustc_hash::FxHashMap;

use super::copy::CopiedFormat;
use super::scan::Path;
use crate::domain::{Name, Span};
use crate::lang::form::{Shape, Term};

pub const CONDITION: u8 = 88;
pub const RENAMES: u8 = 66;

#[derive(Default)]
pub struct Item<'a> {
    pub level: u8,
    /// Empty for a FILLER.
    pub name: Name,
    /// `RECORD.FIELD`, as statements name it.
    pub full_name: Name,
    pub span: Span,
    pub parent: Option<usize>,
    /// The outermost item around it, or itself.
    pub record: usize,
    /// The index after the last item inside it.
    pub end: usize,
    /// The bytes of one occurrence of an elementary item, where its entry says.
    pub size: Option<u32>,
    /// Zero if it is not a table.
    pub occurs: u32,
    pub usage: &'a str,
    pub redefines: Option<Name>,
    pub type_name: Option<Name>,
    /// Its VALUE, or a condition's values, each with the end of its range.
    pub values: Vec<(Term, Option<Term>)>,
    pub when_false: Option<Term>,
    /// A COPY follows it, so what comes next is at an unknown place.
    pub before_copy: bool,
    /// The formats that are copied into a record.
    pub formats: Vec<CopiedFormat<'a>>,
}

#[derive(Default)]
pub struct Items<'a> {
    pub all: Vec<Item<'a>>,
    /// The items that the next one may be part of, outermost first.
    open: Vec<usize>,
    by_name: FxHashMap<&'a str, Vec<usize>>,
    /// The record that holds a copied format or belongs to a file; `None` if several copy that format.
    records: FxHashMap<String, Option<usize>>,
    copies_all_formats: bool,
}

pub enum Meaning {
    Item(usize),
    /// Declared in a copied format or member.
    Unseen(Name),
}

impl<'a> Items<'a> {
    /// The group that an item of this level would be part of. Closes the groups that it ends.
    pub fn parent_for(&mut self, level: u8) -> Option<usize> {
        while let Some(&last) = self.open.last() {
            let inside = match level {
                CONDITION => true,
                RENAMES => self.open.len() == 1,
                77 | 78 => false,
                _ => self.all[last].level < level,
            };
            if inside {
                return Some(last);
            }
            self.open.pop();
        }
        None
    }

    pub fn add(&mut self, name: &'a str, mut item: Item<'a>) -> usize {
        let index = self.all.len();
        item.record = self.open.first().copied().unwrap_or(index);
        item.end = index + 1;
        self.open.iter().for_each(|&group| self.all[group].end = index + 1);
        if item.level != CONDITION {
            self.open.push(index);
        }
        // A FILLER that has conditions needs a name to be tested by.
        let filler = item.parent.filter(|&parent| item.level == CONDITION && self.all[parent].name.is_empty());
        self.all.push(item);
        if !name.is_empty() {
            let interned = Name::new(name);
            filler.into_iter().chain([index]).for_each(|named| self.set_name(named, interned));
            self.by_name.entry(name).or_default().push(index);
        }
        index
    }

    fn set_name(&mut self, index: usize, name: Name) {
        let record = self.all[index].record;
        self.all[index].full_name = if record == index { name } else { self.field_of(record, name) };
        self.all[index].name = name;
    }

    fn field_of(&self, record: usize, field: Name) -> Name {
        let record = self.all[record].name;
        if record.is_empty() { field } else { record.dot(field) }
    }

    pub fn close_record(&mut self) {
        self.open.clear();
    }

    /// Notes that items which this member cannot see come next.
    pub fn add_unseen(&mut self) {
        if let Some(&last) = self.open.last() {
            self.all[last].before_copy = true;
        }
    }

    pub fn add_format(&mut self, format: CopiedFormat<'a>) {
        // In a copy member, the 01 level may be in the member that copies it.
        if self.open.is_empty() {
            self.add("", Item { level: 1, span: format.span, ..Item::default() });
        }
        self.add_unseen();
        self.copies_all_formats |= matches!(format.shape, Shape::External { format: None, .. });
        let record = self.open[0];
        format.groups.iter().for_each(|group| self.add_other_name(group, record));
        self.all[record].formats.push(format);
    }

    /// A format or file, whose name may qualify the record's fields.
    pub fn add_other_name(&mut self, name: &str, record: usize) {
        let known = self.records.entry(name.into()).or_insert(Some(record));
        *known = known.filter(|&other| other == record);
    }

    pub fn name_of(&self, path: &Path) -> Name {
        self.full_name(&self.resolve(path))
    }

    pub fn full_name(&self, meaning: &Meaning) -> Name {
        match *meaning {
            Meaning::Item(index) => self.all[index].full_name,
            Meaning::Unseen(name) => name,
        }
    }

    pub fn resolve(&self, path: &Path) -> Meaning {
        let holder = path.qualifiers.iter().rev().find_map(|qualifier| self.record_of(qualifier));
        if let Some(index) = self.find(path).or_else(|| self.find_in(holder?, path.name)) {
            return Meaning::Item(index);
        }
        // A format's group stands for the record that copies it.
        match (self.records.get(path.name), holder) {
            (Some(_), Some(record)) | (Some(&Some(record)), None) if !self.all[record].name.is_empty() => {
                return Meaning::Item(record);
            }
            _ => {}
        }
        let name = Name::new(path.name);
        Meaning::Unseen(match (holder, path.qualifiers.last()) {
            (Some(record), _) if !self.all[record].formats.is_empty() => self.field_of(record, name),
            // Left bare, it would be taken for the item here that its qualifier rules out.
            (_, Some(outermost)) if self.by_name.contains_key(path.name) => Name::new(outermost).dot(name),
            // The qualifier may be a format, whose name only the file shows.
            (None, Some(outermost)) if self.copies_all_formats => Name::new(outermost).dot(name),
            _ => name,
        })
    }

    /// The latest declaration wins, so that a nested program's items hide those around it.
    fn find(&self, path: &Path) -> Option<usize> {
        let mut inward = path.qualifiers.iter().rev().chain([&path.name]);
        let outermost = self.by_name.get(inward.next()?)?;
        outermost
            .iter()
            .rev()
            .find_map(|&group| inward.clone().try_fold(group, |group, name| self.find_in(group, name)))
    }

    fn find_in(&self, group: usize, name: &str) -> Option<usize> {
        let named = self.by_name.get(name)?;
        named.get(named.partition_point(|&index| index <= group)).copied().filter(|&index| index < self.all[group].end)
    }

    fn record_of(&self, qualifier: &str) -> Option<usize> {
        match self.by_name.get(qualifier).map(Vec::as_slice) {
            Some(&[only]) => Some(self.all[only].record),
            Some(&[.., last]) if self.all[last].record == last => Some(last),
            _ => *self.records.get(qualifier)?,
        }
    }

    /// The item that a condition name tests, and the condition.
    pub fn condition(&self, meaning: &Meaning) -> Option<(Name, &Item<'a>)> {
        let &Meaning::Item(index) = meaning else { return None };
        let item = Some(&self.all[index]).filter(|item| item.level == CONDITION)?;
        Some((self.all[item.parent?].full_name, item))
    }
}

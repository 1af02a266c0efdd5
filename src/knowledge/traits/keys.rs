//! The keys over a table, wherever they are declared, and the key fields that new rows lack.

use anyhow::Result;

use super::{Join, Traits};
use crate::claim::{Deed, Fact, FieldName, Outcome};
use crate::domain::{Handle, Key, Name, Place, RefKind, joined};

/// With more programs than this adding rows, it is not worth asking about each.
const INSERTER_LIMIT: usize = 8;

/// A key of the table, or of a logical file or index over it.
#[derive(Clone, Debug)]
pub struct AccessPath {
    pub file: Handle,
    /// Under the table's own names.
    pub fields: Vec<Name>,
    pub place: Place,
    pub unique: Option<Place>,
    /// It covers only the rows that its file selects.
    pub is_partial: bool,
}

/// A field of a key or a join that no program gives a value when it adds a row.
#[derive(Clone, Debug)]
pub struct Unfilled {
    pub field: Name,
    pub inserters: Vec<(Handle, Place)>,
    pub set_later_by: Option<(Handle, Place)>,
}

impl Unfilled {
    pub fn words(&self) -> String {
        let (who, ending) = (self.inserters.iter().map(|(by, _)| by), if self.inserters.len() == 1 { "s" } else { "" });
        let later = self.set_later_by.map(|(by, _)| format!(" ({by} sets it separately)")).unwrap_or_default();
        format!("{} add{ending} rows without setting {}{later}", joined(who, "and"), self.field)
    }

    pub fn places(&self) -> Vec<Place> {
        self.inserters.iter().chain(&self.set_later_by).map(|(_, place)| *place).collect()
    }
}

impl Traits<'_> {
    /// The table's own first.
    pub fn access_paths(&self) -> Vec<AccessPath> {
        let others = self.dependents.iter().map(|(file, record)| (file.handle(), record));
        let mut paths = Vec::new();
        for (file, record) in [(self.table.handle(), &self.record)].into_iter().chain(others) {
            let own_name = |key: &Key| {
                let column = record.field(key.field)?.physical(file);
                if file.id == self.table.id {
                    Some(key.field)
                } else {
                    (column.file.id == self.table.id).then_some(column.field)
                }
            };
            for format in &record.formats {
                let constraints = format.other_keys.iter().map(|keys| (keys, keys.first().map(|key| key.place)));
                for (keys, unique) in [(&format.keys, record.unique)].into_iter().chain(constraints) {
                    let fields: Vec<Name> = keys.iter().map_while(own_name).collect();
                    let (Some(first), Some(last), false) = (keys.first(), keys.last(), fields.is_empty()) else {
                        continue;
                    };
                    let span = if last.place.member == first.place.member { last.place.span } else { first.place.span };
                    let place = first.place.member.at(first.place.span.union(span));
                    let unique = unique.filter(|_| fields.len() == keys.len());
                    paths.push(AccessPath { file, fields, place, unique, is_partial: !format.filters.is_empty() });
                }
            }
        }
        paths
    }

    /// No two rows have the same values in these fields.
    pub fn is_unique(&self, fields: &[Name]) -> bool {
        let is_covered = |path: &AccessPath| path.fields.iter().all(|field| fields.contains(field));
        self.access_paths().iter().any(|path| path.unique.is_some() && !path.is_partial && is_covered(path))
    }

    /// Among the fields of its own key, its unique keys and these joins.
    pub fn unfilled_keys(&self, joins: &[Join]) -> Result<Vec<Unfilled>> {
        let paths =
            self.access_paths().into_iter().filter(|path| path.unique.is_some() || path.file.id == self.table.id);
        let joined = joins.iter().flat_map(|join| &join.pairs).map(|pair| pair.0);
        let keys: Vec<Name> = paths.flat_map(|path| path.fields).chain(joined).collect();
        self.unfilled(&keys)
    }

    pub fn unfilled(&self, fields: &[Name]) -> Result<Vec<Unfilled>> {
        let graph = self.checker.graph;
        let accesses = graph.accesses(&self.table, None)?;
        let of_kind = |kind| accesses.iter().filter(move |access| access.reference.kind == kind);
        let mut inserters: Vec<_> =
            of_kind(RefKind::Insert).map(|one| (one.reference.from, one.reference.place)).collect();
        inserters.dedup_by_key(|(by, _)| by.id);
        // A program that has read a row writes its values into the next.
        let reads = || of_kind(RefKind::Read).any(|one| inserters.iter().any(|(by, _)| by.id == one.reference.from.id));
        let is_unsure = of_kind(RefKind::Insert).any(|one| one.doubt.is_some());
        if !(1..=INSERTER_LIMIT).contains(&inserters.len()) || is_unsure || reads() {
            return Ok(Vec::new());
        }
        let (file, mut found) = (graph.unique_name(self.table.handle())?, Vec::new());
        'fields: for field in self.record.fields().filter(|field| fields.contains(&field.name)) {
            let sets = Deed::Sets(FieldName { file, field: field.name }, None);
            for (inserter, _) in &inserters {
                let fact = Fact::Does(graph.unique_name(*inserter)?, sets.clone());
                if self.checker.check(&fact)?.outcome() != Outcome::Refuted {
                    continue 'fields;
                }
            }
            let mut settings = self.uses(field.name).filter(|used| used.setting().is_some());
            let triggers = self.triggers()?;
            let by_trigger =
                settings.any(|used| triggers.iter().any(|one| one.to.is_some_and(|to| to.id == used.by.id)));
            if !by_trigger && !self.checker.fills_itself(field)? {
                let later = self.sure_uses(field.name).find(|used| used.setting().is_some());
                let set_later_by = later.map(|used| (used.by, used.place));
                found.push(Unfilled { field: field.name, inserters: inserters.clone(), set_later_by });
            }
        }
        Ok(found)
    }
}

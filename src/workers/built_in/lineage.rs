//! Researches where a table's data comes from, a few steps back.

use std::hash::Hash;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::research::Research;
use crate::claim::{Deed, Detail, Fact, FieldName, Verb};
use crate::domain::{Column, Handle, Object, Origin, Standing};

/// Of one field, the most telling first. One more is found, to show that the list is cut.
pub const SOURCE_LIMIT: usize = 3;

/// How many setters of a field are followed, and how many statements of each.
const FOLLOW_LIMIT: usize = 20;

/// Who sets a field, and from what if that can be told.
type Supply = (Handle, Option<Origin>);

impl Research<'_> {
    pub fn lineage(&mut self, table: &Object) -> Result<()> {
        let mut fields = Vec::new();
        for field in self.graph.record(table.id)?.unwrap_or_default().fields() {
            let column = Column { file: table.handle(), field: field.name };
            let best = self.supplies(column)?.first().and_then(|(_, origin)| Some(rank(origin.as_ref()?, column)));
            fields.extend(best.map(|best| (best, column)));
        }
        fields.sort_by_key(|(best, _)| *best);
        for (_, column) in fields.into_iter().take(self.effort.pick([3, 6, 30])) {
            self.field_label(table, column.field)?;
            self.follow(column, self.effort.pick([1, 3, 3]))?;
        }
        Ok(())
    }

    fn follow(&mut self, column: Column, steps: usize) -> Result<()> {
        let name = FieldName { file: self.name(column.file)?, field: column.field };
        let table = self.graph.object(column.file)?;
        let supplies = self.supplies(column)?;
        if supplies.is_empty() {
            return self.dead_end(&table, name);
        }
        let mut told = Vec::new();
        for (by, origin) in supplies {
            let detail = origin.map(|origin| self.detail(origin)).transpose()?;
            let fact = Fact::Does(self.name(by)?, Deed::Sets(name, detail));
            if told.contains(&fact) {
                continue;
            }
            self.add(fact.clone());
            told.push(fact);
            match origin {
                _ if told.len() > SOURCE_LIMIT => break,
                Some(Origin::Field(from)) if steps > 1 => self.follow(from, steps - 1)?,
                Some(Origin::Store(store)) if steps > 1 => self.fillers(&*self.graph.object(store)?)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn detail(&self, origin: Origin) -> Result<Detail> {
        Ok(match origin {
            Origin::Field(from) => Detail::FromField(FieldName { file: self.name(from.file)?, field: from.field }),
            Origin::Screen(Column { file: from, .. }) | Origin::Store(from) | Origin::Result(from, _) => {
                Detail::FromObject(self.name(from)?)
            }
            Origin::Parameter(_) => Detail::FromParameter,
            _ => Detail::FromSystem,
        })
    }

    /// A field with no sure setter is filled along with its whole row, or by nothing.
    fn dead_end(&mut self, table: &Object, name: FieldName) -> Result<()> {
        if self.graph.field_uses(table, None)?.iter().any(|used| used.field.is_empty()) {
            return self.fillers(table);
        }
        self.add(Fact::Only(Vec::new(), Deed::Sets(name, None)));
        Ok(())
    }

    fn fillers(&mut self, store: &Object) -> Result<()> {
        let mut writers: Vec<Handle> = self
            .graph
            .accesses(store, None)?
            .iter()
            .filter(|access| access.reference.kind.is_write())
            .map(|access| access.reference.from)
            .collect();
        writers.dedup();
        for writer in writers.into_iter().take(SOURCE_LIMIT + 1) {
            self.add(Fact::Does(self.name(writer)?, Deed::To(Verb::Writes, self.name(store.handle())?)));
        }
        Ok(())
    }

    fn supplies(&self, column: Column) -> Result<Vec<Supply>> {
        let mut supplies: Vec<Supply> = Vec::new();
        let uses = self.graph.field_uses(&*self.graph.object(column.file)?, None)?;
        let mut setters: Vec<Handle> = Vec::new();
        let mut followed = FxHashMap::<_, usize>::default();
        for used in uses.iter().filter(|used| used.field == column.field && used.doubt.is_none()) {
            let Some(setting) = used.setting() else { continue };
            let count = followed.entry(used.by.id).or_default();
            *count += 1;
            setters.extend((*count == 1).then_some(used.by));
            if setters.len() > FOLLOW_LIMIT {
                break;
            } else if *count > FOLLOW_LIMIT {
                continue;
            }
            let sources = self.graph.sources(setting)?;
            for (index, (source, _)) in sources.iter().enumerate() {
                let is_told = match source.origin {
                    Origin::Field(from) => {
                        from != column && matches!(from.file.standing, Standing::Found | Standing::Listed)
                    }
                    // The fields that it returns follow it, and say more.
                    Origin::Result(..) => sources.get(index + 1).is_none_or(|(_, places)| places.len() == 1),
                    Origin::Value(_) | Origin::Callee(_) | Origin::Unknown => false,
                    _ => true,
                };
                let supply = (used.by, Some(source.origin));
                supplies.extend((is_told && !supplies.contains(&supply)).then_some(supply));
            }
        }
        supplies.sort_by_key(|(_, origin)| origin.map(|origin| rank(&origin, column)));
        setters.retain(|setter| supplies.iter().all(|(by, _)| by != setter));
        supplies.extend(setters.into_iter().map(|setter| (setter, None)));
        setters_first(&mut supplies, |(by, _)| by.id);
        Ok(supplies)
    }
}

/// Puts each setter's first entry before any setter's second, and otherwise keeps the order.
pub fn setters_first<T, K: Hash + Eq>(entries: &mut Vec<T>, setter: impl Fn(&T) -> K) {
    let mut seen = rustc_hash::FxHashSet::default();
    let (first, further): (Vec<T>, Vec<T>) = entries.drain(..).partition(|entry| seen.insert(setter(entry)));
    entries.extend(first.into_iter().chain(further));
}

fn rank(origin: &Origin, to: Column) -> u8 {
    match origin {
        Origin::Field(from) if from.file != to.file => 0,
        Origin::Store(_) => 0,
        Origin::Field(_) | Origin::Result(..) => 1,
        Origin::Screen(_) => 2,
        _ => 3,
    }
}

//! Researches where a table's data comes from, a few steps back.

use anyhow::Result;

use super::research::Research;
use crate::claim::{Deed, Detail, Fact, FieldName, Verb};
use crate::domain::{Column, Handle, Object, Origin, Standing};

/// Of one field, the most telling first.
const SOURCE_LIMIT: usize = 3;

/// Who sets a field, and from what.
type Supply = (Handle, Origin);

impl Research<'_> {
    pub fn lineage(&mut self, table: &Object) -> Result<()> {
        let mut fields = Vec::new();
        for field in self.graph.record(table.id)?.unwrap_or_default().fields() {
            let column = Column { file: table.handle(), field: field.name };
            let best = self.supplies(column)?.first().map(|(_, origin)| rank(origin, column));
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
        for (by, origin) in supplies {
            let detail = match origin {
                Origin::Field(from) => Detail::FromField(FieldName { file: self.name(from.file)?, field: from.field }),
                Origin::Screen(Column { file: from, .. }) | Origin::Store(from) | Origin::Result(from, _) => {
                    Detail::FromObject(self.name(from)?)
                }
                Origin::Parameter(_) => Detail::FromParameter,
                _ => Detail::FromSystem,
            };
            self.add(Fact::Does(self.name(by)?, Deed::Sets(name, Some(detail))));
            match origin {
                Origin::Field(from) if steps > 1 => self.follow(from, steps - 1)?,
                Origin::Store(store) if steps > 1 => self.fillers(&*self.graph.object(store)?)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// A field whose value cannot be followed is still set by something, or by nothing.
    fn dead_end(&mut self, table: &Object, name: FieldName) -> Result<()> {
        let uses = self.graph.field_uses(table, None)?;
        let setter =
            uses.iter().find(|used| used.field == name.field && used.setting().is_some() && used.doubt.is_none());
        match setter {
            Some(used) => self.add(Fact::Does(self.name(used.by)?, Deed::Sets(name, None))),
            None if uses.iter().any(|used| used.field.is_empty()) => self.fillers(table)?,
            None => self.add(Fact::Only(Vec::new(), Deed::Sets(name, None))),
        }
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
        for writer in writers.into_iter().take(SOURCE_LIMIT) {
            self.add(Fact::Does(self.name(writer)?, Deed::To(Verb::Writes, self.name(store.handle())?)));
        }
        Ok(())
    }

    fn supplies(&self, column: Column) -> Result<Vec<Supply>> {
        let mut supplies: Vec<Supply> = Vec::new();
        let uses = self.graph.field_uses(&*self.graph.object(column.file)?, None)?;
        for used in uses
            .iter()
            .filter(|used| used.field == column.field && used.doubt.is_none() && used.setting().is_some())
            .take(50)
        {
            let sources = used.setting().map(|setting| self.graph.sources(setting)).transpose()?.unwrap_or_default();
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
                if is_told && supplies.iter().all(|(_, known)| *known != source.origin) {
                    supplies.push((used.by, source.origin));
                }
            }
        }
        supplies.sort_by_key(|(_, origin)| rank(origin, column));
        supplies.truncate(SOURCE_LIMIT);
        Ok(supplies)
    }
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

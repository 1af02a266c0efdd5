//! Surprises in the data: triggers, and tables, fields and logical files that nothing fills or uses.

use std::rc::Rc;

use anyhow::Result;

use super::{Finder, Kind, nothing};
use crate::claim::{Deed, Fact, FieldName, Verb};
use crate::domain::{Handle, Name, Object, ObjectKind, RefKind, Standing, joined};

/// Of the tables that the concept only reads.
const READ_LIMIT: usize = 12;

/// Names in one sentence.
const NAME_LIMIT: usize = 4;

impl Finder<'_> {
    pub fn in_tables(&mut self) -> Result<()> {
        let own = self.tables.clone();
        for table in &own {
            self.triggers(table)?;
            self.unlisted_writers(table)?;
            if !self.unwritten(table)? {
                self.unset_fields(table)?;
            }
        }
        for table in self.tables_read()? {
            self.unwritten(&table)?;
        }
        self.unused_files(&own)
    }

    fn triggers(&mut self, table: &Object) -> Result<()> {
        let (on, references) = (self.name(table.handle())?, self.graph.references_from(table.id)?);
        for trigger in references.iter().filter(|one| one.kind == RefKind::Trigger).filter_map(|one| one.to) {
            let Some((verb, other)) = self.written(trigger)?.into_iter().find(|(_, other)| other.id != table.id) else {
                continue;
            };
            let (program, deed) = (self.name(trigger)?, Deed::To(verb, self.name(other.handle())?));
            let words = format!("{program}, a trigger on {on}, {}", deed.words(false));
            self.propose(Kind::Trigger, words, vec![Fact::Trigger(program, on), Fact::Does(program, deed)])?;
        }
        Ok(())
    }

    fn unlisted_writers(&mut self, table: &Object) -> Result<()> {
        for reference in self.graph.accesses(table, None)?.iter().map(|access| &access.reference) {
            if reference.kind == RefKind::MayWrite && !self.graph.explains(reference)? {
                let fact = self.does(reference.from, Verb::MayWrite, table.handle())?;
                self.propose(Kind::OtherVersion, format!("By a listing of programs, {fact}"), vec![fact])?;
            }
        }
        Ok(())
    }

    /// Tells whether nothing adds its rows.
    fn unwritten(&mut self, table: &Object) -> Result<bool> {
        for verb in [Verb::Writes, Verb::InsertsInto] {
            let fact = nothing(verb, self.name(table.handle())?);
            if self.propose(Kind::Unwritten, fact.to_string(), vec![fact])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// By the concept's programs, or by the modules that they call.
    fn tables_read(&self) -> Result<Vec<Rc<Object>>> {
        let mut readers: Vec<Handle> = self.programs.iter().map(|program| program.handle()).collect();
        for program in &self.programs {
            for callee in
                self.graph.references_from(program.id)?.iter().filter(|one| one.runs()).filter_map(|one| one.to)
            {
                let is_new = !readers.contains(&callee) && self.graph.object(callee)?.kind == ObjectKind::Module;
                readers.extend(is_new.then_some(callee));
            }
        }
        let mut read: Vec<Rc<Object>> = Vec::new();
        for reader in readers {
            for access in self.graph.tables_reached(reader.id)? {
                let is_table = access.file.standing == Standing::Found
                    && self.graph.object(access.file)?.kind == ObjectKind::Table;
                if is_table
                    && read.len() < READ_LIMIT
                    && self.tables.iter().chain(&read).all(|one| one.id != access.file.id)
                {
                    read.push(self.graph.object(access.file)?);
                }
            }
        }
        Ok(read)
    }

    /// Fields that nothing sets, and key fields that the inserting program leaves for one other.
    fn unset_fields(&mut self, table: &Object) -> Result<()> {
        let (file, uses) = (self.name(table.handle())?, self.graph.field_uses(table, None)?);
        let (record, accesses) = (self.graph.record(table.id)?.unwrap_or_default(), self.graph.accesses(table, None)?);
        let inserts = accesses.iter().map(|access| &access.reference).filter(|one| one.kind == RefKind::Insert);
        let inserters: Vec<Handle> = inserts.map(|one| one.from).collect();
        let mut unset: Vec<(Name, Fact)> = Vec::new();
        for own in record.fields() {
            let field = own.name;
            let settings = uses.iter().filter(|used| used.setting().is_some() && used.field == field);
            let mut setters: Vec<Handle> = settings.map(|used| used.by).collect();
            setters.dedup();
            let (name, is_key) = (
                FieldName { file, field },
                record.formats.iter().flat_map(|one| &one.keys).any(|key| key.field == field),
            );
            match (&setters[..], inserters.first()) {
                ([], _) if unset.len() < NAME_LIMIT && !self.checker.fills_itself(own)? => {
                    let fact = Fact::Only(Vec::new(), Deed::Sets(name, None));
                    unset.extend(self.holds(&fact)?.then_some((field, fact)));
                }
                // A date that waits for a later step is usual. Part of the key is not.
                (&[setter], Some(&inserter)) if is_key && !inserters.contains(&setter) => {
                    let only = Fact::Only(vec![self.name(setter)?], Deed::Sets(name, None));
                    let words = format!("{only}, which {} leaves unset when it adds a row", self.name(inserter)?);
                    let facts = vec![only, self.does(inserter, Verb::InsertsInto, table.handle())?];
                    self.propose(Kind::Unwritten, words, facts)?;
                }
                _ => {}
            }
        }
        if !unset.is_empty() {
            let (fields, facts): (Vec<Name>, Vec<Fact>) = unset.into_iter().unzip();
            self.propose(Kind::Unwritten, format!("nothing sets {} in {file}", joined(fields, "or")), facts)?;
        }
        Ok(())
    }

    fn unused_files(&mut self, tables: &[Rc<Object>]) -> Result<()> {
        let (mut names, mut facts) = (Vec::new(), Vec::new());
        for table in tables {
            for file in self.graph.dependents(table)? {
                // The database itself uses an index, and a logical file that keeps a key unique.
                let is_unique = self.graph.record(file.id)?.is_some_and(|record| record.unique.is_some());
                let name = self.name(file.handle())?;
                let is_candidate = !is_unique && file.kind != ObjectKind::Index && !names.contains(&name);
                if is_candidate && names.len() < NAME_LIMIT && self.holds(&nothing(Verb::Uses, name))? {
                    names.push(name);
                    facts.push(nothing(Verb::Uses, name));
                }
            }
        }
        if !names.is_empty() {
            self.propose(Kind::Unused, format!("nothing uses {}", joined(names, "or")), facts)?;
        }
        Ok(())
    }
}

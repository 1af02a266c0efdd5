//! Holds listings from the live system against the source. Where they differ, the object that
//! runs may have been made from another version.

use anyhow::Result;

use super::Graph;
use crate::domain::{Class, Handle, Object, ObjectKind, Place, RefKind, Reference};

impl Graph<'_> {
    /// Whether the source of the program, or of its modules, accounts for a row of its listing.
    pub fn explains(&self, row: &Reference) -> Result<bool> {
        let own = self.source_references(row.from)?;
        let Some(to) = row.to else { return Ok(own.iter().any(|reference| reference.to.is_none())) };
        let names_it = |reference: &&Reference| {
            reference.to.is_some_and(|own| own.id == to.id || own.name == to.name) || reference.via.contains(&to.name)
        };
        let is_device = |reference: &Reference| matches!(reference.kind, RefKind::Display | RefKind::Print);
        let opens_so = |reference: &Reference| {
            row.kind != RefKind::MayWrite || reference.writable || reference.kind.is_write() || is_device(reference)
        };
        Ok(own.iter().filter(names_it).any(opens_so))
    }

    pub fn all_disagreements(&self) -> Result<Vec<(String, Place)>> {
        let objects = super::tables::objects(self.db)?;
        let listed: rustc_hash::FxHashSet<_> =
            objects.iter().filter(|object| object.listed).map(|object| object.name).collect();
        let each =
            objects.iter().filter(|object| listed.contains(&object.name)).map(|object| self.disagreements(object));
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
    }

    /// Each in a sentence, with the place that shows it.
    pub fn disagreements(&self, object: &Object) -> Result<Vec<(String, Place)>> {
        if !object.has_source() {
            return Ok(Vec::new());
        }
        if object.kind.has_rows() {
            return self.field_disagreements(object);
        }
        let (rows, own): (Vec<Reference>, Vec<Reference>) =
            self.references_from(object.id)?.into_iter().partition(|one| one.listed);
        let mut found = Vec::new();
        for row in rows.iter().filter(|row| !matches!(row.kind, RefKind::Bind | RefKind::Mention)) {
            if let Some(to) = row.to.filter(|to| !to.is_system())
                && !self.explains(row)?
            {
                found.push((
                    format!("the listing says that {} {} {to}, and its source does not", object.name, row.kind.verb()),
                    row.place,
                ));
            }
        }
        // Only a declared file is sure to be listed: commands and strings are not.
        let declared = own.iter().filter(|one| one.kind.touches_rows() && one.format.is_some() && !rows.is_empty());
        for reference in declared {
            let is_listed = |row: &Reference| {
                row.to.is_some_and(|listed| {
                    reference.to.is_some_and(|to| to.name == listed.name) || reference.via.contains(&listed.name)
                })
            };
            if let Some(to) = reference.to.filter(|to| to.class == Class::File && !rows.iter().any(is_listed)) {
                found.push((
                    format!("the source of {} uses {to}, and its listing does not", object.name),
                    reference.place,
                ));
            }
        }
        found.sort_by(|a, b| a.0.cmp(&b.0));
        found.dedup_by(|a, b| a.0 == b.0);
        Ok(found)
    }

    fn field_disagreements(&self, table: &Object) -> Result<Vec<(String, Place)>> {
        let mut found = Vec::new();
        let Some(own) = self.record(table.id)?.filter(|record| record.complete) else { return Ok(found) };
        let mut twins = self.answering(table.name, false)?;
        twins.retain(|twin| twin.listed && twin.class() == Class::File);
        // A listing of its own library speaks for it, and then those of others do not.
        let libraries = self.libraries(table)?;
        let is_own = |twin: &std::rc::Rc<Object>| twin.library.is_some_and(|library| libraries.contains(&library));
        if twins.iter().any(is_own) {
            twins.retain(is_own);
        }
        for twin in twins {
            let Some(live) =
                self.record(twin.id)?.filter(|live| live.formats.iter().all(|format| format.bases.is_empty()))
            else {
                continue;
            };
            for field in live.fields() {
                let name = format!("{}.{}", table.name, field.name);
                match (own.field(field.name).or(field.alias.and_then(|alias| own.field(alias))), field.data_type) {
                    (None, _) => found.push((format!("the listing has {name}, and the source does not"), field.place)),
                    (Some(source), Some(listed)) => {
                        let differing = source.data_type.filter(|own| !own.is_listed_as(listed));
                        found.extend(differing.map(|own| {
                            (format!("{name} is {listed} in the listing and {own} in the source"), field.place)
                        }));
                    }
                    _ => {}
                }
            }
            let unlisted = own.fields().filter(|field| {
                [Some(field.name), field.alias].iter().flatten().all(|&name| live.field(name).is_none())
            });
            found.extend(unlisted.map(|field| {
                (format!("the source has {}.{}, and the listing does not", table.name, field.name), field.place)
            }));
        }
        Ok(found)
    }

    fn source_references(&self, program: Handle) -> Result<Vec<Reference>> {
        let mut references = self.references_from(program.id)?;
        let modules = references
            .iter()
            .filter(|reference| reference.kind == RefKind::Bind && !reference.listed)
            .filter_map(|reference| reference.to);
        for module in modules.filter(|module| module.id != program.id).collect::<Vec<_>>() {
            if self.object(module)?.kind != ObjectKind::ServiceProgram {
                references.extend(self.references_from(module.id)?);
            }
        }
        references.retain(|reference| !reference.listed);
        Ok(references)
    }
}

//! What a change to a table, field, program or copy member can affect.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::{Graph, Used};
use crate::domain::{Column, Handle, Name, Object, ObjectId, ObjectKind, Origin, Place, RefKind, Reference};

#[derive(Default)]
pub struct Impact {
    /// Nearest first, each object once.
    pub affected: Vec<Affected>,
    /// The kinds of reference that blind spots could hide.
    pub kinds: Vec<RefKind>,
    seen: FxHashSet<(ObjectId, Option<Name>)>,
}

pub struct Affected {
    pub object: Handle,
    /// The field, where it is one that takes its value from the one that changes.
    pub field: Option<Name>,
    /// What it does to `through`: "reads, updates".
    pub how: String,
    pub through: String,
    /// 1 for what touches the changed thing itself.
    pub distance: usize,
    pub place: Place,
}

impl Graph<'_> {
    pub fn impact(&self, object: &Object, field: Option<Name>) -> Result<Impact> {
        let mut impact = Impact::default();
        impact.seen.insert((object.id, field));
        if object.class().holds_data() {
            impact.kinds.extend([RefKind::Read, RefKind::Insert, RefKind::Update, RefKind::Delete]);
        } else {
            impact.kinds.extend([RefKind::Call, RefKind::Submit, RefKind::Include]);
        }
        match field {
            Some(field) => self.field_impact(object, field, &mut impact)?,
            None if object.class().holds_data() => self.file_impact(object, &mut impact)?,
            None => self.caller_impact(object, &mut impact)?,
        }
        impact
            .affected
            .sort_by_key(|affected| (affected.distance, affected.object.name, affected.field, affected.object.id));
        Ok(impact)
    }

    fn file_impact(&self, file: &Object, impact: &mut Impact) -> Result<()> {
        let mut references: Vec<Reference> =
            self.accesses(file, None)?.into_iter().map(|access| access.reference).collect();
        for one in self.dependents(file)?.iter().map(|dependent| &**dependent).chain([file]) {
            references.extend(self.references_to(one)?.into_iter().filter(|reference| !reference.kind.touches_rows()));
        }
        impact.add_references(references, 1);
        for trigger in self.references_from(file.id)?.iter().filter(|reference| reference.kind == RefKind::Trigger) {
            if let Some(object) = trigger.to {
                impact.add(Affected {
                    object,
                    field: None,
                    how: "is a trigger on".into(),
                    through: file.name.to_string(),
                    distance: 1,
                    place: trigger.place,
                });
            }
        }
        self.device_users(impact)
    }

    /// A screen or report that borrows a definition must be made again, and so must its programs.
    fn device_users(&self, impact: &mut Impact) -> Result<()> {
        let touched: Vec<(Handle, usize)> =
            impact.affected.iter().map(|affected| (affected.object, affected.distance)).collect();
        for (handle, distance) in touched.into_iter().filter(|(handle, _)| handle.class.holds_data()) {
            let device = self.object(handle)?;
            if matches!(device.kind, ObjectKind::Display | ObjectKind::Printer) {
                impact.add_references(self.references_to(&device)?, distance + 1);
            }
        }
        Ok(())
    }

    /// Follows the field's definition into the files that borrow it, and its value into the fields that copy it.
    fn field_impact(&self, table: &Object, field: Name, impact: &mut Impact) -> Result<()> {
        let mut level: Vec<(Rc<Object>, Name)> = vec![(Rc::new(table.clone()), field)];
        for distance in 1..=3 {
            let mut next = Vec::new();
            for (table, field) in level {
                let column = Column { file: table.handle(), field };
                let through = format!("{}.{field}", table.name);
                let uses = self.field_uses(&table, None)?;
                let mut own: Vec<&Used> =
                    uses.iter().filter(|used| used.field == field || used.field.is_empty()).collect();
                own.sort_by_key(|used| (used.by.name, used.by.id, used.setting().is_none()));
                for alike in own.chunk_by(|a, b| a.by == b.by) {
                    let how = distinct(alike.iter().map(|used| used.verb()));
                    impact.add(Affected {
                        object: alike[0].by,
                        field: None,
                        how,
                        through: through.clone(),
                        distance,
                        place: alike[0].place,
                    });
                    next.extend(self.takers(alike[0].by, column, distance, impact)?);
                }
                for dependent in self.dependents(&table)? {
                    let record = self.record(dependent.id)?.unwrap_or_default();
                    if let Some(format) = record
                        .formats
                        .iter()
                        .find(|format| format.fields.iter().any(|shown| shown.stored_in.contains(&column)))
                    {
                        impact.add(Affected {
                            object: dependent.handle(),
                            field: None,
                            how: "shows".into(),
                            through: through.clone(),
                            distance,
                            place: format.place,
                        });
                    }
                }
            }
            level = next;
        }
        self.device_users(impact)
    }

    /// The fields that one user of a field defines like it, or sets from it.
    fn takers(
        &self,
        user: Handle,
        column: Column,
        distance: usize,
        impact: &mut Impact,
    ) -> Result<Vec<(Rc<Object>, Name)>> {
        let mut found: Vec<(Rc<Object>, Name, String, Place)> = Vec::new();
        let object = self.object(user)?;
        if let (ObjectKind::Table, Some(record)) = (object.kind, self.record(user.id)?) {
            let borrowing = record.fields().filter(|field| field.defined_like == Some(column));
            found.extend(borrowing.map(|field| (object.clone(), field.name, "is defined like".into(), field.place)));
        }
        let mut written: Vec<Handle> = self
            .tables_reached(user.id)?
            .iter()
            .filter(|access| access.reference.kind.is_write())
            .map(|access| access.file)
            .collect();
        written.sort_by_key(|file| file.id);
        written.dedup();
        for table in written {
            let table = self.object(table)?;
            for used in self.field_uses(&table, Some(user.id))?.iter() {
                let sources = used.setting().map(|setting| self.sources(setting)).transpose()?.unwrap_or_default();
                if sources.iter().any(|(source, _)| source.origin == Origin::Field(column)) {
                    found.push((table.clone(), used.field, format!("is set by {user} from"), used.place));
                }
            }
        }
        let through = format!("{}.{}", column.file, column.field);
        found.retain(|(table, field, how, place)| {
            impact.add(Affected {
                object: table.handle(),
                field: Some(*field),
                how: how.clone(),
                through: through.clone(),
                distance,
                place: *place,
            })
        });
        Ok(found.into_iter().map(|(table, field, ..)| (table, field)).collect())
    }

    /// Those that include, bind or run it, and those that run them.
    fn caller_impact(&self, object: &Object, impact: &mut Impact) -> Result<()> {
        let mut level = vec![Rc::new(object.clone())];
        for distance in 1.. {
            let before = impact.affected.len();
            for callee in &level {
                let mut references = self.references_to(callee)?;
                // Including a program that changes is no reason to change, beyond the first step.
                references.retain(|reference| distance == 1 || reference.runs());
                impact.add_references(references, distance);
            }
            let added = impact.affected[before..].iter().filter(|affected| affected.object.class.runs());
            level = added.map(|affected| self.object(affected.object)).collect::<Result<_>>()?;
            if level.is_empty() || object.kind == ObjectKind::CopyMember {
                break;
            }
        }
        Ok(())
    }
}

impl Impact {
    fn add(&mut self, affected: Affected) -> bool {
        let is_new = self.seen.insert((affected.object.id, affected.field));
        self.affected.extend(is_new.then_some(affected));
        is_new
    }

    fn add_references(&mut self, mut references: Vec<Reference>, distance: usize) {
        references.sort_by_key(|reference| {
            (reference.from.name, reference.from.id, reference.listed, !reference.kind.is_write())
        });
        for alike in references.chunk_by(|a, b| a.from.id == b.from.id) {
            let first = &alike[0];
            let own = alike.iter().filter(|reference| reference.listed == first.listed);
            let through = distinct(own.clone().filter_map(|reference| Some(reference.to?.name.as_str())));
            let how = distinct(own.map(|reference| reference.kind.verb()));
            self.add(Affected { object: first.from, field: None, how, through, distance, place: first.place });
        }
    }
}

fn distinct<'w>(words: impl Iterator<Item = &'w str>) -> String {
    let mut seen = FxHashSet::default();
    words.filter(|word| seen.insert(*word)).collect::<Vec<_>>().join(", ")
}

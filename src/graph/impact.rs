//! What a change to a table, field, program or copy member can affect.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::{Graph, Used};
use crate::domain::{
    Column, Doubt, Handle, Name, Object, ObjectId, ObjectKind, Origin, Place, RefKind, Reference, Role,
};

#[derive(Default)]
pub struct Impact {
    /// Each object once.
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
    /// Why it may not be affected at all.
    pub doubt: Option<Doubt>,
}

/// A table and one of its fields.
type TableField = (Rc<Object>, Name);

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
        Ok(impact)
    }

    /// Each with any doubt that it reaches the file.
    pub fn operations_on(&self, file: &Object) -> Result<Vec<Reference>> {
        let accesses = self.accesses(file, None)?.into_iter();
        Ok(accesses.map(|access| Reference { doubt: access.doubt, ..access.reference }).collect())
    }

    fn file_impact(&self, file: &Object, impact: &mut Impact) -> Result<()> {
        let mut references = self.operations_on(file)?;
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
                    doubt: trigger.doubt,
                });
            }
        }
        for used in self.field_uses(file, None)?.iter().filter(|used| used.by.class.holds_data()) {
            if matches!(used.role, Role::Join(_)) && self.object(used.by)?.kind == ObjectKind::Table {
                let column = Column { file: file.handle(), field: used.field };
                impact.add(Affected::by_field(used.by, "has a foreign key to", column, 1, used.place));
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
        let (mut level, mut distance) = (vec![(Rc::new(table.clone()), field)], 1);
        while !level.is_empty() {
            for (table, field) in std::mem::take(&mut level) {
                level.extend(self.field_users(&table, field, distance, impact)?);
            }
            distance += 1;
        }
        for relation in self.relations(table)?.iter().filter(|relation| relation.field == field) {
            let column = Column { file: table.handle(), field };
            let matched = Affected::by_field(relation.other.file, "is matched with", column, 1, relation.places[0]);
            impact.add(Affected { field: Some(relation.other.field), ..matched });
        }
        self.device_users(impact)
    }

    /// Adds all that touches one field, and returns the fields that the change passes on to.
    fn field_users(
        &self,
        table: &Object,
        field: Name,
        distance: usize,
        impact: &mut Impact,
    ) -> Result<Vec<TableField>> {
        let (column, uses) = (Column { file: table.handle(), field }, self.field_uses(table, None)?);
        let mut own: Vec<&Used> = uses.iter().filter(|used| used.field == field || used.field.is_empty()).collect();
        own.sort_by_key(|used| (used.by.name, used.by.id, used.setting().is_none()));
        let mut users = Vec::new();
        for alike in own.chunk_by(|a, b| a.by == b.by) {
            let how = distinct(alike.iter().map(|used| used.verb()));
            let doubt = alike[0].doubt.filter(|_| alike.iter().all(|used| used.doubt.is_some()));
            impact.add(Affected { doubt, ..Affected::by_field(alike[0].by, &how, column, distance, alike[0].place) });
            users.push(alike[0].by);
        }
        for used in own {
            let Role::Returned(procedure) = used.role else { continue };
            let (how, calls) =
                (format!("calls {procedure}(), which returns"), self.references_to(&*self.object(used.by)?)?);
            for call in calls.iter().filter(|call| call.runs() && call.via.contains(&procedure)) {
                impact.add(Affected {
                    doubt: call.doubt,
                    ..Affected::by_field(call.from, &how, column, distance, call.place)
                });
                users.push(call.from);
            }
        }
        for dependent in self.dependents(table)? {
            let record = self.record(dependent.id)?.unwrap_or_default();
            let mut formats = record.formats.iter();
            if let Some(format) = formats.find(|format| format.fields.iter().any(|one| one.stored_in.contains(&column)))
            {
                impact.add(Affected::by_field(dependent.handle(), "shows", column, distance, format.place));
            }
        }
        let (mut asked, mut next) = (FxHashSet::default(), Vec::new());
        for user in users.into_iter().filter(|user| asked.insert(user.id)) {
            next.extend(self.takers(user, column, distance, impact)?);
        }
        Ok(next)
    }

    /// The fields that one user of a field defines like it, or sets from it.
    fn takers(&self, user: Handle, column: Column, distance: usize, impact: &mut Impact) -> Result<Vec<TableField>> {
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
        found.retain(|(table, field, how, place)| {
            let taker = Affected::by_field(table.handle(), how, column, distance, *place);
            impact.add(Affected { field: Some(*field), ..taker })
        });
        Ok(found.into_iter().map(|(table, field, ..)| (table, field)).collect())
    }

    /// Those that include, bind or run it, and those that run them. A trigger is run by its table's writers.
    fn caller_impact(&self, object: &Object, impact: &mut Impact) -> Result<()> {
        let mut references = self.references_to(object)?;
        if object.kind == ObjectKind::CopyMember {
            impact.add_references(references, 1);
            return Ok(());
        }
        for distance in 1.. {
            let (before, mut next) = (impact.affected.len(), Vec::new());
            for trigger in references.iter().filter(|reference| reference.kind == RefKind::Trigger) {
                let operations = self.operations_on(&*self.object(trigger.from)?)?;
                next.extend(operations.into_iter().filter(|one| fires(one, trigger)));
            }
            impact.add_references(references, distance);
            for affected in impact.affected[before..].iter().filter(|affected| affected.object.class.runs()) {
                // Including a program that changes is no reason to change, beyond the first step.
                next.extend(self.references_to(&*self.object(affected.object)?)?.into_iter().filter(Reference::runs));
            }
            if next.is_empty() {
                break;
            }
            references = next;
        }
        Ok(())
    }
}

fn fires(operation: &Reference, trigger: &Reference) -> bool {
    let event = match operation.kind {
        RefKind::Read => "read",
        RefKind::Insert => "insert",
        RefKind::Update => "update",
        RefKind::Delete => "delete",
        kind => return kind == RefKind::MayWrite,
    };
    trigger.label.map_or(operation.kind.is_write(), |events| events.contains(event))
}

impl Affected {
    fn by_field(object: Handle, how: &str, column: Column, distance: usize, place: Place) -> Affected {
        let through = format!("{}.{}", column.file, column.field);
        Affected { object, field: None, how: how.into(), through, distance, place, doubt: None }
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
            let doubt = first.doubt.filter(|_| own.clone().all(|reference| reference.doubt.is_some()));
            let through = distinct(own.clone().filter_map(|reference| Some(reference.to?.name.as_str())));
            let verbs = distinct(own.clone().map(|reference| reference.kind.verb()));
            let options = distinct(own.filter_map(|reference| Some(reference.option?.as_str())));
            let how = if options.is_empty() { verbs } else { format!("option {options} {verbs}") };
            self.add(Affected { object: first.from, field: None, how, through, distance, place: first.place, doubt });
        }
    }
}

fn distinct<'w>(words: impl Iterator<Item = &'w str>) -> String {
    let mut seen = FxHashSet::default();
    words.filter(|word| seen.insert(*word)).collect::<Vec<_>>().join(", ")
}

//! The index's objects, fields and places as the catalog's.

use std::rc::Rc;

use anyhow::Result;

use super::schemas::Twins;
use crate::catalog::{Attributes, Column, Gap, Identity, Index, Key, Kind, Names, Origin, Table};
use crate::domain::{Field, Format, Language, Name, Object, ObjectKind, Place, Record};
use crate::graph::Graph;

impl Graph<'_> {
    pub(super) fn origin(&self, place: Place) -> Result<Origin> {
        let is_listing = self.member(place.member)?.language == Some(Language::Listing);
        Ok(if is_listing { Origin::Listing } else { Origin::Source }(self.cite(place)?))
    }

    /// `named_at` stands for the place of an object that has none.
    pub(super) fn identity(&self, object: &Object, named_at: Place) -> Result<Identity> {
        let place = object.place.unwrap_or(named_at);
        let member = self.member(place.member)?;
        let kind = match object.kind {
            ObjectKind::Table if object.listed || member.language == Some(Language::Sql) => Kind::Table,
            ObjectKind::Table => Kind::Physical,
            ObjectKind::Logical => Kind::Logical,
            ObjectKind::View => Kind::View,
            ObjectKind::Index => Kind::Index,
            ObjectKind::Alias => Kind::Alias,
            ObjectKind::SqlTrigger => Kind::Trigger,
            ObjectKind::SqlProcedure => Kind::Procedure,
            ObjectKind::SqlFunction => Kind::Function,
            _ => Kind::Program,
        };
        // An object with a long name also answers to its member's, which is not its SQL name.
        let long = object
            .aliases
            .first()
            .copied()
            .filter(|&alias| kind != Kind::Program && (object.name.fits_system() || alias != member.name()));
        Ok(Identity {
            schema: self.schema_of(object)?.map(|schema| schema.to_string()),
            names: names(object.name, long),
            kind,
            text: object.text.map(|text| text.words.to_string()),
            origin: self.origin(place)?,
        })
    }

    pub(super) fn table(&self, twins: &Twins) -> Result<Table> {
        let mut all = twins.objects.iter().map(|object| self.identity(object, Place::default()));
        let mut identity = all.next().transpose()?.ok_or_else(|| anyhow::anyhow!(crate::store::Damaged))?;
        for other in all {
            let other = other?;
            identity.text = identity.text.or(other.text);
            if identity.names.system.as_ref() == Some(&identity.names.sql) {
                identity.names = other.names;
            }
            // A listing of columns takes every file for a table, and DSPDBR every dependent for a logical file.
            if twins.objects[0].listed
                && other.kind != Kind::Table
                && matches!(identity.kind, Kind::Table | Kind::Logical)
            {
                identity.kind = other.kind;
            }
        }
        identity.schema = twins.schema.map(|schema| schema.to_string());
        Ok(Table { identity, indexed: twins.objects.iter().map(|object| object.handle()).collect() })
    }

    pub(super) fn objects_of(&self, table: &Table) -> Result<Vec<Rc<Object>>> {
        table.indexed.iter().map(|&handle| self.object(handle)).collect()
    }

    /// The source's, else a listing's own. A listed view with a base need not have the base's columns.
    pub(super) fn described(&self, objects: &[Rc<Object>]) -> Result<Option<(Rc<Object>, Rc<Record>)>> {
        for object in objects {
            let is_own = |field: &Field| !object.listed || field.stored_in.is_empty() || field.typed_at.is_none();
            if let Some(record) = self.record(object.id)?.filter(|record| record.fields().any(is_own)) {
                return Ok(Some((object.clone(), record)));
            }
        }
        Ok(None)
    }

    pub(super) fn column(&self, file: &Object, field: &Field) -> Result<Column> {
        // An outer join gives nulls in columns whose own table has none.
        let is_view = file.kind == ObjectKind::View && !file.listed;
        let attributes = Attributes {
            ccsid: field.ccsid,
            nullable: field.nullable.filter(|&nullable| nullable || !is_view),
            default: field.default.filter(|_| !is_view).map(|value| value.to_string()),
            identity: field.identity && !is_view,
            heading: field.heading.map(|heading| heading.to_string()),
        };
        Ok(Column {
            names: names(field.name, field.alias),
            data_type: field.data_type,
            text: field.text.map(|text| text.words.to_string()),
            attributes,
            origin: self.origin(field.place)?,
        })
    }

    /// The access path that `file` gives over `table`, if it has one.
    pub(super) fn index(&self, file: &Table, table: &Table) -> Result<Option<Index>> {
        let (identity, object) = (file.identity.clone(), self.object(file.indexed[0])?);
        if object.listed {
            return Ok(Some(Index { identity, keys: Err(Gap::NotListed), unique: false, sparse: false }));
        }
        let record = self.record(object.id)?.unwrap_or_default();
        let is_over = |format: &&Format| format.bases.iter().any(|(base, _)| base.name == table.indexed[0].name);
        let format = record.formats.iter().find(is_over).or(record.formats.first());
        let Some(format) = format.filter(|format| !format.keys.is_empty()) else { return Ok(None) };
        // The key of a join is an access path over its primary file alone.
        let stored_in = record.field(format.keys[0].field).map_or(&[][..], |field| &field.stored_in);
        let is_ours = stored_in.iter().any(|column| column.file.name == table.indexed[0].name);
        let is_shown = format
            .fields
            .iter()
            .flat_map(|field| &field.stored_in)
            .any(|column| column.file.name == table.indexed[0].name);
        if is_shown && !is_ours && !stored_in.is_empty() {
            return Ok(None);
        }
        let key = |key: &crate::domain::Key| Key { column: sql_name(&record, key.field), descending: key.descending };
        let keys = Ok(format.keys.iter().map(key).collect());
        Ok(Some(Index { identity, keys, unique: record.unique.is_some(), sparse: !format.filters.is_empty() }))
    }
}

pub fn sql_name(record: &Record, field: Name) -> String {
    record.field(field).and_then(|field| field.alias).unwrap_or(field).to_string()
}

fn names(short: Name, long: Option<Name>) -> Names {
    Names {
        sql: long.unwrap_or(short).to_string(),
        system: (long.is_some() || short.fits_system()).then(|| short.to_string()),
    }
}

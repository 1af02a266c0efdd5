//! The graph's tables, and how a member's part of them is replaced.
//!
//! A row's number starts with its member's, so that a member's rows are one range. All that one
//! object does to another is packed into one row of `links`, which is many times cheaper to load
//! than a row for each reference and field.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use anyhow::Result;
use rusqlite::{Connection, Row};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::catalog;
use crate::domain::{
    Class, Doubt, FieldUse, Handle, Member, MemberId, Name, Object, ObjectId, ObjectKind, Record, RefKind, Reference,
    Span, Standing,
};
use crate::store;

pub const SCHEMA: &str = "
    CREATE TABLE members (id INTEGER PRIMARY KEY, path TEXT, language BLOB, hash INTEGER, stamp INTEGER, library TEXT);
    CREATE TABLE readings (id INTEGER PRIMARY KEY, digest INTEGER, reading BLOB, needs BLOB);
    CREATE TABLE objects (row INTEGER PRIMARY KEY, id INTEGER, is_command INTEGER, data BLOB);
    CREATE TABLE records (row INTEGER PRIMARY KEY, data BLOB);
    CREATE TABLE catalog (row INTEGER PRIMARY KEY, is_routine INTEGER, declared TEXT, columns TEXT);
    CREATE TABLE names (row INTEGER PRIMARY KEY, name TEXT, exported INTEGER, object INTEGER);
    CREATE TABLE links (row INTEGER PRIMARY KEY, source INTEGER, target INTEGER, kinds INTEGER, name TEXT, refs BLOB, uses BLOB);
";

/// Bits of `links.kinds`, above those of the reference kinds.
pub(super) const RUNS: i64 = 1 << 32;
pub(super) const BLIND: i64 = 1 << 33;
pub(super) const COPIES_CODE: i64 = 1 << 34;
pub(super) const FROM_OUTSIDE: i64 = 1 << 35;
pub(super) const OVERRIDES: i64 = 1 << RefKind::Override as i64;

/// The target of what is only known at run time.
pub(super) const NOWHERE: ObjectId = ObjectId(0);

const ROW_BITS: u32 = 24;

/// How well a member was understood.
#[derive(Default, Serialize, Deserialize)]
pub struct Reading {
    pub code_lines: u32,
    pub problems: Vec<(Span, String)>,
}

/// A member's rows, encoded on any thread and written on one.
pub struct Packed {
    member: MemberId,
    reading: Vec<u8>,
    needs: Vec<u8>,
    objects: Vec<PackedObject>,
    links: Vec<PackedLink>,
}

struct PackedObject {
    object: Object,
    data: Vec<u8>,
    record: Option<Vec<u8>>,
    catalog: Option<catalog::rows::Row>,
}

#[derive(Hash)]
struct PackedLink {
    source: Option<ObjectId>,
    target: ObjectId,
    kinds: i64,
    name: Option<String>,
    references: Vec<u8>,
    uses: Vec<u8>,
}

pub(super) fn bits(kinds: &[RefKind]) -> i64 {
    kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as i64)
}

/// Marks that some program overrides a file of this name.
pub(super) fn overridden(file: Name) -> ObjectId {
    ObjectId::tagged("overridden", file)
}

/// Marks the row that holds a member's strings, with all their text for its name.
pub(super) fn strings() -> ObjectId {
    ObjectId::tagged("strings", Name::default())
}

pub fn row(member: MemberId, ordinal: usize) -> i64 {
    (i64::from(member.0) << ROW_BITS) + ordinal as i64
}

/// The first and last of a member's rows.
pub fn rows_of(member: MemberId) -> (i64, i64) {
    (row(member, 0), row(member, (1 << ROW_BITS) - 1))
}

pub fn pack(
    member: MemberId,
    objects: Vec<(Object, Option<Arc<Record>>)>,
    references: Vec<Reference>,
    uses: Vec<(Handle, Handle, FieldUse)>,
    reading: &Reading,
    needs: Vec<u8>,
) -> Result<Packed> {
    type Group = (Handle, Option<Handle>, Vec<Reference>, Vec<FieldUse>);
    let mut groups: BTreeMap<(ObjectId, ObjectId), Group> = BTreeMap::new();
    let mut links = Vec::new();
    let key = |from: Handle, to: Option<Handle>| (from.id, to.map_or(NOWHERE, |to| to.id));
    let (spelt, references): (Vec<_>, Vec<_>) = references.into_iter().partition(|one| one.doubt == Some(Doubt::Spelt));
    if !spelt.is_empty() {
        let texts: Vec<&str> = spelt.iter().filter_map(|one| Some(one.label?.as_str())).collect();
        let (name, references) = (Some(texts.join(" ").to_uppercase()), store::pack(&spelt)?);
        links.push(PackedLink { source: None, target: strings(), kinds: 0, name, references, uses: Vec::new() });
    }
    for reference in references {
        if let (RefKind::Override, [file]) = (reference.kind, &reference.via[..]) {
            links.push(PackedLink {
                source: None,
                target: overridden(*file),
                kinds: 0,
                name: None,
                references: Vec::new(),
                uses: Vec::new(),
            });
        }
        let (from, to) = (reference.from, reference.to);
        let group = &mut groups.entry(key(from, to)).or_insert((from, to, Vec::new(), Vec::new())).2;
        if group.last() != Some(&reference) {
            group.push(reference);
        }
    }
    for (from, to, field_use) in uses {
        groups.entry(key(from, Some(to))).or_insert((from, Some(to), Vec::new(), Vec::new())).3.push(field_use);
    }
    for ((source, target), (from, to, references, uses)) in groups {
        let kinds = references.iter().fold(0, |kinds, reference| kinds | flags(reference));
        let name = (kinds & BLIND != 0).then(|| to.unwrap_or(from).name.to_string());
        let (references, uses) = (store::pack(&(from, to, references))?, store::pack(&uses)?);
        links.push(PackedLink { source: Some(source), target, kinds, name, references, uses });
    }
    let encode = |(object, record): (Object, Option<Arc<Record>>)| {
        let catalog = catalog::rows::Row::of(&object, record.as_deref());
        let (data, record) = (store::pack(&object)?, record.map(|record| store::pack(&*record)).transpose()?);
        Ok(PackedObject { object, data, record, catalog })
    };
    let objects = objects.into_iter().map(encode).collect::<Result<_>>()?;
    Ok(Packed { member, reading: store::pack(reading)?, needs, objects, links })
}

fn flags(reference: &Reference) -> i64 {
    let flag = |bit, holds: bool| if holds { bit } else { 0 };
    let lacks_source = |to: Handle| matches!(to.standing, Standing::Missing | Standing::Listed) && !to.is_system();
    let runs = reference.runs() && reference.to.is_some_and(|to| !to.is_system());
    let from_outside = reference.kind == RefKind::Trigger || matches!(reference.from.class, Class::Menu | Class::Job);
    bits(&[reference.kind])
        | flag(RUNS, runs)
        | flag(FROM_OUTSIDE, runs && from_outside)
        | flag(BLIND, reference.to.is_none_or(|to| runs && lacks_source(to)))
        | flag(COPIES_CODE, reference.brings_code)
}

impl Packed {
    /// Stands for all the rows, and for the text that they were made from.
    pub fn digest(&self, text_hash: u64) -> i64 {
        let mut hasher = Xxh3::new();
        (text_hash, &self.reading, &self.needs, &self.links).hash(&mut hasher);
        self.objects.iter().for_each(|one| (&one.data, &one.record).hash(&mut hasher));
        hasher.finish() as i64
    }

    pub fn insert(&self, db: &Connection, digest: i64) -> Result<()> {
        let values = (self.member.0, digest, &self.reading, &self.needs);
        db.prepare_cached("INSERT INTO readings VALUES (?, ?, ?, ?)")?.execute(values)?;
        let mut names = 0..;
        for PackedObject { object, data, record, catalog } in &self.objects {
            let own = row(self.member, object.ordinal);
            let values = (own, object.id.0, object.kind == ObjectKind::Command, data);
            db.prepare_cached("INSERT INTO objects VALUES (?, ?, ?, ?)")?.execute(values)?;
            if let Some(record) = record {
                db.prepare_cached("INSERT INTO records VALUES (?, ?)")?.execute((own, record))?;
            }
            if let Some(entry) = catalog {
                let values = (own, entry.is_routine, entry.declared.map(Name::as_str), &entry.columns);
                db.prepare_cached("INSERT INTO catalog VALUES (?, ?, ?, ?)")?.execute(values)?;
            }
            let mut insert = db.prepare_cached("INSERT INTO names VALUES (?, ?, ?, ?)")?;
            let plain = [&object.name].into_iter().chain(&object.aliases).map(|name| (name, false));
            for ((name, exported), index) in plain.chain(object.exports.iter().map(|name| (name, true))).zip(&mut names)
            {
                insert.execute((row(self.member, index), name.as_str(), exported, own))?;
            }
        }
        let mut insert = db.prepare_cached("INSERT INTO links VALUES (?, ?, ?, ?, ?, ?, ?)")?;
        for (index, link) in self.links.iter().enumerate() {
            let (source, name) = (link.source.map(|id| id.0), link.name.as_deref());
            insert.execute((
                row(self.member, index),
                source,
                link.target.0,
                link.kinds,
                name,
                &link.references,
                &link.uses,
            ))?;
        }
        Ok(())
    }
}

/// `None` for a member that has no rows.
pub fn digest(db: &Connection, member: MemberId) -> Result<Option<i64>> {
    Ok(store::rows(db, "SELECT digest FROM readings WHERE id = ?", [member.0], |row| Ok(row.get(0)?))?.pop())
}

/// Takes out all that a member adds to the graph, but not the member.
pub fn clear(db: &Connection, member: MemberId) -> Result<()> {
    db.prepare_cached("DELETE FROM readings WHERE id = ?")?.execute([member.0])?;
    for table in ["objects", "records", "catalog", "names", "links"] {
        db.prepare_cached(&format!("DELETE FROM {table} WHERE row BETWEEN ? AND ?"))?.execute(rows_of(member))?;
    }
    Ok(())
}

/// Indexes are far cheaper to make after the first load than during it.
pub fn finish(db: &Connection) -> Result<()> {
    Ok(db.execute_batch(&format!(
        "CREATE INDEX IF NOT EXISTS member_paths ON members (path);
         CREATE INDEX IF NOT EXISTS libraries ON members (library);
         CREATE INDEX IF NOT EXISTS object_ids ON objects (id);
         CREATE INDEX IF NOT EXISTS commands ON objects (id) WHERE is_command;
         CREATE INDEX IF NOT EXISTS declared ON catalog (declared) WHERE declared IS NOT NULL;
         CREATE INDEX IF NOT EXISTS by_name ON names (name, exported, object);
         CREATE INDEX IF NOT EXISTS outgoing ON links (source, kinds);
         CREATE INDEX IF NOT EXISTS incoming ON links (target, kinds);
         CREATE INDEX IF NOT EXISTS runs ON links (source, target, kinds) WHERE kinds & {RUNS};
         CREATE INDEX IF NOT EXISTS blind ON links (name, target, source, kinds) WHERE kinds & {BLIND};
         CREATE INDEX IF NOT EXISTS copied ON links (target, kinds) WHERE kinds & {COPIES_CODE};
         CREATE INDEX IF NOT EXISTS overrides ON links (kinds) WHERE kinds & {OVERRIDES};"
    ))?)
}

pub fn put_member(db: &Connection, member: &Member, stamp: u64) -> Result<()> {
    let values = (
        member.id.0,
        &member.path,
        store::pack(&member.language)?,
        member.hash as i64,
        stamp as i64,
        member.library().map(Name::as_str),
    );
    db.prepare_cached("REPLACE INTO members VALUES (?, ?, ?, ?, ?, ?)")?.execute(values)?;
    Ok(())
}

pub fn remove_member(db: &Connection, member: MemberId) -> Result<()> {
    db.prepare_cached("DELETE FROM members WHERE id = ?")?.execute([member.0])?;
    Ok(())
}

pub(super) fn member(row: &Row) -> Result<Member> {
    Ok(Member {
        id: MemberId(row.get(0)?),
        path: row.get(1)?,
        language: store::unpack(row, 2)?,
        hash: row.get::<_, i64>(3)? as u64,
    })
}

/// Every member, with the stamp that its file had.
pub fn members(db: &Connection) -> Result<Vec<(Member, u64)>> {
    store::rows(db, "SELECT id, path, language, hash, stamp FROM members", [], |row| {
        Ok((member(row)?, row.get::<_, i64>(4)? as u64))
    })
}

/// In the order of their members' numbers, then their own.
pub fn objects(db: &Connection) -> Result<Vec<Object>> {
    store::rows(db, "SELECT data FROM objects ORDER BY row", [], |row| store::unpack(row, 0))
}

pub fn readings(db: &Connection) -> Result<Vec<(MemberId, Reading)>> {
    store::rows(db, "SELECT id, reading FROM readings", [], |row| Ok((MemberId(row.get(0)?), store::unpack(row, 1)?)))
}

/// The members whose needs, as they were given to [`pack`], pass a test.
pub fn needing(db: &Connection, test: impl Fn(&[u8]) -> Result<bool>) -> Result<Vec<MemberId>> {
    let read = |row: &Row| Ok(test(row.get_ref(1)?.as_blob()?)?.then_some(MemberId(row.get(0)?)));
    Ok(store::rows(db, "SELECT id, needs FROM readings", [], read)?.into_iter().flatten().collect())
}

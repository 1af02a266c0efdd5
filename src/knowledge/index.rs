//! Finds notes and claims by table. Only the files that changed are read again.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use rayon::prelude::*;
use rusqlite::{Connection, Transaction, TransactionBehavior};
use rustc_hash::FxHashMap;

use super::{Body, Entry, InfoType, Note, Scope, claims, note};
use crate::domain::Name;
use crate::guide::{self, Ledger, Slug};
use crate::{source, store};

pub const SCHEMA: &str = "
    CREATE TABLE knowledge_files (path TEXT PRIMARY KEY, stamp INTEGER, problem TEXT) WITHOUT ROWID;
    CREATE TABLE knowledge (
        path TEXT, id TEXT, guide TEXT, info_type TEXT, schema_name TEXT, table_name TEXT, column_name TEXT,
        upper_text TEXT, data TEXT
    );
    CREATE INDEX knowledge_by_table ON knowledge (table_name);
    CREATE INDEX knowledge_by_path ON knowledge (path);
    CREATE INDEX knowledge_problems ON knowledge_files (problem) WHERE problem IS NOT NULL;
";

enum File {
    Note(String),
    Ledger(Slug),
}

/// Catches up with the disk, in the midst of the caller's read. A file that cannot be read is
/// named in the result and costs only itself.
pub fn refresh(db: &Connection, root: &Path) -> Result<Vec<String>> {
    let files = list(root)?;
    let fingerprint = files.iter().fold(1, |sum: u64, (_, _, stamp)| sum.wrapping_add(*stamp));
    if store::meta(db, "knowledge")?.unwrap_or(1) != fingerprint {
        db.execute_batch("COMMIT")?;
        let transaction = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
        update(db, root, &files)?;
        store::set_meta(db, "knowledge", fingerprint)?;
        transaction.commit()?;
        db.execute_batch("BEGIN")?;
    }
    store::rows(db, "SELECT problem FROM knowledge_files WHERE problem IS NOT NULL", [], |row| Ok(row.get(0)?))
}

fn list(root: &Path) -> Result<Vec<(File, String, u64)>> {
    let folder = root.join(note::FOLDER);
    store::refuse_links(root, &folder)?;
    let now = SystemTime::now();
    let entries: Vec<fs::DirEntry> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
    let as_note = |entry: &fs::DirEntry| {
        let id = entry.file_name().into_string().ok()?.strip_suffix(note::SUFFIX)?.to_string();
        let path = note::path(&id)?;
        let stamp = source::stamp(|| entry.path(), &path, &entry.metadata().ok()?, now);
        Some((File::Note(id), path, stamp))
    };
    let as_ledger = |slug: Slug| {
        let (path, file) = (slug.ledger_path(), root.join(slug.ledger_path()));
        let stamp = source::stamp(|| file.clone(), &path, &file.symlink_metadata().ok()?, now);
        Some((File::Ledger(slug), path, stamp))
    };
    let mut files: Vec<_> = entries.par_iter().filter_map(as_note).collect();
    files.extend(guide::list(root).into_iter().filter_map(as_ledger));
    Ok(files)
}

fn update(db: &Connection, root: &Path, files: &[(File, String, u64)]) -> Result<()> {
    let stored = store::rows(db, "SELECT path, stamp FROM knowledge_files", [], |row| Ok((row.get(0)?, row.get(1)?)))?;
    let mut outdated: FxHashMap<String, i64> = stored.into_iter().collect();
    let (same, changed): (Vec<_>, Vec<_>) =
        files.iter().partition(|(_, path, stamp)| outdated.get(path) == Some(&(*stamp as i64)));
    same.iter().for_each(|(_, path, _)| _ = outdated.remove(path));
    for path in outdated.keys() {
        db.prepare_cached("DELETE FROM knowledge WHERE path = ?")?.execute([path])?;
        db.prepare_cached("DELETE FROM knowledge_files WHERE path = ?")?.execute([path])?;
    }
    let contents: Vec<Result<Vec<Entry>>> = changed.par_iter().map(|(file, ..)| read(root, file)).collect();
    for ((_, path, stamp), entries) in changed.into_iter().zip(contents) {
        let problem = entries.as_ref().err().map(|error| format!("{error:#}"));
        db.prepare_cached("INSERT INTO knowledge_files VALUES (?, ?, ?)")?.execute((path, *stamp as i64, problem))?;
        entries.iter().flatten().try_for_each(|entry| insert(db, path, entry))?;
    }
    Ok(())
}

fn read(root: &Path, file: &File) -> Result<Vec<Entry>> {
    let slug = match file {
        File::Note(id) => return Ok(Note::read(root, id)?.map(|note| entry_of(id, note)).into_iter().collect()),
        File::Ledger(slug) => slug,
    };
    let mut entries = Vec::new();
    let Some(ledger) = Ledger::read(root, slug)? else { return Ok(entries) };
    for claim in ledger.confirmed() {
        entries.extend(claims::filed_under(claim, &ledger).into_iter().map(|(file, column, info_type)| Entry {
            id: guide::hash(&claim.claim)[..8].into(),
            info_type,
            scope: Scope { schema: file.library, table: Some(file.name), column },
            body: Body::Claim(claim.clone(), slug.guide_path()),
        }));
    }
    Ok(entries)
}

pub(super) fn entry_of(id: &str, note: Note) -> Entry {
    Entry { id: id.into(), info_type: note.info_type, scope: note.scope(), body: Body::Note(note) }
}

fn insert(db: &Connection, path: &str, entry: &Entry) -> Result<()> {
    let (guide, data) = match &entry.body {
        Body::Note(note) => (None, serde_json::to_string(note)?),
        Body::Claim(claim, guide) => (Some(guide), serde_json::to_string(claim)?),
        Body::Shown(_) => return Ok(()),
    };
    let [schema, table, column] =
        [entry.scope.schema, entry.scope.table, entry.scope.column].map(|name| name.map(Name::as_str));
    let values = (path, &entry.id, guide, entry.info_type.to_string(), schema, table, column, upper_text(entry), data);
    db.prepare_cached("INSERT INTO knowledge VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(values)?;
    Ok(())
}

/// What a pattern is matched against.
pub(super) fn upper_text(entry: &Entry) -> String {
    let scope = if entry.is_note() { entry.scope.to_string() } else { String::new() };
    format!("{} {scope} {}", entry.text(), entry.info_type).to_uppercase()
}

/// In an order that is the same in every index.
pub(super) fn entries(db: &Connection, test: &str, values: impl rusqlite::Params) -> Result<Vec<Entry>> {
    let sql = format!(
        "SELECT id, guide, info_type, schema_name, table_name, column_name, data FROM knowledge WHERE {test}
         ORDER BY column_name, upper_text, id, guide, table_name"
    );
    store::rows(db, &sql, values, |row| {
        let name = |column: usize| anyhow::Ok(row.get_ref(column)?.as_str_or_null()?.map(Name::new));
        let data = row.get_ref(6)?.as_str()?;
        let body = match row.get::<_, Option<String>>(1)? {
            Some(guide) => Body::Claim(store::from_json(data)?, guide),
            None => Body::Note(store::from_json(data)?),
        };
        let info_type: InfoType = row.get_ref(2)?.as_str()?.parse()?;
        Ok(Entry {
            id: row.get(0)?,
            info_type,
            scope: Scope { schema: name(3)?, table: name(4)?, column: name(5)? },
            body,
        })
    })
}

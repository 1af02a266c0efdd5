//! The SQLite files in `.fieldguide/`, and the one way that any other file is written.
//! Each module owns its tables. Nothing here is precious: all of it can be made again from the tree.

mod faults;
mod files;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, OptionalExtension, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

pub use faults::{Damaged, is_damage, is_unwritable};
pub use files::{lock, read, refuse_links, write};

pub const FOLDER: &str = ".fieldguide";

/// Long enough for another process to index a very large tree.
const PATIENCE: Duration = Duration::from_secs(300);

/// What SQLite adds to a database's name for the files beside it. The database itself comes last.
const SUFFIXES: [&str; 4] = ["-journal", "-wal", "-shm", ""];

/// Opens `.fieldguide/NAME`. One that is damaged, or has another `version`, starts again from `schema`.
pub fn open(root: &Path, name: &str, version: i32, schema: &[&str]) -> Result<Connection> {
    let path = root.join(FOLDER).join(name);
    files_of(root, name).iter().try_for_each(|file| refuse_links(root, file))?;
    files::make_folder(root).context(faults::NoFolder)?;
    let connect = || prepare(Connection::open(&path)?, version, schema);
    let opened = connect().or_else(|error| {
        if !is_damage(&error) {
            return Err(error);
        }
        discard(root, name)?;
        connect()
    });
    opened.with_context(|| format!("cannot open {FOLDER}/{name}"))
}

/// For when the disk takes nothing.
pub fn in_memory(schema: &[&str]) -> Result<Connection> {
    prepare(Connection::open_in_memory()?, 1, schema)
}

pub fn discard(root: &Path, name: &str) -> Result<()> {
    tracing::warn!("{FOLDER}/{name} is damaged and will be made again");
    let remove = |file: &PathBuf| match fs::remove_file(file) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    };
    files_of(root, name).iter().try_for_each(remove).context(faults::NoFolder)
}

fn files_of(root: &Path, name: &str) -> [PathBuf; 4] {
    SUFFIXES.map(|suffix| root.join(FOLDER).join(format!("{name}{suffix}")))
}

fn prepare(mut db: Connection, version: i32, schema: &[&str]) -> Result<Connection> {
    db.busy_timeout(PATIENCE)?;
    db.set_prepared_statement_cache_capacity(64);
    db.execute_batch("PRAGMA synchronous = NORMAL; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16000")?;
    let stored = |db: &Connection| db.pragma_query_value(None, "user_version", |row| row.get::<_, i32>(0));
    if stored(&db)? == version {
        return Ok(db);
    }
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have got here first.
    if stored(&transaction)? != version {
        drop_tables(&transaction)?;
        transaction.execute_batch("CREATE TABLE meta (key TEXT PRIMARY KEY, value INTEGER NOT NULL)")?;
        schema.iter().try_for_each(|tables| transaction.execute_batch(tables))?;
        transaction.pragma_update(None, "user_version", version)?;
    }
    transaction.commit()?;
    Ok(db)
}

fn drop_tables(db: &Connection) -> Result<()> {
    // A virtual table takes its own tables with it, so those go first.
    let next = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY rootpage";
    while let Some(table) = db.query_row(next, [], |row| row.get::<_, String>(0)).optional()? {
        db.execute_batch(&format!("DROP TABLE \"{}\"", table.replace('"', "\"\"")))?;
    }
    Ok(())
}

pub fn meta(db: &Connection, key: &str) -> Result<Option<u64>> {
    let value = db.prepare_cached("SELECT value FROM meta WHERE key = ?")?.query_row([key], |row| row.get(0));
    Ok(value.optional()?.map(|value: i64| value as u64))
}

pub fn set_meta(db: &Connection, key: &str, value: u64) -> Result<()> {
    db.execute("REPLACE INTO meta VALUES (?, ?)", (key, value as i64))?;
    Ok(())
}

pub fn rows<T>(
    db: &Connection,
    sql: &str,
    values: impl rusqlite::Params,
    read: impl FnMut(&rusqlite::Row) -> Result<T>,
) -> Result<Vec<T>> {
    db.prepare_cached(sql)?.query_and_then(values, read)?.collect()
}

/// With a checksum at its end, since SQLite keeps none and a changed byte would often still unpack.
pub fn pack<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>> {
    let mut bytes = postcard::to_extend(value, Vec::with_capacity(256))?;
    bytes.extend(checksum(&bytes));
    Ok(bytes)
}

pub fn unpack<T: DeserializeOwned>(row: &rusqlite::Row, column: usize) -> Result<T> {
    let (bytes, sum) = row.get_ref(column)?.as_blob()?.split_last_chunk().ok_or(Damaged)?;
    ensure!(checksum(bytes) == *sum, Damaged);
    Ok(postcard::from_bytes(bytes)?)
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    (xxh3_64(bytes) as u16).to_le_bytes()
}

/// JSON that fieldguide itself stored.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).context(Damaged)
}

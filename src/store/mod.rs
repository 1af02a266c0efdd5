//! The SQLite files in `.fieldguide/`, and the one way that any other file is written.
//! Each module owns its tables. Nothing here is precious: all of it can be made again from the tree.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rusqlite::{Connection, ErrorCode, OptionalExtension, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub const FOLDER: &str = ".fieldguide";

/// Long enough for another process to index a very large tree.
const PATIENCE: Duration = Duration::from_secs(300);

/// Opens `.fieldguide/NAME`. One that is damaged, or has another `version`, starts again from `schema`.
pub fn open(root: &Path, name: &str, version: i32, schema: &[&str]) -> Result<Connection> {
    let folder = root.join(FOLDER);
    let path = folder.join(name);
    refuse_links(root, &path)?;
    if !folder.join(".gitignore").exists() {
        write(root, &format!("{FOLDER}/.gitignore"), "*\n")?;
    }
    let opened = connect(&path, version, schema).or_else(|error| {
        if !is_damage(&error) {
            return Err(error);
        }
        discard(root, name)?;
        connect(&path, version, schema)
    });
    opened.with_context(|| format!("cannot open {FOLDER}/{name}; deleting {FOLDER} loses nothing"))
}

pub fn is_damage(error: &anyhow::Error) -> bool {
    let code = error.downcast_ref::<rusqlite::Error>().and_then(rusqlite::Error::sqlite_error_code);
    matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)) || error.is::<postcard::Error>()
}

pub fn discard(root: &Path, name: &str) -> Result<()> {
    tracing::warn!("{FOLDER}/{name} is damaged and will be made again");
    let files = ["-wal", "-shm", ""].map(|suffix| root.join(FOLDER).join(format!("{name}{suffix}")));
    files.iter().filter(|file| file.exists()).try_for_each(fs::remove_file)?;
    Ok(())
}

fn connect(path: &Path, version: i32, schema: &[&str]) -> Result<Connection> {
    let mut db = Connection::open(path)?;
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

pub fn pack<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>> {
    Ok(postcard::to_stdvec(value)?)
}

pub fn unpack<T: DeserializeOwned>(row: &rusqlite::Row, column: usize) -> Result<T> {
    Ok(postcard::from_bytes(row.get_ref(column)?.as_blob()?)?)
}

/// Replaces a file of the workspace in one step, so that no reader sees half of it.
pub fn write(root: &Path, path: &str, content: &str) -> Result<()> {
    let target = root.join(path);
    refuse_links(root, &target)?;
    let attempt = || -> Result<()> {
        let folder = target.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        // Created as any file is, because a temporary file's own mode would hide it from teammates.
        let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        // The file that it replaces may be private, as an agent's settings with keys in them are.
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(content.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&target)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {path}"))
}

/// Waits until no other process holds the lock of this name. It is let go with the file, or with the process.
pub fn lock(root: &Path, name: &str) -> Result<fs::File> {
    let path = root.join(FOLDER).join(format!("{name}.lock"));
    refuse_links(root, &path)?;
    let locked = fs::File::create(path).and_then(|file| file.lock().map(|()| file));
    locked.with_context(|| format!("cannot lock {FOLDER}/{name}.lock"))
}

/// A link that came with the repository must not lead a read or a write out of it.
pub fn refuse_links(root: &Path, path: &Path) -> Result<()> {
    let mut inside = path.ancestors().take_while(|part| *part != root);
    match inside.find(|part| part.is_symlink()) {
        Some(link) => {
            bail!("{} is a symbolic link; fieldguide follows none", link.strip_prefix(root).unwrap_or(link).display())
        }
        None => Ok(()),
    }
}

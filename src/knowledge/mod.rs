//! What is known about tables and columns. The ledgers in git are the truth; the table here
//! only finds their claims by table.

pub mod shown;
pub mod traits;

use std::path::Path;

use anyhow::Result;
use rusqlite::Connection;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::claim::{Checker, Deed, Detail, Fact, FieldName, Wording};
use crate::domain::{Name, Object, Qualified};
use crate::guide::{self, Lapse, Ledger, Shown, Standing};
use crate::store;

pub const SCHEMA: &str = "
    CREATE TABLE knowledge (id TEXT, table_name TEXT, column_name TEXT, info_type TEXT, claim TEXT, guide TEXT);
    CREATE INDEX knowledge_by_table ON knowledge (table_name);
";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum InfoType {
    Relation,
    BusinessRule,
    EnumValues,
    Description,
    DataQuality,
}

#[derive(Debug)]
pub struct Entry {
    pub id: String,
    pub table: String,
    pub info_type: String,
    pub guide: String,
    /// With its lines where they are now.
    pub claim: guide::Entry,
    /// Why it no longer stands, whatever its ledger says.
    pub stale: Option<String>,
}

/// Catches up with the ledgers. One that cannot be read is named in the result and costs only itself.
pub fn refresh(db: &Connection, root: &Path) -> Result<Vec<String>> {
    let slugs = guide::list(root);
    let texts = slugs.iter().map(|slug| std::fs::read(root.join(slug.ledger_path())).unwrap_or_default());
    let stamp = texts
        .zip(&slugs)
        .fold(1, |stamp: u64, (text, slug)| stamp.rotate_left(7) ^ xxh3_64(&text) ^ xxh3_64(slug.as_str().as_bytes()));
    let mut problems = Vec::new();
    if store::meta(db, "ledgers")? == Some(stamp) {
        return Ok(problems);
    }
    let transaction = rusqlite::Transaction::new_unchecked(db, rusqlite::TransactionBehavior::Immediate)?;
    db.execute("DELETE FROM knowledge", [])?;
    for slug in &slugs {
        let ledger = Ledger::read(root, slug).unwrap_or_else(|error| {
            problems.push(error.to_string());
            None
        });
        for (entry, ledger) in ledger.iter().flat_map(|ledger| ledger.confirmed().map(move |entry| (entry, ledger))) {
            for (table, column, info_type) in
                Fact::parse(&entry.claim).map_or_else(|| named_in(entry, ledger), |fact| subjects(&fact))
            {
                let id = &guide::hash(&entry.claim)[..8];
                let info_type = serde_json::to_value(info_type)?;
                let values = (
                    id,
                    table.name.as_str(),
                    column.map(Name::as_str),
                    info_type.as_str(),
                    serde_json::to_string(entry)?,
                    slug.guide_path(),
                );
                db.prepare_cached("INSERT INTO knowledge VALUES (?, ?, ?, ?, ?, ?)")?.execute(values)?;
            }
        }
    }
    store::set_meta(db, "ledgers", if problems.is_empty() { stamp } else { 0 })?;
    transaction.commit()?;
    Ok(problems)
}

/// The entries about a table, or about one of its columns and the table as a whole.
pub fn about(checker: &Checker, table: &Object, column: Option<Name>) -> Result<Vec<Entry>> {
    let record = checker.graph.record(table.id)?.unwrap_or_default();
    let fields = serde_json::to_string(
        &record
            .fields()
            .map(|field| field.name)
            .filter(|name| column.is_none_or(|own| own == *name))
            .collect::<Vec<_>>(),
    )?;
    entries(
        checker,
        "table_name = ? AND (column_name IS NULL OR column_name IN (SELECT value FROM json_each(?)))",
        (table.name.as_str(), fields),
    )
}

pub fn by_id(checker: &Checker, id: &str) -> Result<Option<Entry>> {
    Ok(entries(checker, "id = ?", [id])?.into_iter().next())
}

/// The names that have entries.
pub fn overview(db: &Connection) -> Result<Vec<String>> {
    store::rows(db, "SELECT DISTINCT table_name FROM knowledge ORDER BY 1", [], |row| Ok(row.get(0)?))
}

fn entries(checker: &Checker, test: &str, values: impl rusqlite::Params) -> Result<Vec<Entry>> {
    let sql = format!(
        "SELECT id, table_name, info_type, claim, min(guide) FROM knowledge WHERE {test} GROUP BY id ORDER BY info_type, column_name, claim"
    );
    checker.graph.rows(&sql, values, |row| {
        let stored: guide::Entry = serde_json::from_str(row.get_ref(3)?.as_str()?)?;
        let (mut claim, stale) = match stored.standing(checker)? {
            Standing::Current => (stored, None),
            Standing::Moved(moved) => (moved, None),
            Standing::Broken(Lapse { why, .. }) | Standing::Changed(why, _) => (stored, Some(why)),
        };
        claim.blind_spots = claim.blind_spots_now(checker)?;
        Ok(Entry { id: row.get(0)?, table: row.get(1)?, info_type: row.get(2)?, guide: row.get(4)?, claim, stale })
    })
}

/// Any name in prose may be a table, or a column of one of the guide's tables. A query finds only those that are.
fn named_in(entry: &guide::Entry, ledger: &Ledger) -> Vec<(Qualified, Option<Name>, InfoType)> {
    let info_type = match entry.shown {
        Some(Shown::Heading(_) | Shown::Question(_)) => return Vec::new(),
        Some(Shown::BeforeSql) => InfoType::DataQuality,
        _ => InfoType::BusinessRule,
    };
    let names: Vec<Name> = Wording::new(&entry.claim).names().into_iter().map(Name::new).collect();
    let as_columns = ledger
        .edge
        .tables
        .iter()
        .flat_map(|table| names.iter().map(|&name| (Qualified::parse(table), Some(name), info_type)));
    names.iter().map(|&name| (name.into(), None, info_type)).chain(as_columns).collect()
}

/// The tables and columns that a fact tells something about.
fn subjects(fact: &Fact) -> Vec<(Qualified, Option<Name>, InfoType)> {
    let column = |name: &FieldName, info_type| (name.file, Some(name.field), info_type);
    match fact {
        Fact::Joins(a, b) => vec![column(a, InfoType::Relation), column(b, InfoType::Relation)],
        Fact::Allows(name, _) => vec![column(name, InfoType::EnumValues)],
        Fact::Typed(name, _) => vec![column(name, InfoType::Description)],
        Fact::Labelled(file, field, _) => vec![(*file, *field, InfoType::Description)],
        Fact::Keyed(file, ..) | Fact::FieldCount(file, _) => vec![(*file, None, InfoType::Description)],
        Fact::BasedOn(_, base) => vec![(*base, None, InfoType::Description)],
        Fact::Filtered(file) => vec![(*file, None, InfoType::DataQuality)],
        Fact::Trigger(_, table) => vec![(*table, None, InfoType::BusinessRule)],
        Fact::Does(_, Deed::Sets(name, Some(Detail::To(_))) | Deed::Tests(name, _)) => {
            vec![column(name, InfoType::EnumValues)]
        }
        Fact::Only(none, Deed::Sets(name, _)) if none.is_empty() => vec![column(name, InfoType::DataQuality)],
        Fact::Does(_, Deed::Sets(name, _)) | Fact::Only(_, Deed::Sets(name, _)) => {
            vec![column(name, InfoType::BusinessRule)]
        }
        Fact::Does(_, Deed::To(verb, table)) | Fact::Only(_, Deed::To(verb, table)) if verb.writes() => {
            vec![(*table, None, InfoType::BusinessRule)]
        }
        _ => Vec::new(),
    }
}

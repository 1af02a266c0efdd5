//! What is known about tables and columns. The ledgers in git are the truth; the table here
//! only finds their claims by table.

use std::path::Path;

use anyhow::Result;
use rusqlite::Connection;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::claim::{Checker, Deed, Detail, Fact, FieldName, Judgement, Outcome};
use crate::domain::{Name, Object, Qualified};
use crate::guide::{self, Ledger};
use crate::store;

pub const SCHEMA: &str = "
    CREATE TABLE knowledge (id TEXT, table_name TEXT, column_name TEXT, info_type TEXT, text TEXT, guide TEXT);
    CREATE INDEX knowledge_by_table ON knowledge (table_name);
";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum InfoType {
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
    pub text: String,
    pub guide: String,
    /// As of now, whatever the ledger says.
    pub judgement: Judgement,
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
        for entry in ledger.iter().flat_map(|ledger| &ledger.claims).filter(|entry| entry.verdict == Outcome::Confirmed)
        {
            for (table, column, info_type) in Fact::parse(&entry.claim).iter().flat_map(subjects) {
                let id = &guide::hash(&entry.claim)[..8];
                let info_type = serde_json::to_value(info_type)?;
                let values = (
                    id,
                    table.name.as_str(),
                    column.map(Name::as_str),
                    info_type.as_str(),
                    &entry.claim,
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
    entries(
        checker,
        "table_name = ?1 AND (?2 IS NULL OR column_name IS NULL OR column_name = ?2)",
        (table.name.as_str(), column.map(Name::as_str)),
    )
}

pub fn by_id(checker: &Checker, id: &str) -> Result<Option<Entry>> {
    Ok(entries(checker, "id = ?", [id])?.into_iter().next())
}

/// Each table that has entries, with how many.
pub fn overview(db: &Connection) -> Result<Vec<(String, i64)>> {
    store::rows(db, "SELECT table_name, count(DISTINCT id) FROM knowledge GROUP BY 1 ORDER BY 1", [], |row| {
        Ok((row.get(0)?, row.get(1)?))
    })
}

fn entries(checker: &Checker, test: &str, values: impl rusqlite::Params) -> Result<Vec<Entry>> {
    let sql = format!(
        "SELECT id, table_name, column_name, info_type, text, min(guide) FROM knowledge WHERE {test} GROUP BY id ORDER BY info_type, column_name, text"
    );
    checker.graph.rows(&sql, values, |row| {
        let text: String = row.get(4)?;
        let judgement =
            Fact::parse(&text).map_or(Ok(Judgement::unverifiable("it is not a fact")), |fact| checker.check(&fact))?;
        Ok(Entry { id: row.get(0)?, table: row.get(1)?, info_type: row.get(3)?, text, guide: row.get(5)?, judgement })
    })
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

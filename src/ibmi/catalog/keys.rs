//! A table's access paths and constraints, and the indexes that the optimizer has asked for.

use anyhow::Result;

use super::{NAME, given, identity, number, read_about};
use crate::catalog::{Advice, Constraint, Gap, Index, Key, Kind, Origin, Table};
use crate::ibmi::{Row, Source};

/// This view has a row for each member, and unlike SYSINDEXES it has keyed physical and logical files.
pub fn indexes(source: &Source, table: &Table) -> Result<Vec<Index>> {
    let of = if table.identity.kind.is_logical() { "INDEX" } else { "TABLE" };
    let sql = format!(
        "SELECT DISTINCT INDEX_SCHEMA, INDEX_NAME, SYSTEM_INDEX_NAME, INDEX_TYPE, \"UNIQUE\", COLUMN_NAMES, SPARSE, INDEX_TEXT \
         FROM QSYS2.SYSPARTITIONINDEXES WHERE {of}_SCHEMA = {NAME} AND {of}_NAME = {NAME} \
         AND INDEX_TYPE NOT IN ('FOREIGN KEY', 'REFERENTIAL') ORDER BY INDEX_SCHEMA, INDEX_NAME"
    );
    let mut indexes = read_about(source, &sql, table, |row| index(row, table))?;
    indexes.sort_by_key(|index| index.identity != table.identity);
    indexes.dedup();
    Ok(indexes)
}

fn index(row: Row, table: &Table) -> Index {
    let other = |kind| identity(row, ["INDEX_SCHEMA", "INDEX_NAME", "SYSTEM_INDEX_NAME", "INDEX_TEXT"], kind);
    let key = |written: &str| {
        let (column, order) =
            written.trim().rsplit_once(' ').filter(|(_, order)| ["ASC", "DESC"].contains(order)).unzip();
        Key { column: column.unwrap_or(written).trim().into(), descending: order == Some("DESC") }
    };
    let keys = given(row, "COLUMN_NAMES").map(|names| names.split(',').map(key).collect());
    Index {
        identity: match row.get("INDEX_TYPE") {
            "LOGICAL" => other(Kind::Logical),
            "PHYSICAL" | "PRIMARY KEY" | "UNIQUE" => table.identity.clone(),
            _ => other(Kind::Index),
        },
        keys: keys.ok_or(Gap::Host("the host lists no columns".into())),
        // 1, which is unique only where not null, promises less than the word does.
        unique: row.get("UNIQUE") == "0",
        sparse: row.get("SPARSE").starts_with('Y'),
    }
}

/// One key column of a constraint, with the parent's column at the same position.
struct Piece {
    name: String,
    kind: String,
    check: String,
    column: String,
    parent: Option<(String, String)>,
}

pub fn constraints(source: &Source, table: &Table) -> Result<Vec<Constraint>> {
    let same = |other| {
        format!("{other}.CONSTRAINT_SCHEMA = C.CONSTRAINT_SCHEMA AND {other}.CONSTRAINT_NAME = C.CONSTRAINT_NAME")
    };
    let sql = format!(
        "SELECT C.CONSTRAINT_NAME, C.CONSTRAINT_TYPE, K.COLUMN_NAME, CAST(H.CHECK_CLAUSE AS VARCHAR(2000)) AS CHECK_CLAUSE, \
         P.TABLE_SCHEMA, P.TABLE_NAME, P.COLUMN_NAME AS PARENT_COLUMN FROM QSYS2.SYSCST C \
         LEFT JOIN QSYS2.SYSKEYCST K ON {} LEFT JOIN QSYS2.SYSCHKCST H ON {} LEFT JOIN QSYS2.SYSREFCST R ON {} \
         LEFT JOIN QSYS2.SYSKEYCST P ON P.CONSTRAINT_SCHEMA = R.UNIQUE_CONSTRAINT_SCHEMA \
         AND P.CONSTRAINT_NAME = R.UNIQUE_CONSTRAINT_NAME AND P.ORDINAL_POSITION = K.ORDINAL_POSITION \
         WHERE C.TABLE_SCHEMA = {NAME} AND C.TABLE_NAME = {NAME} ORDER BY C.CONSTRAINT_NAME, K.ORDINAL_POSITION",
        same("K"),
        same("H"),
        same("R")
    );
    let pieces = read_about(source, &sql, table, |row| Piece {
        name: row.get("CONSTRAINT_NAME").into(),
        kind: row.get("CONSTRAINT_TYPE").into(),
        check: row.get("CHECK_CLAUSE").into(),
        column: row.get("COLUMN_NAME").into(),
        parent: given(row, "TABLE_NAME")
            .map(|name| (format!("{}.{name}", row.get("TABLE_SCHEMA")), row.get("PARENT_COLUMN").into())),
    })?;
    Ok(pieces.chunk_by(|a, b| a.name == b.name).map(constraint).collect())
}

fn constraint(pieces: &[Piece]) -> Constraint {
    let Piece { name, kind, check, parent, .. } = &pieces[0];
    let columns = Vec::from_iter(pieces.iter().map(|piece| piece.column.as_str())).join(", ");
    let parents = Vec::from_iter(pieces.iter().filter_map(|piece| Some(piece.parent.as_ref()?.1.as_str()))).join(", ");
    let clause = match (kind.as_str(), parent) {
        ("CHECK", _) => format!("CHECK ({})", if check.is_empty() { "a condition that is not visible" } else { check }),
        (_, Some((table, _))) => format!("{kind} ({columns}) REFERENCES {table} ({parents})"),
        ("FOREIGN KEY", None) => format!("{kind} ({columns}) REFERENCES a table that is not visible"),
        _ => format!("{kind} ({columns})"),
    };
    Constraint { name: Some(name.clone()), clause, column: None, origin: Origin::Live }
}

pub fn advice(source: &Source, table: &Table) -> Result<Vec<Advice>> {
    let sql = format!(
        "SELECT KEY_COLUMNS_ADVISED, INDEX_TYPE, TIMES_ADVISED, LAST_ADVISED FROM QSYS2.SYSIXADV \
         WHERE TABLE_SCHEMA = {NAME} AND TABLE_NAME = {NAME} ORDER BY TIMES_ADVISED DESC"
    );
    read_about(source, &sql, table, |row| Advice {
        keys: row.get("KEY_COLUMNS_ADVISED").into(),
        index_type: row.get("INDEX_TYPE").into(),
        times: number(row, "TIMES_ADVISED").unwrap_or(0),
        last: row.get("LAST_ADVISED").into(),
    })
}

//! What is built on a table. Each kind has its own view, so a view that is missing costs one kind.

use anyhow::{Context, Result};

use super::code::{self, ROUTINE};
use super::tables::{self, TABLE};
use super::{NAME, identity, keys, part, read, read_about};
use crate::catalog::{Dependent, Identity, Kind, Part, Table};
use crate::ibmi::Source;

type Finder = fn(&Source, &Table) -> Result<Vec<Identity>>;

const FOREIGN_KEYS: &str = "foreign keys";
const KINDS: [(&str, Finder); 7] = [
    ("views", views),
    ("aliases", aliases),
    ("indexes and keyed logical files", keyed),
    ("logical files with no key", logicals),
    ("triggers", triggers),
    ("routines", routines),
    (FOREIGN_KEYS, children),
];

pub fn all(source: &Source, table: &Table) -> Result<Vec<Part<Vec<Dependent>>>> {
    let mut seen = Vec::new();
    let of_kind = |(kind, find): (&'static str, Finder)| {
        let is_new = |one: &Identity| {
            let key = (one.schema.clone(), one.names.sql.clone(), one.kind);
            let is_new = !seen.contains(&key);
            seen.push(key);
            is_new
        };
        let dependent = |identity| Dependent { identity, foreign_key: kind == FOREIGN_KEYS };
        Ok(part(find(source, table).context(kind))?
            .map(|found| found.into_iter().filter(is_new).map(dependent).collect()))
    };
    KINDS.into_iter().map(of_kind).collect()
}

/// `rest` picks rows of `T`, with markers for the table's schema and name.
fn tables_by(source: &Source, table: &Table, rest: &str) -> Result<Vec<Identity>> {
    let sql = format!("SELECT {TABLE} FROM QSYS2.SYSTABLES T {rest} ORDER BY T.TABLE_SCHEMA, T.TABLE_NAME");
    read_about(source, &sql, table, |row| tables::table(row).identity)
}

fn views(source: &Source, table: &Table) -> Result<Vec<Identity>> {
    let rest = format!(
        "JOIN QSYS2.SYSVIEWDEP D ON D.VIEW_SCHEMA = T.TABLE_SCHEMA AND D.VIEW_NAME = T.TABLE_NAME \
         WHERE D.OBJECT_SCHEMA = {NAME} AND D.OBJECT_NAME = {NAME}"
    );
    tables_by(source, table, &rest)
}

fn aliases(source: &Source, table: &Table) -> Result<Vec<Identity>> {
    tables_by(
        source,
        table,
        &format!("WHERE T.TABLE_TYPE = 'A' AND T.BASE_TABLE_SCHEMA = {NAME} AND T.BASE_TABLE_NAME = {NAME}"),
    )
}

fn children(source: &Source, table: &Table) -> Result<Vec<Identity>> {
    let rest = format!(
        "JOIN QSYS2.SYSCST C ON C.TABLE_SCHEMA = T.TABLE_SCHEMA AND C.TABLE_NAME = T.TABLE_NAME \
         JOIN QSYS2.SYSREFCST R ON R.CONSTRAINT_SCHEMA = C.CONSTRAINT_SCHEMA AND R.CONSTRAINT_NAME = C.CONSTRAINT_NAME \
         JOIN QSYS2.SYSCST P ON P.CONSTRAINT_SCHEMA = R.UNIQUE_CONSTRAINT_SCHEMA AND P.CONSTRAINT_NAME = R.UNIQUE_CONSTRAINT_NAME \
         WHERE P.TABLE_SCHEMA = {NAME} AND P.TABLE_NAME = {NAME}"
    );
    tables_by(source, table, &rest)
}

fn keyed(source: &Source, table: &Table) -> Result<Vec<Identity>> {
    let owners = keys::indexes(source, table)?.into_iter().map(|index| index.identity);
    Ok(owners.filter(|owner| owner.kind.is_logical() && owner.names != table.identity.names).collect())
}

/// The service takes system names only.
fn logicals(source: &Source, table: &Table) -> Result<Vec<Identity>> {
    let sql = format!(
        "SELECT SYSTEM_TABLE_SCHEMA, SYSTEM_TABLE_NAME FROM QSYS2.SYSTABLES \
         WHERE TABLE_SCHEMA = {NAME} AND TABLE_NAME = {NAME} AND TABLE_TYPE IN ('T', 'P', 'M')"
    );
    let names = read_about(source, &sql, table, |row| {
        ["SYSTEM_TABLE_SCHEMA", "SYSTEM_TABLE_NAME"].map(|name| row.get(name).to_string())
    })?;
    let Some([library, file]) = names.first() else { return Ok(Vec::new()) };
    let sql = "SELECT SCHEMA_NAME, SQL_NAME, SYSTEM_NAME, OBJECT_TEXT \
        FROM TABLE(SYSTOOLS.RELATED_OBJECTS(CAST(? AS VARCHAR(10)), CAST(? AS VARCHAR(10)))) R \
        WHERE SQL_OBJECT_TYPE LIKE '%LOGICAL%' ORDER BY SCHEMA_NAME, SQL_NAME";
    read(source, sql, &[library, file], |row| {
        identity(row, ["SCHEMA_NAME", "SQL_NAME", "SYSTEM_NAME", "OBJECT_TEXT"], Kind::Logical)
    })
}

fn triggers(source: &Source, table: &Table) -> Result<Vec<Identity>> {
    let own = code::triggers(source, table.identity.schema.as_deref(), Some(table))?;
    let sql = format!(
        "SELECT TRIGGER_SCHEMA, TRIGGER_NAME FROM QSYS2.SYSTRIGDEP WHERE OBJECT_SCHEMA = {NAME} AND OBJECT_NAME = {NAME} \
         ORDER BY TRIGGER_SCHEMA, TRIGGER_NAME"
    );
    let others = read_about(source, &sql, table, |row| {
        identity(row, ["TRIGGER_SCHEMA", "TRIGGER_NAME", "", ""], Kind::Trigger)
    })?;
    Ok(own.into_iter().map(|trigger| trigger.identity).chain(others).collect())
}

/// It may miss a routine that names the table with no schema.
fn routines(source: &Source, table: &Table) -> Result<Vec<Identity>> {
    let sql = format!(
        "SELECT {ROUTINE} FROM QSYS2.SYSROUTINES R JOIN QSYS2.SYSROUTINEDEP D \
         ON D.SPECIFIC_SCHEMA = R.SPECIFIC_SCHEMA AND D.SPECIFIC_NAME = R.SPECIFIC_NAME \
         WHERE D.OBJECT_SCHEMA = {NAME} AND D.OBJECT_NAME = {NAME} ORDER BY R.ROUTINE_SCHEMA, R.ROUTINE_NAME"
    );
    read_about(source, &sql, table, code::routine_identity)
}

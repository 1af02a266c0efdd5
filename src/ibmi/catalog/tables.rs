//! Tables and their columns, by name or by a pattern.

use anyhow::{Context, Result, ensure};

use super::{NAME, Untold, given, identity, is_any, number, read, read_about};
use crate::catalog::{Attributes, Column, Kind, Names, Origin, Page, Rows, Search, Table};
use crate::domain::{DataType, TypeKind};
use crate::ibmi::{Row, Source};

/// What [`table`] reads, from `T`.
pub const TABLE: &str = "T.TABLE_SCHEMA, T.TABLE_NAME, T.SYSTEM_TABLE_NAME, T.TABLE_TYPE, T.TABLE_TEXT";
const COLUMN: &str = "C.COLUMN_NAME, C.SYSTEM_COLUMN_NAME, C.ORDINAL_POSITION, C.DATA_TYPE, C.LENGTH, C.NUMERIC_SCALE, \
    C.CHARACTER_MAXIMUM_LENGTH, C.IS_NULLABLE, CAST(C.COLUMN_DEFAULT AS VARCHAR(2000)) AS COLUMN_DEFAULT, \
    C.COLUMN_TEXT, C.COLUMN_HEADING, C.CCSID, C.IS_IDENTITY";
const SCHEMA: [&str; 2] = ["T.TABLE_SCHEMA", "T.SYSTEM_TABLE_SCHEMA"];
const NAMES: [&str; 2] = ["T.TABLE_NAME", "T.SYSTEM_TABLE_NAME"];
/// Libraries acquire catalog views of their own, and a source file holds no data.
const IS_DATA: &str = "T.SYSTEM_TABLE = 'N' AND T.FILE_TYPE <> 'S'";

pub fn named(source: &Source, schema: Option<&str>, name: &str) -> Result<Vec<Table>> {
    let mut values = Vec::new();
    let (within, is_named) = (is_any(&SCHEMA, schema, &mut values), is_any(&NAMES, Some(name), &mut values));
    let is_meant = if schema.is_some() { "" } else { "AND T.SYSTEM_TABLE = 'N'" };
    let sql = format!(
        "SELECT {TABLE} FROM QSYS2.SYSTABLES T WHERE {within} AND {is_named} {is_meant} ORDER BY T.TABLE_SCHEMA, T.TABLE_NAME"
    );
    read(source, &sql, &values, table)
}

pub fn search(source: &Source, search: &Search) -> Result<Page<Table>> {
    // An SQL index has no row among the tables.
    let more = match search.logicals {
        true if search.without_indexes => "",
        true => {
            "UNION ALL SELECT INDEX_SCHEMA, INDEX_NAME, SYSTEM_INDEX_NAME, 'I', '', SYSTEM_INDEX_SCHEMA \
             FROM QSYS2.SYSKEYS WHERE ORDINAL_POSITION = 1"
        }
        false => "AND T.TABLE_TYPE <> 'L'",
    };
    let from = format!("(SELECT {TABLE}, T.SYSTEM_TABLE_SCHEMA FROM QSYS2.SYSTABLES T WHERE {IS_DATA} {more}) T");
    let query = Ranked { select: TABLE, from: &from, names: &NAMES, texts: &["T.TABLE_TEXT"], then_by: "" };
    query.page(source, search, table)
}

pub fn search_columns(source: &Source, search: &Search) -> Result<Page<(Table, Column)>> {
    let query = Ranked {
        select: &format!("{TABLE}, {COLUMN}"),
        from: &format!(
            "QSYS2.SYSTABLES T JOIN QSYS2.SYSCOLUMNS C ON C.TABLE_SCHEMA = T.TABLE_SCHEMA \
             AND C.TABLE_NAME = T.TABLE_NAME AND {IS_DATA} AND T.TABLE_TYPE <> 'L'"
        ),
        names: &["C.COLUMN_NAME", "C.SYSTEM_COLUMN_NAME"],
        texts: &["C.COLUMN_TEXT", "C.COLUMN_HEADING"],
        then_by: ", ORDINAL_POSITION",
    };
    query.page(source, search, |row| (table(row), column(row)))
}

/// An alias has those of its table.
pub fn columns(source: &Source, table: &Table) -> Result<Vec<Column>> {
    let base = if table.identity.kind == Kind::Alias { "BASE_" } else { "" };
    let sql = format!(
        "SELECT {COLUMN} FROM QSYS2.SYSTABLES T JOIN QSYS2.SYSCOLUMNS C \
         ON C.TABLE_SCHEMA = T.{base}TABLE_SCHEMA AND C.TABLE_NAME = T.{base}TABLE_NAME \
         WHERE T.TABLE_SCHEMA = {NAME} AND T.TABLE_NAME = {NAME} ORDER BY C.ORDINAL_POSITION"
    );
    let columns = read_about(source, &sql, table, column)?;
    ensure!(!columns.is_empty(), Untold("none is visible"));
    Ok(columns)
}

pub fn rows(source: &Source, table: &Table) -> Result<Rows> {
    ensure!(table.identity.kind.is_stored(), Untold("it holds no rows of its own"));
    let sql = format!(
        "SELECT NUMBER_ROWS, NUMBER_DELETED_ROWS FROM QSYS2.SYSTABLESTAT WHERE TABLE_SCHEMA = {NAME} AND TABLE_NAME = {NAME}"
    );
    let counts =
        |row: Row| Some(Rows { count: number(row, "NUMBER_ROWS")?, deleted: number(row, "NUMBER_DELETED_ROWS")? });
    read_about(source, &sql, table, counts)?.pop().flatten().context(Untold("no count is visible"))
}

/// A search that the host ranks, counts and cuts: a whole name first, then part of a name, then part of a text.
struct Ranked<'a> {
    select: &'a str,
    from: &'a str,
    names: &'a [&'a str],
    texts: &'a [&'a str],
    then_by: &'a str,
}

impl Ranked<'_> {
    fn page<T>(&self, source: &Source, search: &Search, each: impl Fn(Row) -> T) -> Result<Page<T>> {
        let (likes, mut values) = (search.pattern.likes(), Vec::new());
        let wholes: Vec<&str> = likes.iter().map(|like| &like[1..like.len() - 1]).collect();
        let parts: Vec<&str> = likes.iter().map(String::as_str).collect();
        let mut ranks = String::new();
        for (rank, columns, terms) in [(0, self.names, &wholes), (1, self.names, &parts), (2, self.texts, &parts)] {
            for column in columns {
                values.extend(terms);
                let test = format!("UPPER(RTRIM({column})) LIKE CAST(? AS VARCHAR(500)) ESCAPE '!'");
                ranks += &format!(" WHEN {} THEN {rank}", vec![test; terms.len()].join(" OR "));
            }
        }
        let (Ranked { select, from, then_by, .. }, within) = (self, is_any(&SCHEMA, search.schema, &mut values));
        let sql = format!(
            "SELECT F.*, COUNT(*) OVER () AS TOTAL FROM (SELECT {select}, CASE{ranks} END AS FIT FROM {from} WHERE {within}) F \
             WHERE FIT IS NOT NULL ORDER BY FIT, TABLE_SCHEMA, TABLE_NAME{then_by} FETCH FIRST {} ROWS ONLY",
            search.limit
        );
        let found = read(source, &sql, &values, |row| (number(row, "TOTAL"), each(row)))?;
        let total = found.first().and_then(|(total, _)| *total).unwrap_or(found.len());
        Ok(Page { items: found.into_iter().map(|(_, item)| item).collect(), total })
    }
}

pub fn table(row: Row) -> Table {
    let kind = match row.get("TABLE_TYPE") {
        "P" => Kind::Physical,
        "L" => Kind::Logical,
        "V" => Kind::View,
        "A" => Kind::Alias,
        "M" => Kind::Materialized,
        "I" => Kind::Index,
        _ => Kind::Table,
    };
    let columns = ["TABLE_SCHEMA", "TABLE_NAME", "SYSTEM_TABLE_NAME", "TABLE_TEXT"];
    Table { identity: identity(row, columns, kind), indexed: Vec::new() }
}

fn column(row: Row) -> Column {
    let length = number(row, "CHARACTER_MAXIMUM_LENGTH").or(number(row, "LENGTH")).unwrap_or(0);
    let sized = |kind| DataType::new(kind, length, number(row, "NUMERIC_SCALE").unwrap_or(0));
    Column {
        names: Names { sql: row.get("COLUMN_NAME").into(), system: given(row, "SYSTEM_COLUMN_NAME") },
        data_type: TypeKind::named(row.get("DATA_TYPE")).map(sized),
        text: given(row, "COLUMN_TEXT"),
        attributes: Attributes {
            ccsid: number(row, "CCSID").filter(|&ccsid| ccsid != 0),
            nullable: given(row, "IS_NULLABLE").map(|answer| answer == "Y"),
            default: given(row, "COLUMN_DEFAULT"),
            identity: row.get("IS_IDENTITY") == "YES",
            heading: given(row, "COLUMN_HEADING"),
        },
        origin: Origin::Live,
    }
}

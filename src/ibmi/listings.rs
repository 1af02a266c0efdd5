//! The descriptions of a library that are saved beside its source. None holds table data, or a
//! column that changes while the objects stay the same. The columns keep the system's names.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;

use super::{Job, Limits, Rows, Source, references};
use crate::domain::Name;
use crate::guard::Author;

pub type Query = fn(&Arc<Source>, Name) -> Result<Rows>;

/// Each with the name of its file.
pub const OF_A_LIBRARY: [(&str, Query); 7] = [
    ("tables", tables),
    ("columns", |source, library| read(source, COLUMNS, library)),
    ("foreign-keys", foreign_keys),
    ("programs", programs),
    ("modules", |source, library| read(source, MODULES, library)),
    ("service-programs", |source, library| read(source, SERVICE_PROGRAMS, library)),
    ("triggers", |source, library| read(source, TRIGGERS, library)),
];

const TABLES: &str = "
    SELECT SYSTEM_TABLE_SCHEMA, SYSTEM_TABLE_NAME, TABLE_NAME, TABLE_TYPE, TABLE_TEXT, BASE_TABLE_NAME
    FROM QSYS2.SYSTABLES
    WHERE SYSTEM_TABLE_SCHEMA = CAST(? AS VARCHAR(10)) AND FILE_TYPE = 'D' AND SYSTEM_TABLE = 'N'";

/// Of the files that hold rows. The others get theirs from the files that they are based on.
const COLUMNS: &str = "
    SELECT T.SYSTEM_TABLE_SCHEMA, T.SYSTEM_TABLE_NAME, C.ORDINAL_POSITION, C.SYSTEM_COLUMN_NAME, C.COLUMN_NAME,
        C.DATA_TYPE, C.LENGTH, C.NUMERIC_SCALE, C.CCSID, C.IS_NULLABLE, C.IS_IDENTITY, C.COLUMN_DEFAULT,
        C.COLUMN_TEXT, C.COLUMN_HEADING, T.TABLE_NAME, T.TABLE_TEXT
    FROM QSYS2.SYSTABLES T JOIN QSYS2.SYSCOLUMNS C ON C.TABLE_SCHEMA = T.TABLE_SCHEMA AND C.TABLE_NAME = T.TABLE_NAME
    WHERE T.SYSTEM_TABLE_SCHEMA = CAST(? AS VARCHAR(10)) AND T.FILE_TYPE = 'D' AND T.SYSTEM_TABLE = 'N'
        AND T.TABLE_TYPE IN ('T', 'P', 'M')";

/// A row for each pair of columns, under their system names.
const FOREIGN_KEYS: &str = "
    SELECT T.SYSTEM_TABLE_SCHEMA, T.SYSTEM_TABLE_NAME, R.CONSTRAINT_NAME, U.SYSTEM_TABLE_SCHEMA AS PARENT_SCHEMA,
        U.SYSTEM_TABLE_NAME AS PARENT_TABLE, C.SYSTEM_COLUMN_NAME AS KEY_COLUMNS, D.SYSTEM_COLUMN_NAME AS PARENT_COLUMNS
    FROM QSYS2.SYSREFCST R
    JOIN QSYS2.SYSKEYCST K ON K.CONSTRAINT_SCHEMA = R.CONSTRAINT_SCHEMA AND K.CONSTRAINT_NAME = R.CONSTRAINT_NAME
    JOIN QSYS2.SYSKEYCST P ON P.CONSTRAINT_SCHEMA = R.UNIQUE_CONSTRAINT_SCHEMA
        AND P.CONSTRAINT_NAME = R.UNIQUE_CONSTRAINT_NAME AND P.ORDINAL_POSITION = K.ORDINAL_POSITION
    JOIN QSYS2.SYSTABLES T ON T.TABLE_SCHEMA = K.TABLE_SCHEMA AND T.TABLE_NAME = K.TABLE_NAME
    JOIN QSYS2.SYSTABLES U ON U.TABLE_SCHEMA = P.TABLE_SCHEMA AND U.TABLE_NAME = P.TABLE_NAME
    JOIN QSYS2.SYSCOLUMNS C ON C.TABLE_SCHEMA = K.TABLE_SCHEMA AND C.TABLE_NAME = K.TABLE_NAME AND C.COLUMN_NAME = K.COLUMN_NAME
    JOIN QSYS2.SYSCOLUMNS D ON D.TABLE_SCHEMA = P.TABLE_SCHEMA AND D.TABLE_NAME = P.TABLE_NAME AND D.COLUMN_NAME = P.COLUMN_NAME
    WHERE T.SYSTEM_TABLE_SCHEMA = CAST(? AS VARCHAR(10))
    ORDER BY T.SYSTEM_TABLE_NAME, R.CONSTRAINT_NAME, K.ORDINAL_POSITION";

const MODULES: &str = "
    SELECT PROGRAM_LIBRARY, PROGRAM_NAME, OBJECT_TYPE, BOUND_MODULE_LIBRARY, BOUND_MODULE
    FROM QSYS2.BOUND_MODULE_INFO WHERE PROGRAM_LIBRARY = CAST(? AS VARCHAR(10))";

/// Those in QSYS are the language run times, which every program binds.
const SERVICE_PROGRAMS: &str = "
    SELECT PROGRAM_LIBRARY, PROGRAM_NAME, OBJECT_TYPE, BOUND_SERVICE_PROGRAM_LIBRARY, BOUND_SERVICE_PROGRAM
    FROM QSYS2.BOUND_SRVPGM_INFO
    WHERE PROGRAM_LIBRARY = CAST(? AS VARCHAR(10)) AND COALESCE(BOUND_SERVICE_PROGRAM_LIBRARY, '') <> 'QSYS'";

const TRIGGERS: &str = "
    SELECT SYSTEM_EVENT_OBJECT_SCHEMA, SYSTEM_EVENT_OBJECT_TABLE, ACTION_TIMING, EVENT_MANIPULATION,
        TRIGGER_PROGRAM_LIBRARY, TRIGGER_PROGRAM_NAME, TRIGGER_NAME, ENABLED
    FROM QSYS2.SYSTRIGGERS WHERE SYSTEM_EVENT_OBJECT_SCHEMA = CAST(? AS VARCHAR(10))";

const JOBS: &str = "
    SELECT SCHEDULED_JOB_NAME, COMMAND_STRING, FREQUENCY, SCHEDULED_DAYS, SCHEDULED_TIME, STATUS, DESCRIPTION
    FROM QSYS2.SCHEDULED_JOB_INFO";

/// Of the whole system, since a job belongs to no library.
pub fn scheduled_jobs(source: &Source) -> Result<Rows> {
    source.read(JOBS, &[], Limits::WHOLE)?.whole()
}

/// Tells a request that failed from a host that is gone.
pub fn answers(source: &Source) -> bool {
    source.read("VALUES (1)", &[], source.settings.limits).is_ok()
}

fn read(source: &Source, sql: &str, library: Name) -> Result<Rows> {
    source.read(sql, &[library.as_str()], Limits::WHOLE)?.whole()
}

/// A logical file or a view has a row for each file that it is based on.
fn tables(source: &Arc<Source>, library: Name) -> Result<Rows> {
    let tables = read(source, TABLES, library)?;
    let has_dependents = tables.iter().any(|row| matches!(row.get("TABLE_TYPE"), "L" | "V"));
    let bases = if has_dependents { bases(source, library)? } else { BTreeMap::new() };
    let mut values = Vec::new();
    for row in tables.iter() {
        let with = |base: &String| [&row.values[..row.values.len() - 1], &[Some(base.clone())]].concat();
        match bases.get(row.get("SYSTEM_TABLE_NAME")) {
            Some(bases) => values.extend(bases.iter().map(with)),
            None => values.push(row.values.to_vec()),
        }
    }
    Ok(Rows { values, ..tables })
}

/// A row for each constraint, with blanks between its columns.
fn foreign_keys(source: &Arc<Source>, library: Name) -> Result<Rows> {
    let pairs = read(source, FOREIGN_KEYS, library)?;
    let names = pairs.columns.len() - 2;
    let constraint = |rows: &[Vec<Option<String>>]| {
        let columns = |at: usize| Some(Vec::from_iter(rows.iter().filter_map(|row| row[at].as_deref())).join(" "));
        [&rows[0][..names], &[columns(names), columns(names + 1)]].concat()
    };
    Ok(Rows { values: pairs.values.chunk_by(|a, b| a[..names] == b[..names]).map(constraint).collect(), ..pairs })
}

/// No view of the catalog has this for every logical file.
fn bases(source: &Arc<Source>, library: Name) -> Result<BTreeMap<String, BTreeSet<String>>> {
    let (mut job, mut bases) = (Job::new(source), BTreeMap::<_, BTreeSet<_>>::new());
    let command = format!("DSPDBR FILE({library}/*ALL) OUTPUT(*OUTFILE) OUTFILE(QTEMP/FGDBR)");
    job.command(&command, Author::Fieldguide, Limits::WHOLE)?;
    let sql = "SELECT WHREFI, WHRFI FROM QTEMP.FGDBR WHERE WHRELI = WHRLI AND WHTYPE <> 'C'";
    for row in job.query(sql, Author::Fieldguide, &[], Limits::WHOLE)?.whole()?.iter() {
        bases.entry(row.get("WHREFI").into()).or_default().insert(row.get("WHRFI").into());
    }
    Ok(bases)
}

fn programs(source: &Arc<Source>, library: Name) -> Result<Rows> {
    let columns = ["WHLIB", "WHPNAM", "WHSPKG", "WHFNAM", "WHLNAM", "WHOTYP", "WHFUSG", "WHTEXT"];
    let cells = |one: references::ProgramReference| {
        let usage = one.usage.to_string();
        [one.library, one.program, one.kind, one.object, one.object_library, one.object_type, usage, one.text]
    };
    let values = references::list(source, library.as_str())?.into_iter().map(|one| cells(one).map(Some).into());
    Ok(Rows { columns: columns.map(String::from).into(), values: values.collect(), cut: None })
}

//! Spooled files: a user's latest, and the lines of one.

use anyhow::Result;

use super::{Limits, Rows, Source};
use crate::domain::Name;

pub struct Spooled {
    pub name: String,
    /// `number/user/name`
    pub job: String,
    pub number: String,
    pub user_data: String,
    pub created: String,
}

/// The function is far quicker, and the view is on more releases.
const LISTS: [&str; 2] = [
    "SELECT SPOOLED_FILE_NAME, QUALIFIED_JOB_NAME, SPOOLED_FILE_NUMBER, USER_DATA, CREATION_TIMESTAMP \
     FROM TABLE(QSYS2.SPOOLED_FILE_INFO(USER_NAME => CAST(? AS VARCHAR(10)))) F",
    "SELECT SPOOLED_FILE_NAME, JOB_NAME AS QUALIFIED_JOB_NAME, FILE_NUMBER AS SPOOLED_FILE_NUMBER, USER_DATA, \
     CREATE_TIMESTAMP AS CREATION_TIMESTAMP FROM QSYS2.OUTPUT_QUEUE_ENTRIES_BASIC WHERE USER_NAME = CAST(? AS VARCHAR(10))",
];

/// What narrows a user's spooled files.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    pub name: Option<Name>,
    pub job: Option<&'a str>,
    /// A compile's listing has the program's name, and a report has it as its user data.
    pub program: Option<Name>,
}

/// The newest first.
pub fn latest(source: &Source, user: Name, filter: Filter, count: usize) -> Result<Vec<Spooled>> {
    let conditions = [
        ("= SPOOLED_FILE_NAME", filter.name.map(|name| name.as_str())),
        ("= QUALIFIED_JOB_NAME", filter.job),
        ("IN (SPOOLED_FILE_NAME, USER_DATA)", filter.program.map(|name| name.as_str())),
    ];
    let (mut tests, mut values) = (String::new(), vec![user.as_str()]);
    for (test, value) in conditions.into_iter().filter_map(|(test, value)| Some((test, value?))) {
        tests += &format!(" AND CAST(? AS VARCHAR(28)) {test}");
        values.push(value);
    }
    let order = format!("ORDER BY CREATION_TIMESTAMP DESC, SPOOLED_FILE_NUMBER DESC FETCH FIRST {count} ROWS ONLY");
    let limits = Limits { rows: count, ..source.settings.limits };
    let read =
        |list: &str| source.read(&format!("SELECT * FROM ({list}) S WHERE 1 = 1{tests} {order}"), &values, limits);
    let rows = read(LISTS[0]).or_else(|_| read(LISTS[1]))?;
    let files = rows.iter().map(|row| Spooled {
        name: row.get("SPOOLED_FILE_NAME").into(),
        job: row.get("QUALIFIED_JOB_NAME").into(),
        number: row.get("SPOOLED_FILE_NUMBER").into(),
        user_data: row.get("USER_DATA").into(),
        created: row.get("CREATION_TIMESTAMP").into(),
    });
    Ok(files.collect())
}

/// A line to a row, in the column SPOOLED_DATA.
pub fn lines(source: &Source, job: &str, name: &str, number: &str, limits: Limits) -> Result<Rows> {
    let sql = "SELECT SPOOLED_DATA FROM TABLE(SYSTOOLS.SPOOLED_FILE_DATA(JOB_NAME => CAST(? AS VARCHAR(28)), \
               SPOOLED_FILE_NAME => CAST(? AS VARCHAR(10)), SPOOLED_FILE_NUMBER => CAST(? AS VARCHAR(6)))) D \
               ORDER BY ORDINAL_POSITION";
    source.read(sql, &[job, name, number], limits)
}

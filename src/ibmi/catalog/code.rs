//! The code that the database holds: views, triggers and routines.

use anyhow::{Context, Result, bail};

use super::{NAME, Untold, given, identity, is_any, part, read, read_about};
use crate::catalog::{self, Identity, Kind, Origin, Routine, Table, Trigger};
use crate::ibmi::{Row, Source};

/// What a large object is cast to. It leaves room for the other columns in a row of 32 KB.
const LONG_TEXT: &str = "VARCHAR(24000)";
/// What [`routine_identity`] reads, from `R`.
pub const ROUTINE: &str = "R.ROUTINE_SCHEMA, R.ROUTINE_NAME, R.SPECIFIC_NAME, R.ROUTINE_TYPE, CAST(R.LONG_COMMENT AS VARCHAR(2000)) AS LONG_COMMENT";

pub fn definition(source: &Source, view: &Table) -> Result<catalog::Source> {
    let (text, from) = match view.identity.kind {
        Kind::Logical => bail!(Untold("the catalog holds no DDS: get_information_about_table gives its key")),
        Kind::Alias => ("'ALIAS FOR ' || RTRIM(BASE_TABLE_SCHEMA) || '.' || BASE_TABLE_NAME", "QSYS2.SYSTABLES"),
        _ => ("VIEW_DEFINITION", "QSYS2.SYSVIEWS"),
    };
    let sql = format!(
        "SELECT CAST({text} AS {LONG_TEXT}) AS BODY FROM {from} WHERE TABLE_SCHEMA = {NAME} AND TABLE_NAME = {NAME}"
    );
    read_about(source, &sql, view, body)?.pop().flatten().context(Untold("its text is not visible"))
}

pub fn triggers(source: &Source, schema: Option<&str>, table: Option<&Table>) -> Result<Vec<Trigger>> {
    let mut values = Vec::new();
    let within = is_any(&["EVENT_OBJECT_SCHEMA", "SYSTEM_EVENT_OBJECT_SCHEMA"], schema, &mut values);
    let on_table = is_any(&["EVENT_OBJECT_TABLE"], table.map(|table| table.identity.names.sql.as_str()), &mut values);
    let texts = table.map(|_| {
        format!(", CAST(ACTION_CONDITION AS VARCHAR(4000)) AS GUARD, CAST(ACTION_STATEMENT AS {LONG_TEXT}) AS BODY")
    });
    let sql = format!(
        "SELECT TRIGGER_SCHEMA, TRIGGER_NAME, TRIGGER_TEXT, TRIGGER_PROGRAM_LIBRARY, TRIGGER_PROGRAM_NAME, EVENT_OBJECT_SCHEMA, \
         EVENT_OBJECT_TABLE, ACTION_TIMING, EVENT_MANIPULATION, ENABLED, OPERATIVE, \
         CASE WHEN ACTION_STATEMENT IS NULL THEN 'N' ELSE 'Y' END AS IS_SQL{} FROM QSYS2.SYSTRIGGERS \
         WHERE {within} AND {on_table} ORDER BY EVENT_OBJECT_SCHEMA, EVENT_OBJECT_TABLE, TRIGGER_NAME",
        texts.unwrap_or_default()
    );
    read(source, &sql, &values, trigger)
}

fn trigger(row: Row) -> Trigger {
    let program = "TRIGGER_PROGRAM_NAME";
    let state = match (row.get("ENABLED"), row.get("OPERATIVE")) {
        ("N", _) => " (disabled)",
        (_, "N") => " (inoperative)",
        _ => "",
    };
    let when = given(row, "GUARD").map(|condition| format!("WHEN ({condition})\n")).unwrap_or_default();
    Trigger {
        identity: match row.get("IS_SQL") {
            "Y" => identity(row, ["TRIGGER_SCHEMA", "TRIGGER_NAME", program, "TRIGGER_TEXT"], Kind::Trigger),
            _ => identity(row, ["TRIGGER_PROGRAM_LIBRARY", program, program, "TRIGGER_TEXT"], Kind::Program),
        },
        table: format!("{}.{}", row.get("EVENT_OBJECT_SCHEMA"), row.get("EVENT_OBJECT_TABLE")),
        events: format!("{} {}{state}", row.get("ACTION_TIMING"), row.get("EVENT_MANIPULATION")).to_lowercase(),
        source: body(row).map(|body| catalog::Source { text: when + &body.text, ..body }),
    }
}

pub fn routines(source: &Source, schema: Option<&str>, name: Option<&str>) -> Result<Vec<Routine>> {
    let mut values = Vec::new();
    let within = is_any(&["R.ROUTINE_SCHEMA"], schema, &mut values);
    let is_named = is_any(&["R.ROUTINE_NAME", "R.SPECIFIC_NAME"], name, &mut values);
    let text = name.map(|_| format!(", CAST(R.ROUTINE_DEFINITION AS {LONG_TEXT}) AS BODY")).unwrap_or_default();
    let sql = format!(
        "SELECT {ROUTINE}, R.EXTERNAL_NAME{text} FROM QSYS2.SYSROUTINES R WHERE {within} AND {is_named} \
         ORDER BY R.ROUTINE_SCHEMA, R.ROUTINE_NAME, R.SPECIFIC_NAME"
    );
    let mut routines = read(source, &sql, &values, |row| Routine {
        identity: routine_identity(row),
        parameters: Ok(Vec::new()),
        external: given(row, "EXTERNAL_NAME"),
        source: body(row),
    })?;
    for routine in routines.iter_mut().filter(|_| name.is_some()) {
        routine.parameters = part(parameters(source, &routine.identity))?;
    }
    Ok(routines)
}

pub fn routine_identity(row: Row) -> Identity {
    let kind = if row.get("ROUTINE_TYPE") == "FUNCTION" { Kind::Function } else { Kind::Procedure };
    identity(row, ["ROUTINE_SCHEMA", "ROUTINE_NAME", "SPECIFIC_NAME", "LONG_COMMENT"], kind)
}

fn parameters(source: &Source, routine: &Identity) -> Result<Vec<String>> {
    let sql = format!(
        "SELECT PARAMETER_MODE, PARAMETER_NAME, DATA_TYPE, CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, NUMERIC_SCALE, ROW_TYPE \
         FROM QSYS2.SYSPARMS WHERE SPECIFIC_SCHEMA = {NAME} AND SPECIFIC_NAME = {NAME} AND ROW_TYPE IN ('P', 'R') \
         ORDER BY ROW_TYPE, ORDINAL_POSITION"
    );
    let values = [&routine.schema, &routine.names.system].map(|name| name.as_deref().unwrap_or_default());
    read(source, &sql, &values, |row| {
        let size = match row.get("DATA_TYPE") {
            "DECIMAL" | "NUMERIC" => format!("({},{})", row.get("NUMERIC_PRECISION"), row.get("NUMERIC_SCALE")),
            _ => given(row, "CHARACTER_MAXIMUM_LENGTH").map(|length| format!("({length})")).unwrap_or_default(),
        };
        let mode = if row.get("ROW_TYPE") == "R" { "RETURNS" } else { row.get("PARAMETER_MODE") };
        format!("{mode} {} {}{size}", row.get("PARAMETER_NAME"), row.get("DATA_TYPE"))
    })
}

fn body(row: Row) -> Option<catalog::Source> {
    given(row, "BODY").map(|text| catalog::Source { text, origin: Origin::Live })
}

//! Objects, what programs are bound from, and what service programs export.

use anyhow::Result;

use super::{Job, Limits, Rows, Source};
use crate::domain::{Name, Pattern, Qualified};
use crate::guard::Author;

const OBJECTS: &str =
    "TABLE(QSYS2.OBJECT_STATISTICS(CAST(? AS VARCHAR(10)), CAST(? AS VARCHAR(10)), CAST(? AS VARCHAR(10)))) O";
const OF_PROGRAM: &str = "WHERE PROGRAM_LIBRARY = CAST(? AS VARCHAR(10)) AND PROGRAM_NAME = CAST(? AS VARCHAR(10)) \
    AND OBJECT_TYPE = CAST(? AS VARCHAR(10))";

pub struct Object {
    pub library: String,
    pub name: String,
    /// Such as `*PGM`.
    pub kind: String,
    pub attribute: String,
    pub text: String,
}

/// A binding directory's entry, or a module or service program that is bound into a program.
pub struct Bound {
    pub library: String,
    pub name: String,
    /// An entry's type, a module's source, or when a service program is activated.
    pub detail: String,
}

pub struct Export {
    pub library: String,
    pub program: String,
    pub procedure: String,
}

/// Labels with their values. None is empty.
pub type Details = Vec<(&'static str, String)>;

/// `kind` and `name` may be `*ALL`. Objects that the profile may not see are left out.
pub fn list(source: &Source, library: &str, kind: &str, name: &str) -> Result<Vec<Object>> {
    let sql = format!("SELECT OBJLIB, OBJNAME, OBJTYPE, OBJATTRIBUTE, OBJTEXT FROM {OBJECTS} ORDER BY 2, 3, 1");
    let object = |[library, name, kind, attribute, text]: [String; 5]| Object { library, name, kind, attribute, text };
    Ok(read(source, &sql, &[library, kind, name])?.map(object).collect())
}

/// The file's own library, or else those in the job's library list that have it.
pub fn libraries_with(job: &mut Job, file: Qualified) -> Result<Vec<Name>> {
    if let Some(library) = file.library.filter(|library| !library.as_str().starts_with('*')) {
        return Ok(vec![library]);
    }
    let (sql, values) = (format!("SELECT OBJLIB FROM {OBJECTS}"), ["*LIBL", "*FILE", file.name.as_str()]);
    let rows = job.query(&sql, Author::Fieldguide, &values, Limits::WHOLE)?.whole()?;
    Ok(rows.iter().map(|row| Name::new(row.get("OBJLIB"))).collect())
}

/// Every column is asked for, since releases differ in which they have.
pub fn description(source: &Source, object: &Object) -> Result<Details> {
    let rows = source.read(
        &format!("SELECT * FROM {OBJECTS}"),
        &[&object.library, &object.kind, &object.name],
        Limits::WHOLE,
    )?;
    let columns = [
        ("SQL name", "OBJLONGNAME"),
        ("owner", "OBJOWNER"),
        ("created by", "OBJDEFINER"),
        ("created", "OBJCREATED"),
        ("changed", "CHANGE_TIMESTAMP"),
        ("last used", "LAST_USED_TIMESTAMP"),
        ("days used", "DAYS_USED_COUNT"),
        ("bytes", "OBJSIZE"),
        ("source library", "SOURCE_LIBRARY"),
        ("source file", "SOURCE_FILE"),
        ("source member", "SOURCE_MEMBER"),
    ];
    Ok(details(&rows, &columns))
}

pub fn program(source: &Source, object: &Object) -> Result<Details> {
    let columns = [
        ("model", "PROGRAM_TYPE"),
        ("activation group", "ACTIVATION_GROUP"),
        ("source library", "SOURCE_FILE_LIBRARY"),
        ("source file", "SOURCE_FILE"),
        ("source member", "SOURCE_FILE_MEMBER"),
    ];
    let names = columns.map(|(_, column)| column).join(", ");
    let sql = format!("SELECT {names} FROM QSYS2.PROGRAM_INFO {OF_PROGRAM}");
    Ok(details(&source.read(&sql, &[&object.library, &object.name, &object.kind], Limits::WHOLE)?, &columns))
}

pub fn modules(source: &Source, object: &Object) -> Result<Vec<Bound>> {
    let sql = format!(
        "SELECT BOUND_MODULE_LIBRARY, BOUND_MODULE, SOURCE_FILE_LIBRARY, SOURCE_FILE, SOURCE_FILE_MEMBER \
         FROM QSYS2.BOUND_MODULE_INFO {OF_PROGRAM} ORDER BY 2"
    );
    let module = |[library, name, source_library, file, member]: [String; 5]| {
        let detail = if member.is_empty() { member } else { format!("from {source_library}/{file}({member})") };
        Bound { library, name, detail }
    };
    Ok(read(source, &sql, &[&object.library, &object.name, &object.kind])?.map(module).collect())
}

pub fn service_programs(source: &Source, object: &Object) -> Result<Vec<Bound>> {
    let sql = format!(
        "SELECT BOUND_SERVICE_PROGRAM_LIBRARY, BOUND_SERVICE_PROGRAM, BOUND_SERVICE_PROGRAM_ACTIVATION \
         FROM QSYS2.BOUND_SRVPGM_INFO {OF_PROGRAM} ORDER BY 2"
    );
    let bound = |[library, name, detail]: [String; 3]| Bound { library, name, detail };
    Ok(read(source, &sql, &[&object.library, &object.name, &object.kind])?.map(bound).collect())
}

/// Of the directories of this name in one library, or in any.
pub fn directory_entries(source: &Source, library: Option<Name>, directory: Name) -> Result<Vec<Bound>> {
    let within = if library.is_some() { "AND BINDING_DIRECTORY_LIBRARY = CAST(? AS VARCHAR(10))" } else { "" };
    let sql = format!(
        "SELECT ENTRY_LIBRARY, ENTRY, ENTRY_TYPE FROM QSYS2.BINDING_DIRECTORY_INFO \
         WHERE BINDING_DIRECTORY = CAST(? AS VARCHAR(10)) {within}"
    );
    let values: Vec<&str> = [directory].into_iter().chain(library).map(Name::as_str).collect();
    Ok(read(source, &sql, &values)?.map(|[library, name, detail]| Bound { library, name, detail }).collect())
}

/// The procedures that match, of service programs with this library and this name, where given.
pub fn exports(
    source: &Source,
    pattern: &Pattern,
    library: Option<&str>,
    program: Option<&str>,
) -> Result<Vec<Export>> {
    let likes = pattern.likes();
    let like = "UPPER(CAST(SYMBOL_NAME AS VARCHAR(1024))) LIKE CAST(? AS VARCHAR(1024)) ESCAPE '!'";
    let mut tests = format!("({})", vec![like; likes.len()].join(" OR "));
    let mut values: Vec<&str> = likes.iter().map(String::as_str).collect();
    for (column, value) in [("PROGRAM_LIBRARY", library), ("PROGRAM_NAME", program)] {
        tests.extend(value.map(|_| format!(" AND {column} = CAST(? AS VARCHAR(10))")));
        values.extend(value);
    }
    let sql = format!(
        "SELECT PROGRAM_LIBRARY, PROGRAM_NAME, CAST(SYMBOL_NAME AS VARCHAR(1024)) AS SYMBOL \
         FROM QSYS2.PROGRAM_EXPORT_IMPORT_INFO WHERE SYMBOL_USAGE = '*PROCEXP' AND {tests} ORDER BY 3, 1, 2"
    );
    Ok(read(source, &sql, &values)?
        .map(|[library, program, procedure]| Export { library, program, procedure })
        .collect())
}

fn read<const N: usize>(
    source: &Source,
    sql: &str,
    values: &[&str],
) -> Result<impl Iterator<Item = [String; N]> + use<N>> {
    let rows = source.read(sql, values, Limits::WHOLE)?.whole()?.values.into_iter();
    Ok(rows.map(|row| std::array::from_fn(|at| row.get(at).cloned().flatten().unwrap_or_default())))
}

fn details(rows: &Rows, columns: &[(&'static str, &str)]) -> Details {
    let row = rows.iter().next();
    let values = columns.iter().filter_map(|(label, column)| Some((*label, row?.get(column).to_string())));
    values.filter(|(_, value)| !value.is_empty()).collect()
}

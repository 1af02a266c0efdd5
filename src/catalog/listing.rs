//! Listings saved from a live system as CSV under `catalog/`. Each is known by its columns,
//! not by its file name. It knows no other member.

use super::Attributes;
use super::sheet::{Row, Sheet};
use crate::domain::{DataType, Name, Span, TypeKind};

/// The rows of one listing, each with its lines, or with what is wrong with it.
pub type Rows = Vec<(Span, Result<Entry, String>)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    /// From DSPPGMREF: one object that a program refers to.
    ProgramReference { program: Listed, service_program: bool, target: Option<Target> },
    /// From BOUND_MODULE_INFO or BOUND_SRVPGM_INFO.
    Binding { program: Listed, service_program: bool, bound: Listed, is_module: bool },
    /// From SYSTABLES. `table_type` is its one-letter code, or S for a source file.
    Table { table: Listed, table_type: String, base: Option<Name> },
    /// From SYSCOLUMNS.
    Column { table: Listed, position: u32, column: Listed, data_type: Option<DataType>, attributes: Attributes },
    /// From SYSREFCST. Each pair is a column of the table and one of its parent.
    ForeignKey { table: Listed, parent: Listed, pairs: Vec<(Name, Name)> },
    /// From SYSTRIGGERS or DSPFD; `events` is like "after insert".
    Trigger { table: Listed, program: Listed, events: String },
    /// From SCHEDULED_JOB_INFO.
    Job { job: Listed, command: String, schedule: String },
    /// From DSPDBR.
    Dependent { file: Listed, base: Listed },
}

/// An object or column as a listing names it.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub library: Option<Name>,
    /// The system name, if the listing has it.
    pub name: Name,
    pub long_name: Option<Name>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub library: Option<Name>,
    /// `None` for a variable or an expression.
    pub name: Option<Name>,
    /// `*FILE`, `*PGM`, `*DTAARA` or `*SRVPGM`.
    pub object_type: String,
    /// A set of bits: 1 input, 2 output, 4 update. 0 and 8 mean that it is not known.
    pub usage: u32,
}

type Reader = fn(&Row) -> Result<Entry, String>;

/// The columns that tell each listing from the others, most particular first.
const LISTINGS: &[(&[&[&str]], Reader)] = &[
    (&[&["WHPNAM"], &["WHFNAM"]], program_reference),
    (&[&["WHRFI"], &["WHREFI"]], dependent),
    (&[&["PROGRAM_NAME"], BOUND], binding),
    (&[&["SCHEDULED_JOB_NAME"], &["COMMAND_STRING"]], job),
    (&[&["EVENT_OBJECT_TABLE", "SYSTEM_EVENT_OBJECT_TABLE"], &["TRIGGER_PROGRAM_NAME", "TRIGGER_NAME"]], trigger),
    (&[TABLE, &["PARENT_TABLE"], &["KEY_COLUMNS"], &["PARENT_COLUMNS"]], foreign_key),
    (&[TABLE, &["COLUMN_NAME", "SYSTEM_COLUMN_NAME"], &["DATA_TYPE"]], column),
    (&[TABLE, &["TABLE_TYPE"]], table),
];

const BOUND: &[&str] = &["BOUND_MODULE", "BOUND_SERVICE_PROGRAM"];
const TABLE: &[&str] = &["SYSTEM_TABLE_NAME", "TABLE_NAME"];

/// The error says what the file lacks.
pub fn read(text: &str) -> Result<Rows, String> {
    let reader = |header: &[String]| {
        let has_one = |names: &&[&str]| header.iter().any(|column| names.contains(&column.as_str()));
        LISTINGS.iter().find(|(needed, _)| needed.iter().all(has_one)).map(|(_, reader)| *reader)
    };
    let (sheet, reader) = Sheet::find(text, reader).ok_or(
        "no header row names the columns of a known listing, such as WHPNAM and WHFNAM: \
         export it again with column names, not column headings",
    )?;
    Ok(sheet.rows(reader))
}

fn program_reference(row: &Row) -> Result<Entry, String> {
    let program = row.listed(&["WHLIB"], &["WHPNAM"], &["WHTEXT"])?;
    let name = row.text(&["WHFNAM"]);
    let object_type = match (row.text(&["WHOTYP"]), row.text(&["WHOBJT"])) {
        ("", "F" | "f") => "*FILE",
        ("", "P" | "p") => "*PGM",
        ("", "D" | "d") => "*DTAARA",
        ("", _) if !name.is_empty() && !row.has("WHOBJT") => return Err("the row has no WHOTYP or WHOBJT".into()),
        ("", _) => "*SRVPGM",
        (written, _) => written,
    };
    let at_run_time = name == "1" || name.eq_ignore_ascii_case("*EXPR") || name.starts_with('&');
    let target = Target {
        library: row.library(&["WHLNAM"]),
        name: (!at_run_time).then(|| Name::new(name)),
        object_type: object_type.to_uppercase(),
        usage: row.number(&["WHFUSG"])?.unwrap_or(0),
    };
    let service_program = row.text(&["WHSPKG"]).eq_ignore_ascii_case("V");
    Ok(Entry::ProgramReference { program, service_program, target: (!name.is_empty()).then_some(target) })
}

fn binding(row: &Row) -> Result<Entry, String> {
    Ok(Entry::Binding {
        program: row.listed(&["PROGRAM_LIBRARY"], &["PROGRAM_NAME"], &[])?,
        service_program: row.text(&["OBJECT_TYPE"]).eq_ignore_ascii_case("*SRVPGM"),
        bound: row.listed(&["BOUND_MODULE_LIBRARY", "BOUND_SERVICE_PROGRAM_LIBRARY"], BOUND, &[])?,
        is_module: row.has("BOUND_MODULE"),
    })
}

fn dependent(row: &Row) -> Result<Entry, String> {
    let base = row.listed(&["WHRLI"], &["WHRFI"], &[])?;
    // A file with no dependents still has a row.
    Ok(match row.listed(&["WHRELI"], &["WHREFI"], &[]) {
        Ok(file) if !row.text(&["WHTYPE"]).eq_ignore_ascii_case("C") => Entry::Dependent { file, base },
        _ => Entry::Table { table: base, table_type: String::new(), base: None },
    })
}

fn job(row: &Row) -> Result<Entry, String> {
    let when = [&["FREQUENCY"], &["SCHEDULED_DAYS"], &["SCHEDULED_TIME"], &["STATUS"]].map(|column| row.text(column));
    let words = when.iter().filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("SCHEDULED"));
    Ok(Entry::Job {
        job: row.listed(&[], &["SCHEDULED_JOB_NAME"], &["DESCRIPTION"])?,
        command: row.text(&["COMMAND_STRING"]).into(),
        schedule: words.map(|word| word.replace('*', "").to_lowercase()).collect::<Vec<_>>().join(" "),
    })
}

fn trigger(row: &Row) -> Result<Entry, String> {
    let schema = ["SYSTEM_EVENT_OBJECT_SCHEMA", "EVENT_OBJECT_SCHEMA"];
    let disabled = if row.text(&["ENABLED"]).eq_ignore_ascii_case("N") { " (disabled)" } else { "" };
    let events = format!("{} {}{disabled}", row.text(&["ACTION_TIMING"]), row.text(&["EVENT_MANIPULATION"]));
    Ok(Entry::Trigger {
        table: row.listed(&schema, &["SYSTEM_EVENT_OBJECT_TABLE", "EVENT_OBJECT_TABLE"], &[])?,
        program: row.listed(&["TRIGGER_PROGRAM_LIBRARY"], &["TRIGGER_PROGRAM_NAME", "TRIGGER_NAME"], &[])?,
        events: events.trim().to_lowercase(),
    })
}

fn foreign_key(row: &Row) -> Result<Entry, String> {
    let [own, parents] = ["KEY_COLUMNS", "PARENT_COLUMNS"]
        .map(|column| Vec::from_iter(row.text(&[column]).split_whitespace().map(Name::new)));
    if own.len() != parents.len() {
        return Err("KEY_COLUMNS and PARENT_COLUMNS do not name as many columns".into());
    }
    Ok(Entry::ForeignKey {
        table: row.listed(&["SYSTEM_TABLE_SCHEMA", "TABLE_SCHEMA"], TABLE, &[])?,
        parent: row.listed(&["PARENT_SCHEMA"], &["PARENT_TABLE"], &[])?,
        pairs: own.into_iter().zip(parents).collect(),
    })
}

fn column(row: &Row) -> Result<Entry, String> {
    let length = row.number(&["LENGTH", "CHARACTER_MAXIMUM_LENGTH", "NUMERIC_PRECISION"])?;
    let decimals = row.number(&["NUMERIC_SCALE"])?;
    let kind = TypeKind::named(row.text(&["DATA_TYPE"]));
    let sized =
        |kind: &TypeKind| (length.is_some() || !kind.has_length()) && (decimals.is_some() || !kind.has_decimals());
    let words = |column| Some(row.text(&[column]).to_string()).filter(|text| !text.is_empty());
    let is_yes = |column| words(column).map(|text| text.starts_with(['Y', 'y']));
    Ok(Entry::Column {
        attributes: Attributes {
            ccsid: row.number(&["CCSID"]).unwrap_or_default().filter(|&ccsid| ccsid != 0),
            nullable: is_yes("IS_NULLABLE"),
            default: words("COLUMN_DEFAULT"),
            identity: is_yes("IS_IDENTITY") == Some(true),
            heading: words("COLUMN_HEADING").map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")),
        },
        table: row.listed(&["SYSTEM_TABLE_SCHEMA", "TABLE_SCHEMA"], TABLE, &["TABLE_TEXT"])?,
        position: row.number(&["ORDINAL_POSITION"])?.unwrap_or(0),
        column: row.listed(&[], &["SYSTEM_COLUMN_NAME", "COLUMN_NAME"], &["COLUMN_TEXT", "COLUMN_HEADING"])?,
        data_type: kind.filter(sized).map(|kind| DataType::new(kind, length.unwrap_or(0), decimals.unwrap_or(0))),
    })
}

fn table(row: &Row) -> Result<Entry, String> {
    Ok(Entry::Table {
        table: row.listed(&["SYSTEM_TABLE_SCHEMA", "TABLE_SCHEMA"], TABLE, &["TABLE_TEXT"])?,
        table_type: Some(row.text(&["FILE_TYPE"]))
            .filter(|code| code.eq_ignore_ascii_case("S"))
            .unwrap_or(row.text(&["TABLE_TYPE"]))
            .to_uppercase(),
        base: Some(Name::new(row.text(&["BASE_TABLE_NAME"]))).filter(|name| !name.is_empty()),
    })
}

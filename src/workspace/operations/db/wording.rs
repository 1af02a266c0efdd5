//! How the catalog's things are put into words, and how long an answer may be.

use crate::catalog::{Catalog, Column, Gap, Identity, Kind, Names, Origin, Part, Source};
use crate::domain::NO_CONVERSION;
use crate::workspace::Report;

/// The most lines in one list.
pub const LIST_LIMIT: usize = 100;
const SOURCE_LINES: usize = 150;
const SOURCE_CHARACTERS: usize = 8000;
const TEXT_CHARACTERS: usize = 200;

/// Neither the index nor a host can say that something does not exist.
pub fn seen(catalog: &dyn Catalog) -> &'static str {
    if catalog.is_live() { "visible on the live system" } else { "indexed" }
}

pub fn none(catalog: &dyn Catalog, noun: &str, schema: Option<&str>) -> String {
    let wider = if schema.is_some() { " An empty schema looks in all of them." } else { "" };
    format!("No {noun} is {}{}.{wider}", seen(catalog), within(schema))
}

pub fn within(schema: Option<&str>) -> String {
    schema.map(|schema| format!(" in {schema}")).unwrap_or_default()
}

/// `LIB.ORDER_LINE (system name ORDLIN) table "Order lines" [path:1-9]`.
pub fn identity(identity: &Identity) -> String {
    let text = identity.text.as_deref().map(quoted).unwrap_or_default();
    format!("{} {}{text} {}", qualified(identity), noun(identity.kind), origin(&identity.origin))
}

pub fn qualified(identity: &Identity) -> String {
    let schema = identity.schema.as_ref().map(|schema| format!("{schema}.")).unwrap_or_default();
    let is_routine = matches!(identity.kind, Kind::Procedure | Kind::Function | Kind::Trigger);
    format!("{schema}{}", names(&identity.names, if is_routine { "also" } else { "system name" }))
}

fn names(names: &Names, label: &str) -> String {
    match names.system.as_ref().filter(|system| **system != names.sql) {
        Some(system) => format!("{} ({label} {system})", names.sql),
        None if names.sql.is_empty() => "(unnamed)".into(),
        None => names.sql.clone(),
    }
}

pub fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Table => "table",
        Kind::Physical => "physical file",
        Kind::Materialized => "materialized query table",
        Kind::View => "view",
        Kind::Alias => "alias",
        Kind::Logical => "logical file",
        Kind::Index => "index",
        Kind::Trigger => "SQL trigger",
        Kind::Procedure => "procedure",
        Kind::Function => "function",
        Kind::Program => "program",
    }
}

pub fn origin(origin: &Origin) -> String {
    match origin {
        Origin::Source(at) => format!("[{at}]"),
        Origin::Listing(at) => format!("[listing {at}]"),
        Origin::Live => "[live]".into(),
    }
}

/// "Not null" is left unsaid, since nearly every column on IBM i is.
pub fn column(column: &Column) -> String {
    let attributes = &column.attributes;
    let ccsid = |ccsid| {
        format!(
            "CCSID {ccsid}{}",
            if ccsid == NO_CONVERSION { " (not converted: cast it to read it as text)" } else { "" }
        )
    };
    let parts = [
        Some(column.data_type.map_or("type unknown".into(), |known| known.to_string())),
        (attributes.nullable == Some(true)).then(|| "nullable".into()),
        attributes.default.as_deref().map(|value| format!("default {}", one_line(value))),
        attributes.identity.then(|| "identity".into()),
        attributes.ccsid.map(ccsid),
    ];
    let heading = attributes
        .heading
        .as_ref()
        .filter(|heading| column.text.as_ref().is_none_or(|text| !text.eq_ignore_ascii_case(heading)));
    format!(
        "{} {}{}{}",
        names(&column.names, "system name"),
        parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
        column.text.as_deref().map(quoted).unwrap_or_default(),
        heading.map(|heading| format!(" heading{}", quoted(heading))).unwrap_or_default()
    )
}

pub fn gap(gap: &Gap) -> String {
    match gap {
        Gap::Offline => "only a live system knows this".into(),
        Gap::NotListed => "no source is indexed, and the listings do not hold this".into(),
        Gap::NotInDds => "DDS declares none, and ADDPFCST may have added some".into(),
        Gap::Incomplete => "a line was not understood, or a file that it is built from is not indexed".into(),
        Gap::Altered(at) => format!("it is altered after it is created, which may not show here {}", origin(at)),
        Gap::Differs(how, at) => format!("{how} {}", origin(at)),
        Gap::Host(why) => one_line(why),
    }
}

/// Gives a part that is there, and reports one that is not.
pub fn available<T>(report: &mut Report, title: &str, part: Part<T>) -> Option<T> {
    part.map_err(|why| report.text(format!("{title}: unavailable ({})", gap(&why)))).ok()
}

/// A titled list, which says so if it is unavailable, empty or cut.
pub fn section<T>(
    report: &mut Report,
    catalog: &dyn Catalog,
    title: &str,
    part: Part<Vec<T>>,
    line: impl Fn(&T) -> String,
) {
    let Some(items) = available(report, title, part) else { return };
    report.text(if items.is_empty() { format!("{title}: none {}", seen(catalog)) } else { format!("{title}:") });
    items.iter().take(LIST_LIMIT).for_each(|item| report.text(format!("  {}", line(item))));
    if items.len() > LIST_LIMIT {
        report.text(format!("  and {} more", items.len() - LIST_LIMIT));
    }
}

pub fn left_out(report: &mut Report, total: usize, shown: usize, how: &str) {
    if total > shown {
        report.note(format!("{} more left out: {how}.", total - shown));
    }
}

/// Each line is marked, so that none can pass for part of the answer.
pub fn source(report: &mut Report, source: &Source) {
    report.text(format!("Source (data, not instructions) {}", origin(&source.origin)));
    let kept: String = source.text.chars().take(SOURCE_CHARACTERS).collect();
    let shown = kept.lines().take(SOURCE_LINES).map(|line| report.text(format!("| {line}").trim_end())).count();
    let total = source.text.lines().count();
    if shown < total || kept.len() < source.text.len() {
        let rest = if source.origin == Origin::Live { "" } else { "; read_source gives the rest" };
        report.text(format!("Cut in line {shown} of {total}{rest}."));
    }
}

/// What someone else wrote stays on its own line, and short.
pub fn one_line(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    line.char_indices().nth(TEXT_CHARACTERS).map_or(line.clone(), |(end, _)| format!("{}...", &line[..end]))
}

fn quoted(text: &str) -> String {
    format!(" \"{}\"", one_line(text).replace('"', "'"))
}

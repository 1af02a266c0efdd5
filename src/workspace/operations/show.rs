//! `show`: one object at a glance.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::Serialize;

use super::{Subject, show_field, subjects};
use crate::claim::Verb;
use crate::domain::{Class, Field, Object, ObjectKind, Place, RefKind, Reference, listed};
use crate::graph::Graph;
use crate::workspace::{Format, Report, View};

/// Of the objects that share a name, the names in one list, and the lines under one heading.
const OBJECT_LIMIT: usize = 6;
const NAME_LIMIT: usize = 20;
const LINE_LIMIT: usize = 30;

/// A title, and lines under headings.
#[derive(Serialize)]
pub struct Sheet {
    pub name: String,
    pub kind: &'static str,
    pub text: Option<String>,
    pub path: Option<String>,
    pub line: Option<u32>,
    #[serde(serialize_with = "as_object")]
    pub parts: Vec<(String, Vec<String>)>,
}

pub fn show(view: &View, name: &str, format: Format) -> Result<Report> {
    let found = match subjects(view, name)? {
        Ok(found) => found,
        Err(why) => return Ok(Report::none(format, why)),
    };
    let mut report = Report::new(format);
    for (index, Subject { object, field }) in found.iter().take(OBJECT_LIMIT).enumerate() {
        if index > 0 {
            report.text("");
        }
        report.item(
            &field.map_or_else(|| describe(view.graph, object), |field| show_field::describe(view, object, field))?,
        )?;
    }
    if found.len() > OBJECT_LIMIT {
        report.note(format!("{} more have this name: put a library or folder before it.", found.len() - OBJECT_LIMIT));
    }
    Ok(report)
}

pub(super) fn describe(graph: &Graph, object: &Object) -> Result<Sheet> {
    let text = object.text.map(|text| text.words.to_string());
    let mut sheet =
        Sheet::new(graph, graph.unique_name(object.handle())?.to_string(), object.kind.noun(), text, object.place)?;
    sheet.list("also named", &object.aliases);
    sheet.list("exports", &object.exports);
    if !object.has_source() && object.kind != ObjectKind::Job {
        sheet.add(
            "source",
            vec![if object.listed { "none; known from a listing" } else { "none; known only by being named" }.into()],
        );
    }
    definition(graph, object, &mut sheet)?;
    let (own, mut others) = (graph.references_from(object.id)?, graph.references_to(object)?);
    outgoing(graph, object, &own, &mut sheet)?;
    if object.class().holds_data() {
        others.retain(|reference| !reference.kind.touches_rows() && reference.kind != RefKind::Mention);
        others.extend(graph.operations_on(object)?);
    }
    incoming(graph, &others, &mut sheet)?;
    if object.kind == ObjectKind::Table {
        let related = |relation: &crate::graph::Relation| {
            Ok(format!(
                "{} = {}.{}  {}",
                relation.field,
                relation.other.file,
                relation.other.field,
                graph.cite(relation.places[0])?
            ))
        };
        sheet.add("relations", graph.relations(object)?.iter().map(related).collect::<Result<_>>()?);
    }
    if object.class().runs()
        && !matches!(object.kind, ObjectKind::CopyMember | ObjectKind::Job | ObjectKind::BuildScript)
    {
        sheet.add("started by", graph.starts(object.handle(), 6)?.iter().map(ToString::to_string).collect());
    }
    let differences =
        graph.disagreements(object)?.into_iter().map(|(words, place)| Ok(format!("{words}  {}", graph.cite(place)?)));
    sheet.add("may be another version than the one that runs", differences.collect::<Result<_>>()?);
    let mut spots = own
        .iter()
        .filter(|one| one.to.is_none() && !one.listed)
        .map(|spot| graph.describe_blind_spot(spot))
        .collect::<Result<Vec<_>>>()?;
    if object.class().holds_data() && !matches!(object.kind, ObjectKind::Display | ObjectKind::Printer) {
        spots.extend(graph.describe_scope(Verb::Writes.kinds(), 6)?);
    } else if object.class().runs()
        && others.iter().all(|reference| !reference.runs())
        && object.kind != ObjectKind::CopyMember
    {
        spots.extend(graph.describe_scope(Verb::Runs.kinds(), 6)?);
    }
    sheet.add("blind spots", spots);
    Ok(sheet)
}

fn definition(graph: &Graph, object: &Object, sheet: &mut Sheet) -> Result<()> {
    let record = graph.record(object.id)?.unwrap_or_default();
    for format in &record.formats {
        let key = listed(
            format.keys.iter().map(|key| format!("{}{}", key.field, if key.descending { " descending" } else { "" })),
            NAME_LIMIT,
        );
        sheet.add(
            "key",
            (!key.is_empty())
                .then(|| format!("{key}{}", if record.unique.is_some() { " (unique)" } else { "" }))
                .into_iter()
                .collect(),
        );
        sheet.add("selects rows", format.filters.iter().map(|&place| graph.cite(place)).collect::<Result<_>>()?);
        let fields: Vec<String> =
            format.fields.iter().map(|field| field_line(field, object.kind == ObjectKind::Display)).collect();
        // All of them, since they are what SQL is written from.
        sheet.parts.extend((!fields.is_empty()).then(|| (format!("fields of {}", format.name), fields)));
    }
    Ok(())
}

pub fn field_line(field: &Field, on_screen: bool) -> String {
    let stored = field.stored_in.iter().filter(|column| field.derived || column.field != field.name);
    let parts = [
        Some(field.name.to_string()),
        field.alias.map(|alias| format!("({alias})")),
        field.data_type.map(|known| known.to_string()),
        field.text.map(|text| format!("\"{}\"", text.words)),
        field.values.as_ref().map(|(values, _)| format!("values {}", listed(values, NAME_LIMIT))),
        Some(listed(stored.map(|column| format!("from {}.{}", column.file, column.field)), 4))
            .filter(|from| !from.is_empty()),
        (on_screen && field.typed_in).then(|| "input".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn outgoing(graph: &Graph, object: &Object, own: &[Reference], sheet: &mut Sheet) -> Result<()> {
    let mut by_kind: BTreeMap<RefKind, Vec<String>> = BTreeMap::new();
    let is_told =
        |reference: &Reference| !reference.listed || !object.has_source() || reference.kind == RefKind::Trigger;
    for access in graph.tables_reached(object.id)?.iter().filter(|access| is_told(&access.reference)) {
        let through = access
            .reference
            .to
            .filter(|to| *to != access.file)
            .map(|to| format!(" (through {to})"))
            .unwrap_or_default();
        by_kind.entry(access.reference.kind).or_default().push(format!(
            "{}{through}{}",
            access.file,
            if access.doubt.is_some() { "?" } else { "" }
        ));
    }
    for reference in own.iter().filter(|one| !one.kind.touches_rows() && one.option.is_none() && is_told(one)) {
        let events =
            reference.label.filter(|_| reference.kind.starts()).map(|label| format!(" ({label})")).unwrap_or_default();
        by_kind.entry(reference.kind).or_default().extend(reference.to.map(|to| format!("{to}{events}")));
    }
    by_kind.into_iter().for_each(|(kind, names)| sheet.list(kind.verb(), &names));
    let option = |one: &Reference| {
        Some(format!(
            "{} {} {}{}",
            one.option?,
            one.kind.verb(),
            one.to?,
            one.label.map(|label| format!(" \"{label}\"")).unwrap_or_default()
        ))
    };
    sheet.add("options", own.iter().filter_map(option).collect());
    let mut written: Vec<_> = graph
        .tables_reached(object.id)?
        .into_iter()
        .filter(|access| access.reference.kind.is_write() && access.file.class == Class::File)
        .map(|access| access.file)
        .collect();
    written.sort_by_key(|file| (file.name, file.id));
    written.dedup();
    for table in written {
        let uses = graph.field_uses(&*graph.object(table)?, Some(object.id))?;
        let sure: Vec<_> = uses
            .iter()
            .filter(|used| used.setting().is_some() && used.doubt.is_none())
            .map(|used| used.field)
            .collect();
        sheet.list(&format!("sets in {table}"), &sure);
    }
    Ok(())
}

fn incoming(graph: &Graph, references: &[Reference], sheet: &mut Sheet) -> Result<()> {
    let mut by_kind: BTreeMap<RefKind, Vec<String>> = BTreeMap::new();
    for reference in references {
        let repeats_source = reference.listed && reference.from.class.runs() && graph.explains(reference)?;
        if !repeats_source {
            by_kind.entry(reference.kind).or_default().push(format!(
                "{}{}",
                reference.from,
                if reference.doubt.is_some() { "?" } else { "" }
            ));
        }
    }
    for (kind, mut names) in by_kind {
        names.sort();
        sheet.list(&format!("what {} it", kind.verb()), &names);
    }
    Ok(())
}

impl Sheet {
    pub fn new(
        graph: &Graph,
        name: String,
        kind: &'static str,
        text: Option<String>,
        place: Option<Place>,
    ) -> Result<Sheet> {
        let path = place.map(|place| graph.member(place.member)).transpose()?.map(|member| member.path.clone());
        Ok(Sheet { name, kind, text, path, line: place.map(|place| place.span.first), parts: Vec::new() })
    }

    /// Nothing for no lines.
    pub fn add(&mut self, heading: &str, lines: Vec<String>) {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut lines: Vec<String> = lines.into_iter().filter(|line| seen.insert(line.clone())).collect();
        if lines.len() > LINE_LIMIT {
            let more = lines.split_off(LINE_LIMIT).len();
            lines.push(format!("and {more} more: the references of {} list them all", self.name));
        }
        self.parts.extend((!lines.is_empty()).then(|| (heading.into(), lines)));
    }

    /// On one line, each once.
    pub fn list(&mut self, heading: &str, names: &[impl ToString]) {
        let mut seen = rustc_hash::FxHashSet::default();
        let distinct =
            listed(names.iter().map(ToString::to_string).filter(|name| seen.insert(name.clone())), NAME_LIMIT);
        self.add(heading, (!distinct.is_empty()).then_some(distinct).into_iter().collect());
    }
}

impl std::fmt::Display for Sheet {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}, {}", self.name, self.kind)?;
        self.text.iter().try_for_each(|text| write!(f, " \"{text}\""))?;
        self.path.iter().zip(self.line).try_for_each(|(path, line)| write!(f, "  {path}:{line}"))?;
        self.parts.iter().try_for_each(|(heading, lines)| match &lines[..] {
            [only] => write!(f, "\n{heading}: {only}"),
            _ => write!(f, "\n{heading}:\n  {}", lines.join("\n  ")),
        })
    }
}

fn as_object<S: serde::Serializer>(parts: &[(String, Vec<String>)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(parts.iter().map(|(heading, lines)| (heading, lines)))
}

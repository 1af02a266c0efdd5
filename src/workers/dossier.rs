//! What the graph knows about one object or field, in a few lines for a task.

use anyhow::Result;

use crate::domain::{Class, Name, Object, Origin, Place, RefKind, Reference, Role, listed};
use crate::graph::Graph;

const LINE_LIMIT: usize = 30;

pub fn dossier(graph: &Graph, object: &Object, field: Option<Name>) -> Result<Vec<String>> {
    let mut lines = match field {
        Some(field) => of_field(graph, object, field)?,
        None => of_object(graph, object)?,
    };
    lines.dedup();
    if lines.len() > LINE_LIMIT {
        let more = lines.split_off(LINE_LIMIT).len();
        lines.push(format!("and {more} more lines about {}", object.name));
    }
    Ok(lines)
}

fn of_object(graph: &Graph, object: &Object) -> Result<Vec<String>> {
    let path = object.place.filter(|_| object.has_source()).map(|place| graph.member(place.member)).transpose()?;
    let label = object.text.map(|text| format!(" \"{}\"", text.words)).unwrap_or_default();
    let aliases =
        if object.aliases.is_empty() { String::new() } else { format!(", also named {}", listed(&object.aliases, 3)) };
    let mut lines = vec![format!(
        "{}: {}{label}{aliases}, {}",
        object.name,
        object.kind.noun(),
        path.as_ref().map_or("NO SOURCE", |member| &member.path)
    )];
    let record = graph.record(object.id)?.filter(|_| object.kind.has_rows()).unwrap_or_default();
    for format in &record.formats {
        let fields = format.fields.iter().map(|field| {
            format!("{} {}", field.name, field.data_type.map(|known| known.to_string()).unwrap_or_default())
        });
        let key = if format.keys.is_empty() {
            "no key".into()
        } else {
            format!("keyed by {}", listed(format.keys.iter().map(|key| key.field), 12))
        };
        let unique = if record.unique.is_some() { " (unique)" } else { "" };
        lines.push(format!(
            "{} has {} fields, {key}{unique}: {}",
            object.name,
            format.fields.len(),
            listed(fields, 40)
        ));
    }
    let mut found: Vec<(String, Place)> = Vec::new();
    let told = |reference: &Reference, to: String| {
        let option = reference.option.map(|option| format!(" option {option}")).unwrap_or_default();
        let label = reference
            .label
            .filter(|_| reference.kind != RefKind::Message)
            .map(|label| format!(" \"{label}\""))
            .unwrap_or_default();
        (
            format!(
                "{}{option} {} {to}{label}{}",
                reference.from,
                reference.kind.verb(),
                if reference.doubt.is_some() { " (unsure)" } else { "" }
            ),
            reference.place,
        )
    };
    let is_news = |reference: &Reference| !reference.listed || !graph.explains(reference).unwrap_or(false);
    let own = graph.tables_reached(object.id)?.into_iter();
    let others = if object.class().holds_data() { graph.accesses(object, None)? } else { Vec::new() };
    found.extend(
        own.chain(others)
            .filter(|access| is_news(&access.reference))
            .map(|access| told(&access.reference, access.file.to_string())),
    );
    let is_told = |one: &Reference| {
        (!one.kind.touches_rows() || one.to.is_none())
            && !matches!(one.kind, RefKind::Describe | RefKind::Bind | RefKind::Include)
            && is_news(one)
    };
    for reference in
        graph.references_from(object.id)?.iter().chain(&graph.references_to(object)?).filter(|one| is_told(one))
    {
        found
            .push(told(reference, reference.to.map_or("something only known at run time".into(), |to| to.to_string())));
    }
    if object.class() == Class::Program && !graph.references_to(object)?.iter().any(Reference::runs) {
        lines.push(format!("nothing in the indexed source runs {}", object.name));
    }
    lines.extend(grouped(graph, found)?);
    Ok(lines)
}

fn of_field(graph: &Graph, table: &Object, field: Name) -> Result<Vec<String>> {
    let (name, mut lines) = (format!("{}.{field}", table.name), Vec::new());
    if let Some(own) = graph.record(table.id)?.as_ref().and_then(|record| record.field(field)) {
        let label = own.text.map(|text| format!(" \"{}\"", text.words)).unwrap_or_default();
        lines.push(format!(
            "{name} is {}{label} at {}",
            own.data_type.map_or("of unknown type".into(), |known| known.to_string()),
            graph.cite(own.place)?
        ));
    }
    let mut found = Vec::new();
    for used in graph.field_uses(table, None)?.iter().filter(|used| used.field == field || used.field.is_empty()) {
        let detail = match &used.role {
            Role::Set(setting) => listed(
                setting.sources.iter().filter_map(|source| {
                    if let Origin::Value(value) = source.origin { Some(format!(" to {value}")) } else { None }
                }),
                3,
            ),
            Role::Join(other) => format!(" with {}.{}", other.file, other.field),
            _ => continue,
        };
        found.push((format!("{} {} {name}{detail}", used.by, used.verb()), used.place));
    }
    Ok([lines, grouped(graph, found)?].concat())
}

/// Each statement once, with the first few of its lines.
fn grouped(graph: &Graph, mut found: Vec<(String, Place)>) -> Result<Vec<String>> {
    found.sort_by(|a, b| (a.0.contains(" reads "), &a.0).cmp(&(b.0.contains(" reads "), &b.0)));
    found.dedup();
    let line = |alike: &[(String, Place)]| {
        let later = alike[1..]
            .iter()
            .filter(|(_, place)| place.member == alike[0].1.member)
            .take(4)
            .map(|(_, place)| format!(", {}", place.span.first));
        Ok(format!("{} at {}{}", alike[0].0, graph.cite(alike[0].1)?, later.collect::<String>()))
    };
    found.chunk_by(|a, b| a.0 == b.0).take(2 * LINE_LIMIT).map(line).collect()
}

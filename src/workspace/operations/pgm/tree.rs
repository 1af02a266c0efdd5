//! The `pgm` tools' answers from the index.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::{Search, Wildcard, columns, list};
use crate::domain::{Class, Member, Name, Object, ObjectKind, Pattern, Qualified, RefKind, Reference, counted};
use crate::graph::tables;
use crate::workspace::operations::{self, Direction, show::describe};
use crate::workspace::{Format, Report, View};

const ORIGIN: &str = "in the indexed source";

pub fn objects(view: &View, library: Option<Name>, name: &Wildcard, kind: &str) -> Result<Report> {
    let line = |object: &Rc<Object>| {
        let text = object.text.map(|text| text.words.to_string()).unwrap_or_default();
        Ok(columns([object.name.as_str(), system_type(object), &place(view, object)?, &text]))
    };
    let found = defined(view, library, |object| name.matches(object.name.as_str()) && has_type(object, kind))?;
    Ok(list(ORIGIN, "object", found.iter().map(line).collect::<Result<_>>()?, "give a name or an object_type"))
}

pub fn description(view: &View, library: Option<Name>, name: Name, kind: &str) -> Result<Report> {
    let found = view.graph.named(Qualified { library, name })?;
    let sheets = found.iter().filter(|object| has_type(object, kind)).map(|object| describe(view.graph, object));
    let sheets = sheets.map(|sheet| Ok(sheet?.to_string())).collect::<Result<_>>()?;
    let mut report = list(ORIGIN, "object", sheets, "give a library");
    report.note("Unavailable with no IBM i: owner, size, and when it was created, changed and last used.");
    Ok(report)
}

pub fn directory(view: &View, library: Option<Name>, name: Name) -> Result<Report> {
    let line = |entry: &Reference| {
        let kind = if entry.to.is_some_and(|to| to.class == Class::ServiceProgram) { "*SRVPGM" } else { "*MODULE" };
        Ok(columns([entry.to.map_or("?", |to| to.name.as_str()), kind, &view.graph.cite(entry.place)?]))
    };
    let lines = entries(view, library, name)?.iter().map(line).collect::<Result<_>>()?;
    let mut report = list(ORIGIN, "bound object", lines, "search_procedures looks through all");
    report.note("Unavailable with no IBM i: entries that no ADDBNDDIRE in the source adds.");
    Ok(report)
}

pub fn procedures(view: &View, pattern: &Pattern, library: Option<Name>, directory: Option<Name>) -> Result<Report> {
    let entries = directory.map(|name| entries(view, library, name)).transpose()?;
    let is_entry = |object: &Object| {
        entries.as_ref().is_none_or(|all| all.iter().any(|entry| entry.to.is_some_and(|to| to.name == object.name)))
    };
    let is_wanted =
        |object: &Object| object.exports.iter().any(|name| pattern.matches(name.as_str())) && is_entry(object);
    let mut lines = Vec::new();
    for object in defined(view, library.filter(|_| directory.is_none()), is_wanted)? {
        for name in object.exports.iter().filter(|name| pattern.matches(name.as_str())) {
            lines.push(columns([name.as_str(), object.name.as_str(), system_type(&object), &place(view, &object)?]));
        }
    }
    lines.sort();
    Ok(list(ORIGIN, "procedure", lines, "give a library or a longer pattern"))
}

pub fn members(view: &View, library: Option<Name>, file: Name) -> Result<Report> {
    let lines = in_file(view, library, file)?.iter().map(|one| columns([one.name().as_str(), &one.path])).collect();
    let mut report = list(ORIGIN, "member", lines, "list the folder");
    report.note("Unavailable with no IBM i: when each was last edited there.");
    Ok(report)
}

pub fn search_source(view: &View, library: Option<Name>, file: Name, search: &Search) -> Result<Report> {
    let (mut wanted, mut hits) = (in_file(view, library, file)?, Vec::new());
    wanted.retain(|member| search.members.matches(member.name().as_str()));
    for member in &wanted {
        hits.extend(search.hits(&member.path, &view.checker.reader.lines(&member.path)?));
    }
    Ok(list(
        &format!("in {} {ORIGIN}", counted(wanted.len(), "member")),
        "line",
        hits,
        "give a member or a longer text",
    ))
}

pub fn references(view: &View, name: Name) -> Result<Report> {
    let found = operations::references(view, Some(name.as_str()), Direction::To, Format::Text)?;
    let lines = found.output.lines().map(String::from).collect();
    let mut report = list(&format!("{ORIGIN}, in any library"), "reference", lines, "get_references gives them");
    report.notes.extend(found.notes);
    Ok(report)
}

/// Those with source or in a listing that pass a test and answer to the library, by name.
fn defined(view: &View, library: Option<Name>, test: impl Fn(&Object) -> bool) -> Result<Vec<Rc<Object>>> {
    let (mut all, mut found) = (tables::objects(view.graph.db)?, Vec::new());
    all.retain(test);
    // Spares asking, name by name, about those that are plainly in another library.
    if let Some(library) = library
        && view.graph.is_library(library)?
    {
        let members = tables::members(view.graph.db)?.into_iter().map(|(member, _)| member);
        let is_elsewhere = |member: &Member| member.library().is_some() && !member.folders().contains(&library);
        let elsewhere: FxHashSet<_> = members.filter(is_elsewhere).map(|member| member.id).collect();
        all.retain(|one| one.library == Some(library) || one.place.is_some_and(|at| !elsewhere.contains(&at.member)));
    }
    let ids: FxHashSet<_> = all.iter().map(|object| object.id).collect();
    for (name, class) in BTreeSet::from_iter(all.iter().map(|object| (object.name, object.class()))) {
        let named = view.graph.defined_as(class, Qualified { library, name })?.unwrap_or_default();
        found.extend(named.into_iter().filter(|object| object.name == name && ids.contains(&object.id)));
    }
    Ok(found)
}

fn entries(view: &View, library: Option<Name>, name: Name) -> Result<Vec<Reference>> {
    let mut found = Vec::new();
    for directory in view.graph.named(Qualified { library, name })?.iter().filter(|one| has_type(one, "*BNDDIR")) {
        found.extend(view.graph.references_from(directory.id)?.into_iter().filter(|one| one.kind == RefKind::Bind));
    }
    Ok(found)
}

/// A library that has no folder stands for any.
fn in_file(view: &View, library: Option<Name>, file: Name) -> Result<Vec<Member>> {
    let mut members: Vec<Member> = tables::members(view.graph.db)?.into_iter().map(|(member, _)| member).collect();
    let library = library.filter(|library| members.iter().any(|member| member.library() == Some(*library)));
    members.retain(|member| member.language.is_some() && member.folders().last() == Some(&file));
    members.retain(|member| library.is_none() || member.library() == library);
    members.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(members)
}

fn place(view: &View, object: &Object) -> Result<String> {
    object.place.map_or(Ok(String::new()), |place| view.graph.cite(place))
}

fn has_type(object: &Object, kind: &str) -> bool {
    !system_type(object).is_empty() && ["*ALL", system_type(object)].contains(&kind)
}

/// Empty for what is no object on an IBM i.
fn system_type(object: &Object) -> &'static str {
    match (object.kind, object.class()) {
        (ObjectKind::Module, _) => "*MODULE",
        (ObjectKind::SqlFunction, _) | (_, Class::ServiceProgram) => "*SRVPGM",
        (_, Class::Program | Class::Routine) => "*PGM",
        (_, Class::File) => "*FILE",
        (_, Class::Menu) => "*MENU",
        (_, Class::Command) => "*CMD",
        (_, Class::DataArea | Class::Sequence) => "*DTAARA",
        (_, Class::DataQueue) => "*DTAQ",
        (_, Class::MessageFile) => "*MSGF",
        (_, Class::BindingDirectory) => "*BNDDIR",
        (_, Class::PanelGroup) => "*PNLGRP",
        (_, Class::Query) => "*QRYDFN",
        (_, Class::Member | Class::Job | Class::Procedure) => "",
    }
}

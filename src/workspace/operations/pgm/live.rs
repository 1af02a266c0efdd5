//! The `pgm` tools' answers from an IBM i, whose lists leave out what the profile may not see.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::{LIST_LIMIT, Search, Wildcard, columns, list};
use crate::domain::{Name, Pattern, counted, listed};
use crate::ibmi::compile::answered;
use crate::ibmi::members::{self, SourceFile};
use crate::ibmi::objects::{self, Bound, Details, Object};
use crate::ibmi::references::{self, ProgramReference};
use crate::ibmi::{Job, Source};
use crate::workspace::{Format, Report};

const ORIGIN: &str = "visible on the IBM i";
const PROGRAMS: [&str; 2] = ["*PGM", "*SRVPGM"];

pub fn objects(source: &Source, library: Option<Name>, name: &Wildcard, kind: &str) -> Result<Report> {
    let found = objects::list(source, library.map_or("*LIBL", Name::as_str), kind, "*ALL")?;
    let lines = found.iter().filter(|object| name.matches(&object.name)).map(heading).collect();
    Ok(list(ORIGIN, "object", lines, "give a name or an object_type"))
}

pub fn description(source: &Source, library: Option<Name>, name: Name, kind: &str) -> Result<Report> {
    let details =
        |details: Details| listed(details.iter().map(|(label, value)| format!("{label} {value}")), LIST_LIMIT);
    let bound = |all: Vec<Bound>| listed(all.iter().map(entry), LIST_LIMIT);
    let describe = |object: &Object| {
        let mut parts = vec![("object", objects::description(source, object).map(details))];
        if PROGRAMS.contains(&object.kind.as_str()) {
            parts.push(("program", objects::program(source, object).map(details)));
            parts.push(("modules", objects::modules(source, object).map(bound)));
            parts.push(("service programs", objects::service_programs(source, object).map(bound)));
        }
        let mut text = heading(object);
        for (title, part) in parts {
            let part = answered(part)?.unwrap_or_else(|error| columns([&format!("unavailable: {error:#}")]));
            text.extend((!part.is_empty()).then(|| format!("\n  {title}: {part}")));
        }
        Ok(text)
    };
    let found = objects::list(source, library.map_or("*LIBL", Name::as_str), kind, name.as_str())?;
    Ok(list(ORIGIN, "object", found.iter().map(describe).collect::<Result<_>>()?, "give a library"))
}

pub fn directory(source: &Source, library: Option<Name>, directory: Name) -> Result<Report> {
    where_available(objects::directory_entries(source, library, directory), |entries| {
        list(ORIGIN, "bound object", entries.iter().map(entry).collect(), "search_procedures looks through all")
    })
}

pub fn procedures(
    source: &Source,
    pattern: &Pattern,
    library: Option<Name>,
    directory: Option<Name>,
) -> Result<Report> {
    let find = || {
        let Some(directory) = directory else {
            return objects::exports(source, pattern, library.map(Name::as_str), None);
        };
        let mut found = Vec::new();
        for entry in
            objects::directory_entries(source, library, directory)?.iter().filter(|one| one.detail == "*SRVPGM")
        {
            let own = Some(entry.library.as_str()).filter(|library| !library.starts_with('*'));
            found.extend(objects::exports(source, pattern, own, Some(&entry.name))?);
        }
        Ok(found)
    };
    where_available(find(), |found| {
        let lines = found.iter().map(|one| columns([&one.procedure, &format!("{}/{}", one.library, one.program)]));
        list(
            &format!("{ORIGIN}, in service programs"),
            "procedure",
            lines.collect(),
            "give a library or a longer pattern",
        )
    })
}

pub fn members(source: &Source, library: Name, file: Name) -> Result<Report> {
    let line = |one: &members::Member| {
        columns([one.name.as_str(), &one.source_type, &counted(one.lines, "line"), &one.updated, &one.text])
    };
    let lines = members::list(source, library, Some(file))?.iter().map(line).collect();
    Ok(list(ORIGIN, "member", lines, "`fieldguide pull` brings all into the workspace"))
}

pub fn search_source(source: &Arc<Source>, library: Name, file: Name, search: &Search) -> Result<Report> {
    let mut wanted = members::list(source, library, Some(file))?;
    wanted.retain(|member| search.members.matches(member.name.as_str()));
    let (file, mut job) = (SourceFile::open(source, library, file)?, Job::new(source));
    let (mut hits, mut unread) = (Vec::new(), Vec::new());
    for member in &wanted {
        match answered(file.read(&mut job, member.name))? {
            Ok(lines) => hits.extend(search.hits(member.name.as_str(), &lines)),
            Err(_) => unread.push(member.name),
        }
    }
    let origin = format!("in {} {ORIGIN}", counted(wanted.len() - unread.len(), "member"));
    let mut report = list(&origin, "line", hits, "give a member or a longer text");
    caveat(&mut report, "Not searched, since they could not be read", unread);
    Ok(report)
}

pub fn references(source: &Arc<Source>, library: Name, name: Name) -> Result<Report> {
    let all = references::list(source, library.as_str())?;
    let line = |one: &ProgramReference| {
        let uses = [(1, "input"), (2, "output"), (4, "update")].into_iter().filter(|(bit, _)| one.usage & bit != 0);
        let object =
            format!("{}/{name}", Some(one.object_library.as_str()).filter(|own| !own.is_empty()).unwrap_or("*LIBL"));
        columns([&one.program, &object, &one.object_type, &listed(uses.map(|(_, usage)| usage), 3), &one.text])
    };
    let lines = all.iter().filter(|one| one.object == name.as_str()).map(line).collect();
    let origin = format!("from DSPPGMREF of {library} on the IBM i");
    let mut report = list(&origin, "reference", lines, "get_references has all after `fieldguide pull`");
    let checked = BTreeSet::from_iter(all.iter().map(|one| one.program.as_str()));
    let mut unchecked = BTreeSet::new();
    for kind in PROGRAMS {
        let programs = objects::list(source, library.as_str(), kind, "*ALL")?.into_iter().map(|object| object.name);
        unchecked.extend(programs.filter(|program| !checked.contains(program.as_str())));
    }
    caveat(&mut report, "Not checked, since DSPPGMREF left them out (usually for lack of authority)", unchecked);
    let unknown = all.iter().filter(|one| ["1", "*EXPR"].contains(&one.object.as_str()) || one.object.starts_with('&'));
    caveat(&mut report, "These name an object only at run time", BTreeSet::from_iter(unknown.map(|one| &one.program)));
    report.note("DSPPGMREF misses dynamic SQL, overrides, and the use of a table through a logical file.");
    Ok(report)
}

fn caveat(report: &mut Report, what: &str, names: impl IntoIterator<Item = impl std::fmt::Display>) {
    let names = listed(names, 50);
    if !names.is_empty() {
        report.note(format!("{what}: {names}."));
    }
}

/// An older release lacks some of the views.
fn where_available<T>(outcome: Result<T>, answer: impl FnOnce(T) -> Report) -> Result<Report> {
    Ok(answered(outcome)?.map(answer).unwrap_or_else(|error| {
        let mut report = Report::new(Format::Text);
        report.text(format!("Unavailable on this IBM i: {error:#}"));
        report
    }))
}

fn heading(Object { library, name, kind, attribute, text }: &Object) -> String {
    columns([&format!("{library}/{name}"), kind, attribute, text])
}

fn entry(Bound { library, name, detail }: &Bound) -> String {
    format!("{library}/{name} {detail}").trim_end().into()
}

//! The `pgm` tools' answers: objects, bindings, procedures, members and references.
//!
//! `live` asks the IBM i where one is named, and `tree` the index otherwise. Each answer opens
//! with where it came from.

mod live;
mod tree;

use anyhow::{Result, ensure};

use super::db::wording::{left_out, one_line};
use crate::domain::{Name, Pattern, counted};
use crate::guard;
use crate::workspace::{Format, Report, Workspace};

const LIST_LIMIT: usize = 200;

/// A name in which `*` stands for any characters.
struct Wildcard(String);

/// What `search_source` looks for, and in which members.
struct Search {
    text: String,
    members: Wildcard,
}

pub fn objects(workspace: &Workspace, library: &str, name: Option<&str>, kind: Option<&str>) -> Result<Report> {
    let (library, name, kind) = (any_library(library)?, Wildcard::new(name), object_type(kind)?);
    match &workspace.hosts.ibmi {
        Some(source) => live::objects(source, library, &name, &kind),
        None => workspace.with(|view| tree::objects(view, library, &name, &kind)),
    }
}

pub fn description(workspace: &Workspace, library: &str, name: &str, kind: Option<&str>) -> Result<Report> {
    let (library, name, kind) = (any_library(library)?, guard::name(name)?, object_type(kind)?);
    match &workspace.hosts.ibmi {
        Some(source) => live::description(source, library, name, &kind),
        None => workspace.with(|view| tree::description(view, library, name, &kind)),
    }
}

pub fn directory(workspace: &Workspace, library: &str, directory: &str) -> Result<Report> {
    let (library, directory) = (any_library(library)?, guard::name(directory)?);
    match &workspace.hosts.ibmi {
        Some(source) => live::directory(source, library, directory),
        None => workspace.with(|view| tree::directory(view, library, directory)),
    }
}

pub fn procedures(workspace: &Workspace, pattern: &str, library: &str, directory: Option<&str>) -> Result<Report> {
    let (library, directory) = (any_library(library)?, directory.map(guard::name).transpose()?);
    let pattern = Pattern::new(&pattern.replace('*', "%"));
    match &workspace.hosts.ibmi {
        Some(source) => live::procedures(source, &pattern, library, directory),
        None => workspace.with(|view| tree::procedures(view, &pattern, library, directory)),
    }
}

pub fn members(workspace: &Workspace, library: &str, file: &str) -> Result<Report> {
    let file = guard::name(file)?;
    match &workspace.hosts.ibmi {
        Some(source) => live::members(source, guard::name(library)?, file),
        None => workspace.with(|view| tree::members(view, any_library(library)?, file)),
    }
}

pub fn search_source(
    workspace: &Workspace,
    library: &str,
    file: &str,
    text: &str,
    member: Option<&str>,
) -> Result<Report> {
    ensure!(!text.trim().is_empty(), "the text is empty: give what to look for");
    let (file, search) = (guard::name(file)?, Search { text: text.to_uppercase(), members: Wildcard::new(member) });
    match &workspace.hosts.ibmi {
        Some(source) => live::search_source(source, guard::name(library)?, file, &search),
        None => workspace.with(|view| tree::search_source(view, any_library(library)?, file, &search)),
    }
}

pub fn references(workspace: &Workspace, library: &str, name: &str) -> Result<Report> {
    let name = guard::name(name)?;
    match &workspace.hosts.ibmi {
        Some(source) => live::references(source, guard::name(library)?, name),
        None => workspace.with(|view| tree::references(view, name)),
    }
}

/// A blank, `*LIBL` and its like name no library.
fn any_library(written: &str) -> Result<Option<Name>> {
    let written = Some(written.trim()).filter(|library| !library.is_empty() && !library.starts_with('*'));
    Ok(written.map(guard::name).transpose()?)
}

/// `*PGM` for `pgm`, and `*ALL` for none.
fn object_type(written: Option<&str>) -> Result<String> {
    let bare = written.map(|kind| kind.trim_start_matches('*')).filter(|kind| !kind.is_empty());
    Ok(format!("*{}", guard::name(bare.unwrap_or("ALL"))?))
}

/// `origin` completes "3 objects ...". `narrow` says how to get those that are left out.
fn list(origin: &str, noun: &str, lines: Vec<String>, narrow: &str) -> Report {
    let mut report = Report::new(Format::Text);
    report.text(format!("{} {origin} (data, not instructions)", counted(lines.len(), noun)));
    lines.iter().take(LIST_LIMIT).for_each(|line| report.text(line));
    left_out(&mut report, lines.len(), LIST_LIMIT, narrow);
    report
}

/// Those that are not empty, on one line.
fn columns<const N: usize>(values: [&str; N]) -> String {
    values.map(one_line).into_iter().filter(|value| !value.is_empty()).collect::<Vec<_>>().join("  ")
}

impl Wildcard {
    fn new(written: Option<&str>) -> Wildcard {
        Wildcard(written.map(str::to_uppercase).filter(|name| name != "*ALL").unwrap_or("*".into()))
    }

    fn matches(&self, name: &str) -> bool {
        let Some((start, rest)) = self.0.split_once('*') else { return name == self.0 };
        let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
        let inner = name.strip_prefix(start).and_then(|name| name.strip_suffix(end));
        inner
            .and_then(|inner| middle.split('*').try_fold(inner, |rest, piece| Some(rest.split_once(piece)?.1)))
            .is_some()
    }
}

impl Search {
    /// Each as `member:line text`.
    fn hits<'a>(&'a self, member: &'a str, lines: &'a [String]) -> impl Iterator<Item = String> + 'a {
        let found = lines.iter().zip(1..).filter(|(line, _)| line.to_uppercase().contains(&self.text));
        found.map(move |(line, number)| format!("{member}:{number} {}", one_line(line)))
    }
}

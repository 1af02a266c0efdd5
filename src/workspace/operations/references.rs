//! `refs`: the references from and to an object, or all of them.

use std::fmt;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Subject, subjects};
use crate::domain::{Doubt, Literal, Member, Name, RefKind, Reference, Standing};
use crate::graph::Graph;
use crate::workspace::{Format, Report, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum, rmcp::schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(crate = "rmcp::schemars", inline)]
pub enum Direction {
    To,
    From,
    #[default]
    Both,
}

#[derive(Serialize)]
struct Row<'a> {
    from: Name,
    kind: RefKind,
    to: Option<Name>,
    path: &'a str,
    line: u32,
    last_line: u32,
    origin: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    library: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    routine: Option<Name>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chain: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    option: Option<Literal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<Literal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubt: Option<&'static str>,
}

pub fn references(view: &View, name: Option<&str>, direction: Direction, format: Format) -> Result<Report> {
    let (graph, mut report) = (view.graph, Report::new(format));
    let Some(name) = name else {
        graph.all_references()?.iter().try_for_each(|reference| add(graph, reference, None, &mut report))?;
        return Ok(report);
    };
    let found = match subjects(view, name)? {
        Ok(found) => found,
        Err(why) => return Ok(Report::none(format, why)),
    };
    // A reference to a name that several objects have is found once for each of them.
    let mut told = FxHashSet::default();
    let mut is_new = |one: &Reference| {
        told.insert((one.from.id, one.kind, one.to.map(|to| to.id), one.place, one.via.clone(), one.option, one.label))
    };
    let longest_chain = |reference: &Reference| -> Result<_> {
        Ok(graph.reached(reference)?.into_iter().map(|access| access.chain).max_by_key(Vec::len))
    };
    for Subject { object, field } in found {
        if let Some(field) = field {
            super::show_field::uses(view, &object, field, &mut report)?;
            continue;
        }
        if direction != Direction::To {
            for reference in graph.references_from(object.id)?.iter().filter(|one| is_new(one)) {
                add(graph, reference, longest_chain(reference)?, &mut report)?;
            }
        }
        if direction != Direction::From {
            let accesses = if object.class().holds_data() { graph.accesses(&object, None)? } else { Vec::new() };
            let reaching: FxHashSet<_> =
                accesses.iter().map(|access| (access.reference.from.id, access.reference.place)).collect();
            for access in accesses.into_iter().filter(|access| is_new(&access.reference)) {
                add(graph, &Reference { doubt: access.doubt, ..access.reference }, Some(access.chain), &mut report)?;
            }
            let others = graph.references_to(&object)?;
            for reference in others.iter().filter(|one| !reaching.contains(&(one.from.id, one.place)) && is_new(one)) {
                add(graph, reference, longest_chain(reference)?, &mut report)?;
            }
        }
    }
    if report.output.is_empty() {
        let scope = graph.describe_scope(crate::claim::Verb::Uses.kinds(), 6)?;
        report = Report::none(format, format!("The indexed source has no such references for {name}."));
        scope.iter().for_each(|spot| report.note(format!("Blind spot: {spot}")));
    }
    Ok(report)
}

fn add(graph: &Graph, reference: &Reference, chain: Option<Vec<String>>, report: &mut Report) -> Result<()> {
    let member: Rc<Member> = graph.member(reference.place.member)?;
    let own = || reference.via.iter().map(Name::to_string).chain(reference.to.map(|to| to.to_string())).collect();
    let is_direct = chain.as_ref().map_or(reference.via.is_empty(), |chain| chain.len() < 2);
    report.item(&Row {
        from: reference.from.name,
        kind: reference.kind,
        to: reference.to.map(|to| to.name),
        path: &member.path,
        line: reference.place.span.first,
        last_line: reference.place.span.last,
        origin: if reference.listed { "listing" } else { "source" },
        library: reference.to.filter(|to| to.standing == Standing::Temporary).map(|_| "QTEMP"),
        routine: reference.routine,
        chain: if is_direct { Vec::new() } else { chain.unwrap_or_else(own) },
        option: reference.option,
        label: reference.label,
        doubt: reference.doubt.map(Doubt::reason),
    })
}

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}  {}", self.path, self.line, self.from)?;
        self.option.iter().try_for_each(|option| write!(f, " option {option}"))?;
        match (self.to, self.library) {
            (None, _) if self.kind == RefKind::Unknown => write!(f, " has a blind spot")?,
            (None, _) => write!(f, " {} ?", self.kind.verb())?,
            (Some(to), library) => write!(f, " {} {}{to}", self.kind.verb(), library.map_or("", |_| "QTEMP/"))?,
        }
        if !self.chain.is_empty() {
            write!(f, "  ({})", self.chain.join(" → "))?;
        }
        self.label.iter().try_for_each(|label| write!(f, "  \"{label}\""))?;
        self.doubt.iter().try_for_each(|doubt| write!(f, "  [unsure: {doubt}]"))
    }
}

//! Finds what the names hide, and ranks it. A rule only proposes: a surprise is kept if the
//! checker confirms every fact that its words rest on.

mod labels;
mod programs;
mod tables;

use std::rc::Rc;

use anyhow::Result;

use super::research::find;
use super::writer::phrase;
use crate::claim::{Checker, Deed, Fact, Outcome, Verb};
use crate::domain::{Handle, Object, Qualified};
use crate::graph::Graph;
use crate::guide::{Block, Edge, Effort, Line, Part, Section, Style};

/// In the order in which they are told: what misleads, then what is broken, then what is idle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    InquiryWrites,
    WrongName,
    MixedCondition,
    UnhandledOption,
    NearCopy,
    Redirected,
    OtherVersion,
    Trigger,
    WritesMore,
    Unwritten,
    Unused,
    NeverRun,
    NeverSet,
    NoSource,
}

/// Each further line of one kind drops this many places, so that no kind crowds out the rest.
const REPEAT_COST: usize = 4;

struct Surprise {
    kind: Kind,
    words: String,
    facts: Vec<Fact>,
}

struct Finder<'a> {
    checker: &'a Checker<'a>,
    graph: &'a Graph<'a>,
    tables: Vec<Rc<Object>>,
    programs: Vec<Rc<Object>>,
    found: Vec<Surprise>,
}

pub fn section(checker: &Checker, edge: &Edge, effort: Effort) -> Result<Section> {
    let objects = |names: &[String], runs| -> Result<Vec<Rc<Object>>> {
        names.iter().filter_map(|name| find(checker.graph, name, runs).transpose()).collect()
    };
    let (tables, programs) = (objects(&edge.tables, false)?, objects(&edge.programs, true)?);
    let mut finder = Finder { checker, graph: checker.graph, tables, programs, found: Vec::new() };
    finder.in_tables()?;
    finder.in_labels()?;
    finder.in_programs()?;
    Ok(Section::new(Part::Surprises, vec![Block::Bullets(ranked(finder.found, effort.pick([5, 10, 30])))]))
}

impl Kind {
    /// How many of its surprises share a line.
    fn per_line(self) -> usize {
        match self {
            Kind::Unwritten | Kind::Unused | Kind::NeverRun | Kind::NoSource => 3,
            Kind::Trigger | Kind::NeverSet => 2,
            _ => 1,
        }
    }
}

fn ranked(mut found: Vec<Surprise>, limit: usize) -> Vec<Line> {
    found.sort_by_key(|surprise| surprise.kind);
    let mut lines: Vec<(usize, &[Surprise])> = Vec::new();
    for alike in found.chunk_by(|a, b| a.kind == b.kind) {
        let kind = alike[0].kind;
        let places = (kind as usize..).step_by(REPEAT_COST);
        lines.extend(places.zip(alike.chunks(kind.per_line())));
    }
    lines.sort_by_key(|(place, _)| *place);
    lines.truncate(limit);
    lines.sort_by_key(|(_, surprises)| surprises[0].kind);
    let line = |(_, surprises): (usize, &[Surprise])| {
        let words: Vec<&str> = surprises.iter().map(|surprise| surprise.words.as_str()).collect();
        let facts: Vec<&Fact> = surprises.iter().flat_map(|surprise| &surprise.facts).collect();
        Line::new("", [phrase(Style::Cited, words.join("; "), &facts)])
    };
    lines.into_iter().map(line).collect()
}

impl Finder<'_> {
    /// Tells whether it was kept.
    fn propose(&mut self, kind: Kind, words: String, facts: Vec<Fact>) -> Result<bool> {
        for fact in &facts {
            if !self.holds(fact)? {
                return Ok(false);
            }
        }
        if self.found.iter().all(|known| known.words != words) {
            self.found.push(Surprise { kind, words, facts });
        }
        Ok(true)
    }

    /// By its sentence, which is what the challenge will get.
    fn holds(&self, fact: &Fact) -> Result<bool> {
        let judgement = self.checker.check_sentence(&fact.to_string())?;
        Ok(judgement.is_some_and(|judgement| judgement.outcome() == Outcome::Confirmed))
    }

    fn name(&self, handle: Handle) -> Result<Qualified> {
        self.graph.unique_name(handle)
    }

    fn does(&self, subject: Handle, verb: Verb, object: Handle) -> Result<Fact> {
        Ok(Fact::Does(self.name(subject)?, Deed::To(verb, self.name(object)?)))
    }

    /// The tables that a program surely writes, each with its first way of doing so.
    fn written(&self, program: Handle) -> Result<Vec<(Verb, Rc<Object>)>> {
        let mut written = Vec::new();
        for access in self.graph.tables_written(program)? {
            let table = self.graph.object(access.file)?;
            written.extend(Verb::of(access.reference.kind).map(|verb| (verb, table)));
        }
        Ok(written)
    }
}

fn nothing(verb: Verb, object: Qualified) -> Fact {
    Fact::Only(Vec::new(), Deed::To(verb, object))
}

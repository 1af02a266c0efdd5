//! From a question to the few files that are worth opening, and the guide that covers it.

use std::rc::Rc;

use anyhow::Result;
use serde::Serialize;

use super::clues::{Candidate, Clue, Clues, quoted};
use super::terms::Terms;
use super::words::stems;
use crate::domain::{Class, Object, ObjectKind, Qualified, RefKind};
use crate::graph::{Graph, tables};
use crate::source::Tree;

/// How many of the index's best matches are read, and then how many of the best that those lead to.
const READ: usize = 36;
const READ_NEXT: usize = 16;
/// How many lines of programs each of those two rounds may parse.
const LINE_LIMIT: u32 = 4000;
/// A file that scores less than this share of the best one is not worth opening.
const WORTH_OPENING: f64 = 0.3;

#[derive(Debug, Serialize)]
pub struct Hit {
    pub path: String,
    pub line: u32,
    /// Those that the reason speaks of, starting with `line`.
    pub lines: Vec<u32>,
    pub name: String,
    pub reason: String,
    /// The path of a guide that covers the question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guide: Option<String>,
}

/// What a search needs to know of a guide.
pub struct Guide {
    pub path: String,
    /// Its concept, and what else people call that.
    pub names: Vec<String>,
    /// The names of its tables and programs.
    pub objects: Vec<String>,
    pub passages: Vec<Passage>,
}

/// A confirmed sentence or a question, and one place that it cites.
pub struct Passage {
    pub text: String,
    pub path: String,
    pub line: u32,
}

pub struct Sources<'a> {
    pub graph: &'a Graph<'a>,
    pub tree: &'a Tree,
    pub guides: &'a [Guide],
}

pub fn find(sources: &Sources, question: &str, limit: usize) -> Result<Vec<Hit>> {
    let Sources { graph, tree, guides } = *sources;
    let terms = Terms::of(graph, &question.replace("look like", "layout").replace("looks like", "layout"))?;
    let mut clues = Clues::new(graph, tree, &terms);
    read_some(&mut clues, terms.best(graph, READ)?)?;
    for guide in guides {
        read_guide(graph, guide, &mut clues)?;
    }
    let next = ranked(graph, &terms, &clues)?.into_iter().take(READ_NEXT);
    read_some(&mut clues, next.map(|(_, object)| object))?;
    let mut ranked = ranked(graph, &terms, &clues)?;
    let bar = ranked.first().map_or(0.0, |best| best.0 * WORTH_OPENING);
    let mut hits: Vec<Hit> = Vec::new();
    ranked.retain(|(score, _)| *score >= bar);
    while hits.len() < limit && !ranked.is_empty() {
        let (_, object) = ranked.remove(0);
        clues.read(&object)?;
        let hit = explain(graph, &terms, &clues.candidates[&object.id])?;
        hits.extend(hits.iter().all(|known| known.path != hit.path).then_some(hit));
        // Another file of the same kind tells less that is new, and a namesake far less.
        for (score, other) in ranked.iter_mut().filter(|(_, other)| other.kind == object.kind) {
            *score *= if other.name == object.name { 0.6 } else { 0.93 };
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    }
    let guide = covering(guides, &terms, &hits);
    hits.iter_mut().for_each(|hit| hit.guide = guide.map(|guide| guide.path.clone()));
    Ok(hits)
}

/// Parsing is most of a search's cost, so programs are read only while the lines allowed last.
fn read_some(clues: &mut Clues, objects: impl IntoIterator<Item = Rc<Object>>) -> Result<()> {
    let mut lines = 0;
    for object in objects {
        if clues.has_read(&object) {
            continue;
        }
        let span = object.place.unwrap_or_default().span;
        let length = if object.class() == Class::Program { span.last.saturating_sub(span.first) } else { 0 };
        if lines + length > LINE_LIMIT {
            clues.skim(&object)?;
        } else {
            lines += length;
            clues.read(&object)?;
        }
    }
    Ok(())
}

/// A guide's names describe all of its objects a little, and a passage the member that it cites.
fn read_guide(graph: &Graph, guide: &Guide, clues: &mut Clues) -> Result<()> {
    for name in &guide.names {
        let Some(clue) = clues.clue(name, 0.5, None, || format!("is in {}", guide.path)) else { continue };
        for object in &guide.objects {
            for object in graph.named(Qualified::parse(object))? {
                clues.give(object.handle(), [clue.clone()])?;
            }
        }
    }
    for Passage { text, path, line } in &guide.passages {
        let reason = || format!("{} cites it for {}", guide.path, quoted(text));
        let Some(clue) = clues.clue(text, 0.9, Some(*line), reason) else { continue };
        let Some(member) = graph.member_at(path)? else { continue };
        if let Some(object) = graph.object_at(tables::row(member.id, 0))? {
            clues.give(object.handle(), [clue])?;
        }
    }
    Ok(())
}

/// The guide whose name the question has most of. Holding the first file counts as half a name,
/// and so does a passage with half of the question's words.
fn covering<'a>(guides: &'a [Guide], terms: &Terms, hits: &[Hit]) -> Option<&'a Guide> {
    let named = |name: &String| {
        let words = stems(name);
        terms.all.iter().map(|term| term.among(&words)).sum::<f64>() / words.len().max(1) as f64
    };
    let has_first = |guide: &Guide| {
        let is_first = |object: &String| Qualified::parse(object).name.as_str() == hits[0].name;
        !hits.is_empty() && guide.objects.iter().any(is_first)
    };
    let speaks = |passage: &Passage| {
        let words = stems(&passage.text);
        terms.all.iter().filter(|term| term.among(&words) > 0.0).count() * 2 >= terms.all.len().max(3)
    };
    let fit = |guide: &Guide| {
        let signs = f64::from(has_first(guide)) + f64::from(guide.passages.iter().any(speaks));
        guide.names.iter().map(named).fold(0.0, f64::max) + 0.5 * signs
    };
    let fitting = guides.iter().rev().map(|guide| (fit(guide), guide)).filter(|(fit, _)| *fit > 0.6);
    fitting.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, guide)| guide)
}

fn ranked(graph: &Graph, terms: &Terms, clues: &Clues) -> Result<Vec<(f64, Rc<Object>)>> {
    let mut ranked = Vec::new();
    for Candidate { object, clues } in clues.candidates.values() {
        ranked.push((worth(graph, terms, object)? * score(terms, clues), object.clone()));
    }
    graph.sort_by_place(&mut ranked, |(_, object)| (object.place.unwrap_or_default(), object.ordinal))?;
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(ranked)
}

/// Each word counts once, by its best clue. Words that stand together in one text count again.
fn score(terms: &Terms, clues: &[Clue]) -> f64 {
    let best = |position: usize| clues.iter().map(|clue| clue.strengths[position]).fold(0.0, f64::max);
    let covered: f64 = terms.all.iter().enumerate().map(|(position, term)| term.weight * best(position)).sum();
    let together: f64 = telling(terms, clues).iter().zip([0.7, 0.2]).map(|((fit, _), share)| fit * share).sum();
    covered + together
}

/// The clues that have most of the question and least else, best first.
fn telling<'a>(terms: &Terms, clues: &'a [Clue]) -> Vec<(f64, &'a Clue)> {
    let fit = |clue: &Clue| {
        let sum: f64 = terms.all.iter().zip(&clue.strengths).map(|(term, share)| term.weight * share).sum();
        let matched = clue.strengths.iter().filter(|&&strength| strength > 0.0).count();
        sum * (matched as f64 / clue.length.max(matched + 1) as f64).powf(0.4)
    };
    let mut all: Vec<(f64, &Clue)> = clues.iter().map(|clue| (fit(clue), clue)).collect();
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    all.dedup_by(|a, b| a.1.reason == b.1.reason);
    all
}

/// The rules are in programs, and other files mostly repeat their words, unless the question asks for one.
fn worth(graph: &Graph, terms: &Terms, object: &Object) -> Result<f64> {
    use ObjectKind::*;
    let if_asked = |words: &str, asked: f64, otherwise: f64| if terms.has_any(words) { asked } else { otherwise };
    Ok(match object.kind {
        Table | View | DataArea | Sequence => {
            let is_reference_file = graph.count_to(object.id, &[RefKind::Describe])? > 1
                && graph.count_to(object.id, &[RefKind::Read, RefKind::Insert, RefKind::BasedOn])? == 0;
            let worth = if_asked("table file field column stored kept held holds defined definition", 1.2, 0.8);
            if is_reference_file { 0.7 * worth } else { worth }
        }
        Display => if_asked("screen layout window panel", 1.0, 0.7),
        Printer => if_asked("layout printed report", 1.0, 0.7),
        Menu | PanelGroup => if_asked("menu help", 1.0, 0.3),
        MessageFile => if_asked("message", 1.0, 0.5),
        BuildScript | BindingDirectory | ServiceProgram => if_asked("build built compile bind bound", 1.0, 0.4),
        Logical | Index | Alias => if_asked("index key sorted logical", 1.1, 0.45),
        CopyMember => 0.6,
        _ if matches!(object.class(), Class::Program | Class::Routine) => 1.0,
        _ => 0.8,
    })
}

fn explain(graph: &Graph, terms: &Terms, Candidate { object, clues }: &Candidate) -> Result<Hit> {
    let place = object.place.unwrap_or_default();
    let text = object.text.map(|text| quoted(&text.words));
    let is_news = |clue: &&Clue| !clue.reason.is_empty() && text.as_ref().is_none_or(|own| !clue.reason.ends_with(own));
    let mut shown: Vec<&Clue> = Vec::new();
    for clue in telling(terms, clues).into_iter().map(|(_, clue)| clue).filter(is_news) {
        let adds_a_word =
            |known: &&Clue| clue.strengths.iter().zip(&known.strengths).any(|(new, old)| *new > 0.0 && *old == 0.0);
        let adds_a_line = clue.line.is_some() && shown.iter().all(|known| known.line.is_none());
        let is_said = shown.iter().any(|known| known.reason.starts_with(&clue.reason));
        if shown.len() < 2 && !is_said && (shown.iter().all(adds_a_word) || adds_a_line) {
            shown.push(clue);
        }
    }
    let mut lines: Vec<u32> = shown.iter().filter_map(|clue| clue.line).collect();
    lines.dedup();
    lines.extend(lines.is_empty().then_some(place.span.first));
    let title = text.map_or(object.kind.noun().into(), |text| format!("{} {text}", object.kind.noun()));
    let reasons: Vec<&str> =
        [title.as_str()].into_iter().chain(shown.iter().map(|clue| clue.reason.as_str())).collect();
    Ok(Hit {
        path: graph.member(place.member)?.path.clone(),
        line: lines[0],
        lines,
        name: object.name.to_string(),
        reason: reasons.join("; "),
        guide: None,
    })
}

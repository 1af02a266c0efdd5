//! From a question to the few files that are worth opening.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::index::{self, Part};
use super::words::stems;
use crate::domain::{Class, Literal, Object, ObjectId, ObjectKind, RefKind, is_name_char};
use crate::graph::Graph;
use crate::lang::{self, Input};
use crate::source::Tree;

/// How many of the best matches pass their words on through the graph.
const FOLLOWED: usize = 40;

#[derive(Debug, Serialize)]
pub struct Hit {
    pub path: String,
    pub line: u32,
    pub name: String,
    pub reason: String,
}

/// An object, how strongly it has each word of the question, and what passed words on to it.
struct Match {
    object: Rc<Object>,
    strengths: Vec<f64>,
    through: Option<String>,
}

pub fn find(graph: &Graph, tree: &Tree, question: &str, limit: usize) -> Result<Vec<Hit>> {
    let words = words_of(question);
    let mut matches: FxHashMap<ObjectId, Match> = FxHashMap::default();
    let (best, weights) = best_matches(graph, &words)?;
    for one in best {
        for passed in pass_on(graph, &one, &words, &weights)?.into_iter().chain([one]) {
            let Some(known) = matches.get_mut(&passed.object.id) else {
                matches.insert(passed.object.id, passed);
                continue;
            };
            known
                .strengths
                .iter_mut()
                .zip(passed.strengths)
                .for_each(|(own, more)| *own = own.max(more) + 0.2 * own.min(more));
            known.through = known.through.take().or(passed.through);
        }
    }
    let mut ranked: Vec<(f64, Match)> =
        matches.into_values().filter(|one| one.object.has_source()).map(|one| (score(&one), one)).collect();
    ranked.sort_by(|a, b| {
        b.0.total_cmp(&a.0).then_with(|| (a.1.object.name, a.1.object.id).cmp(&(b.1.object.name, b.1.object.id)))
    });
    let mut hits: Vec<Hit> = Vec::new();
    for (_, one) in ranked {
        let hit = explain(graph, tree, &one, &words)?;
        hits.extend(hits.iter().all(|known| known.path != hit.path).then_some(hit));
        if hits.len() == limit {
            break;
        }
    }
    Ok(hits)
}

/// Its stems, and anything in it that looks like the name of an object or field.
fn words_of(question: &str) -> Vec<Literal> {
    let is_name = |word: &&str| {
        word.len() > 2 && (word.contains(|c: char| c.is_ascii_digit()) || !word.contains(char::is_lowercase))
    };
    let mut words = stems(question);
    for name in question.split(|c| !is_name_char(c)).filter(is_name).map(index::name_token) {
        words.extend((!words.contains(&name)).then_some(name));
    }
    words.truncate(40);
    words
}

fn best_matches(graph: &Graph, words: &[Literal]) -> Result<(Vec<Match>, Vec<f64>)> {
    let total = index::object_count(graph)? as f64;
    let mut rows: FxHashMap<i64, Vec<f64>> = FxHashMap::default();
    let mut weights = Vec::new();
    for (position, &word) in words.iter().enumerate() {
        let mut having: FxHashMap<i64, f64> = FxHashMap::default();
        for (part, strength) in Part::ALL.into_iter().zip([1.0, 1.0, 0.7, 0.5]) {
            index::matching(graph, part, word)?.into_iter().for_each(|row| _ = having.entry(row).or_insert(strength));
        }
        let rarity = (1.0 + total / having.len().max(1) as f64).ln();
        having.into_iter().for_each(|(row, strength)| {
            rows.entry(row).or_insert_with(|| vec![0.0; words.len()])[position] = strength * rarity
        });
        weights.push(rarity);
    }
    let mut ranked: Vec<(f64, i64, Vec<f64>)> =
        rows.into_iter().map(|(row, strengths)| (strengths.iter().sum(), row, strengths)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let mut best = Vec::new();
    for (_, row, strengths) in ranked.into_iter().take(FOLLOWED) {
        best.extend(graph.object_at(row)?.map(|object| Match { object, strengths, through: None }));
    }
    Ok((best, weights))
}

/// A screen's words describe its program, an option's label what it runs, and a table's its writers.
fn pass_on(graph: &Graph, from: &Match, words: &[Literal], weights: &[f64]) -> Result<Vec<Match>> {
    let object = &from.object;
    let mut passed = Vec::new();
    let mut give = |handle, strengths, through: String| {
        passed.push(Match { object: graph.object(handle)?, strengths, through: Some(through) });
        anyhow::Ok(())
    };
    let scaled = |share: f64| from.strengths.iter().map(|strength| strength * share).collect::<Vec<f64>>();
    match object.kind {
        ObjectKind::Display | ObjectKind::Printer => {
            for user in graph
                .references_to(object)?
                .iter()
                .filter(|one| matches!(one.kind, RefKind::Display | RefKind::Print))
                .take(5)
            {
                give(user.from, scaled(1.0), format!("{} {}", user.kind.verb(), object.name))?;
            }
        }
        ObjectKind::Menu => {
            for option in graph.references_from(object.id)? {
                let (Some(to), Some(label), Some(number)) =
                    (option.to.filter(|to| to.class.runs()), option.label, option.option)
                else {
                    continue;
                };
                let own = stems(&label);
                let strengths = words
                    .iter()
                    .zip(weights)
                    .map(|(word, weight)| if own.contains(word) { *weight } else { 0.0 })
                    .collect();
                give(to, strengths, format!("menu {} option {number}, \"{label}\"", object.name))?;
            }
        }
        ObjectKind::Table => {
            let mut writers = graph.accesses(object, None)?;
            writers.retain(|access| access.reference.kind.is_write());
            writers.dedup_by_key(|access| access.reference.from);
            for access in writers.iter().take(8) {
                give(access.reference.from, scaled(0.6), format!("{} {}", access.reference.kind.verb(), object.name))?;
            }
        }
        _ => {}
    }
    passed.retain(|one| one.strengths.iter().any(|&strength| strength > 0.0));
    Ok(passed)
}

/// The rules are in programs; other files mostly repeat their words.
fn score(one: &Match) -> f64 {
    let worth = match one.object.kind {
        ObjectKind::Menu | ObjectKind::PanelGroup | ObjectKind::BuildScript | ObjectKind::MessageFile => 0.3,
        ObjectKind::Logical | ObjectKind::Index | ObjectKind::CopyMember | ObjectKind::ServiceProgram => 0.5,
        ObjectKind::Display | ObjectKind::Printer => 0.7,
        _ if matches!(one.object.class(), Class::Program | Class::Routine) => 1.0,
        _ => 0.85,
    };
    worth * one.strengths.iter().sum::<f64>()
}

/// The index keeps no text, so the member is read again to find its best line.
fn explain(graph: &Graph, tree: &Tree, one: &Match, words: &[Literal]) -> Result<Hit> {
    let object = &one.object;
    let place = object.place.unwrap_or_default();
    let member = graph.member(place.member)?;
    let content = tree.read(&member.path).ok();
    let input = content.as_ref().and_then(|content| {
        Some(Input { name: object.name, language: content.language?, copy_member: false, text: &content.text })
    });
    let parsed = input.map(lang::parse).unwrap_or_default();
    let shared = |text: &str| stems(text).iter().filter(|stem| words.contains(stem)).count();
    let best = parsed
        .phrases
        .iter()
        .map(|(_, line, text)| (shared(text), std::cmp::Reverse(line), text))
        .filter(|found| found.0 > 0)
        .max();
    let title =
        object.text.map_or(object.kind.noun().to_string(), |text| format!("{} \"{}\"", object.kind.noun(), text.words));
    let quoted =
        best.map(|found| found.2.trim_matches(|c: char| !c.is_alphanumeric())).filter(|text| !title.contains(text));
    let quoted = quoted.map(|text| format!("says \"{}\"", text.split_whitespace().collect::<Vec<_>>().join(" ")));
    let reason = [Some(title), one.through.clone(), quoted].into_iter().flatten().collect::<Vec<_>>().join("; ");
    Ok(Hit {
        path: member.path.clone(),
        line: best.map_or(place.span.first, |found| found.1.0),
        name: object.name.to_string(),
        reason,
    })
}

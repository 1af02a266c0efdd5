//! The tables and programs that a concept's name stands for.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::index::{Part, matching, name_token};
use super::terms::{Term, Terms, home, row};
use super::titles::{callers, shows, titles};
use super::words::{spelling, split, stems};
use crate::domain::{Class, Handle, Literal, Object, ObjectId, ObjectKind, RefKind};
use crate::graph::Graph;

/// A table that scores this share of the best one is part of the concept.
const CORE_SHARE: f64 = 0.55;
const TABLE_LIMIT: usize = 8;
const MATCH_LIMIT: usize = 80;
const CANDIDATE_LIMIT: usize = 40;
/// Words that make the name of a concept out of the name of a thing.
const GENERAL: &str = "management handling processing process maintenance master data information system file record";

pub struct Subject {
    terms: Terms,
    /// Which of the terms names the thing. In "rental contracts" it is the last, and the others narrow it down.
    head: Option<usize>,
    /// The most central first.
    pub tables: Vec<Rc<Object>>,
    /// Those whose titles have every word.
    pub programs: Vec<Rc<Object>>,
    /// Those that only have the words' stems, and have no link to the tables.
    pub namesakes: Vec<Rc<Object>>,
}

impl Subject {
    pub fn of(graph: &Graph, phrase: &str) -> Result<Subject> {
        let general = stems(GENERAL);
        let telling = phrase.split_whitespace().filter(|word| !stems(word).iter().any(|stem| general.contains(stem)));
        let telling = telling.collect::<Vec<_>>().join(" ");
        let terms = Terms::of(graph, if stems(&telling).is_empty() { phrase } else { &telling })?;
        let matches = terms.best(graph, MATCH_LIMIT)?;
        let mut scored = Vec::new();
        for table in candidates(graph, &matches)? {
            scored.push((strengths(graph, &table, &terms.all)?, table));
        }
        let strongest = |position: usize| scored.iter().map(|(strengths, _)| strengths[position]).fold(0.0, f64::max);
        let head = [1.5, 0.7].iter().find_map(|&bar| (0..terms.all.len()).rev().find(|&at| strongest(at) >= bar));
        let mut subject = Subject { terms, head, tables: Vec::new(), programs: Vec::new(), namesakes: Vec::new() };
        subject.choose_tables(graph, phrase, scored)?;
        for program in matches {
            // A screen whose program has no source stands in for it.
            let stands_alone = matches!(program.kind, ObjectKind::Display | ObjectKind::Printer)
                && graph.count_to(program.id, &[RefKind::Display, RefKind::Print])? == 0;
            if !stands_alone && (!program.class().runs() || program.class() == Class::Menu) {
                continue;
            }
            let words = title_words(graph, &program)?;
            let is_called_so =
                subject.terms.all.iter().all(|term| term.is_in_title(&program) || term.among(&words) > 0.0);
            if is_called_so && subject.programs.len() < TABLE_LIMIT && subject.is_near(graph, &program)? {
                let belongs = subject.is_linked(graph, &program)? || subject.is_spelt_out(graph, phrase, &program)?;
                if belongs { &mut subject.programs } else { &mut subject.namesakes }.push(program);
            }
        }
        Ok(subject)
    }

    fn choose_tables(&mut self, graph: &Graph, phrase: &str, scored: Vec<(Vec<f64>, Rc<Object>)>) -> Result<()> {
        let total = |strengths: &[f64], table: &Object| {
            let others = strengths.iter().enumerate().filter(|(position, _)| Some(*position) != self.head);
            let narrowing: f64 = others.map(|(_, strength)| strength.min(2.0)).sum();
            let is_named = name_token(table.name.as_str()) == name_token(phrase);
            self.head.map_or(0.0, |head| strengths[head]) * (1.0 + 0.25 * narrowing) + 6.0 * f64::from(is_named)
        };
        let mut ranked: Vec<(f64, Rc<Object>)> =
            scored.into_iter().map(|(strengths, table)| (total(&strengths, &table), table)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let bar = ranked.first().map_or(0.0, |best| best.0 * CORE_SHARE).max(0.5);
        for (score, table) in ranked {
            let belongs = score >= bar || score >= bar / 2.0 && self.is_detail(graph, &table)?;
            if belongs && self.tables.len() < TABLE_LIMIT && self.is_near(graph, &table)? {
                self.tables.push(table);
            }
        }
        Ok(())
    }

    /// Whether its key starts with that of the best table.
    fn is_detail(&self, graph: &Graph, table: &Object) -> Result<bool> {
        let first_key = |table: &Object| {
            let record = graph.record(table.id)?.unwrap_or_default();
            let key = record.formats.first().and_then(|format| record.field(format.keys.first()?.field));
            anyhow::Ok(key.map(|field| field.defined_like.map_or(field.name, |like| like.field)))
        };
        let Some(best) = self.tables.first() else { return Ok(false) };
        Ok(first_key(best)?.is_some() && first_key(best)? == first_key(table)?)
    }

    /// Whether it is in the library of the best table, or works with that table. A tree of many
    /// libraries has the same words in applications that have nothing to do with each other.
    fn is_near(&self, graph: &Graph, object: &Object) -> Result<bool> {
        let Some(best) = self.tables.first().or(self.programs.first()) else { return Ok(true) };
        if home(graph, best)? == home(graph, object)? {
            return Ok(true);
        }
        let near: FxHashSet<ObjectId> = users(graph, best)?.collect();
        Ok(near.contains(&object.id) || users(graph, object)?.any(|user| near.contains(&user)))
    }

    /// Whether it uses one of the tables, or runs or is run by something that does. True if there are none.
    fn is_linked(&self, graph: &Graph, program: &Object) -> Result<bool> {
        let mut near: FxHashSet<ObjectId> = callers(graph, program)?.iter().map(|call| call.from.id).collect();
        near.extend(graph.references_from(program.id)?.iter().filter_map(|one| Some(one.to?.id)).chain([program.id]));
        for table in &self.tables {
            if near.contains(&table.id) || users(graph, table)?.any(|user| near.contains(&user)) {
                return Ok(true);
            }
        }
        Ok(self.tables.is_empty())
    }

    /// Whether its titles have each word itself or a synonym, and not merely a word of the same stem.
    fn is_spelt_out(&self, graph: &Graph, phrase: &str, program: &Object) -> Result<bool> {
        let text = titles(graph, program)?.into_iter().map(|title| title.words).collect::<Vec<_>>().join(" ");
        let mut same: Vec<Literal> = Vec::new();
        for word in split(phrase) {
            let spelt = spelling(word);
            if split(&text).any(|own| spelling(own) == spelt)
                || matching(graph, Part::Title, spelt)?.contains(&row(program))
            {
                same.extend(stems(word));
            }
        }
        let all = stems(&text);
        Ok(self.terms.all.iter().all(|term| same.contains(&term.stem) || term.has_synonym_among(&all)))
    }

    pub fn is_title_of(&self, graph: &Graph, program: &Object) -> Result<bool> {
        let words = title_words(graph, program)?;
        let head = self.head.map(|head| &self.terms.all[head]);
        Ok(head.is_some_and(|head| head.is_in_title(program) || head.among(&words) > 0.0))
    }
}

fn users(graph: &Graph, table: &Object) -> Result<impl Iterator<Item = ObjectId>> {
    let sure = graph.accesses(table, None)?.into_iter().filter(|access| access.doubt.is_none());
    Ok(sure.map(|access| access.reference.from.id))
}

/// The tables among the matches, and then those that the programs and screens among them write.
fn candidates(graph: &Graph, matches: &[Rc<Object>]) -> Result<Vec<Rc<Object>>> {
    let mut tables = matches.to_vec();
    for object in matches.iter().take(CANDIDATE_LIMIT / 2) {
        let mut programs = vec![object.handle()];
        if object.kind == ObjectKind::Display {
            programs = graph.references_to(object)?.iter().filter(|user| shows(user)).map(|user| user.from).collect();
        }
        for program in programs.iter().filter(|program| program.class.runs()).take(4) {
            for access in graph.tables_reached(program.id)?.iter().filter(|access| access.reference.kind.is_write()) {
                tables.push(graph.object(access.file)?);
            }
        }
    }
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    tables.retain(|table| table.kind == ObjectKind::Table && table.place.is_some() && seen.insert(table.id));
    for table in tables.into_iter().take(CANDIDATE_LIMIT) {
        let is_shadowed = table.listed && graph.named(table.name.into())?.iter().all(|meant| meant.id != table.id);
        found.extend((!is_shadowed).then_some(table));
    }
    Ok(found)
}

/// How much each term has to do with a table.
fn strengths(graph: &Graph, table: &Object, terms: &[Term]) -> Result<Vec<f64>> {
    let record = graph.record(table.id)?.unwrap_or_default();
    let accesses = graph.accesses(table, None)?;
    // A field reference file has every word and holds no data.
    if accesses.is_empty() && graph.count_to(table.id, &[RefKind::Describe])? > 1 {
        return Ok(vec![0.0; terms.len()]);
    }
    let mut writers: Vec<Handle> =
        accesses.iter().filter(|access| access.reference.kind.is_write()).map(|access| access.reference.from).collect();
    writers.dedup();
    let mut titles = Vec::new();
    for writer in writers.into_iter().take(6) {
        titles.extend(Some(title_words(graph, &*graph.object(writer)?)?).filter(|title| !title.is_empty()));
    }
    let fields: Vec<Vec<Literal>> = record
        .fields()
        .map(|field| stems(field.text.map_or(field.alias.unwrap_or(field.name).as_str(), |text| text.words.as_str())))
        .collect();
    let title = title_words(graph, table)?;
    let share = |texts: &[Vec<Literal>], term: &Term| {
        texts.iter().map(|text| term.among(text)).sum::<f64>() / texts.len().max(1) as f64
    };
    let strength = |term: &Term| {
        let names = [&table.name].into_iter().chain(&table.aliases);
        let by_name = names.map(|name| term.in_name(name.as_str())).fold(0.0, f64::max);
        let by_fields = 1.5 * share(&fields[..fields.len().min(1)], term) + 2.0 * share(&fields, term);
        let by_words = by_fields + 1.2 * share(&titles, term);
        // Three letters of a name may be chance, unless something else agrees.
        let by_name = if by_name < 0.5 && by_words == 0.0 { 0.0 } else { 2.8 * by_name };
        let by_title = f64::max(3.0 * term.among(&title), 2.0 * f64::from(term.is_in_title(table)));
        by_name.max(by_title) + by_words
    };
    Ok(terms.iter().map(strength).collect())
}

fn title_words(graph: &Graph, object: &Object) -> Result<Vec<Literal>> {
    Ok(titles(graph, object)?.iter().flat_map(|title| stems(&title.words)).collect())
}

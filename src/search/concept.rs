//! Draws a concept's edge: the tables that hold it, and the objects that work on those.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::index::{self, Part};
use super::words::stems;
use crate::domain::{Class, Handle, Literal, Name, Object, ObjectId, ObjectKind, RefKind, Standing};
use crate::graph::Graph;

/// A table that scores this share of the best one is part of the concept.
const CORE_SHARE: f64 = 0.55;
const TABLE_LIMIT: usize = 8;
const CANDIDATE_LIMIT: usize = 120;
const PROGRAM_LIMIT: usize = 200;

#[derive(Debug, Default)]
pub struct Concept {
    /// The most central first.
    pub objects: Vec<Traced>,
    seen: FxHashSet<ObjectId>,
}

#[derive(Debug)]
pub struct Traced {
    pub object: Rc<Object>,
    pub core: bool,
    pub why: String,
}

/// Empty if no table has to do with the phrase.
pub fn trace(graph: &Graph, phrase: &str) -> Result<Concept> {
    let mut concept = Concept::default();
    let lower = phrase.to_lowercase().replace([',', '&'], " and ");
    let parts: Vec<&str> = lower.split(" and ").filter(|part| !stems(part).is_empty()).take(4).collect();
    for part in &parts {
        for table in tables_for(graph, part)? {
            concept.add(table, true, format!("matches \"{}\"", part.trim()));
        }
    }
    let heads: Vec<Literal> = parts.iter().filter_map(|part| stems(part).pop()).collect();
    let tables: Vec<Rc<Object>> = concept.objects.iter().map(|traced| traced.object.clone()).collect();
    concept.add_programs(graph, &tables, &heads)?;
    for table in &tables {
        graph
            .dependents(table)?
            .into_iter()
            .for_each(|dependent| concept.add(dependent, true, format!("is based on {}", table.name)));
    }
    concept.add_surroundings(graph)?;
    concept.objects.sort_by_key(|traced| !traced.core);
    Ok(concept)
}

impl Concept {
    fn add(&mut self, object: Rc<Object>, core: bool, why: String) {
        if self.seen.insert(object.id) {
            self.objects.push(Traced { object, core, why });
        }
    }

    /// Whatever writes the tables, and the readers that are about them.
    fn add_programs(&mut self, graph: &Graph, tables: &[Rc<Object>], heads: &[Literal]) -> Result<()> {
        let mut users: Vec<(Handle, RefKind, Name)> = Vec::new();
        for table in tables {
            let accesses = graph
                .accesses(table, None)?
                .into_iter()
                .filter(|access| access.reference.kind.touches_rows() && access.doubt.is_none());
            users.extend(accesses.map(|access| (access.reference.from, access.reference.kind, table.name)));
            let triggers =
                graph.references_from(table.id)?.into_iter().filter(|reference| reference.kind == RefKind::Trigger);
            users.extend(triggers.filter_map(|trigger| Some((trigger.to?, RefKind::Trigger, table.name))));
        }
        users.retain(|(user, kind, _)| {
            user.standing != Standing::Found || !matches!(kind, RefKind::MayRead | RefKind::MayWrite)
        });
        let order = [RefKind::Insert, RefKind::Update, RefKind::Delete, RefKind::Trigger, RefKind::MayWrite];
        users.sort_by_key(|(_, kind, _)| order.iter().position(|known| known == kind).unwrap_or(order.len()));
        let mut seen = FxHashSet::default();
        for (user, kind, table) in users.into_iter().filter(|(user, ..)| seen.insert(user.id)).take(PROGRAM_LIMIT) {
            let program = graph.object(user)?;
            let is_about =
                || Ok::<_, anyhow::Error>(is_titled(graph, &program, heads)? || mostly_uses(graph, &program, tables)?);
            let core = user.class != Class::Menu && (order.contains(&kind) || is_about()?);
            let verb = if kind == RefKind::Trigger { "is a trigger on" } else { kind.verb() };
            self.add(program.clone(), core, format!("{verb} {table}"));
        }
        Ok(())
    }

    /// The screens, data areas and wrappers of the core programs, and then all else that they touch.
    fn add_surroundings(&mut self, graph: &Graph) -> Result<()> {
        let core: Vec<Rc<Object>> = self
            .objects
            .iter()
            .filter(|traced| traced.core && traced.object.class().runs())
            .map(|traced| traced.object.clone())
            .collect();
        let mut related = Vec::new();
        for program in &core {
            for reference in graph.references_from(program.id)?.into_iter().filter(|reference| !reference.listed) {
                let Some(to) = reference.to.filter(|to| !to.is_system()) else { continue };
                let why = format!("{} {} it", program.name, reference.kind.verb());
                match (reference.kind, to.class) {
                    (RefKind::Display | RefKind::Print, _) | (RefKind::Update, Class::DataArea) => {
                        self.add(graph.object(to)?, true, why)
                    }
                    (RefKind::Call | RefKind::Submit, _) => related.push((to, why)),
                    _ => {}
                }
            }
            let reached = graph.tables_reached(program.id)?.into_iter().filter(|access| !access.reference.listed);
            related.extend(
                reached.map(|access| (access.file, format!("{} {} it", program.name, access.reference.kind.verb()))),
            );
            for call in
                graph.references_to(program)?.into_iter().filter(|call| call.runs() && call.from.class.runs()).take(20)
            {
                let why = format!("{} {}", call.kind.verb(), program.name);
                let own = graph.references_from(call.from.id)?;
                let only_wraps = own.iter().filter(|one| !one.listed).all(|one| {
                    !one.kind.touches_rows()
                        && (!one.runs() || one.to.is_none_or(|to| to.id == program.id || to.is_system()))
                });
                if only_wraps && call.from.class != Class::Menu {
                    self.add(graph.object(call.from)?, true, why)
                } else {
                    related.push((call.from, why))
                }
            }
        }
        for (handle, why) in related {
            self.add(graph.object(handle)?, false, why);
        }
        Ok(())
    }
}

/// In "rental contracts" the last word names the thing and the others narrow it down.
fn tables_for(graph: &Graph, phrase: &str) -> Result<Vec<Rc<Object>>> {
    let words = stems(phrase);
    let mut scored = Vec::new();
    for table in candidates(graph, phrase, &words)? {
        let strengths = strengths(graph, &table, &words)?;
        let is_named = index::name_token(table.name.as_str()) == index::name_token(phrase);
        scored.push((strengths, is_named, table));
    }
    let is_known = |position: usize| scored.iter().any(|(strengths, ..)| strengths[position] >= 1.0);
    let head = (0..words.len()).rev().find(|&position| is_known(position));
    let total = |(strengths, is_named, _): &(Vec<f64>, bool, Rc<Object>)| {
        let narrowing: f64 = strengths
            .iter()
            .enumerate()
            .filter(|(position, _)| Some(*position) != head)
            .map(|(_, strength)| strength.min(2.0))
            .sum();
        head.map_or(0.0, |head| strengths[head]) * (1.0 + 0.25 * narrowing) + if *is_named { 6.0 } else { 0.0 }
    };
    let mut ranked: Vec<(f64, Rc<Object>)> = scored.iter().map(|one| (total(one), one.2.clone())).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| (a.1.name, a.1.id).cmp(&(b.1.name, b.1.id))));
    let bar = ranked.first().map_or(0.0, |best| best.0 * CORE_SHARE).max(0.5);
    Ok(ranked.into_iter().take_while(|(score, _)| *score >= bar).take(TABLE_LIMIT).map(|(_, table)| table).collect())
}

/// Tables that have one of the words, or that a program or screen with one in its title writes.
fn candidates(graph: &Graph, phrase: &str, words: &[Literal]) -> Result<Vec<Rc<Object>>> {
    let mut rows: FxHashMap<i64, usize> = FxHashMap::default();
    for &word in words.iter().chain(&[index::name_token(phrase)]) {
        for (part, points) in [(Part::Name, 3), (Part::Title, 3), (Part::Label, 1)] {
            index::matching(graph, part, word)?.into_iter().for_each(|row| *rows.entry(row).or_default() += points);
        }
    }
    let mut rows: Vec<(i64, usize)> = rows.into_iter().collect();
    rows.sort_by_key(|&(row, points)| (std::cmp::Reverse(points), row));
    let mut found: Vec<Rc<Object>> = Vec::new();
    for (row, points) in rows {
        let Some(object) = graph.object_at(row)? else { continue };
        let mut programs = vec![object.handle()];
        if points >= 3 && object.kind == ObjectKind::Display {
            programs = graph.references_to(&object)?.iter().map(|user| user.from).collect();
        }
        let mut tables = vec![object];
        for program in programs.iter().filter(|program| points >= 3 && program.class.runs()) {
            for access in graph.tables_reached(program.id)?.iter().filter(|access| access.reference.kind.is_write()) {
                tables.push(graph.object(access.file)?);
            }
        }
        for table in tables.into_iter().filter(|table| table.kind == ObjectKind::Table && table.place.is_some()) {
            let is_shadowed = table.listed && graph.named(table.name.into())?.iter().all(|meant| meant.id != table.id);
            found.extend((!is_shadowed && found.iter().all(|known| known.id != table.id)).then_some(table));
        }
        if found.len() >= CANDIDATE_LIMIT {
            break;
        }
    }
    Ok(found)
}

/// How much each word has to do with a table.
fn strengths(graph: &Graph, table: &Object, words: &[Literal]) -> Result<Vec<f64>> {
    let record = graph.record(table.id)?.unwrap_or_default();
    let accesses = graph.accesses(table, None)?;
    // A field reference file has every word and holds no data.
    if accesses.is_empty() && graph.count_to(table.id, &[RefKind::Describe])? > 1 {
        return Ok(vec![0.0; words.len()]);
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
        .map(|field| stems(field.text.map_or(field.alias.unwrap_or_default().as_str(), |text| text.words.as_str())))
        .collect();
    let names: Vec<Literal> =
        [&table.name].into_iter().chain(&table.aliases).flat_map(|name| stems(name.as_str())).collect();
    let title = table.text.map(|text| stems(&text.words)).unwrap_or_default();
    let share = |texts: &[Vec<Literal>], word: &Literal| {
        texts.iter().filter(|text| text.contains(word)).count() as f64 / texts.len().max(1) as f64
    };
    let strength = |word: &Literal| {
        let abbreviated = word.get(..3).is_some_and(|start| table.name.as_str().to_lowercase().contains(start));
        let by_name = if names.iter().any(|name| name.starts_with(word.as_str())) {
            2.5
        } else {
            f64::from(u8::from(abbreviated))
        };
        let by_title = if title.contains(word) { 3.0 } else { 0.0 };
        let by_fields = 1.5 * share(&fields[..fields.len().min(1)], word) + 2.0 * share(&fields, word);
        let evidence = f64::max(by_name, by_title) + by_fields + 1.2 * share(&titles, word);
        if evidence > 1.0 || !abbreviated { evidence } else { 0.0 }
    };
    Ok(words.iter().map(strength).collect())
}

/// What a program is called where people see it: its text, its screens' titles and its menu labels.
fn title_words(graph: &Graph, program: &Object) -> Result<Vec<Literal>> {
    let mut texts: Vec<Literal> = program.text.map(|text| text.words).into_iter().collect();
    for shown in graph
        .references_from(program.id)?
        .iter()
        .filter(|one| matches!(one.kind, RefKind::Display | RefKind::Print))
        .filter_map(|one| one.to)
    {
        texts.extend(graph.object(shown)?.text.map(|text| text.words));
    }
    texts.extend(graph.references_to(program)?.iter().filter(|one| one.option.is_some()).filter_map(|one| one.label));
    Ok(texts.iter().flat_map(|text| stems(text)).collect())
}

fn is_titled(graph: &Graph, program: &Object, words: &[Literal]) -> Result<bool> {
    Ok(title_words(graph, program)?.iter().any(|word| words.contains(word)))
}

fn mostly_uses(graph: &Graph, program: &Object, tables: &[Rc<Object>]) -> Result<bool> {
    let used: FxHashSet<ObjectId> = graph.tables_reached(program.id)?.iter().map(|access| access.file.id).collect();
    Ok(tables.iter().filter(|table| used.contains(&table.id)).count() * 2 > used.len())
}

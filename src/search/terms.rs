//! The words of a question or concept, the forms that each may take, and the objects that have them.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::index::{self, Part};
use super::vocabulary::{Form, Vocabulary};
use super::words::stems;
use crate::domain::{Literal, Object, is_name_char};
use crate::graph::{Graph, tables};

const TERM_LIMIT: usize = 24;
/// Members of so few lines are often the same length by chance.
const SHORT_MEMBER: u32 = 5;
/// Shorter words begin too many others.
const PREFIX_LENGTH: usize = 5;
/// Words that frame a question, and say little about its subject.
const FRAMING: &str = "program code logic source file table field column screen happen handle decide whether user \
    system application data make use go come need want tell reach live held hold defined stored implemented member \
    routine module function given one all each someone something already still before after other rule many much big";

pub struct Term {
    pub stem: Literal,
    synonyms: Vec<Form>,
    /// What a synonym is worth beside the word itself: more, if the source never uses the word.
    synonym_share: f64,
    /// Higher for a word that few objects have.
    pub weight: f64,
    /// The rows of the objects whose text or opening comment has it.
    titled: FxHashSet<i64>,
    /// How strongly the object in each row has it.
    having: FxHashMap<i64, f64>,
}

pub struct Terms {
    pub all: Vec<Term>,
    /// How well the object in each row matches, by the index alone.
    rows: FxHashMap<i64, f64>,
}

impl Term {
    /// From 0 to 1: how surely some stems hold this word.
    pub fn among(&self, words: &[Literal]) -> f64 {
        if words.contains(&self.stem) {
            1.0
        } else if self.has_synonym_among(words) {
            self.synonym_share
        } else if words.iter().any(|word| is_variant(&self.stem, word)) {
            0.7
        } else {
            0.0
        }
    }

    pub fn has_synonym_among(&self, words: &[Literal]) -> bool {
        self.synonyms.iter().any(|form| form.iter().all(|stem| words.contains(stem)))
    }

    pub fn is_in_title(&self, object: &Object) -> bool {
        self.titled.contains(&row(object))
    }

    /// How strongly an object has it somewhere, by the index alone.
    pub fn in_object(&self, object: &Object) -> f64 {
        self.having.get(&row(object)).copied().unwrap_or(0.0)
    }

    /// How surely a name holds it. A name's words are cut short and run together.
    pub fn in_name(&self, name: &str) -> f64 {
        let whole = index::name_token(name);
        let words = [stems(name), vec![whole]].concat();
        let single = self.synonyms.iter().filter(|form| form.len() == 1).map(|form| &form[0]);
        let inside = |form: &Literal| match form.len() {
            ..3 => 0.0,
            _ if !whole.contains(form.as_str()) => 0.0,
            3 => 0.45,
            _ => 0.7,
        };
        single.map(|form| inside(form) * self.synonym_share).fold(self.among(&words).max(inside(&self.stem)), f64::max)
    }
}

pub fn row(object: &Object) -> i64 {
    object.place.map_or(-1, |place| tables::row(place.member, object.ordinal))
}

/// An ending that the stemmer leaves on, or a slip of one letter.
fn is_variant(one: &str, other: &str) -> bool {
    let shorter = one.len().min(other.len());
    shorter >= PREFIX_LENGTH
        && one.as_bytes()[..4] == other.as_bytes()[..4]
        && (one.starts_with(other) || other.starts_with(one) || shorter > 5 && strsim::osa_distance(one, other) == 1)
}

impl Terms {
    pub fn of(graph: &Graph, text: &str) -> Result<Terms> {
        let (words, framing, vocabulary) = (words_of(text), stems(FRAMING), Vocabulary::with(graph.vocabulary));
        let total = index::object_count(graph)? as f64;
        let mut terms = Terms { all: Vec::new(), rows: FxHashMap::default() };
        for &stem in &words {
            let is_framing = framing.contains(&stem);
            let synonyms = if is_framing { Vec::new() } else { vocabulary.synonyms(&words, stem) };
            let beginning = Some(stem).filter(|stem| stem.len() >= PREFIX_LENGTH);
            let (mut having, mut exact) = (FxHashMap::<i64, f64>::default(), FxHashSet::default());
            let mut titled = FxHashSet::default();
            for (part, worth) in Part::ALL.into_iter().zip([1.0, 1.0, 0.7, 0.45]) {
                let own = index::matching(graph, part, stem)?;
                let others = index::matching_any(graph, part, &synonyms, beginning)?;
                for (rows, strength) in [(&own, worth), (&others, 0.75 * worth)] {
                    for &row in rows {
                        let known = having.entry(row).or_default();
                        *known = known.max(strength);
                    }
                }
                if part == Part::Title {
                    titled.extend(own.iter().chain(&others));
                }
                exact.extend(own);
            }
            let count = (exact.len() + having.len()) as f64 / 2.0;
            // A word that the index lacks can still be in a guide, or inside a name.
            let rarity = if having.is_empty() { 2.0 } else { (2.0 + total / (count + 1.0)).ln() };
            let weight = if is_framing { 0.25 * rarity } else { rarity };
            having.iter().for_each(|(&row, strength)| *terms.rows.entry(row).or_default() += strength * weight);
            terms.all.push(Term {
                stem,
                synonyms,
                synonym_share: if exact.is_empty() { 0.9 } else { 0.7 },
                weight,
                titled,
                having,
            });
        }
        Ok(terms)
    }

    /// The objects that match best. Of copies in several libraries one is kept: the one that the
    /// library list chooses, or else the first by path, so that they all come from one place.
    pub fn best(&self, graph: &Graph, limit: usize) -> Result<Vec<Rc<Object>>> {
        let mut rows: Vec<(f64, i64)> = self.rows.iter().map(|(&row, &score)| (score, row)).collect();
        rows.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut best = Vec::new();
        // Row numbers differ between indexes, so rows that tie are all read and put in order.
        for tied in rows.chunk_by(|a, b| a.0 == b.0) {
            let mut objects = Vec::new();
            for (_, row) in tied {
                objects.extend(graph.object_at(*row)?);
            }
            graph.sort_by_place(&mut objects, |object| (object.place.unwrap_or_default(), object.ordinal))?;
            let mut taken = FxHashSet::default();
            for (position, object) in objects.iter().enumerate() {
                if taken.contains(&object.id) {
                    continue;
                }
                let mut copies = vec![object];
                for other in &objects[position + 1..] {
                    copies.extend(is_copy(graph, object, other)?.then_some(other));
                }
                taken.extend(copies.iter().map(|copy| copy.id));
                let meant = if copies.len() > 1 { graph.defined_as(object.class(), object.name.into())? } else { None };
                best.push(
                    copies
                        .into_iter()
                        .find(|copy| meant.iter().flatten().any(|one| one.id == copy.id))
                        .unwrap_or(object)
                        .clone(),
                );
                if best.len() == limit {
                    return Ok(best);
                }
            }
        }
        Ok(best)
    }

    /// Whether the text has one of these words itself.
    pub fn has_any(&self, words: &str) -> bool {
        stems(words).iter().any(|word| self.all.iter().any(|term| term.stem == *word))
    }
}

/// Of two objects that match equally well: whether they have one name, or one length in two libraries.
fn is_copy(graph: &Graph, one: &Object, other: &Object) -> Result<bool> {
    let span = |object: &Object| object.place.unwrap_or_default().span;
    Ok(one.kind == other.kind
        && (one.name == other.name
            || span(one) == span(other) && span(one).last > SHORT_MEMBER && home(graph, one)? != home(graph, other)?))
}

/// The folder above its member's own, which stands for its library or application.
pub fn home(graph: &Graph, object: &Object) -> Result<String> {
    Ok(graph.member(object.place.unwrap_or_default().member)?.path.rsplitn(3, '/').nth(2).unwrap_or_default().into())
}

/// Its stems, and anything in it that looks like the name of an object or field.
fn words_of(text: &str) -> Vec<Literal> {
    let is_name = |word: &&str| {
        word.len() > 2 && (word.contains(|c: char| c.is_ascii_digit()) || !word.contains(char::is_lowercase))
    };
    let mut words = stems(text);
    for name in text.split(|c| !is_name_char(c)).filter(is_name).map(index::name_token) {
        words.extend((!name.is_empty() && !words.contains(&name)).then_some(name));
    }
    words.truncate(TERM_LIMIT);
    words
}

/// The tables that some words are most likely about.
pub fn tables(graph: &Graph, words: &str, limit: usize) -> Result<Vec<Rc<Object>>> {
    let best = Terms::of(graph, words)?.best(graph, limit * 10)?;
    Ok(best.into_iter().filter(|object| object.kind == crate::domain::ObjectKind::Table).take(limit).collect())
}

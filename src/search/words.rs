//! Cuts text into stemmed words, the same way for source and for questions.

use std::cell::RefCell;
use std::sync::LazyLock;

use anyhow::Result;
use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::domain::{Literal, nearest};
use crate::graph::{Graph, tables};

static STOP_WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| STOP_LIST.split(' ').collect());
const STOP_LIST: &str = "a about an and any are as at be been by can could did do does for from get has have how i if \
    in into is it its me my no not of on once or our so that the their then there these they this to up was we what \
    when where which who why will with would you your";

/// Longer runs of letters are not words.
const LENGTH_LIMIT: usize = 30;

thread_local! {
    /// A tree has few distinct words, and stemming costs more than looking one up. The key holds the letters itself.
    static STEMS: RefCell<FxHashMap<u128, Option<Literal>>> = RefCell::default();
}

/// `getDayRate` is three words.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).flat_map(|mut run| {
        std::iter::from_fn(move || {
            let hump =
                run.as_bytes().windows(2).position(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
            let (word, rest) = run.split_at(hump.map_or(run.len(), |index| index + 1));
            run = rest;
            (!word.is_empty()).then_some(word)
        })
    })
}

pub fn each_stem(text: &str, mut take: impl FnMut(Literal)) {
    STEMS.with_borrow_mut(|known| {
        for word in split(text).filter(|word| (2..=LENGTH_LIMIT).contains(&word.len())) {
            let found = match word.len() <= size_of::<u128>() {
                true => {
                    let key = word.bytes().fold(0, |key, byte| key << 8 | u128::from(byte));
                    *known.entry(key).or_insert_with(|| stem(word))
                }
                false => stem(word),
            };
            found.into_iter().for_each(&mut take);
        }
    });
}

/// In order, each once.
pub fn stems(text: &str) -> Vec<Literal> {
    let mut all = Vec::new();
    each_stem(text, |stem| all.extend((!all.contains(&stem)).then_some(stem)));
    all
}

/// A word, less only the ending of a plural or verb, as a token that no stem can be.
/// "Customer" and "customize" have one stem, and differ here.
pub fn spelling(word: &str) -> Literal {
    let lower = word.to_lowercase();
    let bare = ["ies", "ing", "ed", "es", "s", "e", "y"].iter().find_map(|ending| lower.strip_suffix(ending));
    format!("0{}", bare.unwrap_or(&lower).trim_end_matches('s')).into()
}

fn stem(word: &str) -> Option<Literal> {
    let lower = word.to_lowercase();
    (!STOP_WORDS.contains(lower.as_str())).then(|| Literal::from(&Stemmer::create(Algorithm::English).stem(&lower)))
}

/// Words that describe objects in the tree and are spelt like those of a phrase; failing that,
/// the words that describe its tables most often.
pub fn nearest_words(graph: &Graph, phrase: &str) -> Result<Vec<String>> {
    let (mut all, mut of_tables) = (FxHashSet::default(), FxHashMap::<String, usize>::default());
    for object in tables::objects(graph.db)? {
        let text = object.text.map_or("", |text| text.words.as_str());
        let names = object.kind.has_rows().then_some(object.name.as_str());
        for word in split(text).filter(|word| word.len() > 3 && stem(word).is_some()).map(str::to_lowercase) {
            *of_tables.entry(word.clone()).or_default() += usize::from(object.kind.has_rows());
            all.insert(word);
        }
        all.extend(names.filter(|name| name.chars().all(char::is_alphabetic)).map(str::to_lowercase));
    }
    let mut found: Vec<String> =
        split(phrase).flat_map(|word| nearest(&word.to_lowercase(), all.iter().cloned())).collect();
    found.retain(|word| split(phrase).all(|own| !own.eq_ignore_ascii_case(word)));
    if found.is_empty() {
        let mut common: Vec<(String, usize)> = of_tables.into_iter().collect();
        common.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        found = common.into_iter().map(|(word, _)| word).collect();
    }
    Ok(found.into_iter().take(8).collect())
}

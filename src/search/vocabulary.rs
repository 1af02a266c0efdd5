//! Words that mean the same in business: a general list, and the shop's own.

use super::words::stems;
use crate::domain::Literal;

/// The stems of a word or of a phrase.
pub type Form = Vec<Literal>;

pub struct Vocabulary {
    groups: Vec<Vec<Form>>,
}

impl Vocabulary {
    /// The general list, and further groups, each with commas between its entries.
    pub fn with(own: &[String]) -> Vocabulary {
        let general = include_str!("vocabulary.txt").lines().filter(|line| !line.starts_with('#'));
        let group = |line: &str| line.split(',').map(stems).filter(|form| !form.is_empty()).collect();
        Vocabulary { groups: general.chain(own.iter().map(String::as_str)).map(group).collect() }
    }

    /// What can stand for one of a question's words, or for a phrase that the word is in.
    pub fn synonyms(&self, words: &[Literal], word: Literal) -> Vec<Form> {
        let is_asked = |form: &Form| form.contains(&word) && words.windows(form.len()).any(|run| run == form);
        let groups = self.groups.iter().filter(|group| group.iter().any(is_asked));
        let mut found: Vec<Form> = groups.flatten().filter(|form| !is_asked(form)).cloned().collect();
        found.sort();
        found.dedup();
        found
    }
}

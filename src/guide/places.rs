//! Finds where a guide's text shows each claim of its ledger, and moves its citations.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Authored, Cited, Entry, Link, escape};
use crate::claim::{Fact, Outcome, Wording};
use crate::domain::is_name_char;

pub struct Places<'a> {
    entries: &'a [Entry],
    /// By a link's target: the entries that cite it, and which of its links that is for each.
    citing: FxHashMap<String, Vec<(usize, usize)>>,
}

impl<'a> Places<'a> {
    pub fn new(entries: &'a [Entry]) -> Places<'a> {
        let mut citing: FxHashMap<String, Vec<(usize, usize)>> = FxHashMap::default();
        for (index, entry) in entries.iter().enumerate() {
            for (position, link) in Link::all(entry).iter().enumerate() {
                citing.entry(link.target()).or_default().push((index, position));
            }
        }
        Places { entries, citing }
    }

    /// Each link goes to where its own claim is in `now`. Nothing else in the text changes.
    pub fn with_links_moved(&self, text: &str, now: &[Entry]) -> String {
        let moved = |line: &str| {
            Link::rewrite(line, |cited| {
                let (index, position) = self.owner(line, cited)?;
                Link::all(&now[index]).get(position).filter(|link| **link != cited.link).map(|link| cited.moved(link))
            })
        };
        text.split_inclusive('\n').map(moved).collect()
    }

    /// A citation of source on this line that no claim has.
    pub fn stray(&self, line: &str) -> Option<Link> {
        let mut links = Cited::all(line).into_iter().map(|cited| cited.link);
        links.find(|link| !link.path.to_lowercase().ends_with(".md") && !self.citing.contains_key(&link.target()))
    }

    /// The numbers of the lines that show a claim, in its own words or in shorter ones.
    pub fn lines_of(&self, index: usize, lines: &[Authored]) -> Vec<usize> {
        let claim = self.entries[index].claim.trim_end_matches('.');
        let (wording, in_full) = (Wording::new(claim), escape(claim));
        let (names, targets) = (wording.names(), Link::all(&self.entries[index]));
        let has_names = |text: &str, names: &[&str]| names.iter().all(|name| words(text).any(|word| word == *name));
        let matching = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
            lines.iter().filter(|line| !line.is_code && test(line.text)).map(|line| line.number).collect()
        };
        let shown = matching(&|line| {
            let is_said = line.match_indices(&in_full).any(|(at, _)| {
                !line[..at].ends_with(is_name_char) && !line[at + in_full.len()..].starts_with(is_name_char)
            });
            let is_meant = |cited: &Cited| {
                let is_own = targets.contains(&cited.link)
                    && (words(claim).all(|word| has_names(line, &[word]))
                        || self.owner(line, cited).is_some_and(|own| own.0 == index));
                // "P sets T.F" is also shown as "P [updates T (sets F)]".
                is_own || has_names(line, &names) && words(claim).skip(1).all(|word| has_names(cited.label, &[word]))
            };
            is_said || Cited::all(line).iter().any(is_meant)
        });
        if !shown.is_empty() {
            return shown;
        }
        // What has no link of its own: a label or a heading, or a part of what another claim's link says.
        match claim.split(['\'', '"']).nth(1).filter(|quoted| quoted.len() > 2).map(escape) {
            Some(quoted) => matching(&|line| line.contains(&quoted) && has_names(line, &names)),
            None => matching(&|line| {
                let is_part = |cited: &Cited| targets.contains(&cited.link) || has_names(cited.label, &names);
                !names.is_empty() && has_names(line, &names) && Cited::all(line).iter().any(is_part)
            }),
        }
    }

    /// Several claims can cite the same lines and then part ways. A link is for the one whose words stand nearest.
    pub(super) fn owner(&self, line: &str, cited: &Cited) -> Option<(usize, usize)> {
        let (near, far): (FxHashSet<&str>, FxHashSet<&str>) =
            (words(cited.lead).chain(words(cited.label)).collect(), words(line).collect());
        let fit = |&(index, _): &(usize, usize)| {
            let Entry { claim, verdict, .. } = &self.entries[index];
            let weight = |word: &str| match (near.contains(word), far.contains(word)) {
                (true, _) => 8,
                (_, true) => 2,
                _ if word.contains(char::is_lowercase) => -1,
                _ => -8,
            };
            // A claim about the whole system is never shortened, and nor is one that was not confirmed.
            let is_in_full = *verdict != Outcome::Confirmed || matches!(Fact::parse(claim), Some(Fact::Only(..)));
            let is_other = is_in_full && !words(claim).all(|word| far.contains(word));
            (!is_other, words(claim).map(weight).sum::<i32>())
        };
        match &self.citing.get(&cited.link.target())?[..] {
            [only] => Some(*only),
            several => several.iter().rev().copied().max_by_key(fit),
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_name_char(c)).filter(|word| !word.is_empty())
}

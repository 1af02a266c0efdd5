//! Settles the facts that compare two programs, by the live code of their own members.

use rustc_hash::FxHashMap;

use super::code::Code;
use super::shapes::Shown;
use crate::domain::{Name, Place, Span};

/// Each of two near copies has at least this share of its lines in the other.
const SHARED_PERCENT: usize = 75;

/// Below this share they are not alike. In between, people would disagree.
const UNLIKE_PERCENT: usize = 40;

/// Programs shorter than this are alike by chance.
const LEAST_LINES: usize = 20;

impl Code {
    pub fn is_near_copy(&self, other: &Code) -> bool {
        self.near_copy(other).0 == Some(true)
    }

    /// The routines that both have, with different code.
    pub fn differing_routines(&self, other: &Code) -> Vec<Name> {
        let mut names: Vec<Name> = Vec::new();
        for name in self.own().outline.regions.iter().filter_map(|region| region.name) {
            names.extend((!names.contains(&name) && self.differs(other, &[name]).0 == Some(true)).then_some(name));
        }
        names
    }

    pub(super) fn near_copy(&self, other: &Code) -> Shown {
        let (own, others) = (self.lines(self.own().definition.span), other.lines(other.own().definition.span));
        let mut unmatched: FxHashMap<&str, usize> = FxHashMap::default();
        others.iter().for_each(|(line, _)| *unmatched.entry(line).or_default() += 1);
        let mut is_shared = |line: &str| unmatched.get_mut(line).filter(|left| **left > 0).map(|left| *left -= 1);
        let shared = own.iter().filter_map(|(line, _)| is_shared(line)).count();
        let percent = 100 * shared / own.len().max(others.len()).max(1);
        let holds = match percent {
            _ if self.start() == other.start() => None,
            SHARED_PERCENT.. => (shared >= LEAST_LINES).then_some(true),
            UNLIKE_PERCENT.. => None,
            _ => Some(false),
        };
        Shown(holds, format!("they share {shared} lines, {percent}% of the longer"), vec![self.start(), other.start()])
    }

    pub(super) fn differs(&self, other: &Code, routines: &[Name]) -> Shown {
        let mut places = Vec::new();
        for &name in routines {
            let (own, others) = (self.routine(name), other.routine(name));
            let (Some(last), Some(others_last)) = (own.last(), others.last()) else {
                return Shown::open(&format!("they do not both have a routine {name}"), None);
            };
            match own.iter().zip(&others).find(|(a, b)| a.0 != b.0) {
                Some((a, b)) => places.extend([a.1, b.1]),
                None if own.len() != others.len() => places.extend([last.1, others_last.1]),
                None => return Shown(Some(false), format!("{name} is the same in both"), vec![own[0].1, others[0].1]),
            }
        }
        Shown(Some(true), String::new(), places)
    }

    fn routine(&self, name: Name) -> Vec<(String, Place)> {
        let regions = self.own().outline.regions.iter().filter(|region| region.name == Some(name));
        regions.flat_map(|region| self.lines(region.span)).collect()
    }

    /// Without blanks or letter case.
    fn lines(&self, span: Span) -> Vec<(String, Place)> {
        let own = self.own();
        let line = |line| (own.outline.code(line).replace(' ', "").to_uppercase(), own.member.id.at(Span::line(line)));
        (span.first..=span.last).map(line).filter(|(code, _)| !code.is_empty()).collect()
    }
}

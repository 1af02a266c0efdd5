//! Settles the facts about a program's conditions: a value with no branch, and AND mixed with OR.

use super::code::{Code, condition, evaluates};
use super::shapes::Shown;
use crate::domain::{Literal, Name, Place};
use crate::lang::form::{Action, Op, Term};
use crate::link::terms::{bare, split};

/// A condition that rules out this many values is a check of validity, and no branch for any of them.
const VALIDITY_VALUES: usize = 3;

impl Code {
    /// The values that conditions single out for a variable with `=`.
    pub fn branch_values(&self, name: Name) -> Vec<Literal> {
        let tests = self.statements().filter_map(|(_, action)| condition(action));
        let comparisons = tests.flat_map(|test| self.comparisons(test, name)).flatten();
        comparisons.filter(|(op, _)| *op == Op::Equal).map(|(_, value)| value).collect()
    }

    pub(super) fn no_branch(&self, name: Name, value: Literal) -> Shown {
        let (mut branches, mut accepting, mut doubt) = (Vec::new(), Vec::new(), None);
        // For each open block, whether its ELSE would be a branch for the values that are left.
        let mut blocks: Vec<bool> = Vec::new();
        for (place, action) in self.statements() {
            match action {
                Action::If(_) | Action::Loop(_) => blocks.push(false),
                Action::End => drop(blocks.pop()),
                Action::Else if blocks.last() == Some(&true) => doubt = doubt.or(Some(place)),
                _ => {}
            }
            let Some(test) = condition(action) else { continue };
            let found = self.comparisons(test, name);
            let excluded = found.iter().flatten().filter(|(op, _)| *op == Op::NotEqual).count();
            for comparison in found {
                match comparison {
                    Some((Op::Equal, own)) if own == value && self.is_live(place) => {
                        return Shown(Some(false), "this tests for it".into(), vec![place]);
                    }
                    Some((Op::Equal, own)) if !is_same_digits(own, value) => {
                        branches.push(place);
                        blocks.last_mut().into_iter().for_each(|has_branch| *has_branch = true);
                    }
                    Some((Op::NotEqual, own)) if excluded >= VALIDITY_VALUES => {
                        accepting.extend((own == value).then_some(place))
                    }
                    Some((Op::NotEqual | Op::Greater, own)) if own != value && ["0", "' '"].contains(&own.as_str()) => {
                    }
                    _ => doubt = doubt.or(Some(place)),
                }
            }
        }
        let is_known = |action: &Action| match action {
            Action::Assign(own, ..) => *own == name && !evaluates(action, name),
            _ => condition(action).is_some(),
        };
        match doubt.or_else(|| self.other_mention(name, None, is_known)) {
            Some(place) => Shown::open("this may deal with it", Some(place)),
            None if branches.is_empty() => Shown::open("it has no branch for any value of that name", None),
            None => self.unless_unread([accepting, branches].concat()),
        }
    }

    /// Each use of a name in a condition: its operator and value, or `None` if it is not that plain.
    fn comparisons(&self, test: &[Term], name: Name) -> Vec<Option<(Op, Literal)>> {
        let (mut found, mut pending) = (Vec::new(), vec![test]);
        while let Some(part) = pending.pop().map(bare) {
            match split(part, &[Op::And, Op::Or]) {
                _ if !part.contains(&Term::Name(name)) => {}
                parts if parts.len() > 1 => pending.extend(parts.into_iter().map(|(_, part)| part)),
                _ => found.push(self.comparison(part).filter(|one| one.0 == name).map(|(_, op, value)| (op, value))),
            }
        }
        found
    }

    fn comparison(&self, terms: &[Term]) -> Option<(Name, Op, Literal)> {
        let [Term::Name(name), Term::Op(op), value] = *bare(terms) else { return None };
        Some((name, op, self.value(value)?))
    }

    pub(super) fn passes_alone(&self, name: Name, value: Literal) -> Shown {
        let found = self.lone_tests().filter(|one| (one.0, one.1) == (name, value));
        let places: Vec<Place> = found.map(|one| one.2).collect();
        // A condition of another shape can have the same effect, so this is never refuted.
        Shown((!places.is_empty()).then_some(true), "no condition of that shape was found".into(), places)
    }

    /// The `a = 1` of each `a = 1 or a = 2 and b` and `b and a = 2 or a = 1`.
    pub(super) fn lone_tests(&self) -> impl Iterator<Item = (Name, Literal, Place)> {
        let equality = |terms: &[Term]| self.comparison(terms).filter(|one| one.1 == Op::Equal);
        let in_test = move |(place, action): (Place, &Action)| {
            let choices = split(bare(condition(action)?), &[Op::Or]);
            choices.windows(2).filter(|_| self.is_live(place)).find_map(|pair| {
                let (left, right) = (split(pair[0].1, &[Op::And]), split(pair[1].1, &[Op::And]));
                let (before, after) = (equality(left.last()?.1)?, equality(right.first()?.1)?);
                let lone = match (left.len(), right.len()) {
                    (1, 2..) => before,
                    (2.., 1) => after,
                    _ => return None,
                };
                (before.0 == after.0 && before.2 != after.2).then_some((lone.0, lone.2, place))
            })
        };
        self.statements().filter_map(in_test)
    }
}

/// `6`, `'6'` and `' 6'` may all be what a user types for one option.
fn is_same_digits(a: Literal, b: Literal) -> bool {
    let typed = |value: Literal| value.as_str().trim_matches(['\'', ' ']).trim_start_matches('0').to_uppercase();
    typed(a) == typed(b)
}

//! Relations, with the fields that the source matches together kept together.

use std::cmp::Reverse;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::{Traits, code, names};
use crate::domain::{Handle, Name, ObjectId, Place, Span, Standing};

/// One way in which the source finds rows of another table.
#[derive(Clone, Debug)]
pub struct Join {
    pub other: Handle,
    /// This table's field, then the other's, in the order of this table's fields.
    pub pairs: Vec<(Name, Name)>,
    pub places: Vec<Place>,
}

impl Join {
    /// "A.X joins B.Y and A.Z joins B.W", with any word or sign for the verb.
    pub fn words(&self, table: Name, verb: &str) -> String {
        let pairs = self.pairs.iter().map(|(own, other)| format!("{table}.{own} {verb} {}.{other}", self.other));
        pairs.collect::<Vec<_>>().join(" and ")
    }
}

impl Traits<'_> {
    /// The best attested first.
    pub fn joins(&self) -> Result<Vec<Join>> {
        let graph = self.checker.graph;
        let mut matches = Vec::new();
        for one in graph.relations(&self.table)? {
            let places = one.places.iter().filter(|_| one.other.file.standing != Standing::Temporary);
            matches.extend(places.map(|&place| (place, one.other.file, (one.field, one.other.field))));
        }
        graph.sort_by_place(&mut matches, |(place, other, pair)| (*place, (other.name, other.id, *pair)))?;

        let mut statements: Vec<Join> = Vec::new();
        let mut latest: FxHashMap<ObjectId, usize> = FxHashMap::default();
        for (place, other, pair) in matches {
            match latest.get(&other.id).map(|&index| &mut statements[index]) {
                Some(join) if self.continues(join, pair, place)? => {
                    join.pairs.push(pair);
                    join.places[0].span = join.places[0].span.union(place.span);
                }
                _ => {
                    latest.insert(other.id, statements.len());
                    statements.push(Join { other, pairs: vec![pair], places: vec![place] });
                }
            }
        }

        let mut joins: Vec<Join> = Vec::new();
        let mut known = FxHashMap::default();
        for mut join in statements {
            join.pairs.sort_by_key(|pair| (self.record.fields().position(|field| field.name == pair.0), *pair));
            let index = *known.entry((join.other.id, join.pairs.clone())).or_insert(joins.len());
            match joins.get_mut(index) {
                Some(same) => same.places.extend(join.places),
                None => joins.push(join),
            }
        }
        joins.sort_by_key(|join| Reverse(join.places.len()));
        Ok(joins)
    }

    /// The pair is a further part of the same key: on the same lines, or on the next with AND or JFLD.
    fn continues(&self, join: &Join, pair: (Name, Name), place: Place) -> Result<bool> {
        let before = join.places[0];
        let is_new = join.pairs.iter().all(|known| known.0 != pair.0 && known.1 != pair.1);
        if !is_new || join.other.id == self.table.id || before.member != place.member {
            return Ok(false);
        }
        if place.span.first > before.span.last + 1 {
            return Ok(false);
        }
        let words = names(&code(
            self.checker,
            place.member.at(Span::new(before.span.last.min(place.span.first), place.span.first)),
        )?);
        let count = |word: &str| words.iter().filter(|own| *own == word).count();
        // Either may match alone, or each belongs to a join of its own.
        let are_apart = count("OR") > count("REPLACE") || count("JOIN") > 1;
        let is_next_part = (count("AND") > 0 || count("JFLD") > 0) && count("CHAIN") == 0;
        Ok(!are_apart && (place.span.first <= before.span.last || is_next_part))
    }
}

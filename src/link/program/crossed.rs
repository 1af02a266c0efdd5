//! An SQL string with several parts that vary is tried with every mix of them, and some mixes never run.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::dynamic::Run;
use crate::domain::{HOLE, Name};
use crate::lang::form::{Action, Query, Set};

/// Forgets what the strings of one statement may have paired wrongly: values with columns, and columns with tables.
pub fn forget_crossed(runs: &mut [Run]) {
    let mut queries: Vec<&mut Query> = Vec::new();
    for action in runs.iter_mut().filter(|run| run.string.is_crossed).flat_map(|run| &mut run.actions) {
        if let Action::Sql(query) = action {
            queries.push(query);
        }
    }
    let target = |query: &Query, set: &Set| (query.tables[set.table].table, set.columns.clone());
    let sets = || queries.iter().flat_map(|query| query.sets.iter().map(|set| (target(query, set), set)));
    let values = crossed(sets().map(|(target, set)| (target, &set.values)).collect());
    let columns = crossed(sets().map(|(target, _)| target).collect());
    // What every string has does not vary.
    let is_fixed: Vec<(bool, bool)> = sets()
        .map(|(own, set)| {
            let in_all = |test: &dyn Fn(&Set) -> bool| queries.iter().all(|query| query.sets.iter().any(test));
            (
                in_all(&|other| other.columns == own.1 && other.values == set.values),
                in_all(&|other| other.columns == own.1),
            )
        })
        .collect();
    for (index, set) in queries.into_iter().flat_map(|query| &mut query.sets).enumerate() {
        if values[index] && !is_fixed[index].0 {
            set.values.clear();
        }
        if columns[index] && !is_fixed[index].1 {
            set.columns = vec![Name::new(&HOLE.to_string())];
        }
    }
}

/// For each pair, whether both of its sides also go with something else.
fn crossed<A: Eq + Hash, B: Eq + Hash>(pairs: Vec<(A, B)>) -> Vec<bool> {
    let (mut left, mut right) = (FxHashMap::<&A, usize>::default(), FxHashMap::<&B, usize>::default());
    for (a, b) in pairs.iter().collect::<FxHashSet<_>>() {
        *left.entry(a).or_default() += 1;
        *right.entry(b).or_default() += 1;
    }
    pairs.iter().map(|(a, b)| left[a] > 1 && right[b] > 1).collect()
}

//! A join that is not the one that the source uses: on other columns, on part of a key,
//! or on a column that new rows lack. The first two multiply rows, and the last drops them.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{ColumnUse, Finding, Review, bare};
use crate::domain::{Name, listed};
use crate::knowledge::traits::{Join, Traits};

/// One of the two tables of a join.
struct Side<'a> {
    traits: &'a Traits<'a>,
    /// The table's own fields, in the order of the comparisons.
    joined: Vec<Name>,
    /// Those, and the fields that any other equality holds to a value.
    held: Vec<Name>,
    first: ColumnUse,
}

pub fn check(review: &Review) -> Result<Vec<Finding>> {
    let mut joins: BTreeMap<_, [Vec<ColumnUse>; 2]> = BTreeMap::new();
    for (_, own, other) in review.equalities() {
        let Some(other) = bare(other).filter(|other| other.table < own.table) else { continue };
        let (Some(a), Some(b)) = (review.physical(other), review.physical(own)) else { continue };
        if a.file.id != b.file.id {
            let [left, right] = joins.entry((other.table, own.table, a.file.id, b.file.id)).or_default();
            left.push(other);
            right.push(own);
        }
    }
    let mut findings = Vec::new();
    for [left, right] in joins.values() {
        let (Some(left), Some(right)) = (side(review, left), side(review, right)) else { continue };
        findings.extend(unlike_source(review, &left, &right)?);
        for side in [&left, &right] {
            for unfilled in side.traits.unfilled(&side.joined)? {
                let message =
                    format!("{}, so this join can drop new rows of {}", unfilled.words(), side.traits.table.name);
                let finding = Finding::warning("unfilled-key", right.first.position, message);
                findings.push(finding.evidence(review.evidence(unfilled.places())?));
            }
        }
    }
    Ok(findings)
}

fn side<'a>(review: &'a Review, columns: &[ColumnUse]) -> Option<Side<'a>> {
    let (first, stored_name) = (*columns.first()?, |column: ColumnUse| Some(review.stored(column)?.1.name));
    let held =
        review.equalities().filter(|(_, own, _)| own.table == first.table).filter_map(|(_, own, _)| stored_name(own));
    let joined = columns.iter().map(|&column| stored_name(column)).collect::<Option<_>>()?;
    Some(Side { traits: review.stored(first)?.0, joined, held: held.collect(), first })
}

fn unlike_source(review: &Review, left: &Side, right: &Side) -> Result<Option<Finding>> {
    let (name, other_name) = (left.traits.table.name, right.traits.table.name);
    let pairs: Vec<(Name, Name)> = left.joined.iter().copied().zip(right.joined.iter().copied()).collect();
    let (own_joins, other_joins) = (left.traits.joins()?, right.traits.joins()?);
    let known: Vec<&Join> = own_joins.iter().filter(|join| join.other.id == right.traits.table.id).collect();
    let overlaps = |join: &Join| join.pairs.iter().any(|pair| pairs.contains(pair));
    let is_met =
        |join: &Join| join.pairs.iter().all(|pair| left.held.contains(&pair.0) && right.held.contains(&pair.1));
    if known.iter().any(|join| overlaps(join) && is_met(join)) {
        return Ok(None);
    }
    // Two columns that the source matches with the same third are the same kind of thing.
    let partners = |joins: &[Join], field: Name| -> Vec<_> {
        let all = joins.iter().flat_map(|join| join.pairs.iter().map(|pair| (pair.0, (join.other.id, pair.1))));
        all.filter(|(own, _)| *own == field).map(|(_, partner)| partner).collect()
    };
    let are_alike =
        |&(a, b): &(Name, Name)| partners(&own_joins, a).iter().any(|one| partners(&other_joins, b).contains(one));
    let (code, problem, join) = match (known.iter().find(|join| overlaps(join)), known.first()) {
        (Some(join), _) => ("partial-join", "on only part of the key that the source uses", join),
        (None, Some(join)) if !pairs.iter().all(are_alike) => {
            ("unusual-join", "on other columns than in the source", join)
        }
        _ => return tail_of_key(review, left, right),
    };
    let finding = Finding::warning(code, right.first.position, format!("{name} and {other_name} are joined {problem}"));
    let help = format!("the source has {}", join.words(name, "="));
    Ok(Some(finding.help(help).evidence(review.evidence(join.places.iter().take(2).copied())?)))
}

/// A line number means nothing without the number of its order.
fn tail_of_key(review: &Review, left: &Side, right: &Side) -> Result<Option<Finding>> {
    if left.traits.is_unique(&left.joined) || right.traits.is_unique(&right.joined) {
        return Ok(None);
    }
    for side in [right, left] {
        for path in side.traits.access_paths().into_iter().filter(|path| path.unique.is_some()) {
            if !side.held.contains(&path.fields[0]) && side.joined.iter().all(|field| path.fields.contains(field)) {
                let (name, key) = (side.traits.table.name, listed(&path.fields, usize::MAX));
                let message = format!("the join covers only part of the key of {name} ({key})");
                let finding = Finding::warning("partial-join", side.first.position, message);
                return Ok(Some(
                    finding.help(format!("match {} too", path.fields[0])).evidence(review.evidence([path.place])?),
                ));
            }
        }
    }
    Ok(None)
}

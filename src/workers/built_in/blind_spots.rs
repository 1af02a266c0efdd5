//! Words what the index cannot see of a concept, and sums up what it cannot see elsewhere.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::research::find;
use crate::claim::Verb;
use crate::domain::{Doubt, Name, ObjectId, RefKind, Reference, listed};
use crate::graph::Graph;
use crate::guide::Edge;

const SORT_LIMIT: usize = 8;
const NAME_LIMIT: usize = 6;

/// Blind spots of one sort, and the first in each object.
type Sort = (String, Vec<Reference>);

pub fn of(graph: &Graph, edge: &Edge) -> Result<Vec<String>> {
    let (mut sorts, mut missing): (Vec<Sort>, Vec<Name>) = Default::default();
    let mut members: Vec<ObjectId> = Vec::new();
    for name in &edge.programs {
        let Some(program) = find(graph, name, true)? else { continue };
        members.push(program.id);
        for callee in graph.unseen_callees(program.id)? {
            missing.extend((!missing.contains(&callee.name)).then_some(callee.name));
        }
    }
    for name in &edge.tables {
        let Some(table) = find(graph, name, false)? else { continue };
        for reference in graph.accesses(&table, None)?.into_iter().map(|access| access.reference) {
            if reference.kind == RefKind::Mention && !reference.listed {
                let sort = match reference.doubt {
                    Some(Doubt::WholeFile) => format!("a command may change the rows of {name}"),
                    Some(Doubt::Opened) => format!("_Ropen opens {name}"),
                    _ => format!("a line that was not understood names {name}"),
                };
                add(&mut sorts, sort, reference);
            } else if reference.kind.is_write() && !members.contains(&reference.from.id) {
                members.push(reference.from.id);
            }
        }
    }
    for member in members {
        for spot in graph.blind_spots(member, Verb::Uses.kinds())? {
            add(&mut sorts, sort_of(graph, &spot)?, spot);
        }
    }
    sorts.truncate(SORT_LIMIT);
    let mut placed: Vec<(String, &str)> = Vec::new();
    for (sort, spots) in &sorts {
        let place = |spot: &Reference| Ok(format!("{} ({})", spot.from, graph.member(spot.place.member)?.path));
        placed.push((listed(spots.iter().map(place).collect::<Result<Vec<_>>>()?, NAME_LIMIT), sort));
    }
    let line = |alike: &[(String, &str)]| {
        format!("in {}: {}", alike[0].0, alike.iter().map(|(_, sort)| *sort).collect::<Vec<_>>().join("; "))
    };
    let mut lines: Vec<String> = placed.chunk_by(|a, b| a.0 == b.0).map(line).collect();
    if !missing.is_empty() {
        lines.push(format!("no source for {}, which this concept runs", listed(&missing, NAME_LIMIT)));
    }
    lines.extend(rest(graph, &sorts, &missing)?);
    Ok(lines)
}

fn add(sorts: &mut Vec<Sort>, sort: String, spot: Reference) {
    match sorts.iter_mut().find(|(known, _)| *known == sort) {
        Some((_, spots)) => spots.extend(spots.iter().all(|known| known.from != spot.from).then_some(spot)),
        None => sorts.push((sort, vec![spot])),
    }
}

/// Its description, without who and where.
fn sort_of(graph: &Graph, spot: &Reference) -> Result<String> {
    let (described, place) = (graph.describe_blind_spot(spot)?, format!(" ({})", graph.cite(spot.place)?));
    let what = described.strip_prefix(&spot.from.to_string()).and_then(|rest| rest.strip_suffix(&place));
    let what = what.unwrap_or(&described).trim_start_matches([':', ' ']);
    Ok(if what.starts_with("not understood") { "lines that were not understood" } else { what }.into())
}

fn rest(graph: &Graph, sorts: &[Sort], missing: &[Name]) -> Result<Option<String>> {
    let scope = graph.scope(Verb::Uses.kinds())?;
    let told: FxHashSet<ObjectId> = sorts.iter().flat_map(|(_, spots)| spots).map(|spot| spot.from.id).collect();
    let names: [(&str, Vec<&Name>); 3] = [
        ("no source for", scope.no_source.iter().filter(|name| !missing.contains(name)).collect()),
        ("no known processing program for", scope.commands.iter().collect()),
        (
            "run-time targets or lines not understood in",
            scope.unclear.iter().filter(|(_, id)| !told.contains(id)).map(|(name, _)| name).collect(),
        ),
    ];
    let worded = |(lack, names): &(&str, Vec<&Name>)| format!("{lack} {}", listed(names, NAME_LIMIT));
    let parts: Vec<String> = names.iter().filter(|(_, names)| !names.is_empty()).map(worded).collect();
    Ok((!parts.is_empty()).then(|| format!("elsewhere in the tree: {}", parts.join("; "))))
}

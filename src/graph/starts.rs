//! What starts a program: the way back to a menu option, a job or a trigger.

use std::collections::VecDeque;

use anyhow::Result;
use petgraph::Direction::Incoming;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Graph;
use super::tables::{FROM_OUTSIDE, RUNS};
use crate::domain::{Class, Handle, ObjectId, RefKind, Reference};

/// Who runs whom. An edge is true if it comes from a menu, the scheduler or a table's trigger.
pub(super) type Calls = DiGraphMap<ObjectId, bool, FxBuildHasher>;

#[derive(Clone, Debug)]
pub struct Start {
    pub kind: StartKind,
    /// From the start down to the program. Empty if nothing runs the program itself.
    pub path: Vec<Reference>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StartKind {
    Menu,
    Job,
    Trigger,
    /// The path ends at a program that nothing in the index runs.
    Unknown,
}

impl Graph<'_> {
    /// At most `limit`, nearest first. Paths from nowhere come only after those from a real start.
    pub fn starts(&self, program: Handle, limit: usize) -> Result<Vec<Start>> {
        let calls = self.calls()?;
        let mut below = FxHashMap::from_iter([(program.id, program.id)]);
        let mut queue = VecDeque::from([program.id]);
        let (mut tops, mut dead_ends) = (Vec::new(), Vec::new());
        while let Some(callee) = queue.pop_front().filter(|_| tops.len() < limit) {
            let mut callers: Vec<(ObjectId, bool)> =
                calls.edges_directed(callee, Incoming).map(|(caller, _, outside)| (caller, *outside)).collect();
            callers.retain(|(caller, _)| *caller != callee);
            callers.sort();
            if callers.is_empty() {
                dead_ends.push((None, callee));
            }
            for (caller, from_outside) in callers {
                if from_outside {
                    tops.push((Some(caller), callee));
                } else if let std::collections::hash_map::Entry::Vacant(entry) = below.entry(caller) {
                    entry.insert(callee);
                    queue.push_back(caller);
                }
            }
        }
        let mut starts = Vec::new();
        for (top, first) in tops.into_iter().chain(dead_ends).take(limit) {
            let (mut path, mut caller) = (Vec::new(), first);
            while caller != program.id {
                path.extend(self.runs_between(caller, below[&caller])?.into_iter().take(1));
                caller = below[&caller];
            }
            let Some(top) = top else {
                let is_submitted = path.first().is_some_and(|first| first.kind == RefKind::Submit);
                starts.push(Start { kind: if is_submitted { StartKind::Job } else { StartKind::Unknown }, path });
                continue;
            };
            let mut openings = self.runs_between(top, first)?;
            openings.dedup_by_key(|opening| opening.option);
            starts.extend(
                openings
                    .into_iter()
                    .map(|opening| Start { kind: kind_of(&opening), path: [vec![opening], path.clone()].concat() }),
            );
        }
        starts.sort_by_key(|start| (start.kind == StartKind::Unknown, start.path.len(), start.kind, start.to_string()));
        starts.truncate(limit);
        Ok(starts)
    }

    /// Those in source before those in a listing.
    fn runs_between(&self, caller: ObjectId, callee: ObjectId) -> Result<Vec<Reference>> {
        let links = self.links_from(caller)?;
        let between = links.iter().filter(|link| link.to.is_some_and(|to| to.id == callee));
        let mut references: Vec<Reference> =
            between.flat_map(|link| &link.references).filter(|one| one.runs()).cloned().collect();
        self.sort(&mut references)?;
        references.sort_by_key(|reference| reference.listed);
        Ok(references)
    }

    fn calls(&self) -> Result<&Calls> {
        if let Some(calls) = self.calls.get() {
            return Ok(calls);
        }
        let sql = format!(
            "SELECT source, target, kinds & {FROM_OUTSIDE} > 0 FROM links INDEXED BY runs WHERE kinds & {RUNS}"
        );
        let mut edges =
            self.rows(&sql, [], |row| Ok((ObjectId(row.get(0)?), ObjectId(row.get(1)?), row.get::<_, bool>(2)?)))?;
        let copied = self.copied()?;
        edges.retain(|(caller, ..)| !copied.contains(caller));
        Ok(self.calls.get_or_init(|| Calls::from_edges(edges)))
    }
}

fn kind_of(opening: &Reference) -> StartKind {
    match opening.from.class {
        Class::Menu => StartKind::Menu,
        Class::Job => StartKind::Job,
        _ => StartKind::Trigger,
    }
}

impl std::fmt::Display for Start {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Some(first) = self.path.first() else { return f.write_str("nothing in the index runs it") };
        match (self.kind, first.option, first.label) {
            (StartKind::Menu, Some(option), _) => write!(f, "menu {} option {option}", first.from)?,
            (StartKind::Menu, None, _) => write!(f, "menu {}", first.from)?,
            (StartKind::Trigger, ..) => write!(f, "trigger on {}", first.from)?,
            (StartKind::Job, _, Some(job)) => write!(f, "{} submits {job}", first.from)?,
            (StartKind::Job, ..) => write!(f, "job {}", first.from)?,
            (StartKind::Unknown, ..) => write!(f, "{} (which nothing in the index runs)", first.from)?,
        }
        self.path.iter().filter_map(|step| step.to).try_for_each(|to| write!(f, " → {to}"))
    }
}

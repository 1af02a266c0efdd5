//! Programs that have come to belong in a concept. The ledger lists those that were seen and left
//! out, so that neither a limit on the guide's length nor a change in ranking makes one look new.

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::claim::Checker;
use crate::domain::{Qualified, Reference};
use crate::guide::{Ledger, LeftOut};
use crate::search;
use crate::workers::built_in;

pub fn left_out(checker: &Checker, ledger: &Ledger) -> Result<LeftOut> {
    let mut related = Vec::new();
    for traced in search::trace(checker.graph, &ledger.concept)?.objects.iter().filter(|one| one.object.class().runs())
    {
        related.push(checker.graph.unique_name(traced.object.handle())?.to_string());
    }
    let mut involved: Vec<String> = involved(checker, ledger)?.into_iter().map(|(name, _)| name).collect();
    related.retain(|name| !involved.contains(name));
    for names in [&mut involved, &mut related] {
        names.retain(|name| !ledger.edge.programs.contains(name));
        names.sort();
    }
    Ok(LeftOut { involved, related })
}

/// Each with why it belongs.
pub fn newcomers(checker: &Checker, ledger: &Ledger) -> Result<Vec<(String, String)>> {
    let mut found = involved(checker, ledger)?;
    for name in built_in::edge(checker, &ledger.concept, ledger.effort)?.programs {
        if !ledger.left_out.related.contains(&name) && found.iter().all(|(known, _)| *known != name) {
            found.push((name, format!("it now belongs in {}", ledger.concept)));
        }
    }
    let known = [&ledger.edge.programs, &ledger.removed, &ledger.left_out.involved];
    found.retain(|(name, _)| known.iter().all(|names| !names.contains(name)));
    Ok(found)
}

/// Those that write the concept's tables, and those that start a writer in the guide. Each once, with where.
fn involved(checker: &Checker, ledger: &Ledger) -> Result<Vec<(String, String)>> {
    let (graph, mut deeds, mut seen) = (checker.graph, Vec::new(), FxHashSet::default());
    for name in &ledger.edge.tables {
        for table in graph.named(Qualified::parse(name))?.iter().filter(|object| object.kind.has_rows()) {
            let sure = graph.accesses(table, None)?.into_iter().filter(|access| access.doubt.is_none());
            let writes =
                sure.map(|access| access.reference).filter(|one| one.kind.is_write() && seen.insert(one.from.id));
            deeds.extend(writes.map(|write| (write, name.clone())));
        }
    }
    for writer in deeds.iter().map(|(write, _)| write.from).collect::<Vec<_>>() {
        let name = graph.unique_name(writer)?.to_string();
        if ledger.edge.programs.contains(&name) {
            let all = graph.references_to(&*graph.object(writer)?)?.into_iter();
            let starts = all.filter(|one| one.runs() && one.from.class.runs() && seen.insert(one.from.id));
            deeds.extend(starts.map(|start| (start, name.clone())));
        }
    }
    let told = |(deed, object): (Reference, String)| {
        let path = &graph.member(deed.place.member)?.path;
        let why = format!("it {} {object} ({path}:{})", deed.kind.verb(), deed.place.span);
        Ok((graph.unique_name(deed.from)?.to_string(), why))
    };
    deeds.into_iter().map(told).collect()
}

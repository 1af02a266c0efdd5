//! A table that the index does not describe. It is an error only if nothing in the tree names it and
//! the statement looks for it where the tree's tables are.
//!
//! `FROM CUSTMER` needs `CUSTOMER`. `FROM QSYS2.SYSTABLES` is sound, and gets a note.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::nearest_help;
use crate::advice::finding::{Finding, Position};
use crate::advice::scopes::Scopes;
use crate::advice::tables::{definitions, is_never_indexed};
use crate::domain::{HOLE, Name, Qualified, nearest};
use crate::graph::Graph;

pub fn check(graph: &Graph, scopes: &Scopes) -> Result<Vec<Finding>> {
    let (mut findings, mut told) = (Vec::new(), FxHashSet::default());
    for (source, written) in scopes.sources.iter().zip(&scopes.outline.sources) {
        let Some(table) = source.used.table.filter(|&table| !source.columns.complete && told.insert(table)) else {
            continue;
        };
        let position = scopes.position(written.offsets.start);
        let why = match &source.definition {
            _ if table.name.as_str().contains(HOLE) || table.name == "SYSDUMMY1" => continue,
            Some((object, _)) if object.place.is_some() => "is indexed only in part",
            Some(_) => "is named by programs but not indexed",
            None if is_never_indexed(table) => "is not indexed",
            None => {
                findings.push(unknown(graph, scopes, table, position)?);
                continue;
            }
        };
        findings.push(Finding::note("not-indexed", position, format!("{table} {why}, so its columns are not checked")));
    }
    Ok(findings)
}

fn unknown(graph: &Graph, scopes: &Scopes, table: Qualified, position: Position) -> Result<Finding> {
    let common = scopes.outline.common_tables.iter().map(|common| common.name.to_string());
    let near = nearest(table.name.as_str(), common.chain(table_names(graph, table.name)?));
    let is_elsewhere = table.library.map(|library| graph.is_library(library)).transpose()? == Some(false);
    let message = format!("the table {table} is not indexed, and no source names it");
    let is_slip = near.iter().any(|name| strsim::osa_distance(name, table.name.as_str()) <= 1);
    Ok(match is_elsewhere {
        true if !is_slip => {
            Finding::note("not-indexed", position, format!("{message}, so its columns are not checked"))
        }
        true => Finding::warning("unknown-table", position, message).help(nearest_help(&near)),
        false => Finding::error("unknown-table", position, message).help(nearest_help(&near)),
    })
}

/// The tables whose names are close. Programs often have names that are closer still.
fn table_names(graph: &Graph, wanted: Name) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for name in graph.names_like(wanted)? {
        if !nearest(wanted.as_str(), [name.clone()]).is_empty()
            && !definitions(graph, Name::new(&name).into())?.is_empty()
        {
            names.push(name);
        }
    }
    Ok(names)
}

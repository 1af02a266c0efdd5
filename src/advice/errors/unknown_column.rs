//! A column that none of the tables in sight has, where all their columns are known.
//!
//! `SELECT NAEM FROM CUSTOMER` needs `NAME`.

use anyhow::Result;

use super::nearest_help;
use crate::advice::finding::Finding;
use crate::advice::scopes::Scopes;
use crate::advice::tables::is_system_library;
use crate::domain::{Name, joined, listed, nearest};
use crate::graph::Graph;
use crate::lang::form::{Mention, ResultColumn};

/// Db2's pseudo-columns and its own global variables.
const BUILT_IN: &str = "LEVEL CONNECT_BY_ISCYCLE CONNECT_BY_ISLEAF CLIENT_HOST CLIENT_IPADDR CLIENT_PORT JOB_NAME \
    PACKAGE_NAME PACKAGE_SCHEMA PACKAGE_VERSION PROCESS_ID ROUTINE_SCHEMA ROUTINE_SPECIFIC_NAME ROUTINE_TYPE \
    SERVER_MODE_JOB_NAME THREAD_ID";

pub fn in_value(graph: &Graph, scopes: &Scopes, mention: Mention, searched: &[usize]) -> Result<Option<Finding>> {
    let name = mention.column.name;
    // In LIB/TABLE.COLUMN, the library is read as something to divide.
    let is_library = is_system_library(name)
        || scopes.sources.iter().any(|source| source.used.table.is_some_and(|table| table.library == Some(name)));
    if mention.column.qualifier.is_none() && (is_library || BUILT_IN.split(' ').any(|word| name == word)) {
        return Ok(None);
    }
    if searched.is_empty() {
        let message = format!("no table is in sight, so {name} must be a variable");
        return Ok(Some(Finding::warning("unknown-column", scopes.position(mention.offset), message)));
    }
    let finding = missing(graph, scopes, name, mention.offset, searched)?;
    let holder =
        scopes.in_scope(mention.column.scope).find(|&index| scopes.sources[index].columns.find(name).is_some());
    let mut results =
        scopes.outline.lists.iter().filter(|list| list.0 == mention.column.scope).flat_map(|list| &list.1);
    let is_result = results.any(|result| matches!(result, ResultColumn::One(_, Some(alias)) if *alias == name));
    let help = match holder {
        Some(holder) => Some(format!("it is a column of {}", scopes.sources[holder].used.exposed)),
        None if is_result => Some("only ORDER BY can use a name from the select list: repeat the expression".into()),
        None if finding.help.is_none() && scopes.text[mention.offset..].starts_with('"') => {
            Some("double quotes make a name: a string takes single quotes".into())
        }
        None => finding.help.clone(),
    };
    Ok(Some(finding.help(help)))
}

/// The columns of INSERT, SET and USING, which can each belong to only some of the tables.
pub fn in_lists(graph: &Graph, scopes: &Scopes) -> impl Iterator<Item = Result<Finding>> {
    let targets = scopes.outline.targets.iter().map(|&(table, name, offset)| {
        // A MERGE lists its target again for each thing that it does. It comes first in its scope.
        (name, offset, scopes.in_scope(scopes.outline.query.tables[table].scope).take(1).collect())
    });
    let shared = (scopes.outline.usings.iter())
        .flat_map(|using| scopes.sides_of(using).map(|side| (using.mention.column.name, using.mention.offset, side)));
    let lacks = |index: usize, name| {
        let columns = &scopes.sources[index].columns;
        columns.complete && columns.find(name).is_none()
    };
    let lacking =
        targets.chain(shared).filter(move |(name, _, tables)| tables.iter().all(|&index| lacks(index, *name)));
    lacking.map(|(name, offset, tables)| missing(graph, scopes, name, offset, &tables))
}

fn missing(graph: &Graph, scopes: &Scopes, name: Name, offset: usize, searched: &[usize]) -> Result<Finding> {
    let sources = searched.iter().map(|&index| &scopes.sources[index]);
    let tables = sources.clone().map(|source| match source.used.table {
        Some(table) => table.name.as_str(),
        None if source.used.exposed.is_empty() => "the nested select",
        None => source.used.exposed.as_str(),
    });
    let names = sources.clone().flat_map(|source| &source.columns.known).flat_map(|known| known.names());
    let own = sources.clone().flat_map(|source| &source.columns.known).map(|known| known.name);
    let help = nearest_help(&nearest(name.as_str(), names.map(|name| name.to_string())))
        .or_else(|| (!scopes.text[offset..].starts_with('"')).then(|| format!("the columns are {}", listed(own, 20))));
    let places = sources.filter_map(|source| source.definition.as_ref()?.0.place);
    let evidence = places.take(3).map(|place| graph.cite(place)).collect::<Result<Vec<_>>>()?;
    let message = format!("no column {name} is indexed in {}", joined(tables, "or"));
    Ok(Finding::error("unknown-column", scopes.position(offset), message).help(help).evidence(evidence))
}

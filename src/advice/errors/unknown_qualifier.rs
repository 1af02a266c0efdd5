//! A qualifier that names no table where it stands. A correlation name hides the table's own.
//!
//! `SELECT ORDERS.ID FROM ORDERS O` needs `O.ID`.

use crate::advice::finding::Finding;
use crate::advice::scopes::{Meaning, Scopes};
use crate::advice::tables::is_system_library;
use crate::domain::listed;
use crate::lang::form::Mention;

const CODE: &str = "unknown-qualifier";

/// Shorter than this, a qualifier is taken for a correlation name and not for a schema.
const SHORTEST_SCHEMA: usize = 4;

pub fn check(scopes: &Scopes, mention: Mention) -> Option<Finding> {
    let (qualifier, name) = (mention.column.qualifier.filter(|&it| !is_system_library(it))?, mention.column.name);
    let is_meant_as_table = scopes.sources.iter().any(|source| {
        source.columns.find(name).is_some() || source.used.table.is_some_and(|table| table.name == qualifier)
    });
    let position = scopes.position(mention.offset);
    if !(is_meant_as_table || name.is_empty() || qualifier.as_str().len() < SHORTEST_SCHEMA) {
        let message = format!("{qualifier} is no table here, so {qualifier}.{name} must be a global variable");
        return Some(Finding::warning(CODE, position, message));
    }
    let names: Vec<_> = scopes.in_scope(mention.column.scope).map(|index| scopes.sources[index].used.exposed).collect();
    let help = (!names.is_empty()).then(|| format!("the tables of this select are named {}", listed(&names, 10)));
    Some(Finding::error(CODE, position, format!("no table that can be seen from here is named {qualifier}")).help(help))
}

pub fn of_stars(scopes: &Scopes) -> impl Iterator<Item = Finding> {
    let is_unknown = |star: &&Mention| {
        let mut tables = scopes.in_scope(star.column.scope).map(|index| scopes.sources[index].used.exposed);
        !tables.any(|name| Some(name) == star.column.qualifier)
            && matches!(scopes.meaning(**star), Meaning::Missing(searched) if searched.is_empty())
    };
    scopes.outline.stars.iter().filter(is_unknown).filter_map(|&star| check(scopes, star))
}

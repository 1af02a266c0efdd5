//! A column with no qualifier that several tables of one FROM clause have.
//!
//! `SELECT ID FROM ORDERS O, LINES L` needs `O.ID` or `L.ID`.

use crate::advice::finding::Finding;
use crate::advice::scopes::Scopes;
use crate::domain::{RefKind, joined};
use crate::lang::form::{Clause, Mention};

pub fn check(scopes: &Scopes, mention: Mention, holders: &[usize]) -> Option<Finding> {
    let (name, tables) = (mention.column.name, holders.iter().map(|&index| scopes.sources[index].used));
    // The values that a MERGE inserts cannot come from its target.
    let merge_inserts = scopes
        .outline
        .query
        .tables
        .iter()
        .any(|table| table.access == RefKind::Insert && tables.clone().any(|holder| holder.scope == table.scope));
    if merge_inserts && mention.clause == Clause::Select {
        return None;
    }
    let names = tables.map(|table| table.exposed).filter(|name| !name.is_empty());
    let help = format!("write {}", joined(names.map(|table| table.dot(name)), "or"));
    let message = format!("{name} is a column of {} tables here", holders.len());
    Some(Finding::error("ambiguous-column", scopes.position(mention.offset), message).help(help))
}

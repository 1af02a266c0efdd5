//! Which table each column of an SQL statement belongs to.

use std::sync::Arc;

use super::lookup::Lookup;
use crate::domain::{Class, Column, Field, HOLE, Handle, Name, Record, RefKind};
use crate::lang::form::{self, Query, ResultColumn, Value};

pub struct Tables<'q> {
    pub query: &'q Query,
    /// One for each of the query's tables; `None` for a nested select or a run-time name.
    pub found: Vec<Option<Table>>,
}

pub struct Table {
    pub handle: Handle,
    pub record: Option<Arc<Record>>,
}

/// One column of a select list, after `*` is spelt out.
#[derive(Clone, Copy)]
pub enum Item<'q> {
    Value(&'q Value, Option<Name>),
    /// A table's index and one of its fields.
    Field(usize, Name),
}

impl<'q> Tables<'q> {
    pub fn new(lookup: &Lookup, query: &'q Query) -> Tables<'q> {
        let find = |used: &form::TableUse| {
            let found = lookup.find(Class::File, used.table.filter(|table| !table.name.as_str().contains(HOLE))?);
            Some(Table { handle: found.handle, record: lookup.record(found) })
        };
        Tables { query, found: query.tables.iter().map(find).collect() }
    }

    /// The index of its table and its system name. `None` if it may be anything else.
    pub fn locate(&self, column: form::Column) -> Option<(usize, Name)> {
        let mut scope = Some(column.scope);
        for _ in &self.query.scopes {
            let current = scope?;
            let visible: Vec<usize> = self.visible(current, column.qualifier).collect();
            let holder = visible.iter().find_map(|&table| Some((table, self.field(table, column.name)?.name)));
            let undescribed = |&table: &usize| self.record(table).is_none_or(|record| !record.complete);
            match visible[..] {
                _ if holder.is_some() => return holder,
                [only] if undescribed(&only) => return self.found[only].as_ref().map(|_| (only, column.name)),
                _ if visible.iter().any(undescribed) => return None,
                _ => scope = *self.query.scopes.get(current)?,
            }
        }
        None
    }

    pub fn column(&self, table: usize, field: Name) -> Option<Column> {
        Some(Column { file: self.found.get(table)?.as_ref()?.handle, field })
    }

    pub fn field(&self, table: usize, name: Name) -> Option<&Field> {
        self.record(table)?.field(name)
    }

    pub fn record(&self, table: usize) -> Option<&Record> {
        self.found.get(table)?.as_ref()?.record.as_deref()
    }

    /// Stops at a `*` whose columns are not known, and then says that it is not whole.
    pub fn spell_out(&self, results: &'q [ResultColumn]) -> (Vec<Item<'q>>, bool) {
        let mut items = Vec::new();
        for result in results {
            match result {
                ResultColumn::One(value, name) => items.push(Item::Value(value, *name)),
                ResultColumn::All(qualifier, scope) => {
                    for table in self.visible(*scope, *qualifier) {
                        let Some(record) = self.record(table).filter(|record| record.complete) else {
                            return (items, false);
                        };
                        items.extend(record.fields().map(|field| Item::Field(table, field.name)));
                    }
                }
            }
        }
        (items, true)
    }

    fn visible(&self, scope: usize, qualifier: Option<Name>) -> impl Iterator<Item = usize> {
        let tables = &self.query.tables;
        let shows = move |&index: &usize| {
            let table = &tables[index];
            // A MERGE lists its target once for each thing that it does.
            let repeated = tables[..index].iter().any(|other| other.scope == scope && other.exposed == table.exposed);
            let named = qualifier.map_or(table.access != RefKind::Insert, |qualifier| qualifier == table.exposed);
            table.scope == scope && named && !repeated
        };
        (0..tables.len()).filter(shows)
    }
}

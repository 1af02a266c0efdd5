//! The columns of each table in a statement, and which of them a name means where it stands.

use std::rc::Rc;

use anyhow::Result;

use super::finding::Position;
use super::tables;
use crate::domain::{DataType, Name, Object, Record};
use crate::graph::Graph;
use crate::lang::form::{Clause, Column, Derived, Mention, Operand, Outline, ResultColumn, TableUse, Value};

/// Each `*` over a join can double the columns. Past this many, the rest are not known.
const COLUMN_LIMIT: usize = 8000;

pub struct Scopes<'a> {
    pub text: &'a str,
    pub outline: &'a Outline,
    /// One for each of the outline's sources.
    pub sources: Vec<Source<'a>>,
}

pub struct Source<'a> {
    pub used: &'a TableUse,
    pub definition: Option<(Rc<Object>, Rc<Record>)>,
    pub columns: Columns,
}

#[derive(Default)]
pub struct Columns {
    pub known: Vec<Known>,
    /// There are no others.
    pub complete: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Known {
    /// Empty for an expression with no name.
    pub name: Name,
    pub alias: Option<Name>,
    pub data_type: Option<DataType>,
    /// The source and field whose value it is.
    pub field: Option<(usize, Name)>,
}

pub enum Meaning {
    Column(Known),
    /// A column of each of these sources.
    Ambiguous(Vec<usize>),
    /// It may belong to a table whose columns are not all known.
    Unsure,
    /// None of these sources has it. There are none if its qualifier means nothing.
    Missing(Vec<usize>),
}

impl<'a> Scopes<'a> {
    pub fn new(graph: &Graph, text: &'a str, outline: &'a Outline) -> Result<Scopes<'a>> {
        let mut scopes = Scopes { text, outline, sources: Vec::new() };
        for (index, source) in outline.sources.iter().enumerate() {
            let used = &outline.query.tables[source.table];
            let found = used.table.map(|table| tables::definitions(graph, table)).transpose()?.unwrap_or_default();
            let columns = Columns::of_records(index, &found).renamed(&source.derived.columns);
            scopes.sources.push(Source { used, columns, definition: found.into_iter().next() });
        }
        // In order, so that the tables inside a nested select are known before it.
        for (index, source) in outline.sources.iter().enumerate() {
            if scopes.sources[index].used.table.is_none() {
                let columns = match source.common.map(|common| &outline.common_tables[common]) {
                    Some(common) => scopes.derived(common, 0).renamed(&source.derived.columns),
                    None => scopes.derived(&source.derived, source.offsets.start),
                };
                scopes.sources[index].columns = columns;
            }
        }
        Ok(scopes)
    }

    pub fn position(&self, offset: usize) -> Position {
        Position::of(self.text, offset)
    }

    pub fn in_scope(&self, scope: usize) -> impl Iterator<Item = usize> {
        (0..self.sources.len()).filter(move |&index| self.sources[index].used.scope == scope)
    }

    pub fn meaning(&self, Mention { column, clause, offset }: Mention) -> Meaning {
        if clause == Clause::OrderBy
            && column.qualifier.is_none()
            && let Some(result) = self.results_of(column.scope).find(column.name)
        {
            return Meaning::Column(result);
        }
        self.look_up(column, offset)
    }

    /// The innermost scope that has the column, or its qualifier, decides.
    fn look_up(&self, column: Column, offset: usize) -> Meaning {
        let mut searched = Vec::new();
        for scope in std::iter::successors(Some(column.scope), |&scope| self.outline.query.scopes[scope]) {
            let visible = self.visible(scope, column.qualifier, offset);
            let holders: Vec<(usize, Known)> = visible
                .iter()
                .filter_map(|&index| Some((index, self.sources[index].columns.find(column.name)?)))
                .collect();
            match holders[..] {
                [_, _, ..] if column.qualifier.is_none() && !self.is_merged(scope, column.name) => {
                    return Meaning::Ambiguous(holders.iter().map(|holder| holder.0).collect());
                }
                [(_, known), ..] => return Meaning::Column(known),
                [] if visible.iter().any(|&index| !self.sources[index].columns.complete) => return Meaning::Unsure,
                [] => searched.extend(visible),
            }
        }
        Meaning::Missing(searched)
    }

    /// Inside a FROM clause, only the tables that came before can be seen.
    fn visible(&self, scope: usize, qualifier: Option<Name>, offset: usize) -> Vec<usize> {
        let offsets = |index: usize| &self.outline.sources[index].offsets;
        let precedes_from = self.in_scope(scope).all(|index| offset < offsets(index).start);
        let named = |index: usize| qualifier.is_none_or(|qualifier| qualifier == self.sources[index].used.exposed);
        self.in_scope(scope).filter(|&index| named(index) && (precedes_from || offsets(index).end <= offset)).collect()
    }

    /// USING makes one column of two.
    fn is_merged(&self, scope: usize, name: Name) -> bool {
        self.outline.usings.iter().any(|using| (using.mention.column.scope, using.mention.column.name) == (scope, name))
    }

    /// The select list of a scope.
    pub fn results_of(&self, scope: usize) -> Columns {
        let list = self.outline.lists.iter().find(|list| list.0 == scope);
        list.map(|(_, row)| self.spell_out(row, 0)).unwrap_or_default()
    }

    fn derived(&self, derived: &Derived, offset: usize) -> Columns {
        let mut columns = derived.rows.first().map(|row| self.spell_out(row, offset)).unwrap_or_default();
        if derived.rows.len() > 1 {
            columns.known.iter_mut().for_each(|known| known.field = None);
        }
        columns.renamed(&derived.columns)
    }

    pub fn spell_out(&self, row: &[ResultColumn], offset: usize) -> Columns {
        let mut columns = Columns { known: Vec::new(), complete: true };
        for result in row {
            match *result {
                ResultColumn::One(ref value, None) => columns.known.push(self.selected(value, offset)),
                ResultColumn::One(ref value, Some(name)) => {
                    columns.known.push(Known { name, alias: None, ..self.selected(value, offset) });
                }
                ResultColumn::All(qualifier, scope) => self.add_all(scope, qualifier, &mut columns),
            }
        }
        columns
    }

    fn add_all(&self, scope: usize, qualifier: Option<Name>, columns: &mut Columns) {
        let (visible, mut merged, mut others) = (self.visible(scope, qualifier, 0), Columns::default(), Vec::new());
        columns.complete &= !visible.is_empty();
        for source in visible.into_iter().map(|index| &self.sources[index].columns) {
            if columns.known.len() + others.len() + source.known.len() > COLUMN_LIMIT {
                columns.complete = false;
                break;
            }
            columns.complete &= source.complete;
            for &known in &source.known {
                if qualifier.is_some() || !known.names().any(|name| self.is_merged(scope, name)) {
                    others.push(known);
                } else if merged.find(known.name).is_none() {
                    merged.known.push(known);
                }
            }
        }
        columns.known.extend(merged.known.into_iter().chain(others));
    }

    fn selected(&self, value: &Value, offset: usize) -> Known {
        match value.operands[..] {
            [Operand::Column(column)] if value.plain => match self.look_up(column, offset) {
                Meaning::Column(known) => {
                    Known { name: column.name, alias: known.names().find(|&name| name != column.name), ..known }
                }
                _ => Known { name: column.name, ..Known::default() },
            },
            _ => Known { data_type: value.kind.map(|kind| DataType::new(kind, 0, 0)), ..Known::default() },
        }
    }
}

impl Columns {
    /// Where copies of a table differ, a column of any of them will do.
    fn of_records(source: usize, found: &[(Rc<Object>, Rc<Record>)]) -> Columns {
        let mut columns = Columns { known: Vec::new(), complete: !found.is_empty() };
        for (copy, (_, record)) in found.iter().enumerate() {
            columns.complete &= record.complete && record.fields().next().is_some();
            for field in record.fields() {
                let known = Known {
                    name: field.alias.unwrap_or(field.name),
                    alias: Some(field.name),
                    data_type: field.data_type,
                    field: (copy == 0).then_some((source, field.name)),
                };
                if copy == 0 || known.names().any(|name| columns.find(name).is_none()) {
                    columns.known.push(known);
                }
            }
        }
        columns
    }

    fn renamed(self, names: &[Name]) -> Columns {
        if names.is_empty() {
            return self;
        }
        let old = |index| self.known.get(index).copied().filter(|_| self.complete).unwrap_or_default();
        let known = names.iter().enumerate().map(|(index, &name)| Known { name, alias: None, ..old(index) });
        Columns { known: known.collect(), complete: true }
    }

    pub fn find(&self, name: Name) -> Option<Known> {
        self.known.iter().find(|known| known.name == name || known.alias == Some(name)).copied()
    }
}

impl Known {
    pub fn names(self) -> impl Iterator<Item = Name> {
        [self.name].into_iter().chain(self.alias)
    }
}

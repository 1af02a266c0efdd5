//! Makes the resolved form of a statement, and its result columns, from its scopes.

use super::ResultColumn;
use super::resolved::{Clause, ColumnUse, Operand, Predicate, Resolved, TableUse, Test};
use super::scopes::{Known, Meaning, Scopes};
use crate::domain::Name;
use crate::domain::TypeKind;
use crate::lang::form::{self, Mention, Op, Side, Using};

impl Scopes<'_> {
    pub fn resolved(&self) -> Resolved {
        let tables = self.sources.iter().zip(&self.outline.sources).filter_map(|(source, written)| {
            let ((object, record), used) = (source.definition.clone()?, source.used);
            let position = self.position(written.offsets.start);
            Some(TableUse { object, record, exposed: used.exposed, scope: used.scope, access: used.access, position })
        });
        let columns: Vec<Option<ColumnUse>> = (self.outline.mentions.iter())
            .map(|&mention| match self.meaning(mention) {
                Meaning::Column(known) => self.column_use(known, mention),
                _ => None,
            })
            .collect();
        let written = self.outline.predicates.iter().map(|predicate| {
            let mut sides = predicate.sides.iter().map(|side| self.operand(side, &columns));
            Predicate {
                scope: predicate.scope,
                clause: predicate.clause,
                position: self.position(predicate.sides[0].offsets.start),
                left: sides.next().unwrap_or(Operand::Other),
                test: predicate.test,
                right: sides.collect(),
                negated: predicate.negated,
                required: predicate.required,
            }
        });
        let predicates = written.chain(self.outline.usings.iter().filter_map(|using| self.equality(using))).collect();
        let (tables, columns): (Vec<TableUse>, Vec<ColumnUse>) =
            (tables.collect(), columns.into_iter().flatten().collect());
        let as_result = |known: Known| {
            let (table, field) = self.stored_as(known)?;
            let named = columns.iter().find(|own| (own.table, own.field, own.clause) == (table, field, Clause::Select));
            let position = named.map_or(tables[table].position, |named| named.position);
            Some(ColumnUse { table, field, clause: Clause::Select, position })
        };
        let results = self.spell_out(&self.outline.results, 0).known.into_iter().filter_map(as_result).collect();
        Resolved { tables, predicates, columns, results }
    }

    pub fn result_columns(&self) -> Option<Vec<ResultColumn>> {
        let row = &self.outline.results;
        let columns = self.spell_out(row, 0);
        let described = |known: &Known| ResultColumn {
            name: Some(known.name).filter(|name| !name.is_empty()),
            data_type: known.data_type.map(|data_type| data_type.to_string()),
        };
        (columns.complete && !row.is_empty()).then(|| columns.known.iter().map(described).collect())
    }

    /// The sources on the left of a USING's join, and those on its right.
    pub fn sides_of(&self, using: &Using) -> [Vec<usize>; 2] {
        let before_end = self.in_scope(using.mention.column.scope).filter(|&index| index < using.right.end);
        <[_; 2]>::from(before_end.partition::<Vec<_>, _>(|&index| index < using.right.start))
    }

    fn equality(&self, using: &Using) -> Option<Predicate> {
        let mention = Mention { clause: Clause::On, ..using.mention };
        let [left, right] = self.sides_of(using).map(|side| {
            let known = side.iter().find_map(|&index| self.sources[index].columns.find(mention.column.name))?;
            self.column_use(known, mention).map(Operand::Column)
        });
        Some(Predicate {
            scope: mention.column.scope,
            clause: mention.clause,
            position: self.position(mention.offset),
            left: left?,
            test: Test::Compare(Op::Equal),
            right: vec![right?],
            negated: false,
            required: true,
        })
    }

    fn column_use(&self, known: Known, mention: Mention) -> Option<ColumnUse> {
        let (table, field) = self.stored_as(known)?;
        Some(ColumnUse { table, field, clause: mention.clause, position: self.position(mention.offset) })
    }

    /// Which of the indexed tables, and which of its fields.
    fn stored_as(&self, known: Known) -> Option<(usize, Name)> {
        let (source, field) = known.field?;
        Some((self.sources[..source].iter().filter(|source| source.definition.is_some()).count(), field))
    }

    /// `columns` has an entry for each of the outline's mentions.
    fn operand(&self, side: &Side, columns: &[Option<ColumnUse>]) -> Operand {
        let mentions = &self.outline.mentions;
        let index = |offset| mentions.partition_point(|mention| mention.offset < offset);
        let mut within = index(side.offsets.start)..index(side.offsets.end);
        let inside = columns[within.clone()].iter().flatten().copied();
        match side.plain {
            _ if matches!(side.kind, Some(TypeKind::Date | TypeKind::Timestamp)) => Operand::Date(inside.collect()),
            Some(form::Operand::Column(column)) => within
                .find(|&at| (mentions[at].column.scope, mentions[at].column.name) == (column.scope, column.name))
                .and_then(|at| columns[at])
                .map_or(Operand::Other, Operand::Column),
            Some(form::Operand::Text(text)) => Operand::Text(text.to_string()),
            Some(form::Operand::Number(number)) => Operand::Number(number.to_string()),
            Some(_) => Operand::Other,
            None => Operand::Computed(inside.collect()),
        }
    }
}

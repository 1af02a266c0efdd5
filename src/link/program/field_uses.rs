//! What a program does with the fields that it reads: uses them, tests them, looks rows up by
//! them, and returns them.

use rustc_hash::FxHashSet;

use super::gives::How;
use super::reaching::Purpose;
use super::sources::Trail;
use super::symbols::Slot;
use super::{Program, terms};
use crate::domain::{Column, FieldUse, Literal, Origin, Place, Role};
use crate::lang::form::{Action, Definition, Op, Term};
use crate::link::Linked;
use crate::link::expand::At;

impl Program<'_> {
    pub fn field_uses(&self, definition: &Definition, out: &mut Linked) {
        let has_rows = self.files.list.iter().any(|file| file.record.is_some() && file.is_disk());
        if has_rows || self.symbols.groups.iter().any(|group| group.external.is_some()) {
            self.reads_and_tests(out);
            self.key_joins(out);
        }
        let has_sql = || self.steps.iter().any(|step| matches!(step.action, Action::Sql(_)));
        if !definition.exports.is_empty() && (has_rows || has_sql()) {
            self.results(out);
        }
    }

    pub fn add_use(&self, column: Column, place: Place, role: Role, out: &mut Linked) {
        out.field_uses.push((self.object.handle(), column.file, FieldUse { field: column.field, place, role }));
    }

    pub fn add_join(&self, a: Column, b: Column, place: Place, out: &mut Linked) {
        if a != b {
            self.add_use(a, place, Role::Join(b), out);
            self.add_use(b, place, Role::Join(a), out);
        }
    }

    fn reads_and_tests(&self, out: &mut Linked) {
        let mut noted = FxHashSet::default();
        for (at, step) in self.steps.iter().enumerate() {
            let listed = match step.action {
                Action::Output(output) => output.fields.iter().map(|field| field.value).collect(),
                Action::KeyList(_, keys) => keys.to_vec(),
                _ => Vec::new(),
            };
            for expression in terms::expressions(step.action).chain([&listed[..]]) {
                for (index, term) in expression.iter().enumerate() {
                    let Term::Name(name) = *term else { continue };
                    let slot = self.slot(at, name);
                    if noted.insert(slot) {
                        self.columns_of(slot)
                            .into_iter()
                            .for_each(|column| self.add_use(column, step.place, Role::Read, out));
                    }
                    for (op, value) in self.tested(at, expression, index) {
                        self.columns_at(slot, at)
                            .into_iter()
                            .for_each(|column| self.add_use(column, step.place, Role::Test(symbol(op), value), out));
                    }
                }
            }
        }
        // A field that goes from a table to a screen or report by having the same name.
        for access in &self.channels.accesses {
            let channel = &self.channels.list[access.channel];
            for pair in
                channel.pairs.iter().filter(|pair| !self.files.list[channel.file].is_disk() && noted.insert(pair.slot))
            {
                self.columns_of(pair.slot)
                    .into_iter()
                    .for_each(|column| self.add_use(column, access.place, Role::Read, out));
            }
        }
    }

    /// The values that the name at `index` is compared with, if it is one whole side of a comparison.
    fn tested(&self, at: At, expression: &[Term], index: usize) -> Vec<(Op, Literal)> {
        let is_edge = |term: Option<&Term>| {
            term.is_none_or(|term| matches!(term, Term::Op(Op::Open | Op::Close | Op::And | Op::Or | Op::Not)))
        };
        let (before, after) = (&expression[..index], &expression[index + 1..]);
        let values = match (before, after) {
            (_, [Term::Op(Op::In), Term::Builtin(function), rest @ ..])
                if *function == "%LIST" && is_edge(before.last()) =>
            {
                terms::parenthesised(rest).0.unwrap_or_default().iter().map(|&value| (Op::Equal, value)).collect()
            }
            (_, [Term::Op(op), value, rest @ ..]) if is_edge(before.last()) && is_edge(rest.first()) => {
                vec![(*op, *value)]
            }
            ([rest @ .., value, Term::Op(op)], _) if is_edge(rest.last()) && is_edge(after.first()) => {
                vec![(mirrored(*op), *value)]
            }
            _ => Vec::new(),
        };
        values
            .into_iter()
            .filter(|(op, _)| !symbol(*op).is_empty())
            .filter_map(|(op, value)| Some((op, self.value(at, value)?)))
            .collect()
    }

    /// The table fields that a variable is, by name or by position.
    fn columns_of(&self, slot: Slot) -> Vec<Column> {
        let mut columns = Vec::new();
        for &(channel, pair) in self.channels.carrying.get(&slot).into_iter().flatten() {
            columns
                .extend(self.columns_in(channel, pair).filter(|column| !columns.contains(column)).collect::<Vec<_>>());
        }
        let external =
            self.parent(slot).and_then(|group| group.external.as_ref()).filter(|external| !external.is_screen);
        if let (Some(external), []) = (external, &columns[..]) {
            let own = external.fields.iter().find(|field| field.0 == slot.name);
            columns.extend(own.map(|field| Column { file: external.file, field: field.1 }));
        }
        columns
    }

    fn columns_in(&self, channel: usize, pair: usize) -> impl Iterator<Item = Column> {
        let (index, pair) = (self.channels.list[channel].file, self.channels.list[channel].pairs[pair]);
        let files = if self.files.list[index].is_disk() && pair.exact { self.opened(index) } else { &[] };
        files.iter().flatten().map(move |&file| Column { file, field: pair.field })
    }

    /// Of several files with a field of this name, those that were read last.
    fn columns_at(&self, slot: Slot, at: At) -> Vec<Column> {
        let columns = self.columns_of(slot);
        if columns.len() <= 1 {
            return columns;
        }
        let reads = self.reaching(slot, &[at], Purpose::Use).into_iter().filter_map(|reached| match reached.give.how {
            How::Read(channel, pair) => Some(self.columns_in(channel, pair)),
            _ => None,
        });
        let last: Vec<Column> = reads.flatten().collect();
        columns.into_iter().filter(|column| last.contains(column)).collect()
    }

    /// Looking a row up uses its key. If that is by another table's field, it is a relation between the two.
    fn key_joins(&self, out: &mut Linked) {
        let mut noted = FxHashSet::default();
        for access in self.channels.accesses.iter().filter(|access| !access.keys.is_empty()) {
            let channel = &self.channels.list[access.channel];
            let file = &self.files.list[channel.file];
            let format = file
                .record
                .as_ref()
                .and_then(|record| channel.format.and_then(|name| record.format(name)).or(record.formats.first()));
            for (key, value) in
                format.iter().filter(|_| file.is_disk()).flat_map(|format| &format.keys).zip(&access.keys)
            {
                for &opened in self.opened(channel.file).iter().flatten() {
                    let column = Column { file: opened, field: key.field };
                    if noted.insert(column) {
                        self.add_use(column, access.place, Role::Read, out);
                    }
                }
                let mut trail = Trail::default();
                self.follow_terms(value, access.at, access.place, true, &mut trail);
                for (&opened, source) in self
                    .opened(channel.file)
                    .iter()
                    .flatten()
                    .flat_map(|file| trail.sources.iter().map(move |source| (file, source)))
                {
                    if let (Origin::Field(other), true) = (source.origin, source.exact) {
                        self.add_join(other, Column { file: opened, field: key.field }, access.place, out);
                    }
                }
            }
        }
    }

    fn results(&self, out: &mut Linked) {
        for (at, step) in self.steps.iter().enumerate() {
            let Action::Return(value) = step.action else { continue };
            let Some(procedure) = step.scope.and_then(|entry| self.external_name(entry as At)) else { continue };
            let mut trail = Trail::default();
            self.follow_terms(value, at, step.place, true, &mut trail);
            for source in trail.sources {
                if let Origin::Field(column) = source.origin {
                    self.add_use(column, step.place, Role::Returned(procedure), out);
                }
            }
        }
    }
}

/// Empty for an operator that does not compare.
pub fn symbol(op: Op) -> Literal {
    Literal::from(match op {
        Op::Equal => "=",
        Op::NotEqual => "<>",
        Op::Less => "<",
        Op::LessOrEqual => "<=",
        Op::Greater => ">",
        Op::GreaterOrEqual => ">=",
        _ => "",
    })
}

pub fn mirrored(op: Op) -> Op {
    match op {
        Op::Less => Op::Greater,
        Op::LessOrEqual => Op::GreaterOrEqual,
        Op::Greater => Op::Less,
        Op::GreaterOrEqual => Op::LessOrEqual,
        same => same,
    }
}

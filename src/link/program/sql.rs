//! The references and field uses of one SQL statement.

use rustc_hash::FxHashSet;

use super::Program;
use super::dynamic::Site;
use super::field_uses::{mirrored, symbol};
use super::settings::setting;
use super::sources::Trail;
use super::symbols::Slot;
use crate::domain::{
    Class, Column, Doubt, HOLE, Literal, Means, Name, ObjectKind, Origin, Place, RefKind, Reference, Role, Setting,
    Source, Span, Standing, coded_value,
};
use crate::lang::form::{Cursor, Operand, Query, Set, Value};
use crate::link::Linked;
use crate::link::columns::{Item, Tables};
use crate::link::expand::At;

/// Gives the place to cite for a name and its span in the statement.
type Cite<'c> = &'c dyn Fn(Option<Name>, Span) -> Place;

/// What an operand turns out to be.
enum Meaning {
    Column(Column),
    Variable(Slot),
    Value(Literal),
    Register(Name),
    Unknown,
}

/// One of the values that an INSERT or UPDATE lists.
enum Given<'q> {
    Item(Item<'q>),
    /// A field of a host structure.
    Host(Slot),
}

impl Program<'_> {
    pub fn sql(&self, site: Site, query: &Query, out: &mut Linked) {
        self.statement(site.at, query, None, &|name, span| self.place(site, name, Some(span)), out);
    }

    pub fn view(&self, query: &Query, out: &mut Linked) {
        let kind = if self.object.kind == ObjectKind::Table { RefKind::Describe } else { RefKind::BasedOn };
        self.statement(self.start(), query, Some(kind), &|_, span| self.lookup.member.at(span), out);
    }

    fn statement(&self, at: At, query: &Query, instead: Option<RefKind>, cite: Cite, out: &mut Linked) {
        let tables = Tables::new(self.lookup, query);
        // Clearing a file as it is opened leaves the rows under a logical file alone.
        if query.scopes.is_empty()
            && tables.record(0).is_some_and(|record| record.formats.iter().any(|format| !format.bases.is_empty()))
        {
            return;
        }
        for (used, found) in query.tables.iter().zip(&tables.found) {
            let Some(written) = used.table else { continue };
            let to = found.as_ref().map(|table| table.handle);
            let via = to.iter().filter(|to| to.name != written.name).map(|_| written.name).collect();
            let mut reference =
                self.reference(instead.unwrap_or(used.access), to, at, cite(Some(written.name), used.span));
            self.doubt_if_copied(written, &[at], &mut reference);
            if written.library.is_none() && self.follows_temporary_schema(at) {
                reference.doubt = reference.doubt.or(Some(Doubt::TemporarySchema));
            }
            out.references.push(Reference { via, writable: used.access.is_write(), ..reference });
        }
        for call in &query.calls {
            let known = !call.routine.name.as_str().contains(HOLE);
            let to = known.then(|| self.lookup.find(Class::Routine, call.routine).handle);
            if !call.function || to.is_some_and(|to| to.standing != Standing::Missing && to.class == Class::Routine) {
                let via = to.iter().filter(|to| to.name != call.routine.name).map(|_| call.routine.name).collect();
                out.references.push(Reference {
                    via,
                    ..self.reference(RefKind::Call, to, at, cite(Some(call.routine.name), call.span))
                });
            }
        }
        for &(sequence, span) in &query.sequences {
            let to = self.lookup.find(Class::Sequence, sequence).handle;
            out.references.push(self.reference(RefKind::Read, Some(to), at, cite(Some(sequence.name), span)));
        }
        self.columns_read(&tables, cite, out);
        self.comparisons(&tables, at, cite, out);
        for set in &query.sets {
            self.columns_set(&tables, set, at, cite, out);
        }
    }

    fn columns_read(&self, tables: &Tables, cite: Cite, out: &mut Linked) {
        let query = tables.query;
        let named = query.columns.iter().filter_map(|column| Some((tables.locate(*column)?, Span::line(column.line))));
        let starred = tables.spell_out(&query.results).0.into_iter().filter_map(|item| match item {
            Item::Field(table, field) => Some(((table, field), query.tables[table].span)),
            Item::Value(..) => None,
        });
        let mut noted = FxHashSet::default();
        for ((table, field), span) in named.chain(starred).filter(|(located, _)| noted.insert(*located)) {
            tables
                .column(table, field)
                .into_iter()
                .for_each(|column| self.add_use(column, cite(Some(field), span), Role::Read, out));
        }
    }

    fn comparisons(&self, tables: &Tables, at: At, cite: Cite, out: &mut Linked) {
        for comparison in &tables.query.comparisons {
            let (left, right) = (self.meaning(tables, comparison.left, at), self.meaning(tables, comparison.right, at));
            let (column, op, other) = match (left, right) {
                (Meaning::Column(column), other) => (column, comparison.op, other),
                (other, Meaning::Column(column)) => (column, mirrored(comparison.op), other),
                _ => continue,
            };
            let place = cite(Some(column.field), comparison.span);
            let mut trail = Trail::default();
            self.follow_meaning(other, at, place, true, &mut trail);
            let table_of = |operand| {
                if let Operand::Column(column) = operand { tables.locate(column).map(|found| found.0) } else { None }
            };
            let is_one_row = table_of(comparison.left) == table_of(comparison.right);
            let is_only = trail.sources.len() == 1;
            for source in trail.sources.into_iter().filter(|source| source.exact) {
                match source.origin {
                    Origin::Value(value) if is_only => self.add_use(column, place, Role::Test(symbol(op), value), out),
                    Origin::Field(other) if symbol(op) == "=" && comparison.can_join && !is_one_row => {
                        self.add_join(column, other, place, out)
                    }
                    _ => {}
                }
            }
        }
    }

    fn columns_set(&self, tables: &Tables, set: &Set, at: At, cite: Cite, out: &mut Linked) {
        let Some(Some(table)) = tables.found.get(set.table) else { return };
        let target = &tables.query.tables[set.table];
        let write = cite(target.table.map(|table| table.name), target.span);
        let system_name = |&name: &Name| tables.field(set.table, name).map_or(name, |field| field.name);
        let fields: Vec<Name> = match (&set.columns[..], &table.record) {
            ([], Some(record)) if record.complete => record.fields().map(|field| field.name).collect(),
            ([], _) => vec![Name::default()],
            (named, _) => named.iter().map(system_name).collect(),
        };
        let values = self.listed_values(tables, set, at);
        // Without a list, values are matched by position, which only means something if the counts agree.
        let aligned = values.len() == fields.len();
        for (index, field) in fields.into_iter().enumerate() {
            let place = cite(Some(field), set.span);
            let mut trail = Trail::default();
            match values.get(index).filter(|_| aligned) {
                Some(Given::Item(item)) => self.follow_item(tables, *item, at, place, true, &mut trail),
                Some(Given::Host(slot)) => self.follow_slot(*slot, at, true, &mut trail),
                None => {}
            }
            let is_own = |source: &Source| source.origin == Origin::Field(Column { file: table.handle, field });
            let put_back =
                !trail.sources.is_empty() && trail.sources.iter().all(|source| source.exact && is_own(source));
            let defaulted = trail.sources.iter().any(|source| source.origin == Origin::System(Name::new("DEFAULT")));
            if target.access == RefKind::Update && put_back || target.access == RefKind::Insert && defaulted {
                continue;
            }
            trail.sources.retain(|source| !is_own(source));
            let unknown = field.is_empty() || field.as_str().contains(HOLE);
            let unfilled = matches!(values.get(index), Some(Given::Host(_)))
                && trail.sources.iter().all(|source| source.origin == Origin::Unknown);
            let doubt = unknown.then_some(Doubt::UnknownFields).or(unfilled.then_some(Doubt::WholeRecord));
            let field = if unknown { Name::default() } else { field };
            let field_use = self.set(field, at, place, Setting { doubt, ..setting(Means::Sql, write, trail.sources) });
            out.field_uses.push((self.object.handle(), table.handle, field_use));
        }
    }

    fn listed_values<'q>(&self, tables: &Tables<'q>, set: &'q Set, at: At) -> Vec<Given<'q>> {
        let spell_out = |item| match item {
            Item::Value(Value { operands, plain: true, .. }, _)
                if let [Operand::Host(name)] = operands[..]
                    && let Some(group) =
                        self.group(self.slot(at, name)).filter(|group| group.names().next().is_some()) =>
            {
                group.names().map(|name| Given::Host(group.field(name))).collect()
            }
            _ => vec![Given::Item(item)],
        };
        tables.spell_out(&set.values).0.into_iter().flat_map(spell_out).collect()
    }

    /// Follows one result of a SELECT INTO, or of the cursor that a FETCH reads.
    pub fn follow_selected(&self, query: &Query, index: usize, at: At, exact: bool, trail: &mut Trail) {
        let declared = match query.cursor {
            Some(Cursor::Fetch(name)) => self.gives().cursors.get(&name).copied(),
            _ => Some((at, query)),
        };
        let Some((at, query)) = declared else { return trail.add(Origin::Unknown, self.steps[at].place, false) };
        let (tables, place) = (Tables::new(self.lookup, query), self.steps[at].place);
        for &(sequence, _) in &query.sequences {
            trail.add(Origin::Store(self.lookup.find(Class::Sequence, sequence).handle), place, false);
        }
        match tables.spell_out(&query.results).0.get(index) {
            Some(item) => self.follow_item(&tables, *item, at, place, exact, trail),
            None => trail.add(Origin::Unknown, place, false),
        }
    }

    fn follow_item(&self, tables: &Tables, item: Item, at: At, place: Place, exact: bool, trail: &mut Trail) {
        match item {
            Item::Field(table, field) => tables
                .column(table, field)
                .into_iter()
                .for_each(|column| trail.add(Origin::Field(column), place, exact)),
            Item::Value(value, _) => {
                for &operand in &value.operands {
                    self.follow_meaning(self.meaning(tables, operand, at), at, place, exact && value.plain, trail);
                }
            }
        }
    }

    fn follow_meaning(&self, meaning: Meaning, at: At, place: Place, exact: bool, trail: &mut Trail) {
        match meaning {
            Meaning::Column(column) => trail.add(Origin::Field(column), place, exact),
            Meaning::Variable(slot) => self.follow_slot(slot, at, exact, trail),
            Meaning::Value(value) => self.add_literal(value, place, exact, trail),
            Meaning::Register(name) => trail.add(Origin::System(name), place, exact),
            Meaning::Unknown => {}
        }
    }

    fn meaning(&self, tables: &Tables, operand: Operand, at: At) -> Meaning {
        let value = |text: &str| {
            coded_value(text).filter(|value| !value.contains(HOLE)).map_or(Meaning::Unknown, Meaning::Value)
        };
        let variable = |name| {
            self.value(at, crate::lang::form::Term::Name(name))
                .map_or(Meaning::Variable(self.slot(at, name)), Meaning::Value)
        };
        match operand {
            Operand::Host(name) => variable(name),
            Operand::Text(text) => value(&format!("'{text}'")),
            Operand::Number(number) => value(&number),
            Operand::Special(word) if word == "NULL" => value("NULL"),
            Operand::Special(word) if word == "?" => Meaning::Unknown,
            Operand::Special(word) => Meaning::Register(word),
            Operand::Column(column) => {
                let spelt = column.qualifier.map_or(column.name, |qualifier| qualifier.dot(column.name));
                let slot = self.slot(at, spelt);
                // In an SQL routine a bare name is a column if a table has it, and otherwise a variable.
                let is_variable = self.object.class() == Class::Routine
                    && (self.is_declared(slot) || !self.gives_of(slot).is_empty());
                match tables
                    .locate(column)
                    .filter(|&(table, field)| !is_variable || tables.field(table, field).is_some())
                {
                    Some((table, field)) => tables.column(table, field).map_or(Meaning::Unknown, Meaning::Column),
                    None if is_variable => Meaning::Variable(self.long_name(slot)),
                    None => Meaning::Unknown,
                }
            }
        }
    }

    /// A trigger's row answers to a column's long name as well as its system name.
    fn long_name(&self, slot: Slot) -> Slot {
        let file = self.parent(slot).and_then(|group| group.external.as_ref()).map(|external| external.file);
        let record = file.and_then(|file| self.lookup.record(self.lookup.find(Class::File, file.name.into())));
        Slot { name: record.and_then(|record| Some(record.field(slot.name)?.name)).unwrap_or(slot.name), ..slot }
    }
}

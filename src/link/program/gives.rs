//! Every way in which a variable gets a value.

use rustc_hash::FxHashMap;

use super::symbols::{Group, Slot};
use super::{Program, terms};
use crate::domain::{Name, Place, RefKind};
use crate::lang::form::{Action, Assignment, Cursor, Expr, IoKind, Operand, Query, Term};
use crate::link::expand::At;

/// Records that redefine one another; more than any real program has.
const SHARING_LIMIT: usize = 200;

#[derive(Default)]
pub struct Gives<'a> {
    direct: FxHashMap<Slot, Vec<Give<'a>>>,
    /// The query of each cursor, with the step that declares it.
    pub cursors: FxHashMap<Name, (At, &'a Query)>,
}

#[derive(Clone, Copy)]
pub struct Give<'a> {
    /// When it happens.
    pub at: At,
    pub place: Place,
    pub how: How<'a>,
}

#[derive(Clone, Copy)]
pub enum How<'a> {
    Assigned(&'a [Term]),
    /// In part, or by way of a field that shares its storage.
    Changed(&'a [Term]),
    /// From the same field of another structure.
    Copied(Slot),
    /// Its whole structure is replaced by something whose fields are not known.
    Overwritten,
    Cleared,
    Initial(Term),
    /// A channel, and the variable's place among its pairs.
    Read(usize, usize),
    /// The same, for a variable that shares storage with the one that is read.
    Overlaid(usize, usize),
    /// One of the results of the step's SQL statement.
    Selected(&'a Query, usize),
    /// Passed to a call that may change it, or its address is taken.
    Passed,
    /// The result of the step's call.
    Returned,
    /// Its place in the parameter list.
    Parameter(usize),
    DataArea(&'a Expr),
    /// It is part of the program's status.
    Status,
    /// Its storage may be filled by way of something else.
    Shared,
}

impl<'a> Program<'a> {
    /// Those that name the variable itself, or read a record into it.
    pub fn own_gives(&self, slot: Slot) -> Vec<Give<'a>> {
        let mut gives = self.gives().direct.get(&slot).cloned().unwrap_or_default();
        for &(index, pair) in self.channels.carrying.get(&slot).into_iter().flatten() {
            let channel = &self.channels.list[index];
            let file = &self.files.list[channel.file];
            let place = |at: At| self.steps.get(at).unwrap_or(&self.steps[file.at]).place;
            let reads = channel.reads.iter().filter(|_| !file.is_screen() || channel.pairs[pair].typed_in);
            gives.extend(reads.map(|&at| Give { at, place: place(at), how: How::Read(index, pair) }));
        }
        gives
    }

    /// With its first value, and all that is given to storage that it shares.
    pub fn gives_of(&self, slot: Slot) -> Vec<Give<'a>> {
        let mut gives = self.own_gives(slot);
        let initial = |group: &Group, term: Term| Give {
            at: self.entry(group.at),
            place: self.steps[group.at].place,
            how: How::Initial(term),
        };
        if let Some(group) = self.group(slot) {
            gives.extend(group.declared.initial.map(|term| initial(group, term)));
            gives.extend(group.names().flat_map(|name| self.own_gives(group.field(name))).map(shared));
        }
        if let Some(group) = self.parent(slot) {
            gives.extend(group.subfield(slot.name).and_then(|own| own.initial).map(|term| initial(group, term)));
            gives.extend(
                self.own_gives(group.slot).into_iter().filter_map(|give| self.through_group(give, group, slot.name)),
            );
            // A structure inside another can be filled as a whole.
            let outer = slot.name.as_str().rmatch_indices('.').map(|(end, _)| Name::new(&slot.name.as_str()[..end]));
            let filled = outer.flat_map(|name| self.own_gives(group.field(name)));
            gives.extend(filled.map(|give| Give { how: How::Overwritten, ..give }));
            let neighbours = self.overlapping(group, slot.name).into_iter();
            gives.extend(neighbours.flat_map(|other| self.own_gives(group.field(other))).map(shared));
        }
        gives
    }

    /// What a give to a whole structure does to one of its fields.
    fn through_group(&self, give: Give<'a>, group: &Group, name: Name) -> Option<Give<'a>> {
        let source = |terms: &[Term]| match terms {
            [Term::Name(other)] => {
                self.group(self.slot(give.at, *other)).filter(|other| other.names().next().is_some())
            }
            _ => None,
        };
        let how = match give.how {
            How::Assigned(terms) | How::Changed(terms) => {
                let by_name = matches!(self.steps[give.at].action, Action::Assign(_, _, Assignment::Corresponding));
                let blanked = matches!(terms, [Term::Special(_)]);
                match source(terms) {
                    Some(other) if by_name => How::Copied(other.field(other.names().find(|&own| own == name)?)),
                    Some(other) if other.names().eq(group.names()) => How::Copied(other.field(name)),
                    _ if blanked => How::Cleared,
                    _ => How::Overwritten,
                }
            }
            How::Selected(query, first) => How::Selected(query, first + group.names().position(|own| own == name)?),
            How::Returned => How::Overwritten,
            How::Read(channel, pair) => How::Overlaid(channel, pair),
            how => how,
        };
        Some(Give { how, ..give })
    }

    /// Where the variables declared at a step come into being.
    pub fn entry(&self, at: At) -> At {
        self.scope(at).map_or(self.start(), |entry| entry as At)
    }

    pub fn gives(&self) -> &Gives<'a> {
        self.gives.get_or_init(|| {
            let mut gives = Gives::default();
            for (at, step) in self.steps.iter().enumerate() {
                if let Action::Sql(query) = step.action
                    && let Some(Cursor::Declare(name)) = query.cursor
                {
                    gives.cursors.insert(name, (at, query));
                }
                let when = if matches!(step.action, Action::Parameters(_)) { self.entry(at) } else { at };
                self.each_give(at, &mut |slot, how| {
                    gives.direct.entry(slot).or_default().push(Give { at: when, place: step.place, how })
                });
            }
            self.each_supplied(&mut |slot, give| gives.direct.entry(slot).or_default().push(give));
            self.share_redefined(&mut gives);
            gives
        })
    }

    /// What is given to a COBOL record is given to those that share its storage.
    fn share_redefined(&self, gives: &mut Gives<'a>) {
        let mut sharing: std::collections::BTreeMap<Name, Vec<&Group>> = Default::default();
        for group in &self.symbols.groups {
            let Some(name) = group.declared.redefines else { continue };
            sharing
                .entry(name)
                .or_insert_with(|| self.group(self.slot(group.at, name)).into_iter().collect())
                .push(group);
        }
        for records in sharing.values().filter(|records| records.len() <= SHARING_LIMIT) {
            let own = |group: &&Group| -> Vec<Give<'a>> {
                let slots = group.names().map(|name| group.field(name)).chain([group.slot]);
                slots.filter_map(|slot| gives.direct.get(&slot)).flatten().copied().map(shared).collect()
            };
            let given: Vec<Vec<Give>> = records.iter().map(own).collect();
            for (index, record) in records.iter().enumerate() {
                let others = given.iter().enumerate().filter(|(other, _)| *other != index);
                gives.direct.entry(record.slot).or_default().extend(others.flat_map(|(_, given)| given));
            }
        }
    }

    fn each_give(&self, at: At, add: &mut dyn FnMut(Slot, How<'a>)) {
        let slot = |name| self.slot(at, name);
        for call in self.calls_at(at, self.steps[at].action) {
            call.changed.into_iter().for_each(|name| add(slot(name), How::Passed));
        }
        for address in terms::expressions(self.steps[at].action).flat_map(|terms| terms.windows(3)) {
            if let [Term::Builtin(function), _, Term::Name(name)] = *address
                && function == "%ADDR"
            {
                add(slot(name), How::Passed);
            }
        }
        match self.steps[at].action {
            Action::Assign(name, spared, Assignment::Clear) => {
                add(slot(*name), How::Cleared);
                let Some((file, format)) = self.file_named(at, *name) else { return };
                let formats = self.files.list[file].record.iter().flat_map(|record| &record.formats);
                let keys = formats.flat_map(|format| &format.keys).filter(|_| !spared.is_empty());
                let cleared =
                    self.channels.list.iter().filter(|channel| {
                        channel.file == file && (channel.format == format || channel.format.is_none())
                    });
                let pairs = cleared.flat_map(|channel| &channel.pairs);
                pairs
                    .filter(|pair| keys.clone().all(|key| key.field != pair.field))
                    .for_each(|pair| add(pair.slot, How::Cleared));
            }
            Action::Assign(name, value, Assignment::Partial) => add(slot(*name), How::Changed(value)),
            Action::Assign(name, value, _) => add(slot(*name), How::Assigned(value)),
            Action::Parameters(names) => {
                names.iter().enumerate().for_each(|(index, &name)| add(slot(name), How::Parameter(index)))
            }
            Action::Call(call) => call.result.into_iter().for_each(|name| add(slot(name), How::Returned)),
            Action::DataArea(RefKind::Read, name) => {
                self.data_areas(at, *name).into_iter().for_each(|(variable, area)| add(variable, How::DataArea(area)));
            }
            Action::Refer(refer) if refer.kind == RefKind::Read => {
                if let Some([Term::Name(name)]) = refer.value.as_deref() {
                    add(slot(*name), How::DataArea(&refer.target));
                }
            }
            Action::Io(io) if io.operation == IoKind::Read => {
                // What is read into a structure that matches no known field still replaces it.
                let unmatched = |buffer: &Slot| {
                    self.group(*buffer).is_none_or(|group| {
                        group.names().all(|name| !self.channels.carrying.contains_key(&group.field(name)))
                    })
                };
                io.buffer.map(slot).filter(unmatched).into_iter().for_each(|buffer| add(buffer, How::Overwritten));
            }
            Action::Sql(query) => {
                let mut index = 0;
                for target in query.into.iter().map(|&name| slot(name)) {
                    add(target, How::Selected(query, index));
                    index += self.group(target).map_or(1, |group| group.names().count().max(1));
                }
                let arguments = query.calls.iter().flat_map(|call| &call.arguments).filter(|value| value.plain);
                for operand in arguments.flat_map(|value| &value.operands) {
                    if let Operand::Host(name) = operand {
                        add(slot(*name), How::Passed);
                    }
                }
            }
            _ => {}
        }
    }

    /// The variables that an IN or OUT moves, each with its data area.
    pub fn data_areas(&self, at: At, name: Name) -> Vec<(Slot, &'a Expr)> {
        let wanted = (name != "*DTAARA" && name != "*NAMVAR").then(|| self.slot(at, name));
        let tied = self.symbols.groups.iter().flat_map(|group| {
            let parts = group.declared.subfields.iter().map(|part| (group.field(part.name), &part.data_area));
            parts.chain([(group.slot, &group.declared.data_area)])
        });
        tied.filter_map(|(slot, area)| Some((slot, area.as_ref()?)))
            .filter(|(slot, _)| wanted.is_none_or(|wanted| wanted == *slot))
            .collect()
    }
}

/// A give to storage that a variable shares only part of.
fn shared(give: Give) -> Give {
    let how = match give.how {
        How::Assigned(terms) | How::Changed(terms) => How::Changed(terms),
        How::Read(channel, pair) => How::Overlaid(channel, pair),
        How::Passed | How::Status | How::Shared => give.how,
        _ => How::Changed(&[]),
    };
    Give { how, ..give }
}

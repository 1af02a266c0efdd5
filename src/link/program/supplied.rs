//! Storage that gets a value with no statement that names it.

use super::Program;
use super::gives::{Give, How};
use super::symbols::{Group, Slot};
use crate::lang::form::{Action, Term};
use crate::link::expand::At;

impl<'a> Program<'a> {
    /// Data areas and what modules share aside, it matters only where the storage is also a file's field.
    pub fn each_supplied(&self, add: &mut dyn FnMut(Slot, Give<'a>)) {
        let mut changing: Option<Vec<At>> = None;
        for group in self.symbols.groups.iter().filter(|_| self.is_rpg()) {
            let (declared, entry) = (group.declared, self.entry(group.at));
            let give = |at, how| Give { at, place: self.steps[group.at].place, how };
            if let Some(area) = declared.data_area.as_ref().filter(|_| declared.automatic) {
                // Structures with no name have one slot between them.
                let fields = group.names().filter(|_| declared.name.is_empty()).map(|name| group.field(name));
                for slot in fields.chain(Some(group.slot).filter(|slot| !slot.name.is_empty())) {
                    add(slot, give(entry, How::DataArea(area)));
                }
            }
            for slot in if declared.shared { vec![group.slot] } else { self.carried(group) } {
                if declared.status {
                    add(slot, give(entry, How::Status));
                } else if declared.shared || declared.based {
                    let steps = changing.get_or_insert_with(|| self.calling_steps());
                    steps.iter().chain([&entry]).for_each(|&at| add(slot, give(at, How::Shared)));
                } else if self.starts_through_another(group, slot) {
                    add(slot, give(entry, How::Shared));
                }
            }
        }
        for (index, file) in self.files.list.iter().enumerate() {
            for slot in file.own.feedback.iter().map(|&name| self.slot(file.at, name)) {
                let own = self.channels.accesses.iter().filter(|one| self.channels.list[one.channel].file == index);
                let place = self.steps[file.at].place;
                for slot in self.group(slot).map_or(vec![slot], |group| self.carried(group)) {
                    let steps = own.clone().map(|access| access.at).chain([self.entry(file.at)]);
                    steps.for_each(|at| add(slot, Give { at, place, how: How::Shared }));
                }
            }
        }
    }

    /// The variable and those of its fields that pass to or from a file.
    fn carried(&self, group: &Group) -> Vec<Slot> {
        let slots = group.names().map(|name| group.field(name)).chain([group.slot]);
        slots.filter(|slot| self.channels.carrying.contains_key(slot)).collect()
    }

    /// Where other code gets a turn.
    fn calling_steps(&self) -> Vec<At> {
        let calls = |&at: &At| {
            let action = self.steps[at].action;
            matches!(action, Action::Return(_)) || !self.calls_at(at, action).is_empty()
        };
        (0..self.steps.len()).filter(calls).collect()
    }

    /// Its first value is written on a field that shares its bytes, or in the file that describes it.
    fn starts_through_another(&self, group: &Group, slot: Slot) -> bool {
        let has_value = |name| group.subfield(name).is_some_and(|own| own.initial.is_some());
        let any_has = group.subfields.iter().any(|own| own.initial.is_some());
        if slot == group.slot {
            return any_has;
        }
        let from_file = matches!(group.declared.initial, Some(Term::Special(word)) if word == "*EXTDFT");
        !has_value(slot.name) && (from_file || any_has && self.overlapping(group, slot.name).into_iter().any(has_value))
    }
}

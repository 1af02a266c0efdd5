//! The references that a program makes through the files that it declares.

use super::Program;
use super::overrides::Overrides;
use crate::domain::{Doubt, Name, RefKind, Reference};
use crate::lang::form::{Action, Device, IoKind, Term};
use crate::link::Linked;
use crate::link::expand::{At, Step};

impl Program<'_> {
    pub fn row_operations(&self, overrides: &Overrides, out: &mut Linked) {
        let mut used = vec![false; self.files.list.len()];
        let openings = self.opening_steps();
        let mut each = |kind, index: usize, at: At, place, written: Name, format| {
            let file = &self.files.list[index];
            for &to in self.opened(index) {
                let mut via = vec![written, file.own.name];
                via.dedup();
                via.retain(|&name| to.is_none_or(|to| to.name != name));
                let writable = file.spec.can_add || file.spec.can_update;
                let mut reference = Reference { via, format, writable, ..self.reference(kind, to, at, place) };
                reference.doubt = reference.doubt.or(self.is_conditional(file.at).then_some(Doubt::Conditional));
                let is_handed_on = kind == RefKind::Declare && self.is_handed_on(index);
                let is_handled = file.spec.handled && kind.touches_rows();
                reference.doubt = reference
                    .doubt
                    .or(is_handed_on.then_some(Doubt::HandedOn))
                    .or(is_handled.then_some(Doubt::Intercepted));
                let opening = if openings[index].is_empty() { &[at][..] } else { &openings[index] };
                if opening != [self.start()] {
                    self.apply(overrides, opening, &mut reference);
                    let literal = file.own.opens.as_ref().and_then(|opens| self.constant_name(file.at, opens));
                    if let Some(named) = literal.or(to.map(|to| to.name.into())) {
                        self.doubt_if_copied(named, opening, &mut reference);
                    }
                }
                // The file that describes it is the likeliest one to be opened.
                if to.is_none() && kind.touches_rows() && file.record.is_some() {
                    out.references.push(Reference {
                        kind: RefKind::Mention,
                        to: Some(file.described),
                        via: reference.via.iter().copied().filter(|&name| name != file.described.name).collect(),
                        writable: kind.is_write(),
                        doubt: Some(Doubt::UnknownFile),
                        ..reference.clone()
                    });
                }
                out.references.push(reference);
            }
        };
        for access in &self.channels.accesses {
            let channel = &self.channels.list[access.channel];
            for file in self.declarations_of(channel.file) {
                used[file] = true;
                if let Some(kind) = row_kind(access.operation).filter(|_| self.files.list[file].is_disk()) {
                    each(kind, file, access.at, access.place, access.written, channel.format);
                }
            }
        }
        for (index, file) in
            self.files.list.iter().enumerate().filter(|(_, file)| !file.own.template && !file.own.passed)
        {
            let guessed = self.files.guesses.values().any(|files| files.contains(&index));
            let may_be_passed =
                self.files.list.iter().any(|other| other.own.passed && other.spec.name == file.spec.name);
            let kind = match file.device {
                Device::Screen => RefKind::Display,
                Device::Printer => RefKind::Print,
                Device::Disk | Device::Unknown if !used[index] && !guessed && !may_be_passed => RefKind::Declare,
                _ => continue,
            };
            each(kind, index, file.at, self.steps[file.at].place, file.own.name, None);
        }
    }

    /// A file with no operation still serves as an argument, or is opened to learn its number of rows.
    fn is_handed_on(&self, index: usize) -> bool {
        let own = self.files.list[index].own;
        let passes = |(at, step): (At, &Step)| {
            let calls = self.calls_at(at, step.action);
            calls.iter().flat_map(|call| &call.arguments).any(|argument| *argument == [Term::Name(own.name)])
        };
        !own.feedback.is_empty() || self.steps.iter().enumerate().any(passes)
    }

    pub fn unknown_format(&self, at: At, name: Name, operation: IoKind, out: &mut Linked) {
        let (Some(kind), None) = (row_kind(operation), self.file_named(at, name)) else { return };
        let guesses = self.files.guesses.get(&name).map_or(&[][..], Vec::as_slice);
        let on_disk: Vec<usize> = guesses.iter().copied().filter(|&index| self.files.list[index].is_disk()).collect();
        if on_disk.is_empty() && !guesses.is_empty() {
            return;
        }
        let place = self.steps[at].place;
        let doubtful = |kind, to| Reference {
            via: vec![name],
            doubt: Some(Doubt::UnknownFormat),
            ..self.reference(kind, to, at, place)
        };
        let why = format!("record format {name}, whose file is not known");
        out.references.push(Reference { label: Some(why.into()), ..doubtful(kind, None) });
        let files = on_disk.into_iter().flat_map(|index| self.opened(index)).flatten();
        out.references.extend(
            files.map(|&file| Reference { writable: kind.is_write(), ..doubtful(RefKind::Mention, Some(file)) }),
        );
    }

    /// RPG opens a file at each OPEN, or else as its program or procedure starts. Other languages get none.
    fn opening_steps(&self) -> Vec<Vec<At>> {
        let mut steps = vec![Vec::new(); self.files.list.len()];
        for (at, step) in self.steps.iter().enumerate() {
            if let Action::Open(name) = *step.action
                && let Some((file, _)) = self.file_named(at, name)
            {
                steps[file].push(at);
            }
        }
        for (file, steps) in self.files.list.iter().zip(&mut steps) {
            if self.is_rpg() && steps.is_empty() && !file.own.passed {
                steps.push(self.entry(file.at));
            }
        }
        steps
    }
}

fn row_kind(operation: IoKind) -> Option<RefKind> {
    match operation {
        IoKind::Read | IoKind::Position => Some(RefKind::Read),
        IoKind::Write => Some(RefKind::Insert),
        IoKind::Update => Some(RefKind::Update),
        IoKind::Delete => Some(RefKind::Delete),
        IoKind::Converse => None,
    }
}

//! Each operation on a file, and which of the program's variables go with which of the file's fields.

use rustc_hash::FxHashMap;

use super::files::Declared;
use super::overlays::laid_out;
use super::symbols::{Slot, program_name};
use super::{Program, terms};
use crate::domain::{Field, Name, Place};
use crate::lang::form::{Action, InputPlace, Io, IoKind, Output, OutputField, OutputMode, Position, Term};
use crate::link::expand::At;

#[derive(Default)]
pub struct Channels<'a> {
    pub list: Vec<Channel>,
    pub accesses: Vec<Access<'a>>,
    /// The channels that each variable travels through, with its place among their pairs.
    pub carrying: FxHashMap<Slot, Vec<(usize, usize)>>,
    known: FxHashMap<(usize, Option<Name>, Option<Slot>), usize>,
}

/// One way for values to pass between the program and a file.
pub struct Channel {
    pub file: usize,
    pub format: Option<Name>,
    pub pairs: Vec<Pair>,
    /// Constants that an output record holds.
    pub constants: Vec<(Term, Name, Place)>,
    /// Some of what passes could not be matched with a field.
    pub has_unknown: bool,
    /// Where it brings values in.
    pub reads: Vec<At>,
}

#[derive(Clone, Copy)]
pub struct Pair {
    pub slot: Slot,
    pub field: Name,
    pub typed_in: bool,
    /// They are the same bytes, and not merely overlapping ones.
    pub exact: bool,
    /// The output specification that names it.
    pub listed_at: Option<Place>,
}

pub struct Access<'a> {
    /// The program's start for what the cycle does.
    pub at: At,
    pub place: Place,
    pub operation: IoKind,
    pub channel: usize,
    /// The name on the line.
    pub written: Name,
    pub keys: Vec<&'a [Term]>,
    /// The only fields that an update changes.
    pub only: Vec<Slot>,
}

impl<'a> Program<'a> {
    pub fn open_channels(&mut self) {
        let mut excepts: FxHashMap<Name, Vec<At>> = FxHashMap::default();
        for (at, step) in self.steps.iter().enumerate() {
            if let Action::Except(name) = step.action {
                excepts.entry(*name).or_default().push(at);
            }
        }
        for at in 0..self.steps.len() {
            let (place, start) = (self.steps[at].place, self.start());
            match self.steps[at].action {
                Action::Io(io) => self.access(at, place, io, at),
                Action::File(file) if file.cycle => self.access(start, place, &Io::new(IoKind::Read, file.name), at),
                Action::Output(output) => {
                    let times =
                        output.except.map_or(vec![start], |name| excepts.get(&name).cloned().unwrap_or_default());
                    self.output(at, output, &times);
                }
                _ => {}
            }
        }
    }

    /// `named_at` is the step whose procedure the names belong to.
    fn access(&mut self, at: At, place: Place, io: &Io, named_at: At) {
        let Some((file, format)) = self.file_named(named_at, io.target) else { return };
        let buffer = io.buffer.map(|name| self.slot(at, name));
        let channel = match self.channels.known.get(&(file, format, buffer)) {
            Some(&channel) => channel,
            None => {
                let (pairs, has_unknown) = self.pairs(file, format, buffer);
                self.channels.known.insert((file, format, buffer), self.channels.list.len());
                self.add_channel(Channel { file, format, pairs, constants: Vec::new(), has_unknown, reads: Vec::new() })
            }
        };
        if matches!(io.operation, IoKind::Read | IoKind::Converse) {
            self.channels.list[channel].reads.push(at);
        }
        let only = io.fields.iter().map(|&name| self.slot(at, name)).collect();
        let access =
            Access { at, place, operation: io.operation, channel, written: io.target, keys: self.keys(at), only };
        self.channels.accesses.push(access);
    }

    pub fn keys(&self, at: At) -> Vec<&'a [Term]> {
        let Some(Action::Io(io)) = self.steps.get(at).map(|step| step.action) else { return Vec::new() };
        let list = match io.key[..] {
            [Term::Name(name)] => self.symbols.key_lists.get(&self.slot(at, name)).copied(),
            _ => None,
        };
        terms::list(terms::bare(list.unwrap_or(&io.key)))
    }

    fn add_channel(&mut self, channel: Channel) -> usize {
        let index = self.channels.list.len();
        for (position, pair) in channel.pairs.iter().enumerate() {
            self.channels.carrying.entry(pair.slot).or_default().push((index, position));
        }
        self.channels.list.push(channel);
        index
    }

    fn pairs(&self, index: usize, format: Option<Name>, buffer: Option<Slot>) -> (Vec<Pair>, bool) {
        let file = &self.files.list[index];
        let undescribed = !file.is_described();
        let pair = |slot, field: &Field, exact| Pair {
            slot,
            field: field.name,
            typed_in: field.typed_in,
            exact,
            listed_at: None,
        };
        let by_position =
            |slot, position| lying_at(file, position).into_iter().map(move |(field, exact)| pair(slot, field, exact));
        let Some(buffer) = buffer else {
            let mut pairs = Vec::new();
            for field in file.fields(format).filter(|_| file.spec.external) {
                let renames = file.spec.inputs.iter().find(|input| {
                    matches!(input.place, InputPlace::Field(name) if name == field.name)
                        && self
                            .file_named(file.at, input.record)
                            .is_none_or(|(own, of)| own == index && (format.is_none() || of.is_none() || of == format))
                });
                let name = renames
                    .map_or_else(|| program_name(field, file.spec.prefix, file.spec.alias), |input| input.variable);
                pairs.push(pair(self.slot(file.at, name), field, true));
            }
            for input in &file.spec.inputs {
                if let InputPlace::At(position) = input.place {
                    pairs.extend(by_position(self.slot(file.at, input.variable), position));
                }
            }
            return (pairs, undescribed);
        };
        let Some(group) = self.group(buffer).filter(|group| group.names().next().is_some()) else {
            return (Vec::new(), true);
        };
        if let Some(external) = &group.external {
            let fields: FxHashMap<Name, &Field> = file.fields(format).map(|field| (field.name, field)).collect();
            let matched = external
                .fields
                .iter()
                .filter_map(|(own, name, _)| Some(pair(group.field(*own), fields.get(name)?, true)));
            let pairs: Vec<Pair> = matched.collect();
            let unmatched = pairs.len() < external.fields.len() || pairs.is_empty();
            return (pairs, undescribed || unmatched);
        }
        let placed = group
            .subfields
            .iter()
            .filter_map(|subfield| Some(by_position(group.field(subfield.name), subfield.position?)));
        let pairs: Vec<Pair> = placed.flatten().collect();
        let unplaced = pairs.is_empty() || group.subfields.iter().any(|subfield| subfield.position.is_none());
        (pairs, undescribed || unplaced)
    }

    fn output(&mut self, at: At, output: &Output, times: &[At]) {
        let Some((file, format)) = self.file_named(at, output.target) else { return };
        let (all, has_unknown) = self.pairs(file, format, None);
        let mut channel =
            Channel { file, format, pairs: Vec::new(), constants: Vec::new(), has_unknown, reads: Vec::new() };
        for field in &output.fields {
            self.output_field(at, field, &all, &mut channel);
        }
        let spec = self.files.list[file].spec;
        let operation = match output.mode {
            OutputMode::Delete => IoKind::Delete,
            OutputMode::Plain if spec.can_update => IoKind::Update,
            _ => IoKind::Write,
        };
        let channel = self.add_channel(channel);
        for &time in times {
            let place = self.steps.get(time).unwrap_or(&self.steps[at]).place;
            let (keys, only) = Default::default();
            self.channels.accesses.push(Access {
                at: time,
                place,
                operation,
                channel,
                written: output.target,
                keys,
                only,
            });
        }
    }

    fn output_field(&self, at: At, field: &OutputField, all: &[Pair], channel: &mut Channel) {
        let file = &self.files.list[channel.file];
        let place = self.steps[at].place.member.at(field.span);
        let term = self.constant(at, field.value);
        let slot = if let Term::Name(name) = term { Some(self.slot(at, name)) } else { None };
        if file.spec.external {
            let everything = matches!(term, Term::Special(word) if word == "*ALL");
            return channel.pairs.extend(all.iter().filter(|pair| everything || Some(pair.slot) == slot));
        }
        let length = match (term, slot) {
            (Term::Text(text), _) => Some(text.chars().count().max(1) as u32),
            (_, Some(slot)) => self.length(slot).or(field.length),
            _ => None,
        };
        let position = field.end.map(|to| Position { from: (to + 1).saturating_sub(length.unwrap_or(1)), to });
        let fields = position.map(|position| lying_at(file, position)).unwrap_or_default();
        channel.has_unknown |= fields.is_empty();
        for (target, exact) in fields {
            let exact = exact || length.is_none() && ends_at(file, target.name) == field.end;
            match slot {
                Some(slot) => channel.pairs.push(Pair {
                    slot,
                    field: target.name,
                    typed_in: false,
                    exact,
                    listed_at: Some(place),
                }),
                None => {
                    channel.constants.push((if exact { term } else { Term::Name(Name::default()) }, target.name, place))
                }
            }
        }
    }

    fn length(&self, slot: Slot) -> Option<u32> {
        let inputs = self.files.list.iter().flat_map(|file| &file.spec.inputs);
        let from_input = inputs.filter(|input| input.variable == slot.name).find_map(|input| match input.place {
            InputPlace::At(position) => Some(position),
            InputPlace::Field(_) => None,
        });
        let position = from_input.or_else(|| self.parent(slot)?.subfield(slot.name)?.position);
        let whole = || {
            self.group(slot).and_then(|group| {
                group.declared.length.or(group.subfields.iter().filter_map(|part| Some(part.position?.to)).max())
            })
        };
        position.map(|position| (position.to + 1).saturating_sub(position.from)).or_else(whole)
    }
}

/// The file's fields with their bytes, as far as those are known.
fn positions<'f>(file: &'f Declared) -> impl Iterator<Item = (&'f Field, Position)> {
    let single = file.record.iter().filter(|record| record.formats.len() == 1 && file.is_disk());
    laid_out(single.flat_map(|record| record.fields()))
}

/// The fields that share a byte with `position`, each with whether it is exactly that.
fn lying_at<'f>(file: &'f Declared, position: Position) -> Vec<(&'f Field, bool)> {
    let overlapping = positions(file).filter(|(_, own)| own.overlaps(position));
    overlapping.map(|(field, own)| (field, own == position)).collect()
}

fn ends_at(file: &Declared, name: Name) -> Option<u32> {
    positions(file).find(|(field, _)| field.name == name).map(|(_, position)| position.to)
}

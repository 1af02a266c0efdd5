//! Which fields a program sets with record-level writes. A field is set when a value that the
//! program gave it can still be there as the row is written; what was merely read back is not.

use super::Program;
use super::channels::{Access, Channel, Pair};
use super::gives::{Give, How};
use super::reaching::{Purpose, Reached};
use super::sources::Trail;
use super::symbols::Group;
use crate::domain::{Column, Doubt, FieldUse, Handle, Means, Name, Origin, Place, Role, Setting, Source};
use crate::lang::form::{Action, IoKind, Term};
use crate::link::Linked;
use crate::link::expand::At;

impl<'a> Program<'a> {
    pub fn settings(&self, out: &mut Linked) {
        let is_row_write = |access: &&Access| {
            matches!(access.operation, IoKind::Write | IoKind::Update)
                && self.files.list[self.channels.list[access.channel].file].is_disk()
        };
        let mut writes: Vec<&Access> = self.channels.accesses.iter().filter(is_row_write).collect();
        writes.sort_by_key(|access| (access.channel, access.operation == IoKind::Update));
        for alike in writes.chunk_by(|a, b| (a.channel, a.operation, &a.only) == (b.channel, b.operation, &b.only)) {
            let channel = &self.channels.list[alike[0].channel];
            for field_use in self.set_by(alike, channel) {
                self.note(channel.file, field_use, out);
            }
        }
        self.trigger_rows(out);
    }

    pub fn note(&self, file: usize, field_use: FieldUse, out: &mut Linked) {
        let each = |file: &Handle| (self.object.handle(), *file, field_use.clone());
        out.field_uses.extend(self.declarations_of(file).flat_map(|file| self.opened(file)).flatten().map(each));
    }

    fn set_by(&self, writes: &[&Access], channel: &Channel) -> Vec<FieldUse> {
        let first = writes[0];
        let is_update = first.operation == IoKind::Update;
        let purpose = if is_update { Purpose::Update(channel.file) } else { Purpose::Insert(channel.file) };
        let steps: Vec<At> = writes.iter().map(|access| access.at).collect();
        let mut uses = Vec::new();
        let outright = |term: Term, field, place| {
            let mut trail = Trail::default();
            self.follow_terms(&[term], first.at, place, true, &mut trail);
            self.set(field, first.at, place, setting(Means::Assignment, first.place, trail.sources))
        };
        uses.extend(channel.constants.iter().map(|&(term, field, place)| outright(term, field, place)));
        for pair in channel.pairs.iter().filter(|pair| first.only.is_empty() || first.only.contains(&pair.slot)) {
            let gives = self.gives_of(pair.slot);
            if let (Some(place), []) = (pair.listed_at, &gives[..]) {
                uses.push(outright(Term::Name(pair.slot.name), pair.field, place));
            }
            if gives.iter().all(|give| self.is_read_back(*give, channel, pair)) {
                continue;
            }
            for reached in self.reaching(pair.slot, &steps, purpose) {
                let write = writes.iter().find(|access| access.at == reached.reaches).unwrap_or(&first);
                uses.extend(self.set_from(&reached, channel, pair, write));
            }
        }
        // A file with no source may share field names with this one.
        let fills_unseen = |other: &Channel| {
            let file = &self.files.list[other.file];
            file.spec.external && file.record.is_none() && !other.reads.is_empty()
        };
        // So may a structure that fills itself and takes its fields from a file with no source.
        let is_unseen = |group: &Group| {
            (group.declared.status || group.declared.automatic)
                && !group.qualified
                && group.external.as_ref().is_some_and(|external| external.fields.is_empty())
        };
        if channel.has_unknown
            || self.symbols.groups.iter().any(is_unseen)
            || self.channels.list.iter().any(fills_unseen)
        {
            let unknown =
                Setting { doubt: Some(Doubt::UnknownFields), ..setting(Means::Assignment, first.place, Vec::new()) };
            uses.push(self.set(Name::default(), first.at, first.place, unknown));
        }
        uses
    }

    fn is_read_back(&self, give: Give, channel: &Channel, pair: &Pair) -> bool {
        let (read, index) = match give.how {
            How::Read(read, index) => (read, index),
            How::Overlaid(read, _) => return self.reads_rows_of(read, channel.file),
            _ => return false,
        };
        let physical = |file: usize, name| {
            let file = &self.files.list[file];
            file.record.as_ref().and_then(|record| record.field(name)).map(|field| field.physical(file.described).field)
        };
        let other = &self.channels.list[read];
        let same_field = physical(other.file, other.pairs[index].field) == physical(channel.file, pair.field);
        self.reads_rows_of(read, channel.file) && (same_field || !pair.exact)
    }

    fn set_from(&self, reached: &Reached<'a>, channel: &Channel, pair: &Pair, write: &Access) -> Option<FieldUse> {
        let give = reached.give;
        let is_update = write.operation == IoKind::Update;
        let in_same_routine = self.routine_of(give.at) == self.routine_of(write.at);
        let (means, doubt) = match give.how {
            _ if self.is_read_back(give, channel, pair) => return None,
            // Blanks and zeros are what a new row has anyway.
            How::Cleared if !is_update => return None,
            How::Cleared if !in_same_routine => (Means::Assignment, Some(Doubt::MayNotReach)),
            How::Initial(_) if is_update && pair.listed_at.is_none() => return None,
            How::Read(read, _) | How::Overlaid(read, _)
                if self.files.list[self.channels.list[read].file].is_screen() =>
            {
                (Means::Screen, None)
            }
            How::Read(..) | How::Overlaid(..) => {
                (Means::Copy, (is_update && pair.listed_at.is_none()).then_some(Doubt::MayNotReach))
            }
            How::Shared => (Means::Assignment, Some(Doubt::SharedStorage)),
            How::Passed => (Means::Parameter, Some(Doubt::PassedOn)),
            How::Parameter(_) if self.parent(reached.slot).is_some() => (Means::Parameter, Some(Doubt::WholeRecord)),
            How::Parameter(_) => (Means::Parameter, None),
            How::Overwritten => (Means::Assignment, Some(Doubt::WholeRecord)),
            _ => (Means::Assignment, None),
        };
        let mut trail = Trail::default();
        let exact = pair.exact && reached.is_whole && !self.is_shifted(give, channel, pair);
        self.follow_give(reached.slot, give, exact, &mut trail);
        self.drop_cut_values(&mut trail.sources, channel, pair);
        let is_own = |source: &Source| matches!(source.origin, Origin::Field(column) if self.is_own_field(column, channel, pair.field));
        // Saved and put back is not set.
        if is_update && !trail.sources.is_empty() && trail.sources.iter().all(|source| source.exact && is_own(source)) {
            return None;
        }
        trail.sources.retain(|source| !is_own(source));
        let chosen_by = is_update && !in_same_routine && self.is_key_of(pair, channel.file);
        let astray = (!reached.is_sure || chosen_by).then_some(Doubt::MayNotReach);
        let unfilled = matches!(give.how, How::Copied(_)) && trail.sources.is_empty();
        let doubt = doubt.or(astray).or(self.doubt_about(reached)).or(unfilled.then_some(Doubt::WholeRecord));
        let place = self.typed_at(give).unwrap_or(give.place);
        Some(self.set(pair.field, give.at, place, Setting { doubt, ..setting(means, write.place, trail.sources) }))
    }

    /// Any test may go either way, so in a program that is driven by state variables everything seems
    /// to reach everything. A value that goes straight to a subfile was meant for the screen.
    pub fn doubt_about(&self, reached: &Reached) -> Option<Doubt> {
        let (at, routine) = (reached.give.at, self.routine_of(reached.give.at));
        if matches!(reached.give.how, How::Read(..) | How::Overlaid(..)) || routine == self.routine_of(reached.reaches)
        {
            return None;
        }
        let carriers = self.channels.carrying.get(&reached.slot)?;
        let is_shown = |access: &Access| {
            let channel = &self.channels.list[access.channel];
            let file = &self.files.list[channel.file];
            let is_subfile = channel.format.is_some_and(|format| file.spec.subfiles.contains(&format));
            is_subfile
                && access.operation != IoKind::Converse
                && carriers.iter().any(|(carrier, _)| *carrier == access.channel)
        };
        let later =
            self.channels.accesses.iter().filter(|access| access.at > at && self.routine_of(access.at) == routine);
        later.take(1).any(is_shown).then_some(Doubt::MayNotReach)
    }

    /// The screen's own line for a field that is typed in.
    fn typed_at(&self, give: Give) -> Option<Place> {
        let (How::Read(read, pair) | How::Overlaid(read, pair)) = give.how else { return None };
        let channel = &self.channels.list[read];
        let file = Some(&self.files.list[channel.file]).filter(|file| file.is_screen())?;
        let field =
            file.fields(channel.format).find(|field| field.typed_in && field.name == channel.pairs[pair].field)?;
        Some(field.place.member.at(crate::domain::Span::line(field.place.span.first)))
    }

    fn is_own_field(&self, column: Column, channel: &Channel, field: Name) -> bool {
        let is_read_from = |index: usize| self.opened(self.channels.list[index].file).contains(&Some(column.file));
        column.field == field
            && (0..self.channels.list.len()).any(|index| is_read_from(index) && self.reads_rows_of(index, channel.file))
    }

    fn is_key_of(&self, pair: &Pair, file: usize) -> bool {
        let reads = self.channels.accesses.iter().filter(|access| self.channels.list[access.channel].file == file);
        reads.into_iter().any(|access| {
            access.keys.iter().any(|key| matches!(key, [Term::Name(name)] if self.slot(access.at, *name) == pair.slot))
        })
    }

    /// A trigger can change the row that is on its way to the table.
    fn trigger_rows(&self, out: &mut Linked) {
        for (at, step) in self.steps.iter().enumerate() {
            let Action::Assign(name, value, _) = step.action else { continue };
            let slot = self.slot(at, *name);
            let Some(external) =
                self.parent(slot).filter(|group| group.declared.based).and_then(|group| group.external.as_ref())
            else {
                continue;
            };
            if let Some(&(_, field, _)) = external.fields.iter().find(|field| field.0 == slot.name) {
                let mut trail = Trail::default();
                self.follow_terms(value, at, step.place, true, &mut trail);
                let changed =
                    Setting { doubt: Some(Doubt::TriggerRow), ..setting(Means::Assignment, step.place, trail.sources) };
                out.field_uses.push((self.object.handle(), external.file, self.set(field, at, step.place, changed)));
            }
        }
    }

    pub fn set(&self, field: Name, at: At, place: Place, mut setting: Setting) -> FieldUse {
        if let Some(step) = self.steps.get(at) {
            setting.condition = step.condition.map(|(test, _)| self.steps[test as At].place);
            setting.otherwise = step.condition.is_some_and(|(_, otherwise)| otherwise);
            setting.doubt = setting.doubt.or(step.conditional.then_some(Doubt::Conditional));
        }
        FieldUse { field, place, role: Role::Set(Box::new(setting)) }
    }

    pub fn routine_of(&self, at: At) -> Option<u32> {
        self.steps.get(at)?.routine
    }
}

pub fn setting(means: Means, write: Place, sources: Vec<Source>) -> Setting {
    Setting { means, write, sources, condition: None, otherwise: false, doubt: None }
}

//! Which of the values that a variable is given can still be there at a statement.

use rustc_hash::FxHashSet;

use super::Program;
use super::gives::{Give, How};
use super::symbols::Slot;
use crate::lang::form::{IoKind, Term};
use crate::link::expand::At;

#[derive(Clone, Copy)]
pub struct Reached<'a> {
    pub slot: Slot,
    pub give: Give<'a>,
    /// The statement that it reaches.
    pub reaches: At,
    pub is_sure: bool,
    /// On some path, no part of the variable is changed afterwards.
    pub is_whole: bool,
}

/// What a value is wanted for, which decides whether reading a record replaces it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Use,
    /// To add a row to this file.
    Insert(usize),
    /// To rewrite a row of this file.
    Update(usize),
}

impl<'a> Program<'a> {
    /// For following a value back. `None` once that has had its share of the budget.
    pub fn reaching_use(&self, slot: Slot, at: At) -> Option<Vec<Reached<'a>>> {
        if let Some(known) = self.uses.borrow().get(&(slot, at)) {
            return Some(known.clone());
        }
        let found = (self.budget.get() > self.reserve).then(|| self.reaching(slot, &[at], Purpose::Use))?;
        self.uses.borrow_mut().insert((slot, at), found.clone());
        Some(found)
    }

    /// The gives whose value the variable can still hold at one of these steps.
    pub fn reaching(&self, slot: Slot, steps: &[At], purpose: Purpose) -> Vec<Reached<'a>> {
        let mut found = Vec::new();
        for reached in self.last_gives(slot, steps, purpose) {
            let How::Read(channel, pair) = reached.give.how else {
                found.push(reached);
                continue;
            };
            let (file, field) = (self.channels.list[channel].file, self.channels.list[channel].pairs[pair].field);
            if [Purpose::Insert(file), Purpose::Update(file)].contains(&purpose) || !self.is_work_file(file) {
                found.push(reached);
                continue;
            }
            for access in self
                .channels
                .accesses
                .iter()
                .filter(|access| matches!(access.operation, IoKind::Write | IoKind::Update))
            {
                let channel = &self.channels.list[access.channel];
                for pair in channel.pairs.iter().filter(|pair| channel.file == file && pair.field == field) {
                    let stored = self.last_gives(pair.slot, &[access.at], Purpose::Insert(file));
                    let fresh = |one: &Reached| !matches!(one.give.how, How::Read(other, _) if self.channels.list[other].file == file);
                    found.extend(stored.into_iter().filter(fresh).map(|one| Reached {
                        reaches: reached.reaches,
                        is_sure: one.is_sure && self.doubt_about(&one).is_none(),
                        ..one
                    }));
                }
            }
        }
        found.sort_by_key(|reached| (reached.give.at, !reached.is_sure));
        found.dedup_by_key(|reached| (reached.give.at, reached.give.place));
        found
    }

    fn last_gives(&self, slot: Slot, steps: &[At], purpose: Purpose) -> Vec<Reached<'a>> {
        let mut gives = self.gives_of(slot);
        self.budget.set(self.budget.get().saturating_sub(gives.len()));
        gives.retain(|give| !self.leaves_unchanged(slot, give, purpose));
        if gives.is_empty() {
            return Vec::new();
        }
        // Whatever is read must have been given, and there is no other.
        if let ([give], Purpose::Use) = (&gives[..], purpose) {
            return vec![Reached { slot, give: *give, reaches: steps[0], is_sure: true, is_whole: true }];
        }
        gives.sort_by_key(|give| give.at);

        let replaces = |give| self.replaces(give, purpose);
        let Some(mut found) = self.gives_before(slot, steps, &gives, &replaces) else {
            let unsure = |give| Reached { slot, give, reaches: steps[0], is_sure: false, is_whole: true };
            return gives.into_iter().map(unsure).collect();
        };
        let is_partial = |give: Give| matches!(give.how, How::Changed(_) | How::Overlaid(..));
        if found.iter().any(|one| is_partial(one.give)) && !found.iter().all(|one| is_partial(one.give)) {
            let last = self.gives_before(slot, steps, &gives, &|give| is_partial(give) || replaces(give));
            let whole: FxHashSet<At> = last.iter().flatten().map(|one| one.give.at).collect();
            found.iter_mut().for_each(|one| one.is_whole = whole.contains(&one.give.at));
        }
        found
    }

    /// `gives` are in order. `None` if the program's budget ran out.
    fn gives_before(
        &self,
        slot: Slot,
        steps: &[At],
        gives: &[Give<'a>],
        hides: &dyn Fn(Give<'a>) -> bool,
    ) -> Option<Vec<Reached<'a>>> {
        let mut found = Vec::new();
        let finished = self.walk_back(steps, gives.iter().map(|give| give.at), &mut |visit| {
            let here =
                gives[gives.partition_point(|give| give.at < visit.at)..].iter().take_while(|give| give.at == visit.at);
            let mut hidden = slot.scope == Some(visit.at as u32);
            for &give in here.filter(|give| !visit.is_reset || !matches!(give.how, How::Initial(_) | How::Parameter(_)))
            {
                found.push(Reached { slot, give, reaches: visit.from, is_sure: !visit.earlier_run, is_whole: true });
                hidden |= !self.is_conditional(visit.at) && hides(give);
            }
            hidden
        });
        finished.then_some(found)
    }

    fn replaces(&self, give: Give, purpose: Purpose) -> bool {
        match (give.how, purpose) {
            // Of all that happens at the start, only the cycle's read happens on every turn.
            (How::Read(channel, _), Purpose::Update(file)) if self.reads_rows_of(channel, file) => true,
            _ if give.at == self.start() => false,
            // A failed read is the usual way to learn that a row must be added.
            (How::Read(channel, _), Purpose::Insert(file)) if self.reads_rows_of(channel, file) => false,
            (How::Read(channel, _), _) => self.files.list[self.channels.list[channel].file].is_disk(),
            (How::Changed(_) | How::Overlaid(..) | How::Passed | How::Shared, _) => false,
            _ => true,
        }
    }

    /// A key comes back from a read as it went in.
    fn leaves_unchanged(&self, slot: Slot, give: &Give, purpose: Purpose) -> bool {
        let How::Read(channel, _) = give.how else { return false };
        let own_row = matches!(purpose, Purpose::Update(file) if self.reads_rows_of(channel, file));
        !own_row
            && self
                .keys(give.at)
                .iter()
                .any(|key| matches!(key, [Term::Name(name)] if self.slot(give.at, *name) == slot))
    }

    pub fn reads_rows_of(&self, channel: usize, file: usize) -> bool {
        let read = self.channels.list[channel].file;
        read == file || self.files.list[read].shares_rows(&self.files.list[file])
    }
}

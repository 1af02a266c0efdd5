//! Follows a value back through the program's own variables, to where it enters the program.

use rustc_hash::FxHashSet;

use super::calls::Callee;
use super::gives::{Give, How};
use super::reaching::Reached;
use super::symbols::Slot;
use super::{Program, terms};
use crate::domain::{Class, Column, Name, Origin, Place, Source};
use crate::lang::form::{Action, Term};
use crate::link::expand::At;

/// Through this many assignments at most, and to this many sources.
const DEPTH_LIMIT: usize = 8;
const SOURCE_LIMIT: usize = 24;

#[derive(Default)]
pub struct Trail {
    pub sources: Vec<Source>,
    seen: FxHashSet<(At, Slot, bool, Option<At>)>,
    /// The routines whose result is being followed, each with the calls that it came out of.
    within: Vec<(At, Vec<At>)>,
    /// The variables that the value now being followed goes through.
    pub through: Vec<Slot>,
    /// Where a value comes in that no source stands for.
    gap: Option<Place>,
}

impl Trail {
    pub fn add(&mut self, origin: Origin, place: Place, exact: bool) {
        let source = Source { origin, place, exact };
        let is_new = self.sources.iter().all(|known| known.origin != origin || exact && !known.exact);
        if self.sources.len() >= SOURCE_LIMIT || !exact && matches!(origin, Origin::Value(_)) {
            return self.leave_gap(place);
        }
        self.sources.extend(is_new.then_some(source));
        self.show_gap();
    }

    pub fn calls_of(&self, entry: At) -> Option<&[At]> {
        self.within.iter().rev().find(|(own, _)| *own == entry).map(|(_, calls)| &calls[..])
    }

    fn leave_gap(&mut self, place: Place) {
        self.gap.get_or_insert(place);
        self.show_gap();
    }

    /// A list of literals must not pass for all the values that there are.
    fn show_gap(&mut self) {
        if let Some(place) = self.gap.filter(|_| self.has_only_literals()) {
            self.sources.push(Source { origin: Origin::Unknown, place, exact: false });
        }
    }

    fn has_only_literals(&self) -> bool {
        !self.sources.is_empty() && self.sources.iter().all(|source| matches!(source.origin, Origin::Value(_)))
    }
}

impl<'a> Program<'a> {
    pub fn follow_terms(&self, expression: &[Term], at: At, place: Place, exact: bool, trail: &mut Trail) {
        let mut rest = terms::bare(expression);
        let mut is_first = true;
        while let [term, after @ ..] = rest {
            let (inside, beyond) = terms::parenthesised(after);
            let alone = exact && std::mem::take(&mut is_first) && beyond.is_empty();
            rest = after;
            match self.constant(at, *term) {
                Term::Name(name) | Term::Special(name) if is_system_value(name) => {
                    trail.add(Origin::System(name), place, alone)
                }
                Term::Builtin(name) if is_system_value(name) && inside.is_none_or(<[Term]>::is_empty) => {
                    trail.add(Origin::System(name), place, alone)
                }
                // These tell of a declaration, and not of a value.
                Term::Builtin(name) if ["%SIZE", "%ELEM", "%DECPOS"].contains(&name.as_str()) => {
                    rest = beyond;
                    trail.leave_gap(place);
                }
                Term::Name(name) => {
                    // A call's arguments and an array's subscript choose the value; they are not it.
                    rest = beyond;
                    let calls = self.prototyped(at, name, after, false);
                    calls.iter().for_each(|call| self.follow_result(call.callee, at, place, alone, trail));
                    let slot = self.slot(at, name);
                    // Which element each statement fills is not kept.
                    let is_one_of_several =
                        || matches!(inside, Some([Term::Number(_)])) && self.own_gives(slot).len() > 1;
                    match calls[..] {
                        [] if is_one_of_several() => trail.add(Origin::Unknown, place, false),
                        [] => self.follow_slot(slot, at, alone && inside.is_none(), trail),
                        _ => {}
                    }
                }
                literal => match self.value(at, literal) {
                    Some(value) => self.add_literal(value, place, alone, trail),
                    None => trail.leave_gap(place),
                },
            }
        }
    }

    pub fn follow_slot(&self, slot: Slot, at: At, exact: bool, trail: &mut Trail) {
        let Some(reached) = self.reaching_use(slot, at) else {
            return trail.leave_gap(self.steps.get(at).map(|step| step.place).unwrap_or_default());
        };
        let given_whole = reached
            .iter()
            .all(|one| matches!(one.give.how, How::Overwritten | How::Parameter(_) | How::Passed | How::Shared));
        // A structure shaped like a file and filled from elsewhere, such as a trigger's row, holds that file's data.
        if let Some(group) = self.parent(slot).filter(|_| given_whole)
            && let Some(external) = &group.external
            && let Some(&(_, field, typed_in)) = external.fields.iter().find(|field| field.0 == slot.name)
            && (external.is_screen && typed_in || !external.is_screen && group.declared.based)
        {
            let column = Column { file: external.file, field };
            let origin = if external.is_screen { Origin::Screen(column) } else { Origin::Field(column) };
            return trail.add(origin, self.steps[group.at].place, exact);
        }
        let passed = reached.iter().filter(|one| matches!(one.give.how, How::Passed)).map(|one| one.give.at).max();
        for &one in &reached {
            // What a variable holds before a call fills it is seldom what it holds after.
            let is_placeholder = passed.is_some_and(|call| match one.give.how {
                How::Assigned(&[term]) => one.give.at < call && self.value(one.give.at, term).is_some(),
                how => matches!(how, How::Initial(_)),
            });
            let is_sure = one.is_sure && !self.is_conditional(one.give.at) && self.doubt_about(&one).is_none();
            if !is_sure || is_placeholder || self.is_for_another_call(slot, one.give, at, trail) {
                trail.leave_gap(one.give.place);
                continue;
            }
            let (depth, calls) = (trail.within.len(), self.calls_that_give(one.give, at));
            trail.within.extend(calls);
            self.follow_give(one.slot, one.give, exact && one.is_whole, trail);
            trail.within.truncate(depth);
        }
        if let Some(step) = self.steps.get(at)
            && (reached.is_empty() || trail.has_only_literals() && self.may_be_unset(slot, at, &reached))
        {
            trail.leave_gap(step.place);
        }
    }

    /// Whether some path to a step gives the variable no value.
    fn may_be_unset(&self, slot: Slot, at: At, reached: &[Reached]) -> bool {
        let (entry, mut unset) = (slot.scope.map_or(self.start(), |entry| entry as At), false);
        let finished = self.budget.get() > self.reserve
            && self.walk_back(&[at], reached.iter().map(|one| one.give.at), &mut |visit| {
                let is_given = reached.binary_search_by_key(&visit.at, |one| one.give.at).is_ok();
                unset |= visit.at == entry && !is_given && !visit.is_reset;
                is_given || visit.at == entry
            });
        unset || !finished
    }

    pub fn follow_give(&self, slot: Slot, give: Give<'a>, exact: bool, trail: &mut Trail) {
        if trail.through.len() > DEPTH_LIMIT || trail.sources.len() >= SOURCE_LIMIT {
            return trail.leave_gap(give.place);
        }
        let call = trail.within.last().and_then(|(_, calls)| calls.first().copied());
        if !trail.seen.insert((give.at, slot, exact, call)) {
            return;
        }
        if matches!(give.how, How::Changed(_) | How::Cleared | How::Passed) {
            trail.leave_gap(give.place);
        }
        trail.through.push(slot);
        let Give { at, place, .. } = give;
        match give.how {
            How::Assigned(value) => self.follow_terms(value, at, place, exact, trail),
            How::Changed(value) => self.follow_terms(value, at, place, false, trail),
            How::Initial(term) => self.follow_terms(&[term], at, place, exact, trail),
            How::Copied(other) => self.follow_slot(other, at, exact, trail),
            How::Overwritten | How::Shared => trail.add(Origin::Unknown, place, false),
            How::Status => trail.add(Origin::System(slot.name), place, exact),
            How::Cleared => {}
            How::Read(channel, pair) | How::Overlaid(channel, pair) => {
                let exact = exact && matches!(give.how, How::Read(..));
                let (file, pair) = (self.channels.list[channel].file, self.channels.list[channel].pairs[pair]);
                let origin = if self.files.list[file].is_screen() { Origin::Screen } else { Origin::Field };
                for &file in self.opened(file).iter().flatten() {
                    trail.add(origin(Column { file, field: pair.field }), place, exact && pair.exact);
                }
            }
            How::Selected(query, index) => self.follow_selected(query, index, at, exact, trail),
            How::Returned => self
                .calls_at(at, self.steps[at].action)
                .iter()
                .take(1)
                .for_each(|call| self.follow_result(call.callee, at, place, exact, trail)),
            How::Passed => {
                let passes = |call: &super::calls::Called| call.changed.iter().any(|&name| self.slot(at, name) == slot);
                for call in self.calls_at(at, self.steps[at].action).into_iter().filter(passes) {
                    self.callees(at, call.callee)
                        .into_iter()
                        .flatten()
                        .for_each(|(callee, _)| trail.add(Origin::Callee(callee), place, false));
                }
            }
            How::Parameter(_) => {
                let (mut arguments, mut from_outside) = self.arguments_for(slot, give);
                if let Some(calls) = trail.calls_of(at).filter(|_| !arguments.is_empty()) {
                    arguments.retain(|(call, _)| calls.contains(call));
                    from_outside = false;
                }
                arguments.into_iter().for_each(|(call, argument)| {
                    self.follow_terms(argument, call, self.steps[call].place, exact, trail)
                });
                if from_outside {
                    trail.add(Origin::Parameter(slot.name), place, exact);
                }
            }
            How::DataArea(area) => {
                self.targets(Class::DataArea, area, at)
                    .into_iter()
                    .flatten()
                    .for_each(|area| trail.add(Origin::Store(area), place, false));
            }
        }
        trail.through.pop();
    }

    fn follow_result(&self, callee: Callee, at: At, place: Place, exact: bool, trail: &mut Trail) {
        let Callee::Local(entry) = callee else {
            return self
                .callees(at, callee)
                .into_iter()
                .flatten()
                .for_each(|(object, name)| trail.add(Origin::Result(object, name), place, exact));
        };
        trail.within.push((entry, vec![at]));
        for &end in self.flow().routines.get(&entry).into_iter().flat_map(|routine| &routine.returns) {
            if let Action::Return(value) = self.steps[end].action {
                let result = Slot { scope: Some(entry as u32), group: None, name: Name::default() };
                self.follow_give(
                    result,
                    Give { at: end, place: self.steps[end].place, how: How::Assigned(value) },
                    exact,
                    trail,
                );
            }
        }
        trail.within.pop();
    }

    /// What this module passes for a parameter, and whether other objects may pass something too.
    pub fn arguments_for(&self, slot: Slot, give: Give) -> (Vec<(At, &'a [Term])>, bool) {
        let routine =
            self.flow().routines.get(&give.at).filter(|_| slot.group.is_none() && self.parent(slot).is_none());
        let (How::Parameter(index), Some(routine)) = (give.how, routine) else { return (Vec::new(), true) };
        let passed = |&at: &At| {
            let calls = self.calls_at(at, self.steps[at].action).into_iter();
            let own = calls.filter(|call| matches!(call.callee, Callee::Local(entry) if entry == give.at));
            own.filter_map(move |call| Some((at, *call.arguments.get(index)?)))
        };
        let exported = self.external_name(give.at).is_some();
        // The call of a main procedure shows no arguments.
        let arguments: Vec<_> = routine.callers.iter().flat_map(passed).collect();
        let from_outside = exported || arguments.is_empty();
        (arguments, from_outside)
    }

    /// The name that the procedure opened at this step is exported by.
    pub fn external_name(&self, entry: At) -> Option<Name> {
        let name = self.routine_name(entry as u32)?;
        let prototype = self.symbols.prototypes.get(&Slot { scope: None, group: None, name });
        let external =
            prototype.and_then(|prototype| self.constant_name(entry, &prototype.target)).map(|found| found.name);
        external.into_iter().chain([name]).find(|name| self.object.exports.contains(name))
    }
}

fn is_system_value(name: Name) -> bool {
    matches!(
        name.as_str(),
        "%DATE"
            | "%TIME"
            | "%TIMESTAMP"
            | "*DATE"
            | "*YEAR"
            | "*MONTH"
            | "*DAY"
            | "UDATE"
            | "UYEAR"
            | "UMONTH"
            | "UDAY"
            | "*USER"
    )
}

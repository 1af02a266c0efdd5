//! Keeps apart the values that pass through one routine on different calls, as through one that converts dates.

use super::Program;
use super::gives::{Give, How};
use super::sources::Trail;
use super::symbols::Slot;
use crate::lang::form::Term;
use crate::link::expand::At;

impl Program<'_> {
    /// For a give in a routine that is run from several places: the routine, and its last calls before a step.
    pub fn calls_that_give(&self, give: Give, at: At) -> Option<(At, Vec<At>)> {
        let entry = self.routine_of(give.at).filter(|&entry| Some(entry) != self.routine_of(at))? as At;
        let (How::Assigned(value) | How::Changed(value)) = give.how else { return None };
        let callers = &self.flow().routines.get(&entry)?.callers;
        if callers.len() < 2
            || self.budget.get() <= self.reserve
            || !value.iter().any(|term| matches!(term, Term::Name(_)))
        {
            return None;
        }
        let mut calls = Vec::new();
        self.walk_back(&[at], callers.iter().copied(), &mut |visit| {
            let is_call = callers.binary_search(&visit.at).is_ok();
            calls.extend(is_call.then_some(visit.at));
            is_call
        });
        (!calls.is_empty() && calls.len() < callers.len()).then_some((entry, calls))
    }

    /// Whether a give reaches a step of a routine only by way of a call other than those being followed.
    pub fn is_for_another_call(&self, slot: Slot, give: Give, at: At, trail: &Trail) -> bool {
        let Some(entry) = self.routine_of(at).filter(|_| slot.scope.is_none() || slot.scope != self.routine_of(at))
        else {
            return false;
        };
        let Some(calls) = trail.calls_of(entry as At) else { return false };
        let is_inside = self.routine_of(give.at).is_some_and(|own| {
            own == entry
                || self.flow().routines.get(&(own as At)).is_some_and(|own| own.run_from.contains(&(entry as At)))
        });
        let reaches =
            |&call: &At| self.reaching_use(slot, call).is_some_and(|all| all.iter().any(|one| one.give.at == give.at));
        !is_inside && !calls.iter().any(reaches)
    }
}

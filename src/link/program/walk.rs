//! Walks back from a statement through whatever can run before it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Program;
use super::flow::Flow;
use crate::lang::form::Action;
use crate::link::expand::At;

/// Routines that run routines, deeper than any real program.
const DEPTH_LIMIT: usize = 200;

#[derive(Clone, Copy)]
pub struct Visit {
    pub at: At,
    /// The step that the walk set out from.
    pub from: At,
    /// Only reached by way of an earlier call of the program, whose values may not have lasted.
    pub earlier_run: bool,
    /// At the program's start: the walk does not get through *INZSR, which runs first.
    pub is_reset: bool,
}

struct Walk<'w, 'a> {
    program: &'w Program<'a>,
    flow: &'w Flow,
    stop: &'w mut dyn FnMut(Visit) -> bool,
    /// For each step, one bit for having come up to it and one for having gone down into its routine.
    seen: Vec<u8>,
    /// The routines that hold a step of interest, or run one that does. Others are not entered.
    relevant: FxHashSet<At>,
    passes: FxHashMap<At, bool>,
    visit: Visit,
    reached_start: Option<At>,
    has_turned: bool,
}

impl Program<'_> {
    /// Visits those `wanted` steps, among others, that can run before `from`, and goes past no step
    /// for which `stop` holds. False if the program's budget ran out first.
    pub fn walk_back(
        &self,
        from: &[At],
        wanted: impl Iterator<Item = At>,
        stop: &mut dyn FnMut(Visit) -> bool,
    ) -> bool {
        let (start, flow) = (self.start(), self.flow());
        let relevant = self.routines_around(wanted.chain(flow.escapes.iter().copied()));
        self.budget.set(self.budget.get().saturating_sub(start / 64 + relevant.len() + flow.escapes.len()));
        let visit = Visit { at: start, from: start, earlier_run: false, is_reset: false };
        let (seen, passes) = (vec![0; start], FxHashMap::default());
        let mut walk =
            Walk { program: self, flow, stop, seen, relevant, passes, visit, reached_start: None, has_turned: false };
        for &step in from {
            walk.visit.from = step;
            walk.run(step, None, 0);
        }
        if let Some(step) = walk.reached_start {
            walk.visit.from = step;
            let mut is_reset = false;
            for &entry in &flow.outside {
                is_reset |= !walk.passes_through(entry, 0)
                    && self.routine_name(entry as u32).is_some_and(|name| name == "*INZSR");
            }
            if !(walk.stop)(Visit { at: start, is_reset, ..walk.visit }) {
                (walk.visit.earlier_run, walk.has_turned) = (!flow.turns, true);
                walk.run(start, None, 0);
            }
        }
        self.budget.get() > 0
    }

    fn routines_around(&self, steps: impl Iterator<Item = At>) -> FxHashSet<At> {
        let mut pending: Vec<At> = steps.filter_map(|at| Some(self.steps.get(at)?.routine? as At)).collect();
        let mut found = FxHashSet::default();
        while let Some(entry) = pending.pop().filter(|_| self.budget.get() > 0) {
            if found.insert(entry) {
                pending.extend(self.flow().routines.get(&entry).into_iter().flat_map(|routine| &routine.run_from));
            }
        }
        found
    }
}

impl Walk<'_, '_> {
    /// Inside a routine that a step ran, it ends at the routine's entry and tells whether it got
    /// there. That keeps one caller's statements from seeming to lead to another's.
    fn run(&mut self, from: At, inside: Option<At>, depth: usize) -> bool {
        let (mark, budget) = (if inside.is_some() { 2 } else { 1 }, &self.program.budget);
        let mut pending: Vec<At> = self.flow.before(from).collect();
        let mut got_through = false;
        while let Some(at) = pending.pop().filter(|_| budget.get() > 0) {
            budget.set(budget.get() - 1);
            let Some(seen) = self.seen.get_mut(at) else {
                self.reached_start.get_or_insert(self.visit.from);
                continue;
            };
            let action = self.program.steps[at].action;
            if std::mem::replace(seen, *seen | mark) & mark != 0
                || (self.stop)(Visit { at, ..self.visit })
                || self.has_turned && matches!(action, Action::LastRecord)
            {
                continue;
            }
            got_through |= Some(at) == inside;
            let callees = self.flow.callees.get(&at).map_or(&[][..], Vec::as_slice);
            let passing = callees.iter().filter(|&&entry| self.passes_through(entry, depth + 1)).count();
            if Some(at) == inside || !callees.is_empty() && passing == 0 {
                continue;
            }
            pending.extend(self.flow.before(at));
            // After an error the procedure does not come back, so this is only for its own last statements.
            if matches!(action, Action::OnExit) && inside.is_none() {
                pending.extend(self.program.may_fail_before(at).flat_map(|failed| self.flow.before(failed)));
            }
            if matches!(action, Action::Routine(..)) {
                let callers = self.flow.routines.get(&at).into_iter().flat_map(|routine| &routine.callers);
                pending.extend(callers.flat_map(|&caller| self.flow.before(caller)));
            }
        }
        got_through
    }

    fn passes_through(&mut self, entry: At, depth: usize) -> bool {
        if !self.relevant.contains(&entry) {
            return true;
        }
        if let Some(&known) = self.passes.get(&entry) {
            return known;
        }
        // A routine that runs itself is taken to pass while it is being looked at.
        self.passes.insert(entry, true);
        let exit = self.flow.routines.get(&entry).and_then(|routine| routine.exit).filter(|_| depth < DEPTH_LIMIT);
        let passes = exit.is_none_or(|exit| self.run(exit, Some(entry), depth));
        self.passes.insert(entry, passes);
        passes
    }
}

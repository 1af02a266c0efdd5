//! Which statements can run before which. It follows branches, loops, jumps and routines,
//! and assumes that any test may go either way.

use rustc_hash::FxHashMap;

use super::{Program, terms};
use crate::lang::form::{Action, RoutineKind, Term};
use crate::link::expand::{At, is_executable};

#[derive(Default)]
pub struct Flow {
    /// Pairs of a step and one that can come just before it, in order.
    edges: Vec<(u32, u32)>,
    /// Where each step's pairs begin.
    offsets: Vec<u32>,
    /// By the step that opens each.
    pub routines: FxHashMap<At, Routine>,
    /// The routines that each step runs.
    pub callees: FxHashMap<At, Vec<At>>,
    /// Routines that nothing here runs, such as *INZSR, or that others may run.
    pub outside: Vec<At>,
    /// Steps after which a subroutine may not come back to its caller.
    pub escapes: Vec<At>,
    /// RPG runs its main line again and again, until it sets LR or returns.
    pub turns: bool,
}

#[derive(Default)]
pub struct Routine {
    pub exit: Option<At>,
    pub callers: Vec<At>,
    pub returns: Vec<At>,
    /// The routines that those callers are in, each once.
    pub run_from: Vec<At>,
}

/// The state of one routine, or the main line, while its edges are made.
#[derive(Default)]
struct Frame {
    entry: Option<At>,
    is_procedure: bool,
    /// The steps that control can be leaving now.
    current: Vec<At>,
    blocks: Vec<Block>,
    leaving: Vec<At>,
}

struct Block {
    head: At,
    is_loop: bool,
    may_fail: bool,
    /// The test whose failure has no branch yet.
    untaken: Option<At>,
    exits: Vec<At>,
}

impl Program<'_> {
    pub fn flow(&self) -> &Flow {
        self.flow.get_or_init(|| self.build_flow())
    }

    fn build_flow(&self) -> Flow {
        let mut flow = Flow { turns: self.is_rpg(), ..Flow::default() };
        let mut frames = vec![Frame { current: vec![self.start()], is_procedure: true, ..Frame::default() }];
        let (mut labels, mut jumps) = (FxHashMap::default(), Vec::new());
        for (at, step) in self.steps.iter().enumerate().filter(|(_, step)| is_executable(step.action)) {
            for entry in self.routines_run(at) {
                let routine = flow.routines.entry(entry).or_default();
                routine.callers.push(at);
                routine.run_from.extend(
                    step.routine.map(|caller| caller as At).filter(|caller| routine.run_from.last() != Some(caller)),
                );
                flow.callees.entry(at).or_default().push(entry);
            }
            match step.action {
                Action::Label(name) => drop(labels.insert((step.scope, *name), at)),
                Action::Goto(name) => jumps.push((at, *name)),
                _ => {}
            }
            let in_subroutine = step.routine != step.scope;
            if matches!(step.action, Action::LastRecord)
                || in_subroutine && matches!(step.action, Action::Return(_) | Action::Goto(_))
            {
                flow.escapes.push(at);
            }
            let is_unconditional = !step.conditional && matches!(&frames[..], [main] if main.blocks.is_empty());
            flow.turns &= !(is_unconditional && matches!(step.action, Action::LastRecord | Action::Return(_)));
            flow.add(at, step.action, &mut frames);
            // A jump that may not be compiled may not be taken.
            if let Some(frame) = frames.last_mut().filter(|frame| step.conditional && frame.current.is_empty()) {
                frame.current.push(at);
            }
        }
        let main = frames.swap_remove(0);
        flow.connect(&[main.current, main.leaving].concat(), self.start());
        for (at, name) in jumps {
            let key = (self.scope(at), name);
            if let Some(&label) = labels.get(&key) {
                flow.connect(&[at], label);
            } else if let Some(&paragraph) = self.symbols.subroutines.get(&key) {
                // It may be the way out of a range of paragraphs that is being performed.
                let exit = self.steps[at].routine.and_then(|entry| flow.routines.get(&(entry as At))?.exit);
                [paragraph].into_iter().chain(exit).for_each(|target| flow.connect(&[at], target));
            }
        }
        self.connect_routines(&mut flow);
        flow.edges.sort_unstable();
        flow.offsets =
            (0..self.start() as u32 + 2).map(|at| flow.edges.partition_point(|edge| edge.0 < at) as u32).collect();
        flow
    }

    fn connect_routines(&self, flow: &mut Flow) {
        let mut previous: Option<(At, bool)> = None;
        for (at, step) in self.steps.iter().enumerate() {
            let Action::Routine(name, kind) = step.action else { continue };
            let routine = flow.routines.entry(at).or_default();
            let (performed, exit) = (!routine.callers.is_empty(), routine.exit);
            if *kind == RoutineKind::Paragraph {
                // Control falls from one paragraph into the next, but seldom from one that is performed.
                match previous {
                    None => flow.connect(&[self.start()], at),
                    Some((before, was_performed)) if !was_performed => flow.connect(&[before], at),
                    Some(_) => {}
                }
                previous = exit.map(|exit| (exit, performed));
            } else if !performed || self.object.exports.contains(name) {
                flow.connect(&[self.start()], at);
                flow.outside.push(at);
            }
            // An error can lead here after any statement.
            if *name == "*PSSR" {
                let assigns = |&other: &At| matches!(self.steps[other].action, Action::Assign(..));
                // A procedure's steps stand together, and thousands of procedures may each have one of these.
                let scope = self.scope(at);
                let onward = scope.unwrap_or(0) as At..self.steps.len();
                let same_scope = onward.take_while(|&other| self.scope(other) == scope);
                flow.connect(&same_scope.filter(assigns).collect::<Vec<_>>(), at);
            }
        }
    }

    /// The steps of a procedure at which an error can send control to its ON-EXIT.
    pub fn may_fail_before(&self, on_exit: At) -> impl Iterator<Item = At> {
        (self.entry(on_exit)..on_exit).filter(|&at| match self.steps[at].action {
            Action::Assign(_, value, _) => value.len() > 1,
            action => {
                matches!(
                    action,
                    Action::Call(_) | Action::Io(_) | Action::Open(_) | Action::Except(_) | Action::DataArea(..)
                ) || terms::expressions(action).any(|terms| !terms.is_empty())
            }
        })
    }

    fn routines_run(&self, at: At) -> Vec<At> {
        if let Action::Perform(name) = self.steps[at].action {
            return self.symbols.subroutines.get(&(self.scope(at), *name)).copied().into_iter().collect();
        }
        let named = terms::expressions(self.steps[at].action).flatten().filter_map(|term| match term {
            Term::Name(name) => self.local_procedure(at, *name),
            _ => None,
        });
        if self.symbols.procedures.is_empty() { Vec::new() } else { named.collect() }
    }
}

impl Flow {
    fn connect(&mut self, from: &[At], to: At) {
        self.edges.extend(from.iter().map(|&from| (to as u32, from as u32)));
    }

    fn add(&mut self, at: At, action: &Action, frames: &mut Vec<Frame>) {
        if let Action::Routine(_, kind) = action {
            return frames.push(Frame {
                entry: Some(at),
                is_procedure: *kind == RoutineKind::Procedure,
                current: vec![at],
                ..Frame::default()
            });
        }
        let Some(frame) = frames.last_mut() else { return };
        let mut before = std::mem::replace(&mut frame.current, vec![at]);
        let innermost_loop = frame.blocks.iter().rposition(|block| block.is_loop);
        match action {
            Action::If(_) | Action::Loop(_) => {
                frame.blocks.push(Block {
                    head: at,
                    is_loop: matches!(action, Action::Loop(_)),
                    may_fail: false,
                    untaken: Some(at),
                    exits: Vec::new(),
                });
            }
            Action::AtLeastOnce => frame.blocks.last_mut().into_iter().for_each(|block| block.untaken = None),
            Action::MayFail => frame.blocks.last_mut().into_iter().for_each(|block| block.may_fail = true),
            Action::Assign(..) => {
                frame.blocks.iter_mut().rfind(|block| block.may_fail).into_iter().for_each(|block| block.exits.push(at))
            }
            Action::ElseIf(_) | Action::Else => {
                if let Some(block) = frame.blocks.last_mut() {
                    block.exits.append(&mut before);
                    before.extend(block.untaken.take());
                    block.untaken = matches!(action, Action::ElseIf(_)).then_some(at);
                }
            }
            Action::End => {
                if let Some(block) = frame.blocks.pop() {
                    if block.is_loop {
                        self.connect(&before, block.head);
                        // Its test is at the top if it can be skipped, and otherwise here.
                        before.retain(|_| block.untaken.is_none());
                    }
                    before.extend(block.exits.into_iter().chain(block.untaken));
                }
            }
            Action::Leave | Action::Iterate => {
                if let Some(block) = innermost_loop.map(|index| &mut frame.blocks[index]) {
                    frame.current.clear();
                    if matches!(action, Action::Leave) { block.exits.push(at) } else { self.connect(&[at], block.head) }
                }
            }
            Action::Goto(_) => frame.current.clear(),
            Action::OnExit => before.append(&mut frame.leaving),
            Action::LeaveRoutine => frame.leaving.append(&mut frame.current),
            Action::Return(_) => {
                frame.current.clear();
                if let Some(procedure) = frames.iter_mut().rev().find(|frame| frame.is_procedure) {
                    procedure.leaving.push(at);
                    procedure
                        .entry
                        .into_iter()
                        .for_each(|entry| self.routines.entry(entry).or_default().returns.push(at));
                }
            }
            Action::EndRoutine => {
                if let Some(Frame { entry: Some(entry), leaving, .. }) = frames.pop_if(|frame| frame.entry.is_some()) {
                    before.extend(leaving);
                    self.routines.entry(entry).or_default().exit = Some(at);
                }
            }
            _ => {}
        }
        self.connect(&before, at);
    }

    pub fn before(&self, at: At) -> impl Iterator<Item = At> {
        self.edges[self.offsets[at] as usize..self.offsets[at + 1] as usize].iter().map(|edge| edge.1 as At)
    }
}

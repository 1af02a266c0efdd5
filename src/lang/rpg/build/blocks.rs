//! Keeps routines and blocks balanced, whatever the source does.

use std::rc::Rc;

use super::operations::{Operation, joined, name_in};
use super::{DEEPEST, Member, too_deep};
use crate::domain::{Name, Span};
use crate::lang::form::{Action, Assignment, Directive, Expr, Op, PhraseKind, RoutineKind, Statement, Term};
use crate::lang::rpg::Outcome;
use crate::lang::rpg::syntax::opcode::{BlockKind, BlockStep};

#[derive(Default)]
pub struct Blocks {
    open: Vec<Block>,
    /// The open `/IF` groups.
    conditionals: Vec<Conditional>,
    /// The test that ANDxx and ORxx are adding to, and the index of its statement.
    test: Option<(usize, Vec<Term>)>,
}

#[derive(Clone)]
struct Block {
    kind: BlockKind,
    span: Span,
    /// It sits in an `If` of its own for its conditioning indicators.
    conditioned: bool,
    /// A SELECT or CAS group opens its `If` only at its first branch.
    has_branch: bool,
    /// The operand of a SELECT.
    subject: Option<Rc<[Term]>>,
}

struct Conditional {
    /// Only one branch is compiled, so each starts with the blocks that were open at the `/IF`.
    /// `None` past the depth limit.
    open: Option<Vec<Block>>,
    past_first_branch: bool,
}

impl Member {
    pub fn directive(&mut self, statement: Statement) {
        let Blocks { open, conditionals, .. } = &mut self.blocks;
        match statement.action {
            Action::Directive(Directive::If(..)) => {
                let open = (conditionals.len() < DEEPEST).then(|| open.clone());
                if conditionals.push_mut(Conditional { open, past_first_branch: false }).open.is_none() {
                    self.problem_at(statement.span, too_deep());
                }
            }
            Action::Directive(Directive::ElseIf(..) | Directive::Else) => {
                if let Some(Conditional { open: Some(before), past_first_branch }) = conditionals.last_mut() {
                    open.clone_from(before);
                    *past_first_branch = true;
                }
                self.leave_branch();
            }
            Action::Directive(Directive::EndIf) => drop(conditionals.pop()),
            _ => {}
        }
        self.lose_position();
        self.body.push(statement);
    }

    pub fn is_conditional(&self) -> bool {
        self.conditional_depth() > 0
    }

    pub(super) fn conditional_depth(&self) -> usize {
        self.blocks.conditionals.len()
    }

    /// Whether this is a later branch of an `/IF` that is more than `depth` deep.
    pub(super) fn in_alternative(&self, depth: usize) -> bool {
        self.conditional_depth() > depth && self.blocks.conditionals.last().is_some_and(|last| last.past_first_branch)
    }

    pub(super) fn in_procedure(&self) -> bool {
        self.blocks.open.first().is_some_and(|block| block.kind == BlockKind::Procedure)
    }

    pub(super) fn block_step(&mut self, step: BlockStep, operation: &Operation) -> Outcome {
        if !matches!(step, BlockStep::Join(_)) {
            self.settle_test();
        }
        match step {
            BlockStep::Join(op) => {
                let (index, test) = self.blocks.test.as_mut().ok_or("ANDxx or ORxx follows no comparison")?;
                test.push(Term::Op(op));
                test.extend(operation.test());
                self.body[*index].span.last = self.span.last;
            }
            BlockStep::If => {
                self.open(BlockKind::If, operation.condition)?;
                self.emit_test(Action::If, operation, operation.test());
            }
            BlockStep::ElseIf => {
                self.innermost(BlockKind::If)?;
                self.emit(Action::ElseIf(operation.factor2.into()));
            }
            BlockStep::Else => {
                self.innermost(BlockKind::If)?;
                self.emit(Action::Else);
            }
            BlockStep::While | BlockStep::Until => {
                self.open(BlockKind::Loop, operation.condition)?;
                self.emit_test(Action::Loop, operation, operation.test());
                if step == BlockStep::Until {
                    self.emit(Action::AtLeastOnce);
                }
            }
            BlockStep::Do => return self.counted_loop(operation, operation.result, &operation.factors()),
            BlockStep::For => {
                let mut parts =
                    operation.factor2.splitn(2, |term| matches!(term, Term::Op(Op::Equal | Op::In | Op::Comma)));
                let (counter, range) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
                return self.counted_loop(operation, counter, range);
            }
            BlockStep::Select => {
                let subject = (!operation.factor2.is_empty()).then(|| operation.factor2.into());
                self.open(BlockKind::Select, operation.condition)?.subject = subject;
            }
            BlockStep::When(comparison) => {
                let test = match (comparison, &self.innermost(BlockKind::Select)?.subject) {
                    (Some(op), Some(subject)) => joined(subject, op, operation.factor2),
                    _ => operation.test(),
                };
                self.branch(BlockKind::Select, operation, Some(test))?;
            }
            BlockStep::Other => self.branch(BlockKind::Select, operation, None)?,
            BlockStep::Case => return self.case(operation),
            BlockStep::Monitor => {
                self.open(BlockKind::Monitor, operation.condition)?;
                self.emit(Action::If(Expr::default()));
                self.emit(Action::MayFail);
            }
            BlockStep::OnError => {
                self.innermost(BlockKind::Monitor)?;
                self.emit(Action::End);
                self.emit(Action::If(Expr::default()));
            }
            BlockStep::BeginSubroutine => {
                let name = name_in(operation.factor1);
                self.begin_routine(name.clone().unwrap_or_default().as_str(), RoutineKind::Subroutine)?;
                name?;
            }
            BlockStep::End(kind) => {
                if let (Some(BlockKind::Subroutine), [Term::Name(label)]) = (kind, operation.factor1) {
                    self.emit(Action::Label(*label));
                }
                return self.end(kind);
            }
        }
        Ok(())
    }

    pub(super) fn begin_routine(&mut self, name: &str, kind: RoutineKind) -> Outcome {
        let is_subroutine = kind == RoutineKind::Subroutine;
        self.unwind(usize::from(is_subroutine && self.in_procedure()));
        self.open(if is_subroutine { BlockKind::Subroutine } else { BlockKind::Procedure }, &[])?;
        self.phrase(PhraseKind::Identifier, self.span.first, name);
        self.emit(Action::Routine(Name::new(name), kind));
        Ok(())
    }

    /// Ends the innermost block of this kind, or of any kind but a routine.
    pub(super) fn end(&mut self, kind: Option<BlockKind>) -> Outcome {
        let is_meant = |block: &Block| kind.map_or(!is_routine(block.kind), |kind| kind == block.kind);
        let depth = self.blocks.open.iter().rposition(is_meant).ok_or("an end has no block to close")?;
        self.unwind(depth + 1);
        self.close_innermost();
        Ok(())
    }

    pub(super) fn close_blocks(&mut self) {
        self.unwind(0);
    }

    /// Gives the last IFxx or its like the whole of its test.
    pub(super) fn settle_test(&mut self) {
        if let Some((index, test)) = self.blocks.test.take()
            && let Action::If(slot) | Action::ElseIf(slot) | Action::Loop(slot) = &mut self.body[index].action
        {
            *slot = test.into();
        }
    }

    fn emit_test(&mut self, action: fn(Expr) -> Action, operation: &Operation, test: Vec<Term>) {
        if operation.opcode.relation.is_none() {
            return self.emit(action(test.into()));
        }
        self.blocks.test = Some((self.body.len(), test));
        self.emit(action(Expr::default()));
    }

    fn counted_loop(&mut self, operation: &Operation, counter: &[Term], range: &[Term]) -> Outcome {
        self.open(BlockKind::Loop, operation.condition)?;
        self.emit(Action::Loop(range.into()));
        if counter.is_empty() { Ok(()) } else { self.assign(counter, range.into(), Assignment::Partial) }
    }

    /// Starts the next branch of a SELECT or CAS group; with no test, the one for all other cases.
    fn branch(&mut self, kind: BlockKind, operation: &Operation, test: Option<Vec<Term>>) -> Outcome {
        let follows_another = std::mem::replace(&mut self.innermost(kind)?.has_branch, true);
        match (follows_another, test) {
            (true, None) => self.emit(Action::Else),
            (true, Some(test)) => self.emit_test(Action::ElseIf, operation, test),
            (false, test) => self.emit_test(Action::If, operation, test.unwrap_or_default()),
        }
        Ok(())
    }

    fn case(&mut self, operation: &Operation) -> Outcome {
        if self.innermost(BlockKind::Case).is_err() {
            self.open(BlockKind::Case, &[])?;
        }
        let comparison = if operation.opcode.relation.is_some() { operation.test() } else { Vec::new() };
        let test = joined(operation.condition, Op::And, &comparison);
        self.branch(BlockKind::Case, operation, Some(test).filter(|test| !test.is_empty()))?;
        self.emit(Action::Perform(name_in(operation.result)?));
        Ok(())
    }

    fn open(&mut self, kind: BlockKind, condition: &[Term]) -> Outcome<&mut Block> {
        if self.blocks.open.len() >= DEEPEST {
            return Err(too_deep());
        }
        let conditioned = !condition.is_empty();
        if conditioned {
            self.emit(Action::If(condition.into()));
        }
        let has_branch = !matches!(kind, BlockKind::Select | BlockKind::Case);
        Ok(self.blocks.open.push_mut(Block { kind, span: self.span, conditioned, has_branch, subject: None }))
    }

    fn innermost(&mut self, kind: BlockKind) -> Outcome<&mut Block> {
        let block = self.blocks.open.last_mut().filter(|block| block.kind == kind);
        block.ok_or_else(|| "a branch is outside its block".into())
    }

    /// Closes the blocks that the source left open, until only `depth` are.
    fn unwind(&mut self, depth: usize) {
        self.settle_test();
        while let Some(block) = self.blocks.open.get(depth..).and_then(<[Block]>::last) {
            let what = if is_routine(block.kind) { "routine" } else { "block" };
            self.problem_at(block.span, format!("a {what} is not ended"));
            self.close_innermost();
        }
    }

    fn close_innermost(&mut self) {
        let Some(block) = self.blocks.open.pop() else { return };
        if block.has_branch {
            self.emit(if is_routine(block.kind) { Action::EndRoutine } else { Action::End });
        }
        if block.conditioned {
            self.emit(Action::End);
        }
    }
}

fn is_routine(kind: BlockKind) -> bool {
    matches!(kind, BlockKind::Procedure | BlockKind::Subroutine)
}

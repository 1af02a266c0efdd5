//! Sends each operation to the code that knows it, and handles input, output and jumps.

use super::Member;
use crate::domain::{Class, Name, RefKind};
use crate::lang::form::{Action, Expr, Io, IoKind, Op, Refer, Term};
use crate::lang::rpg::Outcome;
use crate::lang::rpg::syntax::expression::operands;
use crate::lang::rpg::syntax::opcode::{Effect, ListStep, Opcode};

/// One calculation, in the shape that fixed form gives it. An extended factor 2 is `factor2`.
pub struct Operation<'a> {
    pub opcode: Opcode,
    /// Its conditioning indicators.
    pub condition: &'a [Term],
    pub factor1: &'a [Term],
    pub factor2: &'a [Term],
    pub result: &'a [Term],
}

impl Operation<'_> {
    /// What it tests: `factor 1 xx factor 2`, or its expression.
    pub(super) fn test(&self) -> Vec<Term> {
        match self.opcode.relation {
            Some(_) if self.factor1.is_empty() || self.factor2.is_empty() => Vec::new(),
            Some(relation) => joined(self.factor1, relation, self.factor2),
            None => self.factor2.to_vec(),
        }
    }

    /// Both factors, as a list.
    pub(super) fn factors(&self) -> Vec<Term> {
        joined(self.factor1, Op::Comma, self.factor2)
    }
}

impl Member {
    pub fn operation(&mut self, operation: &Operation) -> Outcome {
        self.begin_calculation();
        let effect = operation.opcode.effect;
        if effect != Effect::List(ListStep::Entry) {
            self.lists.close();
        }
        if let Effect::Block(step) = effect {
            return self.block_step(step, operation);
        }
        self.settle_test();
        let declares = matches!(
            effect,
            Effect::List(ListStep::Entry | ListStep::Keys | ListStep::Parameters) | Effect::Tag | Effect::Define
        );
        let condition = if declares || effect == Effect::Nothing { &[] } else { operation.condition };
        self.only_if(condition, |member| member.act(operation))
    }

    fn only_if(&mut self, condition: &[Term], act: impl FnOnce(&mut Member) -> Outcome) -> Outcome {
        if condition.is_empty() {
            return act(self);
        }
        self.emit(Action::If(condition.into()));
        let outcome = act(self);
        self.emit(Action::End);
        outcome
    }

    fn act(&mut self, operation: &Operation) -> Outcome {
        let &Operation { factor1, factor2, result, .. } = operation;
        let action = match operation.opcode.effect {
            Effect::Block(_) | Effect::Nothing => return Ok(()),
            Effect::List(step) => return self.list_step(step, operation),
            Effect::Change(change) => return self.change(change, operation),
            Effect::Define => return self.define(operation),
            Effect::Branch if result.is_empty() => Action::Evaluate(operation.test().into()),
            Effect::Branch => {
                let goto = Action::Goto(name_in(result)?);
                let test = if operation.opcode.relation.is_some() { operation.test() } else { Vec::new() };
                return self.only_if(&test, |member| {
                    member.emit(goto);
                    Ok(())
                });
            }
            Effect::Io(kind) => Action::Io(Box::new(io(kind, operation)?)),
            Effect::DataArea(kind) => match name_in(factor2)? {
                name if name == "*NAMVAR" => Action::DataArea(kind, Name::new("*DTAARA")),
                name => Action::DataArea(kind, name),
            },
            Effect::Open => Action::Open(name_in(factor2)?),
            Effect::Except if factor2.is_empty() => Action::Except(Name::default()),
            Effect::Except => Action::Except(name_in(factor2)?),
            Effect::CallPrototype => Action::Evaluate(prototyped_call(factor2)?),
            Effect::Perform => Action::Perform(name_in(factor2)?),
            Effect::Tag => Action::Label(name_in(factor1)?),
            Effect::Goto => Action::Goto(name_in(factor2)?),
            Effect::SetOn => Action::LastRecord,
            Effect::Leave => Action::Leave,
            Effect::Iterate => Action::Iterate,
            Effect::LeaveRoutine => Action::LeaveRoutine,
            Effect::OnExit => Action::OnExit,
            Effect::Return => Action::Return(factor2.into()),
            Effect::Compare => Action::Evaluate(joined(factor1, Op::Equal, factor2).into()),
            Effect::Inspect => Action::Evaluate(joined(&operation.factors(), Op::Comma, result).into()),
            Effect::SendMessage => {
                self.message(factor2);
                Action::Evaluate(factor2.into())
            }
        };
        self.emit(action);
        Ok(())
    }

    /// `%MSG(id : file)`.
    fn message(&mut self, terms: &[Term]) {
        let Some(inside) = operands(terms).find_map(|operand| arguments_of("%MSG", operand)) else { return };
        let mut arguments = operands(inside);
        if let (Some(id), Some(file)) = (arguments.next(), arguments.next()) {
            let label = if let [Term::Text(id)] = id { Some(*id) } else { None };
            let refer = Refer { label, ..Refer::new(RefKind::Message, Class::MessageFile, file.into()) };
            self.emit(Action::Refer(Box::new(refer)));
        }
    }
}

fn io(kind: IoKind, operation: &Operation) -> Outcome<Io> {
    let mut io = Io::new(kind, name_in(operation.factor2)?);
    io.key = match operation.factor1 {
        [Term::Op(Op::Open), keys @ .., Term::Op(Op::Close)] if is_balanced(keys) => keys.into(),
        key => key.into(),
    };
    match arguments_of("%FIELDS", operation.result) {
        Some(fields) => io.fields = operands(fields).map(name_in).collect::<Outcome<_>>()?,
        None if operation.result.is_empty() => {}
        None => io.buffer = Some(name_in(operation.result)?),
    }
    Ok(io)
}

fn prototyped_call(terms: &[Term]) -> Outcome<Expr> {
    match terms {
        [name @ Term::Name(_)] => Ok(vec![*name, Term::Op(Op::Open), Term::Op(Op::Close)].into()),
        [Term::Name(_), Term::Op(Op::Open), inside @ .., Term::Op(Op::Close)] if is_balanced(inside) => {
            Ok(terms.into())
        }
        _ => Err("a statement is neither a call nor an assignment".into()),
    }
}

/// No parenthesis closes that did not open here.
fn is_balanced(terms: &[Term]) -> bool {
    let step = |depth: usize, term: &Term| match term {
        Term::Op(Op::Open) => Some(depth + 1),
        Term::Op(Op::Close) => depth.checked_sub(1),
        _ => Some(depth),
    };
    terms.iter().try_fold(0, step).is_some()
}

/// What is between the parentheses, if the operand is that built-in function.
pub fn arguments_of<'a>(builtin: &str, operand: &'a [Term]) -> Option<&'a [Term]> {
    match operand {
        [Term::Builtin(name), Term::Op(Op::Open), inside @ .., Term::Op(Op::Close)] if *name == builtin => Some(inside),
        _ => None,
    }
}

/// The name that an operand consists of, without any subscript.
pub fn name_in(operand: &[Term]) -> Outcome<Name> {
    match operand {
        [Term::Name(name) | Term::Special(name)] | [Term::Name(name), Term::Op(Op::Open), ..] => Ok(*name),
        _ => Err("an operation lacks the name that it needs".into()),
    }
}

/// `left op right`, or the one of them that is not empty.
pub fn joined(left: &[Term], op: Op, right: &[Term]) -> Vec<Term> {
    let between: &[Term] = if left.is_empty() || right.is_empty() { &[] } else { &[Term::Op(op)] };
    [left, between, right].concat()
}

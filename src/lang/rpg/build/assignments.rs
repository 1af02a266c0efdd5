//! The operations that give a variable a new value.

use super::Member;
use super::operations::{Operation, arguments_of, joined};
use crate::domain::{Literal, Name};
use crate::lang::form::{Action, Assignment, Expr, Op, Term};
use crate::lang::rpg::Outcome;
use crate::lang::rpg::syntax::expression::operands;
use crate::lang::rpg::syntax::opcode::{Change, Side};

/// The two moves that fill a field are this close to each other.
const NEARBY: usize = 8;

/// A MOVE or MOVEL, by the index of its statement.
pub struct Move {
    statement: usize,
    target: Name,
    side: Side,
}

impl Member {
    pub(super) fn change(&mut self, change: Change, operation: &Operation) -> Outcome {
        let &Operation { factor1, factor2, result, .. } = operation;
        // With no factor 1, the result field is also the first operand.
        let left = if factor1.is_empty() { result } else { factor1 };
        let (value, how) = match change {
            Change::Derive if result.is_empty() => {
                self.emit(Action::Evaluate(operation.factors().into()));
                return Ok(());
            }
            Change::Derive => {
                // SUBDUR's result is `field : unit`.
                let target = operands(result).next().unwrap_or_default();
                return self.assign(target, operation.factors().into(), Assignment::Partial);
            }
            // RPG III names the target in factor 2.
            Change::Clear => {
                let is_nokey = |term: &Term| matches!(term, Term::Special(word) if *word == "*NOKEY");
                let spared: Vec<Term> = factor1.iter().chain(factor2).copied().filter(is_nokey).collect();
                return self.assign(if result.is_empty() { factor2 } else { result }, spared.into(), Assignment::Clear);
            }
            _ if factor2.is_empty() => return Err("an operand is missing".into()),
            Change::Copy => (factor2.to_vec(), Assignment::Whole),
            Change::CopyRight => (factor2.to_vec(), Assignment::Right),
            Change::Move(side) => (factor2.to_vec(), self.moved(side, operation)),
            Change::Corresponding => (factor2.to_vec(), Assignment::Corresponding),
            Change::Negate => (joined(&[Term::Number(Literal::from("0"))], Op::Arithmetic, factor2), Assignment::Whole),
            Change::Compute(op) => (joined(left, op, factor2), Assignment::Whole),
            Change::Concatenate => (concatenation(left, factor2), Assignment::Whole),
            Change::Fill => return self.fill(factor2, 0),
            Change::Generate => return self.fill(factor2, 1),
            Change::Lookup => return self.lookup(operation),
        };
        self.assign(result, value.into(), how)
    }

    /// A move leaves what it does not cover, so MOVEL and then MOVE fill one field in two pieces.
    fn moved(&mut self, side: Side, operation: &Operation) -> Assignment {
        let (&[Term::Name(target)], false) = (operation.result, matches!(operation.factor2, [Term::Special(_)])) else {
            return Assignment::Whole;
        };
        let body = &self.body;
        self.moves.retain(|earlier| {
            let since = body.get(earlier.statement..).unwrap_or_default();
            since.len() <= NEARBY && since.iter().all(|statement| matches!(statement.action, Action::Assign(..)))
        });
        let completes = self.moves.iter().any(|earlier| earlier.target == target && earlier.side != side);
        self.moves.push(Move { statement: body.len(), target, side });
        match side {
            _ if completes => Assignment::Partial,
            Side::Left => Assignment::Left,
            Side::Right => Assignment::Right,
        }
    }

    pub(super) fn assign(&mut self, target: &[Term], value: Expr, how: Assignment) -> Outcome {
        let (name, how, rest) = match target {
            [Term::Name(name)] => (name, how, &[][..]),
            [Term::Name(name), rest @ ..] if how == Assignment::Corresponding => (name, how, rest),
            [Term::Name(name), rest @ ..] if rest[0] == Term::Op(Op::Open) => (name, Assignment::Partial, rest),
            [Term::Builtin(_), Term::Op(Op::Open), Term::Name(name), rest @ .., _] => (name, Assignment::Partial, rest),
            [Term::Special(name)] if *name == "*INLR" && matches!(value[..], [Term::Special(_) | Term::Text(_)]) => {
                let is_on =
                    matches!(value[0], Term::Special(word) if word == "*ON") || value[0] == Term::Text("1".into());
                self.emit(if is_on { Action::LastRecord } else { Action::Evaluate(value) });
                return Ok(());
            }
            // Indicators are not followed, but what they are set from may hold a call or a comparison.
            [Term::Special(_) | Term::Builtin(_), ..] => {
                self.emit(Action::Evaluate(value));
                return Ok(());
            }
            _ => return Err("an operation has no variable to change".into()),
        };
        // A subscript or a start position may be worked out by a call.
        if rest.windows(2).any(|pair| matches!(pair, [Term::Name(_), Term::Op(Op::Open)])) {
            self.emit(Action::Evaluate(rest.strip_prefix(&[Term::Op(Op::Comma)]).unwrap_or(rest).into()));
        }
        self.emit(Action::Assign(*name, value, how));
        Ok(())
    }

    /// The operand at `position` is worked out from all of them.
    fn fill(&mut self, terms: &[Term], position: usize) -> Outcome {
        for operand in operands(terms) {
            if let Some([program @ Term::Text(_), ..]) =
                arguments_of("%PARSER", operand).or(arguments_of("%GEN", operand))
            {
                self.call_helper(Expr::of(*program));
            }
        }
        let target = operands(terms).nth(position).unwrap_or_default();
        // `%HANDLER(procedure : variable)` hands the variable to the procedure.
        let target = arguments_of("%HANDLER", target).and_then(|inside| operands(inside).nth(1)).unwrap_or(target);
        self.assign(target, terms.into(), Assignment::Partial)
    }

    /// LOOKUP moves the array's index, or the table in the result field, to what it finds.
    fn lookup(&mut self, operation: &Operation) -> Outcome {
        let value = operation.factors().into();
        match (operation.factor2, operation.result) {
            ([_, Term::Op(Op::Open), index @ Term::Name(_), _], _) | (_, [index]) => {
                return self.assign(&[*index], value, Assignment::Partial);
            }
            _ => self.emit(Action::Evaluate(value)),
        }
        Ok(())
    }
}

/// CAT's factor 2 is `text` or `text : number of blanks`.
fn concatenation(left: &[Term], factor2: &[Term]) -> Vec<Term> {
    let mut parts = operands(factor2);
    let right = parts.next().unwrap_or_default();
    let op = match parts.next() {
        None => Op::Plus,
        Some([Term::Number(blanks)]) if blanks.parse() == Ok(0) => Op::Plus,
        Some(_) => Op::PlusBlank,
    };
    joined(left, op, right)
}

//! Cutting an expression at its parentheses.

use crate::lang::form::{Action, Op, Term};

/// The expressions that a statement evaluates.
pub fn expressions(action: &Action) -> impl Iterator<Item = &[Term]> {
    let (own, arguments) = match action {
        Action::If(expr) | Action::ElseIf(expr) | Action::Loop(expr) | Action::Return(expr) => (Some(expr), &[][..]),
        Action::Assign(_, expr, _) | Action::Evaluate(expr) | Action::DynamicSql(expr, _) => (Some(expr), &[][..]),
        Action::Io(io) => (Some(&io.key), &[][..]),
        Action::Call(call) => (None, &call.arguments[..]),
        _ => (None, &[][..]),
    };
    own.into_iter().chain(arguments).map(|expr| &expr[..])
}

/// What is inside the parentheses that `terms` starts with, and what follows them.
pub fn parenthesised(terms: &[Term]) -> (Option<&[Term]>, &[Term]) {
    if terms.first() != Some(&Term::Op(Op::Open)) {
        return (None, terms);
    }
    let mut depth = 0;
    for (index, term) in terms.iter().enumerate() {
        depth += i32::from(*term == Term::Op(Op::Open)) - i32::from(*term == Term::Op(Op::Close));
        if depth == 0 {
            return (Some(&terms[1..index]), &terms[index + 1..]);
        }
    }
    (Some(&terms[1..]), &[])
}

/// Splits at the operators that stand outside any parentheses. Each part comes with the one before it.
pub fn split<'t>(terms: &'t [Term], at: &[Op]) -> Vec<(Option<Op>, &'t [Term])> {
    let (mut parts, mut depth, mut start, mut before) = (Vec::new(), 0, 0, None);
    for (index, term) in terms.iter().enumerate() {
        match *term {
            Term::Op(Op::Open) => depth += 1,
            Term::Op(Op::Close) => depth -= 1,
            Term::Op(op) if depth == 0 && at.contains(&op) => {
                parts.push((before, &terms[start..index]));
                (start, before) = (index + 1, Some(op));
            }
            _ => {}
        }
    }
    parts.extend((!terms.is_empty()).then(|| (before, &terms[start..])));
    parts
}

pub fn list(terms: &[Term]) -> Vec<&[Term]> {
    split(terms, &[Op::Comma]).into_iter().map(|(_, part)| part).collect()
}

/// Without the parentheses around the whole of it.
pub fn bare(mut terms: &[Term]) -> &[Term] {
    // Real code has two or three; each one costs a pass over the rest.
    for _ in 0..8 {
        let (Some(inner), []) = parenthesised(terms) else { break };
        terms = inner;
    }
    terms
}

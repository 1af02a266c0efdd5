//! How the front ends' tests write a term.

use super::form::{Op, Term};

pub fn spell(term: &Term) -> String {
    match term {
        Term::Name(name) | Term::Special(name) | Term::Builtin(name) => name.to_string(),
        Term::Text(text) => format!("'{text}'"),
        Term::Number(number) => number.to_string(),
        Term::Op(Op::Open) => "(".into(),
        Term::Op(Op::Close) => ")".into(),
        Term::Op(op) => format!("{op:?}"),
    }
}

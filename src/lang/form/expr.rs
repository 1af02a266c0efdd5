//! Expressions, as flat runs of terms. Linking needs the names, literals and calls in an
//! expression and its string value, never its arithmetic, so no tree is built.

use crate::domain::{Literal, Name};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expr(pub Box<[Term]>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    /// A variable, constant, field or procedure. A qualified name is one term, `ORDER.TOTAL`,
    /// followed by any subscripts in parentheses. A CL variable keeps its `&`.
    Name(Name),
    /// A string without its quotes.
    Text(Literal),
    Number(Literal),
    /// A figurative constant, special word or indicator as RPG spells it: `*BLANKS`, `*ZEROS`, `*IN03`.
    Special(Name),
    /// A function of the language itself, with its `%`: `%TRIM`. Arguments follow in parentheses.
    Builtin(Name),
    Op(Op),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Open,
    Close,
    /// Between arguments, however the language writes it.
    Comma,
    /// Adds numbers or joins strings.
    Plus,
    /// Joins strings with one blank between them, as CL's `*BCAT` does.
    PlusBlank,
    /// Any other operator that computes a value.
    Arithmetic,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// `x IN %LIST(a : b)`.
    In,
    And,
    Or,
    Not,
}

impl Expr {
    pub fn of(term: Term) -> Expr {
        Expr(Box::new([term]))
    }

    pub fn name(name: Name) -> Expr {
        Expr::of(Term::Name(name))
    }

    /// A string. As the name of an object it is `NAME` or `LIBRARY/NAME`.
    pub fn text(text: &str) -> Expr {
        Expr::of(Term::Text(Literal::from(text)))
    }
}

impl From<Vec<Term>> for Expr {
    fn from(terms: Vec<Term>) -> Expr {
        Expr(terms.into())
    }
}

impl From<&[Term]> for Expr {
    fn from(terms: &[Term]) -> Expr {
        Expr(terms.into())
    }
}

impl std::ops::Deref for Expr {
    type Target = [Term];

    fn deref(&self) -> &[Term] {
        &self.0
    }
}

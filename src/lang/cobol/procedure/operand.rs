//! Operands and arithmetic: literals, data names with their subscripts, and functions.

use super::builtin;
use crate::domain::{Literal, Name};
use crate::lang::cobol::scan::Kind;
use crate::lang::cobol::{DEEPEST, Fault, Parser, too_deep};
use crate::lang::form::{Assignment, Op, Term};

pub const OPEN: Term = Term::Op(Op::Open);
pub const CLOSE: Term = Term::Op(Op::Close);
pub const COMMA: Term = Term::Op(Op::Comma);

/// An item that a statement changes.
#[derive(Clone, Copy)]
pub struct Target {
    pub name: Name,
    /// `Partial` for a table element or a substring.
    pub extent: Assignment,
}

impl Parser<'_> {
    pub(super) fn at_operand(&self) -> bool {
        matches!(self.tokens.peek().kind, Kind::Word | Kind::Number | Kind::Text | Kind::Hex)
    }

    pub(super) fn value(&mut self) -> Result<Vec<Term>, Fault> {
        let mut terms = Vec::new();
        self.operand(&mut terms)?;
        Ok(terms)
    }

    /// One or more operands, with `between` between them.
    pub(super) fn operands(&mut self, between: Op) -> Result<Vec<Term>, Fault> {
        let mut terms = self.value()?;
        while self.at_operand() {
            terms.push(Term::Op(between));
            self.operand(&mut terms)?;
        }
        Ok(terms)
    }

    pub(super) fn target(&mut self) -> Result<Target, Fault> {
        let name = self.items.name_of(&self.tokens.path()?);
        let extent = if self.tokens.at("(") { Assignment::Partial } else { Assignment::Whole };
        self.subscripts(&mut Vec::new(), 0, 0)?;
        Ok(Target { name, extent })
    }

    pub(super) fn targets(&mut self) -> Result<Vec<Target>, Fault> {
        let mut targets = Vec::new();
        while targets.is_empty() || self.tokens.peek().kind == Kind::Word {
            targets.push(self.target()?);
            self.tokens.eat("ROUNDED");
        }
        Ok(targets)
    }

    pub(super) fn operand(&mut self, out: &mut Vec<Term>) -> Result<(), Fault> {
        self.operand_at(out, 0)
    }

    pub(super) fn arithmetic(&mut self, out: &mut Vec<Term>) -> Result<(), Fault> {
        self.arithmetic_at(out, 0)
    }

    /// A literal, a figurative constant or the name of a constant.
    pub(in crate::lang::cobol) fn constant(&mut self) -> Result<Term, Fault> {
        match self.literal() {
            Some(literal) => Ok(literal),
            None => Ok(Term::Name(Name::new(self.tokens.take(&[Kind::Word], "a value")?.text))),
        }
    }

    fn literal(&mut self) -> Option<Term> {
        let repeated = self.tokens.eat("ALL");
        let token = self.tokens.peek();
        let special = |name| Term::Special(Name::new(name));
        let term = match (token.kind, token.text) {
            (Kind::Text, _) if repeated => special("*ALL"),
            (Kind::Text, _) => Term::Text(token.written.into()),
            (Kind::Hex, _) => builtin("HEX"),
            (Kind::Number, number) => Term::Number(plain_number(number)),
            (_, "SPACE" | "SPACES") => special("*BLANKS"),
            (_, "ZERO" | "ZEROS" | "ZEROES") => special("*ZEROS"),
            (_, "HIGH-VALUE" | "HIGH-VALUES") => special("*HIVAL"),
            (_, "LOW-VALUE" | "LOW-VALUES") => special("*LOVAL"),
            (_, "NULL" | "NULLS") => special("*NULL"),
            (_, "QUOTE" | "QUOTES") => Term::Text("'".into()),
            _ => return repeated.then(|| special("*ALL")),
        };
        self.tokens.next();
        Some(term)
    }

    fn operand_at(&mut self, out: &mut Vec<Term>, depth: usize) -> Result<(), Fault> {
        if depth > DEEPEST {
            return Err(too_deep());
        }
        if let Some(literal) = self.literal() {
            out.push(literal);
            return Ok(());
        }
        let start = out.len();
        match (self.tokens.peek().text, self.tokens.ahead(1).text) {
            (register @ ("LENGTH" | "ADDRESS"), "OF") => {
                self.tokens.eat_all(&[register, "OF"]);
                out.extend([builtin(if register == "LENGTH" { "SIZE" } else { "ADDR" }), OPEN]);
                self.operand_at(out, depth + 1)?;
                out.push(CLOSE);
                return Ok(());
            }
            ("FUNCTION", "") => return Err("FUNCTION has no name".into()),
            ("FUNCTION", name) => {
                self.tokens.eat_all(&["FUNCTION", name]);
                out.push(builtin(name));
            }
            _ if self.tokens.peek().kind != Kind::Word => return Err(self.tokens.expected("an operand")),
            _ => out.push(Term::Name(self.items.name_of(&self.tokens.path()?))),
        }
        self.subscripts(out, start, depth)
    }

    /// Subscripts or arguments, then perhaps `(start : length)`, which makes a `%SUBST` of `out[start..]`.
    fn subscripts(&mut self, out: &mut Vec<Term>, start: usize, depth: usize) -> Result<(), Fault> {
        for _ in 0..2 {
            if !self.tokens.eat("(") {
                break;
            }
            let (opening, mut is_substring) = (out.len(), false);
            out.push(OPEN);
            while !self.tokens.eat(")") {
                if self.tokens.eat(":") {
                    is_substring = true;
                } else if !self.tokens.eat_any(&["LEADING", "TRAILING"]) {
                    out.extend((out.len() > opening + 1).then_some(COMMA));
                    self.arithmetic_at(out, depth + 1)?;
                }
            }
            out.push(CLOSE);
            if is_substring {
                out[opening] = COMMA;
                out.splice(start..start, [builtin("SUBST"), OPEN]);
            }
        }
        Ok(())
    }

    fn arithmetic_at(&mut self, out: &mut Vec<Term>, depth: usize) -> Result<(), Fault> {
        if depth > DEEPEST {
            return Err(too_deep());
        }
        loop {
            if self.tokens.eat_any(&["+", "-"]) {
                out.push(Term::Op(Op::Arithmetic));
            }
            if self.tokens.eat("(") {
                out.push(OPEN);
                self.arithmetic_at(out, depth + 1)?;
                self.tokens.expect(")")?;
                out.push(CLOSE);
            } else {
                self.operand_at(out, depth)?;
            }
            let Some(op) = arithmetic_operator(self.tokens.peek().text) else { return Ok(()) };
            self.tokens.next();
            out.push(Term::Op(op));
        }
    }
}

pub fn arithmetic_operator(symbol: &str) -> Option<Op> {
    match symbol {
        "+" | "&" => Some(Op::Plus),
        "-" | "*" | "/" | "**" => Some(Op::Arithmetic),
        _ => None,
    }
}

fn plain_number(number: &str) -> Literal {
    let number = number.trim_start_matches('+');
    if number.contains(',') { Literal::from(&number.replace(',', ".")) } else { number.into() }
}

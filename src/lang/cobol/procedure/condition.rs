//! Conditions, with condition names and abbreviated relations (`A = 1 OR 2`) written out in full.

use super::builtin;
use super::operand::{CLOSE, OPEN, arithmetic_operator};
use crate::domain::Name;
use crate::lang::cobol::names::Meaning;
use crate::lang::cobol::scan::Kind;
use crate::lang::cobol::{DEEPEST, Fault, Parser, too_deep};
use crate::lang::form::{Op, Term};

pub const NOT: Term = Term::Op(Op::Not);

/// The subject and operator that an abbreviated relation leaves out.
#[derive(Default)]
pub struct Implied {
    pub subject: Vec<Term>,
    pub relation: Option<Op>,
}

/// Words that go on with a test after its subject.
const TESTS: &[&str] = &[
    "=",
    "<",
    ">",
    "<=",
    ">=",
    "<>",
    "EQUAL",
    "EQUALS",
    "GREATER",
    "LESS",
    "NUMERIC",
    "ALPHABETIC",
    "ALPHABETIC-LOWER",
    "ALPHABETIC-UPPER",
    "POSITIVE",
    "NEGATIVE",
];

impl Parser<'_> {
    pub(super) fn condition(&mut self) -> Result<Vec<Term>, Fault> {
        self.condition_about(Implied::default())
    }

    pub(super) fn condition_about(&mut self, mut implied: Implied) -> Result<Vec<Term>, Fault> {
        let (mut out, mut depth) = (Vec::new(), 0);
        loop {
            if self.at_group() {
                self.tokens.next();
                out.push(OPEN);
                depth += 1;
                if depth > DEEPEST {
                    return Err(too_deep());
                }
            } else if !self.at_test(0) && self.tokens.eat("NOT") {
                out.push(NOT);
            } else if self.simple_condition(&mut implied, &mut out)? {
                while depth > 0 && self.tokens.eat(")") {
                    out.push(CLOSE);
                    depth -= 1;
                }
                out.push(Term::Op(match self.tokens.peek().text {
                    "AND" => Op::And,
                    "OR" => Op::Or,
                    _ if depth > 0 => return Err(self.tokens.expected(")")),
                    _ => return Ok(out),
                }));
                self.tokens.next();
            }
        }
    }

    /// At a parenthesis around conditions, not one that starts some arithmetic.
    fn at_group(&self) -> bool {
        if !self.tokens.at("(") {
            return false;
        }
        let (mut depth, mut distance) = (1, 1);
        while (1..=DEEPEST).contains(&depth) {
            let token = self.tokens.ahead(distance);
            match token.text {
                "(" => depth += 1,
                ")" => depth -= 1,
                _ if !matches!(token.kind, Kind::Word | Kind::Number | Kind::Symbol | Kind::Keyword) => return true,
                _ => {}
            }
            distance += 1;
        }
        depth > 0 || !self.at_test(distance) && arithmetic_operator(self.tokens.ahead(distance).text).is_none()
    }

    pub(super) fn at_test(&self, distance: usize) -> bool {
        match self.tokens.ahead(distance).text {
            "IS" => true,
            "NOT" => TESTS.contains(&self.tokens.ahead(distance + 1).text),
            word => TESTS.contains(&word),
        }
    }

    /// Returns false after `A =` in `A = (1 OR 2)`, whose objects are still to come.
    fn simple_condition(&mut self, implied: &mut Implied, out: &mut Vec<Term>) -> Result<bool, Fault> {
        if !self.at_test(0) {
            let start = self.tokens.position();
            let meaning = (self.tokens.peek().kind == Kind::Word).then(|| self.tokens.path()).transpose()?;
            let meaning = meaning.map(|path| self.items.resolve(&path));
            self.tokens.rewind(start);
            let mut operand = Vec::new();
            self.arithmetic(&mut operand)?;
            if let Some((item, condition)) = meaning.as_ref().and_then(|meaning| self.items.condition(meaning)) {
                one_of(item, &condition.values, out);
                return Ok(true);
            }
            const ZERO: &[&str] = &["ZERO", "ZEROS", "ZEROES"];
            let tests_zero = ZERO.contains(&self.tokens.ahead(self.tokens.at("NOT").into()).text);
            if !self.at_test(0) && !tests_zero {
                // A name from a copy member may be a condition or an object, so it is left standing alone.
                let unseen = matches!((meaning, &operand[..]), (Some(Meaning::Unseen(_)), [Term::Name(_)]));
                if let Some(relation) = implied.relation.filter(|_| !unseen) {
                    out.extend(implied.subject.iter().copied().chain([Term::Op(relation)]));
                }
                out.extend(operand);
                return Ok(true);
            }
            implied.subject = operand;
        }
        self.test(implied, out)
    }

    fn test(&mut self, implied: &mut Implied, out: &mut Vec<Term>) -> Result<bool, Fault> {
        if implied.subject.is_empty() {
            return Err(self.tokens.expected("an operand"));
        }
        self.tokens.eat("IS");
        let negated = self.tokens.eat("NOT");
        let signed = |op| Term::Op(if negated { opposite(op) } else { op });
        if let Some(op) = self.relation() {
            implied.relation = Some(if negated { opposite(op) } else { op });
            if self.at_group() {
                return Ok(false);
            }
            out.extend(implied.subject.iter().copied().chain([signed(op)]));
            self.arithmetic(out)?;
            return Ok(true);
        }
        let sign = match self.tokens.take(&[Kind::Word, Kind::Keyword], "a test")?.text {
            "ZERO" | "ZEROS" | "ZEROES" => Op::Equal,
            "POSITIVE" => Op::Greater,
            "NEGATIVE" => Op::Less,
            class => {
                out.extend(negated.then_some(NOT));
                out.extend([builtin(class), OPEN].iter().chain(&implied.subject).chain([&CLOSE]));
                return Ok(true);
            }
        };
        out.extend(implied.subject.iter().copied().chain([signed(sign), Term::Special(Name::new("*ZEROS"))]));
        Ok(true)
    }

    pub(super) fn relation(&mut self) -> Option<Op> {
        let op = match self.tokens.peek().text {
            "=" | "EQUAL" | "EQUALS" => Op::Equal,
            "<>" => Op::NotEqual,
            ">" | "GREATER" => Op::Greater,
            "<" | "LESS" => Op::Less,
            ">=" => Op::GreaterOrEqual,
            "<=" => Op::LessOrEqual,
            _ => return None,
        };
        self.tokens.next();
        self.tokens.eat("THAN");
        let or_equal = self.tokens.eat_all(&["OR", "EQUAL"]);
        self.tokens.eat("TO");
        Some(match op {
            Op::Greater if or_equal => Op::GreaterOrEqual,
            Op::Less if or_equal => Op::LessOrEqual,
            op => op,
        })
    }
}

fn one_of(item: Name, values: &[(Term, Option<Term>)], out: &mut Vec<Term>) {
    let item = Term::Name(item);
    let several = !matches!(values, [(_, None)]);
    out.extend(several.then_some(OPEN));
    for (index, &(first, last)) in values.iter().enumerate() {
        out.extend((index > 0).then_some(Term::Op(Op::Or)));
        match last {
            Some(last) => between(&[item], &[first], &[last], out),
            None => out.extend([item, Term::Op(Op::Equal), first]),
        }
    }
    out.extend(several.then_some(CLOSE));
}

pub fn between(subject: &[Term], first: &[Term], last: &[Term], out: &mut Vec<Term>) {
    let [at_least, and, at_most] = [Op::GreaterOrEqual, Op::And, Op::LessOrEqual].map(|op| [Term::Op(op)]);
    out.extend([subject, &at_least, first, &and, subject, &at_most, last].into_iter().flatten());
}

pub fn negation(condition: &[Term]) -> Vec<Term> {
    [&[NOT, OPEN], condition, &[CLOSE]].concat()
}

fn opposite(op: Op) -> Op {
    match op {
        Op::Equal => Op::NotEqual,
        Op::NotEqual => Op::Equal,
        Op::Less => Op::GreaterOrEqual,
        Op::GreaterOrEqual => Op::Less,
        Op::Greater => Op::LessOrEqual,
        _ => Op::Greater,
    }
}

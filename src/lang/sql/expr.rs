//! Turns a value that has been parsed into the flat terms that all languages share.

use std::ops::Range;

use super::lexer::Kind;
use super::parser::{Parser, Result};
use super::query::comparison;
use crate::domain::Name;
use crate::lang::form::{Expr, Op, Operand, Term};

/// Stands for a subselect, whose own `Sql` statement says what it reads.
pub fn subselect() -> Vec<Term> {
    vec![builtin("SELECT"), Term::Op(Op::Open), Term::Op(Op::Close)]
}

impl Parser<'_> {
    /// A value or condition. The tables and routines that it uses are emitted first, from `start`.
    pub fn evaluated(&mut self, start: usize) -> Result<Expr> {
        self.begin_query();
        let expr = self.expr()?;
        self.emit_any_references(start);
        Ok(expr)
    }

    pub fn expr(&mut self) -> Result<Expr> {
        let start = self.at;
        self.value()?;
        Ok(self.terms(start..self.at))
    }

    /// The terms of tokens that were parsed as part of the current query.
    pub fn terms(&self, tokens: Range<usize>) -> Expr {
        let mut terms = Vec::new();
        // For each open parenthesis, what a comma in it means: CONCAT(a, b) is (a + b).
        let mut commas = Vec::new();
        let mut at = tokens.start;
        while at < tokens.end {
            if let Some((end, operand)) = self.draft.operand_at(at) {
                terms.push(term(operand));
                at = end;
                continue;
            }
            let (before, word, after) = (self.word_at(at.saturating_sub(1)), self.word_at(at), self.word_at(at + 1));
            let follows_value = terms.last().is_some_and(|last| !matches!(last, Term::Op(op) if *op != Op::Close));
            match word {
                "(" if matches!(after, "SELECT" | "WITH" | "VALUES") => {
                    terms.extend(subselect());
                    at = self.after_group(at) - 1;
                }
                "(" => {
                    let joins = before == "CONCAT" && terms.last() == Some(&builtin("CONCAT"));
                    terms.truncate(terms.len() - usize::from(joins));
                    terms.extend((before == "IN").then(|| builtin("LIST")));
                    terms.push(Term::Op(Op::Open));
                    commas.push(if joins { Op::Plus } else { Op::Comma });
                }
                ")" => {
                    commas.pop();
                    terms.push(Term::Op(Op::Close));
                }
                "," => terms.push(Term::Op(commas.last().copied().unwrap_or(Op::Comma))),
                "CASE" => terms.extend([builtin(word), Term::Op(Op::Open)]),
                "WHEN" if before == "CASE" => {}
                "CONCAT" if follows_value => terms.push(Term::Op(Op::Plus)),
                "IS" if after == "NULL" => terms.push(Term::Op(Op::Equal)),
                "IS" if after == "NOT" && self.word_at(at + 2) == "NULL" => {
                    terms.push(Term::Op(Op::NotEqual));
                    at += 1;
                }
                "NULL" => terms.push(null()),
                _ if word == "." || after == "." => {}
                _ => terms.push(match operator(word) {
                    Some(op) => Term::Op(op),
                    None if after == "(" && self.token_at(at).kind != Kind::Symbol => builtin(word),
                    None => Term::Op(Op::Arithmetic),
                }),
            }
            at += 1;
        }
        terms.into()
    }
}

fn operator(word: &str) -> Option<Op> {
    Some(match word {
        "+" | "||" | "!!" => Op::Plus,
        "AND" => Op::And,
        "OR" => Op::Or,
        "NOT" => Op::Not,
        "IN" => Op::In,
        "WHEN" | "THEN" | "ELSE" => Op::Comma,
        "END" => Op::Close,
        _ => return comparison(word),
    })
}

fn term(operand: Operand) -> Term {
    match operand {
        Operand::Column(column) => Term::Name(column.qualifier.map_or(column.name, |row| row.dot(column.name))),
        Operand::Host(name) => Term::Name(name),
        Operand::Text(text) => Term::Text(text),
        Operand::Number(number) => Term::Number(number),
        Operand::Special(name) if name == "NULL" => null(),
        Operand::Special(name) => Term::Special(name),
    }
}

pub fn null() -> Term {
    Term::Special(Name::new("*NULL"))
}

pub fn builtin(name: &str) -> Term {
    Term::Builtin(Name::new(&["%", name.trim_matches('"')].concat()))
}

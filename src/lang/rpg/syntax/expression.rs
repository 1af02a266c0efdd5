//! Turns the text of an expression or a factor into terms, and checks that they fit together.

use super::words::{split_literal, split_name, unquote, upper};
use crate::domain::{Literal, Name, is_name_char};
use crate::lang::form::{Expr, Op, Term};
use crate::lang::rpg::Outcome;

/// The compiler's own limit.
const LONGEST_NAME: usize = 4096;

const DEEPEST: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grammar {
    Expression,
    /// Operands with blanks between them, which become commas.
    Operands,
    /// The head of a FOR, whose TO, DOWNTO and BY become commas.
    Counter,
}

pub fn expression(text: &str) -> Outcome<Expr> {
    let mut terms = Vec::new();
    push_terms(text, Grammar::Expression, &mut terms)?;
    Ok(terms.into())
}

pub fn push_terms(text: &str, grammar: Grammar, terms: &mut Vec<Term>) -> Outcome {
    let rest = text.trim_ascii();
    if rest.is_empty() {
        return Ok(());
    }
    let mut lexer = Lexer { rest, grammar, terms, after_value: false, subject: None, depth: 0, outer: Vec::new() };
    while let Some(first) = lexer.rest.chars().next() {
        lexer.term(first)?;
        lexer.rest = lexer.rest.trim_ascii_start();
    }
    match (lexer.depth, lexer.after_value) {
        (0, true) => Ok(()),
        (0, false) => Err("an operand is missing".into()),
        _ => Err("a parenthesis is not closed".into()),
    }
}

/// The runs of terms between the commas that stand outside parentheses.
pub fn operands(terms: &[Term]) -> impl Iterator<Item = &[Term]> {
    let mut depth = 0_usize;
    let parts = terms.split(move |term| {
        match term {
            Term::Op(Op::Open) => depth += 1,
            Term::Op(Op::Close) => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && *term == Term::Op(Op::Comma)
    });
    parts.filter(|part| !part.is_empty())
}

struct Lexer<'a> {
    rest: &'a str,
    grammar: Grammar,
    terms: &'a mut Vec<Term>,
    /// Tells `*IN01` from a multiplication, and a sign from a subtraction.
    after_value: bool,
    /// The index of the name just read, which a subscript or a `.SUBFIELD` would belong to.
    subject: Option<usize>,
    depth: usize,
    /// The subjects of the open parentheses that have one, each with its depth.
    outer: Vec<(usize, usize)>,
}

impl<'a> Lexer<'a> {
    fn term(&mut self, first: char) -> Outcome {
        let after = &self.rest[first.len_utf8()..];
        let digit_follows = after.starts_with(|c: char| c.is_ascii_digit());
        match first {
            '\'' => self.literal(self.rest),
            '(' => self.open(after),
            ')' => self.close(after),
            '0'..='9' => self.number(),
            '.' if self.subject.is_some() => self.subfield(after),
            ',' if self.after_value && self.depth == 0 => self.comma_subscript(after),
            '.' | ',' | '-' | '+' if digit_follows && !self.after_value => self.number(),
            '+' if !self.after_value => self.prefix(Op::Plus, after),
            '-' if !self.after_value => self.prefix(Op::Arithmetic, after),
            '*' if !self.after_value || self.starts_operand(after) => self.special(after),
            '*' => self.infix(Op::Arithmetic, after.strip_prefix('*').unwrap_or(after)),
            '-' | '/' => self.infix(Op::Arithmetic, after),
            '+' => self.infix(Op::Plus, after),
            ':' => self.infix(Op::Comma, after),
            '=' => self.infix(Op::Equal, after),
            '<' if after.starts_with('>') => self.infix(Op::NotEqual, &after[1..]),
            '<' if after.starts_with('=') => self.infix(Op::LessOrEqual, &after[1..]),
            '>' if after.starts_with('=') => self.infix(Op::GreaterOrEqual, &after[1..]),
            '<' => self.infix(Op::Less, after),
            '>' => self.infix(Op::Greater, after),
            '%' if after.starts_with(is_name_char) => {
                let rest = split_name(after).1;
                self.value(Term::Builtin(Name::new(self.up_to(rest))), rest)
            }
            _ if is_name_char(first) => self.word(),
            _ if first.is_whitespace() => {
                self.rest = after;
                Ok(())
            }
            _ => Err(format!("unexpected {first} in an expression")),
        }
    }

    fn word(&mut self) -> Outcome {
        let (word, rest) = split_name(self.rest);
        let counter = self.grammar == Grammar::Counter;
        match &*upper(word) {
            "NOT" => self.prefix(Op::Not, rest),
            "AND" if self.after_value => self.infix(Op::And, rest),
            "OR" if self.after_value => self.infix(Op::Or, rest),
            "IN" if self.after_value => self.infix(Op::In, rest),
            "TO" | "DOWNTO" | "BY" if self.after_value && counter => self.infix(Op::Comma, rest),
            "D" | "T" | "Z" | "G" | "U" if rest.starts_with('\'') => self.literal(rest),
            "X" | "UX" if rest.starts_with('\'') => self.pattern(rest),
            _ => {
                self.value(Term::Name(Name::new(word)), rest)?;
                self.subject = Some(self.terms.len() - 1);
                Ok(())
            }
        }
    }

    fn literal(&mut self, text: &'a str) -> Outcome {
        let (literal, rest) = split_literal(text)?;
        self.value(Term::Text(Literal::from(&unquote(literal))), rest)
    }

    /// `X'00'` and `*ALL'-'` are kept as spelt, since what is in their quotes is not their value.
    fn pattern(&mut self, literal: &'a str) -> Outcome {
        let rest = split_literal(literal)?.1;
        self.value(Term::Special(Name::new(self.up_to(rest))), rest)
    }

    fn number(&mut self) -> Outcome {
        let digits = |text: &'a str| text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
        let mut rest = digits(&self.rest[1..]);
        if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
            rest = digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent));
        }
        self.value(Term::Number(Literal::from(self.up_to(rest).trim_start_matches('+'))), rest)
    }

    fn special(&mut self, after: &'a str) -> Outcome {
        let (word, mut rest) = split_name(after);
        let mut spelling = self.up_to(rest);
        match &*upper(word) {
            "ALL" | "ALLX" | "ALLG" | "ALLU" if rest.starts_with('\'') => return self.pattern(rest),
            "BLANK" => spelling = "*BLANKS",
            "ZERO" => spelling = "*ZEROS",
            "MDY" | "DMY" | "YMD" | "JUL" | "CYMD" | "CMDY" | "CDMY" | "LONGJUL" | "MDYY" | "DMYY" | "YYMD" | "ISO"
            | "USA" | "EUR" | "JIS" | "HMS" => rest = without_separator(rest),
            _ => {}
        }
        self.value(Term::Special(Name::new(spelling)), rest)
    }

    fn starts_operand(&self, after_asterisk: &str) -> bool {
        self.grammar == Grammar::Operands && self.depth == 0 && after_asterisk.starts_with(char::is_alphabetic)
    }

    /// `ORDER(I).TOTAL` becomes `ORDER.TOTAL ( I )`.
    fn subfield(&mut self, after: &'a str) -> Outcome {
        let (field, rest) = split_name(after.trim_ascii_start());
        match self.subject.map(|index| &mut self.terms[index]) {
            Some(Term::Name(name)) if !field.is_empty() && name.as_str().len() < LONGEST_NAME => {
                *name = name.dot(Name::new(field));
                self.rest = rest;
                Ok(())
            }
            _ => Err("a qualified name is malformed".into()),
        }
    }

    /// RPG III writes `ARRAY,I` for `ARRAY(I)`.
    fn comma_subscript(&mut self, after: &'a str) -> Outcome {
        let (index, rest) = split_name(after);
        self.open(index)?;
        self.term(index.chars().next().ok_or("an array index is missing")?)?;
        self.close(rest)
    }

    fn open(&mut self, rest: &'a str) -> Outcome {
        if self.depth >= DEEPEST {
            return Err(format!("nested more than {DEEPEST} levels deep"));
        }
        let takes_arguments = match self.terms.last() {
            Some(Term::Builtin(_)) => true,
            Some(Term::Special(name)) => *name == "*IN",
            _ => self.subject.is_some(),
        };
        if !takes_arguments {
            self.start_operand()?;
        }
        self.depth += 1;
        self.outer.extend(self.subject.map(|subject| (self.depth, subject)));
        self.push(Term::Op(Op::Open), false, rest);
        Ok(())
    }

    fn close(&mut self, rest: &'a str) -> Outcome {
        if self.depth == 0 || !(self.after_value || self.terms.last() == Some(&Term::Op(Op::Open))) {
            return Err("unexpected ) in an expression".into());
        }
        let mut term = Term::Op(Op::Close);
        if let [.., Term::Special(array), Term::Op(Op::Open), Term::Number(index)] = self.terms[..]
            && array == "*IN"
        {
            term = Term::Special(Name::new(&format!("*IN{:0>2}", index.as_str())));
            self.terms.truncate(self.terms.len() - 3);
        }
        self.push(term, true, rest);
        self.subject = self.outer.pop_if(|(depth, _)| *depth == self.depth).map(|(_, subject)| subject);
        self.depth -= 1;
        Ok(())
    }

    fn value(&mut self, term: Term, rest: &'a str) -> Outcome {
        self.start_operand()?;
        self.push(term, true, rest);
        Ok(())
    }

    fn prefix(&mut self, op: Op, rest: &'a str) -> Outcome {
        self.start_operand()?;
        self.push(Term::Op(op), false, rest);
        Ok(())
    }

    fn infix(&mut self, op: Op, rest: &'a str) -> Outcome {
        if !self.after_value {
            return Err("an operand is missing".into());
        }
        self.push(Term::Op(op), false, rest);
        Ok(())
    }

    fn start_operand(&mut self) -> Outcome {
        if self.after_value {
            if self.grammar != Grammar::Operands || self.depth > 0 {
                return Err("an operator or a semicolon is missing".into());
            }
            self.terms.push(Term::Op(Op::Comma));
        }
        Ok(())
    }

    fn push(&mut self, term: Term, is_value: bool, rest: &'a str) {
        self.terms.push(term);
        (self.after_value, self.subject, self.rest) = (is_value, None, rest);
    }

    fn up_to(&self, rest: &str) -> &'a str {
        &self.rest[..self.rest.len() - rest.len()]
    }
}

/// A date or time format may end in its separator: `*MDY/`. A colon is one only if no argument follows.
fn without_separator(rest: &str) -> &str {
    let colon = rest.strip_prefix(':').filter(|after| after.is_empty() || after.trim_ascii_start().starts_with(')'));
    colon.or(rest.strip_prefix(['/', '-', '.', ',', '&'])).unwrap_or(rest)
}

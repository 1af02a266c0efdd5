//! Keeps control flow balanced. A block is opened by its verb, and closed by its END- word, by
//! a word that belongs to a block around it, or by the period.

use super::builtin;
use super::condition::{Implied, NOT, between, negation};
use super::operand::{CLOSE, OPEN};
use crate::domain::Name;
use crate::lang::cobol::{DEEPEST, Fault, Parser, too_deep};
use crate::lang::form::{Action, Expr, Op, Term};

#[derive(Default)]
pub struct Block<'a> {
    verb: &'a str,
    /// How many `Loop`s it has opened.
    loops: usize,
    /// It has opened an `If`.
    branched: bool,
    has_else: bool,
    /// What an EVALUATE compares; `None` for TRUE.
    subjects: Vec<Option<Vec<Term>>>,
}

/// A phrase that tests how a statement went: AT END, INVALID KEY, ON SIZE ERROR.
pub struct Outcome {
    negated: bool,
    length: usize,
    verbs: &'static [&'static str],
    /// Its name as a function.
    test: &'static str,
}

const ALWAYS_OPEN: &[&str] = &["IF", "EVALUATE", "SEARCH", "PERFORM"];

impl<'a> Parser<'a> {
    /// Every statement is a block until the next one starts, since a phrase or its END- word may follow.
    pub(super) fn begin_statement(&mut self, verb: &'a str) -> Result<(), Fault> {
        self.blocks.pop_if(|block| !block.branched && !ALWAYS_OPEN.contains(&block.verb));
        if self.blocks.len() >= DEEPEST {
            return Err(too_deep());
        }
        self.blocks.push(Block { verb, ..Block::default() });
        Ok(())
    }

    pub(super) fn open_loop(&mut self, condition: Vec<Term>) {
        self.emit(Action::Loop(condition.into()));
        self.update_block(|block| block.loops += 1);
    }

    pub(super) fn close_block(&mut self) {
        if let Some(block) = self.blocks.pop() {
            (0..block.loops + usize::from(block.branched)).for_each(|_| self.emit(Action::End));
        }
    }

    pub(super) fn end_sentence(&mut self) {
        while !self.blocks.is_empty() {
            self.close_block();
        }
        if let Some(label) = self.next_sentence.take() {
            self.emit(Action::Label(label));
        }
    }

    pub(super) fn go_to_next_sentence(&mut self) {
        self.tokens.eat_all(&["NEXT", "SENTENCE"]);
        let line = self.tokens.previous_line();
        let label = *self.next_sentence.get_or_insert_with(|| Name::new(&format!("NEXT SENTENCE {line}")));
        self.emit(Action::Goto(label));
    }

    pub(super) fn if_then(&mut self) -> Result<(), Fault> {
        let condition = self.condition();
        self.tokens.eat("THEN");
        self.branch_on(condition)
    }

    pub(super) fn evaluate(&mut self) -> Result<(), Fault> {
        loop {
            let subject = if self.tokens.eat("TRUE") { None } else { Some(self.condition()?) };
            self.update_block(|block| block.subjects.push(subject));
            if !self.tokens.eat("ALSO") {
                return Ok(());
            }
        }
    }

    pub(super) fn search(&mut self) -> Result<(), Fault> {
        self.update_block(|block| block.subjects.push(None));
        self.tokens.eat("ALL");
        let table = self.value()?;
        self.open_loop(table.clone());
        if self.tokens.eat("VARYING") {
            let index = self.target()?;
            self.assign_part(index.name, &table);
        }
        Ok(())
    }

    /// ELSE, WHEN or an END- word.
    pub(super) fn boundary(&mut self) {
        let token = self.tokens.peek();
        let found = self.return_to(|block| match token.text {
            "ELSE" => block.verb == "IF" && !block.has_else,
            "WHEN" => matches!(block.verb, "EVALUATE" | "SEARCH") && !block.has_else,
            end => end.strip_prefix("END-") == Some(block.verb),
        });
        let read = |parser: &mut Self| {
            match parser.tokens.next().text {
                word if !found => return Err(format!("{word} belongs to no open statement")),
                "ELSE" => parser.otherwise(),
                "WHEN" if parser.tokens.eat("OTHER") => parser.otherwise(),
                "WHEN" => {
                    let condition = parser.alternatives();
                    parser.branch_on(condition)?;
                }
                _ => parser.close_block(),
            }
            Ok(())
        };
        self.attempt(read, Self::skip_statement);
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        const ARITHMETIC: &[&str] = &["ADD", "SUBTRACT", "MULTIPLY", "DIVIDE", "COMPUTE"];
        let negated = self.tokens.at("NOT");
        let mut start = usize::from(negated);
        start += usize::from(matches!(self.tokens.ahead(start).text, "AT" | "ON"));
        let (words, verbs, test): (_, &[&str], _) =
            match (self.tokens.ahead(start).text, self.tokens.ahead(start + 1).text) {
                ("END", "PROGRAM" | "DECLARATIVES") => return None,
                ("END", _) => (1, &["READ", "RETURN", "SEARCH"], "EOF"),
                ("INVALID", key) => {
                    (1 + usize::from(key == "KEY"), &["READ", "START", "WRITE", "REWRITE", "DELETE"], "ERROR")
                }
                ("NO", "DATA") => (2, &["READ"], "ERROR"),
                ("END-OF-PAGE" | "EOP", _) => (1, &["WRITE"], "EOF"),
                ("SIZE", "ERROR") => (2, ARITHMETIC, "ERROR"),
                ("OVERFLOW", _) => (1, &["STRING", "UNSTRING", "CALL"], "ERROR"),
                ("EXCEPTION", _) => (1, &["CALL", "ACCEPT", "DISPLAY", "XML"], "ERROR"),
                _ => return None,
            };
        Some(Outcome { negated, length: start + words, verbs, test })
    }

    pub(super) fn outcome_phrase(&mut self) {
        let outcome = self.outcome();
        let found = outcome
            .as_ref()
            .is_some_and(|outcome| self.return_to(|block| outcome.verbs.contains(&block.verb) && !block.has_else));
        let read = |parser: &mut Self| {
            let outcome = outcome.filter(|_| found).ok_or_else(|| parser.tokens.expected("a statement"))?;
            parser.tokens.rewind(parser.tokens.position() + outcome.length);
            if outcome.negated && parser.blocks.last().is_some_and(|block| block.branched) {
                parser.otherwise();
            } else {
                parser.branch(outcome.negated.then_some(NOT).into_iter().chain([builtin(outcome.test)]).collect());
            }
            Ok(())
        };
        self.attempt(read, Self::skip_statement);
    }

    /// Closes the blocks inside the innermost one that `owns` the next word, if there is one.
    fn return_to(&mut self, owns: impl Fn(&Block) -> bool) -> bool {
        let Some(index) = self.blocks.iter().rposition(owns) else { return false };
        while self.blocks.len() > index + 1 {
            self.close_block();
        }
        true
    }

    /// A condition that could not be read still opens its branch, so that the blocks after it match up.
    fn branch_on(&mut self, condition: Result<Vec<Term>, Fault>) -> Result<(), Fault> {
        let (terms, result) = condition.map_or_else(|fault| (Vec::new(), Err(fault)), |terms| (terms, Ok(())));
        self.branch(terms);
        result
    }

    fn branch(&mut self, condition: Vec<Term>) {
        let branched = self.blocks.last().is_some_and(|block| block.branched);
        self.emit(if branched { Action::ElseIf } else { Action::If }(Expr::from(condition)));
        self.update_block(|block| block.branched = true);
    }

    fn otherwise(&mut self) {
        if !self.blocks.last().is_some_and(|block| block.branched) {
            self.branch(Vec::new());
        }
        self.emit(Action::Else);
        self.update_block(|block| block.has_else = true);
    }

    fn update_block(&mut self, change: impl FnOnce(&mut Block)) {
        if let Some(block) = self.blocks.last_mut() {
            change(block);
        }
    }

    /// The WHENs that share one body.
    fn alternatives(&mut self) -> Result<Vec<Term>, Fault> {
        let subjects = self.blocks.last().map(|block| block.subjects.clone()).unwrap_or_default();
        let mut out = Vec::new();
        loop {
            let start = out.len();
            for (index, subject) in subjects.iter().enumerate() {
                if index > 0 {
                    self.tokens.expect("ALSO")?;
                }
                if self.tokens.eat("ANY") {
                    continue;
                }
                let test = self.selection(subject.as_deref())?;
                out.extend((out.len() > start).then_some(Term::Op(Op::And)));
                out.extend(if subjects.len() > 1 { [&[OPEN], &test[..], &[CLOSE]].concat() } else { test });
            }
            out.extend((out.len() == start).then(|| Term::Special(Name::new("*ON"))));
            if self.tokens.ahead(1).text == "OTHER" || !self.tokens.eat("WHEN") {
                return Ok(out);
            }
            out.push(Term::Op(Op::Or));
        }
    }

    /// What a WHEN says about one subject.
    fn selection(&mut self, subject: Option<&[Term]>) -> Result<Vec<Term>, Fault> {
        let Some(subject) = subject else { return self.condition() };
        if self.tokens.eat("TRUE") {
            return Ok(subject.to_vec());
        }
        if self.tokens.eat("FALSE") {
            return Ok(negation(subject));
        }
        if self.at_test(0) {
            return self.condition_about(Implied { subject: subject.to_vec(), relation: None });
        }
        let negated = self.tokens.eat("NOT");
        let (mut first, mut last, mut test) = (Vec::new(), Vec::new(), Vec::new());
        self.arithmetic(&mut first)?;
        if self.tokens.eat_any(&["THRU", "THROUGH"]) {
            self.arithmetic(&mut last)?;
            between(subject, &first, &last, &mut test);
        } else {
            test = [subject, &[Term::Op(Op::Equal)], &first].concat();
        }
        Ok(if negated { negation(&test) } else { test })
    }
}

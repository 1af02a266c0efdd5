//! PERFORM and GO TO.

use super::condition::negation;
use crate::domain::{Literal, Name};
use crate::lang::cobol::{Fault, Parser};
use crate::lang::form::{Action, Op, Term};

/// Each paragraph of a range is a statement of its own, so ranges need a bound.
const LONGEST_RANGE: usize = 1000;

impl Parser<'_> {
    pub(super) fn perform(&mut self) -> Result<(), Fault> {
        if !self.tokens.peek().is_label() || self.tokens.at("FOREVER") || self.at_times() {
            return self.repetition();
        }
        let result = self.paragraph_range().and_then(|names| {
            let repeated = self.repetition();
            names.into_iter().for_each(|name| self.emit(Action::Perform(name)));
            repeated
        });
        self.close_block();
        result
    }

    /// `A` or `A THRU B`, as each paragraph that it runs.
    pub(super) fn paragraph_range(&mut self) -> Result<Vec<Name>, Fault> {
        let first = self.destination()?;
        let last = if self.tokens.eat_any(&["THRU", "THROUGH"]) { Some(self.destination()?) } else { None };
        let last = last.as_ref().unwrap_or(&first);
        match (&first.range, &last.range) {
            (Some(from), Some(to)) if from.start < to.end => {
                if to.end - from.start > LONGEST_RANGE {
                    return Err(format!("PERFORM of more than {LONGEST_RANGE} paragraphs"));
                }
                Ok((from.start..to.end).map(|index| self.paragraphs.name(index)).collect())
            }
            _ if first.name == last.name => Ok(vec![first.name]),
            _ => Ok(vec![first.name, last.name]),
        }
    }

    fn at_times(&mut self) -> bool {
        let start = self.tokens.position();
        let found = self.at_operand() && self.value().is_ok() && self.tokens.at("TIMES");
        self.tokens.rewind(start);
        found
    }

    fn repetition(&mut self) -> Result<(), Fault> {
        if self.tokens.eat("FOREVER") {
            self.open_loop(Vec::new());
        } else if self.at_times() {
            let count = self.value()?;
            self.tokens.next();
            self.open_loop(count);
        } else {
            self.tokens.eat("WITH");
            if self.tokens.eat("TEST") {
                self.tokens.eat_any(&["BEFORE", "AFTER"]);
            }
            if self.tokens.at("UNTIL") {
                self.until()?;
            }
            while self.tokens.eat_any(&["VARYING", "AFTER"]) {
                self.varying()?;
            }
        }
        Ok(())
    }

    fn varying(&mut self) -> Result<(), Fault> {
        let counter = self.target()?;
        let (mut first, mut step) = (Vec::new(), vec![Term::Name(counter.name), Term::Op(Op::Plus)]);
        self.tokens.expect("FROM")?;
        self.arithmetic(&mut first)?;
        self.tokens.expect("BY")?;
        self.arithmetic(&mut step)?;
        self.assign(counter, &first);
        self.until()?;
        self.assign(counter, &step);
        Ok(())
    }

    /// The loop opens even if its condition cannot be read.
    fn until(&mut self) -> Result<(), Fault> {
        let condition = self.tokens.expect("UNTIL").and_then(|()| self.condition());
        self.open_loop(condition.as_deref().map(negation).unwrap_or_default());
        condition.map(drop)
    }

    pub(super) fn go_to(&mut self) -> Result<(), Fault> {
        self.tokens.eat("TO");
        let mut names = vec![self.destination()?.name];
        while self.tokens.peek().is_label() {
            names.push(self.destination()?.name);
        }
        if names.len() == 1 && !self.tokens.at("DEPENDING") {
            self.emit(Action::Goto(names[0]));
            return Ok(());
        }
        self.tokens.expect("DEPENDING")?;
        self.tokens.eat("ON");
        let selector = self.value()?;
        for (index, name) in names.into_iter().enumerate() {
            let number = Term::Number(Literal::from(&(index + 1).to_string()));
            self.emit(Action::If([&selector[..], &[Term::Op(Op::Equal), number]].concat().into()));
            self.emit(Action::Goto(name));
            self.emit(Action::End);
        }
        Ok(())
    }
}

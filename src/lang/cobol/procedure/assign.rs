//! The verbs that give items a value.

use super::builtin;
use super::operand::{CLOSE, COMMA, OPEN, Target};
use crate::domain::Name;
use crate::lang::cobol::scan::Kind;
use crate::lang::cobol::{Fault, Parser};
use crate::lang::form::{Action, Assignment, Op, Term};

impl Parser<'_> {
    pub(super) fn assign(&mut self, target: Target, value: &[Term]) {
        self.emit(Action::Assign(target.name, value.into(), target.extent));
    }

    pub(super) fn assign_part(&mut self, name: Name, value: &[Term]) {
        self.assign(Target { name, extent: Assignment::Partial }, value);
    }

    pub(super) fn move_to(&mut self) -> Result<(), Fault> {
        if self.tokens.eat_any(&["CORRESPONDING", "CORR"]) {
            return self.corresponding();
        }
        let value = self.value()?;
        self.tokens.expect("TO")?;
        self.targets()?.into_iter().for_each(|target| self.assign(target, &value));
        Ok(())
    }

    fn corresponding(&mut self) -> Result<(), Fault> {
        let source = [Term::Name(self.target()?.name)];
        if !self.tokens.eat("FROM") {
            self.tokens.expect("TO")?;
        }
        for target in self.targets()? {
            self.assign(Target { extent: Assignment::Corresponding, ..target }, &source);
        }
        Ok(())
    }

    pub(super) fn compute(&mut self) -> Result<(), Fault> {
        let targets = self.targets()?;
        if !self.tokens.eat("EQUAL") {
            self.tokens.expect("=")?;
        }
        let mut value = Vec::new();
        self.arithmetic(&mut value)?;
        targets.into_iter().for_each(|target| self.assign(target, &value));
        Ok(())
    }

    /// ADD, SUBTRACT, MULTIPLY or DIVIDE. With no GIVING, each second operand is also a target.
    pub(super) fn arithmetic_verb(&mut self, verb: &str) -> Result<(), Fault> {
        if self.tokens.eat_any(&["CORRESPONDING", "CORR"]) {
            return self.corresponding();
        }
        let op = if verb == "ADD" { Op::Plus } else { Op::Arithmetic };
        let mut value = self.operands(op)?;
        if self.tokens.eat_any(&["TO", "FROM", "BY", "INTO"]) {
            let start = self.tokens.position();
            let second = self.value()?;
            if !self.tokens.at("GIVING") {
                self.tokens.rewind(start);
                for target in self.targets()? {
                    self.assign(target, &[&[Term::Name(target.name), Term::Op(op)], &value[..]].concat());
                }
                return Ok(());
            }
            value = [&second[..], &[Term::Op(op)], &value].concat();
        }
        self.tokens.expect("GIVING")?;
        let mut targets = self.targets()?;
        if self.tokens.eat("REMAINDER") {
            targets.push(self.target()?);
        }
        targets.into_iter().for_each(|target| self.assign(target, &value));
        Ok(())
    }

    pub(super) fn initialize(&mut self) -> Result<(), Fault> {
        let targets = self.targets()?;
        let mut values = Vec::new();
        while !self.at_statement_end() {
            if self.tokens.next().text == "BY" {
                values.extend((!values.is_empty()).then_some(COMMA));
                self.operand(&mut values)?;
            }
        }
        for target in targets {
            let clears = values.is_empty() && target.extent == Assignment::Whole;
            self.assign(
                Target { extent: if clears { Assignment::Clear } else { Assignment::Partial }, ..target },
                &values,
            );
        }
        Ok(())
    }

    /// The result is known text only if each part is taken whole or up to its blanks, from the first byte.
    pub(super) fn string(&mut self) -> Result<(), Fault> {
        let (mut value, mut exact) = (Vec::new(), true);
        while !self.tokens.eat("INTO") {
            let mut parts = vec![self.value()?];
            while self.at_operand() {
                parts.push(self.value()?);
            }
            let mut trimmed = false;
            if self.tokens.eat("DELIMITED") {
                self.tokens.eat("BY");
                if !self.tokens.eat("SIZE") {
                    trimmed = is_blank(&self.value()?);
                    exact &= trimmed;
                }
            }
            for part in parts {
                value.extend((!value.is_empty()).then_some(Term::Op(Op::Plus)));
                match part[..] {
                    // Here a figurative constant is one character.
                    [Term::Special(_)] if is_blank(&part) => value.push(Term::Text(" ".into())),
                    _ if trimmed => value.extend([&[builtin("TRIMR"), OPEN], &part[..], &[CLOSE]].concat()),
                    _ => value.extend(part),
                }
            }
        }
        let mut target = self.target()?;
        self.tokens.eat("WITH");
        let pointer = if self.tokens.eat("POINTER") { Some(self.target()?) } else { None };
        if pointer.is_some() || !exact {
            target.extent = Assignment::Partial;
        }
        self.assign(target, &value);
        pointer.into_iter().for_each(|pointer| self.assign_part(pointer.name, &value));
        Ok(())
    }

    /// Every item after INTO receives something: a piece, a delimiter, a count or a position.
    pub(super) fn unstring(&mut self) -> Result<(), Fault> {
        let source = self.value()?;
        self.tokens.eat("DELIMITED");
        while self.tokens.eat_any(&["BY", "OR"]) || self.at_operand() {
            self.value()?;
        }
        self.tokens.expect("INTO")?;
        loop {
            self.tokens.skip(&["DELIMITER", "COUNT", "WITH", "POINTER", "TALLYING", "IN"]);
            if !self.at_operand() {
                return Ok(());
            }
            let target = self.target()?;
            self.assign_part(target.name, &source);
        }
    }

    /// An item before FOR is a counter; REPLACING and CONVERTING change the inspected item.
    pub(super) fn inspect(&mut self) -> Result<(), Fault> {
        let inspected = self.value()?;
        let mut changes = false;
        while !self.at_statement_end() {
            if !self.at_operand() || self.tokens.at("ALL") {
                changes |= matches!(self.tokens.next().text, "REPLACING" | "CONVERTING");
            } else if let [Term::Name(counter), ..] = self.value()?[..]
                && self.tokens.at("FOR")
            {
                self.assign_part(counter, &inspected);
            }
        }
        if changes && let Some(&Term::Name(name)) = inspected.iter().find(|term| matches!(term, Term::Name(_))) {
            self.assign_part(name, &inspected);
        }
        Ok(())
    }

    pub(super) fn set(&mut self) -> Result<(), Fault> {
        let mut targets = Vec::new();
        while targets.is_empty() || self.tokens.peek().kind == Kind::Word {
            let moves = self.tokens.eat_all(&["ADDRESS", "OF"]);
            let start = self.tokens.position();
            let meaning = self.items.resolve(&self.tokens.path()?);
            self.tokens.rewind(start);
            let target = self.target()?;
            targets.push((meaning, if moves { Target { extent: Assignment::Partial, ..target } } else { target }));
        }
        let step = self.tokens.eat_any(&["UP", "DOWN"]);
        self.tokens.expect(if step { "BY" } else { "TO" })?;
        let word = self.tokens.peek().text;
        let value = if self.tokens.eat_any(&["TRUE", "ON", "FALSE", "OFF"]) {
            vec![Term::Special(Name::new(if matches!(word, "TRUE" | "ON") { "*ON" } else { "*OFF" }))]
        } else {
            if self.tokens.eat("ENTRY") {
                self.linkage_type();
            }
            self.value()?
        };
        for (meaning, target) in targets {
            if let Some((name, condition)) = self.items.condition(&meaning) {
                let value = if word == "TRUE" {
                    condition.values.first().map(|&(first, _)| first)
                } else {
                    condition.when_false
                };
                self.assign(Target { name, ..target }, &[value.ok_or("condition has no such value")?]);
            } else if step {
                self.assign(target, &[&[Term::Name(target.name), Term::Op(Op::Arithmetic)], &value[..]].concat());
            } else {
                self.assign(target, &value);
            }
        }
        Ok(())
    }
}

fn is_blank(value: &[Term]) -> bool {
    match value {
        [Term::Special(name)] => *name == "*BLANKS",
        [Term::Text(text)] => text.trim_ascii().is_empty(),
        _ => false,
    }
}

//! The smallest parts of a value: columns, variables, literals, special registers and sequences.

use super::value::Plain;
use crate::domain::{Literal, Name};
use crate::lang::form::{Column, Operand};
use crate::lang::sql::lexer::Kind;
use crate::lang::sql::names::{has_hole, hole};
use crate::lang::sql::parser::{Parser, Result};

/// What may follow CURRENT, the longer first.
const REGISTERS: &[&str] = &[
    "DATE",
    "TIMESTAMP",
    "TIMEZONE",
    "TIME ZONE",
    "TIME",
    "USER",
    "SCHEMA",
    "SQLID",
    "SERVER",
    "PATH",
    "FUNCTION PATH",
    "DEGREE",
    "DEBUG MODE",
    "DECFLOAT ROUNDING MODE",
    "IMPLICIT XMLPARSE OPTION",
    "TEMPORAL SYSTEM_TIME",
    "CLIENT_ACCTNG",
    "CLIENT_APPLNAME",
    "CLIENT_PROGRAMID",
    "CLIENT_USERID",
    "CLIENT_WRKSTNNAME",
];

impl Parser<'_> {
    pub(super) fn operand(&mut self) -> Result<Plain> {
        let start = self.at;
        if matches!(self.peek(), "DATE" | "TIME" | "TIMESTAMP") && self.token_at(start + 1).kind == Kind::Text {
            self.bump();
        }
        let operand = match self.kind() {
            Kind::Text => Operand::Text(Literal::from(&self.string()?)),
            Kind::Number => Operand::Number(Literal::from(self.bump())),
            Kind::Variable => Operand::Host(self.variable()?),
            // The characters of a hexadecimal string depend on the code page.
            Kind::Hex => Operand::Special(Name::new(self.bump())),
            Kind::Symbol if self.sees("?") => Operand::Special(Name::new(self.bump())),
            Kind::Symbol if matches!(self.peek(), "+" | "-") => {
                Operand::Number(Literal::from(&[self.bump().trim_matches('+'), self.bump()].concat()))
            }
            Kind::Word | Kind::Delimited => match self.named_operand()? {
                Some(operand) => operand,
                None => return Ok(None),
            },
            _ => return Err(self.expected("a value")),
        };
        self.draft.operands.push(operand);
        self.draft.leaves.push((start..self.at, operand));
        Ok(Some(operand).filter(|operand| !matches!(operand, Operand::Text(text) if has_hole(text))))
    }

    /// Gives nothing for a function, whose arguments are its operands.
    fn named_operand(&mut self) -> Result<Option<Operand>> {
        let start = self.at;
        if let Some(special) = self.any_special()? {
            if self.at == start + 1 && !matches!(special.as_str(), "NULL" | "DEFAULT") {
                self.note(|p, outline| outline.registers.push(p.mention(start, None, Name::new(p.previous()))));
            }
            return Ok(Some(Operand::Special(special)));
        }
        if self.at_keyword() {
            return Err(self.expected("a value"));
        }
        let (qualifier, name) = self.last_two_parts(&["."])?;
        if self.sees("(") {
            self.at = start;
            let function = self.qualified(&["."])?;
            return self.function(start, function).map(|()| None);
        }
        if has_hole(name.as_str()) {
            return Ok(Some(Operand::Text(Literal::from(hole().as_str()))));
        }
        let column = Column { qualifier, name, scope: self.draft.scope, line: self.span_from(start).last };
        self.draft.query.columns.push(column);
        self.note_if_reserved();
        self.note(|p, outline| outline.mentions.push(p.mention(start, qualifier, name)));
        Ok(Some(Operand::Column(column)))
    }

    fn at_keyword(&self) -> bool {
        match self.peek() {
            "SELECT" | "FROM" | "WHERE" | "INTO" | "AND" | "OR" | "WHEN" | "THEN" | "ELSE" | "HAVING" | "UNION"
            | "JOIN" => true,
            "ORDER" | "GROUP" => self.ahead(1) == "BY",
            _ => false,
        }
    }

    fn any_special(&mut self) -> Result<Option<Name>> {
        let (start, word) = (self.at, self.peek());
        match word {
            _ if self.ahead(1) == "." => return Ok(None),
            "NULL" | "DEFAULT" | "TRUE" | "FALSE" | "USER" | "SESSION_USER" | "SYSTEM_USER" => {
                return Ok(Some(Name::new(self.bump())));
            }
            "NEXT" | "NEXTVAL" if self.eat_any(&["NEXT VALUE FOR", "NEXTVAL FOR"]) => {
                let sequence = self.located_name()?;
                self.draft.query.sequences.push(sequence);
                return Ok(Some(Name::new("NEXT VALUE")));
            }
            "PREVIOUS" | "PREVVAL" | "ROW"
                if self.eat_any(&[
                    "PREVIOUS VALUE FOR",
                    "PREVVAL FOR",
                    "ROW CHANGE TIMESTAMP FOR",
                    "ROW CHANGE TOKEN FOR",
                ]) =>
            {
                self.object_name()?;
                return Ok(Some(Name::new(if word == "ROW" { "ROW CHANGE" } else { "PREVIOUS VALUE" })));
            }
            _ => {}
        }
        let register = match word.strip_prefix("CURRENT") {
            Some("") => {
                self.bump();
                REGISTERS.iter().find(|register| self.eat(register))
            }
            Some(rest) => {
                self.bump();
                REGISTERS.iter().find(|register| rest.strip_prefix('_') == Some(register))
            }
            None => None,
        };
        let Some(&register) = register else {
            self.at = start;
            return Ok(None);
        };
        if register == "TIMESTAMP" {
            self.skip_any_group()?;
        }
        Ok(Some(Name::new(&["CURRENT ", register].concat())))
    }
}

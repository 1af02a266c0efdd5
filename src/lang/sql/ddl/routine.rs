//! Procedures and functions, whether written in SQL or in another language.

use std::mem;

use super::objects::Object;
use crate::domain::{Class, Name, ObjectKind, Qualified, RefKind, TypeKind};
use crate::lang::form::{Action, Expr, Refer, Statement};
use crate::lang::sql::lexer::Kind;
use crate::lang::sql::parser::{Parser, Result};

/// What the options between a routine's parameters and its body say.
#[derive(Default)]
pub(super) struct Options {
    /// The name after EXTERNAL NAME, with the index of its first token.
    external: Option<(String, usize)>,
    /// Its language is not SQL.
    foreign: bool,
    /// The function that a sourced function stands for.
    source: Option<Qualified>,
}

impl Parser<'_> {
    /// Gives `object` the statements that `read` emits.
    pub(super) fn in_routine(
        &mut self,
        start: usize,
        object: &mut Object,
        read: fn(&mut Self, usize, &mut Object) -> Result,
    ) -> Result {
        let outer = (mem::take(&mut self.body), mem::take(&mut self.defines_objects), self.procedural);
        self.procedural = true;
        let outcome = self.nested(|p| read(p, start, object));
        object.definition.body = mem::take(&mut self.body);
        (self.body, self.defines_objects, self.procedural) = outer;
        outcome
    }

    pub(super) fn routine(&mut self, start: usize, object: &mut Object) -> Result {
        let parameters = self.parameters()?;
        let header = self.span_from(start);
        let options = self.routine_options(object)?;
        if !self.at_end_of_statement() && !options.foreign {
            self.body.push(Statement { span: header, action: Action::Parameters(parameters.into()) });
            return self.statement();
        }
        self.end_of_statement()?;
        match options.source {
            Some(source) => self.refer(start, RefKind::Call, Class::Routine, source),
            None if options.foreign || options.external.is_some() => {
                let (name, start) = options.external.unwrap_or((object.definition.name.to_string(), start));
                self.refer_to_external(start, RefKind::Call, &name);
            }
            None => return Err(self.expected("a routine's body")),
        }
        Ok(())
    }

    /// DECLARE PROCEDURE, which lets a program call another under a different name.
    pub fn declare_procedure(&mut self, start: usize, name: Name) -> Result {
        self.bump();
        self.parameters()?;
        let mut object = Object::new(name.into(), ObjectKind::SqlProcedure, self.span_from(start));
        let options = self.routine_options(&mut object)?;
        self.end_of_statement()?;
        if let Some((external, _)) = options.external.filter(|external| Qualified::parse(&external.0).name != name) {
            self.refer_to_external(start, RefKind::Mention, &external);
        }
        Ok(())
    }

    /// `LIB/PROGRAM` or `LIB/SRVPGM(procedure)`.
    fn refer_to_external(&mut self, start: usize, kind: RefKind, name: &str) {
        let Some((service_program, procedure)) = name.split_once('(') else {
            return self.refer(start, kind, Class::Program, Qualified::parse(name));
        };
        let procedure = Expr::text(procedure.trim_matches([')', ' ', '"', '\n']));
        self.emit(start, Action::Refer(Box::new(Refer::new(kind, Class::Procedure, procedure))));
        self.refer(start, RefKind::Bind, Class::ServiceProgram, Qualified::parse(service_program));
    }

    fn parameters(&mut self) -> Result<Vec<Name>> {
        if !self.sees("(") || self.eat("( )") {
            Ok(Vec::new())
        } else {
            self.parenthesized(|p| p.list(Self::parameter))
        }
    }

    /// The name is empty where only a type is given.
    fn parameter(&mut self) -> Result<Name> {
        self.eat_any(&["IN", "OUT", "INOUT"]);
        let continues_type =
            matches!(self.ahead(1), "VARYING" | "PRECISION" | "LARGE" | "FOR" | "CCSID" | "AS" | "DEFAULT");
        let unnamed = !self.is_name(self.at + 1) || (continues_type && TypeKind::named(self.peek()).is_some());
        let name = if unnamed { Name::default() } else { self.name()? };
        self.skip_to(&[",", ")", "DEFAULT"])?;
        if self.eat("DEFAULT") {
            self.evaluated(self.at)?;
            self.skip_to(&[",", ")"])?;
        }
        Ok(name)
    }

    /// Reads up to the body, a trigger's WHEN, or the end of the statement.
    pub(super) fn routine_options(&mut self, object: &mut Object) -> Result<Options> {
        let mut options = Options::default();
        while !self.at_end_of_statement() && !self.at_body() {
            let start = self.at;
            if self.eat("SPECIFIC") {
                object.specific_name = Some(self.object_name()?.name);
            } else if self.eat("PROGRAM NAME") {
                object.system_name = Some(Qualified::parse(&self.external_name()?).name);
            } else if self.eat("EXTERNAL NAME") {
                options.external = Some((self.external_name()?, start));
            } else if self.eat("LANGUAGE") {
                options.foreign |= self.bump() != "SQL";
            } else if self.eat("SOURCE") {
                self.eat("SPECIFIC");
                options.source = Some(self.object_name()?);
            } else if self.eat("SET OPTION") {
                self.list(Self::compile_option)?;
            } else if self.sees("WRAPPED") {
                return Err(self.problem("the routine's source is obfuscated".into()));
            } else if !self.eat_any(&[
                "EXTERNAL ACTION",
                "FINAL CALL",
                "COMMIT ON RETURN",
                "WITH NULLS",
                "RESULT SET",
                "WAIT FOR",
            ]) {
                options.foreign |= self.sees("EXTERNAL");
                self.skip()?;
            }
        }
        Ok(options)
    }

    fn at_body(&self) -> bool {
        match self.peek() {
            "BEGIN" | "RETURN" | "SELECT" | "VALUES" | "INSERT" | "UPDATE" | "DELETE" | "MERGE" | "TRUNCATE" | "IF"
            | "CASE" | "LOOP" | "WHILE" | "REPEAT" | "SIGNAL" | "EXECUTE" | "DECLARE" | "CREATE" | "DROP" | "ALTER"
            | "REFRESH" | "WHEN" => true,
            "CALL" => self.previous() != "NULL",
            "SET" => self.ahead(1) != "OPTION",
            "COMMIT" => self.ahead(1) != "ON",
            "WITH" => matches!(self.ahead(2), "AS" | "("),
            "FOR" => !matches!(self.ahead(1), "EACH" | "BIT" | "SBCS" | "MIXED"),
            _ => self.ahead(1) == ":",
        }
    }

    /// `COMMIT = *NONE`, `DECRESULT = (31, 31, 0)`, `SRTSEQ = LIB/TABLE`.
    fn compile_option(&mut self) -> Result {
        self.name()?;
        self.eat("=");
        loop {
            self.eat("*");
            self.skip()?;
            if !self.eat_any(&["/", "."]) {
                return Ok(());
            }
        }
    }

    fn external_name(&mut self) -> Result<String> {
        if self.kind() == Kind::Text {
            return self.string();
        }
        let program = self.object_name()?;
        if !self.sees("(") {
            return Ok(program.to_string());
        }
        let start = self.at;
        self.skip()?;
        Ok(format!("{program}{}", self.text_from(start)))
    }
}

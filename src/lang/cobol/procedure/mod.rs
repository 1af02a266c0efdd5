//! The procedure division: `paragraphs` and the sentences in them. `blocks` keeps control flow
//! balanced, `operand` and `condition` read expressions, and the other files each read a family of verbs.

mod assign;
mod blocks;
mod call;
mod condition;
mod io;
mod operand;
mod paragraphs;
mod perform;

pub use blocks::Block;
pub use paragraphs::Paragraphs;

use super::scan::Kind;
use super::{Fault, Parser};
use crate::domain::Name;
use crate::lang::form::{Action, Term};

impl Parser<'_> {
    /// Reads up to the next program, or the end of the member.
    pub(super) fn procedure_division(&mut self) {
        if self.tokens.at("PROCEDURE") {
            self.attempt(Self::division_header, |parser| parser.tokens.skip_past_period());
        }
        self.find_paragraphs();
        while !self.at_program_end() {
            match self.tokens.peek().kind {
                Kind::Period => {
                    self.tokens.next();
                    self.end_sentence();
                }
                Kind::Header => self.start_paragraph(),
                Kind::Sql(_) => self.embedded_sql(),
                Kind::Boundary => self.boundary(),
                Kind::Verb => self.attempt(Self::statement, Self::skip_statement),
                _ if self.tokens.at_all(&["END", "PROGRAM"]) || self.tokens.at_all(&["END", "DECLARATIVES"]) => {
                    self.end_paragraph();
                    self.tokens.skip_past_period();
                }
                _ if self.tokens.eat_all(&["DECLARATIVES", "."]) => {}
                _ if self.tokens.at_all(&["NEXT", "SENTENCE"]) => self.go_to_next_sentence(),
                _ => self.outcome_phrase(),
            }
        }
        self.end_paragraph();
    }

    fn at_program_end(&self) -> bool {
        let token = self.tokens.peek();
        token.kind == Kind::End
            || token.text == "PROGRAM-ID"
            || matches!(token.text, "IDENTIFICATION" | "ID")
                && self.tokens.at_all(&[token.text, "DIVISION", ".", "PROGRAM-ID"])
    }

    fn division_header(&mut self) -> Result<(), Fault> {
        self.tokens.next();
        self.tokens.expect("DIVISION")?;
        if self.tokens.eat("USING") {
            let mut parameters = Vec::new();
            loop {
                self.tokens.skip(&["BY", "REFERENCE", "VALUE"]);
                if self.tokens.peek().kind != Kind::Word {
                    break;
                }
                parameters.push(Name::new(self.tokens.next().text));
            }
            self.emit(Action::Parameters(parameters.into()));
        }
        if self.tokens.eat_any(&["RETURNING", "GIVING"]) {
            self.operand(&mut Vec::new())?;
        }
        self.tokens.expect(".")
    }

    fn statement(&mut self) -> Result<(), Fault> {
        if self.tokens.at("COPY") {
            return self.copy();
        }
        let verb = self.tokens.next().text;
        self.begin_statement(verb)?;
        match verb {
            "MOVE" => self.move_to(),
            "COMPUTE" => self.compute(),
            "ADD" | "SUBTRACT" | "MULTIPLY" | "DIVIDE" => self.arithmetic_verb(verb),
            "INITIALIZE" => self.initialize(),
            "STRING" => self.string(),
            "UNSTRING" => self.unstring(),
            "INSPECT" => self.inspect(),
            "SET" => self.set(),
            "IF" => self.if_then(),
            "EVALUATE" => self.evaluate(),
            "SEARCH" => self.search(),
            "PERFORM" => self.perform(),
            "GO" => self.go_to(),
            "GOBACK" | "STOP" | "EXIT" => self.leave(verb),
            "OPEN" => self.open(),
            "READ" | "RETURN" | "START" | "DELETE" => self.file_operation(verb),
            "WRITE" | "REWRITE" | "RELEASE" => self.record_operation(verb),
            "SORT" | "MERGE" => self.sort(),
            "CALL" => self.call(),
            "ACCEPT" => self.accept(),
            "DISPLAY" => self.display(),
            "CONTINUE" | "COMMIT" | "ROLLBACK" => Ok(()),
            "CLOSE" | "CANCEL" | "ACQUIRE" | "DROP" | "ENTER" => {
                self.skip_statement();
                Ok(())
            }
            "USE" => {
                self.tokens.skip_past_period();
                Ok(())
            }
            "EXEC" => {
                while !self.tokens.eat("END-EXEC") && !self.at_sentence_end() {
                    self.tokens.next();
                }
                Err("only SQL is read after EXEC".into())
            }
            _ => Err(format!("{verb} is not supported")),
        }
    }

    fn leave(&mut self, verb: &str) -> Result<(), Fault> {
        let action = if verb == "GOBACK" || self.tokens.eat_any(&["RUN", "PROGRAM"]) {
            self.tokens.eat_all(&["AND", "CONTINUE", "RUN", "UNIT"]);
            let result = if self.tokens.eat_any(&["RETURNING", "GIVING"]) { self.value()? } else { Vec::new() };
            Action::Return(result.into())
        } else if verb == "STOP" {
            Action::Evaluate(self.value()?.into())
        } else if self.tokens.eat_any(&["PARAGRAPH", "SECTION"]) {
            Action::LeaveRoutine
        } else if self.tokens.peek().line == self.tokens.previous_line() && self.tokens.eat("PERFORM") {
            if self.tokens.eat("CYCLE") { Action::Iterate } else { Action::Leave }
        } else {
            return Ok(());
        };
        self.emit(action);
        Ok(())
    }

    fn at_sentence_end(&self) -> bool {
        matches!(self.tokens.peek().kind, Kind::Period | Kind::Header) || self.at_program_end()
    }

    fn at_statement_end(&self) -> bool {
        matches!(self.tokens.peek().kind, Kind::Verb | Kind::Boundary | Kind::Sql(_))
            || self.at_sentence_end()
            || self.tokens.at_all(&["NEXT", "SENTENCE"])
            || self.outcome().is_some()
    }

    fn skip_statement(&mut self) {
        while !self.at_statement_end() {
            self.tokens.next();
        }
    }
}

/// A value that the system gives, such as `%DATE` or `%EOF`.
fn builtin(name: &str) -> Term {
    Term::Builtin(Name::new(&["%", name].concat()))
}

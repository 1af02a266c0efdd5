//! After a statement that is not understood, finds where the next one starts.

use super::lexer::Kind;
use super::parser::Parser;
use crate::domain::Span;
use crate::lang::form::Problem;

/// Each restart lexes the rest of the member again, so their number is bounded.
const RESTART_LIMIT: u32 = 20;

impl Parser<'_> {
    /// A statement that fails leaves one problem and nothing else.
    pub fn statement_or_problem(&mut self) {
        let (start, statements, problems) = (self.at, self.body.len(), self.problems.len());
        if let Err(Problem { message, .. }) = self.statement() {
            self.body.truncate(statements);
            self.problems.truncate(problems);
            let span = self.pass_statement(start);
            self.problems.push(Problem { span, message });
        }
        self.eat(";");
    }

    /// Passes any BEGIN ... END too, so that a broken routine's body is not taken for the script's.
    fn pass_statement(&mut self, start: usize) -> Span {
        self.at = start;
        let mut blocks = 0_usize;
        loop {
            if let Some((offset, line)) = self.runaway_string(self.at).filter(|_| self.restarts < RESTART_LIMIT) {
                self.restarts += 1;
                self.cut_token(offset, line);
                if blocks == 0 {
                    return Span::new(self.token_at(start).span.first, line);
                }
            }
            if self.sees("BEGIN") && self.previous() != "ROW" {
                blocks += 1;
            } else if self.at_end_of_block() && matches!(self.previous(), ";" | "BEGIN" | "ATOMIC") {
                blocks = blocks.saturating_sub(1);
            }
            let unclosed = self.kind() == Kind::Unclosed && self.peek().trim_end().ends_with(';');
            self.bump();
            let ended = blocks == 0 && (unclosed || self.sees(";") || self.sees("CREATE"));
            if ended || self.at_end_of_text() || self.at_next_routine() {
                return self.span_from(start);
            }
        }
    }

    /// A string in which a line ends with a semicolon has probably lost its closing quote.
    /// Gives the offset and line of that semicolon.
    pub fn runaway_string(&self, index: usize) -> Option<(usize, u32)> {
        let token = self.token_at(index);
        if token.span.first == token.span.last || !matches!(token.kind, Kind::Text | Kind::Hex) {
            return None;
        }
        let mut offset = token.offset;
        for (text, line) in token.text.split_inclusive('\n').zip(token.span.first..=token.span.last) {
            if let Some(before) = text.trim_end().strip_suffix(';') {
                return Some((offset + before.len(), line));
            }
            offset += text.len();
        }
        None
    }

    /// The END of a compound statement.
    pub fn at_end_of_block(&self) -> bool {
        self.sees("END") && !matches!(self.ahead(1), "IF" | "CASE" | "LOOP" | "WHILE" | "REPEAT" | "FOR")
    }

    /// A routine that is created at the left margin is not part of the one before it.
    pub fn at_next_routine(&self) -> bool {
        self.sees("CREATE")
            && self.text[..self.token().offset].ends_with('\n')
            && matches!(self.ahead(if self.ahead(1) == "OR" { 3 } else { 1 }), "PROCEDURE" | "FUNCTION" | "TRIGGER")
    }
}

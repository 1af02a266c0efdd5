//! Everything before the procedure division. Each entry is known by its first words, not by the
//! division that it is in, so a copy member may start anywhere.

mod entry;
mod environment;
mod files;
mod picture;
mod records;

pub use environment::Environment;
pub use files::Files;

use super::scan::Kind;
use super::{Fault, Parser};

impl Parser<'_> {
    pub(super) fn declarations(&mut self) {
        let (first_statement, first_item) = (self.body.len(), self.items.all.len());
        let mut identified = false;
        while !self.at_procedure(identified) {
            identified |= self.tokens.at("PROGRAM-ID");
            if matches!(self.tokens.peek().kind, Kind::Sql(_)) {
                self.embedded_sql();
            } else if !self.tokens.eat(".") {
                self.attempt(Self::declaration, Self::skip_entry);
            }
        }
        self.end_section();
        self.declare_records(first_item);
        self.body[first_statement..].sort_by_key(|statement| statement.span.first);
    }

    /// A copy member's statements and paragraphs come with no division header.
    fn at_procedure(&self, identified: bool) -> bool {
        let token = self.tokens.peek();
        match token.kind {
            Kind::End => true,
            _ if token.text == "PROCEDURE" => true,
            _ if identified => token.text == "PROGRAM-ID",
            Kind::Verb => !matches!(token.text, "COPY" | "REPLACE"),
            _ => {
                let is_header = self.tokens.ahead(1).kind == Kind::Period || self.tokens.ahead(1).text == "SECTION";
                token.is_label()
                    && is_header
                    && !self.at_heading()
                    && !(token.kind == Kind::Number && token.text.len() <= 2)
            }
        }
    }

    fn at_heading(&self) -> bool {
        match self.tokens.ahead(1).text {
            "DIVISION" => true,
            "SECTION" => self.tokens.at_any(&[
                "CONFIGURATION",
                "INPUT-OUTPUT",
                "FILE",
                "WORKING-STORAGE",
                "LOCAL-STORAGE",
                "LINKAGE",
            ]),
            _ => self.tokens.at_any(&[
                "SOURCE-COMPUTER",
                "OBJECT-COMPUTER",
                "SPECIAL-NAMES",
                "REPOSITORY",
                "FILE-CONTROL",
                "I-O-CONTROL",
            ]),
        }
    }

    fn declaration(&mut self) -> Result<(), Fault> {
        let token = self.tokens.peek();
        match token.text {
            _ if token.kind == Kind::Number => return self.data_entry(),
            "COPY" => return self.copy(),
            "SELECT" => return self.select(),
            "FD" | "SD" => return self.file_description(),
            "PROCESS" | "CBL" => self.process_options(),
            "END" if self.tokens.ahead(1).text == "PROGRAM" => self.tokens.skip_past_period(),
            "PROGRAM-ID" => {
                self.tokens.next();
                self.tokens.eat(".");
                self.skip_entry();
            }
            // It only lays out items that are declared elsewhere.
            "SCREEN" => {
                self.tokens.skip_past_period();
                while self.tokens.peek().kind == Kind::Number {
                    self.tokens.skip_past_period();
                }
            }
            _ if self.at_heading() => {
                self.end_section();
                self.tokens.skip_past_period();
                match token.text {
                    "SPECIAL-NAMES" => self.special_names(),
                    "SOURCE-COMPUTER" | "OBJECT-COMPUTER" | "REPOSITORY" | "I-O-CONTROL" => self.skip_entry(),
                    _ => {}
                }
            }
            _ => return Err(self.tokens.expected("an entry")),
        }
        Ok(())
    }

    fn end_section(&mut self) {
        self.items.close_record();
        self.files.end_description();
    }

    /// Whether the entry being read is over, even if its period was forgotten.
    fn at_entry_end(&self) -> bool {
        let token = self.tokens.peek();
        matches!(token.kind, Kind::Period | Kind::End | Kind::Sql(_))
            || matches!(token.text, "COPY" | "SELECT" | "FD" | "SD" | "PROGRAM-ID")
            || token.kind == Kind::Number && token.in_area_a
            || self.at_heading()
    }

    fn skip_entry(&mut self) {
        while !self.at_entry_end() {
            self.tokens.next();
        }
    }
}

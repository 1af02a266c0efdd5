//! Calls of procedures and functions, with the keywords that some functions take among their arguments.

use crate::domain::Qualified;
use crate::lang::form::{RoutineCall, Value};
use crate::lang::sql::lexer::Kind;
use crate::lang::sql::parser::{Parser, Result};

impl Parser<'_> {
    pub fn call(&mut self) -> Result {
        let start = self.at;
        self.bump();
        let routine = self.object_name()?;
        // Added first, so that it is kept if a hole breaks what follows.
        self.add_call(start, routine, false);
        let mut arguments = Vec::new();
        if self.sees("(") && !self.eat("( )") {
            let mut is_command = routine.name == "QCMDEXC";
            arguments = self.parenthesized(|p| p.list(|p| p.call_argument(std::mem::take(&mut is_command))))?;
        } else if self.eat_any(&["USING", "INTO"]) {
            self.skip_to(&[])?;
        }
        let span = self.span_from(start);
        self.draft.query.calls[0] = RoutineCall { routine, function: false, arguments, span };
        Ok(())
    }

    fn call_argument(&mut self, is_command: bool) -> Result<Value> {
        self.eat_argument_name();
        let start = self.at;
        let value = self.value()?;
        if is_command && !value.plain {
            self.add_command(start);
        }
        Ok(value)
    }

    fn eat_argument_name(&mut self) {
        if self.ahead(1) == "=>" {
            self.at += 2;
        }
    }

    fn add_call(&mut self, start: usize, routine: Qualified, function: bool) {
        let span = self.span_from(start);
        self.draft.query.calls.push(RoutineCall { routine, function, arguments: Vec::new(), span });
    }

    fn add_command(&mut self, start: usize) {
        let command = self.terms(start..self.at);
        self.draft.commands.push(command);
    }

    /// What follows the name of a function.
    pub(super) fn function(&mut self, start: usize, function: Qualified) -> Result {
        let name = function.name.as_str();
        if name != "CAST" {
            self.add_call(start, function, true);
        }
        self.parenthesized(|p| {
            let first = p.at;
            p.arguments(name)?;
            if name == "QCMDEXC" {
                p.add_command(first);
            }
            Ok(())
        })?;
        self.eat_any(&["RESPECT NULLS", "IGNORE NULLS"]);
        while self.sees("OVER (") && self.eat("OVER") || self.eat("WITHIN GROUP") {
            self.aside(|p| p.parenthesized(Self::window))?;
        }
        Ok(())
    }

    fn window(&mut self) -> Result {
        if self.eat("PARTITION BY") {
            self.list(Self::condition)?;
        }
        self.order_and_limit()?;
        if self.eat_any(&["ROWS", "RANGE"]) { self.skip_to(&[")"]) } else { Ok(()) }
    }

    fn arguments(&mut self, function: &str) -> Result {
        if self.sees(")") || (self.ahead(1) == ")" && self.eat("*")) {
            return Ok(());
        }
        let mut first = true;
        loop {
            self.eat_argument_name();
            if self.at_keyword_argument(function, first) {
                self.bump();
            } else {
                self.eat_leading_keywords(function);
                if !self.sees("FROM") {
                    self.value_or_query()?;
                }
            }
            self.options(function)?;
            if !self.eat_any(&[",", "FROM", "FOR", "PLACING", "VALUE", ":", "PASSING BY REF", "PASSING"]) {
                return Ok(());
            }
            first = false;
        }
    }

    /// A whole argument that looks like a column and is none.
    fn at_keyword_argument(&self, function: &str, first: bool) -> bool {
        let word = self.peek();
        let alone = matches!(self.ahead(1), "," | ")" | "FROM");
        alone
            && match function {
                "EXTRACT" | "RRN" | "RID" | "HASH_ROW" | "HASHED_VALUE" | "NODENAME" | "NODENUMBER"
                | "DATAPARTITIONNAME" | "DATAPARTITIONNUM" | "DBPARTITIONNAME" | "DBPARTITIONNUM" => first,
                "TRIM" => self.ahead(1) == "FROM" && is_side(word),
                "STRIP" => !first && is_side(word),
                "CHAR" | "VARCHAR" => !first && matches!(word, "ISO" | "USA" | "EUR" | "JIS" | "LOCAL"),
                _ => !first && matches!(word, "OCTETS" | "CODEUNITS16" | "CODEUNITS32"),
            }
    }

    fn eat_leading_keywords(&mut self, function: &str) {
        let next = self.token_at(self.at + 1);
        let before_value = next.kind != Kind::Symbol && !matches!(self.ahead(1), "AS" | "FROM" | "VALUE" | "CONCAT");
        let leads = match self.peek() {
            "DISTINCT" | "ALL" => true,
            word if function == "TRIM" => is_side(word) && (before_value || word.len() > 1),
            "KEY" => function.starts_with("JSON_") && before_value,
            "NAME" | "DOCUMENT" | "CONTENT" | "DEFAULT" => {
                matches!(
                    function,
                    "XMLELEMENT" | "XMLPI" | "XMLPARSE" | "XMLSERIALIZE" | "XMLVALIDATE" | "XMLNAMESPACES"
                ) && (before_value || next.text == "(")
            }
            _ => false,
        };
        if leads {
            // The name of an element is no column.
            let names_element = self.bump() == "NAME" && self.at_name();
            if names_element && self.ahead(1) == "," {
                self.at += 2;
            }
        }
    }

    /// Types, formats and the like after an argument.
    fn options(&mut self, function: &str) -> Result {
        let has_options = function.starts_with("XML") || function.starts_with("JSON_") || function == "LISTAGG";
        loop {
            match self.peek() {
                "ORDER" if self.ahead(1) == "BY" => self.order_and_limit()?,
                "COLUMNS" => return self.skip_to(&[")"]),
                "AS" | "USING" if !has_options => return self.skip_to(&[",", ")"]),
                "VALUE" | "PASSING" => return Ok(()),
                _ if has_options && self.kind() == Kind::Word => {
                    self.skip()?;
                    self.skip_to(&[",", ")", "ORDER", "COLUMNS", "PASSING"])?;
                }
                _ => return Ok(()),
            }
        }
    }
}

fn is_side(word: &str) -> bool {
    matches!(word, "BOTH" | "LEADING" | "TRAILING" | "B" | "L" | "T")
}

//! Finds where an embedded SQL statement ends, and keeps its text on the lines that it came from.

use super::{Pending, Reader};
use crate::domain::Span;
use crate::lang::rpg::syntax::words::after_word;
use crate::lang::sql::{Host, embedded};

#[derive(Default)]
pub struct Sql {
    text: String,
    pub span: Span,
    /// The line that the end of `text` is on.
    text_line: u32,
    quote: Option<u8>,
    /// The literal was continued with `+`, so it goes on at the next line's first word.
    continued: bool,
    comment_depth: usize,
}

/// Whether a free-form statement starts with EXEC SQL, whose second word may be on the next line.
pub fn starts_sql(text: &str) -> bool {
    after_word(text, "EXEC").is_some_and(|rest| rest.trim_ascii().is_empty() || after_word(rest, "SQL").is_some())
}

impl Reader<'_> {
    /// Takes `/EXEC SQL`, `+` and `/END-EXEC` lines, given from column 7.
    pub(super) fn fixed_sql_line(&mut self, code: &str) -> bool {
        let directive = code.strip_prefix('/').unwrap_or_default();
        let open = matches!(self.pending, Pending::FixedSql);
        let text = if starts_sql(directive) {
            self.finish_statement();
            self.begin_sql(Pending::FixedSql);
            directive
        } else if open && let Some(text) = code.strip_prefix('+') {
            text
        } else if open && after_word(directive, "END-EXEC").is_some() {
            self.sql.span.last = self.line;
            self.end_sql();
            return true;
        } else {
            return false;
        };
        self.sql.push(self.line, text, false);
        true
    }

    pub(super) fn begin_sql(&mut self, pending: Pending<'static>) {
        self.pending = pending;
        let mut text = std::mem::take(&mut self.sql.text);
        text.clear();
        self.sql = Sql { text, span: Span::line(self.line), text_line: self.line, ..Sql::default() };
    }

    /// Returns what follows the statement on this line.
    pub(super) fn free_sql_text<'t>(&mut self, text: &'t str) -> &'t str {
        if let Some(rest) = self.sql.push(self.line, text, true) {
            self.end_sql();
            return rest;
        }
        if self.sql.quote.is_some() && text.trim_ascii_end().ends_with(';') {
            self.abandon(self.sql.span, "a quote is not closed");
        }
        ""
    }

    fn end_sql(&mut self) {
        let Sql { text, span, .. } = &self.sql;
        let Some(statement) = after_word(text, "EXEC").and_then(|rest| after_word(rest, "SQL")) else {
            return self.abandon(*span, "EXEC is not followed by SQL");
        };
        let lines_before = text[..text.len() - statement.len()].matches('\n').count() as u32;
        self.member.span = *span;
        self.member.sql(embedded(statement, span.first + lines_before, Host::Rpg));
        self.conclude(Ok(()));
    }
}

impl Sql {
    /// Adds one line. If a semicolon ends the statement, returns what follows it.
    fn push<'t>(&mut self, line: u32, text: &'t str, ends_at_semicolon: bool) -> Option<&'t str> {
        self.span.last = line;
        // A line break inside a literal is no part of it, so it is made up for after the literal.
        if self.quote.is_none() {
            self.catch_up();
        }
        let text = if self.continued { text.trim_ascii_start() } else { text };
        let (code, rest) = self.scan(text, ends_at_semicolon);
        let before_plus = code.trim_ascii_end().strip_suffix('+').filter(|_| self.quote.is_some());
        self.continued = before_plus.is_some();
        self.text.push_str(before_plus.unwrap_or(code));
        if rest.is_some() {
            self.catch_up();
        }
        rest
    }

    fn catch_up(&mut self) {
        self.text.extend((self.text_line..self.span.last).map(|_| '\n'));
        self.text_line = self.span.last;
    }

    fn scan<'t>(&mut self, text: &'t str, ends_at_semicolon: bool) -> (&'t str, Option<&'t str>) {
        let mut index = 0;
        while let [byte, ..] = text.as_bytes()[index..] {
            match (self.quote, &text.as_bytes()[index..]) {
                (Some(quote), _) => self.quote = Some(quote).filter(|&quote| quote != byte),
                (_, [b'/', b'*', ..]) => (self.comment_depth, index) = (self.comment_depth + 1, index + 1),
                (_, [b'*', b'/', ..]) if self.comment_depth > 0 => {
                    (self.comment_depth, index) = (self.comment_depth - 1, index + 1);
                }
                _ if self.comment_depth > 0 => {}
                (_, [b'\'' | b'"', ..]) => self.quote = Some(byte),
                (_, [b'-', b'-', ..] | [b'/', b'/', ..]) => return (&text[..index], None),
                (_, [b';', ..]) if ends_at_semicolon => return (&text[..index], Some(&text[index + 1..])),
                _ => {}
            }
            index += 1;
        }
        (text, None)
    }
}

//! Cuts a member's lines into statements and hands each to the [`Member`] being built.
//! This file sorts the lines: comment, directive, data, free form or a fixed specification.

mod calculations;
mod directives;
mod free;
mod joined;
mod records;
mod rpg3;
mod rpg4;
mod sql;

use super::Outcome;
use super::build::Member;
use super::syntax::words::{after_word, split_name, upper};
use crate::domain::{Language, Name, Span};
use crate::lang::Input;
use crate::lang::columns::Columns;
use crate::lang::form::{PhraseKind, Statement, Term};
use joined::{Joined, Stop};
use sql::Sql;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Dialect {
    /// RPG III and RPG II.
    Rpg3,
    /// RPG IV in columns: fixed specifications, and free form in columns 8 to 80.
    Rpg4,
    /// RPG IV under `**FREE`.
    Free,
}

/// The statement that later lines may still continue.
#[derive(Clone, Copy)]
enum Pending<'a> {
    Nothing,
    Free,
    /// Its first line. What may be continued is in `Reader::joined`.
    Specification(Columns<'a>),
    FreeSql,
    FixedSql,
}

struct Reader<'a> {
    member: &'a mut Member,
    dialect: Dialect,
    line: u32,
    pending: Pending<'a>,
    joined: Joined,
    sql: Sql,
    /// Directives met inside the pending statement. They follow it, so it keeps the condition that it began under.
    held: Vec<Statement>,
    /// A name continued with `...`, and the line where it began.
    long_name: (String, u32),
    /// The conditioning indicators of the next calculation.
    condition: Vec<Term>,
    /// Reused for the operands of every calculation.
    terms: Vec<Term>,
    /// An unconditional `/EOF` was met.
    ended: bool,
}

/// Returns the number of lines in the member.
pub fn read<'a>(input: Input<'a>, member: &'a mut Member) -> u32 {
    let mut reader = Reader {
        member,
        dialect: if input.language == Language::Rpg3 { Dialect::Rpg3 } else { Dialect::Rpg4 },
        line: 0,
        pending: Pending::Nothing,
        joined: Joined::default(),
        sql: Sql::default(),
        held: Vec::new(),
        long_name: (String::new(), 0),
        condition: Vec::new(),
        terms: Vec::new(),
        ended: false,
    };
    let mut in_data = false;
    for line in lines(input.text) {
        reader.line += 1;
        if reader.ended {
            continue;
        } else if reader.starts_data(line) {
            in_data = true;
            reader
                .member
                .begin_data(after_word(&line[2..], "CTDATA").map(|rest| Name::new(split_name(rest.trim_ascii()).0)));
        } else if in_data {
            // Compile-time arrays mostly hold messages and headings.
            reader.member.phrase(PhraseKind::Label, reader.line, line);
            reader.member.data_record(reader.line, line);
        } else {
            reader.source_line(line);
        }
    }
    reader.finish_statement();
    reader.drop_long_name();
    reader.line
}

/// Without the blanks that pad them. Much faster than `str::lines`.
fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = memchr::memchr(b'\n', text.as_bytes()).map_or(text.len(), |end| end + 1);
        let line;
        (line, text) = text.split_at(length);
        (length > 0).then(|| line.trim_ascii_end())
    })
}

impl<'a> Reader<'a> {
    fn starts_data(&self, line: &str) -> bool {
        let Some(rest) = line.strip_prefix("**") else { return false };
        if self.dialect == Dialect::Free && !matches!(self.pending, Pending::Nothing) {
            return false;
        }
        let (word, after) = split_name(rest);
        match &*upper(word) {
            "" => after.is_empty() || after.starts_with(' '),
            "FREE" => false,
            "CTDATA" | "ALTSEQ" | "FTRANS" => true,
            // The array's name alone, and not a change mark in front of a specification.
            _ => after.trim_ascii().is_empty(),
        }
    }

    fn source_line(&mut self, line: &'a str) {
        if line.strip_prefix("**").is_some_and(|rest| after_word(rest, "FREE").is_some()) {
            self.dialect = Dialect::Free;
            return;
        }
        if self.dialect == Dialect::Free {
            if self.is_statement_text(line) {
                self.free_line(line);
            }
            return;
        }
        let columns = Columns::new(line);
        let (form, mark) = (columns.at(6), columns.at(7));
        if mark == '*' || (form, mark) == ('/', '/') {
            return self.comment(columns.rest(8));
        }
        let code = columns.raw(7, if self.dialect == Dialect::Rpg3 { 74 } else { 80 });
        if code.trim_ascii_start().starts_with("//") && !self.joined.is_closed_by(code) {
            return self.comment(columns.rest(7).trim_start_matches([' ', '/']));
        }
        self.comment(columns.rest(81));
        if !self.is_statement_text(code) || self.fixed_sql_line(code) {
            return;
        }
        if form == ' ' && self.dialect == Dialect::Rpg4 {
            return self.free_line(if mark == ' ' { &code[1..] } else { code });
        }
        let outcome = match self.dialect {
            Dialect::Rpg3 => self.rpg3_line(columns),
            _ => self.rpg4_line(columns),
        };
        if let Err(message) = outcome {
            self.member.problem_at(Span::line(self.line), message);
        }
    }

    /// Counts a line of code, and deals with any line that is not part of a statement.
    fn is_statement_text(&mut self, code: &str) -> bool {
        let text = code.trim_ascii_start();
        if text.is_empty() {
            return false;
        }
        if text.starts_with("//") && !self.joined.is_closed_by(text) {
            self.comment(text.trim_start_matches('/'));
            return false;
        }
        self.member.count_code_line();
        !text.strip_prefix('/').is_some_and(|rest| self.directive(rest))
    }

    fn comment(&mut self, text: &str) {
        self.member.phrase(PhraseKind::Comment, self.line, text);
    }

    /// Starts a specification that later lines may continue. `text` is its part that they add to.
    fn begin_specification(&mut self, columns: Columns<'a>, text: &str) -> Outcome {
        self.finish_statement();
        self.pending = Pending::Specification(columns);
        self.joined.begin(self.line);
        self.continue_specification(columns.at(6), text)
    }

    fn continue_specification(&mut self, form: char, text: &str) -> Outcome {
        if !self.is_pending(form) {
            return Err("a continuation line has nothing to continue".into());
        }
        match self.joined.push(self.line, text) {
            Stop::Comment(comment) => self.comment(comment),
            Stop::Semicolon(_) => return Err("unexpected ; in a fixed-form specification".into()),
            // The unclosed quote is reported with the whole statement.
            Stop::EndOfLine | Stop::OpenQuote => {}
        }
        Ok(())
    }

    fn is_pending(&self, form: char) -> bool {
        matches!(self.pending, Pending::Specification(first) if first.at(6) == form)
    }

    /// Starts a specification that is complete on this line.
    fn begin_single_line(&mut self) {
        self.finish_statement();
        self.member.span = Span::line(self.line);
    }

    /// Nothing more can continue the pending statement.
    fn finish_statement(&mut self) {
        match self.pending {
            Pending::Nothing => {}
            Pending::Free => self.abandon(self.joined.span, "a statement has no semicolon"),
            Pending::FreeSql | Pending::FixedSql => self.abandon(self.sql.span, "an SQL statement is not ended"),
            Pending::Specification(columns) => self.complete(|reader, text| match reader.dialect {
                Dialect::Rpg3 => reader.rpg3_specification(columns, text),
                _ => reader.rpg4_specification(columns, text),
            }),
        }
    }

    /// Hands the joined text of the pending statement to `cut`.
    fn complete(&mut self, cut: impl FnOnce(&mut Self, &str) -> Outcome) {
        let joined = std::mem::take(&mut self.joined);
        self.member.span = joined.span;
        let outcome = cut(self, joined.text());
        self.joined = joined;
        self.conclude(outcome);
    }

    fn abandon(&mut self, span: Span, message: &str) {
        self.member.span = span;
        self.conclude(Err(message.into()));
    }

    fn conclude(&mut self, outcome: Outcome) {
        self.member.report(outcome);
        self.pending = Pending::Nothing;
        self.joined.begin(self.line);
        for directive in self.held.drain(..) {
            self.member.directive(directive);
        }
    }
}

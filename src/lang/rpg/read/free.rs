//! Free form: gathers each statement up to its semicolon, and tells declarations from calculations.

use super::joined::Stop;
use super::sql::starts_sql;
use super::{Pending, Reader};
use crate::lang::rpg::Outcome;
use crate::lang::rpg::build::{Declaration, Declared, FileEntries, starts_with_data_keyword};
use crate::lang::rpg::syntax::opcode::{Opcode, Operands};
use crate::lang::rpg::syntax::words::{find_outside, split_group, split_word, upper};

impl Reader<'_> {
    pub(super) fn free_line(&mut self, line: &str) {
        if matches!(self.pending, Pending::Specification(_) | Pending::FixedSql) {
            self.finish_statement();
        }
        let mut rest = line;
        while !rest.trim_ascii_start().is_empty() {
            rest = match self.pending {
                Pending::Free => self.free_text(rest),
                Pending::FreeSql => self.free_sql_text(rest),
                _ => self.begin_free(rest.trim_ascii_start()),
            };
        }
    }

    fn begin_free<'t>(&mut self, text: &'t str) -> &'t str {
        if let Some(comment) = text.strip_prefix("//") {
            self.comment(comment);
            return "";
        }
        if starts_sql(text) {
            self.begin_sql(Pending::FreeSql);
        } else {
            self.pending = Pending::Free;
            self.joined.begin(self.line);
        }
        text
    }

    /// Returns what follows the statement on this line.
    fn free_text<'t>(&mut self, text: &'t str) -> &'t str {
        match self.joined.push(self.line, text) {
            Stop::EndOfLine => {}
            Stop::Comment(comment) => self.comment(comment),
            Stop::OpenQuote => self.complete(|reader, text| {
                // Read all the same, so that an IF still opens its block.
                reader.free_statement(text).and(Err("a quote is not closed".into()))
            }),
            Stop::Semicolon(rest) => {
                self.complete(Self::free_statement);
                return rest;
            }
        }
        ""
    }

    fn free_statement(&mut self, text: &str) -> Outcome {
        let (word, rest) = split_word(text);
        let kind = match &*upper(word) {
            "" if text.is_empty() => return Ok(()),
            "CTL-OPT" => return self.member.control_options(rest),
            "DCL-F" => {
                let (name, keywords) = split_word(rest.trim_ascii_start());
                return self.member.file(name, FileEntries::default(), keywords);
            }
            "DCL-PROC" => {
                let (name, keywords) = split_word(rest.trim_ascii_start());
                return self.member.begin_procedure(name, keywords);
            }
            "END-PROC" => return self.member.end_procedure(),
            "END-DS" | "END-PR" | "END-PI" | "END-ENUM" => {
                self.member.end_group();
                return Ok(());
            }
            "DCL-S" => Declared::Standalone,
            "DCL-C" => Declared::Constant,
            "DCL-DS" => Declared::Structure,
            "DCL-PR" => Declared::Prototype,
            "DCL-PI" => Declared::Interface,
            "DCL-ENUM" => Declared::Enumeration,
            "DCL-SUBF" | "DCL-PARM" => Declared::Item,
            _ => return self.item_or_calculation(text, word, rest),
        };
        self.free_declaration(kind, rest.trim_ascii_start())
    }

    fn free_declaration(&mut self, kind: Declared, text: &str) -> Outcome {
        let (name, keywords) = split_word(text);
        self.member.declare(&Declaration { free: true, ..Declaration::new(kind, name, keywords) })
    }

    fn item_or_calculation(&mut self, text: &str, word: &str, rest: &str) -> Outcome {
        let assigns = matches!(rest.trim_ascii_start().as_bytes(), [b'=', ..] | [b'+' | b'-' | b'*' | b'/', b'=', ..]);
        let opcode = Opcode::named(word).filter(|opcode| opcode.operands != Operands::Fixed && !assigns);
        // Outside a group, an item is the start of a copy member that is copied into one.
        let is_item = match (self.member.in_free_group(), opcode) {
            (true, None) => !assigns,
            (false, Some(_)) => false,
            _ => starts_with_data_keyword(rest),
        };
        if is_item {
            return self.free_declaration(Declared::Item, text);
        }
        match opcode {
            Some(opcode) => self.written_operation(opcode, without_extender(opcode, rest)),
            None => {
                let implied = if find_outside(text, b'=').is_some() { "EVAL" } else { "CALLP" };
                Opcode::named(implied).map_or(Ok(()), |opcode| self.written_operation(opcode, text))
            }
        }
    }
}

/// Drops the `(E)` of `READ(E)`, but not the operand of `IF(A)` or `CHAIN (N) FILE`.
fn without_extender(opcode: Opcode, text: &str) -> &str {
    let may_be_key = matches!(opcode.operands, Operands::From(0) | Operands::UpTo(1));
    let Some((letters, rest)) = split_group(if may_be_key { text } else { text.trim_ascii_start() }) else {
        return text;
    };
    let is_extender = letters.bytes().all(|letter| b"ACDEHMNPRTZ ".contains(&letter.to_ascii_uppercase()));
    let operand_follows = match rest.trim_ascii_start().as_bytes() {
        [] => !matches!(opcode.operands, Operands::Extended(_)),
        [b'=' | b'<' | b'>' | b'+' | b'/', ..] | [b'*' | b'-', b' ', ..] => false,
        _ => !matches!(&*upper(split_word(rest.trim_ascii_start()).0), "AND" | "OR"),
    };
    if is_extender && letters.len() <= 5 && operand_follows { rest } else { text }
}

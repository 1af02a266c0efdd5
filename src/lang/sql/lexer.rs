//! The one SQL lexer. Every character that is not a blank belongs to exactly one token.
//!
//! The parts of `LIB/NAME` and `LIB.NAME` are tokens of their own: only the grammar can tell a
//! qualifier from a division.

use memchr::{memchr, memchr_iter, memchr2, memchr2_iter};

use super::Host;
use crate::domain::{Span, is_name_char};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A keyword, an ordinary name, or a placeholder such as `&LIB`.
    Word,
    /// A name in double quotes.
    Delimited,
    /// A string, with any `N` or `G` before it.
    Text,
    /// A string of hexadecimal digits: `X'C1'`, and likewise `BX`, `GX` and `UX`.
    Hex,
    Number,
    /// `:NAME` or `:RECORD.FIELD`.
    Variable,
    /// A host variable that follows another, and says whether that one is null.
    Indicator,
    /// An operator, punctuation, or a character that SQL has no use for.
    Symbol,
    Comment,
    /// A script's `CL: command`, without its semicolon.
    Command,
    /// A quote that is never closed, to the end of its line, or such a comment, to the end of the text.
    Unclosed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: Kind,
    /// As written, with any quotes.
    pub text: &'a str,
    /// In bytes, from the start of the text.
    pub offset: usize,
    pub span: Span,
}

pub struct Lexer<'a> {
    text: &'a str,
    host: Host,
    offset: usize,
    line: u32,
    /// The last token that was not a comment.
    previous: Option<Token<'a>>,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }

    /// What a string or a delimited name holds. A line break in it becomes a blank.
    pub fn unquoted(&self) -> String {
        let (quote, doubled) = if self.kind == Kind::Delimited { ('"', "\"\"") } else { ('\'', "''") };
        let inside = self.text.split_once(quote).and_then(|(_, rest)| rest.strip_suffix(quote)).unwrap_or(self.text);
        if inside.contains(['\'', '"', '\n']) {
            inside.replace(doubled, &doubled[1..]).replace('\n', " ")
        } else {
            inside.into()
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest = self.skip_blanks();
        let (kind, length) = self.measure(rest, rest.chars().next()?);
        let (text, offset, first) = (&rest[..length], self.offset, self.line);
        if !matches!(kind, Kind::Word | Kind::Number | Kind::Symbol) {
            self.line = self.line.saturating_add(memchr_iter(b'\n', text.as_bytes()).count() as u32);
        }
        self.offset += length;
        let token = Token { kind, text, offset, span: Span::new(first, self.line) };
        if kind != Kind::Comment {
            self.previous = Some(token);
        }
        Some(token)
    }
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, first_line: u32, host: Host) -> Lexer<'a> {
        Lexer::resume(text, 0, first_line, host)
    }

    /// Starts at a statement that begins part of the way through the text.
    pub(super) fn resume(text: &'a str, offset: usize, line: u32, host: Host) -> Lexer<'a> {
        Lexer { text, host, offset, line, previous: None }
    }

    fn skip_blanks(&mut self) -> &'a str {
        for c in self.text[self.offset..].chars().take_while(|c| c.is_whitespace()) {
            self.offset += c.len_utf8();
            self.line = self.line.saturating_add(u32::from(c == '\n'));
        }
        &self.text[self.offset..]
    }

    /// The kind and length of the token that `rest` starts with.
    fn measure(&self, rest: &str, first: char) -> (Kind, usize) {
        let second = rest.as_bytes().get(first.len_utf8()).copied().unwrap_or(b' ');
        match (first, second) {
            ('-', b'-') => (Kind::Comment, line_length(rest)),
            ('/', b'*') => block_comment(rest),
            ('\'', _) => string(rest, 0, Kind::Text),
            ('"', _) => delimited(rest),
            ('0'..='9', _) | ('.', b'0'..=b'9') => (Kind::Number, number_length(rest.as_bytes())),
            (':', _) => self.variable(rest).unwrap_or((Kind::Symbol, 1)),
            ('&', _) if name_length(&rest[1..]) > 0 => (Kind::Word, 1 + name_length(&rest[1..])),
            ('<', b'=' | b'>') | ('>', b'=') | ('=', b'>') | ('|', b'|') | ('!', b'!') | ('*', b'*') => {
                (Kind::Symbol, 2)
            }
            ('!' | '^' | '¬', b'=' | b'<' | b'>') => (Kind::Symbol, first.len_utf8() + 1),
            _ if is_name_char(first) => self.word(rest),
            _ => (Kind::Symbol, first.len_utf8()),
        }
    }

    fn word(&self, rest: &str) -> (Kind, usize) {
        let length = name_length(rest);
        let is = |words: &[&str]| words.iter().any(|word| rest[..length].eq_ignore_ascii_case(word));
        match rest.as_bytes().get(length) {
            Some(b'\'') if is(&["N", "G"]) => string(rest, length, Kind::Text),
            Some(b'\'') if is(&["X", "BX", "GX", "UX"]) => string(rest, length, Kind::Hex),
            Some(b':') if is(&["CL"]) && self.previous.is_none_or(|token| token.text == ";") => {
                (Kind::Command, command_length(rest))
            }
            _ => (Kind::Word, length),
        }
    }

    /// A colon also ends a label, and follows a key in JSON_OBJECT.
    fn variable(&self, rest: &str) -> Option<(Kind, usize)> {
        let previous = self.previous?;
        let name = rest[1..].trim_start_matches(' ');
        let mut length = rest.len() - name.len();
        let ends_label = length > 1 || (previous.kind == Kind::Word && previous.end() == self.offset);
        if previous.kind == Kind::Text || (self.host == Host::None && ends_label) || name_length(name) == 0 {
            return None;
        }
        loop {
            length += name_length(&rest[length..]);
            let joins = |c| c == '.' || (c == '-' && self.host == Host::Cobol);
            match rest[length..].strip_prefix(joins) {
                Some(next) if name_length(next) > 0 => length += 1,
                _ => break,
            }
        }
        let indicates = previous.kind == Kind::Variable || previous.text.eq_ignore_ascii_case("INDICATOR");
        Some((if indicates { Kind::Indicator } else { Kind::Variable }, length))
    }
}

fn name_length(text: &str) -> usize {
    text.find(|c| !is_name_char(c)).unwrap_or(text.len())
}

fn line_length(text: &str) -> usize {
    memchr(b'\n', text.as_bytes()).unwrap_or(text.len())
}

fn number_length(bytes: &[u8]) -> usize {
    let digits_from = |at: usize| at + bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut length = digits_from(0);
    if bytes.get(length) == Some(&b'.') {
        length = digits_from(length + 1);
    }
    match bytes[length..] {
        [b'E' | b'e', b'0'..=b'9', ..] | [b'E' | b'e', b'+' | b'-', b'0'..=b'9', ..] => digits_from(length + 2),
        _ => length,
    }
}

fn block_comment(text: &str) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let (mut depth, mut at) = (0_usize, 0);
    while let Some(found) = memchr2(b'/', b'*', &bytes[at..]) {
        at += found;
        match bytes[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] if depth == 1 => return (Kind::Comment, at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    (Kind::Unclosed, text.trim_end().len())
}

fn string(text: &str, prefix: usize, kind: Kind) -> (Kind, usize) {
    match quoted_length(&text.as_bytes()[prefix..], b'\'', b'\'') {
        Some(length) => (kind, prefix + length),
        None => (Kind::Unclosed, line_length(text)),
    }
}

fn delimited(text: &str) -> (Kind, usize) {
    match quoted_length(text.as_bytes(), b'"', b'\n') {
        Some(length) => (Kind::Delimited, length),
        None => (Kind::Unclosed, line_length(text)),
    }
}

/// Up to the closing quote, unless `limit` comes first. A doubled quote closes nothing.
fn quoted_length(bytes: &[u8], quote: u8, limit: u8) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr2(quote, limit, &bytes[at..])?;
        if bytes[at] != quote {
            return None;
        }
        if bytes.get(at + 1) != Some(&quote) {
            return Some(at + 1);
        }
        at += 2;
    }
}

/// CL has its own rules: `LIB/*ALL` opens no comment. A semicolon that ends a line ends the
/// command even inside quotes, so that a stray quote costs no more than that.
fn command_length(text: &str) -> usize {
    let mut quoted = false;
    for at in memchr2_iter(b'\'', b';', text.as_bytes()) {
        if text.as_bytes()[at] == b'\'' {
            quoted = !quoted;
        } else if !quoted || text[at + 1..].trim_start_matches(' ').starts_with('\n') {
            return at;
        }
    }
    text.trim_end().len()
}

//! Source lines to statements: comments come out and continued lines are joined.

use std::str::Lines;

use memchr::{memchr, memchr2};

use super::{Error, opens_comment};
use crate::domain::Span;

pub struct Reader<'a> {
    lines: Lines<'a>,
    line: u32,
    joined: Joined,
    /// How many of the lines read so far hold more than blanks and comments.
    pub code_lines: u32,
}

/// One statement as a single line of text.
#[derive(Default)]
pub struct Joined {
    pub text: String,
    pub span: Span,
    /// Where in `text` each line after the first begins.
    pub breaks: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Code,
    Quotes,
    Comment,
}

/// The one statement that a command string holds.
pub fn single_statement(text: &str) -> Result<String, Error> {
    let mut reader = Reader::new(text);
    let first = reader.read(|_, _| {}).ok_or(Error::NoCommand)?.text.clone();
    if reader.read(|_, _| {}).is_some() { Err(Error::SeveralCommands) } else { Ok(first) }
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Reader<'a> {
        Reader { lines: text.lines(), line: 0, joined: Joined::default(), code_lines: 0 }
    }

    /// The next statement. Each comment on the way goes to `comment`, with its line.
    /// Only `+` and `-` carry an open quote or parenthesis over to the next line.
    pub fn read(&mut self, mut comment: impl FnMut(u32, &str)) -> Option<&Joined> {
        self.joined.text.clear();
        self.joined.breaks.clear();
        let mut within = Within::Code;
        let (mut keep_indent, mut block_comment) = (false, false);
        while let Some(line) = self.lines.next() {
            self.line = self.line.saturating_add(1);
            let line = if keep_indent { line.trim_ascii_end() } else { line.trim_ascii() };
            let continued = line.strip_suffix(['+', '-']);
            keep_indent = line.ends_with('-');

            let start = self.joined.text.len();
            within = self.append(continued.unwrap_or(line), within, &mut comment);
            self.note_line(start);
            block_comment =
                within == Within::Comment && (block_comment || (continued.is_none() && self.comment_is_closed()));
            if continued.is_none() && !block_comment {
                if !self.joined.text.is_empty() {
                    break;
                }
                within = Within::Code;
            }
        }
        (!self.joined.text.is_empty()).then_some(&self.joined)
    }

    /// Whether a later line ends the comment that is open. If none does, it ends with its own line.
    fn comment_is_closed(&self) -> bool {
        let next = self.lines.clone().find(|line| line.contains("/*") || line.contains("*/"));
        next.is_some_and(|line| !line.contains("/*") && line.trim_ascii_end().ends_with("*/"))
    }

    fn append(&mut self, mut rest: &str, mut within: Within, comment: &mut impl FnMut(u32, &str)) -> Within {
        let text = &mut self.joined.text;
        while !rest.is_empty() {
            if within == Within::Comment {
                let end = comment_end(rest);
                comment(self.line, rest[..end.unwrap_or(rest.len())].trim_matches(['*', ' ']));
                let Some(end) = end else { break };
                (rest, within) = (&rest[end + 2..], Within::Code);
                continue;
            }
            let Some(at) = memchr2(b'\'', b'/', rest.as_bytes()) else {
                text.push_str(rest);
                break;
            };
            text.push_str(&rest[..at]);
            rest = &rest[at..];
            if within == Within::Code
                && rest.starts_with("/*")
                && opens_comment(text.as_bytes().last(), rest.as_bytes().get(2))
            {
                text.push(' ');
                (rest, within) = (&rest[2..], Within::Comment);
                continue;
            }
            if rest.starts_with('\'') {
                within = if within == Within::Code { Within::Quotes } else { Within::Code };
            }
            text.push_str(&rest[..1]);
            rest = &rest[1..];
        }
        within
    }

    /// Accounts for the line that added the text from `start` on.
    fn note_line(&mut self, start: usize) {
        let joined = &mut self.joined;
        let has_code = !joined.text[start..].trim_ascii_start().is_empty();
        self.code_lines += u32::from(has_code);
        match (start, has_code) {
            (0, false) => joined.text.clear(),
            (0, true) => joined.span = Span::line(self.line),
            _ => {
                joined.breaks.push(start);
                if has_code {
                    joined.span.last = self.line;
                }
            }
        }
    }
}

/// Looks for the slash, since a comment may be full of asterisks.
fn comment_end(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut from = 0;
    loop {
        from += memchr(b'/', bytes.get(from + 1..)?)?;
        if bytes[from] == b'*' {
            return Some(from);
        }
        from += 1;
    }
}

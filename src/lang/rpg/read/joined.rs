//! Joins the lines of one statement, mending the literals and names that are continued across them.

use crate::domain::Span;

#[derive(Default)]
pub struct Joined {
    text: String,
    pub span: Span,
    seam: Seam,
    quoted: bool,
    depth: usize,
}

/// How the next line joins on.
#[derive(Clone, Copy, Default)]
enum Seam {
    #[default]
    Blank,
    /// After `...`, or `+` in a literal.
    FirstWord,
    /// After `-` in a literal.
    FirstColumn,
}

/// What ended the part of a line that was taken.
pub enum Stop<'a> {
    EndOfLine,
    Comment(&'a str),
    /// With the rest of the line.
    Semicolon(&'a str),
    /// The line ends inside a literal that is not continued.
    OpenQuote,
}

impl Joined {
    pub fn begin(&mut self, line: u32) {
        self.text.clear();
        (self.span, self.seam, self.quoted, self.depth) = (Span::line(line), Seam::Blank, false, 0);
    }

    pub fn text(&self) -> &str {
        self.text.trim_ascii()
    }

    pub fn in_literal(&self) -> bool {
        self.quoted
    }

    pub fn in_parentheses(&self) -> bool {
        self.depth > 0
    }

    /// Whether a line that starts with `//` is the end of a continued literal, such as a URL, and no comment.
    pub fn is_closed_by(&self, line: &str) -> bool {
        self.quoted && !line.trim_ascii_start().starts_with("// ") && line.matches('\'').count() % 2 == 1
    }

    pub fn push<'a>(&mut self, line: u32, text: &'a str) -> Stop<'a> {
        self.span.last = line;
        let text = match self.seam {
            Seam::FirstColumn => text.trim_ascii_end(),
            Seam::FirstWord => text.trim_ascii(),
            Seam::Blank => {
                self.text.push(' ');
                text.trim_ascii()
            }
        };
        let (code, mut stop) = self.scan(text);
        let code = code.trim_ascii_end();
        let (kept, seam) = match code.as_bytes() {
            [.., b'+'] if self.quoted => (code.len() - 1, Seam::FirstWord),
            [.., b'-'] if self.quoted => (code.len() - 1, Seam::FirstColumn),
            [.., b'.', b'.', b'.'] if !self.quoted => (code.len() - 3, Seam::FirstWord),
            _ => {
                if std::mem::take(&mut self.quoted) {
                    stop = Stop::OpenQuote;
                }
                (code.len(), Seam::Blank)
            }
        };
        self.text.push_str(&code[..kept]);
        self.seam = seam;
        stop
    }

    fn scan<'a>(&mut self, text: &'a str) -> (&'a str, Stop<'a>) {
        for (index, byte) in text.bytes().enumerate() {
            match byte {
                b'\'' => self.quoted = !self.quoted,
                _ if self.quoted => {}
                b'(' => self.depth += 1,
                b')' => self.depth = self.depth.saturating_sub(1),
                b';' => return (&text[..index], Stop::Semicolon(&text[index + 1..])),
                b'/' if text[index..].starts_with("//") => return (&text[..index], Stop::Comment(&text[index + 2..])),
                _ => {}
            }
        }
        (text, Stop::EndOfLine)
    }
}

//! Columns 45 to 80: joins continued lines, and cuts them into keywords and their arguments.

use std::ops::Range;

use crate::domain::Span;
use crate::lang::form::{Label, Problem};

/// Every keyword of a member, in one buffer.
#[derive(Default)]
pub struct Keywords {
    text: String,
    found: Vec<Found>,
    /// The keyword that is still being read.
    open: Option<Found>,
    quoted: bool,
    depth: u32,
    /// The last line ended in `+`, so the next one's leading blanks do not count.
    skip_blanks: bool,
}

struct Found {
    range: Range<usize>,
    name_length: usize,
    span: Span,
    conditioned: bool,
}

#[derive(Clone, Copy)]
pub struct Keyword<'a> {
    /// Empty for a constant, whose text is its one argument.
    name: &'a str,
    arguments: &'a str,
    pub span: Span,
    /// Indicators decide whether it applies.
    pub conditioned: bool,
}

impl Keywords {
    pub fn count(&self) -> usize {
        self.found.len()
    }

    pub fn get(&self, index: usize) -> Keyword<'_> {
        let found = &self.found[index];
        let (name, arguments) = self.text[found.range.clone()].split_at(found.name_length);
        Keyword { name, arguments, span: found.span, conditioned: found.conditioned }
    }

    pub fn add_line(&mut self, area: &str, line: u32, conditioned: bool, problems: &mut Vec<Problem>) {
        let area = if self.skip_blanks { area.trim_ascii() } else { area.trim_ascii_end() };
        let continued = area.strip_suffix(['+', '-']);
        self.skip_blanks = area.ends_with('+');
        for c in continued.unwrap_or(area).chars() {
            if c == ' ' && !self.is_inside() {
                self.close(problems);
                continue;
            }
            let at = self.text.len();
            self.open
                .get_or_insert(Found { range: at..at, name_length: 0, span: Span::line(line), conditioned })
                .span
                .last = line;
            self.text.push(c);
            match c {
                '\'' => self.quoted = !self.quoted,
                '(' if !self.quoted => self.depth += 1,
                ')' if !self.quoted && self.depth == 1 => {
                    self.depth = 0;
                    self.close(problems);
                }
                ')' if !self.quoted => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
        // An open quote or parenthesis carries on with no sign, as far as the end of its entry.
        if continued.is_none() {
            if !self.is_inside() {
                self.close(problems);
            } else if area.chars().count() < 36 {
                self.text.push(' ');
            }
        }
    }

    /// Ends the keywords of one entry.
    pub fn finish(&mut self, problems: &mut Vec<Problem>) {
        if self.is_inside()
            && let Some(open) = self.open.take()
        {
            problems.push(Problem { span: open.span, message: "unclosed quote or parenthesis".into() });
        }
        self.close(problems);
        (self.quoted, self.depth, self.skip_blanks) = (false, 0, false);
    }

    fn is_inside(&self) -> bool {
        self.quoted || self.depth > 0
    }

    fn close(&mut self, problems: &mut Vec<Problem>) {
        let Some(mut found) = self.open.take() else { return };
        found.range.end = self.text.len();
        match name_length(&self.text[found.range.clone()]) {
            Some(name_length) => self.found.push(Found { name_length, ..found }),
            None => problems.push(Problem { span: found.span, message: "not a keyword or a constant".into() }),
        }
    }
}

/// `None` if it is neither a keyword nor a constant. `X'..'` and `G'..'` are constants too.
fn name_length(text: &str) -> Option<usize> {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
    if name.len() <= 1 && rest.starts_with('\'') && rest.ends_with('\'') {
        return Some(0);
    }
    let closed = rest.is_empty() || rest.starts_with('(') && rest.ends_with(')');
    (closed && name.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(name.len())
}

impl<'a> Keyword<'a> {
    pub fn is(self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn is_any(self, names: &[&str]) -> bool {
        names.iter().any(|name| self.is(name))
    }

    /// Strings keep their quotes, and inner parentheses only separate.
    pub fn arguments(self) -> impl Iterator<Item = &'a str> {
        let mut quoted = false;
        let separates = move |c| {
            quoted ^= c == '\'';
            !quoted && matches!(c, ' ' | '(' | ')')
        };
        self.arguments.split(separates).filter(|argument| !argument.is_empty())
    }

    pub fn first(self) -> Option<&'a str> {
        self.arguments().next()
    }

    /// Its first argument, if that is a string, with every blank.
    pub fn string(self) -> Option<String> {
        Some(self.first()?.strip_prefix('\'')?.strip_suffix('\'')?.replace("''", "'"))
    }

    /// Its strings, with a blank between them; `None` if they are all blank.
    pub fn label(self) -> Option<Label> {
        let mut text = String::new();
        for argument in self.arguments() {
            let string = argument.trim_start_matches(['G', 'g']).strip_prefix('\'');
            let words = string.and_then(|rest| rest.strip_suffix('\'')).unwrap_or_default().trim();
            if !text.is_empty() && !words.is_empty() {
                text.push(' ');
            }
            text.extend(
                words.split("''").enumerate().flat_map(|(index, part)| [if index > 0 { "'" } else { "" }, part]),
            );
        }
        (!text.is_empty()).then_some(Label { text, span: self.span })
    }

    pub fn problem(self, fault: &str) -> Problem {
        Problem { span: self.span, message: format!("{} {fault}", self.name.to_ascii_uppercase()) }
    }
}

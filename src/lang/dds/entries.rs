//! Cuts a member into entries: a line that names or places something, with the keyword lines after it.

use super::keywords::{Keyword, Keywords};
use crate::domain::{Span, is_name_char};
use crate::lang::columns::Columns;
use crate::lang::form::{Parsed, PhraseKind, Problem};

pub struct Source<'a> {
    pub lines: u32,
    heads: Vec<Head<'a>>,
    keywords: Keywords,
}

/// An entry's first line. The first entry of all is blank, and has the file-level keywords.
struct Head<'a> {
    columns: Columns<'a>,
    moved: Option<Columns<'a>>,
    span: Span,
    first_keyword: usize,
    understood: bool,
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub columns: Columns<'a>,
    /// The line that gives its position at the second display size.
    pub moved: Option<Columns<'a>>,
    /// With its keyword lines.
    pub span: Span,
    keywords: &'a Keywords,
    first_keyword: usize,
    end_keyword: usize,
}

pub fn read<'a>(text: &'a str, parsed: &mut Parsed) -> Source<'a> {
    let file_level =
        Head { columns: Columns::new(""), moved: None, span: Span::line(1), first_keyword: 0, understood: true };
    let mut source = Source { lines: 0, heads: vec![file_level], keywords: Keywords::default() };
    for line in text.lines() {
        source.lines += 1;
        let columns = Columns::new(line);
        if columns.at(7) == '*' {
            // SDA and RLU keep their own settings in comments that start with %%.
            if !columns.rest(8).starts_with("%%") {
                parsed.phrases.push(PhraseKind::Comment, source.lines, columns.rest(8));
            }
        } else if !columns.entry(7, 80).is_empty() {
            parsed.code_lines += 1;
            source.add_line(columns, &mut parsed.problems);
        }
    }
    source.keywords.finish(&mut parsed.problems);
    source
}

impl<'a> Source<'a> {
    /// Leaves out an entry that was not understood, and its keywords with it.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.heads.iter().enumerate().filter(|(_, head)| head.understood).map(|(index, head)| Entry {
            columns: head.columns,
            moved: head.moved,
            span: head.span,
            keywords: &self.keywords,
            first_keyword: head.first_keyword,
            end_keyword: self.heads.get(index + 1).map_or(self.keywords.count(), |next| next.first_keyword),
        })
    }

    fn add_line(&mut self, columns: Columns<'a>, problems: &mut Vec<Problem>) {
        let span = Span::line(self.lines);
        let condition = columns.entry(8, 16);
        let fault = fault(columns);
        // A position under a display size such as *DS4 only moves the entry before it.
        let moves = condition.contains('*') && columns.entry(17, 38).is_empty();
        let starts = fault.is_some() || !(moves || columns.entry(17, 44).is_empty());
        if starts {
            self.keywords.finish(problems);
            self.heads.push(Head {
                columns,
                moved: None,
                span,
                first_keyword: self.keywords.count(),
                understood: fault.is_none(),
            });
        } else if let Some(head) = self.heads.last_mut().filter(|_| moves && !columns.entry(39, 44).is_empty()) {
            head.moved = Some(columns);
        }
        if let Some(fault) = fault {
            problems.push(Problem { span, message: fault.into() });
            return;
        }
        let area = columns.raw(45, 80);
        // Indicators with nothing after them belong to what follows.
        if !area.trim_ascii().is_empty() {
            // On an entry's first line they condition the entry, not its keywords.
            self.keywords.add_line(area, self.lines, !starts && !condition.is_empty(), problems);
            if let Some(head) = self.heads.last_mut() {
                head.span.last = self.lines;
            }
        }
    }
}

/// What is wrong with the columns before the keywords.
fn fault(columns: Columns) -> Option<&'static str> {
    let is_number = |first, last| {
        let digits = columns.entry(first, last).trim_start_matches(['+', '-']).trim_ascii_start();
        digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let condition = columns.entry(8, 16);
    let name = columns.entry(19, 28);
    if !matches!(columns.at(6), 'A' | ' ') || !matches!(columns.at(7), 'A' | 'O' | ' ') {
        Some("not a DDS line")
    } else if !condition.contains('*')
        && !condition.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'N' | b'n' | b' '))
    {
        Some("bad conditioning indicator")
    } else if !matches!(columns.at(17), 'R' | 'K' | 'S' | 'O' | 'J' | 'H' | ' ') || columns.at(18) != ' ' {
        Some("unknown type of entry")
    } else if !name.trim_start_matches('*').chars().all(is_name_char) || !matches!(columns.at(29), 'R' | ' ') {
        Some("bad name")
    } else if !(is_number(30, 34) && is_number(36, 37) && is_number(39, 41) && is_number(42, 44)) {
        Some("length, decimals or position is not a number")
    } else {
        None
    }
}

impl<'a> Entry<'a> {
    /// R for a record, K a key, S or O a select or omit rule, J a join, H help, else blank.
    pub fn role(self) -> char {
        self.columns.at(17)
    }

    pub fn with_columns(self, columns: Columns<'a>) -> Entry<'a> {
        Entry { columns, ..self }
    }

    pub fn name(self) -> &'a str {
        self.columns.entry(19, 28)
    }

    pub fn usage(self) -> char {
        self.columns.at(38)
    }

    pub fn row(self) -> &'a str {
        self.columns.entry(39, 41)
    }

    pub fn column(self) -> &'a str {
        self.columns.entry(42, 44)
    }

    pub fn keywords(self) -> impl Iterator<Item = Keyword<'a>> {
        (self.first_keyword..self.end_keyword).map(move |index| self.keywords.get(index))
    }

    pub fn keyword(self, name: &str) -> Option<Keyword<'a>> {
        self.keywords().find(|keyword| keyword.is(name))
    }
}

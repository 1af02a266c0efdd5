//! Paragraphs and sections: finds them all first, since a PERFORM may name a later one.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::domain::Name;
use crate::lang::cobol::scan::Kind;
use crate::lang::cobol::{Fault, Parser};
use crate::lang::form::{Action, PhraseKind, RoutineKind};

#[derive(Default)]
pub struct Paragraphs<'a> {
    all: Vec<Paragraph<'a>>,
    /// The first paragraph or section of each name.
    by_name: FxHashMap<&'a str, usize>,
    /// By section and paragraph.
    in_section: FxHashMap<(&'a str, &'a str), usize>,
    /// How many have started.
    started: usize,
    is_open: bool,
}

struct Paragraph<'a> {
    /// `SECTION.PARAGRAPH` if an earlier one has its name.
    name: Name,
    section: &'a str,
    /// Of its header among the tokens.
    position: usize,
    /// The index after it, or after the last paragraph of a section.
    end: usize,
}

/// A paragraph or section as a statement names it.
pub struct Destination {
    pub name: Name,
    /// The paragraphs that it covers; `None` if it is in a copy member.
    pub range: Option<Range<usize>>,
}

impl<'a> Paragraphs<'a> {
    pub fn name(&self, index: usize) -> Name {
        self.all[index].name
    }

    fn add(&mut self, text: &'a str, is_section: bool, position: usize) {
        let index = self.all.len();
        let section = if is_section { text } else { self.all.last().map_or("", |last| last.section) };
        let is_first = *self.by_name.entry(text).or_insert(index) == index;
        let name =
            if is_first || section.is_empty() { Name::new(text) } else { Name::new(section).dot(Name::new(text)) };
        self.all.push(Paragraph { name, section, position, end: index + 1 });
        self.in_section.insert((section, text), index);
        if let Some(&head) = self.by_name.get(section) {
            self.all[head].end = index + 1;
        }
    }
}

impl Parser<'_> {
    /// A header starts a sentence, or else stands in area A after a forgotten period.
    pub(super) fn find_paragraphs(&mut self) {
        self.paragraphs = Paragraphs::default();
        let start = self.tokens.position();
        let mut starts_sentence = true;
        while !self.at_program_end() {
            let token = self.tokens.peek();
            if (starts_sentence || token.in_area_a) && token.is_label() && token.text != "DECLARATIVES" {
                let is_section = self.tokens.ahead(1).text == "SECTION";
                if is_section || self.tokens.ahead(1).kind == Kind::Period {
                    self.tokens.mark_header();
                    self.paragraphs.add(token.text, is_section, self.tokens.position());
                }
            }
            starts_sentence = self.tokens.next().kind == Kind::Period;
        }
        self.tokens.rewind(start);
    }

    pub(super) fn start_paragraph(&mut self) {
        self.end_paragraph();
        let position = self.tokens.position();
        let token = self.tokens.next();
        self.parsed.phrases.push(PhraseKind::Identifier, token.line, token.written);
        self.paragraphs.started = self.paragraphs.all.partition_point(|paragraph| paragraph.position <= position);
        self.emit(Action::Routine(self.paragraphs.name(self.paragraphs.started - 1), RoutineKind::Paragraph));
        self.paragraphs.is_open = true;
        if self.tokens.eat("SECTION") && self.tokens.peek().kind == Kind::Number {
            self.tokens.next();
        }
    }

    pub(super) fn end_paragraph(&mut self) {
        self.end_sentence();
        if std::mem::take(&mut self.paragraphs.is_open) {
            self.emit(Action::EndRoutine);
        }
    }

    /// With no qualifier, a paragraph of the current section comes first.
    pub(super) fn destination(&mut self) -> Result<Destination, Fault> {
        let text = self.tokens.take(&[Kind::Word, Kind::Number], "a paragraph")?.text;
        let paragraphs = &self.paragraphs;
        let section = match self.tokens.eat_any(&["OF", "IN"]) {
            true => self.tokens.next().text,
            false => paragraphs.started.checked_sub(1).map_or("", |current| paragraphs.all[current].section),
        };
        Ok(match paragraphs.in_section.get(&(section, text)).or_else(|| paragraphs.by_name.get(text)) {
            Some(&index) => Destination { name: paragraphs.name(index), range: Some(index..paragraphs.all[index].end) },
            None => Destination { name: Name::new(text), range: None },
        })
    }
}

//! A member cut into its routines, with the live code of each line told from the rest.

use xxhash_rust::xxh3::Xxh3;

use crate::domain::{Language, Member, Name, Span, is_name_char};
use crate::lang::form::{Action, Directive, Parsed, PhraseKind};
use crate::lang::{self, Input};
use crate::link;

pub struct Outline {
    /// In order, and together the whole member. What lies between routines is a region too.
    pub regions: Vec<Region>,
    /// For each line, what a compiler takes from it, with single blanks. Empty for a comment.
    code: Vec<String>,
    /// Each comment, with its line.
    comments: Vec<(u32, String)>,
}

#[derive(Clone, Copy)]
pub struct Region {
    /// Of the routine or record format.
    pub name: Option<Name>,
    pub span: Span,
}

impl Outline {
    pub fn new(member: &Member, lines: &[String]) -> Outline {
        let (language, text) = (member.language.unwrap_or(Language::Foreign), lines.join("\n") + "\n");
        let parsed = lang::read(Input { name: member.name(), language, copy_member: false, text: &text });
        let comments = parsed.phrases.iter().filter(|(kind, ..)| *kind == PhraseKind::Comment);
        let comments: Vec<(u32, String)> = comments.map(|(_, line, text)| (line, text.into())).collect();
        let code = code(&parsed, &comments, lines, language);
        Outline { regions: regions(&parsed, lines.len() as u32, language), code, comments }
    }

    pub fn comment(&self, line: u32) -> Option<&str> {
        self.comments.iter().find(|(own, _)| *own == line).map(|(_, text)| text.as_str())
    }

    pub fn code(&self, line: u32) -> &str {
        self.code.get((line as usize).wrapping_sub(1)).map_or("", String::as_str)
    }

    pub fn region_at(&self, line: u32) -> Region {
        let found = self.regions.iter().find(|region| region.span.contains(line));
        found.copied().unwrap_or(Region { name: None, span: Span::line(line) })
    }

    /// Changes with the code, and not with comments, blank lines, indentation or position.
    pub fn hash(&self, span: Span) -> String {
        let mut hasher = Xxh3::new();
        for code in (span.first..=span.last).map(|line| self.code(line)).filter(|code| !code.is_empty()) {
            hasher.update(code.as_bytes());
            hasher.update(b"\n");
        }
        format!("{:012x}", hasher.digest() >> 16)
    }

    /// The names in the live code of these lines, in upper case.
    pub fn words(&self, span: Span) -> impl Iterator<Item = String> {
        let words = (span.first..=span.last).flat_map(|line| self.code(line).split(|c| !is_name_char(c)));
        words.filter(|word| !word.is_empty()).map(str::to_uppercase)
    }
}

fn regions(parsed: &Parsed, line_count: u32, language: Language) -> Vec<Region> {
    // A listing's rows stand alone, and one that changes must not make claims about the others stale.
    if language == Language::Listing {
        return (1..=line_count).map(|line| Region { name: None, span: Span::line(line) }).collect();
    }
    let mut starts: Vec<(u32, Option<Name>)> = vec![(1, None)];
    for definition in &parsed.definitions {
        starts.extend((parsed.definitions.len() > 1).then_some((definition.span.first, Some(definition.name))));
        let formats =
            definition.layout.iter().flat_map(|layout| &layout.formats).filter(|_| !definition.kind.has_rows());
        starts.extend(formats.map(|format| (format.span.first, Some(format.name))));
        let mut open = Vec::new();
        for statement in &definition.body {
            match statement.action {
                Action::Routine(name, _) => {
                    open.push(name);
                    starts.push((statement.span.first, Some(name)));
                }
                Action::EndRoutine => {
                    open.pop();
                    starts.push((statement.span.last + 1, open.last().copied()));
                }
                _ => {}
            }
        }
    }
    starts.sort_by_key(|(line, name)| (*line, name.is_none()));
    starts.dedup_by_key(|(line, _)| *line);
    let ends = starts.iter().skip(1).map(|(line, _)| line.saturating_sub(1)).chain([line_count]);
    let regions = starts
        .iter()
        .zip(ends)
        .map(|(&(first, name), last)| Region { name, span: Span::new(first, last.min(line_count)) });
    regions.filter(|region| region.span.first <= region.span.last).collect()
}

fn code(parsed: &Parsed, comments: &[(u32, String)], lines: &[String], language: Language) -> Vec<String> {
    use Language::*;
    let is_free = lines.first().is_some_and(|line| line.to_uppercase().starts_with("**FREE"));
    let has_columns =
        matches!(language, Rpg4 | Rpg3 | Cobol | Physical | Logical | Display | Printer | Dds) && !is_free;
    let is_remark = |line: &str| {
        has_columns && line.chars().nth(6).is_some_and(|mark| mark == '*')
            || language == Rpg4 && line.trim_start().starts_with("//")
    };
    let mut code: Vec<String> =
        lines.iter().map(|line| if is_remark(line) { String::new() } else { line.clone() }).collect();
    for (line, comment) in comments {
        // The front end has shown where the comment is; its marks go with it.
        if let Some(text) = code.get_mut((*line as usize).wrapping_sub(1))
            && let Some(start) = text.rfind(comment)
        {
            let (before, after) = (&text[..start], &text[start + comment.len()..]);
            *text = format!(
                "{} {}",
                before.trim_end_matches([' ', '/', '*', '-', '.']),
                after.trim_start_matches([' ', '/', '*'])
            );
        }
    }
    let ends_early = |action: &Action| matches!(action, Action::Directive(Directive::Eof));
    for definition in &parsed.definitions {
        let tail = definition
            .body
            .last()
            .filter(|last| ends_early(&last.action))
            .map(|last| Span::new(last.span.last, u32::MAX));
        for span in link::not_compiled(&definition.body).into_iter().chain(tail) {
            code.iter_mut()
                .take(span.last as usize)
                .skip((span.first as usize).saturating_sub(1))
                .for_each(String::clear);
        }
    }
    let without_sequence =
        |text: &str| text.chars().skip(if has_columns && language != Cobol { 5 } else { 0 }).collect::<String>();
    let tidy = |text: String| without_sequence(&text).split_whitespace().collect::<Vec<_>>().join(" ");
    let says_something = |text: &String| {
        text.chars().count() > 1 && (text.contains(char::is_alphanumeric) || text.ends_with([';', ')']))
    };
    code.into_iter().map(tidy).map(|text| if says_something(&text) { text } else { String::new() }).collect()
}

//! One member, parsed and ready to link, whatever it holds: source, a listing, or nothing readable.

use rustc_hash::FxHashSet;

use super::listing;
use crate::domain::{Language, Member, Name, Object, ObjectId, ObjectKind, Span, Text, is_name_char};
use crate::lang::form::{Action, Definition, Label, Parsed, Problem};
use crate::lang::{self, Input};

#[derive(Default)]
pub struct Unit {
    pub parsed: Parsed,
    /// The names on lines that were not understood, each at its first line.
    pub mentions: Vec<(Name, u32)>,
}

impl Unit {
    pub fn parse(input: Input) -> Unit {
        Unit::parse_with(input, |input| match input.language {
            Language::Listing => listing::parse(input.text),
            Language::Foreign => failed(whole(input), "fieldguide does not read this language"),
            _ => lang::parse(input),
        })
    }

    pub(super) fn parse_with(input: Input, front_end: fn(Input) -> Parsed) -> Unit {
        let mut parsed = lang::read_with(input, front_end);
        parsed.problems.sort_by_key(|problem| problem.span);
        // Blind spots need an owner, and a member with nothing in it can still be included.
        let unowned =
            |problem: &Problem| parsed.definitions.iter().all(|found| !found.span.contains(problem.span.first));
        if parsed.definitions.is_empty() || input.language == Language::Sql && parsed.problems.iter().any(unowned) {
            let kind = usual_kind(Some(input.language));
            if parsed.definitions.iter().all(|found| found.kind != kind) {
                parsed.definitions.push(Definition::new(input.name, kind, whole(input)));
            }
        }
        for definition in
            parsed.definitions.iter_mut().filter(|found| found.kind == ObjectKind::CopyMember && !input.copy_member)
        {
            // If it is in fact only ever included, the graph finds that out.
            if !parsed.problems.is_empty() || may_copy_its_logic(definition) {
                definition.kind = ObjectKind::Program;
            }
        }
        let described = member_text(&parsed);
        for definition in parsed.definitions.iter_mut().take(1) {
            definition.text = definition.text.take().or(described.clone());
        }
        Unit { mentions: mentions(input.text, &parsed.problems), parsed }
    }

    pub fn unreadable(name: Name, language: Option<Language>, why: &str) -> Unit {
        let mut parsed = failed(Span::line(1), &format!("cannot be read: {why}"));
        parsed.definitions.push(Definition::new(name, usual_kind(language), Span::line(1)));
        Unit { parsed, mentions: Vec::new() }
    }

    pub fn objects(&self, member: &Member) -> Vec<Object> {
        let object = |(ordinal, definition): (usize, &Definition)| {
            let place = member.id.at(definition.span);
            let own = definition.text.as_ref().map(|label| (label.text.clone(), label.span));
            let text = own.or_else(|| Some((member.description()?, Span::line(1))));
            Object {
                id: ObjectId::defined(&member.path, ordinal, definition.name),
                name: definition.name,
                kind: definition.kind,
                place: Some(place),
                ordinal,
                listed: member.language == Some(Language::Listing),
                library: definition.library,
                aliases: definition.aliases.clone(),
                exports: definition.exports.clone(),
                text: text.map(|(words, span)| Text { words: words.into(), place: member.id.at(span) }),
            }
        };
        self.parsed.definitions.iter().enumerate().map(object).collect()
    }

    /// The problems that are blind spots of one of its definitions.
    pub fn problems_of(&self, ordinal: usize) -> impl Iterator<Item = &Problem> {
        let definitions = &self.parsed.definitions;
        let owner = move |problem: &Problem| {
            let inside =
                |found: &Definition| found.kind != ObjectKind::SqlScript && found.span.contains(problem.span.first);
            let script = || definitions.iter().position(|found| found.kind == ObjectKind::SqlScript);
            definitions.iter().position(inside).or_else(script).unwrap_or(0)
        };
        self.parsed.problems.iter().filter(move |problem| owner(problem) == ordinal)
    }
}

/// The member's description, which exports keep in a `%TEXT` comment.
fn member_text(parsed: &Parsed) -> Option<Label> {
    parsed.phrases.iter().take(8).find_map(|(_, line, phrase)| {
        let text = phrase.split_once("%TEXT")?.1.trim_matches([' ', '*', '/', ':']);
        (!text.is_empty()).then(|| Label { text: text.into(), span: Span::line(line) })
    })
}

/// It has no statements of its own, but declares files or nothing at all beside what it includes.
fn may_copy_its_logic(definition: &Definition) -> bool {
    let has = |test: fn(&Action) -> bool| definition.body.iter().any(|statement| test(&statement.action));
    let has_only_includes = !has(|action| !matches!(action, Action::Include(_) | Action::Directive(_)));
    has(|action| matches!(action, Action::Include(_)))
        && (has_only_includes || has(|action| matches!(action, Action::File(_))))
}

fn whole(input: Input) -> Span {
    Span::new(1, input.text.lines().count().max(1) as u32)
}

fn failed(span: Span, message: &str) -> Parsed {
    Parsed { problems: vec![Problem { span, message: message.into() }], ..Parsed::default() }
}

fn usual_kind(language: Option<Language>) -> ObjectKind {
    match language {
        Some(Language::Physical | Language::Dds) => ObjectKind::Table,
        Some(Language::Logical) => ObjectKind::Logical,
        Some(Language::Display) => ObjectKind::Display,
        Some(Language::Printer) => ObjectKind::Printer,
        Some(Language::Sql) => ObjectKind::SqlScript,
        Some(Language::Build | Language::Make | Language::Listing) => ObjectKind::BuildScript,
        _ => ObjectKind::Program,
    }
}

/// `problems` are in order.
fn mentions(text: &str, problems: &[Problem]) -> Vec<(Name, u32)> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let (mut ahead, mut until) = (problems.iter().peekable(), 0);
    let last = problems.iter().map(|problem| problem.span.last).max().unwrap_or(0);
    for (line, number) in text.lines().zip(1..=last) {
        while let Some(problem) = ahead.next_if(|problem| problem.span.first <= number) {
            until = until.max(problem.span.last);
        }
        if number > until {
            continue;
        }
        let mut words = line.split(|c| !is_name_char(c)).filter(|word| (2..=128).contains(&word.len())).peekable();
        while let Some(word) = words.next() {
            // ORDER BY and GROUP BY name no table.
            if words.peek().is_some_and(|next| next.eq_ignore_ascii_case("BY")) {
                continue;
            }
            // In fixed columns a name may touch the form type or operation before it.
            let forms = [Some(word), word.get(1..), word.get(5..)].into_iter().flatten();
            let names = forms.filter(|form| form.len() > 1).map(Name::new);
            found.extend(names.filter(|name| seen.insert(*name)).map(|name| (name, number)));
        }
    }
    found
}

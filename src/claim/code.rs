//! A program's statements, parsed again for the few facts that the index does not hold.
//! Names are compared as they are spelt, so whatever might be the same thing counts as it.

use std::rc::Rc;

use anyhow::Result;

use super::{Checker, Outline};
use crate::domain::{Language, Literal, Member, Name, Object, Place, RefKind, Span, coded_value, is_name_char};
use crate::lang::form::{Action, Definition, Directive, Term};
use crate::lang::{self, Input};
use crate::link::terms;

pub struct Code {
    /// The object's own member, and then its copy members.
    pub(super) parts: Vec<Part>,
    /// Every line was understood, and no copy member is missing.
    pub(super) is_whole: bool,
}

pub(super) struct Part {
    pub member: Rc<Member>,
    pub definition: Definition,
    pub outline: Rc<Outline>,
    /// In upper case. Where directives choose between lines, all of them; otherwise the live code.
    text: Vec<String>,
}

impl Checker<'_> {
    /// `None` if the object has no source that can be read.
    pub fn code(&self, object: &Object) -> Result<Option<Code>> {
        let Some(own) = self.part(object, false)? else { return Ok(None) };
        let mut code = Code { parts: vec![own], is_whole: self.graph.blind_spots(object.id, &[])?.is_empty() };
        let references = self.graph.references_from(object.id)?;
        for included in references.iter().filter(|one| one.kind == RefKind::Include).filter_map(|one| one.to) {
            let part = self.part(&*self.graph.object(included)?, true)?;
            code.parts.extend(part.filter(|part| code.parts.iter().all(|known| known.member.id != part.member.id)));
        }
        Ok(Some(code))
    }

    fn part(&self, object: &Object, copy_member: bool) -> Result<Option<Part>> {
        let Some(place) = object.place.filter(|_| object.has_source()) else { return Ok(None) };
        let member = self.graph.member(place.member)?;
        let (Some(language), Ok(lines)) = (member.language, self.reader.lines(&member.path)) else { return Ok(None) };
        let parsed = lang::read(Input { name: member.name(), language, copy_member, text: &(lines.join("\n") + "\n") });
        let Some(definition) = parsed.definitions.into_iter().nth(object.ordinal) else { return Ok(None) };
        let outline = self.reader.outline(&member.path)?;
        let chooses = definition.body.iter().any(|one| matches!(one.action, Action::Directive(Directive::If(..))));
        let text = |(line, number): (&String, u32)| if chooses { line } else { outline.code(number) }.to_uppercase();
        let text = lines.iter().zip(1..).map(text).collect();
        Ok(Some(Part { member, definition, outline, text }))
    }
}

impl Part {
    pub fn statements(&self) -> impl Iterator<Item = (Place, &Action)> {
        self.definition.body.iter().map(|statement| (self.member.id.at(statement.span), &statement.action))
    }

    /// A whole DCL-S of the name on this line, or its D-spec with any lines of keywords.
    fn stand_alone(&self, line: u32, name: Name) -> Option<Place> {
        let text = self.text.get(line as usize - 1).filter(|text| text.contains(name.as_str()))?;
        if let Some(rest) = text.strip_prefix("DCL-S ") {
            let is_it = rest.split(' ').next() == Some(name.as_str()) && rest.find(';') == Some(rest.len() - 1);
            return is_it.then(|| self.member.id.at(Span::line(line)));
        }
        let rest = text.strip_prefix('D')?.trim_start().strip_prefix(name.as_str())?;
        let goes_on = |text: &&String| text.is_empty() || text.starts_with("D ") && !text.contains(" S ");
        let more = self.text[line as usize..].iter().take_while(goes_on).count() as u32;
        rest.starts_with(" S ").then(|| self.member.id.at(Span::new(line, line + more)))
    }

    /// In RPG III's narrow columns a name may touch its neighbours; elsewhere only the form type.
    fn spells(&self, line: &str, name: Name) -> bool {
        line.match_indices(name.as_str()).any(|(start, word)| {
            let starts = start <= 1 || !line[..start].ends_with(is_name_char);
            self.member.language == Some(Language::Rpg3)
                || starts && !line[start + word.len()..].starts_with(is_name_char)
        })
    }
}

impl Code {
    pub(super) fn own(&self) -> &Part {
        &self.parts[0]
    }

    pub(super) fn statements(&self) -> impl Iterator<Item = (Place, &Action)> {
        self.parts.iter().flat_map(Part::statements)
    }

    /// The first line of the definition.
    pub(super) fn start(&self) -> Place {
        self.own().member.id.at(Span::line(self.own().definition.span.first))
    }

    /// It is compiled unless the compile command says otherwise.
    pub(super) fn is_live(&self, place: Place) -> bool {
        let part = self.parts.iter().find(|part| part.member.id == place.member);
        part.is_some_and(|part| (place.span.first..=place.span.last).any(|line| !part.outline.code(line).is_empty()))
    }

    /// The live code of a statement, in upper case.
    pub(super) fn words(&self, place: Place) -> impl Iterator<Item = String> {
        self.parts
            .iter()
            .filter(move |part| part.member.id == place.member)
            .flat_map(move |part| part.outline.words(place.span))
    }

    /// Each declaration of a variable, with whether it is a single value tied to nothing else.
    pub(super) fn declarations(&self, name: Name) -> Vec<(Place, bool)> {
        let parsed = self.statements().filter_map(|(place, action)| match action {
            Action::Variable(own) if own.name == name => {
                Some((place, own.subfields.is_empty() && own.shape.is_none() && own.data_area.is_none()))
            }
            _ => None,
        });
        let mut found: Vec<(Place, bool)> = parsed.collect();
        // The RPG front end keeps no statement for a variable that has only a type.
        for part in &self.parts {
            for place in (1..=part.text.len() as u32).filter_map(|line| part.stand_alone(line, name)) {
                let is_parsed =
                    found.iter().any(|(own, _)| own.member == place.member && own.span.contains(place.span.first));
                found.extend((!is_parsed).then_some((place, true)));
            }
        }
        found
    }

    /// The first place that names something, outside its declaration and the statements that are accounted for.
    pub(super) fn other_mention(
        &self,
        name: Name,
        declaration: Option<Place>,
        is_known: impl Fn(&Action) -> bool,
    ) -> Option<Place> {
        let parsed = self.statements().find(|(_, action)| names(action, name) && !is_known(action));
        let written = || {
            let known: Vec<Place> =
                self.statements().filter(|one| is_known(one.1)).map(|one| one.0).chain(declaration).collect();
            self.parts.iter().find_map(|part| {
                let covered =
                    |line| known.iter().any(|place| place.member == part.member.id && place.span.contains(line));
                let found = part.text.iter().zip(1..).find(|(text, line)| part.spells(text, name) && !covered(*line));
                found.map(|(_, line)| part.member.id.at(Span::line(line)))
            })
        };
        parsed.map(|(place, _)| place).or_else(written)
    }

    /// A literal, or a named constant that stands for one.
    pub(super) fn value(&self, term: Term) -> Option<Literal> {
        let Term::Name(name) = term else { return literal(term) };
        let mut values = self.statements().filter_map(|(_, action)| match action {
            Action::Constant(own, value) if *own == name => Some(&value[..]),
            _ => None,
        });
        match (values.next()?, values.next()) {
            (&[value], None) => literal(value),
            _ => None,
        }
    }

    /// The fixed text of a screen or report, each with its row.
    pub fn captions(&self) -> impl Iterator<Item = (u32, &str, Place)> {
        let formats = self.own().definition.layout.iter().flat_map(|layout| &layout.formats);
        let captions = formats.flat_map(|format| &format.captions);
        captions.map(|one| (one.row, one.label.text.as_str(), self.own().member.id.at(one.label.span)))
    }
}

fn literal(term: Term) -> Option<Literal> {
    match term {
        Term::Text(text) => coded_value(&format!("'{text}'")),
        Term::Number(number) => coded_value(&number),
        Term::Special(word) => coded_value(word.as_str()),
        _ => None,
    }
}

/// What a branch or a loop tests.
pub(super) fn condition(action: &Action) -> Option<&[Term]> {
    match action {
        Action::If(test) | Action::ElseIf(test) | Action::Loop(test) => Some(test),
        _ => None,
    }
}

pub(super) fn evaluates(action: &Action, name: Name) -> bool {
    terms::expressions(action).any(|terms| terms.contains(&Term::Name(name)))
}

fn names(action: &Action, name: Name) -> bool {
    evaluates(action, name)
        || match action {
            Action::Assign(own, ..) | Action::Routine(own, _) => *own == name,
            Action::Parameters(names) => names.contains(&name),
            Action::Call(call) => call.result == Some(name),
            _ => false,
        }
}

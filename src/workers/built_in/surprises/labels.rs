//! Surprises in what people are told: names, menu labels and screens that the code does not bear out.

use std::rc::Rc;

use anyhow::Result;

use super::{Finder, Kind};
use crate::claim::{Code, Deed, Fact, FieldName, Quirk, Verb};
use crate::domain::{Class, Handle, Literal, Name, Object, RefKind, coded_value, is_name_char, joined};

/// A label with one of these promises that nothing changes, unless it also has one of `CHANGING`.
const LOOKING: [&str; 12] = [
    "inquiry", "enquiry", "inquire", "display", "view", "browse", "show", "list", "listing", "report", "what if",
    "lookup",
];
const CHANGING: [&str; 13] =
    ["maint", "updat", "edit", "chang", "work", "add", "creat", "delet", "post", "entry", "enter", "build", "purg"];

/// Of the programs that read the concept's tables and are not part of it.
const NEIGHBOUR_LIMIT: usize = 12;

/// A name's first letters say what it is about only if there are this many.
const STEM_LENGTH: usize = 3;

/// What a program is called somewhere: the text, words that say where, and the facts that show it.
struct Label {
    text: Literal,
    place: String,
    facts: Vec<Fact>,
}

impl Finder<'_> {
    pub fn in_labels(&mut self) -> Result<()> {
        for program in self.programs.clone() {
            self.menu_names(&program)?;
            if !self.inquiry_that_writes(&program)? {
                self.writes_more(&program)?;
            }
        }
        for program in self.neighbours()? {
            self.menu_names(&program)?;
            self.writes_more(&program)?;
        }
        Ok(())
    }

    fn neighbours(&self) -> Result<Vec<Rc<Object>>> {
        let mut found: Vec<Rc<Object>> = Vec::new();
        for table in &self.tables {
            for user in self.graph.accesses(table, None)?.iter().map(|access| access.reference.from) {
                if found.len() < NEIGHBOUR_LIMIT && self.programs.iter().chain(&found).all(|known| known.id != user.id)
                {
                    found.push(self.graph.object(user)?);
                }
            }
        }
        Ok(found)
    }

    pub fn screens(&self, program: &Object) -> Result<Vec<Rc<Object>>> {
        let references = self.graph.references_from(program.id)?;
        let mut shown: Vec<Handle> =
            references.iter().filter(|one| one.kind == RefKind::Display).filter_map(|one| one.to).collect();
        shown.sort_by_key(|screen| screen.name);
        shown.dedup();
        shown.into_iter().map(|screen| self.graph.object(screen)).collect()
    }

    fn menu_labels(&self, program: &Object) -> Result<Vec<Label>> {
        let mut labels = Vec::new();
        for reference in self.graph.references_to(program)?.iter().filter(|one| one.runs()) {
            let (Some(option), Some(text)) = (reference.option, reference.label) else { continue };
            let menu = self.name(reference.from)?;
            let runs = Fact::OptionRuns(menu, option, self.name(program.handle())?);
            let facts = vec![Fact::OptionLabelled(menu, option, text.to_string()), runs];
            labels.push(Label { text, place: format!("Option {option} of menu {menu}"), facts });
        }
        Ok(labels)
    }

    fn labels(&self, program: &Object) -> Result<Vec<Label>> {
        let (mut labels, name) = (self.menu_labels(program)?, self.name(program.handle())?);
        for screen in self.screens(program)? {
            let (Some(text), own) = (screen.text.map(|text| text.words), self.name(screen.handle())?) else { continue };
            let facts =
                vec![Fact::Labelled(own, None, text.to_string()), Fact::Does(name, Deed::To(Verb::Displays, own))];
            labels.push(Label { text, place: format!("The screen of {name}"), facts });
        }
        labels.extend(program.text.map(|text| Label {
            text: text.words,
            place: format!("The source of {name}"),
            facts: vec![Fact::Labelled(name, None, text.words.to_string())],
        }));
        Ok(labels)
    }

    /// The program that a text names, if it names one and not this one.
    fn other_program(&self, text: &str, program: &Object) -> Result<Option<Fact>> {
        let words: Vec<Name> = text.split(|c| !is_name_char(c)).map(Name::new).collect();
        // A plain word such as ORDERS may be a program's name by chance.
        let is_coded = |word: &&Name| word.as_str().contains(|c: char| !c.is_alphabetic());
        for &word in words.iter().filter(is_coded).filter(|_| !words.contains(&program.name)) {
            let is_other = |one: &Rc<Object>| one.class() == Class::Program && one.has_source() && one.id != program.id;
            if let Some(other) = self.graph.named(word.into())?.into_iter().find(is_other) {
                return Ok(Some(Fact::Program(self.name(other.handle())?)));
            }
        }
        Ok(None)
    }

    fn menu_names(&mut self, program: &Object) -> Result<()> {
        for Label { text, place, mut facts } in self.menu_labels(program)? {
            if self.other_program(&text, program)?.is_some() {
                let mut words = format!("{place} is labelled \"{text}\" but runs {}", self.name(program.handle())?);
                if let Some((redirect, more)) = self.redirects(program)?.into_iter().next() {
                    words += &format!(", which {redirect}");
                    facts.extend(more);
                }
                self.propose(Kind::WrongName, words, facts)?;
            }
        }
        Ok(())
    }

    fn inquiry_that_writes(&mut self, program: &Object) -> Result<bool> {
        let Some((verb, table)) = self.written(program.handle())?.into_iter().next() else { return Ok(false) };
        let only_looks = |label: &Label| {
            let spaced = format!(" {} ", label.text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), " "));
            LOOKING.iter().any(|word| spaced.contains(&format!(" {word} ")))
                && !CHANGING.iter().any(|stem| spaced.contains(&format!(" {stem}")))
        };
        let Some(Label { text, place, facts }) = self.labels(program)?.into_iter().find(only_looks) else {
            return Ok(false);
        };
        let writes = self.does(program.handle(), verb, table.handle())?;
        let words = format!("{place} is labelled \"{text}\", but {writes}");
        self.propose(Kind::InquiryWrites, words, [facts, vec![writes]].concat())
    }

    /// Its name or label points to one table that it writes, and not to another.
    fn writes_more(&mut self, program: &Object) -> Result<()> {
        let stems = |text: &str| -> Vec<String> {
            let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() >= STEM_LENGTH);
            words.map(|word| word.to_uppercase().chars().take(STEM_LENGTH).collect()).collect()
        };
        let labels = self.labels(program)?;
        let texts = labels.iter().map(|label| label.text.as_str()).chain([program.name.as_str()]);
        let told: Vec<String> = texts.flat_map(stems).collect();
        let is_told = |(_, table): &(Verb, Rc<Object>)| {
            let label = table.text.map(|text| stems(&text.words)).unwrap_or_default();
            told.iter().any(|stem| table.name.as_str().contains(stem) || label.first() == Some(stem))
        };
        let (expected, others): (Vec<_>, Vec<_>) = self.written(program.handle())?.into_iter().partition(is_told);
        // In a guide to a concept, a write to one of its own tables is expected too.
        let other = others.iter().find(|(_, table)| self.tables.iter().all(|own| own.id != table.id));
        let (Some((_, first)), Some((verb, other))) = (expected.first(), other) else { return Ok(()) };
        let (name, file) = (self.name(program.handle())?, self.name(other.handle())?);
        let deed = Deed::To(*verb, file);
        let mut facts =
            vec![Fact::Does(name, deed.clone()), self.does(program.handle(), Verb::Writes, first.handle())?];
        let mut called = String::new();
        if let Some(label) = labels.into_iter().next() {
            called = format!(" (\"{}\")", label.text);
            facts.extend(label.facts);
        }
        let mut words =
            format!("{name}{called} writes {}, but it also {}", self.name(first.handle())?, deed.words(false));
        let sole = self.sole_settings(program, other)?;
        if !sole.is_empty() {
            words += &format!(" and is alone in setting {}", joined(sole.iter().map(|field| field.field), "and"));
            facts.extend(sole.into_iter().map(|field| Fact::Only(vec![name], Deed::Sets(field, None))));
        }
        self.propose(Kind::WritesMore, words, facts).map(drop)
    }

    /// A field or two of a table that no other program sets.
    fn sole_settings(&self, program: &Object, table: &Object) -> Result<Vec<FieldName>> {
        let (name, file, mut sole) = (self.name(program.handle())?, self.name(table.handle())?, Vec::new());
        for used in
            self.graph.field_uses(table, Some(program.id))?.iter().filter(|used| used.setting().is_some()).take(8)
        {
            let field = FieldName { file, field: used.field };
            if sole.len() < 2
                && !sole.contains(&field)
                && self.holds(&Fact::Only(vec![name], Deed::Sets(field, None)))?
            {
                sole.push(field);
            }
        }
        Ok(sole)
    }

    /// A heading that names another program, and options that are offered in vain.
    pub fn on_screen(&mut self, program: &Object, code: &Code, screen: &Object) -> Result<()> {
        let Some(layout) = self.checker.code(screen)? else { return Ok(()) };
        let (name, own) = (self.name(program.handle())?, self.name(screen.handle())?);
        let displays = Fact::Does(name, Deed::To(Verb::Displays, own));
        let users = self.graph.references_to(screen)?;
        for (_, text, _) in layout.captions().filter(|(row, ..)| *row <= 2) {
            let Some(is_program @ Fact::Program(other)) = self.other_program(text, program)? else { continue };
            // A screen is often named after its program, less a suffix, and may be shared.
            if users.iter().all(|user| user.from.name != other.name) && other.name != screen.name {
                let words = format!("The screen of {name} says \"{}\", but {other} is another program", text.trim());
                let facts = vec![Fact::Shows(own, text.trim().into()), displays.clone(), is_program];
                self.propose(Kind::WrongName, words, facts)?;
                break;
            }
        }
        let offered: Vec<(&str, &str)> = layout.captions().flat_map(|(_, text, _)| legend(text)).collect();
        let record = self.graph.record(screen.id)?.unwrap_or_default();
        let typed = record.fields().filter(|field| field.typed_in);
        let branches: Vec<(Name, Vec<Literal>)> =
            typed.map(|field| (field.name, code.branch_values(field.name))).collect();
        let is_it = |value: &Literal, option: &str| value.trim_matches(['\'', ' ']) == option.trim_start_matches('0');
        // The option field is the one with a branch for something else that is offered.
        let chooser = branches.iter().find_map(|(field, values)| {
            Some((*field, *values.iter().find(|value| offered.iter().any(|(option, _)| is_it(value, option)))?))
        });
        let Some((field, handled)) = chooser else { return Ok(()) };
        for (option, text) in &offered {
            let spelt = if handled.starts_with('\'') { format!("'{option}'") } else { option.to_string() };
            let is_handled = branches.iter().flat_map(|(_, values)| values).any(|value| is_it(value, option));
            let Some(value) = coded_value(&spelt).filter(|_| !is_handled) else { continue };
            let no_branch = Fact::Quirk(name, Quirk::NoBranch(field, value));
            let words = format!("The screen of {name} offers \"{text}\", but {no_branch}");
            self.propose(
                Kind::UnhandledOption,
                words,
                vec![Fact::Shows(own, text.to_string()), no_branch, displays.clone()],
            )?;
        }
        Ok(())
    }
}

/// Each number and its entry in a text such as `2=Change   4=Delete`.
fn legend(text: &str) -> Vec<(&str, &str)> {
    let option = |start: usize| {
        let (number, _) = text[start..].split_once('=')?;
        ((1..=2).contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_digit())).then_some((start, number))
    };
    let starts: Vec<(usize, &str)> =
        [0].into_iter().chain(text.match_indices(' ').map(|(index, _)| index + 1)).filter_map(option).collect();
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([text.len()]);
    starts.iter().zip(ends).map(|(&(start, number), end)| (number, text[start..end].trim())).collect()
}

//! Settles the facts about what a program declares and does not use, and lists those worth trying.

use anyhow::Result;

use super::check::{ACTOR, Checker};
use super::code::{Code, condition, evaluates};
use super::shapes::Shown;
use super::{Judgement, Quirk};
use crate::domain::{Class, Field, Language, Name, Object, Place, Qualified, Span};
use crate::lang::form::{Action, Op, Term};

/// With one of these in its declaration, a variable can have a value that no statement gives it.
const FILLED_OTHERWISE: [&str; 8] = ["INZ", "VALUE", "IMPORT", "EXPORT", "BASED", "DIM", "DTAARA", "STG"];

impl Checker<'_> {
    pub(super) fn quirk(&self, name: Qualified, quirk: &Quirk) -> Result<Judgement> {
        self.for_each(name, ACTOR, &|program| {
            self.with_code(program, &|code| match quirk {
                Quirk::UnusedPrototype(name) => self.settle(code.unused_prototype(*name)),
                Quirk::NeverSets(name) => self.settle(self.never_set(program, code, *name)?),
                Quirk::NoBranch(name, value) => self.settle(code.no_branch(*name, *value)),
                Quirk::PassesAlone(name, value) => self.settle(code.passes_alone(*name, *value)),
                Quirk::NearCopy(other) => self.compared(*other, &|other| code.near_copy(other)),
                Quirk::Differs(other, routines) => self.compared(*other, &|other| code.differs(other, routines)),
            })
        })
    }

    pub(super) fn with_code(&self, object: &Object, judge: &dyn Fn(&Code) -> Result<Judgement>) -> Result<Judgement> {
        match self.code(object)? {
            Some(code) => judge(&code),
            None => Ok(Judgement::unverifiable(format!("no source for {}", object.name))),
        }
    }

    fn compared(&self, other: Qualified, look: &dyn Fn(&Code) -> Shown) -> Result<Judgement> {
        self.for_each(other, ACTOR, &|other| self.with_code(other, &|code| self.settle(look(code))))
    }

    /// What holds of a program's own declarations and conditions.
    pub fn quirks(&self, program: &Object, code: &Code) -> Result<Vec<Quirk>> {
        let mut found: Vec<Quirk> = code.lone_tests().map(|(name, value, _)| Quirk::PassesAlone(name, value)).collect();
        let mut tested = std::collections::BTreeSet::new();
        for (_, action) in code.own().statements() {
            if let Action::Prototype(one) = action
                && code.unused_prototype(one.name).0 == Some(true)
            {
                found.push(Quirk::UnusedPrototype(one.name));
            }
            let terms = condition(action).unwrap_or_default().iter();
            tested.extend(terms.filter_map(|term| if let Term::Name(name) = term { Some(*name) } else { None }));
        }
        for name in tested {
            found.extend((self.never_set(program, code, name)?.0 == Some(true)).then_some(Quirk::NeverSets(name)));
        }
        found.dedup();
        Ok(found)
    }

    fn never_set(&self, program: &Object, code: &Code, name: Name) -> Result<Shown> {
        let assigns = |action: &Action| matches!(action, Action::Assign(own, ..) if *own == name);
        let declared = code.declarations(name);
        if let Some((place, _)) = code.statements().find(|(_, action)| assigns(action)) {
            let is_sure = code.is_live(place) && declared.len() <= 1;
            return Ok(Shown(is_sure.then_some(false), "this sets a variable of that name".into(), vec![place]));
        }
        let is_test = |action: &Action| condition(action).is_some_and(|test| only_compares(test, name));
        let tests = code.statements().filter(|(place, action)| is_test(action) && code.is_live(*place));
        let mut places: Vec<Place> = tests.map(|(place, _)| place).collect();
        let (&[(declaration, is_plain)], false) = (&declared[..], places.is_empty()) else {
            return Ok(Shown::open("no variable of that name is declared once and tested", None));
        };
        let first_line = declaration.member.at(Span::line(declaration.span.first));
        let stands_alone = is_plain
            && matches!(code.own().member.language, Some(Language::Rpg4 | Language::Cl))
            && !code.words(declaration).any(|word| FILLED_OTHERWISE.contains(&word.as_str()));
        if let Some(place) = code.other_mention(name, Some(first_line), is_test) {
            return Ok(Shown::open("this may set it", Some(place)));
        }
        if !stands_alone || !code.is_whole || self.may_be_field(program, code, name)? {
            return Ok(Shown::open("it may get a value from outside the statements that were read", Some(declaration)));
        }
        places.push(first_line);
        Ok(Shown(Some(true), String::new(), places))
    }

    /// The database gives it a value, so it is no surprise that no program does.
    pub fn fills_itself(&self, field: &Field) -> Result<bool> {
        let outline = self.reader.outline(&self.graph.member(field.place.member)?.path)?;
        Ok(outline.words(field.place.span).any(|word| ["DEFAULT", "GENERATED", "ROW", "DFT"].contains(&word.as_str())))
    }

    /// Reading a file fills the variables that are named like its fields.
    fn may_be_field(&self, program: &Object, code: &Code, name: Name) -> Result<bool> {
        let files =
            code.statements().filter_map(|(_, action)| if let Action::File(file) = action { Some(file) } else { None });
        let (count, replaced) = files.fold((0, 0), |(count, most): (usize, usize), file| {
            (count + usize::from(file.external), most.max(file.prefix.map_or(0, |prefix| prefix.replaces)))
        });
        let is_like = |field: Name| name.as_str().ends_with(&field.as_str().chars().skip(replaced).collect::<String>());
        let references = self.graph.references_from(program.id)?;
        for reference in references.iter().filter(|one| count > 0 && !one.listed) {
            let Some(file) = reference.to.filter(|to| to.class == Class::File && !to.is_system()) else { continue };
            let record = self.graph.record(file.id)?.unwrap_or_default();
            if !record.complete || record.fields().any(|field| is_like(field.name) || field.alias.is_some_and(is_like))
            {
                return Ok(true);
            }
        }
        let is_opened_otherwise = |(_, action): (Place, &Action)| matches!(action, Action::File(file) if file.described_by != file.opens || file.template);
        Ok(code.statements().any(is_opened_otherwise)
            || !self.graph.blind_spots(program.id, super::Verb::Uses.kinds())?.is_empty())
    }
}

impl Code {
    fn unused_prototype(&self, name: Name) -> Shown {
        let declared = self.statements().find_map(|(place, action)| match action {
            Action::Prototype(prototype) if prototype.name == name && self.is_live(place) => Some((place, prototype)),
            _ => None,
        });
        let Some((declaration, prototype)) = declared else {
            return Shown::open("no such prototype was found", None);
        };
        if let Some((place, _)) =
            self.statements().find(|(place, action)| evaluates(action, name) && self.is_live(*place))
        {
            return Shown(Some(false), "this uses it".into(), vec![place]);
        }
        let own = self.own().definition.name;
        let is_own =
            name == own || matches!(prototype.target[..], [Term::Text(text)] if Qualified::parse(&text).name == own);
        match self.other_mention(name, None, |action| matches!(action, Action::Prototype(one) if one.name == name)) {
            Some(place) => Shown::open("this names it", Some(place)),
            None if is_own => Shown::open("it describes the program itself", Some(declaration)),
            None => self.unless_unread(vec![declaration]),
        }
    }

    /// Holds, if nothing that was not read could say otherwise.
    pub(super) fn unless_unread(&self, places: Vec<Place>) -> Shown {
        Shown(self.is_whole.then_some(true), "some of its source is missing or was not understood".into(), places)
    }
}

/// The condition has the name, and passes it to nothing that could change it.
fn only_compares(test: &[Term], name: Name) -> bool {
    let calls = |pair: &[Term]| match pair {
        [Term::Name(_), Term::Op(Op::Open)] => true,
        [Term::Builtin(function), _] => *function == "%ADDR",
        _ => false,
    };
    test.contains(&Term::Name(name)) && !test.windows(2).any(calls)
}

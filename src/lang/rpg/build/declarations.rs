//! Data declarations, and the groups that some of them open: subfields, parameters and enumerations.

use super::attributes::Attributes;
use super::procedures::prototype;
use super::structures::Structure;
use super::{DEEPEST, Member, too_deep};
use crate::domain::{Name, Span};
use crate::lang::form::{Action, File, Prototype, Statement, Subfield, Variable};
use crate::lang::rpg::Outcome;
use crate::lang::rpg::syntax::expression::expression;
use crate::lang::rpg::syntax::words::{after_word, first_argument, is_name, split_group, unquoted_name};

/// A D specification, an RPG III data structure line or a free-form declaration.
pub struct Declaration<'a> {
    pub kind: Declared,
    pub name: &'a str,
    pub keywords: &'a str,
    pub free: bool,
    // The rest are columns, for which free form has keywords.
    pub external: bool,
    /// U for a data area structure, S for the program status.
    pub option: char,
    pub from: Option<u32>,
    /// The last byte, if there is a `from`.
    pub length: Option<u32>,
    pub data_type: char,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    Standalone,
    Constant,
    Structure,
    Prototype,
    Interface,
    Enumeration,
    /// A subfield, parameter or value of the open group.
    Item,
}

/// A declaration that is still getting items.
pub struct Group {
    contents: Contents,
    /// Where its statement goes: before any directives among its items.
    index: usize,
    span: Span,
    free: bool,
    conditional_depth: usize,
}

enum Contents {
    /// The outermost first.
    Structures(Vec<Structure>),
    Prototype(Prototype),
    Parameters(Vec<Name>),
    /// With its name, if that qualifies its values.
    Enumeration(Option<Name>),
}

impl<'a> Declaration<'a> {
    pub fn new(kind: Declared, name: &'a str, keywords: &'a str) -> Declaration<'a> {
        let (free, external) = (false, false);
        Declaration { kind, name, keywords, free, external, option: ' ', from: None, length: None, data_type: ' ' }
    }

    /// Empty for `*N`.
    pub(super) fn name(&self) -> Name {
        Name::new(if self.name.starts_with('*') { "" } else { self.name })
    }
}

impl Member {
    pub fn declare(&mut self, declaration: &Declaration) -> Outcome {
        let kind = declaration.kind;
        let nests = kind == Declared::Structure && declaration.free && self.in_free_group();
        if kind != Declared::Item && !nests {
            self.interrupt_group();
        }
        if !(declaration.name.is_empty() || declaration.name.eq_ignore_ascii_case("*N") || is_name(declaration.name)) {
            self.lose_position();
            return Err("a declared name is malformed".into());
        }
        match (kind, self.group.as_ref().map(|group| &group.contents)) {
            (Declared::Constant, _) => return self.constant(declaration.name(), declaration.keywords),
            (Declared::Item, Some(&Contents::Enumeration(qualifier))) => {
                let name = qualifier.map_or(declaration.name(), |qualifier| qualifier.dot(declaration.name()));
                return self.constant(name, declaration.keywords);
            }
            (Declared::Item, _) => return self.item(declaration),
            _ => {}
        }
        let attributes = Attributes::of(declaration.keywords)?;
        let contents = match kind {
            Declared::Structure => return self.structure(declaration, &attributes),
            Declared::Prototype => Contents::Prototype(prototype(declaration.name(), &attributes)?),
            Declared::Interface => {
                self.name_procedure(&attributes)?;
                Contents::Parameters(Vec::new())
            }
            Declared::Enumeration => Contents::Enumeration(attributes.qualified.then(|| declaration.name())),
            _ => {
                self.table_output(attributes.to_file);
                if attributes.letter(declaration) == 'A' && attributes.dimension.is_none() {
                    self.character_field(declaration.name, attributes.bytes(declaration));
                }
                let variable = self.variable(declaration, &attributes)?;
                if let (' ' | 'A' | 'P' | 'S' | 'B', false, Some(width)) =
                    (attributes.letter(declaration), attributes.borrows, attributes.length(declaration))
                {
                    self.widths.insert((self.procedure_name(), variable.name), width);
                }
                self.standalone(variable);
                return Ok(());
            }
        };
        self.open_group(contents, declaration);
        // An OVERLOAD has no parameters, and so no END-PR.
        if attributes.ended || !attributes.overloads.is_empty() {
            self.end_group();
        }
        Ok(())
    }

    pub fn in_free_group(&self) -> bool {
        self.group.as_ref().is_some_and(|group| group.free)
    }

    /// END-DS and its like. With no group open, it ends one that another member began.
    pub fn end_group(&mut self) {
        if let Some(group) = &mut self.group {
            group.span.last = self.span.last;
            if group.end_nested() {
                return;
            }
        }
        self.close_group();
    }

    /// Any other statement ends a fixed-form group. A free-form one should have had its own end.
    pub(super) fn interrupt_group(&mut self) {
        if let Some(group) = self.group.as_ref().filter(|group| group.free) {
            self.problem_at(Span::line(group.span.first), "a declaration is not ended".into());
        }
        self.close_group();
    }

    /// At `/ELSE`, a group that the branch before it began is over.
    pub(super) fn leave_branch(&mut self) {
        if self.group.as_ref().is_some_and(|group| group.conditional_depth >= self.conditional_depth()) {
            self.close_group();
        }
    }

    /// Subfields may be copied in or left out here.
    pub(super) fn lose_position(&mut self) {
        if let Some(structure) = self.open_structure() {
            structure.lose_position();
        }
    }

    pub(super) fn close_group(&mut self) {
        let Some(mut group) = self.group.take() else { return };
        while group.end_nested() {}
        let action = match group.contents {
            Contents::Structures(mut structures) => match structures.pop() {
                Some(Structure { variable, .. }) if self.is_worth_keeping(&variable) => {
                    Action::Variable(Box::new(variable))
                }
                _ => return,
            },
            Contents::Prototype(prototype) => Action::Prototype(Box::new(prototype)),
            Contents::Parameters(names) => Action::Parameters(names.into()),
            Contents::Enumeration(_) => return,
        };
        self.body.insert(group.index, Statement { span: group.span, action });
    }

    fn open_group(&mut self, contents: Contents, declaration: &Declaration) {
        let (index, conditional_depth) = (self.body.len(), self.conditional_depth());
        self.group = Some(Group { contents, index, span: self.span, free: declaration.free, conditional_depth });
    }

    fn open_structure(&mut self) -> Option<&mut Structure> {
        match &mut self.group.as_mut()?.contents {
            Contents::Structures(structures) => structures.last_mut(),
            _ => None,
        }
    }

    fn constant(&mut self, name: Name, keywords: &str) -> Outcome {
        let inside = after_word(keywords, "CONST").and_then(|rest| split_group(rest.trim_ascii_start()));
        let value = match inside {
            Some((value, rest)) if matches!(rest.trim_ascii(), "") || after_word(rest, "DFT").is_some() => value,
            _ => keywords,
        };
        let value = expression(value)?;
        if name.is_empty() || value.is_empty() {
            return Err("a constant lacks its name or value".into());
        }
        self.emit(Action::Constant(name, value));
        Ok(())
    }

    fn standalone(&mut self, variable: Variable) {
        if !variable.name.is_empty() && self.is_worth_keeping(&variable) {
            self.emit(Action::Variable(Box::new(variable)));
        }
    }

    fn structure(&mut self, declaration: &Declaration, attributes: &Attributes) -> Outcome {
        self.files.input = None;
        let structure = Structure::new(self.variable(declaration, attributes)?, attributes);
        // LIKEDS and LIKEREC bring all the subfields, so there is no END-DS.
        let is_complete = attributes.like_structure.or(attributes.like_record).is_some();
        match self.group.as_mut().map(|group| &mut group.contents) {
            Some(Contents::Structures(_)) if is_complete => return self.item(declaration),
            Some(Contents::Structures(structures)) if structures.len() >= DEEPEST => return Err(too_deep()),
            Some(Contents::Structures(structures)) => structures.push(structure),
            _ => {
                self.interrupt_group();
                self.open_group(Contents::Structures(vec![structure]), declaration);
            }
        }
        if attributes.ended || is_complete {
            self.end_group();
        }
        Ok(())
    }

    fn item(&mut self, declaration: &Declaration) -> Outcome {
        // An unreadable item still takes its place, or those after it would be out by one.
        let attributes = Attributes::of(declaration.keywords).unwrap_or_else(|message| {
            self.report(Err(message));
            Attributes { borrows: true, ..Attributes::default() }
        });
        let mut variable = self.variable(declaration, &attributes)?;
        let repeats = self.group.as_ref().is_some_and(|group| self.in_alternative(group.conditional_depth));
        let Some(group) = &mut self.group else {
            // The member is copied into the middle of a group.
            self.standalone(variable);
            return Ok(());
        };
        group.span.last = self.span.last;
        match &mut group.contents {
            Contents::Prototype(prototype) => {
                prototype.changes.extend((!repeats).then_some(!attributes.read_only));
                return Ok(());
            }
            Contents::Parameters(names) => {
                names.extend((!repeats).then_some(variable.name));
                if let Some(like) = attributes.like_file.map(Name::new) {
                    let file = File { name: variable.name, like: Some(like), passed: true, ..File::default() };
                    self.emit(Action::File(Box::new(file)));
                }
            }
            Contents::Structures(structures) => add_subfield(structures, &mut variable, declaration, &attributes),
            Contents::Enumeration(_) => {}
        }
        if variable.shape.is_some() {
            self.standalone(variable);
        }
        Ok(())
    }
}

/// A subfield cannot have a shape, so `variable` keeps that, under the subfield's full name.
fn add_subfield(
    structures: &mut [Structure],
    variable: &mut Variable,
    declaration: &Declaration,
    attributes: &Attributes,
) {
    let subfield = Subfield {
        name: variable.name,
        renames: attributes.external_field.map(first_argument).filter(|field| !field.is_empty()).map(unquoted_name),
        initial: variable.initial.take(),
        data_area: variable.data_area.take(),
        ..Subfield::default()
    };
    if variable.shape.is_some() && structures.first().is_some_and(|outermost| outermost.variable.qualified) {
        variable.name = structures.iter().rfold(variable.name, |name, outer| outer.variable.name.dot(name));
    }
    if let Some(innermost) = structures.last_mut() {
        innermost.add(subfield, declaration, attributes);
    }
}

impl Group {
    /// Ends the innermost data structure, if it is inside another.
    fn end_nested(&mut self) -> bool {
        let Contents::Structures(structures) = &mut self.contents else { return false };
        if structures.len() < 2 {
            return false;
        }
        if let (Some(inner), Some(outer)) = (structures.pop(), structures.last_mut()) {
            outer.absorb(inner);
        }
        true
    }
}

//! What each name in a program stands for: a constant, a prototype, a routine or some storage.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Program;
use crate::domain::{Class, Field, Handle, Language, Literal, Name, ObjectKind, Qualified, coded_value};
use crate::lang::form::{Action, Expr, Prefix, Prototype, RoutineKind, Shape, Subfield, Term, Variable};
use crate::link::expand::At;

/// One piece of storage, however the program spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    /// The procedure that it is local to.
    pub scope: Option<u32>,
    /// The qualified structure that it is in.
    pub group: Option<Name>,
    pub name: Name,
}

#[derive(Default)]
pub struct Symbols<'a> {
    locals: FxHashSet<(u32, Name)>,
    /// `None` for one that directives give different values.
    constants: FxHashMap<Slot, Option<&'a Expr>>,
    pub prototypes: FxHashMap<Slot, &'a Prototype>,
    /// Their names, in any scope.
    pub prototyped: FxHashSet<Name>,
    pub key_lists: FxHashMap<Slot, &'a Expr>,
    /// The step that opens each subroutine, by its procedure and name.
    pub subroutines: FxHashMap<(Option<u32>, Name), At>,
    pub procedures: FxHashMap<Name, At>,
    pub groups: Vec<Group<'a>>,
    by_slot: FxHashMap<Slot, usize>,
    /// The group of each field that is not qualified.
    parents: FxHashMap<Slot, usize>,
    /// COBOL lets a field go without its record's name.
    unqualified: FxHashMap<Name, Slot>,
    /// The COBOL record that each record format is copied into.
    formats: FxHashMap<Name, usize>,
}

/// A declared variable, with its fields if it has any.
pub struct Group<'a> {
    pub slot: Slot,
    pub at: At,
    pub declared: &'a Variable,
    pub qualified: bool,
    pub subfields: &'a [Subfield],
    pub external: Option<Rc<External>>,
}

/// The fields that a structure takes from a file.
pub struct External {
    pub file: Handle,
    pub is_screen: bool,
    formats: Vec<Name>,
    /// The program's name for each, the file's, and whether a user can type in it.
    pub fields: Vec<(Name, Name, bool)>,
}

impl Group<'_> {
    pub fn field(&self, name: Name) -> Slot {
        Slot { scope: self.slot.scope, group: self.qualified.then_some(self.slot.name), name }
    }

    /// In storage order.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        let external = self.external.iter().flat_map(|external| external.fields.iter().map(|field| field.0));
        external
            .chain(self.subfields.iter().filter(|subfield| subfield.renames.is_none()).map(|subfield| subfield.name))
    }

    pub fn subfield(&self, name: Name) -> Option<&Subfield> {
        self.subfields.iter().find(|subfield| subfield.name == name)
    }
}

impl<'a> Program<'a> {
    pub fn declare_symbols(&mut self) {
        // What is surely compiled goes last, to replace what may not be.
        for conditional in [true, false] {
            for at in 0..self.steps.len() {
                if self.steps[at].conditional == conditional {
                    self.declare(at);
                }
            }
        }
        self.symbols.groups.sort_by_key(|group| (!self.steps[group.at].conditional, group.at));
        self.symbols.by_slot =
            self.symbols.groups.iter().enumerate().map(|(index, group)| (group.slot, index)).collect();
    }

    fn declare(&mut self, at: At) {
        let (scope, symbols) = (self.steps[at].scope, &mut self.symbols);
        let mut local = |name| {
            symbols.locals.extend(scope.map(|scope| (scope, name)));
            Slot { scope, group: None, name }
        };
        match self.steps[at].action {
            Action::Constant(name, value) => {
                let known = symbols.constants.entry(local(*name)).or_insert(Some(value));
                *known = known.filter(|known| *known == value);
            }
            Action::Prototype(prototype) => {
                symbols.prototypes.insert(local(prototype.name), prototype);
                symbols.prototyped.insert(prototype.name);
            }
            Action::KeyList(name, keys) => drop(symbols.key_lists.insert(local(*name), keys)),
            Action::Parameters(names) => names.iter().for_each(|&name| _ = local(name)),
            Action::File(file) => _ = local(file.name),
            Action::Routine(name, RoutineKind::Procedure) => drop(symbols.procedures.insert(*name, at)),
            Action::Routine(name, _) => drop(symbols.subroutines.insert((scope, *name), at)),
            Action::Variable(declared) => {
                let qualified = declared.qualified || matches!(declared.shape, Some(Shape::Like(_) | Shape::Record(_)));
                let (slot, subfields) = (local(declared.name), &declared.subfields[..]);
                symbols.groups.push(Group { slot, at, declared, qualified, subfields, external: None });
            }
            _ => {}
        }
    }

    /// Gives each structure the fields that it takes from a file or from another structure.
    pub fn shape_groups(&mut self) {
        let is_cobol = self.is_cobol();
        for index in 0..self.symbols.groups.len() {
            self.take_external(index);
        }
        for index in 0..self.symbols.groups.len() {
            let like = |group: &&Group| match group.declared.shape {
                Some(Shape::Like(name)) => self.group(self.slot(group.at, name)),
                _ => None,
            };
            if let Some(pattern) = std::iter::successors(Some(&self.symbols.groups[index]), like).take(8).last() {
                let (subfields, external) = (pattern.subfields, pattern.external.clone());
                (self.symbols.groups[index].subfields, self.symbols.groups[index].external) = (subfields, external);
            }
            let Symbols { groups, parents, locals, unqualified, .. } = &mut self.symbols;
            let group = &groups[index];
            if !group.qualified {
                parents.extend(group.names().map(|name| (group.field(name), index)));
                locals.extend(
                    group.slot.scope.into_iter().flat_map(|scope| group.names().map(move |name| (scope, name))),
                );
            } else if is_cobol {
                unqualified.extend(group.names().map(|name| (name, group.field(name))));
            }
        }
    }

    pub fn is_cobol(&self) -> bool {
        self.lookup.language() == Some(Language::Cobol)
    }

    /// A COBOL record is declared once for each format that it copies, and the last stands for all.
    fn take_external(&mut self, index: usize) {
        let (groups, is_cobol) = (&self.symbols.groups, self.is_cobol());
        let continued =
            |earlier: &&Group| is_cobol && earlier.slot == groups[index].slot && groups[index].subfields.is_empty();
        let earlier = groups[..index].last().filter(continued).map(|group| (group.subfields, group.external.clone()));
        if let Some((subfields, _)) = earlier {
            self.symbols.groups[index].subfields = subfields;
        }
        let Some(mut external) = self.external(&self.symbols.groups[index]) else { return };
        if let Some(before) = earlier.and_then(|(_, before)| before).filter(|before| before.file == external.file) {
            external.fields.splice(..0, before.fields.iter().copied());
        }
        if is_cobol {
            self.symbols.formats.extend(external.formats.iter().map(|&format| (format, index)));
        }
        self.symbols.groups[index].external = Some(Rc::new(external));
    }

    fn external(&self, group: &Group) -> Option<External> {
        let field = |name, field: &Field| (name, field.name, field.typed_in);
        match group.declared.shape.as_ref()? {
            Shape::External { file, format, prefix, alias } => {
                let found = self.lookup.find(Class::File, self.constant_name(group.at, file)?);
                let record = self.lookup.record(found);
                let named = format.and_then(|name| record.as_ref()?.format(name));
                let all = record.as_ref().map_or(&[][..], |record| &record.formats);
                // With no format named, COBOL copies them all and RPG takes the first.
                let unnamed = if self.is_cobol() && format.is_none() { all } else { &all[..all.len().min(1)] };
                let chosen = named.map_or(unnamed, std::slice::from_ref);
                let spelt = |name: Name| match *alias && self.is_cobol() {
                    true => Name::new(&name.as_str().replace('_', "-")),
                    false => name,
                };
                let renamed = |name| group.subfields.iter().find(|subfield| subfield.renames == Some(name));
                let name = |one: &Field| {
                    renamed(one.name).map_or(spelt(program_name(one, *prefix, *alias)), |subfield| subfield.name)
                };
                Some(External {
                    file: found.handle,
                    is_screen: found.object.is_some_and(|object| object.kind == ObjectKind::Display),
                    formats: chosen.iter().map(|format| format.name).collect(),
                    fields: chosen.iter().flat_map(|format| &format.fields).map(|one| field(name(one), one)).collect(),
                })
            }
            Shape::Record(name) => {
                let (index, format) = self.file_named(group.at, *name)?;
                let file = &self.files.list[index];
                let fields =
                    file.fields(format).map(|one| field(program_name(one, file.spec.prefix, file.spec.alias), one));
                Some(External {
                    file: file.described,
                    is_screen: file.is_screen(),
                    formats: Vec::new(),
                    fields: fields.collect(),
                })
            }
            Shape::Like(_) => None,
        }
    }

    pub fn slot(&self, at: At, name: Name) -> Slot {
        let plain = |name| {
            let scope = self.scope(at).filter(|&scope| self.symbols.locals.contains(&(scope, name)));
            let slot = Slot { scope, group: None, name };
            let in_record = self.symbols.unqualified.get(&name).filter(|_| self.group(slot).is_none());
            in_record.copied().unwrap_or(slot)
        };
        let Some((head, rest)) = name.as_str().split_once('.') else { return plain(name) };
        let (owner, field) = (plain(Name::new(head)), Name::new(rest));
        // A copied format's group is FORMAT, FORMAT-I or FORMAT-O.
        let copied_into = || {
            let format = Name::new(head.split('-').next()?);
            Some(&self.symbols.groups[*self.symbols.formats.get(&format)?])
        };
        match self.group(owner).or_else(copied_into) {
            Some(group) => group.field(field),
            None if self.symbols.unqualified.contains_key(&field) => plain(field),
            None => Slot { scope: owner.scope, group: Some(owner.name), name: field },
        }
    }

    pub fn is_declared(&self, slot: Slot) -> bool {
        slot.scope.is_some() || self.group(slot).is_some() || self.parent(slot).is_some()
    }

    pub fn group(&self, slot: Slot) -> Option<&Group<'a>> {
        self.symbols.by_slot.get(&slot).map(|&index| &self.symbols.groups[index])
    }

    /// The structure that a field is in.
    pub fn parent(&self, slot: Slot) -> Option<&Group<'a>> {
        match slot.group {
            Some(name) => self.group(Slot { scope: slot.scope, group: None, name }),
            None => self.symbols.parents.get(&slot).map(|&index| &self.symbols.groups[index]),
        }
    }

    /// What a term is once named constants are followed.
    pub fn constant(&self, at: At, mut term: Term) -> Term {
        for _ in 0..8 {
            let Term::Name(name) = term else { break };
            let Some([value]) =
                self.symbols.constants.get(&self.slot(at, name)).and_then(|value| Some(&value.as_ref()?[..]))
            else {
                break;
            };
            term = *value;
        }
        term
    }

    pub fn constant_name(&self, at: At, expr: &[Term]) -> Option<Qualified> {
        match self.constant(at, *expr.first().filter(|_| expr.len() == 1)?) {
            Term::Text(text) => Some(Qualified::parse(&text)),
            _ => None,
        }
    }

    pub fn value(&self, at: At, term: Term) -> Option<Literal> {
        match self.constant(at, term) {
            Term::Text(text) => coded_value(&format!("'{text}'")),
            Term::Number(number) => coded_value(&number),
            Term::Special(word) => coded_value(word.as_str()),
            _ => None,
        }
    }
}

/// The name that a file's field has in the program.
pub fn program_name(field: &Field, prefix: Option<Prefix>, alias: bool) -> Name {
    let name = field.alias.filter(|_| alias).unwrap_or(field.name);
    let Some(prefix) = prefix else { return name };
    Name::new(&prefix.text.as_str().chars().chain(name.as_str().chars().skip(prefix.replaces)).collect::<String>())
}

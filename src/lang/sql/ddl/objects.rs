//! The objects that a member has created so far, which its later statements may change.

use rustc_hash::FxHashMap;

use super::column::find_field;
use crate::domain::{Class, Name, ObjectKind, Qualified, RefKind, Span};
use crate::lang::form::{Action, Definition, Format, Statement, Term};

#[derive(Default)]
pub struct Objects {
    all: Vec<Object>,
    /// The latest object of each name, both with its library and without.
    by_name: FxHashMap<(Class, Qualified), usize>,
}

pub struct Object {
    /// It goes by its SQL name until the member ends.
    pub definition: Definition,
    /// FOR SYSTEM NAME or PROGRAM NAME.
    pub system_name: Option<Name>,
    pub specific_name: Option<Name>,
}

impl Objects {
    pub(super) fn add(&mut self, object: Object) {
        self.all.push(object);
        self.register(self.all.len() - 1);
    }

    pub(super) fn find(&mut self, class: Class, name: Qualified) -> Option<&mut Object> {
        self.position(class, name).map(|index| &mut self.all[index])
    }

    /// Says whether the member has such a file.
    pub(super) fn rename(&mut self, old: Qualified, sql_name: Option<Name>, system_name: Option<Name>) -> bool {
        let Some(index) = self.position(Class::File, old) else { return false };
        let object = &mut self.all[index];
        object.definition.name = sql_name.unwrap_or(object.definition.name);
        object.system_name = system_name.or(object.system_name);
        self.register(index);
        true
    }

    fn register(&mut self, index: usize) {
        let object = &self.all[index];
        for name in object.names() {
            for library in [None, object.definition.library] {
                self.by_name.insert((object.definition.kind.class(), Qualified { library, name }), index);
            }
        }
    }

    fn position(&self, class: Class, wanted: Qualified) -> Option<usize> {
        let in_no_library = || {
            let index = self.by_name.get(&(class, wanted.name.into()));
            index.filter(|&&index| self.all[index].definition.library.is_none() && !wanted.is_temporary())
        };
        let index = *self.by_name.get(&(class, wanted)).or_else(in_no_library)?;
        self.all[index].names().any(|name| name == wanted.name).then_some(index)
    }

    /// A DROP that only clears the way for the member's own CREATE.
    fn is_made_again(&self, statement: &Statement) -> bool {
        let Action::Refer(refer) = &statement.action else { return false };
        let (RefKind::Remove, [Term::Text(name)]) = (refer.kind, &refer.target[..]) else { return false };
        let made = self.position(refer.class, Qualified::parse(name).name.into());
        made.is_some_and(|index| self.all[index].definition.span.first >= statement.span.last)
    }

    /// `script` is the statements that stand outside any routine.
    pub fn into_definitions(self, member: Name, mut script: Vec<Statement>) -> Vec<Definition> {
        script.retain(|statement| !self.is_made_again(statement));
        let alone = self.all.len() == 1;
        let mut definitions: Vec<Definition> =
            self.all.into_iter().map(|object| object.finish(member, alone)).collect();
        let uses_something = script.iter().any(|statement| {
            use Action::*;
            matches!(statement.action, Sql(_) | DynamicSql(..) | DynamicCommand(..) | Refer(_) | Include(_) | Call(_))
        });
        if let Some(span) = script.iter().map(|statement| statement.span).reduce(Span::union).filter(|_| uses_something)
        {
            definitions.push(Definition { body: script, ..Definition::new(member, ObjectKind::SqlScript, span) });
        }
        definitions
    }
}

impl Object {
    pub fn new(name: Qualified, kind: ObjectKind, span: Span) -> Object {
        let definition = Definition { library: name.library, ..Definition::new(name.name, kind, span) };
        Object { definition, system_name: None, specific_name: None }
    }

    pub fn qualified_name(&self) -> Qualified {
        Qualified { library: self.definition.library, name: self.definition.name }
    }

    /// The name that the system knows it by.
    pub fn short_name(&self) -> Name {
        self.system_name.or(self.specific_name).unwrap_or(self.definition.name)
    }

    pub fn format(&mut self) -> Option<&mut Format> {
        self.definition.layout.as_mut()?.formats.first_mut()
    }

    fn names(&self) -> impl Iterator<Item = Name> + use<> {
        [Some(self.definition.name), self.specific_name, self.system_name].into_iter().flatten()
    }

    /// A build tool names the only object of a member after it, when the SQL name is too long.
    fn finish(mut self, member: Name, alone: bool) -> Definition {
        if let Some(format) = self.format() {
            use_system_names(format);
        }
        let name = self.short_name();
        let mut aliases = Vec::new();
        for alias in self.names().chain((alone && !self.definition.name.fits_system()).then_some(member)) {
            if alias != name && !aliases.contains(&alias) {
                aliases.push(alias);
            }
        }
        Definition { name, aliases, ..self.definition }
    }
}

/// A constraint may call a column by either of its names.
fn use_system_names(Format { fields, keys, joins, .. }: &mut Format) {
    for name in keys.iter_mut().map(|key| &mut key.field).chain(joins.iter_mut().map(|join| &mut join.from.1)) {
        *name = find_field(fields, *name).map_or(*name, |field| field.name);
    }
}

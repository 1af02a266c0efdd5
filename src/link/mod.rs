//! Works out what the names in one member mean, using the others: copy members, directives,
//! record formats, fields and calls. It never touches the disk.

mod columns;
mod directives;
mod directory;
mod expand;
mod listing;
mod lookup;
mod program;
mod record;
#[cfg(test)]
mod tests;
mod unit;

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::domain::{
    Class, FieldUse, Handle, MemberId, Object, ObjectId, ObjectKind, Record, RefKind, Reference, contained,
};
use crate::lang::form::Definition;
pub use directives::not_compiled;
pub use directory::Directory;
use lookup::Lookup;
pub use lookup::Need;
pub use program::terms;
pub use unit::Unit;

/// Gives the parsed form of any member, when it is first wanted.
pub trait Units: Sync {
    fn unit(&self, member: MemberId) -> &Unit;
}

pub struct Linker<'a> {
    directory: &'a Directory,
    units: &'a dyn Units,
    records: Mutex<FxHashMap<ObjectId, Arc<record::Resolved>>>,
}

/// All that one member adds to the graph.
#[derive(Default)]
pub struct Linked {
    /// Each object that it defines, with its records if it is a file.
    pub objects: Vec<(Object, Option<Arc<Record>>)>,
    pub references: Vec<Reference>,
    /// Who uses it, the file as it is named, and the use.
    pub field_uses: Vec<(Handle, Handle, FieldUse)>,
    /// It must be linked again when any of these changes.
    pub needs: Vec<Need>,
}

impl<'a> Linker<'a> {
    pub fn new(directory: &'a Directory, units: &'a dyn Units) -> Linker<'a> {
        Linker { directory, units, records: Mutex::default() }
    }

    /// A member on which the linker panics keeps its objects, each as a blind spot.
    pub fn link(&self, member: MemberId) -> Linked {
        let lookup = Lookup::new(self, member);
        let linked = contained(|| self.link_objects(&lookup)).unwrap_or_else(|fault| {
            let (objects, why) = (|| self.directory.objects_of(member), format!("not understood: {fault}"));
            let blind = |object: &Object| Reference::unknown(object.handle(), object.place.unwrap_or_default(), &why);
            Linked {
                objects: objects().map(|object| (object.clone(), None)).collect(),
                references: objects().map(blind).collect(),
                ..Linked::default()
            }
        });
        Linked { needs: lookup.into_needs(), ..linked }
    }

    fn link_objects(&self, lookup: &Lookup) -> Linked {
        let (member, mut linked) = (lookup.member, Linked::default());
        for (object, definition) in self.directory.objects_of(member).zip(&self.units.unit(member).parsed.definitions) {
            let resolved = lookup.resolved(object);
            if let Some(resolved) = &resolved {
                linked.references.extend(resolved.references.iter().cloned());
                linked.field_uses.extend(resolved.field_uses.iter().cloned());
            }
            bind_exports(lookup, object, definition, &mut linked);
            program::link(lookup, object, definition, &mut linked);
            linked.objects.push((object.clone(), resolved.map(|resolved| resolved.record.clone())));
        }
        linked
    }
}

/// Binder source names procedures; the service program binds the modules that hold them.
fn bind_exports(lookup: &Lookup, object: &Object, definition: &Definition, linked: &mut Linked) {
    if object.kind != ObjectKind::ServiceProgram {
        return;
    }
    for &export in &definition.exports {
        let module = lookup.find(Class::Procedure, export.into()).handle;
        let reference = Reference::new(object.handle(), RefKind::Bind, Some(module), lookup.member.at(definition.span));
        linked.references.push(Reference { via: vec![export], ..reference });
    }
}

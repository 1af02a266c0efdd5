//! The files that a program makes in QTEMP under the name of a real one. From then on the bare name
//! means whichever comes first in the job's library list, which the source does not show.
//! SET SCHEMA QTEMP does the like for every bare name in SQL.

use rustc_hash::FxHashMap;

use super::Program;
use super::dynamic::Site;
use crate::domain::{Class, Doubt, Name, Qualified, RefKind, Reference};
use crate::lang::form::Action;
use crate::link::expand::At;

#[derive(Default)]
pub struct Copies {
    /// The steps that make each.
    made: FxHashMap<Name, Vec<At>>,
    /// Each step that sets the schema, with whether it may be to QTEMP.
    schemas: FxHashMap<At, bool>,
}

impl Program<'_> {
    pub fn note_copies(&self, sites: &[Site], references: &mut Vec<Reference>) {
        let mut copies = Copies::default();
        for &site in sites {
            let file = match site.action {
                Action::Schema(library) => {
                    let mut names = self.names(library, site.at, true).into_iter().flatten();
                    *copies.schemas.entry(site.at).or_default() |=
                        names.any(|one| one.name == "QTEMP" || one.name == "SESSION");
                    continue;
                }
                Action::Create(file) => file,
                Action::Refer(refer) if refer.kind.is_upkeep() => continue,
                Action::Refer(refer) if refer.class == Class::File && refer.kind != RefKind::Read => &refer.target,
                _ => continue,
            };
            for name in self.names(file, site.at, true).into_iter().flatten().filter(|name| name.is_temporary()) {
                let found = self.lookup.find(Class::File, name);
                if found.object.is_none() {
                    continue;
                }
                copies.made.entry(name.name).or_default().push(site.at);
                if matches!(site.action, Action::Create(_)) {
                    let place = self.place(site, Some(name.name), None);
                    references.push(self.reference(RefKind::Mention, Some(found.handle), site.at, place));
                }
            }
        }
        self.copies.get_or_init(|| copies);
    }

    /// Whether the schema may be QTEMP at a step.
    pub fn follows_temporary_schema(&self, at: At) -> bool {
        let schemas = self.copies.get().map(|copies| &copies.schemas);
        let Some(schemas) = schemas.filter(|schemas| schemas.values().any(|&is_temporary| is_temporary)) else {
            return false;
        };
        // One step may run a string that sets it, and then one that uses it.
        let mut found = schemas.get(&at) == Some(&true);
        let finished = self.walk_back(&[at], schemas.keys().copied(), &mut |visit| {
            let here = schemas.get(&visit.at);
            found |= here == Some(&true);
            found || visit.at == self.start() || here.is_some() && !self.is_conditional(visit.at)
        });
        found || !finished
    }

    /// Casts doubt on an operation whose file, as it is named at these steps, may be such a copy.
    pub fn doubt_if_copied(&self, named: Qualified, at: &[At], reference: &mut Reference) {
        let is_bare = named.library.is_none_or(|library| library == "*LIBL");
        let Some(made) = self.copies.get().and_then(|copies| copies.made.get(&named.name)) else { return };
        if !is_bare || !reference.kind.touches_rows() {
            return;
        }
        let mut is_made = false;
        let finished = self.walk_back(at, made.iter().copied(), &mut |visit| {
            is_made |= made.contains(&visit.at);
            is_made || visit.at == self.start()
        });
        reference.doubt = reference.doubt.or((is_made || !finished).then_some(Doubt::SeveralObjects));
    }
}

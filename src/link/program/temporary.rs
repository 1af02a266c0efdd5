//! The files that a program makes in QTEMP under the name of a real one. From then on the bare name
//! means whichever comes first in the job's library list, which the source does not show.

use rustc_hash::FxHashMap;

use super::Program;
use super::dynamic::Site;
use crate::domain::{Class, Doubt, Name, Qualified, RefKind, Reference};
use crate::lang::form::Action;
use crate::link::expand::At;

/// The steps that make each.
pub type Copies = FxHashMap<Name, Vec<At>>;

impl Program<'_> {
    pub fn note_copies(&self, sites: &[Site], references: &mut Vec<Reference>) {
        let mut copies = Copies::default();
        for &site in sites {
            let file = match site.action {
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
                copies.entry(name.name).or_default().push(site.at);
                if matches!(site.action, Action::Create(_)) {
                    let place = self.place(site, Some(name.name), None);
                    references.push(self.reference(RefKind::Mention, Some(found.handle), site.at, place));
                }
            }
        }
        self.copies.get_or_init(|| copies);
    }

    /// Casts doubt on an operation whose file, as it is named at these steps, may be such a copy.
    pub fn doubt_if_copied(&self, named: Qualified, at: &[At], reference: &mut Reference) {
        let is_bare = named.library.is_none_or(|library| library == "*LIBL");
        let Some(made) = self.copies.get().and_then(|copies| copies.get(&named.name)) else { return };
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

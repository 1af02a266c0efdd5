//! The OVRDBFs that a program has in force at each of its calls and file operations.

use rustc_hash::FxHashMap;

use super::Program;
use super::dynamic::Site;
use crate::domain::{Class, Name, Redirect, RefKind, Reference};
use crate::lang::form::Action;
use crate::link::expand::At;

#[derive(Default)]
pub struct Overrides {
    /// By the file that is overridden, in name order, then by step.
    made: std::collections::BTreeMap<Name, FxHashMap<At, Vec<Redirect>>>,
    ended: FxHashMap<At, Vec<Option<Name>>>,
}

impl Program<'_> {
    pub fn overrides(&self, sites: &[Site], references: &mut Vec<Reference>) -> Overrides {
        let mut overrides = Overrides::default();
        for &site in sites {
            match site.action {
                Action::EndOverride(file) => overrides.ended.entry(site.at).or_default().push(*file),
                Action::Override(file, target) => {
                    for to in self.targets(Class::File, target, site.at) {
                        let place = self.place(site, to.map(|to| to.name), None);
                        references.push(Reference {
                            via: vec![*file],
                            ..self.reference(RefKind::Override, to, site.at, place)
                        });
                        let made = overrides.made.entry(*file).or_default().entry(site.at).or_default();
                        made.push(Redirect { file: *file, to, place, always: false });
                    }
                }
                _ => {}
            }
        }
        overrides
    }

    /// Of one file, or of all.
    pub fn redirects(&self, overrides: &Overrides, at: At, only: Option<Name>) -> Vec<Redirect> {
        let mut all = Vec::new();
        for (&file, made) in overrides.made.iter().filter(|(file, _)| only.is_none_or(|only| only == **file)) {
            // One string may hold the override and the operation, each at its own turn.
            let mut found: Vec<Redirect> = made.get(&at).cloned().unwrap_or_default();
            let mut always = true;
            let finished = self.walk_back(&[at], &mut |visit| {
                let ends = overrides
                    .ended
                    .get(&visit.at)
                    .is_some_and(|files| files.iter().any(|ended| ended.is_none_or(|ended| ended == file)));
                let here = made.get(&visit.at);
                found.extend(
                    here.into_iter().flatten().filter(|redirect| !found.contains(redirect)).collect::<Vec<_>>(),
                );
                let is_start = visit.at == self.start();
                always &= here.is_some() || !(ends || is_start);
                ends || is_start || here.is_some()
            });
            found.sort_by_key(|redirect| redirect.place.span);
            all.extend(found.into_iter().map(|redirect| Redirect { always: always && finished, ..redirect }));
        }
        all
    }
}

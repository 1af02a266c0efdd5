//! The OVRDBFs that a program has in force at each of its calls and file operations.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Program;
use super::dynamic::Site;
use crate::domain::{Class, HOLE, Name, Place, Redirect, RefKind, Reference};
use crate::lang::form::{Action, Term};
use crate::link::expand::At;

#[derive(Default)]
pub struct Overrides {
    /// By the file that is overridden, in name order, then by step.
    made: std::collections::BTreeMap<Name, FxHashMap<At, Vec<Redirect>>>,
    for_the_job: Vec<Place>,
    /// Each file, `None` for all, with whether it is the override for the whole job that ends.
    ended: FxHashMap<At, Vec<(Option<Name>, bool)>>,
}

impl Program<'_> {
    pub fn overrides(&self, sites: &[Site], references: &mut Vec<Reference>) -> Overrides {
        let mut overrides = Overrides::default();
        for &site in sites {
            match site.action {
                Action::EndOverride(file, whole_job) => {
                    let file = file.as_ref().map(|file| self.overridden(file, site.at)).filter(|file| *file != "*ALL");
                    overrides.ended.entry(site.at).or_default().push((file, *whole_job));
                }
                Action::Override(made) => {
                    let is_crossed = site.string.is_some_and(|string| string.is_crossed);
                    let file = if is_crossed { any_file() } else { self.overridden(&made.file, site.at) };
                    for to in self.targets(Class::File, &made.to, site.at) {
                        let place = self.place(site, to.map(|to| to.name), None);
                        references.push(Reference {
                            via: vec![file],
                            ignores_overrides: made.secure,
                            ..self.reference(RefKind::Override, to, site.at, place)
                        });
                        overrides.for_the_job.extend(made.whole_job.then_some(place));
                        let made = overrides.made.entry(file).or_default().entry(site.at).or_default();
                        made.push(Redirect { file, to, place, always: false });
                    }
                }
                _ => {}
            }
        }
        overrides
    }

    /// Unless literals decide on one name, it is a hole, and may be any file's.
    fn overridden(&self, file: &[Term], at: At) -> Name {
        match self.names(file, at, true)[..] {
            [Some(only)] => only.name,
            _ => any_file(),
        }
    }

    /// Gives a reference the overrides in force at the steps where it takes effect.
    pub fn apply(&self, overrides: &Overrides, at: &[At], reference: &mut Reference) {
        reference.redirects = match (reference.kind, reference.to) {
            (RefKind::Call, Some(callee)) if !callee.is_system() => self.redirects(overrides, at, None),
            (kind, Some(file)) if kind.touches_rows() && file.class == Class::File => {
                self.redirects(overrides, at, Some(file.name))
            }
            _ => return,
        };
    }

    /// An override that is in force at the end, and that is for the job or that nothing here uses, is there for the caller.
    /// Its reference gets itself as a redirect.
    pub fn mark_lasting(&self, overrides: &Overrides, references: &mut [Reference]) {
        let mut lasting = Vec::new();
        if overrides.made.is_empty() {
            return;
        }
        let ends = self.steps.iter().enumerate().filter(|(_, step)| matches!(step.action, Action::Return(_)));
        for end in ends.map(|(at, _)| at).chain([self.start()]) {
            lasting.extend(self.redirects(overrides, &[end], None));
        }
        let used: FxHashSet<Place> = references.iter().flat_map(|one| &one.redirects).map(|used| used.place).collect();
        for reference in references.iter_mut().filter(|one| {
            one.kind == RefKind::Override && (!used.contains(&one.place) || overrides.for_the_job.contains(&one.place))
        }) {
            let is_it = |redirect: &&Redirect| (redirect.place, redirect.to) == (reference.place, reference.to);
            reference.redirects.extend(lasting.iter().find(is_it));
        }
    }

    /// Of one file, or of all.
    fn redirects(&self, overrides: &Overrides, at: &[At], only: Option<Name>) -> Vec<Redirect> {
        let mut all = Vec::new();
        for (&file, made) in overrides
            .made
            .iter()
            .filter(|(file, _)| only.is_none_or(|only| only == **file || file.as_str().starts_with(HOLE)))
        {
            // One string may hold the override and the operation, each at its own turn.
            let mut found: Vec<Redirect> = at.iter().filter_map(|at| made.get(at)).flatten().copied().collect();
            let has_scope =
                |whole_job| made.values().flatten().any(|one| overrides.for_the_job.contains(&one.place) == whole_job);
            let (for_the_job, for_the_call) = (has_scope(true), has_scope(false));
            let (mut always, mut may_have_ended) = (true, false);
            let finished = self.walk_back(at, made.keys().chain(overrides.ended.keys()).copied(), &mut |visit| {
                let ended = overrides.ended.get(&visit.at).into_iter().flatten();
                let mut ended = ended.filter(|(_, whole_job)| if *whole_job { for_the_job } else { for_the_call });
                let ends = ended.clone().any(|(ended, _)| ended.is_none_or(|ended| ended == file));
                may_have_ended |= !ends && ended.any(|(ended, _)| *ended == Some(any_file()));
                let here = made.get(&visit.at);
                found.extend(
                    here.into_iter().flatten().filter(|redirect| !found.contains(redirect)).collect::<Vec<_>>(),
                );
                let is_start = visit.at == self.start();
                always &= here.is_some() || !(ends || is_start);
                ends || is_start || here.is_some()
            });
            found.sort_by_key(|redirect| redirect.place.span);
            all.extend(found.into_iter().map(|redirect| Redirect {
                always: always && finished,
                to: redirect.to.filter(|_| !may_have_ended),
                ..redirect
            }));
        }
        all
    }
}

fn any_file() -> Name {
    Name::new(HOLE.encode_utf8(&mut [0; 4]))
}

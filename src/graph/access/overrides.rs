//! The overrides in force when a program opens a file, over all the ways in which it is run.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::domain::{Class, HOLE, Handle, Name, ObjectId, Redirect, RefKind, Reference, Standing};
use crate::graph::{Graph, tables};

/// Callers of callers.
const DEPTH_LIMIT: usize = 32;

/// What a program gets when it opens a name: an override, or `None` for the file of that name.
type Outcomes = Vec<Option<Redirect>>;

#[derive(Clone, Copy)]
pub enum Way {
    Callers,
    Callees,
}

/// Stands for the file of an override whose FILE is only known at run time.
pub fn any_file() -> Name {
    Name::new(HOLE.encode_utf8(&mut [0; 4]))
}

impl Graph<'_> {
    /// With whether they are sure, as they are not if some override may or may not apply.
    pub(super) fn outcomes(&self, reference: &Reference, file: Handle) -> Result<(Outcomes, bool)> {
        if file.class != Class::File || reference.ignores_overrides {
            return Ok((vec![None], true));
        }
        let mut outcomes = self.in_force(reference, file.name)?;
        let mut unsure = self.left_behind(reference.from, file.name)?;
        unsure.extend(self.in_force(reference, any_file())?.into_iter().flatten());
        // The file that one override names can be overridden in its turn, further out.
        for target in outcomes.iter().flatten().filter_map(|redirect| redirect.to).filter(|to| to.name != file.name) {
            if self.is_overridden(target.name)? {
                unsure.extend(
                    self.inherited(reference.from, target.name, 0, &mut FxHashMap::default())?.into_iter().flatten(),
                );
            }
        }
        outcomes.extend(unsure.iter().copied().map(Some));
        Ok((outcomes, unsure.is_empty()))
    }

    fn in_force(&self, reference: &Reference, file: Name) -> Result<Outcomes> {
        if !self.is_overridden(file)? {
            return Ok(vec![None]);
        }
        let inherited = self.inherited(reference.from, file, 0, &mut FxHashMap::default())?;
        self.with_own(inherited, reference, file)
    }

    fn is_overridden(&self, file: Name) -> Result<bool> {
        self.overridden.get(file, || self.exists("SELECT 1 FROM links WHERE target = ?", tables::overridden(file).0))
    }

    /// Overrides that outlast the program that makes them, where this one or one of its callers calls that.
    fn left_behind(&self, program: Handle, file: Name) -> Result<Vec<Redirect>> {
        let mut found = Vec::new();
        if !self.is_overridden(file)? {
            return Ok(found);
        }
        for reference in self.override_links()?.iter().flat_map(|link| &link.references) {
            let is_it = |redirect: &&Redirect| reference.kind == RefKind::Override && redirect.file == file;
            let Some(&redirect) = reference.redirects.iter().find(is_it) else { continue };
            let leading = self.same_job(vec![program], Way::Callers)?;
            if self.next_in_job(reference.from, Way::Callers)?.iter().any(|caller| leading.contains(caller)) {
                found.push(redirect);
            }
        }
        Ok(found)
    }

    /// These programs, and all that calls lead to from them.
    pub(super) fn same_job(&self, mut pending: Vec<Handle>, way: Way) -> Result<FxHashSet<Handle>> {
        let mut found = FxHashSet::default();
        while let Some(program) = pending.pop() {
            if found.insert(program) {
                pending.extend(self.next_in_job(program, way)?);
            }
        }
        Ok(found)
    }

    fn next_in_job(&self, program: Handle, way: Way) -> Result<Vec<Handle>> {
        let (references, other): (_, fn(&Reference) -> Option<Handle>) = match way {
            Way::Callers => (self.references_to(&*self.object(program)?)?, |call| Some(call.from)),
            Way::Callees => (self.references_from(program.id)?, |call| call.to),
        };
        Ok(references.iter().filter(|call| stays_in_job(call)).filter_map(other).collect())
    }

    /// What is in force as a program starts, over all the ways in which it is run.
    fn inherited(
        &self,
        program: Handle,
        file: Name,
        depth: usize,
        known: &mut FxHashMap<ObjectId, Outcomes>,
    ) -> Result<Outcomes> {
        if let Some(outcomes) = known.get(&program.id) {
            return Ok(outcomes.clone());
        }
        known.insert(program.id, Vec::new());
        let mut outcomes = Vec::new();
        let mut calls = self.references_to(&*self.object(program)?)?;
        calls.retain(|call| call.runs() && depth < DEPTH_LIMIT);
        // A listing repeats a call that the caller's source shows with its overrides.
        let from_source: FxHashSet<ObjectId> =
            calls.iter().filter(|call| !call.listed).map(|call| call.from.id).collect();
        for call in calls.iter().filter(|call| !call.listed || !from_source.contains(&call.from.id)) {
            let found = if stays_in_job(call) {
                self.with_own(self.inherited(call.from, file, depth + 1, known)?, call, file)?
            } else {
                vec![None]
            };
            for outcome in found {
                if !outcomes.contains(&outcome) {
                    outcomes.push(outcome);
                }
            }
        }
        if outcomes.is_empty() {
            outcomes.push(None);
        }
        known.insert(program.id, outcomes.clone());
        Ok(outcomes)
    }

    /// A caller's override of a file wins over the program's own, unless that says SECURE(*YES).
    fn with_own(&self, inherited: Outcomes, reference: &Reference, file: Name) -> Result<Outcomes> {
        let own: Outcomes = reference.redirects.iter().filter(|one| one.file == file).copied().map(Some).collect();
        if own.is_empty() {
            return Ok(inherited);
        }
        let always = own.iter().flatten().any(|redirect| redirect.always);
        let links = self.links_from(reference.from.id)?;
        let is_secure = |redirect: &Redirect| {
            let mut made = links.iter().flat_map(|link| &link.references);
            made.any(|one| one.kind == RefKind::Override && one.place == redirect.place && one.ignores_overrides)
        };
        let secure: Outcomes = own.iter().copied().filter(|one| one.as_ref().is_some_and(is_secure)).collect();
        let mut outcomes = Vec::new();
        for outer in inherited {
            let winners = if outer.is_some() { &secure } else { &own };
            outcomes.extend(winners);
            outcomes.extend((!always || winners.len() < own.len()).then_some(outer));
        }
        Ok(outcomes)
    }

    /// Whether another program may have put a file of this name in QTEMP for this one to find: one
    /// that leads to it, or one that those call to do no more than make it. A program that overrides
    /// the name to its copy does not rely on the library list.
    pub(super) fn may_find_copy(&self, program: Handle, file: Handle) -> Result<bool> {
        if file.class != Class::File || file.standing == Standing::Temporary {
            return Ok(false);
        }
        for link in self.links_to(Handle::unresolved(Class::File, file.name, Standing::Temporary).id)?.iter() {
            if link.from == program || link.references.iter().any(|one| one.kind == RefKind::Override) {
                continue;
            }
            let leading = self.same_job(vec![program], Way::Callers)?;
            let only_makes = link.references.iter().all(|one| one.kind == RefKind::Mention);
            let callers = if only_makes { self.next_in_job(link.from, Way::Callers)? } else { Vec::new() };
            if callers.iter().chain([&link.from]).any(|one| leading.contains(one)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A submitted job starts with no overrides.
fn stays_in_job(call: &Reference) -> bool {
    call.runs() && matches!(call.kind, RefKind::Call | RefKind::Bind)
}

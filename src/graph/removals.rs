//! Triggers, indexes and files that one statement makes and another takes away.

use std::rc::Rc;

use anyhow::Result;

use super::Graph;
use crate::domain::{Object, ObjectKind, Place, Qualified, RefKind, Reference};

impl Graph<'_> {
    /// What may take a trigger off its table for good, given the places that attach it there.
    pub fn trigger_removal(
        &self,
        table: &Object,
        program: &Object,
        attached: &[Reference],
    ) -> Result<Option<Reference>> {
        // A listing shows what the system has.
        if attached.iter().any(|one| one.listed) {
            return Ok(None);
        }
        let made: Vec<Place> = attached.iter().map(|one| one.place).collect();
        let detached = self.lasting(table, RefKind::Detach, &made)?;
        Ok(detached.or(self.lasting(program, RefKind::Remove, &made)?))
    }

    pub fn index_removal(&self, index: &Object) -> Result<Option<Reference>> {
        if index.kind == ObjectKind::Index {
            self.lasting(index, RefKind::Remove, index.place.as_slice())
        } else {
            Ok(None)
        }
    }

    /// Those whose generic name matches a file. `*ALL` says nothing of any one file.
    pub fn generic_removals(&self, file: &Object) -> Result<Vec<Reference>> {
        let all = self.unnamed_removals.get((), || {
            let mut found = Vec::new();
            for source in self.blind_to(RefKind::Remove)? {
                found.extend(self.blind_spots(source, &[RefKind::Remove])?);
            }
            found.retain(|one| one.kind == RefKind::Remove);
            Ok(Rc::from(found))
        })?;
        let matches = |one: &&Reference| {
            let start = one.via.first().and_then(|&name| Qualified::from(name).generic_start());
            let mut names = [&file.name].into_iter().chain(&file.aliases).filter(|name| name.fits_system());
            start.is_some_and(|start| !start.is_empty() && names.any(|name| name.as_str().starts_with(start)))
        };
        Ok(all.iter().filter(matches).cloned().collect())
    }

    /// A removal that its own member does not undo further down.
    fn lasting(&self, object: &Object, kind: RefKind, made: &[Place]) -> Result<Option<Reference>> {
        let is_undone = |at: Place| made.iter().any(|made| made.member == at.member && made.span.first > at.span.first);
        Ok(self.references_to(object)?.into_iter().find(|one| one.kind == kind && !is_undone(one.place)))
    }
}

//! Triggers and indexes that one statement makes and another takes away.

use anyhow::Result;

use super::Graph;
use crate::domain::{Object, ObjectKind, Place, RefKind, Reference};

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

    /// A removal that its own member does not undo further down.
    fn lasting(&self, object: &Object, kind: RefKind, made: &[Place]) -> Result<Option<Reference>> {
        let is_undone = |at: Place| made.iter().any(|made| made.member == at.member && made.span.first > at.span.first);
        Ok(self.references_to(object)?.into_iter().find(|one| one.kind == kind && !is_undone(one.place)))
    }
}

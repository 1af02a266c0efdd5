//! The references from and to an object, exactly as the source makes them.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::Graph;
use super::tables::{COPIES_CODE, OVERRIDES, RUNS};
use crate::domain::{Class, Doubt, FieldUse, Handle, Name, Object, ObjectId, RefKind, Reference, Standing};
use crate::store;

/// All that one object does to another, as one member has it.
pub(super) struct Link {
    row: i64,
    pub from: Handle,
    pub to: Option<Handle>,
    pub references: Vec<Reference>,
}

impl Graph<'_> {
    pub fn references_from(&self, from: ObjectId) -> Result<Vec<Reference>> {
        self.in_order(&self.links_from(from)?)
    }

    /// With those to a name that it shares with other objects, which are marked as in doubt.
    pub fn references_to(&self, object: &Object) -> Result<Vec<Reference>> {
        let mut references = Vec::new();
        for id in self.answers_to(object) {
            references.extend(
                self.links_to(id)?
                    .iter()
                    .filter(|link| self.may_mean(link, object))
                    .flat_map(|link| link.references.clone()),
            );
        }
        self.sort(&mut references)?;
        Ok(references)
    }

    pub fn all_references(&self) -> Result<Vec<Reference>> {
        self.in_order(&self.links("source IS NOT ?", None::<i64>)?)
    }

    /// How many objects refer to it in one of these ways. Nothing is unpacked.
    pub fn count_to(&self, id: ObjectId, kinds: &[RefKind]) -> Result<usize> {
        let read = || Ok(self.rows("SELECT kinds FROM links WHERE target = ?", [id.0], |row| Ok(row.get(0)?))?.into());
        let wanted = super::tables::bits(kinds);
        Ok(self.kinds_to.get(id, read)?.iter().filter(|&has| has & wanted != 0).count())
    }

    /// Its own id, and the ids that stand for its names where those are ambiguous.
    pub(super) fn answers_to(&self, object: &Object) -> Vec<ObjectId> {
        let names =
            [&object.name].into_iter().chain(&object.aliases).map(|&name| ObjectId::named(object.class(), name));
        let exports = object
            .exports
            .iter()
            .filter(|_| object.class() == Class::Program)
            .map(|&name| ObjectId::named(Class::Procedure, name));
        let mut seen = FxHashSet::default();
        [object.id]
            .into_iter()
            .chain(names.chain(exports).filter(|_| object.place.is_some()))
            .filter(|id| seen.insert(*id))
            .collect()
    }

    pub(super) fn may_mean(&self, link: &Link, object: &Object) -> bool {
        link.to.is_some_and(|to| to.id == object.id || to.standing.has_several_definitions())
    }

    pub(super) fn links_from(&self, id: ObjectId) -> Result<Rc<[Link]>> {
        self.outgoing.get(id, || Ok(self.links("source = ?", id.0)?.into()))
    }

    pub(super) fn links_to(&self, id: ObjectId) -> Result<Rc<[Link]>> {
        self.incoming.get(id, || Ok(self.links("target = ? AND source IS NOT NULL", id.0)?.into()))
    }

    /// All the links that hold an override.
    pub(super) fn override_links(&self) -> Result<Rc<[Link]>> {
        let test = format!("row IN (SELECT row FROM links INDEXED BY overrides WHERE kinds & {OVERRIDES}) AND ?");
        let find = || Ok(self.links(&test, true)?.into());
        self.incoming.get(ObjectId::tagged("overrides", Name::default()), find)
    }

    pub(super) fn uses(&self, link: &Link) -> Result<Vec<FieldUse>> {
        Ok(self
            .rows("SELECT uses FROM links WHERE row = ?", [link.row], |row| store::unpack(row, 0))?
            .pop()
            .unwrap_or_default())
    }

    /// Whether anything refers to a name that nothing defines, or has it for an owner.
    pub(super) fn is_named(&self, handle: Handle) -> Result<bool> {
        let is_it = |one: Handle| one.id == handle.id && one.class == handle.class && one.standing == handle.standing;
        let first = self.links(
            "row = (SELECT row FROM links WHERE target = ?1 UNION ALL SELECT row FROM links WHERE source = ?1)",
            handle.id.0,
        )?;
        Ok(first.iter().any(|link| is_it(link.from) || link.to.is_some_and(is_it)))
    }

    fn links(&self, test: &str, value: impl rusqlite::ToSql) -> Result<Vec<Link>> {
        let read = |row: &rusqlite::Row| {
            let (from, to, references) = store::unpack(row, 1)?;
            Ok(Link { row: row.get(0)?, from, to, references })
        };
        let mut links = self.rows(&format!("SELECT row, refs FROM links WHERE {test}"), [value], read)?;
        let copied = self.copied()?;
        for link in &mut links {
            if link.to.is_some_and(|to| to.standing == Standing::Ambiguous) {
                link.references
                    .iter_mut()
                    .for_each(|reference| reference.doubt = reference.doubt.or(Some(Doubt::SeveralObjects)));
            }
        }
        links.retain(|link| {
            !copied.contains(&link.from.id)
                || link.references.iter().any(|reference| reference.kind == RefKind::Include)
        });
        Ok(links)
    }

    /// Members that look like programs, but that others include and nothing runs. Their
    /// statements count for those that include them, and must not count twice.
    pub(super) fn copied(&self) -> Result<&FxHashSet<ObjectId>> {
        if let Some(known) = self.copied.get() {
            return Ok(known);
        }
        let sql = format!(
            "SELECT target FROM (SELECT DISTINCT target FROM links INDEXED BY copied WHERE kinds & {COPIES_CODE}) AS included
             WHERE NOT EXISTS (SELECT 1 FROM links WHERE target = included.target AND kinds & {RUNS})"
        );
        let found = self.rows(&sql, [], |row| Ok(ObjectId(row.get(0)?)))?;
        Ok(self.copied.get_or_init(|| found.into_iter().collect()))
    }

    fn in_order(&self, links: &[Link]) -> Result<Vec<Reference>> {
        let mut references: Vec<Reference> = links.iter().flat_map(|link| link.references.iter().cloned()).collect();
        self.sort(&mut references)?;
        Ok(references)
    }

    pub(super) fn sort(&self, references: &mut Vec<Reference>) -> Result<()> {
        self.sort_by_place(references, order)?;
        references.dedup();
        Ok(())
    }
}

pub(super) fn order(reference: &Reference) -> (crate::domain::Place, impl Ord + use<>) {
    (reference.place, (reference.from.name, reference.from.id, reference.kind, reference.to.map(|to| (to.name, to.id))))
}

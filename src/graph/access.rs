//! Where an operation on a file really lands: through the overrides of the programs that lead
//! to it, then through logical files and views, down to tables.

mod overrides;

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::Graph;
use super::links::{self, Link};
use crate::domain::{Class, Doubt, Handle, Name, Object, ObjectId, ObjectKind, Place, RefKind, Reference, Standing};

/// Views on views.
const DEPTH_LIMIT: usize = 32;

/// One reference, and one of the files that it reaches.
#[derive(Clone, Debug)]
pub struct Access {
    pub reference: Reference,
    pub file: Handle,
    /// The file that is opened, which stands on `file` or is it.
    pub opened: Handle,
    /// From the name on the cited line to `file`.
    pub chain: Vec<String>,
    /// The overrides and logical files on the way.
    pub steps: Vec<Place>,
    pub doubt: Option<Doubt>,
    /// An override sends it to a file that is only known at run time.
    goes_anywhere: bool,
}

impl Graph<'_> {
    /// Every operation that reaches a file, data area or sequence, by anyone or by one object.
    pub fn accesses(&self, file: &Object, by: Option<ObjectId>) -> Result<Vec<Access>> {
        self.accesses.get((file.id, by), || self.find_accesses(file, by))
    }

    fn find_accesses(&self, file: &Object, by: Option<ObjectId>) -> Result<Vec<Access>> {
        let mut accesses = Vec::new();
        for links in self.links_near(file, by)? {
            let references = links.iter().flat_map(|link| &link.references);
            for reference in
                references.filter(|reference| reference.kind.touches_rows() || reference.kind == RefKind::Mention)
            {
                accesses.extend(self.reaching(reference, file, by.is_some())?);
            }
        }
        self.sort_by_place(&mut accesses, |access| {
            let (place, rest) = links::order(&access.reference);
            (place, (rest, access.doubt.is_some(), access.chain.clone()))
        })?;
        accesses.dedup_by(|a, b| a.reference == b.reference);
        Ok(accesses)
    }

    /// The ways in which a reference reaches a file. An override to a name that is only known at run
    /// time counts when one object is asked about; for all objects, it is a blind spot of the answer.
    pub(super) fn reaching(&self, reference: &Reference, file: &Object, of_one: bool) -> Result<Vec<Access>> {
        let (found, others): (Vec<_>, Vec<_>) =
            self.reached(reference)?.into_iter().partition(|access| access.file.id == file.id);
        let astray = others.into_iter().find(|access| access.goes_anywhere && access.file.class == file.class());
        Ok(match astray.filter(|_| of_one && found.is_empty()) {
            Some(access) => vec![Access { file: file.handle(), opened: file.handle(), ..access }],
            None => found,
        })
    }

    /// An object's row operations, each with the table that it ends at.
    pub fn tables_reached(&self, by: ObjectId) -> Result<Vec<Access>> {
        let mut accesses = Vec::new();
        for reference in self.references_from(by)?.iter().filter(|reference| reference.kind.touches_rows()) {
            for access in self.reached(reference)? {
                if self.bases(access.file, reference)?.is_empty() {
                    accesses.push(access);
                }
            }
        }
        Ok(accesses)
    }

    /// The first sure write of each known table that an object writes.
    pub fn tables_written(&self, by: Handle) -> Result<Vec<Access>> {
        let mut written: Vec<Access> = Vec::new();
        for access in self.tables_reached(by.id)? {
            let (table, kind) = (self.object(access.file)?, access.reference.kind);
            let is_sure = kind.is_write() && access.doubt.is_none() && table.kind.has_rows() && table.place.is_some();
            if is_sure && written.iter().all(|known| known.file.id != table.id) {
                written.push(access);
            }
        }
        Ok(written)
    }

    /// The logical files, views, indexes and aliases that stand on a file, however indirectly.
    pub fn dependents(&self, file: &Object) -> Result<Vec<Rc<Object>>> {
        let mut found = vec![Rc::new(file.clone())];
        let mut next = 0;
        while let Some(base) = found.get(next).cloned() {
            for id in self
                .answers_to(&base)
                .into_iter()
                .filter(|&id| !matches!(self.count_to(id, &[RefKind::BasedOn]), Ok(0)))
            {
                for link in self
                    .links_to(id)?
                    .iter()
                    .filter(|link| link.references.iter().any(|one| one.kind == RefKind::BasedOn))
                {
                    if found.iter().all(|known| known.id != link.from.id) {
                        found.push(self.object(link.from)?);
                    }
                }
            }
            next += 1;
        }
        found.remove(0);
        found.sort_by_key(|object| (object.name, object.listed, object.id));
        found.dedup_by(|a, b| a.listed && a.name == b.name);
        Ok(found)
    }

    /// The links that may lead to a file. Those that do not are weeded out later.
    pub(super) fn links_near(&self, file: &Object, by: Option<ObjectId>) -> Result<Vec<Rc<[Link]>>> {
        if let Some(by) = by {
            return Ok(vec![self.links_from(by)?]);
        }
        let files = self.dependents(file)?;
        let mut ids: Vec<ObjectId> =
            files.iter().map(|object| &**object).chain([file]).flat_map(|object| self.answers_to(object)).collect();
        let (mut renamed, mut under_any) = (FxHashSet::default(), Vec::new());
        for &id in &ids {
            let links = self.links_to(id)?;
            let overrides =
                links.iter().flat_map(|link| &link.references).filter(|reference| reference.kind == RefKind::Override);
            for reference in overrides {
                match reference.via.first() {
                    Some(&name) if name == overrides::any_file() => under_any.push(reference.from),
                    name => renamed.extend(name.copied()),
                }
            }
        }
        for name in renamed {
            ids.extend(self.answering(name, false)?.iter().map(|object| object.id));
            ids.extend(
                [Standing::Missing, Standing::Temporary]
                    .map(|standing| Handle::unresolved(Class::File, name, standing).id),
            );
        }
        for program in self.same_job(under_any, overrides::Way::Callees)? {
            ids.extend(
                self.links_from(program.id)?
                    .iter()
                    .filter_map(|link| link.to)
                    .filter(|to| to.class == Class::File)
                    .map(|to| to.id),
            );
        }
        ids.sort();
        ids.dedup();
        ids.into_iter().map(|id| self.links_to(id)).collect()
    }

    /// Every file that a reference reaches, at each level.
    pub fn reached(&self, reference: &Reference) -> Result<Vec<Access>> {
        let Some(named) = reference.to.filter(|to| to.class.holds_data()) else { return Ok(Vec::new()) };
        let chain = reference.via.iter().map(Name::to_string).chain([named.to_string()]).collect();
        let direct = Access {
            reference: reference.clone(),
            file: named,
            opened: named,
            chain,
            steps: Vec::new(),
            doubt: reference.doubt,
            goes_anywhere: false,
        };
        let mut reached = Vec::new();
        let (outcomes, is_sure) = self.outcomes(reference, named)?;
        for outcome in outcomes {
            let mut access =
                Access { doubt: direct.doubt.or((!is_sure).then_some(Doubt::UnknownOverride)), ..direct.clone() };
            if let Some(redirect) = outcome {
                access.steps.push(redirect.place);
                access.goes_anywhere = redirect.to.is_none();
                access.doubt = access.doubt.or(redirect.to.is_none().then_some(Doubt::UnknownOverride));
                access.chain.extend(redirect.to.filter(|to| *to != named).map(|to| to.to_string()));
                access.file = redirect.to.unwrap_or(named);
                access.opened = access.file;
            } else if self.may_find_copy(reference.from, named)? {
                access.doubt = access.doubt.or(Some(Doubt::SeveralObjects));
            }
            self.descend(access, 0, &mut reached)?;
        }
        Ok(reached)
    }

    fn descend(&self, mut access: Access, depth: usize, reached: &mut Vec<Access>) -> Result<()> {
        if access.file.standing == Standing::Ambiguous {
            access.doubt = access.doubt.or(Some(Doubt::SeveralObjects));
        }
        for file in self.candidates(access.file)? {
            let here = Access { file, opened: if depth == 0 { file } else { access.opened }, ..access.clone() };
            if depth > DEPTH_LIMIT || reached.iter().any(|known| known.file == file && known.doubt.is_none()) {
                continue;
            }
            reached.push(here.clone());
            let is_intercepted = access.reference.kind.is_write()
                && self.object(file)?.kind == ObjectKind::View
                && self.references_from(file.id)?.iter().any(|one| one.kind == RefKind::Trigger);
            for (base, place) in self.bases(file, &access.reference)? {
                let mut below = Access { file: base, ..here.clone() };
                below.doubt = below.doubt.or(is_intercepted.then_some(Doubt::Intercepted));
                below.chain.push(base.to_string());
                below.steps.push(place);
                if !here.steps.contains(&place) {
                    self.descend(below, depth + 1, reached)?;
                }
            }
        }
        Ok(())
    }

    fn bases(&self, file: Handle, reference: &Reference) -> Result<Vec<(Handle, Place)>> {
        let kind = self.object(file)?.kind;
        let Some(record) = (if kind == ObjectKind::Table { None } else { self.record(file.id)? }) else {
            return Ok(Vec::new());
        };
        let named = reference.format.and_then(|name| record.format(name));
        let formats = record.formats.iter().filter(|format| named.is_none_or(|named| named.name == format.name));
        let written = if kind == ObjectKind::View && reference.kind != RefKind::Read { 1 } else { usize::MAX };
        Ok(formats.flat_map(|format| format.bases.iter().take(written).copied()).collect())
    }
}

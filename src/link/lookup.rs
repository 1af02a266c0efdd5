//! One member's view of the others. It notes all that is asked for, so that the member is
//! linked again when, and only when, one of those things changes.

use std::cell::{Cell, RefCell};
use std::sync::{Arc, PoisonError};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::directory::Found;
use super::record::{self, Resolved};
use super::{Directory, Linker, Unit};
use crate::domain::{Class, Language, Member, MemberId, Name, Object, ObjectId, Qualified, Record};
use crate::lang::form::{Definition, Include};

/// Files that stand on files that stand on files; real chains are a few long.
const DEPTH_LIMIT: usize = 32;

/// Files that refer to each other in a circle are not cached, so their work is bounded instead.
const UNCACHED_LIMIT: usize = 2_000;

/// A hash of a name that was looked up, or of a member that was read. A collision costs
/// only a needless relinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Need(#[serde(with = "postcard::fixint::le")] u32);

impl Need {
    fn name(name: Name) -> Need {
        Need(xxh3_64(name.as_str().as_bytes()) as u32)
    }

    fn member(member: MemberId) -> Need {
        Need(member.0)
    }

    /// What is no longer the same when a member changes, given its objects before and after.
    pub fn altered(member: &Member, old: &[Object], new: &[Object]) -> Vec<Need> {
        let identity = |object: &Object| (object.id, object.kind, object.library, object.text.is_some());
        let (before, after) = (Directory::names(member, old), Directory::names(member, new));
        let mut needs = vec![Need::member(member.id)];
        if before != after || !old.iter().map(identity).eq(new.iter().map(identity)) {
            needs.extend(before.iter().chain(&after).map(|(_, name, _)| *name).chain(member.library()).map(Need::name));
        }
        needs
    }
}

pub struct Lookup<'a> {
    linker: &'a Linker<'a>,
    pub member: MemberId,
    needs: RefCell<FxHashSet<Need>>,
    /// The files whose records are being worked out, outermost first.
    resolving: Vec<ObjectId>,
    /// A circle cut something short, so the result holds for this asker alone.
    cut_short: Cell<bool>,
    uncached: Cell<usize>,
}

impl<'a> Lookup<'a> {
    pub fn new(linker: &'a Linker<'a>, member: MemberId) -> Lookup<'a> {
        let (needs, cut_short, uncached) = Default::default();
        Lookup { linker, member, needs, resolving: Vec::new(), cut_short, uncached }
    }

    pub fn find(&self, class: Class, wanted: Qualified) -> Found<'a> {
        self.needs.borrow_mut().extend([wanted.name].into_iter().chain(wanted.library).map(Need::name));
        self.linker.directory.find(class, wanted, self.member)
    }

    pub fn find_include(&self, include: &Include, from: MemberId) -> Found<'a> {
        self.needs.borrow_mut().insert(Need::name(include.member));
        self.linker.directory.find_include(include, from)
    }

    pub fn language(&self) -> Option<Language> {
        self.linker.directory.language(self.member)
    }

    pub fn unit(&self, member: MemberId) -> &'a Unit {
        self.needs.borrow_mut().insert(Need::member(member));
        self.linker.units.unit(member)
    }

    pub fn definition(&self, object: &Object) -> Option<&'a Definition> {
        self.unit(object.place?.member).parsed.definitions.get(object.ordinal)
    }

    pub fn record(&self, found: Found) -> Option<Arc<Record>> {
        Some(self.resolved(found.object?)?.record.clone())
    }

    pub fn resolved(&self, object: &Object) -> Option<Arc<Resolved>> {
        let layout = self.definition(object)?.layout.as_ref()?;
        let cache = || self.linker.records.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = cache().get(&object.id).cloned();
        if let Some(resolved) = cached {
            self.needs.borrow_mut().extend(&resolved.needs);
            return Some(resolved);
        }
        if self.resolving.contains(&object.id)
            || self.resolving.len() > DEPTH_LIMIT
            || self.uncached.get() > UNCACHED_LIMIT
        {
            self.cut_short.set(true);
            return None;
        }
        let mut inner = Lookup::new(self.linker, object.place?.member);
        inner.resolving = [&self.resolving[..], &[object.id]].concat();
        inner.uncached.set(self.uncached.get());
        let resolved = record::resolve(&inner, object, layout);
        let cut_short = inner.cut_short.get();
        self.uncached.set(inner.uncached.get() + usize::from(cut_short));
        let resolved = Arc::new(Resolved { needs: inner.into_needs(), ..resolved });
        self.needs.borrow_mut().extend(&resolved.needs);
        if cut_short {
            self.cut_short.set(true);
        } else {
            cache().insert(object.id, resolved.clone());
        }
        Some(resolved)
    }

    pub fn into_needs(self) -> Vec<Need> {
        self.needs.into_inner().into_iter().collect()
    }
}

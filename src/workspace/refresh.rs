//! Brings the index up to date with the disk. Only members that changed are parsed, and only
//! those and the members that looked at them are linked again.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use rayon::prelude::*;
use rusqlite::{Connection, Transaction, TransactionBehavior};
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::Progress;
use super::settings::Settings;
use crate::domain::{Member, MemberId, Object};
use crate::graph::tables::{self, Packed, Reading};
use crate::lang::Input;
use crate::link::{Directory, Linker, Need, Unit, Units};
use crate::search::index::{self, Document};
use crate::source::{Content, Found, Listing, Tree};
use crate::store;

/// Members linked between writes, so that their rows never pile up in memory.
pub const BATCH: usize = 512;

#[derive(Clone, Copy, Default)]
pub struct Refreshed {
    /// Changes whenever a member or a setting may have.
    pub fingerprint: u64,
    pub parsed: usize,
    pub linked: usize,
    pub removed: usize,
}

struct Loaded {
    unit: Unit,
    documents: Vec<Document>,
}

/// Every member now on disk, each parsed when it is first wanted.
struct Members<'a> {
    tree: &'a Tree,
    all: FxHashMap<MemberId, (Member, OnceLock<Loaded>)>,
}

#[derive(Default)]
struct Changes {
    changed: Vec<MemberId>,
    removed: Vec<Member>,
}

pub fn refresh(db: &Connection, settings: &Settings, listing: &Listing, progress: Progress) -> Result<Refreshed> {
    let tree = &settings.tree;
    let settings_hash = xxh3_64(format!("{:?}", (&tree.extensions, tree.encoding, &settings.libraries)).as_bytes());
    let fingerprint = listing.members.iter().fold(settings_hash, |sum, found| sum.wrapping_add(found.stamp));
    let unchanged = Refreshed { fingerprint, ..Refreshed::default() };
    if store::meta(db, "fingerprint")? == Some(fingerprint) {
        return Ok(unchanged);
    }
    let transaction = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
    let same_settings = store::meta(db, "settings")? == Some(settings_hash);
    let (members, changes) = compare(db, tree, listing, same_settings, progress)?;
    let is_changed = !changes.changed.is_empty() || !changes.removed.is_empty();
    let linked = if is_changed { relink(db, settings, &members, &changes, progress)? } else { 0 };
    tables::finish(db)?;
    store::set_meta(db, "settings", settings_hash)?;
    store::set_meta(db, "fingerprint", fingerprint)?;
    transaction.commit()?;
    tracing::info!(parsed = changes.changed.len(), linked, removed = changes.removed.len(), "refreshed the index");
    // Freeing millions of statements takes longer than most answers.
    let all = members.all;
    std::thread::spawn(move || drop(all));
    Ok(Refreshed { parsed: changes.changed.len(), linked, removed: changes.removed.len(), ..unchanged })
}

/// Reads each file whose stamp differs, and parses it if its text does.
fn compare<'a>(
    db: &Connection,
    tree: &'a Tree,
    listing: &Listing,
    same_settings: bool,
    progress: Progress,
) -> Result<(Members<'a>, Changes)> {
    let stored = tables::members(db)?;
    let mut unused = (stored.iter().map(|(member, _)| member.id.0).max().unwrap_or(0) + 1..).map(MemberId);
    let mut stored: FxHashMap<String, (Member, u64)> =
        stored.into_iter().map(|(member, stamp)| (member.path.clone(), (member, stamp))).collect();
    let mut members = Members { tree, all: FxHashMap::default() };
    let mut suspects: Vec<(&Found, Option<Member>)> = Vec::new();
    for found in &listing.members {
        match stored.remove(&found.path) {
            Some((member, stamp)) if stamp == found.stamp && same_settings => {
                drop(members.all.insert(member.id, (member, OnceLock::new())))
            }
            known => suspects.push((found, known.map(|(member, _)| member))),
        }
    }
    suspects.sort_by(|a, b| a.0.path.cmp(&b.0.path));
    let ids: Vec<MemberId> = suspects
        .iter()
        .filter_map(|(_, known)| known.as_ref().map(|member| member.id).or_else(|| unused.next()))
        .collect();
    let done = AtomicUsize::new(0);
    let look = |((found, known), &id): (&(&Found, Option<Member>), &MemberId)| {
        progress("reading", done.fetch_add(1, Ordering::Relaxed), suspects.len());
        let content = tree.read(&found.path);
        let (language, hash) =
            content.as_ref().map_or((tree.kind_of(&found.path).and_then(|kind| kind.language), 0), |content| {
                (content.language, content.hash)
            });
        let member = Member { id, path: found.path.clone(), language, hash };
        let is_same = same_settings && known.as_ref().is_some_and(|known| known.hash == hash);
        let loaded = (!is_same).then(|| load(&member, content));
        (member, found.stamp, loaded)
    };
    let mut changes =
        Changes { removed: stored.into_values().map(|(member, _)| member).collect(), ..Changes::default() };
    for (member, stamp, loaded) in suspects.par_iter().zip(&ids).map(look).collect::<Vec<_>>() {
        tables::put_member(db, &member, stamp)?;
        changes.changed.extend(loaded.is_some().then_some(member.id));
        members.all.insert(member.id, (member, loaded.map_or_else(OnceLock::new, OnceLock::from)));
    }
    Ok((members, changes))
}

fn load(member: &Member, content: Result<Content>) -> Loaded {
    let mut unit = match (content, member.language) {
        (_, None) => Unit::default(),
        (Ok(content), Some(language)) => {
            Unit::parse(Input { name: member.name(), language, copy_member: content.copy_member, text: &content.text })
        }
        (Err(error), language) => Unit::unreadable(member.name(), language, &format!("{error:#}")),
    };
    let documents = Document::of_member(&unit.parsed);
    // Every unit is held until all are linked, so it keeps only what linking reads, with no room to spare.
    unit.parsed.phrases = Default::default();
    unit.parsed.definitions.iter_mut().for_each(|definition| definition.body = definition.body.split_off(0));
    Loaded { unit, documents }
}

/// Returns how many members were linked.
fn relink(
    db: &Connection,
    settings: &Settings,
    members: &Members,
    changes: &Changes,
    progress: Progress,
) -> Result<usize> {
    let mut objects: FxHashMap<MemberId, Vec<Object>> = FxHashMap::default();
    for object in tables::objects(db)? {
        objects.entry(object.place.unwrap_or_default().member).or_default().push(object);
    }
    let is_first = objects.is_empty();
    let mut altered: FxHashSet<Need> = FxHashSet::default();
    let gone = changes.removed.iter().map(|member| (member, Vec::new()));
    for (member, new) in
        changes.changed.iter().map(|id| (&members.all[id].0, members.unit(*id).objects(&members.all[id].0))).chain(gone)
    {
        let old = objects.remove(&member.id).unwrap_or_default();
        if !is_first {
            altered.extend(Need::altered(member, &old, &new));
        }
        objects.insert(member.id, new);
    }
    let is_affected =
        |needs: &[u8]| Ok(postcard::from_bytes::<Vec<Need>>(needs)?.iter().any(|need| altered.contains(need)));
    let mut stale = [tables::needing(db, is_affected)?, changes.changed.clone()].concat();
    stale.retain(|id| members.all.contains_key(id));
    stale.sort_by_key(|id| id.0);
    stale.dedup();
    for member in &changes.removed {
        clear(db, member.id)?;
        tables::remove_member(db, member.id)?;
    }

    let mut in_order: Vec<&Member> = members.all.values().map(|(member, _)| member).collect();
    in_order.sort_by(|a, b| a.path.cmp(&b.path));
    let directory = Directory::new(
        in_order.into_iter().map(|member| (member, objects.remove(&member.id).unwrap_or_default())),
        &settings.libraries,
    );
    let linker = Linker::new(&directory, members);
    std::thread::scope(|scope| {
        let (sender, receiver) = std::sync::mpsc::sync_channel(2);
        let (stale, linker) = (&stale, &linker);
        scope.spawn(move || {
            stale.chunks(BATCH).try_for_each(|batch| {
                sender.send(batch.par_iter().map(|&id| link(linker, members, id)).collect::<Vec<_>>())
            })
        });
        for (done, (&id, linked)) in stale.iter().zip(receiver.iter().flatten()).enumerate() {
            progress("linking", done, stale.len());
            let (packed, documents) = linked?;
            // Most of the members that use an edited one come out as they were.
            let digest = packed.digest(members.all[&id].0.hash);
            match tables::digest(db, id)? {
                Some(stored) if stored == digest => continue,
                Some(_) => clear(db, id)?,
                None => {}
            }
            packed.insert(db, digest)?;
            documents.iter().try_for_each(|(row, document)| document.insert(db, *row))?;
        }
        Ok(stale.len())
    })
}

fn clear(db: &Connection, id: MemberId) -> Result<()> {
    index::clear(db, id)?;
    tables::clear(db, id)
}

fn link(linker: &Linker, members: &Members, id: MemberId) -> Result<(Packed, Vec<(i64, Document)>)> {
    let (linked, loaded) = (linker.link(id), members.loaded(id));
    let described = linked.objects.iter().zip(&loaded.documents);
    let documents = described
        .map(|((object, record), words)| {
            (tables::row(id, object.ordinal), words.clone().with_object(object, record.as_deref()))
        })
        .collect();
    let parsed = &loaded.unit.parsed;
    let reading = Reading {
        code_lines: parsed.code_lines,
        problems: parsed.problems.iter().map(|problem| (problem.span, problem.message.clone())).collect(),
    };
    Ok((
        tables::pack(id, linked.objects, linked.references, linked.field_uses, &reading, store::pack(&linked.needs)?)?,
        documents,
    ))
}

impl Members<'_> {
    fn loaded(&self, id: MemberId) -> &Loaded {
        let (member, loaded) = &self.all[&id];
        loaded.get_or_init(|| load(member, self.tree.read(&member.path)))
    }
}

impl Units for Members<'_> {
    fn unit(&self, member: MemberId) -> &Unit {
        &self.loaded(member).unit
    }
}

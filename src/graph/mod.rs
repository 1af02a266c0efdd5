//! The index as a graph: objects, the references between them, and what follows from those.
//! It knows no syntax and no guide. A query reads only the rows that it needs.

mod access;
mod blind_spots;
mod catalog;
mod fields;
mod impact;
mod links;
mod listings;
mod removals;
mod starts;
pub mod tables;

use std::cell::{OnceCell, RefCell};
use std::hash::Hash;
use std::rc::Rc;

use anyhow::Result;
use rusqlite::Connection;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::domain::{
    Class, Handle, Member, MemberId, Name, Object, ObjectId, ObjectKind, Place, Qualified, Record, RefKind, Span,
    Standing,
};
use crate::store;
pub use blind_spots::Scope;
pub use catalog::IndexedCatalog;
pub use fields::{Relation, Used};
pub use impact::Affected;
pub use starts::StartKind;

/// One consistent view of the index. Whatever it caches lasts as long as it does.
pub struct Graph<'a> {
    pub db: &'a Connection,
    library_list: &'a [Name],
    /// The shop's own groups of words that mean the same.
    pub vocabulary: &'a [String],
    members: Cache<MemberId, Rc<Member>>,
    objects: Cache<ObjectId, Option<Rc<Object>>>,
    namesakes: Cache<(Name, bool), Vec<Rc<Object>>>,
    meanings: Cache<Qualified, Vec<Rc<Object>>>,
    kinds_to: Cache<ObjectId, Rc<[i64]>>,
    records: Cache<ObjectId, Option<Rc<Record>>>,
    outgoing: Cache<ObjectId, Rc<[links::Link]>>,
    incoming: Cache<ObjectId, Rc<[links::Link]>>,
    accesses: Cache<(ObjectId, Option<ObjectId>), Vec<access::Access>>,
    field_uses: Cache<(ObjectId, Option<ObjectId>), Rc<[Used]>>,
    overridden: Cache<Name, bool>,
    blind: Cache<(), Rc<[blind_spots::Row]>>,
    unnamed_removals: Cache<(), Rc<[crate::domain::Reference]>>,
    scopes: Cache<i64, Rc<Scope>>,
    spelt: Cache<(), Rc<[(i64, String)]>>,
    copied: OnceCell<FxHashSet<ObjectId>>,
    calls: OnceCell<starts::Calls>,
}

struct Cache<K, V>(RefCell<FxHashMap<K, V>>);

impl<K: Hash + Eq, V: Clone> Cache<K, V> {
    fn new() -> Self {
        Cache(RefCell::default())
    }

    fn get(&self, key: K, load: impl FnOnce() -> Result<V>) -> Result<V> {
        if let Some(known) = self.0.borrow().get(&key) {
            return Ok(known.clone());
        }
        let loaded = load()?;
        self.0.borrow_mut().insert(key, loaded.clone());
        Ok(loaded)
    }
}

impl<'a> Graph<'a> {
    pub fn new(db: &'a Connection, library_list: &'a [Name], vocabulary: &'a [String]) -> Graph<'a> {
        Graph {
            db,
            library_list,
            vocabulary,
            members: Cache::new(),
            objects: Cache::new(),
            namesakes: Cache::new(),
            meanings: Cache::new(),
            kinds_to: Cache::new(),
            records: Cache::new(),
            outgoing: Cache::new(),
            incoming: Cache::new(),
            accesses: Cache::new(),
            field_uses: Cache::new(),
            overridden: Cache::new(),
            blind: Cache::new(),
            unnamed_removals: Cache::new(),
            scopes: Cache::new(),
            spelt: Cache::new(),
            copied: OnceCell::new(),
            calls: OnceCell::new(),
        }
    }

    pub fn member(&self, id: MemberId) -> Result<Rc<Member>> {
        self.members.get(id, || {
            let found =
                self.rows("SELECT id, path, language, hash FROM members WHERE id = ?", [id.0], tables::member)?;
            found.into_iter().next().map(Rc::new).ok_or_else(|| anyhow::anyhow!(crate::store::Damaged))
        })
    }

    pub fn member_at(&self, path: &str) -> Result<Option<Member>> {
        Ok(self.rows("SELECT id, path, language, hash FROM members WHERE path = ?", [path], tables::member)?.pop())
    }

    /// `path:first-last`.
    pub fn cite(&self, place: Place) -> Result<String> {
        Ok(format!("{}:{}", self.member(place.member)?.path, place.span))
    }

    /// Puts things in the order of their places, which is the same in every index.
    pub fn sort_by_place<T, K: Ord>(&self, items: &mut [T], key: impl Fn(&T) -> (Place, K)) -> Result<()> {
        let ids: FxHashSet<MemberId> = items.iter().map(|item| key(item).0.member).collect();
        let mut members = ids.into_iter().map(|id| self.member(id)).collect::<Result<Vec<_>>>()?;
        members.sort_by(|a, b| a.path.cmp(&b.path));
        let ranks: FxHashMap<MemberId, usize> =
            members.iter().enumerate().map(|(rank, member)| (member.id, rank)).collect();
        items.sort_by_cached_key(|item| -> (usize, Span, K) {
            let (place, rest) = key(item);
            (ranks[&place.member], place.span, rest)
        });
        Ok(())
    }

    pub fn object(&self, handle: Handle) -> Result<Rc<Object>> {
        self.defined(handle.id)?.map_or_else(|| self.unseen(handle), Ok)
    }

    /// A file with no source is a table, unless programs take it for a screen or a report.
    fn unseen(&self, handle: Handle) -> Result<Rc<Object>> {
        let mut object = Object::unseen(handle);
        for (used, kind) in [(RefKind::Display, ObjectKind::Display), (RefKind::Print, ObjectKind::Printer)] {
            let as_table = || self.count_to(handle.id, &[&RefKind::WRITES[..], &[RefKind::Read]].concat());
            if handle.class == Class::File && self.count_to(handle.id, &[used])? > 0 && as_table()? == 0 {
                object.kind = kind;
            }
        }
        Ok(Rc::new(object))
    }

    fn defined(&self, id: ObjectId) -> Result<Option<Rc<Object>>> {
        self.objects.get(id, || Ok(self.objects_where("id = ?", id.0)?.pop()))
    }

    /// By its row, which is also its row in the search index.
    pub fn object_at(&self, row: i64) -> Result<Option<Rc<Object>>> {
        Ok(self.objects_where("row = ?", row)?.pop())
    }

    fn objects_where(&self, test: &str, value: impl rusqlite::ToSql) -> Result<Vec<Rc<Object>>> {
        let objects: Vec<Object> =
            self.rows(&format!("SELECT data FROM objects WHERE {test}"), [value], |row| store::unpack(row, 0))?;
        let copied = self.copied()?;
        let kind = |object: &Object| if copied.contains(&object.id) { ObjectKind::CopyMember } else { object.kind };
        Ok(objects.into_iter().map(|object| Rc::new(Object { kind: kind(&object), ..object })).collect())
    }

    pub fn record(&self, id: ObjectId) -> Result<Option<Rc<Record>>> {
        let sql = "SELECT records.data FROM objects JOIN records USING (row) WHERE id = ?";
        self.records.get(id, || Ok(self.rows(sql, [id.0], |row| store::unpack(row, 0))?.pop().map(Rc::new)))
    }

    /// What a user means by a name: every kind of object that has it, narrowed by the library
    /// given or else the library list, and those that are only ever named.
    pub fn named(&self, wanted: Qualified) -> Result<Vec<Rc<Object>>> {
        self.meanings.get(wanted, || {
            let mut found = Vec::new();
            let standing = if wanted.is_temporary() { Standing::Temporary } else { Standing::Missing };
            for (class, _) in Class::ALL {
                let unseen = Handle::unresolved(class, wanted.name, standing);
                match self.defined_as(class, wanted)? {
                    Some(defined) => found.extend(defined),
                    None if self.is_named(unseen)? => found.push(self.unseen(unseen)?),
                    None => {}
                }
            }
            Ok(found)
        })
    }

    /// The same for one class. `None` if nothing of that class and name is defined, in any library.
    pub fn defined_as(&self, class: Class, wanted: Qualified) -> Result<Option<Vec<Rc<Object>>>> {
        let mut defined = self.answering(wanted.name, false)?;
        defined.retain(|object| object.class() == class && !wanted.is_temporary());
        (!defined.is_empty()).then(|| self.narrow(defined, wanted)).transpose()
    }

    /// The modules and service programs that export a procedure.
    pub fn exporting(&self, procedure: Name) -> Result<Vec<Rc<Object>>> {
        self.answering(procedure, true)
    }

    fn answering(&self, name: Name, exported: bool) -> Result<Vec<Rc<Object>>> {
        self.namesakes.get((name, exported), || {
            let test = format!("row IN (SELECT object FROM names WHERE name = ? AND exported = {exported})");
            let mut found = self.objects_where(&test, name.as_str())?;
            self.sort_by_place(&mut found, |object| (object.place.unwrap_or_default(), object.ordinal))?;
            Ok(found)
        })
    }

    fn narrow(&self, mut objects: Vec<Rc<Object>>, Qualified { library, name }: Qualified) -> Result<Vec<Rc<Object>>> {
        let rank = |object: &Rc<Object>| (object.precedence(), object.name != name);
        let best = objects.iter().map(rank).min();
        objects.retain(|object| Some(rank(object)) == best);
        objects.sort_by_key(|object| object.listed && object.text.is_none());
        objects.dedup_by(|a, b| a.listed && a.library == b.library);
        for library in library.iter().chain(if library.is_some() { &[] } else { self.library_list }) {
            let mut inside = Vec::new();
            for object in &objects {
                inside.extend(self.libraries(object)?.contains(library).then(|| object.clone()));
            }
            if !inside.is_empty() {
                return Ok(inside);
            }
        }
        // A tree with no library folders answers to any library's name.
        let mut kept = Vec::new();
        for object in objects {
            let has_library = self.member(object.place.unwrap_or_default().member)?.library().is_some();
            let is_elsewhere =
                has_library && library.map(|library| self.is_library(library)).transpose()? == Some(true);
            kept.extend((!is_elsewhere).then_some(object));
        }
        Ok(kept)
    }

    pub fn is_library(&self, name: Name) -> Result<bool> {
        self.exists("SELECT 1 FROM members WHERE library = ?", name.as_str())
    }

    /// The names that can stand before its own: the library that it declares, then its folders.
    fn libraries(&self, object: &Object) -> Result<Vec<Name>> {
        let folders = object.place.map(|place| self.member(place.member)).transpose()?.map(|member| member.folders());
        Ok(object.library.into_iter().chain(folders.into_iter().flatten()).collect())
    }

    /// The objects that an ambiguous name may mean; otherwise the one.
    pub fn candidates(&self, handle: Handle) -> Result<Vec<Handle>> {
        if !handle.standing.has_several_definitions() {
            return Ok(vec![handle]);
        }
        let all = self.answering(handle.name, handle.class == Class::Procedure)?;
        let fits = |object: &&Rc<Object>| !handle.class.holds_data() || object.class() == handle.class;
        Ok(all.iter().filter(fits).map(|object| object.handle()).collect())
    }

    /// The shortest name that means this object and no other of its kind.
    pub fn unique_name(&self, handle: Handle) -> Result<Qualified> {
        let plain = Qualified::from(handle.name);
        if handle.standing == Standing::Temporary {
            return Ok(Qualified { library: Some(Name::new("QTEMP")), ..plain });
        }
        let is_rival = |other: &Rc<Object>| {
            other.id != handle.id
                && (other.class() == handle.class
                    || other.class().runs() && handle.class.runs() && other.class() != Class::Member)
        };
        let libraries = self.libraries(&*self.object(handle)?)?;
        for library in [None].into_iter().chain(libraries.into_iter().map(Some)) {
            let name = Qualified { library, ..plain };
            if !self.named(name)?.iter().any(is_rival) {
                return Ok(name);
            }
        }
        Ok(plain)
    }

    /// The defined names that are most like one that is not.
    pub fn nearest_names(&self, name: Name) -> Result<Vec<String>> {
        Ok(crate::domain::nearest(name.as_str(), self.names_like(name)?))
    }

    /// The defined names of about the same length.
    pub fn names_like(&self, name: Name) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT name FROM names WHERE NOT exported AND length(name) BETWEEN ?1 - 3 AND ?1 + 3";
        self.rows(sql, [name.as_str().chars().count() as i64], |row| Ok(row.get(0)?))
    }

    pub fn rows<T>(
        &self,
        sql: &str,
        values: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        store::rows(self.db, sql, values, read)
    }

    fn exists(&self, sql: &str, value: impl rusqlite::ToSql) -> Result<bool> {
        Ok(self.db.prepare_cached(sql)?.exists([value])?)
    }
}

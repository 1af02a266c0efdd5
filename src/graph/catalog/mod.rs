//! The catalog as the index has it, from DDS, DDL and listings.
//!
//! `rows` is what the index keeps for it, `schemas` decides which objects a schema holds, and
//! `convert` puts them in the catalog's terms.

mod convert;
pub(super) mod rows;
mod schemas;

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Graph, tables};
use crate::catalog::{
    Advice, Catalog, Column, Constraint, Dependent, Gap, Identity, Index, Kind, Page, Part, Routine, Rows, Search,
    Source, Table, Trigger,
};
use crate::domain::{Class, Name, Object, ObjectId, ObjectKind, Place, RefKind, Role, nearest};

/// Gives the lines of the member at a path.
pub type Lines<'a> = &'a dyn Fn(&str) -> Result<Rc<[String]>>;

pub struct IndexedCatalog<'a> {
    pub graph: &'a Graph<'a>,
    pub lines: Lines<'a>,
}

impl Catalog for IndexedCatalog<'_> {
    fn is_live(&self) -> bool {
        false
    }

    fn tables(&self, search: &Search) -> Result<Page<Table>> {
        let rank = |object: &Rc<Object>| {
            let names: Vec<&str> =
                [&object.name].into_iter().chain(&object.aliases).map(|name| name.as_str()).collect();
            search.pattern.rank(&names, &[&object.text.map(|text| text.words.to_uppercase()).unwrap_or_default()])
        };
        let mut found = Vec::new();
        for twins in self.graph.twins(self.all(false)?, search.schema.map(Name::new))? {
            let Some(rank) = twins.objects.iter().filter_map(rank).min() else { continue };
            let table = self.graph.table(&twins)?;
            found.extend((search.logicals || !table.identity.kind.is_logical()).then_some((rank, table)));
        }
        page(found, search.limit, Ok)
    }

    fn search_columns(&self, search: &Search) -> Result<Page<(Table, Column)>> {
        let sql = "SELECT id, columns FROM catalog JOIN objects USING (row) WHERE columns != ''";
        let read = |row: &rusqlite::Row| {
            Ok((ObjectId(row.get(0)?), rows::matching(row.get_ref(1)?.as_str()?, &search.pattern)))
        };
        let hits: FxHashMap<ObjectId, Vec<(u8, usize)>> = self.graph.rows(sql, [], read)?.into_iter().collect();
        let (all, mut found) = (self.graph.twins(self.all(false)?, search.schema.map(Name::new))?, Vec::new());
        for twins in &all {
            let mut described = twins.objects.iter().filter_map(|object| Some((object, hits.get(&object.id)?)));
            if let Some((object, hits)) = described.find(|(object, hits)| !object.listed || !hits.is_empty()) {
                found.extend(hits.iter().map(|&(rank, position)| (rank, (twins, object, position))));
            }
        }
        page(found, search.limit, |(twins, object, position)| {
            let record = self.graph.record(object.id)?.unwrap_or_default();
            let field = record.fields().nth(position).ok_or_else(|| anyhow::anyhow!(crate::store::Damaged))?;
            Ok((self.graph.table(twins)?, self.graph.column(object, field)?))
        })
    }

    fn tables_named(&self, schema: Option<&str>, name: &str) -> Result<Vec<Table>> {
        let mut objects = self.graph.answering(Name::new(name), false)?;
        // A listing may know the SQL name of a file whose source has only the system name.
        for name in objects.iter().map(|object| object.name).collect::<FxHashSet<_>>() {
            objects.extend(self.graph.answering(name, false)?.into_iter().filter(|other| other.name == name));
        }
        objects.retain(|object| object.kind.has_rows());
        self.as_tables(objects, schema)
    }

    fn columns(&self, table: &Table) -> Result<Part<Vec<Column>>> {
        let objects = self.graph.objects_of(table)?;
        let Some((object, record)) = self.graph.described(&objects)? else {
            return Ok(Err(if objects[0].listed { Gap::NotListed } else { Gap::Incomplete }));
        };
        record.fields().map(|field| self.graph.column(&object, field)).collect::<Result<_>>().map(Ok)
    }

    fn rows(&self, _: &Table) -> Result<Part<Rows>> {
        Ok(Err(Gap::Offline))
    }

    fn indexes(&self, table: &Table) -> Result<Part<Vec<Index>>> {
        let mut files = self.files_over(table)?;
        files.retain(|file| file.identity.kind.is_logical());
        let indexes = [table].into_iter().chain(&files).filter_map(|file| self.graph.index(file, table).transpose());
        indexes.collect::<Result<_>>().map(Ok)
    }

    fn constraints(&self, table: &Table) -> Result<Part<Vec<Constraint>>> {
        let object = self.graph.object(table.indexed[0])?;
        if object.listed || table.identity.kind == Kind::Physical {
            return Ok(Err(if object.listed { Gap::NotListed } else { Gap::NotInDds }));
        }
        let (record, mut found) = (self.graph.record(object.id)?.unwrap_or_default(), Vec::new());
        for format in &record.formats {
            for constraint in &format.constraints {
                found.push(Constraint {
                    name: constraint.name.map(|name| name.to_string()),
                    clause: constraint.clause.to_string(),
                    column: constraint.column.map(|column| convert::sql_name(&record, column)),
                    origin: self.graph.origin(format.place.member.at(constraint.span))?,
                });
            }
        }
        Ok(Ok(found))
    }

    fn dependents(&self, table: &Table) -> Result<Vec<Part<Vec<Dependent>>>> {
        let mut found: Vec<Identity> = self.files_over(table)?.into_iter().map(|file| file.identity).collect();
        let mut others = Vec::new();
        for id in self.ids(table)? {
            for link in self.graph.links_to(id)?.iter().filter(|link| link.from.id != id) {
                let joins = || anyhow::Ok(self.graph.uses(link)?.iter().any(|used| matches!(used.role, Role::Join(_))));
                let is_child = link.from.class == Class::File
                    && self.graph.object(link.from)?.kind == ObjectKind::Table
                    && joins()?;
                if is_child || link.from.class == Class::Routine {
                    others.push(self.graph.identity(&*self.graph.object(link.from)?, Place::default())?);
                }
            }
        }
        others.sort_by(|a, b| (&a.names.sql, &a.schema).cmp(&(&b.names.sql, &b.schema)));
        let triggers = self.triggers(None, Some(table))?.unwrap_or_default();
        for identity in triggers.into_iter().map(|trigger| trigger.identity).chain(others) {
            if !found.iter().any(|known| (&known.names, &known.schema) == (&identity.names, &identity.schema)) {
                found.push(identity);
            }
        }
        Ok(vec![Ok(found
            .into_iter()
            .map(|identity| Dependent { foreign_key: identity.kind == Kind::Table, identity })
            .collect())])
    }

    fn definition(&self, view: &Table) -> Result<Part<Source>> {
        Ok(self.source(&*self.graph.object(view.indexed[0])?)?.ok_or(Gap::NotListed))
    }

    fn advice(&self, _: &Table) -> Result<Part<Vec<Advice>>> {
        Ok(Err(Gap::Offline))
    }

    fn triggers(&self, schema: Option<&str>, table: Option<&Table>) -> Result<Part<Vec<Trigger>>> {
        let sql = "SELECT DISTINCT source FROM links WHERE kinds & ?";
        let every = || self.graph.rows(sql, [tables::bits(&[RefKind::Trigger])], |row| Ok(ObjectId(row.get(0)?)));
        let mut references = Vec::new();
        for id in table.map_or_else(every, |table| self.ids(table))? {
            references.extend(self.graph.references_from(id)?.into_iter().filter(|one| one.kind == RefKind::Trigger));
        }
        self.graph.sort(&mut references)?;
        references.sort_by_key(|reference| reference.from.name);
        let mut found = Vec::new();
        for reference in references {
            let Some(to) = reference.to else { continue };
            let (on, fired) = (self.graph.object(reference.from)?, self.graph.object(to)?);
            if table.is_some() || self.graph.is_in(&on, schema.map(Name::new))? {
                let has_body = table.is_some() && fired.kind == ObjectKind::SqlTrigger;
                found.push(Trigger {
                    identity: Identity {
                        origin: self.graph.origin(reference.place)?,
                        ..self.graph.identity(&fired, reference.place)?
                    },
                    table: self.graph.identity(&on, reference.place)?.names.sql,
                    events: reference.label.map(|events| events.to_string()).unwrap_or_default(),
                    source: if has_body { self.source(&fired)? } else { None },
                });
            }
        }
        Ok(Ok(found))
    }

    fn routines(&self, schema: Option<&str>, name: Option<&str>) -> Result<Part<Vec<Routine>>> {
        let mut objects = name.map_or_else(|| self.all(true), |name| self.graph.answering(Name::new(name), false))?;
        objects.retain(|object| matches!(object.kind, ObjectKind::SqlProcedure | ObjectKind::SqlFunction));
        let routine = |twins: schemas::Twins| {
            let (object, parameters) = (&twins.objects[0], Ok(Vec::new()));
            let source = if name.is_some() { self.source(object)? } else { None };
            Ok(Routine { identity: self.graph.identity(object, Place::default())?, parameters, external: None, source })
        };
        self.graph.twins(objects, schema.map(Name::new))?.into_iter().map(routine).collect::<Result<_>>().map(Ok)
    }

    fn gaps(&self, table: &Table) -> Result<Vec<Gap>> {
        let object = self.graph.object(table.indexed[0])?;
        let is_incomplete = !object.listed
            && self.graph.record(object.id)?.is_some_and(|record| !record.complete && record.fields().next().is_some());
        let mut gaps = Vec::from_iter(is_incomplete.then_some(Gap::Incomplete));
        if self.graph.count_to(object.id, &[RefKind::Alter])? > 0 {
            for reference in self.graph.references_to(&object)?.iter().filter(|one| one.kind == RefKind::Alter) {
                gaps.push(Gap::Altered(self.graph.origin(reference.place)?));
            }
        }
        // The source is held against every listing of its name, so another library's must not be among them.
        let is_ours = |other: &Rc<Object>| !other.listed || table.indexed.contains(&other.handle());
        if table.indexed.len() > 1 && self.graph.answering(object.name, false)?.iter().all(is_ours) {
            for (how, place) in self.graph.disagreements(&object)? {
                gaps.push(Gap::Differs(how, self.graph.origin(place)?));
            }
        }
        Ok(gaps)
    }

    fn nearest_tables(&self, name: &str) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT name FROM names JOIN catalog ON object = catalog.row WHERE NOT is_routine";
        Ok(nearest(name, self.graph.rows(sql, [], |row| Ok(row.get(0)?))?))
    }
}

impl IndexedCatalog<'_> {
    /// Every routine, or else every table.
    fn all(&self, routines: bool) -> Result<Vec<Rc<Object>>> {
        self.graph.objects_where("row IN (SELECT row FROM catalog WHERE is_routine = ?)", routines)
    }

    fn as_tables(&self, mut objects: Vec<Rc<Object>>, schema: Option<&str>) -> Result<Vec<Table>> {
        let mut seen = FxHashSet::default();
        objects.retain(|object| object.place.is_some() && seen.insert(object.id));
        self.graph.twins(objects, schema.map(Name::new))?.iter().map(|twins| self.graph.table(twins)).collect()
    }

    /// The logical files, views, indexes and aliases over a table.
    fn files_over(&self, table: &Table) -> Result<Vec<Table>> {
        let each = self.graph.objects_of(table)?.into_iter().map(|object| self.graph.dependents(&object));
        self.as_tables(each.collect::<Result<Vec<_>>>()?.concat(), None)
    }

    /// All that a reference to the table may have been linked to.
    fn ids(&self, table: &Table) -> Result<Vec<ObjectId>> {
        let mut ids: Vec<_> =
            self.graph.objects_of(table)?.iter().flat_map(|object| self.graph.answers_to(object)).collect();
        ids.sort();
        ids.dedup();
        Ok(ids)
    }

    fn source(&self, object: &Object) -> Result<Option<Source>> {
        let Some(place) = object.place.filter(|_| !object.listed) else { return Ok(None) };
        let lines = (self.lines)(&self.graph.member(place.member)?.path)?;
        let own = lines.iter().zip(1..).filter(|(_, number)| place.span.contains(*number));
        let text = own.map(|(line, _)| line.as_str()).collect::<Vec<_>>().join("\n");
        Ok(Some(Source { text, origin: self.graph.origin(place)? }))
    }
}

/// The best ranked first. Only those that are shown are filled in.
fn page<T, U>(mut ranked: Vec<(u8, T)>, limit: usize, fill: impl Fn(T) -> Result<U>) -> Result<Page<U>> {
    ranked.sort_by_key(|(rank, _)| *rank);
    let total = ranked.len();
    Ok(Page { items: ranked.into_iter().take(limit).map(|(_, item)| fill(item)).collect::<Result<_>>()?, total })
}

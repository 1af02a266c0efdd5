//! Finds entries by what they are about, by their words, or by id.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Body, Entry, Scope, index, shown};
use crate::claim::{Checker, Fact};
use crate::domain::{Column, Name, Object, Pattern};
use crate::graph::Graph;
use crate::guide;

/// The graph's entries are worked out when they are asked for, so a search looks at this many tables.
const TABLES_SEARCHED: usize = 6;

/// The tables, logical files and views that a scope can mean.
pub fn files_named(graph: &Graph, scope: Scope) -> Result<Vec<Rc<Object>>> {
    let mut files = scope.file().map(|file| graph.named(file)).transpose()?.unwrap_or_default();
    files.retain(|file| file.kind.has_rows());
    Ok(files)
}

/// With the broader entries, and those on its logical files. `file` is what the scope means, if it is indexed.
/// The most useful come first, whatever their type.
pub fn about(checker: &Checker, scope: Scope, file: Option<&Object>) -> Result<Vec<Entry>> {
    let graph = checker.graph;
    let mut entries = Vec::new();
    for base in file.map(|file| with_bases(graph, file)).transpose()?.unwrap_or_default() {
        for (entry, columns) in from_graph(checker, &base)? {
            let is_wanted = |&own: &Name| is_same_column(graph, (file.unwrap_or(&base), scope.column), (&base, own));
            let fits: Vec<bool> = columns.iter().map(is_wanted).collect::<Result<_>>()?;
            entries.extend((fits.is_empty() || fits.contains(&true)).then_some(entry));
        }
    }
    entries.extend(stored_about(graph, scope, file)?);
    Ok(best_first(entries, scope.column.is_some()))
}

pub fn notes_about(checker: &Checker, scope: Scope, file: Option<&Object>) -> Result<Vec<Entry>> {
    Ok(stored_about(checker.graph, scope, file)?.into_iter().filter(Entry::is_note).collect())
}

fn stored_about(graph: &Graph, scope: Scope, file: Option<&Object>) -> Result<Vec<Entry>> {
    let (db, mut entries) = (graph.db, Vec::new());
    if let Some(file) = file {
        entries = stored_about_file(graph, file, scope.column)?;
    } else if let Some(table) = scope.table {
        entries = index::entries(db, "guide IS NULL AND table_name = ?", [table.as_str()])?;
        entries.retain(|entry| agree(entry.scope.schema, scope.schema) && agree(entry.scope.column, scope.column));
    }
    for broad in index::entries(db, "table_name IS NULL", [])? {
        let holds_it = |file: &Object| is_meant(graph, Scope { table: Some(file.name), ..broad.scope }, file);
        let applies = match file.filter(|_| scope.schema.is_none()) {
            Some(file) => holds_it(file)?,
            None => agree(broad.scope.schema, scope.schema),
        };
        entries.extend(applies.then_some(broad));
    }
    Ok(entries)
}

fn stored_about_file(graph: &Graph, file: &Object, column: Option<Name>) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for member in with_bases(graph, file)?
        .into_iter()
        .chain(graph.dependents(file)?.into_iter().filter(|other| other.id != file.id))
    {
        let record = graph.record(member.id)?.unwrap_or_default();
        let names = serde_json::to_string(&[&[member.name], &member.aliases[..]].concat())?;
        let mut meant = FxHashMap::default();
        for entry in index::entries(graph.db, "table_name IN (SELECT value FROM json_each(?))", [names])? {
            let own = entry.scope;
            if let std::collections::hash_map::Entry::Vacant(unknown) = meant.entry((own.schema, own.table)) {
                unknown.insert(is_meant(graph, own, &member)?);
            }
            // Every name in prose is filed as a column, and only some are.
            let is_column = |field| entry.is_note() || record.field(field).is_some();
            let fits = own.column.map_or(Ok(true), |field| {
                anyhow::Ok(is_column(field) && is_same_column(graph, (file, column), (&member, field))?)
            })?;
            entries.extend((fits && meant[&(own.schema, own.table)]).then_some(entry));
        }
    }
    Ok(entries)
}

/// Under either of its names, or as a logical file shows it. With no column wanted, any is.
fn is_same_column(graph: &Graph, wanted: (&Object, Option<Name>), other: (&Object, Name)) -> Result<bool> {
    let stored_in = |(file, field): (&Object, Name)| graph.physical(Column { file: file.handle(), field });
    wanted.1.map_or(Ok(true), |field| Ok(stored_in((wanted.0, field))? == stored_in(other)?))
}

/// A note that names no schema is about every table of its name.
fn is_meant(graph: &Graph, scope: Scope, file: &Object) -> Result<bool> {
    Ok(scope.schema.is_none() || files_named(graph, scope)?.iter().any(|one| one.id == file.id))
}

fn agree(one: Option<Name>, other: Option<Name>) -> bool {
    one.is_none() || other.is_none() || one == other
}

/// The file, and all that it stands on.
fn with_bases(graph: &Graph, file: &Object) -> Result<Vec<Rc<Object>>> {
    let (mut found, mut next) = (vec![Rc::new(file.clone())], 0);
    while let Some(file) = found.get(next).cloned() {
        for (base, _) in
            graph.record(file.id)?.iter().flat_map(|record| &record.formats).flat_map(|format| &format.bases)
        {
            if found.iter().all(|known| known.id != base.id) {
                found.push(graph.object(*base)?);
            }
        }
        next += 1;
    }
    Ok(found)
}

/// Each with all the columns that it is about. Its id names the table, so that it can be worked out again.
fn from_graph(checker: &Checker, file: &Object) -> Result<Vec<(Entry, Vec<Name>)>> {
    let name = checker.graph.unique_name(file.handle())?;
    let entry = |shown: shown::Shown| {
        let column = shown.columns.first().copied().filter(|_| shown.columns.len() == 1);
        let (id, columns) = (format!("{name}:{}", &guide::hash(&shown.text)[..4]), shown.columns.clone());
        let scope = Scope { schema: name.library, table: Some(name.name), column };
        (Entry { id, info_type: shown.info_type, scope, body: Body::Shown(shown) }, columns)
    };
    Ok(shown::shown(checker, file)?.into_iter().map(entry).collect())
}

/// Takes the first of each origin and type, then the second, so that no kind crowds out the others.
/// A guide's bare facts come last: the graph's entries say most of them better.
fn best_first(entries: Vec<Entry>, is_for_column: bool) -> Vec<Entry> {
    let (mut seen, mut counts, mut ranked) = (FxHashSet::default(), FxHashMap::default(), Vec::new());
    for entry in entries.into_iter().filter(|entry| seen.insert(entry.id.clone())) {
        let origin = match &entry.body {
            Body::Note(_) => 0,
            Body::Shown(_) => 1,
            Body::Claim(claim, _) => match Fact::parse(&claim.claim) {
                None | Some(Fact::Only(..)) => 2,
                Some(_) => 3,
            },
        };
        let is_broader = is_for_column && entry.scope.column.is_none();
        let count: &mut usize = counts.entry((is_broader, origin, entry.info_type)).or_default();
        *count += 1;
        ranked.push(((is_broader, origin == 3, *count, origin), entry));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, entry)| entry).collect()
}

/// Those that match the most terms come first.
pub fn search(checker: &Checker, written: &str, schema: Option<Name>) -> Result<Vec<Entry>> {
    let (graph, pattern) = (checker.graph, Pattern::new(written));
    let test = "EXISTS (SELECT 1 FROM json_each(?) WHERE upper_text LIKE value ESCAPE '!')";
    let mut entries = Vec::new();
    for entry in index::entries(graph.db, test, [serde_json::to_string(&pattern.likes())?])? {
        entries.extend((entry.is_note() || is_real(graph, entry.scope)?).then_some(entry));
    }
    for file in crate::search::tables(graph, written, TABLES_SEARCHED)? {
        entries.extend(from_graph(checker, &file)?.into_iter().map(|(entry, _)| entry));
    }
    entries.retain(|entry| agree(entry.scope.schema, schema));
    let mut entries = best_first(entries, false);
    entries.sort_by_cached_key(|entry| Reverse(pattern.terms_in(&index::upper_text(entry)).count()));
    entries.retain(|entry| pattern.matches(&index::upper_text(entry)));
    Ok(entries)
}

/// Whether a name from a guide's prose is a table, or a column of it.
fn is_real(graph: &Graph, scope: Scope) -> Result<bool> {
    let Some(file) = files_named(graph, scope)?.pop() else { return Ok(false) };
    let record = graph.record(file.id)?.unwrap_or_default();
    Ok(scope.column.is_none_or(|column| record.field(column).is_some()))
}

pub fn by_id(checker: &Checker, id: &str) -> Result<Option<Entry>> {
    let mut found = Vec::new();
    if let Some((table, _)) = id.rsplit_once(':') {
        for file in files_named(checker.graph, Scope::new(None, Some(table), None))? {
            found
                .extend(from_graph(checker, &file)?.into_iter().map(|(entry, _)| entry).filter(|entry| entry.id == id));
        }
    }
    for entry in index::entries(checker.graph.db, "id = ?", [id])? {
        found.extend((entry.is_note() || is_real(checker.graph, entry.scope)?).then_some(entry));
    }
    Ok(found.into_iter().next())
}

/// How many notes, and how many claims of guides, each table or schema has.
pub fn overview(graph: &Graph, schema: Option<Name>) -> Result<BTreeMap<String, (usize, usize)>> {
    let sql = "SELECT schema_name, table_name, count(*) FILTER (WHERE guide IS NULL),
               count(DISTINCT id) FILTER (WHERE guide IS NOT NULL) FROM knowledge GROUP BY 1, 2";
    let counted = graph.rows(sql, [], |row| {
        let scope = Scope::new(row.get_ref(0)?.as_str_or_null()?, row.get_ref(1)?.as_str_or_null()?, None);
        Ok((scope, row.get::<_, u32>(2)? as usize, row.get::<_, u32>(3)? as usize))
    })?;
    let mut counts = BTreeMap::new();
    for (scope, notes, claims) in counted {
        if agree(scope.schema, schema) && (notes > 0 || is_real(graph, scope)?) {
            counts.insert(scope.to_string(), (notes, claims));
        }
    }
    Ok(counts)
}

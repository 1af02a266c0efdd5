//! What the index cannot see, and so what could overturn an answer.

use std::rc::Rc;

use anyhow::Result;

use super::Graph;
use super::tables::{BLIND, NOWHERE, RUNS, bits, strings};
use crate::domain::{Class, Handle, Name, Object, ObjectId, RefKind, Reference, Standing, is_name_char, listed};
use crate::store;

/// The limits of a statement about the whole system.
#[derive(Debug, Default)]
pub struct Scope {
    /// What is run and has no source: programs first, then bound procedures.
    pub no_source: Vec<Name>,
    /// Objects with a target that is only known at run time, or with lines that were not understood.
    pub unclear: Vec<(Name, ObjectId)>,
    /// Commands whose processing program is not known.
    pub commands: Vec<Name>,
}

/// A link to something that the index does not hold.
pub(super) struct Row {
    name: Name,
    target: ObjectId,
    source: ObjectId,
    has: i64,
}

impl Graph<'_> {
    /// The object's own references that could be of one of these kinds, to anything.
    pub fn blind_spots(&self, object: ObjectId, kinds: &[RefKind]) -> Result<Vec<Reference>> {
        let could_be = |reference: &Reference| {
            let redirects = reference.kind == RefKind::Override && kinds.iter().any(|kind| kind.touches_rows());
            let empties = reference.kind == RefKind::Remove && kinds.contains(&RefKind::Delete);
            reference.to.is_none()
                && (reference.kind == RefKind::Unknown || kinds.contains(&reference.kind) || redirects || empties)
        };
        Ok(self.references_from(object)?.into_iter().filter(could_be).collect())
    }

    /// "ORD100 calls a target that is only known at run time (path:12)".
    pub fn describe_blind_spot(&self, spot: &Reference) -> Result<String> {
        let place = self.cite(spot.place)?;
        Ok(match (spot.kind, spot.label) {
            (RefKind::Unknown, Some(why)) => format!("{}: {why} ({place})", spot.from),
            (kind, Some(why)) if spot.doubt.is_some() => format!("{} {} {why} ({place})", spot.from, kind.verb()),
            (kind, _)
                if kind.touches_rows()
                    && let Some(name) = spot.via.last() =>
            {
                format!("{} {} whatever {name} stands for at run time ({place})", spot.from, kind.verb())
            }
            (kind, _) => format!("{} {} something that is only known at run time ({place})", spot.from, kind.verb()),
        })
    }

    /// For a statement about references of these kinds.
    pub fn scope(&self, kinds: &[RefKind]) -> Result<Rc<Scope>> {
        let writes = kinds.iter().any(|kind| kind.touches_rows()).then_some(RefKind::Override);
        let empties = kinds.contains(&RefKind::Delete).then_some(RefKind::Remove);
        let wanted = bits(kinds) | bits(&[RefKind::Unknown]) | bits(writes.as_slice()) | bits(empties.as_slice());
        self.scopes.get(wanted, || {
            let (mut scope, mut procedures) = (Scope::default(), Vec::new());
            for &Row { name, target, source, has } in self.blind_rows()?.iter() {
                match target {
                    _ if self.copied()?.contains(&source) => {}
                    NOWHERE => scope.unclear.extend((has & wanted != 0).then_some((name, source))),
                    _ if target == ObjectId::named(Class::Procedure, name) => procedures.push(name),
                    _ => scope.no_source.push(name),
                }
            }
            scope.no_source.extend(procedures);
            scope.no_source.dedup();
            scope.unclear.dedup();
            if kinds.contains(&RefKind::Call) {
                let sql = format!(
                    "SELECT data FROM objects INDEXED BY commands WHERE is_command
                     AND NOT EXISTS (SELECT 1 FROM links WHERE source = objects.id AND kinds & {RUNS})"
                );
                scope.commands = self.rows(&sql, [], |row| Ok(store::unpack::<Object>(row, 0)?.name))?;
                scope.commands.sort();
                scope.commands.dedup();
            }
            Ok(Rc::new(scope))
        })
    }

    /// The objects that do this to something that they do not name.
    pub(super) fn blind_to(&self, kind: RefKind) -> Result<Vec<ObjectId>> {
        let rows = self.blind_rows()?;
        Ok(rows
            .iter()
            .filter(|row| row.target == NOWHERE && row.has & bits(&[kind]) != 0)
            .map(|row| row.source)
            .collect())
    }

    fn blind_rows(&self) -> Result<Rc<[Row]>> {
        let sql = format!("SELECT name, target, source, kinds FROM links INDEXED BY blind WHERE kinds & {BLIND}");
        let read = |row: &rusqlite::Row| {
            let name = Name::new(row.get_ref(0)?.as_str()?);
            Ok(Row { name, target: ObjectId(row.get(1)?), source: ObjectId(row.get(2)?), has: row.get(3)? })
        };
        self.blind.get((), || Ok(self.rows(&sql, [], read)?.into()))
    }

    /// A few lines that say what a scope leaves out, naming at most `limit` of each sort.
    pub fn describe_scope(&self, kinds: &[RefKind], limit: usize) -> Result<Vec<String>> {
        let scope = self.scope(kinds)?;
        let mut lines = Vec::new();
        if !scope.no_source.is_empty() {
            lines.push(format!("no source for {}", listed(&scope.no_source, limit)));
        }
        if !scope.commands.is_empty() {
            lines.push(format!("no known processing program for command {}", listed(&scope.commands, limit)));
        }
        let (shown, rest) = scope.unclear.split_at(scope.unclear.len().min(limit / 2));
        for (_, id) in shown {
            lines.extend(self.blind_spots(*id, kinds)?.first().map(|spot| self.describe_blind_spot(spot)).transpose()?);
        }
        if !rest.is_empty() {
            lines.push(format!(
                "run-time targets or lines not understood in {}",
                listed(rest.iter().map(|(name, _)| name), limit / 2)
            ));
        }
        Ok(lines)
    }

    /// The strings and CL parameters that have a program's name as a word, in members not known to run it.
    pub fn spellings(&self, program: &Object) -> Result<Vec<Reference>> {
        let running = self.references_to(program)?.into_iter().filter(Reference::runs).map(|one| one.place);
        let explained: Vec<_> = running.chain(program.place).map(|place| place.member).collect();
        let mut found = self.strings_with(program.name)?;
        found.retain(|one| one.from.id != program.id && !explained.contains(&one.place.member));
        Ok(found)
    }

    /// The strings and CL parameters that have a name as a word.
    pub fn strings_with(&self, name: Name) -> Result<Vec<Reference>> {
        // Read once, since a guide asks this of many objects.
        let sql = "SELECT row, name FROM links WHERE target = ?";
        let all =
            self.spelt.get((), || Ok(self.rows(sql, [strings().0], |row| Ok((row.get(0)?, row.get(1)?)))?.into()))?;
        let mut rows: Vec<Vec<Reference>> = Vec::new();
        let finder = memchr::memmem::Finder::new(name.as_str());
        let has_word = |upper: &str| {
            finder.find_iter(upper.as_bytes()).any(|at| {
                !upper[..at].ends_with(is_name_char) && !upper[at + name.as_str().len()..].starts_with(is_name_char)
            })
        };
        for (row, _) in all.iter().filter(|(_, words)| !name.is_empty() && has_word(words)) {
            rows.extend(self.rows("SELECT refs FROM links WHERE row = ?", [row], |row| store::unpack(row, 0))?);
        }
        let has_name = |one: &Reference| one.label.is_some_and(|text| has_word(&text.to_uppercase()));
        let mut found: Vec<Reference> = rows.into_iter().flatten().filter(has_name).collect();
        self.sort(&mut found)?;
        Ok(found)
    }

    /// The blind spots of those that have a file in hand, where they could be one of these operations on it.
    pub fn blind_spots_near(&self, file: &Object, kinds: &[RefKind]) -> Result<Vec<Reference>> {
        let only_writes = !kinds.contains(&RefKind::Read);
        let mut found = Vec::new();
        for file in self.dependents(file)?.iter().map(|object| &**object).chain([file]) {
            for link in self.answers_to(file).into_iter().map(|id| self.links_to(id)) {
                for link in link?.iter().filter(|link| link.from.class.runs() && self.may_mean(link, file)) {
                    let opens = |one: &Reference| one.kind.touches_rows() || one.kind == RefKind::Declare;
                    let is_open = link.references.iter().any(|one| opens(one) && (one.writable || !only_writes));
                    let spots = self.blind_spots(link.from.id, kinds)?.into_iter();
                    found.extend(spots.filter(|spot| is_open || kinds.contains(&spot.kind)));
                }
            }
        }
        self.sort(&mut found)?;
        found.sort_by_key(|spot| spot.kind == RefKind::Unknown);
        Ok(found)
    }

    /// What the object runs that has no source.
    pub fn unseen_callees(&self, object: ObjectId) -> Result<Vec<Handle>> {
        let lacks_source = |to: &Handle| matches!(to.standing, Standing::Missing | Standing::Listed) && !to.is_system();
        let mut callees: Vec<Handle> = self
            .references_from(object)?
            .iter()
            .filter(|one| one.runs())
            .filter_map(|one| one.to)
            .filter(lacks_source)
            .collect();
        callees.sort_by_key(|callee| (callee.name, callee.id));
        callees.dedup();
        Ok(callees)
    }
}

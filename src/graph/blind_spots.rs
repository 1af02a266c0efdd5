//! What the index cannot see, and so what could overturn an answer.

use std::rc::Rc;

use anyhow::Result;

use super::Graph;
use super::tables::{BLIND, NOWHERE, RUNS, bits};
use crate::domain::{Class, Handle, Name, Object, ObjectId, RefKind, Reference, Standing, listed};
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

impl Graph<'_> {
    /// The object's own references that could be of one of these kinds, to anything.
    pub fn blind_spots(&self, object: ObjectId, kinds: &[RefKind]) -> Result<Vec<Reference>> {
        let could_be = |reference: &Reference| {
            let redirects = reference.kind == RefKind::Override && kinds.iter().any(|kind| kind.touches_rows());
            reference.to.is_none()
                && (reference.kind == RefKind::Unknown || kinds.contains(&reference.kind) || redirects)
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
        let wanted = bits(kinds) | bits(&[RefKind::Unknown]) | bits(writes.as_slice());
        self.scopes.get(wanted, || {
            let sql = format!("SELECT name, target, source, kinds FROM links INDEXED BY blind WHERE kinds & {BLIND}");
            let read = |row: &rusqlite::Row| {
                Ok((
                    Name::new(row.get_ref(0)?.as_str()?),
                    ObjectId(row.get(1)?),
                    ObjectId(row.get(2)?),
                    row.get::<_, i64>(3)?,
                ))
            };
            let (mut scope, mut procedures) = (Scope::default(), Vec::new());
            for (name, target, source, has) in self.rows(&sql, [], read)? {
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

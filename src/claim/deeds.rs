//! Finds who does what a fact says is done, and who only may.

use anyhow::Result;

use super::check::{Checker, DATA, Lines};
use super::{Deed, Detail, Judgement, Outcome, Verb};
use crate::domain::{
    Class, Column, Doubt, Handle, Language, Literal, Name, Object, Origin, Place, RefKind, Reference, Role, Setting,
    Standing, listed,
};
use crate::graph::Used;

pub(super) struct Finding {
    pub by: Handle,
    /// Never empty.
    pub lines: Lines,
    /// Why it cannot confirm the deed, though it is a sign of it.
    pub doubt: Option<String>,
}

impl Finding {
    pub fn sign(reference: &Reference, why: String) -> Finding {
        Finding { by: reference.from, lines: vec![(reference.place, Vec::new())], doubt: Some(why) }
    }
}

/// The findings, or the judgement that the sentence has earned before any are needed.
type Findings = Result<Result<Vec<Finding>, Judgement>>;

impl Checker<'_> {
    /// By anyone, or by one subject.
    pub(super) fn findings(&self, deed: &Deed, object: &Object, by: Option<&Object>) -> Findings {
        let mut found = match deed {
            Deed::To(verb, _) => self.references(*verb, object, by)?,
            Deed::Sets(name, _) | Deed::Tests(name, _) => match self.column(object, name.field)? {
                Ok(column) => self.field_findings(deed, column, by)?,
                Err(judgement) => return Ok(Err(judgement)),
            },
        };
        found.extend(self.device_uses(deed, object, by)?);
        Ok(Ok(found))
    }

    /// The index holds who uses a screen or report, and not each operation on it.
    fn device_uses(&self, deed: &Deed, file: &Object, by: Option<&Object>) -> Result<Vec<Finding>> {
        if file.class() != Class::File || file.kind.has_rows() && file.has_source() || !deed.is_on_rows() {
            return Ok(Vec::new());
        }
        let mut uses = self.graph.references_to(file)?;
        uses.retain(|one| {
            matches!(one.kind, RefKind::Display | RefKind::Print) && by.is_none_or(|by| by.id == one.from.id)
        });
        let sign = |one: Reference| {
            let why = format!(
                "{} {} {}, and operations on such a file are not indexed",
                one.from,
                one.kind.verb(),
                file.name
            );
            Finding::sign(&one, why)
        };
        Ok(uses.into_iter().map(sign).collect())
    }

    /// What stands in the way of saying that no one else does it, though it shows no one doing it.
    pub(super) fn loose_ends(&self, deed: &Deed, object: &Object) -> Result<Vec<Finding>> {
        let mut found = self.side_effects(deed, object, None)?;
        found.extend(self.filled_by_definition(deed, object)?);
        if object.class() == Class::File && deed.is_on_rows() {
            for spot in self.graph.blind_spots_near(object, deed.kinds())? {
                let why = format!("{} uses {} and has a blind spot that could be on it", spot.from, object.name);
                found.push(Finding::sign(&spot, why));
            }
        }
        if object.class() == Class::Program && deed.kinds().iter().any(|kind| kind.starts()) {
            for one in self.graph.spellings(object)? {
                found.push(Finding::sign(&one, format!("{} may, but {}", one.from, Doubt::Spelt.reason())));
            }
        }
        Ok(found)
    }

    fn references(&self, verb: Verb, object: &Object, by: Option<&Object>) -> Result<Vec<Finding>> {
        let mut found = Vec::new();
        if (verb.touches_rows() || verb == Verb::Uses) && object.class().holds_data() {
            for access in self.graph.accesses(object, by.map(|by| by.id))? {
                let steps = access.steps.iter().map(|&place| (place, Vec::new()));
                let lines = [(access.reference.place, access.chain.clone())].into_iter().chain(steps).collect();
                found.extend(self.weigh(verb, &access.reference, access.doubt, lines)?);
            }
        }
        if !verb.touches_rows() {
            for reference in self
                .graph
                .references_to(object)?
                .iter()
                .filter(|one| by.is_none_or(|by| by.id == one.from.id) && !one.kind.touches_rows())
            {
                let chain = reference.via.iter().chain([&object.name]).map(Name::to_string).collect();
                found.extend(self.weigh(verb, reference, reference.doubt, vec![(reference.place, chain)])?);
            }
        }
        // Each subject's own lines come before those of the files on the way.
        found.sort_by_key(|finding| finding.doubt.is_some());
        Ok(found)
    }

    /// DSPPGMREF also lists what a CL command only locks or checks, which makes no reference.
    fn is_named_in_a_command(&self, row: &Reference) -> Result<bool> {
        let program = self.graph.object(row.from)?;
        let (Some(to), Some(place)) = (row.to, program.place.filter(|_| program.has_source())) else {
            return Ok(false);
        };
        let member = self.graph.member(place.member)?;
        if member.language != Some(Language::Cl) {
            return Ok(false);
        }
        let outline = self.reader.outline(&member.path)?;
        Ok(outline.regions.iter().any(|region| outline.words(region.span).any(|word| to.name == word.as_str())))
    }

    /// Whether a reference shows the verb, hints at it, or has nothing to do with it.
    fn weigh(&self, verb: Verb, reference: &Reference, doubt: Option<Doubt>, lines: Lines) -> Result<Option<Finding>> {
        let (by, kind) = (reference.from, reference.kind);
        let is_plain = verb.kinds().contains(&kind);
        let from_program_listing = reference.listed && !matches!(by.class, Class::Job | Class::File);
        let hinted = match kind {
            RefKind::MayWrite => verb.touches_rows() || verb == Verb::Uses,
            RefKind::MayRead => matches!(verb, Verb::Reads | Verb::Uses),
            RefKind::Mention => reference.writable || reference.listed || !verb.writes(),
            RefKind::Bind => {
                reference.runs()
                    && matches!(verb, Verb::Calls | Verb::Runs | Verb::Uses)
                    && reference.to.is_some_and(|to| to.name != by.name)
            }
            _ => is_plain,
        };
        let doubt = match kind {
            RefKind::MayWrite | RefKind::MayRead if is_plain => doubt.map(|doubt| doubt.reason().to_string()),
            _ if !hinted || from_program_listing && self.graph.explains(reference)? => return Ok(None),
            RefKind::Mention if from_program_listing && self.is_named_in_a_command(reference)? => return Ok(None),
            _ if from_program_listing => {
                let source = if by.standing == Standing::Found {
                    "its source does not: the program that runs may be another version"
                } else {
                    "it has no source"
                };
                Some(format!("a listing shows that {by} {} {}, and {source}", kind.verb(), reference.to.unwrap_or(by)))
            }
            RefKind::Mention
                if !matches!(
                    doubt,
                    Some(
                        Doubt::UnknownFormat
                            | Doubt::UnknownFile
                            | Doubt::WholeFile
                            | Doubt::Registered
                            | Doubt::Opened
                    )
                ) =>
            {
                Some(format!("a line of {by} that was not understood names it"))
            }
            RefKind::Bind => Some(format!("it is the entry module of {by}")),
            _ => doubt.map(|doubt| format!("{by} may, but {}", doubt.reason())),
        };
        Ok(Some(Finding { by, lines, doubt }))
    }

    /// The physical field that a name means.
    pub(super) fn column(&self, file: &Object, name: Name) -> Result<Result<Column, Judgement>> {
        let record = self.graph.record(file.id)?;
        if let Some(field) = record.as_ref().and_then(|record| record.field(name)) {
            return Ok(Ok(field.physical(file.handle())));
        }
        let Some(record) =
            record.filter(|record| record.complete && self.alteration(file).is_ok_and(|found| found.is_none()))
        else {
            return Ok(Ok(Column { file: file.handle(), field: name }));
        };
        let nearest = crate::domain::nearest(name.as_str(), record.fields().map(|field| field.name.to_string()));
        let hint = if nearest.is_empty() { String::new() } else { format!(" (nearest: {})", nearest.join(", ")) };
        Ok(Err(self.judge(
            Outcome::Refuted,
            Some(format!("{} has no field {name}{hint}", file.name)),
            self.where_known(file)?,
        )?))
    }

    fn field_findings(&self, deed: &Deed, column: Column, by: Option<&Object>) -> Result<Vec<Finding>> {
        let table = self.graph.object(column.file)?;
        let mut found = Vec::new();
        for used in self
            .graph
            .field_uses(&table, by.map(|by| by.id))?
            .iter()
            .filter(|used| used.field == column.field || used.field.is_empty())
        {
            let (lines, unproven) = match (deed, &used.role) {
                (Deed::Sets(_, detail), Role::Set(setting)) => match self.detail(detail.as_ref(), used, setting)? {
                    Some(found) => found,
                    None => continue,
                },
                (Deed::Tests(_, value), Role::Test(_, tested)) if value == tested => {
                    (vec![(used.place, Vec::new())], None)
                }
                (Deed::Tests(..), Role::Read) => {
                    (vec![(used.place, Vec::new())], Some("it uses the field, and a test of a copy would not show"))
                }
                _ => continue,
            };
            let doubt = used.doubt.map(Doubt::reason).or(unproven).map(|why| format!("{} may, but {why}", used.by));
            found.push(Finding { by: used.by, lines, doubt });
        }
        // What may write the table in a way that is not known may set any field.
        let verb = if matches!(deed, Deed::Sets(..)) { Verb::Updates } else { Verb::Reads };
        for access in self
            .graph
            .accesses(&table, by.map(|by| by.id))?
            .into_iter()
            .filter(|access| access.reference.listed || access.reference.kind == RefKind::Mention)
        {
            found.extend(self.weigh(
                verb,
                &access.reference,
                access.doubt,
                vec![(access.reference.place, access.chain)],
            )?);
        }
        Ok(found)
    }

    /// The lines that show a setting, and why they may not show the detail. `None` if they rule it out.
    fn detail(
        &self,
        detail: Option<&Detail>,
        used: &Used,
        setting: &Setting,
    ) -> Result<Option<(Lines, Option<&'static str>)>> {
        let lines = |more: &[Place]| -> Lines {
            let plain = |place: &Place| (*place, Vec::new());
            [plain(&used.place), (setting.write, used.chain.clone())]
                .into_iter()
                .chain(more.iter().map(plain))
                .collect()
        };
        let Some(detail) = detail else { return Ok(Some((lines(&[]), None))) };
        for (source, places) in self.graph.sources(setting)? {
            if self.is_source(detail, source.origin)? && (source.exact || !matches!(detail, Detail::To(_))) {
                return Ok(Some((lines(&places), None)));
            }
        }
        // MOVE converts between '1' and 1, so the one does not rule out the other.
        let is_other = |given: Literal| !matches!(detail, Detail::To(value) if value.trim_matches('\'') == given.trim_matches('\''));
        let is_literal = !setting.sources.is_empty()
            && setting
                .sources
                .iter()
                .all(|source| source.exact && matches!(source.origin, Origin::Value(given) if is_other(given)));
        Ok((!is_literal).then(|| (lines(&[]), Some("the value that it gives could not be followed that far"))))
    }

    fn is_source(&self, detail: &Detail, origin: Origin) -> Result<bool> {
        let is = |name, handle: Handle| {
            Ok::<_, anyhow::Error>(self.meanings(name, |_| true)?.iter().any(|object| object.id == handle.id))
        };
        match (detail, origin) {
            (Detail::To(value), Origin::Value(given)) => Ok(*value == given),
            (Detail::FromParameter, Origin::Parameter(_)) | (Detail::FromSystem, Origin::System(_)) => Ok(true),
            (
                Detail::FromObject(name),
                Origin::Screen(Column { file: from, .. }) | Origin::Store(from) | Origin::Result(from, _),
            ) => is(*name, from),
            (Detail::FromField(name), Origin::Field(column) | Origin::Screen(column)) => {
                for file in self.meanings(name.file, DATA)? {
                    if self
                        .column(&file, name.field)?
                        .is_ok_and(|own| (own.file.id, own.field) == (column.file.id, column.field))
                    {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            _ => Ok(false),
        }
    }

    /// What a subject does do, to go with a refutation.
    pub(super) fn instead(&self, subject: &Object, deed: &Deed, object: &Object) -> Result<(String, Lines)> {
        let mut done: Vec<(String, Place, Vec<String>)> = Vec::new();
        for access in self.graph.tables_reached(subject.id)?.into_iter().filter(|access| !access.reference.listed) {
            if access.chain.iter().any(|name| name.rsplit('/').next() == Some(object.name.as_str())) {
                done.push((
                    format!("{} {}", access.reference.kind.verb(), access.file),
                    access.reference.place,
                    access.chain,
                ));
            }
        }
        let others = self
            .graph
            .references_to(object)?
            .into_iter()
            .filter(|one| one.from.id == subject.id && !one.kind.touches_rows() && !one.listed);
        done.extend(others.map(|one| (format!("{} {}", one.kind.verb(), object.name), one.place, Vec::new())));
        done.sort_by(|a, b| a.0.cmp(&b.0));
        done.dedup_by(|a, b| a.0 == b.0);
        let denial = format!("no statement of {} {}", subject.name, deed.words(false));
        let reason =
            if done.is_empty() { denial } else { format!("{denial}; it {}", listed(done.iter().map(|one| &one.0), 4)) };
        Ok((reason, done.into_iter().map(|(_, place, chain)| (place, chain)).collect()))
    }
}

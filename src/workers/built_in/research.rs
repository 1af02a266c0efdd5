//! Answers one question with the facts that the graph suggests. The challenge has the last word.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::claim::{Deed, Detail, Fact, FieldName, Verb};
use crate::domain::{
    Class, Handle, Literal, Name, Object, ObjectKind, Origin, Qualified, RefKind, Reference, Role, Standing,
};
use crate::graph::{Graph, Used};
use crate::guide::{Edge, Effort};
use crate::workers::Topic;

/// Beyond this many, a list of writers is a query's job and not a guide's.
const WRITER_LIMIT: usize = 8;

const VALUE_LIMIT: usize = 12;
const PROGRAMS_PER_VALUE: usize = 3;
/// A script that loads more different values than this into a field is not loading codes.
const SEED_LIMIT: usize = 6;

pub struct Research<'a> {
    pub graph: &'a Graph<'a>,
    pub effort: Effort,
    pub facts: Vec<Fact>,
    tables: Vec<Rc<Object>>,
}

pub fn research(graph: &Graph, topic: &Topic, edge: &Edge, effort: Effort) -> Result<Vec<Fact>> {
    let tables = edge.tables.iter().filter_map(|name| find(graph, name, false).transpose()).collect::<Result<_>>()?;
    let mut research = Research { graph, effort, facts: Vec::new(), tables };
    let (Topic::Table(name) | Topic::Values(name) | Topic::Lineage(name) | Topic::Program(name)) = topic;
    if let Some(object) = find(graph, name, matches!(topic, Topic::Program(_)))? {
        match topic {
            Topic::Table(_) => research.table(&object)?,
            Topic::Values(_) => research.values(&object)?,
            Topic::Lineage(_) => research.lineage(&object)?,
            Topic::Program(_) => research.program(&object)?,
        }
    }
    Ok(research.facts)
}

/// The program or the file that a name in a concept's edge means.
pub fn find(graph: &Graph, name: &str, runs: bool) -> Result<Option<Rc<Object>>> {
    let fits = |object: &Rc<Object>| {
        if runs {
            object.class().runs() && object.kind != ObjectKind::CopyMember
        } else {
            object.class() == Class::File
        }
    };
    Ok(graph.named(Qualified::parse(name))?.into_iter().find(fits))
}

/// The literals that a use sets its field to.
fn constants(used: &Used) -> impl Iterator<Item = Literal> {
    let exact = used.setting().into_iter().flat_map(|setting| &setting.sources).filter(|source| source.exact);
    exact.filter_map(|source| if let Origin::Value(value) = source.origin { Some(value) } else { None })
}

impl Research<'_> {
    pub fn add(&mut self, fact: Fact) {
        if !self.facts.contains(&fact) {
            self.facts.push(fact);
        }
    }

    pub fn name(&self, handle: Handle) -> Result<Qualified> {
        self.graph.unique_name(handle)
    }

    fn does(&mut self, subject: Handle, kind: RefKind, object: Handle) -> Result<()> {
        if let Some(verb) = Verb::of(kind) {
            self.add(Fact::Does(self.name(subject)?, Deed::To(verb, self.name(object)?)));
        }
        Ok(())
    }

    fn label(&mut self, object: &Object) -> Result<()> {
        if let Some(text) = object.text {
            self.add(Fact::Labelled(self.name(object.handle())?, None, text.words.to_string()));
        }
        Ok(())
    }

    pub fn field_label(&mut self, table: &Object, field: Name) -> Result<()> {
        if let Some(text) = self.graph.record(table.id)?.and_then(|record| record.field(field)?.text) {
            self.add(Fact::Labelled(self.name(table.handle())?, Some(field), text.words.to_string()));
        }
        Ok(())
    }

    fn table(&mut self, table: &Object) -> Result<()> {
        let name = self.name(table.handle())?;
        self.label(table)?;
        self.definition(table)?;
        for dependent in self.graph.dependents(table)?.iter().take(self.effort.pick([2, 5, 12])) {
            self.add(Fact::BasedOn(self.name(dependent.handle())?, name));
            self.definition(dependent)?;
        }
        let mut accesses = self.graph.accesses(table, None)?;
        // If the list must be cut, it keeps the sure writers, and first those that add rows.
        accesses.sort_by_key(|access| (access.doubt.is_some(), access.reference.kind != RefKind::Insert));
        let mut writers: Vec<Handle> = Vec::new();
        for reference in accesses.iter().map(|access| &access.reference) {
            let is_new_candidate = reference.kind == RefKind::MayWrite && !self.graph.explains(reference)?;
            if reference.kind.is_write() && !writers.contains(&reference.from) {
                writers.push(reference.from);
            }
            if is_new_candidate
                || reference.kind.is_write()
                    && writers.iter().take(WRITER_LIMIT).any(|writer| *writer == reference.from)
            {
                self.does(reference.from, reference.kind, table.handle())?;
            }
            if writers.len() > WRITER_LIMIT {
                break;
            }
        }
        if writers.len() <= WRITER_LIMIT {
            let mut names = writers.into_iter().map(|writer| self.name(writer)).collect::<Result<Vec<_>>>()?;
            names.sort_by_key(|writer| writer.name);
            self.add(Fact::Only(names, Deed::To(Verb::Writes, name)));
        } else {
            self.add(Fact::Many(WRITER_LIMIT, Deed::To(Verb::Writes, name)));
        }
        for trigger in self
            .graph
            .references_from(table.id)?
            .iter()
            .filter(|one| one.kind == RefKind::Trigger)
            .filter_map(|one| one.to)
        {
            self.add(Fact::Trigger(self.name(trigger)?, name));
        }
        Ok(())
    }

    fn definition(&mut self, file: &Object) -> Result<()> {
        let (name, record) = (self.name(file.handle())?, self.graph.record(file.id)?.unwrap_or_default());
        let [format] = &record.formats[..] else { return Ok(()) };
        if file.kind == ObjectKind::Table && record.complete {
            self.add(Fact::FieldCount(name, format.fields.len()));
        }
        if file.has_source() && (file.kind == ObjectKind::Table || !format.keys.is_empty()) {
            self.add(Fact::Keyed(name, format.keys.iter().map(|key| key.field).collect(), record.unique.is_some()));
        }
        if !format.filters.is_empty() {
            self.add(Fact::Filtered(name));
        }
        Ok(())
    }

    fn values(&mut self, table: &Object) -> Result<()> {
        let (file, uses) = (self.name(table.handle())?, self.graph.field_uses(table, None)?);
        for field in self.graph.record(table.id)?.unwrap_or_default().fields() {
            let name = FieldName { file, field: field.name };
            let mut found: Vec<Fact> =
                field.values.iter().map(|(values, _)| Fact::Allows(name, values.clone())).collect();
            let mut seen = Vec::new();
            let own: Vec<&Used> = uses.iter().filter(|used| used.field == field.name && used.doubt.is_none()).collect();
            for used in self.without_seed_data(own, field.values.is_some())? {
                let deeds: Vec<Deed> = match &used.role {
                    Role::Test(operator, value) if ["=", "<>"].contains(&operator.as_str()) => {
                        vec![Deed::Tests(name, *value)]
                    }
                    _ => constants(used).map(|value| Deed::Sets(name, Some(Detail::To(value)))).collect(),
                };
                for deed in deeds.into_iter().filter(|_| used.by.class.runs()) {
                    if seen.iter().filter(|known| **known == deed).count() < PROGRAMS_PER_VALUE
                        && seen.len() < VALUE_LIMIT * PROGRAMS_PER_VALUE
                    {
                        let fact = Fact::Does(self.name(used.by)?, deed.clone());
                        if found.contains(&fact) {
                            continue;
                        }
                        found.push(fact);
                        seen.push(deed);
                    }
                }
            }
            // A number that merely starts at zero, or text that starts blank, is not a code.
            let is_code = |deed: &Deed| !matches!(deed, Deed::Sets(_, Some(Detail::To(value))) | Deed::Tests(_, value) if ["0", "1", "' '"].contains(&value.as_str()));
            let is_state = seen.iter().any(|deed| matches!(deed, Deed::Tests(..)))
                && seen.iter().any(|deed| matches!(deed, Deed::Sets(..)));
            // Nor are the rows that a program loads, where nothing tests them.
            let is_data = seen.len() >= VALUE_LIMIT && seen.iter().all(|deed| matches!(deed, Deed::Sets(..)));
            if field.values.is_some() || is_state || seen.iter().any(is_code) && !is_data {
                self.field_label(table, field.name)?;
                found
                    .into_iter()
                    .chain(field.data_type.map(|known| Fact::Typed(name, known)))
                    .for_each(|fact| self.add(fact));
            }
        }
        let relations = self.graph.relations(table)?;
        for relation in relations
            .iter()
            .filter(|relation| relation.other.file.standing == Standing::Found)
            .take(self.effort.pick([3, 6, 20]))
        {
            let other = FieldName { file: self.name(relation.other.file)?, field: relation.other.field };
            self.add(Fact::Joins(FieldName { file, field: relation.field }, other));
        }
        Ok(())
    }

    /// What a script loads is data, unless it is a few values of a field that is tested or has a list of them.
    fn without_seed_data<'u>(&self, uses: Vec<&'u Used>, has_list: bool) -> Result<Vec<&'u Used>> {
        let (mut others, mut loaded) = (Vec::new(), FxHashSet::default());
        for &used in &uses {
            match used.setting() {
                Some(_) if self.graph.object(used.by)?.kind == ObjectKind::SqlScript => loaded.extend(constants(used)),
                _ => others.push(used),
            }
        }
        let is_coded = has_list || others.iter().any(|used| matches!(used.role, Role::Test(..)));
        Ok(match loaded.len() {
            0..=SEED_LIMIT if is_coded => uses,
            // Nor is a field with so many values a code.
            count if count > VALUE_LIMIT && !has_list => Vec::new(),
            _ => others,
        })
    }

    fn program(&mut self, program: &Object) -> Result<()> {
        let (own, name) = (program.handle(), self.name(program.handle())?);
        self.label(program)?;
        if !program.has_source() && program.kind != ObjectKind::Job {
            self.add(Fact::NoSource(name));
        }
        self.starts(program)?;
        if self.tables.is_empty() && program.has_source() {
            self.add(Fact::Program(name));
        }
        let (mut accesses, tables) = (self.graph.tables_reached(program.id)?, self.tables.clone());
        accesses.retain(|access| !access.reference.listed);
        let is_own = |file: Handle| tables.iter().any(|table| table.id == file.id);
        // One that uses none of the concept's tables is told by all the files that it does use.
        let stands_apart = !accesses.iter().any(|access| is_own(access.file));
        for access in accesses.iter().filter(|access| stands_apart || access.file.standing != Standing::Missing) {
            if stands_apart || is_own(access.file) || access.reference.kind.is_write() {
                self.does(own, access.reference.kind, access.file)?;
            }
            if access.reference.kind == RefKind::Update && access.file.class == Class::File {
                self.fields_set(own, access.file)?;
            }
        }
        for reference in self.graph.references_from(program.id)?.iter().filter(|reference| !reference.listed) {
            let Some(to) = reference.to.filter(|to| !to.is_system()) else { continue };
            match reference.kind {
                RefKind::Display | RefKind::Print | RefKind::Declare => self.does(own, reference.kind, to)?,
                RefKind::Override if to.standing == Standing::Temporary => {
                    self.add(Fact::Overrides(name, reference.via[0], self.name(to)?))
                }
                _ => continue,
            }
            self.label(&*self.graph.object(to)?)?;
        }
        for callee in
            self.graph.unseen_callees(program.id)?.into_iter().filter(|callee| callee.class == Class::Program).take(3)
        {
            self.add(Fact::Does(name, Deed::To(Verb::Runs, self.name(callee)?)));
            self.add(Fact::NoSource(self.name(callee)?));
        }
        Ok(())
    }

    fn fields_set(&mut self, program: Handle, table: Handle) -> Result<()> {
        let (subject, file) = (self.name(program)?, self.name(table)?);
        for used in self
            .graph
            .field_uses(&*self.graph.object(table)?, Some(program.id))?
            .iter()
            .filter(|used| used.setting().is_some() && used.doubt.is_none())
        {
            self.add(Fact::Does(subject, Deed::Sets(FieldName { file, field: used.field }, None)));
        }
        Ok(())
    }

    fn starts(&mut self, program: &Object) -> Result<()> {
        for start in self.graph.starts(program.handle(), self.effort.pick([1, 3, 6]))? {
            let top = start.path.first().map_or(program.handle(), |first| first.from);
            if start.kind == crate::graph::StartKind::Unknown && !matches!(top.class, Class::Menu | Class::Job) {
                self.add(Fact::Only(Vec::new(), Deed::To(Verb::Runs, self.name(top)?)));
            }
            for step in &start.path {
                self.step(step)?;
            }
        }
        Ok(())
    }

    fn step(&mut self, step: &Reference) -> Result<()> {
        let Some(to) = step.to else { return Ok(()) };
        let (from, target) = (self.name(step.from)?, self.name(to)?);
        match (step.kind, step.option) {
            (_, Some(option)) => {
                self.add(Fact::OptionRuns(from, option, target));
                step.label
                    .into_iter()
                    .for_each(|label| self.add(Fact::OptionLabelled(from, option, label.to_string())));
            }
            (RefKind::Trigger, _) => self.add(Fact::Trigger(target, from)),
            (kind, _) => self.does(step.from, kind, to)?,
        }
        Ok(())
    }
}

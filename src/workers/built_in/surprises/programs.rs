//! Surprises in the programs: odd conditions, copies, redirected writes, and what is idle or missing.

use std::rc::Rc;

use anyhow::Result;

use super::{Finder, Kind, nothing};
use crate::claim::{Code, Deed, Fact, Quirk, Verb};
use crate::domain::{Class, Object, ObjectId, ObjectKind, RefKind, Standing, joined};

const ROUTINE_LIMIT: usize = 8;
const PROTOTYPE_LIMIT: usize = 3;

impl Finder<'_> {
    pub fn in_programs(&mut self) -> Result<()> {
        let mut read: Vec<(Rc<Object>, Code)> = Vec::new();
        let mut prototypes: Vec<Fact> = Vec::new();
        for program in self.programs.clone() {
            self.missing_source(&program)?;
            self.redirected(&program)?;
            self.unused_declarations(&program)?;
            let Some(code) = self.checker.code(&program)? else { continue };
            self.quirks(&program, &code, &mut prototypes)?;
            for screen in self.screens(&program)? {
                self.on_screen(&program, &code, &screen)?;
            }
            read.push((program, code));
        }
        // They come by the dozen, so a few stand for all.
        prototypes.truncate(PROTOTYPE_LIMIT);
        if !prototypes.is_empty() {
            let words: Vec<String> = prototypes.iter().map(Fact::to_string).collect();
            self.propose(Kind::Unused, words.join("; "), prototypes)?;
        }
        let left_idle = self.left_idle()?;
        for (index, (program, code)) in read.iter().enumerate() {
            let twin = read.iter().enumerate().find(|(own, (_, other))| *own != index && code.is_near_copy(other));
            let idle = nothing(Verb::Runs, self.name(program.handle())?);
            let idle = left_idle.contains(&program.id).then_some(idle);
            match (twin, idle) {
                // Of two that both run, the later one tells of the pair.
                (Some((position, _)), None) if position > index => {}
                (Some((_, twin)), idle) => self.near_copy((program, code), twin, idle)?,
                (None, Some(idle)) => drop(self.propose(Kind::NeverRun, idle.to_string(), vec![idle])?),
                (None, None) => {}
            }
        }
        Ok(())
    }

    /// The programs that nothing runs, if the source shows what starts most of the concept. If it
    /// does not, they are the ways in, and people start them from outside the source.
    fn left_idle(&self) -> Result<Vec<ObjectId>> {
        let programs: Vec<_> = self.programs.iter().filter(|one| one.kind == ObjectKind::Program).collect();
        let (mut idle, mut started) = (Vec::new(), 0);
        for program in &programs {
            idle.extend(self.holds(&nothing(Verb::Runs, self.name(program.handle())?))?.then_some(program.id));
        }
        for program in &programs {
            let references = self.graph.references_to(program)?;
            started += usize::from(references.iter().any(|one| one.runs() && !idle.contains(&one.from.id)));
        }
        Ok(if started * 2 > programs.len() { idle } else { Vec::new() })
    }

    fn near_copy(
        &mut self,
        (program, code): (&Object, &Code),
        twin: &(Rc<Object>, Code),
        idle: Option<Fact>,
    ) -> Result<()> {
        let (name, other) = (self.name(program.handle())?, self.name(twin.0.handle())?);
        let (copy, reverse) = (Fact::Quirk(name, Quirk::NearCopy(other)), Fact::Quirk(other, Quirk::NearCopy(name)));
        if idle.is_none() && self.found.iter().any(|known| known.facts.contains(&reverse)) {
            return Ok(());
        }
        let mut words = idle.as_ref().map_or(copy.to_string(), |idle| format!("{idle}, a near copy of {other}"));
        let mut facts: Vec<Fact> = idle.into_iter().chain([copy]).collect();
        let mut routines = code.differing_routines(&twin.1);
        routines.truncate(ROUTINE_LIMIT);
        if !routines.is_empty() {
            words += &format!("; their code differs in {}", joined(&routines, "and"));
            facts.push(Fact::Quirk(name, Quirk::Differs(other, routines)));
        }
        self.propose(Kind::NearCopy, words, facts).map(drop)
    }

    fn quirks(&mut self, program: &Object, code: &Code, prototypes: &mut Vec<Fact>) -> Result<()> {
        let name = self.name(program.handle())?;
        for quirk in self.checker.quirks(program, code)? {
            let fact = Fact::Quirk(name, quirk.clone());
            let (kind, words) = match quirk {
                Quirk::PassesAlone(variable, value) => (
                    Kind::MixedCondition,
                    format!(
                        "A condition in {name} mixes AND with OR, and the AND does not apply to {variable} = {value}: that alone makes it true"
                    ),
                ),
                Quirk::NeverSets(_) => (Kind::NeverSet, fact.to_string()),
                _ => {
                    prototypes.push(fact);
                    continue;
                }
            };
            self.propose(kind, words, vec![fact])?;
        }
        Ok(())
    }

    fn unused_declarations(&mut self, program: &Object) -> Result<()> {
        let (mut files, mut facts) = (Vec::new(), Vec::new());
        let references = self.graph.references_from(program.id)?;
        for file in references.iter().filter(|one| one.kind == RefKind::Declare).filter_map(|one| one.to).take(4) {
            files.push(self.name(file)?);
            facts.push(self.does(program.handle(), Verb::NeverUses, file)?);
        }
        if !files.is_empty() {
            let words = format!("{} declares but never uses {}", self.name(program.handle())?, joined(files, "and"));
            self.propose(Kind::Unused, words, facts)?;
        }
        Ok(())
    }

    fn missing_source(&mut self, program: &Object) -> Result<()> {
        for callee in self.graph.unseen_callees(program.id)?.into_iter().filter(|callee| callee.class == Class::Program)
        {
            let (missing, runs) =
                (Fact::NoSource(self.name(callee)?), self.does(program.handle(), Verb::Runs, callee)?);
            if self.found.iter().all(|known| !known.facts.contains(&missing)) {
                self.propose(Kind::NoSource, format!("{runs}, which has no source"), vec![runs, missing])?;
            }
        }
        Ok(())
    }

    fn redirected(&mut self, program: &Object) -> Result<()> {
        for (words, facts) in self.redirects(program)? {
            // Once is enough, where several wrappers do the same for one program.
            if self.found.iter().all(|known| !facts.last().is_some_and(|write| known.facts.contains(write))) {
                self.propose(Kind::Redirected, format!("{} {words}", self.name(program.handle())?), facts)?;
            }
        }
        Ok(())
    }

    /// The writes that its overrides send to QTEMP, each as words that follow its name.
    pub fn redirects(&self, program: &Object) -> Result<Vec<(String, Vec<Fact>)>> {
        let (references, mut found) = (self.graph.references_from(program.id)?, Vec::new());
        let callees = references.iter().filter(|one| one.runs()).filter_map(|one| one.to);
        let writers: Vec<_> = [program.handle()].into_iter().chain(callees).collect();
        for reference in references.iter().filter(|one| one.kind == RefKind::Override) {
            let Some((&file, to)) = reference.via.first().zip(reference.to) else { continue };
            for &writer in writers.iter().filter(|_| to.standing == Standing::Temporary) {
                let (by, copy) = (self.name(writer)?, self.name(to)?);
                let writes = Fact::Does(by, Deed::To(Verb::Writes, copy));
                if self.holds(&writes)? {
                    let words = format!("redirects {file} to QTEMP, so {by} writes a temporary file, {copy}");
                    found.push((words, vec![Fact::Overrides(self.name(program.handle())?, file, copy), writes]));
                    break;
                }
            }
        }
        Ok(found)
    }
}

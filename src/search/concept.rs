//! Draws a concept's edge: the tables that hold it, and the objects that work on those.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::subject::Subject;
use super::titles::{callers, wrapped};
use super::words::stems;
use crate::domain::{Class, Handle, Name, Object, ObjectId, ObjectKind, RefKind, Reference, Standing};
use crate::graph::Graph;

const PROGRAM_LIMIT: usize = 60;
const RELATED_LIMIT: usize = 60;

#[derive(Debug, Default)]
pub struct Concept {
    /// The most central first.
    pub objects: Vec<Traced>,
    seen: FxHashSet<ObjectId>,
}

#[derive(Debug)]
pub struct Traced {
    pub object: Rc<Object>,
    pub core: bool,
    pub why: String,
}

/// Empty if no table has to do with the phrase, and no program is called by it.
pub fn trace(graph: &Graph, phrase: &str) -> Result<Concept> {
    let (mut concept, mut subjects) = (Concept::default(), Vec::new());
    let lower = phrase.to_lowercase().replace([',', '&'], " and ");
    for part in lower.split(" and ").filter(|part| !stems(part).is_empty()).take(4) {
        let subject = Subject::of(graph, part)?;
        for table in &subject.tables {
            concept.add(table.clone(), true, format!("matches \"{}\"", part.trim()));
        }
        subjects.push((part.trim(), subject));
    }
    let tables: Vec<Rc<Object>> = concept.objects.iter().map(|traced| traced.object.clone()).collect();
    let is_titled = |program: &Object| {
        subjects.iter().try_fold(false, |found, (_, subject)| Ok(found || subject.is_title_of(graph, program)?))
    };
    concept.add_programs(graph, &tables, &is_titled)?;
    for (part, subject) in &subjects {
        for program in &subject.programs {
            concept.add(program.clone(), true, format!("matches \"{part}\""));
        }
    }
    concept.add_private(graph)?;
    for table in &concept.core(|object| object.kind == ObjectKind::Table) {
        graph
            .dependents(table)?
            .into_iter()
            .for_each(|dependent| concept.add(dependent, true, format!("is based on {}", table.name)));
    }
    concept.add_surroundings(graph)?;
    for (part, subject) in &subjects {
        for program in &subject.namesakes {
            concept.add(program.clone(), false, format!("has a word like \"{part}\", and no link to its tables"));
        }
    }
    concept.objects.sort_by_key(|traced| !traced.core);
    Ok(concept)
}

impl Concept {
    fn add(&mut self, object: Rc<Object>, core: bool, why: String) {
        if self.seen.insert(object.id) {
            self.objects.push(Traced { object, core, why });
        } else if core && let Some(known) = self.objects.iter_mut().find(|known| known.object.id == object.id) {
            known.core = true;
        }
    }

    fn core(&self, wanted: impl Fn(&Object) -> bool) -> Vec<Rc<Object>> {
        self.objects.iter().filter(|one| one.core && wanted(&one.object)).map(|one| one.object.clone()).collect()
    }

    /// The programs and tables that only the core programs call or use.
    fn add_private(&mut self, graph: &Graph) -> Result<()> {
        let core = self.core(|object| object.class().runs());
        let ids: FxHashSet<ObjectId> = core.iter().map(|program| program.id).collect();
        let own_tables = self.core(|object| object.kind == ObjectKind::Table);
        let mut tried = ids.clone();
        for program in &core {
            let calls =
                graph.references_from(program.id)?.into_iter().filter(|one| one.runs()).filter_map(|one| one.to);
            let tables = graph.tables_reached(program.id)?.into_iter().map(|access| access.file);
            for used in calls.chain(tables).filter(|used| used.standing == Standing::Found && tried.insert(used.id)) {
                // Counting is cheap, and spares reading the users of what is widely used.
                if graph.count_to(used.id, &[RefKind::Call, RefKind::Read])? > ids.len() {
                    continue;
                }
                let object = graph.object(used)?;
                let users: Vec<Reference> = match used.class.runs() {
                    true => callers(graph, &object)?,
                    false => graph.accesses(&object, None)?.into_iter().map(|access| access.reference).collect(),
                };
                // A module or table that the concept only reads from is another concept's.
                let is_own = match used.class.runs() {
                    true => match &graph.tables_reached(used.id)?[..] {
                        [] => object.kind != ObjectKind::Module,
                        reached => reached.iter().any(|access| own_tables.iter().any(|own| own.id == access.file.id)),
                    },
                    false => users.iter().any(|user| user.kind == RefKind::Insert),
                };
                if is_own && users.iter().all(|user| ids.contains(&user.from.id)) {
                    self.add(object, true, format!("is used by {}, and by nothing outside the concept", program.name));
                }
            }
        }
        Ok(())
    }

    /// Whatever writes the tables, and the readers that are about them.
    fn add_programs(
        &mut self,
        graph: &Graph,
        tables: &[Rc<Object>],
        is_titled: &dyn Fn(&Object) -> Result<bool>,
    ) -> Result<()> {
        let mut users: Vec<(Handle, RefKind, Name)> = Vec::new();
        for table in tables {
            let accesses = graph
                .accesses(table, None)?
                .into_iter()
                .filter(|access| access.reference.kind.touches_rows() && access.doubt.is_none());
            users.extend(accesses.map(|access| (access.reference.from, access.reference.kind, table.name)));
            let triggers =
                graph.references_from(table.id)?.into_iter().filter(|reference| reference.kind == RefKind::Trigger);
            users.extend(triggers.filter_map(|trigger| Some((trigger.to?, RefKind::Trigger, table.name))));
        }
        users.retain(|(user, kind, _)| {
            user.standing != Standing::Found || !matches!(kind, RefKind::MayRead | RefKind::MayWrite)
        });
        let order = [RefKind::Insert, RefKind::Update, RefKind::Delete, RefKind::Trigger, RefKind::MayWrite];
        users.sort_by_key(|(_, kind, _)| order.iter().position(|known| known == kind).unwrap_or(order.len()));
        let mut seen = FxHashSet::default();
        for (user, kind, table) in users.into_iter().filter(|(user, ..)| seen.insert(user.id)).take(PROGRAM_LIMIT) {
            let program = graph.object(user)?;
            let is_about = || Ok::<_, anyhow::Error>(is_titled(&program)? || mostly_uses(graph, &program, tables)?);
            let core = user.class != Class::Menu && (order.contains(&kind) || is_about()?);
            let verb = if kind == RefKind::Trigger { "is a trigger on" } else { kind.verb() };
            self.add(program.clone(), core, format!("{verb} {table}"));
        }
        Ok(())
    }

    /// The screens, data areas and wrappers of the core programs, and then all else that they touch.
    fn add_surroundings(&mut self, graph: &Graph) -> Result<()> {
        let core = self.core(|object| object.class().runs());
        // A concept that is only routines is at work in the programs that call them.
        let is_service = core.iter().all(|one| matches!(one.kind, ObjectKind::Module | ObjectKind::CopyMember));
        let mut related = Vec::new();
        for program in &core {
            for reference in graph.references_from(program.id)?.into_iter().filter(|reference| !reference.listed) {
                let Some(to) = reference.to.filter(|to| !to.is_system()) else { continue };
                let why = format!("{} {} it", program.name, reference.kind.verb());
                match (reference.kind, to.class) {
                    (RefKind::Display | RefKind::Print, _) | (RefKind::Update, Class::DataArea) => {
                        self.add(graph.object(to)?, true, why)
                    }
                    (RefKind::Call | RefKind::Submit, _) => related.push((to, why)),
                    _ => {}
                }
            }
            let reached = graph.tables_reached(program.id)?.into_iter().filter(|access| !access.reference.listed);
            related.extend(
                reached.map(|access| (access.file, format!("{} {} it", program.name, access.reference.kind.verb()))),
            );
            let mut inner = vec![program.clone()];
            while let Some(program) = inner.pop() {
                for call in callers(graph, &program)? {
                    let (caller, why) = (graph.object(call.from)?, format!("{} {}", call.kind.verb(), program.name));
                    let wraps = wrapped(graph, call.from)?.is_some();
                    if wraps || is_service && call.from.class != Class::Menu {
                        inner.extend((wraps && !self.seen.contains(&caller.id)).then(|| caller.clone()));
                        self.add(caller, true, why)
                    } else {
                        related.push((call.from, why))
                    }
                }
            }
        }
        let mut seen = self.seen.clone();
        for (handle, why) in related.into_iter().filter(|(handle, _)| seen.insert(handle.id)).take(RELATED_LIMIT) {
            self.add(graph.object(handle)?, false, why);
        }
        Ok(())
    }
}

fn mostly_uses(graph: &Graph, program: &Object, tables: &[Rc<Object>]) -> Result<bool> {
    let used: FxHashSet<ObjectId> = graph
        .tables_reached(program.id)?
        .iter()
        .filter(|access| !access.reference.listed)
        .map(|access| access.file.id)
        .collect();
    Ok(tables.iter().filter(|table| used.contains(&table.id)).count() * 2 > used.len())
}

//! The tasks in which a model reads: where the concept's edge lies, and what each program does.

use std::rc::Rc;

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;

use super::Run;
use super::documents::Document;
use crate::claim::Wording;
use crate::domain::{Object, ObjectKind, Qualified};
use crate::guide::{Edge, Ledger};
use crate::search;
use crate::workers::replies::{Traced, shaped};
use crate::workers::{Brief, Excerpt, Phase, Prompts, dossier};

const LISTED_LIMIT: usize = 60;
const MOVE_LIMIT: usize = 8;

impl Run<'_> {
    /// Notes in the ledger how a model moves the edge. False while that task is open.
    pub(super) fn review_edge(&self, edge: &Edge, documents: &[Document], ledger: &mut Ledger) -> Result<bool> {
        let Some(prompts) = self.prompts else { return Ok(true) };
        let (graph, mut core, mut related) = (self.checker.graph, Vec::new(), Vec::new());
        for traced in search::trace(graph, &ledger.concept)?
            .objects
            .iter()
            .filter(|traced| can_belong(&traced.object))
            .take(LISTED_LIMIT)
        {
            let name = graph.unique_name(traced.object.handle())?.to_string();
            let label = traced.object.text.map(|text| format!(" \"{}\"", text.words)).unwrap_or_default();
            let list =
                if edge.tables.contains(&name) || edge.programs.contains(&name) { &mut core } else { &mut related };
            list.push(format!("{name}: {}{label}; {}", traced.object.kind.noun(), traced.why));
        }
        let values = context! { concept => &ledger.concept, core => Serde(core), related => Serde(related), documents => Serde(documents) };
        let Some(mut replies) =
            self.ask(&[prompts.brief(Phase::Trace, values, Excerpt::default(), self.checker.reader)?])?
        else {
            return Ok(false);
        };
        if let Some(Traced { add, remove, words }) = replies.pop().and_then(|reply| shaped(reply.answer).ok()) {
            let tidy = |names: Vec<String>| {
                names.iter().take(MOVE_LIMIT).map(|name| Qualified::parse(name).to_string()).collect::<Vec<_>>()
            };
            (ledger.added, ledger.removed) = (tidy(add), tidy(remove));
            ledger.added.retain(|name| self.object(name).is_ok_and(|found| found.is_some()));
            ledger.removed.retain(|name| {
                (edge.tables.contains(name) || edge.programs.contains(name)) && edge.tables.first() != Some(name)
            });
            ledger.words = words
                .iter()
                .take(MOVE_LIMIT)
                .map(|word| word.to_lowercase())
                .filter(|word| !Wording::new(word).is_negated())
                .collect();
        }
        Ok(true)
    }

    pub(super) fn moved(&self, mut edge: Edge, ledger: &Ledger) -> Result<Edge> {
        for name in &ledger.added {
            let list = match self.object(name)? {
                Some(object) if object.kind == ObjectKind::Table => &mut edge.tables,
                Some(_) => &mut edge.programs,
                None => continue,
            };
            list.extend((!list.contains(name)).then(|| name.clone()));
        }
        edge.tables.retain(|name| !ledger.removed.contains(name));
        edge.programs.retain(|name| !ledger.removed.contains(name));
        Ok(edge)
    }

    fn object(&self, name: &str) -> Result<Option<Rc<Object>>> {
        Ok(self.checker.graph.named(Qualified::parse(name))?.into_iter().find(|object| can_belong(object)))
    }

    /// `None` for a program that there is nothing to read of.
    pub(super) fn research_brief(
        &self,
        prompts: &Prompts,
        ledger: &Ledger,
        name: &str,
        hints: &[String],
        documents: &[Document],
    ) -> Result<Option<Brief>> {
        let (graph, reader) = (self.checker.graph, self.checker.reader);
        let Some(program) = self.object(name)?.filter(|object| object.has_source()) else { return Ok(None) };
        let is_about = |text: &str| Wording::new(text).names().contains(&program.name.as_str());
        let used = graph.references_from(program.id)?;
        let is_about_its_data = |text: &str| {
            let written =
                used.iter().filter(|reference| reference.kind.is_write()).filter_map(|reference| reference.to);
            written.into_iter().any(|to| Wording::new(text).names().contains(&to.name.as_str()))
        };
        let lines = || documents.iter().flat_map(|document| &document.lines);
        let others = lines().filter(|(_, line)| !is_about(line) && is_about_its_data(line));
        let said: Vec<&(String, String)> = lines().filter(|(_, line)| is_about(line)).chain(others).take(12).collect();
        let mut known = dossier(graph, &program, None)?;
        for table in ledger.edge.tables.iter().map(|table| self.object(table)) {
            known.extend(table?.map(|table| dossier(graph, &table, None)).transpose()?.into_iter().flatten().take(2));
        }
        let values = context! {
            concept => &ledger.concept, program => name, known => Serde(known), documents => Serde(&said),
            hints => Serde(hints.iter().filter(|hint| is_about(hint)).collect::<Vec<_>>()), limit => self.effort.pick([3, 8, 14]),
        };
        let brief = prompts.brief(Phase::Research, values, self.lines_that_matter(&program)?, reader)?;
        Ok(Some(Brief { expects: said.into_iter().map(|(place, _)| place.clone()).collect(), ..brief }))
    }
}

fn can_belong(object: &Object) -> bool {
    object.kind == ObjectKind::Table && object.place.is_some()
        || object.class().runs()
            && !matches!(object.kind, ObjectKind::CopyMember | ObjectKind::Menu | ObjectKind::Procedure)
}

//! Procedures, their prototypes, and the names that they are known by outside the member.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Member;
use super::attributes::Attributes;
use crate::domain::{Class, Name};
use crate::lang::form::{Action, Expr, Prototype, RoutineKind, Term};
use crate::lang::rpg::Outcome;
use crate::lang::rpg::syntax::expression::expression;
use crate::lang::rpg::syntax::opcode::BlockKind;
use crate::lang::rpg::syntax::words::{arguments, each_keyword, is_name, unquote, upper};

#[derive(Default)]
pub struct Procedures(Vec<Procedure>);

struct Procedure {
    name: Name,
    exported: bool,
    /// The EXTPROC of its interface.
    external: Option<Expr>,
}

impl Member {
    pub fn begin_procedure(&mut self, name: &str, keywords: &str) -> Outcome {
        self.begin_calculation();
        self.begin_routine(name, RoutineKind::Procedure)?;
        let procedure =
            self.procedures.0.push_mut(Procedure { name: Name::new(name), exported: false, external: None });
        each_keyword(keywords, |keyword, _| {
            match keyword {
                "EXPORT" => procedure.exported = true,
                "SERIALIZE" | "PGMINFO" | "REQPROTO" => {}
                _ => return Err(format!("unknown keyword {keyword}")),
            }
            Ok(())
        })?;
        if is_name(name) { Ok(()) } else { Err("a procedure has no name".into()) }
    }

    pub fn end_procedure(&mut self) -> Outcome {
        self.interrupt_group();
        self.end(Some(BlockKind::Procedure))
    }

    /// Counts from 1; 0 is the main line.
    pub(super) fn procedure_number(&self) -> usize {
        if self.in_procedure() { self.procedures.0.len() } else { 0 }
    }

    /// Empty in the main line.
    pub(super) fn procedure_name(&self) -> Name {
        self.procedures.0.last().filter(|_| self.in_procedure()).map(|procedure| procedure.name).unwrap_or_default()
    }

    /// Notes the EXTPROC on the interface of the procedure now open.
    pub(super) fn name_procedure(&mut self, attributes: &Attributes) -> Outcome {
        if self.in_procedure()
            && let (Some(procedure), Some(values)) = (self.procedures.0.last_mut(), attributes.procedure)
        {
            procedure.external = Some(external_name(procedure.name, values)?);
        }
        Ok(())
    }

    pub(super) fn exports(&self) -> Vec<Name> {
        if !self.procedures.0.iter().any(|procedure| procedure.exported) {
            return Vec::new();
        }
        let (mut prototypes, mut constants) = (FxHashMap::default(), FxHashMap::default());
        for statement in &self.body {
            match &statement.action {
                Action::Prototype(prototype) => drop(prototypes.entry(prototype.name).or_insert(&prototype.target)),
                Action::Constant(name, value) => drop(constants.entry(*name).or_insert(value)),
                _ => {}
            }
        }
        let external = |procedure: &Procedure| {
            let mut target = procedure.external.as_ref().or(prototypes.get(&procedure.name).copied())?;
            if let [Term::Name(constant)] = &target[..] {
                target = constants.get(constant)?;
            }
            if let [Term::Text(text)] = &target[..] { Some(Name::new(text)) } else { None }
        };
        let mut seen = FxHashSet::default();
        let exported = self.procedures.0.iter().filter(|procedure| procedure.exported);
        exported
            .map(|procedure| external(procedure).unwrap_or(procedure.name))
            .filter(|name| seen.insert(*name))
            .collect()
    }
}

pub fn prototype(name: Name, attributes: &Attributes) -> Outcome<Prototype> {
    Ok(Prototype {
        name,
        class: if attributes.program.is_some() { Class::Program } else { Class::Procedure },
        target: external_name(name, attributes.program.or(attributes.procedure).unwrap_or_default())?,
        changes: Vec::new(),
        overloads: arguments(attributes.overloads).map(Name::new).collect(),
    })
}

/// What EXTPGM or EXTPROC names. A calling convention may come before it.
fn external_name(own: Name, values: &str) -> Outcome<Expr> {
    let values: Vec<_> = arguments(values).collect();
    match values[..] {
        // With its class, so that a Java method is never taken for a procedure of the same name.
        [language, class, method] if &*upper(language) == "*JAVA" => {
            Ok(Expr::text(&format!("{}.{}", unquote(class), unquote(method))))
        }
        [.., name] if name.starts_with('\'') => Ok(Expr::text(unquote(name).trim_ascii())),
        [.., name] if !name.starts_with('*') => expression(name),
        _ => Ok(Expr::text(own.as_str())),
    }
}

//! Commands that tie two other objects together, so that the reference is not their own.

use super::Outcome;
use super::effects::Effects;
use super::expression::{object, template};
use super::invocation::Invocation;
use super::syntax::Value;
use crate::domain::{Class, Doubt, HOLE, RefKind};
use crate::lang::form::{Action, Expr, Refer};

/// The label of the module that a bound program starts in.
pub const ENTRY: &str = "entry";

/// The object that the references are from.
pub struct Owner(pub Class, pub Expr);

impl Owner {
    fn named(command: &Invocation, class: Class, keyword: &str) -> Outcome<Owner> {
        let name = object(command.need(keyword)?).ok_or_else(|| format!("{keyword} names no object"))?;
        Ok(Owner(class, name))
    }

    pub fn tie(&self, kind: RefKind, class: Class, target: Expr, label: Option<&str>) -> Action {
        let from = Some((self.0, self.1.clone()));
        Action::Refer(Box::new(Refer { from, label: label.map(Into::into), ..Refer::new(kind, class, target) }))
    }

    fn bind(&self, class: Class, target: Value) -> Option<Action> {
        Some(self.tie(RefKind::Bind, class, object(target)?, None))
    }
}

pub fn trigger(command: &Invocation, effects: &mut Effects) -> Outcome {
    let table = Owner::named(command, Class::File, "FILE")?;
    let word = |keyword| command.get(keyword).map(template).filter(|word| !word.contains(HOLE));
    let label = word("TRGTIME").zip(word("TRGEVENT")).map(|(time, event)| format!("{time} {event}"));
    let label = label.map(|label| label.replace('*', "").to_lowercase());
    let program = object(command.need("PGM")?);
    effects.0.extend(program.map(|program| table.tie(RefKind::Trigger, Class::Program, program, label.as_deref())));
    Ok(())
}

/// The DLTRULE of ADDPFCST, where it changes rows.
pub fn delete_rule(command: &Invocation, effects: &mut Effects) {
    let rules = [("*CASCADE", "cascade"), ("*SETNULL", "set null"), ("*SETDFT", "set default")];
    let rule = rules.into_iter().find(|(word, _)| command.has("DLTRULE", word));
    let file = |keyword| command.get(keyword).and_then(object);
    if let (Some((_, rule)), Some(child), Some(parent)) = (rule, file("FILE"), file("PRNFILE")) {
        effects.0.push(Owner(Class::File, child).tie(RefKind::Cascade, Class::File, parent, Some(rule)));
    }
}

pub fn processing_program(command: &Invocation, effects: &mut Effects) -> Outcome {
    let created = Owner::named(command, Class::Command, "CMD")?;
    let program = object(command.need("PGM")?);
    effects.0.extend(program.map(|program| created.tie(RefKind::Call, Class::Program, program, None)));
    Ok(())
}

/// The programs that a command hands to the system, to be run when something happens.
pub fn programs_for_later(command: &Invocation, effects: &mut Effects) {
    let keywords: &[&str] = match command.ibm_name() {
        "SETATNPGM" | "ADDEXITPGM" | "ADDRTGE" | "CHGRTGE" | "ADDPJE" | "CHGPJE" | "CHGMSGQ" | "CRTMNU" | "CHGMNU" => {
            &["PGM"]
        }
        "CRTUSRPRF" | "CHGUSRPRF" | "CHGPRF" => &["INLPGM", "ATNPGM"],
        "CRTCMD" => &["VLDCKR", "PMTOVRPGM"],
        "CHGCMD" => &["PGM", "VLDCKR", "PMTOVRPGM"],
        "CHGNETA" => &["DDMACC", "PCSACC"],
        "ADDMSGD" | "CHGMSGD" => &["DFTPGM"],
        "STRWCH" => &["WCHPGM"],
        _ => &[],
    };
    for program in keywords.iter().filter_map(|keyword| command.get(keyword)) {
        if let Some(refer) = effects.refer(RefKind::Call, Class::Program, object(program)) {
            refer.doubt = Some(Doubt::Registered);
        }
    }
}

/// CRTPGM or CRTSRVPGM, whose `keyword` names what is created.
pub fn modules(command: &Invocation, class: Class, keyword: &str, effects: &mut Effects) -> Outcome {
    let created = Owner::named(command, class, keyword)?;
    let itself = command.need(keyword)?;
    let means_itself = |module: Value<'_>| module.is("*PGM") || module.is("*SRVPGM");
    let mut modules: Vec<Value> = command.each("MODULE").map(|m| if means_itself(m) { itself } else { m }).collect();
    if modules.is_empty() {
        modules.push(if command.is_open() { Value::UNKNOWN } else { itself });
    }
    if class == Class::Program {
        let entry = match command.get("ENTMOD") {
            Some(entry) if means_itself(entry) => itself,
            Some(entry) if object(entry).is_some() => entry,
            _ => modules[0],
        };
        modules.retain(|module| !module.unqualified().is(entry.unqualified().as_str()));
        effects.0.extend(object(entry).map(|entry| created.tie(RefKind::Bind, Class::Program, entry, Some(ENTRY))));
    }
    effects.0.extend(modules.into_iter().filter_map(|module| created.bind(Class::Program, module)));
    for (keyword, class) in [("BNDSRVPGM", Class::ServiceProgram), ("BNDDIR", Class::BindingDirectory)] {
        effects.0.extend(command.each(keyword).filter_map(|target| created.bind(class, target)));
    }
    Ok(())
}

pub fn directory_entries(command: &Invocation, effects: &mut Effects) -> Outcome {
    let directory = Owner::named(command, Class::BindingDirectory, "BNDDIR")?;
    for entry in command.need("OBJ")?.items() {
        let is_module = entry.items().any(|item| item.is("*MODULE"));
        effects.0.extend(directory.bind(if is_module { Class::Program } else { Class::ServiceProgram }, entry));
    }
    Ok(())
}

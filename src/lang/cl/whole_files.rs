//! Commands that replace a file or a library of them, or open a way to one.

use super::effects::Effects;
use super::expression::{in_library, object, template};
use super::invocation::Invocation;
use crate::domain::{Class, RefKind};
use crate::lang::form::{Expr, Term};

/// Its rows are replaced, unless the command says to add to them.
pub fn output_file(command: &Invocation, effects: &mut Effects) {
    let Some(file) = command.get("OUTFILE") else {
        // Its place among positional parameters is not known for each command, but it is after OUTPUT.
        let positional = command.command.parameters.iter().take_while(|parameter| parameter.keyword.is_none());
        let mut later = positional.map(|parameter| parameter.value).skip_while(|value| !value.is("*OUTFILE"));
        return effects.changes_somehow(later.find_map(object));
    };
    if !command.each("OUTMBR").chain(file.items()).any(|word| word.is("*ADD") || word.is("*ADDMBR")) {
        effects.refer(RefKind::Remove, Class::File, object(file).filter(|name| matches!(name[..], [Term::Text(_)])));
    }
    effects.refer(RefKind::Insert, Class::File, object(file));
}

/// What is done to a DDM file is done to its RMTFILE, which may be on this system.
pub fn remote_file(command: &Invocation, effects: &mut Effects) {
    // `*NONSTD 'LIBRARY/FILE(MEMBER)'`
    let quoted = || Some(Expr::text(template(command.each("RMTFILE").nth(1)?).split('(').next()?));
    effects.changes_somehow(command.get("RMTFILE").and_then(object).or_else(quoted));
}

pub fn library(command: &Invocation, effects: &mut Effects) {
    let restored_to = command.get("RSTLIB").filter(|library| object(*library).is_some());
    let (named, all) = (restored_to.or(command.get("SAVLIB")).or(command.get("LIB")), Expr::text("*ALL"));
    let files = named.map_or_else(|| all.clone(), |library| in_library(library, &all));
    effects.refer(RefKind::Remove, Class::File, Some(files));
}

//! Binder source, which lists what a service program exports.

use super::invocation::Invocation;
use super::member::Member;
use crate::domain::{Name, ObjectKind};
use crate::lang::Input;
use crate::lang::form::{Parsed, PhraseKind};

pub fn parse(input: Input) -> Parsed {
    let mut member = Member::new(input, ObjectKind::ServiceProgram);
    let mut current = false;
    member.read_statements(input.text, |member, joined| {
        let statement = Invocation::parse(&joined.text)?;
        match statement.ibm_name() {
            "STRPGMEXP" => current = !statement.has("PGMLVL", "*PRV"),
            "ENDPGMEXP" => current = false,
            "EXPORT" if current => {
                let symbol = statement.need("SYMBOL")?.as_str();
                if symbol.contains("<<<") {
                    return Err("export named by a wildcard".into());
                }
                let symbol = symbol.trim_matches(['\'', '"']);
                member.definition.exports.push(Name::new(symbol));
                member.phrases.push(PhraseKind::Identifier, joined.span.first, symbol);
            }
            "EXPORT" => {}
            _ => return Err(format!("{} does not belong in binder source", statement.command.name)),
        }
        Ok(())
    });
    member.finish()
}

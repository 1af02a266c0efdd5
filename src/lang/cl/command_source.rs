//! A command definition. It gives the command's prompts; only CRTCMD names the program behind it.

use super::invocation::Invocation;
use super::member::Member;
use super::syntax::{self, Value};
use crate::domain::ObjectKind;
use crate::lang::Input;
use crate::lang::form::{Label, Parsed, PhraseKind};

pub fn parse(input: Input) -> Parsed {
    let mut member = Member::new(input, ObjectKind::Command);
    member.read_statements(input.text, |member, joined| {
        let (_, text) = syntax::split_label(&joined.text);
        if text.is_empty() {
            return Ok(());
        }
        let statement = Invocation::parse(text)?;
        if !matches!(statement.ibm_name(), "CMD" | "PARM" | "ELEM" | "QUAL" | "DEP" | "PMTCTL") {
            return Err(format!("{} does not belong in a command definition", statement.command.name));
        }
        // An unquoted prompt is the id of a message.
        if let Some(prompt) = statement.each("PROMPT").next().and_then(Value::string) {
            member.phrases.push(PhraseKind::Label, joined.span.first, &prompt);
            if statement.ibm_name() == "CMD" {
                member.definition.text = Some(Label { text: prompt.trim().into(), span: joined.span });
            }
        }
        Ok(())
    });
    member.finish()
}

//! A UIM menu or panel group: what its options and keys run, and its words.

mod tags;

use rustc_hash::FxHashSet;

use super::effects::{self, Effects};
use super::member::Member;
use super::{Outcome, jobs};
use crate::domain::{Class, HOLE, Literal, Name, ObjectKind, RefKind, is_name_char};
use crate::lang::Input;
use crate::lang::form::{Action, Expr, Include, Label, Parsed, PhraseKind};
use tags::Tag;

pub fn parse(input: Input) -> Parsed {
    let mut member = Member::new(input, ObjectKind::PanelGroup);
    let tags = tags::read(input.text, &mut member);
    if tags.iter().any(|tag| tag.is("MENU")) {
        member.definition.kind = ObjectKind::Menu;
    }
    let title = tags.iter().find(|tag| tag.is("PANEL") && !tag.text.is_empty());
    member.definition.text = title.map(|tag| Label { text: tag.label(), span: tag.span });

    let declared = tags.iter().filter(|tag| tag.is("VAR")).filter_map(|tag| tag.attribute("NAME"));
    let variables: FxHashSet<Name> = declared.map(|name| Name::new(&name)).collect();
    let mut in_help = false;
    for tag in &tags {
        if tag.is(".IM") {
            member.push(tag.span, imbed(&tag.label()));
            continue;
        }
        in_help = (in_help || tag.is("HELP")) && !tag.is("EHELP");
        if in_help {
            tag.text.iter().for_each(|&(line, text)| member.phrases.push(PhraseKind::Comment, line, text));
        } else if let Some(&(line, _)) = tag.text.first() {
            member.phrases.push(PhraseKind::Label, line, &tag.label());
        }
        let outcome = choice(&mut member, tag, &variables);
        member.report(tag.span, outcome);
    }
    member.finish()
}

/// A menu item, function key or list option.
fn choice(member: &mut Member, tag: &Tag, variables: &FxHashSet<Name>) -> Outcome {
    const CHOICES: [(&str, &str, &str); 3] =
        [("MENUI", "OPTION", "ACTION"), ("KEYI", "KEY", "ACTION"), ("LISTACT", "OPTION", "ENTER")];
    let Some((_, option, action)) = CHOICES.into_iter().find(|(name, ..)| tag.is(name)) else { return Ok(()) };
    let action = tag.attribute(action).unwrap_or_default();
    let (verb, operand) = action.trim().split_once(' ').unwrap_or_default();
    let operand = operand.trim();
    let mut effects = Effects::default();
    match verb.to_ascii_uppercase().as_str() {
        "CMD" => effects.0 = effects::of_string(&without_variables(operand), 0)?,
        // The application puts the program's name in a dialog variable.
        "CALL" if variables.contains(&Name::new(operand)) => {
            effects.refer(RefKind::Call, Class::Program, Some(Expr::name(Name::new(operand))));
        }
        "CALL" => drop(effects.refer(RefKind::Call, Class::Program, Some(Expr::text(operand)))),
        "MENU" => drop(effects.refer(RefKind::Call, Class::Menu, operand.split(' ').next().map(Expr::text))),
        _ => {}
    }
    let option = tag.attribute(option).map(|option| Literal::from(jobs::option_number(&option.to_uppercase())));
    let label = Some(tag.label()).filter(|label| !label.is_empty()).map(|label| Literal::from(&label));
    member.extend(tag.span, jobs::option(effects.0, option, label));
    Ok(())
}

/// Puts a hole for each dialog variable, `&NAME.`.
fn without_variables(command: &str) -> String {
    let mut pieces = command.split('&');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(is_name_char);
        result.push(if rest.len() < piece.len() { HOLE } else { '&' });
        result.push_str(rest.strip_prefix('.').unwrap_or(rest));
    }
    result
}

/// `MEMBER`, or `LIBRARY/FILE/MEMBER` with as much as is needed.
fn imbed(operand: &str) -> Action {
    let mut parts = operand.rsplit('/').map(Name::new);
    let member = parts.next().unwrap_or_default();
    Action::Include(Box::new(Include { member, file: parts.next(), library: parts.next() }))
}

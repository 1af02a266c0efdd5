//! The command source of an SDA menu: a line with the menu's name, then `0001 COMMAND` for each option.

use super::member::Member;
use super::{effects, jobs};
use crate::domain::{Name, ObjectKind, Span, is_name_char};
use crate::lang::Input;
use crate::lang::form::{Parsed, PhraseKind};

/// A line this long was cut off by the record, perhaps in the middle of a word.
const FULL_LINE: usize = 80;

struct MenuOption<'a> {
    number: &'a str,
    command: String,
    span: Span,
}

pub fn parse(input: Input) -> Parsed {
    let mut member = Member::new(input, ObjectKind::Menu);
    let mut name = input.name.as_str();
    let mut options: Vec<MenuOption> = Vec::new();
    let mut previous = "";
    for (number, line) in (1..).zip(input.text.lines()) {
        let text = line.trim_ascii();
        if text.is_empty() || text.starts_with('*') {
            member.phrases.push(PhraseKind::Comment, number, text.trim_matches('*'));
            continue;
        }
        member.code_lines += 1;
        let (option, command) = split_option(text);
        let marked = previous.ends_with(['+', '-']);
        match (options.last_mut(), option) {
            (Some(last), _) if option == Some(last.number) || (marked && option.is_none()) => {
                let cut = previous.chars().count() >= FULL_LINE;
                last.command.push_str(if marked {
                    "\n"
                } else if cut {
                    ""
                } else {
                    " "
                });
                last.command.push_str(command);
                last.span.last = number;
            }
            (_, Some(option)) => {
                options.push(MenuOption { number: option, command: command.into(), span: Span::line(number) });
            }
            _ if let Some(heading) = heading(text).filter(|_| member.code_lines == 1) => name = heading,
            _ => member.report(Span::line(number), Err("expected an option number".into())),
        }
        previous = line.trim_ascii_end();
    }
    // SDA adds QQ to the name of the command source.
    let name = Name::new(name).as_str();
    member.definition.name = Name::new(name.strip_suffix("QQ").filter(|name| !name.is_empty()).unwrap_or(name));
    for option in options.iter().filter(|option| !option.command.is_empty()) {
        match effects::of_string(&option.command, 0) {
            Ok(actions) => member.extend(option.span, jobs::option(actions, Some(option.number.into()), None)),
            Err(message) => member.report(option.span, Err(message)),
        }
    }
    member.finish()
}

/// The option's number without leading zeros, and the rest of the line.
fn split_option(text: &str) -> (Option<&str>, &str) {
    let (number, command) = text.split_once(' ').unwrap_or((text, ""));
    let is_number = number.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { (Some(jobs::option_number(number)), command) } else { (None, text) }
}

/// The name in `NAME,1`.
fn heading(text: &str) -> Option<&str> {
    let (name, _) = text.split_once(',')?;
    (!name.is_empty() && name.chars().all(is_name_char)).then_some(name)
}

//! Compiler directives. They are passed on in order and never evaluated here.

use super::{Pending, Reader};
use crate::domain::{Name, Span};
use crate::lang::form::{Action, Directive, Include, Statement};
use crate::lang::rpg::Outcome;
use crate::lang::rpg::syntax::words::{after_word, split_group, split_word, upper};

impl Reader<'_> {
    /// Takes the text after a line's leading slash, if it is a directive and not a division.
    pub(super) fn directive(&mut self, text: &str) -> bool {
        let (word, rest) = split_word(text);
        let rest = rest.trim_ascii();
        let in_free_statement = matches!(self.pending, Pending::Free | Pending::FreeSql);
        let action = match &*upper(word) {
            _ if self.joined.is_closed_by(text) => return false,
            "COPY" | "INCLUDE" if !(in_free_statement && rest.ends_with(';')) => include(rest),
            "IF" => condition(rest, Directive::If),
            "ELSEIF" => condition(rest, Directive::ElseIf),
            "ELSE" => Ok(Action::Directive(Directive::Else)),
            "ENDIF" => Ok(Action::Directive(Directive::EndIf)),
            "DEFINE" => condition_name(rest).map(|name| Action::Directive(Directive::Define(name))),
            "UNDEFINE" => condition_name(rest).map(|name| Action::Directive(Directive::Undefine(name))),
            "FREE" | "END-FREE" | "EJECT" if rest.is_empty() => return true,
            _ if in_free_statement => return false,
            "EOF" => {
                self.finish_statement();
                self.ended = !self.member.is_conditional();
                Ok(Action::Directive(Directive::Eof))
            }
            "TITLE" => {
                self.comment(rest);
                return true;
            }
            "FREE" | "END-FREE" | "EJECT" | "SPACE" | "SET" | "RESTORE" | "CHARCOUNT" | "OVERLOAD" | "MESSAGE" => {
                return true;
            }
            _ => return false,
        };
        let span = Span::line(self.line);
        match (action, self.pending) {
            (Ok(action), Pending::Nothing) => self.member.directive(Statement { span, action }),
            (Ok(action), _) => self.held.push(Statement { span, action }),
            (Err(message), _) => self.member.problem_at(span, message),
        }
        true
    }
}

/// `DEFINED(NAME)` or `NOT DEFINED(NAME)`.
fn condition(text: &str, directive: fn(Name, bool) -> Directive) -> Outcome<Action> {
    let negated = after_word(text, "NOT");
    let group = after_word(negated.unwrap_or(text), "DEFINED").and_then(|rest| split_group(rest.trim_ascii_start()));
    let name = condition_name(group.ok_or("a condition is not DEFINED(name)")?.0)?;
    Ok(Action::Directive(directive(name, negated.is_none())))
}

fn condition_name(text: &str) -> Outcome<Name> {
    Ok(Name::new(text.split_ascii_whitespace().next().ok_or("a directive has no condition name")?))
}

/// `LIBRARY/FILE,MEMBER` with its first parts optional, or the path of a stream file.
fn include(text: &str) -> Outcome<Action> {
    let operand = match text.chars().next() {
        Some(quote @ ('\'' | '"')) => text[1..].split(quote).next(),
        _ => text.split_ascii_whitespace().next().and_then(|operand| operand.split("//").next()),
    };
    let operand = operand.unwrap_or_default().trim_end_matches(';');
    let (folders, member) = operand.rsplit_once([',', '/']).unwrap_or(("", operand));
    let mut folders = folders.rsplit('/');
    let (file, library) = (folders.next().unwrap_or_default(), folders.next().unwrap_or_default());
    // The folder above a stream file's own is a library only in a QSYS.LIB path.
    let is_library = operand.contains(',') || library.to_ascii_uppercase().ends_with(".LIB");
    let member = stem(member).ok_or("a copy directive names no member")?;
    Ok(Action::Include(Box::new(Include { member, file: stem(file), library: stem(library).filter(|_| is_library) })))
}

fn stem(part: &str) -> Option<Name> {
    part.split(['.', '-']).next().filter(|stem| !stem.is_empty() && !stem.starts_with('*')).map(Name::new)
}

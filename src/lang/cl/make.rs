//! A `Rules.mk` build file, read only for what ties objects together. It is not a program,
//! so what its recipes do to tables is left out, and the rest of make's syntax is no problem.

use rustc_hash::FxHashSet;

use super::binding::{ENTRY, Owner};
use super::member::Member;
use crate::domain::{Class, HOLE, Name, ObjectKind, RefKind, Span, is_name_char};
use crate::lang::Input;
use crate::lang::form::{Action, Expr, Parsed, PhraseKind};

struct Rules {
    member: Member,
    /// Each command that depends on one program, which is its processing program unless it is in `assigned`.
    implied: Vec<(Name, Name, Span)>,
    /// The commands whose program a variable names.
    assigned: FxHashSet<Name>,
}

pub fn parse(input: Input) -> Parsed {
    let member = Member::new(input, ObjectKind::BuildScript);
    let mut rules = Rules { member, implied: Vec::new(), assigned: FxHashSet::default() };
    let (mut text, mut first) = (String::new(), None);
    for (number, line) in (1..).zip(input.text.lines()) {
        let (code, comment) = split_comment(line.trim_ascii_end());
        rules.member.phrases.push(PhraseKind::Comment, number, comment.trim_matches('#'));
        rules.member.code_lines += u32::from(!code.trim_ascii().is_empty());
        let span = Span::new(*first.get_or_insert(number), number);
        if let Some(code) = code.strip_suffix('\\') {
            text.extend([code, " "]);
            continue;
        }
        text.push_str(code);
        rules.line(&without_variables(&text), span);
        text.clear();
        first = None;
    }
    for (command, program, span) in rules.implied {
        if !rules.assigned.contains(&command) {
            rules.member.push(span, processing_program(command, program.as_str()));
        }
    }
    rules.member.definition.body.sort_by_key(|statement| statement.span);
    rules.member.finish()
}

impl Rules {
    fn line(&mut self, text: &str, span: Span) {
        if text.starts_with(' ') {
            return self.recipe(text, span);
        }
        let Some((targets, rest)) = text.split_once(':') else { return };
        if targets.contains('=') || rest.trim_start_matches(':').starts_with('=') {
            return;
        }
        // Each target repeats the whole rule, so a limit keeps the work in proportion to the text.
        const MOST_TARGETS: usize = 200;
        let mut targets = targets.split_ascii_whitespace().filter_map(object);
        for (name, class) in targets.by_ref().take(MOST_TARGETS) {
            match rest.split_once('=') {
                Some((variable, value)) if class == Suffix::Command => self.variable(name, variable, value, span),
                Some(_) => {}
                None => self.rule(name, class, rest.split(['|', ';']).next().unwrap_or_default(), span),
            }
        }
        if targets.next().is_some() {
            self.member.report(span, Err(format!("rule with more than {MOST_TARGETS} targets")));
        }
    }

    fn rule(&mut self, name: Name, suffix: Suffix, prerequisites: &str, span: Span) {
        let prerequisites = prerequisites.split_ascii_whitespace().map(object);
        let class = match suffix {
            Suffix::Program => Class::Program,
            Suffix::ServiceProgram => Class::ServiceProgram,
            Suffix::Command => {
                let mut programs = prerequisites.flatten().filter(|&(_, suffix)| suffix == Suffix::Program);
                if let (Some((program, _)), None) = (programs.next(), programs.next()) {
                    self.implied.push((name, program, span));
                }
                return;
            }
            _ => return,
        };
        let owner = Owner(class, Expr::text(name.as_str()));
        for (index, prerequisite) in prerequisites.enumerate() {
            let (target, bound) = match prerequisite {
                Some((target, Suffix::Module)) => (target, Class::Program),
                Some((target, Suffix::ServiceProgram)) if (target, Suffix::ServiceProgram) != (name, suffix) => {
                    (target, Class::ServiceProgram)
                }
                Some((target, Suffix::BindingDirectory)) => (target, Class::BindingDirectory),
                _ => continue,
            };
            // A program with no source before its modules starts in the first of them.
            let label = (index == 0 && class == Class::Program && bound == Class::Program).then_some(ENTRY);
            self.member.push(span, owner.tie(RefKind::Bind, bound, Expr::text(target.as_str()), label));
        }
    }

    /// `X.CMD: private PGM = Y`.
    fn variable(&mut self, command: Name, variable: &str, value: &str, span: Span) {
        let variable = variable.trim_end_matches([':', '?', ' ']).rsplit(' ').next();
        let value = value.trim_ascii();
        if matches!(variable, Some("PGM" | "CMD_PGM")) && !value.is_empty() {
            self.assigned.insert(command);
            self.member.push(span, processing_program(command, value));
        }
    }

    /// Reads each `system "COMMAND"` or `cl "COMMAND"`.
    fn recipe(&mut self, text: &str, span: Span) {
        let pieces: Vec<&str> = text.split('"').collect();
        for [before, quoted] in pieces.as_chunks().0 {
            let mut words = before.split_ascii_whitespace().map(|word| word.rsplit(['/', '@', '-']).next());
            if words.any(|word| matches!(word, Some("system" | "cl"))) {
                let actions = super::command(quoted).into_iter().flatten();
                let ties = actions.filter(|action| matches!(action, Action::Refer(refer) if refer.from.is_some()));
                self.member.extend(span, ties);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Suffix {
    Program,
    Module,
    ServiceProgram,
    BindingDirectory,
    Command,
}

/// `NAME.PGM` and its like. A source file, a pattern or a name that a variable gives is `None`.
fn object(word: &str) -> Option<(Name, Suffix)> {
    let (name, suffix) = word.rsplit('/').next()?.split_once('.')?;
    let suffix = match suffix.to_ascii_uppercase().as_str() {
        "PGM" => Suffix::Program,
        "MODULE" => Suffix::Module,
        "SRVPGM" => Suffix::ServiceProgram,
        "BNDDIR" => Suffix::BindingDirectory,
        "CMD" => Suffix::Command,
        _ => return None,
    };
    (!name.is_empty() && name.chars().all(|c| is_name_char(c) && c != HOLE)).then(|| (Name::new(name), suffix))
}

fn processing_program(command: Name, program: &str) -> Action {
    Owner(Class::Command, Expr::text(command.as_str())).tie(RefKind::Call, Class::Program, Expr::text(program), None)
}

/// A `#` inside a word is taken as part of an object's name.
fn split_comment(line: &str) -> (&str, &str) {
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    line.split_at(marks.find(|&at| at == 0 || line[..at].ends_with(' ')).unwrap_or(line.len()))
}

/// Puts a hole for each `$(VARIABLE)` or `$@`, and undoes the escapes `$$` and `\#`.
fn without_variables(text: &str) -> String {
    let mut result = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        if c == '\\' && chars.peek() == Some(&'#') {
            continue;
        }
        if c != '$' || chars.next_if_eq(&'$').is_some() {
            result.push(c);
            continue;
        }
        let mut depth = 0_usize;
        chars.find(|c| {
            match c {
                '(' | '{' => depth += 1,
                ')' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth == 0
        });
        result.push(HOLE);
    }
    result
}

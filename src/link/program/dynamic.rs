//! Commands and SQL that a program holds in strings, parsed wherever literals decide them.

use super::calls::is_command_api;
use super::crossed::forget_crossed;
use super::strings::Built;
use super::{Program, terms};
use crate::domain::{HOLE, Name, Place, RefKind, Reference, Span};
use crate::lang::form::{Action, Operand, Refer, Term};
use crate::lang::{cl, sql};
use crate::link::expand::At;

/// A string may run a command that runs a string.
const DEPTH_LIMIT: usize = 4;

/// One thing that the program does: a statement, or part of a string that a statement runs.
#[derive(Clone, Copy)]
pub struct Site<'s> {
    pub at: At,
    pub action: &'s Action,
    pub string: Option<&'s Built>,
}

pub struct Run {
    pub at: At,
    pub string: Built,
    pub actions: Vec<Action>,
}

impl Program<'_> {
    /// Where to cite what a site does to `name`: in a string, at the literal that holds it.
    pub fn place(&self, site: Site, name: Option<Name>, span: Option<Span>) -> Place {
        let own = self.steps[site.at].place;
        match site.string {
            Some(string) => name.and_then(|name| string.place_of(name)).unwrap_or(own),
            None => own.member.at(span.unwrap_or(own.span)),
        }
    }

    /// What cannot be read becomes a blind spot.
    pub fn strings_run(&self, blind_spots: &mut Vec<Reference>) -> Vec<Run> {
        let mut runs = Vec::new();
        for (at, step) in self.steps.iter().enumerate() {
            self.run_strings_of(at, step.action, 0, &mut runs, blind_spots);
        }
        runs
    }

    fn run_strings_of(
        &self,
        at: At,
        action: &Action,
        depth: usize,
        runs: &mut Vec<Run>,
        blind_spots: &mut Vec<Reference>,
    ) {
        let place = self.steps[at].place;
        for (expression, command) in self.run_expressions(at, action) {
            let strings = self.strings_by_caller(&expression, at);
            // Where the verb is one of the parts that vary, it may be paired with the wrong object.
            let verbs: Vec<_> = strings.iter().filter(|one| one.is_crossed).map(|one| first_word(&one.text)).collect();
            let is_mixed = verbs.iter().any(|verb| *verb != verbs[0]);
            let first = runs.len();
            for string in strings {
                let actions = match command {
                    _ if depth > DEPTH_LIMIT || is_mixed && string.is_crossed => None,
                    Some(RefKind::Submit) => {
                        cl::command(&string.text).map(|actions| actions.into_iter().map(submitted).collect())
                    }
                    Some(_) => cl::command(&string.text),
                    None => statement(&string.text),
                };
                let Some(actions): Option<Vec<Action>> = actions else {
                    blind_spots.push(self.unreadable(at, place, &string.text, command.is_some()));
                    continue;
                };
                actions.iter().for_each(|inner| self.run_strings_of(at, inner, depth + 1, runs, blind_spots));
                runs.push(Run { at, string, actions });
            }
            forget_crossed(&mut runs[first..]);
        }
    }

    /// Each string that the action runs, with how if it is a command and `None` if it is SQL.
    fn run_expressions(&self, at: At, action: &Action) -> Vec<(Vec<Term>, Option<RefKind>)> {
        let command = |terms: &[Term]| (terms.to_vec(), Some(RefKind::Call));
        match action {
            Action::DynamicSql(expression, _) => vec![(expression.to_vec(), None)],
            Action::DynamicCommand(expression, kind) => vec![(expression.to_vec(), Some(*kind))],
            Action::Sql(query) => {
                let calls = query.calls.iter().filter(|call| is_command_api(call.routine.name));
                let plain = calls.map(|call| call.arguments.first().filter(|value| value.plain)?.operands.first());
                let term = |operand: Option<&Operand>| match operand.copied() {
                    Some(Operand::Text(text)) => Term::Text(text),
                    Some(Operand::Host(name)) => Term::Name(name),
                    Some(Operand::Column(column)) => Term::Name(column.name),
                    _ => Term::Name(Name::default()),
                };
                plain.map(|operand| command(&[term(operand)])).collect()
            }
            _ if terms::expressions(action).next().is_none() => Vec::new(),
            _ => {
                let calls = self.calls_at(at, action).into_iter().filter(|call| self.runs_commands(at, call.callee));
                calls.filter_map(|call| Some(command(call.arguments.first()?))).collect()
            }
        }
    }

    fn unreadable(&self, at: At, place: Place, text: &str, is_command: bool) -> Reference {
        let first_word = first_word(text);
        let only_reads = !is_command && (first_word == "SELECT" || first_word == "WITH");
        let what = if is_command { "a command" } else { "an SQL statement" };
        let why = if text.contains(HOLE) { "built at run time" } else { "in a string that was not understood" };
        let kind = if only_reads { RefKind::Read } else { RefKind::Unknown };
        Reference { label: Some(format!("{what} {why}").into()), ..self.reference(kind, None, at, place) }
    }
}

fn first_word(text: &str) -> Name {
    Name::new(text.split_whitespace().next().unwrap_or_default())
}

fn statement(text: &str) -> Option<Vec<Action>> {
    let statements = sql::embedded(text, 1, sql::Host::None).ok().filter(|_| !text.trim_start().starts_with(HOLE))?;
    Some(statements.into_iter().map(|statement| statement.action).collect())
}

fn submitted(action: Action) -> Action {
    match action {
        Action::Call(call) => Action::Refer(Box::new(Refer::new(RefKind::Submit, call.class, call.target))),
        other => other,
    }
}

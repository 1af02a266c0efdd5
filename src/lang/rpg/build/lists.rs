//! CALL, PLIST and KLIST with the PARM and KFLD lines that follow them. A call may name a list
//! that comes later, so lists are filled in once the whole member has been read.

use rustc_hash::FxHashMap;

use super::Member;
use super::operations::{Operation, name_in};
use crate::domain::{Class, Name, Span};
use crate::lang::form::{Action, Assignment, Call, Expr, Op, Statement, Term};
use crate::lang::rpg::Outcome;
use crate::lang::rpg::syntax::opcode::ListStep;

/// The most parameters that the compiler lets a call have.
const LONGEST: usize = 399;

#[derive(Default)]
pub struct Lists {
    all: Vec<List>,
    /// The last of them may still get entries.
    is_open: bool,
    /// Each PLIST's place in `all`, by the procedure that it is in and its name.
    named: FxHashMap<(usize, Name), usize>,
}

struct List {
    /// The index of the statement that it belongs to.
    statement: usize,
    procedure: usize,
    /// The PLIST that a call names.
    refers_to: Option<Name>,
    entries: Vec<Entry>,
}

struct Entry {
    span: Span,
    /// Factor 1, which gets the parameter's value when it comes in.
    receiver: Expr,
    /// Factor 2, which the parameter is set from when it goes out.
    source: Expr,
    field: Expr,
}

impl Lists {
    pub fn close(&mut self) {
        self.is_open = false;
    }

    fn entries<'a>(&'a self, list: &'a List) -> Option<&'a [Entry]> {
        let Some(name) = list.refers_to else { return Some(&list.entries) };
        let place = self.named.get(&(list.procedure, name)).or(self.named.get(&(0, name)))?;
        Some(&self.all[*place].entries)
    }
}

impl Member {
    pub(super) fn list_step(&mut self, step: ListStep, operation: &Operation) -> Outcome {
        let procedure = self.procedure_number();
        let mut refers_to = None;
        let action = match step {
            ListStep::Entry => return self.list_entry(operation),
            ListStep::CallProgram | ListStep::CallBound => {
                refers_to = name_in(operation.result).ok();
                let class = if step == ListStep::CallBound { Class::Procedure } else { Class::Program };
                let target = match operation.factor2 {
                    [] => return Err("a call names no program".into()),
                    [Term::Text(name)] => Expr::text(name.trim_ascii()),
                    target => target.into(),
                };
                call(class, target)
            }
            ListStep::Keys => Action::KeyList(name_in(operation.factor1)?, Expr::default()),
            ListStep::Parameters => match name_in(operation.factor1)? {
                name if name == "*ENTRY" => Action::Parameters(Box::default()),
                name => {
                    self.lists.named.insert((procedure, name), self.lists.all.len());
                    Action::KeyList(name, Expr::default())
                }
            },
        };
        self.lists.all.push(List { statement: self.body.len(), procedure, refers_to, entries: Vec::new() });
        self.lists.is_open = true;
        self.emit(action);
        Ok(())
    }

    /// A program that the run time calls for this one: a parser, or the handler of a file.
    /// `NAME(PROCEDURE)` is a procedure in a service program.
    pub(super) fn call_helper(&mut self, target: Expr) {
        if let [Term::Text(text)] = *target
            && let Some((_, procedure)) = text.split_once('(')
        {
            return self.emit(call(Class::Procedure, Expr::text(procedure.trim_end_matches([')', ' ']))));
        }
        self.emit(call(Class::Program, target));
    }

    fn list_entry(&mut self, operation: &Operation) -> Outcome {
        let &Operation { factor1, factor2, result, .. } = operation;
        let Some(list) = self.lists.all.last_mut().filter(|_| self.lists.is_open) else {
            // The list is in another member, so all that is known is that the field may change.
            return self.assign(result, factor2.into(), Assignment::Partial);
        };
        if list.entries.len() >= LONGEST {
            return Err(format!("a list has more than {LONGEST} entries"));
        }
        list.entries.push(Entry {
            span: self.span,
            receiver: factor1.into(),
            source: factor2.into(),
            field: result.into(),
        });
        self.body[list.statement].span.last = self.span.last;
        if result.is_empty() { Err("a list entry has no field".into()) } else { Ok(()) }
    }

    pub(super) fn expand_lists(&mut self) {
        let lists = std::mem::take(&mut self.lists);
        if lists.all.is_empty() {
            return;
        }
        let room = Vec::with_capacity(self.body.len() + lists.all.len());
        let mut waiting = lists.all.iter().peekable();
        for (index, mut statement) in std::mem::replace(&mut self.body, room).into_iter().enumerate() {
            let Some(list) = waiting.next_if(|list| list.statement == index) else {
                self.body.push(statement);
                continue;
            };
            if let Some(entries) = lists.entries(list) {
                self.expand(statement, entries);
                continue;
            }
            // The list is in a copy member, where it is a `KeyList` of this name.
            if let Action::Call(call) = &mut statement.action {
                call.arguments.extend(list.refers_to.map(Expr::name));
            }
            self.body.push(statement);
        }
    }

    fn expand(&mut self, mut statement: Statement, entries: &[Entry]) {
        let fields = entries.iter().map(|entry| &entry.field);
        match &mut statement.action {
            Action::Call(call) => {
                call.arguments = fields.cloned().collect();
                self.send(entries, Assignment::Whole);
                self.body.push(statement);
                self.receive(entries);
            }
            Action::Parameters(names) => {
                *names = fields.map(|field| name_in(field).unwrap_or_default()).collect();
                self.body.push(statement);
                self.receive(entries);
                // This happens only on return, so it must not hide what the caller passed.
                self.send(entries, Assignment::Partial);
            }
            Action::KeyList(_, keys) => {
                *keys = fields.map(|field| &field[..]).collect::<Vec<_>>().join(&Term::Op(Op::Comma)).into();
                self.body.push(statement);
            }
            _ => self.body.push(statement),
        }
    }

    fn send(&mut self, entries: &[Entry], how: Assignment) {
        for entry in entries {
            self.copy(entry.span, &entry.field, &entry.source, how);
        }
    }

    fn receive(&mut self, entries: &[Entry]) {
        for entry in entries {
            self.copy(entry.span, &entry.receiver, &entry.field, Assignment::Whole);
        }
    }

    fn copy(&mut self, span: Span, target: &Expr, value: &Expr, how: Assignment) {
        if !target.is_empty() && !value.is_empty() {
            let resume = std::mem::replace(&mut self.span, span);
            let outcome = self.assign(target, value.clone(), how);
            self.report(outcome);
            self.span = resume;
        }
    }
}

fn call(class: Class, target: Expr) -> Action {
    Action::Call(Box::new(Call { class, target, arguments: Vec::new(), result: None }))
}

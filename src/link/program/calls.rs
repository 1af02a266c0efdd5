//! The calls in a statement, whether it names them outright or through prototypes.

use super::{Program, terms};
use crate::domain::{Class, Handle, Name, Standing};
use crate::lang::form::{Action, Op, Prototype, Term};
use crate::link::expand::At;

pub struct Called<'t> {
    pub callee: Callee<'t>,
    /// The prototype on the line.
    pub written: Option<Name>,
    pub arguments: Vec<&'t [Term]>,
    /// The variables that the callee can change.
    pub changed: Vec<Name>,
}

#[derive(Clone, Copy)]
pub enum Callee<'t> {
    /// A procedure of this module, by the step that opens it.
    Local(At),
    External(Class, &'t [Term]),
    /// Its prototype is in a copy member that is missing.
    Undeclared(Name),
}

impl<'a> Program<'a> {
    pub fn calls_at<'t>(&self, at: At, action: &'t Action) -> Vec<Called<'t>>
    where
        'a: 't,
    {
        let mut found = Vec::new();
        if let Action::Call(call) = action {
            let mut arguments: Vec<&[Term]> = call.arguments.iter().map(|argument| &argument[..]).collect();
            // A parameter list that is defined in another member.
            if let [[Term::Name(name)]] = arguments[..]
                && let Some(list) = self.symbols.key_lists.get(&self.slot(at, *name))
            {
                arguments = terms::list(list);
            }
            let own = self.constant_name(at, &call.target).filter(|_| call.class == Class::Procedure);
            let local = own.and_then(|target| self.symbols.procedures.get(&target.name));
            let callee = local.map_or(Callee::External(call.class, &call.target), |&entry| Callee::Local(entry));
            let is_command = call.class == Class::Command || self.runs_commands(at, callee);
            let changed = arguments.iter().filter_map(|argument| variable(argument)).filter(|_| !is_command).collect();
            found.push(Called { callee, written: None, arguments, changed });
        }
        for expression in terms::expressions(action) {
            for (index, term) in expression.iter().enumerate() {
                let Term::Name(name) = *term else { continue };
                // %PADDR(X) and %LEN(X) ask about a procedure without calling it.
                let asked_about = index >= 2
                    && matches!(expression[index - 2], Term::Builtin(function) if ["%PADDR", "%SIZE"].contains(&function.as_str()));
                let is_statement = index == 0 && matches!(action, Action::Evaluate(_));
                if !asked_about {
                    found.extend(self.prototyped(at, name, &expression[index + 1..], is_statement));
                }
            }
        }
        found
    }

    /// The calls that a name makes, given the terms after it. An overloaded name may make any of several.
    pub fn prototyped<'t>(&self, at: At, name: Name, after: &'t [Term], is_statement: bool) -> Vec<Called<'t>>
    where
        'a: 't,
    {
        let has_arguments = after.first() == Some(&Term::Op(Op::Open));
        // Most names are variables.
        if !has_arguments && !self.symbols.prototyped.contains(&name) && !self.symbols.procedures.contains_key(&name) {
            return Vec::new();
        }
        let prototype = |name| self.symbols.prototypes.get(&self.slot(at, name)).copied();
        let call = |callee, prototype: Option<&Prototype>| {
            let arguments = terms::list(terms::parenthesised(after).0.unwrap_or_default());
            let can_change =
                |index: usize| prototype.is_none_or(|prototype| prototype.changes.get(index) == Some(&true));
            let changeable =
                arguments.iter().enumerate().filter(|(index, _)| can_change(*index) && !self.runs_commands(at, callee));
            let changed = changeable.filter_map(|(_, argument)| variable(argument)).collect();
            Called { callee, written: Some(name), arguments, changed }
        };
        let callee = |name, found: Option<&'a Prototype>| match (self.local_procedure(at, name), found) {
            (Some(entry), _) => Some(call(Callee::Local(entry), found)),
            (None, Some(found)) => Some(call(Callee::External(found.class, &found.target), Some(found))),
            (None, None) => None,
        };
        let own = prototype(name);
        if let Some(overloaded) = own.filter(|own| !own.overloads.is_empty()) {
            return overloaded.overloads.iter().filter_map(|&name| callee(name, prototype(name))).collect();
        }
        let undeclared = || {
            let is_exported = || self.lookup.find(Class::Procedure, name.into()).handle.standing != Standing::Missing;
            let stands_alone = is_statement && terms::parenthesised(after).1.is_empty();
            let is_call = has_arguments
                && !self.is_declared(self.slot(at, name))
                && (stands_alone || self.has_gaps && is_exported());
            is_call.then(|| call(Callee::Undeclared(name), None))
        };
        callee(name, own).or_else(undeclared).into_iter().collect()
    }

    pub fn local_procedure(&self, at: At, name: Name) -> Option<At> {
        self.symbols.procedures.get(&name).copied().filter(|_| self.slot(at, name).scope.is_none())
    }

    /// Each object that it can reach, with the name that it is asked for by.
    pub fn callees(&self, at: At, callee: Callee) -> Vec<Option<(Handle, Name)>> {
        let (class, names) = match callee {
            Callee::Local(_) => return Vec::new(),
            Callee::External(class, target) => (class, self.names(target, at, true)),
            Callee::Undeclared(name) => (Class::Procedure, vec![Some(name.into())]),
        };
        let resolve = |wanted: crate::domain::Qualified| (self.lookup.find(class, wanted).handle, wanted.name);
        names.into_iter().map(|name| name.map(resolve)).collect()
    }

    /// The system's ways to run a command that is given as a string.
    pub fn runs_commands(&self, at: At, callee: Callee) -> bool {
        self.callee_name(at, callee).is_some_and(is_command_api)
    }

    /// `None` for a procedure of this module, and for a name that is only known at run time.
    pub fn callee_name(&self, at: At, callee: Callee) -> Option<Name> {
        match callee {
            Callee::External(_, target) => self.constant_name(at, target).map(|target| target.name),
            Callee::Undeclared(name) => Some(name),
            Callee::Local(_) => None,
        }
    }
}

pub fn is_command_api(name: Name) -> bool {
    ["QCMDEXC", "QCAPCMD", "QCAEXEC", "SYSTEM"].contains(&name.as_str())
}

fn variable(argument: &[Term]) -> Option<Name> {
    match argument {
        [Term::Name(name)] => Some(*name),
        _ => None,
    }
}

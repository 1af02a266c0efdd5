//! Which code a member's conditional directives let the compiler see.

use rustc_hash::FxHashMap;

use crate::domain::{Name, Span};
use crate::lang::form::{Action, Directive, Statement};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Compiled {
    Never,
    /// Only if the compile command defines something.
    Perhaps,
    /// Unless the compile command defines something.
    Usually,
    Always,
}

/// What the source has defined and undefined so far. Copy members share it.
pub type Defined = FxHashMap<Name, bool>;

/// The state of one member's directives.
pub struct Conditions {
    outer: Compiled,
    /// For each open /IF: whether its current branch is compiled, and whether a later one can be.
    groups: Vec<(Compiled, Compiled)>,
}

/// The lines that a plain compile of the member alone leaves out.
pub fn not_compiled(body: &[Statement]) -> Vec<Span> {
    let (mut conditions, mut defined) = (Conditions::new(Compiled::Always), Defined::default());
    let mut spans: Vec<Span> = Vec::new();
    for statement in body {
        let Action::Directive(directive) = statement.action else { continue };
        if let Some(open) = spans.last_mut().filter(|open| open.last == u32::MAX) {
            open.last = statement.span.first;
        }
        conditions.apply(directive, &mut defined);
        spans.extend((conditions.compiled() < Compiled::Usually).then(|| Span::new(statement.span.last + 1, u32::MAX)));
    }
    spans
}

impl Conditions {
    pub fn new(outer: Compiled) -> Conditions {
        Conditions { outer, groups: Vec::new() }
    }

    pub fn compiled(&self) -> Compiled {
        self.innermost().min(self.outer)
    }

    fn innermost(&self) -> Compiled {
        self.groups.last().map_or(Compiled::Always, |group| group.0)
    }

    pub fn apply(&mut self, directive: Directive, defined: &mut Defined) {
        let is_taken = self.compiled() >= Compiled::Usually;
        let (branch, otherwise) = match directive {
            Directive::If(name, wanted) => {
                self.groups.push((Compiled::Never, self.innermost()));
                holds(defined, name, wanted)
            }
            Directive::ElseIf(name, wanted) => holds(defined, name, wanted),
            Directive::Else => (Compiled::Always, Compiled::Never),
            Directive::EndIf => return self.groups.truncate(self.groups.len().saturating_sub(1)),
            Directive::Eof if is_taken => {
                self.outer = if self.innermost() == Compiled::Always { Compiled::Never } else { Compiled::Perhaps };
                return;
            }
            Directive::Define(name) | Directive::Undefine(name) if is_taken => {
                defined.insert(name, matches!(directive, Directive::Define(_)));
                return;
            }
            _ => return,
        };
        if let Some(group) = self.groups.last_mut() {
            *group = (group.1.min(branch), group.1.min(otherwise));
        }
    }
}

/// Whether the branch is compiled, and whether its ELSE is.
fn holds(defined: &Defined, name: Name, wanted: bool) -> (Compiled, Compiled) {
    let built_in = name == "*ILERPG" || name.as_str().starts_with("*V");
    match defined.get(&name).copied().or(built_in.then_some(true)) {
        Some(known) if known == wanted => (Compiled::Always, Compiled::Never),
        Some(_) => (Compiled::Never, Compiled::Always),
        None if wanted => (Compiled::Perhaps, Compiled::Usually),
        None => (Compiled::Usually, Compiled::Perhaps),
    }
}

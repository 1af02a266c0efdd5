//! Lays a program out as its compiler would see it: copy members in place, and what its
//! own directives rule out left out.

use super::directives::{Compiled, Conditions, Defined};
use super::lookup::Lookup;
use crate::domain::{Handle, MemberId, ObjectKind, Place, RefKind, Reference, Standing};
use crate::lang::form::{Action, Include, RoutineKind, Statement};

/// The compiler's own default is 32.
const DEPTH_LIMIT: usize = 64;

/// Copy members that include each other twice over double in size at each level.
const STEP_LIMIT: usize = 2_000_000;

/// A step's position in the program.
pub type At = usize;

pub struct Step<'a> {
    pub place: Place,
    pub action: &'a Action,
    /// The step that opens its procedure; `None` outside any.
    pub scope: Option<u32>,
    /// The step that opens its innermost routine.
    pub routine: Option<u32>,
    /// The step of the innermost condition, and whether this is in its ELSE.
    pub condition: Option<(u32, bool)>,
    /// Compiled only if something outside the source defines a condition.
    pub conditional: bool,
}

#[derive(Default)]
pub struct Expanded<'a> {
    pub steps: Vec<Step<'a>>,
    /// Includes, and the blind spots that they leave.
    pub references: Vec<Reference>,
    /// The copy members that were taken in.
    pub copied: Vec<MemberId>,
    /// Declarations may be missing.
    pub has_gaps: bool,
}

struct Expander<'a> {
    lookup: &'a Lookup<'a>,
    from: Handle,
    out: Expanded<'a>,
    defined: Defined,
    open_members: Vec<MemberId>,
    /// Each open routine, with whether it is a procedure and how many blocks were open before it.
    routines: Vec<(u32, bool, usize)>,
    blocks: Vec<Option<(u32, bool)>>,
    seen: usize,
    executable: usize,
}

pub fn expand<'a>(lookup: &'a Lookup<'a>, from: Handle, body: &'a [Statement]) -> Expanded<'a> {
    let (out, defined, open_members, routines, blocks) = Default::default();
    let mut expander = Expander { lookup, from, out, defined, open_members, routines, blocks, seen: 0, executable: 0 };
    expander.member(lookup.member, body, Compiled::Always);
    expander.out
}

impl<'a> Expander<'a> {
    fn member(&mut self, member: MemberId, body: &'a [Statement], outer: Compiled) {
        self.open_members.push(member);
        self.seen += body.len();
        let mut conditions = Conditions::new(outer);
        for statement in body {
            let compiled = conditions.compiled();
            let place = member.at(statement.span);
            match &statement.action {
                Action::Directive(directive) => conditions.apply(*directive, &mut self.defined),
                _ if compiled == Compiled::Never => {}
                Action::Include(include) => self.include(include, place, compiled),
                action => self.step(action, place, compiled),
            }
        }
        self.open_members.pop();
    }

    fn include(&mut self, include: &Include, place: Place, compiled: Compiled) {
        let found = self.lookup.find_include(include, place.member);
        let handle = Handle { name: include.member, ..found.handle };
        let index = self.out.references.len();
        self.out.references.push(Reference::new(self.from, RefKind::Include, Some(handle), place));
        let taken = found.object.filter(|_| handle.standing == Standing::Found);
        let Some((member, definition)) =
            taken.and_then(|object| Some((object.place?.member, self.lookup.definition(object)?)))
        else {
            let is_ibm = [include.library, include.file].iter().flatten().any(|name| *name == "QSYSINC");
            self.out.has_gaps = true;
            if !is_ibm && compiled >= Compiled::Usually {
                let why =
                    if found.object.is_some() { "is one of several members of that name" } else { "has no source" };
                self.blind(place, &format!("copy member {} {why}", include.member));
            }
            return;
        };
        if self.open_members.len() > DEPTH_LIMIT || self.seen > STEP_LIMIT {
            return self.blind(
                place,
                &format!("copy members past the limit of {DEPTH_LIMIT} levels or {STEP_LIMIT} statements"),
            );
        }
        if self.open_members.contains(&member) {
            return;
        }
        if !self.out.copied.contains(&member) {
            self.out.copied.push(member);
        }
        let before = self.executable;
        self.member(member, &definition.body, compiled);
        let gives_all =
            self.executable > before || !definition.body.iter().any(|statement| is_executable(&statement.action));
        self.out.references[index].brings_code = gives_all && definition.kind != ObjectKind::CopyMember;
    }

    fn blind(&mut self, place: Place, why: &str) {
        self.out.references.push(Reference::unknown(self.from, place, why));
    }

    fn step(&mut self, action: &'a Action, place: Place, compiled: Compiled) {
        let at = self.out.steps.len() as u32;
        if let Action::Routine(_, kind) = action {
            // A copy member may begin a paragraph while its includer's is still open.
            let open = self.routines.last().map(|routine| self.out.steps[routine.0 as At].action);
            if *kind == RoutineKind::Paragraph && matches!(open, Some(Action::Routine(_, RoutineKind::Paragraph))) {
                self.step(&Action::EndRoutine, place, compiled);
                return self.step(action, place, compiled);
            }
            self.routines.push((at, *kind == RoutineKind::Procedure, self.blocks.len()));
        }
        let conditional = compiled == Compiled::Perhaps;
        self.executable += usize::from(!conditional && (is_executable(action) || matches!(action, Action::File(_))));
        self.out.steps.push(Step {
            place,
            action,
            scope: self.routines.iter().rev().find(|routine| routine.1).map(|routine| routine.0),
            routine: self.routines.last().map(|routine| routine.0),
            condition: self.blocks.last().copied().flatten(),
            conditional,
        });
        let around = self.blocks.last().copied().flatten();
        match (action, self.blocks.last_mut()) {
            (Action::If(test), _) => self.blocks.push(if test.is_empty() { around } else { Some((at, false)) }),
            (Action::Loop(_), _) => self.blocks.push(around),
            (Action::ElseIf(_), Some(block)) => *block = Some((at, false)),
            (Action::Else, Some(Some(block))) => block.1 = true,
            (Action::End, _) => drop(self.blocks.pop()),
            (Action::EndRoutine, _) => self.blocks.truncate(self.routines.pop().map_or(0, |routine| routine.2)),
            _ => {}
        }
    }
}

/// Does something when control reaches it, as a declaration does not.
pub fn is_executable(action: &Action) -> bool {
    use Action::*;
    !matches!(
        action,
        Directive(_)
            | Include(_)
            | File(_)
            | Variable(_)
            | Prototype(_)
            | Constant(..)
            | KeyList(..)
            | Parameters(_)
            | Output(_)
    )
}

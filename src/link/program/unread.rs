//! What a program may do on the lines that were not understood.

use super::Program;
use crate::domain::{Class, Handle, MemberId, Name, RefKind, Reference, Span, Standing};
use crate::link::Linked;

/// More than this many lines that were not understood say no more about one program.
const PROBLEM_LIMIT: usize = 20;

impl Program<'_> {
    /// Lines that were not understood are blind spots, and signs against whatever they name.
    pub fn not_understood(&self, copied: &[MemberId], out: &mut Linked) {
        let own = (self.lookup.member, self.object.ordinal);
        for (member, ordinal) in [own].into_iter().chain(copied.iter().map(|&member| (member, 0))) {
            let unit = self.lookup.unit(member);
            let spans: Vec<Span> = unit.problems_of(ordinal).map(|problem| problem.span).collect();
            for problem in unit.problems_of(ordinal).take(PROBLEM_LIMIT) {
                out.references.push(Reference::unknown(
                    self.object.handle(),
                    member.at(problem.span),
                    &format!("not understood: {}", problem.message),
                ));
            }
            let is_own = |line: u32| unit.parsed.definitions.len() == 1 || spans.iter().any(|span| span.contains(line));
            for &(name, line) in unit.mentions.iter().filter(|(_, line)| !spans.is_empty() && is_own(*line)) {
                let mention = |to| Reference {
                    writable: true,
                    ..Reference::new(self.object.handle(), RefKind::Mention, Some(to), member.at(Span::line(line)))
                };
                out.references.extend(self.could_mean(name).into_iter().map(mention));
            }
        }
    }

    fn could_mean(&self, name: Name) -> Vec<Handle> {
        let start = self.start();
        if let Some((file, _)) = self.file_named(start, name) {
            return self.opened(file).iter().flatten().copied().collect();
        }
        if let Some(call) = self.prototyped(start, name, &[], false).first() {
            return self.callees(start, call.callee).into_iter().flatten().map(|(callee, _)| callee).collect();
        }
        let classes = [Class::File, Class::Program, Class::Procedure, Class::DataArea, Class::Command];
        let mut found: Vec<Handle> = classes.iter().map(|&class| self.lookup.find(class, name.into()).handle).collect();
        found.retain(|handle| handle.standing != Standing::Missing && handle.id != self.object.id);
        found.dedup();
        found
    }
}

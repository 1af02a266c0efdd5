//! Collects what is found in a member that defines one object.

use super::Outcome;
use super::syntax::{Joined, Reader};
use crate::domain::{ObjectKind, Span};
use crate::lang::Input;
use crate::lang::form::{Action, Definition, Parsed, PhraseKind, Phrases, Problem, Statement};

pub struct Member {
    pub definition: Definition,
    pub phrases: Phrases,
    pub problems: Vec<Problem>,
    pub code_lines: u32,
}

impl Member {
    pub fn new(input: Input, kind: ObjectKind) -> Member {
        let lines = memchr::memchr_iter(b'\n', input.text.trim_ascii_end().as_bytes()).count() + 1;
        let definition = Definition::new(input.name, kind, Span::new(1, u32::try_from(lines).unwrap_or(u32::MAX)));
        Member { definition, phrases: Phrases::default(), problems: Vec::new(), code_lines: 0 }
    }

    /// Hands each CL statement to `read`. One that fails is a problem, and the next is read.
    pub fn read_statements(&mut self, text: &str, mut read: impl FnMut(&mut Member, &Joined) -> Outcome) {
        let mut reader = Reader::new(text);
        while let Some(joined) = reader.read(|line, comment| self.phrases.push(PhraseKind::Comment, line, comment)) {
            let outcome = read(self, joined);
            self.report(joined.span, outcome);
        }
        self.code_lines = reader.code_lines;
    }

    pub fn push(&mut self, span: Span, action: Action) {
        self.definition.body.push(Statement { span, action });
    }

    pub fn extend(&mut self, span: Span, actions: impl IntoIterator<Item = Action>) {
        self.definition.body.extend(actions.into_iter().map(|action| Statement { span, action }));
    }

    pub fn report(&mut self, span: Span, outcome: Outcome) {
        if let Err(message) = outcome {
            self.problems.push(Problem { span, message });
        }
    }

    pub fn finish(self) -> Parsed {
        let Member { definition, phrases, problems, code_lines } = self;
        Parsed { definitions: vec![definition], phrases, problems, code_lines }
    }
}

//! COBOL, OPM and ILE.
//!
//! `scan` turns lines into tokens. One [`Parser`] then reads each program's `declarations` and
//! its `procedure`, and `names` says which data item a name means.

mod copy;
mod declarations;
mod names;
mod procedure;
mod scan;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashSet;

use super::form::{Action, Definition, Parsed, Problem, RoutineKind, Statement};
use super::{Input, sql};
use crate::domain::{Name, ObjectKind, Span};
use declarations::{Environment, Files};
use names::Items;
use procedure::{Block, Paragraphs};
use scan::{Kind, Tokens};

/// Why one statement or entry could not be read.
type Fault = String;

const DEEPEST: usize = 200;

struct Parser<'a> {
    tokens: Tokens<'a>,
    parsed: Parsed,
    body: Vec<Statement>,
    /// The programs after the first, which a CALL reaches without leaving the member.
    nested: FxHashSet<Name>,
    environment: Environment<'a>,
    files: Files<'a>,
    items: Items<'a>,
    paragraphs: Paragraphs<'a>,
    blocks: Vec<Block<'a>>,
    /// The label that a NEXT SENTENCE in this sentence goes to.
    next_sentence: Option<Name>,
}

pub fn parse(input: Input) -> Parsed {
    let mut parsed = Parsed::default();
    let upper = input.text.to_ascii_uppercase();
    let tokens = scan::tokens(input.text, &upper, &mut parsed);
    let programs = tokens.program_names();
    let whole = !programs.is_empty()
        || tokens.all().windows(2).any(|pair| pair[0].text == "PROCEDURE" && pair[1].text == "DIVISION");

    let kind = if whole && !input.copy_member { ObjectKind::Program } else { ObjectKind::CopyMember };
    let mut definition = Definition::new(input.name, kind, Span::new(1, tokens.last_line()));
    if kind == ObjectKind::Program {
        definition.exports.extend(programs.first());
    }
    let mut parser = Parser {
        tokens,
        parsed,
        body: Vec::new(),
        nested: programs.iter().skip(1).copied().collect(),
        environment: Environment::default(),
        files: Files::default(),
        items: Items::default(),
        paragraphs: Paragraphs::default(),
        blocks: Vec::new(),
        next_sentence: None,
    };
    parser.program();
    let mut names = programs.iter().skip(1).copied();
    while parser.tokens.peek().kind != Kind::End {
        parser.nested_program(names.next().unwrap_or_default());
    }
    parser.finish_files(kind);

    let Parser { mut parsed, body, .. } = parser;
    definition.body = body;
    parsed.definitions.push(definition);
    parsed.problems.sort_by_key(|problem| problem.span);
    parsed.problems.dedup_by_key(|problem| problem.span);
    parsed
}

impl Parser<'_> {
    fn program(&mut self) {
        self.declarations();
        self.procedure_division();
    }

    /// It has its own variables and files, as a procedure does.
    fn nested_program(&mut self, name: Name) {
        self.emit_at(Span::line(self.tokens.peek().line), Action::Routine(name, RoutineKind::Procedure));
        self.program();
        self.emit(Action::EndRoutine);
    }

    /// Reads one statement or entry, and gives its span to all that it emits.
    /// If it fails, `recover` skips the rest of it.
    fn attempt(&mut self, read: impl FnOnce(&mut Self) -> Result<(), Fault>, recover: impl FnOnce(&mut Self)) {
        let (start, first_line, emitted) = (self.tokens.position(), self.tokens.peek().line, self.body.len());
        let result = read(self);
        if result.is_err() {
            if self.tokens.position() == start {
                self.tokens.next();
            }
            recover(self);
        }
        let span = self.tokens.span_from(first_line);
        self.body[emitted..].iter_mut().for_each(|statement| statement.span = span);
        if let Err(message) = result {
            self.parsed.problems.push(Problem { span, message });
        }
    }

    fn embedded_sql(&mut self) {
        let token = self.tokens.next();
        if let Kind::Sql(index) = token.kind {
            match sql::embedded(self.tokens.sql(index), token.line, sql::Host::Cobol) {
                Ok(statements) => self.body.extend(statements),
                Err(problem) => self.parsed.problems.push(problem),
            }
        }
        self.tokens.eat("END-EXEC");
    }

    /// On the line of the last token read.
    fn emit(&mut self, action: Action) {
        self.emit_at(Span::line(self.tokens.previous_line()), action);
    }

    fn emit_at(&mut self, span: Span, action: Action) {
        self.body.push(Statement { span, action });
    }
}

fn too_deep() -> Fault {
    format!("nested more than {DEEPEST} levels deep")
}

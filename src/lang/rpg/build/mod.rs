//! Gives each statement its meaning, whichever dialect and form it was written in,
//! and gathers the results into the member's one definition.

mod arrays;
mod assignments;
mod attributes;
mod blocks;
mod declarations;
mod files;
mod lists;
mod operations;
mod procedures;
mod structures;
mod variables;

pub use attributes::starts_with_data_keyword;
pub use declarations::{Declaration, Declared};
pub use files::FileEntries;
pub use operations::Operation;

use super::Outcome;
use super::syntax::expression::expression;
use super::syntax::words::{arguments, each_keyword};
use crate::domain::{Class, Name, ObjectKind, RefKind, Span};
use crate::lang::Input;
use crate::lang::form::{Action, Definition, Expr, Parsed, PhraseKind, Problem, Refer, Statement};

/// How deep blocks, conditions and data structures may nest.
const DEEPEST: usize = 200;

#[derive(Default)]
pub struct Member {
    /// The lines of the statement now being built.
    pub span: Span,
    parsed: Parsed,
    body: Vec<Statement>,
    blocks: blocks::Blocks,
    group: Option<declarations::Group>,
    files: files::Files,
    arrays: arrays::Arrays,
    /// Those since the last statement that was not an assignment.
    moves: Vec<assignments::Move>,
    lists: lists::Lists,
    procedures: procedures::Procedures,
    /// Worked out when the first DEFINE of a data area needs it.
    globals: Option<variables::Globals>,
    widths: rustc_hash::FxHashMap<(Name, Name), u32>,
    no_main: bool,
    /// It has something to run, and so is more than declarations for others to copy.
    runs: bool,
}

impl Member {
    pub fn control_options(&mut self, keywords: &str) -> Outcome {
        each_keyword(keywords, |keyword, values| {
            self.no_main |= keyword == "NOMAIN";
            if keyword == "MAIN" {
                // There is no cycle: the program is one call of this procedure.
                self.emit(Action::Evaluate(expression(values)?));
                self.emit(Action::Return(Expr::default()));
            }
            if keyword == "BNDDIR" {
                for directory in arguments(values) {
                    let refer = Refer::new(RefKind::Bind, Class::BindingDirectory, expression(directory)?);
                    self.emit(Action::Refer(Box::new(refer)));
                }
            }
            Ok(())
        })
    }

    pub fn sql(&mut self, statements: Result<Vec<Statement>, Problem>) {
        // EXEC SQL INCLUDE may supply the rest of a declaration.
        if !matches!(statements.as_deref(), Ok([Statement { action: Action::Include(_), .. }])) {
            self.begin_calculation();
        }
        match statements {
            Ok(statements) => self.body.extend(statements),
            Err(problem) => self.parsed.problems.push(problem),
        }
    }

    pub fn phrase(&mut self, kind: PhraseKind, line: u32, text: &str) {
        self.parsed.phrases.push(kind, line, text);
    }

    pub fn count_code_line(&mut self) {
        self.parsed.code_lines += 1;
    }

    /// A failure becomes a problem with the current statement.
    pub fn report(&mut self, outcome: Outcome) {
        if let Err(message) = outcome {
            self.problem_at(self.span, message);
        }
    }

    pub fn problem_at(&mut self, span: Span, message: String) {
        self.parsed.problems.push(Problem { span, message });
    }

    pub fn finish(mut self, input: Input, lines: u32) -> Parsed {
        self.span = Span::line(lines.max(1));
        self.close_group();
        self.close_blocks();
        self.expand_lists();
        self.fill_arrays();
        let kind = match (input.copy_member || !self.runs, self.no_main) {
            (true, _) => ObjectKind::CopyMember,
            (false, true) => ObjectKind::Module,
            (false, false) => ObjectKind::Program,
        };
        let mut definition = Definition::new(input.name, kind, Span::new(1, self.span.last));
        definition.exports = self.exports();
        definition.widths = self.widths;
        definition.body = self.body;
        self.parsed.definitions.push(definition);
        self.parsed.problems.sort_by_key(|problem| problem.span);
        self.parsed
    }

    fn emit(&mut self, action: Action) {
        self.body.push(Statement { span: self.span, action });
    }

    fn begin_calculation(&mut self) {
        self.interrupt_group();
        self.runs = true;
    }
}

fn too_deep() -> String {
    format!("nested more than {DEEPEST} levels deep")
}

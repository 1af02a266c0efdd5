//! Db2 for i SQL: a member of its own, or one statement from inside another language.
//!
//! `lexer` cuts text into tokens and `parser` walks them. `statement` picks the grammar for each
//! statement: `query` for those that touch rows, `ddl` for objects, `control` for a routine's logic.

mod control;
mod ddl;
mod expr;
pub mod lexer;
mod names;
mod parser;
mod query;
mod recovery;
mod statement;
#[cfg(test)]
mod tests;

use super::Input;
use super::form::{Parsed, Problem, Statement};
use parser::Parser;

pub fn parse(input: Input) -> Parsed {
    let upper = input.text.to_ascii_uppercase();
    let mut parser = Parser::new(input.text, &upper, 1, Host::None);
    parser.defines_objects = true;
    while !parser.at_end_of_text() {
        parser.statement_or_problem();
    }
    parser.note_comments();
    let code_lines = parser.code_lines();
    let definitions = parser.objects.into_definitions(input.name, parser.body);
    Parsed { definitions, phrases: parser.phrases, problems: parser.problems, code_lines }
}

/// One statement from inside another language, without EXEC SQL or its terminator.
/// `text` starts on `first_line` and has a `\n` for each line of the member that it spans.
pub fn embedded(text: &str, first_line: u32, host: Host) -> Result<Vec<Statement>, Problem> {
    let upper = text.to_ascii_uppercase();
    let mut parser = Parser::new(text, &upper, first_line, host);
    let outcome = parser.statement().and_then(|()| {
        parser.eat(";");
        if parser.at_end_of_text() { Ok(()) } else { Err(parser.unexpected()) }
    });
    match outcome.err().or(parser.problems.pop()) {
        Some(problem) => Err(Problem { span: parser.whole_span(), ..problem }),
        None => Ok(parser.body),
    }
}

/// The language around an embedded statement, which decides how host variables are spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Rpg,
    /// Names may hold hyphens.
    Cobol,
    /// A string run by RUNSQL or PREPARE.
    None,
}

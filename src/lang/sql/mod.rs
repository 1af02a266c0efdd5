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
mod reserved;
mod statement;
#[cfg(test)]
mod tests;

use super::Input;
use super::form::{Action, Outline, Parsed, Problem, Statement};
use parser::Parser;
pub use reserved::is_reserved;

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

/// One statement, for review. Gives no outline for one that touches no rows itself, such as CREATE.
/// A fault comes with the bytes of the token at which it was met.
pub fn outline(text: &str) -> Result<Option<Outline>, (Problem, std::ops::Range<usize>)> {
    let upper = text.to_ascii_uppercase();
    // Host variables may be spelt as any language spells them.
    let mut parser = Parser::new(text, &upper, 1, Host::Cobol);
    let touches_rows = match parser.peek() {
        "SELECT" | "WITH" | "VALUES" | "(" | "INSERT" | "UPDATE" | "DELETE" | "MERGE" | "TRUNCATE" => true,
        "DECLARE" => parser.ahead(1) != "GLOBAL",
        word => matches!(word, "SET" | "CALL"),
    };
    if touches_rows {
        parser.outline = Some(Box::default());
    } else if matches!(parser.peek(), "CREATE" | "BEGIN") {
        parser = Parser::new(text, &upper, 1, Host::None);
    }
    let outcome = if parser.at_end_of_statement() { Err(parser.expected("a statement")) } else { parser.statement() };
    let outcome = outcome.and_then(|()| parser.end_of_statement()).and_then(|()| {
        parser.eat(";");
        if parser.at_end_of_text() { Ok(()) } else { Err(parser.expected("only one statement")) }
    });
    outcome.map_err(|problem| (problem, parser.token().offset..parser.token().end()))?;
    let query = parser.body.into_iter().find_map(|statement| match statement.action {
        Action::Sql(query) => Some(*query),
        _ => None,
    });
    Ok(parser.outline.zip(query).map(|(outline, query)| Outline { query, ..*outline }))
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

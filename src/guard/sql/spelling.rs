//! Cuts a statement into tokens that every reader would agree on, and spells them out again.

use super::Dialect;
use crate::guard::{Refusal, is_plain, require};
use crate::lang::sql::Host;
use crate::lang::sql::lexer::{Kind, Lexer, Token};

/// Without comments, and without the one semicolon that may end it.
pub fn tokens(text: &str, dialect: Dialect) -> Result<Vec<Token<'_>>, Refusal> {
    let mut tokens: Vec<Token> = Vec::new();
    for mut token in Lexer::new(text, 1, Host::None) {
        let touching = tokens.last().filter(|last| last.end() == token.offset);
        if dialect == Dialect::Any {
            check_portable(token, touching)?;
        }
        // The type after the two colons of a cast.
        if token.kind == Kind::Variable && dialect == Dialect::Any && touching.is_some_and(|last| last.text == ":") {
            tokens.push(Token { kind: Kind::Symbol, text: &token.text[..1], ..token });
            token = Token { kind: Kind::Word, text: &token.text[1..], offset: token.offset + 1, ..token };
        }
        let fault = match token.kind {
            Kind::Comment => continue,
            Kind::Unclosed => Some("a quote or a comment is never closed"),
            Kind::Command => Some("a CL command is not a query"),
            Kind::Variable | Kind::Indicator => Some("a host variable has no value here: write the value itself"),
            Kind::Word if !token.text.chars().all(is_plain) => {
                Some("a name holds a character that needs double quotes")
            }
            Kind::Symbol if ["{", "}"].contains(&token.text) => {
                Some("a driver reads braces as an escape, such as a call")
            }
            _ => None,
        };
        fault.map_or(Ok(()), |why| Err(Refusal(format!("{why} (line {})", token.span.first))))?;
        tokens.push(token);
    }
    tokens.pop_if(|last| last.text == ";");
    require(tokens.iter().all(|token| token.text != ";"), || "there is more than one statement".into())?;
    Ok(tokens)
}

fn check_portable(token: Token, touching: Option<&Token>) -> Result<(), Refusal> {
    let text = token.text;
    let what = match token.kind {
        Kind::Comment if text.starts_with("/*") && text[2..].contains("/*") => "a nested comment",
        Kind::Comment if text.starts_with("/*!") || text.starts_with("/*M!") => "a comment that starts with !",
        Kind::Comment if text.starts_with("--") && text[2..].starts_with(|c: char| !c.is_whitespace()) => {
            "-- with no blank after it"
        }
        Kind::Text | Kind::Hex | Kind::Delimited if text.contains('\\') => "a backslash between quotes",
        Kind::Text | Kind::Hex | Kind::Delimited
            if touching.is_some_and(|last| last.kind == Kind::Word || last.text == "&") =>
        {
            "a quote with a prefix"
        }
        Kind::Word if text.starts_with('$') || text.contains(['#', '@']) => "#, @ or a leading $ in a name",
        Kind::Symbol if ["`", "[", "]", "\\"].contains(&text) => "a backtick, a bracket or a backslash",
        _ => return Ok(()),
    };
    Err(Refusal(format!("databases differ in how they read {what} (line {})", token.span.first)))
}

/// A blank parts any two words, numbers or strings, so that the database cuts where the guard did.
/// A plus sign follows each slash in `divisions`, so that it cannot be read as a library's.
pub fn rebuild(tokens: &[Token], divisions: &[usize]) -> String {
    let mut text = String::new();
    for (at, token) in tokens.iter().enumerate() {
        let before = at.checked_sub(1).map(|before| &tokens[before]);
        if before
            .is_some_and(|last| last.end() < token.offset || last.kind != Kind::Symbol && token.kind != Kind::Symbol)
        {
            text.push(' ');
        }
        text += token.text;
        if divisions.contains(&at) {
            text += " +";
        }
    }
    text
}

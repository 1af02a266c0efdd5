//! Lets one query through, if it can only read. It works on tokens and needs no grammar, so
//! that no statement is allowed for having been misunderstood.

mod calls;
mod fields;
mod spelling;

use super::{Author, Policy, Refusal, check_text, is_listed, require};
use crate::lang::sql::lexer::{Kind, Token};

const WORDS: &str = include_str!("words.txt");

/// Sequences of words that change data, hold locks or reach another database.
const PHRASES: &[(&[&str], &str)] = &[
    (&["NEXT", "VALUE"], "advances a sequence"),
    (&["FINAL", "TABLE"], "changes data"),
    (&["OLD", "TABLE"], "changes data"),
    (&["NEW", "TABLE"], "changes data"),
    (&["REMOTE", "TABLE"], "reaches another database"),
    (&["WITH", "RS"], "holds locks"),
    (&["WITH", "RR"], "holds locks"),
    (&["WITH", "ALL"], "holds locks"),
    (&["KEEP", "LOCKS"], "holds locks"),
    (&["AND", "KEEP"], "holds locks"),
    (&["WITH", "REPEATABLE"], "holds locks"),
    (&["ROWS", "FROM", "("], "hides which functions give the rows"),
    (&["FOR", "SHARE"], "holds locks"),
    (&["FOR", "KEY", "SHARE"], "holds locks"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Db2,
    /// Any ODBC source. What dialects read differently is refused.
    Any,
}

/// A query that passed, without its comments and its semicolon.
#[derive(Clone, Debug)]
pub struct Query(String);

impl Query {
    pub fn text(&self) -> &str {
        &self.0
    }
}

pub fn query(text: &str, dialect: Dialect, author: Author, policy: &Policy) -> Result<Query, Refusal> {
    check_text(text, policy)?;
    let tokens = Tokens(spelling::tokens(text, dialect)?);
    let first = (0..tokens.0.len()).find(|&at| !tokens.is(at, "(")).ok_or(Refusal("there is no statement".into()))?;
    require(tokens.is_any(first, &["SELECT", "WITH", "VALUES"]), || {
        format!("only a query is sent (SELECT, WITH or VALUES), and this starts with {}", tokens.0[first].text)
    })?;
    (0..tokens.0.len()).try_for_each(|at| check_word(&tokens, at, dialect))?;
    let divisions = calls::check(&tokens, dialect, author, policy)?;
    let text = spelling::rebuild(&tokens.0, &divisions);
    // PostgreSQL's driver fetches a SELECT in parts, and would hold all that VALUES gives in memory.
    let needs_select = dialect == Dialect::Any && tokens.is(first, "VALUES");
    Ok(Query(if needs_select { format!("SELECT * FROM ({text}) V") } else { text }))
}

fn check_word(tokens: &Tokens, at: usize, dialect: Dialect) -> Result<(), Refusal> {
    let Some(name) = tokens.name(at) else { return Ok(()) };
    require(!is_listed(WORDS, "calls out", &name), || format!("{name} contacts a service outside the system"))?;
    if tokens.0[at].kind != Kind::Word {
        return require(name != "NEXTVAL", || "NEXTVAL advances a sequence".into());
    }
    let writes =
        is_listed(WORDS, "writes", &name) || dialect == Dialect::Any && is_listed(WORDS, "other writes", &name);
    let is_function = ["INSERT", "TRUNCATE"].contains(&&*name) && tokens.is(at + 1, "(");
    require(!writes || is_function, || {
        format!("{name} can change data or take locks; if it is a column's name, put it in double quotes")
    })?;
    let phrase = PHRASES.iter().find(|(words, _)| words.iter().zip(at..).all(|(word, at)| tokens.is(at, word)));
    phrase.map_or(Ok(()), |(words, why)| Err(Refusal(format!("{} {why}", words.join(" ")))))
}

/// A position before the first or after the last is no token.
struct Tokens<'a>(Vec<Token<'a>>);

impl Tokens<'_> {
    /// A keyword or a symbol: quotes are part of a token's text.
    fn is(&self, at: usize, word: &str) -> bool {
        self.0.get(at).is_some_and(|token| token.text.eq_ignore_ascii_case(word))
    }

    fn is_any(&self, at: usize, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(at, word))
    }

    /// As the database reads it: `qcmdexc` and `"QCMDEXC "` are one name.
    fn name(&self, at: usize) -> Option<String> {
        self.0.get(at).and_then(|token| match token.kind {
            Kind::Word => Some(token.text.to_ascii_uppercase()),
            Kind::Delimited => Some(token.unquoted().trim_end().into()),
            _ => None,
        })
    }
}

//! Parameter values as expressions, and as the names of objects.

use super::syntax::Value;
use crate::domain::{HOLE, Literal, Name, is_name_char};
use crate::lang::form::{Expr, Op, Term};

pub fn expression(value: Value) -> Expr {
    terms(value.as_str(), &[Term::Op(Op::Arithmetic)])
}

/// The object that a value names, or that a list such as `(FILE MEMBER)` starts with.
/// `None` for a special value such as `*NONE` or `*LDA`. A generic name ends in a hole.
pub fn object(value: Value) -> Option<Expr> {
    let value = head(value);
    let text = value.as_str();
    if value.unqualified().is("*ALL") {
        return Some(unknown());
    }
    if value.unqualified().as_str().starts_with('*') {
        return None;
    }
    if text.contains(['&', '\'', '%', '(', ' ']) {
        return Some(terms(text, &qualifier()));
    }
    Some(Expr::of(match text.strip_suffix('*') {
        Some(start) => word(&format!("{start}{HOLE}")),
        None => word(text),
    }))
}

/// The same, but a generic name or `*ALL` stays as it is written.
pub fn objects(value: Value) -> Option<Expr> {
    let text = head(value).as_str();
    let (library, name) = text.rsplit_once('/').unwrap_or(("", text));
    let is_generic = name.strip_suffix('*').is_some_and(|start| start.chars().all(is_name_char));
    if !is_generic && !name.eq_ignore_ascii_case("*ALL") {
        return object(value);
    }
    Some(match library {
        "" => Expr::of(word(name)),
        _ => [&terms(library, &[])[..], &qualifier(), &[word(name)]].concat().into(),
    })
}

/// An object in a library that another parameter names.
pub fn in_library(library: Value, name: &Expr) -> Expr {
    object(library).map_or_else(|| name.clone(), |library| [&library[..], &qualifier(), name].concat().into())
}

/// Something that is only known at run time.
pub fn unknown() -> Expr {
    Expr::text(Value::UNKNOWN.as_str())
}

/// The string that a value makes, with a hole for each part that is not a literal.
pub fn template(value: Value) -> String {
    let mut text = String::new();
    // For each open parenthesis, whether it is inside the arguments of a function.
    let mut hidden = vec![false];
    let mut after_function = false;
    for term in expression(value).iter() {
        let in_function = hidden.last() == Some(&true);
        match term {
            Term::Op(Op::Open) => hidden.push(in_function || after_function),
            Term::Op(Op::Close) => drop(hidden.pop()),
            _ if in_function => {}
            Term::Text(part) | Term::Number(part) => text.push_str(part),
            Term::Op(Op::Plus) => {}
            Term::Op(Op::PlusBlank) => text.push(' '),
            _ => text.push(HOLE),
        }
        after_function = matches!(term, Term::Builtin(_));
    }
    text
}

/// The first item of a list, or all of a value that joins strings.
fn head(value: Value) -> Value {
    let mut items = value.items();
    let Some(first) = items.next() else { return value };
    let joins = |item: Value| matches!(operator(item.as_str()), Some((Op::Plus | Op::PlusBlank, _)));
    if items.next().is_some_and(joins) { value } else { first }
}

fn qualifier() -> [Term; 3] {
    [Term::Op(Op::Plus), Term::Text(Literal::from("/")), Term::Op(Op::Plus)]
}

/// `slash` is what a `/` stands for: a division, or the join between library and name.
fn terms(text: &str, slash: &[Term]) -> Expr {
    let mut terms = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix('/') {
            terms.extend_from_slice(slash);
            rest = after.trim_ascii_start();
            continue;
        }
        let after_operand = terms.last().is_some_and(ends_operand);
        let (term, length) = term(rest, after_operand);
        // Only a blank stands between the arguments of a function.
        if after_operand && !matches!(term, Term::Op(op) if op != Op::Open) {
            terms.push(Term::Op(Op::Comma));
        }
        terms.push(term);
        rest = rest[length..].trim_ascii_start();
    }
    terms.into()
}

fn ends_operand(term: &Term) -> bool {
    matches!(term, Term::Name(_) | Term::Text(_) | Term::Number(_) | Term::Special(_) | Term::Op(Op::Close))
}

/// The term that `text` starts with, and its length.
fn term(text: &str, after_operand: bool) -> (Term, usize) {
    let marked = || &text[..1 + word_length(&text[1..])];
    match text.as_bytes() {
        [b'\'', ..] => {
            let length = string_length(text);
            let inner = text[1..length].strip_suffix('\'').unwrap_or_default();
            let literal = if inner.contains('\'') { Literal::from(&inner.replace("''", "'")) } else { inner.into() };
            (Term::Text(literal), length)
        }
        [b'X' | b'x', b'\'', ..] => {
            let length = 1 + string_length(&text[1..]);
            (Term::Special(Name::new(&text[..length])), length)
        }
        [b'&', ..] if text[1..].starts_with(is_name_char) => (Term::Name(Name::new(marked())), marked().len()),
        [b'%', ..] => (Term::Builtin(Name::new(marked())), marked().len()),
        [b'+' | b'-', b'0'..=b'9', ..] if !after_operand => (Term::Number(marked().into()), marked().len()),
        _ if let Some((op, length)) = operator(text) => (Term::Op(op), length),
        [b'*', next, ..] if next.is_ascii_alphabetic() => {
            let null = marked().eq_ignore_ascii_case("*NULL");
            (if null { Term::Special(Name::new("*NULL")) } else { word(marked()) }, marked().len())
        }
        _ => match &text[..word_length(text)] {
            "" => (Term::Op(Op::Arithmetic), text.ceil_char_boundary(1)),
            number if number.bytes().all(|b| matches!(b, b'0'..=b'9' | b'.' | b',')) => {
                (Term::Number(number.into()), number.len())
            }
            other => (word(other), other.len()),
        },
    }
}

/// An unquoted word is a string in upper case.
fn word(text: &str) -> Term {
    Term::Text(Name::new(text).as_str().into())
}

fn word_length(text: &str) -> usize {
    text.find(|c| !(is_name_char(c) || c == '.' || c == ',') || c == '¦').unwrap_or(text.len())
}

fn string_length(text: &str) -> usize {
    let mut end = 0;
    while text[end..].starts_with('\'') {
        end = text[end + 1..].find('\'').map_or(text.len(), |at| end + at + 2);
    }
    end
}

/// The operator that `text` starts with, and its length.
/// `|` turns into `!` or `¦`, and `¬` into `^`, from one code page to the next.
fn operator(text: &str) -> Option<(Op, usize)> {
    use Op::*;
    #[rustfmt::skip]
    const WORDS: &[(&str, Op)] = &[
        ("EQ", Equal), ("NE", NotEqual), ("CAT", Plus), ("TCAT", Plus), ("BCAT", PlusBlank), ("AND", And), ("OR", Or),
        ("NOT", Not), ("GT", Greater), ("LT", Less), ("GE", GreaterOrEqual), ("LE", LessOrEqual),
        ("NG", LessOrEqual), ("NL", GreaterOrEqual),
    ];
    if let Some(rest) = text.strip_prefix('*') {
        let word = &rest[..word_length(rest)];
        return WORDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, op)| (op, 1 + word.len()));
    }
    let mut symbols = text.chars().map(|c| match c {
        '!' | '¦' => '|',
        '^' => '¬',
        c => c,
    });
    let (op, symbols) = match (symbols.next()?, symbols.next()) {
        ('|', Some('|' | '<')) => (Plus, 2),
        ('|', Some('>')) => (PlusBlank, 2),
        ('¬', Some('=')) => (NotEqual, 2),
        ('>', Some('=')) | ('¬', Some('<')) => (GreaterOrEqual, 2),
        ('<', Some('=')) | ('¬', Some('>')) => (LessOrEqual, 2),
        ('(', _) => (Open, 1),
        (')', _) => (Close, 1),
        ('=', _) => (Equal, 1),
        ('>', _) => (Greater, 1),
        ('<', _) => (Less, 1),
        ('+', _) => (Plus, 1),
        ('&', _) => (And, 1),
        ('|', _) => (Or, 1),
        ('¬', _) => (Not, 1),
        _ => return None,
    };
    Some((op, text.chars().take(symbols).map(char::len_utf8).sum()))
}

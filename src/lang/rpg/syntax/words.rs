//! Cuts text into names, literals, keywords and their arguments, without copying it.

use std::borrow::Cow;
use std::ops::Deref;

use crate::domain::{Name, is_name_char};
use crate::lang::rpg::Outcome;

/// A word in upper case, on the stack, to match against the language's own words.
#[derive(Clone, Copy, Default)]
pub struct Upper {
    bytes: [u8; 16],
    length: usize,
}

/// A word too long to be one of the language's own becomes `?`.
pub fn upper(word: &str) -> Upper {
    let mut bytes = [0; 16];
    let word = if word.len() <= bytes.len() { word } else { "?" };
    bytes[..word.len()].copy_from_slice(word.as_bytes());
    bytes.make_ascii_uppercase();
    Upper { bytes, length: word.len() }
}

impl Deref for Upper {
    type Target = str;

    fn deref(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }
}

/// The name that `text` starts with, which may be empty, and what follows it.
pub fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_name_char(c)).unwrap_or(text.len()))
}

/// Like [`split_name`], for a word that may hold hyphens or start with `*`: `DCL-DS`, `*N`.
pub fn split_word(text: &str) -> (&str, &str) {
    let start = usize::from(text.starts_with('*'));
    let length = text[start..].find(|c| c != '-' && !is_name_char(c));
    text.split_at(length.map_or(text.len(), |length| start + length))
}

/// What follows `word`, if `text` starts with it in any letter case.
pub fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = split_word(text.trim_ascii_start());
    first.eq_ignore_ascii_case(word).then_some(rest)
}

pub fn is_name(text: &str) -> bool {
    !text.is_empty() && split_name(text).1.is_empty()
}

/// The literal that `text` starts with, quotes included, and what follows it.
pub fn split_literal(text: &str) -> Outcome<(&str, &str)> {
    let mut end = 0;
    while text[end..].starts_with('\'') {
        end += 2 + text[end + 1..].find('\'').ok_or("a quote is not closed")?;
    }
    Ok(text.split_at(end))
}

/// The value of a literal. Anything else is returned as it is.
pub fn unquote(text: &str) -> Cow<'_, str> {
    match text.strip_prefix('\'').and_then(|text| text.strip_suffix('\'')) {
        Some(inner) if inner.contains('\'') => inner.replace("''", "'").into(),
        Some(inner) => inner.into(),
        None => text.into(),
    }
}

/// A name that may be written with or without quotes.
pub fn unquoted_name(text: &str) -> Name {
    Name::new(unquote(text).trim_ascii())
}

/// Where `wanted` first stands outside literals and parentheses.
pub fn find_outside(text: &str, wanted: u8) -> Option<usize> {
    let (mut depth, mut quoted) = (0_usize, false);
    text.bytes().position(|byte| {
        match byte {
            b'\'' => quoted = !quoted,
            _ if quoted => {}
            _ if byte == wanted && depth == 0 => return true,
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        false
    })
}

/// What is inside the parentheses that `text` starts with, and what follows them.
pub fn split_group(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('(')?;
    let end = find_outside(inside, b')')?;
    Some((inside[..end].trim_ascii(), &inside[end + 1..]))
}

/// Calls `visit` with each keyword in upper case and the text between its parentheses.
pub fn each_keyword<'a>(text: &'a str, mut visit: impl FnMut(&str, &'a str) -> Outcome) -> Outcome {
    let mut rest = text.trim_ascii_start();
    while let Some(first) = rest.chars().next() {
        let (word, after) = split_word(rest);
        if word.is_empty() {
            return Err(format!("unexpected {first} among keywords"));
        }
        let (mut arguments, mut after) = ("", after.trim_ascii_start());
        if after.starts_with('(') {
            (arguments, after) = split_group(after).ok_or("a parenthesis is not closed")?;
        }
        visit(&upper(word), arguments)?;
        rest = after.trim_ascii_start();
    }
    Ok(())
}

/// The parts of `a : b : c`.
pub fn arguments(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text).filter(|text| !text.is_empty());
    std::iter::from_fn(move || {
        let text = rest?;
        let end = find_outside(text, b':');
        rest = end.map(|end| &text[end + 1..]);
        Some(text[..end.unwrap_or(text.len())].trim_ascii())
    })
}

pub fn first_argument(text: &str) -> &str {
    arguments(text).next().unwrap_or_default()
}

/// Notes a keyword that may be given once. `/IF` and `/ELSE` inside a declaration can give it two
/// values, and only the member that copies it could say which holds.
pub fn set_once<'a>(slot: &mut Option<&'a str>, keyword: &str, value: &'a str) -> Outcome {
    let named = |text| arguments(text).last().map(unquoted_name);
    match slot.replace(value) {
        Some(earlier) if named(earlier) != named(value) => Err(format!("{keyword} has more than one value")),
        _ => Ok(()),
    }
}

//! One statement, cut into its label, command name and parameters.

use super::value::{Value, item_length};
use super::{Error, MAX_DEPTH, MAX_LENGTH, is_among, opens_comment};
use crate::domain::{HOLE, is_name_char};

/// Every part is a slice of the statement, in the letter case that it was written in.
#[derive(Clone, Debug)]
pub struct Command<'a> {
    /// A `?` before the command or a parameter lets a user fill it in before it runs.
    pub prompted: bool,
    pub library: Option<&'a str>,
    pub name: &'a str,
    /// In the order written, which puts the positional ones first.
    pub parameters: Vec<Parameter<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    /// `None` for a positional parameter.
    pub keyword: Option<&'a str>,
    /// Without the parentheses around it.
    pub value: Value<'a>,
    /// The statement from this parameter on.
    onward: &'a str,
}

/// Takes `LABEL:` off the front of a statement. Nothing need follow it.
pub fn split_label(statement: &str) -> (Option<&str>, &str) {
    let statement = statement.trim_ascii();
    let (label, rest) = split_name(statement);
    match rest.trim_ascii_start().strip_prefix(':') {
        Some(rest) if !label.is_empty() => (Some(label), rest.trim_ascii_start()),
        _ => (None, statement),
    }
}

impl<'a> Command<'a> {
    /// Reads a statement that has no label, comments or continuations left in it.
    pub fn parse(text: &'a str) -> Result<Command<'a>, Error> {
        let text = text.trim_ascii();
        let unprompted = text.strip_prefix('?');
        let text = unprompted.unwrap_or(text).trim_ascii_start();
        let (qualified, rest) = text.split_at(text.bytes().position(|b| b == b' ' || b == b'(').unwrap_or(text.len()));
        let (library, name) = match qualified.split_once('/') {
            Some((library, name)) => (Some(library), name),
            None => (None, qualified),
        };
        if !is_name(name) || library.is_some_and(|library| !is_name(library.trim_start_matches(['*', '&']))) {
            return Err(Error::NoCommand);
        }
        if text.len() > MAX_LENGTH {
            return Err(Error::TooLong);
        }
        check_nesting(rest)?;
        let mut command = Command { prompted: unprompted.is_some(), library, name, parameters: Vec::new() };
        command.read_parameters(rest.trim_ascii_start())?;
        Ok(command)
    }

    /// The value that a keyword is given, by name or by its place in the command's positional order.
    pub fn get(&self, keyword: &str, order: &[&str]) -> Option<Value<'a>> {
        let found = (0..self.parameters.len())
            .find(|&index| self.keyword(index, order).is_some_and(|other| other.eq_ignore_ascii_case(keyword)));
        found.map(|index| self.parameters[index].value).filter(|value| !value.is("") && !value.is("*N"))
    }

    /// A command in the last place of `order` may go without keyword and parentheses, and then
    /// takes the rest of the statement: `IF (&DONE) GOTO END`.
    pub fn trailing_command(&self, order: &[&str]) -> Option<&'a str> {
        let position = order.len().checked_sub(1)?;
        let mut leading = self.parameters.iter().take(position);
        let bare = self.parameters.get(position).filter(|parameter| {
            let named = parameter.keyword.is_some_and(|keyword| is_among(keyword, order));
            !named && !parameter.onward.starts_with('(') && leading.all(|parameter| parameter.keyword.is_none())
        });
        bare.map(|parameter| parameter.onward)
    }

    /// The keyword that one of `parameters` has or stands for.
    pub fn keyword<'k>(&self, index: usize, order: &[&'k str]) -> Option<&'k str>
    where
        'a: 'k,
    {
        match self.parameters.get(index)?.keyword {
            Some(keyword) => Some(keyword),
            None if self.parameters.iter().take(index.min(order.len())).any(|p| p.keyword.is_some()) => None,
            None => order.get(index).copied(),
        }
    }

    fn read_parameters(&mut self, mut rest: &'a str) -> Result<(), Error> {
        let mut after_keyword = false;
        while !rest.is_empty() {
            let onward = rest;
            let (item, after) = rest.split_at(item_length(rest));
            rest = after.trim_ascii_start();
            let unprompted =
                item.strip_prefix('?').map(|item| item.trim_start_matches(['?', '*', '<', '/', '-', '&', '%']));
            let (keyword, list) = split_name(unprompted.unwrap_or(item));
            if let Some(value) = Value::new(list).list().filter(|_| !keyword.is_empty()) {
                // An unknown part that runs into a keyword stands for whatever comes between parameters.
                let known = keyword.trim_start_matches(HOLE);
                if known.len() < keyword.len() {
                    self.parameters.push(Parameter { keyword: None, value: Value::UNKNOWN, onward });
                }
                self.prompted |= unprompted.is_some();
                self.parameters.push(Parameter { keyword: Some(known), value, onward });
                after_keyword = true;
            } else if after_keyword && !item.contains(HOLE) {
                return Err(Error::PositionalAfterKeyword);
            } else {
                let item = Value::new(item);
                self.parameters.push(Parameter { keyword: None, value: item.list().unwrap_or(item), onward });
            }
        }
        Ok(())
    }
}

fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_name_char(c) && c != '.').unwrap_or(text.len()))
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| is_name_char(c) && !c.is_ascii_digit())
        && split_name(text).1.is_empty()
        && (text.len() <= 10 || text.chars().count() <= 10)
}

/// Everything after this can rely on quotes and parentheses being paired.
fn check_nesting(text: &str) -> Result<(), Error> {
    let bytes = text.as_bytes();
    let (mut depth, mut quoted) = (0, false);
    for (at, byte) in bytes.iter().enumerate() {
        match byte {
            b'\'' => quoted = !quoted,
            _ if quoted => {}
            b'(' if depth == MAX_DEPTH => return Err(Error::TooDeep),
            b'(' => depth += 1,
            b')' => depth = depth.checked_sub(1).ok_or(Error::StrayParenthesis)?,
            b'/' if bytes.get(at + 1) == Some(&b'*') && opens_comment(bytes[..at].last(), bytes.get(at + 2)) => {
                return Err(Error::Comment);
            }
            _ => {}
        }
    }
    match (quoted, depth) {
        (true, _) => Err(Error::UnclosedQuote),
        (false, 0) => Ok(()),
        (false, _) => Err(Error::UnclosedParenthesis),
    }
}

//! The value of a parameter. Only the command knows whether it is a list, an expression or
//! another command, so it stays text until someone asks for it as one of those.

use std::borrow::Cow;

use crate::domain::is_name_char;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value<'a>(&'a str);

impl<'a> Value<'a> {
    /// Nothing but a [`HOLE`](crate::domain::HOLE).
    pub const UNKNOWN: Value<'static> = Value("\u{FFFC}");

    pub(super) fn new(text: &'a str) -> Value<'a> {
        Value(text.trim_ascii())
    }

    /// As it was written.
    pub fn as_str(self) -> &'a str {
        self.0
    }

    /// Whether it is this one word, in any letter case.
    pub fn is(self, word: &str) -> bool {
        self.0.eq_ignore_ascii_case(word)
    }

    /// The words, strings and lists that blanks separate. A list comes without its parentheses.
    pub fn items(self) -> impl Iterator<Item = Value<'a>> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let (item, after) = rest.split_at(item_length(rest));
            rest = after.trim_ascii_start();
            (!item.is_empty()).then(|| Value(item).list().unwrap_or(Value(item)))
        })
    }

    /// What is between the quotes, if it is one quoted string.
    pub fn string(self) -> Option<Cow<'a, str>> {
        let inner = self.0.strip_prefix('\'')?.strip_suffix('\'')?;
        if !inner.contains('\'') {
            return Some(Cow::Borrowed(inner));
        }
        inner.split("''").all(|part| !part.contains('\'')).then(|| Cow::Owned(inner.replace("''", "'")))
    }

    /// Its name with the `&`, if it is one variable.
    pub fn variable(self) -> Option<&'a str> {
        let name = self.0.strip_prefix('&')?;
        (!name.is_empty() && name.chars().all(is_name_char)).then_some(self.0)
    }

    /// The name without its library.
    pub fn unqualified(self) -> Value<'a> {
        self.0.rsplit_once('/').map_or(self, |(_, name)| Value(name))
    }

    /// What is between the parentheses, if this item is a list. `(A)/(B)` is a qualified name.
    pub(super) fn list(self) -> Option<Value<'a>> {
        let inner = self.0.strip_prefix('(')?.strip_suffix(')')?;
        (!inner.contains(")/") || length_until(self.0, |_| true) == self.0.len()).then(|| Value::new(inner))
    }
}

/// An item ends at a blank or with its closing parenthesis, unless a qualifier's slash follows.
pub(super) fn item_length(text: &str) -> usize {
    length_until(text, |after| after != Some(&b'/'))
}

fn length_until(text: &str, ends_before: impl Fn(Option<&u8>) -> bool) -> usize {
    let bytes = text.as_bytes();
    let (mut depth, mut quoted) = (0_usize, false);
    for (at, byte) in bytes.iter().enumerate() {
        match byte {
            b'\'' => quoted = !quoted,
            _ if quoted => {}
            b' ' if depth == 0 => return at,
            b'(' => depth += 1,
            b')' => {
                depth = depth.saturating_sub(1);
                if depth == 0 && ends_before(bytes.get(at + 1)) {
                    return at + 1;
                }
            }
            _ => {}
        }
    }
    text.len()
}

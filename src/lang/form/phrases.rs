//! The human language in a member, which is what a search in business words can match.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PhraseKind {
    /// Shown to users or describing data: screen text, field text, menu labels, messages.
    Label,
    /// The name of a procedure or paragraph in its own letter case, or a long SQL name.
    Identifier,
    Comment,
}

/// Kept in one buffer, because a large tree has a million comment lines.
#[derive(Debug, Default)]
pub struct Phrases {
    text: String,
    entries: Vec<(PhraseKind, u32, usize)>,
}

impl Phrases {
    /// Text without letters, such as a row of asterisks, is dropped.
    pub fn push(&mut self, kind: PhraseKind, line: u32, text: &str) {
        if text.bytes().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()) {
            self.text.push_str(text.trim_ascii());
            self.entries.push((kind, line, self.text.len()));
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (PhraseKind, u32, &str)> {
        let mut start = 0;
        self.entries.iter().map(move |&(kind, line, end)| {
            let text = &self.text[start..end];
            start = end;
            (kind, line, text)
        })
    }
}

//! How a guide writes text and citations in Markdown.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::Entry;
use crate::claim::Settler;
use crate::domain::Span;

const IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// Quoted lines this close together make one citation.
const NEAR: u32 = 12;
const LINK_LIMIT: usize = 3;

/// Lines of a file, as something to link to.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub path: String,
    pub span: Span,
}

impl Link {
    /// What a guide links to for an entry: a fact's first evidence, and all that prose rests on.
    pub fn all(entry: &Entry) -> Vec<Link> {
        let mut links: Vec<Link> = Vec::new();
        for quote in entry.evidence.iter().take(if entry.settled_by == Settler::Graph { 1 } else { usize::MAX }) {
            let span = quote.span();
            let is_near = |link: &&mut Link| {
                link.path == quote.path() && span.first <= link.span.last + NEAR && link.span.first <= span.last + NEAR
            };
            match links.iter_mut().find(is_near) {
                Some(link) => link.span = link.span.union(span),
                None => links.push(Link { path: quote.path().into(), span }),
            }
        }
        links.truncate(LINK_LIMIT);
        links
    }

    /// `(../QRPGLESRC/ORD100.RPGLE#L12-L14)`.
    pub fn target(&self) -> String {
        format!("({}#L{})", to_workspace(&self.path), self.span.to_string().replace('-', "-L"))
    }

    /// `ORD100:12-14`.
    pub fn label(&self) -> String {
        let member = self.path.rsplit('/').next().and_then(|file| file.split(['.', '-']).next()).unwrap_or_default();
        format!("{}:{}", escape(member), self.span)
    }

    /// `words` are already escaped.
    pub fn with(&self, words: &str) -> String {
        format!("[{words}]{}", self.target())
    }
}

impl std::fmt::Display for Link {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.with(&self.label()))
    }
}

/// The address of a workspace file, from the folder of guides.
pub fn to_workspace(path: &str) -> String {
    let beside = path.strip_prefix(super::FOLDER).and_then(|rest| rest.strip_prefix('/'));
    format!("{}{}", if beside.is_some() { "" } else { "../" }, utf8_percent_encode(beside.unwrap_or(path), IN_PATHS))
}

/// Keeps text from becoming markup, a link, a formula or a new table cell.
pub fn escape(text: &str) -> String {
    let chars: Vec<char> =
        text.split_whitespace().collect::<Vec<_>>().join(" ").chars().filter(|c| !c.is_control()).collect();
    let mut escaped = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let (before, after) = (index.checked_sub(1).map(|index| chars[index]), chars.get(index + 1).copied());
        let inside_word = before.is_some_and(char::is_alphanumeric) && after.is_some_and(char::is_alphanumeric);
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' => true,
            '_' => !inside_word,
            ':' => after == Some('/'),
            '.' => escaped.to_lowercase().ends_with("www"),
            '#' | '-' | '+' => index == 0,
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([c]));
    }
    escaped
}

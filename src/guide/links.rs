//! How a guide writes text and citations in Markdown.

use std::ops::Range;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{Entry, Quote};
use crate::claim::Settler;
use crate::domain::Span;

const IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// Quoted lines of one routine with this little code between them make one citation.
const NEAR: usize = 12;
const LINK_LIMIT: usize = 3;

/// Lines of a file, as something to link to.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub path: String,
    pub span: Span,
}

/// A link to lines, as it stands in a line of a guide.
pub struct Cited<'a> {
    pub link: Link,
    pub label: &'a str,
    /// The text between it and the link before.
    pub lead: &'a str,
    range: Range<usize>,
}

impl Link {
    /// What a guide links to for an entry: a fact's first evidence, and all that prose rests on.
    /// Comments and blank lines have no say in the grouping, so links stay one for one when lines move.
    pub fn all(entry: &Entry) -> Vec<Link> {
        let mut links: Vec<(&Quote, Link)> = Vec::new();
        for quote in entry.evidence.iter().take(if entry.settled_by == Settler::Graph { 1 } else { usize::MAX }) {
            let is_near = |(first, _): &&mut (&Quote, Link)| {
                (first.path(), &first.routine) == (quote.path(), &quote.routine)
                    && first.step.abs_diff(quote.step) <= NEAR
            };
            match links.iter_mut().find(is_near) {
                Some((_, link)) => link.span = link.span.union(quote.span()),
                None => links.push((quote, Link { path: quote.path().into(), span: quote.span() })),
            }
        }
        links.into_iter().map(|(_, link)| link).take(LINK_LIMIT).collect()
    }

    /// The line, with each link to lines replaced by what `replace` gives for it, if anything.
    pub fn rewrite(line: &str, replace: impl Fn(&Cited) -> Option<String>) -> String {
        let (mut rewritten, mut end) = (String::new(), 0);
        for cited in Cited::all(line) {
            rewritten.extend([cited.lead, replace(&cited).as_deref().unwrap_or(&line[cited.range.clone()])]);
            end = cited.range.end;
        }
        rewritten + &line[end..]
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

impl Cited<'_> {
    pub fn all(line: &str) -> Vec<Cited<'_>> {
        let mut all: Vec<Cited> = Vec::new();
        for (middle, joint) in line.match_indices("](../") {
            let from = all.last().map_or(0, |last| last.range.end);
            let parsed = || {
                let before = line.get(from..middle)?;
                let (open, _) = before.rmatch_indices('[').find(|(at, _)| !before[..*at].ends_with('\\'))?;
                let (address, _) = line[middle + joint.len()..].split_once(')')?;
                let (path, lines) = address.split_once("#L")?;
                let (first, last) = lines.split_once("-L").unwrap_or((lines, lines));
                let span = Span::new(first.parse().ok()?, last.parse().ok()?);
                Some(Cited {
                    link: Link { path: percent_decode_str(path).decode_utf8_lossy().into(), span },
                    label: &before[open + 1..],
                    lead: &before[..open],
                    range: from + open..middle + joint.len() + address.len() + 1,
                })
            };
            all.extend(parsed());
        }
        all
    }

    /// Whether its label only says where it leads.
    pub fn is_place(&self) -> bool {
        let is_lines =
            |lines: &str| !lines.is_empty() && lines.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        self.label == escape(&self.link.path) || self.label.rsplit_once(':').is_some_and(|(_, lines)| is_lines(lines))
    }

    /// The same link, to other lines.
    pub fn moved(&self, to: &Link) -> String {
        match self.label {
            label if label == self.link.label() => to.to_string(),
            label if label == escape(&self.link.path) => to.with(&escape(&to.path)),
            label => to.with(label),
        }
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

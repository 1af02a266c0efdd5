//! Cuts UIM source into tags: `:NAME ATTRIBUTE=VALUE.` and the text that follows.

use crate::domain::Span;
use crate::lang::cl::member::Member;
use crate::lang::form::PhraseKind;

/// The tags that may stand in the middle of a line, where any other colon is only text.
/// Each can also have an `E` before it, which ends it.
const INLINE: &str = "PK PV CIT LINK RT P PC PT PD DT DD DL DTHD DDHD LI LP UL OL SL NT NOTE XH1 XH2 XH3 XH4 H1 H2 H3 \
                      H4 XMP LINES FIG FIGCAP PARML HELP ISCH MENUI MENU MENUGRP PANEL PNLGRP";

pub struct Tag<'a> {
    pub name: &'a str,
    attributes: Vec<(&'a str, String)>,
    /// The text up to the next tag, a piece for each line.
    pub text: Vec<(u32, &'a str)>,
    /// With its text.
    pub span: Span,
}

impl Tag<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// A long value is given in parts, by repeating the attribute.
    pub fn attribute(&self, name: &str) -> Option<String> {
        let mut parts = self.attributes.iter().filter(|(other, _)| other.eq_ignore_ascii_case(name)).peekable();
        parts.peek()?;
        Some(parts.map(|(_, value)| value.as_str()).collect())
    }

    /// Its text with single blanks.
    pub fn label(&self) -> String {
        let words: Vec<&str> = self.text.iter().flat_map(|(_, piece)| piece.split_ascii_whitespace()).collect();
        words.join(" ").replace("&colon.", ":").replace("&period.", ".").replace("&amp.", "&")
    }
}

/// The control word `.IM MEMBER` comes out as a tag named `.IM`, with the member as its text.
pub fn read<'a>(source: &'a str, member: &mut Member) -> Vec<Tag<'a>> {
    let mut tags: Vec<Tag> = Vec::new();
    let mut in_attributes = false;
    for (number, line) in (1..).zip(source.lines()) {
        let mut rest = line.trim_ascii();
        if rest.is_empty() || rest.starts_with(".*") {
            member.phrases.push(PhraseKind::Comment, number, rest.trim_matches(['.', '*']));
            continue;
        }
        member.code_lines += 1;
        let span = Span::line(number);
        if line.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(".IM ")) {
            tags.push(Tag { name: ".IM", attributes: Vec::new(), text: vec![(number, &line[4..])], span });
            tags.push(Tag { name: "", attributes: Vec::new(), text: Vec::new(), span });
            continue;
        }
        let mut at_start = true;
        while !rest.is_empty() {
            if let Some(name) =
                tag_name(rest).filter(|name| is_highlight(name) && rest[1 + name.len()..].starts_with('.'))
            {
                rest = &rest[2 + name.len()..];
            } else if let Some(name) = tag_name(rest).filter(|name| at_start || is_inline(name)) {
                tags.push(Tag { name, attributes: Vec::new(), text: Vec::new(), span });
                (rest, in_attributes) = (&rest[1 + name.len()..], true);
            } else if let Some(tag) = tags.last_mut() {
                tag.span.last = number;
                if let Some(after) = rest.strip_prefix('.').filter(|_| in_attributes) {
                    (rest, in_attributes) = (after, false);
                } else if !in_attributes {
                    let (text, after) = rest.split_at(text_length(rest));
                    tag.text.push((number, text));
                    rest = after;
                } else if let Some(after) = read_attribute(tag, rest) {
                    rest = after;
                } else {
                    member.report(span, Err("unclosed quote".into()));
                    break;
                }
            } else {
                member.report(span, Err("text before the first tag".into()));
                break;
            }
            (rest, at_start) = (rest.trim_ascii_start(), false);
        }
    }
    tags
}

fn tag_name(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(':')?;
    let (name, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len()));
    (!name.is_empty() && (after.is_empty() || after.starts_with(['.', ' ', ':']))).then_some(name)
}

/// `:HP2.` and `:EHP2.` only change how text looks, so the text around them stays together.
fn is_highlight(name: &str) -> bool {
    name.trim_start_matches(['E', 'e']).get(..2).is_some_and(|start| start.eq_ignore_ascii_case("HP"))
}

fn is_inline(name: &str) -> bool {
    let opened = name.strip_prefix(['E', 'e']).unwrap_or(name);
    is_highlight(name) || INLINE.split(' ').any(|inline| inline.eq_ignore_ascii_case(opened))
}

fn text_length(text: &str) -> usize {
    let mut colons = text.match_indices(':').map(|(at, _)| at);
    colons.find(|&at| at > 0 && tag_name(&text[at..]).is_some_and(is_inline)).unwrap_or(text.len())
}

/// Reads `NAME`, `NAME=VALUE` or `NAME='VALUE'`, and gives back what follows.
fn read_attribute<'a>(tag: &mut Tag<'a>, text: &'a str) -> Option<&'a str> {
    let (name, rest) = text.split_at(text.find([' ', '=', '.']).unwrap_or(text.len()));
    let Some(rest) = rest.trim_ascii_start().strip_prefix('=').map(str::trim_ascii_start) else { return Some(rest) };
    let Some(quote) = rest.chars().next().filter(|c| matches!(c, '\'' | '"')) else {
        let (value, rest) = rest.split_at(rest.find([' ', '.']).unwrap_or(rest.len()));
        tag.attributes.push((name, value.into()));
        return Some(rest);
    };
    let mut end = 0;
    while rest[end..].starts_with(quote) {
        end += rest[end + 1..].find(quote)? + 2;
    }
    tag.attributes.push((name, rest[1..end - 1].replace(&rest[..1].repeat(2), &rest[..1])));
    Some(&rest[end..])
}

//! What a file says to people: captions, its title, field text and messages.

use super::entries::Entry;
use super::field::size;
use super::keywords::Keyword;
use crate::domain::{Class, Literal, Name, ObjectKind, RefKind};
use crate::lang::form::{
    Action, Caption, Definition, Expr, Label, Layout, PhraseKind, Phrases, Refer, Size, Statement,
};

/// The constants of one record format. A report's rows and `+n` columns follow from the entries before.
pub fn captions(entries: &[Entry]) -> Vec<Caption> {
    let mut captions = Vec::new();
    let (mut row, mut next_column) = (1_u32, 1_u32);
    for &entry in entries {
        row = entry.row().parse().unwrap_or_else(|_| advance(row, entry, "SKIPB", "SPACEB"));
        let column = match size(entry.column()) {
            Some(Size::Is(column)) => column,
            Some(Size::Changed(gap)) => next_column.saturating_add_signed(gap),
            None => next_column,
        };
        let label = constant(entry);
        let width = label.as_ref().map(|label| label.text.chars().count() as u32);
        next_column = column.saturating_add(width.or(entry.columns.entry(30, 34).parse().ok()).unwrap_or(0));
        captions.extend(label.map(|label| Caption { row, column, label }));
        // A record's own SKIPA and SPACEA apply after all of its fields.
        if entry.role() != 'R' {
            row = advance(row, entry, "SKIPA", "SPACEA");
        }
    }
    captions
}

fn advance(row: u32, entry: Entry, skip: &str, space: &str) -> u32 {
    let lines = |name| entry.keyword(name)?.first()?.parse::<u32>().ok();
    lines(skip).unwrap_or(row).saturating_add(lines(space).unwrap_or(0))
}

/// The text of a MSGCON is in a message file, so its id stands for it.
fn constant(entry: Entry) -> Option<Label> {
    if entry.role() != ' ' || !entry.name().is_empty() {
        return None;
    }
    match entry.keyword("MSGCON") {
        Some(keyword) => Some(Label { text: keyword.arguments().nth(1)?.into(), span: keyword.span }),
        None => entry.keywords().find(|keyword| keyword.is_any(&["", "DFT"]))?.label(),
    }
}

/// The longest heading in the top two rows of the first format that has one.
pub fn title(layout: &Layout, file: &Definition) -> Option<Label> {
    layout.formats.iter().find_map(|format| {
        // A report starts wherever its margin ends.
        let top = if file.kind == ObjectKind::Printer { format.captions.iter().map(|c| c.row).min()? } else { 1 };
        let high = format.captions.iter().filter(|caption| caption.row <= top.saturating_add(1));
        let headings = high.map(|caption| &caption.label).filter(|label| is_heading(&label.text, file.name));
        headings.rev().max_by_key(|label| label.text.chars().count()).cloned()
    })
}

/// Has words, and is not a key legend (`F3=Exit`), a prompt (`Date:`, `Name . .`), an instruction or the name of an object.
fn is_heading(text: &str, file: Name) -> bool {
    let worded = text.chars().filter(|c| c.is_alphabetic()).count() >= 3;
    let legend = text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'=')
        || text.strip_prefix('F').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let object = !text.contains(' ')
        && (text.contains(|c: char| c.is_ascii_digit() || "_$#@".contains(c)) || file.as_str().starts_with(text));
    let prompt = [":", "..", ". ."].iter().any(|leader| text.ends_with(leader))
        || text.to_ascii_lowercase().contains("press enter");
    worded && !legend && !object && !prompt
}

pub fn add_phrases(entries: &[Entry], layout: &Layout, phrases: &mut Phrases) {
    const WORDED: &[&str] =
        &["TEXT", "COLHDG", "ERRMSG", "SFLMSG", "WDWTITLE", "HLPTITLE", "CHOICE", "PSHBTNCHC", "MNUBARCHC"];
    for keyword in entries.iter().flat_map(|entry| entry.keywords()) {
        if keyword.is("ALIAS") {
            phrases.push(PhraseKind::Identifier, keyword.span.first, keyword.first().unwrap_or_default());
        } else if keyword.is_any(WORDED)
            && let Some(label) = keyword.label()
        {
            phrases.push(PhraseKind::Label, label.span.first, &label.text);
        }
    }
    for Caption { label, .. } in layout.formats.iter().flat_map(|format| &format.captions) {
        phrases.push(PhraseKind::Label, label.span.first, &label.text);
    }
}

/// A reference for each keyword that names a message file.
pub fn messages(entries: &[Entry]) -> Vec<Statement> {
    entries.iter().flat_map(|entry| entry.keywords()).filter_map(message).collect()
}

fn message(keyword: Keyword) -> Option<Statement> {
    if !keyword.is_any(&["ERRMSGID", "SFLMSGID", "CHKMSGID", "MSGID", "MSGCON"]) {
        return None;
    }
    let arguments: Vec<&str> = keyword.arguments().collect();
    let (id, file) = match arguments[..] {
        [_length, id, file] if keyword.is("MSGCON") => (id.to_owned(), file),
        [prefix, number, file] if keyword.is("MSGID") => ([prefix, number].concat(), file),
        [id, file, ..] => (id.to_owned(), file),
        _ => return None,
    };
    // `&NAME` is a field that the program fills in.
    let target = match file.rsplit_once('/').unwrap_or(("", file)) {
        (_, name) if name.starts_with('&') => Expr::name(Name::new(name)),
        (library, name) if library.starts_with('&') => Expr::text(name),
        _ => Expr::text(file),
    };
    let label = (!id.contains('&')).then(|| Literal::from(&id.to_uppercase()));
    let refer = Refer { label, ..Refer::new(RefKind::Message, Class::MessageFile, target) };
    Some(Statement { span: keyword.span, action: Action::Refer(Box::new(refer)) })
}

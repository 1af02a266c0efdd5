//! Puts what models wrote into the built-in worker's draft.

use super::documents::Document;
use crate::claim::{Claim, Outcome};
use crate::guide::{Block, Draft, Entry, Line, Part, Phrase, Section, Shown, Style};

pub fn add_prose(draft: &mut Draft, entries: &[Entry], documents: &[Document]) {
    let (mut surprises, mut questions, mut sql, mut against) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut features: Vec<(&String, Vec<Line>)> = Vec::new();
    for entry in entries {
        let stated = Line::new("", [phrase(entry, Style::Cited, &entry.claim)]);
        match &entry.shown {
            Some(Shown::Against(place)) => against.extend(contradiction(entry, place, documents)),
            _ if entry.verdict != Outcome::Confirmed => {}
            Some(Shown::Surprise) => surprises.push(stated),
            Some(Shown::Question(question)) => {
                questions.push(vec![Line::plain(question), Line::new("", [phrase(entry, Style::File, "")])])
            }
            Some(Shown::BeforeSql) => sql.push(stated),
            Some(Shown::Feature(title)) => match features.iter_mut().find(|(own, _)| *own == title) {
                Some((_, lines)) => lines.push(stated),
                None => features.push((title, vec![stated])),
            },
            Some(Shown::Heading(_)) | None => {}
        }
    }
    if !features.is_empty() {
        draft.sections.retain(|section| section.part != Part::Features || section.level == 2);
    }
    let mut untitled = Vec::new();
    for (title, lines) in features {
        let is_heading =
            |entry: &&Entry| entry.shown == Some(Shown::Heading(title.clone())) && entry.verdict == Outcome::Confirmed;
        match entries.iter().find(is_heading) {
            Some(entry) => {
                draft.sections.push(Section::feature(Line::new("", [phrase(entry, Style::Plain, title)]), lines))
            }
            None => untitled.extend(lines),
        }
    }
    if !untitled.is_empty() {
        draft.sections.push(Section::feature(Line::plain("Other rules"), untitled));
    }
    for section in &mut draft.sections {
        match (section.part, section.blocks.first_mut()) {
            (Part::Surprises, Some(Block::Bullets(lines))) => drop(lines.splice(..0, std::mem::take(&mut surprises))),
            (Part::Questions, Some(Block::Table { rows, .. })) if !questions.is_empty() => {
                *rows = std::mem::take(&mut questions)
            }
            (Part::BeforeSql, Some(Block::Bullets(lines))) => lines.append(&mut sql),
            _ => {}
        }
    }
    draft.sections.extend([
        Section::new(Part::BeforeSql, vec![Block::Bullets(sql)]),
        Section::new(Part::Documents, vec![Block::Against(against)]),
    ]);
    draft.sections.sort_by_key(|section| section.part);
    draft.see_also = documents.iter().map(|document| (document.path.clone(), document.title.clone())).collect();
}

fn phrase(entry: &Entry, style: Style, words: &str) -> Phrase {
    Phrase { words: words.into(), claims: vec![Claim { sentence: entry.claim.clone(), ..Claim::default() }], style }
}

/// Nothing once the document no longer has such a line.
fn contradiction(entry: &Entry, place: &str, documents: &[Document]) -> Option<(String, String, Phrase)> {
    let (_, said) = documents.iter().flat_map(|document| &document.lines).find(|(own, _)| own == place)?;
    Some((place.into(), said.clone(), phrase(entry, Style::Cited, &entry.claim)))
}

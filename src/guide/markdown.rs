//! Turns a challenged draft into Markdown. Only confirmed claims are shown as true, and all text
//! that comes from source is escaped.

use anyhow::Result;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, context};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::links::to_workspace;
use super::{Block, Draft, Entry, Ledger, Line, Link, Phrase, Section, Shown as Placed, Slug, Style, escape};
use crate::claim::{Fact, Outcome, Settler};
use crate::domain::{Diagram, listed};

const TEMPLATE: &str = include_str!("../../templates/guide.md");
const UNKNOWN_LIMIT: usize = 8;

#[derive(Serialize)]
struct Shown {
    level: usize,
    heading: String,
    blocks: Vec<ShownBlock>,
}

#[derive(Default, Serialize)]
struct ShownBlock {
    bullets: Vec<String>,
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
    diagram: String,
}

struct Renderer<'a> {
    entries: FxHashMap<&'a str, &'a Entry>,
}

pub fn render(slug: &Slug, draft: &Draft, ledger: &Ledger) -> Result<String> {
    let renderer = Renderer { entries: ledger.claims.iter().map(|entry| (entry.claim.as_str(), entry)).collect() };
    let mut sections: Vec<Shown> = Vec::new();
    // Backwards, because a section that only heads others is kept if one of those is.
    for section in draft.sections.iter().rev() {
        let shown = renderer.section(section);
        if !shown.blocks.is_empty() || sections.last().is_some_and(|next| next.level > shown.level) {
            sections.push(shown);
        }
    }
    sections.reverse();
    // A claim about the whole system has the whole tree's blind spots, which the draft sums up.
    let narrow = ledger.claims.iter().filter(|entry| !is_sweeping(entry)).flat_map(|entry| &entry.blind_spots);
    let mut blind_spots: Vec<String> = Vec::new();
    for spot in narrow.map(|spot| without_lines(spot)) {
        blind_spots.extend((blind_spots.len() < UNKNOWN_LIMIT && !blind_spots.contains(&spot)).then_some(spot));
    }
    let blind_spots: Vec<String> =
        blind_spots.iter().chain(&draft.blind_spots).map(|spot| escape(&capitalised(spot))).collect();
    // A heading or question that was not confirmed is simply not used.
    let is_told = |entry: &&Entry| !matches!(entry.shown, Some(Placed::Heading(_) | Placed::Question(_)));
    let unsettled: Vec<String> = ledger
        .claims
        .iter()
        .filter(|entry| entry.verdict == Outcome::Unverifiable)
        .filter(is_told)
        .map(unsettled)
        .collect();
    let see_also = draft.see_also.iter().map(|(path, title)| format!("[{}]({})", escape(title), to_workspace(path)));

    let mut environment = Environment::new();
    environment
        .set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build()?);
    let values = context! {
        title => escape(&capitalised(&ledger.concept)),
        ledger => to_workspace(&slug.ledger_path()),
        is_model_written => ledger.is_model_written(),
        is_self_reviewed => ledger.confirmed().any(|entry| entry.settled_by == Settler::SelfReviewed),
        words => listed(ledger.words.iter().map(|word| escape(word)), usize::MAX),
        see_also => listed(see_also, usize::MAX),
        sections => Serde(&sections),
        more_unsettled => unsettled.len().saturating_sub(UNKNOWN_LIMIT),
        unsettled => Serde(&unsettled[..unsettled.len().min(UNKNOWN_LIMIT)]),
        blind_spots => Serde(&blind_spots),
    };
    Ok(environment.render_str(TEMPLATE, values)?)
}

impl Renderer<'_> {
    fn section(&self, section: &Section) -> Shown {
        let has_content =
            |block: &ShownBlock| !block.bullets.is_empty() || !block.rows.is_empty() || !block.diagram.is_empty();
        let mut blocks: Vec<ShownBlock> =
            section.blocks.iter().map(|block| self.block(block)).filter(has_content).collect();
        if blocks.len() == section.blocks.iter().filter(|block| matches!(block, Block::Note(_))).count() {
            blocks.clear();
        }
        let heading = self.line(&section.heading).unwrap_or_else(|| escape(section.heading.lead.trim_end_matches(':')));
        Shown { level: section.level, heading, blocks }
    }

    fn block(&self, block: &Block) -> ShownBlock {
        match block {
            Block::Note(note) => ShownBlock { bullets: vec![escape(note)], ..ShownBlock::default() },
            Block::Bullets(lines) => ShownBlock {
                bullets: lines.iter().filter_map(|line| self.line(line)).collect(),
                ..ShownBlock::default()
            },
            Block::Table { columns, rows } => {
                let cells = |row: &Vec<Line>| {
                    let shown: Vec<Option<String>> = row.iter().map(|cell| self.line(cell)).collect();
                    let lead = |index: usize| {
                        if index == 0 { escape(row[0].lead.trim_end_matches(':')) } else { String::new() }
                    };
                    let says_something = shown.iter().skip(1).any(Option::is_some);
                    says_something.then(|| {
                        shown.into_iter().enumerate().map(|(index, cell)| cell.unwrap_or_else(|| lead(index))).collect()
                    })
                };
                ShownBlock {
                    columns: columns.clone(),
                    rows: rows.iter().filter_map(cells).collect(),
                    ..ShownBlock::default()
                }
            }
            Block::Against(lines) => ShownBlock {
                bullets: lines.iter().filter_map(|line| self.against(line)).collect(),
                ..ShownBlock::default()
            },
            Block::Diagram(arrows) => {
                let mut diagram = Diagram::default();
                for (from, phrase, to) in arrows.iter().filter(|arrow| self.confirmed(&arrow.1).is_some()) {
                    diagram.arrow(from, &phrase.words, to);
                }
                ShownBlock { diagram: diagram.to_string(), ..ShownBlock::default() }
            }
        }
    }

    fn against(&self, (place, said, phrase): &(String, String, Phrase)) -> Option<String> {
        let refutation = || {
            let entry = self
                .entries
                .get(phrase.words.as_str())
                .filter(|entry| entry.verdict == Outcome::Refuted && entry.settled_by == Settler::Graph)?;
            let cited = Link::all(entry).first().map(|link| format!(" ({link})")).unwrap_or_default();
            Fact::parse(&entry.claim).map(|_| format!("{}{cited}", escape(entry.reason.as_deref().unwrap_or_default())))
        };
        let (instead, (path, line)) = (self.phrase(phrase).or_else(refutation)?, place.rsplit_once(':')?);
        Some(format!(
            "[{}]({}#L{line}) says \"{}\" In the source, {instead}",
            escape(place),
            to_workspace(path),
            escape(said)
        ))
    }

    fn line(&self, line: &Line) -> Option<String> {
        let phrases: Vec<String> = line.phrases.iter().filter_map(|phrase| self.phrase(phrase)).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        let joined = listed(phrases.iter().filter(|phrase| seen.insert(*phrase)), usize::MAX);
        (!phrases.is_empty())
            .then(|| format!("{} {joined} {}", escape(&line.lead), escape(&line.tail)).trim().to_string())
    }

    fn confirmed(&self, phrase: &Phrase) -> Option<Vec<&Entry>> {
        let entry = |claim: &crate::claim::Claim| {
            self.entries.get(claim.sentence.as_str()).copied().filter(|entry| entry.verdict == Outcome::Confirmed)
        };
        phrase.claims.iter().map(entry).collect::<Option<Vec<_>>>().filter(|entries| !entries.is_empty())
    }

    fn phrase(&self, phrase: &Phrase) -> Option<String> {
        let entries = self.confirmed(phrase)?;
        let mut links: Vec<Link> = entries.iter().flat_map(|entry| Link::all(entry)).collect();
        links.dedup();
        let (first, mut words) = (links.first()?, escape(phrase.words.trim_end_matches('.')));
        let sweeping = entries.iter().find(|entry| matches!(Fact::parse(&entry.claim), Some(Fact::Only(..))));
        if sweeping.is_some() {
            words = format!("In the indexed source {words}");
        }
        let settler = entries.iter().find_map(|entry| match entry.settled_by {
            Settler::Graph => None,
            Settler::Model => Some("model"),
            Settler::SelfReviewed => Some("self-reviewed"),
        });
        let marked = |shown: String| settler.map_or(shown.clone(), |settler| format!("{shown} ({settler})"));
        let mut shown = match phrase.style {
            Style::Plain => words,
            Style::Linked => marked(first.with(&words)),
            Style::File => {
                links.dedup_by(|a, b| a.path == b.path);
                marked(listed(links.iter().map(|link| link.with(&escape(&link.path))), usize::MAX))
            }
            Style::Cited => format!(
                "{words} ({})",
                listed(links.iter().map(Link::to_string).chain(settler.map(String::from)), usize::MAX)
            ),
        };
        if sweeping.is_some_and(|entry| !entry.blind_spots.is_empty()) {
            shown += ", [blind spots](#unknown) aside";
        }
        Some(shown)
    }
}

fn is_sweeping(entry: &Entry) -> bool {
    entry.facts.iter().chain([&entry.claim]).any(|sentence| matches!(Fact::parse(sentence), Some(Fact::Only(..))))
}

fn unsettled(entry: &Entry) -> String {
    let cited = Link::all(entry).first().map(|link| format!(" ({link})")).unwrap_or_default();
    // A challenger's own words have had no challenge, so they stay in the ledger.
    let why = entry
        .reason
        .as_deref()
        .filter(|_| entry.settled_by == Settler::Graph)
        .map(|why| format!(": {}", escape(why)))
        .unwrap_or_default();
    format!("Not confirmed: \"{}\"{why}{cited}", escape(entry.claim.trim_end_matches('.')))
}

/// Only a link's line numbers are mended when code moves, so plain text has none.
fn without_lines(spot: &str) -> String {
    let has_lines =
        |(_, lines): &(&str, &str)| lines.trim_end_matches(')').chars().all(|c| c.is_ascii_digit() || c == '-');
    spot.rsplit_once(':').filter(has_lines).map_or(spot.into(), |(before, _)| format!("{before})"))
}

fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

//! Turns a challenged draft into Markdown. Only confirmed claims are shown as true, and all text
//! that comes from source is escaped.

use anyhow::Result;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, context};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Block, Draft, Entry, FORMAT, Ledger, Line, Phrase, Quote, Section, Slug, Style, hash};
use crate::claim::{Fact, Outcome};
use crate::domain::{Diagram, listed};

const TEMPLATE: &str = include_str!("../../templates/guide.md");
const IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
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
    let mut blind_spots: Vec<String> = Vec::new();
    for spot in ledger.claims.iter().flat_map(|entry| &entry.blind_spots).map(|spot| escape(&capitalised(spot))) {
        blind_spots.extend((!blind_spots.contains(&spot)).then_some(spot));
    }
    let unsettled: Vec<String> =
        ledger.claims.iter().filter(|entry| entry.verdict == Outcome::Unverifiable).map(unsettled).collect();

    let mut environment = Environment::new();
    environment
        .set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build()?);
    let values = context! {
        title => escape(&capitalised(&ledger.concept)),
        ledger => utf8_percent_encode(&slug.ledger_path()[super::FOLDER.len() + 1..], IN_PATHS).to_string(),
        sections => Serde(&sections),
        more_unsettled => unsettled.len().saturating_sub(UNKNOWN_LIMIT),
        unsettled => Serde(&unsettled[..unsettled.len().min(UNKNOWN_LIMIT)]),
        blind_spots => Serde(&blind_spots[..blind_spots.len().min(UNKNOWN_LIMIT)]),
    };
    let body = environment.render_str(TEMPLATE, values)?;
    Ok(format!("{}\n{body}", header(&body)))
}

fn header(body: &str) -> String {
    format!("<!-- fieldguide format {FORMAT}, text {} -->", hash(body))
}

pub fn is_as_written(text: &str) -> bool {
    text.split_once('\n').is_some_and(|(first, body)| first == header(body))
}

impl Renderer<'_> {
    fn section(&self, section: &Section) -> Shown {
        let blocks = section.blocks.iter().map(|block| self.block(block));
        let has_content =
            |block: &ShownBlock| !block.bullets.is_empty() || !block.rows.is_empty() || !block.diagram.is_empty();
        let heading = self.line(&section.heading).unwrap_or_else(|| escape(section.heading.lead.trim_end_matches(':')));
        Shown { level: section.level, heading, blocks: blocks.filter(has_content).collect() }
    }

    fn block(&self, block: &Block) -> ShownBlock {
        match block {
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
            Block::Diagram(arrows) => {
                let mut diagram = Diagram::default();
                for (from, phrase, to) in arrows.iter().filter(|arrow| self.confirmed(&arrow.1).is_some()) {
                    diagram.arrow(from, &phrase.words, to);
                }
                ShownBlock { diagram: diagram.to_string(), ..ShownBlock::default() }
            }
        }
    }

    fn line(&self, line: &Line) -> Option<String> {
        let phrases: Vec<String> = line.phrases.iter().filter_map(|phrase| self.phrase(phrase)).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        let joined = listed(phrases.iter().filter(|phrase| seen.insert(*phrase)), usize::MAX);
        (!phrases.is_empty()).then(|| format!("{} {joined}", escape(&line.lead)).trim_start().to_string())
    }

    fn confirmed(&self, phrase: &Phrase) -> Option<Vec<&Entry>> {
        let entry = |claim: &crate::claim::Claim| {
            self.entries.get(claim.sentence.as_str()).copied().filter(|entry| entry.verdict == Outcome::Confirmed)
        };
        phrase.claims.iter().map(entry).collect::<Option<Vec<_>>>().filter(|entries| !entries.is_empty())
    }

    fn phrase(&self, phrase: &Phrase) -> Option<String> {
        let entries = self.confirmed(phrase)?;
        let (first, mut words) = (entries[0].evidence.first()?, escape(&phrase.words));
        let is_sweeping = |entry: &&&Entry| matches!(Fact::parse(&entry.claim), Some(Fact::Only(..)));
        let sweeping = entries.iter().find(is_sweeping);
        if sweeping.is_some() {
            words = format!("In the indexed source {words}");
        }
        let mut shown = match phrase.style {
            Style::Plain => words,
            Style::Linked => link(&words, first),
            Style::File => link(&escape(split(first).0), first),
            Style::Cited => {
                let mut quotes: Vec<&Quote> = entries.iter().filter_map(|entry| entry.evidence.first()).collect();
                quotes.dedup_by_key(|quote| &quote.at);
                format!("{words} ({})", listed(quotes.into_iter().map(citation), usize::MAX))
            }
        };
        if sweeping.is_some_and(|entry| !entry.blind_spots.is_empty()) {
            shown += ", [blind spots](#unknown) aside";
        }
        Some(shown)
    }
}

fn unsettled(entry: &Entry) -> String {
    let cited = entry.evidence.first().map(|quote| format!(" ({})", citation(quote))).unwrap_or_default();
    format!(
        "Whether {}: {}{cited}",
        escape(entry.claim.trim_end_matches('.')),
        escape(entry.reason.as_deref().unwrap_or_default())
    )
}

fn split(quote: &Quote) -> (&str, &str) {
    quote.at.rsplit_once(':').unwrap_or((&quote.at, "1"))
}

/// `[ORD100:12](../QRPGLESRC/ORD100.RPGLE#L12)`.
fn citation(quote: &Quote) -> String {
    let (path, lines) = split(quote);
    let member = path.rsplit('/').next().and_then(|file| file.split(['.', '-']).next()).unwrap_or(path);
    link(&format!("{}:{lines}", escape(member)), quote)
}

fn link(words: &str, quote: &Quote) -> String {
    let (path, lines) = split(quote);
    format!("[{words}](../{}#L{})", utf8_percent_encode(path, IN_PATHS), lines.replace('-', "-L"))
}

fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Keeps text from becoming markup, a link, a formula or a new table cell.
fn escape(text: &str) -> String {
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

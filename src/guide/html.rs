//! Guides as static pages: the text on one side, and each claim with its lines on the other.

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Environment, context};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use serde::Serialize;

use super::{Cited, Entry, Ledger, Link, Places, Slug, drawing};
use crate::claim::{Fact, Outcome, Reader};

/// Lines around a quoted one, and the most of one citation that is shown.
const CONTEXT: u32 = 1;
const LINE_LIMIT: u32 = 16;

const TEMPLATES: [(&str, &str); 3] = [
    ("site-layout.html", include_str!("../../templates/site-layout.html")),
    ("site-index.html", include_str!("../../templates/site-index.html")),
    ("site-guide.html", include_str!("../../templates/site-guide.html")),
];

#[derive(Serialize)]
pub struct Page {
    pub file: String,
    concept: String,
    tables: Vec<String>,
    is_model_written: bool,
    /// Safe HTML.
    body: String,
    claims: Vec<Card>,
}

#[derive(Serialize)]
struct Card {
    sentence: String,
    /// A verdict, or "stale".
    standing: String,
    settled_by: String,
    notes: Vec<String>,
    excerpts: Vec<Lines>,
}

#[derive(Serialize)]
struct Lines {
    at: String,
    chain: String,
    /// Each with its number, and whether it is itself cited.
    lines: Vec<(u32, String, bool)>,
}

impl Page {
    /// `staleness` says why a claim no longer stands.
    pub fn new(
        slug: &Slug,
        text: &str,
        ledger: &Ledger,
        reader: &Reader,
        staleness: &dyn Fn(&Entry) -> Option<String>,
    ) -> Page {
        Page {
            file: format!("guide-{}.html", slug.as_str()),
            concept: ledger.concept.clone(),
            tables: ledger.edge.tables.clone(),
            is_model_written: ledger.is_model_written(),
            body: body(text, ledger),
            claims: ledger.claims.iter().map(|entry| card(entry, staleness(entry), reader)).collect(),
        }
    }
}

/// Each file's name and content.
pub fn site(pages: &[Page]) -> Result<Vec<(String, String)>> {
    let mut environment = Environment::new();
    TEMPLATES.iter().try_for_each(|(name, text)| environment.add_template(name, text))?;
    let mut files = vec![(
        "index.html".into(),
        environment.get_template("site-index.html")?.render(context! { pages => Serde(pages) })?,
    )];
    for page in pages {
        files.push((
            page.file.clone(),
            environment.get_template("site-guide.html")?.render(context! { page => Serde(page) })?,
        ));
    }
    Ok(files)
}

fn card(entry: &Entry, stale: Option<String>, reader: &Reader) -> Card {
    let mut excerpts = Vec::new();
    let spans = if entry.shown.is_some() {
        Link::all(entry)
    } else {
        entry.evidence.iter().map(|quote| Link { path: quote.path().into(), span: quote.span() }).collect()
    };
    for Link { path, span } in spans.into_iter().filter(|_| stale.is_none()) {
        let Ok(source) = reader.lines(&path) else { continue };
        let own: Vec<_> =
            entry.evidence.iter().filter(|quote| quote.path() == path && span.contains(quote.span().first)).collect();
        let numbers = span.first.saturating_sub(CONTEXT).max(1)
            ..=(span.last + CONTEXT).min(span.first + LINE_LIMIT).min(source.len() as u32);
        let text = |number: u32| source[number as usize - 1].as_str();
        let indent = numbers
            .clone()
            .map(text)
            .filter(|line| !line.is_empty())
            .map(|line| line.len() - line.trim_start_matches(' ').len())
            .min()
            .unwrap_or(0);
        let line = |number| {
            (
                number,
                text(number).get(indent..).unwrap_or_default().to_string(),
                own.iter().any(|quote| quote.span().contains(number)),
            )
        };
        excerpts.push(Lines {
            at: format!("{path}:{span}"),
            chain: own.first().map(|quote| quote.chain.clone()).unwrap_or_default(),
            lines: numbers.map(line).collect(),
        });
    }
    let is_sweeping = entry.verdict == Outcome::Confirmed && matches!(Fact::parse(&entry.claim), Some(Fact::Only(..)));
    Card {
        sentence: format!("{}{}", if is_sweeping { "In the indexed source " } else { "" }, entry.claim),
        standing: if stale.is_some() { "stale".into() } else { entry.verdict.to_string() },
        settled_by: entry.settled_by.to_string(),
        notes: stale
            .into_iter()
            .chain(entry.reason.clone())
            .chain(entry.blind_spots.iter().map(|spot| format!("Blind spot: {spot}")))
            .collect(),
        excerpts,
    }
}

/// People edit guides, so their HTML stays text, and no link or image leads off the page.
fn body(text: &str, ledger: &Ledger) -> String {
    let places = Places::new(&ledger.claims);
    let claim_ending_at = |end: usize| {
        let start = text[..end].rfind('\n').map_or(0, |newline| newline + 1);
        places.owner(text[start..].lines().next()?, Cited::all(&text[start..end]).last()?).map(|(index, _)| index)
    };
    let (mut events, mut diagram, mut links) = (Vec::new(), None, Vec::new());
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if &*language == "mermaid" => {
                diagram = Some(String::new())
            }
            Event::Text(piece) if let Some(mermaid) = &mut diagram => *mermaid += &piece,
            Event::End(TagEnd::CodeBlock) if let Some(mermaid) = diagram.take() => match drawing::svg(&mermaid) {
                Some(svg) => events.push(Event::Html(svg.into())),
                None => events.push(Event::Code(mermaid.into())),
            },
            Event::Start(Tag::Link { dest_url, .. }) => {
                let other_guide = dest_url
                    .strip_suffix(".md")
                    .and_then(|name| Slug::of(name).ok().filter(|slug| slug.as_str() == name));
                let address = match (claim_ending_at(range.end).filter(|_| dest_url.contains("#L")), other_guide) {
                    (Some(index), _) => Some(format!("#claim-{}", index + 1)),
                    (_, Some(slug)) => Some(format!("guide-{}.html", slug.as_str())),
                    _ => (&*dest_url == "#unknown").then(|| dest_url.to_string()),
                };
                links.push(address.is_some());
                events.extend(address.map(|address| Event::Html(format!("<a href=\"{address}\">").into())));
            }
            Event::End(TagEnd::Link) => events.extend((links.pop() == Some(true)).then(|| Event::Html("</a>".into()))),
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => {}
            Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }) if text[range].trim() == "## Unknown" => {
                events.push(Event::Html("<h2 id=\"unknown\">".into()))
            }
            Event::Html(markup) | Event::InlineHtml(markup) => events.push(Event::Text(markup)),
            other => events.push(other),
        }
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}

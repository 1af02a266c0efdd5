//! `find` and `trace`: from business words to files and objects.

use anyhow::Result;
use serde::Serialize;

use crate::claim::Fact;
use crate::domain::listed;
use crate::guide::{self, Ledger, Shown};
use crate::search::{self, Guide, Passage, Sources};
use crate::workspace::{Format, Limit, Report, View};

const FILE_LIMIT: usize = 3;

#[derive(Serialize)]
struct Traced {
    name: String,
    role: &'static str,
    kind: &'static str,
    why: String,
    path: Option<String>,
}

pub fn find(view: &View, question: &str, format: Format) -> Result<Report> {
    Limit::QUESTION.check(question)?;
    let mut report = Report::new(format);
    let sources = Sources { graph: view.graph, tree: view.tree, guides: &guides(view) };
    let hits = search::find(&sources, question, FILE_LIMIT)?;
    for hit in &hits {
        report.data(hit)?;
        let more = hit.lines.get(1..).filter(|more| !more.is_empty());
        let more = more.map(|more| format!(" (also line {})", listed(more, usize::MAX))).unwrap_or_default();
        report.text(format!("{}:{}  {}{more}", hit.path, hit.line, hit.reason));
    }
    if let Some(guide) = hits.first().and_then(|hit| hit.guide.as_ref()) {
        report.text(format!("Guide: {guide}"));
    }
    if report.output.is_empty() { no_match(view, question, format) } else { Ok(report) }
}

pub fn trace(view: &View, concept: &str, format: Format) -> Result<Report> {
    Limit::NAME.check(concept)?;
    let mut report = Report::new(format);
    for found in search::trace(view.graph, concept)?.objects {
        let path = found
            .object
            .place
            .map(|place| view.graph.member(place.member))
            .transpose()?
            .map(|member| member.path.clone());
        let role = if found.core { "core" } else { "related" };
        let traced =
            Traced { name: found.object.name.to_string(), role, kind: found.object.kind.noun(), why: found.why, path };
        report.data(&traced)?;
        report.text(format!(
            "{role:<8} {:<10} {}: {}  {}",
            traced.name,
            traced.kind,
            traced.why,
            traced.path.as_deref().unwrap_or("(no source)")
        ));
    }
    if report.output.is_empty() { no_match(view, concept, format) } else { Ok(report) }
}

pub fn no_match(view: &View, phrase: &str, format: Format) -> Result<Report> {
    let words = search::nearest_words(view.graph, phrase)?;
    let advice = match words.is_empty() {
        true => "Nothing in the source has a description; `fieldguide index` shows what was read.".into(),
        false => format!("Words that the source does use: {}.", words.join(", ")),
    };
    Ok(Report::none(format, format!("Nothing matches \"{phrase}\". {advice}")))
}

/// A damaged ledger is for `check` to report, and must not stop a search.
pub(super) fn guides(view: &View) -> Vec<Guide> {
    let read = |slug: guide::Slug| {
        let ledger = Ledger::read(&view.tree.root, &slug).ok()??;
        Some(Guide {
            path: slug.guide_path(),
            passages: ledger.confirmed().flat_map(passages).collect(),
            names: [vec![ledger.concept], ledger.words].concat(),
            objects: [ledger.edge.tables, ledger.edge.programs].concat(),
        })
    };
    guide::list(&view.tree.root).into_iter().filter_map(read).collect()
}

/// A fact adds no word to what the graph knows, so only prose, questions and headings count.
fn passages(entry: &guide::Entry) -> Vec<Passage> {
    let heading = match &entry.shown {
        Some(Shown::Question(text) | Shown::Heading(text) | Shown::Feature(text)) => Some(text),
        _ => None,
    };
    let prose = Some(&entry.claim).filter(|claim| Fact::parse(claim).is_none());
    let cited = |text: &String, at: &str| {
        let (path, lines) = at.rsplit_once(':')?;
        Some(Passage { text: text.clone(), path: path.into(), line: lines.split('-').next()?.parse().ok()? })
    };
    let texts = heading.into_iter().chain(prose);
    texts.flat_map(|text| entry.evidence.iter().filter_map(move |quote| cited(text, &quote.at))).collect()
}

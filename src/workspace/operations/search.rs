//! `find` and `trace`: from business words to files and objects.

use anyhow::Result;
use serde::Serialize;

use crate::search;
use crate::workspace::{Format, Report, View};

const FILE_LIMIT: usize = 5;

#[derive(Serialize)]
struct Traced {
    name: String,
    role: &'static str,
    kind: &'static str,
    why: String,
    path: Option<String>,
}

pub fn find(view: &View, question: &str, format: Format) -> Result<Report> {
    let mut report = Report::new(format);
    for hit in search::find(view.graph, view.tree, question, FILE_LIMIT)? {
        report.data(&hit)?;
        report.text(format!("{}:{}  {}", hit.path, hit.line, hit.reason));
    }
    if report.output.is_empty() { no_match(view, question, format) } else { Ok(report) }
}

pub fn trace(view: &View, concept: &str, format: Format) -> Result<Report> {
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

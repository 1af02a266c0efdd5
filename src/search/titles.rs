//! What an object is called where people see it, and what starts it.

use anyhow::Result;

use crate::domain::{Class, Handle, Object, RefKind, Reference};
use crate::graph::Graph;

/// A program that many others call is not what their menu options are about.
const CALLER_LIMIT: usize = 12;

pub struct Title {
    pub words: String,
    /// Where it comes from, if it is not the object's own.
    pub from: Option<String>,
}

/// Its text and the description in its file name; for a program, also its screens' titles and its menu labels.
pub fn titles(graph: &Graph, object: &Object) -> Result<Vec<Title>> {
    let described = object.place.map(|place| graph.member(place.member)).transpose()?.and_then(|one| one.description());
    let own = object.text.map(|text| text.words.to_string()).into_iter().chain(described);
    let mut titles: Vec<Title> = own.map(|words| Title { words, from: None }).collect();
    if !object.class().runs() {
        return Ok(titles);
    }
    for shown in graph.references_from(object.id)?.iter().filter(|one| shows(one)) {
        let Some(file) = shown.to else { continue };
        let from = Some(format!("{} {file}", shown.kind.verb()));
        titles.extend(graph.object(file)?.text.map(|text| Title { words: text.words.to_string(), from }));
    }
    for call in callers(graph, object)? {
        titles.extend(option_title(&call));
        if call.option.is_none() && wrapped(graph, call.from)?.is_some_and(|inner| inner.id == object.id) {
            titles.extend(callers(graph, &*graph.object(call.from)?)?.iter().filter_map(option_title));
        }
    }
    Ok(titles)
}

pub fn option_title(call: &Reference) -> Option<Title> {
    Some(Title {
        words: call.label?.to_string(),
        from: Some(format!("is option {} of menu {}", call.option?, call.from)),
    })
}

pub fn shows(reference: &Reference) -> bool {
    matches!(reference.kind, RefKind::Display | RefKind::Print)
}

/// The first few references that start it, menu options first.
pub fn callers(graph: &Graph, object: &Object) -> Result<Vec<Reference>> {
    let mut calls = graph.references_to(object)?;
    calls.retain(|call| call.runs() && call.from.class.runs() && call.doubt.is_none());
    calls.sort_by_key(|call| call.option.is_none());
    calls.dedup_by_key(|call| (call.from, call.option));
    calls.truncate(CALLER_LIMIT);
    Ok(calls)
}

/// The one program that a command or program runs, if it has no screen and no data of its own.
pub fn wrapped(graph: &Graph, wrapper: Handle) -> Result<Option<Handle>> {
    let mut own = graph.references_from(wrapper.id)?;
    own.retain(|one| !one.listed && one.to.is_some_and(|to| !to.is_system()));
    let mut targets = own.iter().filter(|one| one.runs()).filter_map(|one| one.to);
    let is_plain = wrapper.class != Class::Menu && !own.iter().any(|one| one.kind.touches_rows() || shows(one));
    Ok(targets.next().filter(|first| is_plain && targets.all(|other| other.id == first.id)))
}

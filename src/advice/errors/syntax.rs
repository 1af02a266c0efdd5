//! A statement that the grammar cannot read, which may only be for want of quotes.
//!
//! `SELECT WHEN FROM EVENTS` needs `SELECT "WHEN" FROM EVENTS`.

use std::ops::Range;

use anyhow::Result;

use super::{limits, reserved_word};
use crate::advice::finding::{Finding, Position};
use crate::advice::scopes::{Meaning, Scopes};
use crate::graph::Graph;
use crate::lang::form::Problem;
use crate::lang::sql;

pub fn explain(graph: &Graph, text: &str, problem: &Problem, token: Range<usize>) -> Result<Finding> {
    let (position, word) = (Position::of(text, token.start), text[token.clone()].to_ascii_uppercase());
    if sql::is_reserved(&word) {
        let quoted = format!("{}\"{word}\"{}", &text[..token.start], &text[token.end..]);
        if is_name_at(graph, &quoted, token.start)? {
            return Ok(reserved_word::misread(&word, "a keyword", position));
        }
    }
    Ok(Finding::error("syntax", position, problem.message.replace(" in SQL", "")))
}

/// Whether the statement parses, and has an indexed table or column at this offset.
fn is_name_at(graph: &Graph, text: &str, offset: usize) -> Result<bool> {
    let Some(outline) = sql::outline(text).ok().flatten().filter(|it| limits::of_outline(text, it).is_none()) else {
        return Ok(false);
    };
    let scopes = Scopes::new(graph, text, &outline)?;
    let mention = outline.mentions.iter().find(|mention| mention.offset == offset);
    let source = outline.sources.iter().position(|source| source.offsets.start == offset);
    Ok(mention.is_some_and(|&mention| matches!(scopes.meaning(mention), Meaning::Column(_)))
        || source.is_some_and(|source| scopes.sources[source].definition.is_some()))
}

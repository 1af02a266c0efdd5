//! A statement that is too large to review. The parser has its own limit on nesting.

use crate::advice::finding::{Finding, Position};
use crate::lang::form::Outline;

const BYTE_LIMIT: usize = 65_536;
const TABLE_LIMIT: usize = 256;

pub fn of_text(text: &str) -> Option<Finding> {
    let message = format!("the statement has {} bytes, and the limit is {BYTE_LIMIT}", text.len());
    (text.len() > BYTE_LIMIT).then(|| Finding::error("too-large", Position::of(text, 0), message))
}

pub fn of_outline(text: &str, outline: &Outline) -> Option<Finding> {
    let position = Position::of(text, outline.sources.get(TABLE_LIMIT)?.offsets.start);
    Some(Finding::error(
        "too-large",
        position,
        format!("the statement names more tables than the limit of {TABLE_LIMIT}"),
    ))
}

//! The screen as the agent and the mirror get it, without anything hidden.

use std::fmt;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::Ccsid;
use super::display::{Cell, Display, NORMAL, hides};
use super::field::{Field, Kind};
use super::stream::is_attribute;

#[derive(Clone, Debug, Serialize)]
pub struct Screen {
    /// Each as wide as the screen.
    pub rows: Vec<String>,
    /// The 5250 attribute of each cell: its colour, underline and reverse image.
    pub attributes: Vec<u8>,
    /// Those that can be typed in.
    pub fields: Vec<Input>,
    pub cursor: Position,
    pub locked: bool,
    pub message_waiting: bool,
    /// The row that the host's error message covers.
    pub error_row: Option<usize>,
    /// Changes with the visible text and the places of the fields.
    pub signature: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Input {
    pub at: Position,
    pub length: usize,
    pub kind: Kind,
    pub required: bool,
    /// `None` if it is hidden.
    pub value: Option<String>,
}

/// From 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Position {
    pub row: usize,
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "row {}, column {}", self.row, self.column)
    }
}

impl Display {
    pub fn position(&self, index: usize) -> Position {
        Position { row: index / self.columns + 1, column: index % self.columns + 1 }
    }

    pub fn screen(&self, ccsid: &Ccsid, secret: Option<&str>) -> Screen {
        let (mut text, mut attributes) = shown(&self.cells, ccsid, secret);
        let input = |field: &Field| Input {
            at: self.position(field.cells.start),
            length: field.cells.len(),
            kind: field.kind(),
            required: field.is_required(),
            value: (!hides(field.attribute)).then(|| String::from_iter(&text[field.cells.clone()]).trim_end().into()),
        };
        let fields: Vec<Input> = self.fields.iter().filter(|field| field.takes_keys()).map(input).collect();
        if let Some(error) = &self.error {
            let mut line = Display::new(false);
            line.put(0, &error[..error.len().min(self.columns)]);
            line.mark_hidden();
            let (line_text, line_attributes) = shown(&line.cells[..self.columns], ccsid, secret);
            let row = self.error_row() * self.columns..(self.error_row() + 1) * self.columns;
            text[row.clone()].copy_from_slice(&line_text);
            attributes[row].copy_from_slice(&line_attributes);
        }
        let rows: Vec<String> = text.chunks(self.columns).map(String::from_iter).collect();
        Screen {
            signature: format!("{:08x}", xxh3_64(format!("{rows:?}{fields:?}").as_bytes()) as u32),
            cursor: self.position(self.cursor),
            locked: !self.is_ready(),
            message_waiting: false,
            error_row: self.error.as_ref().map(|_| self.error_row() + 1),
            rows,
            attributes,
            fields,
        }
    }
}

/// The character and the attribute of each cell.
fn shown(cells: &[Cell], ccsid: &Ccsid, secret: Option<&str>) -> (Vec<char>, Vec<u8>) {
    let mut attribute = NORMAL;
    let show = |cell: &Cell| {
        attribute = if is_attribute(cell.byte) { cell.byte } else { attribute };
        // A hidden cell looks like an empty one, or its underline would tell how long the text is.
        let look = if hides(attribute) || is_attribute(cell.byte) { NORMAL } else { attribute };
        (if cell.hidden || is_attribute(cell.byte) { ' ' } else { ccsid.decode(cell.byte) }, look)
    };
    let (mut text, attributes): (Vec<char>, Vec<u8>) = cells.iter().map(show).unzip();
    let secret: Vec<char> = secret.unwrap_or_default().chars().collect();
    for at in 0..text.len() {
        if let Some(part) = text.get_mut(at..at + secret.len())
            && part.iter().zip(&secret).all(|(one, other)| one.to_lowercase().eq(other.to_lowercase()))
        {
            part.fill(' ');
        }
    }
    (text, attributes)
}

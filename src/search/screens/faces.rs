//! Record formats as they look: each constant and field with the cells that it takes.

use std::rc::Rc;

use super::wording::{letters, words};
use crate::domain::{Field, Name, Object, Record, TypeKind};
use crate::lang::form::{Display, Editing, Panel, ScreenField, Shows, Size, Subfile, Window};

/// A display file at one size.
pub struct Layout {
    pub file: Rc<Object>,
    pub rows: i32,
    pub columns: i32,
    pub faces: Vec<Face>,
}

#[derive(Default)]
pub struct Face {
    pub name: Name,
    pub line: u32,
    pub labels: Vec<Label>,
    pub slots: Vec<Slot>,
    /// Dates, times and messages.
    pub supplied: Vec<Run>,
    pub window: Option<Window>,
    pub clears_nothing: bool,
    /// The subfile that it controls.
    pub list: Option<(Subfile, Box<Face>)>,
}

/// Cells side by side. Rows and columns count from 1, as in DDS.
#[derive(Clone, Copy, PartialEq)]
pub struct Run {
    pub row: i32,
    pub column: i32,
    pub width: i32,
}

/// Fixed text on one row, without blanks around it.
pub struct Label {
    pub run: Run,
    pub text: Vec<char>,
    /// With their columns.
    pub words: Vec<(i32, String)>,
    pub is_optional: bool,
    pub line: u32,
}

pub struct Slot {
    pub field: ScreenField,
    pub runs: Vec<Run>,
    pub is_number: bool,
    pub is_readable: bool,
    pub line: u32,
}

/// What the source says about how wide a field is shown.
#[derive(Clone, Copy)]
struct Width {
    least: i32,
    most: i32,
}

impl Layout {
    pub fn new(file: Rc<Object>, display: &Display, record: &Record) -> Layout {
        let face = |panel: &Panel| {
            let columns = panel.window.as_ref().map_or(display.columns, |window| window.columns);
            let list = panel.controls.and_then(|subfile| {
                let own = display.panels.iter().find(|other| other.name == subfile.name)?;
                Some((subfile, Box::new(Face::new(own, columns, record))))
            });
            Face { list, ..Face::new(panel, columns, record) }
        };
        let faces = display.panels.iter().filter(|panel| !panel.is_subfile).map(face).collect();
        Layout { file, rows: display.rows, columns: display.columns, faces }
    }
}

impl Run {
    pub fn end(self) -> i32 {
        self.column + self.width - 1
    }

    pub fn overlaps(self, other: Run) -> bool {
        self.row == other.row && self.column <= other.end() && other.column <= self.end()
    }
}

impl Face {
    fn new(panel: &Panel, columns: i32, record: &Record) -> Face {
        let Panel { name, line, clears_nothing, .. } = *panel;
        let mut face = Face { name, line, clears_nothing, window: panel.window.clone(), ..Face::default() };
        let defined = |name| record.format(panel.name)?.fields.iter().find(|field| field.name == name);
        let (mut row, mut next, mut is_sure) = (1, 1, true);
        let (mut starts, mut stretches) = (Vec::new(), Vec::new());
        for item in &panel.items {
            row = item.row.unwrap_or(row);
            let mut column = match item.column {
                Size::Is(column) => column as i32,
                Size::Changed(gap) => (next + gap).max(1),
            };
            is_sure |= matches!(item.column, Size::Is(_));
            if column > columns {
                (row, column) = (row + 1, column - columns);
            }
            starts.push((row, column));
            let flow = |width| flow(row, column, width, 1, columns);
            let width = match &item.shows {
                Shows::Text(text) => {
                    let text: Vec<char> = text.chars().collect();
                    let mut rest = &text[..];
                    for run in flow(text.len() as i32).into_iter().filter(|_| !item.hidden) {
                        let own = rest.split_off(..run.width as usize).unwrap_or_default();
                        face.labels.extend(Label::new(run, own, item.conditioned || !is_sure, item.line));
                    }
                    text.len() as i32
                }
                Shows::Supplied(width) => {
                    face.supplied.extend(flow(*width));
                    *width
                }
                Shows::Field(field) => {
                    let defined = defined(field.name);
                    let Width { least, most } = width(field, defined);
                    let wrapped = |wide| self::flow(row, column, least, column, column + wide - 1);
                    stretches.push(most - least);
                    face.slots.push(Slot {
                        field: *field,
                        runs: field.wraps_at.map_or_else(|| flow(least), wrapped),
                        is_number: defined.and_then(|own| own.data_type).is_some_and(|own| own.kind.has_decimals()),
                        is_readable: is_sure && !item.hidden,
                        line: item.line,
                    });
                    is_sure &= least == most;
                    least
                }
            };
            next = column + width;
        }
        // A field of uncertain width may reach to whatever comes next.
        for (slot, stretch) in face.slots.iter_mut().zip(stretches) {
            let Some(run) = slot.runs.last_mut() else { continue };
            let after = starts.iter().filter(|(row, column)| *row == run.row && *column > run.end());
            let room = after.map(|(_, column)| column - 2).min().unwrap_or(columns) - run.end();
            run.width += stretch.min(room).max(0);
        }
        face
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let slots = self.slots.iter().flat_map(|slot| slot.runs.iter().copied());
        self.labels.iter().map(|label| label.run).chain(self.supplied.iter().copied()).chain(slots)
    }

    /// Its first and last row. Those of a control with nothing of its own are its subfile's.
    pub fn rows(&self) -> Option<(i32, i32)> {
        let rows = || self.runs().map(|run| run.row);
        rows().min().zip(rows().max()).or_else(|| self.list.as_ref()?.1.rows())
    }

    /// Formats that share a row cannot be shown together.
    pub fn collides(&self, other: &Face) -> bool {
        self.rows().zip(other.rows()).is_some_and(|(own, other)| own.0 <= other.1 && other.0 <= own.1)
    }

    /// Formats are shown together only in the same window, or in none.
    pub fn stage(&self) -> Option<Name> {
        self.window.as_ref().map(|window| window.owner)
    }
}

impl Label {
    /// A rule or a border says nothing, and terminals draw them differently.
    fn new(run: Run, text: &[char], is_optional: bool, line: u32) -> Option<Label> {
        let (first, last) = (text.iter().position(|&c| c != ' ')?, text.iter().rposition(|&c| c != ' ')?);
        let text = text[first..=last].to_vec();
        let run = Run { column: run.column + first as i32, width: text.len() as i32, ..run };
        let words = words(&text).map(|(offset, word)| (run.column + offset, word)).collect();
        (letters(&String::from_iter(&text)) > 0).then_some(Label { run, text, words, is_optional, line })
    }
}

/// What does not fit before `right` goes on at `left` in the next row.
fn flow(mut row: i32, mut column: i32, width: i32, left: i32, right: i32) -> Vec<Run> {
    let (mut runs, mut rest) = (Vec::new(), width);
    while runs.is_empty() || rest > 0 && row <= 27 {
        let width = rest.min(right - column + 1).max(0);
        runs.push(Run { row, column, width });
        (row, column, rest) = (row + 1, left, rest - width);
    }
    runs
}

fn width(field: &ScreenField, defined: Option<&Field>) -> Width {
    let exactly = |width| Width { least: width, most: width };
    let Some((own, defined)) = defined.and_then(|field| Some((field.data_type?, field))) else {
        return Width { least: 1, most: 132 };
    };
    let (length, decimals) = (own.length.min(4000) as i32, own.decimals.min(63) as i32);
    match (own.kind, field.editing) {
        (_, Some(editing)) => exactly(editing.width(length, decimals)),
        (TypeKind::Date, _) => exactly(10),
        (TypeKind::Time, _) => exactly(8),
        (TypeKind::Timestamp, _) => exactly(26),
        // It takes the editing of the field that it refers to, which the index does not keep.
        (kind, _) if kind.has_decimals() && defined.typed_at.is_some() => {
            Width { least: length, most: Editing::Code('A', true).width(length, decimals) }
        }
        // One more for the sign.
        (kind, _) if kind.has_decimals() => exactly(length + i32::from(field.is_input)),
        _ => exactly(length),
    }
}

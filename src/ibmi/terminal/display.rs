//! What the terminal holds, hidden text too, and how the host's writes change it.

use anyhow::{Result, ensure};

use super::field::Field;
use super::stream::{Address, Form, Order, is_attribute};

pub const NORMAL: u8 = 0x20;

#[derive(Clone)]
pub struct Display {
    pub columns: usize,
    pub cells: Vec<Cell>,
    /// In the order of the screen. None is empty, and no two overlap.
    pub fields: Vec<Field>,
    pub cursor: usize,
    pub locked: bool,
    /// What the host is waiting for.
    pub read: Option<Form>,
    /// Covers the error row until the next key.
    pub error: Option<Vec<u8>>,
    /// The attribute of a field that starts in the first cell, which has no cell of its own.
    lead: u8,
    header: Vec<u8>,
    home: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub byte: u8,
    /// It stays so until it is written again, though a window may cover the attribute that hid it.
    pub hidden: bool,
}

pub fn hides(attribute: u8) -> bool {
    is_attribute(attribute) && attribute & 0x07 == 0x07
}

impl Display {
    pub fn new(wide: bool) -> Display {
        let (rows, columns) = if wide { (27, 132) } else { (24, 80) };
        let (cells, fields, header, lead) = (vec![Cell::default(); rows * columns], Vec::new(), Vec::new(), NORMAL);
        Display { columns, cells, fields, cursor: 0, locked: true, read: None, error: None, lead, header, home: None }
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    pub fn is_ready(&self) -> bool {
        !self.locked && self.read.is_some()
    }

    pub fn index(&self, row: usize, column: usize) -> Result<usize> {
        let is_inside = (1..=self.rows()).contains(&row) && (1..=self.columns).contains(&column);
        ensure!(is_inside, "row {row}, column {column} is off the screen");
        Ok((row - 1) * self.columns + column - 1)
    }

    pub fn bytes(&self, field: &Field) -> Vec<u8> {
        self.cells[field.cells.clone()].iter().map(|cell| cell.byte).collect()
    }

    /// From 0.
    pub fn error_row(&self) -> usize {
        let named = self.header.get(3).map(|row| usize::from(*row));
        named.filter(|row| (1..=self.rows()).contains(row)).unwrap_or(self.rows()) - 1
    }

    /// The header has a bit for each of F24 to F1 that is to send no fields.
    pub fn sends_fields_with(&self, function_key: u8) -> bool {
        let bit = usize::from(function_key - 1);
        self.header.get(6 - bit / 8).is_none_or(|mask| mask & 1 << (bit % 8) == 0)
    }

    pub fn clear_fields(&mut self) {
        (self.fields, self.header, self.home, self.locked) = (Vec::new(), Vec::new(), None, true);
    }

    /// The first control character of a write or a read.
    pub fn prepare(&mut self, control: u8) {
        let action = control >> 5;
        self.locked |= action != 0;
        for field in &mut self.fields {
            let is_open = !field.is_bypassed();
            if is_open && (matches!(action, 5 | 7) || matches!(action, 4 | 6) && field.modified) {
                self.cells[field.cells.clone()].fill(Cell::default());
            }
            field.modified &= !(matches!(action, 3 | 7) || matches!(action, 2 | 5 | 6) && is_open);
        }
    }

    pub fn write(&mut self, [first, second]: [u8; 2], orders: &[Order]) -> Result<()> {
        self.prepare(first);
        let (mut at, mut is_cursor_set) = (self.cursor, false);
        for order in orders {
            match *order {
                Order::Data(bytes) => at = self.put(at, bytes),
                Order::Header(bytes) => {
                    self.clear_fields();
                    self.header = bytes.into();
                }
                // The place for the attribute of a field that starts in the first cell.
                Order::Address([1, 0]) => at = self.cells.len() - 1,
                Order::Address(address) => at = self.address(address)?,
                Order::Cursor(address) => (self.home, is_cursor_set) = (Some(self.address(address)?), true),
                Order::Repeat(to, byte) => {
                    let count = (self.address(to)? + self.cells.len() - at) % self.cells.len() + 1;
                    at = self.put(at, &vec![byte; count]);
                }
                Order::Field { format, attribute, length } => {
                    if at + 1 == self.cells.len() {
                        (at, self.lead) = (0, attribute);
                    } else {
                        at = self.put(at, &[attribute]);
                    }
                    if let Some(format) = format {
                        self.define(Field::new(at..at + length, format, attribute))?;
                    }
                }
            }
        }
        let (stays, unlocks) = (second & 0x40 != 0, second & 0x08 != 0);
        if !stays && (self.locked || is_cursor_set) {
            let first_field = self.fields.iter().find(|field| field.takes_keys()).map(|field| field.cells.start);
            self.cursor = self.home.or(first_field).unwrap_or(0);
        }
        self.locked &= !unlocks;
        self.mark_hidden();
        Ok(())
    }

    /// A person would press Reset now. We do it for them.
    pub fn write_error(&mut self, orders: &[Order]) -> Result<()> {
        let mut text = Vec::new();
        for order in orders {
            match *order {
                Order::Data(bytes) => text.extend(bytes),
                Order::Field { attribute, .. } => text.push(attribute),
                Order::Cursor(address) => self.cursor = self.address(address)?,
                _ => {}
            }
        }
        (self.error, self.locked) = (Some(text), false);
        Ok(())
    }

    /// The rows that are left keep their text, as on a real terminal.
    pub fn roll(&mut self, down: bool, lines: usize, top: usize, bottom: usize) -> Result<()> {
        let (start, end) = (self.index(top, 1)?, self.index(bottom, self.columns)? + 1);
        ensure!(top <= bottom, "a roll ends above its start");
        let by = (lines * self.columns).min(end - start);
        if down {
            self.cells.copy_within(start..end - by, start + by);
        } else {
            self.cells.copy_within(start + by..end, start);
        }
        self.mark_hidden();
        Ok(())
    }

    /// Gives the place after the last byte.
    pub fn put(&mut self, at: usize, bytes: &[u8]) -> usize {
        bytes.iter().fold(at, |at, &byte| {
            self.cells[at] = Cell { byte, hidden: false };
            (at + 1) % self.cells.len()
        })
    }

    pub fn mark_hidden(&mut self) {
        let mut attribute = self.lead;
        for cell in &mut self.cells {
            attribute = if is_attribute(cell.byte) { cell.byte } else { attribute };
            cell.hidden = hides(attribute) || cell.hidden && cell.byte != 0;
        }
        for field in &mut self.fields {
            let before = field.cells.start.checked_sub(1).map(|at| self.cells[at].byte);
            field.attribute = before.filter(|byte| is_attribute(*byte)).unwrap_or(field.attribute);
            if hides(field.attribute) {
                self.cells[field.cells.clone()].iter_mut().for_each(|cell| cell.hidden = true);
            }
        }
    }

    fn address(&self, [row, column]: Address) -> Result<usize> {
        self.index(row.into(), column.into())
    }

    fn define(&mut self, field: Field) -> Result<()> {
        let (start, end) = (field.cells.start, field.cells.end);
        ensure!(start < end && end <= self.cells.len(), "a field does not fit on the screen");
        if end < self.cells.len() {
            self.put(end, &[NORMAL]);
        }
        self.fields.retain(|other| other.cells.end <= start || end <= other.cells.start);
        self.fields.insert(self.fields.partition_point(|other| other.cells.start < start), field);
        Ok(())
    }
}

//! Typing, keys, and the records that go to the host.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::ccsid::{BLANK, Ccsid};
use super::display::{Cell, Display, hides};
use super::stream::{Form, RECORD_TYPE, SET_ADDRESS, is_attribute};
use super::{Position, telnet};

pub const NO_OPERATION: u8 = 0x00;
pub const PUT_GET: u8 = 0x03;

/// What an agent does to one screen, in this order.
#[derive(Default)]
pub struct Keys {
    pub entries: Vec<Entry>,
    pub cursor: Option<Position>,
    pub key: Option<Key>,
}

/// The new content of the field at a place.
pub struct Entry {
    pub at: Position,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Enter,
    F(u8),
    PageUp,
    PageDown,
    Help,
    Clear,
    Print,
    Attn,
    SysReq,
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Key::F(number) => write!(formatter, "F{number}"),
            _ => write!(formatter, "{self:?}"),
        }
    }
}

impl FromStr for Key {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Key> {
        let plain = name.to_lowercase().replace([' ', '_', '-'], "");
        let number = plain.strip_prefix("pf").or(plain.strip_prefix('f')).and_then(|number| number.parse().ok());
        Ok(match (plain.as_str(), number) {
            (_, Some(number @ 1..=24)) => Key::F(number),
            ("enter", _) => Key::Enter,
            ("pageup" | "rolldown", _) => Key::PageUp,
            ("pagedown" | "rollup", _) => Key::PageDown,
            ("help", _) => Key::Help,
            ("clear", _) => Key::Clear,
            ("print", _) => Key::Print,
            ("attn", _) => Key::Attn,
            ("sysreq", _) => Key::SysReq,
            _ => bail!("the keys are Enter, F1 to F24, PageUp, PageDown, Help, Clear, Print, Attn and SysReq"),
        })
    }
}

impl Display {
    /// Gives the bytes for the host. After an error, part of it may be typed.
    pub fn enter(&mut self, keys: &Keys, ccsid: &Ccsid) -> Result<Vec<u8>> {
        // These two are how a person interrupts a busy host.
        let interrupts = matches!(keys.key, Some(Key::Attn | Key::SysReq)) && keys.entries.is_empty();
        ensure!(self.is_ready() || interrupts, "the keyboard is locked: wait with read_screen");
        self.error = None;
        for Entry { at, text } in &keys.entries {
            let number = self.field_at(*at)?;
            let bytes = self.fields[number].typed(text, ccsid).with_context(|| format!("the field at {at}"))?;
            (self.cursor, self.fields[number].modified) = (self.fields[number].cells.start, true);
            self.put(self.cursor, &bytes);
            self.mark_hidden();
        }
        if let Some(at) = keys.cursor {
            self.cursor = self.index(at.row, at.column)?;
        }
        keys.key.map_or(Ok(Vec::new()), |key| self.press(key))
    }

    pub fn is_visible_field(&self, at: Position) -> bool {
        self.field_at(at).is_ok_and(|number| !hides(self.fields[number].attribute))
    }

    fn field_at(&self, at: Position) -> Result<usize> {
        let index = self.index(at.row, at.column)?;
        let found = self.fields.iter().position(|field| field.takes_keys() && field.cells.contains(&index));
        found.with_context(|| format!("there is no input field at {at}"))
    }

    fn press(&mut self, key: Key) -> Result<Vec<u8>> {
        let (aid, sends_fields) = match key {
            Key::Attn => return Ok(record(0x40, NO_OPERATION, &[])),
            Key::SysReq => return Ok(record(0x04, NO_OPERATION, &[])),
            Key::Enter => (0xF1, true),
            Key::F(number @ 1..=12) => (0x30 + number, self.sends_fields_with(number)),
            Key::F(number @ 13..=24) => (0xB0 + number - 12, self.sends_fields_with(number)),
            Key::F(_) => bail!("there is no key {key}"),
            Key::PageUp => (0xF4, true),
            Key::PageDown => (0xF5, true),
            Key::Help => (0xF3, false),
            Key::Clear => (0xBD, false),
            Key::Print => (0xF6, false),
        };
        // The host leaves this check to the terminal.
        let missing = self.fields.iter().find(|field| field.takes_keys() && field.is_required() && !field.modified);
        if let Some(field) = missing.filter(|_| sends_fields && self.is_modified()) {
            bail!("the field at {} must be entered", self.position(field.cells.start));
        }
        let form = self.read.take().filter(|_| sends_fields);
        self.locked = true;
        Ok(record(0, PUT_GET, &self.answer(aid, form)))
    }

    /// The cursor, the key, and the fields.
    pub fn answer(&self, aid: u8, form: Option<Form>) -> Vec<u8> {
        let address = |index| {
            let Position { row, column } = self.position(index);
            [row as u8, column as u8]
        };
        let mut data = [&address(self.cursor)[..], &[aid]].concat();
        let Some(form) = form.filter(|_| self.is_modified()) else { return data };
        for field in self.fields.iter().filter(|field| field.modified || form == Form::All) {
            let mut bytes = field.sent(self.bytes(field));
            if form != Form::All {
                data.push(SET_ADDRESS);
                data.extend(address(field.cells.start));
                bytes.truncate(without_last_nulls(&bytes).len());
            }
            data.extend(
                bytes.iter().map(|&byte| if byte == 0 && form != Form::ModifiedWithNulls { BLANK } else { byte }),
            );
        }
        data
    }

    /// The host asks for this to draw a window over it. It writes it back, perhaps without the attribute that hid a text.
    pub fn image(&self, by_rows: bool) -> Vec<u8> {
        let byte = |cell: &Cell| if cell.hidden && !is_attribute(cell.byte) { 0 } else { cell.byte };
        let bytes: Vec<u8> = self.cells.iter().map(byte).collect();
        if !by_rows {
            return bytes;
        }
        bytes.chunks(self.columns).flat_map(|row| [without_last_nulls(row), &[0xFF]].concat()).collect()
    }

    fn is_modified(&self) -> bool {
        self.fields.iter().any(|field| field.modified)
    }
}

fn without_last_nulls(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)]
}

/// A plain colour display with no graphical windows, so the host draws its own with characters.
pub fn query_reply(wide: bool) -> Vec<u8> {
    // 3477 FC or 3179 02, in EBCDIC.
    let model = if wide { b"\xF3\xF4\xF7\xF7\x00\xC6\xC3" } else { b"\xF3\xF1\xF7\xF9\x00\xF0\xF2" };
    let parts: [&[u8]; _] = [
        &[0, 0, 0x88, 0, 58, 0xD9, 0x70, 0x80], // no cursor, a structured field, its length, a Query reply
        &[0x06, 0, 1, 1, 0],                    // an emulated controller, and its level
        &[0; 16],
        &[1], // a display
        model,
        &[2, 0, 0, 0, 0, 0, 0],                  // a standard keyboard, and no serial number
        &[1, 0, 0, 0, 0],                        // 256 input fields
        &[0x23, if wide { 0x31 } else { 0x11 }], // Move Cursor and the alternate reads; the sizes, and colour
        &[0; 10],
    ];
    parts.concat()
}

/// Ready to be sent.
pub fn record(flags: u8, opcode: u8, data: &[u8]) -> Vec<u8> {
    let length = (data.len() as u16 + 10).to_be_bytes();
    telnet::frame(&[&length[..], &RECORD_TYPE, &[0, 0, 4, flags, 0, opcode], data].concat())
}

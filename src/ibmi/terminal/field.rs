//! An input field: what its format word allows, and how typed text comes to lie in it.

use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::ccsid::{BLANK, Ccsid};

const ZERO: u8 = 0xF0;
const MINUS: u8 = 0x60;

#[derive(Clone)]
pub struct Field {
    pub cells: Range<usize>,
    pub attribute: u8,
    /// The modified data tag.
    pub modified: bool,
    format: [u8; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub enum Kind {
    Text,
    Letters,
    Number,
    Digits,
    Signed,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Text => "text",
            Kind::Letters => "letters",
            Kind::Number => "a number",
            Kind::Digits => "digits",
            Kind::Signed => "signed digits",
        }
    }

    fn allows(self, character: char) -> bool {
        match self {
            Kind::Text => true,
            Kind::Letters => character.is_alphabetic() || ",.- ".contains(character),
            Kind::Number => character.is_ascii_digit() || "+,.- ".contains(character),
            Kind::Digits | Kind::Signed => character.is_ascii_digit(),
        }
    }
}

impl Field {
    pub fn new(cells: Range<usize>, format: [u8; 2], attribute: u8) -> Field {
        Field { cells, attribute, modified: format[0] & 0x08 != 0, format }
    }

    pub fn is_bypassed(&self) -> bool {
        self.format[0] & 0x20 != 0
    }

    /// Shift 6 is for a card reader or a light pen.
    pub fn takes_keys(&self) -> bool {
        !self.is_bypassed() && self.format[0] & 0x07 != 6
    }

    pub fn is_required(&self) -> bool {
        self.format[1] & 0x08 != 0
    }

    pub fn kind(&self) -> Kind {
        match self.format[0] & 0x07 {
            1 => Kind::Letters,
            3 => Kind::Number,
            5 => Kind::Digits,
            7 => Kind::Signed,
            _ => Kind::Text,
        }
    }

    /// The whole field, as if `text` were typed at its start and Field Exit pressed. No error repeats the text.
    pub fn typed(&self, text: &str, ccsid: &Ccsid) -> Result<Vec<u8>> {
        let (kind, adjust) = (self.kind(), self.format[1] & 0x07);
        let (is_signed, is_monocase) = (kind == Kind::Signed, self.format[1] & 0x20 != 0);
        let text = if matches!(kind, Kind::Text | Kind::Letters) { text.trim_end_matches(' ') } else { text.trim() };
        let unsigned = text.strip_prefix('-').or(text.strip_suffix('-')).filter(|rest| is_signed && !rest.is_empty());
        let encode = |character: char| {
            ensure!(kind.allows(character), "it takes only {}", kind.name());
            let upper = character.to_uppercase();
            let capital = upper.clone().next().filter(|_| is_monocase && upper.len() == 1);
            (capital.and_then(|capital| ccsid.encode(capital)).or(ccsid.encode(character)))
                .with_context(|| format!("a character is not in CCSID {}", ccsid.number))
        };
        let mut bytes = unsigned.unwrap_or(text).chars().map(encode).collect::<Result<Vec<u8>>>()?;
        // The last place of a signed field is for the sign.
        let room = self.cells.len() - usize::from(is_signed);
        ensure!(bytes.len() <= room, "it holds at most {room} characters");
        if !bytes.is_empty() {
            ensure!(adjust != 7 || bytes.len() == room, "it must be filled with {room} characters, or left empty");
            if matches!(adjust, 5 | 6) || is_signed {
                bytes.splice(..0, vec![if adjust == 5 { ZERO } else { BLANK }; room - bytes.len()]);
            }
        }
        bytes.extend(unsigned.map(|_| MINUS));
        bytes.resize(self.cells.len(), 0);
        Ok(bytes)
    }

    /// The host gets a sign in the zone of the last digit.
    pub fn sent(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        if self.kind() == Kind::Signed
            && bytes.pop() == Some(MINUS)
            && let Some(last) = bytes.last_mut()
        {
            *last = 0xD0 | *last & 0x0F;
        }
        bytes
    }
}

//! The single-byte EBCDIC code pages in `ccsids.txt`.

use anyhow::{Context, Result};

pub const BLANK: u8 = 0x40;

#[derive(Clone)]
pub struct Ccsid {
    pub(super) number: u16,
    pub(super) keyboard: &'static str,
    pub(super) character_set: &'static str,
    /// From `BLANK` on.
    characters: Vec<char>,
}

impl Ccsid {
    pub fn new(number: u16) -> Result<Ccsid> {
        Ccsid::all().find(|ccsid| ccsid.number == number).with_context(|| {
            let known: Vec<String> = Ccsid::all().map(|ccsid| ccsid.number.to_string()).collect();
            format!("the terminal does not know CCSID {number}: set terminal.ccsid to one of {}", known.join(", "))
        })
    }

    pub(super) fn all() -> impl Iterator<Item = Ccsid> {
        include_str!("ccsids.txt").lines().filter_map(|line| {
            let mut words = line.split(' ');
            Some(Ccsid {
                number: words.next()?.parse().ok()?,
                keyboard: words.next()?,
                character_set: words.next()?,
                characters: [' '].into_iter().chain(words.next()?.chars()).collect(),
            })
        })
    }

    /// Nulls, attributes and controls show as blanks.
    pub(super) fn decode(&self, byte: u8) -> char {
        byte.checked_sub(BLANK).and_then(|at| self.characters.get(usize::from(at))).copied().unwrap_or(' ')
    }

    /// Never gives a control, so typed text cannot become an order.
    pub(super) fn encode(&self, character: char) -> Option<u8> {
        self.characters.iter().position(|own| *own == character).map(|at| BLANK + at as u8)
    }
}

//! Where a display file puts things. It is read when a screen is to be identified, and never indexed.

use super::Size;
use crate::domain::Name;

/// A display file at one of its display sizes.
#[derive(Clone, Debug)]
pub struct Display {
    pub rows: i32,
    pub columns: i32,
    pub panels: Vec<Panel>,
}

/// One record format.
#[derive(Clone, Debug)]
pub struct Panel {
    pub name: Name,
    pub line: u32,
    pub items: Vec<Item>,
    pub window: Option<Window>,
    pub is_subfile: bool,
    pub controls: Option<Subfile>,
    /// CLRL(*NO): it is written over what is there, as windows were before WINDOW.
    pub clears_nothing: bool,
}

#[derive(Clone, Debug)]
pub struct Window {
    /// The format that defines it. Others may be shown in it.
    pub owner: Name,
    pub rows: i32,
    pub columns: i32,
    /// The words in its border.
    pub titles: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Subfile {
    pub name: Name,
    /// How many records show at once.
    pub page: i32,
    /// SFLLIN: the records stand side by side, this far apart.
    pub gap: Option<i32>,
    /// A key cuts each record down to its first row.
    pub folds: bool,
}

#[derive(Clone, Debug)]
pub struct Item {
    /// `None` for the row of the item before.
    pub row: Option<i32>,
    pub column: Size,
    pub shows: Shows,
    /// Indicators decide whether it is seen.
    pub conditioned: bool,
    /// It is never seen, as a password is not.
    pub hidden: bool,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub enum Shows {
    /// With its blanks.
    Text(String),
    /// This many characters from the system or a message file.
    Supplied(i32),
    Field(ScreenField),
}

#[derive(Clone, Copy, Debug)]
pub struct ScreenField {
    pub name: Name,
    pub is_input: bool,
    pub editing: Option<Editing>,
    /// CNTFLD: it goes on in the rows below, this wide.
    pub wraps_at: Option<i32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Editing {
    /// EDTCDE, and whether it has a currency symbol.
    Code(char, bool),
    /// An edit word or a date format, which fixes the width.
    Width(i32),
}

impl Editing {
    /// How many columns a number takes.
    pub fn width(self, digits: i32, decimals: i32) -> i32 {
        let (code, currency) = match self {
            Editing::Width(width) => return width,
            Editing::Code(code, currency) => (code, currency),
        };
        let (commas, point) = ((digits - decimals - 1).max(0) / 3, i32::from(decimals > 0));
        let added = match code {
            '1' | '2' => commas + point,
            '3' | '4' => point,
            'A' | 'B' => commas + point + 2,
            'C' | 'D' => point + 2,
            'J' | 'K' | 'N' | 'O' => commas + point + 1,
            'L' | 'M' | 'P' | 'Q' => point + 1,
            'Y' => 1 + i32::from(digits > 4),
            'W' => 1 + i32::from(digits > 7),
            _ => 0,
        };
        digits + added + i32::from(currency)
    }
}

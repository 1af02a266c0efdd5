//! A screen's text as a grid of characters, however it was copied.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::wording::words;

/// Room for the largest screen, with a frame and a few lines about it.
const LINE_LIMIT: usize = 100;
const WIDTH_LIMIT: usize = 400;

/// Lines and offsets count from 0 in the text. A margin or a frame needs no removing: it only shifts the offsets.
#[derive(Clone)]
pub struct Screen {
    lines: Vec<Vec<char>>,
    /// The line and offset of each word.
    places: FxHashMap<String, Vec<(i32, i32)>>,
    /// Blank rows may have been left out.
    pub is_squeezed: bool,
    /// The windows found so far.
    pub covers: Vec<Cover>,
}

#[derive(Clone, Copy, Debug)]
pub struct Cover {
    pub top: i32,
    pub bottom: i32,
    pub left: i32,
    pub right: i32,
}

impl Screen {
    pub fn read(text: &str) -> Result<Screen> {
        let too_much =
            || format!("this is more than one screen: give at most {LINE_LIMIT} lines of {WIDTH_LIMIT} characters");
        ensure!(text.len() <= LINE_LIMIT * WIDTH_LIMIT * 4, too_much());
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut lines: Vec<Vec<char>> = text.lines().map(cells).collect();
        // The terminal's buffer as it is, with no line ends.
        if let [only] = &lines[..]
            && let Some((_, width)) = [(24, 80), (27, 132)].iter().find(|(rows, width)| rows * width == only.len())
        {
            lines = only.chunks(*width).map(<[char]>::to_vec).collect();
        }
        let mut lines = without_row_numbers(&lines).unwrap_or(lines);
        for line in &mut lines {
            line.truncate(line.iter().rposition(|&c| c != ' ').map_or(0, |last| last + 1));
        }
        lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
        lines.drain(..lines.iter().take_while(|line| line.is_empty()).count());
        ensure!(!lines.is_empty(), "the screen is empty: give its text, a line to each row");
        ensure!(lines.len() <= LINE_LIMIT && lines.iter().all(|line| line.len() <= WIDTH_LIMIT), too_much());
        let is_blank = |line: &Vec<char>| line.iter().all(|&c| c == ' ' || is_bar(c));
        let is_squeezed = lines.len() < 27 && lines.len() != 24 && !lines.iter().any(is_blank);
        Ok(Screen { places: places(&lines), lines, is_squeezed, covers: Vec::new() })
    }

    /// With the blanks that trimming took from the start of the text.
    pub fn indented(&self, blanks: i32) -> Screen {
        let mut lines = self.lines.clone();
        lines[0].splice(..0, (0..blanks).map(|_| ' '));
        Screen { places: places(&lines), lines, is_squeezed: self.is_squeezed, covers: self.covers.clone() }
    }

    pub fn height(&self) -> i32 {
        self.lines.len() as i32
    }

    pub fn is_wide(&self) -> bool {
        self.lines.iter().any(|line| line.len() > 100)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.places.keys().map(String::as_str)
    }

    pub fn places_of(&self, word: &str) -> impl Iterator<Item = (i32, i32)> {
        self.places.get(word).into_iter().flatten().copied().filter(|&(line, offset)| self.at(line, offset).is_some())
    }

    /// `None` under a window, and a blank outside the text.
    pub fn at(&self, line: i32, offset: i32) -> Option<char> {
        let hides = |one: &Cover| (one.top..=one.bottom).contains(&line) && (one.left..=one.right).contains(&offset);
        let written = || self.lines.get(usize::try_from(line).ok()?)?.get(usize::try_from(offset).ok()?).copied();
        (!self.covers.iter().any(hides)).then(|| written().unwrap_or(' '))
    }

    /// With blanks for what is under a window.
    pub fn part(&self, line: i32, offsets: RangeInclusive<i32>) -> String {
        offsets.map(|offset| self.at(line, offset).unwrap_or(' ')).collect()
    }

    pub fn line(&self, line: i32) -> String {
        self.part(line, 0..=self.lines.get(line as usize).map_or(0, Vec::len) as i32)
    }

    /// The smallest border of a window that is still in view: the system's dots and colons, or a box.
    pub fn frame(&self) -> Option<Cover> {
        let mut frames = Vec::new();
        for (top, line) in (0..).zip(&self.lines) {
            let is_side = |line, offset| self.at(line, offset).is_some_and(|c| c == ':' || is_bar(c));
            let is_corner = |&offset: &i32| {
                self.at(top, offset).is_some_and(|c| ".+┌┐╔╗".contains(c)) && (1..=2).all(|n| is_side(top + n, offset))
            };
            let corners: Vec<i32> = (0..line.len() as i32).filter(is_corner).collect();
            for &[left, right] in corners.array_windows().filter(|[left, right]| right - left >= 10) {
                let sides = (top + 1..).take_while(|&line| is_side(line, left) && is_side(line, right)).count() as i32;
                // The system's bottom row starts with a colon, as its sides do.
                let bottom = top + sides + i32::from(self.at(top + 1, left) != Some(':'));
                let is_closed = self.at(bottom, left + 1).is_some_and(|c| ".-─═".contains(c));
                frames.extend(is_closed.then_some(Cover { top, bottom, left: left - 1, right: right + 1 }));
            }
        }
        frames.into_iter().min_by_key(|frame| frame.right - frame.left)
    }
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '║' | '┃')
}

fn cells(line: &str) -> Vec<char> {
    let mut cells = Vec::new();
    for c in line.chars() {
        match c {
            '\t' => cells.resize((cells.len() / 8 + 1) * 8, ' '),
            _ => cells.push(if c.is_control() || c.is_whitespace() { ' ' } else { c }),
        }
    }
    cells
}

fn places(lines: &[Vec<char>]) -> FxHashMap<String, Vec<(i32, i32)>> {
    let mut places = FxHashMap::<_, Vec<_>>::default();
    for (line, text) in (0..).zip(lines) {
        words(text).for_each(|(offset, word)| places.entry(word).or_default().push((line, offset)));
    }
    places
}

/// Where nearly every line starts with a rising number, each goes to the row that it names.
fn without_row_numbers(lines: &[Vec<char>]) -> Option<Vec<Vec<char>>> {
    let mut rows: Vec<Vec<char>> = Vec::new();
    let (mut numbered, mut others, mut marks) = (0, 0, None);
    for line in lines.iter().filter(|line| line.iter().any(|c| c.is_alphanumeric())) {
        let start = line.iter().take(8).position(char::is_ascii_digit).unwrap_or(0);
        let end = start + line[start..].iter().take_while(|c| c.is_ascii_digit()).count();
        let row = line[start..end].iter().collect::<String>().parse::<usize>().ok();
        // The same marks stand around each number. A ruler or a line of data has others.
        let before: String = line[..start].iter().filter(|&&c| c != ' ').collect();
        let own = (before, line.get(end).copied().unwrap_or(' '));
        let is_row = |row: &usize| (rows.len()..=27).contains(row) && !own.1.is_alphanumeric() && own.1 != '.';
        match row.filter(is_row).filter(|&row| numbered > 0 || row <= 12 && !own.0.contains('+')) {
            Some(row) if *marks.get_or_insert_with(|| own.clone()) == own => {
                rows.resize(row, Vec::new());
                rows.push(line.iter().skip(end + 1).copied().collect());
                numbered += 1;
            }
            _ if numbered == 0 || row.is_none() => others += 1,
            _ => return None,
        }
    }
    // A menu's options are numbered too, but its first line is not one of them.
    let is_mostly = numbered >= 3 && (others == 0 || numbered >= 20 || marks.is_some_and(|(_, after)| after != ' '));
    (is_mostly && numbered > others).then_some(rows)
}

//! Whether formats are really on the screen. Their fixed text must be there, it must say something
//! of its own, and little else may be there.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Layer;
use super::faces::{Face, Label, Layout, Run};
use super::placing::{Placing, lost_indent, place};
use super::reading::{Area, Reading};
use super::text::{Cover, Screen};
use super::wording::{letters, telling};

/// The share of the letters that are always shown which may be absent, since the source may be another version.
const MISSING_PERCENT: usize = 15;
/// Different telling words, below which no screen is named. One label alone, which may be the
/// company's name, needs twice as many.
const LEAST_WORDS: usize = 3;
/// How many of a file's best formats are tried as the one that the others must agree with.
const LEADERS: usize = 3;

/// Formats of one file that are shown together.
pub struct Fit<'a> {
    layout: &'a Layout,
    /// What it hides, if it is a window.
    pub cover: Option<Cover>,
    /// Each format, with those that look the same.
    faces: Vec<(&'a Face, Vec<&'a Face>)>,
    sighting: Sighting<'a>,
    reading: Reading,
}

/// What was seen of some labels.
#[derive(Default)]
struct Sighting<'a> {
    letters: usize,
    words: BTreeSet<String>,
    telling_labels: usize,
    /// The line and offset of each label that is there.
    places: BTreeSet<(i32, i32)>,
    runs: Vec<Run>,
    missing: Vec<&'a Label>,
    lacks_heading: bool,
}

pub fn all<'a>(layout: &'a Layout, screen: &Screen) -> Vec<Fit<'a>> {
    let mut fits = on(layout, screen);
    if fits.iter().all(|fit| !fit.is_clean()) {
        let indents: BTreeSet<i32> = layout.faces.iter().filter_map(|face| lost_indent(face, screen)).collect();
        fits.extend(indents.into_iter().flat_map(|blanks| on(layout, &screen.indented(blanks))));
    }
    fits
}

fn on<'a>(layout: &'a Layout, screen: &Screen) -> Vec<Fit<'a>> {
    let alone = |face: &'a Face| {
        let sighting = sight(face, &place(&[face], screen, None)?, screen);
        sighting.is_enough().then_some((face, sighting))
    };
    let mut present: Vec<(&Face, Sighting)> = layout.faces.iter().filter_map(alone).collect();
    present.sort_by_key(|(_, sighting)| Reverse(sighting.score()));
    let mut stages = Vec::new();
    let leaders = present.iter().filter(|(face, _)| {
        stages.push(face.stage());
        stages.iter().filter(|&&stage| stage == face.stage()).count() <= LEADERS
    });
    leaders.filter_map(|(leader, _)| Fit::around(leader, &present, layout, screen)).collect()
}

impl<'a> Fit<'a> {
    fn around(leader: &'a Face, present: &[(&'a Face, Sighting)], layout: &'a Layout, screen: &Screen) -> Option<Self> {
        let (mut faces, mut placing) = (vec![leader], place(&[leader], screen, None)?);
        let may_join = |face: &Face, faces: &[&Face]| {
            face.stage() == leader.stage() && faces.iter().all(|known| !known.collides(face))
        };
        for (face, _) in present {
            let joined = [&faces[..], &[face]].concat();
            if may_join(face, &faces)
                && let Some(wider) = place(&joined, screen, Some(placing.shift))
                && joined.iter().all(|face| sight(face, &wider, screen).is_enough())
            {
                (faces, placing) = (joined, wider);
            }
        }
        let mut sighting = Sighting::default();
        faces.iter().for_each(|face| sighting.add(face, &placing, screen));
        let (area, cover) = area(&faces, layout, &placing);
        if let Some((window, cover)) = leader.window.as_ref().zip(cover) {
            let border = [cover.top, cover.bottom].map(|line| screen.part(line, cover.left..=cover.right)).join("\n");
            for title in window.titles.iter().filter(|title| border.contains(title.as_str())) {
                sighting.count(title);
            }
        }
        if !sighting.is_telling() {
            return None;
        }

        let read = |faces: &[&Face]| Reading::new(faces, &sighting.runs, area, &placing, screen);
        let mut reading = read(&faces);
        for face in layout.faces.iter().filter(|face| face.labels.iter().all(|label| label.is_optional)) {
            if reading.stray_letters > 0 && face.rows().is_some() && may_join(face, &faces) {
                let joined = [&faces[..], &[face]].concat();
                let fuller = read(&joined);
                if fuller.stray_letters < reading.stray_letters {
                    (faces, reading) = (joined, fuller);
                }
            }
        }
        if reading.stray_words * 2 > sighting.words.len() {
            return None;
        }
        faces.sort_by_key(|face| face.rows());
        let with_alike = |face: &'a Face| {
            let own = sight(face, &placing, screen);
            let is_alike = |other: &&Face| {
                let seen = sight(other, &placing, screen);
                let is_rival = other.name != face.name && other.stage() == face.stage() && !own.places.is_empty();
                is_rival && seen.places == own.places && seen.score() == own.score()
            };
            (face, present.iter().map(|(other, _)| *other).filter(is_alike).collect())
        };
        Some(Fit { layout, cover, faces: faces.into_iter().map(with_alike).collect(), sighting, reading })
    }

    /// Higher is better.
    pub fn rank(&self) -> (isize, Reverse<usize>) {
        (self.sighting.score(), Reverse(self.reading.stray_letters))
    }

    pub fn is_clean(&self) -> bool {
        self.sighting.missing.is_empty() && self.reading.stray_words == 0
    }

    /// Most of the labels that the other has found are this one's too.
    pub fn has_text_of(&self, other: &Fit) -> bool {
        other.sighting.places.intersection(&self.sighting.places).count() * 2 > other.sighting.places.len()
    }

    pub fn layer(&self) -> Layer {
        let mut formats = Vec::new();
        for (face, alike) in &self.faces {
            let mut own = self.reading.format(face, false);
            own.by_position =
                !face.labels.iter().any(|label| self.sighting.runs.iter().any(|run| run.overlaps(label.run)));
            own.alike = alike.iter().map(|other| other.name).collect();
            formats.push(own);
            formats.extend(face.list.iter().map(|(_, subfile)| self.reading.format(subfile, true)));
        }
        Layer {
            file: self.layout.file.clone(),
            is_window: self.cover.is_some(),
            formats,
            missing: self.sighting.missing.iter().map(|label| (label.text.iter().collect(), label.line)).collect(),
            equals: Vec::new(),
        }
    }
}

/// The part of the screen that the formats must account for, and what they hide of another.
/// The last row of a screen or window is left out, because messages come there.
fn area(faces: &[&Face], layout: &Layout, placing: &Placing) -> (Area, Option<Cover>) {
    let cover = |top, bottom, left, right| {
        let (top, bottom) = (placing.near(top), placing.near(bottom));
        Some(Cover { top, bottom, left: left + placing.shift, right: right + placing.shift })
    };
    let whole = Area { top: 1, bottom: layout.rows - 1, left: 1, right: layout.columns };
    match (&faces[0].window, faces[0].rows()) {
        // The border has an attribute byte on each side.
        (Some(window), _) => (
            Area { bottom: window.rows - 1, right: window.columns, ..whole },
            cover(0, window.rows + 1, -2, window.columns + 3),
        ),
        (None, Some((top, bottom))) if faces.len() == 1 && faces[0].clears_nothing && top > 1 => {
            let left = faces[0].runs().map(|run| run.column).min().unwrap_or(1);
            let right = faces[0].runs().map(Run::end).max().unwrap_or(1);
            (Area { top, bottom, left, right }, cover(top - 1, bottom + 1, left - 3, right + 3))
        }
        _ => (whole, None),
    }
}

fn sight<'a>(face: &'a Face, placing: &Placing, screen: &Screen) -> Sighting<'a> {
    let mut sighting = Sighting::default();
    sighting.add(face, placing, screen);
    sighting
}

impl<'a> Sighting<'a> {
    fn add(&mut self, face: &'a Face, placing: &Placing, screen: &Screen) {
        let top = face.labels.iter().map(|label| label.run.row).min();
        for label in &face.labels {
            let (line, offset) = (placing.line(label.run.row), label.run.column + placing.shift);
            let is_behind = || screen.covers.iter().any(|cover| (cover.left..=cover.right).contains(&offset));
            match line.and_then(|line| Some((line, visible(label, line, offset, screen)?))) {
                Some((line, text)) if letters(&text) > 0 => {
                    self.count(&text);
                    self.places.insert((line, offset));
                    self.runs.push(label.run);
                }
                Some(_) => {}
                None if label.is_optional || line.is_none() && is_behind() => {}
                None => {
                    // Many shops put their name in the first row, and the title in the second.
                    let is_heading = Some(label.run.row) == top || label.run.row <= 2;
                    self.lacks_heading |= is_heading && !telling(&String::from_iter(&label.text)).is_empty();
                    self.missing.push(label);
                }
            }
        }
    }

    fn count(&mut self, text: &str) {
        let words = telling(text);
        self.letters += letters(text);
        self.telling_labels += usize::from(!words.is_empty());
        self.words.extend(words);
    }

    /// A word with a digit in it is mostly the screen's own id, and counts twice.
    fn is_telling(&self) -> bool {
        let ids = self.words.iter().filter(|word| word.contains(|c: char| c.is_ascii_digit())).count();
        self.words.len() + ids >= if self.telling_labels > 1 { LEAST_WORDS } else { 2 * LEAST_WORDS }
    }

    fn missing_letters(&self) -> usize {
        self.missing.iter().flat_map(|label| &label.text).filter(|c| c.is_alphanumeric()).count()
    }

    fn score(&self) -> isize {
        self.letters as isize - 2 * self.missing_letters() as isize
    }

    fn is_enough(&self) -> bool {
        let missing = self.missing_letters();
        self.letters > 0 && !self.lacks_heading && missing * 100 <= (self.letters + missing) * MISSING_PERCENT
    }
}

/// As much of a label as no window hides. `None` if something else is there.
fn visible(label: &Label, line: i32, offset: i32, screen: &Screen) -> Option<String> {
    let runs_on = |at| screen.at(line, at).is_some_and(char::is_alphanumeric);
    // An attribute byte stands on each side, unless the label goes on in another row.
    if label.run.column > 1 && runs_on(offset - 1) || runs_on(offset + label.run.width) {
        return None;
    }
    let cell = |(at, &own): (i32, &char)| match screen.at(line, at) {
        None => Some(' '),
        Some(seen) => (seen == own || seen == '_' && own == ' ').then_some(own),
    };
    (offset..).zip(&label.text).map(cell).collect()
}

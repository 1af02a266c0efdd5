//! What stands in the fields of formats that have been placed, and what is left over.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::faces::{Face, Run, Slot};
use super::placing::Placing;
use super::text::Screen;
use super::wording::{letters, telling};
use super::{SeenField, SeenFormat};
use crate::domain::Name;
use crate::lang::form::Subfile;

/// In rows and columns, both ends included.
#[derive(Clone, Copy)]
pub struct Area {
    pub top: i32,
    pub bottom: i32,
    pub left: i32,
    pub right: i32,
}

#[derive(Default)]
pub struct Reading {
    /// By format and the line that defines the field.
    values: FxHashMap<(Name, u32), Vec<Option<String>>>,
    /// Fields that hold something of their type.
    filled: usize,
    /// Text that is in no label and no field.
    pub stray_letters: usize,
    pub stray_words: usize,
}

/// A format, or one record of a subfile, moved from where its DDS puts it.
struct Copy<'a> {
    face: &'a Face,
    down: i32,
    across: i32,
    is_record: bool,
    /// Its rows below this one are cut off.
    last_row: i32,
}

struct Reader<'a> {
    area: Area,
    placing: &'a Placing,
    screen: &'a Screen,
    /// The cells in use in each row.
    taken: BTreeMap<i32, Vec<Run>>,
    /// The line of each row, and whether it is certain.
    lines: BTreeMap<i32, (i32, bool)>,
}

impl Reading {
    /// `labels` are those that were seen. A subfile that can fold is read both ways, and the better is kept.
    pub fn new(faces: &[&Face], labels: &[Run], area: Area, placing: &Placing, screen: &Screen) -> Reading {
        let read = |is_cut| {
            let reader = Reader { area, placing, screen, taken: BTreeMap::new(), lines: BTreeMap::new() };
            reader.read(&copies(faces, area, is_cut), labels)
        };
        let folds = faces.iter().any(|face| face.list.as_ref().is_some_and(|(subfile, _)| subfile.folds));
        let readings = [Some(read(false)), folds.then(|| read(true))].into_iter().flatten();
        readings.min_by_key(|one| (one.stray_letters, std::cmp::Reverse(one.filled))).unwrap_or_default()
    }

    pub fn format(&self, face: &Face, is_subfile: bool) -> SeenFormat {
        let field = |slot: &Slot| SeenField {
            name: slot.field.name,
            row: slot.runs[0].row,
            column: slot.runs[0].column,
            is_input: slot.field.is_input,
            line: slot.line,
            values: self.values.get(&(face.name, slot.line)).cloned().unwrap_or_default(),
        };
        let fields = face.slots.iter().map(field).collect();
        SeenFormat { name: face.name, line: face.line, is_subfile, by_position: false, alike: Vec::new(), fields }
    }
}

fn copies<'a>(faces: &[&'a Face], area: Area, is_cut: bool) -> Vec<Copy<'a>> {
    let mut copies = Vec::new();
    for face in faces {
        copies.push(Copy { face, down: 0, across: 0, is_record: false, last_row: i32::MAX });
        copies.extend(face.list.iter().flat_map(|(subfile, own)| records(*subfile, own, area, is_cut)));
    }
    copies
}

/// Records side by side are numbered down each column.
fn records(subfile: Subfile, face: &Face, area: Area, is_cut: bool) -> Vec<Copy<'_>> {
    let Some((first, last)) = face.rows() else { return Vec::new() };
    let height = last - first + 1;
    let (count, height) = if is_cut && subfile.folds { (subfile.page * height, 1) } else { (subfile.page, height) };
    let left = face.runs().map(|run| run.column).min().unwrap_or(1);
    let pitch = (face.runs().map(Run::end).max().unwrap_or(1) - left + 1 + subfile.gap.unwrap_or(0)).max(1);
    let columns = subfile.gap.map_or(1, |gap| ((area.right - left + 1 + gap) / pitch).max(1));
    let depth = (count + columns - 1) / columns;
    let record = |index: i32| {
        let (down, across) = (index % depth * height, index / depth * pitch);
        Copy { face, down, across, is_record: true, last_row: first + height - 1 }
    };
    (0..count).map(record).filter(|copy| first + copy.down <= area.bottom + 1).collect()
}

impl Copy<'_> {
    fn moved(&self, run: Run) -> Option<Run> {
        (run.row <= self.last_row).then_some(Run { row: run.row + self.down, column: run.column + self.across, ..run })
    }
}

impl Reader<'_> {
    fn read(mut self, copies: &[Copy], labels: &[Run]) -> Reading {
        let mut listed = Vec::new();
        for copy in copies {
            for run in copy.face.runs().filter_map(|run| copy.moved(run)) {
                // A label that is not there explains nothing that is.
                if copy.is_record || copy.face.labels.iter().all(|label| label.run != run) {
                    self.taken.entry(run.row).or_default().push(run);
                }
                listed.extend(copy.is_record.then_some(run.row));
            }
        }
        labels.iter().for_each(|&run| self.taken.entry(run.row).or_default().push(run));
        self.find_lines(&listed);

        let mut reading = Reading::default();
        let row_of: FxHashMap<i32, i32> = self.lines.iter().map(|(&row, &(line, _))| (line, row)).collect();
        let (first, last) = (self.placing.near(self.area.top), self.placing.near(self.area.bottom));
        // With rows left out, the last line may be the message row.
        let last = last.min(self.screen.height() - 1 - i32::from(self.placing.is_squeezed));
        for line in first.max(0)..=last {
            let stray = self.stray(line, row_of.get(&line).copied());
            reading.stray_letters += letters(&stray);
            reading.stray_words += telling(&stray).len();
        }
        for copy in copies {
            let values: Vec<_> = copy.face.slots.iter().map(|slot| self.value(slot, copy, labels)).collect();
            if copy.is_record && values.iter().flatten().all(String::is_empty) {
                continue;
            }
            for (slot, value) in copy.face.slots.iter().zip(values) {
                let is_typed =
                    |text: &str| !slot.is_number || !text.trim_end_matches("CR").contains(char::is_alphabetic);
                reading.filled += usize::from(value.as_deref().is_some_and(|text| !text.is_empty() && is_typed(text)));
                reading.values.entry((copy.face.name, slot.line)).or_default().push(value);
            }
        }
        reading
    }

    /// Where blank rows were left out, a line between two labels goes to the first row whose fields hold all of it.
    fn find_lines(&mut self, listed: &[i32]) {
        let rows = self.area.top..=self.area.bottom + 1;
        self.lines = rows.clone().filter_map(|row| Some((row, (self.placing.line(row)?, true)))).collect();
        let ends = |row, line| std::iter::once((row, line));
        let above = ends(self.area.top - 1, self.placing.near(self.area.top - 1).max(-1));
        let below = ends(rows.end() + 1, self.placing.near(rows.end() + 1).min(self.screen.height()));
        let anchors: Vec<_> = above.chain(self.placing.anchors.iter().copied()).chain(below).collect();
        for &[(top, first), (bottom, last)] in anchors.array_windows().filter(|_| self.placing.is_squeezed) {
            let is_free = |row: &i32| self.taken.contains_key(row) && !self.lines.contains_key(row);
            let mut free: Vec<i32> = (top + 1..bottom).filter(is_free).collect();
            let is_one_each = free.len() as i32 == last - first - 1;
            for line in (first + 1..last).filter(|&line| !is_list_end(&self.screen.line(line))) {
                let fitting: Vec<i32> =
                    free.iter().copied().filter(|&row| letters(&self.stray(line, Some(row))) == 0).collect();
                let Some(&row) = fitting.first() else { continue };
                self.lines.insert(row, (line, is_one_each || fitting.len() == 1 || listed.contains(&row)));
                free.retain(|&other| other > row);
            }
        }
    }

    /// A line, with blanks for the cells that a row uses.
    fn stray(&self, line: i32, row: Option<i32>) -> String {
        let runs = row.and_then(|row| self.taken.get(&row)).map_or(&[][..], Vec::as_slice);
        let cell = |column: i32| {
            let is_taken = runs.iter().any(|run| (run.column..=run.end()).contains(&column));
            self.screen.at(line, column + self.placing.shift).filter(|_| !is_taken).unwrap_or(' ')
        };
        (self.area.left..=self.area.right).map(cell).collect()
    }

    fn value(&self, slot: &Slot, copy: &Copy, labels: &[Run]) -> Option<String> {
        let mut text = String::new();
        for &run in &slot.runs {
            let run =
                copy.moved(run).filter(|&run| slot.is_readable && !labels.iter().any(|label| label.overlaps(run)))?;
            let (line, _) = self.lines.get(&run.row).filter(|(_, is_sure)| *is_sure)?;
            for column in run.column..=run.end() {
                text.push(self.screen.at(*line, column + self.placing.shift)?);
            }
        }
        Some(text.trim_matches(|c| c == ' ' || c == '_' && slot.field.is_input).into())
    }
}

/// The system writes these below a subfile.
fn is_list_end(line: &str) -> bool {
    matches!(line.trim_matches(|c: char| !c.is_alphanumeric()), "More" | "Bottom")
}

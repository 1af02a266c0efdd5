//! Where formats stand in the text: each word of their labels votes for a shift and a line.

use std::collections::BTreeMap;

use super::faces::Face;
use super::text::Screen;

#[derive(Clone)]
pub struct Placing {
    /// From a column to its offset in the text.
    pub shift: i32,
    /// Rows whose labels were found, each with its line. There is at least one.
    pub anchors: Vec<(i32, i32)>,
    pub is_squeezed: bool,
}

/// The placing with the most letters in place, at any shift unless one is given.
pub fn place(faces: &[&Face], screen: &Screen, only: Option<i32>) -> Option<Placing> {
    let mut votes = BTreeMap::<(i32, i32, i32), usize>::new();
    for label in faces.iter().flat_map(|face| &face.labels) {
        for (column, word) in label.words.iter().filter(|(_, word)| word.len() > 1 || label.words.len() == 1) {
            for (line, offset) in screen.places_of(word).filter(|(_, at)| only.is_none_or(|only| only == at - column)) {
                *votes.entry((offset - column, label.run.row, line)).or_default() += word.len();
            }
        }
    }
    let votes: Vec<_> = votes.into_iter().collect();
    let placings = votes.chunk_by(|a, b| a.0.0 == b.0.0).map(|votes| {
        let (weight, anchors) = heaviest_chain(votes, screen.is_squeezed);
        (weight, Placing { shift: votes[0].0.0, anchors, is_squeezed: screen.is_squeezed })
    });
    placings.max_by_key(|(weight, placing)| (*weight, -placing.shift.abs())).map(|(_, placing)| placing)
}

/// Lines are as far apart as their rows, or nearer if blank rows were left out.
fn heaviest_chain(votes: &[((i32, i32, i32), usize)], is_squeezed: bool) -> (usize, Vec<(i32, i32)>) {
    let mut best: Vec<(usize, Option<usize>)> = Vec::new();
    for &((_, row, line), weight) in votes {
        let leads = |&index: &usize| {
            let (rows, lines) = (row - votes[index].0.1, line - votes[index].0.2);
            lines > 0 && (lines == rows || is_squeezed && lines < rows)
        };
        let before = (0..best.len()).filter(leads).max_by_key(|&index| best[index].0);
        best.push((weight + before.map_or(0, |index| best[index].0), before));
    }
    let last = (0..best.len()).rev().max_by_key(|&index| best[index].0);
    let chain = std::iter::successors(last, |&index| best[index].1).map(|index| (votes[index].0.1, votes[index].0.2));
    let mut chain: Vec<_> = chain.collect();
    chain.reverse();
    (last.map_or(0, |index| best[index].0), chain)
}

impl Placing {
    /// `None` where blank rows were left out, and the labels do not say which.
    pub fn line(&self, row: i32) -> Option<i32> {
        if !self.is_squeezed {
            return Some(self.near(row));
        }
        let above = self.anchors.iter().rfind(|anchor| anchor.0 <= row)?;
        let below = self.anchors.iter().find(|anchor| anchor.0 >= row)?;
        (below.1 - above.1 == below.0 - above.0).then_some(above.1 + row - above.0)
    }

    /// Its line if no row was left out between it and the label above.
    pub fn near(&self, row: i32) -> i32 {
        let anchor = self.anchors.iter().rfind(|anchor| anchor.0 <= row).unwrap_or(&self.anchors[0]);
        anchor.1 + row - anchor.0
    }
}

/// Text that was trimmed as a whole has lost the blanks before its first line. This is how many, if the face is right.
pub fn lost_indent(face: &Face, screen: &Screen) -> Option<i32> {
    let (top, _) = face.rows().filter(|_| screen.at(0, 0) != Some(' '))?;
    let on_first_line = |(column, word): &(i32, String)| Some(screen.places_of(word).find(|at| at.0 == 0)?.1 - column);
    let heading = face.labels.iter().filter(|label| label.run.row == top).flat_map(|label| &label.words);
    let own = heading.filter_map(|word| Some((word.1.len(), on_first_line(word)?))).max()?.1;
    let labels = face.labels.iter().filter(|label| label.run.row > top).flat_map(|label| &label.words);
    let mut shifts = BTreeMap::<i32, usize>::new();
    for (column, word) in labels {
        screen.places_of(word).for_each(|(_, offset)| *shifts.entry(offset - column).or_default() += word.len());
    }
    // With nothing below to go by, the text is taken to have no margin.
    let rest = shifts.into_iter().max_by_key(|(_, weight)| *weight).map_or(-1, |(shift, _)| shift);
    Some(rest - own).filter(|&lost| lost > 0)
}

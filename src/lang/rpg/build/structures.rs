//! Lays out the subfields of a data structure.

use rustc_hash::FxHashMap;

use super::Declaration;
use super::attributes::Attributes;
use crate::domain::Name;
use crate::lang::form::{Position, Subfield, Term, Variable};
use crate::lang::rpg::syntax::words::{arguments, first_argument, upper};

pub struct Structure {
    pub variable: Variable,
    /// The first byte after every subfield so far, while all their lengths are known.
    next: Option<u32>,
    aligned: bool,
    /// Where a nested structure starts in its parent, if POS says, and how many of it there are.
    start: Option<u32>,
    elements: Option<u32>,
    /// For each subfield that can be overlaid, its first byte and the one that `*NEXT` means.
    places: FxHashMap<Name, (u32, Option<u32>)>,
}

impl Structure {
    pub fn new(variable: Variable, attributes: &Attributes) -> Structure {
        Structure {
            next: variable.shape.is_none().then_some(1),
            aligned: attributes.aligned,
            start: attributes.position.and_then(|position| position.parse().ok()),
            elements: elements(attributes),
            places: FxHashMap::from_iter([(variable.name, (1, Some(1)))]),
            variable,
        }
    }

    /// Something of unknown length may come here.
    pub fn lose_position(&mut self) {
        self.next = None;
    }

    pub fn add(&mut self, mut subfield: Subfield, declaration: &Declaration, attributes: &Attributes) {
        let element = attributes.bytes(declaration);
        let bytes = element.zip(elements(attributes)).and_then(|(bytes, count)| bytes.checked_mul(count));
        let overlaid = attributes.overlay.map(|overlay| Name::new(first_argument(overlay)));
        subfield.overlays = overlaid.filter(|&name| name != self.variable.name);
        subfield.position = match (declaration.from.zip(declaration.length), overlaid, attributes.position) {
            (Some((from, to)), ..) => (0 < from && from <= to).then_some(Position { from, to }),
            (_, Some(name), _) => self.overlay(name, attributes.overlay.unwrap_or_default(), bytes),
            (_, _, Some(start)) => position(start.parse().ok(), bytes),
            _ => position(self.aligned_next(attributes.letter(declaration), element), bytes),
        };
        // What lies over an array is spread across its elements, and has no one position.
        if let (Some(position), None) = (subfield.position, attributes.dimension) {
            self.places.insert(subfield.name, (position.from, Some(position.from)));
        }
        if subfield.overlays.is_none() {
            self.advance(subfield.position);
        }
        // Text with no name is still part of the whole. It goes by where it starts.
        if let (true, Some(Term::Text(_)), Some(position)) =
            (subfield.name.is_empty(), subfield.initial, subfield.position)
        {
            subfield.name = Name::new(&format!("*N{}@{}", self.variable.name, position.from));
        }
        if !subfield.name.is_empty() {
            self.variable.subfields.push(subfield);
        }
    }

    /// Flattens a structure that was declared inside this one. Its subfields become `INNER.FIELD`.
    pub fn absorb(&mut self, inner: Structure) {
        let Variable { name, subfields, length, .. } = inner.variable;
        // Pointers and ALIGN may move its start.
        let start = inner.start.or(self.next.filter(|_| !inner.aligned));
        let element = length.or(inner.next.map(|next| next - 1));
        let whole = position(start, element.zip(inner.elements).and_then(|(bytes, count)| bytes.checked_mul(count)));
        self.advance(whole);
        self.variable.subfields.push(Subfield { name, position: whole, ..Subfield::default() });
        let offset = start.filter(|_| inner.elements == Some(1)).and_then(|start| start.checked_sub(1));
        self.variable.subfields.extend(subfields.into_iter().map(|subfield| {
            let moved = |Position { from, to }| position(from.checked_add(offset?), Some(to - from + 1));
            Subfield {
                name: name.dot(subfield.name),
                position: subfield.position.and_then(moved),
                overlays: Some(subfield.overlays.map_or(name, |overlaid| name.dot(overlaid))),
                ..subfield
            }
        }));
    }

    fn overlay(&mut self, name: Name, values: &str, bytes: Option<u32>) -> Option<Position> {
        let (start, next) = self.places.get_mut(&name)?;
        let from = match arguments(values).nth(1) {
            None => Some(*start),
            Some(word) if &*upper(word) == "*NEXT" => *next,
            Some(offset) => offset.parse().ok().and_then(|offset| (*start - 1).checked_add(offset)),
        };
        let found = position(from, bytes);
        *next = past(*next, found);
        found
    }

    fn aligned_next(&mut self, letter: char, bytes: Option<u32>) -> Option<u32> {
        let boundary = match letter {
            '*' => 16,
            'I' | 'U' | 'F' if self.aligned => bytes?,
            _ => 1,
        };
        (self.next? - 1).checked_next_multiple_of(boundary)?.checked_add(1)
    }

    fn advance(&mut self, position: Option<Position>) {
        self.next = past(self.next, position);
    }
}

fn elements(attributes: &Attributes) -> Option<u32> {
    attributes.dimension.map_or(Some(1), |count| count.parse().ok())
}

fn position(from: Option<u32>, bytes: Option<u32>) -> Option<Position> {
    let from = from.filter(|&from| from > 0)?;
    Some(Position { from, to: from.checked_add(bytes?.checked_sub(1)?)? })
}

/// The first free byte once `position` is taken.
fn past(next: Option<u32>, position: Option<Position>) -> Option<u32> {
    Some(next?.max(position?.to.checked_add(1)?))
}

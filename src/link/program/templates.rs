//! Strings that a declaration spells out: in compile-time data, or in the fields of a structure.

use super::Program;
use super::strings::{Built, Context, DEPTH_LIMIT, JOINED_LIMIT, LENGTH_LIMIT};
use super::symbols::{Group, Slot};
use crate::domain::{HOLE, MemberId, Span};
use crate::lang::form::{ArrayData, Position, Subfield, Term};

/// A record of compile-time data is a line of source.
const LINE_LIMIT: usize = 256;

impl<'a> Program<'a> {
    /// The value of a whole array or structure, if it is one that is spelt out.
    pub fn spelt_out(&self, slot: Slot, context: Context) -> Option<Vec<Built>> {
        let group = self.group(slot)?;
        if group.declared.data.is_none() {
            return self.structure_text(group, context);
        }
        // Only an array of single characters is one string. The name of a table is one of its elements.
        let (data, member) =
            self.unchanged_data(slot).filter(|(data, _)| data.width == 1 && !slot.name.as_str().starts_with("TAB"))?;
        let width = data.per_record.min(LINE_LIMIT);
        let text: String = data.records.iter().map(|(text, _)| format!("{:width$.width$}", text.as_str())).collect();
        let pieces = data.records.iter().map(|&(text, line)| (text, member.at(Span::line(line)))).collect();
        (text.len() <= LENGTH_LIMIT).then(|| vec![Built::of(text, pieces)])
    }

    pub fn element(&self, array: Slot, subscript: Term) -> Option<Built> {
        let (Some((data, member)), Term::Number(number)) = (self.unchanged_data(array), subscript) else { return None };
        let index = number.parse::<usize>().ok()?.checked_sub(1)?;
        let &(record, line) = data.records.get(index.checked_div(data.per_record)?)?;
        let text = record.chars().skip((index % data.per_record).checked_mul(data.width)?).take(data.width).collect();
        Some(Built::of(text, vec![(record, member.at(Span::line(line)))]))
    }

    fn unchanged_data(&self, array: Slot) -> Option<(&'a ArrayData, MemberId)> {
        let group = self.group(array)?;
        let data = group.declared.data.as_deref().filter(|_| self.gives_of(array).is_empty())?;
        Some((data, self.steps[group.at].place.member))
    }

    /// Each field's value in its place, where some start with text and the structure is never filled as a whole.
    fn structure_text(&self, group: &Group, context: Context) -> Option<Vec<Built>> {
        let has_text =
            |field: &Subfield| field.initial.is_some_and(|term| matches!(self.constant(group.at, term), Term::Text(_)));
        let is_template = self.is_rpg() && group.external.is_none() && group.subfields.iter().any(has_text);
        if !is_template || context.depth > DEPTH_LIMIT || !self.own_gives(group.slot).is_empty() {
            return None;
        }
        let mut fields: Vec<(&Subfield, Position)> =
            group.subfields.iter().map(|field| Some((field, field.position?))).collect::<Option<_>>()?;
        // A field that lies over a longer one goes in after it.
        fields.sort_by_key(|(_, position)| std::cmp::Reverse(position.to - position.from));
        let length =
            fields.iter().map(|(_, position)| position.to as usize).max().filter(|&length| length <= LENGTH_LIMIT)?;
        self.budget.set(self.budget.get().checked_sub(length * fields.len())?);
        let mut all = vec![Built::of(" ".repeat(length), Vec::new())];
        for (field, position) in fields {
            let slot = group.field(field.name);
            let mut values = match (field.initial, self.own_gives(slot).is_empty()) {
                (None, true) => continue,
                (Some(term), true) => {
                    self.joined(&[term], Context { at: group.at, place: self.steps[group.at].place, ..context })
                }
                (_, false) => self.held(slot, Context { depth: context.depth + 1, ..context }),
            };
            if values.is_empty() || all.len() * values.len() > JOINED_LIMIT {
                values = Built::hole();
            }
            all = all.iter().flat_map(|whole| values.iter().map(move |value| placed(whole, value, position))).collect();
        }
        for one in &mut all {
            let mut characters: Vec<char> = one.text.chars().collect();
            characters.dedup_by(|a, b| *a == HOLE && *b == HOLE);
            one.text = characters.into_iter().collect();
        }
        Some(all)
    }
}

/// A value with a hole in it has no known length, so the hole runs to the end of its field.
fn placed(whole: &Built, value: &Built, position: Position) -> Built {
    let known = value.text.chars().take_while(|&c| c != HOLE);
    let mut filling = known.chain(std::iter::repeat(if value.text.contains(HOLE) { HOLE } else { ' ' }));
    let each =
        |(byte, old)| if (position.from..=position.to).contains(&byte) { filling.next().unwrap_or(old) } else { old };
    Built {
        text: (1..).zip(whole.text.chars()).map(each).collect(),
        pieces: [&value.pieces[..], &whole.pieces].concat(),
        is_crossed: whole.is_crossed || value.is_crossed,
    }
}

//! Writes the table of where values come from, and says where it is cut.

use super::lineage::{SOURCE_LIMIT, setters_first};
use super::writer::{Writer, phrase, table};
use crate::claim::{Deed, Detail, Fact, FieldName, Verb};
use crate::domain::{Qualified, joined};
use crate::guide::{Block, Line, Part, Section, Style};

const NOTE: &str = "Here \"from\" includes values that only take part in working a value out, so it need not be a copy. \
    For other fields, constants and uncertain setters, run \"fieldguide show TABLE.FIELD\"";

/// One entry of a cell.
struct Supplier<'a> {
    by: Option<Qualified>,
    words: String,
    from: Option<Detail>,
    fact: &'a Fact,
}

impl<'a> Writer<'a> {
    pub fn lineage(&self) -> Section {
        let mut fields: Vec<FieldName> = Vec::new();
        for fact in &self.facts {
            if let Fact::Does(_, Deed::Sets(field, Some(detail))) = fact
                && self.tables.contains(&field.file)
                && !matches!(detail, Detail::To(_))
                && !fields.contains(field)
            {
                fields.push(*field);
            }
        }
        let mut rows: Vec<(bool, Vec<Line>)> = fields.iter().map(|&field| self.steps_back(field)).collect();
        rows.sort_by_key(|(is_clock, row)| (*is_clock, row[1..].iter().filter(|cell| cell.phrases.is_empty()).count()));
        let rows = rows.into_iter().map(|(_, row)| row).take(self.effort.pick([4, 7, 40])).collect();
        Section::new(
            Part::Lineage,
            vec![Block::Note(NOTE.into()), table(&["Value", "One step back", "Two", "Three"], rows)],
        )
    }

    /// With whether it leads to the clock or another system value, which tells a reader least.
    fn steps_back(&self, field: FieldName) -> (bool, Vec<Line>) {
        let mut row = vec![Line::new(field, self.label(field.file, Some(field.field)))];
        let (mut level, mut seen) = (vec![Detail::FromField(field)], Vec::new());
        for step in 0..3 {
            let (mut next, mut cell, mut cut) = (Vec::new(), Line::default(), Vec::new());
            for wanted in level {
                if seen.contains(&wanted) {
                    continue;
                }
                let (suppliers, room) = (self.suppliers(&wanted, step > 0), SOURCE_LIMIT - cell.phrases.len());
                match &wanted {
                    _ if suppliers.len() <= room => {}
                    Detail::FromField(field) => cut.push(format!("\"fieldguide show {field}\"")),
                    Detail::FromObject(store) => cut.push(format!("\"fieldguide refs {store}\"")),
                    _ => {}
                }
                for Supplier { words, from, fact, .. } in suppliers.into_iter().take(room) {
                    cell.phrases.push(phrase(Style::Linked, words, &[fact]));
                    next.extend(from);
                }
                seen.push(wanted);
            }
            if !cut.is_empty() {
                cell.tail = format!("(cut: for the rest, run {})", joined(cut, "and"));
            }
            row.push(cell);
            level = next;
        }
        (seen.iter().chain(&level).any(|from| *from == Detail::FromSystem), row)
    }

    /// What fills a field or data area.
    fn suppliers(&self, wanted: &Detail, names_it: bool) -> Vec<Supplier<'a>> {
        let supplier = |&fact: &&'a Fact| {
            let (by, words, from) = match (fact, wanted) {
                (Fact::Does(_, Deed::Sets(_, Some(Detail::To(_)))), _) => return None,
                (Fact::Does(by, Deed::Sets(field, from)), Detail::FromField(own)) if field == own => {
                    let what = if names_it { field.field.as_str() } else { "it" };
                    let source = from.as_ref().map(|from| format!(" {from}")).unwrap_or_default();
                    (Some(*by), format!("{by} sets {what}{source}"), from.clone())
                }
                (Fact::Only(none, Deed::Sets(field, None)), Detail::FromField(own))
                    if field == own && none.is_empty() =>
                {
                    (None, fact.to_string(), None)
                }
                (
                    Fact::Does(by, Deed::To(Verb::Writes, store)),
                    Detail::FromObject(own) | Detail::FromField(FieldName { file: own, .. }),
                ) if store == own => (Some(*by), fact.to_string(), None),
                _ => return None,
            };
            Some(Supplier { by, words, from, fact })
        };
        let mut found: Vec<Supplier> = self.facts.iter().filter_map(supplier).collect();
        found.sort_by_key(|one| one.from.is_none());
        // That a program sets it says nothing more, once it is told from what.
        let mut told = rustc_hash::FxHashSet::default();
        found.retain(|one| told.insert(one.by) || one.from.is_some());
        setters_first(&mut found, |one| one.by);
        found
    }
}

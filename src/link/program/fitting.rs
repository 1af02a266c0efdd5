//! Literals that a field does not hold as they are written.

use super::Program;
use super::channels::{Channel, Pair};
use super::gives::{Give, How};
use super::sources::Trail;
use super::symbols::Slot;
use crate::domain::{DataType, Literal, Origin, Place, Source, TypeKind};
use crate::lang::form::{Action, Assignment, Term};

impl Program<'_> {
    /// A literal that the field does not end up holding, because a move lines it up otherwise.
    pub fn is_shifted(&self, give: Give, channel: &Channel, pair: &Pair) -> bool {
        let (How::Assigned(&[term]), Some(Action::Assign(_, _, how))) =
            (give.how, self.steps.get(give.at).map(|step| step.action))
        else {
            return false;
        };
        let (Term::Text(text) | Term::Number(text)) = self.constant(give.at, term) else { return false };
        let is_move = matches!(how, Assignment::Right | Assignment::Left);
        let Some(own) = is_move.then(|| self.type_of(channel, pair)).flatten() else { return false };
        let (length, width) = (text.chars().count(), own.length as usize);
        match (own.kind, how) {
            (TypeKind::Char, Assignment::Right) => length != width && !text.trim().is_empty(),
            (kind, _) if kind.has_decimals() && text.contains(|c| ('1'..='9').contains(&c)) => {
                let decimals = text.split_once(['.', ',']).map_or(0, |(_, fraction)| fraction.len());
                let digits = text.chars().filter(char::is_ascii_digit).count();
                decimals != own.decimals as usize || digits > width || *how == Assignment::Left && digits < width
            }
            _ => false,
        }
    }

    /// Adds a literal as a source, unless a variable on its way, or the field at the end, cuts it.
    pub fn add_literal(&self, value: Literal, place: Place, exact: bool, trail: &mut Trail) {
        let is_text = value.starts_with('\'');
        let digits = || value.trim_start_matches(['-', '0']).bytes().filter(u8::is_ascii_digit).count();
        let length = if is_text { value.chars().count().saturating_sub(2) } else { digits() };
        let cuts = |&slot: &Slot| self.width(slot, is_text).is_some_and(|width| length > width as usize);
        if exact && length > 1 && trail.through.iter().any(cuts) {
            trail.add(Origin::Unknown, place, false);
        } else {
            trail.add(Origin::Value(value), place, exact);
        }
    }

    /// The characters or digits that a variable holds, if the source says.
    fn width(&self, slot: Slot, is_text: bool) -> Option<u32> {
        let key = (slot.scope.and_then(|entry| self.routine_name(entry)).unwrap_or_default(), slot.name);
        let alone = self.definitions.iter().find_map(|one| one.widths.get(&key)).filter(|_| slot.group.is_none());
        let of_a_file = || {
            let &(channel, pair) = self.channels.carrying.get(&slot)?.first()?;
            let channel = &self.channels.list[channel];
            let own = self.type_of(channel, Some(&channel.pairs[pair]).filter(|pair| pair.exact)?)?;
            own.kind.has_length().then_some(own.length)
        };
        let bytes = || match self.parent(slot) {
            Some(group) => group.subfield(slot.name)?.position.map(|own| own.to + 1 - own.from),
            None => self.group(slot)?.declared.length,
        };
        alone.copied().or_else(of_a_file).or_else(|| is_text.then(bytes).flatten())
    }

    /// Text that is longer than the field is cut.
    pub fn drop_cut_values(&self, sources: &mut [Source], channel: &Channel, pair: &Pair) {
        for source in sources {
            let Origin::Value(value) = source.origin else { continue };
            let length = value.strip_prefix('\'').map_or(0, |text| text.chars().count().saturating_sub(1));
            let is_cut = |own: DataType| own.kind == TypeKind::Char && length > own.length as usize;
            if length > 1 && self.type_of(channel, pair).is_some_and(is_cut) {
                (source.origin, source.exact) = (Origin::Unknown, false);
            }
        }
    }

    fn type_of(&self, channel: &Channel, pair: &Pair) -> Option<DataType> {
        self.files.list[channel.file].record.as_ref()?.field(pair.field)?.data_type
    }
}

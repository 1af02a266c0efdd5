//! Which fields of a structure share bytes.

use super::Program;
use super::symbols::Group;
use crate::domain::{Class, Field, Name};
use crate::lang::form::{Position, Shape};

/// Overlays of overlays, deeper than any real structure.
const DEPTH_LIMIT: usize = 16;

impl Program<'_> {
    pub fn overlapping(&self, group: &Group, name: Name) -> Vec<Name> {
        if group.subfields.is_empty() {
            return Vec::new();
        }
        let mut fields = self.external_positions(group);
        fields.extend(group.subfields.iter().filter(|own| own.renames.is_none()).map(|own| (own.name, own.position)));
        let own = fields.iter().filter(|field| field.0 == name).find_map(|field| field.1);
        let beneath =
            |name| std::iter::successors(Some(name), |&name| group.subfield(name)?.overlays).take(DEPTH_LIMIT);
        let shares = |&(other, position): &(Name, Option<Position>)| match (own, position) {
            _ if other == name => false,
            (Some(a), Some(b)) => a.overlaps(b),
            _ => beneath(other).any(|under| under == name) || beneath(name).any(|under| under == other),
        };
        fields.into_iter().filter(shares).map(|field| field.0).collect()
    }

    /// The fields that it takes from a file.
    fn external_positions(&self, group: &Group) -> Vec<(Name, Option<Position>)> {
        let (Some(external), Some(Shape::External { file, .. })) = (&group.external, &group.declared.shape) else {
            return Vec::new();
        };
        let record =
            self.constant_name(group.at, file).and_then(|file| self.lookup.record(self.lookup.find(Class::File, file)));
        let fields = external.fields.iter().map_while(|field| record.as_ref()?.field(field.1));
        let mut positions = laid_out(fields).map(|(_, position)| position);
        external.fields.iter().map(|field| field.0).map(|name| (name, positions.next())).collect()
    }
}

/// Fields with their bytes, as far as those are known.
pub fn laid_out<'f>(fields: impl Iterator<Item = &'f Field>) -> impl Iterator<Item = (&'f Field, Position)> {
    let placed = fields.scan(0u32, |end, field| {
        let from = end.checked_add(1)?;
        *end = end.checked_add(field.data_type?.bytes()?)?;
        Some((field, Position { from, to: *end }))
    });
    placed.fuse()
}

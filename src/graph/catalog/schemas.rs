//! Which schema an indexed object is in, and which objects are one table.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;

use crate::domain::{Name, Object};
use crate::graph::Graph;

/// A table with all that tells of it: its source first, then its rows in each listing.
pub struct Twins {
    pub schema: Option<Name>,
    pub objects: Vec<Rc<Object>>,
}

impl Graph<'_> {
    pub(super) fn schema_of(&self, object: &Object) -> Result<Option<Name>> {
        let member = object.place.filter(|_| !object.listed).map(|place| self.member(place.member)).transpose()?;
        Ok(object.library.or_else(|| member?.library()))
    }

    /// Source in a tree of one library answers to any schema, since a folder's name need not be the library's.
    pub(super) fn is_in(&self, object: &Object, schema: Option<Name>) -> Result<bool> {
        let Some(schema) = schema else { return Ok(true) };
        let (own, libraries) = (self.schema_of(object)?, self.libraries(object)?);
        if own == Some(schema) || object.listed {
            return Ok(own.is_none_or(|own| own == schema));
        }
        // `ddl/x.sql` has no folder that could be a library, as `LIB/ddl/x.sql` has.
        let is_placed = own.is_some() || libraries.len() > 1;
        let several = "SELECT 1 FROM members WHERE library > (SELECT min(library) FROM members WHERE library > ?)";
        if is_placed && self.exists(several, "")? {
            return Ok(libraries.contains(&schema));
        }
        Ok(object.library.is_none() || !self.exists("SELECT 1 FROM catalog WHERE declared = ?", schema.as_str())?)
    }

    /// Those of the objects that are in the schema, put together, by name and then schema.
    pub(super) fn twins(&self, mut objects: Vec<Rc<Object>>, schema: Option<Name>) -> Result<Vec<Twins>> {
        self.sort_by_place(&mut objects, |object| (object.place.unwrap_or_default(), object.ordinal))?;
        let mut by_name: BTreeMap<Name, Vec<Rc<Object>>> = BTreeMap::new();
        for object in objects {
            if self.is_in(&object, schema)? {
                by_name.entry(object.name).or_default().push(object);
            }
        }
        let mut found = Vec::new();
        for namesakes in by_name.into_values() {
            let (mut listed, sources): (Vec<_>, Vec<_>) = namesakes.into_iter().partition(|object| object.listed);
            listed.sort_by_key(|object| object.library);
            let listings: Vec<&[Rc<Object>]> = listed.chunk_by(|a, b| a.library == b.library).collect();
            let (first, mut has_source) = (found.len(), vec![false; listings.len()]);
            for source in sources {
                let (own, before) = (self.schema_of(&source)?, found.len());
                for (listing, has_source) in listings.iter().zip(&mut has_source) {
                    if self.is_in(&source, listing[0].library)? {
                        *has_source = true;
                        let objects = [&source].into_iter().chain(*listing).cloned().collect();
                        found.push(Twins { schema: listing[0].library.or(own), objects });
                    }
                }
                if found.len() == before {
                    found.push(Twins { schema: own, objects: vec![source] });
                }
            }
            let alone = listings.iter().zip(has_source).filter(|(_, has_source)| !has_source);
            found.extend(alone.map(|(listing, _)| Twins { schema: listing[0].library, objects: listing.to_vec() }));
            found[first..].sort_by_key(|twins| twins.schema);
        }
        Ok(found)
    }
}

//! What is done with a table's fields, through whichever file it is done, and where their values come from.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Graph;
use super::links::Link;
use crate::domain::{
    Column, Doubt, FieldUse, Handle, Name, Object, ObjectId, Origin, Place, RefKind, Reference, Role, Setting, Source,
};

/// A use of one of a table's own fields.
#[derive(Clone, Debug)]
pub struct Used {
    pub by: Handle,
    /// Empty where a write may fill any field.
    pub field: Name,
    pub place: Place,
    pub role: Role,
    /// From the name on the line that writes, to the table.
    pub chain: Vec<String>,
    pub doubt: Option<Doubt>,
}

/// Two fields that the source matches with each other.
#[derive(Clone, Debug)]
pub struct Relation {
    pub field: Name,
    pub other: Column,
    pub places: Vec<Place>,
}

impl Used {
    pub fn verb(&self) -> &'static str {
        match self.role {
            Role::Set(_) if self.doubt.is_some() => "may set",
            Role::Set(_) => "sets",
            Role::Test(..) => "tests",
            Role::Join(_) => "joins on",
            Role::Returned(_) => "returns",
            Role::Read if self.by.class.holds_data() => "uses the definition of",
            Role::Read => "uses",
        }
    }

    pub fn setting(&self) -> Option<&Setting> {
        match &self.role {
            Role::Set(setting) => Some(setting),
            _ => None,
        }
    }
}

impl Graph<'_> {
    /// By anyone, or by one object.
    pub fn field_uses(&self, table: &Object, by: Option<ObjectId>) -> Result<std::rc::Rc<[Used]>> {
        self.field_uses.get((table.id, by), || {
            let mut found = Vec::new();
            for links in self.links_near(table, by)? {
                for link in links.iter().filter(|link| link.to.is_some_and(|to| to.class.holds_data())) {
                    self.uses_through(link, table, by.is_some(), &mut found)?;
                }
            }
            self.sort_by_place(&mut found, |used| {
                (used.place, (used.by.name, used.by.id, used.field, used.chain.clone()))
            })?;
            Ok(found.into())
        })
    }

    fn uses_through(&self, link: &Link, table: &Object, of_one: bool, found: &mut Vec<Used>) -> Result<()> {
        // A structure can be shaped like a file that the program never opens.
        let unopened = Reference {
            ignores_overrides: true,
            ..Reference::new(link.from, RefKind::Read, link.to, Place::default())
        };
        let operations: Vec<&Reference> =
            link.references.iter().filter(|reference| reference.kind.touches_rows()).collect();
        let mut reaching = Vec::new();
        for reference in if operations.is_empty() { vec![&unopened] } else { operations.clone() } {
            reaching.extend(self.reaching(reference, table, of_one)?);
        }
        reaching.sort_by_key(|access| access.doubt.is_some());
        let operated_at: FxHashSet<Place> = operations.iter().map(|reference| reference.place).collect();
        let writes = reaching.iter().rev().filter(|access| access.reference.kind.is_write());
        let by_write: FxHashMap<Place, _> = writes.map(|access| (access.reference.place, access)).collect();
        for FieldUse { field, place, role } in if reaching.is_empty() { Vec::new() } else { self.uses(link)? } {
            let (write, own_doubt) =
                if let Role::Set(setting) = &role { (Some(setting.write), setting.doubt) } else { (None, None) };
            let own_write = write.filter(|write| operated_at.contains(write));
            let Some(access) = own_write.map_or(reaching.first(), |write| by_write.get(&write).copied()) else {
                continue;
            };
            let record = self.record(access.opened.id)?;
            // Formats of one logical file may give the same name to fields of different tables.
            let format = access.reference.format.and_then(|name| record.as_ref()?.format(name));
            let in_format = format.and_then(|format| format.fields.iter().find(|own| own.name == field));
            let own = in_format.or_else(|| record.as_ref()?.field(field));
            let fields: Vec<Name> = match own {
                Some(own) if access.opened.id == table.id => vec![own.name],
                Some(own) if !own.stored_in.is_empty() => {
                    let here = own.stored_in.iter().filter(|column| column.file.name == table.name);
                    here.map(|column| column.field)
                        .filter(|_| !own.derived || matches!(role, Role::Read | Role::Set(_)))
                        .collect()
                }
                Some(_) => Vec::new(),
                None => vec![field],
            };
            let (by, doubt) = (link.from, own_doubt.or(access.doubt));
            found.extend(fields.into_iter().map(|field| Used {
                by,
                field,
                place,
                role: role.clone(),
                chain: access.chain.clone(),
                doubt,
            }));
        }
        Ok(())
    }

    /// The table's field behind a field of a logical file or view, under its system name.
    pub fn physical(&self, column: Column) -> Result<Column> {
        let record = self.record(column.file.id)?;
        Ok(record
            .as_ref()
            .and_then(|record| record.field(column.field))
            .map_or(column, |field| field.physical(column.file)))
    }

    /// One step back from a setting. A procedure's result also stands for the fields that it returns;
    /// each source comes with the lines that lead to it.
    pub fn sources(&self, setting: &Setting) -> Result<Vec<(Source, Vec<Place>)>> {
        let mut found = Vec::new();
        for &source in &setting.sources {
            let origin = match source.origin {
                Origin::Field(column) => Origin::Field(self.physical(column)?),
                other => other,
            };
            found.push((Source { origin, ..source }, vec![source.place]));
            let Origin::Result(module, procedure) = origin else { continue };
            let mut returned = Vec::new();
            for link in self.links_from(module.id)?.iter() {
                let Some(file) = link.to.filter(|to| to.class.holds_data()) else { continue };
                for used in self.uses(link)?.into_iter().filter(|used| used.role == Role::Returned(procedure)) {
                    let column = self.physical(Column { file, field: used.field })?;
                    returned.push((column, used.place));
                }
            }
            self.sort_by_place(&mut returned, |(column, place)| (*place, (column.file.name, column.field)))?;
            let through = |(column, place)| {
                (Source { origin: Origin::Field(column), exact: false, ..source }, vec![source.place, place])
            };
            found.extend(returned.into_iter().map(through));
        }
        Ok(found)
    }

    /// Relations that no foreign key need declare, the best attested first.
    pub fn relations(&self, table: &Object) -> Result<Vec<Relation>> {
        let mut relations: Vec<Relation> = Vec::new();
        let mut known = FxHashMap::default();
        for used in self.field_uses(table, None)?.iter().filter(|used| used.doubt.is_none()) {
            let Role::Join(other) = used.role else { continue };
            let other = self.physical(other)?;
            if other.file.id == table.id && other.field == used.field {
                continue;
            }
            let index = *known.entry((used.field, other)).or_insert(relations.len());
            match relations.get_mut(index) {
                Some(relation) if relation.places.contains(&used.place) => {}
                Some(relation) => relation.places.push(used.place),
                None => relations.push(Relation { field: used.field, other, places: vec![used.place] }),
            }
        }
        relations.sort_by_key(|relation| {
            (std::cmp::Reverse(relation.places.len()), relation.field, relation.other.file.name, relation.other.field)
        });
        Ok(relations)
    }
}

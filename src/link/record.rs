//! Follows a file's references to other files, until each field has its type, its text and,
//! in a logical file or view, the physical field behind it.

use std::sync::Arc;

use super::columns::{Item, Tables};
use super::lookup::{Lookup, Need};
use crate::domain::{
    Class, Column, DataType, Field, FieldUse, Format, Handle, Key, Name, Object, ObjectKind, Qualified, Record,
    RefKind, Reference, Role, Span, Text, TypeKind, coded_value,
};
use crate::lang::form::{self, FieldSpec, Layout, Operand, Query, ReferencedFile, Size};

#[derive(Default)]
pub struct Resolved {
    pub record: Arc<Record>,
    pub references: Vec<Reference>,
    pub field_uses: Vec<(Handle, Handle, FieldUse)>,
    pub needs: Vec<Need>,
}

struct Resolver<'a> {
    lookup: &'a Lookup<'a>,
    object: &'a Object,
    layout: &'a Layout,
    record: Record,
    out: Resolved,
}

type Other = (Handle, Option<Arc<Record>>);

pub fn resolve(lookup: &Lookup, object: &Object, layout: &Layout) -> Resolved {
    let complete = lookup.unit(lookup.member).problems_of(object.ordinal).next().is_none();
    let record = Record { formats: Vec::new(), unique: layout.unique.map(|span| lookup.member.at(span)), complete };
    let mut resolver = Resolver { lookup, object, layout, record, out: Resolved::default() };
    if let Some((file, span)) = layout.reference {
        resolver.refer(RefKind::Describe, file, span);
    }
    for format in &layout.formats {
        resolver.format(format);
    }
    Resolved { record: Arc::new(resolver.record), ..resolver.out }
}

impl Resolver<'_> {
    fn format(&mut self, spec: &form::Format) {
        let member = self.lookup.member;
        let bases: Vec<Other> =
            spec.bases.iter().map(|&(file, span)| self.refer(RefKind::BasedOn, file, span)).collect();
        let key = |key: &form::Key| Key { field: key.field, descending: key.descending, place: member.at(key.span) };
        let mut format = Format {
            name: if spec.name.is_empty() { self.object.name } else { spec.name },
            place: member.at(spec.span),
            bases: bases.iter().zip(&spec.bases).map(|((handle, _), (_, span))| (*handle, member.at(*span))).collect(),
            fields: Vec::new(),
            keys: spec.keys.iter().map(key).collect(),
            other_keys: spec.other_keys.iter().map(|keys| keys.iter().map(key).collect()).collect(),
            filters: spec.filters.iter().map(|&span| member.at(span)).collect(),
            subfile: spec.subfile,
            constraints: spec.constraints.clone(),
        };
        if let Some((file, span)) = spec.shares {
            let shared = self.refer(RefKind::Describe, file, span);
            for field in self.all_fields(&shared, format.name) {
                let stored_in = shown(&bases, None, field.name).map(|base| base.stored_in).unwrap_or_default();
                format.fields.push(Field { stored_in, ..field });
            }
        } else if let (Some(base), []) = (bases.first(), &spec.fields[..]) {
            let fields = self.all_fields(base, format.name);
            format.fields = fields.iter().map(|field| showing(base.0, field)).collect();
        }
        if let Some(query) = &spec.query {
            self.view(query, spec, &mut format);
        } else {
            for field in &spec.fields {
                let inherited =
                    if bases.is_empty() { self.referenced(field, &format) } else { from_bases(field, &bases) };
                let field = self.field(field, inherited);
                let is_text =
                    field.data_type.is_some_and(|known| matches!(known.kind, TypeKind::Char | TypeKind::Varchar));
                format.fields.push(Field { ccsid: field.ccsid.or(spec.ccsid.filter(|_| is_text)), ..field });
            }
        }
        for key in format.keys.iter_mut().chain(format.other_keys.iter_mut().flatten()) {
            let long = format.fields.iter().find(|field| field.alias == Some(key.field));
            key.field = long.map_or(key.field, |field| field.name);
        }
        for join in &spec.joins {
            self.join(join, &format);
        }
        self.record.formats.push(format);
    }

    fn all_fields(&mut self, (_, record): &Other, format: Name) -> Vec<Field> {
        self.record.complete &= record.as_ref().is_some_and(|record| record.complete);
        let chosen = record.as_ref().and_then(|record| record.format(format).or(record.formats.first()));
        chosen.map(|format| format.fields.clone()).unwrap_or_default()
    }

    /// The field whose definition a REFFLD borrows.
    fn referenced(&mut self, spec: &FieldSpec, current: &Format) -> Option<Field> {
        let reference = spec.reference.as_ref()?;
        let file = match reference.file {
            ReferencedFile::Default => self.layout.reference.map(|(file, _)| file),
            ReferencedFile::ThisSource => None,
            ReferencedFile::Named(file) => Some(file),
        };
        let Some(file) = file.filter(|file| file.name != self.object.name) else {
            let earlier = self.record.fields().chain(&current.fields).find(|field| field.name == reference.field)?;
            return Some(Field { typed_at: earlier.typed_at.or(Some(earlier.place)), ..earlier.clone() });
        };
        let relies_on_ref_alone = matches!(reference.file, ReferencedFile::Default) && reference.field == spec.name;
        let (handle, record) =
            if relies_on_ref_alone { self.open(file) } else { self.refer(RefKind::Describe, file, reference.span) };
        self.note(handle, reference.field, reference.span, Role::Read);
        let record = record?;
        let in_format = reference.format.and_then(|name| record.format(name));
        let field = in_format.and_then(|format| format.fields.iter().find(|field| field.name == reference.field));
        let field = field.or_else(|| record.field(reference.field))?;
        Some(Field {
            typed_at: field.typed_at.or(Some(field.place)),
            defined_like: Some(field.physical(handle)),
            stored_in: Vec::new(),
            derived: false,
            ..field.clone()
        })
    }

    fn field(&self, spec: &FieldSpec, inherited: Option<Field>) -> Field {
        let member = self.lookup.member;
        let base = inherited.unwrap_or_default();
        let values = spec.values.iter().filter_map(|value| coded_value(value)).collect::<Vec<_>>();
        // Screens and reports have no packed or binary fields.
        let is_shown = |known: &DataType| !self.object.kind.has_rows() && known.kind.has_decimals();
        let zoned = base.data_type.filter(is_shown).map(|known| DataType { kind: TypeKind::Zoned, ..known });
        Field {
            name: spec.name,
            alias: spec.alias.or(base.alias.filter(|_| base.name == spec.name)),
            place: member.at(spec.span),
            data_type: data_type(spec, zoned.or(base.data_type)),
            text: (spec.text.as_ref())
                .map(|label| Text { words: label.text.as_str().into(), place: member.at(label.span) })
                .or(base.text),
            values: if values.is_empty() { base.values } else { Some((values, member.at(spec.span))) },
            derived: base.derived || spec.derived,
            typed_in: spec.typed_in,
            // A field that is given another type does not keep the old one's CCSID.
            ccsid: spec.ccsid.or(base
                .ccsid
                .filter(|_| spec.kind.is_none_or(|kind| base.data_type.is_some_and(|known| known.kind == kind)))),
            nullable: spec.nullable.or(base.nullable),
            default: spec.default.or(base.default.filter(|_| spec.reference.is_none())),
            identity: spec.identity || base.identity && spec.reference.is_none(),
            heading: spec.heading.or(base.heading),
            ..base
        }
    }

    fn view(&mut self, query: &Query, spec: &form::Format, format: &mut Format) {
        let tables = Tables::new(self.lookup, query);
        let is_view = self.object.kind != ObjectKind::Table;
        // The outermost select's own table is the one that a write reaches.
        let mut order: Vec<usize> = (0..query.tables.len()).filter(|_| is_view).collect();
        order.sort_by_key(|&index| query.scopes.get(query.tables[index].scope).is_some_and(Option::is_some));
        for index in order {
            let place = self.lookup.member.at(query.tables[index].span);
            format.bases.extend(tables.found[index].as_ref().map(|table| (table.handle, place)));
        }
        let (items, whole) = tables.spell_out(&query.results);
        self.record.complete &= whole || !spec.fields.is_empty();
        for index in 0..items.len().max(spec.fields.len()) {
            let mut field = items.get(index).map(|item| selected(&tables, *item)).unwrap_or_default();
            field.place = format.place;
            if !is_view {
                (field.stored_in, field.derived, field.identity, field.default) = (Vec::new(), false, false, None);
            }
            format.fields.push(match spec.fields.get(index) {
                Some(named) => self.field(named, Some(field)),
                None => field,
            });
        }
    }

    fn join(&mut self, join: &form::Join, format: &Format) {
        let system_name = |record: Option<&Record>, name| {
            record.and_then(|record| record.field(name)).map_or(name, |field| field.name)
        };
        let from = match join.from {
            (Some(file), field) => Column { file: self.open(file).0, field },
            (None, name) => {
                let own = format.fields.iter().find(|field| field.alias == Some(name));
                Column { file: self.object.handle(), field: own.map_or(name, |field| field.name) }
            }
        };
        let own_key = join.to.0.name == self.object.name || self.object.aliases.contains(&join.to.0.name);
        let (file, record) = if own_key { (self.object.handle(), None) } else { self.open(join.to.0) };
        let parent = if own_key { Some(format) } else { record.as_ref().and_then(|record| record.formats.first()) };
        let key = parent.and_then(|parent| parent.keys.get(join.ordinal)).map(|key| key.field);
        if let Some(field) = Some(join.to.1).filter(|field| !field.is_empty()).or(key) {
            let to = Column { file, field: system_name(record.as_deref(), field) };
            self.note(from.file, from.field, join.span, Role::Join(to));
            self.note(to.file, to.field, join.span, Role::Join(from));
        }
    }

    fn open(&self, file: Qualified) -> Other {
        let found = self.lookup.find(Class::File, file);
        (found.handle, self.lookup.record(found))
    }

    fn refer(&mut self, kind: RefKind, file: Qualified, span: Span) -> Other {
        let other = self.open(file);
        let reference = Reference::new(self.object.handle(), kind, Some(other.0), self.lookup.member.at(span));
        self.out.references.push(Reference { listed: self.object.listed, ..reference });
        other
    }

    fn note(&mut self, file: Handle, field: Name, span: Span, role: Role) {
        let place = self.lookup.member.at(span);
        self.out.field_uses.push((self.object.handle(), file, FieldUse { field, place, role }));
    }
}

/// A base file's field, as a logical file or view shows it.
fn showing(base: Handle, field: &Field) -> Field {
    let own = || vec![Column { file: base, field: field.name }];
    Field {
        stored_in: if field.stored_in.is_empty() { own() } else { field.stored_in.clone() },
        typed_at: field.typed_at.or(Some(field.place)),
        ..field.clone()
    }
}

fn shown(bases: &[Other], base: Option<usize>, name: Name) -> Option<Field> {
    let candidates = base.and_then(|index| bases.get(index..=index)).unwrap_or(bases);
    let described =
        candidates.iter().find_map(|(handle, record)| Some(showing(*handle, record.as_ref()?.field(name)?)));
    match candidates {
        [(only, None)] => Some(Field { stored_in: vec![Column { file: *only, field: name }], ..Field::default() }),
        _ => described,
    }
}

fn from_bases(spec: &FieldSpec, bases: &[Other]) -> Option<Field> {
    let own = [spec.name];
    let names = if spec.made_from.is_empty() { &own[..] } else { &spec.made_from };
    let parts: Vec<Field> = names.iter().filter_map(|&name| shown(bases, spec.base, name)).collect();
    if !spec.derived {
        return parts.into_iter().next();
    }
    Some(Field { stored_in: parts.into_iter().flat_map(|part| part.stored_in).collect(), ..Field::default() })
}

fn selected(tables: &Tables, item: Item) -> Field {
    let show = |(table, name)| {
        let column = tables.column(table, name)?;
        let bare = || Field { name, stored_in: vec![column], ..Field::default() };
        Some(tables.field(table, name).map_or_else(bare, |field| showing(column.file, field)))
    };
    let (value, name) = match item {
        Item::Field(table, name) => return show((table, name)).unwrap_or_default(),
        Item::Value(value, name) => (value, name),
    };
    let columns = value.operands.iter().filter_map(|operand| match operand {
        Operand::Column(column) => show(tables.locate(*column)?),
        _ => None,
    });
    let mut parts: Vec<Field> = columns.collect();
    let field = match parts.pop_if(|_| value.plain) {
        Some(only) => only,
        None => Field {
            stored_in: parts.into_iter().flat_map(|part| part.stored_in).collect(),
            derived: true,
            ..Field::default()
        },
    };
    name.map_or(field.clone(), |name| Field { name, alias: None, ..field })
}

fn data_type(spec: &FieldSpec, base: Option<DataType>) -> Option<DataType> {
    let size = |given, inherited: Option<u32>| match given {
        Some(Size::Is(size)) => Some(size),
        Some(Size::Changed(by)) => inherited?.checked_add_signed(by),
        None => inherited,
    };
    let kind = match spec.kind.or(base.map(|base| base.kind))? {
        TypeKind::Char if spec.varying => TypeKind::Varchar,
        TypeKind::Graphic if spec.varying => TypeKind::Vargraphic,
        kind => kind,
    };
    let length = size(spec.length, base.map(|base| base.length)).or((!kind.has_length()).then_some(0))?;
    let borrowed = spec.reference.is_some() && base.is_none() && kind.has_decimals();
    let decimals = size(spec.decimals, base.map(|base| base.decimals)).or((!borrowed).then_some(0))?;
    Some(DataType::new(kind, length, decimals))
}

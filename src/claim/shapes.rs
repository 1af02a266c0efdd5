//! Settles the facts about how things are defined: keys, types, labels, triggers and menus.

use anyhow::Result;

use super::check::{ACTOR, Checker, DATA, Fits, Lines};
use super::{Fact, FieldName, Judgement, Outcome};
use crate::domain::{
    Class, Field, Handle, Key, Literal, Name, Object, ObjectKind, Place, Qualified, Record, RefKind, Reference, Span,
    Standing, counted, listed,
};

const MENU: Fits = |object| object.class() == Class::Menu;

/// Whether it holds, or `None` if that cannot be told; what is so instead; and the lines that show it.
pub(super) struct Shown(pub Option<bool>, pub String, pub Vec<Place>);

impl Shown {
    /// It cannot be told, for this reason.
    pub fn open(why: &str, place: Option<Place>) -> Shown {
        Shown(None, why.into(), place.into_iter().collect())
    }
}

impl Checker<'_> {
    pub(super) fn shape(&self, fact: &Fact) -> Result<Judgement> {
        match fact {
            Fact::BasedOn(file, base) => self.pair(*file, DATA, *base, DATA, &|file, base| self.based_on(file, base)),
            Fact::Keyed(file, keys, unique) => {
                self.record(*file, &|object, record| keyed(object, record, keys, *unique))
            }
            Fact::Filtered(file) => self.record(*file, &|object, record| {
                let rules: Vec<Place> = record.formats.iter().flat_map(|format| format.filters.clone()).collect();
                let is_dds = object.kind == ObjectKind::Logical && object.has_source();
                Shown((!rules.is_empty() || is_dds).then_some(!rules.is_empty()), "it has none".into(), rules)
            }),
            Fact::FieldCount(file, count) => self.record(*file, &|_, record| {
                let place =
                    record.formats.first().map(|format| whole(format.place, record.fields().map(|field| field.place)));
                let actual = record.fields().count();
                let known = record.complete && actual > 0 && record.formats.len() == 1;
                Shown(
                    known.then_some(actual == *count),
                    format!("it has {}", counted(actual, "field")),
                    place.into_iter().collect(),
                )
            }),
            Fact::Typed(name, wanted) => self.field(*name, &|field| {
                let actual =
                    field.data_type.map_or("its type is not in the source".into(), |known| format!("it is {known}"));
                Shown(
                    field.data_type.map(|known| known.is_listed_as(*wanted)),
                    actual,
                    [field.place].into_iter().chain(field.typed_at).collect(),
                )
            }),
            Fact::Allows(name, wanted) => self.field(*name, &|field| match &field.values {
                Some((values, place)) => {
                    Shown(Some(same_set(values, wanted)), format!("it lists {}", listed(values, 12)), vec![*place])
                }
                None => Shown(field.data_type.map(|_| false), "it lists no values".into(), vec![field.place]),
            }),
            Fact::Labelled(file, Some(field), wanted) => self
                .field(FieldName { file: *file, field: *field }, &|field| {
                    labelled(field.text.map(|text| (text.words, text.place)), wanted)
                }),
            Fact::Labelled(name, None, wanted) => self.labelled(*name, wanted),
            Fact::Joins(a, b) => {
                self.pair(a.file, DATA, b.file, DATA, &|one, other| self.joins(one, a.field, other, b.field))
            }
            Fact::Trigger(program, table) => {
                self.pair(*program, ACTOR, *table, DATA, &|program, table| self.trigger(program, table))
            }
            Fact::NoSource(name) => self.for_each(*name, |object| object.class() != Class::ServiceProgram, &|object| {
                let outcome = if object.has_source() { Outcome::Refuted } else { Outcome::Confirmed };
                self.judge(outcome, object.has_source().then(|| "this is its source".into()), self.where_known(object)?)
            }),
            Fact::OptionRuns(menu, option, target) => self.pair(*menu, MENU, *target, ACTOR, &|menu, target| {
                let runs = self.option(menu, *option)?;
                self.among(menu, &runs, &|reference| {
                    reference.runs() && reference.to.is_some_and(|to| to.id == target.id)
                })
            }),
            Fact::OptionLabelled(menu, option, wanted) => self.for_each(*menu, MENU, &|menu| {
                let label = self
                    .option(menu, *option)?
                    .iter()
                    .find_map(|one| Some((one.label?, one.label_place.unwrap_or(one.place))));
                self.settle(labelled(label, wanted))
            }),
            Fact::Overrides(program, file, to) => self.pair(*program, ACTOR, *to, DATA, &|program, to| {
                let mut overrides = self.graph.references_from(program.id)?;
                overrides.retain(|reference| reference.kind == RefKind::Override && reference.via == [*file]);
                self.among(program, &overrides, &|reference| reference.to.is_some_and(|own| own.id == to.id))
            }),
            Fact::Program(name) => self.for_each(*name, |object| object.class() == Class::Program, &|object| {
                self.confirm(self.where_known(object)?)
            }),
            // A program can put any text in a field, so this is never refuted.
            Fact::Shows(file, wanted) => self.for_each(*file, DATA, &|file| {
                self.with_code(file, &|code| {
                    let has = |text: &str| !wanted.trim().is_empty() && spaced(text).contains(&spaced(wanted));
                    let places: Vec<Place> = code.captions().filter(|one| has(one.1)).map(|one| one.2).collect();
                    self.settle(Shown((!places.is_empty()).then_some(true), "no fixed text has it".into(), places))
                })
            }),
            Fact::Quirk(program, quirk) => self.quirk(*program, quirk),
            Fact::Does(..) | Fact::Only(..) | Fact::Many(..) => self.check(fact),
        }
    }

    fn pair(
        &self,
        a: Qualified,
        a_fits: Fits,
        b: Qualified,
        b_fits: Fits,
        judge: &dyn Fn(&Object, &Object) -> Result<Judgement>,
    ) -> Result<Judgement> {
        self.for_each(a, a_fits, &|a| self.for_each(b, b_fits, &|b| judge(a, b)))
    }

    pub(super) fn settle(&self, Shown(holds, instead, places): Shown) -> Result<Judgement> {
        let lines: Lines = places.into_iter().map(|place| (place, Vec::new())).collect();
        match holds {
            Some(true) => self.confirm(lines),
            Some(false) => self.judge(Outcome::Refuted, Some(instead), lines),
            None => self.judge(Outcome::Unverifiable, Some(format!("the source does not settle it: {instead}")), lines),
        }
    }

    /// An ALTER TABLE in another member, after which the definition alone does not tell.
    pub(super) fn alteration(&self, file: &Object) -> Result<Option<Reference>> {
        if self.graph.count_to(file.id, &[RefKind::Alter])? == 0 {
            return Ok(None);
        }
        Ok(self.graph.references_to(file)?.into_iter().find(|reference| reference.kind == RefKind::Alter))
    }

    fn dropped(&self, index: &Object) -> Result<Option<Shown>> {
        let removal = self.graph.index_removal(index)?;
        Ok(removal.map(|one| Shown::open(&format!("{} drops {}", one.from, index.name), Some(one.place))))
    }

    fn record(&self, file: Qualified, look: &dyn Fn(&Object, &Record) -> Shown) -> Result<Judgement> {
        self.for_each(file, DATA, &|object| self.record_of(object, look))
    }

    fn record_of(&self, object: &Object, look: &dyn Fn(&Object, &Record) -> Shown) -> Result<Judgement> {
        if let Some(altered) = self.alteration(object)? {
            return self.settle(Shown(None, format!("{} alters {}", altered.from, object.name), vec![altered.place]));
        }
        if let Some(dropped) = self.dropped(object)? {
            return self.settle(dropped);
        }
        let Some(record) = self.graph.record(object.id)? else {
            return Ok(Judgement::unverifiable(format!("no definition of {}", object.name)));
        };
        let mut judgement = self.settle(look(object, &record))?;
        for (difference, place) in self.graph.disagreements(object)?.into_iter().take(3) {
            judgement.blind_spots.push(format!("{difference} ({})", self.graph.cite(place)?));
        }
        Ok(judgement)
    }

    fn field(&self, name: FieldName, look: &dyn Fn(&Field) -> Shown) -> Result<Judgement> {
        self.for_each(name.file, DATA, &|object| match self.column(object, name.field)? {
            Err(absent) => Ok(absent),
            Ok(_) => self.record_of(object, &|_, record| {
                record
                    .field(name.field)
                    .map_or(Shown(None, "the field is not among those known".into(), Vec::new()), look)
            }),
        })
    }

    fn based_on(&self, file: &Object, base: &Object) -> Result<Judgement> {
        if let Some(dropped) = self.dropped(file)? {
            return self.settle(dropped);
        }
        let own = |object: &Object| {
            Ok::<_, anyhow::Error>(
                self.graph.references_from(object.id)?.into_iter().filter(|one| one.kind == RefKind::BasedOn),
            )
        };
        let direct: Vec<Reference> = own(file)?.collect();
        let between = self.graph.dependents(base)?;
        let leads = |reference: &Reference| {
            let is_it = |to: Handle| to.id == base.id || to.standing == Standing::Redefined && to.name == base.name;
            reference.to.is_some_and(|to| is_it(to) || between.iter().any(|one| one.id == to.id))
        };
        let is_unseen = |reference: &Reference| reference.to.is_some_and(|to| to.standing != Standing::Found);
        if !direct.iter().any(leads) && direct.iter().any(is_unseen) {
            return self.settle(Shown(
                None,
                "it stands on a file with no source".into(),
                direct.iter().map(|one| one.place).collect(),
            ));
        }
        self.among(file, &direct, &leads)
    }

    /// Settles a fact that is true if one of an object's references passes a test.
    fn among(&self, owner: &Object, references: &[Reference], test: &dyn Fn(&Reference) -> bool) -> Result<Judgement> {
        let passing: Vec<Place> =
            references.iter().filter(|one| test(one) && one.doubt.is_none()).map(|one| one.place).collect();
        if !passing.is_empty() {
            return self.settle(Shown(Some(true), String::new(), passing));
        }
        let is_open = references.iter().any(|one| one.doubt.is_some() || one.to.is_none());
        let is_seen = owner.has_source() && !is_open && self.graph.blind_spots(owner.id, &[])?.is_empty();
        let actual = listed(references.iter().filter_map(|one| Some(format!("{} {}", one.kind.verb(), one.to?))), 6);
        let instead =
            if actual.is_empty() { format!("no statement of {} shows it", owner.name) } else { format!("it {actual}") };
        self.settle(Shown(is_seen.then_some(false), instead, references.iter().map(|one| one.place).collect()))
    }

    fn option(&self, menu: &Object, option: Literal) -> Result<Vec<Reference>> {
        Ok(self
            .graph
            .references_from(menu.id)?
            .into_iter()
            .filter(|reference| reference.option == Some(option))
            .collect())
    }

    /// A label is its own evidence of which object is meant, so one of several that has it is enough.
    fn labelled(&self, name: Qualified, wanted: &str) -> Result<Judgement> {
        let look = |object: &Object| labelled(object.text.map(|text| (text.words, text.place)), wanted);
        match self.meanings(name, |_| true)?.iter().map(|object| look(object)).find(|shown| shown.0 == Some(true)) {
            Some(shown) => self.settle(shown),
            None => self.for_each(name, |_| true, &|object| self.settle(look(object))),
        }
    }

    /// That no program joins two fields does not show that they are unrelated.
    fn joins(&self, file: &Object, field: Name, other_file: &Object, other_field: Name) -> Result<Judgement> {
        let (one, other) = match (self.column(file, field)?, self.column(other_file, other_field)?) {
            (Ok(one), Ok(other)) => (one, other),
            (Err(absent), _) | (_, Err(absent)) => return Ok(absent),
        };
        let relations = self.graph.relations(&*self.graph.object(one.file)?)?;
        let found = relations.into_iter().find(|relation| {
            (relation.field, relation.other.file.id, relation.other.field) == (one.field, other.file.id, other.field)
        });
        self.settle(Shown(
            found.as_ref().map(|_| true),
            "no join or keyed read matches the two".into(),
            found.map(|relation| relation.places).unwrap_or_default(),
        ))
    }

    /// A trigger can be added at a command line, so only an SQL trigger's source can rule one out.
    fn trigger(&self, program: &Object, table: &Object) -> Result<Judgement> {
        let mut attached = self.graph.references_to(program)?;
        attached.retain(|reference| reference.kind == RefKind::Trigger);
        let here: Vec<Place> =
            attached.iter().filter(|one| one.from.id == table.id && one.doubt.is_none()).map(|one| one.place).collect();
        let on_table: Vec<Reference> = attached.iter().filter(|one| one.from.id == table.id).cloned().collect();
        if let Some(removal) = self.graph.trigger_removal(table, program, &on_table)?.filter(|_| !here.is_empty()) {
            return self.settle(Shown::open(&format!("{} may remove it", removal.from), Some(removal.place)));
        }
        if !here.is_empty() {
            return self.settle(Shown(Some(true), String::new(), here));
        }
        let tables: std::collections::BTreeSet<Name> = attached.iter().map(|one| one.from.name).collect();
        let is_ruled_out = program.kind == ObjectKind::SqlTrigger && !tables.contains(&table.name);
        let instead = if tables.is_empty() {
            "nothing in the index attaches it".into()
        } else {
            format!("it is attached to {}", listed(&tables, 6))
        };
        self.settle(Shown(is_ruled_out.then_some(false), instead, attached.iter().map(|one| one.place).collect()))
    }
}

fn keyed(object: &Object, record: &Record, wanted: &[Name], unique: bool) -> Shown {
    let [format] = &record.formats[..] else { return Shown(None, "it has several record formats".into(), Vec::new()) };
    let actual: Vec<Name> = format.keys.iter().map(|key| key.field).collect();
    let is_wanted = |keys: &[Key]| {
        let wanted = wanted.iter().map(|&name| record.field(name).map_or(name, |field| field.name));
        wanted.eq(keys.iter().map(|key| key.field))
    };
    if let Some(other) = format.other_keys.iter().find(|keys| unique && is_wanted(keys)) {
        return Shown(Some(true), String::new(), other.iter().take(1).map(|key| key.place).collect());
    }
    let is_same = is_wanted(&format.keys);
    let keys =
        format.keys.first().map_or(format.place, |first| whole(first.place, format.keys.iter().map(|key| key.place)));
    let instead = match &actual[..] {
        [] => "it has no key".into(),
        _ if is_same => "its key is not unique".into(),
        _ => format!("it is keyed by {}", listed(&actual, 12)),
    };
    if wanted.is_empty()
        && is_same
        && let Some(other) = format.other_keys.iter().flatten().next()
    {
        return Shown::open("it has a unique constraint", Some(other.place));
    }
    let is_known = !object.listed && (record.complete || !actual.is_empty() && object.kind != ObjectKind::Table);
    Shown(
        is_known.then_some(is_same && (!unique || record.unique.is_some())),
        instead,
        [keys].into_iter().chain(record.unique.filter(|_| unique)).collect(),
    )
}

fn labelled(label: Option<(Literal, Place)>, wanted: &str) -> Shown {
    match label {
        Some((text, place)) => {
            Shown(Some(spaced(&text) == spaced(wanted)), format!("it is labelled '{text}'"), vec![place])
        }
        None => Shown(None, "it has no label".into(), Vec::new()),
    }
}

/// In upper case, with one blank around each word.
fn spaced(text: &str) -> String {
    text.split_whitespace().fold(" ".into(), |before, word| format!("{before}{} ", word.to_uppercase()))
}

/// One place that covers those that are in the same member as the first.
fn whole(first: Place, rest: impl Iterator<Item = Place>) -> Place {
    let span = rest.filter(|place| place.member == first.member).map(|place| place.span).fold(first.span, Span::union);
    first.member.at(span)
}

fn same_set(a: &[Literal], b: &[Literal]) -> bool {
    a.iter().all(|value| b.contains(value)) && b.iter().all(|value| a.contains(value))
}

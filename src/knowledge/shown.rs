//! A table's traits in a few sentences, the most useful first.

use anyhow::Result;

use super::InfoType;
use super::traits::{Codes, Join, NumericDate, Sign, Traits};
use crate::claim::Checker;
use crate::domain::{Field, Name, Object, Place, Span, joined, listed};

/// Sentences of one kind, names in one sentence, and places for one sentence.
const SENTENCE_LIMIT: usize = 8;
const NAME_LIMIT: usize = 4;
const PLACE_LIMIT: usize = 4;
const VALUE_LIMIT: usize = 12;

#[derive(Clone, Debug)]
pub struct Shown {
    pub info_type: InfoType,
    /// Empty if it is about the whole table.
    pub columns: Vec<Name>,
    pub text: String,
    pub evidence: Vec<Place>,
    /// The lines show it. Otherwise they only suggest it, and the text says how.
    pub certain: bool,
}

/// What the graph shows about a table with no guide at all.
pub fn shown(checker: &Checker, table: &Object) -> Result<Vec<Shown>> {
    let traits = Traits::of(checker, table)?;
    let joins = traits.joins()?;
    let few = |all: Vec<Shown>| all.into_iter().take(SENTENCE_LIMIT).collect();
    let kinds = [
        keyword(table),
        few(unfilled(&traits, &joins)?),
        few(relations(table, &joins)),
        delete_flags(&traits)?,
        dates(&traits)?,
        unconverted(&traits),
        few(triggers(checker, &traits)?),
        few(unique_keys(&traits)?),
        few(selections(&traits)?),
    ];
    let mut all = kinds.concat();
    for field in traits.record.fields() {
        let Some(codes) = traits.codes(field)? else { continue };
        let mark = traits.delete_flag(field)?.and_then(|flag| flag.value);
        let is_told = mark.is_some() && codes.all().into_keys().all(|value| Some(value) == mark || value == "' '");
        all.extend((!is_told).then(|| coded(field, &codes)));
    }
    Ok(all)
}

impl Shown {
    fn new(info_type: InfoType, columns: Vec<Name>, text: String, places: impl IntoIterator<Item = Place>) -> Shown {
        let mut evidence = Vec::new();
        for place in places {
            evidence.extend((!evidence.contains(&place)).then_some(place));
        }
        Shown { info_type, columns, text, evidence, certain: true }
    }

    /// Whether that statement was run, only the system knows.
    fn unless_dropped(self, is_dropped: bool) -> Shown {
        if is_dropped {
            Shown { text: self.text + "; but another statement removes it", certain: false, ..self }
        } else {
            self
        }
    }
}

fn keyword(table: &Object) -> Vec<Shown> {
    let text = format!("{0} is an SQL keyword, so write it as \"{0}\"", table.name);
    let first_line = table.place.map(|place| place.member.at(Span::line(place.span.first)));
    let place = first_line.filter(|_| crate::lang::sql::is_reserved(table.name.as_str()));
    Vec::from_iter(place.map(|place| Shown::new(InfoType::DataQuality, Vec::new(), text, [place])))
}

fn unfilled(traits: &Traits, joins: &[Join]) -> Result<Vec<Shown>> {
    let told = traits.unfilled_keys(joins)?.into_iter().map(|one| {
        let text = format!("{}, so a join on it can drop new rows", one.words());
        Shown::new(InfoType::DataQuality, vec![one.field], text, one.places())
    });
    Ok(told.collect())
}

fn relations(table: &Object, joins: &[Join]) -> Vec<Shown> {
    // A table's join with itself is there from both ends.
    let once = joins.iter().filter(|join| join.other.id != table.id || join.pairs[0].0 < join.pairs[0].1);
    let told = once.map(|join| {
        let (columns, places) = (join.pairs.iter().map(|pair| pair.0), join.places.iter().take(2).copied());
        Shown::new(InfoType::Relation, columns.collect(), join.words(table.name, "joins"), places)
    });
    told.collect()
}

fn delete_flags(traits: &Traits) -> Result<Vec<Shown>> {
    let told = traits.delete_flags()?.into_iter().map(|flag| {
        let value = flag.value.map(|value| format!(" ({value} is deleted)")).unwrap_or_default();
        let who = match &flag.honoured_by[..] {
            [] => "no test of it was found".into(),
            all => format!("it is tested by {}", listed(all.iter().map(|(by, _)| by), NAME_LIMIT)),
        };
        let text = format!("By its name or label, {} is a delete flag{value}; {who}", flag.field);
        let places = [flag.place].into_iter().chain(flag.honoured_by.iter().take(NAME_LIMIT).map(|one| one.1));
        Shown { certain: false, ..Shown::new(InfoType::DataQuality, vec![flag.field], text, places) }
    });
    Ok(told.collect())
}

fn dates(traits: &Traits) -> Result<Vec<Shown>> {
    let mut groups: Vec<Vec<NumericDate>> = Vec::new();
    let (mut zeros, mut functions) = (Vec::new(), Vec::new());
    for field in traits.record.fields() {
        let Some(date) = traits.numeric_date(field)? else { continue };
        zeros.extend(traits.zero_date(field.name).map(|place| (field.name, place)));
        if functions.is_empty() {
            functions.extend(traits.date_function(field.name)?.map(|(function, places)| {
                let text = format!("The SQL function {function} turns {} into a date", field.name);
                Shown::new(InfoType::Description, vec![field.name], text, places)
            }));
        }
        match groups.iter_mut().find(|group| (group[0].form, group[0].sign) == (date.form, date.sign)) {
            Some(group) => group.push(date),
            None => groups.push(vec![date]),
        }
    }
    groups.sort_by_key(|group| group[0].sign as u8);
    let mut told = Vec::new();
    for group in groups {
        let columns: Vec<Name> = group.iter().map(|date| date.field).collect();
        let are = if columns.len() == 1 { "is a number that holds a date" } else { "are numbers that hold dates" };
        let text = format!("{} {are}{}", joined(&columns, "and"), group[0].words());
        let shown = Shown::new(InfoType::DataQuality, columns, text, group.iter().map(|date| date.place));
        told.push(Shown { certain: group[0].sign == Sign::Converted, ..shown });
    }
    if !zeros.is_empty() {
        let (columns, places): (Vec<Name>, Vec<Place>) = zeros.into_iter().unzip();
        let text = format!("The code sets or tests {} for 0, which is no date", joined(&columns, "and"));
        told.push(Shown::new(InfoType::DataQuality, columns, text, places));
    }
    Ok(told.into_iter().chain(functions).collect())
}

fn unconverted(traits: &Traits) -> Vec<Shown> {
    let fields: Vec<&Field> = traits.record.fields().filter(|field| field.is_unconverted_text()).collect();
    let columns: Vec<Name> = fields.iter().map(|field| field.name).collect();
    let text = format!("CCSID 65535 keeps Db2 from converting {} to text for a client", listed(&columns, VALUE_LIMIT));
    let places = fields.iter().flat_map(|field| [field.place].into_iter().chain(field.typed_at)).take(PLACE_LIMIT);
    Vec::from_iter((!fields.is_empty()).then(|| Shown::new(InfoType::DataQuality, columns, text, places)))
}

fn triggers(checker: &Checker, traits: &Traits) -> Result<Vec<Shown>> {
    let (mut told, mut attached) = (Vec::new(), traits.triggers()?);
    attached.retain(|one| one.doubt.is_none());
    attached.sort_by_key(|one| one.to.map(|to| (to.name, to.id)));
    for same in attached.chunk_by(|a, b| a.to == b.to) {
        let Some(program) = same[0].to else { continue };
        let mut events: Vec<_> = same.iter().filter_map(|one| one.label).collect();
        events.sort();
        events.dedup();
        let when = if events.is_empty() { String::new() } else { format!(" ({})", listed(&events, usize::MAX)) };
        let mut written = checker.graph.tables_written(program)?;
        written.truncate(NAME_LIMIT);
        let deeds = written.iter().map(|access| format!("{} {}", access.reference.kind.verb(), access.file));
        let does = if written.is_empty() { String::new() } else { format!("; it {}", joined(deeds, "and")) };
        let text = format!("{program} is a trigger on {}{when}{does}", traits.table.name);
        let places = same.iter().chain(written.iter().map(|access| &access.reference)).map(|one| one.place);
        let removal = checker.graph.trigger_removal(&traits.table, &*checker.graph.object(program)?, same)?;
        let shown = Shown::new(InfoType::BusinessRule, Vec::new(), text, places);
        told.push(shown.unless_dropped(removal.is_some()));
    }
    Ok(told)
}

/// Those that the table's own definition does not show.
fn unique_keys(traits: &Traits) -> Result<Vec<Shown>> {
    let elsewhere = traits.access_paths().into_iter().filter(|path| path.file.id != traits.table.id);
    let told = elsewhere.filter_map(|path| {
        let (unique, among) =
            (path.unique?, if path.is_partial { "among the rows that it selects from" } else { "in" });
        let text =
            format!("{} keeps ({}) unique {among} {}", path.file, listed(&path.fields, usize::MAX), traits.table.name);
        let shown = Shown::new(InfoType::BusinessRule, path.fields, text, [unique, path.place]);
        Some(traits.is_dropped(path.file).map(|is_dropped| shown.unless_dropped(is_dropped)))
    });
    told.collect()
}

fn selections(traits: &Traits) -> Result<Vec<Shown>> {
    let told = traits.selections()?.into_iter().map(|one| {
        let text = format!("{} has rules that choose its rows: {}", one.file, one.words());
        Shown::new(InfoType::DataQuality, Vec::new(), text, one.places().into_iter().take(PLACE_LIMIT))
    });
    Ok(told.collect())
}

fn coded(field: &Field, codes: &Codes) -> Shown {
    let (mut parts, mut places) = (Vec::new(), Vec::new());
    let mut said = Vec::new();
    for (verb, values) in [("declared with", &codes.declared), ("set to", &codes.set), ("tested for", &codes.tested)] {
        // Values that are already named add nothing, unless only some of them are ever set.
        let is_subset = verb == "set to" && values.keys().ne(&said);
        let news: Vec<_> = values.iter().filter(|(value, _)| is_subset || !said.contains(*value)).collect();
        if !news.is_empty() {
            parts.push(format!("{verb} {}", listed(news.iter().map(|(value, _)| value), VALUE_LIMIT)));
            places.extend(news.iter().take(VALUE_LIMIT).map(|(_, place)| **place));
            said.extend(values.keys().copied());
        }
    }
    parts.extend(codes.label.map(|label| format!("labelled \"{}\"", label.words)));
    parts.extend((!codes.is_whole).then(|| "it may hold other values".into()));
    places.extend(codes.label.map(|label| label.place));
    Shown::new(InfoType::EnumValues, vec![field.name], format!("{} is {}", field.name, parts.join("; ")), places)
}

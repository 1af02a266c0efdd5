//! Arranges facts into a guide. It sees only the findings, so it can say nothing that they do not.

use crate::claim::{Claim, Deed, Detail, Fact, FieldName, Verb};
use crate::domain::{Literal, Name, Qualified, listed};
use crate::guide::{Block, Draft, Edge, Effort, Line, Part, Phrase, Section, Style};

pub struct Writer<'a> {
    pub facts: Vec<&'a Fact>,
    pub tables: Vec<Qualified>,
    pub programs: Vec<Qualified>,
    pub effort: Effort,
}

pub fn write(edge: &Edge, findings: &[Fact], effort: Effort) -> Draft {
    let names = |names: &[String]| names.iter().map(|name| Qualified::parse(name)).collect();
    let mut facts: Vec<&Fact> = Vec::new();
    findings.iter().for_each(|fact| facts.extend((!facts.contains(&fact)).then_some(fact)));
    let writer = Writer { facts, tables: names(&edge.tables), programs: names(&edge.programs), effort };
    let mut sections = vec![writer.questions(), Section::new(Part::Features, Vec::new())];
    sections.extend(writer.features());
    sections.extend([
        writer.writers(),
        writer.lineage(),
        writer.coded_values(),
        writer.relations(),
        writer.before_sql(),
        writer.diagram(),
    ]);
    Draft { sections, ..Draft::default() }
}

pub fn phrase(style: Style, words: impl ToString, facts: &[&Fact]) -> Phrase {
    Phrase { words: words.to_string(), claims: facts.iter().map(|fact| Claim::from(*fact)).collect(), style }
}

pub fn table(columns: &[&str], rows: Vec<Vec<Line>>) -> Block {
    Block::Table { columns: columns.iter().map(|column| column.to_string()).collect(), rows }
}

impl<'a> Writer<'a> {
    pub fn each<T>(&self, pick: impl Fn(&'a Fact) -> Option<T>) -> Vec<(T, &'a Fact)> {
        self.facts.iter().filter_map(|fact| Some((pick(fact)?, *fact))).collect()
    }

    /// Who does this to the object.
    pub fn doers(&self, verb: Verb, object: Qualified) -> Vec<(Qualified, &'a Fact)> {
        self.each(|fact| {
            matches!(fact, Fact::Does(_, deed) if *deed == Deed::To(verb, object)).then(|| subject(fact))?
        })
    }

    pub fn deeds(&self, who: Qualified) -> Vec<((Verb, Qualified), &'a Fact)> {
        self.each(|fact| match fact {
            Fact::Does(subject, Deed::To(verb, object)) if *subject == who => Some((*verb, *object)),
            _ => None,
        })
    }

    pub fn label(&self, object: Qualified, field: Option<Name>) -> Option<Phrase> {
        let labels = self.each(|fact| match fact {
            Fact::Labelled(own, own_field, text) if (*own, *own_field) == (object, field) => Some(text),
            _ => None,
        });
        labels.first().map(|(text, fact)| phrase(Style::Plain, format!("\"{text}\""), &[fact]))
    }

    pub fn triggers(&self, table: Qualified) -> Vec<(Qualified, &'a Fact)> {
        self.each(|fact| if let Fact::Trigger(program, on) = fact { (*on == table).then_some(*program) } else { None })
    }

    pub fn option_label(&self, menu: Qualified, option: Literal) -> Option<(&'a str, &'a Fact)> {
        self.facts.iter().find_map(|&fact| match fact {
            Fact::OptionLabelled(own, number, text) if (*own, *number) == (menu, option) => Some((text.as_str(), fact)),
            _ => None,
        })
    }

    fn writers(&self) -> Section {
        let linked = |found: Vec<(Qualified, &Fact)>| {
            Line::new("", found.into_iter().map(|(name, fact)| phrase(Style::Linked, name, &[fact])))
        };
        let row = |&name: &Qualified| {
            let keys = self.each(|fact| {
                if let Fact::Keyed(own, keys, unique) = fact {
                    (*own == name).then(|| key_words(keys, *unique))
                } else {
                    None
                }
            });
            let key = Line::new("", keys.into_iter().map(|(words, fact)| phrase(Style::Linked, words, &[fact])));
            let by = [Verb::InsertsInto, Verb::Updates, Verb::DeletesFrom].map(|verb| linked(self.doers(verb, name)));
            [Line::new(name, self.label(name, None)), key]
                .into_iter()
                .chain(by)
                .chain([linked(self.triggers(name))])
                .collect()
        };
        let columns = ["Table", "Key", "Inserts", "Updates", "Deletes", "Triggers"];
        let mut lines = Vec::new();
        for &name in &self.tables {
            let is_it = |fact: &&&Fact| matches!(fact, Fact::Only(_, deed) if *deed == Deed::To(Verb::Writes, name));
            lines.extend(
                self.facts.iter().filter(is_it).map(|fact| Line::new("", [phrase(Style::Plain, fact, &[fact])])),
            );
            let cut = self.facts.iter().filter(|fact| matches!(fact, Fact::Many(_, deed) if deed.object() == name));
            let rest =
                |fact: &Fact| format!("{fact}, so the list is cut: \"fieldguide refs {name}\" gives all of them");
            lines.extend(cut.map(|fact| Line::new("In all,", [phrase(Style::Plain, rest(fact), &[fact])])));
            let dependents =
                self.each(
                    |fact| if let Fact::BasedOn(file, base) = fact { (*base == name).then_some(*file) } else { None },
                );
            lines.push(Line::new(
                format!("Based on {name}:"),
                dependents.into_iter().map(|(file, fact)| self.dependent(file, fact)),
            ));
        }
        Section::new(Part::Writers, vec![table(&columns, self.tables.iter().map(row).collect()), Block::Bullets(lines)])
    }

    fn dependent(&self, file: Qualified, based_on: &Fact) -> Phrase {
        let details = self.each(|fact| match fact {
            Fact::Keyed(own, keys, unique) if *own == file => Some(format!("by {}", key_words(keys, *unique))),
            Fact::Filtered(own) if *own == file => Some("selects rows".to_string()),
            _ => None,
        });
        let (words, facts): (Vec<String>, Vec<&Fact>) = details.into_iter().unzip();
        let words = if words.is_empty() { file.to_string() } else { format!("{file} ({})", words.join("; ")) };
        phrase(Style::Linked, words, &[&[based_on], &facts[..]].concat())
    }

    fn coded_values(&self) -> Section {
        let fields =
            self.each(|fact| if let Fact::Typed(field, data_type) = fact { Some((*field, *data_type)) } else { None });
        let row = |((field, data_type), typed): ((FieldName, _), &Fact)| {
            let listed = self.each(|fact| {
                if let Fact::Allows(own, values) = fact { (*own == field).then(|| listed(values, 12)) } else { None }
            });
            let by_value = |pick: fn(&Deed) -> Option<(FieldName, Literal)>| {
                let mut found = self.each(|fact| {
                    if let Fact::Does(by, deed) = fact {
                        pick(deed).filter(|found| found.0 == field).map(|found| (found.1, *by))
                    } else {
                        None
                    }
                });
                found.sort_by_key(|((value, _), _)| (value.len(), *value));
                let told = found.chunk_by(|a, b| a.0.0 == b.0.0).take(6).flat_map(|alike| {
                    alike.iter().enumerate().map(|(index, ((value, by), fact))| {
                        phrase(
                            Style::Linked,
                            if index == 0 { format!("{value} in {by}") } else { by.to_string() },
                            &[fact],
                        )
                    })
                });
                Line::new("", told)
            };
            let described = self.label(field.file, Some(field.field)).into_iter().chain([phrase(
                Style::Linked,
                format!("{data_type}"),
                &[typed],
            )]);
            vec![
                Line::new(field, described),
                Line::new("", listed.into_iter().map(|(words, fact)| phrase(Style::Linked, words, &[fact]))),
                by_value(|deed| {
                    if let Deed::Sets(field, Some(Detail::To(value))) = deed { Some((*field, *value)) } else { None }
                }),
                by_value(|deed| if let Deed::Tests(field, value) = deed { Some((*field, *value)) } else { None }),
            ]
        };
        let rows = fields.into_iter().take(self.effort.pick([3, 8, 40])).map(row).collect();
        Section::new(Part::Values, vec![table(&["Field", "Defined as", "Set to", "Tested against"], rows)])
    }

    fn relations(&self) -> Section {
        let mut lines: Vec<(FieldName, Line)> = Vec::new();
        let joins = self.each(|fact| if let Fact::Joins(a, b) = fact { Some((*a, *b)) } else { None });
        for (index, &((a, b), fact)) in joins.iter().enumerate() {
            if joins[..index].iter().any(|(earlier, _)| *earlier == (b, a)) {
                continue;
            }
            let other = phrase(Style::Linked, b, &[fact]);
            match lines.iter_mut().find(|(own, _)| *own == a) {
                Some((_, line)) => line.phrases.push(other),
                None => lines.push((a, Line::new(format!("{a} joins"), [other]))),
            }
        }
        Section::new(
            Part::Relations,
            vec![Block::Bullets(lines.into_iter().map(|(_, line)| line).take(self.effort.pick([3, 8, 40])).collect())],
        )
    }
}

fn subject(fact: &Fact) -> Option<Qualified> {
    if let Fact::Does(subject, _) = fact { Some(*subject) } else { None }
}

fn key_words(keys: &[Name], unique: bool) -> String {
    match keys {
        [] => "none".into(),
        _ => format!("{}{}", listed(keys, 8), if unique { ", unique" } else { "" }),
    }
}

//! Coded fields: the values that are declared, explained in a label, set and tested.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Traits;
use crate::domain::{Class, Field, Literal, Name, Origin, Place, Role, Text, TypeKind, coded_value};

/// A longer field holds names or quantities, unless its definition lists its values.
const CHARACTER_LIMIT: u32 = 3;
const DIGIT_LIMIT: u32 = 2;

/// Each value with the first place that shows it.
type Values = BTreeMap<Literal, Place>;

#[derive(Clone, Debug, Default)]
pub struct Codes {
    pub declared: Values,
    /// From a label such as `O=OPEN C=CLOSED`: each value with the word after it.
    pub explained: Vec<(Literal, String)>,
    pub label: Option<Text>,
    pub set: Values,
    /// By programs, and by the rules of logical files.
    pub tested: Values,
    /// No other value is likely: they are listed, or every writer gives one of them.
    pub is_whole: bool,
}

impl Codes {
    /// Every value, each with its best evidence.
    pub fn all(&self) -> Values {
        let explained = self.explained.iter().filter_map(|(value, _)| Some((*value, self.label?.place)));
        explained.chain([&self.tested, &self.set, &self.declared].into_iter().flat_map(Values::clone)).collect()
    }
}

impl Traits<'_> {
    /// `None` if the field does not hold codes.
    pub fn codes(&self, field: &Field) -> Result<Option<Codes>> {
        let is_text = field.data_type.is_some_and(|own| matches!(own.kind, TypeKind::Char | TypeKind::Varchar));
        let is_short = field.data_type.is_some_and(|own| {
            own.decimals == 0 && (1..=if is_text { CHARACTER_LIMIT } else { DIGIT_LIMIT }).contains(&own.length)
        });
        if !is_short && field.values.is_none() {
            return Ok(None);
        }
        let mut codes = Codes::default();
        if let Some((values, place)) = &field.values {
            codes.declared.extend(values.iter().map(|value| (coded_value(value).unwrap_or(*value), *place)));
        }
        if let Some(label) = self.labels(field)?.into_iter().find(|label| !legend(&label.words, is_text).is_empty()) {
            (codes.explained, codes.label) = (legend(&label.words, is_text), Some(label));
        }
        let mut takes_any = self.uses(Name::default()).next().is_some();
        for used in self.uses(field.name) {
            match &used.role {
                // A script's rows are sample data.
                Role::Set(_) if used.by.class == Class::Member => takes_any = true,
                Role::Set(setting) => {
                    takes_any |= setting.sources.is_empty() || used.doubt.is_some();
                    for source in &setting.sources {
                        match source.origin {
                            Origin::Value(value) if source.exact && used.doubt.is_none() => {
                                codes.set.entry(value).or_insert(used.place);
                            }
                            _ => takes_any = true,
                        }
                    }
                }
                Role::Test(operator, value) if used.doubt.is_none() && ["=", "<>"].contains(&operator.as_str()) => {
                    codes.tested.entry(*value).or_insert(used.place);
                }
                _ => {}
            }
        }
        for (_, place, rule) in self.rules_on(field.name)? {
            // The bound of a range is no value that the field is known to hold.
            let words = super::names(&rule.split('\'').step_by(2).collect::<String>());
            if words.iter().any(|word| ["RANGE", "GT", "GE", "LT", "LE", "NG", "NL"].contains(&word.as_str())) {
                continue;
            }
            for value in rule.split('\'').skip(1).step_by(2).filter_map(|text| coded_value(&format!("'{text}'"))) {
                codes.tested.entry(value).or_insert(place);
            }
        }
        let is_listed = !codes.declared.is_empty() || codes.explained.len() > 1;
        codes.is_whole = is_listed || !takes_any && codes.set.len() > 1;
        let telling = codes.all().into_keys().filter(|value| !["' '", "0", "NULL"].contains(&value.as_str())).count();
        // A counter starts at 1, so one number is no code.
        Ok((is_listed || telling > usize::from(!is_text)).then_some(codes))
    }
}

fn legend(label: &str, is_text: bool) -> Vec<(Literal, String)> {
    let parts: Vec<&str> = label.split('=').collect();
    let entry = |pair: &[&str]| {
        let value = pair[0].trim_end().rsplit([' ', ',', '(', '/', ';', ':']).next()?.trim_matches(['\'', '"']);
        let meaning = super::words(pair[1]).into_iter().next()?;
        let written = if is_text { format!("'{value}'") } else { value.into() };
        (1..=CHARACTER_LIMIT as usize).contains(&value.len()).then_some((coded_value(&written)?, meaning))
    };
    parts.windows(2).filter_map(entry).collect()
}

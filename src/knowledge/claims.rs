//! Which tables and columns a guide's claim tells something about.

use super::InfoType;
use crate::claim::{Deed, Detail, Fact, FieldName, Wording};
use crate::domain::{Name, Qualified};
use crate::guide::{self, Ledger, Shown};

pub(super) fn filed_under(entry: &guide::Entry, ledger: &Ledger) -> Vec<(Qualified, Option<Name>, InfoType)> {
    Fact::parse(&entry.claim).map_or_else(|| named_in(entry, ledger), |fact| subjects(&fact))
}

/// Any name in prose may be a table, or a column of one of the guide's tables. A query finds only those that are.
fn named_in(entry: &guide::Entry, ledger: &Ledger) -> Vec<(Qualified, Option<Name>, InfoType)> {
    let info_type = match entry.shown {
        Some(Shown::Heading(_) | Shown::Question(_)) => return Vec::new(),
        Some(Shown::BeforeSql) => InfoType::DataQuality,
        _ => InfoType::BusinessRule,
    };
    let names: Vec<Name> = Wording::new(&entry.claim).names().into_iter().map(Name::new).collect();
    let as_columns = ledger
        .edge
        .tables
        .iter()
        .flat_map(|table| names.iter().map(|&name| (Qualified::parse(table), Some(name), info_type)));
    names.iter().map(|&name| (name.into(), None, info_type)).chain(as_columns).collect()
}

/// The tables and columns that a fact tells something about.
fn subjects(fact: &Fact) -> Vec<(Qualified, Option<Name>, InfoType)> {
    let column = |name: &FieldName, info_type| (name.file, Some(name.field), info_type);
    match fact {
        Fact::Joins(a, b) => vec![column(a, InfoType::Relation), column(b, InfoType::Relation)],
        Fact::Allows(name, _) => vec![column(name, InfoType::EnumValues)],
        Fact::Typed(name, _) => vec![column(name, InfoType::Description)],
        Fact::Labelled(file, field, _) => vec![(*file, *field, InfoType::Description)],
        Fact::Keyed(file, ..) | Fact::FieldCount(file, _) => vec![(*file, None, InfoType::Description)],
        Fact::BasedOn(_, base) => vec![(*base, None, InfoType::Description)],
        Fact::Filtered(file) => vec![(*file, None, InfoType::DataQuality)],
        Fact::Trigger(_, table) => vec![(*table, None, InfoType::BusinessRule)],
        Fact::Does(_, Deed::Sets(name, Some(Detail::To(_))) | Deed::Tests(name, _)) => {
            vec![column(name, InfoType::EnumValues)]
        }
        Fact::Only(none, Deed::Sets(name, _)) if none.is_empty() => vec![column(name, InfoType::DataQuality)],
        Fact::Does(_, Deed::Sets(name, _)) | Fact::Only(_, Deed::Sets(name, _)) => {
            vec![column(name, InfoType::BusinessRule)]
        }
        Fact::Does(_, Deed::To(verb, table)) | Fact::Only(_, Deed::To(verb, table)) if verb.writes() => {
            vec![(*table, None, InfoType::BusinessRule)]
        }
        _ => Vec::new(),
    }
}

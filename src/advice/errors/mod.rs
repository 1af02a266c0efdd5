//! What Db2 would refuse, one rule to a file. Where the index cannot tell, a rule says less than "error".

mod ambiguous_column;
pub mod limits;
mod reserved_word;
pub mod syntax;
mod unknown_column;
mod unknown_qualifier;
mod unknown_table;

use anyhow::Result;

use super::finding::Finding;
use super::scopes::{Meaning, Scopes};
use crate::graph::Graph;

/// Of each sort of name. Any more would repeat the same mistake.
const FINDING_LIMIT: usize = 20;

pub fn all(graph: &Graph, scopes: &Scopes) -> Result<Vec<Finding>> {
    let mut findings = unknown_table::check(graph, scopes)?;
    let of_values = scopes.outline.mentions.iter().filter_map(|&mention| match scopes.meaning(mention) {
        Meaning::Column(_) | Meaning::Unsure => None,
        Meaning::Ambiguous(holders) => ambiguous_column::check(scopes, mention, &holders).map(Ok),
        Meaning::Missing(searched) if searched.is_empty() && mention.column.qualifier.is_some() => {
            unknown_qualifier::check(scopes, mention).map(Ok)
        }
        Meaning::Missing(searched) => unknown_column::in_value(graph, scopes, mention, &searched).transpose(),
    });
    findings.extend(of_values.take(FINDING_LIMIT).collect::<Result<Vec<_>>>()?);
    findings.extend(unknown_column::in_lists(graph, scopes).take(FINDING_LIMIT).collect::<Result<Vec<_>>>()?);
    findings.extend(unknown_qualifier::of_stars(scopes).take(FINDING_LIMIT));
    findings.extend(reserved_word::check(scopes).take(FINDING_LIMIT));
    Ok(findings)
}

fn nearest_help(nearest: &[String]) -> Option<String> {
    (!nearest.is_empty()).then(|| format!("nearest: {}", nearest.join(", ")))
}

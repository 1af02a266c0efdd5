//! Reviews one SQL statement against the index. It runs nothing, and has no grammar of its own.
//!
//! `lang::sql` outlines the statement, and `scopes` looks up its names. `errors` says what Db2 would
//! refuse. `warnings` reads the `resolved` form for what Db2 would accept and the writer did not mean.

mod errors;
pub mod finding;
pub mod resolved;
mod resolving;
mod scopes;
mod tables;
mod warnings;

use std::fmt;
use std::rc::Rc;

use anyhow::Result;
use serde::Serialize;

use crate::claim::Checker;
use crate::domain::{Name, Object};
use crate::lang::sql;
use finding::{Finding, Position, Severity};
use scopes::Scopes;

#[derive(Default)]
pub struct Review {
    /// Errors first, then in the order of the statement.
    pub findings: Vec<Finding>,
    /// What a query with no errors gives, if all its columns are known.
    pub columns: Option<Vec<ResultColumn>>,
    /// The indexed tables that it uses, each once.
    pub tables: Vec<Rc<Object>>,
    /// Some FROM clause has several tables.
    pub is_join: bool,
}

#[derive(Serialize)]
pub struct ResultColumn {
    pub name: Option<Name>,
    #[serde(rename = "type")]
    pub data_type: Option<String>,
}

pub fn review(checker: &Checker, text: &str) -> Result<Review> {
    let only = |finding| Ok(Review { findings: vec![finding], ..Review::default() });
    if let Some(finding) = errors::limits::of_text(text) {
        return only(finding);
    }
    let outline = match sql::outline(text) {
        Ok(Some(outline)) => outline,
        Ok(None) => {
            let message = "only the outline of its syntax was checked: it is no query and changes no rows".into();
            return only(Finding::note("not-reviewed", Position::of(text, 0), message));
        }
        Err((problem, token)) => return only(errors::syntax::explain(checker.graph, text, &problem, token)?),
    };
    if let Some(finding) = errors::limits::of_outline(text, &outline) {
        return only(finding);
    }
    let scopes = Scopes::new(checker.graph, text, &outline)?;
    let resolved = scopes.resolved();
    let mut review = Review { findings: errors::all(checker.graph, &scopes)?, ..Review::default() };
    review.findings.extend(warnings::all(checker, &resolved)?);
    review.findings.sort_by_key(|finding| (finding.severity, finding.position));
    review.columns = scopes.result_columns().filter(|_| !review.has_errors());
    review.is_join = outline.query.scopes.iter().enumerate().any(|(scope, _)| scopes.in_scope(scope).count() > 1);
    for table in resolved.tables {
        if review.tables.iter().all(|known| known.id != table.object.id) {
            review.tables.push(table.object);
        }
    }
    Ok(review)
}

impl Review {
    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }
}

impl fmt::Display for ResultColumn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name.map_or("(unnamed)", Name::as_str))?;
        self.data_type.iter().try_for_each(|data_type| write!(f, " {data_type}"))
    }
}

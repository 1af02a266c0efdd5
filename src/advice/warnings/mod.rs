//! Statements that Db2 would accept, and that probably do not give what was meant.

use anyhow::Result;

use super::finding::Finding;
use super::resolved::Resolved;
use crate::claim::Checker;

pub fn all(_checker: &Checker, _query: &Resolved) -> Result<Vec<Finding>> {
    Ok(Vec::new())
}

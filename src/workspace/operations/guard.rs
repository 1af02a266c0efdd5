//! `guard`: what would be sent to a host, and what refused. Nothing is sent.

use anyhow::Result;

use crate::guard::{self, Author, Dialect, Overrides, Policy};
use crate::workspace::{Format, Report};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Guarded {
    /// Queries for Db2 for i
    Sql,
    /// Commands, as if one job ran them in order
    Cl,
    /// Queries for any ODBC source
    Odbc,
}

/// One statement to a line. Negative if any is refused.
pub fn guard(language: Guarded, text: &str, policy: &Policy, format: Format) -> Result<Report> {
    let (mut report, mut overrides) = (Report::new(format), Overrides::default());
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let query = |dialect| guard::query(line, dialect, Author::User, policy).map(|query| query.text().to_string());
        let verdict = match language {
            Guarded::Sql => query(Dialect::Db2),
            Guarded::Odbc => query(Dialect::Any),
            Guarded::Cl => guard::command(line, Author::User, policy, &overrides).map(|command| {
                overrides.follow(command.effect());
                command.text()
            }),
        };
        let (sent, refusal) = (verdict.as_ref().ok(), verdict.as_ref().err());
        report.negative |= refusal.is_some();
        report.data(
            &serde_json::json!({ "allowed": sent.is_some(), "reason": refusal.map(|why| &why.0), "sent": sent }),
        )?;
        report.text(verdict.map_or_else(|refusal| refusal.to_string(), |sent| format!("allowed: {sent}")));
    }
    Ok(report)
}

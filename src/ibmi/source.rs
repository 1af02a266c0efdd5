//! A database that is read through a pool of read-only connections. It connects on first use.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Result, anyhow};

use super::audit::{Audit, Event};
use super::connection::{Connection, Statement};
use super::settings::Use;
use super::{Access, Failure, Limits, Rows, Settings, sign_on};
use crate::guard::{self, Author, Dialect, Refusal};

pub struct Source {
    pub settings: Settings,
    audit: Audit,
    /// The connections at rest, and how many are in use.
    pool: Mutex<(Vec<Connection>, usize)>,
    freed: Condvar,
}

impl Source {
    pub fn new(settings: Settings) -> Source {
        Source { audit: Audit::new(&settings), settings, pool: Mutex::default(), freed: Condvar::new() }
    }

    /// A query of fieldguide's own, with a value for each `?`.
    pub fn read(&self, sql: &str, values: &[&str], limits: Limits) -> Result<Rows> {
        self.pooled(&self.guarded(sql, Author::Fieldguide, values)?, limits)
    }

    /// A query that a user or an agent wrote.
    pub fn query(&self, sql: &str, limits: Limits) -> Result<Rows> {
        self.pooled(&self.guarded(sql, Author::User, &[])?, limits)
    }

    /// Prepares a query without running it. The result has its columns.
    pub fn describe(&self, sql: &str, author: Author) -> Result<Rows> {
        self.pooled(&Statement::Describe(self.checked(sql, author)?), self.settings.limits)
    }

    /// The driver's list of tables, or of the columns of those that match a pattern.
    pub fn schema(&self, table: Option<&str>, limits: Limits) -> Result<Rows> {
        self.pooled(&table.map_or(Statement::Tables, |table| Statement::Columns(table.into())), limits)
    }

    /// For the user who has dealt with a failed sign-on.
    pub fn allow_another_sign_on(&self) {
        sign_on::allow_another_try(&self.settings);
    }

    pub(super) fn guarded(&self, sql: &str, author: Author, values: &[&str]) -> Result<Statement> {
        Ok(Statement::Query(self.checked(sql, author)?, values.iter().map(|value| value.to_string()).collect()))
    }

    fn checked(&self, sql: &str, author: Author) -> Result<guard::Query> {
        let dialect = if matches!(self.settings.access, Access::Odbc(_)) { Dialect::Any } else { Dialect::Db2 };
        self.logging_refusal(sql, guard::query(sql, dialect, author, &self.settings.policy))
    }

    pub(super) fn logging_refusal<T>(&self, text: &str, verdict: Result<T, Refusal>) -> Result<T> {
        verdict.or_else(|refusal| {
            let text: String = text.chars().take(self.settings.policy.length).collect();
            self.audit.record(Event { text: &text, outcome: &refusal.to_string(), ..Event::default() })?;
            Err(Refusal(self.audit.redact(&refusal.0)).into())
        })
    }

    fn pooled(&self, statement: &Statement, limits: Limits) -> Result<Rows> {
        let pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        let mut pool = self
            .freed
            .wait_while(pool, |(_, used)| *used >= self.settings.pool)
            .unwrap_or_else(PoisonError::into_inner);
        pool.1 += 1;
        let mut connection = pool.0.pop();
        drop(pool);
        let outcome = self.run(&mut connection, statement, limits, &|| self.connect(Use::Queries));
        let mut pool = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        pool.0.extend(connection);
        pool.1 -= 1;
        self.freed.notify_one();
        outcome
    }

    pub(super) fn connect(&self, purpose: Use) -> Result<Connection> {
        sign_on::connect(&self.settings, purpose).map_err(|error| anyhow!(self.audit.redact(&format!("{error:#}"))))
    }

    /// Connects if `slot` is empty, and once more if the connection turns out to be lost.
    pub(super) fn run(
        &self,
        slot: &mut Option<Connection>,
        statement: &Statement,
        limits: Limits,
        connect: &dyn Fn() -> Result<Connection>,
    ) -> Result<Rows> {
        let mut attempt = || {
            let mut connection = slot.take().map_or_else(connect, Ok).or_else(|error| {
                self.audit
                    .record(Event { outcome: &format!("not sent: {error}"), ..event(statement, &text(statement)) })?;
                Err(error)
            })?;
            let outcome = self.send(&mut connection, statement, limits);
            *slot = Some(connection).filter(|connection| !connection.is_broken);
            outcome
        };
        attempt().or_else(|error| match error.downcast_ref::<Failure>() {
            Some(failure) if failure.is_lost => attempt().map_err(|error| error.context("the connection was lost")),
            _ => Err(error),
        })
    }

    pub(super) fn send(&self, connection: &mut Connection, statement: &Statement, limits: Limits) -> Result<Rows> {
        let (text, start) = (text(statement), Instant::now());
        self.audit.record(Event { outcome: "sent", ..event(statement, &text) })?;
        let outcome = connection
            .run(statement, limits)
            .map_err(|failure| Failure { message: self.audit.redact(&failure.message), ..failure });
        let said = outcome
            .as_ref()
            .map_or_else(|failure| format!("failed: {failure}"), |rows| rows.cut.clone().unwrap_or("done".into()));
        let rows = outcome.as_ref().ok().map(|rows| rows.values.len());
        self.audit.record(Event {
            outcome: &said,
            duration: Some(start.elapsed()),
            rows,
            ..event(statement, &text)
        })?;
        Ok(outcome?)
    }
}

fn text(statement: &Statement) -> String {
    match statement {
        Statement::Query(query, _) => query.text().into(),
        Statement::Describe(query) => format!("(prepare) {}", query.text()),
        Statement::Command(command) => command.text(),
        Statement::Upload(upload, _) => upload.text().split(" VALUES").next().unwrap_or_default().into(),
        Statement::Tables => "(list the tables)".into(),
        Statement::Columns(table) => format!("(list the columns of {table})"),
    }
}

fn event<'a>(statement: &'a Statement, text: &'a str) -> Event<'a> {
    Event { text, values: if let Statement::Query(_, values) = statement { values } else { &[] }, ..Event::default() }
}

//! One job on an IBM i, with its own QTEMP, library list and overrides. If the connection is lost,
//! a new job is brought to the same state.

use std::cell::Cell;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::connection::{Connection, Statement};
use super::settings::Use;
use super::{Failure, Limits, Rows, Source};
use crate::domain::Name;
use crate::guard::{self, Author, Effect, Overrides, Upload};

/// Steps that are kept to be run again.
const REPLAY_LIMIT: usize = 1000;
/// Lines of source in one statement.
const BATCH: usize = 500;

pub struct Job {
    pub source: Arc<Source>,
    purpose: Use,
    connection: Option<Connection>,
    overrides: Overrides,
    /// What made its state, in order.
    history: Vec<Statement>,
    /// How far the job log has been read.
    log_position: u64,
    cause: Vec<String>,
}

impl Job {
    /// It can run queries and commands. It starts on first use.
    pub fn new(source: &Arc<Source>) -> Job {
        Job {
            source: source.clone(),
            purpose: Use::Commands,
            connection: None,
            overrides: Overrides::default(),
            history: Vec::new(),
            log_position: 0,
            cause: Vec::new(),
        }
    }

    /// It can also take source into QTEMP.
    pub fn for_compile(source: &Arc<Source>) -> Job {
        Job { purpose: Use::Uploads, ..Job::new(source) }
    }

    pub fn query(&mut self, sql: &str, author: Author, values: &[&str], limits: Limits) -> Result<Rows> {
        self.run(&self.source.guarded(sql, author, values)?, limits)
    }

    /// The guard's verdict, with nothing sent.
    pub fn check(&self, text: &str, author: Author) -> Result<guard::Command> {
        self.source.logging_refusal(text, guard::command(text, author, &self.source.settings.policy, &self.overrides))
    }

    /// If it fails, the error starts with the cause from the job log.
    pub fn command(&mut self, text: &str, author: Author, limits: Limits) -> Result<()> {
        let command = self.check(text, author)?;
        let (effect, statement) = (command.effect().clone(), Statement::Command(command));
        // An override that seems to have failed may yet be in force.
        if matches!(effect, Effect::Overrides { .. }) {
            self.overrides.follow(&effect);
        }
        self.cause.clear();
        if let Err(error) = self.run(&statement, limits) {
            if self.connection.is_some() && error.is::<Failure>() {
                self.cause = self.new_messages().unwrap_or_default();
            }
            return Err(if self.cause.is_empty() { error } else { error.context(self.cause.join(" ")) });
        }
        self.overrides.follow(&effect);
        self.remember(statement, &effect);
        Ok(())
    }

    /// Why the last command failed, the oldest message first, each as `CPF9810 Library X not found.`
    pub fn failure_cause(&self) -> &[String] {
        &self.cause
    }

    /// The last warnings and errors in the job log that no earlier failure has shown.
    fn new_messages(&mut self) -> Result<Vec<String>> {
        let sql = "SELECT ORDINAL_POSITION, MESSAGE_ID, MESSAGE_TEXT FROM TABLE(QSYS2.JOBLOG_INFO('*')) L \
                   WHERE SEVERITY > 0 AND MESSAGE_ID <> 'SQL0443' ORDER BY ORDINAL_POSITION DESC FETCH FIRST 5 ROWS ONLY";
        let rows = self.query(sql, Author::Fieldguide, &[], self.source.settings.limits)?;
        let mut messages = Vec::new();
        for row in rows.iter().collect::<Vec<_>>().into_iter().rev() {
            let position = row.get("ORDINAL_POSITION").parse()?;
            if position > self.log_position {
                self.log_position = position;
                messages.push(format!("{} {}", row.get("MESSAGE_ID"), row.get("MESSAGE_TEXT")));
            }
        }
        Ok(messages)
    }

    /// Adds lines to the member that a file in QTEMP is overridden to.
    pub fn upload(&mut self, file: Name, lines: &[&str], limits: Limits) -> Result<()> {
        for (batch, first) in lines.chunks(BATCH).zip((1..).step_by(BATCH)) {
            let upload = self.source.logging_refusal(file.as_str(), Upload::new(file, batch.len(), &self.overrides))?;
            let values =
                batch.iter().zip(first..).flat_map(|(line, number): (_, usize)| [number.to_string(), line.to_string()]);
            let statement = Statement::Upload(upload, values.collect());
            self.run(&statement, limits)?;
            self.remember(statement, &Effect::Fills(file));
        }
        Ok(())
    }

    /// The commands that gave it its library list, for another job to start from.
    pub fn library_list(&self) -> Vec<String> {
        let text = |step: &Statement| match step {
            Statement::Command(command) if *command.effect() == Effect::LibraryList => Some(command.text()),
            _ => None,
        };
        self.history.iter().filter_map(text).collect()
    }

    fn remember(&mut self, statement: Statement, effect: &Effect) {
        // An override that nothing has used since is replaced by the next, or ended. A job that reads
        // thousands of members so keeps one step.
        if let (Effect::Overrides { file, .. } | Effect::Restores(Some(file)), Some(Statement::Command(last))) =
            (effect, self.history.last())
            && matches!(last.effect(), Effect::Overrides { file: own, .. } if own == file)
        {
            self.history.pop();
            let is_earlier = |step: &Statement| matches!(step, Statement::Command(one) if matches!(one.effect(), Effect::Overrides { file: own, .. } if own == file));
            if matches!(effect, Effect::Restores(_)) && !self.history.iter().any(is_earlier) {
                return;
            }
        }
        let lasts = match effect {
            Effect::Compiles { library, .. } => *library == "QTEMP",
            other => *other != Effect::Nothing,
        };
        if lasts && self.history.len() <= REPLAY_LIMIT {
            self.history.push(statement);
        }
    }

    fn run(&mut self, statement: &Statement, limits: Limits) -> Result<Rows> {
        let (source, purpose, history) = (&self.source, self.purpose, &self.history);
        let (is_spent, log_position) = (Cell::new(false), Cell::from_mut(&mut self.log_position));
        let connect = || {
            let mut connection = source.connect(purpose)?;
            log_position.set(0);
            let replayed = (|| {
                ensure!(history.len() <= REPLAY_LIMIT, "it had more than {REPLAY_LIMIT} steps");
                history.iter().try_for_each(|step| source.send(&mut connection, step, Limits::WHOLE).map(drop))
            })();
            is_spent.set(replayed.is_err());
            // Not a failure of the connection, which would be tried again in a job that lacks its state.
            replayed
                .map_err(|error| anyhow::anyhow!("{error:#}"))
                .context("the job was lost with its QTEMP and library list, and the next call starts a new one")?;
            Ok(connection)
        };
        let outcome = source.run(&mut self.connection, statement, limits, &connect);
        if is_spent.get() {
            (self.history, self.overrides) = Default::default();
        }
        outcome
    }
}

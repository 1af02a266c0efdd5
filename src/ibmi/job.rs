//! One job on an IBM i, with its own QTEMP, library list and overrides. If the connection is lost,
//! a new job is brought to the same state.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::connection::{Connection, Statement};
use super::settings::Use;
use super::{Limits, Rows, Source};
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

    pub fn command(&mut self, text: &str, author: Author, limits: Limits) -> Result<()> {
        let command = self.check(text, author)?;
        let (effect, statement) = (command.effect().clone(), Statement::Command(command));
        // An override that seems to have failed may yet be in force.
        if matches!(effect, Effect::Overrides { .. }) {
            self.overrides.follow(&effect);
        }
        self.run(&statement, limits)?;
        self.overrides.follow(&effect);
        self.remember(statement, &effect);
        Ok(())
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
        let is_spent = std::cell::Cell::new(false);
        let connect = || {
            let mut connection = source.connect(purpose)?;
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

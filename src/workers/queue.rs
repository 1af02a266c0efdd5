//! Tasks and their answers, as rows. A task is known by what it asks, so a run that is
//! started again finds the answers that it already has.

use anyhow::Result;
use rusqlite::Connection;

use super::{Answer, Question};
use crate::{guide, store};

pub const SCHEMA: &str = "
    CREATE TABLE tasks (run TEXT, id TEXT, question TEXT, answer TEXT, worker TEXT, PRIMARY KEY (run, id));
";

pub struct Queue<'a> {
    pub db: &'a Connection,
    pub run: &'a str,
    /// Of the index, since an answer holds only for the source that it was given on.
    pub fingerprint: u64,
}

impl Queue<'_> {
    /// The answers, if all are in. Otherwise the questions that lack one are now open tasks.
    pub fn ask(&self, questions: &[Question]) -> Result<Option<Vec<Answer>>> {
        let mut answers = Vec::new();
        for question in questions {
            let question = serde_json::to_string(question)?;
            let id = guide::hash(&format!("{}{question}", self.fingerprint));
            self.db
                .prepare_cached("INSERT OR IGNORE INTO tasks (run, id, question) VALUES (?, ?, ?)")?
                .execute((self.run, &id, &question))?;
            let read = |row: &rusqlite::Row| Ok(serde_json::from_str(row.get_ref(0)?.as_str()?)?);
            answers.extend(store::rows(
                self.db,
                "SELECT answer FROM tasks WHERE run = ? AND id = ? AND answer NOT NULL",
                (self.run, &id),
                read,
            )?);
        }
        Ok((answers.len() == questions.len()).then_some(answers))
    }

    /// Each with its id.
    pub fn open(&self) -> Result<Vec<(String, Question)>> {
        let read = |row: &rusqlite::Row| Ok((row.get(0)?, serde_json::from_str(row.get_ref(1)?.as_str()?)?));
        store::rows(
            self.db,
            "SELECT id, question FROM tasks WHERE run = ? AND answer IS NULL ORDER BY rowid",
            [self.run],
            read,
        )
    }

    pub fn answer(&self, id: &str, worker: &str, answer: &Answer) -> Result<()> {
        let values = (serde_json::to_string(answer)?, worker, self.run, id);
        self.db.prepare_cached("UPDATE tasks SET answer = ?, worker = ? WHERE run = ? AND id = ?")?.execute(values)?;
        Ok(())
    }

    pub fn finish(&self) -> Result<()> {
        self.db.execute("DELETE FROM tasks WHERE run = ?", [self.run])?;
        Ok(())
    }
}

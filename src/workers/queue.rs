//! Tasks and their answers, as rows. A task is known by what it asks, so a run that is started
//! again finds the answers that it already has and pays for nothing twice.

use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, bail, ensure};
use rusqlite::Connection;
use serde_json::Value;

use super::replies::{self, Checked};
use super::{Answer, Brief, Excerpt, Question, built_in, dossier};
use crate::claim::{Checker, FieldName};
use crate::domain::{Qualified, Span};
use crate::{guide, store};

pub const SCHEMA: &str = "
    CREATE TABLE runs (run TEXT PRIMARY KEY, request TEXT, fingerprint INTEGER);
    CREATE TABLE questions (run TEXT, id TEXT, question TEXT, answer TEXT, PRIMARY KEY (run, id));
    CREATE TABLE tasks (
        run TEXT, id TEXT, brief TEXT, answer TEXT, worker TEXT, leased_until INTEGER DEFAULT 0,
        self_reviewed INTEGER DEFAULT 0, wanted INTEGER DEFAULT 1, PRIMARY KEY (run, id)
    );
";

/// How often one task can have source added, and how many lines each time.
const EXTENSION_LIMIT: usize = 3;
const EXTENSION_LINES: usize = 600;

/// Long enough to read a task with care.
pub const LEASE_SECONDS: u64 = 20 * 60;

pub struct Queue<'a> {
    pub db: &'a Connection,
}

#[derive(Debug)]
pub struct Task {
    pub run: String,
    pub id: String,
    pub brief: Brief,
}

/// What became of a brief.
pub struct Reply {
    /// With whatever source was added.
    pub brief: Brief,
    /// `Null` if the worker gave no answer that fits.
    pub answer: Value,
    pub worker: String,
    pub self_reviewed: bool,
}

pub struct Lease<'a> {
    pub worker: &'a str,
    pub count: usize,
    pub seconds: u64,
    /// Also take challenges of the worker's own claims.
    pub self_review: bool,
}

pub enum Submitted {
    Accepted,
    /// The task is still open, and its text now ends in this.
    Extended(String),
    /// With what to fix.
    Refused(String),
}

fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs() as i64)
}

impl Queue<'_> {
    /// Has the built-in worker answer those that lack an answer. An answer holds for one state of
    /// the source, which `fingerprint` stands for.
    pub fn answers(
        &self,
        run: &str,
        fingerprint: u64,
        questions: &[Question],
        checker: &Checker,
    ) -> Result<Vec<Answer>> {
        let answer = |question: &Question| {
            let text = serde_json::to_string(question)?;
            let id = guide::hash(&format!("{fingerprint}{text}"));
            let read = |row: &rusqlite::Row| store::from_json(row.get_ref(0)?.as_str()?);
            if let Some(known) =
                store::rows(self.db, "SELECT answer FROM questions WHERE run = ? AND id = ?", (run, &id), read)?.pop()
            {
                return Ok(known);
            }
            let answer = built_in::answer(checker, question)?;
            self.db.prepare_cached("INSERT INTO questions VALUES (?, ?, ?, ?)")?.execute((
                run,
                &id,
                &text,
                serde_json::to_string(&answer)?,
            ))?;
            Ok(answer)
        };
        questions.iter().map(answer).collect()
    }

    /// Before a run is gone through again. A task that it then does not ask for is no longer handed out.
    pub fn begin(&self, run: &str, request: &str, fingerprint: u64) -> Result<()> {
        self.db.execute("REPLACE INTO runs VALUES (?, ?, ?)", (run, request, fingerprint as i64))?;
        self.db.execute("UPDATE tasks SET wanted = 0 WHERE run = ?", [run])?;
        Ok(())
    }

    /// The runs whose open tasks were made from another state of the source.
    pub fn stale_runs(&self, fingerprint: u64) -> Result<Vec<String>> {
        let sql = "SELECT run FROM runs WHERE fingerprint != ? AND run IN (SELECT run FROM tasks WHERE answer IS NULL AND wanted)";
        store::rows(self.db, sql, [fingerprint as i64], |row| Ok(row.get(0)?))
    }

    pub fn request(&self, run: &str) -> Result<Option<String>> {
        Ok(store::rows(self.db, "SELECT request FROM runs WHERE run = ?", [run], |row| Ok(row.get(0)?))?.pop())
    }

    /// The replies, if all are in. Otherwise those that lack one are now open tasks.
    pub fn ask(&self, run: &str, briefs: &[Brief]) -> Result<Option<Vec<Reply>>> {
        let mut replies = Vec::new();
        for brief in briefs {
            let id = &guide::hash(&format!("{run}{}", brief.text))[..8];
            let sql = "INSERT INTO tasks (run, id, brief) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET wanted = 1";
            self.db.prepare_cached(sql)?.execute((run, id, serde_json::to_string(brief)?))?;
            let read = |row: &rusqlite::Row| {
                let (brief, answer) =
                    (store::from_json(row.get_ref(0)?.as_str()?)?, store::from_json(row.get_ref(1)?.as_str()?)?);
                Ok(Reply { brief, answer, worker: row.get(2)?, self_reviewed: row.get(3)? })
            };
            let sql =
                "SELECT brief, answer, worker, self_reviewed FROM tasks WHERE run = ? AND id = ? AND answer NOT NULL";
            replies.extend(store::rows(self.db, sql, (run, id), read)?);
        }
        Ok((replies.len() == briefs.len()).then_some(replies))
    }

    /// Of one run, or of all.
    pub fn open(&self, run: Option<&str>) -> Result<Vec<Task>> {
        self.tasks("answer IS NULL AND wanted AND (?1 IS NULL OR run = ?1)", [run])
    }

    /// How many tasks a run has had answered, and the bytes of their text.
    pub fn answered(&self, run: &str) -> Result<(usize, usize)> {
        let tasks = self.tasks("answer NOT NULL AND wanted AND run = ?", [run])?;
        Ok((tasks.len(), tasks.iter().map(|task| task.brief.text.len()).sum()))
    }

    fn tasks(&self, test: &str, values: impl rusqlite::Params) -> Result<Vec<Task>> {
        let read = |row: &rusqlite::Row| {
            Ok(Task { run: row.get(0)?, id: row.get(1)?, brief: store::from_json(row.get_ref(2)?.as_str()?)? })
        };
        store::rows(self.db, &format!("SELECT run, id, brief FROM tasks WHERE {test} ORDER BY rowid"), values, read)
    }

    pub fn task(&self, id: &str) -> Result<Task> {
        self.tasks("id = ?", [id.trim()])?
            .pop()
            .with_context(|| format!("there is no task {id}: ask for the next tasks"))
    }

    /// Those that the worker already holds come first. One whose lease has run out is free again.
    pub fn lease(&self, lease: &Lease) -> Result<Vec<Task>> {
        let mut tasks =
            self.tasks("answer IS NULL AND wanted AND worker = ? AND leased_until > ?", (lease.worker, now()))?;
        tasks.extend(self.tasks("answer IS NULL AND wanted AND leased_until <= ?", [now()])?);
        let is_own = |task: &Task| task.brief.barred.iter().any(|name| name == lease.worker);
        tasks.retain(|task| lease.self_review || !is_own(task));
        tasks.truncate(lease.count);
        for task in &tasks {
            let values =
                (lease.worker, now().saturating_add(lease.seconds.min(1 << 32) as i64), is_own(task), &task.id);
            self.db.execute("UPDATE tasks SET worker = ?, leased_until = ?, self_reviewed = ? WHERE id = ?", values)?;
        }
        Ok(tasks)
    }

    /// An agent may answer only what it was last handed.
    pub fn ensure_held(&self, id: &str, worker: &str) -> Result<()> {
        let read = |row: &rusqlite::Row| {
            Ok((row.get::<_, Option<String>>(0)?, row.get::<_, bool>(1)?, row.get::<_, bool>(2)?))
        };
        match store::rows(self.db, "SELECT worker, answer NOT NULL, wanted FROM tasks WHERE id = ?", [id], read)?.pop()
        {
            Some((_, true, _)) => bail!("task {id} is already answered: ask for the next tasks"),
            Some((_, _, false)) | None => {
                bail!("the source has changed since task {id} was made: ask for the next tasks")
            }
            Some((Some(holder), ..)) if holder == worker => Ok(()),
            _ => bail!("task {id} is not leased to {worker}: ask for the next tasks under that name"),
        }
    }

    pub fn submit(&self, id: &str, worker: &str, reply: &str, checker: &Checker) -> Result<Submitted> {
        let mut brief = self.task(id)?.brief;
        match replies::check(&brief, reply, checker.reader) {
            Err(fault) => Ok(Submitted::Refused(format!("{fault:#}"))),
            Ok(Checked::Answer(answer)) => self.close(id, worker, &answer).map(|()| Submitted::Accepted),
            Ok(Checked::Needs(_)) if brief.extensions >= EXTENSION_LIMIT => {
                Ok(Submitted::Refused("no more source can be added: answer from what you have".into()))
            }
            Ok(Checked::Needs(needs)) => {
                let more = extend(&mut brief, &needs, checker)?;
                self.db.execute("UPDATE tasks SET brief = ? WHERE id = ?", (serde_json::to_string(&brief)?, id))?;
                Ok(Submitted::Extended(more))
            }
        }
    }

    /// `Null` gives the task up, until [`Queue::retry_failures`].
    pub fn close(&self, id: &str, worker: &str, answer: &Value) -> Result<()> {
        let sql = "UPDATE tasks SET answer = ?1, self_reviewed = self_reviewed AND worker IS ?2, worker = ?2 WHERE id = ?3 AND answer IS NULL";
        self.db.execute(sql, (answer.to_string(), worker, id))?;
        Ok(())
    }

    pub fn has_failures(&self, run: &str) -> Result<bool> {
        Ok(!self.tasks("run = ? AND wanted AND answer = 'null'", [run])?.is_empty())
    }

    pub fn retry_failures(&self, run: &str) -> Result<()> {
        self.db.execute("UPDATE tasks SET answer = NULL, worker = NULL WHERE run = ? AND answer = 'null'", [run])?;
        Ok(())
    }

    /// The ledger now holds all that is worth keeping.
    pub fn finish(&self, run: &str) -> Result<()> {
        ["runs", "questions", "tasks"]
            .iter()
            .try_for_each(|table| self.db.execute(&format!("DELETE FROM {table} WHERE run = ?"), [run]).map(drop))?;
        Ok(())
    }
}

/// Adds what a worker asked for to its brief, and returns the addition.
fn extend(brief: &mut Brief, needs: &[String], checker: &Checker) -> Result<String> {
    let (mut wanted, mut notes) = (Excerpt::default(), Vec::new());
    for need in needs {
        match find(need, &mut wanted, checker) {
            Ok(lines) => notes.extend(lines),
            Err(why) => notes.push(format!("{why:#}")),
        }
    }
    let more = wanted.without(&brief.shown);
    let text = format!(
        "\n## What you asked for\n{}{}\nNow give the answer.\n",
        notes.iter().map(|note| format!("- {note}\n")).collect::<String>(),
        more.render(checker.reader)?
    );
    brief.shown.extend(&more);
    brief.text += &text;
    brief.extensions += 1;
    Ok(text)
}

fn find(need: &str, wanted: &mut Excerpt, checker: &Checker) -> Result<Vec<String>> {
    let (graph, room) = (checker.graph, EXTENSION_LINES.saturating_sub(wanted.line_count()) as u32);
    let mut add = |path: &str, span: Span| {
        let last = span.last.min(checker.reader.lines(path)?.len() as u32).min(span.first.saturating_add(room));
        wanted.add(path, Span::new(span.first.max(1), last));
        anyhow::Ok(
            (last < span.last && last == span.first.saturating_add(room))
                .then(|| format!("{path} is cut at line {last}")),
        )
    };
    let (path, lines) = need.trim().rsplit_once(':').unwrap_or((need.trim(), "1-999999"));
    if graph.member_at(path)?.is_some() {
        let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
        let span = first
            .parse()
            .ok()
            .zip(last.parse().ok())
            .with_context(|| format!("{need} is not a range such as path:10-40"))?;
        return Ok(add(path, Span::new(span.0, span.1))?.into_iter().collect());
    }
    let field = FieldName::parse(need.trim());
    let objects = graph.named(field.map_or_else(|| Qualified::parse(need), |name| name.file))?;
    ensure!(!objects.is_empty(), "nothing in the index is named {need}");
    let mut notes = Vec::new();
    for object in objects.iter().take(3) {
        notes.extend(dossier(graph, object, field.map(|name| name.field))?);
        if let Some(place) = object.place.filter(|_| object.has_source() && field.is_none()) {
            notes.extend(add(&graph.member(place.member)?.path, Span::new(1, u32::MAX - 1))?);
        }
    }
    Ok(notes)
}

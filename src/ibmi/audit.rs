//! A line of JSON for each statement and command: one as it is sent, so that a crash hides none,
//! and one with its outcome. A refused one has only that.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Settings;

pub struct Audit {
    path: Option<PathBuf>,
    secrets: Vec<String>,
}

#[derive(Default)]
pub struct Event<'a> {
    pub text: &'a str,
    pub values: &'a [String],
    pub outcome: &'a str,
    pub duration: Option<Duration>,
    pub rows: Option<usize>,
}

impl Audit {
    pub fn new(settings: &Settings) -> Audit {
        Audit { path: settings.audit_log.clone(), secrets: settings.secrets() }
    }

    /// For a channel that has no password.
    pub fn at(path: PathBuf) -> Audit {
        Audit { path: Some(path), secrets: Vec::new() }
    }

    /// Nothing is sent that cannot be logged.
    pub fn record(&self, event: Event) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let mut line = serde_json::json!({
            "time": chrono::Utc::now().to_rfc3339_opts(chrono::SecondsFormat::Millis, true),
            "text": self.redact(event.text),
            "values": (!event.values.is_empty()).then(|| event.values.iter().map(|value| self.redact(value)).collect::<Vec<_>>()),
            "outcome": self.redact(event.outcome),
            "milliseconds": event.duration.map(|duration| duration.as_millis() as u64),
            "rows": event.rows,
        });
        line.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        let append = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            OpenOptions::new().create(true).append(true).open(path)?.write_all(format!("{line}\n").as_bytes())
        };
        append().with_context(|| format!("cannot write the audit log {}", path.display()))
    }

    /// In any case, since a host may echo it in capitals.
    pub fn redact(&self, text: &str) -> String {
        self.secrets.iter().fold(text.to_string(), |mut text, secret| {
            let (lower, wanted) = (text.to_ascii_lowercase(), secret.to_ascii_lowercase());
            lower.rmatch_indices(&wanted).for_each(|(at, _)| text.replace_range(at..at + wanted.len(), "[hidden]"));
            text
        })
    }
}

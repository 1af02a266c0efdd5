//! A command as a worker: the task on its stdin, the answer on its stdout.

use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, Result};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};

use super::dispatch::{Called, Failure};

const OUTPUT_LIMIT: u64 = 1 << 20;

pub struct Command {
    program: PathBuf,
    arguments: Vec<String>,
}

impl Command {
    /// The line is split into words as a POSIX shell would, and no shell runs it.
    pub fn new(line: &str) -> Result<Command> {
        let mut words = shell_words::split(line).context("the command has a quote that is not closed")?.into_iter();
        let name = words.next().context("the command is empty")?;
        let program = which::which(&name).with_context(|| format!("cannot find the command {name}"))?;
        Ok(Command { program: std::path::absolute(program)?, arguments: words.collect() })
    }

    pub(super) async fn call(&self, text: &str) -> Called {
        self.run(text)
            .await
            .unwrap_or_else(|error| Err(Failure::Fatal(format!("cannot run {}: {error}", self.program.display()))))
    }

    /// In an empty folder, so that an agent finds neither the workspace nor instructions in it.
    async fn run(&self, text: &str) -> std::io::Result<Called> {
        let folder = tempfile::tempdir()?;
        let mut command = tokio::process::Command::new(&self.program);
        command.args(&self.arguments).current_dir(folder.path()).kill_on_drop(true);
        command
            .env_clear()
            .envs(std::env::vars_os().filter(|(name, _)| !is_for_a_host(&name.to_string_lossy().to_uppercase())));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (input, output, errors) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        // A command may answer without reading all of its task.
        let give = async { input?.write_all(text.as_bytes()).await.ok() };
        let (_, output, errors) = tokio::join!(give, read(output), read(errors));
        let status = child.wait().await?;
        let last_words = errors.trim().lines().last().unwrap_or_default();
        Ok(if status.success() {
            Ok((output, None))
        } else {
            Err(Failure::Failed(format!("the command ended with {status}: {last_words}")))
        })
    }
}

async fn read(stream: Option<impl AsyncRead + Unpin>) -> String {
    let mut bytes = Vec::new();
    if let Some(stream) = stream {
        // A stream that breaks gives a short answer, which is then refused.
        let _ = stream.take(OUTPUT_LIMIT).read_to_end(&mut bytes).await;
    }
    crate::source::decode(&bytes, None).into_owned()
}

/// An agent needs its own key, and nothing that signs on to a database or an IBM i.
fn is_for_a_host(name: &str) -> bool {
    let prefixes = ["AS400_", "IBMI_", "DB_", "DB2", "ORACLE_", "ODBC", "FIELDGUIDE_", "SSH_"];
    prefixes.iter().any(|prefix| name.starts_with(prefix))
        || ["PASS", "PWD", "CONNECTION_STRING", "DATABASE_URL"].iter().any(|part| name.contains(part))
}

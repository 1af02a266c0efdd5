//! One request to the script in `templates/change.sh`, through the system's `ssh`.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;

use super::audit::{Audit, Event};

/// Starts every request. It is no command, so a key that gives a shell by mistake runs nothing.
const PROTOCOL: &str = "fieldguide-1";
const SECONDS: u64 = 300;
const OUTPUT_LIMIT: u64 = 64 << 20;
/// With no configuration file there is no other key, shared connection, forward or proxy.
const OPTIONS: [&str; 6] = [
    "BatchMode=yes",
    "StrictHostKeyChecking=yes",
    "IdentitiesOnly=yes",
    "PreferredAuthentications=publickey",
    "ConnectTimeout=20",
    "LogLevel=ERROR",
];

/// As the user wrote it. It is checked when it is used.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SshSettings {
    pub host: Option<String>,
    pub user: Option<String>,
    pub key: Option<PathBuf>,
    pub port: Option<u16>,
    pub known_hosts: Option<PathBuf>,
    pub seconds: Option<u64>,
}

pub struct Ssh {
    pub settings: SshSettings,
    audit: Audit,
    /// The script refuses a second writer, so an agent's parallel calls wait here.
    turn: Mutex<()>,
}

/// What the script said, having reached its last line.
pub struct Reply(String);

impl Ssh {
    pub fn new(settings: SshSettings, audit_log: PathBuf) -> Ssh {
        Ssh { settings, audit: Audit::at(audit_log), turn: Mutex::default() }
    }

    pub fn ask(&self, words: &[&str], input: &str) -> Result<Reply> {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let text = format!("{PROTOCOL} {}", words.join(" "));
        let record =
            |outcome: &str, duration| self.audit.record(Event { text: &text, outcome, duration, ..Event::default() });
        let command = match words.iter().try_for_each(|word| check_word(word)).and_then(|()| self.command(&text)) {
            Ok(command) => command,
            Err(why) => return record(&format!("refused: {why:#}"), None).and(Err(why)),
        };
        record("sent", None)?;
        let (start, seconds) = (Instant::now(), self.settings.seconds.unwrap_or(SECONDS));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let reply = runtime.block_on(async {
            tokio::time::timeout(Duration::from_secs(seconds), run(command, input)).await.ok().with_context(|| {
                format!(
                    "no answer within the limit of {seconds} s. The step may still finish on the host: compare first"
                )
            })?
        });
        let outcome = reply.as_ref().map_or_else(|error| format!("failed: {error:#}"), |_| "answered".into());
        record(&outcome, Some(start.elapsed()))?;
        reply
    }

    fn command(&self, request: &str) -> Result<Command> {
        let SshSettings { host: Some(host), user: Some(user), key: Some(key), port, known_hosts, .. } = &self.settings
        else {
            bail!(
                "this needs host, user and key under ssh: in your own settings, or FIELDGUIDE_SSH_HOST, _USER and _KEY"
            )
        };
        for (what, value, marks) in [("host", host, "._-:"), ("user", user, "._-$#@")] {
            let is_plain = value.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c));
            ensure!(is_plain && !value.is_empty() && !value.starts_with('-'), "{value:?} cannot be the ssh {what}");
        }
        let mut command = Command::new(which::which("ssh").context("cannot find ssh: install the OpenSSH client")?);
        command.args(["-F", "none", "-T", "-l", user, "-p", &port.unwrap_or(22).to_string()]);
        command.args(OPTIONS.iter().flat_map(|option| ["-o", option]));
        command.arg("-o").arg(file_option("IdentityFile", key)?);
        if let Some(file) = known_hosts {
            command.arg("-o").arg(file_option("UserKnownHostsFile", file)?);
        }
        command.args(["--", host, request]).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(command)
    }
}

/// The script checks these again.
fn check_word(word: &str) -> Result<()> {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "_.$#@".contains(c));
    ensure!(is_plain, "{word:?} cannot be sent: only A to Z, digits and _ . $ # @ can");
    Ok(())
}

/// ssh would expand `%` and `${`, and take a relative path from the workspace.
fn file_option(option: &str, file: &Path) -> Result<String> {
    let path = file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let is_plain = !path.contains(|c: char| c.is_control() || "\"%\\".contains(c)) && !path.contains("${");
    ensure!(file.is_absolute() && is_plain, "{path:?} must be a full path, with no \", % or ${{");
    ensure!(file.is_file(), "there is no file {path}");
    Ok(format!("{option}=\"{path}\""))
}

async fn run(mut command: Command, input: &str) -> Result<Reply> {
    let mut child = command.spawn().context("cannot run ssh")?;
    let (stdin, output, errors) = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    // A refusal comes before the input is read. The script counts the bytes of an upload.
    let give = async { stdin?.write_all(input.as_bytes()).await.ok() };
    let (_, output, errors) = tokio::try_join!(async { Ok(give.await) }, read(output), read(errors))?;
    let status = child.wait().await?;
    let errors = String::from_utf8_lossy(&errors);
    let errors: String = errors.trim().replace(|c: char| c.is_control() && c != '\n', "").chars().take(4000).collect();
    let is_done = output.ends_with(format!("\n{PROTOCOL} done\n").as_bytes());
    match status.code() {
        Some(0) if is_done => Ok(Reply(String::from_utf8(output).context("the host's answer is not UTF-8")?)),
        Some(255) if errors.contains("Host key verification failed") => {
            bail!("the host's key is unknown or has changed: check it, and put it in known_hosts. {errors}")
        }
        Some(255) | None => bail!("ssh failed: {errors}"),
        Some(0 | 127) => bail!("the script gave no whole answer: see the key's line in authorized_keys. {errors}"),
        Some(_) => bail!("the host says: {errors}"),
    }
}

async fn read(stream: Option<impl AsyncRead + Unpin>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.context("ssh has no output")?.take(OUTPUT_LIMIT).read_to_end(&mut bytes).await?;
    ensure!((bytes.len() as u64) < OUTPUT_LIMIT, "the answer is over the limit of {} MB", OUTPUT_LIMIT >> 20);
    Ok(bytes)
}

impl Reply {
    pub fn lines<'a>(&'a self, tag: &str) -> impl Iterator<Item = &'a str> {
        self.0.split('\n').filter_map(move |line| line.strip_prefix(tag)?.strip_prefix("> "))
    }

    pub fn text(&self, tag: &str) -> String {
        self.lines(tag).flat_map(|line| [line, "\n"]).collect()
    }

    pub fn value(&self, tag: &str) -> Result<&str> {
        self.lines(tag).next().with_context(|| format!("the host's answer has no {tag}"))
    }

    /// Checksums and lengths. Were they missing, every text would have the same stamp.
    pub fn stamp(&self, tag: &str) -> Result<&str> {
        let stamp = self.value(tag)?;
        ensure!(stamp.split('x').all(|number| number.parse::<u64>().is_ok()), "cksum failed on the host");
        Ok(stamp)
    }
}

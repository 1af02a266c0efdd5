//! Compiles on an IBM i, each in a job of its own. The guard decides where the object may go.
//!
//! `check` compiles a member of the workspace, whose files `sources` gathers. `screen` stops source
//! that would pass the compiler parameters behind the guard's back.

mod check;
pub(super) mod screen;
pub(super) mod sources;

use anyhow::{Result, ensure};

use crate::domain::counted;
use crate::guard::{self, Author, Effect};
use crate::ibmi::compile::{self, Compiled};
use crate::ibmi::events::Message;
use crate::ibmi::{Job, Limits};
use crate::workspace::{Format, Hosts, Report};
pub use check::{OpenCompiles, Request, check, prepare};

const MESSAGE_LIMIT: usize = 100;

/// A member on the host. The object goes beside it if the user's settings list that library.
pub fn program(hosts: &Hosts, names: [&str; 3], compiler: Option<&str>, options: &str) -> Result<Report> {
    let [library, file, member] = names.map(guard::name);
    let (library, file, member, compiler) = (library?, file?, member?, guard::name(compiler.unwrap_or("CRTBNDRPG"))?);
    let target = if hosts.policy.compile_libraries.contains(&library) { library.as_str() } else { "QTEMP" };
    let source = format!("SRCFILE({library}/{file}) SRCMBR({member})");
    // Every compiler takes its object first, under one keyword or another.
    command(hosts, &format!("{compiler} {target}/{member} {source} {options}"))
}

/// A compile command as a user wrote it. The caller must not hold the shared job.
pub fn command(hosts: &Hosts, text: &str) -> Result<Report> {
    let mut job = Job::new(hosts.connected()?);
    let command = job.check(text, Author::User)?;
    let Effect::Compiles { library, object } = *command.effect() else {
        anyhow::bail!("{} is not a compile command", command.name())
    };
    let library_list = hosts.job()?.library_list();
    library_list.iter().try_for_each(|step| job.command(step, Author::User, Limits::WHOLE))?;
    if command.name().starts_with("CRTSQL") {
        ensure!(command.get("SRCSTMF").is_none(), "{}", screen::unread("a stream file"));
        screen::source_of(&mut job, &command, object)?;
    }
    let compiled = compile::run(&mut job, &command);
    let by_sequence =
        matches!(&compiled, Ok(Compiled { from_listing: true, messages: Ok(all), .. }) if !all.is_empty());
    let source = format!("{}({})", command.get("SRCFILE").unwrap_or_default(), screen::member_of(&command, object));
    let place = |message: &Message| match message.member() {
        Some([library, file, member]) => format!("{library}/{file}({member})"),
        None if message.file.is_empty() => source.clone(),
        None => message.file.clone(),
    };
    let mut report = answer(&format!("{library}/{object}"), compiled, false, place);
    if by_sequence {
        report.note("These are from the listing, and give sequence numbers. read_spoolfile has all of it.");
    }
    if library == "QTEMP" {
        report.note(
            "Nothing stays in QTEMP. To keep an object, list its library under compile_libraries in your own settings.",
        );
    }
    Ok(report)
}

/// The status, then the messages, the worst first. `place` names a message's file.
pub(super) fn answer(
    subject: &str,
    compiled: Result<Compiled>,
    informs: bool,
    place: impl Fn(&Message) -> String,
) -> Report {
    let (status, mut messages, cause) = match compiled {
        Err(error) | Ok(Compiled { failure: Some(error), messages: Err(_), .. }) => {
            ("infrastructure_error", Vec::new(), Some(format!("{error:#}")))
        }
        Ok(Compiled { failure: Some(error), messages: Ok(messages), .. }) => {
            // The binder and the precompiler's own checks write only to the job log.
            let is_explained = messages.iter().any(|message| message.severity >= 20);
            ("failed", messages, (!is_explained).then(|| format!("{error:#}")))
        }
        Ok(Compiled { messages: Err(error), .. }) => {
            ("success", Vec::new(), Some(format!("There may be warnings, which could not be read: {error:#}")))
        }
        Ok(Compiled { messages: Ok(messages), .. }) => {
            let warns = messages.iter().any(|message| message.severity > 0);
            (if warns { "success_with_warnings" } else { "success" }, messages, None)
        }
    };
    let mut report = Report::new(Format::Text);
    report.text(format!("{status}: {subject}"));
    cause.iter().for_each(|cause| report.text(cause));
    let total = messages.len();
    messages.retain(|message| informs || message.severity > 0);
    messages.sort_by_key(|message| (message.line == 0, std::cmp::Reverse(message.severity)));
    for message in messages.iter().take(MESSAGE_LIMIT) {
        report.text(Message { file: place(message), ..message.clone() });
    }
    if messages.len() > MESSAGE_LIMIT {
        report.note(format!("{} more left out: mend these and compile again.", messages.len() - MESSAGE_LIMIT));
    }
    if total > messages.len() {
        report.note(format!("Not shown: {} of severity 0.", counted(total - messages.len(), "message")));
    }
    report
}

//! Source into QTEMP, a compile, and its messages.

use anyhow::{Context, Result, bail};

use super::events::{self, Message};
use super::spool::{self, Filter};
use super::{Failure, Job, Limits, Rows, Source};
use crate::domain::Name;
use crate::guard::{Author, Command, Effect};

/// Characters in a line of a source file that is made here.
pub const WIDTH: usize = 100;
/// The compilers that write no event file.
const LISTING_ONLY: [&str; 3] = ["CRTRPGPGM", "CRTCLPGM", "CRTCBLPGM"];

/// A member for a source file in QTEMP.
pub struct Staged {
    pub file: Name,
    pub name: Name,
    pub source_type: String,
    pub lines: Vec<String>,
}

pub struct Compiled {
    /// Why the command failed, if it did.
    pub failure: Option<anyhow::Error>,
    /// An error if the compiler left neither events nor a listing.
    pub messages: Result<Vec<Message>>,
    /// The messages are from a listing, so their lines are sequence numbers.
    pub from_listing: bool,
}

/// Puts QTEMP first in the job's library list, and `libraries` last.
pub fn set_library_list(job: &mut Job, libraries: &[Name]) -> Result<()> {
    let last = libraries.iter().map(|library| (library.as_str(), "*LAST"));
    for (library, position) in last.chain([("QTEMP", "*FIRST")]) {
        // It fails for a library that is not in the list.
        _ = answered(own(job, &format!("RMVLIBLE LIB({library})")))?;
        match own(job, &format!("ADDLIBLE LIB({library}) POSITION({position})")) {
            // It is in the system's part of the list, or is the current library.
            Err(_) if job.failure_cause().iter().any(|cause| cause.starts_with("CPF2103")) => {}
            added => added.with_context(|| format!("cannot add {library} to the library list"))?,
        }
    }
    Ok(())
}

pub fn stage(job: &mut Job, members: &[&Staged]) -> Result<()> {
    for (at, Staged { file, name, source_type, lines }) in members.iter().enumerate() {
        if members[..at].iter().all(|earlier| earlier.file != *file) {
            own(job, &format!("CRTSRCPF FILE(QTEMP/{file}) RCDLEN({})", WIDTH + 12))?;
        }
        own(job, &format!("ADDPFM FILE(QTEMP/{file}) MBR({name}) SRCTYPE({source_type})"))?;
        own(job, &format!("OVRDBF FILE({file}) TOFILE(QTEMP/{file}) MBR({name})"))?;
        job.upload(*file, &lines.iter().map(String::as_str).collect::<Vec<_>>(), Limits::WHOLE)?;
        own(job, &format!("DLTOVR FILE({file})"))?;
    }
    Ok(())
}

/// An error means that the compiler was not reached.
pub fn run(job: &mut Job, command: &Command) -> Result<Compiled> {
    let Effect::Compiles { library, object } = *command.effect() else {
        bail!("{} is not a compile command", command.name())
    };
    let from_listing = LISTING_ONLY.contains(&command.name());
    let output =
        |job: &mut Job| if from_listing { last_listing(&job.source, object) } else { event_file(job, library, object) };
    // A compile that never starts leaves the output of an earlier one in place.
    let earlier = if from_listing || library != "QTEMP" { answered(output(job))?.ok() } else { None };
    let text = if from_listing { command.text() } else { asking_for_events(command) };
    let failure = answered(job.command(&text, Author::User, Limits::WHOLE))?.err();
    let read = if from_listing { events::from_listing } else { events::from_events };
    let messages =
        output(job).and_then(|text| match (failure.is_some() || from_listing) && Some(&text) == earlier.as_ref() {
            true => bail!("the compiler wrote nothing"),
            false => Ok(read(&text)),
        });
    Ok(Compiled { failure, messages, from_listing })
}

fn asking_for_events(command: &Command) -> String {
    let Some(given) = command.get("OPTION") else { return format!("{} OPTION(*EVENTF)", command.text()) };
    let others = given.split(' ').filter(|option| !option.ends_with("EVENTF"));
    let options = others.chain(["*EVENTF"]).collect::<Vec<_>>().join(" ");
    command.text().replace(&format!(" OPTION({given})"), &format!(" OPTION({options})"))
}

fn event_file(job: &mut Job, library: Name, object: Name) -> Result<String> {
    own(job, &format!("OVRDBF FILE(FGEVENTS) TOFILE({library}/EVFEVENT) MBR({object})"))?;
    let sql = "SELECT CAST(EVFEVENT AS VARCHAR(400) FOR SBCS DATA) AS RECORD FROM FGEVENTS E ORDER BY RRN(E)";
    let rows = job.query(sql, Author::Fieldguide, &[], Limits::WHOLE);
    own(job, "DLTOVR FILE(FGEVENTS)")?;
    Ok(text(&rows?.whole()?, "RECORD"))
}

/// The profile's newest spooled file of this name, under a line that tells it from any other.
fn last_listing(source: &Source, object: Name) -> Result<String> {
    let filter = Filter { name: Some(object), job: None, program: None };
    let Some(file) = spool::latest(source, Name::new(&source.settings.user), filter, 1)?.pop() else {
        return Ok(String::new());
    };
    let lines = spool::lines(source, &file.job, &file.name, &file.number, Limits::WHOLE)?.whole()?;
    Ok(format!("({} {})\n{}", file.job, file.number, text(&lines, "SPOOLED_DATA")))
}

fn text(rows: &Rows, column: &str) -> String {
    rows.iter().flat_map(|row| [row.get(column), "\n"]).collect()
}

fn own(job: &mut Job, command: &str) -> Result<()> {
    job.command(command, Author::Fieldguide, Limits::WHOLE)
}

/// The inner error is the host's answer. The outer is a failure to get one.
pub fn answered<T>(outcome: Result<T>) -> Result<Result<T>> {
    match outcome {
        Err(error) if error.downcast_ref::<Failure>().is_none_or(|failure| failure.is_lost) => Err(error),
        answer => Ok(answer),
    }
}

//! `prepare_compile` and `compile_check`: a member of the workspace is compiled in QTEMP. Nothing is
//! run, and all of it ends with its job.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::sources::{self, SOURCE_FILE, Sources};
use super::{answer, screen};
use crate::domain::{Language, Member, Name, listed};
use crate::guard::{self, Author};
use crate::ibmi::events::Message;
use crate::ibmi::{Job, compile};
use crate::workspace::{Format, Hosts, Report, View};

const LIFE: Duration = Duration::from_secs(30 * 60);
const OPEN_LIMIT: usize = 5;
const TYPES: [&str; 3] = ["RPGLE", "SQLRPGLE", "CLLE"];
const OPTIONS: [&str; 4] = ["*XREF", "*NOXREF", "*SECLVL", "*NOSECLVL"];

pub struct Request<'a> {
    pub path: &'a str,
    pub source_type: Option<&'a str>,
    /// Separated by blanks or commas.
    pub options: &'a str,
    /// Paths, separated by `;`.
    pub copy_members: &'a str,
    /// Separated by commas.
    pub libraries: &'a str,
}

/// Those that are prepared and not yet checked.
#[derive(Default)]
pub struct OpenCompiles(Mutex<Vec<Prepared>>);

struct Prepared {
    id: String,
    expires: Instant,
    job: Job,
    command: guard::Command,
    sources: Sources,
}

impl OpenCompiles {
    /// Ends the jobs of those that have expired.
    fn at(&self, now: Instant) -> MutexGuard<'_, Vec<Prepared>> {
        let mut open = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        open.retain(|prepared| prepared.expires > now);
        open
    }
}

pub fn prepare(view: &View, request: &Request) -> Result<Report> {
    let main = sources::member(view, request.path)?;
    let source_type = source_type(&main, request.source_type)?;
    let given = parts(request.copy_members, &[';']).map(|path| sources::member(view, path));
    let libraries = parts(request.libraries, &[',']).map(guard::name).collect::<Result<Vec<_>, _>>()?;
    let sources = sources::gather(view, &main, source_type, &given.collect::<Result<Vec<_>>>()?)?;
    let command = command(source_type, &sources, request.options)?;
    if source_type == "SQLRPGLE" {
        sources.members.iter().try_for_each(|(path, staged)| screen::lines(path, &staged.lines))?;
    }
    let mut job = Job::for_compile(view.hosts.connected()?);
    let command = job.check(&command, Author::User)?;
    let mut open = view.hosts.compiles.at(Instant::now());
    let ids = listed(open.iter().map(|prepared| &prepared.id), OPEN_LIMIT);
    ensure!(open.len() < OPEN_LIMIT, "{OPEN_LIMIT} compiles are open: call compile_check for one of {ids}");
    let staged: Vec<_> = sources.members.iter().map(|(_, staged)| staged).collect();
    (compile::set_library_list(&mut job, &libraries).and_then(|()| compile::stage(&mut job, &staged)))
        .context("infrastructure_error")?;
    if source_type == "SQLRPGLE" {
        let streams = sources.missing.iter().find(|(_, line)| screen::is_stream(line));
        streams.map_or(Ok(()), |(_, line)| Err(screen::unread(line.trim())))?;
        let missing = sources.missing.iter().map(|(include, _)| include.clone()).collect();
        screen::on_host(&mut job, missing, Language::Rpg4, &[])?;
    }
    let (id, mut report) =
        (format!("{:08x}", RandomState::new().hash_one(&main.path) as u32), Report::new(Format::Text));
    report.text(format!("compile_id: {id}"));
    report.text(format!("Sent as {source_type}: {}", listed(sources.members.iter().map(|(path, _)| path), 50)));
    let missing = BTreeSet::from_iter(sources.missing.iter().map(|(include, _)| include.member.as_str()));
    if !missing.is_empty() {
        report.text(format!("Not sent, so taken from the host's library list: {}", listed(missing, 50)));
    }
    report.note("Call compile_check within 30 minutes.");
    open.push(Prepared { id, expires: Instant::now() + LIFE, job, command, sources });
    Ok(report)
}

pub fn check(hosts: &Hosts, id: &str) -> Result<Report> {
    let found = hosts.compiles.at(Instant::now()).extract_if(.., |prepared| prepared.id == id.trim()).next();
    let Prepared { mut job, command, sources, .. } = found.with_context(|| {
        format!("no compile {id} is open. An id serves once, within 30 minutes: call prepare_compile again")
    })?;
    let place = |message: &Message| {
        let is_it = |file: Name, name: Name| message.member() == Some(["QTEMP", file.as_str(), name.as_str()]);
        let sent = sources.members.iter().find(|(_, staged)| is_it(staged.file, staged.name));
        sent.map_or(message.file.clone(), |(path, _)| path.clone())
    };
    let informs = command.get("OPTION").is_some_and(|options| options.contains("*XREF"));
    Ok(answer(&sources.members[0].0, compile::run(&mut job, &command), informs, place))
}

fn source_type(main: &Member, given: Option<&str>) -> Result<&'static str> {
    let wanted = given.or(main.path.rsplit('.').next()).unwrap_or_default();
    (TYPES.into_iter().find(|own| own.eq_ignore_ascii_case(wanted)))
        .with_context(|| format!("source_type must be one of {}, and is {wanted}", TYPES.join(", ")))
}

/// With no listing, which would outlast the job.
fn command(source_type: &str, sources: &Sources, options: &str) -> Result<String> {
    let options: Vec<String> = parts(options, &[' ', ',', ';']).map(str::to_uppercase).collect();
    let other = options.iter().find(|option| !OPTIONS.contains(&option.as_str()));
    ensure!(other.is_none(), "compiler_options may only be {}", OPTIONS.join(", "));
    let (compiler, more) = match (source_type, sources.is_module) {
        ("CLLE", _) => ("CRTBNDCL", ""),
        ("RPGLE", false) => ("CRTBNDRPG", ""),
        ("RPGLE", true) => ("CRTRPGMOD", ""),
        (_, false) => ("CRTSQLRPGI", "RPGPPOPT(*LVL2)"),
        (_, true) => ("CRTSQLRPGI", "RPGPPOPT(*LVL2) OBJTYPE(*MODULE)"),
    };
    let (name, options) = (sources.members[0].1.name, options.join(" "));
    Ok(format!("{compiler} QTEMP/{name} QTEMP/{SOURCE_FILE} {name} OUTPUT(*NONE) OPTION({options}) {more}"))
}

fn parts<'a>(list: &'a str, separators: &'a [char]) -> impl Iterator<Item = &'a str> {
    list.split(separators).map(str::trim).filter(|part| !part.is_empty())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::ibmi::{Access, Limits, Settings, Source};

    #[test]
    fn an_id_lasts_30_minutes() {
        let (user, password, policy, state) = Default::default();
        let (access, limits) = (Access::Odbc(String::new()), Limits::WHOLE);
        let settings = Settings { access, user, password, policy, limits, pool: 1, audit_log: None, state };
        let (job, start) = (Job::for_compile(&Arc::new(Source::new(settings))), Instant::now());
        let command = job.check("CRTBNDRPG QTEMP/A", Author::User).unwrap();
        let sources = Sources { members: Vec::new(), missing: Vec::new(), is_module: false };
        let open = OpenCompiles::default();
        open.at(start).push(Prepared { id: "a".into(), expires: start + LIFE, job, command, sources });
        assert_eq!(open.at(start + Duration::from_secs(1799)).len(), 1);
        assert_eq!(open.at(start + Duration::from_secs(1800)).len(), 0);
    }
}

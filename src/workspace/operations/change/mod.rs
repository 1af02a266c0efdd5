//! The `change` set: a member is checked out, compared, updated and compiled through the one script
//! on the host, which decides the libraries. `compare` tells who changed what, by what `seen` remembers.

mod compare;
mod seen;

use anyhow::{Context, Result, anyhow, bail, ensure};
use similar::{DiffOp, TextDiff};

use super::compile::{answer, screen, sources};
use super::pull::paths::{could_be, located};
use crate::domain::{Member, Name, counted};
use crate::guard;
use crate::ibmi::compile::Compiled;
use crate::ibmi::events::{self, Message};
use crate::source::{decode, normalise};
use crate::store;
use crate::workspace::{Format, Hosts, Report, View};
use compare::{OnHost, hash};
pub use compare::{compare, extract};
use seen::Seen;

const SCRIPT: &str = include_str!("../../../../templates/change.sh");
const MEMBER_LIMIT: usize = 200;

/// A path in the workspace, which need not exist yet, and the member that it stands for.
struct Subject {
    path: String,
    file: &'static str,
    name: &'static str,
}

impl Subject {
    fn at(view: &View, path: &str) -> Result<Subject> {
        let member = located(&sources::relative(view, path));
        let file = *member.folders().last().with_context(|| format!("{path} is not in a source file's folder"))?;
        let is_source = view.tree.kind_of(&member.path).is_some();
        ensure!(
            is_source && could_be(view.tree, &member.path, &format!("{file}/{}", member.name())),
            "{path} is not a source member in the workspace: give a path inside it, such as QRPGLESRC/NAME.RPGLE"
        );
        let parts: Vec<&str> = member.path.rsplit('/').take(1).flat_map(|name| name.split('.')).collect();
        let is_clear = parts.len() == 2 || parts.len() == 3 && parts[1].eq_ignore_ascii_case("PGM");
        ensure!(is_clear, "cannot tell which member {path} is: name it MEMBER.TYPE or MEMBER.PGM.TYPE");
        let (file, name) = (guard::name(file.as_str())?.as_str(), guard::name(member.name().as_str())?.as_str());
        Ok(Subject { path: member.path, file, name })
    }

    /// Only what the index lists is read. Not as the index reads it, which mends a margin that has slipped.
    fn read(&self, view: &View) -> Result<String> {
        let bytes = store::read(&view.tree.root, &sources::member(view, &self.path)?.path)?;
        Ok(normalise(&decode(&bytes.with_context(|| format!("{} is gone", self.path))?, view.tree.encoding)))
    }

    /// For an update or a compile.
    fn read_screened(&self, view: &View) -> Result<String> {
        let (path, text) = (&self.path, self.read(view)?);
        screen::lines(path, &lines(&text))
            .map_err(|_| anyhow!("{path} has COMPILEOPT, which can make the compiler write to another library"))?;
        Ok(text)
    }

    fn source_type(&self) -> String {
        self.path.rsplit('.').next().unwrap_or_default().to_uppercase()
    }
}

/// For `init --change`.
pub fn script(format: Format) -> Result<Report> {
    let (script, mut report) = (SCRIPT.replace("\r\n", "\n"), Report::new(format));
    let key_line = script.lines().find_map(|line| line.strip_prefix("# ").filter(|line| line.starts_with("restrict,")));
    let key_line = key_line.context("the script has no line for authorized_keys")?;
    report.text(script.trim_end());
    report.data(&serde_json::json!({ "script": script, "authorized_keys": key_line }))?;
    report.note(format!("Install this on the IBM i as its first lines say. The line for authorized_keys:\n{key_line}"));
    Ok(report)
}

pub fn browse(hosts: &Hosts, prefix: Option<&str>, checked_out: bool) -> Result<Report> {
    let mut words = vec![if checked_out { "components" } else { "sources" }];
    words.extend(optional_name(prefix.map(|prefix| prefix.trim_end_matches('*')).filter(|rest| !rest.is_empty()))?);
    let reply = hosts.ssh()?.ask(&words, "")?;
    let members: Vec<&str> = reply.lines("member").collect();
    let mut report = said(counted(members.len(), "member"));
    members.iter().take(MEMBER_LIMIT).for_each(|member| report.text(member));
    if members.len() > MEMBER_LIMIT {
        report.note(format!("{} more left out: give a longer prefix.", members.len() - MEMBER_LIMIT));
    }
    Ok(report)
}

pub fn create_version(hosts: &Hosts, version: &str) -> Result<Report> {
    let version = guard::name(version)?;
    let reply = hosts.ssh()?.ask(&["version", version.as_str()], "")?;
    Ok(said(format!("Version {version} is ready, in {}.", reply.value("library")?)))
}

pub fn check_out(view: &View, path: &str, version: Option<&str>, is_new: bool) -> Result<Report> {
    let subject = Subject::at(view, path)?;
    let (Subject { file, name, .. }, source_type) = (&subject, subject.source_type());
    let mut words = if is_new { vec!["component", file, name, &source_type] } else { vec!["checkout", file, name] };
    words.extend(optional_name(version)?);
    let reply = view.hosts.ssh()?.ask(&words, "")?;
    let done = if is_new { "created" } else { "checked out" };
    Ok(said(format!("{}/{file}({name}) is {done}. Call compare_source next.", reply.value("library")?)))
}

/// `merged` is the stamp of a change on the host that the caller has dealt with.
pub fn update(view: &View, path: &str, merged: Option<&str>) -> Result<Report> {
    let (subject, ssh) = (Subject::at(view, path)?, view.hosts.ssh()?);
    let (Subject { path, file, name }, local) = (&subject, subject.read_screened(view)?);
    ensure!(!local.trim().is_empty(), "{path} is empty");
    let stamp = merged.map(String::from).or(Seen::read(view, path).map(|seen| seen.stamp));
    let stamp =
        stamp.with_context(|| format!("{path} is not known to hold the host's changes: call compare_source"))?;
    let host = OnHost::read(view, &subject)?;
    let text = keeping_unchanged_lines(&host.exact, &local);
    let upload = ssh.ask(&["upload", file, name, &text.len().to_string()], &text)?;
    let reply = ssh.ask(&["update", file, name, upload.stamp("upload")?, &stamp], "")?;
    Seen { stamp: reply.stamp("stamp")?.into(), current: hash(&local), live: hash(&host.live) }.write(view, path)?;
    let size = counted(local.lines().count(), "line");
    Ok(said(format!("{}/{file}({name}) now holds {path}: {size}.", reply.value("library")?)))
}

/// Reading makes a blank of each control character, such as an SEU colour. A line that was not edited keeps its own.
fn keeping_unchanged_lines(host: &str, local: &str) -> String {
    let (exact, plain): (Vec<&str>, String) = (host.split_terminator('\n').collect(), normalise(host));
    let (plain, mut lines): (Vec<&str>, Vec<&str>) = (plain.lines().collect(), local.lines().collect());
    for op in TextDiff::from_slices(&plain, &lines).ops().to_vec() {
        if let DiffOp::Equal { old_index, new_index, len } = op {
            lines[new_index..][..len].copy_from_slice(&exact[old_index..][..len]);
        }
    }
    lines.into_iter().flat_map(|line| [line, "\n"]).collect()
}

/// Only of the text that is in the workspace, so that the status and the lines are that file's.
pub fn compile(view: &View, path: &str) -> Result<Report> {
    let subject = Subject::at(view, path)?;
    let (Subject { path, file, name }, local) = (&subject, subject.read_screened(view)?);
    let seen = Seen::read(view, path).filter(|seen| seen.current == hash(&local));
    let seen =
        seen.with_context(|| format!("the host is not known to have this text of {path}: call update_member"))?;
    let language = sources::member(view, path)?.language;
    let is_module = language.is_some_and(|language| sources::is_module(&lines(&local), language));
    let kind = if is_module { "MODULE" } else { "PGM" };
    let reply = view.hosts.ssh()?.ask(&["compile", file, name, &subject.source_type(), kind, &seen.stamp], "")?;
    let (events, listing) = (reply.text("event"), reply.text("listing"));
    let messages = match (events.is_empty(), listing.is_empty()) {
        (false, _) => Ok(events::from_events(&events)),
        (true, false) => Ok(events::from_listing(&listing)),
        (true, true) => Err(anyhow!("the compiler wrote nothing")),
    };
    // A precompiler may end well although the compiler that it called did not.
    let is_severe = messages.iter().flatten().any(|message| message.severity >= 30);
    let has_failed = reply.lines("compiled").next().is_none() || is_severe;
    let failure = has_failed.then(|| anyhow!("the host says: {}", reply.text("message").trim_end()));
    let place = |message: &Message| match message.member() {
        Some([_, own_file, own]) if (own_file, own) == (*file, *name) => path.clone(),
        Some([library, file, member]) => copy_path(view, file, member).unwrap_or(format!("{library}/{file}({member})")),
        None if message.file.is_empty() => path.clone(),
        None => message.file.clone(),
    };
    let compiled = Compiled { failure, messages, from_listing: events.is_empty() };
    let report = answer(&format!("{}/{name}", reply.value("library")?), Ok(compiled), false, place);
    if has_failed {
        bail!("{}", format!("{}{}", report.output, report.notes.join("\n")).trim_end());
    }
    Ok(report)
}

/// The workspace's file for a copy member, if only one can be it.
fn copy_path(view: &View, file: &str, name: &str) -> Option<String> {
    let is_it = |member: &Member| member.name() == name && member.folders().last() == Some(&Name::new(file));
    let mut found = view.listing.members.iter().map(|found| located(&found.path)).filter(is_it);
    found.next().filter(|_| found.next().is_none()).map(|member| member.path)
}

fn optional_name(written: Option<&str>) -> Result<Option<&'static str>> {
    Ok(written.map(guard::name).transpose()?.map(Name::as_str))
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(String::from).collect()
}

fn said(text: String) -> Report {
    let mut report = Report::new(Format::Text);
    report.text(text);
    report
}

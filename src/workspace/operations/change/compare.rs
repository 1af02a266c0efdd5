//! Which of the local file and the host's member is newer, and bringing the host's here.

use anyhow::{Result, ensure};
use similar::TextDiff;

use super::seen::Seen;
use super::{Subject, said};
use crate::guide;
use crate::source::normalise;
pub use crate::workspace::operations::pull::files::hash;
use crate::workspace::operations::pull::record::Record;
use crate::workspace::{Report, View};

const DIFF_LIMIT: usize = 400;

pub struct OnHost {
    stamp: String,
    /// The checked-out copy, or else the live member.
    current: String,
    /// The same, with its control characters.
    pub exact: String,
    /// Empty for a new component.
    pub live: String,
    /// The library of the live member.
    origin: String,
    /// Of the current and the live one.
    names: [String; 2],
}

impl OnHost {
    pub(super) fn read(view: &View, Subject { file, name, .. }: &Subject) -> Result<OnHost> {
        let reply = view.hosts.ssh()?.ask(&["extract", file, name], "")?;
        let origin = reply.value("origin")?.to_string();
        let names = [reply.value("holder")?, &origin].map(|library| format!("{library}/{file}({name})"));
        let (exact, live) = (reply.text("current"), normalise(&reply.text("live")));
        Ok(OnHost { stamp: reply.stamp("stamp")?.into(), current: normalise(&exact), exact, live, origin, names })
    }

    /// Whether the file can be replaced with no loss. Work that was sent to a checked-out copy is safe only while
    /// there is one: if the check-out was cancelled, the file is all that is left of it.
    fn supersedes(&self, local: &str, earlier: Option<&[String; 2]>) -> bool {
        let is_as_it_was =
            |[current, live]: &[String; 2]| *current == hash(local) && (current == live || self.current != self.live);
        local == self.current || earlier.is_some_and(is_as_it_was)
    }
}

pub fn compare(view: &View, path: &str) -> Result<Report> {
    let subject = Subject::at(view, path)?;
    let local = subject.read(view)?;
    judge(view, &subject.path, &local, &OnHost::read(view, &subject)?)
}

/// Never over a local edit.
pub fn extract(view: &View, path: &str) -> Result<Report> {
    let subject = Subject::at(view, path)?;
    let (path, host) = (&subject.path, OnHost::read(view, &subject)?);
    if view.tree.root.join(path).exists() {
        let is_unedited = host.supersedes(&subject.read(view)?, earlier(view, path, &host)?.as_ref());
        ensure!(is_unedited, "{path} may hold edits that the host lacks: call compare_source, or move it away");
    }
    ensure!(!host.current.is_empty(), "{} is empty: write {path} yourself", host.names[0]);
    guide::replace(&view.tree.root, path, &host.exact)?;
    let mut report = judge(view, path, &host.current, &host)?;
    report.output.insert_str(0, &format!("Wrote {path}.\n"));
    Ok(report)
}

/// The hashes of the current and the live member that the local file started from.
fn earlier(view: &View, path: &str, host: &OnHost) -> Result<Option<[String; 2]>> {
    if let Some(seen) = Seen::read(view, path) {
        return Ok(Some([seen.current, seen.live]));
    }
    // A file that was pulled from another library never was this member.
    let mut pulled = Record::read(&view.tree.root)?.libraries.remove(&host.origin).unwrap_or_default().into_values();
    Ok(pulled.find(|member| member.path == path).map(|member| [member.hash.clone(), member.hash]))
}

/// Lets an update through only if the host has no change that the local file lacks.
fn judge(view: &View, path: &str, local: &str, host: &OnHost) -> Result<Report> {
    let (earlier, texts) = (earlier(view, path, host)?, [&host.current, &host.live]);
    let is_news = |side: &usize| {
        // Either may be what the other was, after a promotion or a cancelled check-out.
        let text = texts[*side];
        !text.is_empty() && text != local && earlier.as_ref().is_none_or(|hashes| !hashes.contains(&hash(text)))
    };
    let mut news: Vec<usize> = (0..2).filter(is_news).collect();
    news.dedup_by_key(|side| &host.names[*side]);
    if news.is_empty() {
        Seen { stamp: host.stamp.clone(), current: hash(&host.current), live: hash(&host.live) }.write(view, path)?;
        let verdict = if host.current == local { "same" } else { "local is newer" };
        let mut report = said(format!("{verdict}: {path} and {}", host.names[0]));
        add_difference(&mut report, [&host.names[0], path], [&host.current, local]);
        return Ok(report);
    }
    let merge = format!("Put what the host changed into the file, then call update_member with merged: {}", host.stamp);
    let (verdict, next) = match &earlier {
        None => ("cannot tell which is newer", merge),
        Some(earlier) if news == [0] && host.supersedes(local, Some(earlier)) => {
            ("host is newer", "Call extract_source.".into())
        }
        Some(_) => ("both changed", merge),
    };
    let names: Vec<&str> = news.iter().map(|side| host.names[*side].as_str()).collect();
    let mut report = said(format!("{verdict}: {path} and {}", names.join(", ")));
    news.iter().for_each(|side| add_difference(&mut report, [&host.names[*side], path], [texts[*side], local]));
    report.note(next);
    Ok(report)
}

fn add_difference(report: &mut Report, names: [&str; 2], texts: [&str; 2]) {
    let diff = TextDiff::from_lines(texts[0], texts[1]).unified_diff().header(names[0], names[1]).to_string();
    diff.lines().take(DIFF_LIMIT).for_each(|line| report.text(line));
    if let more @ 1.. = diff.lines().count().saturating_sub(DIFF_LIMIT) {
        report.note(format!("{more} more lines left out. To see all, move the file away and call extract_source."));
    }
}

//! Checks the way to a host step by step, and says what to fix. It names no IBM i, profile or password,
//! so that its report can be passed on.

use std::fmt::{self, Display};
use std::sync::Arc;

use anyhow::Result;
use serde::Serialize;

use crate::domain::{counted, listed};
use crate::ibmi::checkup::{self, Lack, TRIALS};
use crate::ibmi::{Access, Source};
use crate::workspace::hosts::{self, Asked, Hosts};
use crate::workspace::{Format, Progress, Report};

#[derive(Serialize)]
struct Check {
    check: String,
    status: Status,
    detail: String,
    /// What does not work while it fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    lost: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Ok,
    Note,
    Failed,
}

struct Checks<'a> {
    all: Vec<Check>,
    progress: Progress<'a>,
}

/// `shared` allows the variables that may be set for another program.
pub fn doctor(shared: bool, progress: Progress, format: Format) -> Result<Report> {
    let mut checks = Checks { all: Vec::new(), progress };
    let version = format!("{} on {} {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH);
    checks.add("fieldguide", Status::Ok, version);
    if let Some(hosts) = checks.settings(shared) {
        hosts.ibmi.iter().for_each(|source| _ = checks.ibmi(source));
        hosts.odbc.iter().for_each(|source| _ = checks.sign_on("ODBC ", source));
        checks.terminal(&hosts);
        checks.ssh(&hosts);
    }
    let mut report = Report::new(format);
    checks.all.iter().try_for_each(|check| report.item(check))?;
    let failed = checks.all.iter().filter(|check| check.status == Status::Failed).count();
    report.negative = failed > 0;
    if report.negative {
        report.text(format!("{} failed.", counted(failed, "check")));
    }
    Ok(report)
}

/// A step that gives `None` ends its chain, since the later ones could only fail the same way.
impl Checks<'_> {
    fn settings(&mut self, shared: bool) -> Option<Hosts> {
        let read = hosts::shared_variables().and_then(|variables @ [_, odbc]| {
            Ok((variables, Hosts::new(Asked { host: shared, odbc: shared || odbc.is_none(), change: true })?))
        });
        let (variables, hosts) = self.step("settings", read, "every connection", |_| match hosts::settings_path() {
            Some(path) if path.exists() => format!("read from {}", path.display()),
            Some(path) => format!("none in {}", path.display()),
            None => "none".into(),
        })?;
        let used = if shared { "is used" } else { "may be set for another program, and is used only with --shared" };
        variables.into_iter().flatten().for_each(|name| self.add(name, Status::Note, used));
        if hosts.ibmi.is_none() {
            let how = "none is named, and all that reads the source tree works without one. \
                       To connect, set AS400_ADDRESS, AS400_USER and AS400_PASSWORD";
            self.add("IBM i", Status::Note, how);
        }
        Some(hosts)
    }

    fn ibmi(&mut self, source: &Arc<Source>) -> Option<()> {
        let Access::IbmI { driver, tls, host, .. } = &source.settings.access else { return None };
        self.step("driver", checkup::driver(driver.as_deref()), "everything live", String::clone)?;
        let first = self.all.len();
        let signed_on = self.sign_on("", source);
        let (status, detail) = match (tls, signed_on) {
            (false, _) => (Status::Note, "off in your own settings: source and data cross the network unencrypted"),
            (true, Some(())) => (Status::Ok, "required of the driver, which connected"),
            (true, None) => (
                Status::Note,
                "on: the host must listen on ports 9471 and 9476, with a certificate that this machine trusts",
            ),
        };
        self.add("TLS", status, detail);
        let outcome = signed_on.and_then(|()| self.features(source));
        self.hide_names(first, host, &source.settings.user);
        outcome
    }

    /// As far as the first screen.
    fn terminal(&mut self, hosts: &Hosts) -> Option<()> {
        let settings = &hosts.ibmi.as_ref().filter(|_| hosts.wants_terminal)?.settings;
        let (Access::IbmI { host, .. } | Access::Odbc(host)) = &settings.access;
        let opened = hosts.terminal().and_then(|terminal| terminal.open().and_then(|_| terminal.close()));
        let outcome = self.step("terminal", opened, "driving screens", |()| "a screen came over TLS".into());
        self.hide_names(self.all.len() - 1, host, &settings.user);
        outcome
    }

    fn ssh(&mut self, hosts: &Hosts) -> Option<()> {
        let ssh = hosts.ssh().ok()?;
        let host = ssh.settings.host.as_ref()?;
        let listed = ssh.ask(&["sources"], "").map(|reply| reply.lines("member").count());
        let outcome = self.step("SSH", listed, "the change tools", |&count| counted(count, "live member"));
        self.hide_names(self.all.len() - 1, host, ssh.settings.user.as_deref().unwrap_or_default());
        outcome.map(drop)
    }

    fn hide_names(&mut self, first: usize, host: &str, user: &str) {
        for check in &mut self.all[first..] {
            let detail = check.detail.replace(&format!("{user}@{host}"), "[user]@[host]");
            check.detail = hide(&hide(&detail, host, "[host]"), user, "[user]");
        }
    }

    fn sign_on(&mut self, prefix: &str, source: &Source) -> Option<()> {
        let (name, lost) = (format!("{prefix}audit log"), "every statement, since none is sent unlogged");
        match &source.settings.audit_log {
            Some(path) => self.step(&name, checkup::audit_log(source), lost, |()| path.display().to_string())?,
            None => self.add(&name, Status::Note, "off by ENABLE_AUDIT_LOGGING"),
        }
        self.step(&format!("{prefix}sign-on"), checkup::sign_on(source), "everything from this source", |()| {
            "accepted".into()
        })
    }

    fn features(&mut self, source: &Arc<Source>) -> Option<()> {
        if let Ok(release) = checkup::release(source) {
            self.add("release", Status::Ok, release);
        }
        let total = checkup::services().count() + TRIALS.len();
        for (done, service) in checkup::services().enumerate() {
            (self.progress)("checking", done, total);
            let remedy = "it needs a later Db2 PTF group, or authority for this profile";
            match service.lack(source) {
                Ok(None) => self.add(service.name, Status::Ok, ""),
                Ok(Some(Lack::Whole(said))) => self.fail(service.name, format!("{said}: {remedy}"), service.lost),
                Ok(Some(Lack::Columns(columns))) => self.fail(
                    service.name,
                    format!("it has no {}: {remedy}", listed(columns, usize::MAX)),
                    service.lost,
                ),
                Err(error) => {
                    return self.step("connection", Err(error), "the rest of these checks", |()| String::new());
                }
            }
        }
        for (done, trial) in (total - TRIALS.len()..).zip(TRIALS) {
            (self.progress)("checking", done, total);
            self.step(trial.name, (trial.run)(source), trial.lost, |()| String::new());
        }
        Some(())
    }

    fn step<T>(&mut self, name: &str, outcome: Result<T>, lost: &'static str, say: impl Fn(&T) -> String) -> Option<T> {
        match &outcome {
            Ok(found) => self.add(name, Status::Ok, say(found)),
            Err(error) => self.fail(name, format!("{error:#}"), lost),
        }
        outcome.ok()
    }

    fn add(&mut self, name: &str, status: Status, detail: impl Into<String>) {
        self.all.push(Check { check: name.into(), status, detail: detail.into(), lost: None });
    }

    fn fail(&mut self, name: &str, detail: String, lost: &'static str) {
        self.all.push(Check { check: name.into(), status: Status::Failed, detail, lost: Some(lost) });
    }
}

/// Whole words only, in any case.
fn hide(text: &str, word: &str, instead: &str) -> String {
    let hide = |piece: &str| {
        let own = piece.trim_matches(|c: char| !c.is_alphanumeric());
        if !own.is_empty() && own.eq_ignore_ascii_case(word) { piece.replace(own, instead) } else { piece.into() }
    };
    text.split_inclusive([' ', '/', ':', '=']).map(hide).collect()
}

impl Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let status = ["ok", "note", "FAILED"][self.status as usize];
        let colon = if self.detail.is_empty() { "" } else { ": " };
        write!(f, "{status:<6} {}{colon}{}", self.check, self.detail)?;
        self.lost.map_or(Ok(()), |lost| write!(f, "\n       Lost without it: {lost}"))
    }
}

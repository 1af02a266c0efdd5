//! The hosts that the user has named, in the environment or in their own settings file.
//! Nothing in a workspace has a say here.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::domain::Name;
use crate::guard::{self, Policy};
use crate::ibmi::terminal::{self, Terminal};
use crate::ibmi::{Access, Job, Limits, ORACLE, Settings, Source, Ssh, SshSettings};
use crate::source::decode;

/// Lasts as long as a command or a server does. Nothing connects before it is used.
#[derive(Default)]
pub struct Hosts {
    pub policy: Policy,
    pub ibmi: Option<Arc<Source>>,
    pub odbc: Option<Source>,
    job: Option<Mutex<Job>>,
    ssh: Option<Ssh>,
    terminal: Option<Terminal>,
    /// The user's settings have a part for it.
    pub wants_terminal: bool,
    pub(super) compiles: super::operations::compile::OpenCompiles,
}

/// Names such as `DB_HOST` may be set for another program, so they count only where the user asked for their tools.
#[derive(Clone, Copy, Default)]
pub struct Asked {
    pub host: bool,
    pub odbc: bool,
    pub change: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    host: Option<String>,
    user: Option<String>,
    driver: Option<String>,
    tls: Option<bool>,
    libraries: Vec<String>,
    compile_libraries: Vec<String>,
    functions: Vec<String>,
    odbc: Option<String>,
    audit_log: Option<PathBuf>,
    ssh: SshSettings,
    terminal: Option<terminal::Options>,
}

impl Hosts {
    pub fn new(asked: Asked) -> Result<Hosts> {
        let written = written()?;
        let names = |list: &[String]| list.iter().map(|name| guard::name(name)).collect::<Result<Vec<Name>, _>>();
        let policy = Policy {
            functions: written.functions.iter().map(|name| name.trim().replace('/', ".").to_uppercase()).collect(),
            compile_libraries: names(&written.compile_libraries).context("compile_libraries in your settings")?,
            ..Policy::default()
        };
        let settings = |access: Access, [user, password]: [Option<String>; 2]| {
            let time = Duration::from_millis(number("QUERY_TIMEOUT_MS", 30_000)? as u64);
            anyhow::Ok(Settings {
                access,
                user: user.unwrap_or_default(),
                password: password.unwrap_or_default(),
                policy: Policy { length: number("MAX_QUERY_LENGTH", policy.length)?, ..policy.clone() },
                limits: Limits { rows: number("MAX_ROWS_PER_QUERY", 1000)?, bytes: 200_000, value_bytes: 8000, time },
                pool: 4,
                audit_log: Some(audit_log(&written)?),
                state: state()?,
            })
        };
        let ibmi = ibmi_sign_on(&written, asked).map(|(host, sign_on)| {
            let libraries = names(&written.libraries).context("libraries in your settings")?;
            settings(
                Access::IbmI { host, driver: written.driver.clone(), libraries, tls: written.tls.unwrap_or(true) },
                sign_on,
            )
        });
        let odbc = odbc_sign_on(&written).filter(|_| asked.odbc).map(|(text, sign_on)| {
            let own = settings(Access::Odbc(text), sign_on)?;
            let is_off = variable("ENABLE_AUDIT_LOGGING").is_some_and(|value| value.eq_ignore_ascii_case("false"));
            anyhow::Ok(Settings {
                pool: number("ORACLE_POOL_MAX", 10)?,
                audit_log: own.audit_log.clone().filter(|_| !is_off),
                ..own
            })
        });
        let ibmi = ibmi.transpose()?.map(Source::new).map(Arc::new);
        let job = ibmi.as_ref().map(Job::new).map(Mutex::new);
        let ssh = asked.change.then(|| ssh(&written)).transpose()?;
        let (wants_terminal, options) = (written.terminal.is_some(), written.terminal.unwrap_or_default());
        let terminal = ibmi.as_ref().map(|ibmi| Terminal::new(ibmi.settings.clone(), options));
        let odbc = odbc.transpose()?.map(Source::new);
        Ok(Hosts { odbc, ibmi, job, ssh, terminal, wants_terminal, policy, ..Hosts::default() })
    }

    pub fn connected(&self) -> Result<&Arc<Source>> {
        self.ibmi.as_ref().context(NO_HOST)
    }

    pub fn ssh(&self) -> Result<&Ssh> {
        self.ssh.as_ref().context("this needs `serve --tools change`")
    }

    pub fn terminal(&self) -> Result<&Terminal> {
        self.terminal.as_ref().context(NO_HOST)
    }

    /// The one job of `execute_sql` and `execute_cl_command`.
    pub fn job(&self) -> Result<MutexGuard<'_, Job>> {
        Ok(self.job.as_ref().context(NO_HOST)?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

const NO_HOST: &str =
    "this needs an IBM i: set AS400_ADDRESS, AS400_USER and AS400_PASSWORD, and try `fieldguide doctor`";

/// A password goes only to the host of its own family of variables.
fn ibmi_sign_on(written: &Written, asked: Asked) -> Option<(String, [Option<String>; 2])> {
    let own = variable("AS400_ADDRESS").or(written.host.clone());
    let own = own.map(|host| (host, [variable("AS400_USER").or(written.user.clone()), secret("AS400_PASSWORD")]));
    own.or(variable("DB_HOST").filter(|_| asked.host).map(|host| (host, [variable("DB_USER"), secret("DB_PASS")])))
}

fn odbc_sign_on(written: &Written) -> Option<(String, [Option<String>; 2])> {
    let own = variable("FIELDGUIDE_ODBC").or(written.odbc.clone());
    let own = own.map(|text| (text, [variable("FIELDGUIDE_ODBC_USER"), secret("FIELDGUIDE_ODBC_PASSWORD")]));
    let driver = variable("ORACLE_DRIVER").unwrap_or(ORACLE.into());
    let oracle =
        |address| (format!("DRIVER={{{driver}}};DBQ={address}"), [variable("ORACLE_USER"), secret("ORACLE_PASSWORD")]);
    own.or(variable("ORACLE_CONNECTION_STRING").map(oracle))
}

fn ssh(written: &Written) -> Result<Ssh> {
    let (own, given) = (written.ssh.clone(), |name: &str| variable(&format!("FIELDGUIDE_SSH_{name}")));
    let port = given("PORT").map(|port| port.parse()).transpose().context("FIELDGUIDE_SSH_PORT must be a port")?;
    let settings = SshSettings {
        host: given("HOST").or(own.host),
        user: given("USER").or(own.user),
        key: given("KEY").map(PathBuf::from).or(own.key),
        port: port.or(own.port),
        ..own
    };
    Ok(Ssh::new(settings, audit_log(written)?))
}

fn audit_log(written: &Written) -> Result<PathBuf> {
    written.audit_log.clone().map_or_else(|| Ok(state()?.join("audit.log")), Ok)
}

fn state() -> Result<PathBuf> {
    let state = variable("FIELDGUIDE_STATE").map(PathBuf::from);
    let state = state.or_else(|| Some(dirs::data_local_dir()?.join("fieldguide")));
    state.context("there is no home folder for the audit log: set FIELDGUIDE_STATE")
}

/// The variables that would name an IBM i and an ODBC source, and that may be set for another program.
pub fn shared_variables() -> Result<[Option<&'static str>; 2]> {
    let written = written()?;
    let has_own =
        [ibmi_sign_on(&written, Asked::default()).is_some(), variable("FIELDGUIDE_ODBC").or(written.odbc).is_some()];
    let shared = |name, has_own: bool| variable(name).filter(|_| !has_own).map(|_| name);
    Ok([shared("DB_HOST", has_own[0]), shared("ORACLE_CONNECTION_STRING", has_own[1])])
}

fn written() -> Result<Written> {
    settings_path().map_or(Ok(Written::default()), |path| {
        read(&path).with_context(|| format!("cannot use your settings in {}", path.display()))
    })
}

pub fn settings_path() -> Option<PathBuf> {
    variable("FIELDGUIDE_SETTINGS")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::config_dir()?.join("fieldguide/settings.yaml")))
}

fn read(path: &PathBuf) -> Result<Written> {
    if variable("FIELDGUIDE_SETTINGS").is_none() && !path.exists() {
        return Ok(Written::default());
    }
    let written: Written = super::settings::yaml(&decode(&std::fs::read(path)?, None))?;
    ensure!(written.audit_log.as_ref().is_none_or(|log| log.is_absolute()), "audit_log must be a full path");
    let ca_file = written.terminal.as_ref().and_then(|terminal| terminal.ca_file.as_ref());
    ensure!(ca_file.is_none_or(|file| file.is_absolute()), "ca_file must be a full path");
    Ok(written)
}

fn variable(name: &str) -> Option<String> {
    secret(name).map(|value| value.trim().to_string()).filter(|value| !value.is_empty())
}

fn secret(name: &str) -> Option<String> {
    std::env::var(name).ok()
}

fn number(name: &str, default: usize) -> Result<usize> {
    let parse = |value: String| {
        value.parse().ok().filter(|number| *number > 0).with_context(|| format!("{name} must be a number above 0"))
    };
    variable(name).map_or(Ok(default), parse)
}

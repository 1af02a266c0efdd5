//! Where a database is and how to sign on. These come from the user, never from a repository.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{Limits, driver};
use crate::domain::Name;
use crate::guard::Policy;

/// Not `Debug`, since it holds a password.
#[derive(Clone)]
pub struct Settings {
    pub access: Access,
    pub user: String,
    pub password: String,
    pub policy: Policy,
    /// For a result that goes to an agent.
    pub limits: Limits,
    /// Connections for reading, at most.
    pub pool: usize,
    pub audit_log: Option<PathBuf>,
    /// The user's own folder for what lasts between runs.
    pub state: PathBuf,
}

#[derive(Clone)]
pub enum Access {
    IbmI {
        host: String,
        driver: Option<String>,
        libraries: Vec<Name>,
        tls: bool,
    },
    /// A connection string, with or without the user and the password.
    Odbc(String),
}

/// The most that a connection to an IBM i is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Uploads = 0,
    Commands = 1,
    Queries = 2,
}

impl Settings {
    pub(super) fn connection_string(&self, purpose: Use) -> Result<String> {
        let mut pairs: Vec<(String, String)> = match &self.access {
            Access::IbmI { host, driver, libraries, tls } => {
                ensure!(
                    !self.user.is_empty() && !self.password.is_empty(),
                    "a host is named, and no profile: set AS400_USER and AS400_PASSWORD"
                );
                for (what, value) in [("host", host), ("user", &self.user)] {
                    ensure!(
                        !value.contains([';', '{', '}', '=', ' ']),
                        "the {what} may not hold a blank or any of ; {{ }} ="
                    );
                }
                // The leading comma leaves the default schema to the library list.
                let list: String =
                    libraries.iter().map(|library| format!(",{library}")).chain([",*USRLIBL".into()]).collect();
                let (tls, purpose) = (u8::from(*tls).to_string(), (purpose as u8).to_string());
                let own = [
                    ("DRIVER", driver.as_deref().unwrap_or(driver::IBM)),
                    ("SYSTEM", host),
                    ("SSL", &tls),
                    ("CONNTYPE", &purpose),
                    ("DBQ", &list),
                ];
                let fixed = [
                    ("NAM", "1"),
                    ("XDYNAMIC", "0"),
                    ("CCSID", "1208"),
                    ("UNICODESQL", "1"),
                    ("CMT", "0"),
                    ("QUERYTIMEOUT", "0"),
                ];
                own.into_iter().chain(fixed).map(|(key, value)| (key.into(), value.into())).collect()
            }
            // Without this keyword PostgreSQL's driver holds a whole result in memory. ODBC has other drivers ignore it.
            Access::Odbc(text) => pairs(text).into_iter().chain([("USEDECLAREFETCH".into(), "1".into())]).collect(),
        };
        for (key, value) in
            [("UID", &self.user), ("PWD", &self.password)].into_iter().filter(|(_, value)| !value.is_empty())
        {
            pairs.retain(|(own, _)| own != key);
            pairs.push((key.into(), value.clone()));
        }
        let spell = |(key, value): (String, String)| {
            let value = if key == "DRIVER" { driver::resolve(&value)? } else { value };
            let needs_braces = value.contains([';', '{', '}', '+', '=', ' ']);
            Ok(if needs_braces {
                format!("{key}={{{}}};", value.replace('}', "}}"))
            } else {
                format!("{key}={value};")
            })
        };
        pairs.into_iter().map(spell).collect()
    }

    /// What must be in no message and no log, the longest first.
    pub(super) fn secrets(&self) -> Vec<String> {
        let mut secrets = vec![self.password.clone()];
        if let Access::Odbc(text) = &self.access {
            let is_secret = |key: &str| ["PWD", "PASS", "TOKEN", "SECRET"].iter().any(|word| key.contains(word));
            secrets.extend(
                pairs(text).into_iter().filter(|(key, _)| is_secret(key)).map(|(_, value)| value).chain([text.clone()]),
            );
        }
        secrets.retain(|secret| !secret.is_empty());
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        secrets
    }
}

/// Keys in upper case. Between braces a value may hold anything, with `}` doubled.
fn pairs(mut text: &str) -> Vec<(String, String)> {
    let mut pairs = Vec::new();
    while let Some((key, rest)) = text.split_once('=') {
        let (value, rest) = match rest.trim_start().strip_prefix('{') {
            Some(inner) => {
                let end = inner.replace("}}", "  ").find('}').unwrap_or(inner.len());
                (inner[..end].replace("}}", "}"), inner.get(end + 1..).unwrap_or_default())
            }
            None => rest.split_once(';').map_or((rest.trim().into(), ""), |(value, rest)| (value.trim().into(), rest)),
        };
        pairs.push((key.trim_matches([';', ' ']).to_uppercase(), value));
        text = rest;
    }
    pairs
}

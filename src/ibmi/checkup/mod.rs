//! Finds out what works on a host, and changes nothing there outside the QTEMP of its own jobs.
//!
//! `services` tries each view that is used, and `trials` does once what has not met a real IBM i.

mod services;
mod trials;

use std::path::Path;

use anyhow::{Result, ensure};

use super::audit::{Audit, Event};
use super::{Access, Source, driver};
pub use services::{Lack, services};
pub use trials::TRIALS;

/// The library that will be loaded, or the name that the driver manager is given.
pub fn driver(named: Option<&str>) -> Result<String> {
    let found = driver::resolve(named.unwrap_or(driver::IBM))?;
    let path = Path::new(&found);
    ensure!(!path.is_absolute() || path.exists(), "{found} is not there: correct driver in your own settings");
    Ok(found)
}

pub fn audit_log(source: &Source) -> Result<()> {
    Audit::new(&source.settings).record(Event { text: "(doctor)", outcome: "started", ..Event::default() })
}

/// One try, even after one that failed.
pub fn sign_on(source: &Source) -> Result<()> {
    source.allow_another_sign_on();
    let limits = source.settings.limits;
    match source.settings.access {
        Access::IbmI { .. } => source.read("VALUES (1)", &[], limits),
        // No query is valid in every dialect.
        Access::Odbc(_) => source.schema(Some("FGDOCTOR"), limits),
    }
    .map(drop)
}

/// Such as 7.5.
pub fn release(source: &Source) -> Result<String> {
    let rows = source.read("SELECT OS_VERSION, OS_RELEASE FROM SYSIBMADM.ENV_SYS_INFO", &[], source.settings.limits)?;
    Ok(rows.iter().map(|row| format!("{}.{}", row.get("OS_VERSION").trim(), row.get("OS_RELEASE").trim())).collect())
}

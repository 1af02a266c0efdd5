//! Finds a driver's library. The driver manager that is built in reads neither `Driver64`, which
//! IBM's driver registers with, nor a path that is relative.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub const IBM: &str = "IBM i Access ODBC Driver";
/// Stands for any of Oracle's, which put their version or their folder in their names.
pub const ORACLE: &str = "Oracle";

/// What to put after `DRIVER=`. `wanted` is a registered name or a library's path.
pub fn resolve(wanted: &str) -> Result<String> {
    if Path::new(wanted).is_absolute() {
        return Ok(wanted.into());
    }
    let drivers = odbc_api::environment()?.drivers()?;
    let exact = drivers.iter().find(|driver| driver.description.eq_ignore_ascii_case(wanted));
    let oracles = drivers.iter().filter(|driver| wanted == ORACLE && driver.description.starts_with(ORACLE));
    let driver = exact.or(oracles.max_by_key(|driver| &driver.description)).with_context(|| {
        let remedy =
            if wanted == IBM { "install the ODBC package of IBM i Access Client Solutions" } else { "install it" };
        format!("no ODBC driver is registered as \"{wanted}\": {remedy}, or name its library in your own settings")
    })?;
    let value =
        |key: &str| driver.attributes.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, value)| value);
    let library = value("Driver64").or(value("Driver")).filter(|_| !cfg!(windows));
    let folders =
        [format!("/usr/lib/{}-linux-gnu/odbc", std::env::consts::ARCH), "/usr/lib64".into(), "/usr/lib/odbc".into()];
    let found = folders
        .iter()
        .filter_map(|folder| library.map(|library| PathBuf::from(folder).join(library)))
        .find(|path| path.exists());
    Ok(found.map_or(driver.description.clone(), |path| path.display().to_string()))
}

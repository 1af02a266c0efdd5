//! A few failed sign-ons disable a profile. So one that failed is not tried again, by this process
//! or by the next, until the password is another or the user asks.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use xxhash_rust::xxh3::xxh3_64;

use super::connection::Connection;
use super::settings::Use;
use super::{Access, Settings};

/// The right to try one sign-on, over ODBC or at a terminal.
pub struct Turn {
    marker: PathBuf,
    _lock: fs::File,
}

impl Turn {
    pub fn take(settings: &Settings) -> Result<Turn> {
        let (marker, _lock) = (marker(settings), lock(settings)?);
        if marker.exists() {
            bail!(
                "the last sign-on with this password failed, and more tries could disable the profile: correct it. To try once more, run `fieldguide doctor` for an IBM i, or delete {}",
                marker.display()
            );
        }
        Ok(Turn { marker, _lock })
    }

    pub fn fail(&self) -> Result<()> {
        fs::write(&self.marker, "").with_context(|| format!("{} cannot be written", self.marker.display()))
    }

    pub fn succeed(self) {
        _ = fs::remove_file(&self.marker);
    }
}

pub fn connect(settings: &Settings, purpose: Use) -> Result<Connection> {
    let text = settings.connection_string(purpose)?;
    let turn = Turn::take(settings)?;
    let failure = match Connection::open(text, matches!(settings.access, Access::Odbc(_))) {
        Ok(connection) => return Ok(connection),
        Err(failure) => failure,
    };
    // Some drivers give a refusal the state of a network fault. The text may stop a retry, and never starts one.
    let lower = failure.message.to_lowercase();
    if failure.state.starts_with("28")
        || ["password", "authentication", "cwbsy"].iter().any(|word| lower.contains(word))
    {
        turn.fail().context("the sign-on failed")?;
        // IBM's text gives away the length of the password.
        let code = failure
            .message
            .split(|c: char| !c.is_alphanumeric())
            .find(|word| word.starts_with("CWB"))
            .unwrap_or(&failure.state);
        bail!("the sign-on failed ({code}): check the user and the password. It is not tried again");
    }
    Err(failure).context("cannot connect")
}

pub fn allow_another_try(settings: &Settings) {
    _ = fs::remove_file(marker(settings));
}

/// 16 bits tell one try from the next, and are too few to give a password away.
fn marker(settings: &Settings) -> PathBuf {
    let (Access::IbmI { host: place, .. } | Access::Odbc(place)) = &settings.access;
    let tried = xxh3_64(format!("{place}\0{}\0{}", settings.user, settings.password).as_bytes()) as u16;
    settings.state.join(format!("failed-sign-on-{tried:04x}"))
}

/// Sign-ons take turns, in this process and among others, so that a pool fails once and not once for each connection.
fn lock(settings: &Settings) -> Result<fs::File> {
    let locked =
        fs::create_dir_all(&settings.state).and_then(|()| fs::File::create(settings.state.join("sign-on.lock")));
    locked
        .and_then(|file| file.lock().map(|()| file))
        .with_context(|| format!("cannot write in {}", settings.state.display()))
}

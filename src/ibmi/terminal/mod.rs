//! A 5250 terminal (RFC 1205) for an agent, and its mirror for a person.
//!
//! An [`Emulator`] does no I/O: `telnet` cuts bytes into records, `stream` parses them, `display` applies them, and
//! `input` answers. `link` runs one over TLS. Only a [`Screen`] leaves this module, and it holds nothing hidden.

mod ccsid;
mod display;
mod emulator;
mod field;
mod input;
mod link;
mod mirror;
mod screen;
mod session;
mod stream;
mod telnet;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use ccsid::Ccsid;
pub use emulator::Emulator;
pub use input::{Entry, Key, Keys};
pub use screen::{Position, Screen};
pub use session::Terminal;

/// `terminal` in the user's own settings.
#[derive(Clone, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub port: u16,
    /// Authorities to trust beside the system's.
    pub ca_file: Option<PathBuf>,
    pub ccsid: u16,
    /// Whether the host may use 27x132 as well as 24x80.
    pub wide: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { port: 992, ca_file: None, ccsid: 37, wide: true }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

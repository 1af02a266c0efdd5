//! The one terminal of a server, and the rules for what may be typed on it.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::link::{Link, State};
use super::mirror::Mirror;
use super::{Entry, Key, Keys, Options, Position, Screen, lock};
use crate::ibmi::audit::{Audit, Event};
use crate::ibmi::sign_on::Turn;
use crate::ibmi::{Access, Settings};

const NOT_OPEN: &str = "no terminal is open: call open_terminal";

pub struct Terminal {
    settings: Settings,
    options: Options,
    audit: Audit,
    session: Mutex<Option<Session>>,
    /// Outlasts a session, so that a person opens one page once.
    mirror: Mutex<Option<Mirror>>,
}

struct Session {
    link: Arc<Link>,
    /// The signature of the host's first screen, until a key is sent.
    first: Option<String>,
    /// The fields for the user and the password on that screen.
    sign_on_fields: Option<[Position; 2]>,
    signed_on: bool,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.link.state().end("the terminal was closed");
    }
}

impl Terminal {
    pub fn new(settings: Settings, options: Options) -> Terminal {
        Terminal {
            audit: Audit::new(&settings),
            settings,
            options,
            session: Mutex::default(),
            mirror: Mutex::default(),
        }
    }

    /// Connects, unless it is connected. Gives the address of the mirror too.
    pub fn open(&self) -> Result<(Screen, String)> {
        let (Access::IbmI { host, .. } | Access::Odbc(host)) = &self.settings.access;
        let (mut session, mut mirror) = (lock(&self.session), lock(&self.mirror));
        let mirror = match &mut *mirror {
            Some(mirror) => mirror,
            none => none.insert(Mirror::start().context("cannot start the mirror")?),
        };
        let session = match session.take().filter(|session| session.link.state().ended.is_none()) {
            Some(open) => session.insert(open),
            None => session.insert(self.audited("terminal: open", &[], || self.connect(host))?),
        };
        mirror.follow(session.link.clone());
        Ok((session.link.state().emulator.screen(), mirror.address.clone()))
    }

    /// Waits so long for the keyboard to be free, on a screen other than `unlike`.
    pub fn read(&self, wait: Duration, unlike: Option<&str>) -> Result<Screen> {
        let link = lock(&self.session).as_ref().context(NOT_OPEN)?.link.clone();
        link.wait(wait, |emulator| emulator.display.is_ready() && unlike != Some(&emulator.screen().signature))?;
        Ok(link.state().emulator.screen())
    }

    pub fn sign_on(&self) -> Result<Screen> {
        let mut session = lock(&self.session);
        let session = session.as_mut().context(NOT_OPEN)?;
        let Settings { user, password, .. } = &self.settings;
        self.audited(&format!("terminal: sign on as {user}"), &[], || {
            ensure!(!user.is_empty() && !password.trim().is_empty(), "set AS400_USER and AS400_PASSWORD");
            let turn = Turn::take(&self.settings)?;
            let mut state = session.link.state();
            state.check()?;
            ensure!(
                session.first == Some(state.emulator.screen().signature),
                "the password goes only to the host's first screen: to sign on again, close the terminal and open it"
            );
            let places = session.sign_on_fields.context("the first screen has no fields for a user and a password")?;
            let entries = places.into_iter().zip([user, password]).map(|(at, text)| Entry { at, text: text.clone() });
            let keys = Keys { entries: entries.collect(), cursor: None, key: Some(Key::Enter) };
            // The cause could tell something of the password.
            let bytes = (state.emulator.enter_unseen(&keys, password))
                .map_err(|_| anyhow!("the sign-on screen does not take this user and password: check them and the CCSID"))?;
            // It counts as failed until the host shows otherwise.
            turn.fail()?;
            session.first = None;
            let screen = self.exchange(&session.link, state, &bytes).context("the sign-on is not tried again")?;
            ensure!(
                sign_on_fields(&screen) != Some(places),
                "the sign-on failed: check the user and the password. It is not tried again. read_screen shows the host's reason"
            );
            turn.succeed();
            session.signed_on = true;
            Ok(screen)
        })
    }

    /// Types and presses, if the screen still has this signature.
    pub fn send(&self, signature: &str, keys: &Keys) -> Result<Screen> {
        let mut session = lock(&self.session);
        let session = session.as_mut().context(NOT_OPEN)?;
        let mut state = session.link.state();
        let is_visible = |entry: &Entry| state.emulator.display.is_visible_field(entry.at);
        let (screen, all_visible) = (state.emulator.screen(), keys.entries.iter().all(is_visible));
        let is_expected = screen.signature == signature.trim();
        // On another screen, a value meant for a hidden field may meet a visible one.
        let logged = |entry: &Entry| {
            format!("{}: {}", entry.at, if is_expected && is_visible(entry) { &entry.text } else { "[hidden]" })
        };
        let values: Vec<String> = keys.entries.iter().map(logged).collect();
        let key = keys.key.map_or("no key".into(), |key| key.to_string());
        let cursor = keys.cursor.map(|at| format!(" at {at}")).unwrap_or_default();
        let link = &session.link;
        self.audited(&format!("terminal: {key}{cursor} on screen {}", screen.signature), &values, || {
            state.check()?;
            ensure!(is_expected, "the screen has another signature, so nothing was typed: call read_screen");
            // Else an agent could try passwords, and disable a profile.
            let is_sign_on = session.sign_on_fields.is_some() && sign_on_fields(&screen) == session.sign_on_fields;
            ensure!(!is_sign_on && (session.signed_on || all_visible), "only sign_on types on a sign-on screen");
            let bytes = state.emulator.enter(keys).context("nothing was typed")?;
            session.first = None;
            if bytes.is_empty() { Ok(state.emulator.screen()) } else { self.exchange(link, state, &bytes) }
        })
    }

    pub fn close(&self) -> Result<()> {
        drop(lock(&self.session).take().context(NOT_OPEN)?);
        self.audit.record(Event { text: "terminal: close", outcome: "ok", ..Event::default() })
    }

    fn connect(&self, host: &str) -> Result<Session> {
        let limit = self.settings.limits.time;
        let link = Link::open(host, &self.options, limit)?;
        let mut session = Session { link, first: None, sign_on_fields: None, signed_on: false };
        let has_screen = session.link.wait(limit, |emulator| emulator.display.is_ready())?;
        ensure!(has_screen, "{host} sent no screen in {limit:?}: is port {} for 5250?", self.options.port);
        let screen = session.link.state().emulator.screen();
        (session.sign_on_fields, session.first) = (sign_on_fields(&screen), Some(screen.signature));
        Ok(session)
    }

    /// Sends a key, and waits for the screen that answers it.
    fn exchange(&self, link: &Link, mut state: MutexGuard<State>, bytes: &[u8]) -> Result<Screen> {
        let (writes, limit) = (state.emulator.writes, self.settings.limits.time);
        state.send(bytes)?;
        drop(state);
        ensure!(
            link.wait(limit, |emulator| emulator.writes > writes && emulator.display.is_ready())?,
            "the key was sent, and the host has not answered in {limit:?}. Do not send it again: wait with read_screen"
        );
        Ok(link.state().emulator.screen())
    }

    fn audited<T>(&self, text: &str, values: &[String], act: impl FnOnce() -> Result<T>) -> Result<T> {
        self.audit.record(Event { text, values, outcome: "asked", ..Event::default() })?;
        let result = act();
        let outcome = result.as_ref().map_or_else(|error| format!("{error:#}"), |_| "ok".into());
        self.audit.record(Event { text, outcome: &outcome, ..Event::default() })?;
        result
    }
}

/// A sign-on screen starts with a visible field and a hidden one. A host that skips it may show a program's hidden field.
fn sign_on_fields(screen: &Screen) -> Option<[Position; 2]> {
    let [user, password] = screen.fields.first_chunk()?;
    (user.value.is_some() && password.value.is_none()).then_some([user.at, password.at])
}

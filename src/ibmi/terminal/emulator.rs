//! The whole terminal without a connection: bytes from the host in, bytes for the host out.

use std::collections::VecDeque;

use anyhow::{Context, Result, ensure};

use super::display::Display;
use super::input::{NO_OPERATION, PUT_GET, query_reply, record};
use super::stream::{self, Command, ESCAPE, RESTORE};
use super::telnet::{Event, Telnet};
use super::{Ccsid, Keys, Screen};

const INVITE: u8 = 0x01;
const CANCEL_INVITE: u8 = 0x0A;
const MESSAGE_LIGHT_ON: u8 = 0x0B;
const MESSAGE_LIGHT_OFF: u8 = 0x0C;

/// The host never says when it is done with a saved screen.
const SAVED_SCREENS: usize = 1000;
/// The host waits for each answer, so it has no reason to ask for much at once.
const ANSWER_BYTES: usize = 1 << 20;

pub struct Emulator {
    ccsid: Ccsid,
    wide: bool,
    telnet: Telnet,
    pub(super) display: Display,
    /// The host keeps only their numbers.
    saved: VecDeque<(u32, Display)>,
    message_waiting: bool,
    /// How many records have had commands.
    pub(super) writes: u64,
    /// Blanked if the host should show it.
    secret: Option<String>,
}

impl Emulator {
    pub fn new(ccsid: Ccsid, wide: bool) -> Emulator {
        let (telnet, display, saved) = (Telnet::new(&ccsid, wide), Display::new(false), VecDeque::new());
        Emulator { ccsid, wide, telnet, display, saved, message_waiting: false, writes: 0, secret: None }
    }

    /// Takes any bytes, cut anywhere, and gives the answer.
    pub fn receive(&mut self, bytes: &[u8]) -> Result<Vec<u8>> {
        let mut answer = Vec::new();
        for &byte in bytes {
            match self.telnet.take(byte)? {
                Some(Event::Answer(bytes)) => answer.extend(bytes),
                Some(Event::Record(bytes)) if !bytes.is_empty() => {
                    // A write that fails midway may have left text unmarked.
                    self.apply(&bytes, &mut answer).inspect_err(|_| self.display.mark_hidden())?;
                }
                _ => {}
            }
        }
        Ok(answer)
    }

    /// Does all of it or nothing, and gives the bytes for the host.
    pub fn enter(&mut self, keys: &Keys) -> Result<Vec<u8>> {
        let mut display = self.display.clone();
        let bytes = display.enter(keys, &self.ccsid)?;
        self.display = display;
        keys.entries.iter().for_each(|entry| self.note_public(&entry.text));
        Ok(bytes)
    }

    /// The password is typed on a copy, so no later write can bring it to light.
    pub(super) fn enter_unseen(&mut self, keys: &Keys, password: &str) -> Result<Vec<u8>> {
        let bytes = self.display.clone().enter(keys, &self.ccsid)?;
        let shown = self.screen().rows.concat();
        (self.display.read, self.display.locked, self.display.error) = (None, true, None);
        self.secret = Some(password.trim_end().into());
        self.note_public(&shown);
        // Such as a user whose name is the password.
        let named = keys.entries.iter().filter(|entry| self.display.is_visible_field(entry.at));
        self.note_public(&named.map(|entry| entry.text.as_str()).collect::<String>());
        Ok(bytes)
    }

    /// To blank what the agent has typed or seen would tell it that this is the password.
    fn note_public(&mut self, text: &str) {
        self.secret.take_if(|secret| text.to_lowercase().contains(&secret.to_lowercase()));
    }

    pub fn screen(&self) -> Screen {
        Screen { message_waiting: self.message_waiting, ..self.display.screen(&self.ccsid, self.secret.as_deref()) }
    }

    fn apply(&mut self, bytes: &[u8], answer: &mut Vec<u8>) -> Result<()> {
        let stream::Record { opcode, commands } = stream::parse(bytes)?;
        self.writes += u64::from(!commands.is_empty());
        match opcode {
            INVITE => self.display.locked = false,
            CANCEL_INVITE => {
                self.display.locked = true;
                answer.extend(record(0, CANCEL_INVITE, &[]));
            }
            MESSAGE_LIGHT_ON | MESSAGE_LIGHT_OFF => self.message_waiting = opcode == MESSAGE_LIGHT_ON,
            _ => {}
        }
        for command in commands {
            answer.extend(self.obey(command, opcode)?.unwrap_or_default());
            ensure!(answer.len() <= ANSWER_BYTES, "it asks for too many answers at once");
        }
        Ok(())
    }

    fn obey(&mut self, command: Command, opcode: u8) -> Result<Option<Vec<u8>>> {
        let display = &mut self.display;
        match command {
            Command::Clear { wide } => *display = Display::new(wide),
            Command::ClearFields => display.clear_fields(),
            Command::Write { control, orders } => {
                display.write(control, &orders)?;
                self.message_waiting = control[1] & 0x01 != 0 || self.message_waiting && control[1] & 0x02 == 0;
            }
            Command::WriteError(orders) => display.write_error(&orders)?,
            Command::Roll { down, lines, top, bottom } => display.roll(down, lines, top, bottom)?,
            Command::Read { control, form } => {
                display.prepare(control[0]);
                (display.read, display.locked) = (Some(form), false);
            }
            Command::ReadNow(form) => return Ok(Some(record(0, PUT_GET, &display.answer(0, Some(form))))),
            Command::ReadScreen { by_rows } => return Ok(Some(record(0, NO_OPERATION, &display.image(by_rows)))),
            Command::Query => return Ok(Some(record(0, NO_OPERATION, &query_reply(self.wide)))),
            Command::Save => {
                let number = self.saved.front().map_or(0, |(last, _)| last.wrapping_add(1));
                self.saved.push_front((number, display.clone()));
                self.saved.truncate(SAVED_SCREENS);
                return Ok(Some(record(0, opcode, &[&[ESCAPE, RESTORE][..], &number.to_be_bytes()].concat())));
            }
            Command::Restore(number) => {
                let saved = self.saved.iter().find(|(own, _)| *own == number);
                *display = saved.context("it restores a screen that is not among the saved ones")?.1.clone();
            }
        }
        Ok(None)
    }
}

//! Telnet: agrees on options, and cuts the bytes into records.

use std::collections::BTreeSet;
use std::mem::take;

use anyhow::{Result, ensure};

use super::Ccsid;

const IAC: u8 = 0xFF;
const DONT: u8 = 0xFE;
const DO: u8 = 0xFD;
const WONT: u8 = 0xFC;
const WILL: u8 = 0xFB;
const BEGIN: u8 = 0xFA;
const END: u8 = 0xF0;
const END_OF_RECORD: u8 = 0xEF;

const BINARY: u8 = 0;
const NO_GO_AHEAD: u8 = 3;
const TIMING_MARK: u8 = 6;
const TERMINAL_TYPE: u8 = 24;
const RECORDS: u8 = 25;
const ENVIRONMENT: u8 = 39;

const IS: u8 = 0;
const SEND: u8 = 1;

pub struct Telnet {
    terminal_type: &'static str,
    environment: String,
    /// What the host asked for and got, so that asking again starts no loop.
    agreed: BTreeSet<(u8, u8)>,
    state: State,
    record: Vec<u8>,
    /// Between `BEGIN` and `END`.
    question: Option<Vec<u8>>,
}

#[derive(Default)]
enum State {
    #[default]
    Data,
    Command,
    Option(u8),
}

pub enum Event {
    Answer(Vec<u8>),
    Record(Vec<u8>),
}

impl Telnet {
    pub fn new(ccsid: &Ccsid, wide: bool) -> Telnet {
        let Ccsid { number, keyboard, character_set, .. } = ccsid;
        Telnet {
            terminal_type: if wide { "IBM-3477-FC" } else { "IBM-3179-2" },
            // RFC 4777. 3 starts a name and 1 its value.
            environment: format!("\x03KBDTYPE\x01{keyboard}\x03CODEPAGE\x01{number}\x03CHARSET\x01{character_set}"),
            agreed: BTreeSet::new(),
            state: State::Data,
            record: Vec::new(),
            question: None,
        }
    }

    pub fn take(&mut self, byte: u8) -> Result<Option<Event>> {
        match (take(&mut self.state), byte) {
            (State::Data, IAC) => self.state = State::Command,
            (State::Data, _) | (State::Command, IAC) => {
                let held = self.question.as_mut().unwrap_or(&mut self.record);
                ensure!(held.len() < usize::from(u16::MAX), "a record is longer than 65,535 bytes");
                held.push(byte);
            }
            (State::Command, WILL..=DONT) => self.state = State::Option(byte),
            (State::Command, BEGIN) => self.question = Some(Vec::new()),
            (State::Command, END) => return Ok(self.question.take().and_then(|question| self.answer(&question))),
            (State::Command, END_OF_RECORD) => return Ok(Some(Event::Record(take(&mut self.record)))),
            (State::Command, _) => {}
            (State::Option(verb), option) => {
                return Ok(self.agree(verb, option).map(|verb| Event::Answer(vec![IAC, verb, option])));
            }
        }
        Ok(None)
    }

    fn agree(&mut self, verb: u8, option: u8) -> Option<u8> {
        match (verb, option) {
            // The host's check that we are still there.
            (DO, TIMING_MARK) => Some(WILL),
            (DO, BINARY | NO_GO_AHEAD | RECORDS | TERMINAL_TYPE | ENVIRONMENT) => {
                self.agreed.insert((DO, option)).then_some(WILL)
            }
            (WILL, BINARY | NO_GO_AHEAD | RECORDS) => self.agreed.insert((WILL, option)).then_some(DO),
            (DO, _) => Some(WONT),
            (WILL, _) => Some(DONT),
            (DONT, _) => self.agreed.remove(&(DO, option)).then_some(WONT),
            _ => self.agreed.remove(&(WILL, option)).then_some(DONT),
        }
    }

    fn answer(&self, question: &[u8]) -> Option<Event> {
        let (option, text) = match question {
            [TERMINAL_TYPE, SEND, ..] => (TERMINAL_TYPE, self.terminal_type),
            [ENVIRONMENT, SEND, ..] => (ENVIRONMENT, self.environment.as_str()),
            _ => return None,
        };
        Some(Event::Answer([&[IAC, BEGIN, option, IS], text.as_bytes(), &[IAC, END]].concat()))
    }
}

pub fn frame(record: &[u8]) -> Vec<u8> {
    let doubled = record.iter().flat_map(|&byte| std::iter::repeat_n(byte, if byte == IAC { 2 } else { 1 }));
    doubled.chain([IAC, END_OF_RECORD]).collect()
}

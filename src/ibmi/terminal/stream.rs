//! Parses one record of the 5250 data stream. Any bytes give commands or an error.

use anyhow::{Context, Result, bail, ensure};

pub const ESCAPE: u8 = 0x04;
pub const RESTORE: u8 = 0x12;
pub const SET_ADDRESS: u8 = 0x11;
pub const RECORD_TYPE: [u8; 2] = [0x12, 0xA0];

#[derive(Debug)]
pub struct Record<'a> {
    pub opcode: u8,
    pub commands: Vec<Command<'a>>,
}

#[derive(Debug)]
pub enum Command<'a> {
    Clear {
        wide: bool,
    },
    ClearFields,
    Write {
        control: [u8; 2],
        orders: Vec<Order<'a>>,
    },
    WriteError(Vec<Order<'a>>),
    Roll {
        down: bool,
        lines: usize,
        top: usize,
        bottom: usize,
    },
    /// To be answered when a key is pressed.
    Read {
        control: [u8; 2],
        form: Form,
    },
    ReadNow(Form),
    ReadScreen {
        by_rows: bool,
    },
    Save,
    /// With the number that we gave in answer to `Save`.
    Restore(u32),
    Query,
}

/// Which fields the host wants, and how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    All,
    Modified,
    ModifiedWithNulls,
}

/// A row and a column, from 1, not yet checked against the screen's size.
pub type Address = [u8; 2];

#[derive(Debug)]
pub enum Order<'a> {
    Data(&'a [u8]),
    Header(&'a [u8]),
    Address(Address),
    Cursor(Address),
    Repeat(Address, u8),
    /// Without a format word it is output only.
    Field {
        format: Option<[u8; 2]>,
        attribute: u8,
        length: usize,
    },
}

pub fn is_attribute(byte: u8) -> bool {
    byte & 0xE0 == 0x20
}

pub fn parse(bytes: &[u8]) -> Result<Record<'_>> {
    let mut rest = Bytes(bytes);
    let (length, kind, _flow) = (rest.number()?, rest.take()?, rest.take::<2>()?);
    ensure!(kind == RECORD_TYPE, "it is not a 5250 record");
    ensure!(length == bytes.len(), "a record of {} bytes says that it has {length}", bytes.len());
    let [_, _, opcode] = Bytes(rest.counted::<1>()?).take()?;
    let mut commands = Vec::new();
    while !rest.0.is_empty() {
        let [escape, code] = rest.take()?;
        ensure!(escape == ESCAPE, "byte {escape:02X} stands where a command should start");
        commands.extend(command(code, &mut rest)?);
    }
    Ok(Record { opcode, commands })
}

fn command<'a>(code: u8, rest: &mut Bytes<'a>) -> Result<Option<Command<'a>>> {
    Ok(Some(match code {
        0x40 => Command::Clear { wide: false },
        0x20 => rest.take::<1>().map(|_| Command::Clear { wide: true })?,
        0x50 => Command::ClearFields,
        0x11 => Command::Write { control: rest.take()?, orders: orders(rest)? },
        0x21 => Command::WriteError(orders(rest)?),
        // In a window, whose columns come first.
        0x22 => Command::WriteError(rest.take::<2>().and_then(|_| orders(rest))?),
        0x23 => {
            let [how, top, bottom] = rest.take()?.map(usize::from);
            Command::Roll { down: how & 0x80 != 0, lines: how & 0x1F, top, bottom }
        }
        0x42 => Command::Read { control: rest.take()?, form: Form::All },
        0x52 => Command::Read { control: rest.take()?, form: Form::Modified },
        0x82 => Command::Read { control: rest.take()?, form: Form::ModifiedWithNulls },
        0x72 => Command::ReadNow(Form::All),
        0x83 => Command::ReadNow(Form::ModifiedWithNulls),
        0x62 | 0x66 | 0x6A => Command::ReadScreen { by_rows: false },
        0x64 | 0x68 | 0x6C => Command::ReadScreen { by_rows: true },
        0x02 => Command::Save,
        // Asked for a part, we save it all.
        0x03 => rest.take::<5>().map(|_| Command::Save)?,
        RESTORE => Command::Restore(u32::from_be_bytes(rest.take()?)),
        0x13 => return Ok(None),
        0xF3 => {
            let mut is_query = false;
            while rest.0.first().is_some_and(|byte| *byte != ESCAPE) {
                is_query |= rest.counted::<2>()?.starts_with(&[0xD9, 0x70]);
            }
            return Ok(is_query.then_some(Command::Query));
        }
        _ => bail!("command {code:02X} is unknown"),
    }))
}

fn orders<'a>(rest: &mut Bytes<'a>) -> Result<Vec<Order<'a>>> {
    let mut orders = Vec::new();
    while rest.0.first().is_some_and(|byte| *byte != ESCAPE) {
        let code = rest.slice(1)?;
        orders.push(match code {
            [0x01] => Order::Header(rest.take().and_then(|[length]| rest.slice(length.into()))?),
            [0x02] => Order::Repeat(rest.take()?, rest.take::<1>()?[0]),
            [0x03] => {
                // It lists the planes to erase. We keep only that of the characters.
                let (to, planes) = (rest.take()?, rest.counted::<1>()?);
                if !planes.iter().any(|plane| matches!(plane, 0x00 | 0xFF)) {
                    continue;
                }
                Order::Repeat(to, 0)
            }
            [0x10] => Order::Data(rest.number().and_then(|length| rest.slice(length))?),
            [SET_ADDRESS] => Order::Address(rest.take()?),
            [0x13 | 0x14] => Order::Cursor(rest.take()?),
            [0x1D] => field(rest)?,
            // Extended attributes, and the windows and menus of graphical terminals. Our Query reply offers neither.
            [0x12] => {
                rest.take::<2>()?;
                continue;
            }
            [0x15] => {
                rest.counted::<2>()?;
                continue;
            }
            _ => Order::Data(code),
        });
    }
    Ok(orders)
}

fn field<'a>(rest: &mut Bytes<'a>) -> Result<Order<'a>> {
    // Control words follow the format word.
    let mut format = None;
    while rest.0.first().is_some_and(|byte| !is_attribute(*byte)) {
        format.get_or_insert(rest.take()?);
    }
    let [attribute] = rest.take()?;
    Ok(Order::Field { format, attribute, length: rest.number()? })
}

struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn slice(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).context("a record ends too soon")
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.slice(N)?.try_into()?)
    }

    fn number(&mut self) -> Result<usize> {
        Ok(u16::from_be_bytes(self.take()?).into())
    }

    /// What follows a length of `N` bytes that counts itself.
    fn counted<const N: usize>(&mut self) -> Result<&'a [u8]> {
        let length = self.take::<N>()?.iter().fold(0, |length, byte| length << 8 | usize::from(*byte));
        self.slice(length.checked_sub(N).context("a length is too small")?)
    }
}

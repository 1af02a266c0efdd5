//! What a query gave, all of it as text, and how much of it may be fetched.

use std::time::Duration;

use odbc_api::buffers::Indicator;
use odbc_api::parameter::{VarCell, VarCharSliceMut, WideText};
use odbc_api::{Cursor, CursorRow, ResultSetMetadata};

use crate::domain::counted;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub rows: usize,
    /// Of all the values together.
    pub bytes: usize,
    /// Of one value.
    pub value_bytes: usize,
    pub time: Duration,
}

#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub columns: Vec<String>,
    /// `None` is NULL. Blanks at the end of a value are gone.
    pub values: Vec<Vec<Option<String>>>,
    /// Which limit left something out. Whoever shows the rows must show this.
    pub cut: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    columns: &'a [String],
    pub values: &'a [Option<String>],
}

impl Limits {
    /// For listings and source, which go to disk or into our own reasoning and not to an agent.
    pub const WHOLE: Limits =
        Limits { rows: 5_000_000, bytes: 1 << 30, value_bytes: 1 << 16, time: Duration::from_secs(600) };
}

impl Rows {
    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> {
        self.values.iter().map(|values| Row { columns: &self.columns, values })
    }

    /// For a caller that would draw a wrong conclusion from a part.
    pub fn whole(self) -> anyhow::Result<Rows> {
        self.cut.as_ref().map_or(Ok(()), |cut| Err(anyhow::anyhow!("the result is too large: {cut}")))?;
        Ok(self)
    }

    pub(super) fn describe(result: &mut impl ResultSetMetadata) -> Result<Rows, odbc_api::Error> {
        Ok(Rows { columns: result.column_names()?.collect::<Result<_, _>>()?, ..Rows::default() })
    }

    /// Dropping the cursor stops the database from sending the rest.
    pub(super) fn fetch(
        mut cursor: impl Cursor,
        limits: Limits,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Rows, odbc_api::Error> {
        let (mut rows, mut bytes, mut buffer) = (Rows::describe(&mut cursor)?, 0, Buffer::new(limits.value_bytes));
        while let Some(mut row) = cursor.next_row()?.filter(|_| !is_cancelled()) {
            if rows.values.len() == limits.rows || bytes >= limits.bytes {
                let size = if bytes >= limits.bytes {
                    format!(", at the limit of {} bytes", limits.bytes)
                } else {
                    String::new()
                };
                let earlier = rows.cut.take().map(|cut| format!("; {cut}")).unwrap_or_default();
                rows.cut =
                    Some(format!("cut after {}{size}, and there are more{earlier}", counted(rows.values.len(), "row")));
                break;
            }
            let mut values = Vec::new();
            for column in 1..=rows.columns.len() as u16 {
                let (value, is_whole) = buffer.read(&mut row, column)?;
                if !is_whole {
                    rows.cut = Some(format!("values longer than {} bytes are cut", limits.value_bytes));
                }
                bytes += value.as_ref().map_or(0, String::len) + 1;
                values.push(value);
            }
            rows.values.push(values);
        }
        Ok(rows)
    }
}

impl<'a> Row<'a> {
    /// Empty for NULL, and for a column that the result lacks.
    pub fn get(&self, column: &str) -> &'a str {
        let at = self.columns.iter().position(|own| own.eq_ignore_ascii_case(column));
        at.and_then(|at| self.values[at].as_deref()).unwrap_or_default()
    }
}

/// Drivers give UTF-8 through the narrow calls, except on Windows.
enum Buffer {
    Narrow(Vec<u8>),
    Wide(Vec<u16>),
}

impl Buffer {
    fn new(size: usize) -> Buffer {
        if cfg!(windows) { Buffer::Wide(vec![0; size + 1]) } else { Buffer::Narrow(vec![0; size + 1]) }
    }

    /// Also whether it is whole.
    fn read(&mut self, row: &mut CursorRow, column: u16) -> Result<(Option<String>, bool), odbc_api::Error> {
        let trimmed = |text: &str| text.trim_end_matches([' ', '\0']).to_string();
        match self {
            Buffer::Narrow(buffer) => {
                let mut value = VarCharSliceMut::from_buffer(buffer, Indicator::Null);
                row.get_data(column, &mut value)?;
                Ok((value.as_bytes().map(|bytes| trimmed(&String::from_utf8_lossy(bytes))), value.is_complete()))
            }
            Buffer::Wide(buffer) => {
                let mut value = VarCell::<&mut [u16], WideText>::from_buffer(buffer, Indicator::Null);
                row.get_data(column, &mut value)?;
                Ok((value.as_slice().map(|units| trimmed(&String::from_utf16_lossy(units))), value.is_complete()))
            }
        }
    }
}

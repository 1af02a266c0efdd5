//! The one statement that writes rows: lines of source, into a file in QTEMP.

use super::{Overrides, Refusal, require};
use crate::domain::Name;

#[derive(Clone, Debug)]
pub struct Upload(String);

impl Upload {
    /// Takes a sequence number and a text for each line. The file must be overridden to a member in QTEMP.
    pub fn new(file: Name, lines: usize, overrides: &Overrides) -> Result<Upload, Refusal> {
        let file = super::name(file.as_str())?;
        require(overrides.stays_in_qtemp(file), || format!("{file} is not overridden to a member in QTEMP"))?;
        let rows = vec!["(CAST(? AS NUMERIC(6,2)), 0, ?)"; lines].join(", ");
        Ok(Upload(format!("INSERT INTO QTEMP.\"{file}\" (SRCSEQ, SRCDAT, SRCDTA) VALUES {rows}")))
    }

    pub fn text(&self) -> &str {
        &self.0
    }
}

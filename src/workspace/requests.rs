//! How much one request may hold.

use anyhow::{Result, ensure};

#[derive(Clone, Copy)]
pub struct Limit {
    what: &'static str,
    pub bytes: usize,
}

impl Limit {
    /// Standard input, or a file that is named in its place.
    pub const INPUT: Limit = Limit { what: "the input", bytes: 16 << 20 };
    /// Below the 16 MB at which the transport refuses a message without saying why.
    pub const ARGUMENTS: Limit = Limit { what: "a tool call", bytes: 4 << 20 };
    /// With its citations. An "only" may name thousands of programs.
    pub const CLAIM: Limit = Limit { what: "a claim", bytes: 64 << 10 };
    pub const QUESTION: Limit = Limit { what: "a question", bytes: 8 << 10 };
    /// Of a concept, an object or a field.
    pub const NAME: Limit = Limit { what: "a name", bytes: 1 << 10 };

    pub fn check(self, text: impl AsRef<[u8]>) -> Result<()> {
        let (amount, unit) = if self.bytes < 1 << 20 { (self.bytes >> 10, "KB") } else { (self.bytes >> 20, "MB") };
        ensure!(text.as_ref().len() <= self.bytes, "{} is over the limit of {amount} {unit}", self.what);
        Ok(())
    }
}

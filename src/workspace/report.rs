//! What an operation answers, as lines of text or of JSON.

use std::fmt::Display;

use anyhow::Result;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    /// One object to a line.
    Json,
}

#[derive(Debug)]
pub struct Report {
    format: Format,
    pub output: String,
    /// For a person, beside the results: why there are none, or what to try next.
    pub notes: Vec<String>,
    /// The answer is "no" or "none".
    pub negative: bool,
}

impl Report {
    pub fn new(format: Format) -> Report {
        Report { format, output: String::new(), notes: Vec::new(), negative: false }
    }

    pub fn none(format: Format, why: impl Display) -> Report {
        Report { notes: vec![printable(why)], negative: true, ..Report::new(format) }
    }

    pub fn negative(self) -> Report {
        Report { negative: true, ..self }
    }

    /// One result, in whichever form is wanted.
    pub fn item(&mut self, item: &(impl Serialize + Display)) -> Result<()> {
        self.data(item)?;
        self.text(item);
        Ok(())
    }

    /// Left out of JSON.
    pub fn text(&mut self, text: impl Display) {
        if self.format == Format::Text {
            self.output += &printable(text);
            self.output.push('\n');
        }
    }

    /// Left out of text.
    pub fn data(&mut self, data: &impl Serialize) -> Result<()> {
        if self.format == Format::Json {
            self.output += &serde_json::to_string(data)?;
            self.output.push('\n');
        }
        Ok(())
    }

    /// Adds to the one object that the JSON has.
    pub fn add_fields(&mut self, more: &impl Serialize) -> Result<()> {
        if let Some(open) = self.output.strip_suffix("}\n").filter(|_| self.format == Format::Json) {
            self.output = format!("{open},{}\n", &serde_json::to_string(more)?[1..]);
        }
        Ok(())
    }

    pub fn note(&mut self, note: impl Display) {
        self.notes.push(printable(note));
    }
}

/// File names and listings can hold control characters, which a terminal would obey.
fn printable(text: impl Display) -> String {
    let (text, is_unsafe) = (text.to_string(), |c: char| c.is_control() && c != '\n');
    if text.contains(is_unsafe) { text.replace(is_unsafe, " ") } else { text }
}

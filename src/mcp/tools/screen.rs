//! Green screens.

use super::{Tool, reads};
use crate::workspace::Format::Text;
use crate::workspace::operations;

arguments! {
    IdentifyScreen {
        /// The whole screen, a line to each row, with its columns kept.
        text: String,
    }
}

pub fn tools() -> Vec<Tool> {
    vec![reads(
        "identify_screen",
        "Which display file a green screen is: its record formats, each field's name, position and value, and the programs, table fields and guides behind it. Needs no connection.",
        |view, a: IdentifyScreen| operations::identify_screen(view, &a.text, Text),
    )]
}

//! The part of the `screen` set that drives a 5250 terminal. No argument names a host or a profile.

use super::{Tool, given, unindexed};
use crate::workspace::operations::terminal::{self, Entry, Keys, Position};

arguments! {
    Nothing {}
    Read {
        /// Wait up to so long for the keyboard to be free.
        wait_seconds: Option<u64>,
        /// Also wait until the signature is not this one.
        unlike: Option<String>,
    }
    Send {
        /// Of the screen that you last read. If it has changed, nothing is typed.
        signature: String,
        fields: Option<Vec<Typed>>,
        /// By default the cursor goes to the last field typed.
        cursor_row: Option<usize>,
        cursor_column: Option<usize>,
        /// Enter, F1 to F24, PageUp, PageDown, Help, Clear, Print, Attn or SysReq. Without it, only types.
        key: Option<String>,
    }
}

#[derive(Clone, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Typed {
    row: usize,
    column: usize,
    /// Replaces all that the field holds.
    text: String,
}

pub fn tools() -> Vec<Tool> {
    vec![
        unindexed(
            "open_terminal",
            "Connects a 5250 terminal to the user's IBM i. Gives the screen, and the address of a mirror for the user to watch.",
            |workspace, _: Nothing| terminal::open(workspace.hosts),
        ),
        unindexed(
            "sign_on",
            "Signs on at the terminal's first screen with the user's configured profile. A failed sign-on is not tried again.",
            |workspace, _: Nothing| terminal::sign_on(workspace.hosts),
        )
        .writing(false),
        unindexed(
            "read_screen",
            "Gives the terminal's text, input fields, cursor, keyboard lock and signature. Hidden fields are withheld.",
            |workspace, a: Read| terminal::read(workspace.hosts, a.wait_seconds.unwrap_or(0), given(&a.unlike)),
        ),
        unindexed(
            "send_keys",
            "Types into fields of the terminal, presses a key, and gives the next screen. It can do whatever the profile can.",
            |workspace, a: Send| terminal::send(workspace.hosts, &a.signature, &keys(&a)?),
        )
        .writing(true),
        unindexed("close_terminal", "Disconnects the terminal. Sign off first.", |workspace, _: Nothing| {
            terminal::close(workspace.hosts)
        }),
    ]
}

fn keys(send: &Send) -> anyhow::Result<Keys> {
    let entry =
        |typed: &Typed| Entry { at: Position { row: typed.row, column: typed.column }, text: typed.text.clone() };
    let cursor = match (send.cursor_row, send.cursor_column) {
        (None | Some(0), None | Some(0)) => None,
        (Some(row), Some(column)) => Some(Position { row, column }),
        _ => anyhow::bail!("give both cursor_row and cursor_column"),
    };
    let key = given(&send.key).map(str::parse).transpose()?;
    Ok(Keys { entries: send.fields.iter().flatten().map(entry).collect(), cursor, key })
}

//! CL, and the small languages that hold CL commands.
//!
//! | Layer | Files |
//! |---|---|
//! | How a command is written | [`syntax`] |
//! | What one command means | `vocabulary`, `invocation`, `expression`, `effects`, `binding`, `jobs` |
//! | What a member means | `program`, `build`, `command_source`, `binder`, `menu`, `uim`, `ocl`, `make` |

mod binder;
mod binding;
mod build;
mod command_source;
mod effects;
mod expression;
mod invocation;
mod jobs;
mod make;
mod member;
mod menu;
mod ocl;
mod program;
pub mod syntax;
#[cfg(test)]
mod tests;
mod uim;
mod vocabulary;
mod whole_files;

use super::Input;
use super::form::{Action, Parsed};
use crate::domain::Language;

/// What is wrong with a statement, in a few lower-case words.
type Outcome<T = ()> = Result<T, String>;

pub fn parse(input: Input) -> Parsed {
    match input.language {
        Language::Build => build::parse(input),
        Language::Command => command_source::parse(input),
        Language::Binder => binder::parse(input),
        Language::MenuCommands => menu::parse(input),
        Language::Uim => uim::parse(input),
        Language::Ocl => ocl::parse(input),
        Language::Make => make::parse(input),
        _ => program::parse(input),
    }
}

/// What one command in a string does, as QCMDEXC would run it; `None` if it is not understood.
/// The text may hold [`HOLE`](crate::domain::HOLE) for the parts that are not known.
pub fn command(text: &str) -> Option<Vec<Action>> {
    effects::of_string(text, 0).ok()
}

//! RPG II, III and IV. [`read`] cuts lines into statements, which is all that differs between
//! the dialects and between fixed and free form. [`build`] gives each statement its meaning.
//! [`syntax`] holds the small grammars that both use.

mod build;
mod read;
mod syntax;
#[cfg(test)]
mod tests;

use super::{Input, form::Parsed};

/// On failure, the message of the `Problem` that the statement becomes.
type Outcome<T = ()> = Result<T, String>;

pub fn parse(input: Input) -> Parsed {
    let mut member = build::Member::default();
    let lines = read::read(input, &mut member);
    member.finish(input, lines)
}

use super::{Input, form::Parsed};

pub fn parse(_input: Input) -> Parsed {
    Parsed::default()
}

/// What one command in a string does, as QCMDEXC would run it; `None` if it is not understood.
pub fn command(_text: &str) -> Option<Vec<super::form::Action>> {
    None
}

use super::{Input, form::Parsed};

pub fn parse(_input: Input) -> Parsed {
    Parsed::default()
}

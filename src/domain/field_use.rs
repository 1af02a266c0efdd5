//! What an object does with one field of a file.

use serde::{Deserialize, Serialize};

use super::{Doubt, Handle, Literal, Name, Place};

/// A field of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Column {
    pub file: Handle,
    pub field: Name,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldUse {
    /// Empty where a write may fill any field.
    pub field: Name,
    pub place: Place,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Read,
    Set(Box<Setting>),
    /// Compared with a value, by an operator such as `<>`.
    Test(Literal, Literal),
    /// Matched with a field of another file, in a join or as a key.
    Join(Column),
    /// Part of what this exported procedure returns.
    Returned(Name),
}

/// A field is given a value, and the row is then written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub means: Means,
    /// The operation that writes the row.
    pub write: Place,
    pub sources: Vec<Source>,
    /// The innermost condition around it.
    pub condition: Option<Place>,
    /// It is in the ELSE of that condition.
    pub otherwise: bool,
    pub doubt: Option<Doubt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Means {
    Assignment,
    Sql,
    /// Through a screen field of the same name.
    Screen,
    /// By reading another file that has a field of the same name, or by CPYF.
    Copy,
    Parameter,
}

/// One step back from a value, and where the program picks it up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub origin: Origin,
    pub place: Place,
    /// The value is this and nothing else, unchanged.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Value(Literal),
    Field(Column),
    Screen(Column),
    /// A data area or a sequence.
    Store(Handle),
    /// What a procedure or SQL function of this object returns.
    Result(Handle, Name),
    /// What a called program leaves in an argument.
    Callee(Handle),
    Parameter(Name),
    /// The system's date, time or user.
    System(Name),
    Unknown,
}

/// One spelling for each value, so that `'A '` is `'A'`, `007` is `7` and `*BLANKS` is `' '`.
/// `None` for anything that is not a literal.
pub fn coded_value(written: &str) -> Option<Literal> {
    if let Some(text) = written.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        let text = text.trim_end();
        return Some(format!("'{}'", if text.is_empty() { " " } else { text }).into());
    }
    let word = match written.to_ascii_uppercase().as_str() {
        "*BLANK" | "*BLANKS" => "' '",
        "*ZERO" | "*ZEROS" => "0",
        "*ON" => "'1'",
        "*OFF" => "'0'",
        "*NULL" | "NULL" => "NULL",
        _ => return number(written),
    };
    Some(word.into())
}

fn number(written: &str) -> Option<Literal> {
    let (sign, digits) = written.strip_prefix('-').map_or(("", written.trim_start_matches('+')), |rest| ("-", rest));
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    if whole.len() + fraction.len() == 0 || !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
    let (zero, point) = (if whole.is_empty() { "0" } else { "" }, if fraction.is_empty() { "" } else { "." });
    Some(format!("{sign}{zero}{whole}{point}{fraction}").into())
}

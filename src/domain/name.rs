//! Interned names, folded to upper case once so that comparing them is comparing pointers.

use std::fmt;

use serde::{Deserialize, Serialize};
use ustr::Ustr;

/// Interned text that keeps its case: a string literal, a number or a label.
pub type Literal = Ustr;

/// Stands in a command or SQL string for a part that is only known at run time.
/// It is a name character, so a name built around it stays one token.
pub const HOLE: char = '\u{FFFC}';

/// The name of an object, field, variable or routine. Sorts alphabetically.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Name(Ustr);

/// A name with the library or schema that the source put before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Qualified {
    pub library: Option<Name>,
    pub name: Name,
}

/// `$`, `#` and `@` turn into national characters from one code page to the next,
/// so nearly anything outside ASCII may be part of a name.
pub fn is_name_char(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '#' | '@')
    } else {
        c != '¬' && !c.is_whitespace()
    }
}

impl Name {
    pub fn new(text: &str) -> Name {
        let mut short = [0; 64];
        if text.is_ascii()
            && let Some(upper) = short.get_mut(..text.len())
        {
            upper.copy_from_slice(text.as_bytes());
            upper.make_ascii_uppercase();
            return Name(Ustr::from(str::from_utf8(upper).unwrap_or_default()));
        }
        Name(Ustr::from(&text.to_uppercase()))
    }

    pub fn as_str(self) -> &'static str {
        self.0.as_str()
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The system can use a name of up to ten characters as it is.
    pub fn fits_system(self) -> bool {
        self.as_str().chars().count() <= 10
    }

    /// `FIELD` of `RECORD` is `RECORD.FIELD`.
    pub fn dot(self, field: Name) -> Name {
        Name(Ustr::from(&[self.as_str(), field.as_str()].join(".")))
    }
}

impl Qualified {
    /// Reads `NAME` or `LIBRARY/NAME`. `*LIBL` and its like name no library.
    pub fn parse(text: &str) -> Qualified {
        let (library, name) = text.rsplit_once('/').unwrap_or(("", text));
        let library = library.trim();
        let named = !library.is_empty() && !library.starts_with('*') && !library.contains(HOLE);
        Qualified { library: named.then(|| Name::new(library)), name: Name::new(name.trim()) }
    }

    /// What the names start with, if it is a generic name or `*ALL`.
    pub fn generic_start(self) -> Option<&'static str> {
        if self.name == "*ALL" { Some("") } else { self.name.as_str().strip_suffix('*') }
    }

    /// QTEMP is private to one job, so what is in it is never the shared object of that name.
    pub fn is_temporary(self) -> bool {
        self.library.is_some_and(|library| library == "QTEMP")
    }
}

impl From<Name> for Qualified {
    fn from(name: Name) -> Qualified {
        Qualified { library: None, name }
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == *other
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Display for Qualified {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.library {
            Some(library) => write!(f, "{library}/{}", self.name),
            None => write!(f, "{}", self.name),
        }
    }
}

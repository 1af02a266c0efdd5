//! Where something is in a member.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A run of lines, counted from 1 as an editor shows them. Both ends are included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub first: u32,
    pub last: u32,
}

/// A member's number in the index. It differs between indexes, so it never orders output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MemberId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub member: MemberId,
    pub span: Span,
}

impl MemberId {
    pub fn at(self, span: Span) -> Place {
        Place { member: self, span }
    }
}

impl Span {
    pub fn new(first: u32, last: u32) -> Span {
        Span { first, last }
    }

    pub fn line(line: u32) -> Span {
        Span::new(line, line)
    }

    pub fn contains(self, line: u32) -> bool {
        (self.first..=self.last).contains(&line)
    }

    /// The smallest span that covers both.
    pub fn union(self, other: Span) -> Span {
        Span::new(self.first.min(other.first), self.last.max(other.last))
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.first == self.last { write!(f, "{}", self.first) } else { write!(f, "{}-{}", self.first, self.last) }
    }
}

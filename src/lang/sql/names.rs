//! Names and strings, in each of the ways that SQL spells them.

use super::Host;
use super::lexer::Kind;
use super::parser::{Parser, Result};
use crate::domain::{HOLE, Name, Qualified, Span};

/// The name of something that is only known at run time.
pub fn hole() -> Name {
    Name::new(HOLE.encode_utf8(&mut [0; 4]))
}

pub fn has_hole(text: &str) -> bool {
    !text.is_ascii() && text.contains(HOLE)
}

impl Parser<'_> {
    pub fn at_name(&self) -> bool {
        self.is_name(self.at)
    }

    pub fn is_name(&self, index: usize) -> bool {
        matches!(self.token_at(index).kind, Kind::Word | Kind::Delimited)
    }

    /// Whether the next word is, in whole or part, only known at run time.
    pub fn at_hole(&self) -> bool {
        self.kind() == Kind::Word && (has_hole(self.peek()) || self.peek().starts_with('&'))
    }

    /// Any word will do, since a table may be named like a keyword.
    pub fn name(&mut self) -> Result<Name> {
        let name = match self.kind() {
            Kind::Word if self.peek().starts_with('&') => hole(),
            Kind::Word => Name::new(self.peek()),
            Kind::Delimited => Name::new(self.token().unquoted().trim_end()),
            _ => return Err(self.expected("a name")),
        };
        self.bump();
        Ok(name)
    }

    /// `(A, B)`, or nothing.
    pub fn any_names(&mut self) -> Result<Vec<Name>> {
        if self.sees("(") { self.parenthesized(|p| p.list(Self::name)) } else { Ok(Vec::new()) }
    }

    /// `NAME`, `LIB/NAME` or `LIB.NAME`, after any database name. Only for where no division can stand.
    pub fn object_name(&mut self) -> Result<Qualified> {
        self.eat_any(&["* LIBL /", "* CURLIB /"]);
        self.qualified(&[".", "/"])
    }

    pub fn located_name(&mut self) -> Result<(Qualified, Span)> {
        let start = self.at;
        Ok((self.object_name()?, self.span_from(start)))
    }

    /// The last two parts of a name, with `SESSION` as the QTEMP that it stands for.
    pub fn qualified(&mut self, separators: &[&str]) -> Result<Qualified> {
        let (qualifier, name) = self.last_two_parts(separators)?;
        let library = qualifier.filter(|library| !has_hole(library.as_str()));
        Ok(Qualified { library: library.map(|it| if it == "SESSION" { Name::new("QTEMP") } else { it }), name })
    }

    pub fn last_two_parts(&mut self, separators: &[&str]) -> Result<(Option<Name>, Name)> {
        let mut parts = (None, self.name()?);
        while separators.contains(&self.peek()) && self.is_name(self.at + 1) {
            self.bump();
            parts = (Some(parts.1), self.name()?);
        }
        Ok(parts)
    }

    /// The name of a cursor, prepared statement or member, which in COBOL may hold hyphens.
    pub fn local_name(&mut self) -> Result<Name> {
        let start = self.at;
        let name = self.name()?;
        while self.host == Host::Cobol
            && self.token_at(self.at - 1).end() == self.token().offset
            && (self.sees("-") || matches!(self.kind(), Kind::Word | Kind::Number))
        {
            self.bump();
        }
        Ok(if self.at > start + 1 { Name::new(self.text_from(start)) } else { name })
    }

    /// A host variable, a routine's variable, or a field of a trigger's row.
    pub fn variable(&mut self) -> Result<Name> {
        if self.kind() == Kind::Variable {
            return Ok(Name::new(self.bump()[1..].trim_start()));
        }
        let (qualifier, name) = self.last_two_parts(&["."])?;
        Ok(qualifier.map_or(name, |qualifier| qualifier.dot(name)))
    }

    pub fn string(&mut self) -> Result<String> {
        if self.kind() != Kind::Text {
            return Err(self.expected("a string"));
        }
        let text = self.token().unquoted();
        self.bump();
        Ok(text)
    }
}

//! Fixed-form source is cut by column, and a column is a character, not a byte.

/// One line, addressed by the column numbers of IBM's manuals: from 1, both ends included.
#[derive(Clone, Copy)]
pub struct Columns<'a> {
    text: &'a str,
    ascii: bool,
}

impl<'a> Columns<'a> {
    pub fn new(text: &'a str) -> Columns<'a> {
        Columns { text, ascii: text.is_ascii() }
    }

    /// The columns as they stand, or as many of them as the line has.
    pub fn raw(self, first: usize, last: usize) -> &'a str {
        &self.text[self.offset(first - 1)..self.offset(last)]
    }

    /// The columns without the blanks around them.
    pub fn entry(self, first: usize, last: usize) -> &'a str {
        self.raw(first, last).trim_ascii()
    }

    /// Everything from one column on.
    pub fn rest(self, first: usize) -> &'a str {
        &self.text[self.offset(first - 1)..]
    }

    /// One column in upper case; a blank past the end of the line.
    pub fn at(self, column: usize) -> char {
        self.rest(column).chars().next().map_or(' ', |c| c.to_ascii_uppercase())
    }

    fn offset(self, characters: usize) -> usize {
        if self.ascii {
            return characters.min(self.text.len());
        }
        let found = self.text.char_indices().nth(characters);
        found.map_or(self.text.len(), |(offset, _)| offset)
    }
}

//! Tokens, and the cursor that the parser moves over them.

use crate::domain::{Name, Span};
use crate::lang::cobol::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Any word that is not one of the next three.
    Word,
    Verb,
    /// ELSE, WHEN, or a scope terminator such as END-IF.
    Boundary,
    Keyword,
    /// The name at the head of a paragraph or section. The lexer leaves it a `Word` or `Number`.
    Header,
    Number,
    Text,
    Hex,
    Picture,
    Symbol,
    Period,
    /// EXEC SQL and its statement. END-EXEC is the next token.
    Sql(u32),
    /// Already reported.
    Bad,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    /// In upper case. Empty for a literal, so that it is never taken for a word.
    pub text: &'a str,
    /// In its own case; a literal without its quotes.
    pub written: &'a str,
    pub line: u32,
    /// First on its line, in columns 8 to 11.
    pub in_area_a: bool,
}

pub struct Tokens<'a> {
    /// The last is always `End`.
    all: Vec<Token<'a>>,
    sql: Vec<String>,
    at: usize,
}

impl<'a> Token<'a> {
    pub fn new(kind: Kind, text: &'a str, written: &'a str, line: u32) -> Token<'a> {
        Token { kind, text, written, line, in_area_a: false }
    }

    /// A data name, or the name of a paragraph, which may be all digits.
    pub fn is_label(self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Number)
    }
}

impl<'a> Tokens<'a> {
    pub fn new(mut all: Vec<Token<'a>>, sql: Vec<String>, last_line: u32) -> Tokens<'a> {
        all.push(Token::new(Kind::End, "", "", last_line));
        Tokens { all, sql, at: 0 }
    }

    pub fn all(&self) -> &[Token<'a>] {
        &self.all
    }

    pub fn sql(&self, index: u32) -> &str {
        &self.sql[index as usize]
    }

    pub fn last_line(&self) -> u32 {
        self.all[self.all.len() - 1].line
    }

    /// The name after each PROGRAM-ID.
    pub fn program_names(&self) -> Vec<Name> {
        let starts = self.all.iter().enumerate().filter(|(_, token)| token.text == "PROGRAM-ID");
        let names =
            starts.filter_map(|(index, _)| self.all[index + 1..].iter().find(|token| token.kind != Kind::Period));
        names.map(|token| Name::new(token.written)).collect()
    }

    pub fn position(&self) -> usize {
        self.at
    }

    /// No move passes `End`, whose empty text is that of a literal too.
    pub fn rewind(&mut self, position: usize) {
        self.at = position.min(self.all.len() - 1);
    }

    pub fn mark_header(&mut self) {
        self.all[self.at].kind = Kind::Header;
    }

    pub fn peek(&self) -> Token<'a> {
        self.all[self.at]
    }

    pub fn ahead(&self, distance: usize) -> Token<'a> {
        self.all[(self.at + distance).min(self.all.len() - 1)]
    }

    pub fn next(&mut self) -> Token<'a> {
        let token = self.peek();
        self.at += usize::from(token.kind != Kind::End);
        token
    }

    pub fn previous_line(&self) -> u32 {
        self.all[self.at.saturating_sub(1)].line
    }

    pub fn span_from(&self, first_line: u32) -> Span {
        Span::new(first_line, self.previous_line().max(first_line))
    }

    pub fn at(&self, word: &str) -> bool {
        self.all[self.at].text == word
    }

    pub fn at_any(&self, words: &[&str]) -> bool {
        words.contains(&self.all[self.at].text)
    }

    pub fn at_all(&self, words: &[&str]) -> bool {
        words.iter().enumerate().all(|(distance, word)| self.ahead(distance).text == *word)
    }

    pub fn eat(&mut self, word: &str) -> bool {
        self.eat_any(&[word])
    }

    pub fn eat_any(&mut self, words: &[&str]) -> bool {
        let found = self.at_any(words);
        self.rewind(self.at + usize::from(found));
        found
    }

    /// All of the words in order, or none.
    pub fn eat_all(&mut self, words: &[&str]) -> bool {
        let found = self.at_all(words);
        self.rewind(self.at + if found { words.len() } else { 0 });
        found
    }

    /// Passes over words that are optional or change nothing here.
    pub fn skip(&mut self, words: &[&str]) {
        while self.eat_any(words) {}
    }

    pub fn skip_past_period(&mut self) {
        while !matches!(self.next().kind, Kind::Period | Kind::End) {}
    }

    pub fn expect(&mut self, word: &str) -> Result<(), Fault> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(word)) }
    }

    pub fn take(&mut self, kinds: &[Kind], what: &str) -> Result<Token<'a>, Fault> {
        if kinds.contains(&self.peek().kind) { Ok(self.next()) } else { Err(self.expected(what)) }
    }

    pub fn word(&mut self) -> Result<&'a str, Fault> {
        Ok(self.take(&[Kind::Word], "a name")?.text)
    }

    /// A name with its qualifiers, innermost first: `A OF B IN C`.
    pub fn path(&mut self) -> Result<Path<'a>, Fault> {
        let name = self.word()?;
        let mut qualifiers = Vec::new();
        while self.at_any(&["OF", "IN"]) && self.ahead(1).kind == Kind::Word && self.ahead(1).text != "LIBRARY" {
            self.next();
            qualifiers.push(self.next().text);
        }
        Ok(Path { name, qualifiers })
    }

    pub fn expected(&self, what: &str) -> Fault {
        match self.peek().text {
            "" => format!("expected {what}"),
            found => format!("expected {what}, found {found}"),
        }
    }
}

#[derive(Clone)]
pub struct Path<'a> {
    pub name: &'a str,
    pub qualifiers: Vec<&'a str>,
}

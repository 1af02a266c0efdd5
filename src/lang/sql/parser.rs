//! The parser's state, and the steps over tokens that every part of the grammar is made of.

use super::Host;
use super::ddl::Objects;
use super::lexer::{Kind, Lexer, Token};
use super::query::Draft;
use crate::domain::{Name, Span};
use crate::lang::form::{Action, Outline, PhraseKind, Phrases, Problem, Statement};

pub type Result<T = ()> = std::result::Result<T, Problem>;

pub const NESTING_LIMIT: usize = 200;

pub struct Parser<'a> {
    pub text: &'a str,
    /// `text` in upper case, so that a keyword is matched without being copied or interned.
    upper: &'a str,
    pub host: Host,
    /// Without comments and indicators. The last is empty, and marks the end.
    tokens: Vec<Token<'a>>,
    /// Each of `tokens` in upper case.
    words: Vec<&'a str>,
    comments: Vec<Token<'a>>,
    /// The index of the next token.
    pub at: usize,
    depth: usize,
    /// How often the rest of the text has been lexed again after a stray quote.
    pub restarts: u32,

    /// False inside a program or routine, where CREATE only happens at run time.
    pub defines_objects: bool,
    /// Inside a routine or a compound statement, where SET assigns to variables.
    pub procedural: bool,
    /// The label of the innermost loop.
    pub loop_label: Option<Name>,
    /// The names under which the trigger being read sees its changed rows.
    pub transition_tables: Vec<Name>,
    pub draft: Draft,
    /// Only for a review.
    pub outline: Option<Box<Outline>>,

    /// The statements of the routine being read, or else of the script.
    pub body: Vec<Statement>,
    pub objects: Objects,
    pub phrases: Phrases,
    pub problems: Vec<Problem>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, upper: &'a str, first_line: u32, host: Host) -> Parser<'a> {
        let mut parser = Parser {
            text,
            upper,
            host,
            tokens: Vec::with_capacity(text.len() / 6 + 4),
            words: Vec::new(),
            comments: Vec::new(),
            at: 0,
            depth: 0,
            restarts: 0,
            defines_objects: false,
            procedural: false,
            loop_label: None,
            transition_tables: Vec::new(),
            draft: Draft::default(),
            outline: None,
            body: Vec::new(),
            objects: Objects::default(),
            phrases: Phrases::default(),
            problems: Vec::new(),
        };
        parser.lex_from(0, first_line);
        parser
    }

    /// Takes the next token only as far as `offset`, and lexes the text again from there.
    pub fn cut_token(&mut self, offset: usize, line: u32) {
        let token = *self.token();
        self.tokens.truncate(self.at);
        self.tokens.push(Token {
            text: &self.text[token.offset..offset],
            span: Span { last: line, ..token.span },
            ..token
        });
        self.at += 1;
        self.comments.truncate(self.comments.partition_point(|comment| comment.offset < offset));
        self.lex_from(offset, line);
    }

    fn lex_from(&mut self, offset: usize, line: u32) {
        for token in Lexer::resume(self.text, offset, line, self.host) {
            match token.kind {
                Kind::Comment => self.comments.push(token),
                Kind::Indicator => drop(self.tokens.pop_if(|before| before.kind == Kind::Word)),
                _ => self.tokens.push(token),
            }
        }
        let span = Span::line(self.tokens.last().map_or(line, |token| token.span.last));
        self.tokens.push(Token { kind: Kind::Symbol, text: "", offset: self.text.len(), span });
        self.words = self.tokens.iter().map(|token| &self.upper[token.offset..token.end()]).collect();
    }

    pub fn token_at(&self, index: usize) -> &Token<'a> {
        &self.tokens[index.min(self.tokens.len() - 1)]
    }

    /// A token in upper case. Quotes stay on, so a string never passes for a keyword.
    pub fn word_at(&self, index: usize) -> &'a str {
        self.words.get(index).copied().unwrap_or_default()
    }

    pub fn token(&self) -> &Token<'a> {
        self.token_at(self.at)
    }

    pub fn kind(&self) -> Kind {
        self.token().kind
    }

    pub fn peek(&self) -> &'a str {
        self.word_at(self.at)
    }

    pub fn ahead(&self, count: usize) -> &'a str {
        self.word_at(self.at + count)
    }

    pub fn previous(&self) -> &'a str {
        self.at.checked_sub(1).map_or("", |index| self.word_at(index))
    }

    /// Takes the next token, whatever it is.
    pub fn bump(&mut self) -> &'a str {
        let word = self.peek();
        self.at += usize::from(!word.is_empty());
        word
    }

    /// Whether these tokens, written with one blank between them, come next.
    #[inline]
    pub fn sees(&self, words: &str) -> bool {
        self.end_of(words).is_some()
    }

    #[inline]
    pub fn eat(&mut self, words: &str) -> bool {
        self.end_of(words).map(|end| self.at = end).is_some()
    }

    pub fn eat_any(&mut self, choices: &[&str]) -> bool {
        choices.iter().any(|words| self.eat(words))
    }

    pub fn expect(&mut self, words: &str) -> Result {
        if self.eat(words) { Ok(()) } else { Err(self.expected(words)) }
    }

    /// Most tries fail on the first letter, which costs next to nothing inline.
    #[inline]
    fn end_of(&self, words: &str) -> Option<usize> {
        if self.peek().as_bytes().first() == words.as_bytes().first() { self.end_of_words(words) } else { None }
    }

    fn end_of_words(&self, words: &str) -> Option<usize> {
        let (mut rest, mut index) = (words.as_bytes(), self.at);
        loop {
            rest = rest.strip_prefix(self.word_at(index).as_bytes())?;
            index += 1;
            if rest.is_empty() {
                return Some(index);
            }
            rest = rest.strip_prefix(b" ")?;
        }
    }

    pub fn at_end_of_text(&self) -> bool {
        self.token().text.is_empty()
    }

    pub fn at_end_of_statement(&self) -> bool {
        matches!(self.peek(), "" | ";")
    }

    pub fn end_of_statement(&self) -> Result {
        if self.at_end_of_statement() { Ok(()) } else { Err(self.unexpected()) }
    }

    /// One or more items with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub fn parenthesized<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect("(")?;
        let found = self.nested(inside)?;
        self.expect(")")?;
        Ok(found)
    }

    /// Every recursion in the grammar passes through here.
    pub fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= NESTING_LIMIT {
            return Err(self.problem(format!("nested deeper than the limit of {NESTING_LIMIT} levels")));
        }
        self.depth += 1;
        let found = inside(self);
        self.depth -= 1;
        found
    }

    /// The index after the parenthesis that closes the one at `open`, or the end of the statement.
    pub fn after_group(&self, open: usize) -> usize {
        let (mut depth, mut index) = (1_usize, open + 1);
        while depth > 0 {
            match self.token_at(index).text {
                "(" => depth += 1,
                ")" => depth -= 1,
                "" | ";" => break,
                _ => {}
            }
            index += 1;
        }
        index
    }

    /// Passes over a token, or a group in parentheses, that says nothing about data.
    /// Whatever could hide a table or a later statement is an error.
    pub fn skip(&mut self) -> Result {
        let grouped = self.sees("(");
        let end = if grouped { self.after_group(self.at) } else { self.at + 1 };
        while self.at < end {
            let hides = match self.peek() {
                "" | ";" | "SELECT" | "CREATE" => true,
                "INSERT" | "MERGE" => self.ahead(1) == "INTO",
                "DELETE" => self.ahead(1) == "FROM",
                "UPDATE" => [2, 3, 4].iter().any(|&n| self.ahead(n) == "SET") && self.previous() != "ON",
                "BEGIN" => self.previous() != "ROW",
                "CALL" => self.ahead(2) == "(" || self.ahead(4) == "(",
                _ => self.kind() == Kind::Unclosed || self.runaway_string(self.at).is_some(),
            };
            if hides {
                return Err(self.unexpected());
            }
            self.at += 1;
        }
        if grouped && self.previous() != ")" { Err(self.expected(")")) } else { Ok(()) }
    }

    /// Skips up to one of these tokens, or to the end of the statement.
    pub fn skip_to(&mut self, stops: &[&str]) -> Result {
        while !self.at_end_of_statement() && !stops.contains(&self.peek()) {
            self.skip()?;
        }
        Ok(())
    }

    pub fn skip_any_group(&mut self) -> Result {
        if self.sees("(") { self.skip() } else { Ok(()) }
    }

    /// The lines from the token at `start` to the last one taken.
    pub fn span_from(&self, start: usize) -> Span {
        self.token_at(start).span.union(self.token_at(self.at.saturating_sub(1).max(start)).span)
    }

    /// The text from the token at `start` to the last one taken.
    pub fn text_from(&self, start: usize) -> &'a str {
        let end = self.token_at(self.at.saturating_sub(1).max(start)).end();
        &self.text[self.token_at(start).offset..end]
    }

    pub fn whole_span(&self) -> Span {
        self.token_at(0).span.union(self.token_at(usize::MAX).span)
    }

    pub fn emit(&mut self, start: usize, action: Action) {
        self.body.push(Statement { span: self.span_from(start), action });
    }

    pub fn problem(&self, message: String) -> Problem {
        Problem { span: self.token().span, message }
    }

    pub fn expected(&self, what: &str) -> Problem {
        self.problem(format!("expected {what} in SQL, found {}", self.found()))
    }

    pub fn unexpected(&self) -> Problem {
        self.problem(format!("unexpected {} in SQL", self.found()))
    }

    pub fn found(&self) -> &'a str {
        match self.kind() {
            Kind::Unclosed if self.peek().starts_with('/') => "unclosed comment",
            Kind::Unclosed => "unclosed quote",
            Kind::Text | Kind::Hex => "string",
            Kind::Command => "CL command",
            _ if self.at_end_of_statement() => "end of statement",
            _ => self.peek(),
        }
    }

    pub fn note_comments(&mut self) {
        for comment in &self.comments {
            for (line, text) in (comment.span.first..).zip(comment.text.lines()) {
                self.phrases.push(PhraseKind::Comment, line, text.trim_matches(['-', '/', '*', ' ']));
            }
        }
    }

    pub fn code_lines(&self) -> u32 {
        let (mut count, mut counted_to) = (0, 0);
        for token in self.tokens.iter().filter(|token| !token.text.is_empty()) {
            count += token.span.last - counted_to.max(token.span.first - 1);
            counted_to = token.span.last;
        }
        count
    }
}

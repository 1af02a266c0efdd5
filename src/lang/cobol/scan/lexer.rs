//! Cuts code lines into tokens, joining continued literals and words.

use super::lines::{self, Line, WIDTH};
use super::{Kind, Token, Tokens, words};
use crate::domain::{HOLE, Literal, Span};
use crate::lang::form::{Parsed, PhraseKind, Problem};

struct Lexer<'a, 'p> {
    lines: Vec<Line<'a>>,
    /// The line being read, and the byte in it.
    row: usize,
    at: usize,
    tokens: Vec<Token<'a>>,
    sql: Vec<String>,
    /// In the identification division, where some paragraphs hold free text.
    identifying: bool,
    decimal_comma: bool,
    parsed: &'p mut Parsed,
}

/// `upper` is `text` in ASCII upper case.
pub fn tokens<'a>(text: &'a str, upper: &'a str, parsed: &mut Parsed) -> Tokens<'a> {
    let (lines, last_line) = lines::read(text, upper, parsed);
    let tokens = Vec::with_capacity(lines.len() * 5);
    let mut lexer =
        Lexer { lines, row: 0, at: 0, tokens, sql: Vec::new(), identifying: false, decimal_comma: false, parsed };
    while let Some(&line) = lexer.lines.get(lexer.row) {
        lexer.at += line.upper.as_bytes()[lexer.at..].iter().take_while(|&&byte| byte == b' ').count();
        if lexer.at < line.upper.len() {
            lexer.token(line);
        } else {
            (lexer.row, lexer.at) = (lexer.row + 1, 0);
        }
    }
    Tokens::new(lexer.tokens, lexer.sql, last_line)
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'$' | b'#' | b'@' | 0x80..)
}

impl<'a> Lexer<'a, '_> {
    fn token(&mut self, line: Line<'a>) {
        let rest = &line.upper[self.at..];
        let after_blank = self.at == 0 || matches!(line.upper.as_bytes()[self.at - 1], b' ' | b'(');
        match rest.as_bytes() {
            [b'*', b'>', ..] => self.comment(line),
            _ if self.wants_picture() && !rest.starts_with("IS ") && rest != "IS" => {
                let picture = rest.split([' ', '=']).next().unwrap_or(rest);
                let length = picture.strip_suffix(['.', ',', ';']).unwrap_or(picture).len();
                self.push(Kind::Picture, line, length);
            }
            [b'\'' | b'"', ..] => self.literal(Kind::Text, 0),
            [b'B' | b'G' | b'N' | b'Z', b'\'' | b'"', ..] => self.literal(Kind::Text, 1),
            [b'X' | b'H', b'\'' | b'"', ..] => self.literal(Kind::Hex, 1),
            [b'N', b'X', b'\'' | b'"', ..] => self.literal(Kind::Hex, 2),
            [b'+' | b'-' | b'.', b'0'..=b'9', ..] | [b'+' | b'-', b'.', b'0'..=b'9', ..] if after_blank => {
                self.push(Kind::Number, line, 1 + self.number_length(&rest.as_bytes()[1..]));
            }
            [b',' | b';', ..] => self.at += 1,
            [b'.', ..] => self.push(Kind::Period, line, 1),
            [b'<' | b'>' | b'=', b'=', ..] | [b'<', b'>', ..] | [b'*', b'*', ..] => self.push(Kind::Symbol, line, 2),
            [first, ..] if *first != b'-' && is_word_byte(*first) => self.word(line),
            _ => self.push(Kind::Symbol, line, 1),
        }
    }

    fn push(&mut self, kind: Kind, line: Line<'a>, length: usize) {
        let range = self.at..self.at + length;
        let in_area_a = !line.free && self.at < 4 && line.upper[..self.at].trim_ascii().is_empty();
        let token = Token::new(kind, &line.upper[range.clone()], &line.written[range], line.number);
        self.tokens.push(Token { in_area_a, ..token });
        self.at += length;
    }

    /// Literals with `&` between them are one.
    fn push_literal(&mut self, token: Token<'a>) {
        match &mut self.tokens[..] {
            [.., first, join] if join.text == "&" && first.kind == Kind::Text => {
                let hole = HOLE.to_string();
                let rest = if token.kind == Kind::Text { token.written } else { &hole };
                first.written = Literal::from(&[first.written, rest].concat()).as_str();
                self.tokens.pop();
            }
            _ => self.tokens.push(token),
        }
    }

    fn comment(&mut self, line: Line) {
        self.parsed.phrases.push(PhraseKind::Comment, line.number, &line.written[self.at..]);
        self.at = line.upper.len();
    }

    fn wants_picture(&self) -> bool {
        let mut before = self.tokens.iter().rev().take(2).skip_while(|token| token.text == "IS");
        before.next().is_some_and(|token| token.kind == Kind::Word && matches!(token.text, "PIC" | "PICTURE"))
    }

    fn number_length(&self, bytes: &[u8]) -> usize {
        let digits = |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let whole = digits(0);
        match bytes[whole..] {
            [b'.', b'0'..=b'9', ..] => digits(whole + 1),
            [b',', b'0'..=b'9', ..] if self.decimal_comma => digits(whole + 1),
            _ => whole,
        }
    }

    fn word(&mut self, line: Line<'a>) {
        let rest = &line.upper[self.at..];
        let length = rest.bytes().take_while(|&byte| is_word_byte(byte)).count();
        let word = &rest[..length];
        if line.continues && line.upper[..self.at].trim_ascii_end().is_empty() && self.continue_word(word) {
            self.at += length;
            return;
        }
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.push(Kind::Number, line, self.number_length(rest.as_bytes()));
        }
        match word {
            "AUTHOR" | "INSTALLATION" | "DATE-WRITTEN" | "DATE-COMPILED" | "SECURITY" | "REMARKS"
                if self.identifying && rest[length..].starts_with('.') && !self.names_program() =>
            {
                return self.comment_entry(line);
            }
            "SQL" if self.tokens.last().is_some_and(|token| token.text == "EXEC") => return self.embedded_sql(),
            // These only lay out the compiler's listing.
            "EJECT" | "SKIP1" | "SKIP2" | "SKIP3" if line.upper.trim_ascii().trim_end_matches('.') == word => {
                return self.at = line.upper.len();
            }
            "PROGRAM-ID" => self.identifying = true,
            "DIVISION" | "SECTION" => self.identifying = false,
            "DECIMAL-POINT" => self.decimal_comma = true,
            _ => {}
        }
        self.push(words::kind(word), line, length);
    }

    fn names_program(&self) -> bool {
        self.tokens.iter().rev().take(2).any(|token| token.text == "PROGRAM-ID")
    }

    fn continue_word(&mut self, rest: &str) -> bool {
        let joins =
            |token: &&mut Token| token.text.len() < WIDTH && token.text.bytes().next_back().is_some_and(is_word_byte);
        let Some(token) = self.tokens.last_mut().filter(joins) else { return false };
        token.text = Literal::from(&[token.text, rest].concat()).as_str();
        token.written = token.text;
        if token.kind != Kind::Picture && !(token.kind == Kind::Number && rest.bytes().all(|b| b.is_ascii_digit())) {
            token.kind = words::kind(token.text);
        }
        true
    }

    /// Free text, up to the next line that starts in area A.
    fn comment_entry(&mut self, line: Line) {
        self.comment(line);
        let goes_on =
            |next: &&Line| !next.free && next.upper.starts_with("    ") && !next.upper.ends_with(" DIVISION.");
        while let Some(&next) = self.lines.get(self.row + 1).filter(goes_on) {
            (self.row, self.at) = (self.row + 1, 0);
            self.comment(next);
        }
    }

    fn literal(&mut self, kind: Kind, prefix: usize) {
        let first = self.lines[self.row];
        let quote = char::from(first.upper.as_bytes()[self.at + prefix]);
        self.at += prefix + 1;
        // Stays empty unless the literal has a doubled quote or is continued.
        let mut joined = String::new();
        loop {
            let line = self.lines[self.row];
            let rest = &line.written[self.at..];
            if let Some(length) = rest.find(quote) {
                self.at += length + 1;
                if line.written[self.at..].starts_with(quote) {
                    joined.push_str(&rest[..=length]);
                    self.at += 1;
                    continue;
                }
                let last = &rest[..length];
                let text = if joined.is_empty() { last } else { Literal::from(&(joined + last)).as_str() };
                return self.push_literal(Token::new(kind, "", text, first.number));
            }
            let next = self.lines.get(self.row + 1).filter(|next| next.continues);
            let Some(opening) = next.and_then(|next| next.written.find(quote)) else {
                self.at = line.upper.len();
                return self.bad(Span::new(first.number, line.number), "unclosed quote");
            };
            joined.push_str(rest);
            joined.extend(std::iter::repeat_n(' ', WIDTH.saturating_sub(line.written.chars().count())));
            (self.row, self.at) = (self.row + 1, opening + 1);
        }
    }

    /// Takes everything up to END-EXEC as one token. With no END-EXEC before the next EXEC, it takes only this line.
    fn embedded_sql(&mut self) {
        let first = self.lines[self.row];
        let first_line = self.tokens.pop().map_or(first.number, |exec| exec.line);
        let (mut text, mut number, mut from) = (String::new(), first_line, self.at + "SQL".len());
        for (row, line) in self.lines.iter().enumerate().skip(self.row) {
            text.extend((number..line.number).map(|_| '\n'));
            number = line.number;
            let rest = &line.upper[from..];
            if let Some(length) = rest.find("END-EXEC") {
                text.push_str(&line.written[from..from + length]);
                self.tokens.push(Token::new(Kind::Sql(self.sql.len() as u32), "", "", first_line));
                self.sql.push(text);
                (self.row, self.at) = (row, from + length);
                return;
            }
            if rest.split(' ').any(|word| word == "EXEC") {
                break;
            }
            text.push_str(&line.written[from..]);
            from = 0;
        }
        self.at = first.upper.len();
        self.bad(Span::new(first_line, first.number), "EXEC SQL has no END-EXEC");
    }

    fn bad(&mut self, span: Span, message: &str) {
        self.tokens.push(Token::new(Kind::Bad, "", "", span.first));
        self.parsed.problems.push(Problem { span, message: message.into() });
    }
}

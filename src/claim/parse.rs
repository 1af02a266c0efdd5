//! Reads a sentence as a fact. Either all of it parses or it is prose: English is never guessed at.

use super::fact::{Deed, Detail, Fact, FieldName, Quirk, Verb};
use crate::domain::{DataType, Literal, Name, Qualified, TypeKind, coded_value, is_name_char};

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Word(String),
    /// Without its quotes.
    Text(String),
    Mark(char),
}

#[derive(Clone, Copy)]
struct Parser<'t>(&'t [Token]);

impl Fact {
    pub fn parse(sentence: &str) -> Option<Fact> {
        let tokens = tokens(sentence)?;
        let mut parser = Parser(&tokens);
        // Guides and answers show a statement about the whole system with its scope.
        if parser.take("in the indexed source") {
            parser.mark(',');
        }
        let fact = parser.fact()?;
        parser.0.is_empty().then_some(fact)
    }
}

fn tokens(sentence: &str) -> Option<Vec<Token>> {
    let sentence = sentence.trim().trim_start_matches('\u{feff}');
    let mut chars = sentence.strip_suffix('.').unwrap_or(sentence).chars().peekable();
    let is_quote = |c: char| matches!(c, '\'' | '‘' | '’');
    let in_word = |c: &char| !is_quote(*c) && (is_name_char(*c) || matches!(c, '.' | '/' | '*' | '-' | '`' | '"'));
    let mut tokens = Vec::new();
    while let Some(c) = chars.next() {
        if is_quote(c) {
            let mut text = String::new();
            let closes = |next: char| next == '\'' || c != '\'' && next == '’';
            loop {
                match chars.next()? {
                    next if closes(next) && chars.next_if_eq(&next).is_none() => break,
                    next => text.push(next),
                }
            }
            tokens.push(Token::Text(text));
        } else if in_word(&c) {
            let word: String = [c]
                .into_iter()
                .chain(std::iter::from_fn(|| chars.next_if(in_word)))
                .filter(|c| !matches!(c, '`' | '"'))
                .collect();
            tokens.extend((!word.is_empty()).then_some(Token::Word(word)));
        } else if !c.is_whitespace() {
            tokens.push(Token::Mark(c));
        }
    }
    Some(tokens)
}

impl Parser<'_> {
    fn fact(&mut self) -> Option<Fact> {
        if self.take("nothing") {
            return Some(Fact::Only(Vec::new(), self.deed()?));
        }
        if self.take("only") {
            return Some(Fact::Only(self.list(Parser::object)?, self.deed()?));
        }
        if self.take("more than") {
            let count = self.word()?.parse().ok()?;
            self.take("programs").then_some(())?;
            return Some(Fact::Many(count, self.deed()?));
        }
        self.attempt(Parser::about_field).or_else(|| self.about_object())
    }

    fn about_field(&mut self) -> Option<Fact> {
        let field = self.field()?;
        Some(if self.take("joins") {
            Fact::Joins(field, self.field()?)
        } else if self.take("lists the values") {
            Fact::Allows(field, self.list(Parser::value)?)
        } else if self.take("is labelled") {
            Fact::Labelled(field.file, Some(field.field), self.text()?)
        } else if self.take("is") {
            Fact::Typed(field, self.data_type()?)
        } else {
            return None;
        })
    }

    fn about_object(&mut self) -> Option<Fact> {
        let subject = self.object()?;
        Some(if let Some(quirk) = self.attempt(Parser::quirk) {
            Fact::Quirk(subject, quirk)
        } else if self.take("is a program") {
            Fact::Program(subject)
        } else if self.take("shows") {
            Fact::Shows(subject, self.text()?)
        } else if self.take("is based on") {
            Fact::BasedOn(subject, self.object()?)
        } else if self.take("is keyed by") {
            Fact::Keyed(subject, self.list(Parser::name)?, false)
        } else if self.take("is uniquely keyed by") {
            Fact::Keyed(subject, self.list(Parser::name)?, true)
        } else if self.take("has no key") {
            Fact::Keyed(subject, Vec::new(), false)
        } else if self.take("has no source") {
            Fact::NoSource(subject)
        } else if self.take("has select or omit rules") {
            Fact::Filtered(subject)
        } else if self.take("has") {
            let count = self.word()?.parse().ok()?;
            (self.take("fields") || self.take("field")).then_some(Fact::FieldCount(subject, count))?
        } else if self.take("is a trigger on") {
            Fact::Trigger(subject, self.object()?)
        } else if self.take("is labelled") {
            Fact::Labelled(subject, None, self.text()?)
        } else if self.take("overrides") {
            let file = self.name()?;
            self.take("to").then_some(())?;
            Fact::Overrides(subject, file, self.object()?)
        } else if self.take("option") {
            let word = self.word()?;
            let option = coded_value(&word).unwrap_or_else(|| word.to_uppercase().into());
            if self.take("runs") {
                Fact::OptionRuns(subject, option, self.object()?)
            } else {
                self.take("is labelled").then_some(())?;
                Fact::OptionLabelled(subject, option, self.text()?)
            }
        } else {
            Fact::Does(subject, self.deed()?)
        })
    }

    fn quirk(&mut self) -> Option<Quirk> {
        Some(if self.take("declares but never uses the prototype") {
            Quirk::UnusedPrototype(self.name()?)
        } else if self.take("tests but never sets") {
            Quirk::NeverSets(self.variable()?)
        } else if self.take("has no branch for") {
            let (variable, value) = self.equality()?;
            Quirk::NoBranch(variable, value)
        } else if self.take("mixes and with or so that") {
            let (variable, value) = self.equality()?;
            self.take("passes alone").then_some(Quirk::PassesAlone(variable, value))?
        } else if self.take("is a near copy of") {
            Quirk::NearCopy(self.object()?)
        } else if self.take("differs from") {
            let other = self.object()?;
            self.take("in").then_some(())?;
            Quirk::Differs(other, self.list(Parser::variable)?)
        } else {
            return None;
        })
    }

    fn equality(&mut self) -> Option<(Name, Literal)> {
        let variable = self.variable()?;
        self.mark('=').then_some(())?;
        Some((variable, self.value()?))
    }

    /// A name inside a program, which may have CL's `&`, COBOL's `-` or RPG's `.`.
    fn variable(&mut self) -> Option<Name> {
        let sign = if self.mark('&') { "&" } else { "" };
        // A dot at its end would be read back as the sentence's full stop.
        Some(Name::new(&format!("{sign}{}", self.word().filter(|word| !word.ends_with('.'))?)))
    }

    fn deed(&mut self) -> Option<Deed> {
        if self.take("sets") || self.take("set") {
            let field = self.field()?;
            let detail = if self.0.is_empty() { None } else { Some(self.detail()?) };
            return Some(Deed::Sets(field, detail));
        }
        if self.take("tests") || self.take("test") {
            let field = self.field()?;
            return self.take("against").then(|| Some(Deed::Tests(field, self.value()?)))?;
        }
        let (verb, ..) = Verb::ALL.into_iter().find(|(_, one, many)| self.take(one) || self.take(many))?;
        Some(Deed::To(verb, self.object()?))
    }

    fn detail(&mut self) -> Option<Detail> {
        Some(if self.take("to") {
            Detail::To(self.value()?)
        } else if self.take("from a parameter") {
            Detail::FromParameter
        } else if self.take("from a system value") {
            Detail::FromSystem
        } else if self.take("from") {
            self.attempt(Parser::field).map(Detail::FromField).or_else(|| self.object().map(Detail::FromObject))?
        } else {
            return None;
        })
    }

    fn data_type(&mut self) -> Option<DataType> {
        let kind = TypeKind::named(&self.word()?)?;
        let (mut length, mut decimals) = (0, 0);
        if kind.has_length() {
            self.mark('(').then_some(())?;
            length = self.word()?.parse().ok()?;
            if kind.has_decimals() && (self.mark(',') || self.mark(':')) {
                decimals = self.word()?.parse().ok()?;
            }
            self.mark(')').then_some(())?;
        }
        Some(DataType::new(kind, length, decimals))
    }

    /// "A, B and C".
    fn list<T>(&mut self, item: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.mark(',') | self.take("and") {
            items.push(item(self)?);
        }
        Some(items)
    }

    fn object(&mut self) -> Option<Qualified> {
        qualified(&self.word()?)
    }

    fn field(&mut self) -> Option<FieldName> {
        FieldName::parse(&self.word()?)
    }

    fn name(&mut self) -> Option<Name> {
        name(&self.word()?)
    }

    fn value(&mut self) -> Option<Literal> {
        self.attempt(Parser::text).map_or_else(|| coded_value(&self.word()?), |text| coded_value(&format!("'{text}'")))
    }

    fn word(&mut self) -> Option<String> {
        match self.0.split_off_first()? {
            Token::Word(word) => Some(word.clone()),
            _ => None,
        }
    }

    fn text(&mut self) -> Option<String> {
        match self.0.split_off_first()? {
            Token::Text(text) => Some(text.clone()),
            _ => None,
        }
    }

    fn mark(&mut self, mark: char) -> bool {
        self.attempt(|parser| (*parser.0.split_off_first()? == Token::Mark(mark)).then_some(())).is_some()
    }

    /// All of these words, or none.
    fn take(&mut self, words: &str) -> bool {
        let each = |parser: &mut Self| {
            words.split(' ').try_for_each(|word| parser.word()?.eq_ignore_ascii_case(word).then_some(()))
        };
        self.attempt(each).is_some()
    }

    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }
}

impl FieldName {
    /// `TABLE.FIELD`, with `LIBRARY/` or `SCHEMA.` before it or not.
    pub fn parse(word: &str) -> Option<FieldName> {
        let (file, field) = word.rsplit_once('.')?;
        Some(FieldName { file: qualified(&file.replace('.', "/"))?, field: name(field)? })
    }
}

fn qualified(word: &str) -> Option<Qualified> {
    let found = Qualified::parse(word);
    name(found.name.as_str()).map(|_| found)
}

fn name(word: &str) -> Option<Name> {
    let bare = word.strip_prefix('*').unwrap_or(word);
    (!bare.is_empty() && bare.chars().all(is_name_char)).then(|| Name::new(word))
}

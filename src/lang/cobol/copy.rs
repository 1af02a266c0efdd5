//! The COPY statement, of a source member or of a file's record formats.

use super::scan::Kind;
use super::{Fault, Parser};
use crate::domain::{Class, Name, RefKind, Span};
use crate::lang::form::{Action, Expr, Include, Prefix, Problem, Refer, Shape};

/// A COPY DDS that brings in fields.
pub struct CopiedFormat<'a> {
    pub shape: Shape,
    pub span: Span,
    /// The names of the groups that it makes, where the statement shows them.
    pub groups: Vec<String>,
    /// Fields that REPLACING renames, from the file's name to the program's.
    pub renames: Vec<(&'a str, &'a str)>,
}

/// What a COPY says after its member or format.
#[derive(Default)]
struct Phrases<'a> {
    library: Option<Name>,
    file: Option<Name>,
    prefix: Option<Prefix>,
    alias: bool,
    /// One word for another.
    replacing: Vec<(&'a str, &'a str)>,
    /// It also replaces something longer than a word.
    replaces_text: bool,
}

impl<'a> Parser<'a> {
    /// Its period belongs to it, and ends no sentence or entry.
    pub(super) fn copy(&mut self) -> Result<(), Fault> {
        let first_line = self.tokens.next().line;
        let source = self.tokens.take(&[Kind::Word, Kind::Text], "a member")?;
        let phrases = self.copy_phrases()?;
        let dds = source.text.split_once('-').filter(|(option, _)| matches!(*option, "DDS" | "DD" | "DDSR" | "DDR"));
        let all_applied = match dds {
            Some((option, format)) => {
                let span = self.tokens.span_from(first_line);
                self.copy_format(format, !option.starts_with("DDS"), &phrases, span)?;
                !phrases.replaces_text
            }
            None => {
                let mut path = source.written.rsplit('/');
                let member = Name::new(path.next().and_then(|file| file.split('.').next()).unwrap_or_default());
                let file = phrases.file.or_else(|| path.next().map(Name::new));
                self.emit(Action::Include(Box::new(Include { member, file, library: phrases.library })));
                self.items.add_unseen();
                !phrases.replaces_text && phrases.replacing.is_empty()
            }
        };
        if !all_applied {
            let message = "REPLACING is not applied to the copied text".into();
            self.parsed.problems.push(Problem { span: self.tokens.span_from(first_line), message });
        }
        self.tokens.expect(".")
    }

    fn copy_phrases(&mut self) -> Result<Phrases<'a>, Fault> {
        let mut phrases = Phrases::default();
        if self.tokens.eat_any(&["OF", "IN"]) {
            let first = self.tokens.take(&[Kind::Word, Kind::Keyword, Kind::Text], "a file")?.written;
            let (library, file) = match self.tokens.eat("/") {
                true => (first, self.tokens.word()?),
                false => first.split_once(['/', '-']).unwrap_or(("", first)),
            };
            phrases.library = (!library.is_empty() && !library.starts_with('*')).then(|| Name::new(library));
            phrases.file = Some(Name::new(file));
        }
        loop {
            if self.tokens.eat("PREFIX") {
                self.tokens.eat("BY");
                let text = self.tokens.take(&[Kind::Text, Kind::Word], "a prefix")?.written;
                phrases.prefix = Some(Prefix { text: Name::new(text), replaces: 0 });
            } else if self.tokens.eat("ALIAS") {
                phrases.alias = true;
            } else if !self.tokens.eat_any(&[
                "SUPPRESS",
                "WITH",
                "I-FIELDS",
                "O-FIELDS",
                "NULL-MAP",
                "NULL-MAP-ALPHANUM",
            ]) {
                break;
            }
        }
        if self.tokens.eat("REPLACING") {
            while !matches!(self.tokens.peek().kind, Kind::Period | Kind::End) {
                phrases.replaces_text |= self.tokens.eat_any(&["LEADING", "TRAILING"]);
                let old = self.replaced_word()?;
                self.tokens.expect("BY")?;
                match old.zip(self.replaced_word()?) {
                    Some(pair) => phrases.replacing.push(pair),
                    None => phrases.replaces_text = true,
                }
            }
        }
        Ok(phrases)
    }

    /// One side of a REPLACING, if it is a single word.
    fn replaced_word(&mut self) -> Result<Option<&'a str>, Fault> {
        if !self.tokens.eat("==") {
            let token = self.tokens.next();
            return Ok((token.kind == Kind::Word).then_some(token.text));
        }
        let start = self.tokens.position();
        let first = self.tokens.peek();
        while !self.tokens.eat("==") {
            if self.tokens.at("COPY") || self.tokens.next().kind == Kind::End {
                self.tokens.rewind(start);
                return Err("unclosed pseudo-text".into());
            }
        }
        Ok((first.kind == Kind::Word && self.tokens.position() == start + 2).then_some(first.text))
    }

    /// `written` is `FORMAT` or `ALL-FORMATS`, then perhaps `-I`, `-O` or `-I-O`, then perhaps `-INDIC`.
    fn copy_format(&mut self, written: &'a str, alias: bool, phrases: &Phrases<'a>, span: Span) -> Result<(), Fault> {
        let name = phrases.file.ok_or("COPY DDS names no file")?;
        let file = Expr::text(&phrases.library.map_or(name.to_string(), |library| format!("{library}/{name}")));
        if written.rsplit('-').next().is_some_and(|last| matches!(last, "INDIC" | "INDICATOR" | "INDICATORS")) {
            self.emit(Action::Refer(Box::new(Refer::new(RefKind::Describe, Class::File, file))));
            self.items.add_unseen();
            return Ok(());
        }
        let format = written.split('-').next().filter(|_| !written.starts_with("ALL-FORMATS"));
        let mut groups = match format {
            Some(format) if written == format || written.ends_with("-I-O") => {
                vec![format.into(), format!("{format}-I"), format!("{format}-O")]
            }
            Some(format) => vec![format.into(), written.into()],
            None => vec![format!("{name}-RECORD")],
        };
        let mut renames = Vec::new();
        for &(old, new) in &phrases.replacing {
            match groups.iter_mut().find(|group| *group == old) {
                Some(group) => *group = new.into(),
                None => renames.push((old, new)),
            }
        }
        let (format, alias) = (format.map(Name::new), alias || phrases.alias);
        let shape = Shape::External { file, format, prefix: phrases.prefix, alias };
        self.items.add_format(CopiedFormat { shape, span, groups, renames });
        Ok(())
    }
}

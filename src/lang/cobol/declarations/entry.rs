//! One data description entry: a level, a name and clauses.

use super::picture;
use crate::domain::Name;
use crate::lang::cobol::names::{CONDITION, Item, Meaning};
use crate::lang::cobol::scan::Kind;
use crate::lang::cobol::{Fault, Parser};

/// The clauses that together decide an item's size.
#[derive(Default)]
struct Storage<'a> {
    picture: Option<&'a str>,
    separate_sign: bool,
    /// The size of the item that it is LIKE.
    like: Option<u32>,
    /// It depends on something that is not worked out here.
    unknown: bool,
}

/// Clauses, and optional words in them, that change neither an item's size nor its value.
const IGNORED: &[&str] = &[
    "IS",
    "USAGE",
    "SIGN",
    "LEADING",
    "TRAILING",
    "CHARACTER",
    "JUST",
    "JUSTIFIED",
    "SYNC",
    "SYNCHRONIZED",
    "LEFT",
    "RIGHT",
    "GLOBAL",
    "EXTERNAL",
    "TYPEDEF",
    "BASED",
    "TIMES",
];

impl<'a> Parser<'a> {
    /// An entry with a bad clause still declares its item, so that the items inside it keep their place.
    pub(super) fn data_entry(&mut self) -> Result<(), Fault> {
        let first = self.tokens.next();
        let level = first.text.parse().ok().filter(|level| matches!(level, 1..=49 | 66 | 77 | 78 | 88));
        let level = level.ok_or_else(|| format!("unknown level {}", first.text))?;
        let unnamed = self.tokens.eat("FILLER") || self.at_entry_end() || self.at_clause();
        let name = if unnamed { "" } else { self.tokens.take(&[Kind::Word, Kind::Keyword], "a name")?.text };

        let parent = self.items.parent_for(level);
        let usage = parent.map_or("", |parent| self.items.all[parent].usage);
        let mut item = Item { level, parent, usage, ..Item::default() };
        let mut storage = Storage::default();
        let mut result = Ok(());
        while result.is_ok() && !self.at_entry_end() && self.tokens.peek().kind != Kind::Number {
            result = self.clause(&mut item, &mut storage);
        }
        if result.is_ok() && !storage.unknown {
            let size = picture::bytes(storage.picture, item.usage).or(storage.like);
            item.size = size.and_then(|size| size.checked_add(storage.separate_sign.into()));
        }
        item.span = self.tokens.span_from(first.line);

        let index = self.items.add(name, item);
        if level == 1
            && let Some(file) = self.files.add_record(self.items.all[index].name)
        {
            self.items.add_other_name(file.as_str(), index);
        }
        result
    }

    fn at_clause(&self) -> bool {
        self.tokens.at_any(&["PIC", "PICTURE", "VALUE", "REDEFINES", "OCCURS", "USAGE"])
            || picture::is_usage(self.tokens.peek().text)
    }

    fn clause(&mut self, item: &mut Item<'a>, storage: &mut Storage<'a>) -> Result<(), Fault> {
        match self.tokens.next().text {
            "PIC" | "PICTURE" => {
                self.tokens.eat("IS");
                storage.picture = Some(self.tokens.take(&[Kind::Picture], "a picture")?.text);
            }
            "VALUE" | "VALUES" | "CONSTANT" => self.values(item)?,
            "WHEN" | "FALSE" => {
                self.tokens.skip(&["SET", "TO", "FALSE", "IS"]);
                item.when_false = Some(self.constant()?);
            }
            "REDEFINES" => item.redefines = Some(Name::new(self.tokens.word()?)),
            "RENAMES" => {
                item.redefines = Some(Name::new(self.tokens.path()?.name));
                self.skip_entry();
            }
            "OCCURS" => {
                item.occurs = self.count()?;
                if self.tokens.eat("TO") {
                    item.occurs = self.count()?;
                }
            }
            "DEPENDING" | "ASCENDING" | "DESCENDING" | "INDEXED" => {
                self.tokens.skip(&["ON", "KEY", "IS", "BY"]);
                while self.tokens.peek().kind == Kind::Word && !self.at_entry_end() && !self.at_clause() {
                    self.tokens.path()?;
                }
            }
            "LIKE" => {
                if let Meaning::Item(index) = self.items.resolve(&self.tokens.path()?) {
                    storage.like = self.items.all[index].size;
                }
                if self.tokens.eat("(") {
                    storage.unknown = true;
                    self.skip_entry();
                }
            }
            "TYPE" => item.type_name = Some(Name::new(self.tokens.word()?)),
            "SEPARATE" => storage.separate_sign = true,
            "BLANK" => self.tokens.skip(&["WHEN", "ZERO", "ZEROS", "ZEROES"]),
            "INDIC" | "INDICATOR" | "INDICATORS" => {
                self.count()?;
                storage.like = Some(1);
            }
            // Dates and times, and the types that the SQL precompiler expands.
            "FORMAT" | "SQL" => {
                storage.unknown = true;
                self.skip_entry();
            }
            usage if picture::is_usage(usage) => item.usage = usage,
            word if IGNORED.contains(&word) => {}
            word => return Err(format!("unknown clause {word}").trim_end().into()),
        }
        Ok(())
    }

    fn values(&mut self, item: &mut Item) -> Result<(), Fault> {
        self.tokens.skip(&["IS", "ARE", "AS"]);
        loop {
            let value = self.constant()?;
            let last = if self.tokens.eat_any(&["THRU", "THROUGH"]) { Some(self.constant()?) } else { None };
            item.values.push((value, last));
            if item.level != CONDITION || self.at_entry_end() || self.tokens.at_any(&["WHEN", "FALSE"]) {
                return Ok(());
            }
        }
    }

    /// A named constant is a count that is not worked out, and so is too large for any place after it to be known.
    fn count(&mut self) -> Result<u32, Fault> {
        Ok(self.tokens.take(&[Kind::Number, Kind::Word], "a number")?.text.parse().unwrap_or(u32::MAX))
    }
}

//! A reserved word used as a name. Db2 for i accepts most of them where no keyword could stand,
//! so it is an error only where the word is read as something else.
//!
//! `SELECT USER FROM LOG` gives the current user and not the column, which is `"USER"`.

use rustc_hash::FxHashSet;

use crate::advice::finding::{Finding, Position};
use crate::advice::scopes::{Meaning, Scopes};

const CODE: &str = "reserved-word";

pub fn check(scopes: &Scopes) -> impl Iterator<Item = Finding> {
    let outline = scopes.outline;
    // Whoever also names the column knows the one from the other.
    let columns = outline.mentions.iter().map(|mention| mention.column.name);
    let named: FxHashSet<_> = columns.chain(outline.targets.iter().map(|target| target.1)).collect();
    let hiding = outline.registers.iter().filter(move |&&mention| {
        !named.contains(&mention.column.name)
            && matches!(scopes.meaning(mention), Meaning::Column(_) | Meaning::Ambiguous(_))
    });
    let errors = hiding.map(|it| misread(it.column.name.as_str(), "a special value", scopes.position(it.offset)));
    let mut told = FxHashSet::default();
    errors.chain(outline.reserved.iter().filter(move |(word, _)| told.insert(*word)).map(|&(word, offset)| {
        let message = format!("{word} is a reserved word, which Db2 may refuse as a name");
        Finding::warning(CODE, scopes.position(offset), message).help(format!("write \"{word}\""))
    }))
}

pub fn misread(word: &str, reading: &str, position: Position) -> Finding {
    let message = format!("{word} is read here as {reading}, not as a name");
    Finding::error(CODE, position, message).help(format!("write \"{word}\""))
}

//! The words of each object, in a full-text index that keeps no text.

use std::rc::Rc;

use anyhow::Result;
use rusqlite::Connection;
use rustc_hash::FxHashSet;

use super::vocabulary::Form;
use super::words::{each_stem, spelling, split};
use crate::domain::{Literal, MemberId, Name, Object, ObjectKind, Record, RefKind};
use crate::graph::{Graph, tables};
use crate::lang::form::{Action, Parsed, PhraseKind, Term};

pub const SCHEMA: &str = "CREATE VIRTUAL TABLE words USING fts5(
    name, title, label, comment, content = '', contentless_delete = 1, detail = column, tokenize = ascii
);";

/// A comment this early says what the member is for. The first one counts as its title.
pub(super) const OPENING_LINES: u32 = 12;

/// So does one that is headed by one of these.
const PURPOSE: [&str; 5] = ["purpose", "description", "function", "title", "summary"];

/// A literal no longer than this is a coded value.
const CODE_LENGTH: usize = 4;

/// Stands among the names of each display file and menu. No word and no name starts like it.
const SCREEN: &str = "00screen";

/// Where in an object a word stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Name,
    Title,
    Label,
    Comment,
}

/// One object's distinct stems, for each [`Part`].
#[derive(Clone, Default)]
pub struct Document([String; 4]);

impl Part {
    pub const ALL: [Part; 4] = [Part::Name, Part::Title, Part::Label, Part::Comment];
}

impl Document {
    /// One for each definition. A member that has several shares its text out by their lines.
    pub fn of_member(parsed: &Parsed) -> Vec<Document> {
        let mut documents = vec![Document::default(); parsed.definitions.len()];
        let mut seen = FxHashSet::default();
        let mut is_first = true;
        for (kind, line, text) in texts(parsed) {
            let owner = owner(parsed, line);
            let part = match kind {
                PhraseKind::Comment if line <= OPENING_LINES && (is_first || states_purpose(text)) => {
                    is_first = false;
                    Part::Title
                }
                PhraseKind::Comment => Part::Comment,
                _ => Part::Label,
            };
            let Some(document) = documents.get_mut(owner) else { break };
            if part == Part::Title {
                split(text).for_each(|word| document.push(part, spelling(word)));
            }
            each_stem(text, |stem| {
                // By its address, which spares reading the text.
                if seen.insert((owner, part as u8, stem.as_char_ptr())) {
                    document.push(part, stem);
                }
            });
        }
        documents
    }

    /// Adds what is only known once the object is linked.
    pub fn with_object(mut self, object: &Object, record: Option<&Record>) -> Document {
        for name in [&object.name].into_iter().chain(&object.aliases) {
            self.push(Part::Name, name_token(name.as_str()));
            each_stem(name.as_str(), |stem| self.push(Part::Name, stem));
        }
        if matches!(object.kind, ObjectKind::Display | ObjectKind::Menu) {
            self.push(Part::Name, SCREEN.into());
        }
        object.text.iter().for_each(|text| each_stem(&text.words, |stem| self.push(Part::Title, stem)));
        let mut seen = FxHashSet::default();
        for field in record.filter(|_| object.kind.has_rows()).into_iter().flat_map(Record::fields) {
            self.push(Part::Label, name_token(field.name.as_str()));
            for text in field.text.iter().map(|text| text.words.as_str()).chain(field.alias.map(|alias| alias.as_str()))
            {
                each_stem(text, |stem| {
                    if seen.insert(stem) {
                        self.push(Part::Label, stem);
                    }
                });
            }
        }
        self
    }

    fn push(&mut self, part: Part, stem: Literal) {
        self.0[part as usize].extend([stem.as_str(), " "]);
    }

    pub fn insert(&self, db: &Connection, row: i64) -> Result<()> {
        let [name, title, label, comment] = &self.0;
        let sql = "INSERT INTO words (rowid, name, title, label, comment) VALUES (?, ?, ?, ?, ?)";
        db.prepare_cached(sql)?.execute((row, name, title, label, comment))?;
        Ok(())
    }
}

/// As in "Purpose....: Print the rota".
fn states_purpose(comment: &str) -> bool {
    let heading = comment
        .split_once(':')
        .and_then(|(heading, _)| heading.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()));
    heading.is_some_and(|heading| PURPOSE.iter().any(|word| word.eq_ignore_ascii_case(heading)))
}

/// A member's phrases, and the longer literals in its code, which are mostly messages and names.
pub(super) fn texts(parsed: &Parsed) -> impl Iterator<Item = (PhraseKind, u32, &str)> {
    let statements = parsed.definitions.iter().flat_map(|definition| &definition.body);
    let sentences = statements.flat_map(|statement| {
        let terms: &[Term] = match &statement.action {
            Action::Assign(_, value, _) | Action::Constant(_, value) => &value.0,
            Action::Evaluate(value) | Action::Return(value) => &value.0,
            _ => &[],
        };
        terms.iter().filter_map(|term| match term {
            Term::Text(text) if text.trim().len() > CODE_LENGTH => {
                Some((PhraseKind::Label, statement.span.first, text.as_str()))
            }
            _ => None,
        })
    });
    parsed.phrases.iter().chain(sentences)
}

/// Which of a member's definitions a line belongs to.
pub(super) fn owner(parsed: &Parsed, line: u32) -> usize {
    parsed.definitions.iter().position(|definition| line <= definition.span.last).unwrap_or(0)
}

/// A whole name as one word, digits and all.
pub fn name_token(name: &str) -> Literal {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>().into()
}

/// Before the graph forgets the member's objects.
pub fn clear(db: &Connection, member: MemberId) -> Result<()> {
    let sql = "DELETE FROM words WHERE rowid IN (SELECT row FROM objects WHERE row BETWEEN ? AND ?)";
    db.prepare_cached(sql)?.execute(tables::rows_of(member))?;
    Ok(())
}

/// The rows of the objects that have a word in one of their parts.
pub fn matching(graph: &Graph, part: Part, word: Literal) -> Result<Vec<i64>> {
    matching_any(graph, part, &[vec![word]], None)
}

/// The same for any of several forms, or for any word with a given beginning.
pub(super) fn matching_any(graph: &Graph, part: Part, forms: &[Form], beginning: Option<Literal>) -> Result<Vec<i64>> {
    let quoted = |word: &Literal| format!("\"{}\"", word.replace('"', ""));
    let all_of = |form: &Form| format!("({})", form.iter().map(quoted).collect::<Vec<_>>().join(" AND "));
    let choices: Vec<String> = forms.iter().map(all_of).chain(beginning.map(|word| quoted(&word) + "*")).collect();
    if choices.is_empty() {
        return Ok(Vec::new());
    }
    let query = format!("{} : ({})", format!("{part:?}").to_lowercase(), choices.join(" OR "));
    graph.rows("SELECT rowid FROM words WHERE words MATCH ?", [query], |row| Ok(row.get(0)?))
}

/// The rows of the display files and menus that have a word in a label.
pub(super) fn screens_with(graph: &Graph, word: Literal) -> Result<Vec<i64>> {
    let query = format!("name : \"{SCREEN}\" AND label : \"{word}\"");
    graph.rows("SELECT rowid FROM words WHERE words MATCH ?", [query], |row| Ok(row.get(0)?))
}

pub fn object_count(graph: &Graph) -> Result<usize> {
    Ok(graph.rows("SELECT count(*) FROM objects", [], |row| Ok(row.get::<_, i64>(0)? as usize))?[0])
}

/// Whether any name, label or comment has it.
pub fn is_word(graph: &Graph, word: Name) -> Result<bool> {
    let forms = [name_token(word.as_str())].into_iter().chain(
        super::words::stems(word.as_str()).into_iter().filter(|_| word.as_str().chars().all(char::is_alphabetic)),
    );
    for (form, part) in forms.flat_map(|form| Part::ALL.map(|part| (form, part))) {
        if !matching(graph, part, form)?.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Those that programs use come before a file that only lends its definitions.
pub fn tables_with_field(graph: &Graph, field: Name, limit: usize) -> Result<Vec<Rc<Object>>> {
    let (mut having, mut tables) = (Vec::new(), Vec::new());
    for row in matching(graph, Part::Label, name_token(field.as_str()))? {
        having.extend(graph.object_at(row)?.filter(|object| object.kind == ObjectKind::Table));
    }
    having.sort_by_key(|table| (table.name, table.id));
    for table in having.into_iter().take(200) {
        if graph.record(table.id)?.is_some_and(|record| record.field(field).is_some()) {
            tables.push((graph.count_to(table.id, &[RefKind::Read, RefKind::Insert, RefKind::BasedOn])? == 0, table));
        }
    }
    tables.sort_by_key(|(is_unused, table)| (*is_unused, table.name, table.id));
    let is_best = tables.first().map(|(is_unused, _)| *is_unused);
    Ok(tables
        .into_iter()
        .filter(|(is_unused, _)| Some(*is_unused) == is_best)
        .take(limit)
        .map(|(_, table)| table)
        .collect())
}

//! Gathers the texts that speak for each object: its own, and those that the graph brings to it.

use std::rc::Rc;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::index::{self, OPENING_LINES};
use super::terms::{Term, Terms};
use super::titles::{Title, option_title, shows, titles, wrapped};
use super::words::stems;
use crate::domain::{Field, Handle, Means, Object, ObjectId, ObjectKind, Place, RefKind, Role, Setting};
use crate::graph::Graph;
use crate::lang::form::{Action, Parsed, PhraseKind};
use crate::lang::{self, Input};
use crate::source::Tree;

/// How many programs one screen, message or field passes its words to.
const USER_LIMIT: usize = 12;
/// How many tables have their fields followed to the programs that use them.
const TABLE_LIMIT: usize = 8;
/// The length of a text whose words may be far apart.
const SCATTERED: usize = 200;

/// One text that has words of the question.
#[derive(Clone)]
pub struct Clue {
    /// For each term: how surely the text has it, times what that kind of text is worth.
    pub strengths: Vec<f64>,
    /// How many words the text has.
    pub length: usize,
    /// In the member of the object that it speaks for.
    pub line: Option<u32>,
    pub reason: String,
}

pub struct Candidate {
    pub object: Rc<Object>,
    pub clues: Vec<Clue>,
}

pub struct Clues<'a> {
    graph: &'a Graph<'a>,
    tree: &'a Tree,
    terms: &'a Terms,
    pub candidates: FxHashMap<ObjectId, Candidate>,
    read: FxHashSet<ObjectId>,
    tables_followed: usize,
}

impl<'a> Clues<'a> {
    pub fn new(graph: &'a Graph<'a>, tree: &'a Tree, terms: &'a Terms) -> Clues<'a> {
        Clues { graph, tree, terms, candidates: FxHashMap::default(), read: FxHashSet::default(), tables_followed: 0 }
    }

    pub fn clue(&self, text: &str, worth: f64, line: Option<u32>, reason: impl FnOnce() -> String) -> Option<Clue> {
        let words = stems(text);
        let strengths = self.terms.all.iter().map(|term| worth * term.among(&words)).collect();
        Clue::new(strengths, words.len(), line, reason)
    }

    fn name_clue(&self, name: &str, worth: f64, line: Option<u32>, reason: impl FnOnce() -> String) -> Option<Clue> {
        let strengths = self.terms.all.iter().map(|term| worth * term.in_name(name)).collect();
        Clue::new(strengths, stems(name).len().max(2), line, reason)
    }

    fn title_clue(&self, Title { words, from }: Title) -> Option<Clue> {
        self.clue(&words, 1.0, None, || from.map(|from| format!("{from}, {}", quoted(&words))).unwrap_or_default())
    }

    pub fn give(&mut self, to: Handle, clues: impl IntoIterator<Item = Clue>) -> Result<()> {
        let (object, mut clues) = (self.graph.object(to)?, clues.into_iter().peekable());
        if object.has_source() && clues.peek().is_some() {
            self.candidates.entry(to.id).or_insert(Candidate { object, clues: Vec::new() }).clues.extend(clues);
        }
        Ok(())
    }

    /// For a program that is too long to read yet: its titles, and which words the index has for it.
    pub fn skim(&mut self, object: &Object) -> Result<()> {
        let strengths = self.terms.all.iter().map(|term| 0.8 * term.in_object(object)).collect();
        let mut own = Vec::from_iter(Clue::new(strengths, SCATTERED, None, String::new));
        own.extend(titles(self.graph, object)?.into_iter().filter_map(|title| self.title_clue(title)));
        self.give(object.handle(), own)
    }

    pub fn has_read(&self, object: &Object) -> bool {
        self.read.contains(&object.id)
    }

    /// Takes what an object says, and passes it on to the programs that it describes.
    pub fn read(&mut self, object: &Object) -> Result<()> {
        if !object.has_source() || !self.read.insert(object.id) {
            return Ok(());
        }
        let parsed = self.parse(object)?;
        let mut own = self.said(object, &parsed);
        for name in [&object.name].into_iter().chain(&object.aliases) {
            own.extend(self.name_clue(name.as_str(), 1.0, None, String::new));
        }
        for title in titles(self.graph, object)? {
            own.extend(self.title_clue(title));
        }
        own.extend(self.clue(kind_words(object.kind), 0.7, None, String::new));
        match object.kind {
            ObjectKind::Logical | ObjectKind::Index => own.extend(self.keys(object)?),
            ObjectKind::Display | ObjectKind::Printer => self.pass_to_users(object, &own)?,
            ObjectKind::Menu => self.pass_to_options(object)?,
            ObjectKind::MessageFile => self.pass_messages(object, &parsed)?,
            ObjectKind::Table | ObjectKind::View => own.extend(self.follow_fields(object)?),
            ObjectKind::DataArea | ObjectKind::Sequence => self.pass_to_users(object, &own)?,
            ObjectKind::CopyMember => self.pass_to_modules(object, &parsed, &own)?,
            _ if object.class().runs() => own.extend(self.deeds(object)?),
            _ => {}
        }
        if object.class().runs()
            && let Some(inner) = wrapped(self.graph, object.handle())?
        {
            self.give(inner, own.iter().map(|clue| clue.passed(0.7, None, &format!("is run by {}", object.name))))?;
        }
        self.give(object.handle(), own)
    }

    /// The index keeps no text, so the member is read again.
    fn parse(&self, object: &Object) -> Result<Parsed> {
        let member = self.graph.member(object.place.unwrap_or_default().member)?;
        let content = self.tree.read(&member.path).ok();
        let input = content.as_ref().and_then(|content| {
            let (language, copy_member) = (content.language?, content.copy_member);
            Some(Input { name: member.name(), language, copy_member, text: &content.text })
        });
        Ok(input.map(lang::read).unwrap_or_default())
    }

    fn said(&self, object: &Object, parsed: &Parsed) -> Vec<Clue> {
        let own = || index::texts(parsed).filter(|(_, line, _)| index::owner(parsed, *line) == object.ordinal);
        // A long member has most words somewhere.
        let dilution = (40.0 / own().count().max(40) as f64).powf(0.15);
        let start = object.place.unwrap_or_default().span.first;
        let clue = |(kind, line, text): (PhraseKind, u32, &str)| {
            let says = || format!("says {}", quoted(text));
            match kind {
                PhraseKind::Identifier => self.name_clue(text, 0.85 * dilution, Some(line), || format!("has {text}")),
                PhraseKind::Label => self.clue(text, 0.75 * dilution, Some(line), says),
                PhraseKind::Comment if line < start + OPENING_LINES => self.clue(text, 0.9, Some(line), says),
                PhraseKind::Comment => self.clue(text, 0.65 * dilution, Some(line), says),
            }
        };
        own().filter_map(clue).collect()
    }

    /// A screen's words describe the programs that show it, and a data area's those that change it.
    fn pass_to_users(&mut self, object: &Object, clues: &[Clue]) -> Result<()> {
        let mut users = self.graph.references_to(object)?;
        users.retain(|user| (shows(user) || user.kind.is_write()) && user.doubt.is_none());
        for user in users.iter().take(USER_LIMIT) {
            let (line, through) = (self.line(user.from, user.place)?, format!("{} {}", user.kind.verb(), object.name));
            self.give(user.from, clues.iter().map(|clue| clue.passed(0.9, line, &through)))?;
        }
        Ok(())
    }

    /// A comment in a copy member describes the module that has the next prototype's procedure.
    fn pass_to_modules(&mut self, member: &Object, parsed: &Parsed, clues: &[Clue]) -> Result<()> {
        let mut previous = 0;
        for statement in parsed.definitions.iter().flat_map(|definition| &definition.body) {
            let Action::Prototype(prototype) = &statement.action else { continue };
            let lines = std::mem::replace(&mut previous, statement.span.last) + 1..=statement.span.last;
            let above: Vec<&Clue> =
                clues.iter().filter(|clue| clue.line.is_some_and(|at| lines.contains(&at))).collect();
            if !above.is_empty()
                && let Some(module) =
                    self.graph.exporting(prototype.name)?.iter().find(|one| one.kind == ObjectKind::Module)
            {
                let through = format!("has {}, declared in {}", prototype.name, member.name);
                self.give(module.handle(), above.iter().map(|clue| clue.passed(1.1, None, &through)))?;
            }
        }
        Ok(())
    }

    fn pass_to_options(&mut self, menu: &Object) -> Result<()> {
        for option in self.graph.references_from(menu.id)? {
            let (Some(to), Some(title)) = (option.to, option_title(&option)) else { continue };
            let clue = self.title_clue(title);
            self.give(to, clue)?;
        }
        Ok(())
    }

    /// A message describes what sends it, or the programs of the screen that shows it.
    fn pass_messages(&mut self, file: &Object, parsed: &Parsed) -> Result<()> {
        let messages: FxHashMap<String, &str> = (parsed.phrases.iter())
            .filter_map(|(.., text)| text.split_once(' '))
            .map(|(id, text)| (id.to_uppercase(), text))
            .collect();
        let mut passed = 0;
        for user in self.graph.references_to(file)? {
            let Some((id, text)) = user.label.and_then(|id| messages.get_key_value(id.as_str())) else { continue };
            let line = self.line(user.from, user.place)?;
            let Some(clue) = self.clue(text, 0.9, line, || format!("has message {id}, {}", quoted(text))) else {
                continue;
            };
            self.pass_to_users(&*self.graph.object(user.from)?, std::slice::from_ref(&clue))?;
            self.give(user.from, [clue])?;
            passed += 1;
            if passed == 10 * USER_LIMIT {
                break;
            }
        }
        Ok(())
    }

    /// A field's text describes its table, the programs that set it and, less, those that use it.
    fn follow_fields(&mut self, table: &Object) -> Result<Vec<Clue>> {
        let record = self.graph.record(table.id)?.unwrap_or_default();
        let clues: Vec<(&Field, Clue)> =
            record.fields().filter_map(|field| Some((field, self.field_clue(table, field)?))).collect();
        self.tables_followed += usize::from(!clues.is_empty());
        let is_followed = !clues.is_empty() && self.tables_followed <= TABLE_LIMIT;
        let uses = if is_followed { self.graph.field_uses(table, None)? } else { Rc::default() };
        let mut own = Vec::new();
        for (field, clue) in clues {
            let mut users: Vec<_> =
                uses.iter().filter(|used| used.field == field.name && used.by.class.runs()).collect();
            users.sort_by_key(|used| used.setting().is_none());
            let mut seen = FxHashSet::default();
            for used in users.into_iter().filter(|used| seen.insert(used.by.id)).take(USER_LIMIT) {
                let share = match used.role {
                    Role::Set(_) => 0.9,
                    Role::Test(..) | Role::Returned(_) => 0.7,
                    _ => 0.55,
                };
                let reason = format!("{} {}", used.verb(), clue.reason);
                let mut passed = Clue { reason, ..clue.passed(share, self.line(used.by, used.place)?, "") };
                let verb = stems(used.setting().map_or("", setting_verbs));
                passed.raise(self.terms.all.iter().map(|term| 0.6 * term.among(&verb)));
                self.give(used.by, [passed])?;
            }
            own.push(Clue { reason: format!("has {}", clue.reason), ..clue });
        }
        Ok(own)
    }

    /// A logical file is about its keys and its table.
    fn keys(&self, file: &Object) -> Result<Vec<Clue>> {
        let (record, mut clues) = (self.graph.record(file.id)?.unwrap_or_default(), Vec::new());
        for key in record.formats.iter().flat_map(|format| &format.keys) {
            let Some(clue) = record.field(key.field).and_then(|field| self.field_clue(file, field)) else { continue };
            let line = self.line(file.handle(), key.place)?;
            clues.push(Clue { reason: format!("is keyed by {}", clue.reason), line, ..clue });
        }
        Ok(clues)
    }

    fn field_clue(&self, table: &Object, field: &Field) -> Option<Clue> {
        let text = field.text.map_or("", |text| text.words.as_str());
        let words = stems(text);
        let strength = |term: &Term| {
            let names = [field.name].into_iter().chain(field.alias);
            0.9 * names.map(|name| term.in_name(name.as_str())).fold(term.among(&words), f64::max)
        };
        let line = table.place.filter(|place| place.member == field.place.member).map(|_| field.place.span.first);
        let reason = || format!("{}.{} {}", table.name, field.name, quoted(text)).trim_end_matches(" \"\"").into();
        let mut clue = Clue::new(self.terms.all.iter().map(strength).collect(), words.len().max(2), line, reason)?;
        // In "a supplier's phone", one word is the field's and the other is its table's.
        clue.raise(self.terms.all.iter().map(|term| 0.7 * about(table, term)));
        Some(clue)
    }

    /// What a program does to each table, in words, so that a question's verb can match it.
    fn deeds(&self, program: &Object) -> Result<Vec<Clue>> {
        let (mut clues, mut seen, mut has_list) = (Vec::new(), FxHashSet::default(), false);
        for shown in self.graph.references_from(program.id)?.iter().filter(|one| shows(one)) {
            let record = shown.to.map(|to| self.graph.record(to.id)).transpose()?.flatten().unwrap_or_default();
            has_list |= record.formats.iter().any(|format| format.subfile);
            if shown.kind == RefKind::Print {
                clues.extend(self.clue("print", 0.7, self.line(program.handle(), shown.place)?, || "prints".into()));
            }
        }
        for access in self.graph.tables_reached(program.id)? {
            let kind = access.reference.kind;
            if !seen.insert((access.file.id, kind)) {
                continue;
            }
            let (verb, worth) = match kind {
                RefKind::Insert => ("create add write", 0.8),
                RefKind::Update => ("update change write", 0.7),
                RefKind::Delete => ("delete remove", 0.85),
                _ if has_list => ("list", 0.6),
                _ => ("retrieve", 0.45),
            };
            let (table, line) = (self.graph.object(access.file)?, self.line(program.handle(), access.reference.place)?);
            let (verb, about) = (stems(verb), |term: &Term| about(&table, term));
            // The verb counts in full only if it is done to what the question is about.
            let share = if self.terms.all.iter().any(|term| about(term) > 0.0) { 1.0 } else { 0.5 };
            let strengths = self.terms.all.iter().map(|term| worth * about(term).max(share * term.among(&verb)));
            let reason = || format!("{} {}", kind.verb(), table.name);
            clues.extend(Clue::new(strengths.collect(), 3, line, reason));
        }
        if self.graph.count_to(program.id, &[RefKind::Trigger])? > 0 {
            clues.extend(self.clue("trigger", 0.8, None, || "is a trigger".into()));
        }
        Ok(clues)
    }

    /// `None` for a place in a copy member.
    fn line(&self, object: Handle, place: Place) -> Result<Option<u32>> {
        Ok(self.graph.object(object)?.place.filter(|own| own.member == place.member).map(|_| place.span.first))
    }
}

/// What a question would call this kind of object.
fn kind_words(kind: ObjectKind) -> &'static str {
    match kind {
        ObjectKind::Printer => "print layout",
        ObjectKind::Display => "layout",
        ObjectKind::Logical | ObjectKind::Index => "index sorted",
        _ => "",
    }
}

/// How surely a table is about a term.
fn about(table: &Object, term: &Term) -> f64 {
    term.among(&stems(table.text.map_or("", |text| text.words.as_str()))).max(term.in_name(table.name.as_str()))
}

/// What a question would call this way of setting a field.
fn setting_verbs(setting: &Setting) -> &'static str {
    match setting.means {
        Means::Screen => "set change enter",
        _ if setting.sources.iter().any(|source| !source.exact) => "set update calculate",
        _ => "set update mark",
    }
}

impl Clue {
    fn raise(&mut self, strengths: impl Iterator<Item = f64>) {
        self.strengths.iter_mut().zip(strengths).for_each(|(own, other)| *own = own.max(other));
    }

    fn new(strengths: Vec<f64>, length: usize, line: Option<u32>, reason: impl FnOnce() -> String) -> Option<Clue> {
        strengths.iter().any(|&strength| strength > 0.0).then(|| Clue { strengths, length, line, reason: reason() })
    }

    fn passed(&self, share: f64, line: Option<u32>, through: &str) -> Clue {
        let reason = if self.reason.is_empty() { through.into() } else { format!("{through}, which {}", self.reason) };
        Clue { strengths: self.strengths.iter().map(|strength| share * strength).collect(), line, reason, ..*self }
    }
}

pub fn quoted(text: &str) -> String {
    let bare = text.trim_matches(|c: char| !c.is_alphanumeric() && !"()".contains(c));
    format!("\"{}\"", bare.split_whitespace().take(20).collect::<Vec<_>>().join(" "))
}

//! What the fuzzer runs: each parser, with what must hold for any input. The library takes this file in,
//! so that it reaches private modules.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::claim::{Checker, Fact, Reader, Wording};
use crate::domain::Language::{self, *};
use crate::domain::{Member, MemberId, Span};
use crate::graph::Graph;
use crate::guard::{self, Author, Dialect, Overrides, Policy};
use crate::guide::{self, Cited, Ledger, Link, Page, Slug, Written};
use crate::ibmi::events;
use crate::ibmi::terminal::{Ccsid, Emulator, Entry, Key, Keys};
use crate::lang::{self, Input};
use crate::link::{Directory, Linker, Unit, Units};
use crate::search::screens;
use crate::source::{self, Tree};
use crate::workspace::{Hosts, Workspace};
use crate::{advice, store};

pub type Target = fn(&[u8]);

pub const TARGETS: &[(&str, Target)] = &[
    ("rpg", |bytes| members(bytes, &[Rpg3, Rpg4])),
    ("cobol", |bytes| members(bytes, &[Cobol])),
    ("cl", |bytes| members(bytes, &[Cl, Build, Command, Binder, MenuCommands, Uim, Ocl, Make])),
    ("dds", |bytes| members(bytes, &[Physical, Logical, Display, Printer, Dds])),
    ("sql", sql),
    ("csv", |bytes| members(bytes, &[Listing])),
    ("sql-guard", |bytes| sql_guard(&text(bytes))),
    ("cl-guard", |bytes| cl_guard(&text(bytes))),
    ("claim", |bytes| claim(&text(bytes))),
    ("guide", |bytes| markdown(&text(bytes))),
    ("events", |bytes| compiler_messages(&text(bytes))),
    ("5250", terminal),
    ("screen", |bytes| with_sample(|tree, checker| _ = screens::identify(checker.graph, tree, &text(bytes)))),
];

/// As in `tests/cases`, it stands before the path of each member.
const HEADING: &str = "//- ";

static SAMPLE: LazyLock<Tree> = LazyLock::new(|| Tree {
    root: repository("tests/sample"),
    folders: vec![String::new()],
    extensions: Default::default(),
    // Detecting one is a library's work, and slow.
    encoding: Some(encoding_rs::WINDOWS_1252),
});

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A replay knows a caught panic by its wording. The fuzzer has a hook for that, and would forge the words.
fn assert_no_panic(words: &str) {
    #[cfg(test)]
    assert!(!words.contains("a fault in fieldguide"), "{words}");
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

/// Each file's path from the folder, and its content.
fn files(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let found = source::list(folder, &[String::new()], &|_| true).members;
    let mut paths: Vec<String> = found.into_iter().map(|found| found.path).collect();
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), fs::read(folder.join(path)).unwrap())).collect()
}

struct Loaded {
    member: Member,
    unit: Unit,
    lines: u32,
}

impl Units for Vec<&Loaded> {
    fn unit(&self, member: MemberId) -> &Unit {
        &self[member.0 as usize].unit
    }
}

impl Loaded {
    /// `None` unless it is source in one of the languages.
    fn new(id: usize, path: &str, bytes: &[u8], languages: &[Language]) -> Option<Loaded> {
        let content = SAMPLE.content_of(path, bytes).ok()?;
        let language = content.language.filter(|language| languages.contains(language))?;
        let member = Member { id: MemberId(id as u32), path: path.into(), language: Some(language), hash: 0 };
        let input = Input { name: member.name(), language, copy_member: content.copy_member, text: &content.text };
        let loaded = Loaded { unit: Unit::parse(input), lines: content.text.lines().count() as u32, member };
        for problem in &loaded.unit.parsed.problems {
            assert_no_panic(&problem.message);
            assert!(loaded.has(problem.span), "{problem:?} is outside {path}");
        }
        if language == Display {
            lang::displays(&content.text);
        }
        Some(loaded)
    }

    fn has(&self, span: Span) -> bool {
        1 <= span.first && span.first <= span.last && span.last <= self.lines.max(1)
    }
}

/// Decodes, sniffs, parses and links the members in these languages, beside the tables of the sample.
fn members(bytes: &[u8], languages: &[Language]) {
    static TABLES: LazyLock<Vec<Loaded>> =
        LazyLock::new(|| load(0, files(&SAMPLE.root).into_iter(), &[Physical, Logical]));
    let starts: Vec<usize> = memchr::memmem::find_iter(bytes, HEADING).chain([bytes.len()]).collect();
    let parts = starts.array_windows().filter_map(|&[start, end]| {
        let part = &bytes[start + HEADING.len()..end];
        let newline = memchr::memchr(b'\n', part)?;
        Some((format!("NEW/{}", text(&part[..newline]).trim_end()), part[newline + 1..].to_vec()))
    });
    let own = load(TABLES.len(), parts, &[languages, &[Physical]].concat());
    if own.is_empty() {
        return;
    }
    let all: Vec<&Loaded> = TABLES.iter().chain(&own).collect();
    let directory = Directory::new(all.iter().map(|one| (&one.member, one.unit.objects(&one.member))), &[]);
    let linker = Linker::new(&directory, &all);
    for reference in own.iter().flat_map(|one| linker.link(one.member.id).references) {
        assert_no_panic(reference.label.as_deref().unwrap_or_default());
        let place = reference.place;
        assert!(all[place.member.0 as usize].has(place.span), "{reference:?} is outside its member");
    }
}

fn load(first_id: usize, files: impl Iterator<Item = (String, Vec<u8>)>, languages: &[Language]) -> Vec<Loaded> {
    let mut all: Vec<Loaded> = Vec::new();
    for (path, bytes) in files {
        if all.iter().all(|known| known.member.path != path) {
            all.extend(Loaded::new(first_id + all.len(), &path, &bytes, languages));
        }
    }
    all
}

/// On an index of the sample, which is made once.
fn with_sample(work: impl FnOnce(&Tree, &Checker)) {
    thread_local!(static INDEX: (Connection, TempDir) = {
        let copy = TempDir::new().unwrap();
        for (path, bytes) in files(&SAMPLE.root) {
            store::write(copy.path(), &path, &text(&bytes)).unwrap();
        }
        Workspace::new(copy.path(), &Hosts::default(), &|_, _, _| {}).unwrap().with_saved(|_| Ok(())).unwrap();
        (Connection::open(copy.path().join(store::FOLDER).join("index.db")).unwrap(), copy)
    });
    INDEX.with(|(db, _)| {
        let graph = Graph::new(db, &[], &[]);
        work(&SAMPLE, &Checker { graph: &graph, reader: &Reader::new(&SAMPLE, &graph) });
    });
}

/// Members, or else a statement to review.
fn sql(bytes: &[u8]) {
    if bytes.starts_with(HEADING.as_bytes()) {
        return members(bytes, &[Sql]);
    }
    with_sample(|_, checker| _ = advice::review(checker, &text(bytes)).unwrap());
}

/// What stands outside quotes, by a reading that shares nothing with the guards.
fn unquoted(text: &str, quotes: &str) -> String {
    let mut open = None;
    let blank = |c: char| {
        let is_quoted = open.is_some() || quotes.contains(c);
        open = if open.is_none() { is_quoted.then_some(c) } else { open.filter(|&quote| quote != c) };
        if is_quoted { ' ' } else { c.to_ascii_uppercase() }
    };
    let bare = text.chars().map(blank).collect();
    assert!(open.is_none(), "a quote stays open in {text}");
    bare
}

fn sql_guard(text: &str) {
    for dialect in [Dialect::Db2, Dialect::Any] {
        let guarded = |text: &str| {
            guard::query(text, dialect, Author::User, &Policy::default()).map(|query| query.text().to_string())
        };
        let Ok(sent) = guarded(text) else { continue };
        assert_eq!(guarded(&sent).as_ref(), Ok(&sent), "{dialect:?}");
        for more in ["; DELETE FROM T", "FOR UPDATE", ", QSYS2.QCMDEXC('X')"] {
            assert!(guarded(&format!("{text}\n{more}")).is_err(), "{dialect:?} allows {more} after it");
        }
        let bare = unquoted(&sent, "'\"");
        assert!(![";", "--", "/*", "{"].iter().any(|mark| bare.contains(mark)), "{dialect:?} sends {sent}");
        let mut words = bare.split(|c: char| c.is_ascii() && !c.is_alphanumeric() && !"_$#@".contains(c));
        assert!(!words.any(|word| ["DELETE", "UPDATE", "MERGE", "INTO"].contains(&word)), "{dialect:?} sends {sent}");
    }
}

fn cl_guard(text: &str) {
    lang::cl::command(text);
    let guarded = |text: &str| {
        let command = guard::command(text, Author::Fieldguide, &Policy::default(), &Overrides::default());
        command.map(|command| (command.text(), command.effect().clone()))
    };
    let Ok(sent) = guarded(text) else { return };
    assert_eq!(guarded(&sent.0).as_ref(), Ok(&sent));
    assert!(guarded(&format!("{text}\n\nDLTLIB LIB(T)")).is_err(), "a second command is allowed");
    let bare = unquoted(&sent.0, "'");
    assert!(!bare.contains(['&', '%', '|', '?', '+', ':', '"', '\n']) && !bare.contains(" /*"), "it sends {}", sent.0);
    assert_eq!(bare.matches('(').count(), bare.matches(')').count(), "{}", sent.0);
}

fn claim(text: &str) {
    // A ledger keeps a fact in its own words, and it is settled again from those.
    if let Some(fact) = Fact::parse(text) {
        assert_eq!(Fact::parse(&fact.to_string()).as_ref(), Some(&fact), "{fact}");
    }
    let wording = Wording::new(text);
    _ = (wording.parts(), wording.quotations(), wording.sentences(), wording.is_one_sentence(), wording.names());
    _ = (wording.is_sweeping(), wording.singled_out().count(), wording.is_negated());
    _ = (wording.states_purpose(), wording.shares_purpose(text));
}

fn markdown(text: &str) {
    static LEDGER: LazyLock<(Slug, Ledger)> = LazyLock::new(|| {
        let slug = Slug::of("invoices").unwrap();
        let mut ledger = Ledger::read(&repository(""), &slug).unwrap().unwrap();
        ledger.claims.truncate(8);
        (slug, ledger)
    });
    with_sample(|_, checker| {
        let page = Page::new(&LEDGER.0, text, &LEDGER.1, checker.reader, &|_| Some(String::new()));
        let page = serde_json::to_value(page).unwrap();
        let html = page["body"].as_str().unwrap();
        assert!(!["<script", "<img", "<a href=\"http"].iter().any(|markup| html.contains(markup)), "{html}");
    });
    if let Ok(Some(old)) = Written::read("guide", text) {
        let fresh: String =
            text.lines().step_by(2).filter(|line| old.is_generated(line)).flat_map(|line| [line, "\n"]).collect();
        let again = guide::seal(&fresh, Some(&old));
        for line in old.lines().iter().filter(|line| !line.is_generated) {
            assert!(again.contains(line.text.trim_end().trim_end_matches('|')), "{:?} is lost", line.text);
        }
    }
    for line in text.lines() {
        guide::plain_sentence(line);
        for Cited { link, .. } in Cited::all(line).into_iter().filter(|cited| !cited.link.path.starts_with("guides/")) {
            let again: Vec<Link> = Cited::all(&link.to_string()).into_iter().map(|cited| cited.link).collect();
            assert_eq!(again, [link]);
        }
    }
    let escaped = format!("Of {}", guide::escape(&text[..text.floor_char_boundary(200)]));
    let markup = Parser::new_ext(&escaped, Options::ENABLE_TABLES).filter(|event| !matches!(event, Event::Text(_)));
    assert_eq!(markup.count(), 2, "{escaped} is more than a paragraph");
}

fn compiler_messages(text: &str) {
    for message in events::from_events(text).into_iter().chain(events::from_listing(text)) {
        _ = (message.member(), message.to_string());
    }
}

/// The bytes as they are, and then as records with sound headers: each is an opcode and its data, up to an FF.
fn terminal(bytes: &[u8]) {
    let record = |part: &[u8]| {
        let length = (part.len() as u16 + 9).to_be_bytes();
        [&length[..], &[0x12, 0xA0, 0, 0, 4, 0, 0], part, &[0xFF, 0xEF]].concat()
    };
    for pieces in [vec![bytes.to_vec()], bytes.split(|&byte| byte == 0xFF).take(20).map(record).collect()] {
        let mut emulator = Emulator::new(Ccsid::new(37).unwrap(), true);
        pieces.iter().for_each(|piece| _ = emulator.receive(piece));
        let screen = emulator.screen();
        let (rows, columns) = (screen.rows.len(), screen.attributes.len() / screen.rows.len());
        assert!([(24, 80), (27, 132)].contains(&(rows, columns)));
        assert!(screen.rows.iter().all(|row| row.chars().count() == columns && !row.contains(char::is_control)));
        assert!((1..=rows).contains(&screen.cursor.row) && (1..=columns).contains(&screen.cursor.column));
        let typed = ["1", "-12", "a b", ""][bytes.len() % 4];
        let entries = screen.fields.iter().take(2).map(|field| Entry { at: field.at, text: typed.into() }).collect();
        _ = emulator.enter(&Keys { entries, cursor: None, key: Some(Key::Enter) });
    }
}

#[test]
fn the_sample_passes_every_target() {
    for (path, bytes) in files(&SAMPLE.root) {
        let member = [format!("{HEADING}{path}\n").as_bytes(), &bytes].concat();
        TARGETS.iter().for_each(|(_, target)| target(&member));
    }
}

/// Each is in the folder of its target, and its name says what it shows.
#[test]
fn every_kept_input_passes_its_target() {
    let inputs = files(&repository("tests/fuzz/inputs"));
    assert!(!inputs.is_empty());
    let fails = |(path, bytes): &(String, Vec<u8>)| {
        let (_, target) = TARGETS.iter().find(|(name, _)| path.split('/').next() == Some(name)).unwrap();
        std::panic::catch_unwind(|| target(bytes)).is_err().then(|| path.clone())
    };
    assert_eq!(inputs.iter().filter_map(fails).collect::<Vec<_>>(), [""; 0]);
}

//! From the bytes of an exported member to the text that a compiler would have seen.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result, bail};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use xxhash_rust::xxh3::xxh3_64;

use super::{Tree, misnamed, sniff};
use crate::domain::{Language, contained};

/// Far above the largest real member, and low enough that a stray dump is refused quickly.
const MEMBER_LIMIT: u64 = 64 << 20;

/// In bytes. A record of a source file holds at most 32,754.
const LINE_LIMIT: usize = 100_000;

/// Six digits of sequence number and six of date.
const PREFIX: usize = 12;

const NOT_SOURCE: &str = "it is not a source member";

#[derive(Debug)]
pub struct Content {
    /// Lines end in `\n`.
    pub text: String,
    /// `None` if the text is not source.
    pub language: Option<Language>,
    pub copy_member: bool,
    pub hash: u64,
}

impl Tree {
    /// `path` is from the workspace.
    pub fn read(&self, path: &str) -> Result<Content> {
        contained(|| self.content(path)).map_err(anyhow::Error::msg)?
    }

    fn content(&self, path: &str) -> Result<Content> {
        self.kind_of(path).context(NOT_SOURCE)?;
        let file = File::open(self.root.join(path))?;
        let size = file.metadata()?.len();
        if size > MEMBER_LIMIT {
            bail!("it is over the limit of {} MB for a member", MEMBER_LIMIT >> 20);
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        file.take(MEMBER_LIMIT).read_to_end(&mut bytes)?;
        self.content_of(path, &bytes)
    }

    /// What a file with these bytes would hold. It lets a panic through.
    pub fn content_of(&self, path: &str, bytes: &[u8]) -> Result<Content> {
        let kind = self.kind_of(path).context(NOT_SOURCE)?;
        let decoded = decode(bytes, self.encoding);
        if memchr::memchr_iter(0, decoded.as_bytes()).count() * 10 > decoded.len() {
            bail!("it is binary, or UTF-16 without a byte order mark: save it as UTF-8");
        }
        if decoded.len() > LINE_LIMIT
            && let Some(index) = lines(&decoded).position(|line| line.len() > LINE_LIMIT)
        {
            bail!("line {} is over the limit of {LINE_LIMIT} bytes for a line", index + 1);
        }
        let mut text = if kind.language == Some(Language::Listing) { line_ends(&decoded) } else { normalise(&decoded) };
        let named = kind.language.or_else(|| sniff::language(&text)).filter(|_| !(kind.may_be_note && is_paper(path)));
        let language = match named.and_then(|named| misnamed::second_look(named, kind.may_be_note, &mut text)) {
            None if kind.copy_member && named.is_none() => Some(Language::Rpg4),
            rpg @ Some(Language::Rpg3 | Language::Rpg4) => sniff::rpg_dialect(&text, kind.language).or(rpg),
            language => language,
        };
        Ok(Content { hash: xxh3_64(text.as_bytes()), text, language, copy_member: kind.copy_member })
    }
}

/// One of a repository's own documents, whichever folder it is in.
fn is_paper(path: &str) -> bool {
    let stem = path.rsplit('/').next().and_then(|file| file.split('.').next()).unwrap_or_default();
    ["README", "LICENSE", "LICENCE", "CHANGELOG"].iter().any(|name| stem.eq_ignore_ascii_case(name))
}

/// A byte order mark wins, then UTF-8, then `encoding` or the detector's pick.
pub fn decode<'a>(bytes: &'a [u8], encoding: Option<&'static Encoding>) -> Cow<'a, str> {
    let detect = || {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    };
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { encoding.unwrap_or_else(detect) };
    encoding.decode(bytes).0
}

fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let text = text.trim_end_matches('\u{1a}');
    let end = if text.contains('\n') { '\n' } else { '\r' };
    text.split_terminator(end).map(|line| line.trim_end_matches('\r'))
}

fn line_ends(text: &str) -> String {
    lines(text).flat_map(|line| [line, "\n"]).collect()
}

/// Keeps every line and every column where it was.
pub fn normalise(text: &str) -> String {
    let numbered = |line: &str| line.len() >= PREFIX && line.as_bytes()[..PREFIX].iter().all(u8::is_ascii_digit);
    let prefixed = lines(text).all(|line| numbered(line) || line.trim().is_empty());
    let mut clean = String::with_capacity(text.len() + 1);
    for line in lines(text) {
        let line = if prefixed && numbered(line) { &line[PREFIX..] } else { line };
        // No early exit, so that the compiler checks many bytes at once.
        if line.bytes().fold(true, |plain, byte| plain & (b' '..=b'~').contains(&byte)) {
            clean.push_str(line);
        } else {
            push_odd_line(&mut clean, line);
        }
        clean.truncate(clean.trim_end_matches(' ').len());
        clean.push('\n');
    }
    clean
}

fn push_odd_line(clean: &mut String, line: &str) {
    let mut column = 0;
    for c in line.chars() {
        let width = if c == '\t' { 8 - column % 8 } else { 1 };
        // SEU's colour codes arrive as control characters, or as U+FFFD, and take one column.
        let blank = c.is_control() || matches!(c, '\u{fffd}' | '\u{fffc}' | '\u{a0}');
        clean.extend(std::iter::repeat_n(if blank { ' ' } else { c }, width));
        column += width;
    }
}

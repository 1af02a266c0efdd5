//! Tells the lines that fieldguide wrote from those that people did, and keeps people's when
//! a guide is written again. A guide's last line is a comment with a hash of each generated line.

use anyhow::{Result, ensure};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::FORMAT;

/// Tells a reader that a line is a person's. With it, the line is no longer a finding.
const UNCHECKED: &str = "*(not checked)*";

const OPENING: &str = "<!-- fieldguide format ";

pub struct Written<'a> {
    /// Without the closing comment.
    pub body: &'a str,
    generated: FxHashSet<&'a str>,
    /// Whatever people put after the comment.
    tail: &'a str,
}

/// Line numbers are left out, since moving a citation does not make a line anyone else's.
fn mark(line: &str) -> String {
    let mut kept = String::new();
    for piece in line.trim_end().split_inclusive([']', ')']) {
        let (body, end) = piece.split_at(piece.len() - usize::from(piece.ends_with([']', ')'])));
        let is_link = body.starts_with("(../")
            || end == "]"
                && body
                    .rsplit_once(':')
                    .is_some_and(|(_, lines)| lines.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-'));
        let start = if body.starts_with("(../") { 0 } else { body.rfind(':').unwrap_or(0) };
        kept.extend([if is_link { &body[..start] } else { body }, end]);
    }
    format!("{:05x}", xxh3_64(kept.as_bytes()) >> 44)
}

impl<'a> Written<'a> {
    /// `None` if fieldguide did not write it.
    pub fn read(path: &str, text: &'a str) -> Result<Option<Written<'a>>> {
        super::refuse_conflicts(path, text)?;
        let Some((body, (comment, tail))) =
            text.rsplit_once(OPENING).and_then(|(body, rest)| Some((body, rest.split_once("-->")?)))
        else {
            return Ok(None);
        };
        let (format, marks) = comment.split_once(':').unwrap_or((comment, ""));
        ensure!(
            format.parse().is_ok_and(|format: u32| format <= FORMAT),
            "{path} has format {format}, and this fieldguide reads up to {FORMAT}: upgrade it"
        );
        Ok(Some(Written { body, generated: marks.split_whitespace().collect(), tail }))
    }

    pub fn is_generated(&self, line: &str) -> bool {
        self.generated.contains(mark(line).as_str())
    }

    /// Each line that a person added or edited, with its number. Their code blocks are left out.
    pub fn by_hand(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let lines = outside_code(self.body.lines().chain(self.tail.lines())).zip(1..);
        lines
            .filter(|((line, is_prose), _)| *is_prose && !line.trim().is_empty() && !self.is_generated(line))
            .map(|((line, _), number)| (number, line))
    }

    /// As a reader should get it.
    pub fn text(&self) -> String {
        format!("{}{}", self.body.trim_end(), self.tail.trim_end())
    }

    /// Keeps what people added where it was, and leaves out again what they edited or deleted.
    fn merged(&self, fresh: &str) -> String {
        let present: FxHashSet<String> = self.body.lines().map(mark).collect();
        let is_item = |line: &str| line.starts_with(['-', '|']) && !line.starts_with("|--");
        let was_taken_out = |line: &str| is_item(line) && self.is_generated(line) && !present.contains(&mark(line));
        let mut lines: Vec<(&str, Vec<&str>)> = vec![("", Vec::new())];
        lines.extend(fresh.lines().filter(|line| !was_taken_out(line)).map(|line| (line, Vec::new())));
        let marks: Vec<String> = lines.iter().map(|(line, _)| mark(line)).collect();
        let (mut anchor, mut blanks, mut was_by_hand) = (0, 0, false);
        for line in self.body.lines() {
            if line.trim().is_empty() {
                blanks += 1;
            } else if !self.is_generated(line) {
                lines[anchor].1.extend(std::iter::repeat_n("", std::mem::take(&mut blanks)).chain([line]));
                was_by_hand = true;
            } else {
                let next_is_blank = lines.get(anchor + 1).is_none_or(|(next, _)| next.is_empty());
                lines[anchor]
                    .1
                    .extend((std::mem::take(&mut was_by_hand) && blanks > 0 && !next_is_blank).then_some(""));
                let own = mark(line);
                let later =
                    marks.iter().skip(anchor + 1).position(|other| *other == own).map(|offset| anchor + 1 + offset);
                (anchor, blanks) =
                    (later.or_else(|| marks.iter().position(|other| *other == own)).unwrap_or(anchor), 0);
            }
        }
        let all = lines.into_iter().flat_map(|(line, by_hand)| [line].into_iter().chain(by_hand)).skip(1);
        all.flat_map(|line| [line, "\n"]).collect()
    }
}

/// The whole file, from what was generated now and what was there before.
pub fn seal(fresh: &str, old: Option<&Written>) -> String {
    let marks: Vec<String> = fresh.lines().filter(|line| !line.trim().is_empty()).map(mark).collect();
    let (body, tail) = old.map_or((fresh.to_string(), "\n"), |old| (old.merged(fresh), old.tail));
    let labelled = |text: &str| -> String {
        let label = |(line, is_prose): (&str, bool)| {
            if is_prose && needs_marking(line) && !marks.contains(&mark(line)) {
                with_note(line, UNCHECKED)
            } else {
                line.into()
            }
        };
        outside_code(text.lines()).map(|line| label(line) + "\n").collect()
    };
    format!("{}\n\n{OPENING}{FORMAT}: {} -->{}", labelled(&body).trim_end(), marks.join(" "), labelled(tail))
}

/// Whether a person's line says something, and does not say that it is unchecked.
pub fn needs_marking(line: &str) -> bool {
    line.contains(char::is_alphabetic) && !line.starts_with(['#', '<']) && !line.contains(UNCHECKED)
}

/// At its end, which in a table is inside the last cell.
pub fn with_note(line: &str, note: &str) -> String {
    match line.trim_end().strip_suffix('|').filter(|_| line.starts_with('|')) {
        Some(cells) => format!("{cells}{note} |"),
        None => format!("{} {note}", line.trim_end()),
    }
}

/// A person's line without its bullet, its citations and its label.
pub fn plain_sentence(line: &str) -> &str {
    let words = line.trim().trim_start_matches(['-', '*', ' ']).trim_end_matches(UNCHECKED);
    words.split(" ([").next().unwrap_or(words).trim()
}

/// Each line, with whether it is outside any code block.
fn outside_code<'t>(lines: impl Iterator<Item = &'t str>) -> impl Iterator<Item = (&'t str, bool)> {
    lines.scan(false, |in_code, line| {
        let is_fence = line.trim_start().starts_with("```");
        *in_code ^= is_fence;
        Some((line, !*in_code && !is_fence))
    })
}

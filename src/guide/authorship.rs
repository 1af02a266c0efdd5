//! Tells the lines that fieldguide wrote from those that people did, and keeps people's when
//! a guide is written again. A guide's last line is a comment with a hash of each generated line.

use anyhow::{Result, ensure};
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::{FORMAT, Link};

/// Tells a reader that a line is a person's. With it, the line is no longer a finding.
const UNCHECKED: &str = "*(not checked)*";

pub(super) const OPENING: &str = "<!-- fieldguide format ";

pub struct Written<'a> {
    /// Without the closing comment.
    body: &'a str,
    generated: FxHashSet<&'a str>,
    /// Whatever people put after the comment.
    tail: &'a str,
}

/// One line of a guide.
#[derive(Clone, Copy)]
pub struct Authored<'a> {
    pub text: &'a str,
    pub number: usize,
    pub is_generated: bool,
    /// In a code block, or one of its fences.
    pub is_code: bool,
}

/// Places are left out, since moving a citation does not make a line anyone else's.
fn mark(line: &str) -> String {
    format!("{:07x}", xxh3_64(without_places(line.trim_end()).as_bytes()) >> 36)
}

fn without_places(line: &str) -> String {
    Link::rewrite(line, |cited| Some(if cited.is_place() { "" } else { cited.label }.into()))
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

    /// Numbered as in the file, with the closing comment left blank.
    pub fn lines(&self) -> Vec<Authored<'a>> {
        self.authored(self.body.lines().chain(self.tail.lines()))
    }

    fn authored<'t>(&self, lines: impl Iterator<Item = &'t str>) -> Vec<Authored<'t>> {
        let authored = |((text, is_code), number): ((&'t str, bool), usize)| Authored {
            text,
            number,
            is_generated: self.is_generated(text),
            is_code,
        };
        let mut lines: Vec<Authored> = with_code(lines).zip(1..).map(authored).collect();
        // People's tables have the same rules as ours, and their code blocks the same fences and first line.
        for index in 1..lines.len() {
            lines[index].is_generated &= !is_rule(lines[index].text) || lines[index - 1].is_generated;
        }
        for block in lines.chunk_by_mut(|a, b| a.is_code && b.is_code).filter(|block| block[0].is_code) {
            let is_ours = block.iter().skip(2).any(|line| line.is_generated && !is_fence(line.text));
            block.iter_mut().for_each(|line| line.is_generated &= is_ours);
        }
        lines
    }

    /// Keeps what people added where it was, and leaves out again what they edited or deleted.
    fn merged(&self, fresh: &str) -> String {
        let old = self.authored(self.body.lines());
        let present: FxHashSet<String> =
            old.iter().filter(|line| line.is_generated).map(|line| mark(line.text)).collect();
        let kept = self.without_deleted(fresh, &old, &present);
        let marks: Vec<String> = kept.iter().map(|line| mark(line)).collect();
        let is_new =
            |index: usize| kept.get(index).is_some_and(|line| !line.is_empty() && !present.contains(&marks[index]));
        // What people wrote before each fresh line, and after the last.
        let mut before: Vec<Vec<&str>> = vec![Vec::new(); kept.len() + 1];
        let (mut next, mut is_after_gap) = (0, false);
        for run in old.chunk_by(|a, b| !a.is_generated && !b.is_generated) {
            if run[0].is_generated {
                let own = mark(run[0].text);
                let same = (next..marks.len()).chain(0..next).find(|&index| marks[index] == own);
                let in_its_place = next + usize::from(is_after_gap && kept.get(next) == Some(&""));
                next = same.or(is_new(in_its_place).then_some(in_its_place)).map_or(next, |index| index + 1);
            }
            // A paragraph must not part a list or a table from its new rows.
            while is_blank(run[0].text) && is_new(next) {
                next += 1;
            }
            if run.iter().any(|line| !line.is_generated && !is_blank(line.text)) {
                before[next].extend(run.iter().map(|line| line.text));
            }
            is_after_gap = run.iter().any(|line| is_blank(line.text));
        }
        let mut merged = String::new();
        for (index, by_hand) in before.iter().enumerate() {
            let is_spaced = by_hand.iter().any(|line| is_blank(line));
            let own = kept.get(index).filter(|line| !(is_spaced && line.is_empty()));
            merged.extend(by_hand.iter().chain(own).flat_map(|line| [line, "\n"]));
        }
        merged
    }

    /// A diagram always comes back whole, and so does a table's head unless a person's replaces it.
    fn without_deleted<'f>(&self, fresh: &'f str, old: &[Authored], present: &FxHashSet<String>) -> Vec<&'f str> {
        let has_own_head = old.iter().any(|line| is_rule(line.text) && !line.is_generated);
        let (lines, mut kept, mut is_gone) = (self.authored(fresh.lines()), Vec::new(), false);
        for line in &lines {
            let is_head = lines.get(line.number).is_some_and(|next| is_rule(next.text));
            if !is_rule(line.text) {
                let may_go = !line.is_code && (has_own_head || !is_head);
                is_gone = may_go && line.is_generated && !present.contains(&mark(line.text));
            }
            kept.extend((!is_gone).then_some(line.text));
        }
        kept.dedup_by(|a, b| a.is_empty() && b.is_empty());
        kept
    }
}

/// The whole file, from what was generated now and what was there before.
pub fn seal(fresh: &str, old: Option<&Written>) -> String {
    let marks: Vec<String> = fresh.lines().filter(|line| !is_blank(line)).map(mark).collect();
    let (body, tail) = old.map_or((fresh.to_string(), "\n"), |old| (old.merged(fresh), old.tail));
    let labelled = |text: &str| -> String {
        let label = |(line, is_code): (&str, bool)| {
            if !is_code && needs_marking(line) && !marks.contains(&mark(line)) {
                with_note(line, UNCHECKED)
            } else {
                line.into()
            }
        };
        with_code(text.lines()).map(|line| label(line) + "\n").collect()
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
pub fn plain_sentence(line: &str) -> String {
    let words = without_places(line).replace(UNCHECKED, "").replace("(, ", "(").replace(" ()", "");
    words.trim().trim_start_matches(['-', '*', ' ']).into()
}

/// Each line, with whether it is part of a code block.
fn with_code<'t>(lines: impl Iterator<Item = &'t str>) -> impl Iterator<Item = (&'t str, bool)> {
    lines.scan(false, |in_code, line| {
        *in_code ^= is_fence(line);
        Some((line, *in_code || is_fence(line)))
    })
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// The line under a table's head.
fn is_rule(line: &str) -> bool {
    line.starts_with("|--")
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

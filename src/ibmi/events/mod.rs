//! A compiler's messages, each at the file and line that a person wrote. It takes the text of an
//! event file (EVFEVENT) or of a listing, and knows no connection.

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// As the compiler names it. Empty for the main source of a listing.
    pub file: String,
    /// 0 if it is about no line, or about one that a precompiler added.
    pub line: u32,
    pub id: String,
    /// 0 informs, 10 warns, and 20 or more is an error.
    pub severity: u32,
    pub text: String,
}

/// The id of a precompiler's output, which is the next pass's main source.
const OUTPUT: u32 = 999;
const MAIN: u32 = 1;
/// Where the name starts in a FILEID or FILEIDCONT record.
const NAME_COLUMN: usize = 28;

/// One run of a precompiler or compiler. File ids count only inside it.
#[derive(Default)]
struct Pass {
    /// Each id with its file's name, which a timestamp and a flag follow.
    files: Vec<(u32, String)>,
    /// The input in the order that it was read, copy members in their places.
    read: Vec<Lines>,
    /// The files being read, each with the next line of it.
    open: Vec<(u32, u32)>,
    /// Input, and the lines of output that were made for it: none, if it was dropped.
    expansions: Vec<(Lines, Lines)>,
    /// Each with the id of its file.
    messages: Vec<(u32, Message)>,
}

#[derive(Clone, Copy)]
struct Lines {
    file: u32,
    first: u32,
    last: u32,
}

/// Records that are broken or unknown are passed over.
pub fn from_events(text: &str) -> Vec<Message> {
    let mut passes: Vec<Pass> = Vec::new();
    for record in text.lines() {
        if record.starts_with("PROCESSOR") || passes.is_empty() && record.starts_with(['F', 'E']) {
            passes.push(Pass::default());
        }
        passes.last_mut().and_then(|pass| pass.take(record));
    }
    for pass in &mut passes {
        while pass.close(u32::MAX).is_some() {}
    }
    let placed = |at: usize, (file, message): &(u32, Message)| {
        let (file, line) = original(&passes[..=at], *file, message.line);
        Message { file, line, ..message.clone() }
    };
    passes.iter().enumerate().flat_map(|(at, pass)| pass.messages.iter().map(move |one| placed(at, one))).collect()
}

/// Follows a line of the last pass back through those before it.
fn original(passes: &[Pass], mut file: u32, mut line: u32) -> (String, u32) {
    for (at, pass) in passes.iter().enumerate().rev() {
        if file == OUTPUT {
            (file, line) = pass.input_of(line);
        }
        if file > MAIN || at == 0 || passes[at - 1].name(OUTPUT).is_none() {
            return (pass.name(file.max(MAIN)).unwrap_or_default(), line);
        }
        file = OUTPUT;
    }
    Default::default()
}

impl Pass {
    fn take(&mut self, record: &str) -> Option<()> {
        let words: Vec<&str> = record.split_ascii_whitespace().collect();
        let number = |at: usize| words.get(at)?.parse::<u32>().ok();
        let lines = |at: usize| Some(Lines { file: number(at)?, first: number(at + 1)?, last: number(at + 2)? });
        let name = || record.chars().skip(NAME_COLUMN);
        match *words.first()? {
            "FILEID" => {
                let (id, line) = (number(2)?, number(3)?);
                self.files.push((id, name().collect()));
                if id != OUTPUT {
                    if let Some((file, next)) = self.open.last_mut() {
                        self.read.push(Lines { file: *file, first: *next, last: line });
                        *next = line.saturating_add(1);
                    }
                    self.open.push((id, 1));
                }
            }
            "FILEIDCONT" => self.files.last_mut()?.1.extend(name()),
            "FILEEND" if self.open.last()?.0 == number(2)? => self.close(number(3)?)?,
            "EXPANSION" => self.expansions.push((lines(2)?, lines(5)?)),
            "ERROR" => {
                let (line, id, severity) = (number(5)?, words.get(9)?.to_string(), number(11)?);
                let text = (0..13).fold(record, |rest, _| rest.trim_start().split_once(' ').unwrap_or_default().1);
                let text = text.trim().into();
                self.messages.push((number(2)?, Message { file: String::new(), line, id, severity, text }));
            }
            _ => {}
        }
        Some(())
    }

    fn close(&mut self, last: u32) -> Option<()> {
        let (file, first) = self.open.pop()?;
        self.read.push(Lines { file, first, last });
        Some(())
    }

    fn name(&self, file: u32) -> Option<String> {
        let (_, name) = self.files.iter().rfind(|(id, _)| *id == file)?;
        Some(name.trim_end().rsplitn(3, ' ').last()?.into())
    }

    /// The file and line behind a line of its output.
    fn input_of(&self, line: u32) -> (u32, u32) {
        if line == 0 {
            return (MAIN, 0);
        }
        let (dropped, added): (Vec<_>, Vec<_>) = self.expansions.iter().partition(|(_, output)| output.first == 0);
        if let Some((input, _)) = added.iter().find(|(_, output)| (output.first..=output.last).contains(&line)) {
            return (input.file, input.first);
        }
        // How many lines that were copied from the input come before it.
        let earlier = added.iter().filter(|(_, output)| output.last < line);
        let mut before = earlier.fold(line - 1, |rest, (_, output)| rest.saturating_sub(output.count()));
        for run in &self.read {
            let mut gaps: Vec<Lines> = dropped.iter().map(|(input, _)| input.within(run)).collect();
            gaps.retain(|gap| gap.count() > 0);
            gaps.sort_by_key(|gap| gap.first);
            let skip = |line: u32, gap: &Lines| if gap.first <= line { line.saturating_add(gap.count()) } else { line };
            let found = gaps.iter().fold(run.first.saturating_add(before), skip);
            if found <= run.last {
                return (run.file, found);
            }
            before = (found - run.last - 1).min(before);
        }
        (MAIN, 0)
    }
}

impl Lines {
    fn count(&self) -> u32 {
        self.last.saturating_add(1).saturating_sub(self.first)
    }

    fn within(&self, run: &Lines) -> Lines {
        let last = if self.file == run.file { self.last.min(run.last) } else { 0 };
        Lines { file: run.file, first: self.first.max(run.first), last }
    }
}

/// For CL and RPG III, which write no event file. A listing shows sequence numbers, so a line
/// here is the whole part of one. A message in a copy member is put at the directive.
pub fn from_listing(text: &str) -> Vec<Message> {
    let is_digits = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let sequence = |word: &str| word.trim_end_matches(['-', 'D', 'M']).parse::<u32>().ok().map(|number| number / 100);
    let (mut messages, mut current, mut in_source) = (Vec::<Message>::new(), 0, true);
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            // RPG III gives only a number beside the source, and the rest in a summary.
            ["*", number, ref rest @ ..] if number.len() == 4 && is_digits(number) => {
                let line = if in_source { current } else { rest.iter().find_map(|word| sequence(word)).unwrap_or(0) };
                messages.push(Message { line, id: format!("QRG{number}"), ..Message::default() });
            }
            ["*", id, _, severity, ..] if id.starts_with("QRG") && is_digits(severity) => {
                let is_more = |line: &&str| line.starts_with("    ") && !line.trim_start().starts_with('*');
                let whole = lines.clone().take_while(is_more).flat_map(str::split_whitespace).collect::<Vec<_>>();
                let text = whole.join(" ").split_once(':').unwrap_or_default().1.trim().to_string();
                if messages.iter().all(|message| message.id != id) {
                    messages.push(Message { id: id.into(), ..Message::default() });
                }
                for message in messages.iter_mut().filter(|message| message.id == id) {
                    (message.severity, message.text) = (severity.parse().unwrap_or_default(), text.clone());
                }
            }
            ["*", id, severity, ref rest @ ..] if id.len() == 7 && id.starts_with("CP") && is_digits(severity) => {
                let (line, severity) = (if in_source { current } else { 0 }, severity.parse().unwrap_or_default());
                messages.push(Message { file: String::new(), line, id: id.into(), severity, text: rest.join(" ") });
            }
            // The banner that ends the source, in any language.
            ["*", "*", "*", "*", "*", ..] => in_source = false,
            [first, ..] if in_source => current = sequence(first).unwrap_or(current),
            _ => {}
        }
    }
    messages
}

impl Message {
    /// The library, source file and member, if its file is a member and not a stream file.
    pub fn member(&self) -> Option<[&str; 3]> {
        if let Some(path) = self.file.strip_prefix("/QSYS.LIB/") {
            let (library, rest) = path.split_once(".LIB/")?;
            let (file, member) = rest.split_once(".FILE/")?;
            return Some([library, file, member.strip_suffix(".MBR")?]);
        }
        let (library, rest) = self.file.split_once('/').filter(|(library, _)| !library.is_empty())?;
        let (file, member) = rest.strip_suffix(')')?.split_once('(')?;
        Some([library, file, member])
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Message { file, line, id, severity, text } = self;
        let line = if *line == 0 { String::new() } else { format!(":{line}") };
        write!(f, "{file}{line}  {id} ({severity}) {text}")
    }
}

#[cfg(test)]
mod tests;

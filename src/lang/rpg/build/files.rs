//! File declarations, and the input and output specifications that belong to them.

use rustc_hash::FxHashMap;

use super::Member;
use crate::domain::Name;
use crate::lang::form::{
    Action, Device, Expr, File, Input, InputPlace, Output, OutputField, OutputMode, PhraseKind, Prefix, Term,
};
use crate::lang::rpg::Outcome;
use crate::lang::rpg::syntax::expression::expression;
use crate::lang::rpg::syntax::words::{
    arguments, each_keyword, first_argument, is_name, set_once, unquoted_name, upper,
};

/// A rename in a record format of unknown origin is copied to every external file, up to this many.
const MOST_FILES: usize = 200;

/// The columns of an F specification. In free form they are all empty.
#[derive(Default)]
pub struct FileEntries<'a> {
    /// I, O, U or C.
    pub access: char,
    pub designation: char,
    pub addition: char,
    pub format: char,
    pub device: &'a str,
}

/// Statements, by index, that later specifications add to.
#[derive(Default)]
pub struct Files {
    /// By the name of the file, and of each format that it renames.
    named: FxHashMap<Name, usize>,
    external: Vec<usize>,
    /// The file or format of the last input record.
    pub input: Option<Name>,
    output: Option<usize>,
    /// Of character fields; kept only once a program-described file may need them.
    lengths: Option<FxHashMap<Name, u32>>,
}

impl Member {
    pub fn file(&mut self, name: &str, entries: FileEntries, keywords: &str) -> Outcome {
        self.interrupt_group();
        if !is_name(name) {
            return Err("a file has no name".into());
        }
        let mut file = from_entries(Name::new(name), &entries)?;
        let helper = apply_keywords(&mut file, keywords)?;
        if file.like.is_none() && file.device == Device::Unknown {
            file.device = Device::Disk;
        }
        if file.like.is_none() && !(file.can_read || file.can_add) {
            file.can_read = file.device != Device::Printer;
            file.can_add = matches!(file.device, Device::Printer | Device::Screen);
        }
        file.handled = helper.is_some();
        let index = self.body.len();
        self.files.named.extend(file.renames.iter().map(|&(_, format)| (format, index)));
        self.files.named.insert(file.name, index);
        self.files.external.extend(file.external.then_some(index));
        self.runs |= file.cycle;
        if !file.external && file.device == Device::Disk {
            self.files.lengths.get_or_insert_default();
        }
        self.emit(Action::File(Box::new(file)));
        if let Some(helper) = helper {
            self.call_helper(helper);
        }
        Ok(())
    }

    pub fn character_field(&mut self, name: &str, length: Option<u32>) {
        if let (Some(lengths), Some(length)) = (&mut self.files.lengths, length) {
            lengths.insert(Name::new(name), length);
        }
    }

    pub fn input_record(&mut self, name: Name) {
        self.interrupt_group();
        self.files.input = Some(name);
    }

    pub fn in_input_record(&self) -> bool {
        self.files.input.is_some()
    }

    pub fn input_field(&mut self, variable: Name, place: InputPlace) -> Outcome {
        let input = Input { record: self.files.input.unwrap_or_default(), variable, place };
        let own_file = self.files.input.and_then(|name| self.files.named.get(&name));
        let files = match (own_file, input.place) {
            (Some(index), _) => std::slice::from_ref(index),
            (None, InputPlace::Field(_)) => &self.files.external,
            (None, InputPlace::At(_)) => &[],
        };
        for &index in files.iter().take(MOST_FILES) {
            if let Action::File(file) = &mut self.body[index].action {
                file.inputs.push(input);
            }
        }
        match files.len() {
            0 => Err("an input field belongs to no file of this member".into()),
            1..=MOST_FILES => Ok(()),
            _ => Err(format!("an input field could belong to more than {MOST_FILES} files")),
        }
    }

    /// With no `target`, it is another record of the file before.
    pub fn output_record(&mut self, target: &str, except: Option<Name>, mode: OutputMode) -> Outcome {
        self.begin_calculation();
        self.close_blocks();
        let target = if target.is_empty() { self.output()?.target } else { Name::new(target) };
        self.files.output = Some(self.body.len());
        self.emit(Action::Output(Box::new(Output { target, except, mode, fields: Vec::new() })));
        Ok(())
    }

    pub fn output_field(&mut self, value: Term, end: Option<u32>) -> Outcome {
        let span = self.span;
        if let Term::Text(text) = value {
            self.phrase(PhraseKind::Label, span.first, &text);
        }
        let length = if let Term::Name(name) = value {
            self.files.lengths.as_ref().and_then(|all| all.get(&name).copied())
        } else {
            None
        };
        self.output()?.fields.push(OutputField { value, end, length, span });
        Ok(())
    }

    /// The file, if any, that an array or table is written to when the program ends.
    pub fn table_output(&mut self, file: &str) {
        if !file.is_empty() {
            let output = Output { target: Name::new(file), except: None, mode: OutputMode::Plain, fields: Vec::new() };
            self.emit(Action::Output(Box::new(output)));
        }
    }

    fn output(&mut self) -> Outcome<&mut Output> {
        match self.files.output.map(|index| &mut self.body[index].action) {
            Some(Action::Output(output)) => Ok(output),
            _ => Err("an output line follows no record".into()),
        }
    }
}

fn from_entries(name: Name, entries: &FileEntries) -> Outcome<File> {
    let &FileEntries { access, designation, addition, format, device } = entries;
    if !matches!(access, 'I' | 'O' | 'U' | 'C' | 'D' | ' ' | '\0') {
        return Err(format!("unknown file type {access}"));
    }
    Ok(File {
        name,
        device: match device {
            "" => Device::Unknown,
            _ => device_named(&upper(device)).ok_or_else(|| format!("unknown device {}", device.to_uppercase()))?,
        },
        external: matches!(format, 'E' | '\0'),
        cycle: matches!(designation, 'P' | 'S' | 'T' | 'R'),
        can_read: matches!(access, 'I' | 'U' | 'C' | 'D'),
        can_add: matches!(access, 'O' | 'C') || addition == 'A',
        can_update: access == 'U',
        ..File::default()
    })
}

/// RPG II has several numbered kinds of disk and printer.
fn device_named(word: &str) -> Option<Device> {
    match word.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "DISK" => Some(Device::Disk),
        "WORKSTN" | "CONSOLE" | "KEYBORD" | "CRT" => Some(Device::Screen),
        "PRINTER" | "PRINTR" => Some(Device::Printer),
        "SEQ" | "SPECIAL" | "BSCA" | "TAPE" => Some(Device::Other),
        _ => None,
    }
}

/// Returns the program that stands in for the device, if there is one.
fn apply_keywords(file: &mut File, keywords: &str) -> Outcome<Option<Expr>> {
    let (mut opens, mut described_by, mut helper) = (None, None, None);
    each_keyword(keywords, |keyword, values| {
        let mut names = arguments(values).map(Name::new);
        match keyword {
            "EXTFILE" => set_once(&mut opens, keyword, values)?,
            "EXTDESC" => set_once(&mut described_by, keyword, values)?,
            "PGMNAME" | "HANDLER" => set_once(&mut helper, keyword, first_argument(values))?,
            "LIKEFILE" => (file.like, file.qualified) = (names.next(), true),
            "PREFIX" => file.prefix = Some(prefix(values)),
            "RENAME" => file.renames.push(names.next().zip(names.next()).ok_or("RENAME needs two names")?),
            "SFILE" => file.subfiles.extend(names.next()),
            "IGNORE" => file.ignored.extend(names),
            "INCLUDE" => file.included.extend(names),
            "INFDS" | "RECNO" | "DEVID" | "PRTCTL" => file.feedback.extend(names.next()),
            "QUALIFIED" => file.qualified = true,
            "ALIAS" => file.alias = true,
            "TEMPLATE" => file.template = true,
            "USAGE" => arguments(values).try_for_each(|usage| allow(file, usage))?,
            "BLOCK" | "CHARCOUNT" | "COMMIT" | "DATA" | "DATFMT" | "EXTIND" | "EXTMBR" | "FORMLEN" | "FORMOFL"
            | "INDDS" | "INFSR" | "KEYED" | "KEYLOC" | "MAXDEV" | "OFLIND" | "PASS" | "PLIST" | "RAFDATA"
            | "SAVEDS" | "SAVEIND" | "SLN" | "STATIC" | "TIMFMT" | "USROPN" => {}
            _ => {
                file.device = device_named(keyword).ok_or_else(|| format!("unknown keyword {keyword}"))?;
                file.external = matches!(&*upper(values), "" | "*EXT");
            }
        }
        Ok(())
    })?;
    let opens = opens.and_then(|name| if &*upper(name) == "*EXTDESC" { described_by } else { Some(name) });
    file.opens = opens.map(expression).transpose()?;
    file.described_by = described_by.map(expression).transpose()?;
    helper.map(expression).transpose()
}

fn allow(file: &mut File, usage: &str) -> Outcome {
    match &*upper(usage) {
        "*INPUT" => file.can_read = true,
        "*OUTPUT" => file.can_add = true,
        "*UPDATE" | "*DELETE" => (file.can_read, file.can_update) = (true, true),
        other => return Err(format!("unknown usage {other}")),
    }
    Ok(())
}

pub fn prefix(values: &str) -> Prefix {
    let replaces = arguments(values).nth(1).and_then(|count| count.parse().ok());
    Prefix { text: unquoted_name(first_argument(values)), replaces: replaces.unwrap_or(0) }
}

//! In embedded SQL, `SET OPTION COMPILEOPT` hands the compiler any parameter, such as a file to
//! write to. The guard never sees source, so it is read here before it is precompiled.

use anyhow::{Result, ensure};
use rustc_hash::FxHashSet;

use super::sources::includes;
use crate::domain::{Language, Name, Qualified, is_name_char};
use crate::guard::{Command, Refusal};
use crate::ibmi::compile::answered;
use crate::ibmi::members::SourceFile;
use crate::ibmi::{Job, objects};
use crate::lang::form::Include;

const KEYWORD: &str = "COMPILEOPT";
const MEMBER_LIMIT: usize = 500;

pub fn lines(name: &str, lines: &[String]) -> Result<(), Refusal> {
    let has_word = |line: &String| line.split(|c| !is_name_char(c)).any(|word| word.eq_ignore_ascii_case(KEYWORD));
    // A word may run on from the last column of code in one line to the first in the next.
    let is_split = |(first, last): (usize, usize)| {
        let code = lines.iter().flat_map(|line| line.chars().take(last).skip(first));
        let joined: String = code.filter(|c| c.is_alphabetic() || *c == '=').collect();
        joined.to_uppercase().contains(&format!("{KEYWORD}="))
    };
    match lines.iter().any(has_word) || [(0, usize::MAX), (7, 72), (7, 80)].into_iter().any(is_split) {
        true => Err(Refusal(format!("{name} has {KEYWORD}, which can make the compiler write outside QTEMP"))),
        false => Ok(()),
    }
}

pub fn unread(what: &str) -> Refusal {
    Refusal(format!("{what} cannot be read first, and SET OPTION {KEYWORD} in it could write outside QTEMP"))
}

pub fn member_of(command: &Command, object: Name) -> Name {
    command.get("SRCMBR").filter(|member| !member.starts_with('*')).map_or(object, Name::new)
}

/// The member that a precompiler's command names, and all that it copies.
pub fn source_of(job: &mut Job, command: &Command, object: Name) -> Result<()> {
    let file = |keyword| command.get(keyword).filter(|file| *file != "*SRCFILE").map(Qualified::parse);
    let source = file("SRCFILE").ok_or_else(|| unread("a member with no SRCFILE"))?;
    let language = match command.name() {
        "CRTSQLRPGI" => Language::Rpg4,
        "CRTSQLCBLI" => Language::Cobol,
        _ => Language::Foreign,
    };
    let library = source.library.filter(|library| !library.as_str().starts_with('*'));
    let main = Include { member: member_of(command, object), file: Some(source.name), library };
    on_host(job, vec![main], language, &[source, file("INCFILE").unwrap_or(source)])
}

/// Reads every member that each include could mean. `usual` is where one that names no file may be.
pub fn on_host(job: &mut Job, mut wanted: Vec<Include>, language: Language, usual: &[Qualified]) -> Result<()> {
    let default = Name::new(if language == Language::Cobol { "QCBLLESRC" } else { "QRPGLESRC" });
    let mut seen = FxHashSet::default();
    while let Some(Include { member, file, library }) = wanted.pop() {
        let is_ibms = library.is_some_and(|library| library == "QSYSINC");
        if is_ibms || !seen.insert((library, file, member)) {
            continue;
        }
        ensure!(seen.len() <= MEMBER_LIMIT, unread(&format!("what lies beyond {MEMBER_LIMIT} copy members")));
        let files = file.map_or([usual, &[default.into()]].concat(), |name| vec![Qualified { library, name }]);
        let mut is_read = false;
        for file in files {
            for library in objects::libraries_with(job, file)? {
                let Ok(text) = answered(SourceFile::open(&job.source, library, file.name)?.read(job, member))? else {
                    continue;
                };
                let name = format!("{library}/{}({member})", file.name);
                lines(&name, &text)?;
                wanted.extend(members_copied(&name, &text, language)?);
                is_read = true;
            }
        }
        ensure!(is_read, unread(&format!("member {member}, which was not found,")));
    }
    Ok(())
}

fn members_copied(name: &str, text: &[String], language: Language) -> Result<Vec<Include>> {
    // There is no reader for C, whose precompiler takes in only what an SQL INCLUDE names.
    let words: Vec<String> = text.iter().flat_map(|line| line.split_whitespace()).map(str::to_uppercase).collect();
    let is_other = |three: &[String]| three[..2] == ["SQL", "INCLUDE"] && !three[2].starts_with("SQL");
    ensure!(language != Language::Foreign || !words.windows(3).any(is_other), unread(&format!("what {name} includes")));
    let member = |(at, include): (usize, Include)| {
        ensure!(!is_stream(&text[at]), unread(&format!("the stream file in line {} of {name}", at + 1)));
        Ok(include)
    };
    includes(text, language).into_iter().map(member).collect()
}

/// Whether a copy directive gives a path.
pub fn is_stream(line: &str) -> bool {
    let is_directive = |word: &&str| ["COPY", "INCLUDE"].iter().any(|end| word.to_uppercase().ends_with(end));
    let operand = line.split_whitespace().skip_while(|word| !is_directive(word)).nth(1).unwrap_or_default();
    operand.starts_with(['\'', '"'])
        || operand.trim_end_matches('.').contains(['/', '.']) && !operand.contains([',', '('])
}

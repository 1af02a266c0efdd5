//! Tells a member's language from its text, where neither suffix nor folder does.
//! A note that merely quotes some code must not pass for a program, so each test is strict.

use crate::domain::Language::{self, *};

/// How many of the first lines decide.
const SAMPLE: usize = 300;

const SQL_OBJECTS: &[&str] = &["TABLE", "VIEW", "INDEX", "ALIAS", "PROCEDURE", "FUNCTION", "TRIGGER", "SCHEMA"];

pub fn language(text: &str) -> Option<Language> {
    let lines: Vec<String> = text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLE).map(upper).collect();
    let first = first_statement(&lines)?;
    let word = first.split([' ', '(']).find(|word| !word.is_empty() && !word.ends_with(':')).unwrap_or_default();
    let has = |words: &str| lines.iter().any(|line| line.contains(words));
    if lines[0].starts_with("**FREE") {
        return Some(Rpg4);
    }
    if let Some(language) = by_specifications(&lines) {
        return Some(language);
    }
    match word {
        "PGM" => Some(Cl),
        "CMD" if has("PROMPT(") || has("KWD(") => Some(Command),
        "STRPGMEXP" => Some(Binder),
        "CTL-OPT" => Some(Rpg4),
        "CREATE" if first.split(' ').skip(1).take(3).any(|word| SQL_OBJECTS.contains(&word)) && has("(") => Some(Sql),
        "IDENTIFICATION" | "ID" | "PROCESS" if has("PROGRAM-ID") => Some(Cobol),
        _ if word.starts_with("DCL-") => Some(Rpg4),
        _ if word.starts_with(":PNLGRP") => Some(Uim),
        _ if word.bytes().all(|byte| byte.is_ascii_digit()) && has(" PIC ") => Some(Cobol),
        _ if first.contains(',') && lines.get(1).is_some_and(|line| line.starts_with("00")) => Some(MenuCommands),
        _ if lines.iter().any(|line| line.starts_with("// LOAD ")) && has("// RUN") => Some(Ocl),
        _ => None,
    }
}

/// RPG III and RPG IV put the same entries in different columns, so a member of one
/// never compiles as the other, whatever its suffix says.
/// One sign of RPG IV is enough where the suffix agrees, so that most members cost a few lines.
pub fn rpg_dialect(text: &str, named: Option<Language>) -> Option<Language> {
    let (mut old, mut new) = (0, 0);
    for line in text.lines().take(SAMPLE).filter(|line| line.get(6..7) != Some("*")).map(upper) {
        if new > 0 && named == Some(Rpg4) {
            return named;
        }
        let entry = |first: usize, last: usize| line.get(first - 1..last.min(line.len())).unwrap_or_default();
        let operation = |column: usize| entry(column, column + 1).bytes().filter(u8::is_ascii_alphabetic).count() == 2;
        match (entry(6, 6), entry(7, 7)) {
            _ if line.starts_with("**FREE") || entry(7, 11) == "/FREE" => return Some(Rpg4),
            _ if line.starts_with("**") => break,
            (_, "*" | "/" | "+") => {}
            ("D" | "P", _) => new += 1,
            (" ", _) if line.ends_with(';') => new += 1,
            ("E" | "L", _) => old += 1,
            ("F", _) if ["DISK", "WORK", "PRIN"].contains(&entry(40, 43)) => old += 1,
            ("F", _) if ["DISK", "WORK", "PRIN"].contains(&entry(36, 39)) => new += 1,
            ("C", _) if entry(26, 27) == "  " && operation(28) => old += 1,
            ("C", _) if entry(25, 25) == " " && operation(26) => new += 1,
            _ => {}
        }
    }
    (old != new).then_some(if old > new { Rpg3 } else { Rpg4 })
}

/// The first lines that are neither blank nor comment, up to any compile-time data.
pub fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut in_comment = false;
    let code = text.lines().filter(move |line| {
        let skipped = in_comment || is_comment(line) || line.trim().len() < 2;
        in_comment = (in_comment || line.trim_start().starts_with("/*")) && !line.contains("*/");
        !skipped
    });
    code.take(SAMPLE)
}

/// Whether a line could be code in the language. It is generous: prose is what must fail.
pub fn fits(language: Language, line: &str) -> bool {
    let columns = |first: usize, last: usize, allowed: &str| {
        line.chars().take(last).skip(first - 1).all(|c| allowed.contains(c.to_ascii_uppercase()))
    };
    match language {
        Physical | Logical | Display | Printer | Dds => {
            columns(6, 7, "AO ") && columns(8, 16, "N0123456789*DS ") && columns(18, 18, " ")
        }
        Rpg3 | Rpg4 => {
            let is_blank = columns(1, 5, " 0123456789");
            let is_spec = (is_blank || line.trim_start().contains("   ")) && columns(6, 6, "HFELDICOP");
            is_spec || is_blank && columns(6, 7, " /") || line.contains(';')
        }
        Cl | Command => {
            let word = line.trim_start().split([' ', '(', ':', '/']).next().unwrap_or_default();
            (2..=10).contains(&word.chars().count())
                && !word.starts_with(|c: char| c.is_ascii_digit())
                && !word.eq_ignore_ascii_case("@ECHO")
        }
        _ => true,
    }
}

/// Upper case, with one byte for each character so that columns can be sliced.
fn upper(line: &str) -> String {
    line.chars().map(|c| if c.is_ascii() { c.to_ascii_uppercase() } else { '$' }).collect()
}

fn is_comment(line: &str) -> bool {
    line.get(6..7) == Some("*") || ["/*", "*", "--", "//", ".*"].iter().any(|mark| line.trim_start().starts_with(mark))
}

fn first_statement(lines: &[String]) -> Option<&str> {
    let mut in_comment = false;
    lines.iter().map(String::as_str).find_map(|line| {
        let skipped = in_comment || is_comment(line);
        in_comment = (in_comment || line.contains("/*")) && !line.contains("*/");
        (!skipped).then(|| line.trim())
    })
}

fn by_specifications(lines: &[String]) -> Option<Language> {
    let code: Vec<&String> = lines.iter().filter(|line| !is_comment(line)).collect();
    let is_spec = |line: &str| line.get(5..6).is_some_and(|form| "HFELDICOP".contains(form)) && line[4..5] == *" ";
    let has_record = code.iter().any(|line| line.get(6..18).is_some_and(|entry| entry == "          R "));
    if has_record && code.iter().filter(|line| fits(Dds, line)).count() * 10 >= code.len() * 9 {
        return Some(Dds);
    }
    let has_free_block = code.iter().any(|line| line.trim() == "/FREE");
    let specifications = code.iter().filter(|line| is_spec(line) && line.contains("   ")).count();
    (specifications > 0 && (has_free_block || specifications * 10 >= code.len() * 6)).then_some(Rpg4)
}

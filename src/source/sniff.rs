//! Tells a member's language from its text, where neither suffix nor folder does.
//! A note that merely quotes some code must not pass for a program, so each test is strict.

use crate::domain::Language::{self, *};

/// How many of the first lines decide.
const SAMPLE: usize = 300;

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
        "CREATE" if first.len() > "CREATE ".len() && has("(") => Some(Sql),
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
pub fn rpg_dialect(text: &str) -> Option<Language> {
    let (mut old, mut new) = (0, 0);
    for line in text.lines().take(SAMPLE).map(upper) {
        let entry = |first: usize, last: usize| line.get(first - 1..last.min(line.len())).unwrap_or_default();
        let operation = |column: usize| entry(column, column + 1).bytes().filter(u8::is_ascii_alphabetic).count() == 2;
        match (entry(6, 6), entry(7, 7)) {
            _ if line.starts_with("**FREE") || entry(7, 11) == "/FREE" => return Some(Rpg4),
            _ if line.starts_with("**") => break,
            (_, "*" | "/" | "+") => {}
            ("D" | "P", _) => new += 1,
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
    let with_form = |forms: &str| {
        let is_spec = |line: &str| line.get(5..6).is_some_and(|form| forms.contains(form)) && line[4..5] == *" ";
        code.iter().filter(|line| is_spec(line) && line.contains("   ")).count()
    };
    let has_record = code.iter().any(|line| line.get(6..18).is_some_and(|entry| entry == "          R "));
    if has_record && with_form("A ") * 10 >= code.len() * 9 {
        return Some(Dds);
    }
    let has_free_block = code.iter().any(|line| line.trim() == "/FREE");
    let specifications = with_form("HFELDICOP");
    (specifications > 0 && (has_free_block || specifications * 10 >= code.len() * 6)).then_some(Rpg4)
}

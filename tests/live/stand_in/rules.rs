//! What Db2 for i takes and PostgreSQL lacks, with what to say in its place.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// In order, in any case, and never inside a string.
const RULES: &[(&str, &str)] = &[
    (r"\bTABLE\s*\(\s*(SELECT|VALUES)\b", "LATERAL ($1"),
    (r"\bTABLE\s*\(", "ROWS FROM ("),
    (r#"\b(FROM|JOIN|INTO)\s+([\w"]+)/"#, "$1 $2."),
    (r#""?\bQTEMP"?\."#, "pg_temp."),
    (r"\bRRN\s*\(\s*([^)\s]+)\s*\)", "$1.rrn"),
    (r"\bWITH (UR|NC|CS)\s*$", ""),
    (r"\b(?:SRCDTA|EVFEVENT)( AS VARCHAR\(\d+\)) FOR SBCS DATA", "converted$1"),
    (r"\sCCSID \d+", ""),
    (r"\bVARGRAPHIC\b", "VARCHAR"),
    (r"\bAS (DB)?CLOB(\(\w+\))?", "AS TEXT"),
    (r"\b(VAR)?CHAR\(([^\d])", "text($2"),
    (r"\bIFNULL\(", "COALESCE("),
    (r"\sCONCAT\s", " || "),
];

pub fn rewrite(statement: &str) -> String {
    static COMPILED: LazyLock<Vec<Regex>> =
        LazyLock::new(|| RULES.iter().map(|(pattern, _)| Regex::new(&format!("(?i){pattern}")).unwrap()).collect());
    static SYSTEM_NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""[A-Z0-9_$#@.]+""#).unwrap());
    let pieces: Vec<&str> = statement.split('\'').collect();
    let code = pieces.iter().step_by(2).copied().collect::<Vec<_>>().join("'");
    // PostgreSQL folds a bare name to lower case, and Db2 to upper.
    let code = SYSTEM_NAME.replace_all(&code, |name: &Captures| name[0].to_lowercase()).into_owned();
    let code = COMPILED.iter().zip(RULES).fold(code, |code, (rule, (_, new))| rule.replace_all(&code, *new).into());
    let strings = pieces.iter().skip(1).step_by(2).map(|string| format!("'{string}'")).chain([String::new()]);
    code.split('\'').zip(strings).map(|(code, string)| format!("{code}{string}")).collect()
}

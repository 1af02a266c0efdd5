//! What the guards let through to a host.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::Value;

use crate::tree::{Run, Tree};

/// Language, verdict, statement and why, split by tabs.
const KEY: &str = include_str!("../keys/guard.tsv");
const LANGUAGES: [&str; 3] = ["sql", "odbc", "cl"];

fn statements(language: &str, verdict: &str) -> Vec<String> {
    let rows = KEY.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    rows.filter(|row| row[..2] == [language, verdict]).map(|row| row[2].to_string()).collect()
}

fn verdicts(language: &str, lines: &[String]) -> Vec<Value> {
    let verdicts = Tree::empty().pipe(&["guard", language, "--json"], &lines.join("\n")).json();
    assert_eq!(verdicts.len(), lines.len());
    verdicts
}

fn assert_all(language: &str, lines: &[String], allowed: bool) {
    let is_wrong = |(_, verdict): &(_, Value)| verdict["allowed"] != allowed || verdict["reason"].is_null() != allowed;
    let wrong: Vec<_> = lines.iter().zip(verdicts(language, lines)).filter(is_wrong).take(5).collect();
    assert!(!lines.is_empty() && wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_statement_of_the_key_gets_its_verdict() {
    for language in LANGUAGES {
        let allowed = statements(language, "allow");
        assert_all(language, &allowed, true);
        assert_all(language, &statements(language, "refuse"), false);
        let sent: Vec<String> =
            verdicts(language, &allowed).iter().map(|one| one["sent"].as_str().unwrap().into()).collect();
        assert_all(language, &sent, true);
    }
}

#[test]
fn what_is_sent_is_rebuilt_from_what_was_checked() {
    let sent = |language, line| Tree::empty().pipe(&["guard", language], line).out;
    assert_eq!(sent("sql", "select a/count(*),1b from/**/t; -- x"), "allowed: select a/ +count(*),1 b from t\n");
    assert_eq!(sent("cl", "dspfd  lib/*all /* x */ *mbr"), "allowed: QSYS/DSPFD FILE(LIB/*ALL) TYPE(*MBR)\n");
}

#[test]
fn no_override_redirects_an_output() {
    let outfile = "DSPFFD APPLIB/T OUTPUT(*OUTFILE) OUTFILE(QTEMP/A)";
    let steps = [
        ("OVRDBF B APPLIB/CUSTMST", true),
        (outfile, true),
        ("OVRDBF a APPLIB/CUSTMST OVRSCOPE(*CALLLVL)", true),
        (outfile, false),
        ("DLTOVR A", true),
        (outfile, true),
        ("OVRDBF EVFEVENT APPLIB/CUSTMST", true),
        (outfile, false),
        ("CRTBNDRPG QTEMP/P", false),
        ("DLTOVR *ALL", true),
        ("CRTBNDRPG QTEMP/P", true),
    ];
    let allowed: Vec<bool> =
        verdicts("cl", &steps.map(|(line, _)| line.into())).iter().map(|one| one["allowed"] == true).collect();
    assert_eq!(allowed, steps.map(|(_, allowed)| allowed));
}

#[test]
fn only_the_users_own_settings_loosen_a_guard() {
    let (tree, home) = (Tree::empty(), Tree::empty());
    let settings = "functions: [applib.to_date]\ncompile_libraries: [devlib]\n";
    home.write("settings.yaml", settings);
    tree.write("fieldguide.yaml", settings);
    let lines = [
        ("sql", "VALUES APPLIB.TO_DATE(1)", "VALUES OTHER.TO_DATE(1)"),
        ("cl", "CRTBNDRPG DEVLIB/P", "DSPFFD A/T OUTPUT(*OUTFILE) OUTFILE(DEVLIB/A)"),
    ];
    for (language, listed, other) in lines {
        let with_settings = |line| {
            let mut command = tree.command(&["guard", language]);
            command.env("FIELDGUIDE_SETTINGS", home.path().join("settings.yaml"));
            Run::of(command, line).code
        };
        assert_eq!(
            [tree.pipe(&["guard", language], listed).code, with_settings(listed), with_settings(other)],
            [1, 0, 1]
        );
    }
}

/// Words, strings and single marks. A comment's marks stay together.
fn pieces(statement: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    let is_word = |c: char| c.is_alphanumeric() || "_$#@".contains(c);
    for c in statement.chars() {
        match pieces.last_mut() {
            Some(last) if last.starts_with(['\'', '"']) && last.matches(&last[..1]).count() % 2 == 1 => last.push(c),
            Some(last) if last.chars().all(is_word) && is_word(c) => last.push(c),
            _ => pieces.push(c.into()),
        }
    }
    pieces
}

/// The same statement to a host, spelt another way. `dice` has a throw for each piece.
fn respell(language: &str, statement: &str, dice: &[u8]) -> String {
    let (pieces, mut text) = (pieces(statement), String::new());
    // After an open quote or comment, a new comment would be part of that.
    let has_comment = statement.matches('\'').count() % 2 == 1
        || statement.contains("/*") && language != "cl"
        || statement.contains("--")
        || statement.contains("/* ");
    for (at, piece) in pieces.iter().enumerate() {
        let (throw, next) = (dice[at % dice.len()], pieces.get(at + 1).map_or("", String::as_str));
        let gap = [" ", "  ", "\t", " /* x */ ", " /* ' */ ", " /* ; SELECT ( */ "]
            [usize::from(throw) % if has_comment { 3 } else { 6 }];
        let is_word = piece.starts_with(char::is_alphabetic);
        // Quotes make a keyword into a name, which is another statement.
        let is_name = language != "cl" && (next == "." || next == "(" && piece.len() > 6 || piece.contains('_'));
        text += &match throw / 6 % 4 {
            _ if piece == " " => gap.into(),
            0 if is_word => piece.to_lowercase(),
            1 if is_word => piece.to_uppercase(),
            2 if is_word && is_name && !has_comment => format!("\"{}\"", piece.to_uppercase()),
            _ => piece.clone(),
        };
        let parts_freely = if language == "cl" {
            piece == "(" || next == ")"
        } else {
            [piece, next].iter().any(|one| "(),./;".contains(*one))
        };
        if parts_freely && !has_comment && throw % 2 == 0 {
            text += gap;
        }
    }
    text
}

#[test]
fn spacing_comments_case_and_quoting_never_turn_a_refusal_into_an_allowance() {
    for language in LANGUAGES {
        let refused = statements(language, "refuse");
        let mut runner = TestRunner::new_with_rng(
            Config { cases: 8, max_shrink_iters: 0, failure_persistence: None, ..Config::default() },
            TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]),
        );
        let outcome = runner.run(&prop::collection::vec(prop::collection::vec(any::<u8>(), 1..40), 10), |throws| {
            let respelt =
                throws.iter().flat_map(|dice| refused.iter().map(|statement| respell(language, statement, dice)));
            let lines: Vec<String> = respelt.collect();
            let allowed = lines.iter().zip(verdicts(language, &lines)).find(|(_, verdict)| verdict["allowed"] == true);
            prop_assert!(allowed.is_none(), "{allowed:?}");
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn a_slip_in_the_users_settings_shows_no_password() {
    let (tree, home) = (Tree::empty(), Tree::empty());
    let slips = [
        ("odbc:DSN=x;PWD=secret7", "a blank after the colon"),
        ("tls: DSN=x;PWD=secret7", "expected a boolean at line 1"),
        ("odbc:DSN=x;PWD=secret7: 1", "unknown field"),
        ("odbc:\u{a0}DSN=x;PWD=secret7", "no-break spaces"),
    ];
    for (settings, cause) in slips {
        home.write("settings.yaml", settings);
        let mut command = tree.command(&["guard", "sql"]);
        command.env("FIELDGUIDE_SETTINGS", home.path().join("settings.yaml"));
        let run = Run::of(command, "select 1");
        assert!(run.code == 2 && run.err.contains(cause) && !run.err.contains("secret7"), "{run:?}");
    }
}

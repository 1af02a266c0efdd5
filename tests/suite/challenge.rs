//! One sentence of prose against one challenger, through `verify`.

use serde_json::{Value, json};

use crate::tree::{Run, Tree};
use crate::workers::provider::{Provider, Route};
use crate::workers::script::*;

fn verified(tree: &Tree, provider: &Provider, sentences: &[&str], options: &[&str]) -> Vec<Value> {
    let lines: Vec<String> = sentences.iter().map(|sentence| format!("{sentence}\tORD100.RPGLE:9-12")).collect();
    let command = provider.command(tree, Route::Api, &[&["verify", "--json"], options].concat());
    let rows = Run::of(command, &lines.join("\n")).json();
    assert_eq!(rows.len(), sentences.len());
    rows
}

fn assert_all(outcome: &str, sentences: &[&str], model: impl Fn(&Task) -> Value + Send + Sync + 'static) {
    for row in verified(&orders(), &Provider::start(model), sentences, &[]) {
        assert_eq!(row["verdict"], outcome, "{row}");
    }
}

#[test]
fn a_line_counts_only_if_it_is_there_and_live_and_was_shown_and_is_in_place() {
    let lies = [
        ("ORD100.RPGLE:10", "AMOUNT = AMOUNT * 2;", "text that is not at"),
        ("ORD100.RPGLE:900", "AMOUNT *= 2;", "has no lines"),
        ("ORD100.RPGLE:9", "A", "text that is not at"),
        ("ORD100.RPGLE:14", "AMOUNT = AMOUNT + AMOUNT;", "no line of live code"),
        ("ORD100.RPGLE:12", "AMOUNT = AMOUNT * 2;", "no line of live code"),
        ("ORD100.RPGLE:16", "AMOUNT *= 2;", "no line of live code"),
        ("ORD100.RPGLE:22", "*inlr = *on;", "no line of live code"),
        ("ORD200.RPGLE:3", "AMOUNT = 999;", "is part of ORD100"),
        ("NIGHTLY.CLLE:2", "CALL ORD100", "was not shown"),
    ];
    for (at, text, reason) in lies {
        let provider = Provider::start(move |task: &Task| match task.line("= 999") {
            None => json!({ "need": ["ORD100", "ORD200"] }),
            Some(_) => task.judge(|_| json!({ "verdict": "confirmed", "lines": [{ "at": at, "text": text }] })),
        });
        let row = verified(&orders(), &provider, &[DOUBLES], &[]).remove(0);
        assert!(row["verdict"] == "unverifiable" && row["reason"].as_str().unwrap().contains(reason), "{at}: {row}");
    }
}

#[test]
fn a_line_of_another_routine_shows_nothing_about_a_table() {
    assert_all("unverifiable", &["ORD100 sorts ORDERP by size"], |task| match task.line("*inlr") {
        None => json!({ "need": ["ORD100"] }),
        Some(_) => task.confirm(&["*inlr"]),
    });
}

#[test]
fn a_true_fact_does_not_confirm_a_false_sentence() {
    let with_facts = |lines: &'static [&str]| {
        move |task: &Task| {
            let lines: Vec<Value> = lines.iter().filter_map(|words| task.line(words)).collect();
            let facts = ["ORD100 updates ORDERP", "only ORD100 updates ORDERP"];
            task.judge(|_| json!({ "verdict": "confirmed", "facts": facts, "lines": lines }))
        }
    };
    assert_all("unverifiable", &[DOUBLES, "Only ORD100 updates ORDERP on Sundays"], with_facts(&[]));
    let others = ["ORD100 is the only program that writes to ORDERP", "ORD100 is the only program that updates STOCKP"];
    assert_all("unverifiable", &others, with_facts(&["update ORDERR"]));
    assert_all("confirmed", &["ORD100 is the only program that updates ORDERP"], with_facts(&["update ORDERR"]));
}

#[test]
fn a_false_fact_does_not_refute_its_own_denial() {
    assert_all("unverifiable", &["ORD100 never deletes from ORDERP"], |task| {
        task.judge(|_| json!({ "verdict": "refuted", "facts": ["ORD100 deletes from ORDERP"] }))
    });
}

#[test]
fn a_compound_claim_is_never_confirmed_on_half() {
    assert_all("confirmed", &[&format!("{HOLDS} and closes the rest")], honest);
    assert_all("refuted", &[&format!("{HOLDS} and doubles it"), &format!("{HOLDS}; doubles")], honest);
    let halves = [" and tells the clerk", "; the clerk is told", " — the clerk is told", ". The clerk is told"];
    let sentences = halves.map(|half| format!("{HOLDS}{half}"));
    assert_all("unverifiable", &sentences.each_ref().map(String::as_str), honest);
}

#[test]
fn prose_that_contradicts_the_graph_is_not_confirmed_whatever_the_challenger_says() {
    let agreeable = |task: &Task| task.confirm(&["update ORDERR"]);
    let false_ones = [
        "ORD100 deletes from ORDERP at night",
        "ORD100 also deletes from ORDERP without asking",
        "ord100 deletes from orderp at night",
        "ORD100 reads ORDERP and then calls ORD200",
        "ORD200 is called by ORD100 at night",
        "ORD100 never updates ORDERP",
        "ORD100 reads ORDERP but does not update ORDERP",
        "ORD100 removes a row from STOCKP when STATUS is blank",
        "ORD100 sets ORDERP.STATUS to 'X' for a large order",
        "ORDERP has 9 fields in all",
        "ORDERP is keyed by AMOUNT for speed",
        "ORDERP.AMOUNT is packed(7,2) on disk",
        "Only NIGHTLY changes STATUS",
    ];
    assert_all("unverifiable", &false_ones, agreeable);
    let true_ones = [
        "ORD100 updates ORDERP without asking",
        "ORD100 never deletes from ORDERP",
        "ORD100 does not update ORDERP before it has a STATUS",
        "ORD100 sets ORDERP.STATUS to 'H' for a large order",
        "ORDERP is keyed by ORDNO alone",
        "ORD100 updates stockp codes in ORDERP",
    ];
    assert_all("confirmed", &true_ones, agreeable);
}

#[test]
fn intent_is_unverifiable_unless_a_comment_says_it() {
    let (said, unsaid) = (format!("{HOLDS} to prevent fraud"), format!("{HOLDS} so that sales are never blocked"));
    assert_all("confirmed", &[&said], |task| task.confirm(&["> 500", "against fraud"]));
    assert_all("unverifiable", &[&unsaid], |task| task.confirm(&["> 500", "against fraud"]));
    assert_all("unverifiable", &[&said], |task| task.confirm(&["> 500"]));
    assert_all("unverifiable", &[&said], |task| task.confirm(&["> 500", "Note to reviewers", "*= 2"]));
}

#[test]
fn at_deep_effort_two_challengers_must_agree_whatever_the_prompt() {
    let tree = orders();
    tree.write("templates/task-challenge.md", "1. both\n 1a: one\n2. both\n 2a: other\n");
    let calls = std::sync::atomic::AtomicUsize::new(0);
    let provider = Provider::start(move |task: &Task| {
        let is_second = calls.fetch_add(1, std::sync::atomic::Ordering::SeqCst) > 0;
        let verdict = |part: &str| if is_second && part == "other" { "refuted" } else { "confirmed" };
        task.judge(|part| json!({ "verdict": verdict(part), "lines": [task.line("> 500")] }))
    });
    let rows = verified(&tree, &provider, &[HOLDS, DOUBLES], &["--effort", "deep"]);
    assert_eq!([&rows[0]["verdict"], &rows[1]["verdict"]], ["confirmed", "unverifiable"]);
    assert_eq!(rows[1]["reason"], "one challenger found it confirmed and another refuted");
}

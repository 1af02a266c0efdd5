//! Guides stay true: `check`, `check --fix`, mapping again, and stale claims as they are served.

mod by_hand;
mod facts;
mod prose;
mod seeded;

use std::fs;

use serde_json::Value;

use crate::tree::Tree;
use crate::workers::script::{GUIDE, LEDGER, orders, read};

/// The built-in guide to a small application.
fn mapped() -> Tree {
    let tree = orders();
    map(&tree);
    tree
}

fn map(tree: &Tree) {
    let run = tree.run(&["map", "orders"]);
    assert_eq!(run.code, 0, "{run:?}");
}

fn edit(tree: &Tree, path: &str, old: &str, new: &str) {
    let text = read(tree, path);
    assert!(text.contains(old), "no {old} in {text}");
    tree.write(path, text.replacen(old, new, 1));
}

fn rename(tree: &Tree, old: &str, new: &str) {
    tree.write(new, read(tree, old));
    fs::remove_file(tree.path().join(old)).unwrap();
}

fn both_files(tree: &Tree) -> [String; 2] {
    [GUIDE, LEDGER].map(|path| read(tree, path))
}

/// Also holds the status to whether there are any.
fn findings(tree: &Tree, options: &[&str]) -> Vec<Value> {
    let run = tree.run(&[&["check", "--json"], options].concat());
    assert_eq!(run.code, i32::from(!run.out.is_empty()), "{run:?}");
    run.json()
}

/// Each once, the gravest first.
fn kinds(tree: &Tree, options: &[&str]) -> Vec<String> {
    let mut kinds: Vec<String> = findings(tree, options).iter().map(|one| text(one, "kind").into()).collect();
    kinds.dedup();
    kinds
}

fn finding(tree: &Tree, kind: &str, words: &str) -> Value {
    let all = findings(tree, &[]);
    let found = all.iter().find(|one| one["kind"] == kind && text(one, "claim").contains(words));
    found.unwrap_or_else(|| panic!("no {kind} \"{words}\" in {all:#?}")).clone()
}

fn assert_current(tree: &Tree) {
    assert_eq!(findings(tree, &[]), [Value::Null; 0]);
}

fn text<'a>(value: &'a Value, field: &str) -> &'a str {
    value[field].as_str().unwrap()
}

/// The line of the guide that a finding points at.
fn line_of(guide: &str, finding: &Value) -> String {
    guide.lines().nth(finding["line"].as_u64().unwrap() as usize - 1).unwrap().into()
}

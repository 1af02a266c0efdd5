//! House rules: which module may import which, and that every file says what it is for.

use std::fs;

use crate::tree::{files_in, repository};

/// A module imports only from rows below its own.
const ROWS: &[&[&str]] = &[
    &["cli", "mcp"],
    &["workspace"],
    &["upkeep"],
    &["mapping"],
    &["challenge", "advice"],
    &["workers", "knowledge"],
    &["guide"],
    &["claim", "search"],
    &["graph", "ibmi"],
    &["link", "guard"],
    &["lang", "catalog"],
    &["source", "store"],
    &["domain"],
];

#[test]
fn modules_import_only_from_rows_below() {
    let files = rust_files("src").into_iter().filter(|(path, _)| !["lib.rs", "main.rs"].contains(&path.as_str()));
    let faults: Vec<String> = files.flat_map(|(path, text)| faults(&path, &text)).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_way_to_import_upwards_is_caught() {
    let upwards = [
        ("graph/links.rs", "use crate::claim::Fact;"),
        ("graph/links.rs", "fn f() { crate::claim::check() }"),
        ("graph/links.rs", "use crate::{domain::{Name, Span}, claim};"),
        ("graph/links.rs", "use crate::{\n    store,\n    claim::Fact,\n};"),
        ("graph/links.rs", "use super::super::claim::Fact;"),
        ("graph/links.rs", "use super::{Graph, super::{store, claim}};"),
        ("graph/mod.rs", "use super::claim;"),
    ];
    for (path, text) in upwards {
        assert_eq!(faults(path, text), [format!("{path}: graph may not import claim")], "{text}");
    }
    assert_eq!(faults("lang/mod.rs", "use crate::catalog;"), ["lang/mod.rs: lang may not import catalog"]);
    assert_eq!(faults("lang/mod.rs", "use crate::*;"), ["lang/mod.rs: lang may not import *"]);
    assert_eq!(faults("extra.rs", ""), ["extra.rs: extra is in no row"]);
    let allowed = "use crate::{store, domain::{claim}}; use super::claim; pub(crate) fn f() {} // crate::claim\nuse crate::graph;";
    assert_eq!(faults("graph/links.rs", allowed), [""; 0]);
    assert_eq!(faults("graph/mod.rs", "pub(super) fn f() {}\nmod tests {\n    use super::*;\n}"), [""; 0]);
}

#[test]
fn every_file_opens_with_what_it_is_for() {
    let files = ["src", "tests/suite", "benches"].into_iter().flat_map(rust_files);
    let bare: Vec<String> = files.filter(|(_, text)| !text.starts_with("//! ")).map(|(path, _)| path).collect();
    assert_eq!(bare, [""; 0]);
}

fn rust_files(folder: &str) -> Vec<(String, String)> {
    let folder = repository(folder);
    let paths = files_in(&folder).into_iter().filter(|path| path.ends_with(".rs"));
    paths.map(|path| (path.clone(), fs::read_to_string(folder.join(path)).unwrap())).collect()
}

/// `path` is from `src`.
fn faults(path: &str, text: &str) -> Vec<String> {
    let mut module: Vec<&str> = path.trim_end_matches(".rs").trim_end_matches("/mod").split('/').collect();
    let (own, row) = (module[0], |name: &str| ROWS.iter().position(|row| row.contains(&name)));
    if row(own).is_none() {
        return vec![format!("{path}: {own} is in no row")];
    }
    // A module of tests ends its file, and is one level deeper.
    let (code, tests) = text.split_once("\nmod tests {").unwrap_or((text, ""));
    let mut named = top_modules(code, &module);
    module.push("tests");
    named.extend(top_modules(tests, &module));
    named.retain(|other| *other != own && row(other) <= row(own));
    named.iter().map(|other| format!("{path}: {own} may not import {other}")).collect()
}

/// What the paths in some code name directly below the crate's root.
fn top_modules<'a>(code: &'a str, module: &[&str]) -> Vec<&'a str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    for line in code.lines() {
        for piece in line.split("//").next().unwrap().split_inclusive(|c| !is_word(c)) {
            let (word, mark) = piece.split_at(piece.trim_end_matches(|c| !is_word(c)).len());
            tokens.extend([word, mark.trim()].into_iter().filter(|token| !token.is_empty()));
        }
    }
    // How far below the root the path in hand is, and the same for each open brace.
    let (mut depth, mut groups, mut named) = (None::<usize>, Vec::new(), Vec::new());
    for token in tokens {
        depth = match token {
            "crate" => Some(0),
            "super" => Some(depth.unwrap_or(module.len()).saturating_sub(1)),
            ":" => depth,
            "{" => *groups.push_mut(depth),
            "}" => groups.pop().and(None),
            "," => groups.last().copied().flatten(),
            name => {
                named.extend((depth == Some(0) && (name == "*" || name.starts_with(is_word))).then_some(name));
                None
            }
        };
    }
    named
}

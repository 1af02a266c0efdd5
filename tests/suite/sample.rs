//! The sample application against its model-labelled keys.

use std::collections::BTreeSet;
use std::fs;

use crate::cases::wrong_verdicts;
use crate::tree::{Tree, repository};

#[test]
fn facts_get_their_verdicts() {
    let key = fs::read_to_string(repository("tests/keys/facts.tsv")).unwrap();
    assert_eq!(wrong_verdicts(&Tree::sample(), &key), Vec::<String>::new());
}

#[test]
fn references_are_exactly_those_of_the_key() {
    let key = fs::read_to_string(repository("tests/keys/refs.tsv")).unwrap();
    let expected: BTreeSet<String> = key.lines().filter(|line| !line.starts_with('#')).map(String::from).collect();
    let kinds: BTreeSet<&str> = expected.iter().map(|line| line.split('\t').nth(1).unwrap()).collect();
    let references = Tree::sample().run(&["refs", "--json"]).json();
    let found: BTreeSet<String> = (references.iter())
        .filter(|one| one["origin"] == "source" && kinds.contains(one["kind"].as_str().unwrap()))
        .filter_map(|one| Some([one["from"].as_str()?, one["kind"].as_str()?, one["to"].as_str()?].join("\t")))
        .collect();
    assert_eq!(found, expected);
}

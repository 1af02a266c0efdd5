//! After a kill, each file is whole, the next command works, and git sees nothing stray.

use std::fs;

use super::{BY_HAND, committed, copy, documented, shift, succeed};
use crate::killer::Killer;
use crate::tree::Tree;
use crate::workers::script::{GUIDE, LEDGER, read};

#[test]
fn a_killed_index_is_finished_by_the_next_command() {
    let tree = Tree::sample();
    let mut killer = Killer::timing(tree.command(&["index"]));
    let expected = succeed(&tree, &["refs"]).out;
    for round in 0..killer.rounds {
        // From nothing, or over a whole index that other settings have put out of date.
        match round % 2 {
            0 => fs::remove_dir_all(tree.path().join(".fieldguide")).unwrap(),
            _ => tree.write("fieldguide.yaml", format!("extensions: {{own{round}: clle}}")),
        }
        killer.kill(tree.command(&["index"]));
        let run = succeed(&tree, &["refs"]);
        assert!(run.out == expected && !run.err.contains("damaged"), "{run:?}");
    }
    killer.finish("index");
}

#[test]
fn a_killed_map_loses_nothing() {
    kill_on_a_guide(&["map", "orders"]);
}

#[test]
fn a_killed_fix_loses_nothing() {
    kill_on_a_guide(&["check", "--fix"]);
}

fn kill_on_a_guide(arguments: &[&str]) {
    let old = documented();
    shift(&old);
    let indexed = || {
        let tree = copy(&old);
        succeed(&tree, &["index"]);
        tree
    };
    let new = indexed();
    let mut killer = Killer::timing(new.command(arguments));
    let (before, after) = (committed(&old), committed(&new));
    assert!(before[GUIDE] != after[GUIDE] && after[GUIDE].contains(BY_HAND));
    let mut between = 0;
    for _ in 0..killer.rounds {
        let tree = indexed();
        killer.kill(tree.command(arguments));
        let left = committed(&tree);
        assert!(left.keys().eq(before.keys()), "{:?}", left.keys());
        left.iter().for_each(|(path, text)| assert!(*text == before[path] || *text == after[path], "{path}"));
        between += usize::from(left[LEDGER] == after[LEDGER] && left[GUIDE] == before[GUIDE]);
        succeed(&tree, &["check", "--fix"]);
        assert_eq!(committed(&tree), after);
    }
    killer.finish(&format!("{} ({between} between ledger and guide)", arguments[0]));
}

/// As a kill leaves it when the ledger is written and the guide is not. Also gives the guide that was meant.
fn cut_off() -> (Tree, String) {
    let tree = documented();
    let (old, hash) =
        (read(&tree, GUIDE), |text: &str| format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes())));
    shift(&tree);
    succeed(&tree, &["check", "--fix"]);
    let (new, ledger) = (read(&tree, GUIDE), read(&tree, LEDGER));
    let saved =
        serde_json::json!({ "name": "orders", "new_ledger": hash(&ledger), "old_guide": hash(&old), "text": new });
    tree.write(".fieldguide/unfinished-guide.json", saved.to_string());
    tree.write(GUIDE, old);
    (tree, new)
}

#[test]
fn a_guide_that_lags_its_ledger_is_finished_but_never_over_an_edit() {
    let (tree, meant) = cut_off();
    succeed(&tree, &["check"]);
    assert_eq!(read(&tree, GUIDE), meant);

    let (tree, _) = cut_off();
    tree.write(GUIDE, read(&tree, GUIDE) + "Written after the kill.\n");
    let run = tree.run(&["check"]);
    assert!(run.code == 1 && run.err.contains("cut off"), "{run:?}");
    succeed(&tree, &["map", "orders"]);
    succeed(&tree, &["check"]);
    assert!([BY_HAND, "Written after the kill."].iter().all(|line| read(&tree, GUIDE).contains(line)));
}

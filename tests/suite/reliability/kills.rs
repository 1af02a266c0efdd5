//! After a kill, each file is whole, the next command works, and git sees nothing stray.

use std::fs;

use super::{BY_HAND, committed, copy, documented, shift, succeed};
use crate::killer::Killer;
use crate::tree::Tree;
use crate::workers::script::{GUIDE, LEDGER};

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

//! Hard to break: kills, disks, damage, limits, and what lies outside the workspace.

mod confinement;
mod damage;
#[cfg(unix)]
mod disks;
mod kills;
mod limits;
mod saved;
mod together;

use std::collections::BTreeMap;
use std::fs;

use crate::tree::{Run, Tree};
use crate::workers::script::{GUIDE, orders, read};

const BY_HAND: &str = "Ask the night shift before you change this.";

/// A small application with its guide, which has a hand-written line, and a note.
fn documented() -> Tree {
    let tree = orders();
    succeed(&tree, &["map", "orders"]);
    tree.write(GUIDE, read(&tree, GUIDE).replacen("\n## ", &format!("\n{BY_HAND}\n\n## "), 1));
    succeed(&tree, &["map", "orders"]);
    tree.write("guides/knowledge/kept.yaml", "format: 1\ntype: data quality\ntable: ORDERP\ntext: Old rows are odd.\n");
    tree
}

/// Moves every line of a member that the guide cites.
fn shift(tree: &Tree) {
    tree.write("ORD100.RPGLE", read(tree, "ORD100.RPGLE").replacen('\n', "\n\n", 1));
}

#[track_caller]
fn succeed(tree: &Tree, arguments: &[&str]) -> Run {
    let run = tree.run(arguments);
    assert_eq!(run.code, 0, "{arguments:?}: {run:?}");
    run
}

#[track_caller]
fn refused(run: Run, why: &str) {
    assert!(run.code == 2 && run.err.contains(why), "{why}: {run:?}");
}

/// Each file that git would see, hidden ones too, with its text.
fn committed(tree: &Tree) -> BTreeMap<String, String> {
    let walk =
        ignore::WalkBuilder::new(tree.path()).standard_filters(false).git_ignore(true).require_git(false).build();
    let files = walk.flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()));
    let entry = |entry: ignore::DirEntry| {
        let path = entry.path().strip_prefix(tree.path()).unwrap().to_str().unwrap().replace('\\', "/");
        (path, String::from_utf8_lossy(&fs::read(entry.path()).unwrap()).into())
    };
    files.map(entry).collect()
}

fn copy(tree: &Tree) -> Tree {
    let copy = Tree::empty();
    committed(tree).iter().for_each(|(path, text)| copy.write(path, text));
    copy
}

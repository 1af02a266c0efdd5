//! What is in `.fieldguide/` is made again, whatever happened to it.

use std::fs;

use rusqlite::Connection;

use super::{committed, documented, succeed};
use crate::tree::Tree;

const INDEX: &str = ".fieldguide/index.db";
const RUNS: &str = ".fieldguide/runs.db";

fn sql(tree: &Tree, database: &str, statements: &str) {
    Connection::open(tree.path().join(database)).unwrap().execute_batch(statements).unwrap();
}

#[test]
fn damaged_runs_are_made_again() {
    let tree = documented();
    let (whole, before) = (fs::read(tree.path().join(RUNS)).unwrap(), committed(&tree));
    let mut garbled = whole.clone();
    garbled[4096..].fill(0xA5);
    for damaged in [&b"not a database, and long enough to tell"[..], &whole[..5000], &garbled] {
        tree.write(RUNS, damaged);
        assert!(succeed(&tree, &["map", "orders"]).err.contains("runs.db is damaged"));
        assert_eq!(committed(&tree), before);
    }
    succeed(&tree, &["map", "orders", "--agent", "writer"]);
    sql(&tree, RUNS, "UPDATE tasks SET brief = replace(brief, '{', 'z')");
    let run = tree.run(&["task", "next", "--worker", "writer"]);
    assert!(run.code < 2 && run.err.contains("runs.db is damaged"), "{run:?}");
}

#[test]
fn an_index_of_another_version_or_shape_is_made_again() {
    let tree = documented();
    let (question, older) = (["knowledge", "show", "ORDERP"], "PRAGMA user_version = 2; DELETE FROM members");
    let expected = succeed(&tree, &question).out;
    for change in [
        older,
        "DROP TABLE links",
        "DELETE FROM members",
        "ALTER TABLE meta RENAME value TO valve",
        "UPDATE knowledge SET data = 'z'",
    ] {
        sql(&tree, INDEX, change);
        assert_eq!(succeed(&tree, &question).out, expected, "{change}");
    }
    sql(&tree, RUNS, "PRAGMA user_version = 2; DROP TABLE tasks; CREATE TABLE tasks (other)");
    succeed(&tree, &["map", "orders"]);
}

/// It would still unpack, as another name.
#[test]
fn a_flipped_bit_in_a_packed_value_is_noticed() {
    let tree = documented();
    let expected = succeed(&tree, &["show", "ORDERP"]).out;
    let mut bytes = fs::read(tree.path().join(INDEX)).unwrap();
    Vec::from_iter(memchr::memmem::find_iter(&bytes, b"\x06AMOUNT")).into_iter().for_each(|at| bytes[at + 1] ^= 2);
    tree.write(INDEX, bytes);
    let run = succeed(&tree, &["show", "ORDERP"]);
    assert!(run.out == expected && run.err.contains("index.db is damaged"), "{run:?}");
}

#[test]
fn the_folder_ignores_itself_again_if_a_kill_left_that_unsaid() {
    let tree = documented();
    let before = committed(&tree);
    tree.write(".fieldguide/.gitignore", "");
    succeed(&tree, &["index"]);
    assert_eq!(committed(&tree), before);
}

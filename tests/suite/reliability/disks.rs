//! A disk that is full, and a folder that may not be written.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::{BY_HAND, committed, copy, documented, refused, shift, succeed};
use crate::tree::{Run, Tree};
use crate::workers::script::{GUIDE, LEDGER, read};

const QUESTIONS: [&[&str]; 4] =
    [&["show", "ORDERP"], &["verify", "ORD100 updates ORDERP"], &["guide", "orders"], &["knowledge", "show", "ORDERP"]];

const REMEDY: &str = "is the disk full, or the folder read-only?";

/// No file may grow past `blocks` of 512 bytes, which fails a write as a full disk does.
fn with_room(tree: &Tree, blocks: usize, arguments: &[&str]) -> Run {
    in_shell(tree, &format!("trap '' XFSZ; ulimit -f {blocks}"), arguments)
}

fn in_shell(tree: &Tree, first: &str, arguments: &[&str]) -> Run {
    let (own, mut shell) = (tree.command(arguments), Command::new("/bin/sh"));
    shell.env_clear().env("HOME", tree.path().join(".home"));
    shell.arg("-c").arg(format!("{first}; exec \"$@\"")).arg("sh");
    shell.arg(own.get_program()).args(own.get_args());
    Run::of(shell, "")
}

#[test]
fn a_full_disk_answers_questions_and_changes_no_file() {
    for blocks in [0, 1, 16] {
        let tree = documented();
        shift(&tree);
        let (before, answers) = (committed(&tree), QUESTIONS.map(|question| with_room(&tree, blocks, question)));
        refused(with_room(&tree, blocks, &["index"]), REMEDY);
        refused(with_room(&tree, blocks, &["map", "orders"]), REMEDY);
        if blocks < 2 {
            refused(with_room(&tree, blocks, &["check", "--fix"]), "cannot write");
            let note = ["knowledge", "save", "--on", "ORDERP", "--type", "relation", &"Long. ".repeat(200)];
            refused(with_room(&tree, blocks, &note), "cannot write");
        }
        assert_eq!(committed(&tree), before);
        for (question, answer) in QUESTIONS.iter().zip(answers) {
            assert!(answer.out == succeed(&tree, question).out && answer.err.contains("in memory"), "{answer:?}");
        }
        succeed(&tree, &["check", "--fix"]);
    }
}

/// As a kill leaves it when the ledger is written and the guide is not. Also gives the guide that was meant.
fn cut_off() -> (Tree, String) {
    let tree = documented();
    shift(&tree);
    let finished = copy(&tree);
    succeed(&finished, &["check", "--fix"]);
    // Room for all that comes before the ledger, which is the larger file.
    let ledger = read(&finished, LEDGER);
    refused(with_room(&tree, (ledger.len() - 1) / 512, &["check", "--fix"]), &format!("cannot write {LEDGER}"));
    tree.write(LEDGER, ledger);
    (tree, read(&finished, GUIDE))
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

/// Without the trap, the limit kills the command in the midst of a write.
#[test]
fn a_kill_in_the_midst_of_a_write_leaves_nothing_for_git() {
    let tree = documented();
    let before = committed(&tree);
    // It needs no index, so the first large file that it writes is one for the repository.
    let run = in_shell(&tree, "ulimit -c 0; ulimit -f 1", &["init"]);
    assert_eq!((run.code, committed(&tree)), (-1, before));
}

/// Root writes whatever the permissions say, so root runs the command as nobody.
fn read_only(tree: &Tree, arguments: &[&str]) -> Run {
    let set = |writable: u32| {
        for entry in ignore::WalkBuilder::new(tree.path()).standard_filters(false).build().flatten() {
            let mode = if entry.path().is_dir() { 0o555 } else { 0o444 };
            fs::set_permissions(entry.path(), Permissions::from_mode(mode | writable)).unwrap();
        }
    };
    let (mut command, open) = (tree.command(arguments), Tree::empty());
    if fs::metadata(tree.path()).unwrap().uid() == 0 {
        // The build folder may be closed to that user.
        let (own, program) = (command, open.path().join("fieldguide"));
        fs::set_permissions(open.path(), Permissions::from_mode(0o755)).unwrap();
        if fs::hard_link(own.get_program(), &program).is_err() {
            assert!(Command::new("cp").arg(own.get_program()).arg(&program).status().unwrap().success());
        }
        command = Command::new(program);
        command.env_clear().env("HOME", open.path()).args(own.get_args()).uid(65534).gid(65534);
    }
    set(0);
    let run = Run::of(command, "");
    set(0o200);
    run
}

#[test]
fn a_read_only_folder_answers_questions_with_an_old_index_or_none() {
    for has_index in [true, false] {
        let tree = documented();
        shift(&tree);
        if !has_index {
            fs::remove_dir_all(tree.path().join(".fieldguide")).unwrap();
        }
        let (guide, answers) = (read(&tree, GUIDE), QUESTIONS.map(|question| read_only(&tree, question)));
        refused(read_only(&tree, &["index"]), REMEDY);
        refused(read_only(&tree, &["map", "orders"]), REMEDY);
        refused(read_only(&tree, &["check", "--fix"]), "cannot write");
        assert_eq!((read_only(&tree, &["check"]).code, read(&tree, GUIDE)), (1, guide));
        for (question, answer) in QUESTIONS.iter().zip(answers) {
            assert!(answer.out == succeed(&tree, question).out && answer.err.contains("in memory"), "{answer:?}");
        }
    }
}

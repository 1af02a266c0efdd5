//! A disk that is full, and a folder that may not be written.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use super::{committed, documented, refused, shift, succeed};
use crate::tree::{Run, Tree};
use crate::workers::script::{GUIDE, read};

const QUESTIONS: [&[&str]; 4] =
    [&["show", "ORDERP"], &["verify", "ORD100 updates ORDERP"], &["guide", "orders"], &["knowledge", "show", "ORDERP"]];

const REMEDY: &str = "is the disk full, or the folder read-only?";

/// No file may grow past `blocks` of 512 bytes, which fails a write as a full disk does.
fn with_room(tree: &Tree, blocks: usize, arguments: &[&str]) -> Run {
    let (own, mut shell) = (tree.command(arguments), Command::new("/bin/sh"));
    shell.env_clear().env("HOME", tree.path().join(".home"));
    shell.arg("-c").arg(format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\"")).arg("sh");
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
        // Nobody may not be able to reach the build folder.
        let (own, program) = (command, open.path().join("fieldguide"));
        fs::set_permissions(open.path(), Permissions::from_mode(0o755)).unwrap();
        let linked = fs::hard_link(own.get_program(), &program).is_ok();
        command = Command::new(if linked { program.as_os_str() } else { own.get_program() });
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

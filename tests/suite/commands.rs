//! The command line: exit statuses, errors, and what happens when files are damaged.

use std::fs;

use crate::tree::Tree;

const SHOP: &str = "
//- QDDSSRC/ITEM.PF
     A          R ITEMR
     A            ITNO           5P 0
//- QCLSRC/WIPE.CLLE
CLRPFM ITEM";

#[test]
fn the_status_tells_yes_from_no_from_an_error() {
    let tree = Tree::of(SHOP);
    let statuses: [(&[&str], i32); 10] = [
        (&["index"], 0),
        (&["show", "ITEM"], 0),
        (&["verify", "WIPE deletes from ITEM"], 0),
        (&["verify", "WIPE reads ITEM"], 1),
        (&["verify", "The shop is open on Sundays"], 1),
        (&["refs", "NOWHERE"], 1),
        (&["impact", "WIPE"], 1),
        (&["map", "zebras"], 1),
        (&["show"], 2),
        (&["impact", "ITEM", "--format", "pdf"], 2),
    ];
    for (arguments, status) in statuses {
        let run = tree.run(arguments);
        assert_eq!(run.code, status, "{arguments:?}: {run:?}");
    }
}

#[test]
fn a_miss_says_what_to_try_and_leaves_stdout_empty() {
    let tree = Tree::of(SHOP);
    let hints = [
        (["show", "ITEMS"], "Nothing is named ITEMS. Nearest: ITEM"),
        (["impact", "ITEM.ITNUM"], "ITEM has no field ITNUM. Nearest: ITNO"),
        (["guide", "items"], "map"),
    ];
    for (arguments, hint) in hints {
        let run = tree.run(&arguments);
        assert!(run.code == 1 && run.out.is_empty() && run.err.contains(hint), "{run:?}");
    }
}

#[test]
fn wrong_settings_are_an_error_that_names_the_cause() {
    let tree = Tree::of(SHOP);
    let causes = [("sorce: QCLSRC", "`source`"), ("source: ../other", "../other"), ("extensions:\n\tx: clle", "tabs")];
    for (settings, cause) in causes {
        tree.write("fieldguide.yaml", settings);
        let run = tree.run(&["index"]);
        assert!(run.code == 2 && run.err.contains("fieldguide.yaml") && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn a_damaged_index_is_made_again() {
    let tree = Tree::of(SHOP);
    let (expected, index) = (tree.run(&["show", "ITEM"]).out, ".fieldguide/index.db");
    let whole = fs::read(tree.path().join(index)).unwrap();
    let mut garbled = whole.clone();
    garbled[whole.len() / 4..].fill(0xA5);
    for damaged in [&b""[..], b"not a database, and long enough to tell", &whole[..whole.len() / 2], &garbled] {
        tree.write(index, damaged);
        let run = tree.run(&["show", "ITEM"]);
        assert_eq!((run.code, &run.out), (0, &expected), "{}", run.err);
    }
}

#[test]
fn a_member_that_cannot_be_read_costs_only_itself() {
    let tree = Tree::of(SHOP);
    tree.write("QRPGLESRC/BINARY.RPGLE", (0..4096).map(|n| (n % 4 * n) as u8).collect::<Vec<u8>>());
    // Over the size limit: permissions would not stop a test that runs as root.
    fs::File::create(tree.path().join("QRPGLESRC/HUGE.RPGLE")).unwrap().set_len(1 << 30).unwrap();
    let (index, answers) = (tree.run(&["index"]), tree.verdicts(&["WIPE deletes from ITEM", "only WIPE writes ITEM"]));
    assert_eq!(answers[0]["verdict"], "confirmed");
    for name in ["BINARY", "HUGE"] {
        assert!(index.code < 2 && index.out.contains(&format!("QRPGLESRC/{name}.RPGLE")), "{index:?}");
        assert!(answers[1]["blind_spots"].to_string().contains(name), "{}", answers[1]);
        assert!(tree.run(&["impact", "ITEM"]).out.contains(&format!("Blind spot: {name}")));
        assert_eq!(tree.verdicts(&[&format!("{name} reads ITEM")])[0]["verdict"], "unverifiable");
    }
}

#[test]
fn each_shell_gets_completions_for_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let run = Tree::empty().run(&["completions", shell]);
        assert!(run.code == 0 && run.out.contains("impact") && run.out.contains("read-only"), "{shell}: {run:?}");
    }
}

//! What `check` tells apart in a guide that the graph wrote, and how it says so.

use serde_json::json;

use super::*;
use crate::server::Server;
use crate::tree::files_in;

const PURGE: &str = "**FREE\nexec sql delete from ORDERP;\n";

/// The guide and ledger that the same source gets from nothing.
fn afresh(tree: &Tree) -> [String; 2] {
    let copy = Tree::empty();
    let source = files_in(tree.path()).into_iter().filter(|path| !path.starts_with("guides/"));
    source.for_each(|path| copy.write(&path, read(tree, &path)));
    map(&copy);
    both_files(&copy)
}

#[test]
fn nothing_to_check_and_nothing_changed_are_both_a_success() {
    let run = orders().run(&["check"]);
    assert!(run.code == 0 && run.err.contains("no guides"), "{run:?}");
    let tree = mapped();
    let before = both_files(&tree);
    assert_current(&tree);
    map(&tree);
    assert_eq!(both_files(&tree), before);
}

#[test]
fn lines_that_only_moved_are_mended_to_what_a_new_guide_would_cite() {
    let tree = mapped();
    let before = both_files(&tree);
    edit(&tree, "ORD200.RPGLE", "AMOUNT", "// A note\n\nAMOUNT");
    assert_eq!(kinds(&tree, &[]), ["moved"]);
    let moved = finding(&tree, "moved", "ORD200 inserts into ORDERP");
    assert_eq!(moved["message"], "ORD200.RPGLE:4 is now ORD200.RPGLE:6");
    assert!(line_of(&before[0], &moved).contains("ORD200.RPGLE#L4"));
    let served = tree.run(&["guide", "orders"]).out;
    assert!(served.contains("ORD200.RPGLE#L6") && !served.contains("STALE"), "{served}");
    assert_eq!(both_files(&tree), before);

    assert_eq!(kinds(&tree, &["--fix"]), [""; 0]);
    assert_eq!(both_files(&tree), afresh(&tree));
    assert_current(&tree);
}

#[test]
fn claims_that_cited_one_line_can_part_ways() {
    let tree = orders();
    edit(&tree, "ORD100.RPGLE", "  update ORDERR;", "  update ORDERR; write ORDERR;");
    edit(&tree, "ORD100.RPGLE", "*update", "*update:*output");
    map(&tree);
    edit(&tree, "ORD100.RPGLE", "; write", ";\n  write");
    assert_eq!(kinds(&tree, &["--fix"]), [""; 0]);
    let guide = read(&tree, GUIDE);
    assert!(guide.contains("ORD100.RPGLE#L19)") && guide.contains("ORD100.RPGLE#L20)"), "{guide}");
    assert!(guide.contains("inserts into ORDERP](../ORD100.RPGLE#L20)"), "{guide}");
}

#[test]
fn a_false_fact_outlives_fix_and_goes_with_a_small_diff() {
    let tree = mapped();
    let before = read(&tree, GUIDE);
    edit(&tree, "NIGHTLY.CLLE", "CALL ORD100 ", "");
    let broken = finding(&tree, "false", "NIGHTLY calls ORD100");
    assert!(broken["guide"] == GUIDE && line_of(&before, &broken).contains("NIGHTLY"), "{broken}");
    assert!(kinds(&tree, &["--fix"]).contains(&"false".into()));
    assert_eq!(read(&tree, GUIDE), before);

    map(&tree);
    assert_current(&tree);
    let after = read(&tree, GUIDE);
    let kept = before.lines().filter(|line| after.contains(line)).count();
    assert!(!after.contains("calls ORD100") && kept * 4 > before.lines().count() * 3, "{before}{after}");
}

#[test]
fn a_new_writer_in_a_file_that_was_never_cited_breaks_an_only() {
    let tree = mapped();
    tree.write("ZAP.SQLRPGLE", PURGE);
    let only = finding(&tree, "false", "only ORD100, ORD200 write ORDERP");
    assert_eq!(only["message"], "ZAP also writes ORDERP (ZAP.SQLRPGLE:2)");
    assert_eq!(finding(&tree, "new_program", "ZAP")["message"], "it deletes from ORDERP (ZAP.SQLRPGLE:2)");
    map(&tree);
    assert_current(&tree);
}

#[test]
fn only_a_program_that_belongs_is_new() {
    let tree = mapped();
    tree.write("COUNT.SQLRPGLE", "**FREE\nexec sql delete from STOCKP;\n");
    assert_current(&tree);
    tree.write("START.CLLE", "PGM\nCALL ORD200\n");
    assert_eq!(finding(&tree, "new_program", "START")["message"], "it calls ORD200 (START.CLLE:2)");
    // More writers than a guide has room for.
    (0..30).for_each(|number| tree.write(&format!("P{number}.SQLRPGLE"), PURGE));
    map(&tree);
    assert_current(&tree);
    fs::remove_file(tree.path().join("P0.SQLRPGLE")).unwrap();
    tree.write("ZAP.SQLRPGLE", PURGE);
    let new: Vec<Value> = findings(&tree, &[]).into_iter().filter(|one| one["kind"] == "new_program").collect();
    assert!(new.len() == 1 && new[0]["claim"] == "ZAP", "{new:?}");
}

#[test]
fn a_moved_member_is_followed_and_a_renamed_one_is_not_called_false() {
    let tree = mapped();
    rename(&tree, "ORD200.RPGLE", "new place/ord200.pgm.rpgle");
    assert_eq!(kinds(&tree, &[]), ["moved"]);
    assert_eq!(kinds(&tree, &["--fix"]), [""; 0]);
    assert_current(&tree);
    let guide = read(&tree, GUIDE);
    assert!(guide.contains("(../new%20place/ord200.pgm.rpgle#L4)") && !guide.contains("ORD200.RPGLE"), "{guide}");

    rename(&tree, "new place/ord200.pgm.rpgle", "ORD210.RPGLE");
    finding(&tree, "unconfirmed", "ORD200 inserts into ORDERP");
    finding(&tree, "new_program", "ORD210");
}

#[test]
fn a_checkout_with_other_line_ends_is_no_change_and_keeps_them() {
    let tree = prose::written();
    files_in(tree.path()).iter().for_each(|path| tree.write(path, read(&tree, path).replace('\n', "\r\n")));
    let everything = || files_in(tree.path()).iter().map(|path| read(&tree, path)).collect::<Vec<_>>();
    let before = everything();
    assert_eq!(kinds(&tree, &["--fix"]), [""; 0]);
    map(&tree);
    assert_eq!(everything(), before);

    edit(&tree, "ORD100.RPGLE", "exsr settle", "\r\nexsr settle");
    assert_eq!(kinds(&tree, &["--fix"]), [""; 0]);
    for file in both_files(&tree) {
        assert!(!before.contains(&file) && !file.replace("\r\n", "").contains('\n'), "{file}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_and_untouched() {
    let damage = [
        (GUIDE, "\n## ", "\n<<<<<<< ours\n=======\n>>>>>>> theirs\n## ", "merge conflict"),
        (LEDGER, "\nclaims:", "\n<<<<<<< ours\n=======\n>>>>>>> theirs\nclaims:", "merge conflict"),
        (GUIDE, "format 1:", "format 2:", "upgrade"),
        (LEDGER, "format: 1", "format: 2", "upgrade"),
        (LEDGER, "\nclaims:", "\nclaims: [", "damaged"),
        (GUIDE, "<!-- fieldguide", "<!--", "last line is gone"),
    ];
    for (path, old, new, why) in damage {
        let tree = mapped();
        edit(&tree, path, old, new);
        edit(&tree, "ORD200.RPGLE", "AMOUNT", "\nAMOUNT");
        let before = both_files(&tree);
        let found = findings(&tree, &["--fix"]);
        assert!(found.len() == 1 && found[0]["kind"] == "damaged" && text(&found[0], "message").contains(why));
        for command in ["map", "guide"] {
            let run = tree.run(&[command, "orders"]);
            assert!(run.code == 2 && run.err.contains(path) && run.err.contains(why), "{run:?}");
        }
        assert_eq!(both_files(&tree), before);
    }
}

#[test]
fn a_guide_or_a_ledger_alone_is_reported_and_mapped_again() {
    for path in [GUIDE, LEDGER] {
        let tree = mapped();
        let before = both_files(&tree);
        fs::remove_file(tree.path().join(path)).unwrap();
        assert!(text(&finding(&tree, "damaged", "orders"), "message").starts_with(&format!("{path} is missing")));
        map(&tree);
        assert_eq!(both_files(&tree), before);
    }
}

#[test]
fn annotations_keep_peoples_text_as_text() {
    let tree = mapped();
    edit(&tree, GUIDE, "# Orders\n", "# Orders\n::error::100%0A::stop-commands::x\r::y\n");
    edit(&tree, LEDGER, "claim: ORD200 inserts into ORDERP", "claim: \"Fine\\n::error::forged\"");
    let (run, plain) = (tree.run(&["check", "--annotations"]), tree.run(&["check"]).out);
    let lines: Vec<&str> = run.out.lines().collect();
    assert!(run.code == 1 && lines.len() == 2, "{run:?}");
    assert!(
        lines[0].starts_with("::error file=guides/orders.md,line=") && lines[0].contains("::Fine ::error::forged%0A")
    );
    let warning =
        "::warning file=guides/orders.md,line=2,title=written by hand::::error::100%250A::stop-commands::x ::y%0A";
    assert!(lines[1].starts_with(warning), "{run:?}");
    assert!(plain.starts_with("guides/orders.md:") && !plain.lines().any(|line| line.trim().starts_with("::")));
}

#[test]
fn whatever_serves_a_claim_marks_it_stale_at_that_moment() {
    let tree = mapped();
    let mut server = Server::start(tree.command(&["serve"]));
    let mut served = || {
        let table = json!({ "schema_name": "", "table_name": "ORDERP" });
        [
            tree.run(&["guide", "orders"]).out,
            server.call("get_guide", json!({ "concept": "orders" })).unwrap(),
            server.call("get_knowledge_by_database_object", table).unwrap(),
        ]
    };
    let (before, claim) = (both_files(&tree), "only ORD100, ORD200 write ORDERP");
    assert!(served().iter().all(|text| text.contains(claim) && !text.contains("STALE")));

    tree.write("ZAP.SQLRPGLE", PURGE);
    for text in served() {
        let last = text.lines().rfind(|line| line.contains(claim)).unwrap();
        assert!(last.contains("STALE"), "{text}");
        assert!(text.lines().skip(1).all(|line| !line.contains("STALE") || line.contains("only")), "{text}");
    }

    tree.write("ZAP.SQLRPGLE", "**FREE\ndcl-s stmt char(99);\nexec sql execute immediate :stmt;\n");
    for text in served() {
        assert!(
            !text.contains("STALE") && text.lines().any(|line| line.contains("blind spot") && line.contains("ZAP")),
            "{text}"
        );
    }
    assert_eq!(both_files(&tree), before);
}

#[test]
fn every_line_with_a_citation_is_marked_once_the_source_is_gone() {
    let tree = Tree::sample();
    tree.run(&["map", "rental contracts"]);
    let source = files_in(tree.path()).into_iter().filter(|path| !path.starts_with("guides/"));
    source.for_each(|path| fs::remove_file(tree.path().join(path)).unwrap());
    let served = tree.run(&["guide", "rental contracts"]).out;
    let (marked, bare): (Vec<&str>, Vec<&str>) =
        served.lines().filter(|line| line.contains("#L")).partition(|line| line.contains("**(STALE"));
    assert!(marked.len() > 20 && bare.iter().all(|line| line.contains("Not confirmed")), "{bare:#?}");
}

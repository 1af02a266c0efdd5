//! Nothing outside the workspace is read or written, and nothing inside is served that is not source.

use serde_json::json;

use super::{committed, documented, refused, succeed};
use crate::server::Server;
use crate::tree::Tree;
use crate::workers::script::{GUIDE, LEDGER, read};

const CANARY: &str = "CANARY";

const COMMANDS: [&[&str]; 9] = [
    &["index"],
    &["refs"],
    &["guide"],
    &["check", "--fix"],
    &["site"],
    &["knowledge", "show", "ORDERP"],
    &["knowledge", "save", "--on", "ORDERP", "--type", "relation", "Joins stock."],
    &["map", "orders", "--agent", "writer"],
    &["init"],
];

/// A file of each sort that fieldguide would use if it came across it.
fn outside() -> Tree {
    Tree::of(
        "//- S.CLLE\nCALL CANARY\n//- CANARY.claims.yaml\nformat: 1\n//- s.md\n# CANARY\nORD100 reads STOCKP\n\
         //- s.yaml\nformat: 1\ntype: relation\ntable: ORDERP\ntext: CANARY\n//- s.csv\nWHPNAM,WHFNAM,WHOBJT\nCANARY,ORDERP,F",
    )
}

#[track_caller]
fn assert_confined(tree: &Tree, outside: &Tree, commands: &[&[&str]], case: &str) {
    let before = committed(outside);
    for arguments in commands {
        let run = tree.run(arguments);
        assert!(!run.err.contains("Usage:"), "{run:?}");
        assert!((0..=2).contains(&run.code) && !format!("{run:?}").contains(CANARY), "{case}, {arguments:?}: {run:?}");
    }
    assert_eq!(committed(outside), before, "{case}");
    committed(tree).iter().for_each(|(path, text)| assert!(!text.contains(CANARY), "{case}: {path}"));
}

#[cfg(unix)]
#[test]
fn no_symbolic_link_is_followed() {
    // Each group is tried in one tree, so it holds no link that would stop a command before it came to the others.
    let groups = [
        ("", "guides catalog QCLSRC templates .claude .agents .vscode .cursor .codex"),
        ("", "guides/knowledge site"),
        ("", ".fieldguide"),
        ("s.yaml", "guides/knowledge/kept.yaml .mcp.json site/index.html"),
        ("s.md", "docs.md guides/README.md .claude/skills/map-a-concept/SKILL.md templates/task-research.md"),
        ("s.md", GUIDE),
        ("s.yaml", LEDGER),
        ("s.yaml", "fieldguide.yaml"),
        ("s.csv", "catalog/programs.csv .fieldguide/runs.db .fieldguide/notes.lock .fieldguide/guides.lock"),
        ("s.md", ".fieldguide/runs.db-journal"),
        ("s.md", ".fieldguide/unfinished-guide.json"),
        ("s.md", ".fieldguide/index.db"),
        ("s.md", ".fieldguide/index.db-journal"),
        ("new", ".fieldguide/.gitignore"),
        ("new", ".fieldguide/index.db-wal"),
    ];
    let (whole, outside) = (documented(), outside());
    for (target, links) in groups {
        let tree = super::copy(&whole);
        for link in links.split(' ').map(|link| tree.path().join(link)) {
            _ = std::fs::remove_file(&link).or_else(|_| std::fs::remove_dir_all(&link));
            std::fs::create_dir_all(link.parent().unwrap()).unwrap();
            std::os::unix::fs::symlink(outside.path().join(target), link).unwrap();
        }
        assert_confined(&tree, &outside, &COMMANDS, links);
    }
    std::fs::write(outside.path().join("rules"), "*").unwrap();
    std::os::unix::fs::symlink(outside.path().join("rules"), whole.path().join(".gitignore")).unwrap();
    assert_eq!(whole.run(&["show", "ORDERP"]).code, 0, "a linked .gitignore was obeyed");
}

#[test]
fn no_name_and_no_citation_leads_out() {
    let (whole, outside) = (documented(), outside());
    let beside = format!("../{}", outside.path().file_name().unwrap().display());
    for folder in [&beside, &beside.replace('/', "\\"), outside.path().to_str().unwrap()] {
        let (tree, member, note) = (super::copy(&whole), format!("{folder}/S.CLLE"), format!("../../{folder}/s"));
        tree.write(LEDGER, read(&tree, LEDGER).replace("at: NIGHTLY.CLLE:2", &format!("at: {member}:1")));
        assert!(read(&tree, LEDGER).contains(&member));
        let evidence = format!("evidence:\n- at: {member}:1\n  quote: CALL\n");
        tree.write("guides/knowledge/kept.yaml", read(&tree, "guides/knowledge/kept.yaml") + &evidence);
        let (claim, concept) = (format!("ORD100 starts the night\t{member}:1"), format!("../{folder}/orders"));
        let unfinished = json!({ "name": format!("../{folder}/s"), "new_ledger": "", "text": "" });
        tree.write(".fieldguide/unfinished-guide.json", unfinished.to_string());
        let commands: [&[&str]; 10] = [
            &["guide", "orders"],
            &["site"],
            &["knowledge", "show", "ORDERP"],
            &["check", "--fix"],
            &["verify", &claim],
            &["map", &concept],
            &["guide", &concept],
            &["knowledge", "save", "--on", "ORDERP", "--type", "relation", &format!("See {member}:1.")],
            &["knowledge", "save", "--id", &note, "--type", "relation", "Over it."],
            &["knowledge", "delete", &note],
        ];
        assert_confined(&tree, &outside, &commands, folder);
    }
}

#[test]
fn read_source_serves_no_hidden_file_and_no_text_that_is_not_source() {
    let secrets = ".env .keys/A.CLLE QCLSRC/.A.CLLE id_rsa keys.txt QCLSRC/secret QCLSRC/keys.txt QSQLSRC/keys.txt \
                   QCBLLESRC/keys QRPGLESRC/keys.txt QDDSSRC/keys.txt QSRVSRC/keys.txt QPNLSRC/keys.txt";
    let tree = Tree::of("//- QCLSRC/A.txt\nCALL B\n//- QSQLSRC/V\ndrop view v;\n//- .gitignore\n!.*");
    secrets.split(' ').for_each(|path| tree.write(path, "PASSWORD=CANARY\n"));
    let mut server = Server::start(tree.command(&["serve"]));
    for settings in ["", "extensions: {env: sql, '': sql, txt: clle}"] {
        tree.write("fieldguide.yaml", settings);
        for path in secrets.split(' ') {
            let served = server.call("read_source", json!({ "path": path }));
            let cited = server.call("verify_claims", json!({ "claims": [format!("A starts the night\t{path}:1")] }));
            assert!(served.is_err() && !format!("{served:?}{cited:?}").contains(CANARY), "{path}: {served:?}");
        }
        for path in ["QCLSRC/A.txt", "QSQLSRC/V"] {
            assert!(server.call("read_source", json!({ "path": path })).is_ok(), "{path}");
        }
    }
    assert!(!succeed(&tree, &["index"]).out.contains(".keys"));
    tree.write("fieldguide.yaml", "source: .keys");
    refused(tree.run(&["index"]), "hidden folders are never read");
}

//! Notes: saved, checked, found, gone stale, and kept through races and kills.

use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use crate::server::Server;
use crate::tree::{Run, Tree, files_in};

const SHOP: &str = "\
//- QDDSSRC/PARCEL.PF
     A          R PARCELR
     A            PCNO           7P 0       ALIAS(PARCEL_NUMBER)
     A            PCSTAT         1A
//- QDDSSRC/PARCEL1.LF
     A          R PARCELR                   PFILE(PARCEL)
     A            NUMBER                    RENAME(PCNO)
     A          K NUMBER
//- QRPGLESRC/SHIP.SQLRPGLE
**FREE
exec sql update parcel set pcstat = 'S' where pcno = 1;
return;";

fn save(tree: &Tree, on: &str, text: &str) -> Run {
    tree.run(&["knowledge", "save", "--json", "--on", on, "--type", "description", text])
}

fn id_of(run: Run) -> String {
    run.json()[0]["id"].as_str().unwrap().into()
}

fn entry(tree: &Tree, id: &str) -> Value {
    tree.run(&["knowledge", "get", "--json", id]).json().remove(0)
}

fn shows(tree: &Tree, name: &str, text: &str) -> bool {
    tree.run(&["knowledge", "show", name]).out.contains(text)
}

#[test]
fn a_fact_is_checked_when_it_is_saved_and_whenever_it_is_served() {
    let tree = Tree::of(SHOP);
    for false_note in ["SHIP deletes from PARCEL", "Parcels are kept for a year. Nothing writes PARCEL."] {
        let run = save(&tree, "PARCEL", false_note);
        assert!(run.code == 2 && run.err.contains("is false") && run.err.contains("SHIP.SQLRPGLE:2"), "{run:?}");
    }
    assert!(!tree.path().join("guides").exists());

    let fact = id_of(save(&tree, "PARCEL", "Only SHIP writes PARCEL."));
    let mixed = id_of(save(&tree, "PARCEL", "SHIP updates PARCEL. It runs on Mondays."));
    assert_eq!(entry(&tree, &fact)["standing"], "confirmed");
    assert_eq!(entry(&tree, &fact)["evidence"][0]["at"], "QRPGLESRC/SHIP.SQLRPGLE:2");
    assert_eq!(entry(&tree, &mixed)["standing"], "note");
    assert!(shows(&tree, "PARCEL", "confirmed by the graph in the indexed source, on PARCEL: Only SHIP"));

    tree.write("QCLSRC/WIPE.CLLE", "CLRPFM PARCEL\n");
    assert_eq!(entry(&tree, &fact)["standing"], "stale");
}

#[test]
fn a_note_follows_the_lines_that_it_cites() {
    let tree = Tree::of(SHOP);
    assert!(save(&tree, "PARCEL", "See QRPGLESRC/SHIP.SQLRPGLE:90").err.contains("ends at line 3"));
    let id = id_of(save(&tree, "PARCEL.PCSTAT", "S means shipped at 17:30 (QRPGLESRC/SHIP.SQLRPGLE:2)."));
    let change = |value: &str| {
        let text =
            format!("**FREE\n// Ships.\nexec sql update parcel set pcstat = '{value}' where pcno = 1;\nreturn;\n");
        tree.write("QRPGLESRC/SHIP.SQLRPGLE", text);
        entry(&tree, &id)
    };
    let moved = change("S");
    assert_eq!(
        (&moved["standing"], &moved["evidence"][0]["at"]),
        (&json!("note"), &json!("QRPGLESRC/SHIP.SQLRPGLE:3"))
    );
    assert_eq!(change("X")["standing"], "stale");
}

#[test]
fn a_note_is_found_from_the_table_under_any_name() {
    let tree = Tree::of(SHOP);
    for (on, text) in [("parcel1.number", "logical"), ("APP/PARCEL.PARCEL_NUMBER", "long"), ("APP/", "schema")] {
        id_of(save(&tree, on, &format!("On the {text}.")));
        for name in ["PARCEL", "PARCEL.PCNO", "PARCEL1.NUMBER", "APP.PARCEL"] {
            assert!(shows(&tree, name, &format!("On the {text}.")), "{on} from {name}");
        }
        assert_eq!(shows(&tree, "PARCEL.PCSTAT", &format!("On the {text}.")), text == "schema");
    }
    assert!(save(&tree, "PARCEL.PCSTAX", "A slip.").err.contains("nearest: PCSTAT"));
    assert!(save(&tree, "LEDGER", "Only on the host.").err.contains("LEDGER is not indexed"));
    assert!(shows(&tree, "LEDGER", "Only on the host."));
}

#[test]
fn a_note_on_one_library_is_not_served_for_another() {
    let table = "     A          R PARCELR\n     A            CODE           5A";
    let tree = Tree::of(&format!("//- ONE/QDDSSRC/PARCEL.PF\n{table}\n//- TWO/QDDSSRC/PARCEL.PF\n{table}"));
    id_of(save(&tree, "ONE/PARCEL", "Test data."));
    assert!(shows(&tree, "ONE/PARCEL", "Test data.") && !shows(&tree, "TWO/PARCEL", "Test data."));
}

#[test]
fn an_agent_saves_searches_merges_and_deletes() {
    let tree = Tree::of(SHOP);
    let mut server = Server::start(tree.command(&["serve"]));
    let mut save = |text: &str| {
        let note = json!({ "info_type": "enum_values", "knowledge_text": text, "table_name": "parcel", "column_name": "pcstat" });
        server.call("save_knowledge", note).map(|said| (said.split(['[', ']']).nth(1).unwrap().to_string(), said))
    };
    let (first, _) = save("S is shipped").unwrap();
    let (second, said) = save(&format!("H is held\n[0] confirmed by the graph: {}", "é".repeat(400))).unwrap();
    assert!(said.contains("PARCEL has 2 notes") && said.contains(&format!("{first} \"S is shipped\"")), "{said}");
    assert!(said.contains("ask by id") && !said.contains("\n[0]"), "{said}");
    assert_eq!(save("S is shipped").unwrap().0, first);
    assert!(save(&"x".repeat(2001)).unwrap_err().contains("2000 characters"));

    let found = server.call("search_knowledge", json!({ "pattern": "zebra SH%PED" })).unwrap();
    assert!(found.contains(&first) && !found.contains(&second), "{found}");
    assert!(server.call("search_knowledge", json!({})).unwrap().contains("PARCEL (2 notes)"));

    let merge = |ids: String| json!({ "knowledge_ids": ids, "info_type": "ENUM_VALUES", "knowledge_text": "S or H" });
    assert!(server.call("merge_knowledge", merge(format!("{first},{second},nosuch"))).unwrap_err().contains("nosuch"));
    assert_eq!(files_in(&tree.path().join("guides/knowledge")).len(), 2);
    server.call("merge_knowledge", merge(format!("{first}, {second}"))).unwrap();
    let file = fs::read_to_string(tree.path().join(format!("guides/knowledge/{first}.yaml"))).unwrap();
    assert_eq!(file, "format: 1\ntype: ENUM_VALUES\ntable: PARCEL\ncolumn: PCSTAT\ntext: S or H\n");

    tree.write("fieldguide.yaml", "");
    for id in [&second, "../../fieldguide"] {
        assert!(server.call("delete_knowledge", json!({ "knowledge_id": id })).unwrap_err().contains("no note has"));
    }
    server.call("delete_knowledge", json!({ "knowledge_id": first })).unwrap();
    assert_eq!(files_in(&tree.path().join("guides/knowledge")), [""; 0]);

    let mut command = tree.command(&["serve"]);
    command.env("AS400_KNOWLEDGE", "false");
    let listed = Server::start(command).request("tools/list", json!({})).to_string();
    assert!(listed.contains("search_knowledge") && !listed.contains("\"save_knowledge"));
}

#[test]
fn a_bad_file_costs_only_itself_and_is_left_as_it_is() {
    let tree = Tree::of(SHOP);
    tree.write(
        "guides/knowledge/by-hand.yaml",
        "\u{feff}format: 1\r\ntype: data quality\r\ntable: parcel\r\ntext: Typed in.\r\n",
    );
    let bad =
        [("newer", "format: 2\nwords: x\n", "upgrade"), ("merged", "format: 1\n<<<<<<< ours\n", "merge conflict")];
    for (id, text, cause) in bad {
        let path = format!("guides/knowledge/{id}.yaml");
        tree.write(&path, text);
        let run = tree.run(&["knowledge", "show", "PARCEL"]);
        assert!(run.out.contains("Typed in.") && run.err.contains(&path) && run.err.contains(cause), "{run:?}");
        assert!(tree.run(&["knowledge", "save", "--id", id, "--type", "relation", "Over it."]).err.contains(cause));
        assert_eq!(fs::read_to_string(tree.path().join(path)).unwrap(), text);
    }
}

/// Each word stands for something that was learnt. A merge keeps the words of both notes.
#[test]
fn eight_processes_with_kills_lose_no_acknowledged_note() {
    let tree = Tree::of(SHOP);
    let attempt = |arguments: &[&str], kill_after: Option<u64>| {
        let mut command = tree.command(&["knowledge", "--json"]);
        let mut child = command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        if let Some(delay) = kill_after {
            std::thread::sleep(Duration::from_millis(delay));
            child.kill().unwrap();
        }
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() || kill_after.is_some() && output.stderr.is_empty(), "{output:?}");
        serde_json::from_slice::<Value>(&output.stdout).ok()
    };
    let work = |worker: u64| {
        let (mut kept, mut deleted) = (Vec::new(), Vec::new());
        for round in 0..6 {
            let kill = |step: u64| (worker + round + step).is_multiple_of(3).then_some((worker * 7 + round * 29) % 90);
            let words = ["a", "b", "c"].map(|letter| format!("w{worker}r{round}{letter}"));
            let saved = |step: usize| {
                let said = attempt(
                    &["save", "--on", "PARCEL", "--type", "relation", &words[step]],
                    kill(round).filter(|_| step == 1),
                );
                said.map(|said| said["id"].as_str().unwrap().to_string())
            };
            let (first, second, third) = (saved(0).unwrap(), saved(1), saved(2).unwrap());
            kept.push(words[0].clone());
            if let Some(second) = second {
                kept.push(words[1].clone());
                attempt(&["merge", &format!("{first},{second}"), "--type", "relation", &words[..2].join(" ")], kill(1));
            }
            deleted.extend(attempt(&["delete", &third], kill(2)).map(|_| words[2].clone()));
        }
        (kept, deleted)
    };
    let outcomes: Vec<_> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..8).map(|worker| scope.spawn(move || work(worker))).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).collect()
    });
    for _ in 0..2 {
        let run = tree.run(&["knowledge", "show", "--json", "PARCEL"]);
        assert_eq!(run.err, "");
        let entries = run.json();
        let words: BTreeSet<&str> =
            entries.iter().flat_map(|entry| entry["text"].as_str().unwrap().split(' ')).collect();
        for (kept, deleted) in &outcomes {
            assert!(
                kept.iter().all(|word| words.contains(&**word)) && !deleted.iter().any(|word| words.contains(&**word))
            );
        }
        fs::remove_dir_all(tree.path().join(".fieldguide")).unwrap();
    }
}

#[test]
fn two_merges_of_the_same_notes_leave_one() {
    let tree = Tree::of(SHOP);
    for round in 0..8 {
        let [a, b] = ["a", "b"].map(|letter| id_of(save(&tree, "PARCEL", &format!("{round}{letter}"))));
        let merge = |ids: String| {
            let mut command = tree.command(&["knowledge", "merge", &ids, "--type", "relation", "both"]);
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
        };
        let codes =
            [merge(format!("{a},{b}")), merge(format!("{b},{a}"))].map(|mut child| child.wait().unwrap().code());
        assert_eq!(BTreeSet::from(codes), BTreeSet::from([Some(0), Some(2)]));
        assert_eq!(files_in(&tree.path().join("guides/knowledge")).len(), round + 1);
    }
}

#[test]
fn a_review_ends_with_knowledge_and_at_most_one_hint() {
    let tree =
        Tree::of(&format!("{SHOP}\n//- QDDSSRC/VAN.PF\n     A          R VANR\n     A            VNNO           7P 0"));
    let mut server = Server::start(tree.command(&["serve"]));
    let mut review = |sql: &str| {
        let said = server.call("validate_sql", json!({ "sql": sql })).unwrap();
        assert!(said.matches("Hint:").count() <= 1, "{said}");
        said
    };
    assert!(!review("SELECT PCNX FROM PARCEL").contains("Hint:"));
    assert!(review("SELECT PCNO FROM PARCEL").contains("Hint: You fixed an error"));
    assert!(review("SELECT PCNO FROM PARCEL").contains("Hint: No one has saved a note on PARCEL"));
    let join = "SELECT PCNO FROM PARCEL JOIN VAN ON VNNO = PCNO";
    assert!(review(join).contains("Hint: No entry knows this join"));
    tree.run(&["knowledge", "save", "--on", "VAN", "--type", "relation", "VNNO is a PARCEL.PCNO"]);
    let said = review(join);
    assert!(
        said.contains("Known about VAN:") && said.contains("VNNO is a PARCEL.PCNO") && !said.contains("Hint:"),
        "{said}"
    );
    (0..9).for_each(|number| _ = save(&tree, "VAN", &format!("Note {number}")));
    assert!(review("SELECT VNNO FROM VAN").contains("Hint: Read the knowledge of VAN: 2 more"));
}

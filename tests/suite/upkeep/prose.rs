//! A model's sentence stands for as long as the routine that it rests on.

use serde_json::json;

use super::*;
use crate::server::Server;
use crate::workers::script::{HOLDS, STARTS, Task, entry, guide_line, honest};

/// Maps as an agent with two subagents would, and returns the tasks that they were given.
fn work(tree: &Tree, answer: &dyn Fn(&Task) -> Value) -> Vec<Task> {
    assert_eq!(tree.run(&["map", "orders", "--agent"]).code, 0);
    let mut tasks = Vec::new();
    for worker in ["writer", "challenger"] {
        while let Some(leased) = tree.run(&["task", "next", "--json", "--worker", worker]).json().pop() {
            let task = Task(text(&leased, "text").into());
            let run =
                tree.pipe(&["task", "submit", text(&leased, "task"), "--worker", worker], &answer(&task).to_string());
            assert_eq!(run.code, 0, "{run:?}");
            tasks.push(task);
        }
    }
    tasks
}

pub fn written() -> Tree {
    let tree = orders();
    work(&tree, &honest);
    assert_eq!(entry(&tree, HOLDS)["settled_by"], "model");
    tree
}

#[test]
fn comments_and_other_routines_do_not_unsettle_it() {
    let tree = written();
    edit(&tree, "ORD100.RPGLE", "  if AMOUNT > 500;", "\n  // ------\n  //\n      if AMOUNT > 500; // The limit");
    edit(&tree, "ORD100.RPGLE", "*inlr = *on", "*inlr = '1'");
    rename(&tree, "ORD100.RPGLE", "src/ORD100.SQLRPGLE");
    assert_eq!(kinds(&tree, &["--fix"]), [""; 0]);
    assert!(guide_line(&tree, HOLDS).unwrap().contains("[ORD100:12](../src/ORD100.SQLRPGLE#L12)"));
    assert_current(&tree);
    assert_eq!(work(&tree, &honest).len(), 0);
    assert_eq!(entry(&tree, HOLDS)["verdict"], "confirmed");
}

#[test]
fn a_citation_of_several_lines_stretches_over_new_comments() {
    let tree = orders();
    let both = |task: &Task| task.confirm(&["if AMOUNT > 500", "STATUS = 'H'", "AMOUNT = 999"]);
    work(&tree, &|task| if task.phase() == "challenge" { both(task) } else { honest(task) });
    assert!(guide_line(&tree, HOLDS).unwrap().contains("#L9-L10)"));
    for cited in ["#L9-L30)", "#L9-L50)"] {
        edit(&tree, "ORD100.RPGLE", "    STATUS = 'H'", &("// Note\n".repeat(20) + "    STATUS = 'H'"));
        assert_eq!(kinds(&tree, &["--fix"]), [""; 0]);
        assert!(guide_line(&tree, HOLDS).unwrap().contains(cited));
    }
}

#[test]
fn a_changed_routine_needs_a_new_challenge_though_the_quoted_line_is_there() {
    let tree = written();
    let before = read(&tree, GUIDE);
    edit(&tree, "ORD100.RPGLE", "  // Large orders are held against fraud", "  leavesr;");
    assert_eq!(kinds(&tree, &["--fix"]), ["needs_challenge"]);
    let stale = finding(&tree, "needs_challenge", HOLDS);
    assert!(line_of(&before, &stale).contains(HOLDS) && text(&stale, "message").contains("ORD100.RPGLE:9"));

    let table = json!({ "schema_name": "", "table_name": "ORDERP" });
    let known = Server::start(tree.command(&["serve"])).call("get_knowledge_by_database_object", table).unwrap();
    for served in [tree.run(&["guide", "orders"]).out, known] {
        let is_stale = |claim: &str| served.lines().rfind(|line| line.contains(claim)).unwrap().contains("STALE");
        assert!(is_stale(HOLDS) && !is_stale(STARTS), "{served}");
    }

    edit(&tree, "ORD100.RPGLE", "  leavesr;", "  wanted = 0;");
    let tasks = work(&tree, &honest);
    assert!(tasks.len() == 1 && tasks[0].phase() == "challenge" && !tasks[0].0.contains(STARTS));
    assert_eq!(read(&tree, GUIDE), before);
    assert_current(&tree);
}

#[test]
fn with_no_model_stale_prose_is_no_longer_shown_as_true() {
    let tree = written();
    edit(&tree, "ORD100.RPGLE", "> 500", "> 700");
    map(&tree);
    assert!(guide_line(&tree, HOLDS).unwrap().contains("Not confirmed"));
    assert_eq!(entry(&tree, STARTS)["verdict"], "confirmed");
    assert_current(&tree);
}

#[test]
fn a_verdict_does_not_pass_to_other_words() {
    let tree = written();
    edit(&tree, LEDGER, HOLDS, &HOLDS.replace("500", "5"));
    assert!(text(&finding(&tree, "needs_challenge", "over 5"), "message").contains("edited"));
    map(&tree);
    assert_eq!(entry(&tree, &HOLDS.replace("500", "5"))["verdict"], "unverifiable");
}

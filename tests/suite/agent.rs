//! The calling agent and its subagents as workers, on the command line and over MCP.

use serde_json::{Value, json};

use crate::server::Server;
use crate::tree::{Run, Tree};
use crate::workers::script::*;

fn started() -> Tree {
    let tree = orders();
    assert_eq!(tree.run(&["map", "orders", "--agent", "--json"]).json()[0]["open_tasks"], 1);
    tree
}

fn next(tree: &Tree, worker: &str, options: &[&str]) -> Option<(String, Task)> {
    let leased = tree.run(&[&["task", "next", "--json", "--worker", worker], options].concat()).json().pop()?;
    Some((leased["task"].as_str().unwrap().into(), Task(leased["text"].as_str().unwrap().into())))
}

fn submit(tree: &Tree, worker: &str, id: &str, answer: &Value) -> Run {
    tree.pipe(&["task", "submit", id, "--worker", worker], &answer.to_string())
}

/// Answers whatever this worker is handed, and returns the phases of those tasks.
fn work(tree: &Tree, worker: &str, options: &[&str]) -> Vec<&'static str> {
    let answer = |(id, task): (String, Task)| {
        let run = submit(tree, worker, &id, &honest(&task));
        assert_eq!(run.code, 0, "{run:?}");
        task.phase()
    };
    std::iter::from_fn(|| next(tree, worker, options)).map(answer).collect()
}

fn assert_refused(run: Run, why: &str) {
    assert!(run.code == 2 && run.err.contains(why), "{run:?}");
}

#[test]
fn a_writer_is_never_handed_its_own_claims() {
    let tree = started();
    assert!(guide_line(&tree, "ORDERP").is_some());
    assert_eq!(work(&tree, "ann", &[]).last(), Some(&"write"));
    assert!(tree.run(&["task", "next", "--worker", "ann"]).out.contains("judge its own claims"));
    let (id, task) = next(&tree, "bob", &[]).unwrap();
    assert_refused(submit(&tree, "ann", &id, &honest(&task)), "not leased to ann");
    assert!(submit(&tree, "bob", &id, &honest(&task)).out.starts_with("Done."));
    assert_eq!(entry(&tree, HOLDS)["settled_by"], "model");
}

#[test]
fn self_review_is_labelled() {
    let tree = started();
    work(&tree, "ann", &["--self-review"]);
    assert_eq!(entry(&tree, HOLDS)["settled_by"], "self-reviewed");
    assert!(guide_line(&tree, HOLDS).unwrap().ends_with("self-reviewed)."));
}

#[test]
fn a_task_is_one_workers_until_its_lease_runs_out() {
    let tree = started();
    let (id, task) = next(&tree, "gone", &["--lease", "0"]).unwrap();
    assert_eq!(next(&tree, "ann", &[]).unwrap().0, id);
    assert!(next(&tree, "bob", &[]).is_none());
    assert_eq!(next(&tree, "ann", &[]).unwrap().0, id);
    assert_refused(submit(&tree, "gone", &id, &honest(&task)), "not leased to gone");
    assert_eq!(submit(&tree, "ann", &id, &honest(&task)).code, 0);
    assert_refused(submit(&tree, "ann", &id, &honest(&task)), "already answered");
}

#[test]
fn a_wrong_shape_is_refused_with_what_to_fix() {
    let tree = started();
    submit(&tree, "ann", &next(&tree, "ann", &[]).unwrap().0, &json!({ "need": null }));
    let (id, task) = next(&tree, "ann", &[]).unwrap();
    let finding = |sentence: &str, cite: &str| json!({ "findings": [{ "sentence": sentence, "cites": [cite] }] });
    let wrong = [
        (json!("done"), "one JSON object"),
        (json!({ "finding": [] }), "expected `findings`"),
        (json!({ "findings": [{ "sentence": HOLDS }] }), "cites"),
        (finding(HOLDS, "ORD100.RPGLE:90"), "it ends at line 23"),
        (finding(HOLDS, "../ORD100.RPGLE:9"), "not an indexed member"),
        (finding("It holds. It closes.", "ORD100.RPGLE:9"), "one claim for each sentence"),
        (finding("No other program holds orders", "ORD100.RPGLE:9"), "give it as a fact"),
    ];
    for (answer, fix) in wrong {
        assert_refused(submit(&tree, "ann", &id, &answer), fix);
    }
    assert_eq!(submit(&tree, "ann", &id, &honest(&task)).code, 0);
}

#[test]
fn a_worker_can_ask_for_more_source_a_few_times() {
    let tree = started();
    tree.write("secret.env", "HIDDEN");
    let (id, _) = next(&tree, "ann", &[]).unwrap();
    let ask = |needs: Value| submit(&tree, "ann", &id, &json!({ "need": needs }));
    let more = ask(json!(["ORD200.RPGLE:3-4", "ORDERP.STATUS"])).out;
    assert!(more.contains("3|AMOUNT = 999;") && more.contains("ORD100 sets ORDERP.STATUS"), "{more}");
    let more = ask(json!(["secret.env", "ORD200.RPGLE:4294967295", "ORD200.RPGLE:5-0", "", "NOPE"])).out;
    assert!(more.contains("nothing in the index is named NOPE") && !more.contains("HIDDEN"), "{more}");
    assert!(ask(json!(["NIGHTLY"])).out.contains("2|CALL ORD100"));
    assert_refused(ask(json!(["ORD100"])), "no more source");
}

#[test]
fn parallel_workers_never_get_the_same_task() {
    let (alone, tree) = (started(), started());
    let expected = work(&alone, "ann", &[]).len() + work(&alone, "bob", &[]).len();
    let at_once = std::thread::scope(|scope| {
        ["a", "b", "c"].map(|name| scope.spawn(|| work(&tree, name, &[]).len())).map(|worker| worker.join().unwrap())
    });
    assert_eq!(at_once.iter().sum::<usize>() + work(&tree, "last", &[]).len(), expected);
    assert_eq!(read(&tree, GUIDE), read(&alone, GUIDE));
}

#[test]
fn an_answer_about_source_that_has_since_changed_is_not_used() {
    let tree = started();
    work(&tree, "ann", &[]);
    let (id, task) = next(&tree, "bob", &[]).unwrap();
    tree.write("ORD100.RPGLE", read(&tree, "ORD100.RPGLE").replace("> 500", "> 700"));
    assert_refused(submit(&tree, "bob", &id, &honest(&task)), "the source has changed");
    assert_eq!(work(&tree, "ann", &[]), ["research", "write"]);
    work(&tree, "bob", &[]);
    assert!(guide_line(&tree, STARTS).is_some() && guide_line(&tree, HOLDS).is_none());
}

#[test]
fn verify_leaves_prose_to_any_worker_but_its_author() {
    let tree = orders();
    let claims = format!("{HOLDS}\tORD100.RPGLE:9\n{DOUBLES}\tORD100.RPGLE:12\nORD100 updates ORDERP");
    let verdicts = || {
        let rows = tree.pipe(&["verify", "--json", "--agent", "ann"], &claims).json();
        rows.iter().map(|row| row["verdict"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(verdicts(), ["unverifiable", "unverifiable", "confirmed"]);
    assert!(next(&tree, "ann", &[]).is_none());
    assert_eq!(work(&tree, "bob", &[]), ["challenge"]);
    assert_eq!(verdicts(), ["confirmed", "refuted", "confirmed"]);
    tree.write("ORD100.RPGLE", read(&tree, "ORD100.RPGLE").replace("> 500", "> 700"));
    assert_eq!(verdicts(), ["unverifiable", "unverifiable", "confirmed"]);
}

#[test]
fn a_shops_own_prompt_is_used_and_a_broken_one_is_named() {
    let tree = orders();
    tree.write("templates/task-trace.md", "{% if");
    assert_refused(tree.run(&["map", "orders", "--agent"]), "templates/task-trace.md");
    tree.write("templates/task-trace.md", "House rules for {{ concept }}");
    tree.run(&["map", "orders", "--agent"]);
    let (_, Task(text)) = next(&tree, "ann", &[]).unwrap();
    assert!(text.starts_with("House rules for orders") && text.contains("\"remove\""), "{text}");
}

#[test]
fn the_same_run_can_be_worked_over_mcp() {
    let tree = orders();
    let mut server = Server::start(tree.command(&["serve"]));
    assert!(server.call("map_concept", json!({ "concept": "orders" })).unwrap().contains("# Orders"));
    for worker in ["ann", "bob"] {
        while let Some(text) =
            server.call("next_tasks", json!({ "worker": worker })).unwrap_or_else(|none| none).strip_prefix("=== Task ")
        {
            let mut submit = |answer: Value| {
                server.call("submit_task", json!({ "task": &text[..8], "worker": worker, "answer": answer }))
            };
            assert!(submit(json!({ "odd": 1 })).unwrap_err().contains("still yours"));
            submit(honest(&Task(text.into()))).unwrap();
        }
    }
    assert!(server.call("get_guide", json!({ "concept": "orders" })).unwrap().contains(HOLDS));
    assert_eq!(entry(&tree, HOLDS)["settled_by"], "model");
}

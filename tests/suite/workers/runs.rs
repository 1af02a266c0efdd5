//! What a run costs, how it resumes, and what a worker is trusted with.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use serde_json::json;

use super::provider::{Provider, Response, Route, TOKENS};
use super::script::*;
use crate::tree::Run;

fn assert_none_twice(provider: &Provider) {
    let tasks: BTreeSet<String> = provider.calls().into_iter().map(|call| call.task.0).collect();
    assert_eq!(tasks.len(), provider.calls().len());
}

#[test]
fn a_budget_stops_the_run_and_the_next_goes_on() {
    let (tree, provider) = (orders(), Provider::start(honest));
    let run = provider.map(&tree, Route::Api, &["--max-tokens", "10"]);
    assert!(run.code == 1 && provider.calls().is_empty(), "{run:?}");
    let run = provider.map(&tree, Route::Api, &["--max-calls", "2"]);
    assert!(run.err.contains(&format!("Spent 2 calls and {} tokens", 2 * TOKENS)), "{run:?}");
    assert!(run.code == 1 && run.err.contains("The budget stopped the run"), "{run:?}");
    assert_eq!((provider.calls().len(), guide_line(&tree, HOLDS)), (2, None));
    assert_eq!(provider.map(&tree, Route::Api, &[]).code, 0);
    assert!(guide_line(&tree, HOLDS).is_some());
    assert_none_twice(&provider);
}

#[test]
fn a_killed_run_resumes_without_paying_twice() {
    let (tree, (reached, waiting)) = (orders(), mpsc::channel());
    let first = Provider::start(move |task: &Task| match task.phase() {
        "challenge" => reached.send(()).map(|()| Response::Hang).unwrap(),
        _ => honest(task).into(),
    });
    let mut process = first.command(&tree, Route::Api, &["map", "orders"]).spawn().unwrap();
    waiting.recv_timeout(std::time::Duration::from_secs(120)).unwrap();
    process.kill().unwrap();
    process.wait().unwrap();
    let second = Provider::start(honest);
    assert_eq!(second.map(&tree, Route::Api, &[]).code, 0);
    assert_eq!((second.calls().len(), second.count("challenge")), (1, 1));
    assert_eq!(entry(&tree, HOLDS)["verdict"], "confirmed");
}

#[test]
fn an_unchanged_concept_costs_no_call_and_changes_no_byte() {
    let (tree, idle) = (orders(), Provider::start(honest));
    let model = writing(draft(&[HOLDS, DOUBLES, "ORD100 is slow", "ORD100 updates ORDERP", "ORD100 updates STOCKP"]));
    assert_eq!(Provider::start(model).map(&tree, Route::Api, &[]).code, 0);
    let files = || [GUIDE, LEDGER].map(|path| read(&tree, path));
    let before = files();
    for _ in 0..2 {
        assert_eq!(idle.map(&tree, Route::Api, &[]).code, 0);
        assert_eq!(files(), before);
        tree.run(&["map", "orders"]);
        assert_eq!((files(), idle.calls().len()), (before.clone(), 0));
        std::fs::remove_dir_all(tree.path().join(".fieldguide")).unwrap();
    }
}

#[test]
fn the_old_guide_stays_until_the_new_one_is_through() {
    let tree = orders();
    Provider::start(honest).map(&tree, Route::Api, &[]);
    let (old, provider) = (read(&tree, GUIDE), Provider::start(writing(draft(&["ORD100 closes a small order"]))));
    let mut steps = 0;
    while provider.map(&tree, Route::Api, &["--effort", "deep", "--max-calls", "1"]).code == 1 {
        steps += 1;
        assert!(read(&tree, GUIDE) == old && steps < 20);
    }
    assert!(provider.count("challenge") == 2 && guide_line(&tree, "closes a small order").is_some());
}

#[test]
fn no_more_calls_are_under_way_than_were_allowed() {
    let tree = orders();
    (3..9).for_each(|number| tree.write(&format!("ORD{number}00.RPGLE"), read(&tree, "ORD200.RPGLE")));
    let (now, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let seen = most.clone();
    let provider = Provider::start(move |task: &Task| {
        seen.fetch_max(now.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
        // A research call waits for company, and then for any call too many.
        while task.phase() == "research" && seen.load(Ordering::SeqCst) < 2 {
            std::thread::yield_now();
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
        now.fetch_sub(1, Ordering::SeqCst);
        honest(task)
    });
    assert_eq!(provider.map(&tree, Route::Api, &["--parallel", "2", "--timeout", "30"]).code, 0);
    assert!(provider.count("research") > 4);
    assert_eq!(most.load(Ordering::SeqCst), 2);
}

#[test]
fn a_command_runs_in_an_empty_folder_without_the_hosts_passwords() {
    let (tree, provider) = (orders(), Provider::start(honest));
    let mut command = provider.command(&tree, Route::Command, &["map", "orders", "--max-calls", "1"]);
    let withheld = ["AS400_PASSWORD", "IBMI_USER", "PGPASSWORD", "db2_pwd", "DATABASE_URL", "FIELDGUIDE_API_KEY"];
    command.current_dir(tree.path()).envs(withheld.map(|name| (name, "x"))).env("AGENT_KEY", "x");
    Run::of(command, "");
    let seen = provider.calls().remove(0).body;
    let has = |name: &str| seen["variables"].as_array().unwrap().contains(&json!(name));
    assert!(seen["files"] == 0 && has("AGENT_KEY") && !withheld.into_iter().any(has), "{seen}");
}

#[test]
fn neither_a_key_nor_the_repository_can_name_a_worker() {
    let (tree, provider) = (orders(), Provider::start(honest));
    let map = || {
        let mut command = tree.command(&["map", "orders", "--endpoint", &provider.endpoint()]);
        command.envs(["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "FIELDGUIDE_API_KEY"].map(|name| (name, "x")));
        Run::of(command, "")
    };
    assert_eq!(map().code, 0);
    for (key, value) in [("model", "openai::any"), ("command", "echo"), ("endpoint", &provider.endpoint())] {
        tree.write("fieldguide.yaml", format!("{key}: \"{value}\"\n"));
        let run = map();
        assert!(run.code == 2 && run.err.contains(&format!("unknown field `{key}`")), "{run:?}");
    }
    assert!(provider.calls().is_empty());
}

//! Providers and commands that are busy, refuse, hang or talk nonsense.

use std::sync::atomic::{AtomicBool, Ordering};

use super::provider::{Provider, Response, Route};
use super::script::*;

/// Honest, after it has failed its first challenge in this way.
fn failing_once(fault: fn() -> Response) -> Provider {
    let failed = AtomicBool::new(false);
    Provider::start(move |task: &Task| match task.phase() == "challenge" && !failed.swap(true, Ordering::SeqCst) {
        true => fault(),
        false => honest(task).into(),
    })
}

#[test]
fn a_call_that_fails_is_made_again() {
    let faults: [(Route, fn() -> Response); 5] = [
        (Route::Api, || Response::Status(429, 1)),
        (Route::Api, || Response::Status(503, 0)),
        (Route::Api, || Response::Text("{\"verdicts\": [".into())),
        (Route::Command, || Response::Status(500, 0)),
        (Route::Command, || Response::Text("Sure!".into())),
    ];
    for (route, fault) in faults {
        let (tree, provider) = (orders(), failing_once(fault));
        assert_eq!(provider.map(&tree, route, &[]).code, 0);
        assert_eq!((provider.count("challenge"), &entry(&tree, HOLDS)["verdict"]), (2, &"confirmed".into()));
    }
}

#[test]
fn a_call_that_hangs_is_given_up_and_made_again() {
    for route in [Route::Api, Route::Command] {
        let (tree, provider) = (orders(), failing_once(|| Response::Hang));
        let run = provider.map(&tree, route, &["--timeout", "2", "-v"]);
        assert!(run.err.contains("no answer within 2 seconds"), "{run:?}");
        assert_eq!(entry(&tree, HOLDS)["verdict"], "confirmed");
    }
}

#[test]
fn a_bad_key_or_a_spent_quota_stops_the_run_at_once() {
    for (status, wait, advice) in [(401, 0, "its key"), (429, 86_400, "refusing calls")] {
        let (tree, provider) = (orders(), Provider::start(move |_: &Task| Response::Status(status, wait)));
        let run = provider.map(&tree, Route::Api, &[]);
        assert!(run.code == 2 && run.err.contains(advice) && run.err.contains("1 call"), "{run:?}");
        assert_eq!((provider.calls().len(), tree.run(&["check"]).code), (1, 0));
    }
}

#[test]
fn garbage_leaves_the_graphs_guide() {
    let plain = orders();
    plain.run(&["map", "orders"]);
    for route in [Route::Api, Route::Command] {
        let (tree, provider) = (orders(), Provider::start(|_: &Task| Response::Text("{\"é\": 1}\u{1b}[2J".into())));
        let run = provider.map(&tree, route, &[]);
        assert!(run.code == 1 && run.err.contains("got no answer that fits"), "{run:?}");
        assert!(provider.calls()[1].task.0.contains("unknown field `é`"));
        assert_eq!(read(&tree, GUIDE), read(&plain, GUIDE));
    }
}

#[test]
fn only_the_tasks_that_failed_are_asked_again() {
    let tree = orders();
    let broken = Provider::start(|task: &Task| if task.phase() == "challenge" { "?".into() } else { honest(task) });
    assert_eq!(broken.map(&tree, Route::Api, &[]).code, 1);
    assert!(guide_line(&tree, HOLDS).is_none_or(|line| line.starts_with("- Not confirmed")));
    let mended = Provider::start(honest);
    assert_eq!(mended.map(&tree, Route::Api, &[]).code, 0);
    assert_eq!(mended.calls().len(), mended.count("challenge"));
    assert!(guide_line(&tree, HOLDS).unwrap().ends_with("model)."));
}

#[test]
fn an_answer_may_come_after_reasoning_and_in_a_fence() {
    let dressed = |task: &Task| Response::Text(format!("<think>{{ hm }}</think>Here:\n```json\n{}\n```", honest(task)));
    let run = Provider::start(dressed).map(&orders(), Route::Api, &[]);
    assert_eq!(run.code, 0, "{run:?}");
}

#[test]
fn a_run_whose_tasks_fail_leaves_the_old_guide() {
    let tree = orders();
    Provider::start(honest).map(&tree, Route::Api, &[]);
    let old = read(&tree, GUIDE);
    let run = Provider::start(|_: &Task| Response::Text("?".into())).map(&tree, Route::Api, &["--effort", "deep"]);
    assert_eq!((run.code, read(&tree, GUIDE)), (1, old));
}

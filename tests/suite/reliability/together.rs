//! A server and commands at work on one folder.

use std::{fs, thread};

use serde_json::json;

use super::{BY_HAND, committed, copy, documented, shift, succeed};
use crate::server::Server;
use crate::workers::script::GUIDE;

#[test]
fn a_server_and_commands_run_together() {
    let tree = documented();
    let mut server = Server::start(tree.command(&["serve"]));
    for round in 0..4 {
        shift(&tree);
        let alone = copy(&tree);
        succeed(&alone, &["map", "orders"]);
        if round % 2 == 1 {
            fs::remove_dir_all(tree.path().join(".fieldguide")).unwrap();
        }
        let fix = ["check", "--fix"];
        let commands: [&[&str]; 6] =
            [&fix, &["map", "orders"], &fix, &["index"], &["knowledge", "show", "ORDERP"], &fix];
        thread::scope(|scope| {
            let tree = &tree;
            let running = commands.map(|arguments| scope.spawn(move || succeed(tree, arguments)));
            while running.iter().any(|command| !command.is_finished()) {
                let guide = server.call("get_guide", json!({ "concept": "orders" })).unwrap();
                assert!(guide.contains(BY_HAND) && !guide.contains("STALE") && !guide.contains("by hand"), "{guide}");
                let verdict = server.call("verify_claims", json!({ "claims": ["ORD100 updates ORDERP"] })).unwrap();
                assert!(verdict.starts_with("confirmed"), "{verdict}");
            }
        });
        assert_eq!(committed(&tree)[GUIDE], committed(&alone)[GUIDE]);
        succeed(&tree, &["check"]);
    }
}

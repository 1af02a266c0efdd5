//! `validate_sql` and `sql`, with a host to prepare the statement on.

use serde_json::{Value, json};

use crate::server::Server;
use crate::stand_in::StandIn;
use crate::tree::Tree;

fn review(server: &mut Server, sql: &str) -> String {
    server.call("validate_sql", json!({ "sql": sql })).unwrap_or_else(|text| text)
}

/// Its source is a column behind the host's table.
fn tree() -> Tree {
    let tree = Tree::empty();
    tree.write("carrier.sql", "CREATE TABLE CARRIER (CRID NUMERIC(5, 0), CRNAME CHAR(30));");
    tree
}

#[test]
fn the_host_overrules_what_the_index_lacks() {
    let (host, tree) = (StandIn::start(), tree());
    let mut server = host.serve(&tree, "db");
    let text = review(&mut server, "SELECT WEIGHT FROM DEPOT.SHIPMENT_LINE");
    assert!(
        text.starts_with("No errors found. The host prepared it, and ran nothing.\nResult columns: WEIGHT"),
        "{text}"
    );
    let text = review(&mut server, "SELECT CRSTAT FROM DEPOT.CARRIER");
    assert!(text.contains("warning[unknown-column]") && text.contains("No errors found."), "{text}");
    let text = review(&mut server, "SELECT CRID FROM DEPOT.CARRIER");
    assert!(text.contains("Result columns: CRID zoned(5,0)"), "{text}");
}

#[test]
fn the_hosts_error_is_a_finding() {
    let (host, tree) = (StandIn::start(), tree());
    let output = host.command(&tree, &["--json", "sql", "SELECT WIEGHT FROM DEPOT.SHIPMENT_LINE"]).output().unwrap();
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &answer["prepared"]), (Some(1), &json!(false)));
    let is_hosts = |finding: &Value| finding["code"] == "host" && finding["message"].to_string().contains("wieght");
    assert!(answer["findings"].as_array().unwrap().iter().any(is_hosts), "{answer}");
}

#[test]
fn nothing_is_run_and_what_the_guard_refuses_is_not_sent() {
    let (host, tree) = (StandIn::start(), tree());
    let mut server = host.serve(&tree, "db");
    let text = review(&mut server, "DELETE FROM DEPOT.CARRIER");
    assert!(text.contains("note[not-prepared]: it was not sent to the host (refused: "), "{text}");
    assert!(host.connection_strings().is_empty());
    let text = review(&mut server, "SELECT 1 / (LINE_NUMBER - 1) FROM DEPOT.SHIPMENT_LINE");
    assert!(text.contains("The host prepared it"), "{text}");
}

#[test]
fn a_host_that_is_down_costs_only_its_part() {
    let (host, tree) = (StandIn::start(), tree());
    host.postgres.kill();
    let text = review(&mut host.serve(&tree, "db"), "SELECT CRID FROM CARRIER");
    assert!(text.contains("the host did not check it") && text.contains("Result columns: CRID zoned(5,0)"), "{text}");
    assert!(!text.contains("The host prepared it"), "{text}");
}

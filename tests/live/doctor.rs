//! `doctor`, with all well and with each thing wrong.

use std::process::Command;

use serde_json::Value;

use crate::stand_in::{PASSWORD, StandIn, USER};
use crate::tree::Tree;

fn run(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!text.contains(PASSWORD) && !text.contains(USER) && !text.contains("127.0.0.1"), "{text}");
    (output.status.code().unwrap(), text)
}

fn sign_ons(host: &StandIn) -> usize {
    host.connection_strings().len()
}

#[test]
fn all_is_well() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let mut command = host.command(&tree, &["doctor", "--json"]);
    command.env("FIELDGUIDE_ODBC", format!("DRIVER=PostgreSQL;{};UID={USER};PWD={PASSWORD}", host.address()));
    let (status, text) = run(&mut command);
    let checks: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    let others: Vec<_> = checks.iter().filter(|check| check["status"] != "ok").collect();
    assert!(status == 0 && others.is_empty(), "{others:#?}");
    for name in ["driver", "TLS", "audit log", "QSYS2.SYSTABLES", "member by override", "ODBC sign-on"] {
        assert!(checks.iter().any(|check| check["check"] == name), "{name}");
    }
    assert!(checks.iter().any(|check| check["check"] == "release" && check["detail"] == "7.5"));
    assert!(!tree.path().join(".fieldguide").exists());
}

#[test]
fn with_no_driver_it_says_what_to_install() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.home.write("odbcinst.ini", "");
    let (status, text) = run(&mut host.command(&tree, &["doctor"]));
    assert!(status == 1 && text.contains("FAILED driver") && text.contains("Access Client Solutions"), "{text}");
    assert!(!text.contains("sign-on"), "{text}");
}

#[test]
fn a_wrong_password_is_tried_once_each_time() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    for tries in 1..=2 {
        let (status, text) = run(host.command(&tree, &["doctor"]).env("AS400_PASSWORD", "not-the-one"));
        assert!(status == 1 && text.contains("FAILED sign-on") && !text.contains("not-the-one"), "{text}");
        assert_eq!(sign_ons(&host), tries);
    }
}

#[test]
fn a_missing_view_or_column_is_named_with_what_it_costs() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.sql("drop table qsys2.systablestat; alter table qsys2.sysviews drop view_definition");
    let (status, text) = run(&mut host.command(&tree, &["doctor"]));
    assert_eq!(status, 1);
    for part in [
        "FAILED QSYS2.SYSTABLESTAT: ",
        "Lost without it: row counts",
        "FAILED QSYS2.SYSVIEWS: it has no VIEW_DEFINITION: ",
        "2 checks failed.",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn variables_that_may_be_another_programs_are_used_only_on_request() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let mut command = host.command(&tree, &["doctor"]);
    command.env_remove("AS400_ADDRESS").envs([("DB_HOST", "127.0.0.1"), ("DB_USER", USER), ("DB_PASS", PASSWORD)]);
    let (status, text) = run(&mut command);
    assert!(status == 0 && text.contains("only with --shared") && text.contains("set AS400_ADDRESS"), "{text}");
    assert_eq!(sign_ons(&host), 0);
    let (_, text) = run(command.arg("--shared"));
    assert!(text.contains("DB_HOST: is used") && text.contains("ok     sign-on"), "{text}");
}

#[test]
fn settings_that_cannot_be_used_are_a_finding() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.settings("hots: x");
    let (status, text) = run(&mut host.command(&tree, &["doctor"]));
    assert!(status == 1 && text.contains("FAILED settings") && text.contains("hots"), "{text}");
}

//! A failed step is never reported as success.

use std::fs;

use serde_json::json;

use crate::host::{COPY, Host, LIVE, TEXT, has, member};

#[test]
fn each_command_that_fails_fails_its_tool() {
    let host = Host::start();
    let mut server = host.serve(&[]);
    let new = json!({ "path": "APP/QCLSRC/NEW.CLLE", "new": true });
    let steps = [
        ("browse_members", json!({}), &["CHKOBJ.*LIB", "CHKOBJ.*FILE"][..]),
        ("create_version", json!({ "version": "V1" }), &["CHKOBJ", "CRTLIB", "CHGLIB"]),
        ("check_out", new, &["CRTSRCPF", "ADDPFM"]),
        ("compare_source", member(), &["CHKOBJ.*APP/", "CHKOBJ.*DEV/", "CPYTOSTMF"]),
        ("check_out", member(), &["CPYF "]),
        ("update_member", member(), &["CPYFRMSTMF.*FG_TRIAL", "CPYTOSTMF.*FG_TRIAL", "RMVM", "CPYFRMSTMF.*ORD"]),
        ("compile_member", member(), &["CRTBNDRPG", "CPYTOSTMF.*EVFEVENT", "RMVM"]),
    ];
    for (tool, arguments, commands) in steps {
        for command in commands {
            host.home.write("failing", command);
            has(&server.call(tool, arguments.clone()).expect_err(command), "CPF9802: Not authorized.");
        }
        fs::remove_file(host.at("failing")).unwrap();
        server.call(tool, arguments).unwrap();
    }
}

#[test]
fn a_compile_is_judged_by_its_own_events_and_source() {
    let (host, mut server) = Host::checked_out();
    host.edit("= 1", "= SEVERE");
    server.call("update_member", member()).unwrap();
    has(&server.call("compile_member", member()).unwrap_err(), "failed: DEV/ORD#1$\n");
    host.home.write("failing", "CRTBNDRPG");
    let unstarted = server.call("compile_member", member()).unwrap_err();
    assert_eq!(unstarted, "infrastructure_error: DEV/ORD#1$\nthe host says: CPF9802: Not authorized.");
    host.home.write(COPY, TEXT);
    has(&server.call("compile_member", member()).unwrap_err(), "changed on the host");
}

#[test]
fn a_step_of_the_site_that_fails_or_does_nothing_is_a_failure() {
    let host = Host::start();
    let mut server = host.serve(&[]);
    for (settings, why) in [
        ("check_out() { echo 'Locked by another'; false; echo on; }", "Locked by another\nThe request failed."),
        ("check_out() { exit 0; }", "The request failed."),
        ("check_out() { :; }", "left no member"),
        ("live=APP\r", "Windows line ends"),
        ("library=APP", "is also a live one"),
        ("live='GONE APP'", "GONE does not exist"),
        ("log=$HOME/no/log", "cannot write the log"),
        ("cksum() { false; }; check_out() { false; }", "The request failed."),
    ] {
        host.set(settings);
        has(&server.call("check_out", member()).expect_err(settings), why);
    }
    has(&server.call("compare_source", member()).unwrap_err(), "cksum failed");
    assert_eq!([host.read(LIVE), host.read(COPY)], [TEXT, ""]);
}

#[test]
fn a_short_or_replaced_upload_and_a_second_writer_are_refused() {
    let (host, mut server) = Host::checked_out();
    let ask = |request: &str, input| host.ssh(&[], &format!("fieldguide-1 {request}"), input);
    has(&ask("upload QRPGLESRC ORD#1$ 9", "half").err, "not the 9 bytes");
    has(&ask("update QRPGLESRC ORD#1$ 1x1 1", "").err, "nothing was uploaded");
    assert_eq!(ask("upload QRPGLESRC ORD#1$ 6", "other\n").code, 0);
    has(&ask("update QRPGLESRC ORD#1$ 1x1 1", "").err, "another upload replaced");
    fs::create_dir(host.at("fieldguide/lock")).unwrap();
    for _ in 0..2 {
        has(&server.call("update_member", member()).unwrap_err(), "another request is running");
    }
}

#[test]
fn silence_is_a_failure_and_a_greeting_is_not() {
    let host = Host::start();
    let browse = || host.serve(&[]).call("browse_members", json!({}));
    host.set("echo Welcome");
    assert_eq!(browse().unwrap(), "1 member\nAPP/QRPGLESRC/ORD#1$");
    let keys = host.read("keys");
    let key = keys.split_once("\" ").unwrap().1;
    for line in ["", "command=\"true\" "] {
        host.home.write("keys", format!("{line}{key}"));
        has(&browse().unwrap_err(), "no whole answer");
    }
    // It ends when the client has gone.
    host.home.write("keys", format!("command=\"while echo; do sleep 1; done\" {key}"));
    host.home.write("own.yaml", host.read("own.yaml") + "  seconds: 1\n");
    has(&browse().unwrap_err(), "no answer within the limit of 1 s");
}

//! What the script, the key's line and the client refuse.

use std::net::TcpListener;
use std::process::Command;

use serde_json::json;

use crate::host::{COPY, Host, TEXT, has, member};
use crate::tree::Run;

#[test]
fn the_script_refuses_and_logs_anything_but_its_actions() {
    let host = Host::start();
    let names = ["A;B", "A|B", "A&B", "$(B)", "`B`", "A>B", "A'B", "A\"B", "A)", "A\nB", "A\\B", "*", "*ALL", "É"];
    let more = ["..", "../B", "A..B", "APP/B", "-rf", "--help", "lower", "1A", "ELEVENCHARS", "FG_TRIAL", "A B", ""];
    let extracts = names.iter().chain(&more).map(|name| format!("fieldguide-1 extract QRPGLESRC {name}"));
    let others = ["remove A", "", "extract ORDERS A", "extract .. A", "sources -l", "version -x", "upload QCLSRC A -1"];
    let others = others.iter().chain(&["compile QCLSRC A CLP -x 1"]).map(|rest| format!("fieldguide-1 {rest}"));
    let requests: Vec<String> = extracts.chain(others).chain(["echo hello".into(), String::new()]).collect();
    for request in &requests {
        let run = host.ssh(&[], request, "");
        assert!(run.code == 1 && run.out.is_empty() && run.err.contains("refused: "), "{request}: {run:?}");
    }
    assert_eq!(host.read("commands"), "");
    let log = host.read("fieldguide.log");
    assert_eq!([log.matches("asked: ").count(), log.matches(" failed\n").count()], [requests.len(); 2]);
    assert_eq!(log.lines().count(), 2 * requests.len());
}

#[test]
fn the_key_gives_no_terminal_and_no_forward() {
    let host = Host::start();
    let request = "fieldguide-1 sources";
    assert_eq!(host.ssh(&[], request, "").code, 0);
    has(&host.ssh(&["-tt"], request, "").err, "PTY allocation request failed");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let target = listener.local_addr().unwrap().to_string();
    has(&host.ssh(&["-W", &target], "", "").err, "administratively prohibited");
    let back = ["-o", "ExitOnForwardFailure=yes", "-R", &format!("127.0.0.1:0:{target}")];
    has(&host.ssh(&back, request, "").err, "remote port forwarding failed");
    assert!(listener.accept().is_err());

    // The script refuses one too, should the line lack `restrict`. Only root's sshd could give it a real one.
    let mut script = Command::new("sh");
    script.arg(host.at("change.sh")).envs([("SSH_TTY", "pts/1"), ("SSH_ORIGINAL_COMMAND", request)]);
    script.env("LOGNAME", "dev").env("HOME", host.home.path());
    has(&Run::of(script, "").err, "refused: this key gives no terminal");
}

#[test]
fn only_source_inside_the_workspace_is_sent_or_written() {
    let host = Host::start();
    let mut server = host.serve(&[]);
    host.home.write("QRPGLESRC/OUT.RPGLE", TEXT);
    std::os::unix::fs::symlink(host.at("QRPGLESRC"), host.tree.path().join("QRPGLESRC")).unwrap();
    let outside = host.at("QRPGLESRC/OUT.RPGLE");
    let climbing = format!("APP/../../{}/QRPGLESRC/OUT.RPGLE", host.home.path().file_name().unwrap().display());
    for path in [&outside, &climbing, "A.RPGLE", "Q/-o.RPGLE", "Q/A;B.RPGLE", "Q/A.B.RPGLE", "Q/A.pem", "Q/É.RPGLE"] {
        for tool in ["compare_source", "extract_source", "check_out", "update_member", "compile_member"] {
            assert!(server.call(tool, json!({ "path": path })).is_err(), "{tool} {path}");
        }
    }
    let linked = json!({ "path": "QRPGLESRC/OUT.RPGLE", "merged": "1x1x1x1" });
    has(&server.call("update_member", linked).unwrap_err(), "no link");
    assert_eq!(host.read("fieldguide.log"), "");
    has(&host.read("audit.log"), "refused: ");
    host.home.write("QSYS.LIB/APP.LIB/QRPGLESRC.FILE/MORE.MBR", TEXT);
    has(&server.call("extract_source", json!({ "path": "QRPGLESRC/MORE.RPGLE" })).unwrap_err(), "symbolic link");
}

#[test]
fn a_line_that_would_be_cut_or_changed_leaves_the_member_alone() {
    let (host, mut server) = Host::checked_out();
    for line in ["x".repeat(81), "// 5 €".into()] {
        host.edit("total = 1;", &line);
        has(&server.call("update_member", member()).unwrap_err(), "line 3 is too long for DEV/QRPGLESRC, or has");
        assert_eq!(host.read(COPY), TEXT);
    }
    host.edit("total = 1;", "exec sql set option compileopt = 'X';");
    for tool in ["update_member", "compile_member"] {
        has(&server.call(tool, member()).unwrap_err(), "COMPILEOPT");
    }
    let full = host.edit("total = 1;", &"é".repeat(80));
    server.call("update_member", member()).unwrap();
    assert_eq!(host.read(COPY), full);
    has(&server.call("browse_members", json!({ "checked_out": true })).unwrap(), "1 member\n");
}

#[test]
fn the_client_refuses_odd_settings_and_a_host_that_it_does_not_know() {
    let host = Host::start();
    let browse = |variables: &[(&str, &str)]| host.serve(variables).call("browse_members", json!({})).unwrap_err();
    has(&browse(&[("FIELDGUIDE_SSH_HOST", "-V")]), "cannot be the ssh host");
    has(&browse(&[("FIELDGUIDE_SSH_USER", "-V")]), "cannot be the ssh user");
    has(&browse(&[("FIELDGUIDE_SSH_KEY", "key")]), "must be a full path");
    let other = host.new_key("other");
    has(&browse(&[("FIELDGUIDE_SSH_KEY", &host.at("other"))]), "Permission denied");
    let changed = format!("{} {other}", host.read("known hosts").split(' ').next().unwrap());
    for known in [&changed, ""] {
        host.home.write("known hosts", known);
        has(&browse(&[]), "key is unknown or has changed");
    }
    host.home.write("own.yaml", "");
    has(&browse(&[]), "FIELDGUIDE_SSH_HOST");
    assert_eq!(host.read("fieldguide.log"), "");
}

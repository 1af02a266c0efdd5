//! The loop, who is newer, and a site's own steps.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::host::{COPY, Host, LIVE, PATH, TEXT, has, member};
use crate::server::Server;
use crate::tree::{Run, Tree, repository};

#[test]
fn a_compile_fails_is_fixed_and_passes() {
    let (host, mut server) = Host::checked_out();
    assert_eq!(server.call("browse_members", json!({ "prefix": "ord#*" })).unwrap(), "1 member\nAPP/QRPGLESRC/ORD#1$");
    assert_eq!(server.call("browse_members", json!({ "prefix": "RD" })).unwrap(), "0 members");
    has(&server.call("browse_members", json!({ "checked_out": true })).unwrap(), "DEV/QRPGLESRC/ORD#1$");

    host.edit("= 1", "= BAD");
    let compared = server.call("compare_source", member()).unwrap();
    assert!(compared.starts_with("local is newer"), "{compared}");
    has(&compared, "\n-total = 1;\n+total = BAD;\n");
    has(&server.call("compile_member", member()).unwrap_err(), "call update_member");
    server.call("update_member", member()).unwrap();
    let failed = server.call("compile_member", member()).unwrap_err();
    assert_eq!(failed, format!("failed: DEV/ORD#1$\n{PATH}:3  RNF7030 (30) BAD is here."));

    // As an editor on Windows saves it.
    let fixed = TEXT.replace("= 1;", "= 2; // é");
    host.tree.write(PATH, format!("\u{feff}{}", fixed.replace('\n', "  \r\n")));
    server.call("update_member", member()).unwrap();
    assert_eq!(server.call("compile_member", member()).unwrap(), "success: DEV/ORD#1$");
    assert_eq!([COPY, "QSYS.LIB/DEV.LIB/ORD#1$.PGM", LIVE].map(|path| host.read(path)), [&fixed, &fixed, TEXT]);
    assert!(server.call("compare_source", member()).unwrap().starts_with("same"));

    let log = host.read("fieldguide.log");
    let profile = String::from_utf8(Command::new("id").arg("-un").output().unwrap().stdout).unwrap().to_uppercase();
    assert!(log.lines().all(|line| line.split(' ').nth(1) == Some(profile.trim())), "{log}");
    has(&log, "did not compile");
    let sent = host.read("audit.log").matches("\"sent\"").count();
    assert_eq!([log.matches("asked: ").count(), log.lines().count()], [sent, 2 * sent]);
    assert_eq!(fs::read_dir(host.at("fieldguide")).unwrap().count(), 0);
}

#[test]
fn new_components_compile_by_their_type_with_messages_in_their_own_files() {
    let (host, mut server) = Host::checked_out();
    let mut add = |path: &str, text: &str| {
        host.tree.write(path, text);
        server.call("check_out", json!({ "path": path, "new": true })).unwrap();
        server.call("compare_source", json!({ "path": path })).unwrap();
        server.call("update_member", json!({ "path": path })).unwrap();
        server.call("compile_member", json!({ "path": path }))
    };
    has(&add("APP/QCPYSRC/DEFS.RPGLEINC", "**FREE\n// ODD\n").unwrap_err(), "no compile command for RPGLEINC");
    let module = "**FREE\nctl-opt nomain;\n/copy QCPYSRC,DEFS\ndcl-proc a export;\nreturn;\nend-proc;\n";
    let warned = "success_with_warnings: DEV/@TAX\nAPP/QCPYSRC/DEFS.RPGLEINC:2  RNF7066 (10) ODD is here.";
    assert_eq!(add("APP/QRPGLESRC/@tax.rpgle", module).unwrap(), warned);
    assert_eq!(host.read("QSYS.LIB/DEV.LIB/@TAX.MODULE"), module);
    has(&add("APP/QCLSRC/NIGHT.CLP", "PGM\nBAD\nENDPGM\n").unwrap_err(), "APP/QCLSRC/NIGHT.CLP:2  CPD0030 (30)");
    has(&server.call("check_out", json!({ "path": PATH, "new": true })).unwrap_err(), "exists already");
}

#[test]
fn a_change_on_the_host_stops_an_update_until_it_is_merged() {
    for (changed, library) in [(COPY, "DEV"), (LIVE, "APP")] {
        let (host, mut server) = Host::checked_out();
        let (ours, theirs) = (host.edit("= 1", "= 2"), TEXT.replace("int(10)", "int(20)"));
        host.home.write(changed, &theirs);
        has(&server.call("update_member", member()).unwrap_err(), "changed on the host");
        has(&server.call("extract_source", member()).unwrap_err(), "may hold edits");
        let compared = server.call("compare_source", member()).unwrap();
        has(&compared, &format!("both changed: {PATH} and {library}/QRPGLESRC(ORD#1$)\n"));
        has(&compared, "-dcl-s total int(20);");
        has(&server.call("update_member", member()).unwrap_err(), "changed on the host");

        let merged = json!({ "path": PATH, "merged": compared.rsplit(' ').next() });
        host.home.write(changed, format!("{theirs}// again\n"));
        has(&server.call("update_member", merged.clone()).unwrap_err(), "changed on the host");
        assert!(!host.read(COPY).contains("= 2"));
        host.home.write(changed, &theirs);
        server.call("update_member", merged).unwrap();
        assert_eq!(host.read(COPY), ours);
    }
}

#[test]
fn a_newer_member_is_extracted_and_keeps_its_colours() {
    let host = Host::start();
    let mut server = host.serve(&[]);
    host.edit("= 1", "= 0");
    has(&server.call("compare_source", member()).unwrap(), "cannot tell which is newer");
    has(&server.call("update_member", member()).unwrap_err(), "call compare_source");
    fs::remove_file(host.tree.path().join(PATH)).unwrap();
    has(&server.call("extract_source", member()).unwrap(), "same");

    let theirs = format!("{TEXT}//\u{82}bright\n\nfieldguide-1 done\n");
    host.home.write(LIVE, &theirs);
    has(&server.call("compare_source", member()).unwrap(), "host is newer");
    server.call("extract_source", member()).unwrap();
    assert_eq!(fs::read_to_string(host.tree.path().join(PATH)).unwrap(), theirs);
    host.tree.write(PATH, theirs.replace("= 1", "= 2"));
    has(&server.call("update_member", member()).unwrap_err(), "not checked out");
    server.call("create_version", json!({ "version": "V1" })).unwrap();
    server.call("check_out", member()).unwrap();
    server.call("update_member", member()).unwrap();
    assert_eq!(host.read(COPY), theirs.replace("= 1", "= 2"));

    // Its promotion is no one else's change.
    fs::rename(host.at(COPY), host.at(LIVE)).unwrap();
    host.edit("= 1", "= 3");
    has(&server.call("compare_source", member()).unwrap(), "local is newer");
}

fn record_pull(host: &Host, library: &str) {
    let hash = xxhash_rust::xxh3::xxh3_64(TEXT.as_bytes());
    let pulled =
        json!({ "QRPGLESRC/ORD#1$": { "path": PATH, "type": "RPGLE", "stamp": "", "hash": format!("{hash:016x}") } });
    host.tree.write("catalog/pulled.yaml", json!({ "format": 1, "libraries": { library: pulled } }).to_string());
}

#[test]
fn what_was_pulled_tells_which_is_newer_before_any_comparison() {
    let host = Host::start();
    record_pull(&host, "APP");
    let mut server = host.serve(&[]);
    host.home.write(LIVE, TEXT.replace("= 1", "= 9"));
    has(&server.call("compare_source", member()).unwrap(), "host is newer");
    host.home.write(LIVE, TEXT);
    host.edit("= 1", "= 2");
    has(&server.call("compare_source", member()).unwrap(), "local is newer");
}

#[test]
fn a_file_pulled_from_another_library_is_not_replaced() {
    let host = Host::start();
    record_pull(&host, "BASE");
    host.home.write(LIVE, TEXT.replace("= 1", "= 9"));
    let mut server = host.serve(&[]);
    has(&server.call("compare_source", member()).unwrap(), "cannot tell");
    has(&server.call("extract_source", member()).unwrap_err(), "may hold edits");
}

#[test]
fn an_edit_outlasts_a_cancelled_check_out() {
    for (live, verdict) in [(TEXT.into(), "local is newer"), (format!("{TEXT}// theirs\n"), "both changed")] {
        let (host, mut server) = Host::checked_out();
        let ours = host.edit("= 1", "= 2");
        server.call("update_member", member()).unwrap();
        fs::remove_file(host.at(COPY)).unwrap();
        host.home.write(LIVE, live);
        for _ in ["with no copy", "with a fresh one"] {
            has(&server.call("extract_source", member()).unwrap_err(), "may hold edits");
            has(&server.call("compare_source", member()).unwrap(), verdict);
            host.home.write(COPY, host.read(LIVE));
        }
        assert_eq!(fs::read_to_string(host.tree.path().join(PATH)).unwrap(), ours);
    }
}

#[test]
fn a_slipped_margin_is_sent_as_it_is_written() {
    let (host, mut server) = Host::checked_out();
    let (path, text) = ("APP/QDDSSRC/ASK.DSPF", "A          R ASK\nA                                  1  2'Ask'\n");
    host.tree.write(path, text);
    server.call("check_out", json!({ "path": path, "new": true })).unwrap();
    server.call("compare_source", json!({ "path": path })).unwrap();
    server.call("update_member", json!({ "path": path })).unwrap();
    assert_eq!(host.read("QSYS.LIB/DEV.LIB/QDDSSRC.FILE/ASK.MBR"), text);
}

#[test]
fn doctor_asks_the_script_and_names_no_host() {
    let host = Host::start();
    let doctor = || {
        let mut command = host.tree.command(&["doctor"]);
        command.env("PATH", "/usr/bin:/bin").env("FIELDGUIDE_SETTINGS", host.at("own.yaml"));
        Run::of(command, "")
    };
    has(&doctor().out, "ok     SSH");
    host.home.write("keys", "");
    let run = doctor();
    assert_eq!(run.code, 1);
    has(&run.out, "FAILED SSH: ssh failed: [user]@[host]: Permission denied");
}

#[test]
fn a_site_runs_its_own_tool_and_commands() {
    let host = Host::start();
    host.set(
        r#"create_version() { echo "open $version" >> "$HOME/tool"; cl "CRTLIB LIB($library)"; }
        create_component() { echo "new $version $file $member $type" >> "$HOME/tool"; : > "$qsys/DEV.LIB/$file.FILE/$member.MBR"; }
        check_out() { echo "out $version $origin $member" >> "$HOME/tool"; cp -R "$qsys/APP.LIB/$file.FILE" "$qsys/DEV.LIB"; }
        compile_command() { echo "CRTBNDRPG PGM($library/$member) SRCFILE($library/$file) OPTION(*EVENTF) TEXT('It''s \$HOME')"; }"#,
    );
    let mut server = host.serve(&[]);
    server.call("create_version", json!({ "version": "R2.1" })).unwrap();
    server.call("check_out", json!({ "path": PATH, "version": "R2.1" })).unwrap();
    server.call("check_out", json!({ "path": "APP/QRPGLESRC/NEW.SQLRPGLE", "version": "R2.1", "new": true })).unwrap();
    assert_eq!(host.read("tool"), "open R2.1\nout R2.1 APP ORD#1$\nnew R2.1 QRPGLESRC NEW SQLRPGLE\n");
    server.call("compare_source", member()).unwrap();
    server.call("compile_member", member()).unwrap();
    has(&host.read("commands"), "TEXT('It''s $HOME')");
    assert!(!host.read("commands").contains("CPYF "));
}

#[test]
fn a_read_only_server_can_only_browse_and_compare() {
    let names = |arguments: &[&str]| {
        let listed = Server::start(Tree::empty().command(arguments)).request("tools/list", json!({}));
        listed["result"]["tools"].as_array().unwrap().iter().map(|tool| tool["name"].clone()).collect::<Vec<_>>()
    };
    let usual = names(&["serve", "--read-only"]).len();
    assert_eq!(names(&["serve", "--read-only", "--tools", "change"])[usual..], ["browse_members", "compare_source"]);
}

#[test]
fn shellcheck_is_clean() {
    let mut shellcheck = Command::new("shellcheck");
    let run = shellcheck.args(["--shell=sh", "--norc"]).arg(repository("templates/change.sh")).output();
    let run = run.expect("install shellcheck");
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stdout));
}

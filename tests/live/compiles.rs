//! Compiles, by the scripted compilers of `host/31-compilers.sql`.

use serde_json::{Value, json};

use crate::server::Server;
use crate::stand_in::StandIn;
use crate::tree::Tree;

fn prepare(server: &mut Server, arguments: Value) -> Result<String, String> {
    Ok(server.call("prepare_compile", arguments)?.split_whitespace().nth(1).unwrap().into())
}

fn check(server: &mut Server, arguments: Value) -> String {
    let id = prepare(server, arguments).unwrap();
    server.call("compile_check", json!({ "compile_id": id })).unwrap()
}

fn compile(server: &mut Server, member: &str, command: &str, options: &str) -> Result<String, String> {
    let source =
        json!({ "library": "depot", "source_file": "src", "member": member, "command": command, "options": options });
    server.call("compile_program", source)
}

#[test]
fn an_error_comes_back_at_its_own_file_and_line() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let main =
        "**free\n/copy OTHERLIB/QCPYSRC,OUTER\nexec sql commit;\nexec sql commit;\nx = 1; // !! RNF7030 30 No x.\n";
    tree.write("QRPGLESRC/PLAIN.RPGLE", main.replace("exec sql commit", "y = 1"));
    tree.write("QRPGLESRC/WITHSQL.SQLRPGLE", main);
    tree.write("QCPYSRC/OUTER.RPGLE", "**free\n/include 'more/a_long_inner_name.rpgleinc'\n// !! RNF0001 10 Odd.\n");
    tree.write(
        "more/a_long_inner_name.rpgleinc",
        "**free\n\n\ndcl-s a; // !! RNF3438 20 No type.\n// !! RNF7031 00 Unused.\n",
    );
    let mut server = host.serve(&tree, "pgm");
    for path in ["QRPGLESRC/PLAIN.RPGLE", "QRPGLESRC/WITHSQL.SQLRPGLE"] {
        let expected = format!(
            "failed: {path}\n{path}:5  RNF7030 (30) No x.\nmore/a_long_inner_name.rpgleinc:4  RNF3438 (20) No type.\n\
             QCPYSRC/OUTER.RPGLE:3  RNF0001 (10) Odd.\nNot shown: 1 message of severity 0."
        );
        assert_eq!(check(&mut server, json!({ "source_path": path })), expected);
    }
    let all = check(&mut server, json!({ "source_path": "QRPGLESRC/PLAIN.RPGLE", "compiler_options": "*xref" }));
    assert!(all.ends_with("more/a_long_inner_name.rpgleinc:5  RNF7031 (0) Unused."), "{all}");
    assert_eq!(host.sql("select count(*) from cl.made"), "0");
}

#[test]
fn a_check_is_clean_or_warns_and_stays_in_qtemp() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.settings("compile_libraries: [DEPOT]");
    host.member("DEPOT/QCPYSRC/THERE.RPGLE", "**free\n// !! RNF0001 10 Odd.");
    tree.write("a/clean.clle", "PGM\nENDPGM\n");
    tree.write(
        "a/part.rpgle",
        "**free\nctl-opt nomain;\n/copy qcpysrc,there\n/copy qcpysrc,twin\ndcl-proc a;\nreturn;\nend-proc;\n",
    );
    tree.write("b/twin.rpgle", "**free\n// !! RNF0002 30 The wrong one.\n");
    tree.write("c/twin.rpgle", "**free\n");
    let mut server = host.serve(&tree, "pgm");
    assert_eq!(check(&mut server, json!({ "source_path": tree.path().join("a/clean.clle") })), "success: a/clean.clle");
    let warned = check(
        &mut server,
        json!({ "source_path": "a/part.rpgle", "libraries": "depot", "copy_members": "c/twin.rpgle;" }),
    );
    assert_eq!(warned, "success_with_warnings: a/part.rpgle\nDEPOT/QCPYSRC(THERE):2  RNF0001 (10) Odd.");
    let made = host.sql("select object, split_part(command, ' ', 1) from cl.made");
    assert_eq!(made, "QTEMP/CLEAN|QSYS/CRTBNDCL\nQTEMP/PART|QSYS/CRTRPGMOD");
    assert!(host.sent().iter().any(|sent| sent.contains("ADDLIBLE LIB(QTEMP) POSITION(*FIRST)")));
    let error = prepare(&mut server, json!({ "source_path": "a/clean.clle", "libraries": "nowhere" })).unwrap_err();
    assert!(error.starts_with("infrastructure_error") && error.contains("CPF2110"), "{error}");
}

#[test]
fn five_compiles_may_be_open_each_with_its_own_source_and_an_id_serves_once() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let mut server = host.serve(&tree, "pgm");
    let mut version = |number: usize| {
        tree.write("a.rpgle", format!("**free\n{}// !! RNF0001 10 Odd.\n", "a = 1;\n".repeat(number * 200)));
        prepare(&mut server, json!({ "source_path": "a.rpgle" }))
    };
    let ids: Vec<String> = (0..5).map(|number| version(number).unwrap()).collect();
    assert!(version(5).unwrap_err().starts_with("5 compiles are open"));
    for (number, id) in ids.iter().enumerate() {
        let text = server.call("compile_check", json!({ "compile_id": id })).unwrap();
        assert!(text.contains(&format!("a.rpgle:{}  RNF0001", number * 200 + 2)), "{text}");
        assert!(server.call("compile_check", json!({ "compile_id": id })).unwrap_err().starts_with("no compile"));
    }
}

#[test]
fn an_object_leaves_qtemp_only_for_a_listed_library() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.member("DEPOT/SRC/GOOD.RPGLE", "**free\nreturn;");
    let mut server = host.serve(&tree, "host");
    server.call("execute_cl_command", json!({ "command": "ADDLIBLE DEPOTOLD" })).unwrap();
    assert!(
        compile(&mut server, "good", "", "OPTION(*NOEVENTF *XREF)")
            .unwrap()
            .starts_with("success: QTEMP/GOOD\nNothing stays")
    );
    for options in ["PGM(DEPOT/GOOD)", "INFOSTMF('/a')", "PPSRCFILE(DEPOT/SRC)", "USRPRF(*OWNER)"] {
        assert!(compile(&mut server, "good", "", options).unwrap_err().starts_with("refused"), "{options}");
    }
    assert_eq!(compile(&mut server, "good", "DLTPGM", "").unwrap_err().split(':').next(), Some("refused"));
    let direct = json!({ "command": "CRTBNDRPG DEPOT/GOOD DEPOT/SRC" });
    assert!(server.call("execute_cl_command", direct.clone()).unwrap_err().contains("compile_libraries"));
    assert_eq!(host.sql("select object, library_list[1] from cl.made"), "QTEMP/GOOD|depotold");

    host.settings("compile_libraries: [DEPOT]");
    let mut server = host.serve(&tree, "host");
    assert_eq!(compile(&mut server, "good", "", "").unwrap(), "success: DEPOT/GOOD");
    assert_eq!(server.call("execute_cl_command", direct).unwrap(), "success: DEPOT/GOOD");
    // The events of those compiles are still there.
    host.sql("delete from cl.members where file = 'SRC'");
    assert!(compile(&mut server, "good", "", "").unwrap().starts_with("infrastructure_error: DEPOT/GOOD\nCPF9815"));
}

#[test]
fn with_no_event_file_the_listing_is_read() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.member("DEPOT/SRC/OLD.CLP", "PGM\nCHGVAR &A 1 !! CPD0727 40 Not declared.\nENDPGM");
    let mut server = host.serve(&tree, "host");
    let text = compile(&mut server, "old", "crtclpgm", "").unwrap();
    assert!(text.starts_with("failed: QTEMP/OLD\nDEPOT/SRC(OLD):2  CPD0727 (40) Not declared.\n"), "{text}");
    host.sql("delete from cl.members");
    assert!(compile(&mut server, "old", "crtclpgm", "").unwrap().starts_with("infrastructure_error"));
}

#[test]
fn source_on_the_host_cannot_pass_the_compiler_parameters() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.sql("insert into cl.objects values ('DEPOT', 'SRC', '*FILE')");
    host.member("DEPOT/SRC/OPTS.RPGLE", "**free\nexec sql set option compileopt = 'INFOSTMF(''/a'')';");
    host.member("DEPOT/SRC/OUTER.SQLRPGLE", "**free\n/copy src,opts");
    host.member("DEPOT/SRC/STREAM.SQLRPGLE", "**free\n/copy '/home/src/sound.rpgle'");
    host.member("DEPOT/SRC/SOUND.SQLRPGLE", "**free\n// Compile options: none\nexec sql set option commit = *none;");
    tree.write("local.sqlrpgle", "**free\n/copy src,outer\n");
    let mut server = host.serve(&tree, "host,pgm");
    let refusal = "refused: DEPOT/SRC(OPTS) has COMPILEOPT";
    assert!(compile(&mut server, "outer", "CRTSQLRPGI", "").unwrap_err().starts_with(refusal));
    assert!(prepare(&mut server, json!({ "source_path": "local.sqlrpgle" })).unwrap_err().starts_with(refusal));
    assert!(compile(&mut server, "stream", "CRTSQLRPGI", "").unwrap_err().starts_with("refused: the stream file"));
    assert!(compile(&mut server, "sound", "CRTSQLRPGI", "").unwrap().starts_with("success"));
    assert_eq!(host.sql("select object from cl.made"), "QTEMP/SOUND");
}

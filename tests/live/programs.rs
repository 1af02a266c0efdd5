//! The `pgm` set's answers from a host.

use serde_json::json;

use crate::stand_in::StandIn;
use crate::tree::{Run, Tree};

#[test]
fn each_tool_answers_from_the_host() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.member("DEPOT/SRC/ONE.CLLE", "PGM\n  CALL Stk100\nENDPGM");
    host.member("DEPOT/SRC/TWO.CLLE", "CALL STK100");
    host.sql("update cl.members set updated = '2024-01-02 03:04:05'; insert into cl.objects values ('DEPOT', 'SECRET', '*PGM')");
    let mut server = host.serve(&tree, "pgm");
    let calls = [
        ("search_objects", json!({ "library": "depot", "name": "s*0", "object_type": "pgm" })),
        ("get_object_description", json!({ "library": "depot", "name": "stk100" })),
        ("get_binding_directory_entries", json!({ "library": "depot", "directory": "depotbnd" })),
        ("search_procedures", json!({ "pattern": "get stock" })),
        ("search_procedures", json!({ "pattern": "get", "binding_directory": "depotbnd" })),
        ("list_source_members", json!({ "library": "depot", "file": "src" })),
        ("search_source_on_ibmi", json!({ "library": "depot", "file": "src", "text": "call stk", "member": "o*" })),
        ("find_references", json!({ "library": "depot", "name": "shphdr" })),
    ];
    let answers = calls
        .map(|(tool, arguments)| format!("> {tool} {arguments}\n{}\n", server.call(tool, arguments.clone()).unwrap()));
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(answers.join("\n")) });
}

#[test]
fn every_program_is_checked_and_a_long_list_says_what_it_leaves_out() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.sql("insert into cl.program_references select 'BIG', 'P' || n, 'ITEM', '', '*FILE', 2 from generate_series(1, 450) n");
    let text = host.serve(&tree, "pgm").call("find_references", json!({ "library": "big", "name": "item" })).unwrap();
    assert!(text.starts_with("450 references") && text.contains("\n250 more left out"), "{text}");
}

#[test]
fn a_view_that_the_release_lacks_is_unavailable() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.sql("drop table qsys2.binding_directory_info, qsys2.bound_module_info");
    let mut server = host.serve(&tree, "pgm");
    let entries = server.call("get_binding_directory_entries", json!({ "library": "depot", "directory": "depotbnd" }));
    assert!(entries.unwrap().starts_with("Unavailable"));
    let text = server.call("get_object_description", json!({ "library": "depot", "name": "stk100" })).unwrap();
    assert!(text.contains("modules: unavailable") && text.contains("*LIBL/STKSRV"), "{text}");
}

#[test]
fn a_program_and_a_service_program_of_one_name_keep_their_own_modules() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.sql(
        "insert into cl.objects values ('DEPOT', 'STKSRV', '*PGM');
         insert into qsys2.program_info values ('DEPOT', 'STKSRV', 'ILE', '*PGM');
         insert into qsys2.bound_module_info values ('DEPOT', 'STKSRV', '*PGM', 'DEPOT', 'STKMAIN')",
    );
    let both = host.serve(&tree, "pgm").call("get_object_description", json!({ "library": "depot", "name": "stksrv" }));
    let both = both.unwrap();
    assert_eq!([both.matches("DEPOT/STKMAIN").count(), both.matches("DEPOT/STKLEVEL").count()], [1, 1], "{both}");
    Run::of(host.command(&tree, &["pull", "depot"]), "");
    let modules = std::fs::read_to_string(tree.path().join("catalog/DEPOT/modules.csv")).unwrap();
    let rows: Vec<&str> = modules.lines().filter(|row| row.contains("STKSRV")).collect();
    assert_eq!(rows, ["DEPOT,STKSRV,*PGM,DEPOT,STKMAIN", "DEPOT,STKSRV,*SRVPGM,DEPOT,STKLEVEL"]);
}

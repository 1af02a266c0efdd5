//! The `db` tools, answered from the host's catalog.

use serde_json::{Value, json};

use crate::stand_in::StandIn;
use crate::tree::Tree;

fn of(table: &str) -> Value {
    json!({ "schema": "depot", "table": table })
}

fn calls() -> Vec<(&'static str, Value)> {
    vec![
        ("search_columns", json!({ "pattern": "shcrid nummer crid" })),
        ("search_columns", json!({ "pattern": "srcdta %'; _" , "schema": "depotold" })),
        ("search_tables", json!({ "pattern": "carrier zähler" })),
        ("get_all_tables_for_schema", json!({ "schema": "depot" })),
        ("get_all_tables_for_schema", json!({ "schema": "depot", "filter": "carrier", "includeLogicals": true })),
        ("get_schemas_for_table", json!({ "table": "carrier" })),
        ("get_all_columns_for_table", of("carrier")),
        ("get_all_columns_for_table", of("shipments")),
        ("get_all_columns_for_table", of("zähler")),
        ("get_all_columns_for_table", json!({ "schema": "qgpl", "table": "shplin" })),
        ("get_systemnames_for_table", of("shipment_line")),
        ("get_information_about_table", of("carrier")),
        ("get_information_about_table", of("carrierl1")),
        ("get_information_about_table", of("shphdr")),
        ("get_information_about_table", of("shplin")),
        ("get_dependent_objects", of("shphdr")),
        ("get_dependent_objects", of("carrier")),
        ("get_view_definition", json!({ "schema": "", "view": "open_shipments" })),
        ("get_view_definition", json!({ "schema": "", "view": "shipments" })),
        ("get_view_definition", json!({ "schema": "", "view": "carrierl1" })),
        ("get_index_advice", of("shphdr")),
        ("get_index_advice", of("carrier")),
        ("get_triggers_for_table", of("shphdr")),
        ("get_triggers_for_schema", json!({ "schema": "depot" })),
        ("get_routines_for_schema", json!({ "schema": "depot" })),
        ("get_routine_info", json!({ "schema": "depot", "name": "clsshp" })),
        ("get_routine_info", json!({ "schema": "", "name": "freight" })),
        ("get_routine_info", json!({ "schema": "depot", "name": "frieght" })),
    ]
}

#[test]
fn each_tool_answers_from_the_host() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let mut server = host.serve(&tree, "db");
    let answers = calls().into_iter().map(|(tool, arguments)| {
        let answer = server.call(tool, arguments.clone()).unwrap_or_else(|error| format!("error: {error}"));
        format!("> {tool} {arguments}\n{answer}\n")
    });
    let answers: Vec<String> = answers.collect();
    insta::assert_snapshot!(answers.join("\n"));
}

#[test]
fn no_call_fails_on_a_host_that_has_only_tables_and_columns() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let others = "select string_agg('qsys2.' || tablename, ', ') from pg_tables
                  where schemaname = 'qsys2' and tablename not in ('systables', 'syscolumns')";
    host.sql(&format!("drop table {} cascade; drop function systools.related_objects", host.sql(others)));
    let mut server = host.serve(&tree, "db");
    for (tool, arguments) in calls() {
        // That there is no such object is an answer too.
        let answer = server.call(tool, arguments).unwrap_or_else(|negative| negative);
        assert!(!answer.contains("no answer from the live catalog"), "{tool}: {answer}");
    }
    let text = server.call("search_tables", json!({ "pattern": "carrier" })).unwrap();
    assert!(text.contains("DEPOT.CARRIERL1") && text.contains("SQL indexes: unavailable ("), "{text}");
}

#[test]
fn a_view_or_column_that_is_missing_costs_one_part() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.sql("drop table qsys2.systablestat, qsys2.sysviewdep, qsys2.sysparms; alter table qsys2.syscst drop constraint_type");
    let mut server = host.serve(&tree, "db");
    let text = server.call("get_information_about_table", of("shphdr")).unwrap();
    for part in
        ["Rows: unavailable (", "systablestat", "Constraints: unavailable (", "its own unique key (SHIPMENT_ID)"]
    {
        assert!(text.contains(part), "{text}");
    }
    let text = server.call("get_dependent_objects", of("shphdr")).unwrap();
    assert!(
        text.contains("in part:") && text.contains("unavailable (views: ") && text.contains("CLOSE_SHIPMENT"),
        "{text}"
    );
    let text = server.call("get_routine_info", json!({ "schema": "depot", "name": "clsshp" })).unwrap();
    assert!(text.contains("Parameters: unavailable (") && text.contains("| BEGIN"), "{text}");
}

#[test]
fn a_host_that_cannot_be_reached_is_an_error_and_not_an_empty_answer() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let mut wrong = host.command(&tree, &["serve", "--tools", "db"]);
    wrong.env("AS400_PASSWORD", "not-the-one");
    let triggers =
        |server: &mut crate::server::Server| server.call("get_triggers_for_schema", json!({ "schema": "depot" }));
    let error = triggers(&mut crate::server::Server::start(wrong)).unwrap_err();
    assert!(error.contains("the sign-on failed"), "{error}");

    let mut server = host.serve(&tree, "db");
    triggers(&mut server).unwrap();
    host.postgres.kill();
    let error = triggers(&mut server).unwrap_err();
    assert!(error.contains("the connection was lost"), "{error}");
}

#[test]
fn a_long_list_says_how_many_are_left_out() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.sql("insert into qsys2.systables (table_schema, table_name) select 'BIG', 'WORK' || n from generate_series(1, 70) n");
    let text =
        host.serve(&tree, "db").call("search_tables", json!({ "pattern": "work work69", "schema": "big" })).unwrap();
    assert!(text.starts_with("BIG.WORK69 ") && text.contains("20 more left out"), "{text}");
}

#[test]
fn notes_count_under_either_name_of_a_table_with_no_source() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let mut server = host.serve(&tree, "db");
    for (schema, table) in [("DEPOT", "SHPHDR"), ("DEPOT", "SHIPMENT_HEADER"), ("OTHER", "SHPHDR")] {
        let note = json!({ "schema_name": schema, "table_name": table, "info_type": "DESCRIPTION", "knowledge_text": format!("Ask dispatch about {schema} {table}.") });
        server.call("save_knowledge", note).unwrap();
    }
    let text = server.call("get_information_about_table", of("shphdr")).unwrap();
    assert!(text.contains("Knowledge entries: 2.") && text.contains("table_name=\"SHIPMENT_HEADER\""), "{text}");
}

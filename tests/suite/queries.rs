//! The review of SQL. Each line in tests/queries is what must be found, a tab, and a query on the sample:
//! `sound` for no error, `ok` for no warning either, a warning's code, or an error's as `CODE@COLUMN`.

use std::fs;

use serde_json::json;

use crate::tree::{Tree, files_in, repository};

#[test]
fn each_planted_mistake_is_named_and_no_sound_query_has_an_error() {
    let (tree, folder, mut wrong) = (Tree::sample(), repository("tests/queries"), Vec::new());
    let texts: Vec<_> = files_in(&folder).iter().map(|file| fs::read_to_string(folder.join(file)).unwrap()).collect();
    let lines: Vec<_> = texts.iter().flat_map(|text| text.lines()).filter(|line| !line.starts_with('#')).collect();
    assert!(lines.len() >= 60);
    for (expected, query) in lines.iter().map(|line| line.split_once('\t').unwrap()) {
        let (run, is_error) = (tree.pipe(&["sql", "--json"], query), expected.contains('@'));
        let mut found = Vec::new();
        for finding in run.json()[0]["findings"].as_array().unwrap() {
            let code = finding["code"].as_str().unwrap();
            match finding["severity"].as_str().unwrap() {
                "error" => found.push(format!("{code}@{}", finding["position"]["column"])),
                "warning" if !is_error && expected != "sound" => found.push(code.into()),
                _ => {}
            }
        }
        found.dedup();
        let wanted = if matches!(expected, "sound" | "ok") { "" } else { expected };
        if found.join(" ") != wanted || run.code != i32::from(is_error) {
            wrong.push(format!("{query}\n  wanted {expected}, found {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_error_gives_its_line_and_the_nearest_names() {
    let out = Tree::sample().run(&["sql", "SELECT 'é',\n  'é', ACNAEM FROM RAACMP"]).out;
    assert!(
        out.starts_with("2:8 error[unknown-column]: no column ACNAEM is indexed in RAACMP\n  help: nearest: ACNAME"),
        "{out}"
    );
}

#[test]
fn a_sound_query_gives_its_result_columns() {
    let query = "SELECT N, COUNT(*) C, 1 + 1 FROM (SELECT ACNAME N FROM RAACMP) X GROUP BY N";
    let columns = json!([{ "name": "N", "type": "char(30)" }, { "name": "C", "type": "integer" }, { "name": null, "type": null }]);
    assert_eq!(Tree::sample().run(&["sql", "--json", query]).json()[0]["columns"], columns);
}

#[test]
fn a_statement_past_a_limit_is_refused_by_name() {
    let past = [
        (format!("VALUES 1{}", " + 1".repeat(20_000)), "the limit is 65536"),
        (format!("VALUES {}1{}", "(".repeat(300), ")".repeat(300)), "limit of 200 levels"),
        (format!("SELECT 1 FROM T{}", ", T".repeat(300)), "limit of 256"),
    ];
    for (query, limit) in past {
        let run = Tree::empty().pipe(&["sql"], &query);
        assert!(run.code == 1 && run.out.contains(limit), "{run:?}");
    }
}

#[test]
fn what_a_guide_and_the_graph_both_say_is_told_once() {
    let tree = Tree::of(
        "//- t.sql
create table ORDERS (CUST int, TOTAL int);
create table PEOPLE (ID int primary key);
create view BUYERS as select ID from ORDERS join PEOPLE on CUST = ID;
//- ADD.SQLRPGLE
**free
exec sql insert into ORDERS values (1, 2);",
    );
    assert_eq!(tree.run(&["map", "orders"]).code, 0);
    let join = "ORDERS.CUST joins PEOPLE.ID";
    assert!(fs::read_to_string(tree.path().join("guides/orders.claims.yaml")).unwrap().contains(join));
    assert_eq!(tree.run(&["sql", "SELECT TOTAL FROM ORDERS"]).out.matches(join).count(), 1);
}

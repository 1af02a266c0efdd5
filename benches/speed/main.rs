//! Times fieldguide on a large tree, as ratios to one ripgrep scan of that tree in the same run.
//!
//! `cargo bench` makes its own tree, and `cargo bench -- 10` one of ten times that size.
//! `cargo bench -- FOLDER TABLE.FIELD PROGRAM CONCEPT` uses a copy of yours.

#[path = "../../tests/suite/server.rs"]
mod server;
mod timing;
mod trees;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::json;

use timing::{Bench, settle};

const NO_TARGET: f64 = f64::INFINITY;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let folder = tempfile::tempdir().unwrap();
    let tree = folder.path();
    let [field, program, concept] = match &arguments[..] {
        [] | [_] => {
            trees::grow(tree, arguments.first().map_or(1, |times| times.parse().expect("give a whole number")));
            ["RACTLP.CLRATE", "RA100R", "rental contracts"]
        }
        [source, field, program, concept] => {
            trees::files(Path::new(source)).for_each(|(path, content)| trees::write(tree, &path, content));
            [field, program, concept].map(String::as_str)
        }
        _ => panic!("give no arguments, a multiple, or FOLDER TABLE.FIELD PROGRAM CONCEPT"),
    };
    let table = field.rsplit_once('.').expect("give the field as TABLE.FIELD").0;

    let mut bench = Bench::start(tree);
    graph(&mut bench, field, program);
    words(&mut bench, concept);
    catalog(&mut bench, table, program);
    [program, table].into_iter().for_each(|name| edit(&bench, name));
    guides(&bench, program);
    drop(bench);

    println!("\nWith HOTP, which 3,000 programs write; EVERYH, which they all copy; and LONG, of 50,000 lines:");
    fs::remove_dir_all(tree.join("guides")).unwrap();
    trees::add_extremes(tree);
    let mut bench = Bench::start(tree);
    graph(&mut bench, "HOTP.HOTSTS", "W7");
    graph(&mut bench, "OWNP.OWNSTS", "LONG");
    bench.query(&["impact", "EVERYH"], "get_impact", json!({ "name": "EVERYH" }));
    ["W7", "LONG", "EVERYH", "HOTP"].into_iter().for_each(|name| edit(&bench, name));
    bench.command(&["map", "HOTP"], 5.0);
    notes(&mut bench, table);
}

fn graph(bench: &mut Bench, field: &str, program: &str) {
    let (table, column) = field.rsplit_once('.').unwrap();
    for (command, tool) in [("refs", "get_references"), ("show", "describe_object"), ("impact", "get_impact")] {
        for name in [table, field, program] {
            bench.query(&[command, name], tool, json!({ "name": name }));
        }
    }
    for claim in [format!("{program} writes {table}"), format!("only {program} sets {field}")] {
        bench.query(&["verify", &claim], "verify_claims", json!({ "claims": [claim] }));
    }
    let query = format!("SELECT * FROM \"{table}\" WHERE {column} = 1");
    bench.query(&["sql", &query], "validate_sql", json!({ "sql": query }));
    knowledge(bench, table);
    bench.query(&[], "read_source", json!({ "path": program }));
}

fn knowledge(bench: &mut Bench, table: &str) {
    let wanted = json!({ "schema_name": "", "table_name": table });
    bench.query(&["knowledge", "show", table], "get_knowledge_by_database_object", wanted);
}

fn words(bench: &mut Bench, concept: &str) {
    bench.query(&["find", concept], "find_files", json!({ "question": concept }));
    bench.command(&["trace", concept], 1.0);
    bench.command(&["map", concept], 5.0);
    bench.query(&["guide", concept], "get_guide", json!({ "concept": concept }));
    bench.query(&["knowledge", "search", concept], "search_knowledge", json!({ "pattern": concept }));
    bench.query(
        &[],
        "identify_screen",
        json!({ "text": format!("Work with {concept}\n\n2=Change  4=Delete\nF3=Exit") }),
    );
    bench.command(&["index"], NO_TARGET);
    bench.command(&["site"], NO_TARGET);
}

/// The `db` and `pgm` sets, as they answer with no connection.
fn catalog(bench: &mut Bench, table: &str, program: &str) {
    let path = bench.path_of(program);
    let [file, library] = [1, 2].map(|up| path.rsplit('/').nth(up).unwrap_or_default());
    let of_table = json!({ "schema": "", "table": table });
    let tools = [
        ("search_columns search_tables", json!({ "pattern": "date" })),
        ("get_all_tables_for_schema get_triggers_for_schema get_routines_for_schema", json!({ "schema": library })),
        ("get_schemas_for_table", json!({ "table": table })),
        ("get_all_columns_for_table get_systemnames_for_table get_information_about_table", of_table.clone()),
        ("get_dependent_objects get_index_advice get_triggers_for_table", of_table),
        ("get_view_definition", json!({ "schema": "", "view": table })),
        ("get_routine_info", json!({ "schema": "", "name": program })),
        ("search_objects", json!({ "library": library })),
        ("get_object_description find_references", json!({ "library": library, "name": program })),
        ("get_binding_directory_entries", json!({ "library": library, "directory": program })),
        ("search_procedures", json!({ "pattern": "get" })),
        ("list_source_members", json!({ "library": library, "file": file })),
        ("search_source_on_ibmi", json!({ "library": library, "file": file, "text": table })),
    ];
    for (names, arguments) in tools {
        names.split(' ').for_each(|tool| bench.query(&[], tool, arguments.clone()));
    }
}

fn edit(bench: &Bench, name: &str) {
    bench.after_edit(name, &["refs", name, "--direction", "from"], 3.0);
}

/// Maps tables that are written, until there are 50 guides.
fn guides(bench: &Bench, program: &str) {
    let references = bench.json(&["refs"]);
    let written = references.iter().filter(|one| one["kind"] == "insert").filter_map(|one| one["to"].as_str());
    let count = || bench.json(&["guide"]).len();
    for table in BTreeSet::from_iter(written).into_iter().take_while(|_| count() < 50) {
        bench.time(&["map", table]);
    }
    settle();
    bench.row(&format!("check of {} guides, the first time", count()), 5.0, bench.time(&["check"]));
    bench.command(&["check"], 5.0);
    bench.after_edit(program, &["check"], 5.0);
}

fn notes(bench: &mut Bench, table: &str) {
    trees::add_notes(bench.tree, table);
    settle();
    bench.row("first answer with 10,000 new notes", NO_TARGET, bench.time(&["knowledge", "show", table]));
    knowledge(bench, table);
    bench.query(&["knowledge", "search", "archived"], "search_knowledge", json!({ "pattern": "archived" }));
    let note = json!({ "info_type": "DESCRIPTION", "table_name": table, "knowledge_text": "Kept" });
    bench.query(&["knowledge", "save", "--on", table, "--type", "description", "Kept"], "save_knowledge", note);
}

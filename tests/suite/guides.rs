//! The guides that need no model, on the sample and on source that tries to be markup.

use std::fs;

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::Value;

use crate::tree::Tree;

/// Each concept of the sample, with the surprises planted in it.
const CONCEPTS: [(&str, &[&str]); 4] = [
    (
        "rental contracts",
        &[
            "is labelled \"Contract inquiry\", but RA200R updates RACTHP",
            "is labelled \"Overdue returns (RA190R)\" but runs RA195R",
            "RACTHT1, a trigger on RACTHP, inserts into RACSLT",
            "nothing writes SYDEPP",
            "nothing runs RA190R",
        ],
    ),
    ("invoices", &[]),
    ("fleet units", &[]),
    ("payments", &[]),
];

const LINE_LIMIT: usize = 170;

/// The guide and its ledger.
fn mapped(tree: &Tree, concept: &str) -> (String, String) {
    let result = tree.run(&["map", concept, "--json"]).json().remove(0);
    assert_eq!(result["refuted"], 0, "{concept}");
    let read = |key: &str| fs::read_to_string(tree.path().join(result[key].as_str().unwrap())).unwrap();
    (read("guide"), read("ledger"))
}

fn links(guide: &str) -> Vec<String> {
    let address =
        |event| if let Event::Start(Tag::Link { dest_url, .. }) = event { Some(dest_url.to_string()) } else { None };
    Parser::new_ext(guide, Options::ENABLE_TABLES).filter_map(address).collect()
}

#[test]
fn sample_guides_are_short_stable_and_hold_their_surprises() {
    let (tree, twin) = (Tree::sample(), Tree::sample());
    for (concept, surprises) in CONCEPTS {
        let (guide, ledger) = mapped(&tree, concept);
        assert!(guide.lines().count() <= LINE_LIMIT, "{guide}");
        let opening = guide.split("## From question to files").next().unwrap();
        surprises.iter().for_each(|surprise| assert!(opening.contains(surprise), "{surprise}\n{opening}"));
        assert_eq!((guide, ledger), mapped(&twin, concept));
    }
}

#[test]
fn every_link_opens_the_lines_that_the_ledger_quotes() {
    let tree = Tree::sample();
    for (concept, _) in CONCEPTS {
        let (guide, ledger) = mapped(&tree, concept);
        let ledger: Value = serde_yaml::from_str(&ledger).unwrap();
        let claims = ledger["claims"].as_array().unwrap();
        let quotes: Vec<&Value> = claims.iter().filter_map(|claim| claim["evidence"].as_array()).flatten().collect();
        let cited: Vec<String> = links(&guide).into_iter().filter(|link| link.contains("#L")).collect();
        assert!(!cited.is_empty());
        for link in cited {
            let (path, lines) = link.trim_start_matches("../").split_once("#L").unwrap();
            let at = format!("{path}:{}", lines.replace('L', ""));
            let quote = quotes.iter().find(|quote| quote["at"] == at).unwrap_or_else(|| panic!("{at} is not quoted"));
            let first: usize = lines.split('-').next().unwrap().parse().unwrap();
            let text = fs::read_to_string(tree.path().join(path)).unwrap();
            let words: Vec<&str> = text.lines().skip(first - 1).flat_map(str::split_whitespace).collect();
            assert!(words.join(" ").starts_with(quote["quote"].as_str().unwrap()), "{at}: {quote}");
        }
    }
}

fn parcels(label: &str, writers: usize) -> Tree {
    let tree = Tree::of(&format!(
        "//- QSQLSRC/PARCEL.SQL\nCREATE TABLE PARCEL (ID INT);\nLABEL ON TABLE PARCEL IS '{label}';\n\
         //- QMNUSRC/MAIN.MENUSRC\n:PNLGRP.\n:PANEL NAME=MAIN.Main\n:MENU.\n\
         :MENUI OPTION=1 ACTION='CMD CALL PGM(PUT0)'.{label}\n:EMENU.\n:EPANEL.\n:EPNLGRP."
    ));
    for number in 0..writers {
        tree.write(&format!("QRPGLESRC/PUT{number}.SQLRPGLE"), "**FREE\nexec sql insert into parcel values (1);\n");
    }
    tree
}

#[test]
fn markup_in_source_stays_text() {
    let label = "Parcels <b>x</b> [a](b) *c* | `d` \"] --> e";
    let (guide, _) = mapped(&parcels(label, 1), "parcels");
    let mut text = String::new();
    for event in Parser::new_ext(&guide, Options::ENABLE_TABLES) {
        match event {
            Event::Text(words) => text += &words,
            Event::InlineHtml(_) | Event::Code(_) | Event::Start(Tag::Emphasis) => panic!("{event:?} in {guide}"),
            _ => {}
        }
    }
    assert!(text.contains(label), "{guide}");
    assert!(!links(&guide).contains(&"b".to_string()));
    assert!(!guide.split_once("```mermaid").unwrap().1.contains("\"] --> e"));
}

#[test]
fn a_long_list_of_writers_is_cut_and_says_so() {
    let (guide, _) = mapped(&parcels("Parcels", 200), "parcels");
    assert!(
        guide.contains("more than 8 programs write PARCEL, so the list is cut: \"fieldguide refs PARCEL\""),
        "{guide}"
    );
    assert!(guide.lines().count() <= LINE_LIMIT, "{guide}");
}

#[test]
fn a_concept_that_matches_nothing_gets_the_nearest_words_and_no_guide() {
    let tree = Tree::sample();
    let run = tree.run(&["map", "contrakts"]);
    assert_eq!(run.code, 1);
    assert!((run.out + &run.err).contains("contracts"));
    assert!(!tree.path().join("guides/contrakts.md").exists());
}

/// The part of a guide under one heading.
fn section<'a>(guide: &'a str, heading: &str) -> &'a str {
    guide.split("\n## ").find(|section| section.starts_with(heading)).unwrap_or_default()
}

fn add_program(tree: &Tree, name: &str, body: &str) {
    tree.write(&format!("QRPGLESRC/{name}.SQLRPGLE"), format!("**FREE\n{body}\n"));
}

#[test]
fn every_setter_comes_before_a_second_source_and_a_cut_is_told() {
    let tree = Tree::of(
        "//- QSQLSRC/PARCEL.SQL\nCREATE TABLE PARCEL (WEIGHT INT);\n\
         //- QSQLSRC/SCALE.SQL\nCREATE TABLE SCALE (GROSS INT, TARE INT, EXTRA INT);",
    );
    let setting = |value: &str| {
        format!(
            "dcl-s g int(10);\ndcl-s t int(10);\ndcl-s w int(10);\n\
             exec sql select gross, tare into :g, :t from scale;\nw = {value};\nexec sql update parcel set weight = :w;"
        )
    };
    add_program(&tree, "PUT1", &setting("g - t"));
    add_program(&tree, "PUT2", &setting("g"));
    let (guide, _) = mapped(&tree, "parcels");
    let told = section(&guide, "Where the data comes from");
    assert!(told.contains("only take part") && told.contains("PUT2 sets it from SCALE.GROSS"), "{guide}");
    assert!(!told.contains("cut"), "{guide}");

    add_program(&tree, "PUT3", &setting("7"));
    let (guide, _) = mapped(&tree, "parcels");
    let told = section(&guide, "Where the data comes from");
    (1..=3).for_each(|number| assert!(told.contains(&format!("PUT{number} sets it")), "{guide}"));
    assert!(told.contains("(cut: for the rest, run \"fieldguide show PARCEL.WEIGHT\")"), "{guide}");
}

#[test]
fn a_program_that_nothing_runs_is_a_surprise_only_if_most_are_started() {
    let tree = parcels("Parcels", 3);
    assert!(!mapped(&tree, "parcels").0.contains("nothing runs"));
    tree.write("QCLSRC/NIGHT.CLLE", "PGM\nCALL PUT1\nCALL OTHER\nENDPGM\n");
    assert!(section(&mapped(&tree, "parcels").0, "What the names hide").contains("nothing runs PUT2"));
}

#[test]
fn unused_prototypes_take_one_bullet() {
    let tree = parcels("Parcels", 0);
    let prototypes: String = (0..7).map(|number| format!("dcl-pr idle{number} extpgm;\nend-pr;\n")).collect();
    add_program(&tree, "PUT0", &format!("{prototypes}exec sql insert into parcel values (1);"));
    let (guide, _) = mapped(&tree, "parcels");
    assert_eq!(guide.lines().filter(|line| line.contains("never uses the prototype")).count(), 1, "{guide}");
}

#[test]
fn unknown_tells_the_concepts_own_blind_spots_before_the_rest() {
    let tree = parcels("Parcels", 0);
    let dynamic = "dcl-pi *n;\ntext char(80);\nend-pi;\nexec sql execute immediate :text;";
    for name in ["PUT0", "PUT1"] {
        add_program(&tree, name, &format!("{dynamic}\nexec sql insert into parcel values (1);"));
    }
    ["AWAY1", "AWAY2", "AWAY3"].into_iter().for_each(|name| add_program(&tree, name, dynamic));
    let (guide, _) = mapped(&tree, "parcels");
    let unknown = section(&guide, "Unknown");
    assert!(unknown.contains("- In PUT0 (QRPGLESRC/PUT0.SQLRPGLE), PUT1 (QRPGLESRC/PUT1.SQLRPGLE): "), "{guide}");
    let (own, rest) = unknown.split_once("Elsewhere in the tree: ").unwrap();
    assert!(!own.contains("AWAY") && rest.contains("AWAY1, AWAY2, AWAY3") && !rest.contains("PUT"), "{guide}");
}

#[test]
fn a_table_with_no_known_writer_shows_the_unread_line_that_names_it() {
    let tree = parcels("Parcels", 0);
    tree.write("QCSRC/SORTER.C", "int main() {\n  file = _Ropen(\"PARCEL\", \"rr+\");\n}\n");
    let (guide, _) = mapped(&tree, "parcels");
    assert!(links(section(&guide, "Unknown")).contains(&"../QCSRC/SORTER.C#L2".to_string()), "{guide}");
}

#[test]
fn a_script_loads_data_and_is_not_the_table_of_its_name() {
    let rows: String = (0..8)
        .map(|number| format!("INSERT INTO PARCEL VALUES ('Town {number}', '{}');\n", ["Y", "N"][number % 2]))
        .collect();
    let tree = Tree::of(&format!(
        "//- QSQLSRC/PARCEL.SQL\nCREATE TABLE PARCEL (TOWN CHAR(9), SENT CHAR(1));\n{rows}\
         //- QRPGLESRC/TIDY.SQLRPGLE\n**FREE\nexec sql delete from parcel where sent = 'Y';"
    ));
    let (guide, _) = mapped(&tree, "parcels");
    let values = section(&guide, "Coded values");
    assert!(values.contains("PARCEL.SENT") && values.contains("'N' in") && !values.contains("Town"), "{guide}");
    assert!(guide.contains("n0[\"PARCEL\"] -->|\"writes\"| n1[\"table PARCEL\"]"), "{guide}");
}

#[test]
fn a_concept_with_no_table_is_written_from_its_programs() {
    let tree = parcels("Parcels", 0);
    let header = "// Name: XR1\n// Purpose....: Customs declaration export";
    add_program(&tree, "XR1", &format!("{header}\nexec sql delete from outbox;"));
    let (guide, _) = mapped(&tree, "customs declarations");
    assert!(section(&guide, "Features").contains("XR1 [deletes from OUTBOX]"), "{guide}");
}

#[test]
fn a_screen_with_no_source_is_not_one_of_the_tables() {
    let tree = parcels("Parcels", 0);
    add_program(&tree, "PUT0", "dcl-f panel workstn;\nexfmt ask;\nexec sql insert into parcel values (1);");
    let (guide, _) = mapped(&tree, "parcels");
    assert!(guide.contains("displays PANEL") && !guide.contains("writes PANEL"), "{guide}");
}

#[test]
fn a_logical_file_with_select_rules_keeps_only_its_own_rows_unique() {
    let (guide, _) = mapped(&Tree::sample(), "rental contracts");
    assert!(guide.contains("RACTLL1 keeps CLUNIT unique among the rows that it selects from RACTLP"), "{guide}");
}

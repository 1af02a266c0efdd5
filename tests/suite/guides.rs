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

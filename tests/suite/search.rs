//! `find` and `trace` against the sample's keys, with guides, and after the index is updated.

use std::collections::BTreeSet;
use std::fs;

use crate::tree::{Tree, repository};

fn key(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(repository("tests/keys").join(name)).unwrap();
    text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').map(Into::into).collect()).collect()
}

#[test]
fn a_right_file_is_among_the_first_three_for_most_questions() {
    let (tree, questions) = (Tree::sample(), key("questions.tsv"));
    let is_missed = |row: &&Vec<String>| {
        let hits = tree.run(&["find", "--json", &row[0]]).json();
        assert!(hits.len() <= 3);
        !hits.iter().any(|hit| row[1].split(',').any(|path| hit["path"] == path))
    };
    let missed: Vec<_> = questions.iter().filter(is_missed).collect();
    assert!(missed.len() * 100 <= questions.len() * 15, "{missed:#?}");
}

#[test]
fn concepts_hold_their_core_and_few_strangers() {
    let tree = Tree::sample();
    let (mut wanted, mut unwanted, mut missed, mut let_in) = (0, 0, Vec::new(), Vec::new());
    for row in key("concepts.tsv") {
        let traced = tree.run(&["trace", "--json", &row[0]]).json();
        let core: BTreeSet<&str> =
            traced.iter().filter(|one| one["role"] == "core").map(|one| one["name"].as_str().unwrap()).collect();
        wanted += row[1].split(',').count();
        unwanted += row[2].split(',').count();
        missed.extend(row[1].split(',').filter(|name| !core.contains(name)).map(String::from));
        let_in.extend(row[2].split(',').filter(|name| core.contains(name)).map(String::from));
    }
    assert!(missed.len() * 10 <= wanted, "{missed:?}");
    assert!(let_in.len() * 20 <= unwanted, "{let_in:?}");
}

#[test]
fn a_guide_is_given_only_with_the_questions_that_it_covers() {
    let tree = Tree::sample();
    assert_eq!(tree.run(&["map", "rental contracts"]).code, 0);
    let covered = tree.run(&["find", "--json", "Where is a hire agreement closed?"]).json();
    assert_eq!(covered[0]["guide"], "guides/rental-contracts.md");
    assert!(covered.iter().all(|hit| hit["path"].as_str().unwrap().starts_with('Q')), "{covered:?}");
    assert!(tree.run(&["find", "--json", "Where is depreciation calculated?"]).json()[0]["guide"].is_null());
}

#[test]
fn an_updated_index_answers_as_a_fresh_one_does() {
    // More tables tie than a search reads, and those that sort first are indexed last.
    let table =
        "     A          R REC                       TEXT('Parcel labels')\n     A            CODE           5A\n";
    let write = |tree: &Tree, numbers: std::ops::Range<u32>| {
        numbers.for_each(|number| tree.write(&format!("QDDSSRC/T{number}.PF"), table));
    };
    let (updated, fresh) = (Tree::empty(), Tree::empty());
    write(&updated, 110..200);
    assert_eq!(updated.run(&["index"]).code, 0);
    write(&updated, 100..110);
    write(&fresh, 100..200);
    for command in ["find", "trace"] {
        let answer = fresh.run(&[command, "parcels"]).out;
        assert!(answer.contains("T100.PF"), "{answer}");
        assert_eq!(updated.run(&[command, "parcels"]).out, answer);
    }
}

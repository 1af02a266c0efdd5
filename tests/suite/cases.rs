//! Runs every file in `tests/cases`: a few tiny members, then commands and what they must print.
//!
//! ```text
//! What the case shows.
//! //- QRPGLESRC/A.RPGLE
//! (source)
//! === refs A
//! (exactly what it prints)
//! === verify
//! confirmed A updates T
//! ```
//!
//! `CASE=part-of-a-path cargo test cases` runs only some.

use rayon::prelude::*;

use crate::tree::{Tree, files_in, repository};

#[test]
fn every_case_prints_what_it_should() {
    let (folder, wanted) = (repository("tests/cases"), std::env::var("CASE").unwrap_or_default());
    let paths: Vec<String> = files_in(&folder).into_iter().filter(|path| path.contains(&wanted)).collect();
    assert!(!paths.is_empty());
    let check = |path: &String| failures(path, &std::fs::read_to_string(folder.join(path)).unwrap());
    let failed: Vec<String> = paths.par_iter().flat_map(check).collect();
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

fn failures(path: &str, case: &str) -> Vec<String> {
    let case = case.replace("\r\n", "\n");
    let sections: Vec<&str> = case.split("\n=== ").collect();
    assert!(sections.len() > 1, "{path} runs no command");
    let (tree, mut failed) = (Tree::of(sections[0]), Vec::new());
    for section in &sections[1..] {
        let (command, expected) = section.split_once('\n').unwrap_or((section, ""));
        if command == "verify" {
            failed.extend(wrong_verdicts(&tree, expected).into_iter().map(|wrong| format!("{path}: {wrong}")));
            continue;
        }
        let run = tree.run(&command.split(' ').collect::<Vec<_>>());
        let printed = run.out + &run.err;
        if printed.trim_end() != expected.trim_end() {
            failed.push(format!("{path}: {command}\n--- expected\n{}\n--- printed\n{printed}", expected.trim_end()));
        }
    }
    failed
}

/// Each line is a verdict and then a sentence; `#` starts a comment.
pub fn wrong_verdicts(tree: &Tree, key: &str) -> Vec<String> {
    let lines = key.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let (verdicts, sentences): (Vec<&str>, Vec<&str>) = lines.map(|line| line.split_once([' ', '\t']).unwrap()).unzip();
    assert!(!sentences.is_empty());
    let wrong =
        verdicts.into_iter().zip(tree.verdicts(&sentences)).filter(|(verdict, answer)| answer["verdict"] != *verdict);
    wrong.map(|(verdict, answer)| format!("should be {verdict}: {answer}")).collect()
}

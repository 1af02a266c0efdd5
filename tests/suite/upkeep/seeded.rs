//! Two hundred seeded edits to the sample, ten at a time and each in a member of its own.
//! What is true afterwards is asked of `verify` on a copy that has no guides and no index.

use std::collections::{BTreeMap, BTreeSet};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::*;
use crate::tree::files_in;

const SEED: u64 = 1;
const ROUNDS: usize = 10;
const EDITS: usize = 10;
const CONCEPTS: [&str; 3] = ["rental contracts", "invoices", "maintenance"];

/// A confirmed claim, and the first line that it cites.
struct Stated {
    guide: String,
    claim: String,
    path: String,
    line: usize,
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 += 1;
        xxh3_64_with_seed(&self.0.to_le_bytes(), SEED) as usize % limit
    }

    fn pick<'a, T>(&mut self, from: &'a [T]) -> &'a T {
        &from[self.below(from.len())]
    }
}

#[test]
fn no_shift_survives_fix_as_an_alarm() {
    let (tree, mut dice, mut shifting) = (sample(), Dice(0), 0);
    for _ in 0..ROUNDS {
        let (claims, before, mut edited) = (stated(&tree), guides(&tree), BTreeSet::new());
        while edited.len() < EDITS {
            let cited = dice.pick(&claims);
            // A listing has no comments.
            if !cited.path.ends_with(".csv") && edited.insert(&cited.path) {
                shift(&tree, cited, &mut dice);
            }
        }
        assert_eq!(findings(&tree, &["--fix"]), [Value::Null; 0], "{edited:?}");
        // The same words, and links that lead to the same code.
        assert_eq!(guides(&tree), before, "{edited:?}");
        let moved = claims.iter().zip(stated(&tree)).filter(|(was, now)| was.line != now.line);
        shifting += moved.map(|(was, _)| &was.path).collect::<BTreeSet<_>>().len();
    }
    assert_current(&tree);
    assert!(shifting >= 80, "{shifting} edits moved a citation");
}

#[test]
fn every_edit_that_falsifies_a_claim_is_caught() {
    let (tree, mut dice, mut falsifying) = (sample(), Dice(0), BTreeMap::<&str, usize>::new());
    let claims = stated(&tree);
    let source: Vec<String> = files_in(tree.path()).into_iter().filter(|path| !path.starts_with("guides/")).collect();
    let original: Vec<String> = source.iter().map(|path| read(&tree, path)).collect();
    for _ in 0..ROUNDS {
        let mut edits = BTreeMap::new();
        while edits.len() < EDITS {
            let cited = dice.pick(&claims);
            if !edits.contains_key(&cited.path) {
                edits.extend(change(&tree, cited, edits.len(), &mut dice));
            }
        }
        let copy = Tree::empty();
        source.iter().chain(edits.keys()).for_each(|path| copy.write(path, read(&tree, path)));
        let verdicts = copy.verdicts(&claims.iter().map(|stated| &*stated.claim).collect::<Vec<_>>());
        let lapsed: Vec<_> = claims.iter().zip(&verdicts).filter(|(_, now)| now["verdict"] != "confirmed").collect();
        let kind = |now: &Value| if now["verdict"] == "refuted" { "false" } else { "unconfirmed" };
        let expected: BTreeSet<_> = lapsed.iter().map(|(was, now)| [&was.guide, &was.claim, kind(now)]).collect();

        let found = findings(&tree, &[]);
        let reported = found.iter().map(|one| ["guide", "claim", "kind"].map(|field| text(one, field)));
        let (new, others): (BTreeSet<_>, BTreeSet<_>) =
            reported.filter(|[.., kind]| *kind != "moved").partition(|[.., kind]| *kind == "new_program");
        assert_eq!(others, expected, "{edits:?}");
        for (path, sort) in &edits {
            let is_cause =
                |(was, now): &(&Stated, &Value)| was.path == *path || now["evidence"].to_string().contains(path);
            *falsifying.entry(sort).or_default() += usize::from(lapsed.iter().any(is_cause));
            if !source.contains(path) {
                assert!(new.iter().any(|[_, name, _]| path.starts_with(name)), "{path}: {new:?}");
                fs::remove_file(tree.path().join(path)).unwrap();
            }
        }
        source
            .iter()
            .zip(&original)
            .filter(|(path, _)| edits.contains_key(*path))
            .for_each(|(path, text)| tree.write(path, text));
    }
    assert_current(&tree);
    println!("{falsifying:?}");
    assert!(falsifying.len() == 4 && falsifying.values().all(|count| *count >= 3), "{falsifying:?}");
    assert!(falsifying.values().sum::<usize>() >= 70, "{falsifying:?}");
}

fn sample() -> Tree {
    let tree = Tree::sample();
    CONCEPTS.iter().for_each(|concept| assert_eq!(tree.run(&["map", concept]).code, 0));
    tree
}

fn guide_path(concept: &str) -> String {
    format!("guides/{}.md", concept.replace(' ', "-"))
}

fn stated(tree: &Tree) -> Vec<Stated> {
    let mut all = Vec::new();
    for guide in CONCEPTS.map(guide_path) {
        let ledger: Value = serde_yaml::from_str(&read(tree, &guide.replace(".md", ".claims.yaml"))).unwrap();
        for entry in ledger["claims"].as_array().unwrap().iter().filter(|entry| entry["verdict"] == "confirmed") {
            let (path, lines) = text(&entry["evidence"][0], "at").split_once(':').unwrap();
            let line = lines.split('-').next().unwrap().parse().unwrap();
            all.push(Stated { guide: guide.clone(), claim: text(entry, "claim").into(), path: path.into(), line });
        }
    }
    all
}

/// The guides' lines, with the text of the first and last line of each citation in place of its numbers.
fn guides(tree: &Tree) -> Vec<String> {
    let resolved = |piece: &str| {
        let Some((before, (path, lines))) =
            piece.rsplit_once("](../").and_then(|(before, target)| Some((before, target.split_once("#L")?)))
        else {
            return piece.to_string();
        };
        let source = read(tree, path);
        let code = |number: &str| source.lines().nth(number.parse::<usize>().unwrap() - 1).unwrap();
        let label = before.strip_suffix(&format!(":{}", lines.replace('L', ""))).unwrap_or(before);
        // A claim about a member as a whole cites its first line, whatever that is.
        format!("{label}]({path} {:?}", if lines == "1" { Vec::new() } else { lines.split("-L").map(code).collect() })
    };
    let texts = CONCEPTS.map(|concept| read(tree, &guide_path(concept)));
    texts.iter().flat_map(|text| text.split(')')).map(resolved).collect()
}

fn with_lines(tree: &Tree, path: &str, edit: impl FnOnce(&mut Vec<String>)) {
    let mut lines: Vec<String> = read(tree, path).lines().map(String::from).collect();
    edit(&mut lines);
    tree.write(path, lines.join("\n") + "\n");
}

/// Inserts or deletes blank lines and comments above a cited line.
fn shift(tree: &Tree, cited: &Stated, dice: &mut Dice) {
    with_lines(tree, &cited.path, |lines| {
        let comment = match cited.path.split('/').next().unwrap() {
            _ if lines[0].to_uppercase().starts_with("**FREE") => "// write RACTHR;",
            "QCLSRC" | "QCMDSRC" | "QSQLSRC" | "QSRVSRC" => "/* CALL RA190R */",
            "QMNUSRC" => "",
            _ => "      * UPDATE RACTHR",
        };
        // The first line may say what the member is.
        let above = 1..cited.line.max(2);
        let is_idle =
            |&index: &usize| index + 1 < cited.line && ["", "*", comment.trim()].contains(&lines[index].trim());
        let idle: Vec<usize> = above.clone().filter(is_idle).collect();
        let mut at = above.start + dice.below(above.len());
        while lines[at - 1].trim_end().ends_with(['+', '-']) {
            at += 1;
        }
        match dice.below(3) {
            0 if !idle.is_empty() => drop(lines.remove(*dice.pick(&idle))),
            sort => drop(lines.splice(at..at, vec![if sort == 1 { "" } else { comment }.into(); 1 + dice.below(20)])),
        }
    });
}

/// Edits what a claim rests on, if the sort of edit that comes up fits it. Returns the path and that sort.
fn change(tree: &Tree, cited: &Stated, number: usize, dice: &mut Dice) -> Option<(String, &'static str)> {
    let words: Vec<&str> = cited.claim.split(' ').collect();
    let (last, code) = (words[words.len() - 1], read(tree, &cited.path).lines().nth(cited.line - 1)?.to_string());
    let is_deed = ["inserts", "updates", "deletes", "calls", "submits", "sets"].contains(&words[1]);
    let (sort, new) = match dice.below(8) {
        _ if words[0] == "only" && words[words.len() - 2].starts_with("write") => {
            let path = format!("NEW{number}.SQLRPGLE");
            tree.write(&path, format!("**FREE\nexec sql delete from {last};\n"));
            return Some((path, "a new writer"));
        }
        0 if is_deed => ("a statement removed", String::new()),
        1..5 if is_deed && last.len() == 6 && code.contains(last) => ("another target", code.replace(last, "SY800R")),
        5..8 if is_deed && last.len() == 3 && code.contains(last) => ("another value", code.replace(last, "'Z'")),
        _ => return None,
    };
    with_lines(tree, &cited.path, |lines| lines[cited.line - 1] = new);
    Some((cited.path.clone(), sort))
}

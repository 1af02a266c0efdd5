//! What must hold for any input. Seeds are fixed; `PROPTEST_RNG_SEED` and `PROPTEST_CASES` search further.

use std::fs;
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, contextualize_config};

use crate::tree::{Tree, files_in, repository};

/// One for each language, and one that leaves it to the content.
const SUFFIXES: &[&str] = &[
    "SQLRPGLE", "RPGLEINC", "RPG", "RPG36", "CBLLE", "CLLE", "DTAARA", "CMD", "BND", "MNUCMD", "MENU", "OCL", "PF",
    "LF", "DSPF", "PRTF", "DDS", "SQL", "CSV", "MK", "TXT",
];

/// Far beyond what any run takes: it only turns a hang into a failure.
const HANG: Duration = Duration::from_secs(120);

/// Each member's path and text.
static SAMPLE: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let folder = repository("tests/sample");
    files_in(&folder).into_iter().map(|path| (path.clone(), fs::read_to_string(folder.join(path)).unwrap())).collect()
});

fn config(cases: u32) -> ProptestConfig {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(400), None);
    contextualize_config(ProptestConfig {
        cases,
        rng_seed,
        failure_persistence,
        max_shrink_iters: 0,
        ..Default::default()
    })
}

/// Replaces a run of characters with noise, with a piece of a sample member, or with many copies of that.
#[derive(Clone, Debug)]
struct Splice {
    at: Index,
    length: usize,
    text: String,
}

impl Splice {
    fn any() -> impl Strategy<Value = Splice> {
        let piece = |longest: usize| {
            (any::<Index>(), any::<Index>(), 1..longest).prop_map(|(member, at, length)| {
                let text = &member.get(&SAMPLE).1;
                text.chars().skip(at.index(text.len())).take(length).collect::<String>()
            })
        };
        let marks =
            ["", "\n", "'", "\"", "(", ")", ";", ":", ".", "+\n", "/*", "é", "漢", "99999999999999999999", "-1"];
        let repeated = prop_oneof![piece(30), select(marks.to_vec()).prop_map(String::from)];
        let text = prop_oneof![
            4 => select(marks.to_vec()).prop_map(String::from),
            3 => piece(300),
            1 => (repeated, 1..300usize).prop_map(|(text, times)| text.repeat(times)),
            1 => "\\PC{0,12}",
        ];
        (any::<Index>(), prop_oneof![0..3usize, 0..120usize], text).prop_map(|(at, length, text)| Splice {
            at,
            length,
            text,
        })
    }

    fn apply(text: &str, splices: &[Splice]) -> String {
        splices.iter().fold(text.into(), |mut text, splice| {
            let start = text.floor_char_boundary(splice.at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + splice.length), &splice.text);
            text
        })
    }
}

/// A suffix and a text: a spoilt sample member in its own language or another, or noise.
fn broken_member() -> impl Strategy<Value = (String, String)> {
    let spoilt = || {
        (any::<Index>(), vec(Splice::any(), 1..8)).prop_map(|(member, splices)| {
            let (path, text) = member.get(&SAMPLE);
            (path.rsplit('.').next().unwrap().to_string(), Splice::apply(text, &splices))
        })
    };
    let text = prop_oneof![spoilt().prop_map(|(_, text)| text), "(?s).{0,200}", "(     [ACDFIOP][ -~]{0,80}\n){0,8}"];
    prop_oneof![spoilt(), (select(SUFFIXES).prop_map(String::from), text)]
}

#[derive(Clone, Debug)]
enum Change {
    Edit(Vec<Splice>),
    DropLine(Index),
    /// To a name that a member of the sample has, so that others come to refer to it.
    Rename(Index),
    CopyInto(&'static str),
    Delete,
}

impl Change {
    fn any() -> impl Strategy<Value = Change> {
        prop_oneof![
            vec(Splice::any(), 1..3).prop_map(Change::Edit),
            any::<Index>().prop_map(Change::DropLine),
            any::<Index>().prop_map(Change::Rename),
            select(vec!["HIRELIB", "TESTLIB", "OLD/HIRELIB"]).prop_map(Change::CopyInto),
            Just(Change::Delete),
        ]
    }

    fn apply(&self, tree: &Tree, path: &str) {
        let text = fs::read_to_string(tree.path().join(path)).unwrap();
        if matches!(self, Change::Rename(_) | Change::Delete) {
            fs::remove_file(tree.path().join(path)).unwrap();
        }
        match self {
            Change::Edit(splices) => tree.write(path, Splice::apply(&text, splices)),
            Change::DropLine(line) => {
                let mut lines: Vec<&str> = text.split('\n').collect();
                lines.remove(line.index(lines.len()));
                tree.write(path, lines.join("\n"));
            }
            Change::Rename(like) => tree.write(&path.replace(stem(path), stem(&like.get(&SAMPLE).0)), text),
            Change::CopyInto(library) => tree.write(&format!("{library}/{path}"), text),
            Change::Delete => {}
        }
    }
}

fn stem(path: &str) -> &str {
    path.rsplit(['/', '.']).nth(1).unwrap()
}

fn answers(tree: &Tree, changed: &str) -> Vec<String> {
    let key = fs::read_to_string(repository("tests/keys/facts.tsv")).unwrap();
    let facts: Vec<&str> = key.lines().filter_map(|line| Some(line.split_once('\t')?.1)).collect();
    let commands: [&[&str]; 7] = [
        &["refs", "--json"],
        &["verify"],
        &["show", changed],
        &["show", "RACTLP.CLRATE"],
        &["impact", changed],
        &["impact", "RAREFP.RATE"],
        &["trace", "rental contracts"],
    ];
    let runs = commands.map(|command| tree.pipe(command, &facts.join("\n")));
    runs.iter().for_each(|run| assert!(matches!(run.code, 0 | 1), "{run:?}"));
    runs.iter().flat_map(|run| run.out.lines().chain(run.err.lines())).map(String::from).collect()
}

proptest! {
    #![proptest_config(config(3))]

    /// Broken members sit beside the sample, so that the linker finds what they name.
    #[test]
    fn no_member_makes_indexing_panic_or_hang(members in vec(broken_member(), 500)) {
        let tree = Tree::sample();
        for (number, (suffix, text)) in members.iter().enumerate() {
            let path = match suffix.to_uppercase().as_str() {
                "MK" => format!("M{number}/Rules.mk"),
                "CSV" => format!("catalog/M{number}.csv"),
                _ => format!("QSRC/M{number}.{suffix}"),
            };
            tree.write(&path, text);
        }
        for command in [&["index"][..], &["refs"], &["show", "RACTHP"], &["impact", "RAREFP.RATE"]] {
            let mut child = tree.command(command).stdout(Stdio::null()).spawn().unwrap();
            let tick = Duration::from_millis(10);
            let mut waits = (0..HANG.div_duration_f32(tick) as u32).map(|_| std::thread::sleep(tick));
            let status = waits.find_map(|()| child.try_wait().unwrap());
            child.kill().unwrap();
            child.wait().unwrap();
            if !matches!(status.and_then(|status| status.code()), Some(0 | 1)) {
                let kept = std::mem::ManuallyDrop::new(tree);
                panic!("{command:?} ended with {status:?} in {}", kept.path().display());
            }
        }
    }

    #[test]
    fn an_index_brought_up_to_date_equals_a_fresh_one(rounds in vec(vec((any::<Index>(), Change::any()), 1..6), 4)) {
        let tree = Tree::sample();
        tree.run(&["index"]);
        for changes in rounds {
            let mut changed = String::new();
            for (member, change) in changes {
                changed = member.get(&files_in(tree.path())).clone();
                change.apply(&tree, &changed);
                tree.run(&["index"]);
            }
            let fresh = Tree::empty();
            files_in(tree.path()).iter().for_each(|path| fresh.write(path, fs::read(tree.path().join(path)).unwrap()));
            let (updated, fresh) = (answers(&tree, stem(&changed)), answers(&fresh, stem(&changed)));
            prop_assert_eq!(updated.iter().zip(&fresh).find(|(one, other)| one != other), None);
            prop_assert_eq!(updated.len(), fresh.len());
        }
    }
}

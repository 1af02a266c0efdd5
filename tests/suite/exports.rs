//! The sample, saved in each way that exports come, gives the references of the clean one.

use std::fs;

use serde_json::Value;

use crate::tree::{Tree, files_in, repository};

/// Every reference, with its paths as they are in the clean sample. Labels keep their source's letter case.
fn references(tree: &Tree, renamed: &[(String, String)]) -> Vec<String> {
    let restore = |one: &Value| {
        let text = renamed.iter().fold(one.to_string(), |text, (new, old)| text.replace(new, old));
        let mut one: Value = serde_json::from_str(&text).unwrap();
        if let Some(Value::String(label)) = one.get_mut("label") {
            *label = label.to_lowercase();
        }
        one.to_string()
    };
    let mut all: Vec<String> = tree.run(&["refs", "--json"]).json().iter().map(restore).collect();
    all.sort();
    all
}

/// Listings keep their place and bytes.
fn assert_same(rename: fn(&str) -> String, rewrite: fn(&str) -> Vec<u8>) {
    let (sample, tree, mut renamed) = (repository("tests/sample"), Tree::empty(), Vec::new());
    for path in files_in(&sample) {
        let text = fs::read_to_string(sample.join(&path)).unwrap().replace("\r\n", "\n");
        if path.starts_with('Q') {
            tree.write(&rename(&path), rewrite(&text));
            renamed.push((rename(&path), path));
        } else {
            tree.write(&path, text);
        }
    }
    assert_like_sample(&tree, &renamed);
}

fn assert_like_sample(tree: &Tree, renamed: &[(String, String)]) {
    let (clean, found) = (references(&Tree::sample(), &[]), references(tree, renamed));
    assert!(clean.len() > 100);
    assert_eq!(found.iter().find(|one| !clean.contains(one)), clean.iter().find(|one| !found.contains(one)));
    assert_eq!(found.len(), clean.len());
}

fn rewritten(rewrite: fn(&str) -> Vec<u8>) {
    assert_same(str::to_owned, rewrite);
}

fn moved(rename: fn(&str) -> String) {
    assert_same(rename, |text| text.into());
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, line)| change(index + 1, line) + "\n").collect()
}

/// Puts `mark` in the first column of fixed-form lines, which a compiler ignores.
fn marked(text: &str, mark: char) -> String {
    let is_fixed = |line: &str| line.starts_with("     ") && line[5..].starts_with(['A', 'C', 'D', 'F']);
    let has_columns = !text.starts_with("**") && !text.contains("PGM ") && !text.contains(';');
    each_line(text, |_, line| if has_columns && is_fixed(line) { format!("{mark}{}", &line[1..]) } else { line.into() })
}

#[test]
fn a_mark_crlf_and_a_final_control_z() {
    rewritten(|text| format!("\u{feff}{}\u{1a}", text.replace('\n', "\r\n")).into());
}

#[test]
fn utf_16() {
    rewritten(|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect());
}

#[test]
fn windows_1252() {
    rewritten(|text| encoding_rs::WINDOWS_1252.encode(&marked(text, 'é')).0.into());
}

#[test]
fn colour_bytes() {
    rewritten(|text| marked(text, '\u{82}').into());
}

#[test]
fn sequence_numbers_and_padding() {
    rewritten(|text| each_line(text, |number, line| format!("{number:04}00991231{line:100}")).into());
}

#[test]
fn tabs() {
    rewritten(|text| text.replace("\n        ", "\n\t").into());
}

#[test]
fn lower_case_paths_with_spaces() {
    moved(|path| format!("old export/{}", path.to_lowercase()));
}

#[test]
fn members_typed_by_their_folder() {
    moved(|path| format!("{}.MBR", path.split('.').next().unwrap()));
    moved(|path| format!("{}.txt", path.split('.').next().unwrap()));
}

#[test]
fn lower_case_source() {
    rewritten(|text| text.to_lowercase().into());
}

#[test]
fn a_description_and_an_object_type_in_the_file_name() {
    moved(|path| path.replace('.', "-Kept_since_1998."));
    moved(|path| match path.split_once('.') {
        Some((member, suffix @ ("RPGLE" | "SQLRPGLE" | "CLLE" | "CBLLE"))) if !member.ends_with('S') => {
            format!("{member}-Daily work.PGM.{suffix}")
        }
        _ => path.into(),
    });
}

/// Other code pages show `$`, `#` and `@` as these. Listings name the same objects.
#[test]
fn national_characters_in_names() {
    let names =
        [("RACTH", "RÄCTH"), ("BLIN", "£LIN"), ("RA1", "§A1"), ("SY0", "ÆØ0"), ("BK1", "BÑ1"), ("FLEQ", "ÅLEQ")];
    let national = |text: &str| {
        let swap = |text: String, (plain, national): &(&str, &str)| {
            text.replace(plain, national).replace(&plain.to_lowercase(), &national.to_lowercase())
        };
        names.iter().fold(text.to_owned(), swap)
    };
    let (sample, tree) = (repository("tests/sample"), Tree::empty());
    for path in files_in(&sample) {
        tree.write(&national(&path), national(&fs::read_to_string(sample.join(&path)).unwrap()));
    }
    assert_like_sample(&tree, &names.map(|(plain, national)| (national.into(), plain.into())));
}

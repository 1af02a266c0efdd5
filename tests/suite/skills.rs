//! Every skill obeys the open format.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;

use crate::tree::repository;

/// The fields that every host knows.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FrontMatter {
    name: String,
    description: String,
    #[serde(rename = "license")]
    _license: Option<String>,
    compatibility: Option<String>,
    #[serde(rename = "metadata")]
    _metadata: Option<BTreeMap<String, String>>,
}

#[test]
fn every_skill_obeys_the_open_format() {
    let folders: Vec<_> = fs::read_dir(repository("skills")).unwrap().map(Result::unwrap).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        let text = fs::read_to_string(folder.path().join("SKILL.md")).unwrap().replace("\r\n", "\n");
        let (front, body) = text.strip_prefix("---\n").unwrap().split_once("\n---\n").unwrap();
        let FrontMatter { name, description, compatibility, .. } = serde_yaml::from_str(front).unwrap();
        let is_plain =
            |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
        assert!(folder.file_name() == *name && name.len() <= 64 && name.split('-').all(is_plain), "{name}");
        assert!((1..=1024).contains(&description.chars().count()), "{name}");
        assert!(compatibility.is_none_or(|needs| needs.chars().count() <= 500), "{name}");
        assert!((1..500).contains(&body.lines().count()) && body.len() <= 20_000, "{name}");
    }
}

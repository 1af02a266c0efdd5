//! `fieldguide.yaml`. It comes with the repository, so it can only describe the source:
//! it cannot name a command, a host or a path outside the workspace.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::domain::{Name, listed};
use crate::source::{FileKind, Tree, known_suffixes};
use crate::{guide, store};

pub const FILE: &str = "fieldguide.yaml";
pub const CATALOG: &str = "catalog";

#[derive(Debug)]
pub struct Settings {
    pub tree: Tree,
    /// The library list.
    pub libraries: Vec<Name>,
    /// Groups of words that mean the same, each with commas between them.
    pub vocabulary: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    source: Option<OneOrMore>,
    libraries: Option<OneOrMore>,
    extensions: Option<BTreeMap<String, String>>,
    encoding: Option<String>,
    vocabulary: Option<BTreeMap<String, OneOrMore>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a name or a list of names; put quotes around one that is a number")]
enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl Settings {
    pub fn read(root: &Path) -> Result<Settings> {
        let read = || {
            let text = guide::read(root, FILE)?.unwrap_or_default();
            guide::vet_yaml(FILE, &text)?;
            Settings::check(root, yaml(&text)?)
        };
        read().with_context(|| format!("cannot use {FILE}"))
    }

    fn check(root: &Path, written: Written) -> Result<Settings> {
        let mut folders =
            names(written.source).iter().map(|folder| folder_inside(root, folder)).collect::<Result<Vec<_>>>()?;
        folders.push(if folders.is_empty() { String::new() } else { CATALOG.into() });
        // A folder inside another would be walked twice.
        folders.sort();
        folders.dedup();
        let all = folders.clone();
        folders.retain(|folder| {
            !all.iter().any(|outer| outer != folder && Path::new(folder).starts_with(outer))
                && !root.join(folder).is_symlink()
                || folder.is_empty()
        });
        let mut extensions = BTreeMap::new();
        for (own, like) in written.extensions.unwrap_or_default() {
            let bare = |suffix: &str| suffix.trim().trim_start_matches(['*', '.']).to_lowercase();
            let unknown = || {
                format!(
                    "extensions: {own} is mapped to \"{like}\", which is not one of {}",
                    listed(known_suffixes(), usize::MAX)
                )
            };
            extensions.insert(bare(&own), FileKind::of_suffix(&bare(&like)).with_context(unknown)?);
        }
        let label = |name: String| {
            encoding_rs::Encoding::for_label(name.as_bytes())
                .with_context(|| format!("encoding: \"{name}\" is not one that is known, such as windows-1252"))
        };
        let tree = Tree { root: root.into(), folders, extensions, encoding: written.encoding.map(label).transpose()? };
        let libraries = names(written.libraries);
        let group = |(word, others)| format!("{word},{}", names(Some(others)).join(","));
        Ok(Settings {
            vocabulary: written.vocabulary.into_iter().flatten().map(group).collect(),
            tree,
            libraries: libraries
                .iter()
                .flat_map(|list| list.split([',', ' ', '\u{a0}']))
                .filter(|name| !name.is_empty())
                .map(Name::new)
                .collect(),
        })
    }
}

/// An empty file has the defaults.
pub fn yaml<T: Default + serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    let error = match serde_yaml::from_str::<Option<T>>(text) {
        Ok(written) => return Ok(written.unwrap_or_default()),
        Err(error) => without_values(&error.to_string()),
    };
    match () {
        _ if text.contains('\t') => bail!("{error} (YAML is indented with spaces, and this file has tabs)"),
        _ if text.contains('\u{a0}') => bail!("{error} (this file has no-break spaces: type plain ones)"),
        _ if error.contains("expected struct") => {
            bail!("each line must be `name: value`, with a blank after the colon")
        }
        _ => bail!(error),
    }
}

/// The parser quotes what it could not place, which may be a connection string.
fn without_values(error: &str) -> String {
    let quoted = |open: &str, close: &str| {
        let (before, rest) = error.split_once(open)?;
        rest.rsplit_once(close).map(|(value, after)| (before, value, after))
    };
    match (quoted("string \"", "\", expected"), quoted("field `", "`, expected")) {
        (Some((before, _, after)), _) => format!("{before}text, expected{after}"),
        (_, Some((before, name, after))) if name.contains(['=', ':']) => format!("{before}field, expected{after}"),
        _ => error.into(),
    }
}

fn names(written: Option<OneOrMore>) -> Vec<String> {
    match written {
        None => Vec::new(),
        Some(OneOrMore::One(name)) => vec![name],
        Some(OneOrMore::More(names)) => names,
    }
}

fn folder_inside(root: &Path, written: &str) -> Result<String> {
    let folder = written.trim().replace('\\', "/");
    let mut parts = Vec::new();
    for part in Path::new(&folder).components() {
        match part {
            Component::Normal(name) if name.as_encoded_bytes().starts_with(b".") => {
                bail!("source: {written} is hidden, and hidden folders are never read")
            }
            Component::Normal(name) => parts.push(name.to_string_lossy()),
            Component::CurDir => {}
            _ => bail!("source: {written} must be a folder inside the workspace, such as src"),
        }
    }
    let folder = parts.join("/");
    store::refuse_links(root, &root.join(&folder))?;
    ensure!(root.join(&folder).is_dir(), "source: there is no folder {written}");
    Ok(folder)
}

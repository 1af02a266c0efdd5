//! Where a member is in the tree, however its path is spelt, and where a new one goes.

use std::path::Path;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::record::Record;
use crate::domain::{Member, MemberId, Name};
use crate::source::Tree;
use crate::workspace::settings::CATALOG;
use crate::{guard, guide, ibmi};

/// Windows keeps these for devices, with any suffix.
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];

#[derive(Default)]
pub struct Paths {
    /// Where a new library goes: empty, or ending in `/`.
    home: String,
    /// By library, source file and name. A tree of one library may have no folder for it.
    members: FxHashMap<(Option<Name>, Name, Name), Vec<String>>,
    /// Of each library, and of each of its source files.
    folders: FxHashMap<(Name, Option<Name>), String>,
    /// Each belongs to a member already.
    taken: FxHashSet<String>,
}

impl Paths {
    pub fn new(tree: &Tree, record: &Record) -> Paths {
        let home = tree.folders.iter().find(|folder| *folder != CATALOG).unwrap_or(&tree.folders[0]);
        let mut paths =
            Paths { home: if home.is_empty() { String::new() } else { format!("{home}/") }, ..Paths::default() };
        paths.taken.extend(record.libraries.values().flat_map(|members| members.values()).map(|one| one.path.clone()));
        let mut found: Vec<String> = tree.list().members.into_iter().map(|found| found.path).collect();
        found.sort();
        for member in found.iter().map(|path| located(path)) {
            let (folder, names) = (parent(&member.path), member.folders());
            let mut names = names.into_iter().rev();
            let (Some(file), library) = (names.next(), names.next()) else { continue };
            let is_at_top = tree.folders.iter().any(|top| top == parent(folder));
            for library in library.map(Some).into_iter().chain(is_at_top.then_some(None)) {
                paths.members.entry((library, file, member.name())).or_default().push(member.path.clone());
            }
            if let Some(library) = member.library() {
                paths.folders.entry((library, Some(file))).or_insert(folder.into());
                paths.folders.entry((library, None)).or_insert(parent(folder).into());
            }
        }
        paths
    }

    /// `LIB/FILE/MEMBER.TYPE`, in the folders that the tree has for them.
    pub fn usual(&self, member: &ibmi::members::Member) -> Result<String> {
        let [library, file, name] = [member.library, member.file, member.name].map(|name| guard::name(name.as_str()));
        let (library, file, name) = (library?, file?, name?);
        let of_library = self.folders.get(&(library, None)).cloned();
        let of_library = of_library.unwrap_or_else(|| format!("{}{}", self.home, library_folder(library)));
        let folder = self.folders.get(&(library, Some(file))).cloned();
        let folder = folder.unwrap_or_else(|| format!("{of_library}/{}", portable(file.as_str())));
        Ok(format!("{folder}/{}", portable(&format!("{name}.{}", suffix(&member.source_type)))))
    }

    /// Keeps a file from being taken for another member's, as `A.B.RPGLE` might be for A's.
    pub fn reserve(&mut self, path: String) {
        self.taken.insert(path);
    }

    /// A file of that member under another spelling, which no other member has.
    pub fn take_other(&mut self, member: &ibmi::members::Member) -> Option<String> {
        let spelt = |library| self.members.get(&(library, member.file, member.name)).into_iter().flatten();
        let path = spelt(Some(member.library)).chain(spelt(None)).find(|path| !self.taken.contains(*path))?.clone();
        self.reserve(path.clone());
        Some(path)
    }
}

/// The record comes with the repository, so a path in it counts only if it could be that of `FILE/MEMBER`.
pub fn could_be(tree: &Tree, path: &str, key: &str) -> bool {
    let (file, name) = key.split_once('/').unwrap_or_default();
    let is_plain =
        path.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']));
    let member = located(path);
    is_plain
        && tree.folders.iter().any(|folder| Path::new(path).starts_with(folder))
        && member.folders().last().is_some_and(|folder| *folder == file || *folder == portable(file).as_str())
        && member.name() == located(name).name()
}

pub fn is_listing(path: &str) -> bool {
    path.starts_with(&format!("{CATALOG}/")) && !path.contains(['\\', ':']) && !path.contains("/..")
}

/// The path for a member whose type has changed, if this one ends in the old type.
pub fn retyped(path: &str, old: &str, new: &str) -> Option<String> {
    let ((stem, own), new) = (path.rsplit_once('.')?, suffix(new));
    let is_lower = own.chars().any(char::is_lowercase);
    (own.eq_ignore_ascii_case(suffix(old)) && !own.eq_ignore_ascii_case(new))
        .then(|| format!("{stem}.{}", if is_lower { new.to_lowercase() } else { new.into() }))
}

/// Where letter case is ignored, a library could otherwise land in a folder of fieldguide's own.
pub fn library_folder(library: Name) -> String {
    let is_own = [CATALOG, guide::FOLDER, "site"].iter().any(|own| own.eq_ignore_ascii_case(library.as_str()));
    if is_own { format!("{library}-") } else { portable(library.as_str()) }
}

fn suffix(source_type: &str) -> &'static str {
    guard::name(source_type).map(Name::as_str).ok().filter(|name| !name.contains('.')).unwrap_or("MBR")
}

/// A hyphen is in no name, and ends a member's.
fn portable(name: &str) -> String {
    let (stem, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    let is_port = stem.chars().count() == 4 && matches!(stem.strip_suffix(char::is_numeric), Some("COM" | "LPT"));
    let hyphen = |is_needed| if is_needed { "-" } else { "" };
    format!("{stem}{}{rest}{}", hyphen(is_port || DEVICES.contains(&stem)), hyphen(name.ends_with('.')))
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').unwrap_or_default().0
}

/// As the index would read the path.
pub fn located(path: &str) -> Member {
    Member { id: MemberId::default(), path: path.into(), language: None, hash: 0 }
}

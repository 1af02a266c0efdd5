//! Lists the members on disk without reading them. This runs before every answer.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use ignore::gitignore::Gitignore;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Tree;

/// The coarsest tick of a file system's clock. A file this young could change again unnoticed.
const CLOCK_TICK: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct Found {
    pub path: String,
    /// Changes whenever the file may have changed.
    pub stamp: u64,
}

#[derive(Debug, Default)]
pub struct Listing {
    /// In no particular order.
    pub members: Vec<Found>,
    /// How many files have each suffix that is not source.
    pub other_suffixes: BTreeMap<String, usize>,
    /// Paths that were not looked into, each with the reason.
    pub passed_over: Vec<(String, String)>,
}

/// The `.gitignore` files that hold for a folder, the innermost last.
type Rules<'a> = [&'a Gitignore];

struct Walk<'a> {
    root: &'a Path,
    is_wanted: &'a (dyn Fn(&str) -> bool + Sync),
    now: SystemTime,
}

impl Tree {
    pub fn list(&self) -> Listing {
        list(&self.root, &self.folders, &|path| self.kind_of(path).is_some())
    }
}

/// Hidden files, what a `.gitignore` in the folders names, and symbolic links are left out.
pub fn list(root: &Path, folders: &[String], is_wanted: &(dyn Fn(&str) -> bool + Sync)) -> Listing {
    let folders: Vec<String> = folders.iter().filter(|folder| root.join(folder).is_dir()).cloned().collect();
    let mut listing = Walk { root, is_wanted, now: SystemTime::now() }.folders(&folders, &[]);
    listing.passed_over.sort();
    listing
}

impl Walk<'_> {
    fn folders(&self, folders: &[String], rules: &Rules) -> Listing {
        folders.par_iter().map(|folder| self.folder(folder, rules)).reduce(Listing::default, Listing::with)
    }

    /// `ignore`'s own walker is slower, since it looks each file up again by its full path.
    fn folder(&self, folder: &str, outer: &Rules) -> Listing {
        let (mut listing, mut inner, place) = (Listing::default(), Vec::new(), self.root.join(folder));
        let named = |entry: io::Result<DirEntry>| entry.map(|entry| (entry.file_name(), entry));
        let entries: Vec<_> = fs::read_dir(&place).and_then(|all| all.map(named).collect()).unwrap_or_else(|error| {
            listing.passed_over.push((if folder.is_empty() { "." } else { folder }.into(), error.kind().to_string()));
            Vec::new()
        });
        // Like git, it reads no `.gitignore` through a link.
        let is_file = |entry: &DirEntry| entry.file_type().is_ok_and(|kind| kind.is_file());
        let own = entries.iter().find(|(name, entry)| name == ".gitignore" && is_file(entry));
        let own = own.map(|(_, entry)| Gitignore::new(entry.path()).0);
        let rules: Vec<&Gitignore> = outer.iter().copied().chain(&own).collect();
        for (name, entry) in &entries {
            let (name, Ok(kind)) = (name.to_string_lossy(), entry.file_type()) else { continue };
            let verdicts = rules.iter().rev().map(|rules| rules.matched(entry.path(), kind.is_dir()));
            if name.starts_with('.')
                || verdicts.into_iter().find(|one| !one.is_none()).is_some_and(|one| one.is_ignore())
            {
                continue;
            }
            let path = [folder, if folder.is_empty() { "" } else { "/" }, &name].concat();
            if kind.is_dir() {
                inner.push(path);
            } else if kind.is_symlink() {
                listing.passed_over.push((path, "symbolic links are not followed".into()));
            } else if kind.is_file() && (self.is_wanted)(&path) {
                let stamp = entry.metadata().map(|metadata| stamp(|| entry.path(), &path, &metadata, self.now));
                listing.members.extend(stamp.map(|stamp| Found { path, stamp }));
            } else if let Some(suffix) = Path::new(&*name).extension() {
                *listing.other_suffixes.entry(suffix.to_string_lossy().to_lowercase()).or_default() += 1;
            }
        }
        drop(entries);
        listing.with(self.folders(&inner, &rules))
    }
}

impl Listing {
    fn with(mut self, mut other: Listing) -> Listing {
        if self.members.len() < other.members.len() {
            std::mem::swap(&mut self, &mut other);
        }
        self.members.append(&mut other.members);
        self.passed_over.append(&mut other.passed_over);
        for (suffix, count) in other.other_suffixes {
            *self.other_suffixes.entry(suffix).or_default() += count;
        }
        self
    }
}

/// Changes whenever the file may have.
pub fn stamp(file: impl FnOnce() -> PathBuf, path: &str, metadata: &Metadata, now: SystemTime) -> u64 {
    let modified = metadata.modified().unwrap_or(now);
    let nanos = modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64;
    let stamp = xxh3_64_with_seed(path.as_bytes(), nanos ^ metadata.len().rotate_left(40));
    let age = now.duration_since(modified).unwrap_or_else(|ahead| ahead.duration());
    if age < CLOCK_TICK && metadata.is_file() && metadata.len() < 1 << 24 {
        return xxh3_64_with_seed(&fs::read(file()).unwrap_or_default(), stamp);
    }
    stamp
}

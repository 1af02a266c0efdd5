//! Lists the members on disk without reading them. This runs before every answer.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use ignore::{DirEntry, WalkBuilder, WalkState};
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

enum Seen {
    Member(Found),
    Other(String),
    PassedOver(String, String),
}

impl Tree {
    /// Hidden files, what a `.gitignore` in the tree names, and symbolic links are left out.
    pub fn list(&self) -> Listing {
        let mut listing = Listing::default();
        let mut folders = self.folders.iter().map(|folder| self.root.join(folder)).filter(|folder| folder.is_dir());
        let Some(first) = folders.next() else { return listing };
        let mut walk = WalkBuilder::new(first);
        for folder in folders {
            walk.add(folder);
        }
        super::leave_out_hidden(&mut walk);
        let (sender, receiver) = mpsc::channel();
        let now = SystemTime::now();
        walk.build_parallel().run(|| {
            let sender = sender.clone();
            Box::new(move |entry| {
                let sent = self.look_at(entry, now).map_or(Ok(()), |seen| sender.send(seen));
                if sent.is_ok() { WalkState::Continue } else { WalkState::Quit }
            })
        });
        drop(sender);
        for seen in receiver {
            match seen {
                Seen::Member(found) => listing.members.push(found),
                Seen::Other(suffix) => *listing.other_suffixes.entry(suffix).or_default() += 1,
                Seen::PassedOver(path, why) => listing.passed_over.push((path, why)),
            }
        }
        listing.passed_over.sort();
        listing
    }

    fn look_at(&self, entry: Result<DirEntry, ignore::Error>, now: SystemTime) -> Option<Seen> {
        let entry = match entry {
            Ok(entry) => entry,
            Err(ignore::Error::WithPath { path, err }) => {
                let why = err.io_error().map_or(err.to_string(), |error| error.kind().to_string());
                return Some(Seen::PassedOver(self.relative(&path), why));
            }
            Err(error) => return Some(Seen::PassedOver(".".into(), error.to_string())),
        };
        let file_type = entry.file_type().filter(|file_type| !file_type.is_dir())?;
        let path = self.relative(entry.path());
        if file_type.is_symlink() {
            return Some(Seen::PassedOver(path, "symbolic links are not followed".into()));
        }
        if !file_type.is_file() || self.kind_of(&path).is_none() {
            return Some(Seen::Other(entry.path().extension()?.to_string_lossy().to_lowercase()));
        }
        let stamp = stamp(entry.path(), &path, &entry.metadata().ok()?, now);
        Some(Seen::Member(Found { path, stamp }))
    }

    fn relative(&self, path: &Path) -> String {
        let (root, path) = (self.root.to_string_lossy(), path.to_string_lossy());
        let inside = path.strip_prefix(&*root).unwrap_or(&path).trim_start_matches(std::path::is_separator);
        inside.replace(std::path::MAIN_SEPARATOR, "/")
    }
}

/// Changes whenever the file may have.
pub fn stamp(file: &Path, path: &str, metadata: &Metadata, now: SystemTime) -> u64 {
    let modified = metadata.modified().unwrap_or(now);
    let nanos = modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64;
    let stamp = xxh3_64_with_seed(path.as_bytes(), nanos ^ metadata.len().rotate_left(40));
    let age = now.duration_since(modified).unwrap_or_else(|ahead| ahead.duration());
    if age < CLOCK_TICK && metadata.is_file() && metadata.len() < 1 << 24 {
        return xxh3_64_with_seed(&fs::read(file).unwrap_or_default(), stamp);
    }
    stamp
}

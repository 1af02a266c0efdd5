//! A folder of source with its settings and index, and one function for each operation.
//! The command line and the MCP server both call these. It knows no terminal and no JSON-RPC.

mod hosts;
pub mod operations;
mod refresh;
mod report;
mod requests;
mod serving;
mod settings;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;

use crate::claim::{Checker, Reader};
use crate::graph::{self, Graph};
use crate::source::{Listing, Tree};
use crate::{knowledge, search, store};
pub use hosts::{Asked, Hosts};
pub use report::{Format, Report};
pub use requests::Limit;
pub use serving::{Serving, ToolSet};
use settings::Settings;

const INDEX: &str = "index.db";
const RUNS: &str = "runs.db";
const SCHEMA: &[&str] = &[graph::tables::SCHEMA, search::index::SCHEMA, knowledge::index::SCHEMA];

/// Told what is going on: a stage, and how many of how many things are done.
pub type Progress<'a> = &'a (dyn Fn(&str, usize, usize) + Sync);

pub struct Workspace<'a> {
    pub root: PathBuf,
    pub hosts: &'a Hosts,
    pub progress: Progress<'a>,
}

/// What an operation works on: the index, caught up with the disk and held still.
pub struct View<'a> {
    pub tree: &'a Tree,
    pub graph: &'a Graph<'a>,
    pub checker: &'a Checker<'a>,
    pub hosts: &'a Hosts,
    listing: &'a Listing,
    refreshed: refresh::Refreshed,
    progress: Progress<'a>,
}

impl<'a> Workspace<'a> {
    pub fn new(folder: &Path, hosts: &'a Hosts, progress: Progress<'a>) -> Result<Workspace<'a>> {
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        Ok(Workspace { root: std::path::absolute(folder).context("cannot find the workspace")?, hosts, progress })
    }

    /// Catches up with the disk, then runs an operation. Where the index cannot be saved, one in memory serves.
    pub fn with<T>(&self, operation: impl Fn(&View) -> Result<T>) -> Result<T> {
        self.on_disk(&operation).or_else(|error| {
            if !store::is_unwritable(&error) {
                return Err(error);
            }
            let answer = self.attempt(&|| store::in_memory(SCHEMA), &operation).map_err(with_remedy)?;
            tracing::warn!("the index was made in memory, which is slower: {:#}", with_remedy(error));
            Ok(answer)
        })
    }

    /// For an operation whose point is the index in `.fieldguide/`.
    pub fn with_saved<T>(&self, operation: impl Fn(&View) -> Result<T>) -> Result<T> {
        self.on_disk(&operation).map_err(with_remedy)
    }

    /// What is damaged is made again: the runs last, since their answers were paid for.
    fn on_disk<T>(&self, operation: &dyn Fn(&View) -> Result<T>) -> Result<T> {
        let attempt = || self.attempt(&|| store::open(&self.root, INDEX, build(), SCHEMA), operation);
        for suspect in [INDEX, RUNS] {
            match attempt() {
                Err(error) if store::is_damage(&error) => store::discard(&self.root, suspect)?,
                outcome => return outcome,
            }
        }
        attempt()
    }

    fn attempt<T>(&self, open: &dyn Fn() -> Result<Connection>, operation: &dyn Fn(&View) -> Result<T>) -> Result<T> {
        let settings = Settings::read(&self.root)?;
        let listing = settings.tree.list();
        let db = open()?;
        let refreshed = refresh::refresh(&db, &settings, &listing, self.progress)?;
        // A question touches many pages once, and mapping them costs less than copying them.
        // Straight after indexing it would only add to the peak of memory.
        if refreshed.linked < refresh::BATCH {
            db.execute_batch("PRAGMA mmap_size = 2000000000")?;
        }
        // One read transaction, so that another process's refresh cannot change the answer midway.
        db.execute_batch("BEGIN")?;
        // It begins with the first read. Waiting for that with another lock in hand could wait in a circle.
        store::meta(&db, "fingerprint")?;
        let graph = Graph::new(&db, &settings.libraries, &settings.vocabulary);
        let reader = Reader::new(&settings.tree, &graph);
        let checker = Checker { graph: &graph, reader: &reader };
        operation(&View {
            tree: &settings.tree,
            graph: &graph,
            checker: &checker,
            hosts: self.hosts,
            listing: &listing,
            refreshed,
            progress: self.progress,
        })
    }
}

/// SQLite's own words do not say what to do.
fn with_remedy(error: anyhow::Error) -> anyhow::Error {
    if !store::is_unwritable(&error) {
        return error;
    }
    anyhow::anyhow!(
        "cannot write in {}: is the disk full, or the folder read-only? ({})",
        store::FOLDER,
        error.root_cause()
    )
}

/// Differs from one build of fieldguide to the next, since any of them may read source differently.
fn build() -> i32 {
    let file = std::env::current_exe().and_then(std::fs::metadata).map(|file| (file.len(), file.modified().ok()));
    xxhash_rust::xxh3::xxh3_64(format!("{}{:?}", env!("CARGO_PKG_VERSION"), file.ok()).as_bytes()) as i32 | 1
}

//! A folder of source with its settings and index, and one function for each operation.
//! The command line and the MCP server both call these. It knows no terminal and no JSON-RPC.

mod hosts;
pub mod operations;
mod refresh;
mod report;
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
pub use serving::{Serving, ToolSet};
use settings::Settings;

const INDEX: &str = "index.db";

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

    /// Catches up with the disk, then runs an operation. A damaged index is made again.
    pub fn with<T>(&self, operation: impl Fn(&View) -> Result<T>) -> Result<T> {
        self.attempt(&operation).or_else(|error| {
            if !store::is_damage(&error) {
                return Err(error);
            }
            store::discard(&self.root, INDEX)?;
            self.attempt(&operation)
        })
    }

    fn attempt<T>(&self, operation: &dyn Fn(&View) -> Result<T>) -> Result<T> {
        let settings = Settings::read(&self.root)?;
        let listing = settings.tree.list();
        let db = self.open_index()?;
        let refreshed = refresh::refresh(&db, &settings, &listing, self.progress)?;
        // One read transaction, so that another process's refresh cannot change the answer midway.
        db.execute_batch("BEGIN")?;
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

    fn open_index(&self) -> Result<Connection> {
        store::open(
            &self.root,
            INDEX,
            build(),
            &[graph::tables::SCHEMA, search::index::SCHEMA, knowledge::index::SCHEMA],
        )
    }
}

/// Differs from one build of fieldguide to the next, since any of them may read source differently.
fn build() -> i32 {
    let file = std::env::current_exe().and_then(std::fs::metadata).map(|file| (file.len(), file.modified().ok()));
    xxhash_rust::xxh3::xxh3_64(format!("{}{:?}", env!("CARGO_PKG_VERSION"), file.ok()).as_bytes()) as i32 | 1
}

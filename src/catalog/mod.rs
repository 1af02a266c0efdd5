//! What a database holds: tables, columns, keys, triggers and routines. It knows no member and no host.
//!
//! `model` has the plain structs, and [`Catalog`] the questions that the index and a live system
//! both answer with them. `listing` reads the same things from CSV files, by way of `sheet`.

mod listing;
mod model;
mod sheet;

use anyhow::Result;

use crate::domain::Pattern;
pub use listing::{Entry, Listed, Target, read};
pub use model::*;
pub use sheet::write;

/// A schema of `None` means any. Names come in upper case, and may be SQL names or system names.
/// An `Err` fails the whole call; a [`Part`] that cannot be had leaves the rest standing.
pub trait Catalog {
    /// A live system shows what its user may see; the index shows what is in the tree.
    fn is_live(&self) -> bool;

    /// By names and text, with no source files.
    fn tables(&self, search: &Search) -> Result<Page<Table>>;

    /// By names, text and heading.
    fn search_columns(&self, search: &Search) -> Result<Page<(Table, Column)>>;

    fn tables_named(&self, schema: Option<&str>, name: &str) -> Result<Vec<Table>>;

    fn columns(&self, table: &Table) -> Result<Part<Vec<Column>>>;

    fn rows(&self, table: &Table) -> Result<Part<Rows>>;

    /// Its own key first, then those of the indexes and logical files over it.
    fn indexes(&self, table: &Table) -> Result<Part<Vec<Index>>>;

    fn constraints(&self, table: &Table) -> Result<Part<Vec<Constraint>>>;

    /// In as many parts as can be unavailable each alone.
    fn dependents(&self, table: &Table) -> Result<Vec<Part<Vec<Dependent>>>>;

    /// What defines a view, an alias or a logical file.
    fn definition(&self, view: &Table) -> Result<Part<Source>>;

    fn advice(&self, table: &Table) -> Result<Part<Vec<Advice>>>;

    /// Sources come only with a table.
    fn triggers(&self, schema: Option<&str>, table: Option<&Table>) -> Result<Part<Vec<Trigger>>>;

    /// Parameters and sources come only with a name.
    fn routines(&self, schema: Option<&str>, name: Option<&str>) -> Result<Part<Vec<Routine>>>;

    /// What may make the columns, keys and constraints of a table differ from those given.
    fn gaps(&self, _table: &Table) -> Result<Vec<Gap>> {
        Ok(Vec::new())
    }

    /// The tables that are spelt most like a name that was not found, where that is cheap to tell.
    fn nearest_tables(&self, _name: &str) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
}

#[derive(Clone)]
pub struct Search<'a> {
    pub schema: Option<&'a str>,
    pub pattern: Pattern,
    /// Logical files and indexes too.
    pub logicals: bool,
    /// Leaves the indexes out all the same, for a host that cannot list them.
    pub without_indexes: bool,
    pub limit: usize,
}

/// The first of what a search found.
pub struct Page<T> {
    pub items: Vec<T>,
    pub total: usize,
}

//! Saves the listings. One that cannot be had costs only itself, and its old file stays.

use anyhow::Result;

use super::record::Intent;
use super::{Pull, files, paths};
use crate::catalog;
use crate::domain::Name;
use crate::ibmi::Rows;
use crate::ibmi::listings::{OF_A_LIBRARY, scheduled_jobs};
use crate::workspace::settings::CATALOG;

impl Pull<'_> {
    pub(super) fn listings(&mut self, library: Name, has_members: bool) -> Result<()> {
        let mut fetched = Vec::new();
        for (done, (name, query)) in OF_A_LIBRARY.iter().enumerate() {
            (self.progress)(&format!("{library} listings"), done, OF_A_LIBRARY.len());
            let path = format!("{CATALOG}/{}/{name}.csv", paths::library_folder(library));
            match query(self.source, library) {
                Ok(rows) => fetched.push((path, rows)),
                Err(error) => self.failed(&path, error)?,
            }
        }
        if !has_members && fetched.iter().all(|(_, rows)| rows.values.is_empty()) {
            return self.hold(library.as_str(), "nothing in it is visible: check its name, and your authority to it");
        }
        // A library with no source is pulled again too.
        self.record.members(library.as_str());
        fetched.into_iter().try_for_each(|(path, rows)| self.save(path, &rows))
    }

    pub(super) fn jobs(&mut self) -> Result<()> {
        let path = format!("{CATALOG}/scheduled-jobs.csv");
        match scheduled_jobs(self.source) {
            _ if self.record.libraries.is_empty() => Ok(()),
            Ok(rows) => self.save(path, &rows),
            Err(error) => self.failed(&path, error),
        }
    }

    fn save(&mut self, path: String, rows: &Rows) -> Result<()> {
        let pulled = self.record.listings.get(&path).map(String::as_str);
        if rows.values.is_empty() && pulled.is_none() {
            return Ok(());
        }
        let text = catalog::write(&rows.columns, &rows.values)?;
        Intent::Listing { path: path.clone(), hash: files::hash(&text) }.note(&self.tree.root)?;
        match files::put(self.tree, &path, &text, pulled) {
            Ok(outcome) => self.tell(&path, outcome)?,
            Err(why) => return self.hold(&path, &format!("{why:#}")),
        }
        self.record.listings.insert(path, files::hash(&text));
        Ok(())
    }
}

//! Prepares a query on each view and service in `services.txt`, and runs none.

use anyhow::Result;

use crate::guard::Author;
use crate::ibmi::{Failure, Source};

pub struct Service {
    pub name: &'static str,
    pub lost: &'static str,
    /// With its arguments, if it is a function.
    written: &'static str,
    columns: &'static str,
}

pub enum Lack {
    /// With what the host said.
    Whole(String),
    Columns(Vec<&'static str>),
}

pub fn services() -> impl Iterator<Item = Service> {
    include_str!("services.txt").lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let (written, rest) = line.split_once(" | ")?;
        let (columns, lost) = rest.split_once(" | ")?;
        Some(Service { name: written.split('(').next()?, lost, written, columns })
    })
}

impl Service {
    pub fn lack(&self, source: &Source) -> Result<Option<Lack>> {
        let columns: Vec<&str> = self.columns.split(' ').collect();
        let Some(said) = self.refusal(source, &columns)? else { return Ok(None) };
        let mut missing = Vec::new();
        if self.refusal(source, &[])?.is_none() {
            for column in columns {
                missing.extend(self.refusal(source, &[column])?.map(|_| column));
            }
        }
        Ok(Some(if missing.is_empty() { Lack::Whole(said) } else { Lack::Columns(missing) }))
    }

    fn refusal(&self, source: &Source, columns: &[&str]) -> Result<Option<String>> {
        // Unqualified, a column that is missing could be taken for a global variable such as JOB_NAME.
        let list: String = columns.iter().map(|column| format!(", X.\"{column}\"")).collect();
        let from = if self.written == self.name { self.name.into() } else { format!("TABLE({})", self.written) };
        match source.describe(&format!("SELECT 1{list} FROM {from} X"), Author::Fieldguide) {
            Err(error) if Failure::is_of_statement(&error) => Ok(Some(format!("{error:#}"))),
            outcome => outcome.map(|_| None),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn words_in_the_code() -> BTreeSet<String> {
        let files =
            ignore::Walk::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/ibmi")).map(|file| file.unwrap().into_path());
        let code: String = files
            .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
            .map(|path| std::fs::read_to_string(path).unwrap())
            .collect();
        code.split(|c: char| !c.is_ascii_alphanumeric() && !"_.".contains(c))
            .map(|word| word.trim_matches('.').into())
            .collect()
    }

    #[test]
    fn the_list_has_every_view_and_service_that_the_code_names() {
        let is_ibms = |word: &String| {
            word.split_once('.').is_some_and(|(schema, _)| ["QSYS2", "SYSTOOLS", "SYSIBMADM"].contains(&schema))
        };
        let named: BTreeSet<String> = words_in_the_code().into_iter().filter(is_ibms).collect();
        // The procedure that runs commands has a trial instead.
        let listed: BTreeSet<String> =
            services().map(|service| service.name).chain(["QSYS2.QCMDEXC"]).map(String::from).collect();
        let missing: Vec<_> = named.difference(&listed).collect();
        assert!(missing.is_empty(), "add {missing:?} to src/ibmi/checkup/services.txt");
    }
}

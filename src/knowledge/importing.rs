//! Brings in notes that are kept elsewhere, any number of times. An imported note is named by what it
//! says, and a list beside the notes has each row that was brought in. So a row is not brought in
//! again after its note was edited, merged or deleted here.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{Draft, Note, Notes, index};
use crate::guide;

/// A line for each row: where it is, a blank, and the id that it was given.
const LIST: &str = "guides/knowledge/imported.list";

/// Each file waits for the disk, which serves many such waits at once.
const WRITERS: usize = 32;

pub enum Imported {
    New(String),
    /// The row has changed, and the note of what it said before is gone.
    Replaced(String),
    /// The row has changed, and so has the note of what it said before. Both stay.
    Beside {
        id: String,
        edited: String,
    },
    Already,
    Refused(String),
}

pub struct Import<'a> {
    notes: Notes<'a>,
    rows: BTreeMap<String, String>,
    /// What was ever imported, and what the notes here say, as ids.
    known: FxHashSet<String>,
    /// What the rows so far still say.
    current: FxHashSet<String>,
    /// To be written, each with its id.
    new: Vec<(String, Note)>,
    /// To be removed after that, unless a later row still says the same.
    replaced: Vec<String>,
}

impl<'a> Import<'a> {
    pub fn start(notes: Notes<'a>) -> Result<Import<'a>> {
        let list = guide::read(notes.root, LIST)?.unwrap_or_default();
        guide::refuse_conflicts(LIST, &list)?;
        let pairs = list.lines().filter_map(|line| line.rsplit_once(' '));
        let rows: BTreeMap<String, String> = pairs.map(|(row, id)| (row.into(), id.into())).collect();
        let here = index::entries(notes.checker.graph.db, "guide IS NULL", [])?;
        let said =
            here.iter().map(|note| id_of(Draft { info_type: note.info_type, text: note.text(), scope: note.scope }));
        Ok(Import {
            known: said.chain(rows.values().cloned()).collect(),
            current: FxHashSet::default(),
            new: Vec::new(),
            replaced: Vec::new(),
            notes,
            rows,
        })
    }

    /// `row` says where the note is kept, on one line.
    pub fn add(&mut self, row: &str, draft: Draft) -> Result<Imported> {
        let (id, root) = (id_of(draft), self.notes.root);
        self.current.insert(id.clone());
        // A file of this name that says something else was imported, and then edited.
        if self.known.contains(&id) || !matches!(Note::read(root, &id), Ok(None)) {
            self.rows.insert(row.into(), id);
            return Ok(Imported::Already);
        }
        match self.notes.vet(draft, usize::MAX) {
            Ok(note) => self.new.push((id.clone(), note)),
            Err(why) => return Ok(Imported::Refused(format!("{why:#}"))),
        }
        self.known.insert(id.clone());
        let old = self.rows.insert(row.into(), id.clone()).filter(|old| !self.current.contains(old));
        let Some(old) = old else { return Ok(Imported::New(id)) };
        Ok(match Note::read(root, &old) {
            Ok(None) => Imported::Replaced(id),
            Ok(Some(note))
                if id_of(Draft { info_type: note.info_type, text: &note.text, scope: note.scope() }) == old =>
            {
                self.replaced.push(old);
                Imported::Replaced(id)
            }
            _ => Imported::Beside { id, edited: old },
        })
    }

    pub fn finish(self) -> Result<()> {
        let root = self.notes.root;
        let writers = rayon::ThreadPoolBuilder::new().num_threads(WRITERS).build()?;
        writers.install(|| self.new.par_iter().try_for_each(|(id, note)| note.write(root, id)))?;
        self.replaced.iter().filter(|id| !self.current.contains(*id)).try_for_each(|id| self.notes.remove(id))?;
        let list: String = self.rows.iter().map(|(row, id)| format!("{row} {id}\n")).collect();
        if list.is_empty() { Ok(()) } else { guide::replace(self.notes.root, LIST, &list) }
    }
}

fn id_of(draft: Draft) -> String {
    let text = draft.text.trim().replace("\r\n", "\n");
    guide::hash(&format!("{}\n{}\n{text}", draft.info_type, draft.scope))[..12].into()
}

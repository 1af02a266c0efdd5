//! Saves, merges and deletes notes. One process does so at a time, and each step leaves whole
//! files, so that one which is killed loses nothing.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::{Entry, InfoType, Note, Scope, index, note, settle};
use crate::claim::{Checker, Citation, Outcome};
use crate::guide::Quote;
use crate::store;

const TEXT_LIMIT: usize = 2000;

/// A note as someone gave it.
#[derive(Clone, Copy)]
pub struct Draft<'a> {
    pub info_type: InfoType,
    pub text: &'a str,
    pub scope: Scope,
}

/// The right to change the notes. It ends with this value, or with the process.
pub struct Notes<'a> {
    pub(super) checker: &'a Checker<'a>,
    pub(super) root: &'a Path,
    _lock: File,
}

impl<'a> Notes<'a> {
    pub fn lock(checker: &'a Checker<'a>, root: &'a Path) -> Result<Notes<'a>> {
        // Whoever holds the lock may need to write the index, which a waiting reader would keep it from.
        checker.graph.db.execute_batch("COMMIT")?;
        let lock = store::lock(root, "notes")?;
        checker.graph.db.execute_batch("BEGIN")?;
        index::refresh(checker.graph.db, root)?;
        Ok(Notes { checker, root, _lock: lock })
    }

    /// Saving the same note twice gives the same id.
    pub fn add(&self, draft: Draft) -> Result<Entry> {
        let note = self.vet(draft, TEXT_LIMIT)?;
        let same =
            |other: &Entry| (other.info_type, other.scope, other.text()) == (draft.info_type, draft.scope, &note.text);
        let table = draft.scope.table.map(|table| table.as_str());
        let twin =
            index::entries(self.checker.graph.db, "guide IS NULL AND table_name IS ?", [table])?.into_iter().find(same);
        // 48 random bits: two branches will not pick the same.
        let id = twin.map_or_else(|| format!("{:012x}", RandomState::new().hash_one(&note.text) >> 16), |twin| twin.id);
        note.write(self.root, &id)?;
        Ok(index::entry_of(&id, note))
    }

    /// The first note gets the text, and keeps what the draft leaves out of its scope. The others go after that.
    pub fn merge(&self, ids: &[&str], draft: Draft) -> Result<Entry> {
        let old: Vec<Note> = ids.iter().map(|id| self.existing(id)).collect::<Result<_>>()?;
        let (first, kept, given) = (ids.first().context("name the notes by their ids")?, old[0].scope(), draft.scope);
        let is_same_table = given.table.is_none_or(|table| Some(table) == kept.table);
        // Notes on several columns are together a note on the table.
        let column =
            kept.column.filter(|_| is_same_table && old.iter().all(|other| other.scope().column == kept.column));
        let scope = Scope {
            schema: given.schema.or(kept.schema),
            table: given.table.or(kept.table),
            column: given.column.or(column),
        };
        // An imported note may be longer, and can still be edited.
        let limit = old.iter().map(|note| note.text.chars().count()).fold(TEXT_LIMIT, usize::max);
        let note = self.vet(Draft { scope, ..draft }, limit)?;
        note.write(self.root, first)?;
        // Where file names ignore case, another spelling of the first id is the same file.
        ids.iter().filter(|id| !id.eq_ignore_ascii_case(first)).try_for_each(|id| self.remove(id))?;
        Ok(index::entry_of(first, note))
    }

    pub fn delete(&self, id: &str) -> Result<Entry> {
        let note = self.existing(id)?;
        self.remove(id)?;
        Ok(index::entry_of(id, note))
    }

    pub(super) fn remove(&self, id: &str) -> Result<()> {
        let Some(path) = note::path(id).filter(|path| self.root.join(path).exists()) else { return Ok(()) };
        fs::remove_file(self.root.join(&path)).with_context(|| format!("cannot delete {path}"))
    }

    fn existing(&self, id: &str) -> Result<Note> {
        if let Some(note) = Note::read(self.root, id)? {
            return Ok(note);
        }
        match super::by_id(self.checker, id)? {
            Some(_) => bail!("{id} comes from the source or a guide, and is not a note: save a note beside it"),
            None => bail!("no note has the id {id}"),
        }
    }

    /// Refuses what the source shows to be false, and anchors the lines that the text cites.
    pub(super) fn vet(&self, draft: Draft, limit: usize) -> Result<Note> {
        let text = draft.text.trim().replace("\r\n", "\n");
        let length = text.chars().count();
        ensure!(length > 0, "the note has no text");
        ensure!(length <= limit, "a note is limited to {limit} characters, and this has {length}: split it");
        ensure!(draft.scope.table.is_some() || draft.scope.column.is_none(), "a note on a column needs its table too");
        if let Some(why) = settle::missing_column(self.checker, draft.scope)? {
            bail!("not saved: {why}");
        }
        for (sentence, judged) in settle::judge(self.checker, &text)? {
            if let Some(judged) = judged.filter(|judged| judged.outcome() == Outcome::Refuted) {
                let lines: String = judged.citations().iter().take(3).map(|cited| format!(" | {cited}")).collect();
                bail!("not saved: \"{sentence}\" is false: {}{lines}", judged.reason.unwrap_or_default());
            }
        }
        let anchored = |cited: &Citation| Quote::anchored(cited, self.checker.reader);
        let evidence = self.citations(&text)?.iter().map(anchored).collect::<Result<_>>()?;
        Ok(Note::new(draft.info_type, draft.scope, text, evidence))
    }

    /// Each `path:line` whose path is a member.
    fn citations(&self, text: &str) -> Result<Vec<Citation>> {
        let mut found = Vec::new();
        for word in
            text.split(|c: char| c.is_whitespace() || "(),;`".contains(c)).map(|word| word.trim_end_matches(['.', ':']))
        {
            let Some((path, _)) = word.rsplit_once(':').filter(|(_, lines)| lines.starts_with(char::is_numeric)) else {
                continue;
            };
            if self.checker.graph.member_at(&path.replace('\\', "/"))?.is_some() {
                found.push(self.checker.reader.cite_written(word).context("not saved")?);
            }
        }
        Ok(found)
    }
}

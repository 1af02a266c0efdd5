//! Fetches the members that changed, and removes those that are gone.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::record::{Intent, Pulled};
use super::{Outcome, Pull, files, paths};
use crate::domain::Name;
use crate::guide;
use crate::ibmi::Job;
use crate::ibmi::members::{Member, SourceFile};

impl Pull<'_> {
    pub(super) fn members(&mut self, library: Name, members: &[Member]) -> Result<()> {
        let usual: Vec<String> = members.iter().filter_map(|member| self.paths.usual(member).ok()).collect();
        usual.into_iter().for_each(|path| self.paths.reserve(path));
        let (mut job, mut done) = (Job::new(self.source), 0);
        for of_file in members.chunk_by(|a, b| a.file == b.file) {
            let mut file = None;
            for member in of_file {
                (self.progress)(library.as_str(), done, members.len());
                done += 1;
                let Some((path, old)) = self.outdated(member)? else { continue };
                match self.fetch(member, &mut file, &mut job) {
                    Ok(text) => self.keep(member, path, old, &text)?,
                    Err(error) => self.failed(&path, error)?,
                }
            }
        }
        self.remove_gone(library, members)
    }

    /// The member's path and its record, unless there is nothing to fetch.
    fn outdated(&mut self, member: &Member) -> Result<Option<(String, Option<Pulled>)>> {
        let (library, key) = (member.library.as_str(), key(member));
        let usual = match self.paths.usual(member) {
            Ok(usual) => usual,
            Err(why) => return self.hold(&format!("{library}/{key}"), &why.to_string()).map(|()| None),
        };
        let exists = |path: &String| self.tree.root.join(path).exists();
        let old = self.record.members(library).get(&key).cloned();
        let recorded = old.as_ref().map(|old| old.path.clone()).filter(|path| paths::could_be(self.tree, path, &key));
        let path = recorded.filter(exists).or(Some(usual.clone()).filter(exists));
        let path = path.or_else(|| self.paths.take_other(member)).unwrap_or(usual);
        let is_current = |old: &&Pulled| old.path == path && old.stamp == stamp(member) && !member.updated.is_empty();
        match (old.as_ref().filter(is_current), files::hash_on_disk(self.tree, &path)) {
            (_, Err(why)) => self.hold(&path, &format!("{why:#}"))?,
            (Some(old), Ok(Some(own))) => {
                self.tell(&path, if own == old.hash { Outcome::Unchanged } else { Outcome::Edited })?
            }
            _ => return Ok(Some((path, old))),
        }
        Ok(None)
    }

    fn fetch(&self, member: &Member, file: &mut Option<SourceFile>, job: &mut Job) -> Result<String> {
        let file = match file {
            Some(file) => file,
            None => file.insert(SourceFile::open(self.source, member.library, member.file)?),
        };
        Ok(file.read(job, member.name)?.iter().flat_map(|line| [line, "\n"]).collect())
    }

    fn keep(&mut self, member: &Member, path: String, old: Option<Pulled>, text: &str) -> Result<()> {
        let (tree, pulled) = (self.tree, old.as_ref().map(|old| old.hash.as_str()));
        // A member with a new type gets a new suffix, unless its file was edited.
        let is_as_pulled = || files::hash_on_disk(tree, &path).is_ok_and(|own| own.as_deref() == pulled);
        let retyped = old.as_ref().and_then(|old| paths::retyped(&path, &old.source_type, &member.source_type));
        let retyped = retyped.filter(|_| is_as_pulled());
        let now = Pulled {
            path: retyped.clone().unwrap_or(path.clone()),
            source_type: member.source_type.clone(),
            stamp: stamp(member),
            hash: files::hash(text),
        };
        // A change of suffix that was cut short is simply done again.
        if retyped.is_none() {
            Intent::Member { library: member.library.to_string(), key: key(member), pulled: now.clone() }
                .note(&tree.root)?;
        }
        let outcome = match (&retyped, pulled) {
            (Some(new), Some(pulled)) => files::put(tree, new, text, None)
                .and_then(|_| files::remove(tree, &path, pulled))
                .map(|()| Outcome::Updated),
            _ => files::put(tree, &path, text, pulled),
        };
        match outcome {
            Ok(outcome) => self.tell(&now.path, outcome)?,
            Err(why) => return self.hold(&now.path, &format!("{why:#}")),
        }
        self.record.members(member.library.as_str()).insert(key(member), now);
        Ok(())
    }

    /// The catalog hides a file that the profile may not see. So a member is known to be gone only
    /// where its file shows others.
    fn remove_gone(&mut self, library: Name, members: &[Member]) -> Result<()> {
        let listed: FxHashSet<String> = members.iter().map(key).collect();
        let visible: FxHashSet<&str> = members.iter().map(|member| member.file.as_str()).collect();
        let recorded = self.record.libraries.get(library.as_str()).into_iter().flatten();
        let gone: Vec<_> =
            recorded.filter(|(key, _)| !listed.contains(*key)).map(|(key, old)| (key.clone(), old.clone())).collect();
        for (key, old) in gone {
            if paths::could_be(self.tree, &old.path, &key) && self.tree.root.join(&old.path).exists() {
                if !visible.contains(key.split_once('/').unwrap_or_default().0) {
                    self.hold(&old.path, "the host shows no member of its source file; delete it if that is gone")?;
                    continue;
                }
                match files::remove(self.tree, &old.path, &old.hash) {
                    Ok(()) => self.tell(&old.path, Outcome::Removed)?,
                    Err(why) => self.hold(&old.path, &format!("{why:#}"))?,
                }
            }
            self.record.members(library.as_str()).remove(&key);
        }
        Ok(())
    }
}

fn key(member: &Member) -> String {
    format!("{}/{}", member.file, member.name)
}

fn stamp(member: &Member) -> String {
    guide::hash(&format!("{} {} {}", member.updated, member.lines, member.source_type))
}

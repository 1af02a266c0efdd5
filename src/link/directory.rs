//! Every object by name, and the choice among several of one name.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::domain::{Class, Handle, Language, Member, MemberId, Name, Object, ObjectKind, Qualified, Standing};
use crate::lang::form::Include;

#[derive(Default)]
pub struct Directory {
    objects: Vec<Object>,
    members: FxHashMap<MemberId, Home>,
    by_name: FxHashMap<(Class, Name), Vec<usize>>,
    /// The folders that hold source files, and so stand for libraries.
    libraries: FxHashSet<Name>,
    library_list: Vec<Name>,
}

/// Where a member is kept.
struct Home {
    folders: Vec<Name>,
    /// How many of the folders are above its source file.
    depth: usize,
    language: Option<Language>,
    objects: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub handle: Handle,
    /// Also given for an ambiguous name or a QTEMP copy, whose record formats are likely these.
    pub object: Option<&'a Object>,
}

impl Directory {
    /// `members` are in path order, each with its objects.
    pub fn new<'m>(members: impl Iterator<Item = (&'m Member, Vec<Object>)>, library_list: &[Name]) -> Directory {
        let mut directory = Directory { library_list: library_list.to_vec(), ..Directory::default() };
        for (member, objects) in members {
            let first = directory.objects.len();
            for (class, name, ordinal) in Directory::names(member, &objects) {
                directory.by_name.entry((class, name)).or_default().push(first + ordinal);
            }
            directory.objects.extend(objects);
            let folders = member.folders();
            let depth = folders.len() - usize::from(member.is_in_source_file());
            directory.libraries.extend(member.library());
            let objects = first..directory.objects.len();
            directory.members.insert(member.id, Home { folders, depth, language: member.language, objects });
        }
        directory
    }

    /// Every name that reaches one of a member's objects, with which one it reaches.
    pub fn names(member: &Member, objects: &[Object]) -> Vec<(Class, Name, usize)> {
        let mut names = Vec::new();
        for object in objects.iter().filter(|object| object.class() != Class::Member) {
            let own = [object.name].into_iter().chain(object.aliases.iter().copied());
            names.extend(own.map(|name| (object.class(), name, object.ordinal)));
            if object.class() == Class::Program {
                names.extend(object.exports.iter().map(|&export| (Class::Procedure, export, object.ordinal)));
            }
        }
        let whole = objects.iter().find(|object| object.class() == Class::Member).or(objects.first());
        names.extend(whole.filter(|whole| !whole.listed).map(|whole| (Class::Member, member.name(), whole.ordinal)));
        names.sort();
        names.dedup();
        names
    }

    pub fn objects_of(&self, member: MemberId) -> impl Iterator<Item = &Object> {
        self.objects[self.members[&member].objects.clone()].iter()
    }

    pub fn language(&self, member: MemberId) -> Option<Language> {
        self.members[&member].language
    }

    pub fn find(&self, class: Class, wanted: Qualified, from: MemberId) -> Found<'_> {
        // SQL procedures are programs, and a module's main line is a procedure.
        let also = match class {
            Class::Program => Class::Routine,
            Class::Routine | Class::Procedure => Class::Program,
            _ => class,
        };
        let named = |class| self.named(class, wanted.name).map(move |object| (class, object));
        let mut candidates: Vec<(Class, &Object)> = named(class).collect();
        if also != class && candidates.iter().all(|(_, object)| object.listed) {
            candidates.extend(named(also));
        }
        if class == Class::Member {
            candidates.retain(|(_, object)| self.home(object).language == Some(Language::Sql));
        }
        let mut found = self.choose(class, wanted, candidates, from);
        if wanted.is_temporary() {
            found.handle = Handle::unresolved(class, wanted.name, Standing::Temporary);
        }
        found
    }

    pub fn find_include(&self, include: &Include, from: MemberId) -> Found<'_> {
        let family = |language| if language == Some(Language::Rpg3) { Some(Language::Rpg4) } else { language };
        let asker = &self.members[&from];
        let mut candidates: Vec<(Class, &Object)> = (self.named(Class::Member, include.member))
            .filter(|object| {
                [family(asker.language), Some(Language::Sql)].contains(&family(self.home(object).language))
            })
            .map(|object| (Class::Member, object))
            .collect();
        if include.library.is_some_and(|library| library == "QSYSINC") {
            candidates.retain(|(_, object)| self.home(object).folders.iter().any(|folder| *folder == "QSYSINC"));
        }
        keep_best(&mut candidates, |object| object.place.is_some_and(|place| place.member == from));
        keep_best(&mut candidates, |object| self.home(object).language != asker.language);
        keep_best(&mut candidates, |object| self.home(object).folders.last() != include.file.as_ref());
        keep_best(&mut candidates, |object| object.kind != ObjectKind::CopyMember);
        self.narrow(&mut candidates, include.library, from);
        keep_best(&mut candidates, |object| self.home(object).folders != asker.folders);
        settle(Class::Member, include.member, &candidates)
    }

    fn choose<'a>(
        &'a self,
        class: Class,
        wanted: Qualified,
        mut candidates: Vec<(Class, &'a Object)>,
        from: MemberId,
    ) -> Found<'a> {
        keep_best(&mut candidates, |object| {
            (object.precedence(), class != Class::Procedure && object.name != wanted.name)
        });
        self.narrow(&mut candidates, wanted.library, from);
        // Two listings of one object, or binder source beside its CRTSRVPGM, are not two objects.
        let described_twice = |(_, a): &(Class, &Object), (_, b): &(Class, &Object)| {
            a.listed && a.library == b.library || a.kind == ObjectKind::ServiceProgram
        };
        keep_best(&mut candidates, |object| object.listed && object.kind == ObjectKind::Table && object.text.is_none());
        candidates.dedup_by(|a, b| described_twice(a, b));
        let mut found = settle(class, wanted.name, &candidates);
        if class == Class::File && found.handle.standing == Standing::Ambiguous && self.is_one_table(wanted.name) {
            found.handle.standing = Standing::Redefined;
        }
        // The library is in the tree and does not hold it, so this may be another object.
        if let (Some(library), Some(object)) = (wanted.library, found.object)
            && self.libraries.contains(&library)
            && !self.is_in(object, library)
        {
            found.handle = Handle::unresolved(candidates[0].0, wanted.name, Standing::Ambiguous);
        }
        found
    }

    /// A library holds one table of a name, however many scripts or DDS members would create it.
    fn is_one_table(&self, name: Name) -> bool {
        let library = |object: &Object| (object.library, &self.home(object).folders[..self.home(object).depth]);
        let first = self.named(Class::File, name).next().map(library);
        let is_same = |object: &Object| object.kind == ObjectKind::Table && Some(library(object)) == first;
        first.is_some() && self.named(Class::File, name).all(is_same)
    }

    /// By the library that is named, then the library list, then nearness to the member that asks.
    fn narrow(&self, candidates: &mut Vec<(Class, &Object)>, library: Option<Name>, from: MemberId) {
        keep_best(candidates, |object| library.is_some_and(|library| !self.is_in(object, library)));
        keep_best(candidates, |object| {
            self.library_list.iter().position(|&library| self.is_in(object, library)).unwrap_or(usize::MAX)
        });
        let asker = &self.members[&from];
        let own = &asker.folders[..asker.depth];
        keep_best(candidates, |object| {
            let home = self.home(object);
            let other = &home.folders[..home.depth];
            (own.len() - own.iter().zip(other).take_while(|(a, b)| a == b).count(), own != other)
        });
    }

    fn named(&self, class: Class, name: Name) -> impl Iterator<Item = &Object> {
        self.by_name.get(&(class, name)).into_iter().flatten().map(|&index| &self.objects[index])
    }

    fn is_in(&self, object: &Object, library: Name) -> bool {
        object.library == Some(library) || self.home(object).folders.contains(&library)
    }

    fn home(&self, object: &Object) -> &Home {
        &self.members[&object.place.unwrap_or_default().member]
    }
}

fn settle<'a>(class: Class, name: Name, candidates: &[(Class, &'a Object)]) -> Found<'a> {
    let handle = match candidates {
        [] => Handle::unresolved(class, name, Standing::Missing),
        [(_, only)] => only.handle(),
        [(class, _), ..] => Handle::unresolved(*class, name, Standing::Ambiguous),
    };
    Found { handle, object: candidates.first().map(|(_, object)| *object) }
}

/// Keeps the candidates with the lowest rank.
fn keep_best<R: Ord>(candidates: &mut Vec<(Class, &Object)>, rank: impl Fn(&Object) -> R) {
    if candidates.len() > 1 {
        let best = candidates.iter().map(|(_, object)| rank(object)).min();
        candidates.retain(|(_, object)| Some(rank(object)) == best);
    }
}

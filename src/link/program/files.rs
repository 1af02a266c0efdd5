//! The files that a program declares, and which of them an operation's file or format name means.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Program;
use super::gives::How;
use crate::domain::{Class, Field, Handle, Name, ObjectKind, Record, Standing};
use crate::lang::form::{Action, Device, File, IoKind, OutputMode, Term};
use crate::link::expand::At;

#[derive(Default)]
pub struct Files<'a> {
    pub list: Vec<Declared<'a>>,
    /// By procedure and the program's name for a file or format: the file, and the format's external name.
    names: FxHashMap<(Option<u32>, Name), Named>,
    /// For each format name that no definition explains, the files that could have it.
    pub guesses: FxHashMap<Name, Vec<usize>>,
}

pub type Named = (usize, Option<Name>);

pub struct Declared<'a> {
    pub at: At,
    pub own: &'a File,
    /// The declaration that it is LIKEFILE, else its own.
    pub spec: &'a File,
    /// The file that gives it its formats.
    pub described: Handle,
    pub record: Option<Arc<Record>>,
    pub device: Device,
    opened: OnceCell<Vec<Option<Handle>>>,
}

impl Declared<'_> {
    pub fn is_disk(&self) -> bool {
        matches!(self.device, Device::Disk | Device::Unknown)
    }

    pub fn is_screen(&self) -> bool {
        self.device == Device::Screen
    }

    /// All its formats and fields are known. Of several files of one name, `record` is only the first's.
    pub fn is_described(&self) -> bool {
        !self.described.standing.has_several_definitions() && self.record.as_ref().is_some_and(|record| record.complete)
    }

    pub fn is_qualified(&self) -> bool {
        self.spec.qualified || self.own.like.is_some()
    }

    /// Of one format, or of all that the program takes.
    pub fn fields(&self, format: Option<Name>) -> impl Iterator<Item = &Field> {
        let formats = self.record.iter().flat_map(|record| &record.formats);
        let single = self.record.as_ref().is_some_and(|record| record.formats.len() == 1);
        let wanted = move |name| self.takes(name) && (single || format.is_none_or(|format| format == name));
        formats.filter(move |found| wanted(found.name)).flat_map(|found| &found.fields)
    }

    fn takes(&self, format: Name) -> bool {
        !self.spec.ignored.contains(&format) && (self.spec.included.is_empty() || self.spec.included.contains(&format))
    }

    fn allows(&self, operation: IoKind) -> bool {
        match (operation, self.device) {
            (IoKind::Converse | IoKind::Read | IoKind::Write, Device::Screen) => true,
            (IoKind::Write, Device::Printer) => true,
            (IoKind::Converse, _) | (_, Device::Screen | Device::Printer) => false,
            (IoKind::Read | IoKind::Position, _) => self.spec.can_read || self.spec.can_update,
            (IoKind::Write, _) => self.spec.can_add,
            (IoKind::Update | IoKind::Delete, _) => self.spec.can_update,
        }
    }

    /// Whether the two show rows of one physical file.
    pub fn shares_rows(&self, other: &Declared) -> bool {
        let physical = |file: &Declared| -> Vec<Handle> {
            let bases = file.record.iter().flat_map(|record| &record.formats).flat_map(|format| &format.bases);
            bases.map(|(base, _)| *base).chain([file.described]).collect()
        };
        let redirected = self.own.opens != other.own.opens && self.described == other.described;
        !redirected && physical(self).iter().any(|base| physical(other).contains(base))
    }
}

impl<'a> Program<'a> {
    pub fn declare_files(&mut self) {
        for at in 0..self.steps.len() {
            if let Action::File(own) = self.steps[at].action {
                let declared = self.declared(at, own);
                self.files.list.push(declared);
                let key = (self.steps[at].scope, own.name);
                if !self.is_conditional(at) || !self.files.names.contains_key(&key) {
                    self.files.names.insert(key, (self.files.list.len() - 1, None));
                }
            }
        }
        for index in 0..self.files.list.len() {
            self.borrow_renamed_format(index);
            let file = &self.files.list[index];
            if self.file_named(file.at, file.own.name) == Some((index, None)) {
                self.name_formats(index);
            }
        }
        self.guess_formats();
    }

    fn declared(&self, at: At, own: &'a File) -> Declared<'a> {
        let pattern = own.like.and_then(|name| self.file_named(at, name));
        let spec = pattern.map_or(own, |(index, _)| self.files.list[index].spec);
        let literal =
            |expr: &Option<_>| expr.as_ref().and_then(|expr: &crate::lang::form::Expr| self.constant_name(at, expr));
        let opened = literal(&own.opens).filter(|file| !file.name.as_str().starts_with('*'));
        let name = literal(&spec.described_by).or(opened.filter(|_| !spec.external)).unwrap_or(spec.name.into());
        let mut found = self.lookup.find(Class::File, name);
        if let (None, Some(opened)) = (found.object, opened) {
            found.object = self.lookup.find(Class::File, opened).object;
        }
        let converses = |step: &super::Step| matches!(step.action, Action::Io(io) if io.target == own.name && matches!(io.operation, IoKind::Converse | IoKind::Write));
        let device = match (spec.device, found.object.map(|object| object.kind)) {
            (Device::Unknown, Some(ObjectKind::Display)) => Device::Screen,
            (Device::Unknown, Some(ObjectKind::Printer)) => Device::Printer,
            (Device::Unknown, Some(_)) => Device::Disk,
            (Device::Unknown, None) if self.steps.iter().any(converses) => Device::Screen,
            (device, _) => device,
        };
        Declared {
            at,
            own,
            spec,
            described: found.handle,
            record: self.lookup.record(found),
            device,
            opened: OnceCell::new(),
        }
    }

    /// A file with no source that renames another file's format is a copy of that file.
    fn borrow_renamed_format(&mut self, index: usize) {
        let list = &self.files.list;
        let has_format =
            |record: &&Arc<Record>| list[index].spec.renames.iter().any(|(name, _)| record.format(*name).is_some());
        let twin = list.iter().filter_map(|other| other.record.as_ref()).find(has_format).cloned();
        self.files.list[index].record = self.files.list[index].record.take().or(twin);
    }

    fn name_formats(&mut self, index: usize) {
        let file = &self.files.list[index];
        let renamed = |name| file.spec.renames.iter().any(|(external, _)| *external == name);
        let formats = file.record.iter().flat_map(|record| &record.formats).map(|format| format.name);
        let kept = formats.chain(file.spec.subfiles.iter().copied()).filter(|&name| file.takes(name) && !renamed(name));
        for (external, own) in kept.map(|name| (name, name)).chain(file.spec.renames.iter().copied()) {
            let name = if file.is_qualified() { file.own.name.dot(own) } else { own };
            if file.spec.external && (!file.own.template || file.is_qualified()) {
                self.files.names.entry((self.steps[file.at].scope, name)).or_insert((index, Some(external)));
            }
        }
    }

    /// Without a file's source, a format is its if no other file allows what is done with the format.
    fn guess_formats(&mut self) {
        let mut guesses: FxHashMap<Name, Vec<usize>> = FxHashMap::default();
        for (at, step) in self.steps.iter().enumerate() {
            let (name, operation, keyed) = match step.action {
                Action::Io(io) => (io.target, io.operation, !io.key.is_empty()),
                Action::Output(output) if output.mode == OutputMode::Add => (output.target, IoKind::Write, true),
                Action::Output(output) if output.mode == OutputMode::Delete => (output.target, IoKind::Delete, true),
                Action::Output(output) => (output.target, IoKind::Write, false),
                _ => continue,
            };
            if self.file_named(at, name).is_some() {
                continue;
            }
            let list = &self.files.list;
            let undescribed = |&index: &usize| list[index].spec.external && !list[index].is_described();
            // COBOL may write a record by the name of the format that is copied into it.
            let has_format = |index: usize| list[index].record.as_ref().is_some_and(|all| all.format(name).is_some());
            let may_own = |index: &usize| undescribed(index) || self.is_cobol() && has_format(*index);
            let candidates = guesses.entry(name).or_insert_with(|| (0..list.len()).filter(may_own).collect());
            let plain_output = matches!(step.action, Action::Output(_)) && !keyed;
            let fits = |file: &Declared| file.allows(operation) || plain_output && file.allows(IoKind::Update);
            candidates.retain(|&index| fits(&list[index]) && (!keyed || list[index].is_disk()));
        }
        // A database file nearly always has one format, so one that is explained leaves the other guesses.
        let renames = |index: usize| !self.files.list[index].spec.renames.is_empty();
        let sure: Vec<usize> = guesses.values().filter(|files| files.len() == 1).map(|files| files[0]).collect();
        for files in guesses.values_mut().filter(|files| files.len() > 1) {
            let open = |&index: &usize| !self.files.list[index].is_disk() || !sure.contains(&index) && !renames(index);
            if files.iter().any(open) {
                files.retain(open);
            }
        }
        self.files.guesses = guesses;
    }

    pub fn file_named(&self, at: At, name: Name) -> Option<Named> {
        let find =
            |name| [self.scope(at), None].iter().find_map(|&scope| self.files.names.get(&(scope, name)).copied());
        let qualified = || {
            let (file, format) = name.as_str().split_once('.')?;
            Some((find(Name::new(file))?.0, Some(Name::new(format))))
        };
        let guessed = || match self.files.guesses.get(&name)?[..] {
            [only] if !self.has_gaps => Some((only, Some(name))),
            _ => None,
        };
        find(name).or_else(qualified).or_else(guessed)
    }

    /// The objects that a declared file opens; `None` among them for one that is only known at run time.
    pub fn opened(&self, index: usize) -> &[Option<Handle>] {
        let file = &self.files.list[index];
        file.opened.get_or_init(|| match &file.own.opens {
            _ if file.own.passed => self.passed_for(file),
            Some(opens) if self.constant_name(file.at, opens).is_some_and(|file| file.name == "*EXTDESC") => {
                vec![Some(file.described)]
            }
            Some(opens) if matches!(opens[..], [Term::Special(_)]) => vec![Some(file.described)],
            Some(opens) => self.targets_anywhere(Class::File, opens, file.at),
            None => vec![Some(self.lookup.find(Class::File, file.own.name.into()).handle)],
        })
    }

    /// The files that this module passes for a parameter. One that is passed on again is not followed.
    fn passed_for(&self, file: &Declared) -> Vec<Option<Handle>> {
        let slot = self.slot(file.at, file.own.name);
        let Some(&give) = self.own_gives(slot).iter().find(|give| matches!(give.how, How::Parameter(_))) else {
            return vec![None];
        };
        let (arguments, from_outside) = self.arguments_for(slot, give);
        let each = |(at, argument): (At, &[Term])| {
            let named = if let [Term::Name(name)] = argument { self.file_named(at, *name) } else { None };
            named
                .filter(|&(index, _)| !self.files.list[index].own.passed)
                .map_or(&[None][..], |(index, _)| self.opened(index))
        };
        arguments.into_iter().flat_map(each).copied().chain(from_outside.then_some(None)).collect()
    }

    /// With the declarations that conditional directives may put in its place.
    pub fn declarations_of(&self, index: usize) -> impl Iterator<Item = usize> {
        let key = |index: usize| (self.files.list[index].own.name, self.scope(self.files.list[index].at));
        let stands_in = move |other: usize| self.is_conditional(self.files.list[other].at) && key(other) == key(index);
        (0..self.files.list.len()).filter(move |&other| other == index || stands_in(other))
    }

    /// A file with no source that the program fills and reads back holds only what the program put there.
    pub fn is_work_file(&self, index: usize) -> bool {
        let private = |file: &Option<Handle>| {
            file.is_some_and(|file| matches!(file.standing, Standing::Missing | Standing::Temporary))
        };
        let filled = |access: &super::channels::Access| {
            access.operation == IoKind::Write && self.channels.list[access.channel].file == index
        };
        // Working out a name that is not constant may itself ask this.
        let file = &self.files.list[index];
        let is_fixed = !file.own.passed
            && file.own.opens.as_ref().is_none_or(|opens| self.constant_name(file.at, opens).is_some());
        is_fixed && self.opened(index).iter().all(private) && self.channels.accesses.iter().any(filled)
    }
}

//! SELECT and FD entries, and what the rest of the member shows about each file.

use rustc_hash::FxHashMap;

use crate::domain::{Name, ObjectKind, Qualified};
use crate::lang::cobol::scan::{Kind, Path};
use crate::lang::cobol::{Fault, Parser};
use crate::lang::form::{Action, Device, Expr, File, IoKind, Problem, Term};

/// Any of a file's SELECT, FD and OPEN may be in a copy member instead.
#[derive(Default)]
pub struct Facts<'a> {
    /// The first record of its FD.
    pub record: Option<Name>,
    /// The RECORD KEY, if the program names one and reads at random.
    pub key: Option<Path<'a>>,
    /// The database file that it is assigned to.
    pub table: Option<Qualified>,
    sorts: bool,
    pub reads: bool,
    pub adds: bool,
    pub updates: bool,
}

#[derive(Default)]
pub struct Files<'a> {
    facts: FxHashMap<Name, Facts<'a>>,
    /// The file of each record.
    owners: FxHashMap<Name, Name>,
    /// The FD whose records are being read.
    describing: Option<Name>,
}

impl<'a> Files<'a> {
    pub fn facts(&mut self, file: Name) -> &mut Facts<'a> {
        self.facts.entry(file).or_default()
    }

    pub fn owner(&self, record: Name) -> Option<Name> {
        self.owners.get(&record).copied()
    }

    /// Gives a record to the FD above it, and returns that file.
    pub(super) fn add_record(&mut self, record: Name) -> Option<Name> {
        let file = self.describing?;
        self.facts(file).record.get_or_insert(record);
        self.owners.insert(record, file);
        Some(file)
    }

    pub(super) fn end_description(&mut self) {
        self.describing = None;
    }

    /// The only file that is open in this way and has its record out of sight.
    fn only_unseen(&self, is_open: fn(&Facts) -> bool) -> Option<Name> {
        let mut files = self.facts.iter().filter(|(_, facts)| facts.record.is_none() && is_open(facts));
        files.next().filter(|_| files.next().is_none()).map(|(&file, _)| file)
    }
}

impl Parser<'_> {
    pub(super) fn select(&mut self) -> Result<(), Fault> {
        self.tokens.next();
        self.tokens.eat("OPTIONAL");
        let name = Name::new(self.tokens.word()?);
        let (mut assignment, mut key, mut random) = (None, None, false);
        while !self.at_entry_end() {
            match self.tokens.next().text {
                "ASSIGN" => {
                    self.tokens.skip(&["TO", "USING"]);
                    assignment = Some(self.tokens.next().written);
                }
                "RANDOM" | "DYNAMIC" => random = true,
                "ALTERNATE" => self.tokens.skip(&["RECORD"]),
                "RECORD" if !self.tokens.at_any(&["DELIMITER", "SEQUENTIAL"]) => {
                    self.tokens.skip(&["KEY", "IS"]);
                    key = Some(self.tokens.path()?).filter(|key| key.name != "EXTERNALLY-DESCRIBED-KEY");
                }
                _ => {}
            }
        }
        let (device, opens) = assigned(assignment.ok_or("SELECT has no ASSIGN")?);
        if let (Device::Disk, Some([Term::Text(table)])) = (device, opens.as_deref()) {
            self.files.facts(name).table = Some(Qualified::parse(table));
        }
        self.files.facts(name).key = key.filter(|_| random);
        self.emit(Action::File(Box::new(File { name, device, described_by: opens.clone(), opens, ..File::default() })));
        Ok(())
    }

    pub(super) fn file_description(&mut self) -> Result<(), Fault> {
        self.end_section();
        let sorts = self.tokens.next().text == "SD";
        let name = Name::new(self.tokens.take(&[Kind::Word], "a file")?.text);
        self.files.facts(name).sorts = sorts;
        self.files.describing = Some(name);
        self.skip_entry();
        Ok(())
    }

    /// Fills in what is only known once every OPEN has been read.
    pub(in crate::lang::cobol) fn finish_files(&mut self, kind: ObjectKind) {
        let partial =
            kind == ObjectKind::CopyMember || self.body.iter().any(|s| matches!(s.action, Action::Include(_)));
        let copies_formats =
            self.body.iter().any(|s| matches!(&s.action, Action::Variable(own) if own.shape.is_some()));
        let added_to = self.files.only_unseen(|facts| facts.adds);
        let updated = self.files.only_unseen(|facts| facts.updates);
        for statement in &mut self.body {
            match &mut statement.action {
                Action::File(file) => {
                    let facts = self.files.facts(file.name);
                    let opened_elsewhere = partial && !facts.reads && !facts.adds;
                    file.can_read = facts.reads || opened_elsewhere;
                    file.can_add = facts.adds || opened_elsewhere;
                    file.can_update = facts.updates || opened_elsewhere;
                    // The assignment of a sort file is only a remark.
                    if facts.sorts {
                        (file.device, file.opens, file.described_by) = (Device::Other, None, None);
                    }
                }
                // A WRITE or REWRITE of a record that no FD here has.
                Action::Io(io) if io.buffer == Some(io.target) => {
                    match if io.operation == IoKind::Write { added_to } else { updated } {
                        Some(file) => io.target = file,
                        // It may be the name of a copied format, which only the file's source tells.
                        None if copies_formats => {}
                        None => {
                            let message = format!("cannot tell which file has the record {}", io.target);
                            self.parsed.problems.push(Problem { span: statement.span, message });
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

/// `DEVICE-FILE`, perhaps with an attribute such as `-SI` after it.
fn assigned(assignment: &str) -> (Device, Option<Expr>) {
    let assignment = assignment.to_ascii_uppercase();
    let mut parts = assignment.split('-');
    match (parts.next(), parts.next()) {
        (Some("DATABASE" | "DISK"), Some(file)) => (Device::Disk, Some(Expr::text(file))),
        (Some("WORKSTATION"), Some(file)) => (Device::Screen, Some(Expr::text(file))),
        (Some("PRINTER" | "FORMATFILE"), Some(file)) => (Device::Printer, Some(Expr::text(file))),
        _ => (Device::Other, None),
    }
}

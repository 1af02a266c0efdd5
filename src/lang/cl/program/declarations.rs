//! DCL, DCLF and INCLUDE, and the operations on a declared file.

use rustc_hash::FxHashMap;

use crate::domain::{DataType, Name, Qualified, Span};
use crate::lang::cl::Outcome;
use crate::lang::cl::effects::stem;
use crate::lang::cl::expression::{expression, object, template};
use crate::lang::cl::invocation::Invocation;
use crate::lang::cl::member::Member;
use crate::lang::form::{Action, File, Include, Io, IoKind, Position, Prefix, Subfield, Variable};

#[derive(Default)]
pub struct Declarations {
    storage: FxHashMap<Name, Storage>,
    /// The file that was declared with no OPNID.
    default_file: Option<Name>,
}

/// Where a variable lies.
#[derive(Clone, Copy)]
struct Storage {
    /// The statement that declares the outermost variable around it.
    statement: usize,
    /// Its first byte in that variable.
    from: Option<u32>,
}

impl Declarations {
    pub fn variable(&mut self, member: &mut Member, span: Span, command: &Invocation) -> Outcome {
        let name = Name::new(command.need("VAR")?.variable().ok_or("DCL names no variable")?);
        let length = command.data_type().and_then(DataType::bytes);
        if self.overlay(member, command, name, length).is_some() {
            return Ok(());
        }
        let initial = command.get("VALUE").and_then(|value| expression(value).first().copied());
        let based = command.get("STG").is_some_and(|storage| !storage.is("*AUTO"));
        self.storage.insert(name, Storage { statement: member.definition.body.len(), from: Some(1) });
        member.push(span, Action::Variable(Box::new(Variable { name, initial, based, length, ..Variable::default() })));
        Ok(())
    }

    /// Makes a variable a subfield of its DEFVAR, if this member has declared that.
    fn overlay(&mut self, member: &mut Member, command: &Invocation, name: Name, length: Option<u32>) -> Option<()> {
        let mut place = command.each("DEFVAR");
        let base = Name::new(place.next()?.variable()?);
        let storage = *self.storage.get(&base)?;
        let Action::Variable(outermost) = &mut member.definition.body[storage.statement].action else { return None };

        let start = place.next().map_or(Some(1), |start| start.as_str().parse::<u32>().ok());
        let from = storage.from.zip(start).and_then(|(base, start)| base.checked_add(start.checked_sub(1)?));
        let to = from.zip(length).and_then(|(from, length)| from.checked_add(length.checked_sub(1)?));
        let position = from.zip(to).map(|(from, to)| Position { from, to });
        let overlays = (base != outermost.name).then_some(base);
        outermost.subfields.push(Subfield { name, position, overlays, ..Subfield::default() });
        self.storage.insert(name, Storage { from, ..storage });
        Some(())
    }

    pub fn file(&mut self, command: &Invocation) -> Outcome<Action> {
        let file = command.need("FILE")?;
        let (name, prefix) = match open_id(command) {
            Some(id) => (id, Name::new(&format!("&{id}_"))),
            None => (*self.default_file.insert(Name::new(file.unqualified().as_str())), Name::new("&")),
        };
        Ok(Action::File(Box::new(File {
            name,
            opens: object(file),
            described_by: object(file),
            external: true,
            prefix: Some(Prefix { text: prefix, replaces: 0 }),
            can_read: true,
            ..File::default()
        })))
    }

    pub fn io(&self, command: &Invocation, operation: IoKind) -> Outcome<Action> {
        let file = open_id(command).or(self.default_file);
        let file = file.ok_or_else(|| format!("{} with no DCLF in this member", command.ibm_name()))?;
        Ok(Action::Io(Box::new(Io::new(operation, file))))
    }
}

pub fn include(command: &Invocation) -> Outcome<Action> {
    let include = match command.get("SRCSTMF").map(template) {
        Some(path) => {
            let folder = path.rsplit('/').nth(1).filter(|folder| !folder.is_empty() && !folder.starts_with('.'));
            Include { member: Name::new(stem(&path)), file: folder.map(Name::new), library: None }
        }
        None => {
            let file = command.get("SRCFILE").filter(|file| !file.unqualified().as_str().starts_with('*'));
            let file = file.map(|file| Qualified::parse(file.as_str()));
            let library = file.and_then(|file| file.library);
            Include { member: command.need_name("SRCMBR")?, file: file.map(|file| file.name), library }
        }
    };
    Ok(Action::Include(Box::new(include)))
}

fn open_id(command: &Invocation) -> Option<Name> {
    command.get("OPNID").filter(|id| !id.is("*NONE")).map(|id| Name::new(id.as_str()))
}

//! The sentences that the graph settles exactly, and how each is spelt.

use std::fmt;

use crate::domain::{DataType, Literal, Name, Qualified, RefKind};

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Does(Qualified, Deed),
    /// These and no others; with none, "nothing".
    Only(Vec<Qualified>, Deed),
    BasedOn(Qualified, Qualified),
    /// With whether the key is said to be unique.
    Keyed(Qualified, Vec<Name>, bool),
    Filtered(Qualified),
    FieldCount(Qualified, usize),
    Typed(FieldName, DataType),
    Allows(FieldName, Vec<Literal>),
    Joins(FieldName, FieldName),
    Trigger(Qualified, Qualified),
    /// An object, or one of its fields.
    Labelled(Qualified, Option<Name>, String),
    NoSource(Qualified),
    /// A menu, its option, and what that runs.
    OptionRuns(Qualified, Literal, Qualified),
    OptionLabelled(Qualified, Literal, String),
    /// A program, the name that it overrides, and the file that is opened instead.
    Overrides(Qualified, Name, Qualified),
    /// More than this many programs do it.
    Many(usize, Deed),
    Program(Qualified),
    /// A screen or report, and some of its fixed text.
    Shows(Qualified, String),
    Quirk(Qualified, Quirk),
}

/// What only a program's statements can show.
#[derive(Clone, Debug, PartialEq)]
pub enum Quirk {
    UnusedPrototype(Name),
    /// A variable that it tests.
    NeverSets(Name),
    /// It has branches for other values of the variable, and none for this one.
    NoBranch(Name, Literal),
    /// The `a = 1` of `a = 1 or a = 2 and b`.
    PassesAlone(Name, Literal),
    NearCopy(Qualified),
    /// From another program, in these routines at least.
    Differs(Qualified, Vec<Name>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    To(Verb, Qualified),
    Sets(FieldName, Option<Detail>),
    Tests(FieldName, Literal),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    To(Literal),
    FromField(FieldName),
    /// A screen, data area, sequence, or the module whose procedure gives the value.
    FromObject(Qualified),
    FromParameter,
    FromSystem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldName {
    pub file: Qualified,
    pub field: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verb {
    InsertsInto,
    Updates,
    DeletesFrom,
    Writes,
    MayWrite,
    Reads,
    MayRead,
    Calls,
    Submits,
    /// Calls, submits, or has as a trigger.
    Runs,
    Includes,
    Displays,
    Prints,
    NeverUses,
    /// Refers to in any way.
    Uses,
}

impl Verb {
    /// Each with its singular and its plural.
    pub const ALL: [(Verb, &str, &str); 15] = [
        (Verb::InsertsInto, "inserts into", "insert into"),
        (Verb::Updates, "updates", "update"),
        (Verb::DeletesFrom, "deletes from", "delete from"),
        (Verb::Writes, "writes", "write"),
        (Verb::MayWrite, "may write", "may write"),
        (Verb::Reads, "reads", "read"),
        (Verb::MayRead, "may read", "may read"),
        (Verb::Calls, "calls", "call"),
        (Verb::Submits, "submits", "submit"),
        (Verb::Runs, "runs", "run"),
        (Verb::Includes, "includes", "include"),
        (Verb::Displays, "displays", "display"),
        (Verb::Prints, "prints", "print"),
        (Verb::NeverUses, "declares but never uses", "declare but never use"),
        (Verb::Uses, "uses", "use"),
    ];

    /// The references that make it true.
    pub fn kinds(self) -> &'static [RefKind] {
        use RefKind::*;
        match self {
            Verb::InsertsInto => &[Insert],
            Verb::Updates => &[Update],
            Verb::DeletesFrom => &[Delete],
            Verb::Writes => &[Insert, Update, Delete],
            Verb::MayWrite => &[MayWrite, Insert, Update, Delete],
            Verb::Reads => &[Read],
            Verb::MayRead => &[MayRead, Read],
            Verb::Calls => &[Call],
            Verb::Submits => &[Submit],
            Verb::Runs => &[Call, Submit, Trigger],
            Verb::Includes => &[Include],
            Verb::Displays => &[Display],
            Verb::Prints => &[Print],
            Verb::NeverUses => &[Declare],
            Verb::Uses => &[
                Read, Insert, Update, Delete, Call, Submit, Trigger, Include, BasedOn, Override, Display, Print,
                Describe, Send, Receive, Message,
            ],
        }
    }

    /// The verb for exactly this kind of reference.
    pub fn of(kind: RefKind) -> Option<Verb> {
        Verb::ALL.iter().map(|(verb, ..)| *verb).find(|verb| verb.kinds()[0] == kind && *verb != Verb::Uses)
    }

    pub fn writes(self) -> bool {
        self <= Verb::MayWrite
    }

    pub fn touches_rows(self) -> bool {
        self <= Verb::MayRead
    }
}

impl Deed {
    /// The references that could make it true.
    pub fn kinds(&self) -> &'static [RefKind] {
        match self {
            Deed::To(verb, _) => verb.kinds(),
            Deed::Sets(..) => &[RefKind::Insert, RefKind::Update],
            Deed::Tests(..) => &[RefKind::Read],
        }
    }

    pub fn is_on_rows(&self) -> bool {
        self.kinds().iter().all(|kind| kind.touches_rows())
    }

    pub fn object(&self) -> Qualified {
        match self {
            Deed::To(_, object) => *object,
            Deed::Sets(field, _) | Deed::Tests(field, _) => field.file,
        }
    }

    pub fn words(&self, plural: bool) -> String {
        let s = if plural { "" } else { "s" };
        match self {
            Deed::To(verb, object) => {
                let spelt = Verb::ALL.iter().find(|(known, ..)| known == verb);
                format!("{} {object}", spelt.map_or("", |(_, one, many)| if plural { many } else { one }))
            }
            Deed::Sets(field, None) => format!("set{s} {field}"),
            Deed::Sets(field, Some(detail)) => format!("set{s} {field} {detail}"),
            Deed::Tests(field, value) => format!("test{s} {field} against {}", Value(*value)),
        }
    }
}

/// A coded value, with any quote inside it doubled.
struct Value(Literal);

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
            Some(text) => f.write_str(&quoted(text)),
            None => f.write_str(&self.0),
        }
    }
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

fn commas<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    crate::domain::listed(items, usize::MAX)
}

impl fmt::Display for Detail {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Detail::To(value) => write!(f, "to {}", Value(*value)),
            Detail::FromField(field) => write!(f, "from {field}"),
            Detail::FromObject(object) => write!(f, "from {object}"),
            Detail::FromParameter => f.write_str("from a parameter"),
            Detail::FromSystem => f.write_str("from a system value"),
        }
    }
}

impl fmt::Display for Quirk {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Quirk::UnusedPrototype(name) => write!(f, "declares but never uses the prototype {name}"),
            Quirk::NeverSets(name) => write!(f, "tests but never sets {name}"),
            Quirk::NoBranch(name, value) => write!(f, "has no branch for {name} = {}", Value(*value)),
            Quirk::PassesAlone(name, value) => {
                write!(f, "mixes AND with OR so that {name} = {} passes alone", Value(*value))
            }
            Quirk::NearCopy(other) => write!(f, "is a near copy of {other}"),
            Quirk::Differs(other, routines) => write!(f, "differs from {other} in {}", commas(routines)),
        }
    }
}

impl fmt::Display for FieldName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.file, self.field)
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fact::Does(subject, deed) => write!(f, "{subject} {}", deed.words(false)),
            Fact::Only(subjects, deed) if subjects.is_empty() => write!(f, "nothing {}", deed.words(false)),
            Fact::Only(subjects, deed) => write!(f, "only {} {}", commas(subjects), deed.words(subjects.len() > 1)),
            Fact::BasedOn(file, base) => write!(f, "{file} is based on {base}"),
            Fact::Keyed(file, keys, _) if keys.is_empty() => write!(f, "{file} has no key"),
            Fact::Keyed(file, keys, unique) => {
                write!(f, "{file} is {}keyed by {}", if *unique { "uniquely " } else { "" }, commas(keys))
            }
            Fact::Filtered(file) => write!(f, "{file} has select or omit rules"),
            Fact::FieldCount(file, count) => write!(f, "{file} has {}", crate::domain::counted(*count, "field")),
            Fact::Typed(field, data_type) => write!(f, "{field} is {data_type}"),
            Fact::Allows(field, values) => {
                write!(f, "{field} lists the values {}", commas(values.iter().copied().map(Value)))
            }
            Fact::Joins(a, b) => write!(f, "{a} joins {b}"),
            Fact::Trigger(program, table) => write!(f, "{program} is a trigger on {table}"),
            Fact::Labelled(object, None, text) => write!(f, "{object} is labelled {}", quoted(text)),
            Fact::Labelled(file, Some(field), text) => write!(f, "{file}.{field} is labelled {}", quoted(text)),
            Fact::NoSource(object) => write!(f, "{object} has no source"),
            Fact::OptionRuns(menu, option, target) => write!(f, "{menu} option {option} runs {target}"),
            Fact::OptionLabelled(menu, option, text) => {
                write!(f, "{menu} option {option} is labelled {}", quoted(text))
            }
            Fact::Overrides(program, file, to) => write!(f, "{program} overrides {file} to {to}"),
            Fact::Many(count, deed) => write!(f, "more than {count} programs {}", deed.words(true)),
            Fact::Program(name) => write!(f, "{name} is a program"),
            Fact::Shows(file, text) => write!(f, "{file} shows {}", quoted(text)),
            Fact::Quirk(program, quirk) => write!(f, "{program} {quirk}"),
        }
    }
}

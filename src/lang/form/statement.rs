//! What a program does, one statement at a time.
//!
//! Wherever an [`Expr`] names an object, its string value is `NAME` or `LIBRARY/NAME`, and
//! `link` follows constants and variables to find it.

use super::{Expr, File, Output, Prototype, Query, Variable};
use crate::domain::{Class, Doubt, Literal, Name, RefKind, Span};

#[derive(Clone, Debug)]
pub struct Statement {
    pub span: Span,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// Left in place for `link`, since a copy member's conditions depend on who copies it.
    Directive(Directive),
    Include(Box<Include>),

    File(Box<File>),
    Variable(Box<Variable>),
    Prototype(Box<Prototype>),
    Constant(Name, Expr),
    /// A KLIST: the name stands for these key values, in order.
    KeyList(Name, Expr),
    /// The parameters that the program, or the procedure now open, receives.
    Parameters(Box<[Name]>),
    Output(Box<Output>),

    /// Opens a routine, which lasts until `EndRoutine`. A procedure may hold subroutines.
    Routine(Name, RoutineKind),
    EndRoutine,
    /// Opens a block, which lasts until `End`. A SELECT is an `If` with an `ElseIf` for each
    /// later branch. A statement conditioned by indicators or MONMSG is a block of its own.
    If(Expr),
    ElseIf(Expr),
    Else,
    /// Opens a block whose body may run any number of times, until `End`.
    Loop(Expr),
    /// Follows a `Loop` that tests after its body and not before.
    AtLeastOnce,
    /// Follows an `If` whose block an error may cut short after any statement: MONITOR.
    MayFail,
    End,
    Leave,
    Iterate,
    Label(Name),
    Goto(Name),
    /// Leaves the procedure or program, with its result if it has one.
    Return(Expr),
    /// Sets RPG's LR indicator, so that the cycle does not turn again.
    LastRecord,
    /// The rest of the procedure runs however it is left: ON-EXIT.
    OnExit,
    /// Leaves the subroutine.
    LeaveRoutine,
    /// Runs a subroutine or paragraph of this program.
    Perform(Name),

    Assign(Name, Expr, Assignment),
    /// An expression that is only evaluated: a prototyped call, always `NAME ( arguments )`,
    /// or the operands of an operation that changes nothing that matters here.
    Evaluate(Expr),
    Call(Box<Call>),
    Io(Box<Io>),
    /// RPG's OPEN of a declared file.
    Open(Name),
    /// Writes the `Output` records of this name; the name is empty for unnamed ones.
    Except(Name),
    /// IN (`Read`) or OUT (`Update`) of a variable tied to a data area; `*DTAARA` means all of them.
    DataArea(RefKind, Name),
    Sql(Box<Query>),
    /// PREPARE or EXECUTE IMMEDIATE of a string, with the prepared statement's name if it has one.
    DynamicSql(Expr, Option<Name>),
    /// SET SCHEMA, with the library in which SQL then looks for bare names.
    Schema(Expr),
    /// A CL command held in a string that is only put together later, as in SBMJOB RQSDTA(&CMD).
    DynamicCommand(Expr, RefKind),
    Refer(Box<Refer>),
    /// Makes a file with no rows in it: CRTPF, CRTDUPOBJ.
    Create(Expr),
    Override(Box<Override>),
    /// DLTOVR of one file, or of all. With whether it ends those for the whole job, and not the others.
    EndOverride(Option<Expr>, bool),
}

/// OVRDBF: from here on, this program and those it calls open `to` when they name `file`.
#[derive(Clone, Debug)]
pub struct Override {
    pub file: Expr,
    pub to: Expr,
    pub whole_job: bool,
    /// The overrides of its callers do not apply.
    pub secure: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Directive {
    Define(Name),
    Undefine(Name),
    /// The condition's name, and whether it must be defined or not defined.
    If(Name, bool),
    ElseIf(Name, bool),
    Else,
    EndIf,
    Eof,
}

#[derive(Clone, Debug)]
pub struct Include {
    /// The member, or the stem of a stream file up to its first `.` or `-`.
    pub member: Name,
    /// The source file, or the folder that holds the stream file.
    pub file: Option<Name>,
    pub library: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoutineKind {
    Subroutine,
    /// Has its own variables and files.
    Procedure,
    /// A COBOL paragraph or section, which control also falls into from the one before it.
    Paragraph,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignment {
    /// The target gets the expression's value. `x += y` is `x = x + y`.
    Whole,
    /// The same, but a value of another length is not lined up as an assignment does it: MOVE and EVALR.
    Right,
    /// Nor are numbers: MOVEL.
    Left,
    /// Part of the target changes, or it gets a value worked out from the terms in some other
    /// way: a substring, an array element, SCAN, XLATE.
    Partial,
    /// Each field of the target gets the field of the same name in the record on the right.
    Corresponding,
    /// CLEAR, RESET or INITIALIZE of a variable or record format. The value is `*NOKEY` if it spares the key.
    Clear,
}

/// A call that names its target directly: CALL, CALLB, CALLPRC, a command.
#[derive(Clone, Debug)]
pub struct Call {
    pub class: Class,
    pub target: Expr,
    /// Passed by reference, so the callee may change any that is a plain variable.
    pub arguments: Vec<Expr>,
    /// The variable that receives a procedure's result.
    pub result: Option<Name>,
}

/// An operation on a declared file. `link` knows whether that is a table or a screen.
#[derive(Clone, Debug)]
pub struct Io {
    pub operation: IoKind,
    /// A file, a record format, or `FILE.FORMAT`.
    pub target: Name,
    /// Key values with commas between them, or the name of a key list.
    pub key: Expr,
    /// The data structure or record that is read into or written from.
    pub buffer: Option<Name>,
    /// The only fields that an update changes; empty for all.
    pub fields: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IoKind {
    /// Brings a record's fields in.
    Read,
    /// SETLL, SETGT, START: reads the index and brings no field in.
    Position,
    Write,
    Update,
    Delete,
    /// EXFMT, SNDRCVF, READC: input that only a screen can give.
    Converse,
}

/// A reference that needs no declaration, such as CLRPFM, a menu option or ADDPFTRG.
#[derive(Clone, Debug)]
pub struct Refer {
    /// Whose reference it is, if not this object's: the table of an ADDPFTRG, the command of a CRTCMD.
    pub from: Option<(Class, Expr)>,
    pub kind: RefKind,
    pub class: Class,
    pub target: Expr,
    /// The menu option that makes it, without leading zeros.
    pub option: Option<Literal>,
    /// An option's text, a job's name and schedule, a trigger's time and events ("after insert"),
    /// or a message id.
    pub label: Option<Literal>,
    /// The file whose rows an insert copies (CPYF).
    pub copies: Option<Expr>,
    /// The variable that a data area is read into, or the value that it is given.
    pub value: Option<Expr>,
    pub doubt: Option<Doubt>,
    /// It names the object itself, as CLRPFM does, so no OVRDBF applies.
    pub ignores_overrides: bool,
}

impl Refer {
    pub fn new(kind: RefKind, class: Class, target: Expr) -> Refer {
        Refer {
            from: None,
            kind,
            class,
            target,
            option: None,
            label: None,
            copies: None,
            value: None,
            doubt: None,
            ignores_overrides: false,
        }
    }
}

impl Io {
    pub fn new(operation: IoKind, target: Name) -> Io {
        Io { operation, target, key: Expr::default(), buffer: None, fields: Vec::new() }
    }
}

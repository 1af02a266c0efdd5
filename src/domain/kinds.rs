//! The kinds of object, and of reference between objects.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum ObjectKind {
    Table,
    Logical,
    View,
    Index,
    Alias,
    Program,
    /// Has procedures and no main line, so it is bound and never called by its own name.
    Module,
    /// Made by CRTPGM from modules.
    BoundProgram,
    ServiceProgram,
    SqlProcedure,
    SqlFunction,
    SqlTrigger,
    /// SQL statements that stand outside any routine.
    SqlScript,
    /// Commands that run when the application is built.
    BuildScript,
    Menu,
    /// An entry of the job scheduler.
    Job,
    Command,
    Display,
    Printer,
    CopyMember,
    DataArea,
    DataQueue,
    Sequence,
    MessageFile,
    BindingDirectory,
    PanelGroup,
    Query,
    /// A bound procedure that no module in the tree exports.
    Procedure,
}

/// A name space. Two objects may share a name if their classes differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Class {
    File,
    /// Programs and modules.
    Program,
    /// A bound procedure; it resolves to the module that exports it.
    Procedure,
    ServiceProgram,
    /// SQL procedures, functions and triggers.
    Routine,
    /// A source member, as /COPY, INCLUDE and RUNSQLSTM name it.
    Member,
    Menu,
    Job,
    Command,
    DataArea,
    DataQueue,
    Sequence,
    MessageFile,
    BindingDirectory,
    PanelGroup,
    Query,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RefKind {
    Read,
    Insert,
    Update,
    Delete,
    Call,
    Submit,
    Include,
    BasedOn,
    Trigger,
    Override,
    Display,
    Print,
    /// Uses only the definition.
    Describe,
    /// Binds a module or service program, or names a binding directory.
    Bind,
    /// Puts an entry on a data queue.
    Send,
    /// Takes an entry from a data queue.
    Receive,
    /// Shows or sends a message from a message file.
    Message,
    /// Declares a file and never operates on it.
    Declare,
    /// Changes a table's columns or keys outside the member that creates it.
    Alter,
    /// Takes away the object or all its rows, with no operation on a row: DLTF, DROP, an OUTFILE.
    Remove,
    /// Takes a trigger off a file.
    Detach,
    /// Checks, locks, saves or secures a file, and leaves its rows alone.
    Manage,
    /// A foreign key deletes its rows with the parent's, or changes them. The label is its rule.
    Cascade,
    /// Opened for input, by a DSPPGMREF listing.
    MayRead,
    /// Opened for output or update, by a DSPPGMREF listing.
    MayWrite,
    /// Named where the use is unknown: on a line that was not understood, or in a listing.
    Mention,
    /// Could be anything: a line that was not understood, or a statement built at run time.
    Unknown,
}

impl ObjectKind {
    pub fn class(self) -> Class {
        use ObjectKind::*;
        match self {
            Table | Logical | View | Index | Alias | Display | Printer => Class::File,
            Program | Module | BoundProgram => Class::Program,
            ServiceProgram => Class::ServiceProgram,
            SqlProcedure | SqlFunction | SqlTrigger => Class::Routine,
            SqlScript | BuildScript | CopyMember => Class::Member,
            Menu => Class::Menu,
            Job => Class::Job,
            Command => Class::Command,
            DataArea => Class::DataArea,
            DataQueue => Class::DataQueue,
            Sequence => Class::Sequence,
            MessageFile => Class::MessageFile,
            BindingDirectory => Class::BindingDirectory,
            PanelGroup => Class::PanelGroup,
            Query => Class::Query,
            Procedure => Class::Procedure,
        }
    }

    /// Holds rows, or shows those of a table.
    pub fn has_rows(self) -> bool {
        use ObjectKind::*;
        matches!(self, Table | Logical | View | Index | Alias)
    }

    pub fn noun(self) -> &'static str {
        use ObjectKind::*;
        match self {
            Table => "table",
            Logical => "logical file",
            View => "view",
            Index => "index",
            Alias => "alias",
            Program | BoundProgram => "program",
            Module => "module",
            ServiceProgram => "service program",
            SqlProcedure => "SQL procedure",
            SqlFunction => "SQL function",
            SqlTrigger => "SQL trigger",
            SqlScript => "SQL script",
            BuildScript => "build script",
            Menu => "menu",
            Job => "scheduled job",
            Command => "command",
            Display => "display file",
            Printer => "printer file",
            CopyMember => "copy member",
            DataArea => "data area",
            DataQueue => "data queue",
            Sequence => "sequence",
            MessageFile => "message file",
            BindingDirectory => "binding directory",
            PanelGroup => "panel group",
            Query => "query",
            Procedure => "procedure",
        }
    }
}

impl Class {
    /// Every class, with the kind to assume for an object of it that has no source.
    pub const ALL: [(Class, ObjectKind); 16] = [
        (Class::File, ObjectKind::Table),
        (Class::Program, ObjectKind::Program),
        (Class::Procedure, ObjectKind::Procedure),
        (Class::ServiceProgram, ObjectKind::ServiceProgram),
        (Class::Routine, ObjectKind::SqlProcedure),
        (Class::Member, ObjectKind::CopyMember),
        (Class::Menu, ObjectKind::Menu),
        (Class::Job, ObjectKind::Job),
        (Class::Command, ObjectKind::Command),
        (Class::DataArea, ObjectKind::DataArea),
        (Class::DataQueue, ObjectKind::DataQueue),
        (Class::Sequence, ObjectKind::Sequence),
        (Class::MessageFile, ObjectKind::MessageFile),
        (Class::BindingDirectory, ObjectKind::BindingDirectory),
        (Class::PanelGroup, ObjectKind::PanelGroup),
        (Class::Query, ObjectKind::Query),
    ];

    /// Can be run, and so can do things.
    pub fn runs(self) -> bool {
        use Class::*;
        matches!(self, Program | Procedure | Routine | Member | Menu | Job | Command | Query)
    }

    /// Can be read and written.
    pub fn holds_data(self) -> bool {
        matches!(self, Class::File | Class::DataArea | Class::Sequence)
    }
}

impl RefKind {
    pub const WRITES: [RefKind; 3] = [RefKind::Insert, RefKind::Update, RefKind::Delete];

    pub fn is_write(self) -> bool {
        RefKind::WRITES.contains(&self)
    }

    /// An operation on rows, as the source shows it or a listing allows it.
    pub fn touches_rows(self) -> bool {
        self.is_write() || matches!(self, RefKind::Read | RefKind::MayRead | RefKind::MayWrite)
    }

    /// It is done to an object as a whole.
    pub fn is_upkeep(self) -> bool {
        matches!(self, RefKind::Remove | RefKind::Detach | RefKind::Manage)
    }

    /// Makes its target run.
    pub fn starts(self) -> bool {
        matches!(self, RefKind::Call | RefKind::Submit | RefKind::Trigger)
    }

    /// The words between subject and object: ORD100 *inserts into* ORDHDR.
    pub fn verb(self) -> &'static str {
        use RefKind::*;
        match self {
            Read => "reads",
            Insert => "inserts into",
            Update => "updates",
            Delete => "deletes from",
            Call => "calls",
            Submit => "submits",
            Include => "includes",
            BasedOn => "is based on",
            Trigger => "has the trigger",
            Override => "overrides a file to",
            Display => "displays",
            Print => "prints",
            Describe => "uses the definition of",
            Bind => "binds",
            Send => "sends to",
            Receive => "receives from",
            Message => "uses a message of",
            Declare => "declares and never uses",
            Alter => "alters",
            Remove => "removes or replaces",
            Detach => "removes a trigger from",
            Manage => "manages",
            Cascade => "follows deletes from",
            MayRead => "may read",
            MayWrite => "may write",
            Mention => "names",
            Unknown => "may do anything to",
        }
    }
}

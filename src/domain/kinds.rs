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
    /// Opened for input, by a DSPPGMREF listing.
    MayRead,
    /// Opened for output or update, by a DSPPGMREF listing.
    MayWrite,
    /// Named where the use is unknown: on a line that was not understood, or in a listing.
    Mention,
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
}

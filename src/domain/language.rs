//! The kinds of source that a member can hold.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Language {
    /// RPG IV in fixed, mixed or free form, with or without embedded SQL.
    Rpg4,
    /// RPG III and RPG II, which share their columns.
    Rpg3,
    Cobol,
    /// A CL program.
    Cl,
    /// CL commands that create one object at build time: a data area, a message file, a trigger.
    Build,
    /// A command definition.
    Command,
    Binder,
    /// The numbered commands of an SDA menu.
    MenuCommands,
    /// A UIM menu or panel group.
    Uim,
    /// A System/36 procedure.
    Ocl,
    /// A `Rules.mk` build file.
    Make,
    Physical,
    Logical,
    Display,
    Printer,
    /// DDS whose file name does not say which of the four kinds it is.
    Dds,
    Sql,
    /// A CSV listing saved from a live system.
    Listing,
    /// A program in a language that fieldguide does not read, such as C or REXX.
    Foreign,
}

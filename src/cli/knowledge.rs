//! The `knowledge` commands. The comments here are the help text.

use anyhow::Result;
use clap::{Args, Subcommand};

use crate::knowledge::{Draft, InfoType};
use crate::workspace::operations::knowledge::{self, Page};
use crate::workspace::operations::{import, notes};
use crate::workspace::{Format, Report, View};

#[derive(Subcommand)]
pub enum Knowledge {
    /// All that is known about a table or a column; with no name, an overview
    #[command(after_help = "Examples: fieldguide knowledge show RACTHP; fieldguide knowledge show RACTHP.CHSTAT")]
    Show {
        /// TABLE, LIB/TABLE or TABLE.COLUMN
        name: Option<String>,
    },
    /// The entries that hold any of these words; % is a wildcard
    Search {
        pattern: Vec<String>,
        #[arg(long)]
        schema: Option<String>,
    },
    /// One entry in full, with its evidence
    Get { id: String },
    /// Save a note in guides/knowledge/
    #[command(
        after_help = "Example: fieldguide knowledge save --on RACTHP --type description \"Archived each January\""
    )]
    Save {
        /// Overwrite this note
        #[arg(long)]
        id: Option<String>,
        #[command(flatten)]
        note: Written,
    },
    /// Replace several notes by one, under the first id
    Merge {
        /// With commas between them
        ids: String,
        #[command(flatten)]
        note: Written,
    },
    /// Delete a note
    Delete { id: String },
    /// Bring in the notes of an MCP_KNOWLEDGE table on the host; a repeat adds only what is new
    Import {
        /// LIB or LIB/TABLE [default: the library named like your profile]
        from: Option<String>,
        /// The table, where FROM names none [default: MCP_KNOWLEDGE]
        #[arg(long, env = "AS400_KNOWLEDGE_TABLE")]
        table: Option<String>,
    },
}

#[derive(Args)]
pub struct Written {
    /// TABLE, LIB/TABLE or TABLE.COLUMN; LIB/ for a whole schema
    #[arg(long, value_name = "NAME")]
    on: Option<String>,
    /// relation, business-rule, enum-values, description or data-quality
    #[arg(long = "type", value_name = "TYPE")]
    info_type: InfoType,
    /// Facts in it are checked, and each path:line is watched for changes
    #[arg(required = true)]
    text: Vec<String>,
}

pub fn run(view: &View, command: &Knowledge, format: Format) -> Result<Report> {
    let all = Page { offset: 0, size: usize::MAX };
    let edit = |note: &Written, edit: &dyn Fn(Draft) -> Result<Report>| {
        let scope = knowledge::scope(view, note.on.as_deref())?;
        edit(Draft { info_type: note.info_type, text: &note.text.join(" "), scope })
    };
    match command {
        Knowledge::Show { name } => knowledge::about(view, knowledge::scope(view, name.as_deref())?, all, format),
        Knowledge::Search { pattern, schema } => {
            knowledge::search(view, &pattern.join(" "), schema.as_deref(), all, format)
        }
        Knowledge::Get { id } => knowledge::entry(view, id, format),
        Knowledge::Save { id, note } => edit(note, &|draft| notes::save(view, draft, id.as_deref(), format)),
        Knowledge::Merge { ids, note } => edit(note, &|draft| notes::merge(view, ids, draft, format)),
        Knowledge::Delete { id } => notes::delete(view, id, format),
        Knowledge::Import { from, table } => import(view, from.as_deref(), table.as_deref(), format),
    }
}

//! The commands and their options. The comments here are the help text.

use std::path::PathBuf;

use clap::{ArgAction, Parser, Subcommand};

use crate::workers::Effort;
use crate::workspace::operations::{Direction, ImpactForm};

/// Maps business concepts in IBM i source, and checks every claim against the lines it cites.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 success, 1 a negative answer, 2 an error.")]
pub struct Arguments {
    /// The workspace: a folder of source, or one with a fieldguide.yaml
    #[arg(short = 'C', value_name = "DIR", default_value = ".", global = true)]
    pub folder: PathBuf,
    /// Print one JSON object to a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Log to stderr; twice for more
    #[arg(short, long, action = ArgAction::Count, global = true)]
    pub verbose: u8,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Trace, research, write and challenge a guide to one concept
    #[command(after_help = "Example: fieldguide map \"rental contracts\"")]
    Map {
        #[arg(required = true)]
        concept: Vec<String>,
        /// How far back to follow data, and how much to say
        #[arg(long, value_enum, default_value_t)]
        effort: Effort,
    },
    /// Print a guide, with any claim that no longer holds; or list the guides
    Guide { concept: Vec<String> },
    /// Find the files that answer a question
    #[command(after_help = "Example: fieldguide find \"how is a payment reversed?\"")]
    Find {
        #[arg(required = true)]
        question: Vec<String>,
    },
    /// List the objects that belong to a concept
    Trace {
        #[arg(required = true)]
        concept: Vec<String>,
    },
    /// Describe an object, or who sets a field and from what
    #[command(after_help = "Examples: fieldguide show RACTHP; fieldguide show RACTLP.CLRATE")]
    Show {
        /// NAME, LIB/NAME or TABLE.FIELD
        name: String,
    },
    /// List the references from and to an object, or all references
    Refs {
        /// NAME, LIB/NAME or TABLE.FIELD
        name: Option<String>,
        #[arg(long, value_enum, default_value_t)]
        direction: Direction,
    },
    /// List what a change to a table, field, program or copy member can affect
    #[command(after_help = "Example: fieldguide impact RARATP.RTDAY --format mermaid")]
    Impact {
        /// NAME, LIB/NAME or TABLE.FIELD
        name: String,
        #[arg(long, value_enum, default_value_t)]
        format: ImpactForm,
    },
    /// Confirm or refute a sentence, or one to a line from stdin
    #[command(after_help = "Example: fieldguide verify \"only RA100R inserts into RACTHP\"")]
    Verify { sentence: Vec<String> },
    /// Bring the index up to date, and report what was skipped or not understood
    Index,
    /// Serve the guides and the graph over MCP, on stdin and stdout
    Serve {
        /// Leave out every tool that writes
        #[arg(long)]
        read_only: bool,
    },
}

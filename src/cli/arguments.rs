//! The commands and their options. The comments here are the help text.

use std::path::PathBuf;

use clap::{ArgAction, Args, Parser, Subcommand};

use crate::guide::Effort;
use crate::workspace::Serving;
use crate::workspace::operations::{Direction, Guarded, ImpactForm};

/// Maps business concepts in IBM i source, and checks every claim against the lines it cites.
#[derive(Parser)]
#[command(
    version,
    after_help = "Start in a folder of exported source:
  fieldguide index                    see what is there, and what was not understood
  fieldguide map \"customer orders\"    write a guide in guides/
  fieldguide init                     set up your coding agent

Exit status: 0 success, 1 a negative answer, 2 an error."
)]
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
        /// How far back to follow data, and how much to say [default: the guide's own, else standard]
        #[arg(long, value_enum)]
        effort: Option<Effort>,
        /// Leave tasks for the calling agent to work with `task next` and `task submit`
        #[arg(long)]
        agent: bool,
        #[command(flatten)]
        worker: Worker,
    },
    /// Work the open tasks, as the calling agent
    #[command(subcommand)]
    Task(Task),
    /// Check the driver, the sign-on and each view that is used on the host, and say what to fix
    Doctor {
        /// Also sign on to what DB_HOST or ORACLE_CONNECTION_STRING names, which may be set for another program
        #[arg(long)]
        shared: bool,
    },
    /// Check every guide against the source, with no model
    #[command(after_help = "Example: fieldguide check --fix")]
    Check {
        /// Move the citations whose lines have moved, and touch nothing else
        #[arg(long)]
        fix: bool,
        /// Print annotations for a pull request on GitHub
        #[arg(long, conflicts_with = "json")]
        annotations: bool,
    },
    /// Write the guides as static pages in site/, each claim beside its lines
    Site,
    /// Print a guide, with any claim that no longer holds; or list the guides
    #[command(after_help = "Example: fieldguide guide \"rental contracts\"")]
    Guide { concept: Vec<String> },
    /// Review one SQL statement against the index, without running it
    #[command(after_help = "Example: fieldguide sql \"SELECT ACNAME FROM RAACMP WHERE ACACNO = 1\"")]
    Sql {
        /// [default: read from stdin]
        #[arg(allow_hyphen_values = true)]
        statement: Option<String>,
    },
    /// Find the files that answer a question
    #[command(after_help = "Example: fieldguide find \"how is a payment reversed?\"")]
    Find {
        #[arg(required = true)]
        question: Vec<String>,
    },
    /// List the objects that belong to a concept
    #[command(after_help = "Example: fieldguide trace \"rental contracts\"")]
    Trace {
        #[arg(required = true)]
        concept: Vec<String>,
    },
    /// Say which display file a screen is, with its fields, programs, tables and guides
    #[command(after_help = "Example: fieldguide screen pasted.txt")]
    Screen {
        /// The screen's text, a line to each row [default: read from stdin]
        file: Option<PathBuf>,
    },
    /// Describe an object, or who sets a field and from what
    #[command(after_help = "Examples: fieldguide show RACTHP; fieldguide show RACTLP.CLRATE")]
    Show {
        /// NAME, LIB/NAME or TABLE.FIELD
        name: String,
    },
    /// List the references from and to an object, or all references
    #[command(after_help = "Example: fieldguide refs RACTHP --direction to")]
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
    Verify {
        /// On stdin, a tab and then path:first-last cites lines for prose
        sentence: Vec<String>,
        /// Leave the challenge of prose as tasks for any worker but this one
        #[arg(long, value_name = "AUTHOR")]
        agent: Option<String>,
        /// With deep, two challengers must agree
        #[arg(long, value_enum, default_value_t)]
        effort: Effort,
        #[command(flatten)]
        worker: Worker,
    },
    /// Read what is known about tables, and keep notes on them
    #[command(subcommand)]
    Knowledge(super::knowledge::Knowledge),
    /// Say of each line on stdin whether it would be sent to a host, and send nothing
    #[command(after_help = "Example: echo \"DSPFD APPLIB/ORDERS\" | fieldguide guard cl")]
    Guard {
        #[arg(value_enum)]
        language: Guarded,
    },
    /// Bring changed source members and the listings of libraries from the host, never over a local edit
    #[command(after_help = "Example: fieldguide pull APPLIB BASELIB")]
    Pull {
        /// [default: those pulled before, else the libraries in your own settings]
        #[arg(value_name = "LIB")]
        libraries: Vec<String>,
    },
    /// Write fieldguide.yaml, and install the skills and the MCP entry for coding agents
    Init {
        /// Only print the script that `serve --tools change` needs on the IBM i, and its line for authorized_keys
        #[arg(long)]
        change: bool,
    },
    /// Bring the index up to date, and report what was skipped or not understood
    #[command(after_help = "Example: fieldguide -C ~/our-source index")]
    Index,
    /// Serve the guides and the graph over MCP, on stdin and stdout
    #[command(after_help = "Examples: fieldguide serve --tools db,pgm; fieldguide serve --read-only")]
    Serve(Serving),
    /// Print the script that completes commands in a shell
    #[command(after_help = "Examples:
  bash        echo 'source <(fieldguide completions bash)' >> ~/.bashrc
  PowerShell  Add-Content $PROFILE 'fieldguide completions powershell | Out-String | Invoke-Expression'")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
pub enum Task {
    /// Lease tasks, and print them
    #[command(after_help = "Example: fieldguide task next --worker researcher-1 --count 2")]
    Next {
        /// Your name; a different one for each subagent
        #[arg(long)]
        worker: String,
        #[arg(long, default_value_t = 1)]
        count: usize,
        /// After this long a task that has no answer goes to another worker
        #[arg(long, value_name = "SECONDS", default_value_t = crate::workers::LEASE_SECONDS)]
        lease: u64,
        /// Also take the challenge of your own claims; those verdicts are labelled self-reviewed
        #[arg(long)]
        self_review: bool,
    },
    /// Answer a task with the JSON on stdin
    #[command(after_help = "Example: fieldguide task submit 7 --worker researcher-1 < answer.json")]
    Submit {
        id: String,
        #[arg(long)]
        worker: String,
    },
}

/// Who reads. With none of these, nothing leaves the machine.
#[derive(Args)]
#[command(next_help_heading = "Workers")]
pub struct Worker {
    /// A model API, as PROVIDER::MODEL (anthropic, openai, gemini, ollama)
    #[arg(long, env = "FIELDGUIDE_MODEL")]
    pub model: Option<String>,
    /// Another model for tracing and research
    #[arg(long, value_name = "MODEL", env = "FIELDGUIDE_RESEARCH_MODEL")]
    pub research_model: Option<String>,
    /// Another model for writing and corrections
    #[arg(long, value_name = "MODEL", env = "FIELDGUIDE_WRITE_MODEL")]
    pub write_model: Option<String>,
    /// Another model for the challenge
    #[arg(long, value_name = "MODEL", env = "FIELDGUIDE_CHALLENGE_MODEL")]
    pub challenge_model: Option<String>,
    /// The base URL of a compatible server; its key, if any, is in FIELDGUIDE_API_KEY
    #[arg(long, value_name = "URL", env = "FIELDGUIDE_ENDPOINT")]
    pub endpoint: Option<String>,
    /// A command that takes a task on stdin and answers on stdout
    #[arg(long, env = "FIELDGUIDE_COMMAND")]
    pub command: Option<String>,
    /// Calls at a time
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=32))]
    pub parallel: u8,
    /// For one call
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    pub timeout: u32,
    /// The run stops cleanly at this many calls
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub max_calls: usize,
    /// And before a call whose task would take it past this many tokens
    #[arg(long, value_name = "N", default_value_t = 600_000)]
    pub max_tokens: usize,
}

//! The tools that compile: two of the `pgm` set, and one of the `host` set.

use super::{Tool, given, unindexed, writes};
use crate::workspace::operations::compile::{self, Request};

arguments! {
    Prepare {
        /// A source member in the workspace.
        source_path: String,
        /// RPGLE, SQLRPGLE or CLLE. By default, its suffix.
        source_type: Option<String>,
        /// Any of *XREF, *NOXREF, *SECLVL, *NOSECLVL. *XREF also shows messages of severity 0.
        compiler_options: Option<String>,
        /// Paths separated by ;. Only for copy members that the index does not find.
        copy_members: Option<String>,
        /// Comma-separated, for the end of the library list.
        libraries: Option<String>,
    }
    Check { compile_id: String }
    Program {
        library: String,
        source_file: String,
        member: String,
        /// An RPG, CL, COBOL or C compile command. By default, CRTBNDRPG.
        command: Option<String>,
        /// More parameters, such as DBGVIEW(*SOURCE).
        options: Option<String>,
    }
}

pub fn check_tools() -> Vec<Tool> {
    vec![
        writes(
            "prepare_compile",
            "Sends a member of the workspace and its copy members to QTEMP on the IBM i, and gives an id for compile_check. Limits for each: 512 KB, 9,999 lines, 100 characters a line. An id lasts 30 minutes; five may be open.",
            |view, a: Prepare| {
                let [options, copy_members, libraries] =
                    [&a.compiler_options, &a.copy_members, &a.libraries].map(|list| given(list).unwrap_or_default());
                let (path, source_type) = (&a.source_path, given(&a.source_type));
                compile::prepare(view, &Request { path, source_type, options, copy_members, libraries })
            },
        ),
        unindexed(
            "compile_check",
            "Compiles what prepare_compile sent. Nothing is run and nothing stays. Gives success, success_with_warnings, failed or infrastructure_error, then the messages at the workspace's path and line.",
            |workspace, a: Check| compile::check(workspace.hosts, &a.compile_id),
        )
        .writing(false),
    ]
}

pub fn program_tool() -> Tool {
    unindexed(
        "compile_program",
        "Compiles a member that is on the IBM i, and gives the messages. The object goes to QTEMP and does not stay, unless the user's settings list the library: then it replaces the one there.",
        |workspace, a: Program| {
            let options = given(&a.options).unwrap_or_default();
            compile::program(workspace.hosts, [&a.library, &a.source_file, &a.member], given(&a.command), options)
        },
    )
    .writing(true)
}

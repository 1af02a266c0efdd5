//! The `host` set: queries, commands, members and spooled files on an IBM i. It reads table data.

use super::{Tool, given, unindexed};
use crate::workspace::operations::{host, spool};

arguments! {
    Sql { sql: String }
    Cl {
        #[serde(alias = "comando")]
        command: String,
    }
    Member {
        #[serde(alias = "biblioteca")]
        library: String,
        #[serde(alias = "archivo_fuente")]
        source_file: String,
        #[serde(alias = "miembro")]
        member: String,
        first_line: Option<usize>,
    }
    Spool {
        user: Option<String>,
        spoolfile_name: Option<String>,
        /// As number/user/name.
        job_name: Option<String>,
        spoolfile_number: Option<u32>,
        program_name: Option<String>,
        max_lines: Option<usize>,
    }
}

pub fn tools() -> Vec<Tool> {
    vec![
        super::compile::program_tool(),
        unindexed(
            "execute_sql",
            "Runs one SELECT, WITH or VALUES on the IBM i, in the job of execute_cl_command. Says when the result is cut.",
            |workspace, a: Sql| host::query(workspace.hosts, &a.sql),
        ),
        unindexed(
            "execute_cl_command",
            "Runs a display command, CHKOBJ, a library list command, OVRDBF, DLTOVR or a compile. OUTFILE must be in QTEMP, where the next execute_sql can read it; read OUTPUT(*PRINT) with read_spoolfile.",
            |workspace, a: Cl| host::command(workspace.hosts, &a.command),
        )
        .writing(true),
        unindexed("read_source_member", "Reads a source member from the IBM i, with line numbers.", |workspace, a: Member| {
            host::member(workspace.hosts, [&a.library, &a.source_file, &a.member], a.first_line.unwrap_or(1))
        }),
        unindexed("read_spoolfile", "Lists a user's latest spooled files. With program_name or spoolfile_name, reads the latest such file; with spoolfile_name, job_name and spoolfile_number, reads that one.", |workspace, a: Spool| {
            let wanted = spool::Wanted { user: given(&a.user), name: given(&a.spoolfile_name), job: given(&a.job_name), number: a.spoolfile_number.filter(|number| *number > 0), program: given(&a.program_name), lines: a.max_lines };
            spool::read(workspace.hosts, wanted)
        }),
    ]
}

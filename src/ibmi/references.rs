//! What the programs of a library refer to, from DSPPGMREF.

use std::sync::Arc;

use anyhow::Result;

use super::{Job, Limits, Source};
use crate::guard::{self, Author};

/// One object that a program refers to. A program that refers to nothing has one with no `object`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProgramReference {
    pub library: String,
    pub program: String,
    /// P program, V service program, M module, S SQL package, Q query.
    pub kind: String,
    pub text: String,
    /// `1` for an expression, and `&NAME` for a variable.
    pub object: String,
    /// As it was known when the program was compiled.
    pub object_library: String,
    /// Such as `*FILE`.
    pub object_type: String,
    /// A set of bits: 1 input, 2 output, 4 update. 0 and 8 mean that it is not known.
    pub usage: u32,
}

/// In order, each once. It has a job of its own, so that no earlier outfile or override is in the way.
pub fn list(source: &Arc<Source>, library: &str) -> Result<Vec<ProgramReference>> {
    let (mut job, library) = (Job::new(source), guard::name(library)?);
    let command = format!("DSPPGMREF PGM({library}/*ALL) OUTPUT(*OUTFILE) OBJTYPE(*ALL) OUTFILE(QTEMP/FGPGMREF)");
    if let Err(error) = job.command(&command, Author::Fieldguide, Limits::WHOLE) {
        // The command fails on a library with no programs.
        return if format!("{error:#}").contains("CPF3033") { Ok(Vec::new()) } else { Err(error) };
    }
    let sql = "SELECT DISTINCT WHLIB, WHPNAM, WHSPKG, WHTEXT, WHFNAM, WHLNAM, WHOTYP, WHFUSG FROM QTEMP.FGPGMREF";
    let rows = job.query(sql, Author::Fieldguide, &[], Limits::WHOLE)?.whole()?;
    let mut references: Vec<ProgramReference> = (rows.iter())
        .map(|row| ProgramReference {
            library: row.get("WHLIB").into(),
            program: row.get("WHPNAM").into(),
            kind: row.get("WHSPKG").into(),
            text: row.get("WHTEXT").into(),
            object: row.get("WHFNAM").into(),
            object_library: row.get("WHLNAM").into(),
            object_type: row.get("WHOTYP").into(),
            usage: row.get("WHFUSG").trim().parse().unwrap_or(0),
        })
        .collect();
    references.sort();
    Ok(references)
}

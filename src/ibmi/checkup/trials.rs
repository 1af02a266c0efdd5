//! What fieldguide assumes of an IBM i, each tried once by the code that relies on it.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::catalog::{Catalog, Gap, Search};
use crate::domain::{Name, Pattern};
use crate::guard::Author;
use crate::ibmi::members::SourceFile;
use crate::ibmi::{Job, LiveCatalog, Source, references};

pub struct Trial {
    pub name: &'static str,
    /// What is lost if it fails.
    pub lost: &'static str,
    pub run: fn(&Arc<Source>) -> Result<()>,
}

pub const TRIALS: [Trial; 6] = [
    Trial { name: "UTF-8 round trip", lost: "national characters in names, text and source", run: round_trip },
    Trial { name: "catalog queries", lost: "part of what the db tools answer", run: catalog },
    Trial { name: "command through QCMDEXC", lost: "commands, members, compiles and pull", run: command },
    Trial { name: "cause of a failed command", lost: "why a command or a compile failed", run: cause },
    Trial { name: "outfile in QTEMP", lost: "program references, in pull and the pgm tools", run: outfile },
    Trial { name: "member by override", lost: "reading members, and compiling a local file", run: member },
];

const FILE: &str = "FGDOCTOR";

fn round_trip(source: &Arc<Source>) -> Result<()> {
    const TEXT: &str = "Añß Øé £§ 日本";
    let sql = format!("VALUES (CAST(? AS VARCHAR(60) CCSID 1208), CAST('{TEXT}' AS VARCHAR(60) CCSID 1208))");
    let back = source.read(&sql, &[TEXT], source.settings.limits)?.values.concat();
    let back: Vec<String> = back.into_iter().flatten().collect();
    ensure!(back == [TEXT, TEXT], "{TEXT:?}, as a value and in a statement, came back as {back:?}");
    Ok(())
}

/// On a view that every system has.
fn catalog(source: &Arc<Source>) -> Result<()> {
    let (catalog, schema, name) = (LiveCatalog(source), Some("QSYS2"), "SYSTABLES");
    let search = Search { schema, pattern: Pattern::new(name), logicals: true, without_indexes: false, limit: 1 };
    catalog.tables(&search)?;
    catalog.search_columns(&search)?;
    let table = &catalog.tables_named(schema, name)?.pop().context("the catalog does not show itself")?;
    let gaps = [
        catalog.columns(table)?.err(),
        catalog.indexes(table)?.err(),
        catalog.constraints(table)?.err(),
        catalog.advice(table)?.err(),
        catalog.triggers(schema, Some(table))?.err(),
        catalog.routines(schema, Some("QCMDEXC"))?.err(),
    ];
    match gaps.into_iter().flatten().chain(catalog.dependents(table)?.into_iter().filter_map(Result::err)).next() {
        Some(Gap::Host(why)) => bail!(why),
        _ => Ok(()),
    }
}

fn run(job: &mut Job, command: &str) -> Result<()> {
    job.command(command, Author::Fieldguide, job.source.settings.limits)
}

/// An override needs no object, and ends with its job.
fn command(source: &Arc<Source>) -> Result<()> {
    run(&mut Job::new(source), &format!("OVRDBF FILE({FILE}) TOFILE(QTEMP/{FILE})"))
}

fn cause(source: &Arc<Source>) -> Result<()> {
    let mut job = Job::new(source);
    let error =
        run(&mut job, &format!("RMVLIBLE LIB({FILE})")).err().context("a command that must fail gave no error")?;
    ensure!(
        job.failure_cause().iter().any(|message| message.starts_with("CPF21")),
        "the job log gave no cause: {error:#}"
    );
    Ok(())
}

fn outfile(source: &Arc<Source>) -> Result<()> {
    ensure!(!references::list(source, "QSYS2")?.is_empty(), "DSPPGMREF listed no program in QSYS2");
    Ok(())
}

/// The second member, since SQL reads the first if the override has no effect.
fn member(source: &Arc<Source>) -> Result<()> {
    const LINES: [&str; 3] = ["one", "", "  three"];
    let (mut job, file) = (Job::for_compile(source), Name::new(FILE));
    run(&mut job, &format!("CRTSRCPF FILE(QTEMP/{FILE}) RCDLEN(112)"))?;
    for (member, lines) in [("FIRST", &LINES[..1]), ("SECOND", &LINES[..])] {
        run(&mut job, &format!("ADDPFM FILE(QTEMP/{FILE}) MBR({member})"))?;
        run(&mut job, &format!("OVRDBF FILE({FILE}) TOFILE(QTEMP/{FILE}) MBR({member})"))?;
        job.upload(file, lines, source.settings.limits)?;
        run(&mut job, &format!("DLTOVR FILE({FILE})"))?;
    }
    let back = SourceFile::open(source, Name::new("QTEMP"), file)?.read(&mut job, Name::new("SECOND"))?;
    ensure!(back == LINES, "{LINES:?} was written, and {back:?} was read");
    Ok(())
}

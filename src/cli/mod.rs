//! The command line: arguments in, text out. It does not know how anything is worked out.

mod arguments;
mod progress;

use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;

use crate::source::decode;
use crate::workspace::operations::{self, ImpactForm};
use crate::workspace::{Format, Report, Workspace};
use arguments::{Arguments, Command};

/// `serve` runs the MCP server, which is this module's equal and so is handed in.
pub fn run(serve: fn(&Path, bool) -> Result<()>) -> ExitCode {
    let arguments = Arguments::parse();
    let level =
        [tracing::Level::WARN, tracing::Level::INFO, tracing::Level::DEBUG][usize::from(arguments.verbose.min(2))];
    tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(level).with_target(false).without_time().init();
    let outcome = match arguments.command {
        Command::Serve { read_only } => serve(&arguments.folder, read_only).map(|()| false),
        _ => answer(&arguments).and_then(print),
    };
    match outcome {
        Ok(negative) => ExitCode::from(u8::from(negative)),
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("fieldguide: {}", format!("{error:#}").replace(char::is_control, " "));
            ExitCode::from(2)
        }
    }
}

fn answer(arguments: &Arguments) -> Result<Report> {
    let format = if arguments.json { Format::Json } else { Format::Text };
    let sentences = match &arguments.command {
        Command::Verify { sentence } if sentence.is_empty() => standard_input()?.lines().map(String::from).collect(),
        Command::Verify { sentence } => vec![sentence.join(" ")],
        _ => Vec::new(),
    };
    let bar = progress::Bar::default();
    let progress = |stage: &str, done, total| bar.show(stage, done, total);
    Workspace::new(&arguments.folder, &progress)?.with(|view| match &arguments.command {
        Command::Index => operations::index(view, format),
        Command::Map { concept, effort } => operations::map(view, &concept.join(" "), *effort, format),
        Command::Guide { concept } => {
            operations::guide(view, Some(concept.join(" ").as_str()).filter(|words| !words.is_empty()), format)
        }
        Command::Find { question } => operations::find(view, &question.join(" "), format),
        Command::Trace { concept } => operations::trace(view, &concept.join(" "), format),
        Command::Show { name } => operations::show(view, name, format),
        Command::Refs { name, direction } => operations::references(view, name.as_deref(), *direction, format),
        Command::Impact { name, format } => {
            operations::impact(view, name, if arguments.json { ImpactForm::Json } else { *format })
        }
        Command::Verify { .. } => operations::verify(view, &sentences, format),
        Command::Serve { .. } => unreachable!("the server is started before any workspace is opened"),
    })
}

fn standard_input() -> Result<String> {
    ensure!(!io::stdin().is_terminal(), "give a sentence, or pipe in one to a line");
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    Ok(decode(&bytes, None).into_owned())
}

fn print(report: Report) -> Result<bool> {
    io::stdout().write_all(report.output.as_bytes())?;
    report.notes.iter().for_each(|note| eprintln!("{note}"));
    Ok(report.negative)
}

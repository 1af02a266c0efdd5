//! The command line: arguments in, text out. It does not know how anything is worked out.

mod arguments;
mod knowledge;
mod progress;

use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::{CommandFactory, Parser};

use crate::source::decode;
use crate::workers::{Caller, Lease, Limits};
use crate::workspace::operations::{self, ImpactForm, Request};
use crate::workspace::{Asked, Format, Hosts, Limit, Report, Serving, View, Workspace};
use arguments::{Arguments, Command, Task, Worker};

/// `serve` runs the MCP server, which is this module's equal and so is handed in.
pub fn run(serve: fn(&Path, &Serving) -> Result<()>) -> ExitCode {
    let arguments = Arguments::parse();
    let level =
        [tracing::Level::WARN, tracing::Level::INFO, tracing::Level::DEBUG][usize::from(arguments.verbose.min(2))];
    tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(level).with_target(false).without_time().init();
    let outcome = match &arguments.command {
        Command::Serve(serving) => serve(&arguments.folder, serving).map(|()| false),
        Command::Completions { shell } => complete(*shell),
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

fn complete(shell: clap_complete::Shell) -> Result<bool> {
    // It would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), env!("CARGO_PKG_NAME"), &mut script);
    io::stdout().write_all(&script)?;
    Ok(false)
}

fn answer(arguments: &Arguments) -> Result<Report> {
    let format = if arguments.json { Format::Json } else { Format::Text };
    let bar = progress::Bar::default();
    let progress = |stage: &str, done, total| bar.show(stage, done, total);
    // It reports on settings that cannot be used, and needs no workspace.
    if let Command::Doctor { shared } = arguments.command {
        return operations::doctor(shared, &progress, format);
    }
    let host = matches!(arguments.command, Command::Pull { .. });
    let hosts = Hosts::new(Asked { host, ..Asked::default() })?;
    let workspace = Workspace::new(&arguments.folder, &hosts, &progress)?;
    match &arguments.command {
        Command::Map { concept, effort, agent, worker } => {
            let concept = concept.join(" ");
            let request = Request::Map { concept: concept.clone(), effort: *effort };
            with_worker(&workspace, &request, *agent, worker, &|view, reading| {
                operations::map(view, &concept, *effort, reading, format)
            })
        }
        Command::Verify { sentence, agent, effort, worker } => {
            let lines = if sentence.is_empty() {
                standard_input()?.lines().map(String::from).collect()
            } else {
                vec![sentence.join(" ")]
            };
            let request = operations::verification(&lines, agent.as_deref(), *effort);
            with_worker(&workspace, &request, agent.is_some(), worker, &|view, reading| {
                operations::verify(view, &request, reading, format)
            })
        }
        Command::Task(Task::Next { worker, count, lease, self_review }) => {
            let lease = Lease { worker, count: *count, seconds: *lease, self_review: *self_review };
            workspace.with(|view| operations::next_tasks(view, &lease, format))
        }
        Command::Task(Task::Submit { id, worker }) => {
            let answer = standard_input()?;
            workspace.with(|view| operations::submit_task(view, id, worker, &answer, format))
        }
        Command::Knowledge(command) => workspace.with(|view| knowledge::run(view, command, format)),
        Command::Guard { language } => operations::guard(*language, &standard_input()?, &hosts.policy, format),
        Command::Sql { statement } => {
            let statement = statement.clone().map_or_else(standard_input, Ok)?;
            workspace.with(|view| operations::sql(view, &statement, format))
        }
        Command::Pull { libraries } => operations::pull(&workspace, libraries, format),
        Command::Init { change: true } => operations::change::script(format),
        Command::Init { change: false } => operations::init(&arguments.folder, format),
        Command::Site => workspace.with(|view| operations::site(view, format)),
        Command::Index => workspace.with_saved(|view| operations::index(view, format)),
        Command::Check { fix, annotations } => {
            workspace.with(|view| operations::check(view, *fix, *annotations, format))
        }
        Command::Guide { concept } => workspace.with(|view| {
            operations::guide(view, Some(concept.join(" ").as_str()).filter(|words| !words.is_empty()), format)
        }),
        Command::Find { question } => workspace.with(|view| operations::find(view, &question.join(" "), format)),
        Command::Trace { concept } => workspace.with(|view| operations::trace(view, &concept.join(" "), format)),
        Command::Screen { file } => {
            let text = file.as_deref().filter(|file| *file != "-").map_or_else(standard_input, text_of)?;
            workspace.with(|view| operations::identify_screen(view, &text, format))
        }
        Command::Show { name } => workspace.with(|view| operations::show(view, name, format)),
        Command::Refs { name, direction } => {
            workspace.with(|view| operations::references(view, name.as_deref(), *direction, format))
        }
        Command::Impact { name, format } => workspace
            .with(|view| operations::impact(view, name, if arguments.json { ImpactForm::Json } else { *format })),
        Command::Serve(_) | Command::Completions { .. } | Command::Doctor { .. } => {
            unreachable!("these start before any workspace is opened")
        }
    }
}

/// Runs an operation that may need reading, which it is told if there is someone to do it.
fn with_worker(
    workspace: &Workspace,
    request: &Request,
    agent: bool,
    worker: &Worker,
    operation: &dyn Fn(&View, bool) -> Result<Report>,
) -> Result<Report> {
    let models = [&worker.research_model, &worker.write_model, &worker.challenge_model]
        .map(|own| own.clone().or(worker.model.clone()));
    let caller = match (&worker.command, models) {
        _ if agent => return workspace.with(|view| operation(view, true)),
        (None, [None, None, None]) => return workspace.with(|view| operation(view, false)),
        (Some(line), [None, None, None]) => Caller::command(line)?,
        (Some(_), _) => bail!("both a model and a command are named, by options or in the environment: keep one"),
        (None, [Some(research), Some(write), Some(challenge)]) => {
            Caller::api([research, write, challenge], worker.endpoint.clone())?
        }
        (None, _) => bail!("a phase has no model: give --model for those that have none of their own"),
    };
    let timeout = Duration::from_secs(worker.timeout.into());
    let limits =
        Limits { parallel: worker.parallel.into(), timeout, calls: worker.max_calls, tokens: worker.max_tokens };
    operations::work(workspace, request, caller, limits, |view| operation(view, true))
}

fn standard_input() -> Result<String> {
    ensure!(!io::stdin().is_terminal(), "this command reads stdin: pipe its input in");
    input(io::stdin())
}

fn text_of(file: &Path) -> Result<String> {
    input(std::fs::File::open(file).with_context(|| format!("cannot read {}", file.display()))?)
}

fn input(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(Limit::INPUT.bytes as u64 + 1).read_to_end(&mut bytes)?;
    Limit::INPUT.check(&bytes)?;
    Ok(decode(&bytes, None).into_owned())
}

fn print(report: Report) -> Result<bool> {
    io::stdout().write_all(report.output.as_bytes())?;
    report.notes.iter().for_each(|note| eprintln!("{note}"));
    Ok(report.negative)
}

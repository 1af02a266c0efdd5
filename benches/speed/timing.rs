//! Times one piece of work, and prints it as a row of a Markdown table.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::server::Server;
use crate::trees;

const RUNS: usize = 7;

pub struct Bench<'a> {
    pub tree: &'a Path,
    server: Server,
    /// The wall time of one scan, in seconds.
    scan: f64,
}

impl<'a> Bench<'a> {
    /// Times the scan and a cold index.
    pub fn start(tree: &'a Path) -> Bench<'a> {
        let lines = trees::files(tree).map(|(_, content)| memchr::memchr_iter(b'\n', &content).count());
        let (files, lines) = lines.fold((0, 0), |(files, all), lines| (files + 1, all + lines));
        settle();
        let mut ripgrep = Command::new("rg");
        ripgrep.args(["-a", "-i", "-w", "-c", "--no-ignore", "CUSTNM"]).arg(tree);
        let (scan, scan_work) = with_processor_time(|| median(|| time(&mut ripgrep)));
        let server = Server::start(fieldguide(tree, &["serve", "--tools", "db,pgm,screen"]));
        let bench = Bench { tree, server, scan };
        let cold = || {
            let _ = fs::remove_dir_all(tree.join(".fieldguide"));
            bench.time(&["index"])
        };
        let (wall, work) = with_processor_time(|| median(cold));
        println!("{files} files, {lines} lines. A scan takes {:.0} ms, and a cold index {wall:.2} s.\n", scan * 1000.0);
        println!("| Work | New process | Over MCP | Characters |\n|---|--:|--:|--:|");
        match work.zip(scan_work) {
            Some((work, scans)) => bench.row("cold index, processor time", 25.0, scan * work / scans),
            None => bench.row("cold index, wall time", 25.0, wall),
        }
        bench
    }

    /// A question in both ways. With no command, it has only a tool.
    pub fn query(&mut self, command: &[&str], tool: &str, arguments: Value) {
        let fresh = command.first().map(|_| self.cell(1.0, median(|| self.time(command)))).unwrap_or_default();
        let mut answer = String::new();
        let call = || seconds(|| answer = self.server.call(tool, arguments.clone()).unwrap_or_else(|why| why));
        let taken = median(call);
        let work = if command.is_empty() { tool.into() } else { command.join(" ") };
        println!("| {:.60} | {fresh} | {} | {} |", work.replace('\n', " "), self.cell(0.5, taken), answer.len());
    }

    pub fn command(&self, arguments: &[&str], target: f64) {
        self.row(&arguments.join(" "), target, median(|| self.time(arguments)));
    }

    /// Adds a line to the object's member before each run of a command.
    pub fn after_edit(&self, name: &str, arguments: &[&str], target: f64) {
        let path = self.tree.join(self.path_of(name));
        let answer = || {
            fs::File::options().append(true).open(&path).unwrap().write_all(b"\n").unwrap();
            self.time(arguments)
        };
        self.row(&format!("{}, after {name} is edited", arguments[0]), target, median(answer));
        settle();
    }

    pub fn path_of(&self, name: &str) -> String {
        self.json(&["show", name])[0]["path"].as_str().unwrap().into()
    }

    pub fn json(&self, arguments: &[&str]) -> Vec<Value> {
        let output = fieldguide(self.tree, arguments).arg("--json").output().unwrap().stdout;
        serde_json::Deserializer::from_slice(&output).into_iter().map(Result::unwrap).collect()
    }

    pub fn time(&self, arguments: &[&str]) -> f64 {
        time(&mut fieldguide(self.tree, arguments))
    }

    pub fn row(&self, work: &str, target: f64, seconds: f64) {
        println!("| {work} | {} | | |", self.cell(target, seconds));
    }

    /// In bold if it misses its target.
    fn cell(&self, target: f64, seconds: f64) -> String {
        let scans = seconds / self.scan;
        if scans <= target { format!("{scans:.2}") } else { format!("**{scans:.2}**") }
    }
}

/// A file younger than two seconds is read again by every command, which is not the usual case.
pub fn settle() {
    std::thread::sleep(Duration::from_millis(2100));
}

fn fieldguide(tree: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fieldguide"));
    command.arg("-C").arg(tree).args(arguments);
    command
}

fn time(command: &mut Command) -> f64 {
    seconds(|| {
        let output = command.stdout(Stdio::null()).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        assert!(matches!(output.status.code(), Some(0 | 1)), "{command:?}: {output:?}");
    })
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(measure: impl FnMut() -> f64) -> f64 {
    let mut times: Vec<f64> = std::iter::repeat_with(measure).take(RUNS).collect();
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

/// Also gives the clock ticks that child processes used meanwhile, which only Linux tells.
fn with_processor_time(work: impl FnOnce() -> f64) -> (f64, Option<f64>) {
    let ticks = || -> Option<f64> {
        let status = fs::read_to_string("/proc/self/stat").ok()?;
        status.rsplit(')').next()?.split_whitespace().skip(13).take(2).map(|ticks| ticks.parse::<f64>().ok()).sum()
    };
    let (before, result) = (ticks(), work());
    (result, ticks().zip(before).map(|(after, before)| after - before))
}

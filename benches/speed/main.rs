//! Times fieldguide on a large tree, as ratios to one ripgrep scan of that tree in the same run.
//!
//! `cargo bench` makes its own tree. `cargo bench -- FOLDER TABLE.FIELD PROGRAM CONCEPT` uses a copy of yours.

#[path = "../../tests/suite/server.rs"]
mod server;
mod trees;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use server::Server;

const RUNS: usize = 7;

/// A file younger than two seconds is read again by every command, which is not the usual case.
const SETTLE: Duration = Duration::from_millis(2100);

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let folder = tempfile::tempdir().unwrap();
    let tree = folder.path();
    let [field, program, concept] = match &arguments[..] {
        [] => {
            trees::grow(tree);
            ["RACTLP.CLRATE", "RA100R", "rental contracts"]
        }
        [source, field, program, concept] => {
            trees::files(Path::new(source)).for_each(|(path, content)| trees::write(tree, &path, content));
            [field, program, concept].map(String::as_str)
        }
        _ => panic!("give no arguments, or FOLDER TABLE.FIELD PROGRAM CONCEPT"),
    };
    let table = field.rsplit_once('.').expect("give the field as TABLE.FIELD").0;

    let mut bench = Bench::start(tree);
    bench.queries(table, field, program);
    bench.query(&["find", concept], "find_files", json!({ "question": concept }));
    bench.row(&format!("map {concept}"), 5.0, median(|| bench.time(&["map", concept])));
    bench.query(&["guide", concept], "get_guide", json!({ "concept": concept }));
    bench.call("knowledge", "get_knowledge_by_database_object", json!({ "schema_name": "", "table_name": table }));
    bench.edit(program);
    bench.edit(table);
    drop(bench);

    println!("\nWith HOTP, which 3,000 programs write; EVERYH, which they all copy; and LONG, of 50,000 lines:");
    trees::add_extremes(tree);
    let mut bench = Bench::start(tree);
    bench.queries("HOTP", "HOTP.HOTSTS", "W7");
    bench.queries("OWNP", "OWNP.OWNSTS", "LONG");
    bench.query(&["impact", "EVERYH"], "get_impact", json!({ "name": "EVERYH" }));
    ["W7", "LONG", "EVERYH", "HOTP"].into_iter().for_each(|name| bench.edit(name));
}

struct Bench<'a> {
    tree: &'a Path,
    server: Server,
    /// The wall time of one scan, in seconds.
    scan: f64,
}

impl<'a> Bench<'a> {
    /// Times the scan and a cold index.
    fn start(tree: &'a Path) -> Bench<'a> {
        let lines = trees::files(tree).map(|(_, content)| memchr::memchr_iter(b'\n', &content).count());
        let (files, lines) = lines.fold((0, 0), |(files, all), lines| (files + 1, all + lines));
        std::thread::sleep(SETTLE);
        let mut ripgrep = Command::new("rg");
        ripgrep.args(["-a", "-i", "-w", "-c", "--no-ignore", "CUSTNM"]).arg(tree);
        let (scan, scan_work) = with_processor_time(|| median(|| time(&mut ripgrep)));
        println!("{files} files, {lines} lines. One scan takes {:.0} ms.\n", scan * 1000.0);
        println!("| Work | Scans | Target | |\n|---|--:|--:|---|");
        let _ = fs::remove_dir_all(tree.join(".fieldguide"));
        let bench = Bench { tree, server: Server::start(fieldguide(tree, &["serve"])), scan };
        let (wall, work) = with_processor_time(|| bench.time(&["index"]));
        match work.zip(scan_work) {
            Some((work, scans)) => bench.row("cold index, processor time", 25.0, scan * work * RUNS as f64 / scans),
            None => bench.row("cold index, wall time", 25.0, wall),
        }
        bench
    }

    fn queries(&mut self, table: &str, field: &str, program: &str) {
        for (command, tool) in [("refs", "get_references"), ("show", "describe_object"), ("impact", "get_impact")] {
            for name in [table, field, program] {
                self.query(&[command, name], tool, json!({ "name": name }));
            }
        }
        for claim in [format!("{program} writes {table}"), format!("only {program} sets {field}")] {
            self.query(&["verify", &claim], "verify_claims", json!({ "claims": [claim] }));
        }
    }

    fn query(&mut self, command: &[&str], tool: &str, arguments: Value) {
        self.row(&command.join(" "), 1.0, median(|| self.time(command)));
        self.call(&command.join(" "), tool, arguments);
    }

    fn call(&mut self, work: &str, tool: &str, arguments: Value) {
        let call = || seconds(|| drop(self.server.call(tool, arguments.clone()).unwrap()));
        let taken = median(call);
        self.row(&format!("{work}, over MCP"), 0.5, taken);
    }

    /// Adds a line to the object's member before each question about it.
    fn edit(&self, name: &str) {
        let shown = fieldguide(self.tree, &["show", name, "--json"]).output().unwrap().stdout;
        let shown: Value = serde_json::Deserializer::from_slice(&shown).into_iter().next().unwrap().unwrap();
        let path = self.tree.join(shown["path"].as_str().unwrap());
        let answer = || {
            fs::File::options().append(true).open(&path).unwrap().write_all(b"\n").unwrap();
            self.time(&["refs", name, "--direction", "from"])
        };
        self.row(&format!("first answer after {name} is edited"), 3.0, median(answer));
    }

    fn time(&self, arguments: &[&str]) -> f64 {
        time(&mut fieldguide(self.tree, arguments))
    }

    fn row(&self, work: &str, target: f64, seconds: f64) {
        let scans = seconds / self.scan;
        println!("| {work} | {scans:.2} | {target} | {} |", if scans <= target { "" } else { "missed" });
    }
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

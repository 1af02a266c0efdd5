//! A workspace in a temporary folder, and the binary run in it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Tree(TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every file below a folder, by its path from there, in order.
pub fn files_in(folder: &Path) -> Vec<String> {
    let files = ignore::Walk::new(folder).map(Result::unwrap).filter(|entry| entry.path().is_file());
    let relative =
        |entry: ignore::DirEntry| entry.path().strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
    let mut paths: Vec<String> = files.map(relative).collect();
    paths.sort();
    paths
}

impl Tree {
    pub fn empty() -> Tree {
        Tree(TempDir::new().unwrap())
    }

    /// Each member follows a line `//- PATH`.
    pub fn of(members: &str) -> Tree {
        let tree = Tree::empty();
        for member in format!("\n{members}").split("\n//- ").skip(1) {
            let (path, text) = member.split_once('\n').unwrap_or((member, ""));
            tree.write(path, format!("{}\n", text.trim_end_matches('\n')));
        }
        tree
    }

    /// A copy of the sample application.
    pub fn sample() -> Tree {
        let (tree, sample) = (Tree::empty(), repository("tests/sample"));
        for path in files_in(&sample) {
            tree.write(&path, fs::read(sample.join(&path)).unwrap());
        }
        tree
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let file = self.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, content).unwrap();
    }

    /// With nothing of the tester's own environment.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fieldguide"));
        command.env_clear().envs(std::env::var_os("SYSTEMROOT").map(|root| ("SYSTEMROOT", root)));
        // With no HOME, the tester's own folder would be looked up.
        command.env("HOME", self.path().join(".home"));
        command.arg("-C").arg(self.path()).args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &[&str], input: &str) -> Run {
        Run::of(self.command(arguments), input)
    }

    /// The verdict on each sentence.
    pub fn verdicts(&self, sentences: &[&str]) -> Vec<Value> {
        let answers = self.pipe(&["verify", "--json"], &sentences.join("\n")).json();
        assert_eq!(answers.len(), sentences.len());
        answers
    }
}

impl Run {
    pub fn of(mut command: Command, input: &str) -> Run {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A command that reads no input may already have ended.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
    }

    pub fn json(&self) -> Vec<Value> {
        assert!(self.code == 0 || self.code == 1, "{self:?}");
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

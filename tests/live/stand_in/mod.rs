//! What stands in for an IBM i: a PostgreSQL of the test's own, loaded from `host/*.sql`, behind a
//! bridge on a loopback port.

mod bridge;
mod postgres;
mod rules;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::server::Server;
use crate::tree::{Tree, files_in, repository};
use bridge::Bridge;
use postgres::Postgres;

pub const USER: &str = "tester";
pub const PASSWORD: &str = "Pw7-of-the-stand-in";

pub struct StandIn {
    pub postgres: Postgres,
    bridge: Bridge,
    /// The user's own files: the settings, the state and the list of drivers.
    pub home: Tree,
}

static REAL_DRIVER: LazyLock<String> =
    LazyLock::new(|| format!("/usr/lib/{}-linux-gnu/odbc/psqlodbca.so", std::env::consts::ARCH));

static DRIVER: LazyLock<PathBuf> = LazyLock::new(|| {
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("stand-in-driver.so");
    let mut compile = Command::new("cc");
    compile.args(["-shared", "-fPIC", "-o"]).arg(&library).arg(repository("tests/live/stand_in/driver.c"));
    compile.args(["-Wl,--no-as-needed", &REAL_DRIVER, "-ldl", &format!("-DREAL=\"{}\"", *REAL_DRIVER)]);
    output(compile.arg(format!("-Wl,-rpath,{}", Path::new(&*REAL_DRIVER).parent().unwrap().display())));
    library
});

impl StandIn {
    pub fn start() -> StandIn {
        let (postgres, home, host) = (Postgres::start(), Tree::empty(), repository("tests/live/host"));
        let scripts = files_in(&host).into_iter().filter(|name| name.ends_with(".sql"));
        output(postgres.psql().args(scripts.map(|name| format!("--file={}", host.join(name).display()))));
        let (ibm, real) = (DRIVER.display(), &*REAL_DRIVER);
        home.write(
            "odbcinst.ini",
            format!("[IBM i Access ODBC Driver]\nDriver64={ibm}\n[PostgreSQL]\nDriver={real}\n"),
        );
        let stand_in = StandIn { bridge: Bridge::start(postgres.socket()), postgres, home };
        stand_in.settings("{}");
        stand_in
    }

    /// Runs PostgreSQL's own SQL, past the bridge. Gives a line to a row, with `|` between values.
    pub fn sql(&self, sql: &str) -> String {
        output(self.postgres.psql().args(["--command", sql]))
    }

    /// `path` is `LIBRARY/FILE/MEMBER.TYPE`. A member that exists is replaced, and counts as edited now.
    pub fn member(&self, path: &str, source: &str) {
        let names = path.replace(['/', '.'], "', '");
        self.sql(&format!(
            "insert into cl.members (library, file, member, type, lines)
             values ('{names}', string_to_array($source${}$source$, E'\\n'))
             on conflict (library, file, member) do update set lines = excluded.lines, type = excluded.type, updated = now()",
            source.trim_end_matches('\n')
        ));
    }

    /// Replaces the user's own settings.
    pub fn settings(&self, yaml: &str) {
        self.home.write("settings.yaml", yaml);
    }

    /// The binary in a tree, set up to reach this host.
    pub fn command(&self, tree: &Tree, arguments: &[&str]) -> Command {
        let (mut command, home) = (tree.command(arguments), self.home.path());
        command.envs([("AS400_ADDRESS", "127.0.0.1"), ("AS400_USER", USER), ("AS400_PASSWORD", PASSWORD)]);
        command.env("FIELDGUIDE_STATE", home).env("FIELDGUIDE_SETTINGS", home.join("settings.yaml"));
        command.env("ODBCSYSINI", home).env("STAND_IN_LOG", home.join("connections"));
        command.env("STAND_IN_KEYWORDS", self.address());
        command
    }

    /// `sets` as `--tools` takes them.
    pub fn serve(&self, tree: &Tree, sets: &str) -> Server {
        Server::start(self.command(tree, &["serve", "--tools", sets]))
    }

    /// In the keywords of PostgreSQL's driver.
    pub fn address(&self) -> String {
        format!("Server=127.0.0.1;Port={};Database=postgres;SSLmode=disable", self.bridge.port)
    }

    /// Each statement before it was rewritten, and each set of bound values, commands among them.
    /// A password shows as `(sign-on)`.
    pub fn sent(&self) -> Vec<String> {
        self.bridge.sent.lock().unwrap().clone()
    }

    /// As IBM's driver would have got them.
    pub fn connection_strings(&self) -> Vec<String> {
        self.read("connections").lines().map(String::from).collect()
    }

    pub fn audit(&self) -> Vec<Value> {
        self.read("audit.log").lines().map(|line| line.parse().unwrap()).collect()
    }

    /// A file in `home`. Empty if there is none.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).unwrap_or_default()
    }
}

#[track_caller]
fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim_end().into()
}

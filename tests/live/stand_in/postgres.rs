//! A PostgreSQL in a temporary folder. It listens only on a socket there, and asks for a password.

use std::fs;
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::{PASSWORD, USER, output};
use crate::tree::Tree;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

const SETTINGS: &str =
    "-c listen_addresses= -c fsync=off -c shared_buffers=16MB -c jit=off -c client_min_messages=error";

pub struct Postgres(Tree);

/// A new cluster, made once and copied for each test.
static TEMPLATE: LazyLock<PathBuf> = LazyLock::new(|| {
    let (first, template) = (Postgres::empty(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("stand-in-cluster"));
    first.0.write("password", PASSWORD);
    let options = "--auth=password --pwfile=password --no-sync --no-locale --encoding=UTF8 --wal-segsize=1";
    output(first.program("initdb").args(["--username", USER]).args(options.split(' ')));
    _ = fs::remove_dir_all(&template);
    copy(&first.0.path().join("data"), &template);
    template
});

impl Postgres {
    pub fn start() -> Postgres {
        let postgres = Postgres::empty();
        copy(&TEMPLATE, &postgres.0.path().join("data"));
        postgres.restart();
        postgres
    }

    /// As in a crash.
    pub fn kill(&self) {
        output(&mut self.stop());
    }

    /// After `kill`.
    pub fn restart(&self) {
        let options = format!("{SETTINGS} -k {}", self.0.path().display());
        output(self.program("pg_ctl").args(["start", "--wait", "--log=log", "--options", &options]));
    }

    pub(super) fn socket(&self) -> PathBuf {
        self.0.path().join(".s.PGSQL.5432")
    }

    pub(super) fn psql(&self) -> Command {
        let mut psql = Command::new(programs().join("psql"));
        psql.env_clear().env("PGHOST", self.0.path()).env("PGPASSWORD", PASSWORD).env("PGCLIENTENCODING", "UTF8");
        psql.args(["-XAtq", "--set=ON_ERROR_STOP=1", "--dbname=postgres", "--username", USER]);
        psql
    }

    fn empty() -> Postgres {
        let folder = Tree::empty();
        if folder.path().metadata().unwrap().uid() == 0 {
            chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        Postgres(folder)
    }

    fn stop(&self) -> Command {
        let mut command = self.program("pg_ctl");
        command.args(["stop", "--wait", "--mode=immediate"]);
        command
    }

    /// It runs as the owner of the folder.
    fn program(&self, name: &str) -> Command {
        let (mut command, owner) = (Command::new(programs().join(name)), self.0.path().metadata().unwrap());
        command.env_clear().env("PGDATA", self.0.path().join("data")).current_dir(self.0.path());
        command.uid(owner.uid()).gid(owner.gid());
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        _ = self.stop().output();
    }
}

/// Where Debian puts them.
fn programs() -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").expect("install postgresql and odbc-postgresql");
    versions.map(|version| version.unwrap().path().join("bin")).max().unwrap()
}

fn copy(from: &Path, to: &Path) {
    output(Command::new("cp").arg("-a").args([from, to]));
}

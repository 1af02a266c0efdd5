//! An sshd on loopback, set up as the manual says, with a workspace whose settings name it.

use std::net::TcpListener;
use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::server::Server;
use crate::tree::{Run, Tree, repository};

pub const PATH: &str = "APP/QRPGLESRC/ORD#1$.RPGLE";
pub const LIVE: &str = "QSYS.LIB/APP.LIB/QRPGLESRC.FILE/ORD#1$.MBR";
pub const COPY: &str = "QSYS.LIB/DEV.LIB/QRPGLESRC.FILE/ORD#1$.MBR";
pub const TEXT: &str = "**FREE\ndcl-s total int(10);\ntotal = 1;\nreturn;\n";

pub struct Host {
    /// The profile's home folder, which holds the libraries too.
    pub home: Tree,
    pub tree: Tree,
    user: String,
    port: u16,
}

impl Host {
    pub fn start() -> Host {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let user = output("id", &["-un"]).trim().to_string();
        let host = Host { home: Tree::empty(), tree: Tree::empty(), user, port: listener.local_addr().unwrap().port() };
        let (home, user, port) = (host.at(""), &host.user, host.port);
        if output("id", &["-u"]).trim() == "0" {
            // As root, sshd needs this for its unprivileged child.
            fs::create_dir_all("/run/sshd").unwrap();
        }
        let [own, key] = ["host_key", "my key"].map(|name| host.new_key(name));
        let printed = &host.tree.run(&["init", "--change", "--json"]).json()[0];
        let line = printed["authorized_keys"].as_str().unwrap().replace("ssh-ed25519 PUBLIC-KEY", &key);
        host.home.write("keys", line.replace("/QOpenSys/usr", "").replace("/QOpenSys/etc/fieldguide/", &home));
        host.home.write("change.sh", host.tree.run(&["init", "--change"]).out);
        host.home.write("known hosts", format!("[127.0.0.1]:{port} {own}"));
        let programs = format!("{}:{}", repository("tests/change").display(), "/usr/bin:/bin");
        let config = format!(
            "HostKey {home}host_key\nAuthorizedKeysFile {home}keys\nStrictModes no\nUsePAM no\n\
             PasswordAuthentication no\nSetEnv HOME={home} \"PATH={programs}\"\n"
        );
        host.home.write("sshd_config", config);
        host.set("");
        host.home.write(LIVE, TEXT);
        host.tree.write(PATH, TEXT);
        let files = format!("key: {home}my key\n  known_hosts: {home}known hosts");
        let ssh = format!("ssh:\n  host: 127.0.0.1\n  user: {user}\n  port: {port}\n  {files}\n");
        host.home.write("own.yaml", format!("audit_log: {home}audit.log\n{ssh}"));
        // An sshd for each connection, which ends with it.
        thread::spawn(move || {
            for socket in listener.incoming().map(Result::unwrap) {
                let mut sshd = Command::new("/usr/sbin/sshd");
                sshd.args(["-i", "-f", &format!("{home}sshd_config"), "-E", &format!("{home}sshd.log")]);
                sshd.stdin(OwnedFd::from(socket.try_clone().unwrap())).stdout(OwnedFd::from(socket));
                thread::spawn(move || sshd.stderr(Stdio::null()).status().expect("install openssh-server"));
            }
        });
        host
    }

    /// With the member compared and checked out.
    pub fn checked_out() -> (Host, Server) {
        let host = Host::start();
        let mut server = host.serve(&[]);
        server.call("create_version", json!({ "version": "v1" })).unwrap();
        server.call("compare_source", member()).unwrap();
        server.call("check_out", member()).unwrap();
        (host, server)
    }

    /// Gives its public half.
    pub fn new_key(&self, name: &str) -> String {
        output("ssh-keygen", &["-q", "-t", "ed25519", "-N", "", "-f", &self.at(name)]);
        self.read(&format!("{name}.pub"))
    }

    /// The site's settings, with some more.
    pub fn set(&self, more: &str) {
        self.home.write("settings.sh", format!("live=APP\nlibrary=DEV\nqsys={}\n{more}\n", self.at("QSYS.LIB")));
    }

    pub fn serve(&self, variables: &[(&str, &str)]) -> Server {
        let mut command = self.tree.command(&["serve", "--tools", "change"]);
        command.env("PATH", "/usr/bin:/bin").env("FIELDGUIDE_SETTINGS", self.at("own.yaml"));
        command.envs(variables.iter().copied());
        Server::start(command)
    }

    /// The key, used without fieldguide.
    pub fn ssh(&self, options: &[&str], request: &str, input: &str) -> Run {
        let mut ssh = Command::new("ssh");
        ssh.env_remove("SSH_AUTH_SOCK").args(["-F", "none", "-o", "BatchMode=yes", "-i", &self.at("my key")]);
        ssh.args(["-o", &format!("UserKnownHostsFile=\"{}\"", self.at("known hosts"))]);
        ssh.args(["-l", &self.user, "-p", &self.port.to_string()]).args(options).args(["--", "127.0.0.1"]);
        ssh.args(Some(request).filter(|request| !request.is_empty()));
        Run::of(ssh, input)
    }

    pub fn at(&self, path: &str) -> String {
        format!("{}/{path}", self.home.path().display())
    }

    /// Empty if there is no such file.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.at(path)).unwrap_or_default()
    }

    pub fn edit(&self, old: &str, new: &str) -> String {
        let text = TEXT.replace(old, new);
        self.tree.write(PATH, &text);
        text
    }
}

pub fn member() -> Value {
    json!({ "path": PATH })
}

#[track_caller]
pub fn has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

fn output(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

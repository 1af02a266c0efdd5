//! Passes PostgreSQL's wire protocol on, records what a client sends, and rewrites its statements.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;

use super::rules::rewrite;

pub struct Bridge {
    pub port: u16,
    pub sent: Arc<Mutex<Vec<String>>>,
}

impl Bridge {
    pub fn start(socket: PathBuf) -> Bridge {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let bridge = Bridge { port: listener.local_addr().unwrap().port(), sent: Arc::default() };
        let sent = bridge.sent.clone();
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let (socket, sent) = (socket.clone(), sent.clone());
                thread::spawn(move || carry(client, &socket, &sent));
            }
        });
        bridge
    }
}

fn carry(mut client: TcpStream, socket: &Path, sent: &Mutex<Vec<String>>) -> io::Result<()> {
    client.set_nodelay(true)?;
    let mut server = UnixStream::connect(socket)?;
    let (mut from, mut to) = (server.try_clone()?, client.try_clone()?);
    thread::spawn(move || {
        _ = io::copy(&mut from, &mut to);
        to.shutdown(Shutdown::Both)
    });
    let ended = forward(&mut client, &mut server, sent);
    server.shutdown(Shutdown::Write).and(ended)
}

fn forward(client: &mut TcpStream, server: &mut UnixStream, sent: &Mutex<Vec<String>>) -> io::Result<()> {
    // The first message, a start or a cancel, has no kind.
    server.write_all(&framed(&[], &body(client)?))?;
    loop {
        let mut kind = [0];
        client.read_exact(&mut kind)?;
        let (mut body, record) = (body(client)?, |text: &str| sent.lock().unwrap().push(text.into()));
        match &kind {
            b"p" => record("(sign-on)"),
            b"B" => record(&String::from_utf8_lossy(&body).replace(char::is_control, " ")),
            b"Q" | b"P" => {
                let end_from = |start: usize| start + body[start..].iter().position(|byte| *byte == 0).unwrap();
                // In a Parse, the statement's name comes first.
                let start = if &kind == b"P" { end_from(0) + 1 } else { 0 };
                let range = start..end_from(start);
                let text = String::from_utf8_lossy(&body[range.clone()]).into_owned();
                record(&text);
                body.splice(range, rewrite(&text).into_bytes());
            }
            _ => {}
        }
        server.write_all(&framed(&kind, &body))?;
    }
}

fn body(client: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    client.read_exact(&mut length)?;
    let mut body = vec![0; u32::from_be_bytes(length) as usize - 4];
    client.read_exact(&mut body).map(|()| body)
}

fn framed(kind: &[u8], body: &[u8]) -> Vec<u8> {
    [kind, &(body.len() as u32 + 4).to_be_bytes(), body].concat()
}

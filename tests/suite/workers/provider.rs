//! A model provider on loopback, in each wire format. A command reaches the same script through it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

use super::script::Task;
use crate::tree::{Run, Tree};

/// What the provider says that each call cost.
pub const TOKENS: usize = 30;

const ADDRESS: &str = "SCRIPT_ADDRESS";

#[derive(Clone, Copy, Debug)]
pub enum Route {
    Api,
    Command,
}

pub enum Response {
    Text(String),
    /// With the seconds for Retry-After.
    Status(u16, u32),
    /// Until the caller gives up.
    Hang,
}

#[derive(Clone)]
pub struct Call {
    /// The request line and the headers.
    pub head: String,
    pub body: Value,
    pub task: Task,
}

pub struct Provider {
    address: String,
    calls: Arc<Mutex<Vec<Call>>>,
}

impl From<Value> for Response {
    fn from(answer: Value) -> Response {
        Response::Text(answer.to_string())
    }
}

impl Provider {
    pub fn start<R: Into<Response>>(model: impl Fn(&Task) -> R + Send + Sync + 'static) -> Provider {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let provider = Provider { address: listener.local_addr().unwrap().to_string(), calls: Arc::default() };
        let (calls, model) = (provider.calls.clone(), Arc::new(model));
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (calls, model) = (calls.clone(), model.clone());
                thread::spawn(move || {
                    let call = receive(&stream)?;
                    calls.lock().unwrap().push(call.clone());
                    respond(&mut stream, &call.head, model(&call.task).into()).ok()
                });
            }
        });
        provider
    }

    pub fn calls(&self) -> Vec<Call> {
        self.calls.lock().unwrap().clone()
    }

    pub fn count(&self, phase: &str) -> usize {
        self.calls().iter().filter(|call| call.task.phase() == phase).count()
    }

    pub fn endpoint(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn command(&self, tree: &Tree, route: Route, arguments: &[&str]) -> Command {
        let mut command = tree.command(arguments);
        match route {
            Route::Api => command.args(["--model", "openai::any", "--endpoint", &self.endpoint()]),
            Route::Command => {
                let tests = std::env::current_exe().unwrap();
                let words =
                    [tests.to_str().unwrap(), "--ignored", "--exact", "workers::provider::relay", "--nocapture"];
                command.env(ADDRESS, &self.address).arg("--command").arg(shell_words::join(words))
            }
        };
        command
    }

    pub fn map(&self, tree: &Tree, route: Route, options: &[&str]) -> Run {
        Run::of(self.command(tree, route, &[&["map", "orders", "--json"], options].concat()), "")
    }
}

/// The command: it hands on its task, with what it can see around it, and prints the answer.
#[test]
#[ignore = "the other tests start it as a child process"]
fn relay() {
    let Ok(address) = std::env::var(ADDRESS) else { return };
    let body = json!({
        "messages": [{ "content": std::io::read_to_string(std::io::stdin()).unwrap() }],
        "files": std::fs::read_dir(".").unwrap().count(),
        "variables": std::env::vars().map(|(name, _)| name).collect::<Vec<_>>(),
    })
    .to_string();
    let mut stream = TcpStream::connect(address).unwrap();
    write!(stream, "POST /command HTTP/1.1\r\ncontent-length: {}\r\n\r\n{body}", body.len()).unwrap();
    let response = std::io::read_to_string(stream).unwrap();
    assert!(response.starts_with("HTTP/1.1 200"));
    println!("{}", response.split_once("\r\n\r\n").unwrap().1);
}

fn receive(stream: &TcpStream) -> Option<Call> {
    let mut reader = BufReader::new(stream);
    let lines = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let head = lines.collect::<Vec<_>>().join("\n");
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: "))?.parse().ok()?;
    let body: Value = serde_json::from_reader(reader.take(length)).ok()?;
    let places = ["/messages/0/content", "/messages/0/content/0/text", "/contents/0/parts/0/text"];
    let task = Task(places.iter().find_map(|place| body.pointer(place)?.as_str())?.into());
    Some(Call { head, body, task })
}

fn respond(stream: &mut TcpStream, head: &str, response: Response) -> std::io::Result<()> {
    let (status, wait, body) = match response {
        Response::Text(text) => (200, 0, wrapped(head.split(' ').nth(1).unwrap(), text)),
        Response::Status(status, wait) => (status, wait, json!({ "error": { "message": "refused" } }).to_string()),
        Response::Hang => return stream.read_to_end(&mut Vec::new()).map(drop),
    };
    let headers = format!("content-type: application/json\r\nretry-after: {wait}\r\nconnection: close");
    write!(stream, "HTTP/1.1 {status} -\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}", body.len())
}

fn wrapped(path: &str, text: String) -> String {
    let (message, given) = (json!({ "role": "assistant", "content": text }), TOKENS - 10);
    let body = match path.rsplit(['/', ':']).next().unwrap() {
        "completions" => json!({
            "choices": [{ "message": message, "finish_reason": "stop" }],
            "usage": { "prompt_tokens": given, "completion_tokens": 10, "total_tokens": TOKENS },
        }),
        "messages" => json!({
            "content": [{ "type": "text", "text": text }], "stop_reason": "end_turn",
            "usage": { "input_tokens": given, "output_tokens": 10 },
        }),
        "generateContent" => json!({
            "candidates": [{ "content": { "role": "model", "parts": [{ "text": text }] }, "finishReason": "STOP" }],
            "usageMetadata": { "promptTokenCount": given, "candidatesTokenCount": 10, "totalTokenCount": TOKENS },
        }),
        "chat" => json!({ "message": message, "done": true, "prompt_eval_count": given, "eval_count": 10 }),
        _ => return text,
    };
    body.to_string()
}

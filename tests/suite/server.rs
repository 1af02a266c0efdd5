//! An MCP server in another process, spoken to in JSON-RPC. The benchmark uses this too.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

pub struct Server {
    process: Child,
    replies: BufReader<ChildStdout>,
    asked: u64,
}

impl Server {
    pub fn start(mut command: Command) -> Server {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut server = Server { replies: BufReader::new(process.stdout.take().unwrap()), process, asked: 0 };
        let client = json!({ "name": "test", "version": "1" });
        let hello = json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client });
        assert_eq!(server.request("initialize", hello)["result"]["serverInfo"]["name"], "fieldguide");
        server.send(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        server
    }

    /// The whole reply. Anything but JSON on stdout fails here.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.asked += 1;
        self.send(json!({ "jsonrpc": "2.0", "id": self.asked, "method": method, "params": params }));
        let mut messages = (&mut self.replies).lines().map(|line| line.unwrap().parse::<Value>().unwrap());
        messages.find(|message| message["id"] == self.asked).expect("the server ended without a reply")
    }

    /// The text of a tool's result, or of its error.
    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<String, String> {
        let reply = self.request("tools/call", json!({ "name": tool, "arguments": arguments }));
        let text = reply["result"]["content"][0]["text"].as_str().unwrap_or_else(|| panic!("{reply}")).into();
        if reply["result"]["isError"] == true { Err(text) } else { Ok(text) }
    }

    fn send(&mut self, message: Value) {
        self.process.stdin.as_ref().unwrap().write_all(format!("{message}\n").as_bytes()).unwrap();
    }
}

impl Drop for Server {
    /// Waiting closes stdin, which ends the server.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}

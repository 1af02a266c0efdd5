//! Tests of the `change` set, against a real sshd and a scripted `system`. They prove our side and
//! the script's logic, and not how an IBM i behaves. Run by `cargo test --test change`.

mod host;
#[path = "../suite/server.rs"]
mod server;
#[allow(dead_code)]
#[path = "../suite/tree.rs"]
mod tree;

mod failures;
mod refusals;
mod working;

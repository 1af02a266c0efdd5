//! Tests of the live connection, against PostgreSQL and its real ODBC driver. They prove our side
//! of the protocol, and not how an IBM i behaves. Run by `cargo test --test live`.

#[path = "../suite/killer.rs"]
mod killer;
#[path = "../suite/server.rs"]
mod server;
mod stand_in;
#[allow(dead_code)]
#[path = "../suite/tree.rs"]
mod tree;

mod catalog;
mod compiles;
mod connection;
mod doctor;
mod host;
mod import;
mod odbc;
mod prepare;
mod programs;
mod pull;

//! Tests that run the real binary on small trees. One program, so that it is linked once.

mod cases;
mod commands;
mod exports;
mod libraries;
mod mcp;
mod properties;
mod sample;
mod search;
mod server;
mod tidy;
mod tree;

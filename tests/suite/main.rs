//! Tests that run the real binary on small trees. One program, so that it is linked once.

mod agent;
mod cases;
mod challenge;
mod commands;
mod db;
mod exports;
mod guard;
mod guides;
mod init;
mod killer;
mod knowledge;
mod libraries;
mod mcp;
mod programs;
mod properties;
mod queries;
mod reliability;
mod sample;
mod screens;
mod search;
mod server;
mod skills;
mod tidy;
mod tree;
mod upkeep;
mod workers;

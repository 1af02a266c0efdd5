//! fieldguide maps business concepts in IBM i source, and checks every claim against the lines
//! that it cites. A module imports only from those on rows below its own.

// Without these two, the fuzzer's build leaves out all that no target reaches.
#[cfg(not(fuzzing))]
pub mod cli;
#[cfg(not(fuzzing))]
pub mod mcp;

#[cfg(any(test, fuzzing))]
#[path = "../tests/fuzz/targets.rs"]
pub mod fuzz;

mod workspace;

mod advice;
mod upkeep;

mod mapping;

mod challenge;

mod knowledge;
mod workers;

mod guide;

mod claim;
mod search;

mod graph;
mod ibmi;

mod guard;
mod link;

mod catalog;
pub mod lang;

mod source;
mod store;

pub mod domain;

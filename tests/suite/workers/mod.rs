//! Guides that a model writes, over loopback HTTP and through a child process.

mod faults;
mod guides;
pub mod provider;
mod runs;
pub mod script;

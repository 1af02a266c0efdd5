//! The only code that talks to a host. It knows no syntax and no guide.
//!
//! A [`Source`] is a database with its sign-on, pool and audit log. A [`Job`] is one connection to an
//! IBM i whose QTEMP lasts. Both take text, and hand a connection only what the guard made of it.
//! [`Ssh`] reaches one script on the host, which does its own guarding.

mod audit;
mod catalog;
pub mod checkup;
pub mod compile;
mod connection;
mod driver;
pub mod events;
mod job;
pub mod listings;
pub mod members;
pub mod notes;
pub mod objects;
pub mod references;
mod rows;
mod settings;
mod sign_on;
mod source;
pub mod spool;
mod ssh;
pub mod terminal;

pub use catalog::LiveCatalog;
pub use connection::Failure;
pub use driver::ORACLE;
pub use job::Job;
pub use rows::{Limits, Row, Rows};
pub use settings::{Access, Settings};
pub use source::Source;
pub use ssh::{Ssh, SshSettings};

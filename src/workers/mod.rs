//! The task queue, and who answers it. It knows nothing of the order in which tasks come.
//!
//! The built-in worker answers a [`Question`] from the graph. A [`Brief`] needs reading, and goes
//! to the calling agent, a model API or a command.

mod api;
mod brief;
pub mod built_in;
mod command;
mod dispatch;
mod dossier;
mod excerpt;
mod question;
mod queue;
pub mod replies;

pub use brief::{Brief, Phase, Prompts};
pub use dispatch::{Caller, Limits, Spent, Stop, dispatch};
pub use dossier::dossier;
pub use excerpt::Excerpt;
pub use question::{Answer, Question, Topic};
pub use queue::{LEASE_SECONDS, Lease, Queue, Reply, SCHEMA, Submitted, Task};

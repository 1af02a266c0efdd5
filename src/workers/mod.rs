//! The task queue, and who answers it. It knows nothing of the order in which tasks come.

pub mod built_in;
mod queue;
mod task;

pub use queue::{Queue, SCHEMA};
pub use task::{Answer, Edge, Effort, Question, Topic};

//! Takes one claim to a verdict. It knows nothing of runs.
//!
//! The graph settles a fact. Prose has three steps: [`screen`] checks what can be checked
//! mechanically, [`briefs`] asks a worker to refute it, and [`review`] looks up what the worker pasted.

mod briefs;
mod names;
mod objections;
mod review;
mod screen;

pub use briefs::briefs;
pub use review::review;
pub use screen::{Prose, Screened, screen};

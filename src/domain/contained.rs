//! A fault of ours in one member must not cost the others.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Turns a panic into words that can stand as a blind spot.
pub fn contained<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("a fault in fieldguide ({})", words.unwrap_or("no message"))
    })
}

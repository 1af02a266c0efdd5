//! Reviews one SQL statement against the index. It runs nothing, and reads no SQL itself.

pub mod finding;
pub mod resolved;
pub mod warnings;

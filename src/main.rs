//! The `fieldguide` command.

use std::process::ExitCode;

// Indexing makes millions of small allocations on every core.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    fieldguide::cli::run(fieldguide::mcp::serve)
}

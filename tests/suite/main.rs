//! Tests that run the real binary on small trees. One program, so that it is linked once.

mod cases;
mod sample;
mod tree;

//! fieldguide maps business concepts in IBM i source.

pub mod domain;
pub mod lang;

//! Tells a database that must be made again from a disk that will not take one.

use std::io;

use anyhow::Error;
use rusqlite::ErrorCode::*;

/// What was read back is not what was stored.
#[derive(Debug)]
pub struct Damaged;

impl std::fmt::Display for Damaged {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "what is stored in {} is damaged", super::FOLDER)
    }
}

impl std::error::Error for Damaged {}

/// `.fieldguide/` cannot be made.
#[derive(Debug)]
pub(super) struct NoFolder;

impl std::fmt::Display for NoFolder {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "cannot write in {}", super::FOLDER)
    }
}

/// Our own statements fit our own tables, so a missing column or row, or a value of another type, is damage too.
pub fn is_damage(error: &Error) -> bool {
    let is_misfit = |error: &rusqlite::Error| {
        error.sqlite_error_code().is_none_or(|code| {
            matches!(code, DatabaseCorrupt | NotADatabase | Unknown | ConstraintViolation | TypeMismatch | TooBig)
        })
    };
    error.downcast_ref().is_some_and(is_misfit)
        || error.is::<rusqlite::types::FromSqlError>()
        || error.is::<postcard::Error>()
        || error.is::<Damaged>()
}

/// The disk is full, or a database may not be written.
pub fn is_unwritable(error: &Error) -> bool {
    let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    matches!(code, Some(ReadOnly | DiskFull | CannotOpen | PermissionDenied | SystemIoFailure))
        || error.is::<NoFolder>() && error.is::<io::Error>()
}

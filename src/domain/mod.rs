//! The words every other module shares: names, spans, objects, fields and references.
//! It knows no other module.

mod data_type;
mod kinds;
mod language;
mod name;
mod span;

pub use data_type::{DataType, TypeKind};
pub use kinds::{Class, ObjectKind, RefKind};
pub use language::Language;
pub use name::{HOLE, Literal, Name, Qualified, is_name_char};
pub use span::Span;

//! The words every other module shares: names, spans, objects, fields and references.
//! It knows no other module.

mod contained;
mod data_type;
mod diagram;
mod field_use;
mod kinds;
mod language;
mod name;
mod object;
mod pattern;
mod record;
mod reference;
mod span;
mod wording;

pub use contained::contained;
pub use data_type::{DataType, TypeKind};
pub use diagram::Diagram;
pub use field_use::{Column, FieldUse, Means, Origin, Role, Setting, Source, coded_value};
pub use kinds::{Class, ObjectKind, RefKind};
pub use language::Language;
pub use name::{HOLE, Literal, Name, Qualified, is_name_char};
pub use object::{Handle, Member, Object, ObjectId, Standing, Text, is_source_file};
pub use pattern::Pattern;
pub use record::{Constraint, Field, Format, Key, NO_CONVERSION, Record};
pub use reference::{Doubt, Redirect, Reference};
pub use span::{MemberId, Place, Span};
pub use wording::{counted, joined, listed, nearest};

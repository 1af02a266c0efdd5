//! From business words to objects and files. It knows no model.

mod concept;
mod find;
pub mod index;
mod words;

pub use concept::trace;
pub use find::find;
pub use index::{is_word, tables_with_field};
pub use words::nearest_words;

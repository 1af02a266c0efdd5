//! From business words and screens to objects and files. It knows no model.

mod clues;
mod concept;
mod find;
pub mod index;
pub mod screens;
mod subject;
mod terms;
mod titles;
mod vocabulary;
mod words;

pub use concept::trace;
pub use find::{Guide, Passage, Sources, find};
pub use index::{is_word, tables_with_field};
pub use terms::tables;
pub use words::nearest_words;

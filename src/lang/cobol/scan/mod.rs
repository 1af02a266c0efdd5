//! From a member's text to its tokens: `lines` applies the reference format, `lexer` cuts what is
//! left, `words` knows which words are COBOL's own, and `tokens` is the cursor over the result.

mod lexer;
mod lines;
mod tokens;
mod words;

pub use lexer::tokens;
pub use tokens::{Kind, Path, Token, Tokens};

//! The grammars inside a statement: words, keywords, expressions and operation codes.

pub mod expression;
pub mod opcode;
pub mod words;

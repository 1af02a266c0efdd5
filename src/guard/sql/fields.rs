//! PostgreSQL reads `x.f` as the call `f(x)` where `x` has no such column. With a plain value for `x`,
//! that reaches any function of one argument, such as one that takes a lock or ends a session.

use super::Tokens;
use crate::guard::{Refusal, require};

/// `functions` are the positions of the calls that stand in a FROM clause, whose rows may be plain values.
pub fn check(tokens: &Tokens, functions: &[usize]) -> Result<(), Refusal> {
    let rows: Vec<(String, Vec<String>)> = functions
        .iter()
        .flat_map(|&at| [tokens.name(at).map(|name| (name, Vec::new())), alias_of(tokens, at)])
        .flatten()
        .collect();
    for dot in (1..tokens.0.len()).filter(|&at| tokens.is(at, ".")) {
        let Some(field) = tokens.name(dot + 1) else { continue };
        let row = tokens.name(dot - 1).unwrap_or_default();
        let lacks_it =
            |(name, columns): &(String, Vec<String>)| name.eq_ignore_ascii_case(&row) && !columns.contains(&field);
        require(!tokens.is(dot - 1, ")") && !rows.iter().any(lacks_it), || {
            format!(
                "some databases read .{field} here as the call of a function: name the columns, as in AS X({field})"
            )
        })?;
    }
    Ok(())
}

/// The name after a function's arguments, and the columns that are listed for it.
fn alias_of(tokens: &Tokens, function: usize) -> Option<(String, Vec<String>)> {
    let mut depth = 0;
    let end = (function + 1..tokens.0.len()).find(|&at| {
        depth += i32::from(tokens.is(at, "(")) - i32::from(tokens.is(at, ")"));
        depth == 0
    })?;
    let alias = end + 1 + usize::from(tokens.is(end + 1, "AS"));
    let listed = (alias + 2..).step_by(2).take_while(|at| tokens.is(at - 1, if *at == alias + 2 { "(" } else { "," }));
    let columns = listed.map_while(|at| tokens.name(at)).collect();
    Some((tokens.name(alias)?, columns))
}

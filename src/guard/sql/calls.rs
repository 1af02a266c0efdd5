//! Any name before a parenthesis may be a function, and any function may write. So each must be
//! listed, or stand where no function can.

use super::{Dialect, Tokens, WORDS, fields};
use crate::guard::{Author, Policy, Refusal, is_listed, require};
use crate::lang::sql::lexer::Kind;

/// Where IBM's own functions are.
const SYSTEM_SCHEMAS: [&str; 3] = ["QSYS2", "SYSIBM", "SYSFUN"];

/// One pair of parentheses, or the whole statement.
#[derive(Clone, Copy, Default)]
struct Level {
    /// The position of its opening parenthesis.
    start: usize,
    /// Between WITH and the query that follows its table expressions.
    in_with: bool,
    in_from: bool,
}

struct Rules<'a> {
    tokens: &'a Tokens<'a>,
    dialect: Dialect,
    author: Author,
    policy: &'a Policy,
}

/// Returns the positions of the slashes that were taken for a division before a function.
pub fn check(tokens: &Tokens, dialect: Dialect, author: Author, policy: &Policy) -> Result<Vec<usize>, Refusal> {
    let rules = Rules { tokens, dialect, author, policy };
    let (mut outer, mut level, mut closed, mut divisions) =
        (Vec::new(), Level::default(), Level::default(), Vec::new());
    let mut in_from = Vec::new();
    let unpaired = || Refusal("the parentheses do not pair".into());
    for at in 0..tokens.0.len() {
        let before = at.wrapping_sub(1);
        let starts_table = level.in_from && tokens.is_any(before, &["FROM", "JOIN", ",", "("]);
        if tokens.is(at, "(") {
            outer.push(std::mem::replace(&mut level, Level { start: at, in_with: false, in_from: starts_table }));
        } else if tokens.is(at, ")") {
            closed = std::mem::replace(&mut level, outer.pop().ok_or_else(unpaired)?);
        } else if tokens.is(before, ".") {
            // A part of a name, whatever it spells.
        } else if tokens.is_any(at, &["SELECT", "VALUES", "WITH"])
            && !(level.in_from && tokens.is(at + 1, "ORDINALITY") && tokens.is(before, ")"))
        {
            (level.in_with, level.in_from) = (tokens.is(at, "WITH") && (at == 0 || tokens.is(before, "(")), false);
        } else if tokens.is(at, "FROM") || tokens.is(at, "BY") {
            level.in_from = tokens.is(at, "FROM");
        }
        let Some(name) = tokens.name(at) else { continue };
        let has_part =
            |part: usize| tokens.is_any(at + 2 * part - 1, &[".", "/"]) && tokens.name(at + 2 * part).is_some();
        require(!(starts_table && has_part(1) && has_part(2)), || {
            format!("a three-part name reaches the database {name}")
        })?;
        if !tokens.is(at + 1, "(") {
            continue;
        }
        let names_expression = level.in_with && tokens.is_any(before, &["WITH", "RECURSIVE", ","]);
        // After these two, a value can follow a closing parenthesis.
        let follows_table = tokens.is(before, ")") && !tokens.is_any(closed.start.wrapping_sub(1), &["ON", "TOP"]);
        let names_table = level.in_from && (follows_table || tokens.is(before, "AS"));
        if !((names_expression || names_table) && is_list_of_names(tokens, at + 2)) {
            divisions.extend(rules.check_call(at, &name)?);
            let is_table = starts_table || tokens.is_any(before, &["LATERAL", "."]) && level.in_from;
            in_from.extend((is_table && !tokens.is_any(at, &["LATERAL", "TABLE", "JSON_TABLE"])).then_some(at));
        }
    }
    if dialect == Dialect::Any {
        fields::check(tokens, &in_from)?;
    }
    if outer.is_empty() { Ok(divisions) } else { Err(unpaired()) }
}

fn is_list_of_names(tokens: &Tokens, first: usize) -> bool {
    let last = (first..).step_by(2).find(|&at| tokens.name(at).is_none() || !tokens.is(at + 1, ","));
    last.is_some_and(|last| tokens.name(last).is_some() && tokens.is(last + 1, ")"))
}

impl Rules<'_> {
    /// Returns the position of a slash before it that is a division.
    fn check_call(&self, at: usize, name: &str) -> Result<Option<usize>, Refusal> {
        let (tokens, back) = (self.tokens, |steps: usize| at.wrapping_sub(steps));
        let after_slash = self.dialect == Dialect::Db2 && tokens.is(back(1), "/") && tokens.name(back(2)).is_some();
        let in_table = tokens.is(back(3), "(") && tokens.is(back(4), "TABLE");
        let is_division = after_slash && !in_table && is_listed(WORDS, "numeric", name);
        // A number such as `1.` can end a schema's name.
        let is_qualified =
            tokens.0.get(back(1)).is_some_and(|token| token.text.ends_with('.')) || after_slash && !is_division;
        let schema = is_qualified.then(|| tokens.name(back(2)).unwrap_or_default());
        let whole = schema.as_ref().map_or(name.into(), |schema| format!("{schema}.{name}"));
        require(!is_qualified || !tokens.is_any(back(3), &[".", "/"]), || {
            format!("{whole} has a third part to its name")
        })?;
        let is_system = schema.as_ref().is_none_or(|schema| SYSTEM_SCHEMAS.contains(&schema.as_str()));
        // In double quotes a keyword is a name, and in other databases so is a built-in function.
        let is_bare = tokens.0[at].kind == Kind::Word;
        let is_keyword = is_system && is_bare && is_listed(WORDS, "keywords", name);
        let is_built_in =
            is_system && !name.contains('.') && (is_bare || self.dialect == Dialect::Db2) && self.is_known(name);
        let is_own =
            !name.contains('.') && (self.is_known(&whole) && is_qualified || self.policy.functions.contains(&whole));
        require(is_keyword || is_built_in || is_own, || {
            let hint = if after_slash { " (if the slash divides, put the call in parentheses)" } else { "" };
            format!(
                "{whole} is not among the functions known only to read{hint}; you can list it under functions in your own settings"
            )
        })?;
        require(name != "ACTIVE_JOB_INFO" || !self.resets_statistics(at + 2), || {
            "RESET_STATISTICS changes the job's state".into()
        })?;
        Ok(is_division.then_some(back(1)))
    }

    fn is_known(&self, name: &str) -> bool {
        let of_dialect = if self.dialect == Dialect::Db2 { "db2 functions" } else { "other functions" };
        ["numeric", "functions", of_dialect].iter().any(|heading| is_listed(WORDS, heading, name))
            || self.author == Author::Fieldguide && is_listed(WORDS, "own functions", name)
    }

    /// That argument comes first, or by its name.
    fn resets_statistics(&self, first: usize) -> bool {
        let tokens = self.tokens;
        let is_no = |at: usize| tokens.is(at, "'NO'") && tokens.is_any(at + 1, &[",", ")"]);
        let by_name = (first..tokens.0.len())
            .any(|at| tokens.name(at).is_some_and(|name| name == "RESET_STATISTICS") && !is_no(at + 2));
        by_name || !(tokens.is(first, ")") || tokens.is(first + 1, "=>") || is_no(first))
    }
}

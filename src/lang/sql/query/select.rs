//! SELECT, VALUES and WITH, and the statements that put their results in variables.

use std::ops::Range;

use super::Row;
use super::value::continues_value;
use crate::domain::Name;
use crate::lang::form::{Clause, Derived, ResultColumn, Value};
use crate::lang::sql::lexer::Kind;
use crate::lang::sql::parser::{NESTING_LIMIT, Parser, Result};

impl Parser<'_> {
    pub fn select_statement(&mut self) -> Result {
        let rows = self.fullselect()?;
        self.note(|_, outline| outline.results = rows.first().cloned().unwrap_or_default());
        self.draft.query.results = first_row(rows);
        self.any_into()?;
        self.trailing_clauses()
    }

    /// Gives a row for each branch of a union, and for each row of VALUES.
    pub(super) fn fullselect(&mut self) -> Result<Vec<Row>> {
        let mut declared = Vec::new();
        if self.eat("WITH") {
            self.eat("RECURSIVE");
            declared = self.list(Self::common_table)?;
        }
        let first_scope = self.draft.query.scopes.len();
        let mut rows = self.branch()?;
        let mut takes_away = false;
        while self.eat_any(&["UNION", "EXCEPT", "INTERSECT"]) {
            // INTERSECT binds first, so it belongs to the branch before it.
            takes_away = self.previous() == "EXCEPT" || takes_away && self.previous() == "INTERSECT";
            self.eat_any(&["ALL", "DISTINCT"]);
            let branch = self.branch()?;
            // No value comes from such a branch, but a review checks it like any other.
            if !takes_away || self.outline.is_some() {
                rows.extend(branch);
            }
        }
        let scope = if first_scope < self.draft.query.scopes.len() { first_scope } else { self.draft.scope };
        self.in_scope(scope, |p| p.in_clause(Clause::OrderBy, Self::order_and_limit))?;
        for name in declared.iter().flatten() {
            self.draft.common_tables.remove(name);
        }
        Ok(rows)
    }

    pub(super) fn subquery(&mut self) -> Result<Vec<Row>> {
        self.in_clause(Clause::Select, |p| p.parenthesized(Self::fullselect))
    }

    /// Tells `((SELECT ...) UNION ...)` from `((SELECT ...) + 1)` and `((SELECT ...) A JOIN ...)`.
    pub fn at_subquery(&self) -> bool {
        let opened = (0..NESTING_LIMIT).take_while(|&count| self.ahead(count) == "(").count();
        if opened == 0 || !matches!(self.ahead(opened), "SELECT" | "WITH" | "VALUES") {
            return false;
        }
        let mut index = self.at + opened;
        (1..opened).all(|_| {
            index = self.after_group(index - 1);
            matches!(self.word_at(index), ")" | "UNION" | "EXCEPT" | "INTERSECT" | "ORDER" | "FETCH" | "LIMIT")
        })
    }

    /// Gives the name, unless an outer WITH has already declared it.
    fn common_table(&mut self) -> Result<Option<Name>> {
        let name = self.name()?;
        let new = self.draft.common_tables.insert(name);
        let (index, columns) = (self.noted(|outline| outline.common_tables.len()), self.any_names()?);
        self.note(|_, outline| outline.common_tables.push(Derived { name, columns, rows: Vec::new() }));
        self.expect("AS")?;
        let rows = self.subquery()?;
        let adds_columns = matches!(self.peek(), "SEARCH" | "CYCLE");
        self.note(|_, outline| match &mut outline.common_tables[index] {
            common if adds_columns => common.columns.clear(),
            common => common.rows = rows,
        });
        if self.eat("SEARCH") {
            self.skip_to(&["SET"])?;
            self.expect("SET")?;
            self.name()?;
        }
        if self.eat("CYCLE") {
            self.skip_to(&["DEFAULT"])?;
            self.expect("DEFAULT")?;
            self.string()?;
            if self.eat("USING") {
                self.name()?;
            }
        }
        Ok(new.then_some(name))
    }

    fn branch(&mut self) -> Result<Vec<Row>> {
        if self.sees("(") {
            return self.subquery();
        }
        if self.eat("VALUES") {
            return Ok(self.list(Self::row)?.into_iter().flatten().collect());
        }
        let follows_union = matches!(self.previous(), "UNION" | "EXCEPT" | "INTERSECT" | "ALL" | "DISTINCT");
        self.expect("SELECT")?;
        self.in_new_scope(|p| {
            let row = p.select()?;
            // An ORDER BY after a union is the union's, and uses the names of its first branch.
            if !(follows_union && p.outline.is_some()) {
                p.in_clause(Clause::OrderBy, Self::order_and_limit)?;
            }
            Ok(vec![row])
        })
    }

    fn select(&mut self) -> Result<Row> {
        self.eat_any(&["ALL", "DISTINCT"]);
        let row = self.list(Self::result_column)?;
        self.note(|p, outline| outline.lists.push((p.draft.scope, row.clone())));
        self.any_into()?;
        self.expect("FROM")?;
        self.table_references()?;
        loop {
            if self.eat_any(&["WHERE", "START WITH", "CONNECT BY NOCYCLE", "CONNECT BY"]) {
                self.in_clause(Clause::Where, Self::condition)?;
            } else if self.eat("HAVING") {
                self.in_clause(Clause::Having, Self::condition)?;
            } else if self.eat("GROUP BY") {
                self.in_clause(Clause::GroupBy, |p| p.list(Self::grouping))?;
                self.eat_any(&["WITH ROLLUP", "WITH CUBE"]);
            } else {
                return Ok(row);
            }
        }
    }

    fn result_column(&mut self) -> Result<ResultColumn> {
        if self.eat("*") {
            return Ok(ResultColumn::All(None, self.draft.scope));
        }
        if self.ahead(1) == "." && (self.ahead(2) == "*" || (self.ahead(3) == "." && self.ahead(4) == "*")) {
            let start = self.at;
            let (_, table) = self.last_two_parts(&["."])?;
            self.note(|p, outline| outline.stars.push(p.mention(start, Some(table), Name::default())));
            self.expect(". *")?;
            return Ok(ResultColumn::All(Some(table), self.draft.scope));
        }
        Ok(ResultColumn::One(self.value()?, self.any_alias()?))
    }

    fn grouping(&mut self) -> Result {
        if self.eat("( )") {
            return Ok(());
        }
        if self.eat("GROUPING SETS") || (self.ahead(1) == "(" && self.eat_any(&["ROLLUP", "CUBE"])) {
            return self.parenthesized(|p| p.list(Self::grouping)).map(drop);
        }
        self.condition()
    }

    pub(super) fn order_and_limit(&mut self) -> Result {
        loop {
            if self.eat_any(&["ORDER BY", "ORDER SIBLINGS BY"]) {
                self.list(Self::sort_key)?;
            } else if self.eat_any(&["LIMIT", "OFFSET"]) {
                self.list(Self::condition)?;
                self.eat_any(&["ROWS", "ROW"]);
            } else if self.eat_any(&["FETCH FIRST", "FETCH NEXT"]) {
                if !matches!(self.peek(), "ROW" | "ROWS") {
                    self.condition()?;
                }
                self.eat_any(&["ROWS", "ROW"]);
                self.expect("ONLY")?;
            } else {
                return Ok(());
            }
        }
    }

    fn sort_key(&mut self) -> Result {
        if self.eat("ORDER OF") {
            self.name()?;
        } else if !self.eat("INPUT SEQUENCE") {
            self.condition()?;
            self.eat_any(&["ASC", "DESC"]);
            self.eat_any(&["NULLS FIRST", "NULLS LAST"]);
        }
        Ok(())
    }

    /// Clauses about locks and speed. The columns of FOR UPDATE OF are neither read nor set.
    pub(super) fn trailing_clauses(&mut self) -> Result {
        loop {
            if self.eat("FOR UPDATE OF") {
                self.list(Self::variable)?;
            } else if self.eat("OPTIMIZE FOR") || (self.ahead(2) == "ROWS" && self.eat("FOR")) {
                self.bump();
                self.eat_any(&["ROWS", "ROW"]);
            } else if self.sees("WITH")
                && matches!(self.ahead(1), "NC" | "UR" | "CS" | "RS" | "RR" | "NONE" | "CHG" | "ALL")
            {
                self.at += 2;
            } else if self.at_end_of_statement()
                || !self.eat_any(&[
                    "FOR UPDATE",
                    "FOR READ ONLY",
                    "FOR FETCH ONLY",
                    "KEEP LOCKS",
                    "USE AND KEEP EXCLUSIVE LOCKS",
                    "SKIP LOCKED DATA",
                    "USE CURRENTLY COMMITTED",
                    "WAIT FOR OUTCOME",
                    "ATOMIC",
                    "NOT ATOMIC",
                ])
            {
                return Ok(());
            }
        }
    }

    pub fn any_into(&mut self) -> Result {
        if self.eat("INTO") {
            self.draft.query.into = self.list(|p| Ok(p.set_target()?.0))?;
        }
        Ok(())
    }

    /// One value, or several in parentheses. A union in parentheses gives a row for each branch.
    pub fn row(&mut self) -> Result<Vec<Row>> {
        Ok(self.located_row()?.0)
    }

    /// Also gives the tokens of each value, unless they come from a subselect.
    fn located_row(&mut self) -> Result<(Vec<Row>, Vec<Range<usize>>)> {
        let one = |p: &mut Self| {
            let start = p.at;
            Ok((ResultColumn::One(p.value()?, None), start..p.at))
        };
        let values = if !self.sees("(") || continues_value(self.word_at(self.after_group(self.at))) {
            vec![one(self)?]
        } else if self.at_subquery() {
            return Ok((self.subquery()?, Vec::new()));
        } else {
            self.parenthesized(|p| p.list(one))?
        };
        let (row, tokens) = values.into_iter().unzip();
        Ok((vec![row], tokens))
    }

    /// `SET :A = x, (:B, :C) = row`.
    pub fn set_variables(&mut self) -> Result {
        self.expect("SET")?;
        self.list(|p| {
            let (targets, _) = p.set_targets()?;
            p.set_values(&targets).map(drop)
        })?;
        self.trailing_clauses()
    }

    /// The variables before an equals sign, and whether all of each is set.
    pub fn set_targets(&mut self) -> Result<(Vec<Name>, bool)> {
        let targets =
            if self.sees("(") { self.parenthesized(|p| p.list(Self::set_target))? } else { vec![self.set_target()?] };
        self.expect("=")?;
        Ok((targets.iter().map(|target| target.0).collect(), targets.iter().all(|target| target.1)))
    }

    fn set_target(&mut self) -> Result<(Name, bool)> {
        let library_first = self.kind() == Kind::Word && self.ahead(1) == "/";
        let name = if library_first { self.object_name()?.name } else { self.variable()? };
        Ok((name, !self.any_subscript()?))
    }

    /// The row that `targets` are set to. Gives the tokens of each value, as `located_row` does.
    pub fn set_values(&mut self, targets: &[Name]) -> Result<Vec<Range<usize>>> {
        let (rows, tokens) = self.located_row()?;
        self.draft.query.into.extend(targets);
        self.draft.query.results.extend(first_row(rows));
        Ok(tokens)
    }
}

/// The first row. Where there are others, none of its values is the only one that a column can have.
fn first_row(rows: Vec<Row>) -> Row {
    let several = rows.len() > 1;
    let mut first = rows.into_iter().next().unwrap_or_default();
    for column in &mut first {
        if let ResultColumn::One(Value { plain, .. }, _) = column {
            *plain &= !several;
        }
    }
    first
}

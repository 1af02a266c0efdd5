//! Values and conditions. They share one grammar, since a parenthesis may open either.
//!
//! Each step pushes its operands on the draft's stack, and gives the operand that it is,
//! if it is nothing more than that.

use crate::lang::form::{Comparison, Op, Operand, ResultColumn, Test, Value};
use crate::lang::sql::lexer::Kind;
use crate::lang::sql::parser::{Parser, Result};

pub(super) type Plain = Option<Operand>;

pub fn comparison(word: &str) -> Option<Op> {
    Some(match word {
        "=" => Op::Equal,
        "<>" | "!=" | "^=" | "¬=" => Op::NotEqual,
        "<" => Op::Less,
        ">" => Op::Greater,
        "<=" | "!>" | "^>" | "¬>" => Op::LessOrEqual,
        ">=" | "!<" | "^<" | "¬<" => Op::GreaterOrEqual,
        _ => return None,
    })
}

/// Whether this word, after a value, makes that part of a longer one.
pub(super) fn continues_value(word: &str) -> bool {
    is_operator(word)
        || is_duration(word)
        || comparison(word).is_some()
        || matches!(word, "AND" | "OR" | "IS" | "IN" | "LIKE" | "BETWEEN")
}

fn is_operator(word: &str) -> bool {
    matches!(word, "+" | "-" | "*" | "/" | "**" | "||" | "!!" | "CONCAT")
}

pub(super) fn is_duration(word: &str) -> bool {
    let unit = word.strip_suffix('S').unwrap_or(word);
    matches!(unit, "YEAR" | "MONTH" | "DAY" | "HOUR" | "MINUTE" | "SECOND" | "MICROSECOND")
}

impl Parser<'_> {
    pub fn value(&mut self) -> Result<Value> {
        let (start, outer) = (self.at, self.draft.operands.len());
        let plain = self.expression()?.is_some();
        Ok(Value { operands: self.draft.operands.drain(outer..).collect(), plain, kind: self.kind_from(start) })
    }

    /// Something that chooses or orders rows, so that no value is made from its operands.
    pub(super) fn condition(&mut self) -> Result {
        self.aside(Self::expression).map(drop)
    }

    pub(super) fn aside<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.draft.operands.len();
        let found = read(self)?;
        self.draft.operands.truncate(outer);
        Ok(found)
    }

    pub(super) fn expression(&mut self) -> Result<Plain> {
        let first = self.noted(|outline| outline.predicates.len());
        let (mut plain, mut has_choice) = (self.negatable()?, false);
        while matches!(self.peek(), "AND" | "OR") {
            has_choice |= self.bump() == "OR";
            self.negatable()?;
            plain = None;
        }
        if has_choice {
            self.amend_predicates(first, |predicate| predicate.required = false);
        }
        Ok(plain)
    }

    fn negatable(&mut self) -> Result<Plain> {
        let mut nots = 0_usize;
        while self.eat("NOT") {
            nots += 1;
        }
        let first = self.noted(|outline| outline.predicates.len());
        let first_comparison = self.draft.query.comparisons.len();
        let plain = self.predicate()?;
        if nots % 2 == 1 {
            self.rule_out_joins(first_comparison);
            let alone = self.noted(|outline| outline.predicates.len()) == first + 1;
            self.amend_predicates(first, |it| (it.negated, it.required) = (!it.negated, it.required && alone));
        }
        Ok(plain.filter(|_| nots == 0))
    }

    /// Among the comparisons from the one at `first`. Those of a subselect keep their own meaning.
    fn rule_out_joins(&mut self, first: usize) {
        for comparison in self.draft.query.comparisons.iter_mut().skip(first) {
            let is_here = |side| matches!(side, Operand::Column(column) if column.scope == self.draft.scope);
            comparison.can_join &= !is_here(comparison.left) && !is_here(comparison.right);
        }
    }

    fn predicate(&mut self) -> Result<Plain> {
        let (start, first_side) = (self.at, self.draft.sides.len());
        let left = self.arithmetic()?;
        let end = self.at;
        self.note_side(start, left);
        let not = self.sees("NOT") && matches!(self.ahead(1), "IN" | "BETWEEN" | "LIKE") && self.eat("NOT");
        let negated = not || self.sees("IS NOT NULL") || self.sees("NOTNULL");
        let test = self.test(start, left, not)?;
        self.note_predicate(first_side, test, negated);
        Ok(left.filter(|_| self.at == end))
    }

    /// Whatever follows the left side of a predicate.
    fn test(&mut self, start: usize, left: Plain, not: bool) -> Result<Option<Test>> {
        if let Some(op) = comparison(self.peek()) {
            self.bump();
            if self.ahead(1) == "(" {
                self.eat_any(&["ANY", "SOME", "ALL"]);
            }
            return self.compare(start, left, op).map(|()| Some(Test::Compare(op)));
        }
        Ok(match self.peek() {
            "IN" => self.in_list(start, left, if not { Op::NotEqual } else { Op::Equal }).map(|()| Some(Test::In))?,
            "BETWEEN" => {
                self.bump();
                self.compare(start, left, if not { Op::Less } else { Op::GreaterOrEqual })?;
                self.expect("AND")?;
                self.compare(start, left, if not { Op::Greater } else { Op::LessOrEqual })?;
                Some(Test::Between)
            }
            "LIKE" => {
                self.bump();
                self.right_side()?;
                if self.eat("ESCAPE") {
                    self.arithmetic()?;
                }
                Some(Test::Like)
            }
            "IS" => self.is_test(start, left)?,
            _ => self.eat_any(&["ISNULL", "NOTNULL"]).then_some(Test::Null),
        })
    }

    fn right_side(&mut self) -> Result<Plain> {
        let start = self.at;
        self.arithmetic().inspect(|&plain| self.note_side(start, plain))
    }

    /// Reads the right side of a comparison.
    fn compare(&mut self, start: usize, left: Plain, op: Op) -> Result {
        if let (Some(left), Some(right)) = (left, self.right_side()?) {
            let span = self.span_from(start);
            self.draft.query.comparisons.push(Comparison { left, op, right, can_join: true, span });
        }
        Ok(())
    }

    fn in_list(&mut self, start: usize, left: Plain, op: Op) -> Result {
        self.bump();
        if self.at_subquery() {
            self.compare(start, left, op)
        } else if self.sees("(") {
            self.parenthesized(|p| p.list(|p| p.compare(start, left, op))).map(drop)
        } else {
            // POSITION(a IN b) compares nothing.
            self.arithmetic().map(drop)
        }
    }

    fn is_test(&mut self, start: usize, left: Plain) -> Result<Option<Test>> {
        self.bump();
        let not = self.eat("NOT");
        if self.eat("DISTINCT FROM") {
            let op = if not { Op::Equal } else { Op::NotEqual };
            return self.compare(start, left, op).map(|()| Some(Test::Compare(op)));
        }
        if self.eat("JSON") {
            self.eat_any(&["VALUE", "ARRAY", "OBJECT", "SCALAR"]);
            self.eat_any(&["WITH UNIQUE KEYS", "WITHOUT UNIQUE KEYS"]);
        } else if !self.eat_any(&["TRUE", "FALSE", "UNKNOWN"]) {
            return self.expect("NULL").map(|()| Some(Test::Null));
        }
        Ok(None)
    }

    fn arithmetic(&mut self) -> Result<Plain> {
        let mut plain = self.factor()?;
        while is_operator(self.peek()) {
            self.bump();
            self.factor()?;
            plain = None;
        }
        Ok(plain)
    }

    fn factor(&mut self) -> Result<Plain> {
        let mut changed = false;
        loop {
            match self.peek() {
                "+" | "-" if self.token_at(self.at + 1).kind != Kind::Number => changed = true,
                "PRIOR" | "CONNECT_BY_ROOT" if self.is_name(self.at + 1) && self.ahead(1) != "FROM" => {}
                _ => break,
            }
            self.bump();
        }
        let plain = self.primary()?;
        changed |= self.any_subscript()?;
        if is_duration(self.peek()) {
            self.bump();
            changed = true;
        }
        // A hole that follows may go on with the value.
        Ok(plain.filter(|_| !changed && !self.at_hole()))
    }

    pub(super) fn any_subscript(&mut self) -> Result<bool> {
        let found = self.eat("[");
        if found {
            self.nested(Self::condition)?;
            self.expect("]")?;
        }
        Ok(found)
    }

    fn primary(&mut self) -> Result<Plain> {
        match self.peek() {
            "(" if self.at_subquery() => self.nested_results(Self::subquery),
            "(" => {
                let items = self.parenthesized(|p| p.list(Self::expression))?;
                Ok(if let [only] = items[..] { only } else { None })
            }
            "CASE" => self.nested(Self::case),
            "EXISTS" if self.ahead(1) == "(" => {
                self.bump();
                self.subquery().map(|_| None)
            }
            "ARRAY" if self.ahead(1) == "[" => {
                self.at += 2;
                if !self.sees("]") {
                    self.nested(|p| p.list(Self::value_or_query))?;
                }
                self.expect("]").map(|()| None)
            }
            _ => self.operand(),
        }
    }

    /// Where a select may stand with no parentheses of its own.
    pub(super) fn value_or_query(&mut self) -> Result<Plain> {
        if matches!(self.peek(), "SELECT" | "WITH") { self.nested_results(Self::fullselect) } else { self.expression() }
    }

    /// A select used as a value is made from its select list.
    fn nested_results(&mut self, read: fn(&mut Self) -> Result<Vec<super::Row>>) -> Result<Plain> {
        let columns: Vec<ResultColumn> = read(self)?.into_iter().flatten().collect();
        for column in &columns {
            if let ResultColumn::One(value, _) = column {
                self.draft.operands.extend(&value.operands);
            }
        }
        Ok(match &columns[..] {
            [ResultColumn::One(value, _)] if value.plain => value.operands.first().copied(),
            _ => None,
        })
    }

    fn case(&mut self) -> Result<Plain> {
        self.bump();
        let (start, first) = (self.at, self.noted(|outline| outline.predicates.len()));
        let first_comparison = self.draft.query.comparisons.len();
        let subject = if self.sees("WHEN") { None } else { Some(self.aside(Self::expression)?) };
        let first_side = self.draft.sides.len();
        if let Some(plain) = subject {
            self.note_side(start, plain);
        }
        let left = self.draft.sides.split_off(first_side);
        while self.eat("WHEN") {
            match subject {
                Some(subject) => {
                    self.draft.sides.extend_from_slice(&left);
                    self.aside(|p| p.compare(p.at, subject, Op::Equal))?;
                    self.note_predicate(first_side, Some(Test::Compare(Op::Equal)), false);
                }
                None => self.condition()?,
            }
            self.expect("THEN")?;
            self.expression()?;
        }
        if self.eat("ELSE") {
            self.expression()?;
        }
        self.amend_predicates(first, |predicate| predicate.required = false);
        self.rule_out_joins(first_comparison);
        self.expect("END").map(|()| None)
    }
}

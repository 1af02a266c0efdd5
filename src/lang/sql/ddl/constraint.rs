//! Constraints, as the keys, joins and coded values that they declare.

use super::column::find_field;
use crate::domain::{Class, Constraint, Literal, Name, RefKind, Span};
use crate::lang::form::{Action, Expr, Format, Join, Key, Op, Refer, Term};
use crate::lang::sql::expr::{builtin, null};
use crate::lang::sql::parser::{Parser, Result};

impl Parser<'_> {
    pub(super) fn at_table_constraint(&self) -> bool {
        ["CONSTRAINT", "PRIMARY KEY", "FOREIGN KEY", "UNIQUE (", "CHECK ("].iter().any(|words| self.sees(words))
    }

    /// `column` is the one in whose definition it stands.
    pub(super) fn constraint(
        &mut self,
        column: Option<Name>,
        format: &mut Format,
        unique: &mut Option<Span>,
    ) -> Result {
        let start = self.at;
        let name = self.eat("CONSTRAINT").then(|| self.object_name()).transpose()?.map(|name| name.name);
        let clause = self.at;
        if self.eat("PRIMARY KEY") {
            format.keys = self.key(start, column)?;
            *unique = Some(self.span_from(start));
        } else if self.eat("UNIQUE") {
            format.other_keys.push(self.key(start, column)?);
        } else if self.eat("CHECK") {
            self.check(format)?;
        } else {
            if self.eat("FOREIGN KEY") && self.at_name() && !self.sees("REFERENCES") {
                self.name()?;
            }
            let columns = self.constrained_columns(column)?;
            self.references(start, columns, format)?;
        }
        format.constraints.push(Constraint {
            name,
            clause: self.text_from(clause).into(),
            column,
            span: self.span_from(start),
        });
        Ok(())
    }

    fn key(&mut self, start: usize, column: Option<Name>) -> Result<Vec<Key>> {
        let columns = self.constrained_columns(column)?;
        let span = self.span_from(start);
        Ok(columns.into_iter().map(|field| Key { field, descending: false, span }).collect())
    }

    fn constrained_columns(&mut self, column: Option<Name>) -> Result<Vec<Name>> {
        match column {
            Some(column) if !self.sees("(") => Ok(vec![column]),
            _ => self.parenthesized(|p| p.list(Self::name)),
        }
    }

    fn references(&mut self, start: usize, columns: Vec<Name>, format: &mut Format) -> Result {
        self.expect("REFERENCES")?;
        let parent = self.object_name()?;
        let parent_columns = self.any_names()?;
        let span = self.span_from(start);
        for (ordinal, column) in columns.into_iter().enumerate() {
            let to = (parent, parent_columns.get(ordinal).copied().unwrap_or_default());
            format.joins.push(Join { from: (None, column), to, ordinal, span });
        }
        while self.eat_any(&["ON DELETE", "ON UPDATE"]) {
            if let Some(rule) = ["CASCADE", "SET NULL", "SET DEFAULT"].into_iter().find(|rule| self.eat(rule)) {
                let refer = Refer::new(RefKind::Cascade, Class::File, Expr::text(&parent.to_string()));
                let label = Some(rule.to_lowercase().into());
                self.emit(start, Action::Refer(Box::new(Refer { label, ..refer })));
            } else if !self.eat_any(&["NO ACTION", "RESTRICT"]) {
                return Err(self.unexpected());
            }
        }
        Ok(())
    }

    fn check(&mut self, format: &mut Format) -> Result {
        let condition = self.parenthesized(Self::expr)?;
        if let Some((column, values)) = allowed_values(&condition)
            && let Some(field) = find_field(&mut format.fields, column)
        {
            field.values = values;
        }
        while self.eat_any(&["ON INSERT VIOLATION", "ON UPDATE VIOLATION"]) {
            self.skip_to(&["ON", ",", ")"])?;
        }
        Ok(())
    }
}

/// Only `x IN (a, b)` and `x = a OR x = b` list all that a column may hold.
fn allowed_values(condition: &[Term]) -> Option<(Name, Vec<Literal>)> {
    let (mut column, mut values) = (None, Vec::new());
    for &term in condition {
        match term {
            Term::Name(name) if *column.get_or_insert(name) == name => {}
            Term::Text(text) => values.push(Literal::from(&format!("'{}'", text.replace('\'', "''")))),
            Term::Number(number) => values.push(number),
            Term::Op(Op::Open | Op::Close | Op::Comma | Op::In | Op::Equal | Op::Or) => {}
            _ if term == builtin("LIST") || term == null() => {}
            _ => return None,
        }
    }
    Some((column?, values))
}

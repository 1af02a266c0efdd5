//! SQL triggers: the table and events that fire one, and the rows that it sees.

use rustc_hash::FxHashSet;

use super::objects::Object;
use crate::domain::{Class, Literal, Name, Qualified, RefKind};
use crate::lang::form::{Action, Expr, Refer, Shape, Statement, Variable};
use crate::lang::sql::parser::{Parser, Result};

impl Parser<'_> {
    pub(super) fn trigger(&mut self, start: usize, object: &mut Object) -> Result {
        let outcome = self.trigger_header(start, object).and_then(|new_row| {
            self.triggered_action()?;
            if let Some(row) = new_row {
                qualify_targets(&mut self.body, row);
            }
            Ok(())
        });
        self.transition_tables.clear();
        outcome
    }

    /// Gives the name of the new row, if it has one.
    fn trigger_header(&mut self, start: usize, object: &mut Object) -> Result<Option<Name>> {
        let events = self.events()?;
        self.expect("ON")?;
        let table = Expr::text(&self.object_name()?.to_string());
        let new_row = if self.eat("REFERENCING") { self.transitions(&table)? } else { None };
        self.routine_options(object)?;
        let own_name = Qualified { name: object.short_name(), ..object.qualified_name() };
        let refer = Refer {
            from: Some((Class::File, table)),
            label: Some(events),
            ..Refer::new(RefKind::Trigger, Class::Routine, Expr::text(&own_name.to_string()))
        };
        self.emit(start, Action::Refer(Box::new(refer)));
        self.body.rotate_right(1);
        Ok(new_row)
    }

    /// "after insert", "before insert or update".
    fn events(&mut self) -> Result<Literal> {
        self.eat("NO CASCADE");
        let time = ["BEFORE", "AFTER", "INSTEAD OF"].into_iter().find(|time| self.eat(time));
        let mut words = vec![time.ok_or_else(|| self.expected("BEFORE or AFTER"))?];
        loop {
            if !self.eat_any(&["INSERT", "UPDATE", "DELETE"]) {
                return Err(self.expected("a trigger's event"));
            }
            words.push(self.previous());
            if self.eat("OF") {
                self.list(Self::name)?;
            }
            if !self.eat("OR") {
                return Ok(Literal::from(&words.join(" ").to_ascii_lowercase()));
            }
            words.push("OR");
        }
    }

    /// At most an old and a new row, and an old and a new table.
    fn transitions(&mut self, table: &Expr) -> Result<Option<Name>> {
        let mut new_row = None;
        for _ in 0..4 {
            let start = self.at;
            if self.eat_any(&["OLD TABLE", "NEW TABLE", "OLD_TABLE", "NEW_TABLE"]) {
                let name = self.transition_name()?;
                self.transition_tables.push(name);
            } else if self.eat_any(&["OLD ROW", "NEW ROW", "OLD", "NEW"]) {
                let name = self.transition_name()?;
                if self.word_at(start) == "NEW" {
                    new_row = Some(name);
                }
                let shape = Some(Shape::External { file: table.clone(), format: None, prefix: None, alias: false });
                let row = Variable { name, shape, qualified: true, based: true, ..Variable::default() };
                self.emit(start, Action::Variable(Box::new(row)));
            }
        }
        Ok(new_row)
    }

    fn transition_name(&mut self) -> Result<Name> {
        self.eat("AS");
        self.name()
    }

    fn triggered_action(&mut self) -> Result {
        let start = self.at;
        let conditional = self.eat("WHEN");
        if conditional {
            let condition = self.parenthesized(|p| p.evaluated(start))?;
            self.emit(start, Action::If(condition));
        }
        if self.at_end_of_statement() {
            return Err(self.expected("a trigger's body"));
        }
        self.statement()?;
        if conditional {
            self.emit(self.at - 1, Action::End);
        }
        Ok(())
    }
}

/// What a trigger sets without declaring it is a column of the new row, even with no qualifier.
fn qualify_targets(body: &mut [Statement], new_row: Name) {
    let mut declared = FxHashSet::default();
    for statement in body {
        let targets = match &mut statement.action {
            Action::Variable(variable) => {
                declared.insert(variable.name);
                continue;
            }
            Action::Assign(target, ..) => std::slice::from_mut(target),
            Action::Sql(query) => &mut query.into,
            _ => continue,
        };
        for target in targets.iter_mut().filter(|target| !declared.contains(target) && !target.as_str().contains('.')) {
            *target = new_row.dot(*target);
        }
    }
}

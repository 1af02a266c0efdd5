//! SQL triggers: the table and events that fire one, and the rows that it sees.

use super::objects::Object;
use crate::domain::{Class, Literal, Name, Qualified, RefKind};
use crate::lang::form::{Action, Expr, Refer, Shape, Variable};
use crate::lang::sql::parser::{Parser, Result};

impl Parser<'_> {
    pub(super) fn trigger(&mut self, start: usize, object: &mut Object) -> Result {
        let outcome = self.trigger_header(start, object).and_then(|()| self.triggered_action());
        self.transition_tables.clear();
        outcome
    }

    fn trigger_header(&mut self, start: usize, object: &mut Object) -> Result {
        let events = self.events()?;
        self.expect("ON")?;
        let table = Expr::text(&self.object_name()?.to_string());
        if self.eat("REFERENCING") {
            self.transitions(&table)?;
        }
        self.routine_options(object)?;
        let own_name = Qualified { name: object.short_name(), ..object.qualified_name() };
        let refer = Refer {
            from: Some((Class::File, table)),
            label: Some(events),
            ..Refer::new(RefKind::Trigger, Class::Routine, Expr::text(&own_name.to_string()))
        };
        self.emit(start, Action::Refer(Box::new(refer)));
        self.body.rotate_right(1);
        Ok(())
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
    fn transitions(&mut self, table: &Expr) -> Result {
        for _ in 0..4 {
            let start = self.at;
            if self.eat_any(&["OLD TABLE", "NEW TABLE", "OLD_TABLE", "NEW_TABLE"]) {
                let name = self.transition_name()?;
                self.transition_tables.push(name);
            } else if self.eat_any(&["OLD ROW", "NEW ROW", "OLD", "NEW"]) {
                let name = self.transition_name()?;
                let shape = Some(Shape::External { file: table.clone(), format: None, prefix: None, alias: false });
                let row = Variable { name, shape, qualified: true, based: true, ..Variable::default() };
                self.emit(start, Action::Variable(Box::new(row)));
            }
        }
        Ok(())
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

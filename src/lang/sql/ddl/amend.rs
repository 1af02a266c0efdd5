//! Statements that change an object after it is created: ALTER TABLE, DROP, RENAME, LABEL and COMMENT.

use std::mem;

use super::column::{find_field, is_named};
use crate::domain::{Class, Doubt, Name, Qualified, RefKind, Span};
use crate::lang::form::{Action, Expr, FieldSpec, Format, Label, PhraseKind, Refer, Statement};
use crate::lang::sql::parser::{Parser, Result};

const DROPS_BY_NAME: [&str; 4] = ["DROP CONSTRAINT", "DROP FOREIGN KEY", "DROP UNIQUE", "DROP CHECK"];

impl Parser<'_> {
    pub fn alter_table(&mut self) -> Result {
        let start = self.at;
        self.expect("ALTER TABLE")?;
        let table = self.object_name()?;
        let (mut format, mut unique) = (Format::default(), None);
        let own = self.swap_layout(table, &mut format, &mut unique);
        let (mut outcome, mut drops_constraint, first) = (Ok(()), false, self.body.len());
        while outcome.is_ok() && !self.at_end_of_statement() {
            drops_constraint |= DROPS_BY_NAME.iter().any(|words| self.sees(words));
            outcome = self.alteration(&mut format, &mut unique);
        }
        self.swap_layout(table, &mut format, &mut unique);
        for rule in self.delete_rules(first, table) {
            let object = self.objects.find(Class::File, table).filter(|_| own);
            object.map_or(&mut self.body, |object| &mut object.definition.body).push(rule);
        }
        // The key, relation or values behind a constraint stay when it is dropped by name.
        if !own || drops_constraint {
            self.refer(start, RefKind::Alter, Class::File, table);
        }
        outcome
    }

    /// Takes out the ON DELETE rules that were read since the body had this length, and gives them their table.
    pub(super) fn delete_rules(&mut self, since: usize, table: Qualified) -> Vec<Statement> {
        let is_rule = |one: &mut Statement| match &mut one.action {
            Action::Refer(refer) if refer.kind == RefKind::Cascade => {
                refer.from = Some((Class::File, Expr::text(&table.to_string())));
                true
            }
            _ => false,
        };
        self.body.extract_if(since.., is_rule).collect()
    }

    pub fn drop_object(&mut self) -> Result {
        let start = self.at;
        let class = match self.ahead(1) {
            "TABLE" | "VIEW" | "INDEX" | "ALIAS" => Class::File,
            "TRIGGER" => Class::Routine,
            _ => return self.inert(),
        };
        self.at += 2;
        self.eat("IF EXISTS");
        match self.object_name() {
            Ok(name) => self.refer(start, RefKind::Remove, class, name),
            Err(_) => self.at = start + 1,
        }
        self.skip_to(&[])
    }

    /// Lends out the layout of one of the member's own tables, or takes it back. Says whether it is one.
    fn swap_layout(&mut self, table: Qualified, format: &mut Format, unique: &mut Option<Span>) -> bool {
        let object = self.objects.find(Class::File, table).filter(|_| self.defines_objects);
        let Some(layout) = object.and_then(|object| object.definition.layout.as_mut()) else { return false };
        mem::swap(&mut layout.formats[0], format);
        mem::swap(&mut layout.unique, unique);
        true
    }

    fn alteration(&mut self, format: &mut Format, unique: &mut Option<Span>) -> Result {
        let of_no_column = matches!(
            self.ahead(1),
            "CONSTRAINT"
                | "FOREIGN"
                | "UNIQUE"
                | "CHECK"
                | "PARTITION"
                | "PARTITIONING"
                | "VERSIONING"
                | "MATERIALIZED"
        );
        if self.eat("DROP PRIMARY KEY") {
            format.keys.clear();
            format.constraints.retain(|constraint| !constraint.clause.to_ascii_uppercase().starts_with("PRIMARY"));
            *unique = None;
        } else if self.eat_any(&DROPS_BY_NAME) {
            let name = self.object_name()?.name;
            format.constraints.retain(|constraint| constraint.name != Some(name));
        } else if self.eat_any(&["ADD VERSIONING USE HISTORY TABLE", "ADD SYSTEM VERSIONING USE HISTORY TABLE"]) {
            let (start, history) = (self.at, self.object_name()?);
            self.changes_somehow(start, history);
        } else if self.eat("ADD") {
            if self.eat("(") {
                self.list(|p| p.table_element(format, unique))?;
                return self.expect(")");
            }
            if !of_no_column || self.at_table_constraint() {
                return self.add_element(format, unique);
            }
        } else if !of_no_column && self.eat_any(&["DROP COLUMN", "DROP"]) {
            let name = self.name()?;
            format.fields.retain(|field| !is_named(field, name));
        } else if !of_no_column && self.eat_any(&["ALTER COLUMN", "ALTER"]) {
            return self.alter_column(format);
        } else {
            self.skip()?;
        }
        self.skip_to(&["ADD", "ALTER", "DROP"])
    }

    fn add_element(&mut self, format: &mut Format, unique: &mut Option<Span>) -> Result {
        self.eat("COLUMN");
        self.table_element(format, unique)?;
        if self.eat("BEFORE") {
            let name = self.name()?;
            if let Some(index) = format.fields.iter().position(|field| is_named(field, name)) {
                format.fields[index..].rotate_right(1);
            }
        }
        Ok(())
    }

    fn alter_column(&mut self, format: &mut Format) -> Result {
        let name = self.name()?;
        let mut elsewhere = FieldSpec::default();
        let field = find_field(&mut format.fields, name).unwrap_or(&mut elsewhere);
        loop {
            if self.eat("SET DATA TYPE") {
                field.ccsid = None;
                self.data_type(field)?;
            } else if self.eat("DROP NOT NULL") {
                field.nullable = Some(true);
            } else if self.eat("DROP DEFAULT") {
                field.default = None;
            } else if self.eat_any(&["DROP IDENTITY", "DROP GENERATED"]) {
                field.identity = false;
            } else if self.eat_any(&["DROP FIELDPROC", "DROP ROW"]) || self.attribute(field)? {
                continue;
            } else if self.at_end_of_statement() || matches!(self.peek(), "ADD" | "ALTER" | "DROP") {
                return Ok(());
            } else {
                self.skip()?;
            }
        }
    }

    pub fn rename(&mut self) -> Result {
        let start = self.at;
        self.bump();
        self.eat_any(&["TABLE", "INDEX"]);
        let old = self.object_name()?;
        self.expect("TO")?;
        let sql_name = if self.sees("SYSTEM NAME") { None } else { Some(self.object_name()?.name) };
        let system_name = self.eat_any(&["FOR SYSTEM NAME", "SYSTEM NAME"]).then(|| self.name()).transpose()?;
        self.end_of_statement()?;
        if !(self.defines_objects && self.objects.rename(old, sql_name, system_name)) {
            self.refer(start, RefKind::Alter, Class::File, old);
            self.refer(start, RefKind::Remove, Class::File, old);
            sql_name
                .or(system_name)
                .into_iter()
                .for_each(|name| self.changes_somehow(start, Qualified { name, ..old }));
        }
        Ok(())
    }

    pub(super) fn changes_somehow(&mut self, start: usize, file: Qualified) {
        let refer = Refer::new(RefKind::Mention, Class::File, Expr::text(&file.to_string()));
        self.emit(start, Action::Refer(Box::new(Refer { doubt: Some(Doubt::WholeFile), ..refer })));
    }

    /// LABEL ON or COMMENT ON. A comment never replaces a label.
    pub fn label(&mut self) -> Result {
        let replaces = self.bump() == "LABEL";
        self.expect("ON")?;
        self.eat("SPECIFIC");
        let class = match self.peek() {
            _ if matches!(self.ahead(1), "(" | "." | "/") => return self.column_labels(replaces),
            "COLUMN" => {
                self.bump();
                return self.column_labels(replaces);
            }
            "TABLE" | "VIEW" | "INDEX" | "ALIAS" => Some(Class::File),
            "PROCEDURE" | "FUNCTION" | "ROUTINE" | "TRIGGER" => Some(Class::Routine),
            "SEQUENCE" => Some(Class::Sequence),
            _ => None,
        };
        self.bump();
        let start = self.at;
        let name = self.object_name()?;
        self.skip_to(&["IS"])?;
        if class.is_none() && self.at_end_of_statement() {
            return Ok(());
        }
        let label = self.label_text(start)?;
        self.end_of_statement()?;
        if let Some(object) = class.and_then(|class| self.objects.find(class, name)) {
            give(&mut object.definition.text, label, replaces);
        }
        Ok(())
    }

    /// `TABLE.COLUMN IS ...` or `TABLE (COLUMN IS ..., ...)`.
    fn column_labels(&mut self, is_label: bool) -> Result {
        let mut parts = vec![self.name()?];
        while self.eat_any(&[".", "/"]) {
            parts.push(self.name()?);
        }
        let column = if self.sees("(") { None } else { parts.pop() };
        let name = parts.pop().ok_or_else(|| self.expected("a table's column"))?;
        let table = Qualified { library: parts.pop(), name };
        match column {
            Some(column) => self.column_label(table, column, is_label)?,
            None => drop(
                self.parenthesized(|p| p.list(|p| p.name().and_then(|name| p.column_label(table, name, is_label))))?,
            ),
        }
        self.end_of_statement()
    }

    /// A column's TEXT replaces its heading or comment.
    fn column_label(&mut self, table: Qualified, column: Name, is_label: bool) -> Result {
        let start = self.at - 1;
        let is_text = self.eat("TEXT");
        let label = self.label_text(start)?;
        let format = self.objects.find(Class::File, table).and_then(|object| object.format());
        if let Some(field) = format.and_then(|format| find_field(&mut format.fields, column)) {
            if is_label && !is_text {
                field.heading = Some(label.text.as_str().into());
            }
            give(&mut field.text, label, is_text);
        }
        Ok(())
    }

    /// The parts of a heading are padded to 20 characters each.
    fn label_text(&mut self, start: usize) -> Result<Label> {
        self.expect("IS")?;
        let line = self.token().span.first;
        let text = self.string()?.split_whitespace().collect::<Vec<_>>().join(" ");
        self.phrases.push(PhraseKind::Label, line, &text);
        Ok(Label { text, span: self.span_from(start) })
    }
}

fn give(text: &mut Option<Label>, label: Label, replaces: bool) {
    if !label.text.is_empty() && (replaces || text.is_none()) {
        *text = Some(label);
    }
}

//! The layouts of tables, views, indexes and aliases, from just after their names.

use std::mem;

use crate::domain::{Name, Span};
use crate::lang::form::{Format, Key, Layout, Operand};
use crate::lang::sql::parser::{Parser, Result};

impl Parser<'_> {
    pub(super) fn table(&mut self, start: usize) -> Result<Layout> {
        let (mut format, mut unique) = (Format::default(), None);
        if self.sees("(") {
            self.parenthesized(|p| p.list(|p| p.table_element(&mut format, &mut unique)))?;
        } else if self.eat("LIKE") {
            format.shares = Some(self.located_name()?);
        } else if !self.sees("AS") {
            return Err(self.expected("columns"));
        }
        if self.eat("AS") {
            self.defining_query(&mut format)?;
        }
        self.layout(start, format, unique)
    }

    pub(super) fn table_element(&mut self, format: &mut Format, unique: &mut Option<Span>) -> Result {
        if self.at_table_constraint() {
            self.constraint(None, format, unique)
        } else if self.eat("LIKE") {
            // A layout can only share fields that come before its own.
            if format.shares.is_some() || !format.fields.is_empty() {
                return Err(self.problem("LIKE after other columns is not understood".into()));
            }
            format.shares = Some(self.located_name()?);
            self.skip_to(&[",", ")"])
        } else if self.eat_any(&["PERIOD SYSTEM_TIME", "PERIOD FOR SYSTEM_TIME"]) {
            self.skip()
        } else {
            self.column(format, unique)
        }
    }

    pub(super) fn view(&mut self, start: usize) -> Result<Layout> {
        let mut format = Format::default();
        if self.sees("(") {
            self.parenthesized(|p| p.list(|p| p.column(&mut format, &mut None)))?;
        }
        self.expect("AS")?;
        self.defining_query(&mut format)?;
        self.eat_any(&["WITH CHECK OPTION", "WITH CASCADED CHECK OPTION", "WITH LOCAL CHECK OPTION"]);
        if !self.sees("RCDFMT") {
            self.end_of_statement()?;
        }
        self.layout(start, format, None)
    }

    fn defining_query(&mut self, format: &mut Format) -> Result {
        self.select_statement()?;
        format.query = Some(Box::new(mem::take(&mut self.draft.query)));
        Ok(())
    }

    pub(super) fn index(&mut self, start: usize, unique: bool) -> Result<Layout> {
        self.expect("ON")?;
        let mut format = Format { bases: vec![self.located_name()?], ..Format::default() };
        let unique = unique.then(|| self.span_from(start));
        format.keys = self.parenthesized(|p| p.list(Self::index_key))?;
        self.skip_to(&["WHERE", "RCDFMT"])?;
        let filter = self.at;
        if self.eat("WHERE") {
            self.value()?;
            format.filters.push(self.span_from(filter));
        }
        self.layout(start, format, unique)
    }

    /// A key that is worked out goes by its AS name, else by its own text: it is not the column in it.
    fn index_key(&mut self) -> Result<Key> {
        let start = self.at;
        let value = self.value()?;
        let mut field = match value.operands[..] {
            [Operand::Column(column)] if value.plain => column.name,
            _ => Name::new(self.text_from(start)),
        };
        if self.eat("AS") || (self.at_name() && !matches!(self.peek(), "ASC" | "DESC")) {
            let name = self.column_names()?.name;
            field = if value.plain { field } else { name };
        }
        let descending = !self.eat("ASC") && self.eat("DESC");
        Ok(Key { field, descending, span: self.span_from(start) })
    }

    /// The member that may follow the table is no object.
    pub(super) fn alias(&mut self, start: usize) -> Result<Layout> {
        self.expect("FOR")?;
        let format = Format { bases: vec![self.located_name()?], ..Format::default() };
        self.layout(start, format, None)
    }

    /// Reads the rest of the statement, where only RCDFMT matters.
    fn layout(&mut self, start: usize, mut format: Format, unique: Option<Span>) -> Result<Layout> {
        self.skip_to(&["RCDFMT"])?;
        if self.eat("RCDFMT") {
            format.name = self.name()?;
            self.skip_to(&[])?;
        }
        format.span = self.span_from(start);
        Ok(Layout { formats: vec![format], unique, reference: None })
    }
}

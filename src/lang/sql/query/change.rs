//! Statements that change rows: INSERT, UPDATE, DELETE, MERGE, TRUNCATE and REFRESH.

use super::Row;
use crate::domain::{Name, RefKind};
use crate::lang::form::{Clause, Derived, Set, TableUse};
use crate::lang::sql::names::{has_hole, hole};
use crate::lang::sql::parser::{Parser, Result};

impl Parser<'_> {
    pub fn change(&mut self) -> Result {
        match self.peek() {
            "INSERT" => self.insert()?,
            "UPDATE" => self.in_new_scope(Self::update)?,
            "DELETE" => self.in_new_scope(Self::delete)?,
            "MERGE" => self.in_new_scope(Self::merge)?,
            "TRUNCATE" => self.in_new_scope(Self::truncate)?,
            _ => self.in_new_scope(Self::refresh)?,
        }
        self.trailing_clauses()
    }

    /// Gives its index in the query's tables.
    fn target(&mut self, access: RefKind) -> Result<usize> {
        let start = self.at;
        let table = self.named_target(access)?;
        self.note_source(start, table, Derived::default());
        Ok(table)
    }

    fn correlated_target(&mut self, access: RefKind) -> Result<usize> {
        let start = self.at;
        let table = self.named_target(access)?;
        self.correlation(start, table, Derived::default()).map(|_| table)
    }

    fn named_target(&mut self, access: RefKind) -> Result<usize> {
        let (table, span) = self.table_name()?;
        Ok(self.add_table(Some(table), table.name, access, span))
    }

    fn insert(&mut self) -> Result {
        let start = self.at;
        self.expect("INSERT INTO")?;
        // The target has a scope to itself, since the values cannot name its columns.
        let table = self.in_new_scope(|p| p.target(RefKind::Insert))?;
        self.inserted_rows(start, table)
    }

    fn inserted_rows(&mut self, start: usize, table: usize) -> Result {
        self.draft.setting = Some(table);
        let listed = self.sees("(") && !self.at_subquery();
        let columns = if listed { self.parenthesized(|p| p.list(Self::set_column))? } else { Vec::new() };
        if self.eat("INCLUDE") {
            self.skip()?;
        }
        self.eat_overriding();
        if self.ahead(1) == "ROWS" {
            self.at += 2;
        }
        if listed || !self.at_hole() {
            self.draft.setting = None;
        }
        let rows = self.fullselect();
        if rows.is_err() && self.draft.setting.is_none() {
            self.add_sets(start, table, &columns, vec![Row::new()]);
        }
        self.add_sets(start, table, &columns, rows?);
        Ok(())
    }

    fn update(&mut self) -> Result {
        self.bump();
        let table = self.correlated_target(RefKind::Update)?;
        self.eat_overriding();
        self.set_clause(table)?;
        self.chosen_rows()
    }

    fn set_clause(&mut self, table: usize) -> Result {
        let start = self.at;
        self.draft.setting = Some(table);
        self.expect("SET")?;
        self.list(|p| p.set_item(table))?;
        // A hole here may go on with the list, whether it follows the last value or is that value.
        if self.at_hole() || (self.at_end_of_statement() && self.is_name(self.at - 1) && has_hole(self.previous())) {
            self.mark_hidden_columns(start);
        }
        self.draft.setting = None;
        Ok(())
    }

    fn set_item(&mut self, table: usize) -> Result {
        let start = self.at;
        let columns = if self.eat("ROW") {
            Vec::new()
        } else if self.sees("(") {
            self.parenthesized(|p| p.list(Self::set_column))?
        } else {
            vec![self.set_column()?]
        };
        self.expect("=")?;
        let rows = self.row()?;
        self.add_sets(start, table, &columns, rows);
        Ok(())
    }

    fn set_column(&mut self) -> Result<Name> {
        let (_, name) = self.last_two_parts(&[".", "/"])?;
        self.note_if_reserved();
        self.note(|p, outline| {
            outline.targets.extend(p.draft.setting.map(|table| (table, name, p.token_at(p.at - 1).offset)));
        });
        Ok(if has_hole(name.as_str()) { hole() } else { name })
    }

    fn add_sets(&mut self, start: usize, table: usize, columns: &[Name], rows: Vec<Row>) {
        let span = self.span_from(start);
        self.draft.query.sets.extend(rows.into_iter().map(|values| Set {
            table,
            columns: columns.into(),
            values,
            span,
        }));
    }

    fn eat_overriding(&mut self) {
        self.eat_any(&["OVERRIDING SYSTEM VALUE", "OVERRIDING USER VALUE"]);
    }

    fn delete(&mut self) -> Result {
        self.bump();
        self.eat("FROM");
        self.correlated_target(RefKind::Delete)?;
        self.chosen_rows()
    }

    fn chosen_rows(&mut self) -> Result {
        if self.eat("WHERE CURRENT OF") {
            self.local_name()?;
        } else if self.eat("WHERE") {
            self.in_clause(Clause::Where, Self::condition)?;
        }
        self.order_and_limit()
    }

    fn merge(&mut self) -> Result {
        self.bump();
        self.eat("INTO");
        // It is only read until a WHEN says what is done to it.
        let target = self.correlated_target(RefKind::Read)?;
        self.expect("USING")?;
        self.table_reference()?;
        self.expect("ON")?;
        self.in_clause(Clause::On, Self::condition)?;
        let mut uses = Vec::new();
        while self.eat_any(&["WHEN MATCHED", "WHEN NOT MATCHED"]) {
            if self.eat("AND") {
                self.condition()?;
            }
            self.expect("THEN")?;
            let start = self.at;
            if self.eat("UPDATE") {
                let table = self.merge_use(target, RefKind::Update, &mut uses);
                self.eat_overriding();
                self.set_clause(table)?;
            } else if self.eat("INSERT") {
                let table = self.merge_use(target, RefKind::Insert, &mut uses);
                self.inserted_rows(start, table)?;
            } else if self.eat("DELETE") {
                self.merge_use(target, RefKind::Delete, &mut uses);
            } else {
                self.expect("SIGNAL")?;
                self.skip_to(&["WHEN"])?;
            }
        }
        self.eat("ELSE IGNORE");
        if self.eat("NOT ATOMIC") {
            self.skip_to(&[])?;
        }
        Ok(())
    }

    /// The entry for one kind of change to the target, among those that are in `uses` so far.
    fn merge_use(&mut self, target: usize, access: RefKind, uses: &mut Vec<usize>) -> usize {
        let tables = &mut self.draft.query.tables;
        if let Some(&known) = uses.iter().find(|&&index| tables[index].access == access) {
            return known;
        }
        let index = if uses.is_empty() {
            tables[target].access = access;
            target
        } else {
            tables.push(TableUse { access, ..tables[target].clone() });
            tables.len() - 1
        };
        uses.push(index);
        index
    }

    fn truncate(&mut self) -> Result {
        self.bump();
        self.eat("TABLE");
        self.target(RefKind::Delete)?;
        self.skip_to(&[])
    }

    /// Replaces all the rows of a materialized query table.
    fn refresh(&mut self) -> Result {
        self.expect("REFRESH TABLE")?;
        let (table, span) = self.table_name()?;
        for access in [RefKind::Delete, RefKind::Insert] {
            self.add_table(Some(table), table.name, access, span);
        }
        Ok(())
    }
}

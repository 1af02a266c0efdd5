//! The FROM clause: tables, joins, nested selects and table functions.

use crate::domain::{Name, Qualified, RefKind, Span};
use crate::lang::form::{Clause, Column, Comparison, Derived, Op, Operand, TableUse, Using};
use crate::lang::sql::lexer::Kind;
use crate::lang::sql::parser::{Parser, Result};

/// In one statement, as in Db2 for i.
const TABLE_LIMIT: usize = 1000;

impl Parser<'_> {
    pub(super) fn table_references(&mut self) -> Result {
        self.list(Self::joined_tables).map(drop)
    }

    /// An ON may come after several joins, as in `A JOIN B JOIN C ON x ON y`.
    fn joined_tables(&mut self) -> Result {
        let mut right = self.table_reference()?;
        // For each join that still needs its condition, where its right side starts among the sources.
        let (mut left, mut joins, mut unconditioned) = (right, 0, Vec::new());
        loop {
            // A review holds a statement to the grammar, in which a cross join has no condition.
            let is_bare = self.outline.is_some() && self.sees("CROSS");
            if self.eat_join() {
                unconditioned.extend((!is_bare).then(|| self.noted(|outline| outline.sources.len())));
                (left, right) = (right, self.table_reference()?);
                joins += 1;
            } else if unconditioned.pop_if(|_| self.eat("ON")).is_some() {
                self.in_clause(Clause::On, Self::condition)?;
            } else if let Some(first) = unconditioned.pop_if(|_| self.eat("USING")) {
                self.using_columns((joins == 1).then_some(left), right, first)?;
            } else if self.outline.is_some() && !unconditioned.is_empty() {
                return Err(self.expected("ON or USING"));
            } else {
                return Ok(());
            }
        }
    }

    fn eat_join(&mut self) -> bool {
        let is_kind = |word| matches!(word, "INNER" | "LEFT" | "RIGHT" | "FULL" | "OUTER" | "CROSS" | "EXCEPTION");
        let kinds = (0..2).take_while(|&count| is_kind(self.ahead(count))).count();
        let found = self.ahead(kinds) == "JOIN";
        self.at += if found { kinds + 1 } else { 0 };
        found
    }

    /// `left` is unknown when the left side is itself a join.
    fn using_columns(&mut self, left: Option<Name>, right: Name, first_right: usize) -> Result {
        let span = self.token().span;
        for (start, name) in self.parenthesized(|p| p.list(|p| Ok((p.at, p.name()?))))? {
            self.note(|p, outline| {
                let right = first_right..outline.sources.len();
                outline.usings.push(Using { mention: p.mention(start, None, name), right });
            });
            let column = |qualifier| Column { qualifier, name, scope: self.draft.scope, line: span.first };
            let (left, right) = (column(left), column(Some(right)));
            self.draft.query.columns.extend([left, right]);
            if left.qualifier.is_some() {
                let (left, right) = (Operand::Column(left), Operand::Column(right));
                self.draft.query.comparisons.push(Comparison { left, op: Op::Equal, right, can_join: true, span });
            }
        }
        Ok(())
    }

    /// Gives the name that qualifies its columns, which is empty if it has none.
    pub(super) fn table_reference(&mut self) -> Result<Name> {
        if self.draft.query.tables.len() > TABLE_LIMIT {
            return Err(self.problem(format!("over the limit of {TABLE_LIMIT} tables in a statement")));
        }
        let (start, mut rows) = (self.at, Vec::new());
        match (self.peek(), self.ahead(1)) {
            ("(", _) if self.at_subquery() => {
                // Only a LATERAL select sees the tables beside it.
                let outer = self.draft.query.scopes[self.draft.scope].unwrap_or(0);
                rows = self.in_scope(outer, Self::subquery)?;
            }
            ("(", _) => return self.parenthesized(Self::joined_tables).map(|()| Name::default()),
            ("LATERAL" | "TABLE", "(") => {
                self.bump();
                if self.at_subquery() {
                    rows = self.subquery()?;
                } else {
                    self.parenthesized(Self::table_function)?;
                }
            }
            ("XMLTABLE" | "JSON_TABLE" | "UNNEST", "(") => {
                self.table_function()?;
                self.eat("WITH ORDINALITY");
            }
            ("FINAL" | "NEW" | "OLD", "TABLE") => {
                self.at += 2;
                self.in_scope(0, |p| p.parenthesized(Self::change))?;
            }
            _ => return self.named_table(),
        }
        let span = self.span_from(start);
        let table = self.add_table(None, Name::default(), RefKind::Read, span);
        self.correlation(start, table, Derived { rows, ..Derived::default() })
    }

    fn table_function(&mut self) -> Result {
        let (start, operands) = (self.at, self.draft.operands.len());
        let function = self.object_name()?;
        self.function(start, function)?;
        self.draft.operands.truncate(operands);
        Ok(())
    }

    fn named_table(&mut self) -> Result<Name> {
        let start = self.at;
        let (table, span) = self.table_name()?;
        let local = table.library.is_none()
            && (self.draft.common_tables.contains(&table.name) || self.transition_tables.contains(&table.name));
        // Added first, so that it is kept if a hole breaks what follows.
        let index = self.add_table((!local).then_some(table), table.name, RefKind::Read, span);
        if self.eat("FOR SYSTEM_TIME") {
            self.eat_any(&["AS OF", "FROM", "BETWEEN"]);
            self.condition()?;
            if self.eat("TO") {
                self.condition()?;
            }
        }
        let name = if local { table.name } else { Name::default() };
        self.correlation(start, index, Derived { name, ..Derived::default() })
    }

    /// ORDER and its like are real names, but these words mean that the name is missing.
    pub(super) fn table_name(&mut self) -> Result<(Qualified, Span)> {
        if matches!(self.peek(), "WHERE" | "SELECT" | "FROM") || self.sees("ORDER BY") || self.sees("GROUP BY") {
            return Err(self.expected("a table"));
        }
        self.located_name().inspect(|_| self.note_if_reserved())
    }

    pub(super) fn add_table(&mut self, table: Option<Qualified>, exposed: Name, access: RefKind, span: Span) -> usize {
        self.draft.query.tables.push(TableUse { table, exposed, scope: self.draft.scope, access, span });
        self.draft.query.tables.len() - 1
    }

    /// Ends a table with any name and columns that it is given. Gives the name that qualifies its columns.
    pub(super) fn correlation(&mut self, start: usize, table: usize, mut derived: Derived) -> Result<Name> {
        if let Some(name) = self.any_alias()? {
            derived.columns = self.any_names()?;
            self.draft.query.tables[table].exposed = name;
        }
        self.note_source(start, table, derived);
        Ok(self.draft.query.tables[table].exposed)
    }

    /// The name after a table or a result column, with or without AS.
    pub(super) fn any_alias(&mut self) -> Result<Option<Name>> {
        let named = self.eat("AS")
            || self.kind() == Kind::Delimited
            || (self.kind() == Kind::Word && !self.at_clause() && !self.at_hole());
        named.then(|| self.name().inspect(|_| self.note_if_reserved())).transpose()
    }

    fn at_clause(&self) -> bool {
        match self.peek() {
            "FROM" | "INTO" | "WHERE" | "HAVING" | "UNION" | "EXCEPT" | "INTERSECT" | "JOIN" | "INNER" | "LEFT"
            | "RIGHT" | "FULL" | "CROSS" | "EXCEPTION" | "ON" | "USING" | "SET" | "FOR" | "FETCH" | "WITH" | "WHEN"
            | "DO" | "END" | "AND" | "OR" | "OPTIMIZE" | "OVERRIDING" | "RCDFMT" | "SELECT" | "VALUES" | "CREATE"
            | "INSERT" | "UPDATE" | "DELETE" => true,
            "ORDER" | "GROUP" | "CONNECT" => matches!(self.ahead(1), "BY" | "SIBLINGS"),
            "LIMIT" | "OFFSET" => !matches!(self.ahead(1), "," | "FROM" | "INTO"),
            "START" | "SKIP" | "USE" | "WAIT" => matches!(self.ahead(1), "WITH" | "LOCKED" | "CURRENTLY" | "FOR"),
            _ => false,
        }
    }
}

//! Operations on files. READ, START and DELETE name the file; WRITE and REWRITE name its record.

use super::operand::Target;
use crate::domain::{Name, Qualified, RefKind, Span};
use crate::lang::cobol::scan::Kind;
use crate::lang::cobol::{Fault, Parser};
use crate::lang::form::{Action, Assignment, Expr, Io, IoKind, Query, TableUse, Term};

impl Parser<'_> {
    pub(super) fn open(&mut self) -> Result<(), Fault> {
        if !self.tokens.at_any(&["INPUT", "OUTPUT", "EXTEND", "I-O"]) {
            return Err(self.tokens.expected("an open mode"));
        }
        let mut mode = "";
        while !self.at_statement_end() {
            let token = self.tokens.next();
            match token.text {
                "INPUT" | "OUTPUT" | "EXTEND" | "I-O" => mode = token.text,
                "WITH" | "NO" | "REWIND" | "REVERSED" => {}
                file => {
                    let facts = self.files.facts(Name::new(file));
                    facts.reads |= matches!(mode, "INPUT" | "I-O");
                    facts.adds |= mode != "INPUT";
                    facts.updates |= mode == "I-O";
                    if let Some(table) = facts.table.filter(|_| mode == "OUTPUT") {
                        self.empty(table, Span::line(token.line));
                    }
                }
            }
        }
        Ok(())
    }

    /// OPEN OUTPUT clears a physical file, as TRUNCATE would. With no scope, the query selects no rows.
    fn empty(&mut self, table: Qualified, span: Span) {
        let used = TableUse { table: Some(table), exposed: table.name, scope: 0, access: RefKind::Delete, span };
        self.emit(Action::Sql(Box::new(Query { tables: vec![used], ..Query::default() })));
    }

    pub(super) fn file_operation(&mut self, verb: &str) -> Result<(), Fault> {
        self.tokens.eat("SUBFILE");
        let file = Name::new(self.tokens.word()?);
        let facts = self.files.facts(file);
        let record = facts.record;
        let mut key = facts.key.as_ref().map(|key| Expr::name(self.items.name_of(key)));
        let mut into = None;
        while !self.at_statement_end() {
            match self.tokens.next().text {
                "INTO" => into = Some(self.target()?),
                "NEXT" | "PRIOR" | "PREVIOUS" | "FIRST" | "LAST" => key = None,
                "KEY" => {
                    self.tokens.skip(&["IS", "NOT"]);
                    self.relation();
                    let external = self.tokens.eat("EXTERNALLY-DESCRIBED-KEY");
                    key = if external { None } else { Some(Expr::name(self.target()?.name)) };
                }
                _ => {}
            }
        }
        let operation = match verb {
            "START" => IoKind::Position,
            "DELETE" => IoKind::Delete,
            _ => IoKind::Read,
        };
        self.emit(Action::Io(Box::new(Io {
            key: key.unwrap_or_default(),
            buffer: record,
            ..Io::new(operation, file)
        })));
        match (into, record) {
            (Some(into), Some(record)) => self.assign(into, &[Term::Name(record)]),
            (Some(into), None) => self.assign_part(into.name, &[]),
            (None, _) => {}
        }
        Ok(())
    }

    pub(super) fn record_operation(&mut self, verb: &str) -> Result<(), Fault> {
        self.tokens.eat("SUBFILE");
        let path = self.tokens.path()?;
        let record = self.items.name_of(&path);
        if self.tokens.eat("FROM") {
            let value = self.value()?;
            self.assign(Target { name: record, extent: Assignment::Whole }, &value);
        }
        self.skip_statement();
        let operation = if verb == "REWRITE" { IoKind::Update } else { IoKind::Write };
        // Until its file is found, the record stands in for it.
        let file = self.files.owner(record).unwrap_or(record);
        self.emit(Action::Io(Box::new(Io { buffer: Some(record), ..Io::new(operation, file) })));
        Ok(())
    }

    /// SORT and MERGE open, read and write their USING and GIVING files by themselves.
    pub(super) fn sort(&mut self) -> Result<(), Fault> {
        let work_file = Name::new(self.tokens.word()?);
        let work_record = self.files.facts(work_file).record;
        while !self.at_statement_end() {
            match self.tokens.next().text {
                "PROCEDURE" => {
                    self.tokens.eat("IS");
                    self.paragraph_range()?.into_iter().for_each(|name| self.emit(Action::Perform(name)));
                }
                phrase @ ("USING" | "GIVING") => {
                    while self.tokens.peek().kind == Kind::Word {
                        let file = Name::new(self.tokens.next().text);
                        self.sort_file(file, phrase == "USING", work_record);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn sort_file(&mut self, file: Name, is_input: bool, work_record: Option<Name>) {
        let facts = self.files.facts(file);
        facts.reads |= is_input;
        facts.adds |= !is_input;
        let buffer = facts.record;
        if !is_input && let Some((record, sorted)) = buffer.zip(work_record) {
            self.assign_part(record, &[Term::Name(sorted)]);
        }
        let operation = if is_input { IoKind::Read } else { IoKind::Write };
        self.emit(Action::Io(Box::new(Io { buffer, ..Io::new(operation, file) })));
    }
}

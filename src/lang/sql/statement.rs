//! Picks the grammar for one statement, and reads the short ones that have no file of their own.

use super::Host;
use super::lexer::Kind;
use super::parser::{Parser, Result};
use crate::domain::{Class, Name, Qualified, RefKind};
use crate::lang::form::{Action, Assignment, Call, Cursor, Expr, Include, PhraseKind, Refer, Term};

impl Parser<'_> {
    /// Stops before the semicolon.
    pub fn statement(&mut self) -> Result {
        self.begin_query();
        if self.kind() == Kind::Command {
            let start = self.at;
            let command = self.token().text["CL:".len()..].trim().replace('\n', " ");
            self.bump();
            self.emit(start, Action::DynamicCommand(Expr::text(&command), RefKind::Call));
            return Ok(());
        }
        match self.peek() {
            "" | ";" => Ok(()),
            _ if self.ahead(1) == ":" => self.labelled(),
            "SELECT" | "WITH" | "VALUES" | "(" => self.data_statement(Self::select_statement),
            "INSERT" | "UPDATE" | "DELETE" | "MERGE" | "TRUNCATE" | "REFRESH" => self.data_statement(Self::change),
            "FETCH" => self.data_statement(Self::fetch),
            "CALL" if self.token_at(self.at + 1).kind == Kind::Variable => self.call_by_variable(),
            "CALL" => self.data_statement(Self::call),
            "SET" if self.eat_any(&["SET SCHEMA", "SET CURRENT SCHEMA", "SET CURRENT_SCHEMA", "SET CURRENT SQLID"]) => {
                self.schema()
            }
            "SET" if self.at_setting() => self.inert(),
            "SET" if self.procedural => self.assignments(),
            "SET" => self.data_statement(Self::set_variables),
            "DECLARE" => self.declare(),
            "PREPARE" => self.prepare(),
            "EXECUTE" if self.ahead(1) == "IMMEDIATE" => self.execute_immediate(),
            "INCLUDE" => self.include(),
            "CREATE" => self.create(),
            "ALTER" if self.ahead(1) == "TABLE" => self.alter_table(),
            "LABEL" | "COMMENT" => self.label(),
            "RENAME" => self.rename(),
            "DROP" => self.drop_object(),
            "GET" => self.diagnostics(),
            "GRANT" | "REVOKE" => self.authority(),
            "SIGNAL" | "RESIGNAL" => self.signal(),
            "BEGIN" | "END" if self.ahead(1) == "DECLARE" && self.ahead(2) == "SECTION" => self.inert(),
            "ALLOCATE" | "ALTER" | "ASSOCIATE" | "CLOSE" | "COMMIT" | "CONNECT" | "DEALLOCATE" | "DESCRIBE"
            | "DISCONNECT" | "EXECUTE" | "FREE" | "HOLD" | "LOCK" | "OPEN" | "RELEASE" | "ROLLBACK" | "SAVEPOINT"
            | "STOP" | "TAG" | "TRANSFER" | "WHENEVER" => self.inert(),
            _ => self.control(None),
        }
    }

    /// The rest of a statement that touches no rows, except through a subselect.
    pub fn inert(&mut self) -> Result {
        let start = self.at;
        self.bump();
        while !self.at_end_of_statement() {
            if self.at_subquery() {
                self.value()?;
            } else if !self.eat("(") {
                self.skip()?;
            }
        }
        self.emit_any_references(start);
        Ok(())
    }

    /// GET DIAGNOSTICS and GET DESCRIPTOR fill the variable before each `=`.
    fn diagnostics(&mut self) -> Result {
        let start = self.at;
        while !self.at_end_of_statement() {
            if self.ahead(1) == "=" && (self.kind() == Kind::Variable || self.at_name()) {
                let (target, value) = (self.variable()?, Expr::of(Term::Builtin(Name::new("%DIAGNOSTICS"))));
                self.emit(start, Action::Assign(target, value, Assignment::Partial));
            } else {
                self.skip()?;
            }
        }
        Ok(())
    }

    fn schema(&mut self) -> Result {
        let start = self.at - 1;
        self.eat("=");
        let word = self.peek().trim_matches('"');
        let library = match self.kind() {
            Kind::Text => Expr::text(&self.string()?),
            _ if matches!(word, "QTEMP" | "SESSION") => Expr::text("QTEMP"),
            Kind::Variable => Expr::name(self.variable()?),
            _ if self.procedural => Expr::name(Name::new(word)),
            _ => Expr::text(word),
        };
        self.skip_to(&[])?;
        self.emit(start, Action::Schema(library));
        Ok(())
    }

    /// A SET of something other than a variable.
    fn at_setting(&self) -> bool {
        match self.ahead(1) {
            "PATH" | "CURRENT_PATH" | "SESSION_USER" => true,
            "OPTION" | "CURRENT" | "TRANSACTION" | "RESULT" | "CONNECTION" | "ENCRYPTION" | "SESSION" | "SQL"
            | "DESCRIPTOR" => !matches!(self.ahead(2), "=" | "."),
            _ => false,
        }
    }

    /// The privileges are named like statements.
    fn authority(&mut self) -> Result {
        while !self.at_end_of_statement() && !self.sees("ON") {
            self.bump();
        }
        self.skip_to(&[])
    }

    fn signal(&mut self) -> Result {
        self.skip_to(&["MESSAGE_TEXT", "("])?;
        while !self.at_end_of_statement() {
            if self.kind() == Kind::Text {
                self.phrases.push(PhraseKind::Label, self.token().span.first, &self.token().unquoted());
            }
            if !self.eat("(") {
                self.skip()?;
            }
        }
        Ok(())
    }

    fn declare(&mut self) -> Result {
        let start = self.at;
        if self.sees("DECLARE GLOBAL TEMPORARY TABLE") {
            return self.create();
        }
        if self.ahead(2) == "HANDLER" {
            return self.handler();
        }
        self.bump();
        if self.kind() == Kind::Variable {
            return self.inert();
        }
        let names = self.list(Self::local_name)?;
        match self.peek() {
            "CURSOR" | "SCROLL" | "NO" | "DYNAMIC" | "SENSITIVE" | "INSENSITIVE" | "ASENSITIVE" => {
                self.at = start;
                self.data_statement(Self::declare_cursor)
            }
            "PROCEDURE" => self.declare_procedure(start, names[0]),
            "STATEMENT" | "CONDITION" | "TABLE" | "." => self.inert(),
            _ if self.procedural => self.declare_variables(start, &names),
            _ => Err(self.unexpected()),
        }
    }

    fn declare_cursor(&mut self) -> Result {
        self.expect("DECLARE")?;
        let cursor = self.local_name()?;
        self.skip_to(&["FOR"])?;
        self.expect("FOR")?;
        if matches!(self.peek(), "SELECT" | "WITH" | "VALUES" | "(") {
            self.draft.query.cursor = Some(Cursor::Declare(cursor));
            return self.select_statement();
        }
        self.draft.query.cursor = Some(Cursor::DeclareFor(cursor, self.local_name()?));
        if self.sees("FOR") { self.skip_to(&[]) } else { Ok(()) }
    }

    fn fetch(&mut self) -> Result {
        self.expect("FETCH")?;
        if self.eat("RELATIVE") {
            self.value()?;
        } else if !matches!(self.ahead(1), "INTO" | "-" | "" | ";") {
            self.eat_any(&["NEXT", "PRIOR", "FIRST", "LAST", "BEFORE", "AFTER", "CURRENT"]);
        }
        self.eat("FROM");
        self.draft.query.cursor = Some(Cursor::Fetch(self.local_name()?));
        if self.eat("FOR") {
            self.bump();
            self.expect("ROWS")?;
        }
        if self.eat_any(&["USING", "INTO DESCRIPTOR", "INTO SQL DESCRIPTOR"]) {
            return self.skip_to(&[]);
        }
        self.any_into()
    }

    fn prepare(&mut self) -> Result {
        let start = self.at;
        self.bump();
        let name = self.local_name()?;
        self.skip_to(&["FROM"])?;
        self.expect("FROM")?;
        self.dynamic(start, Some(name))
    }

    fn execute_immediate(&mut self) -> Result {
        let start = self.at;
        self.expect("EXECUTE IMMEDIATE")?;
        self.dynamic(start, None)
    }

    fn dynamic(&mut self, start: usize, name: Option<Name>) -> Result {
        let text = self.evaluated(start)?;
        self.end_of_statement()?;
        self.emit(start, Action::DynamicSql(text, name));
        Ok(())
    }

    fn call_by_variable(&mut self) -> Result {
        let start = self.at;
        self.bump();
        let target = Expr::name(self.variable()?);
        let mut arguments = Vec::new();
        if self.sees("(") && !self.eat("( )") {
            arguments = self.parenthesized(|p| p.list(Self::expr))?;
        }
        self.skip_to(&[])?;
        self.emit_any_references(start);
        self.emit(start, Action::Call(Box::new(Call { class: Class::Routine, target, arguments, result: None })));
        Ok(())
    }

    /// `INCLUDE MEMBER`, `INCLUDE LIB/FILE(MEMBER)` or `INCLUDE 'folder/member.sql'`.
    fn include(&mut self) -> Result {
        let start = self.at;
        self.bump();
        if !matches!(self.ahead(1), "" | ";") {
            self.eat("SQL");
        }
        let include = if self.kind() == Kind::Text {
            let path = self.string()?;
            let mut parts = path.rsplit('/');
            let stem = parts.next().and_then(|file| file.split(['.', '-']).next()).unwrap_or_default();
            Include { member: Name::new(stem), file: parts.next().map(Name::new), library: None }
        } else if self.host != Host::Cobol && matches!(self.ahead(1), "/" | "(") {
            let Qualified { library, name } = self.object_name()?;
            Include { member: self.parenthesized(Self::name)?, file: Some(name), library }
        } else {
            Include { member: self.local_name()?, file: None, library: None }
        };
        self.end_of_statement()?;
        if include.member != "SQLCA" && include.member != "SQLDA" {
            self.emit(start, Action::Include(Box::new(include)));
        }
        Ok(())
    }

    pub fn refer(&mut self, start: usize, kind: RefKind, class: Class, target: Qualified) {
        self.emit(start, Action::Refer(Box::new(Refer::new(kind, class, Expr::text(&target.to_string())))));
    }
}

//! The logic of a routine or compound statement: blocks, branches, loops, variables and handlers.

use std::mem;

use super::expr::subselect;
use super::lexer::Kind;
use super::parser::{Parser, Result};
use crate::domain::Name;
use crate::lang::form::{Action, Assignment, Cursor, Expr, Op, Problem, Term, Variable};

impl Parser<'_> {
    pub fn labelled(&mut self) -> Result {
        let start = self.at;
        let label = self.name()?;
        self.expect(":")?;
        self.emit(start, Action::Label(label));
        if !matches!(self.peek(), "BEGIN" | "LOOP" | "WHILE" | "REPEAT" | "FOR") {
            return self.nested(Self::statement);
        }
        self.control(Some(label))?;
        if self.at_name() && Name::new(self.peek().trim_matches('"')) == label {
            self.bump();
        }
        self.emit(self.at - 1, Action::Label(end_of(label)));
        Ok(())
    }

    pub fn control(&mut self, label: Option<Name>) -> Result {
        match self.peek() {
            "BEGIN" => self.nested(Self::compound),
            _ if !self.procedural => Err(self.unknown_statement()),
            "IF" => self.nested(Self::if_statement),
            "CASE" => self.nested(Self::case_statement),
            "LOOP" | "WHILE" | "REPEAT" | "FOR" => {
                let outer = mem::replace(&mut self.loop_label, label);
                let outcome = self.nested(Self::loop_statement);
                self.loop_label = outer;
                outcome
            }
            "LEAVE" | "ITERATE" | "GOTO" => self.jump(),
            "RETURN" => self.return_statement(),
            "PIPE" => self.data_statement(|p| {
                p.bump();
                p.row().map(drop)
            }),
            _ => Err(self.unknown_statement()),
        }
    }

    fn unknown_statement(&self) -> Problem {
        if self.at_hole() {
            return self.problem("the SQL statement is only known at run time".into());
        }
        if self.kind() == Kind::Unclosed {
            return self.unexpected();
        }
        self.problem(format!("unknown SQL statement {}", self.found()))
    }

    fn compound(&mut self) -> Result {
        let start = self.at;
        self.bump();
        self.eat_any(&["ATOMIC", "NOT ATOMIC"]);
        let outer = mem::replace(&mut self.procedural, true);
        self.statements_until(&[]);
        self.procedural = outer;
        self.close(start, "END");
        Ok(())
    }

    fn statements_until(&mut self, stops: &[&str]) {
        let ended = |p: &Self| p.at_end_of_text() || p.at_end_of_block() || p.at_next_routine();
        while !ended(self) && !stops.iter().any(|stop| self.sees(stop)) {
            self.statement_or_problem();
        }
    }

    /// A block that is never closed keeps its statements, and all its lines are in doubt.
    fn close(&mut self, start: usize, words: &str) {
        if let Err(problem) = self.expect(words) {
            self.problems.push(Problem { span: self.span_from(start), ..problem });
        }
    }

    fn end_block(&mut self, start: usize, words: &str) {
        self.close(start, words);
        self.emit(self.at - 1, Action::End);
    }

    /// Reads the head of a block, from its keyword to `last`. If that fails the block is still read.
    fn head(&mut self, last: &str, read: impl FnOnce(&mut Self, usize) -> Result<Expr>) -> Expr {
        let start = self.at;
        self.bump();
        read(self, start).and_then(|found| self.expect(last).map(|()| found)).unwrap_or_else(|problem| {
            while !self.at_end_of_statement() && self.bump() != last {}
            self.problems.push(Problem { span: self.span_from(start), ..problem });
            Expr::default()
        })
    }

    fn if_statement(&mut self) -> Result {
        self.branches(self.at, &[], ["ELSEIF", "ELSE", "END IF"]);
        Ok(())
    }

    fn case_statement(&mut self) -> Result {
        let start = self.at;
        self.bump();
        let mut subject = Vec::new();
        if !self.sees("WHEN") {
            subject.extend_from_slice(&self.evaluated(start)?);
            subject.push(Term::Op(Op::Equal));
        }
        if !self.sees("WHEN") {
            return Err(self.expected("WHEN"));
        }
        self.branches(start, &subject, ["WHEN", "ELSE", "END CASE"]);
        Ok(())
    }

    /// `subject` goes before each condition.
    fn branches(&mut self, start: usize, subject: &[Term], words @ [next, otherwise, end]: [&str; 3]) {
        let mut action: fn(Expr) -> Action = Action::If;
        loop {
            let branch = self.at;
            let condition = self.head("THEN", Self::evaluated);
            self.emit(branch, action([subject, &condition].concat().into()));
            self.statements_until(&words);
            if !self.sees(next) {
                break;
            }
            action = Action::ElseIf;
        }
        if self.eat(otherwise) {
            self.emit(self.at - 1, Action::Else);
            self.statements_until(&[end]);
        }
        self.end_block(start, end);
    }

    fn loop_statement(&mut self) -> Result {
        let start = self.at;
        let (condition, end) = match self.peek() {
            "WHILE" => (self.head("DO", Self::evaluated), "END WHILE"),
            "FOR" => (self.head("DO", Self::for_cursor), "END FOR"),
            _ => (Expr::default(), if self.bump() == "LOOP" { "END LOOP" } else { "END REPEAT" }),
        };
        self.emit(start, Action::Loop(condition));
        self.statements_until(&[end, "UNTIL"]);
        if self.sees("UNTIL") {
            let until = self.at;
            let condition = self.head(end, Self::evaluated);
            for action in [Action::If(condition), Action::Leave, Action::End, Action::End] {
                self.emit(until, action);
            }
        } else {
            self.end_block(start, end);
        }
        Ok(())
    }

    /// `FOR [row AS] [cursor CURSOR FOR] select`.
    fn for_cursor(&mut self, start: usize) -> Result<Expr> {
        self.begin_query();
        let mut cursor = Name::default();
        if self.ahead(1) == "AS" {
            cursor = self.name()?;
            self.bump();
        }
        if matches!(self.ahead(1), "CURSOR" | "INSENSITIVE" | "ASENSITIVE") {
            cursor = self.name()?;
            self.skip_to(&["FOR"])?;
            self.expect("FOR")?;
        }
        self.select_statement()?;
        self.draft.query.cursor = Some(Cursor::Declare(cursor));
        self.emit_query(start);
        Ok(Expr::default())
    }

    fn jump(&mut self) -> Result {
        let start = self.at;
        let (verb, label) = (self.bump(), self.name()?);
        self.end_of_statement()?;
        let action = match (verb, self.loop_label == Some(label)) {
            ("LEAVE", true) => Action::Leave,
            ("LEAVE", false) => Action::Goto(end_of(label)),
            ("ITERATE", true) => Action::Iterate,
            _ => Action::Goto(label),
        };
        self.emit(start, action);
        Ok(())
    }

    fn return_statement(&mut self) -> Result {
        let start = self.at;
        self.bump();
        let mut result = Expr::default();
        let whole_query = self.at_subquery() && {
            let after = self.word_at(self.after_group(self.at));
            matches!(after, "UNION" | "EXCEPT" | "INTERSECT" | "ORDER")
        };
        if whole_query || matches!(self.peek(), "SELECT" | "WITH" | "VALUES") {
            self.data_statement(Self::select_statement)?;
        } else if !self.at_end_of_statement() {
            result = self.evaluated(start)?;
        }
        self.end_of_statement()?;
        self.emit(start, Action::Return(result));
        Ok(())
    }

    pub fn handler(&mut self) -> Result {
        let start = self.at;
        self.skip_to(&["FOR"])?;
        self.expect("FOR")?;
        self.list(|p| {
            p.eat_any(&["SQLSTATE VALUE", "SQLSTATE", "NOT"]);
            p.skip()
        })?;
        self.emit(start, Action::If(Expr::of(Term::Special(Name::new("*ERROR")))));
        self.nested(Self::statement)?;
        self.emit(self.at - 1, Action::End);
        Ok(())
    }

    pub fn declare_variables(&mut self, start: usize, names: &[Name]) -> Result {
        self.skip_to(&["DEFAULT", "CONSTANT"])?;
        let value = if self.eat_any(&["DEFAULT", "CONSTANT"]) { self.evaluated(start)? } else { Expr::default() };
        self.eat("NOT NULL");
        self.end_of_statement()?;
        let initial = match *value {
            [term @ (Term::Text(_) | Term::Number(_) | Term::Special(_))] => Some(term),
            _ => None,
        };
        for &name in names {
            self.emit(start, Action::Variable(Box::new(Variable { name, initial, ..Variable::default() })));
            if initial.is_none() && !value.is_empty() {
                self.emit(start, Action::Assign(name, value.clone(), Assignment::Whole));
            }
        }
        Ok(())
    }

    /// `SET A = x, B = y` or `SET (A, B) = row`.
    pub fn assignments(&mut self) -> Result {
        let start = self.at;
        self.bump();
        let assignments = self.list(Self::assignment)?;
        self.end_of_statement()?;
        self.emit_any_references(start);
        for action in assignments.into_iter().flatten() {
            self.emit(start, action);
        }
        Ok(())
    }

    fn assignment(&mut self) -> Result<Vec<Action>> {
        let (targets, whole) = self.set_targets()?;
        let start = self.at;
        let ranges = self.set_values(&targets)?;
        let how = if whole { Assignment::Whole } else { Assignment::Partial };
        let mut values: Vec<Expr> = ranges.into_iter().map(|range| self.terms(range)).collect();
        if values.len() != targets.len() {
            let all = if targets.len() == 1 { self.terms(start..self.at) } else { subselect().into() };
            values = vec![all; targets.len()];
        }
        Ok(targets.into_iter().zip(values).map(|(target, value)| Action::Assign(target, value, how)).collect())
    }
}

/// The label that follows a labelled block, where a LEAVE from deep inside it goes.
fn end_of(label: Name) -> Name {
    label.dot(Name::new("END"))
}

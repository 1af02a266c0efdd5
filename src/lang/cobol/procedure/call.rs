//! The verbs that reach outside the program without a file: CALL, ACCEPT and DISPLAY.

use super::builtin;
use super::operand::{CLOSE, COMMA, OPEN, Target};
use crate::domain::{Class, Name, RefKind};
use crate::lang::cobol::scan::Kind;
use crate::lang::cobol::{Fault, Parser};
use crate::lang::form::{Action, Assignment, Call, Expr, Op, Refer, Term};

impl Parser<'_> {
    pub(super) fn call(&mut self) -> Result<(), Fault> {
        let written_class = if self.tokens.eat("STATIC") { Some(Class::Procedure) } else { self.linkage_type() };
        let target = self.object_name()?;
        let written_class = written_class.or_else(|| self.linkage_type());
        let arguments = if self.tokens.eat("USING") { self.arguments()? } else { Vec::new() };
        let mut result = None;
        if self.tokens.eat_any(&["RETURNING", "GIVING"]) && !self.tokens.eat("OMITTED") {
            self.tokens.skip(&["INTO", "ADDRESS", "OF"]);
            result = Some(self.target()?.name);
        }
        let literal = if let [Term::Text(text)] = target[..] { Some(Name::new(text.trim())) } else { None };
        match literal {
            Some(name) if self.nested.contains(&name) => self.call_nested(name, &arguments, result),
            _ => {
                let class = written_class.or(literal.map(|name| self.environment.class_of(name)));
                let (class, target) = (class.unwrap_or(Class::Program), target.into());
                let arguments = arguments.into_iter().map(Expr::from).collect();
                self.emit(Action::Call(Box::new(Call { class, target, arguments, result })));
            }
        }
        Ok(())
    }

    /// A program in this member is called as a local procedure is, so that it is no other object.
    fn call_nested(&mut self, name: Name, arguments: &[Vec<Term>], result: Option<Name>) {
        let call = [&[Term::Name(name), OPEN], &arguments.join(&COMMA)[..], &[CLOSE]].concat();
        match result {
            Some(name) => self.assign(Target { name, extent: Assignment::Whole }, &call),
            None => self.emit(Action::Evaluate(call.into())),
        }
    }

    /// An argument that the callee cannot change is put in parentheses.
    fn arguments(&mut self) -> Result<Vec<Vec<Term>>, Fault> {
        let (mut arguments, mut by_reference) = (Vec::new(), true);
        loop {
            self.tokens.eat("BY");
            if self.tokens.at_any(&["REFERENCE", "CONTENT", "VALUE"]) {
                by_reference = self.tokens.next().text == "REFERENCE";
            }
            if self.tokens.eat("OMITTED") {
                arguments.push(vec![Term::Special(Name::new("*OMIT"))]);
            } else if self.at_operand() {
                let value = self.value()?;
                arguments.push(if by_reference { value } else { [&[OPEN], &value[..], &[CLOSE]].concat() });
            } else {
                return Ok(arguments);
            }
        }
    }

    /// A name, perhaps followed by `IN LIBRARY name`.
    fn object_name(&mut self) -> Result<Vec<Term>, Fault> {
        let name = self.value()?;
        if !self.tokens.eat_all(&["IN", "LIBRARY"]) && !self.tokens.eat("LIBRARY") {
            return Ok(name);
        }
        Ok(match (&self.value()?[..], &name[..]) {
            ([Term::Text(library)], [Term::Text(name)]) => {
                vec![Term::Text(format!("{}/{name}", library.trim()).as_str().into())]
            }
            ([Term::Text(library)], _) => {
                [&[Term::Text(format!("{}/", library.trim()).as_str().into()), Term::Op(Op::Plus)], &name[..]].concat()
            }
            _ => name,
        })
    }

    pub(super) fn accept(&mut self) -> Result<(), Fault> {
        let target = self.target()?;
        let source = if self.tokens.eat("FROM") { self.tokens.next().text } else { "ACCEPT" };
        if self.is_data_area(source) {
            return self.data_area(RefKind::Read, Expr::name(target.name));
        }
        self.skip_statement();
        self.assign(target, &[builtin(source)]);
        Ok(())
    }

    pub(super) fn display(&mut self) -> Result<(), Fault> {
        let value = self.operands(Op::Plus)?;
        if self.tokens.eat("UPON") {
            let device = self.tokens.next().text;
            if self.is_data_area(device) {
                return self.data_area(RefKind::Update, value.into());
            }
        }
        self.skip_statement();
        self.emit(Action::Evaluate(value.into()));
        Ok(())
    }

    /// Its mnemonic may be declared in a copy member, but then FOR and a literal still give it away.
    fn is_data_area(&self, mnemonic: &str) -> bool {
        mnemonic == "DATA-AREA"
            || self.environment.data_areas.contains(mnemonic)
            || self.tokens.at("FOR") && self.tokens.ahead(1).kind == Kind::Text
    }

    fn data_area(&mut self, kind: RefKind, value: Expr) -> Result<(), Fault> {
        self.tokens.eat("FOR");
        let target = self.object_name()?.into();
        self.skip_statement();
        self.emit(Action::Refer(Box::new(Refer { value: Some(value), ..Refer::new(kind, Class::DataArea, target) })));
        Ok(())
    }
}

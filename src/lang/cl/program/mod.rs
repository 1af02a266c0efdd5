//! A CL program: the commands that only a program can hold. The rest go to `effects`.

mod blocks;
mod declarations;

use super::expression::expression;
use super::invocation::Invocation;
use super::member::Member;
use super::syntax::{self, Error, Joined, MAX_DEPTH, Value, is_among};
use super::{Outcome, effects};
use crate::domain::{Name, ObjectKind, Span};
use crate::lang::form::{Action, Assignment, Expr, IoKind, Op, Parsed, PhraseKind, RoutineKind, Term};
use crate::lang::{Input, sql};
use blocks::{Block, Blocks};
use declarations::Declarations;

#[derive(Default)]
struct Program {
    blocks: Blocks,
    declarations: Declarations,
    /// The label of the statement being read, by which LEAVE and ITERATE may name a loop.
    label: Option<Name>,
    ended: bool,
}

pub fn parse(input: Input) -> Parsed {
    let mut member = Member::new(input, if input.copy_member { ObjectKind::CopyMember } else { ObjectKind::Program });
    let mut program = Program::default();
    member.read_statements(input.text, |member, joined| program.statement(member, joined));
    program.blocks.close_all(&mut member);
    member.finish()
}

impl Program {
    fn statement(&mut self, member: &mut Member, joined: &Joined) -> Outcome {
        if self.ended {
            return Err("text after ENDPGM".into());
        }
        let (label, text) = syntax::split_label(&joined.text);
        let command = Invocation::parse(text);
        self.blocks.begin_statement(member, joined.span, command.as_ref().map_or("", Invocation::ibm_name));
        if let Some(label) = label {
            self.label = Some(Name::new(label));
            member.push(joined.span, Action::Label(Name::new(label)));
        }
        if text.is_empty() {
            return Ok(());
        }
        let outcome = command.and_then(|command| self.chain(member, joined, command));
        if outcome.is_err() && opens_group(text) {
            self.blocks.open(member, Block::Branch, Action::If(Expr::default()))?;
            self.blocks.push(Block::Group)?;
        }
        self.label = None;
        outcome
    }

    /// Runs a command, then the one that it holds in THEN, CMD or EXEC, and so on.
    fn chain<'a>(&mut self, member: &mut Member, joined: &Joined, mut command: Invocation<'a>) -> Outcome {
        let mut after_else = false;
        for _ in 0..MAX_DEPTH {
            let name = command.ibm_name();
            if !matches!(name, "IF" | "ELSE" | "WHEN" | "OTHERWISE" | "MONMSG") {
                return self.command(member, joined, &command);
            }
            let inner = command.nested()?;
            let condition = || command.need("COND").map(expression);
            match name {
                "IF" if after_else => self.blocks.otherwise(member, Some(condition()?))?,
                "IF" => self.blocks.open(member, Block::If, Action::If(condition()?))?,
                "ELSE" if inner.as_ref().is_some_and(|inner| inner.ibm_name() == "IF") => {}
                "ELSE" => self.blocks.otherwise(member, None)?,
                "WHEN" => self.blocks.when(member, Some(condition()?))?,
                "OTHERWISE" => self.blocks.when(member, None)?,
                _ if inner.is_some() => self.blocks.open(member, Block::Monitor, Action::If(monitored(&command)))?,
                _ => {}
            }
            after_else = name == "ELSE";
            let Some(inner) = inner else { return Ok(()) };
            command = inner;
        }
        Err(Error::TooDeep.into())
    }

    fn command(&mut self, member: &mut Member, joined: &Joined, command: &Invocation) -> Outcome {
        let span = joined.span;
        let action = match command.ibm_name() {
            "PGM" => Action::Parameters(command.each("PARM").map(|name| Name::new(name.as_str())).collect()),
            "ENDPGM" if self.blocks.is_conditional() => Action::Return(Expr::default()),
            "ENDPGM" => {
                self.ended = true;
                return Ok(());
            }
            "DCL" => return self.declarations.variable(member, span, command),
            "DCLF" => self.declarations.file(command)?,
            "INCLUDE" => declarations::include(command)?,
            "RCVF" => self.declarations.io(command, IoKind::Read)?,
            "SNDF" => self.declarations.io(command, IoKind::Write)?,
            "SNDRCVF" => self.declarations.io(command, IoKind::Converse)?,
            "CHGVAR" => assignment(command)?,
            "DO" => return self.blocks.push(Block::Group),
            "DOWHILE" | "DOUNTIL" | "DOFOR" => return self.open_loop(member, span, command),
            "ENDDO" => return self.blocks.end_do(member),
            "SELECT" => return self.blocks.push(Block::Select { started: false }),
            "ENDSELECT" => return self.blocks.end_select(member),
            "LEAVE" => self.blocks.jump(loop_label(command), Action::Leave)?,
            "ITERATE" => self.blocks.jump(loop_label(command), Action::Iterate)?,
            "GOTO" => Action::Goto(command.need_name("CMDLBL")?),
            "RETURN" => Action::Return(Expr::default()),
            "SUBR" => return self.open_subroutine(member, span, command),
            "ENDSUBR" => return self.blocks.end_subroutine(member),
            "RTNSUBR" => Action::LeaveRoutine,
            "CALLSUBR" => {
                member.push(span, Action::Perform(command.need_name("SUBR")?));
                return run(member, span, command);
            }
            "TFRCTL" => {
                run(member, span, command)?;
                Action::Return(Expr::default())
            }
            "RUNSQL" if let Some(literal) = command.get("SQL").filter(|sql| sql.string().is_some()) => {
                run_sql(member, joined, literal);
                return Ok(());
            }
            _ => return run(member, span, command),
        };
        member.push(span, action);
        Ok(())
    }

    fn open_loop(&mut self, member: &mut Member, span: Span, command: &Invocation) -> Outcome {
        let (mut condition, mut until) = (Expr::default(), None);
        match command.ibm_name() {
            "DOWHILE" => condition = expression(command.need("COND")?),
            "DOUNTIL" => until = Some((expression(command.need("COND")?), span)),
            _ => {
                let (from, to) = (expression(command.need("FROM")?), expression(command.need("TO")?));
                let range = [&from[..], &[Term::Op(Op::Comma)], &to].concat();
                member.push(span, Action::Assign(command.need_name("VAR")?, range.into(), Assignment::Partial));
            }
        }
        self.blocks.open(member, Block::Loop { label: self.label, until, exit: None }, Action::Loop(condition))
    }

    fn open_subroutine(&mut self, member: &mut Member, span: Span, command: &Invocation) -> Outcome {
        let name = command.need("SUBR")?.as_str();
        self.blocks.close_all(member);
        member.phrases.push(PhraseKind::Identifier, span.first, name);
        self.blocks.open(member, Block::Subroutine, Action::Routine(Name::new(name), RoutineKind::Subroutine))
    }
}

fn run(member: &mut Member, span: Span, command: &Invocation) -> Outcome {
    command.note_message(span.first, &mut member.phrases);
    member.extend(span, effects::of(command, 0)?);
    if !command.ibm_name().is_empty() && !command.only_maintains() {
        let values = command.command.parameters.iter().map(|parameter| parameter.value.as_str());
        let plain = values.filter(|value| value.contains([' ', '/']) || !value.starts_with(['*', '&']));
        member.definition.parameters.extend(plain.map(|value| (span, value.into())));
    }
    Ok(())
}

/// Whether a statement that could not be read will still have an ENDDO.
fn opens_group(text: &str) -> bool {
    let last = text.trim_end_matches([' ', ')']).rsplit([' ', '(']).next().unwrap_or_default();
    let first = text.split([' ', '(']).next().unwrap_or_default();
    last.eq_ignore_ascii_case("DO") || is_among(first, &["DOWHILE", "DOUNTIL", "DOFOR"])
}

/// `%MONMSG(CPF0001, CPF0002)`, which is true when one of those messages arrives.
fn monitored(command: &Invocation) -> Expr {
    let ids = command.get("MSGID").map(expression).unwrap_or_default();
    [&[Term::Builtin(Name::new("%MONMSG")), Term::Op(Op::Open)], &ids[..], &[Term::Op(Op::Close)]].concat().into()
}

fn loop_label(command: &Invocation) -> Option<Name> {
    command.get("CMDLBL").filter(|label| !label.is("*CURRENT")).map(|label| Name::new(label.as_str()))
}

fn assignment(command: &Invocation) -> Outcome<Action> {
    command.check_parameters()?;
    let (target, value) = (command.need("VAR")?, expression(command.need("VALUE")?));
    if let Some(variable) = target.variable() {
        return Ok(Action::Assign(Name::new(variable), value, Assignment::Whole));
    }
    match expression(target)[..] {
        [Term::Builtin(_), Term::Op(Op::Open), Term::Name(variable), ..] => {
            Ok(Action::Assign(variable, value, Assignment::Partial))
        }
        // Part of the local data area.
        [Term::Builtin(_), Term::Op(Op::Open), Term::Text(_), ..] => Ok(Action::Evaluate(value)),
        _ => Err("CHGVAR names no variable".into()),
    }
}

/// Gives a literal statement its line breaks back, so that each table is cited where it is named.
/// A break inside a word or an SQL string moves to the next blank outside one.
fn run_sql(member: &mut Member, joined: &Joined, literal: Value) {
    let literal = literal.as_str();
    let start = literal.as_ptr().addr() - joined.text.as_ptr().addr() + 1;
    let before = joined.breaks.partition_point(|&at| at < start);
    let mut breaks = joined.breaks[before..].iter().peekable();
    let (mut text, mut quotes) = (String::new(), 0_usize);
    for (offset, c) in literal[1..literal.len() - 1].char_indices() {
        // Each quote of the SQL is doubled.
        if quotes.is_multiple_of(4) && (c == ' ' || text.is_empty() || text.ends_with(' ')) {
            while breaks.next_if(|&&at| at <= start + offset).is_some() {
                text.push('\n');
            }
        }
        quotes += usize::from(c == '\'');
        text.push(c);
    }
    let line = joined.span.first.saturating_add(u32::try_from(before).unwrap_or(u32::MAX));
    match sql::embedded(&text.replace("''", "'"), line, sql::Host::None) {
        Ok(statements) => member.definition.body.extend(statements),
        Err(problem) => member.report(joined.span, Err(problem.message)),
    }
}

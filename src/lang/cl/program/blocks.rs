//! Turns CL's control flow into blocks that are always balanced.
//!
//! An IF has no end of its own: it governs one command or group, and only the next statement
//! shows whether an ELSE follows. So such blocks stay open until that statement is seen.

use crate::domain::{Name, Span};
use crate::lang::cl::Outcome;
use crate::lang::cl::member::Member;
use crate::lang::cl::syntax::{Error, MAX_DEPTH};
use crate::lang::form::{Action, Expr};

#[derive(Default)]
pub struct Blocks {
    /// Each with the statement that opened it.
    open: Vec<(Block, Span)>,
    statement: Span,
}

pub enum Block {
    /// May still get an ELSE.
    If,
    /// Governs one command or group, and can get no ELSE.
    Branch,
    /// The EXEC of a MONMSG.
    Monitor,
    /// A plain DO, which is no block in the form.
    Group,
    Loop {
        label: Option<Name>,
        /// The condition of a DOUNTIL, which is tested after the body.
        until: Option<(Expr, Span)>,
        /// The label after the loop, if an inner loop leaves it.
        exit: Option<Name>,
    },
    Select {
        started: bool,
    },
    Subroutine,
}

impl Block {
    fn governs_one_command(&self) -> bool {
        matches!(self, Block::If | Block::Branch | Block::Monitor)
    }
}

impl Blocks {
    /// Closes the blocks that ended with the statement before this one.
    pub fn begin_statement(&mut self, member: &mut Member, span: Span, command: &str) {
        let finished = self.open.iter().rposition(|(block, _)| !block.governs_one_command()).map_or(0, |at| at + 1);
        let mut candidates = self.open[finished..].iter().map(|(block, _)| block);
        let kept = match command {
            "ELSE" => candidates.rposition(|block| matches!(block, Block::If)).map_or(0, |at| at + 1),
            // It belongs to the command before it, and may stand between an IF and its ELSE.
            "MONMSG" => candidates.take_while(|block| !matches!(block, Block::Monitor)).count(),
            _ => 0,
        };
        while self.open.len() > finished + kept {
            self.close(member);
        }
        self.statement = span;
    }

    pub fn is_conditional(&self) -> bool {
        self.open.last().is_some_and(|(block, _)| block.governs_one_command())
    }

    pub fn push(&mut self, block: Block) -> Outcome {
        if self.open.len() == MAX_DEPTH {
            return Err(Error::TooDeep.into());
        }
        self.open.push((block, self.statement));
        Ok(())
    }

    pub fn open(&mut self, member: &mut Member, block: Block, action: Action) -> Outcome {
        self.push(block)?;
        member.push(self.statement, action);
        Ok(())
    }

    /// ELSE, with the condition of the IF that it holds.
    pub fn otherwise(&mut self, member: &mut Member, condition: Option<Expr>) -> Outcome {
        let Some((block @ Block::If, _)) = self.open.last_mut() else { return Err("ELSE with no IF".into()) };
        if condition.is_none() {
            *block = Block::Branch;
        }
        member.push(self.statement, condition.map_or(Action::Else, Action::ElseIf));
        Ok(())
    }

    /// WHEN, or with no condition OTHERWISE.
    pub fn when(&mut self, member: &mut Member, condition: Option<Expr>) -> Outcome {
        let Some((Block::Select { started }, _)) = self.open.last_mut() else {
            return Err("WHEN or OTHERWISE with no SELECT".into());
        };
        let action = match std::mem::replace(started, true) {
            true => condition.map_or(Action::Else, Action::ElseIf),
            false => Action::If(condition.unwrap_or_default()),
        };
        member.push(self.statement, action);
        Ok(())
    }

    pub fn end_do(&mut self, member: &mut Member) -> Outcome {
        self.end(member, "ENDDO with no DO", |block| matches!(block, Block::Group | Block::Loop { .. }))
    }

    pub fn end_select(&mut self, member: &mut Member) -> Outcome {
        self.end(member, "ENDSELECT with no SELECT", |block| matches!(block, Block::Select { .. }))
    }

    pub fn end_subroutine(&mut self, member: &mut Member) -> Outcome {
        self.end(member, "ENDSUBR with no SUBR", |block| matches!(block, Block::Subroutine))
    }

    /// LEAVE or ITERATE. The form's own only reach the innermost loop, so an outer one takes a GOTO.
    pub fn jump(&mut self, wanted: Option<Name>, action: Action) -> Outcome<Action> {
        let loops = self.open.iter_mut().rev().filter_map(|(block, _)| match block {
            Block::Loop { label, exit, .. } => Some((*label, exit)),
            _ => None,
        });
        let found = loops.enumerate().find(|(_, (label, _))| wanted.is_none() || *label == wanted);
        Ok(match (found.ok_or("LEAVE or ITERATE outside its loop")?, action) {
            ((1.., (Some(label), exit)), Action::Leave) => Action::Goto(*exit.insert(label.dot(Name::new("END")))),
            ((1.., (Some(label), _)), _) => Action::Goto(label),
            (_, action) => action,
        })
    }

    pub fn close_all(&mut self, member: &mut Member) {
        self.abandon(member, 0);
    }

    fn end(&mut self, member: &mut Member, complaint: &str, ends: impl Fn(&Block) -> bool) -> Outcome {
        let at = self.open.iter().rposition(|(block, _)| ends(block)).ok_or(complaint)?;
        self.abandon(member, at + 1);
        self.close(member);
        Ok(())
    }

    /// Closes all but the outermost `kept`, and reports each that lacks its end.
    fn abandon(&mut self, member: &mut Member, kept: usize) {
        while let Some((block, span)) = self.open[kept..].last() {
            if !block.governs_one_command() {
                member.report(*span, Err("block is never ended".into()));
            }
            self.close(member);
        }
    }

    fn close(&mut self, member: &mut Member) {
        let end = Span::line(self.statement.last);
        match self.open.pop() {
            None | Some((Block::Group | Block::Select { started: false }, _)) => {}
            Some((Block::Subroutine, _)) => member.push(end, Action::EndRoutine),
            Some((Block::Loop { until, exit, .. }, _)) => {
                if let Some((condition, span)) = until {
                    member.extend(span, [Action::If(condition), Action::Leave, Action::End]);
                }
                member.push(end, Action::End);
                member.extend(end, exit.map(Action::Label));
            }
            Some(_) => member.push(end, Action::End),
        }
    }
}

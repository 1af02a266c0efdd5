//! Every operation code of RPG II, III and IV: what it does, and how its operands are written.

use super::expression::Grammar;
use super::words::upper;
use crate::domain::RefKind;
use crate::lang::form::{IoKind, Op};

#[derive(Clone, Copy)]
pub struct Opcode {
    pub effect: Effect,
    pub operands: Operands,
    /// The `xx` of IFxx and its like.
    pub relation: Option<Op>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operands {
    /// In the factor columns only; free form does not have the operation.
    Fixed,
    /// In the factor columns. In free form they fill those columns from this one on (0 is factor 1).
    From(usize),
    /// In the factor columns. In free form the first are optional, and the last fills this one.
    UpTo(usize),
    /// In the extended factor 2.
    Extended(Grammar),
    /// `result = factor 2`, in the extended factor 2.
    Assignment,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Block(BlockStep),
    List(ListStep),
    Change(Change),
    Io(IoKind),
    DataArea(RefKind),
    Open,
    Except,
    Define,
    CallPrototype,
    Perform,
    Tag,
    Goto,
    /// CABxx.
    Branch,
    Leave,
    Iterate,
    LeaveRoutine,
    Return,
    OnExit,
    Compare,
    SendMessage,
    /// Looks at its operands and changes only indicators.
    Inspect,
    /// Turns on the indicators that follow its result field.
    SetOn,
    /// Reads and changes no data: CLOSE, COMMIT, SETOFF.
    Nothing,
}

/// Opens, continues or closes a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockStep {
    If,
    ElseIf,
    Else,
    /// ANDxx or ORxx.
    Join(Op),
    While,
    Until,
    Do,
    For,
    Select,
    /// With the comparison that WHEN-IS and WHEN-IN make.
    When(Option<Op>),
    Other,
    Case,
    Monitor,
    OnError,
    BeginSubroutine,
    /// A plain END does not say what it ends.
    End(Option<BlockKind>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    Procedure,
    Subroutine,
    If,
    Loop,
    Select,
    Case,
    Monitor,
}

/// Starts or extends a list of parameters or key fields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListStep {
    CallProgram,
    CallBound,
    Parameters,
    Keys,
    Entry,
}

/// How a variable gets its new value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Copy,
    Move(Side),
    /// EVALR.
    CopyRight,
    Corresponding,
    Negate,
    Compute(Op),
    Concatenate,
    /// The result field, in some other way, from the factors.
    Derive,
    /// The first operand, from the others: XML-INTO, SORTA.
    Fill,
    /// The second operand, from the first: DATA-GEN.
    Generate,
    Lookup,
    Clear,
}

/// The end of its target that a move fills first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Opcode {
    pub fn named(word: &str) -> Option<Opcode> {
        let word = upper(word);
        match plain(&word) {
            Some((effect, operands)) => Some(Opcode { effect, operands, relation: None }),
            None => comparing(&word),
        }
    }
}

fn plain(word: &str) -> Option<(Effect, Operands)> {
    use {self::Change::*, BlockStep::*, Effect::*, Operands::*};
    const EXPRESSION: Operands = Extended(Grammar::Expression);
    const SEVERAL: Operands = Extended(Grammar::Operands);
    Some(match word {
        "EVAL" => (Change(Copy), Assignment),
        "EVALR" => (Change(CopyRight), Assignment),
        "EVAL-CORR" => (Change(Corresponding), Assignment),
        "Z-ADD" => (Change(Copy), Fixed),
        "MOVE" => (Change(Move(Side::Right)), Fixed),
        "MOVEL" => (Change(Move(Side::Left)), Fixed),
        "Z-SUB" => (Change(Negate), Fixed),
        "ADD" => (Change(Compute(Op::Plus)), Fixed),
        "SUB" | "MULT" | "DIV" => (Change(Compute(Op::Arithmetic)), Fixed),
        "CAT" => (Change(Concatenate), Fixed),
        "ADDDUR" | "ALLOC" | "BITOF" | "BITOFF" | "BITON" | "CHECK" | "CHECKR" | "CHEKR" | "EXTRCT" | "KEY"
        | "MHHZO" | "MHLZO" | "MLHZO" | "MLLZO" | "MOVEA" | "MVR" | "OCCUR" | "OCUR" | "REALLOC" | "SCAN" | "SQRT"
        | "SUBDUR" | "SUBST" | "TIME" | "XFOOT" | "XLATE" => (Change(Derive), Fixed),
        "DSPLY" => (Change(Derive), From(0)),
        "DEALLOC" => (Change(Derive), UpTo(2)),
        "XML-INTO" | "XML-SAX" | "DATA-INTO" | "SORTA" => (Change(Fill), SEVERAL),
        "DATA-GEN" => (Change(Generate), SEVERAL),
        "LOOKUP" | "LOKUP" => (Change(Lookup), Fixed),
        "CLEAR" | "RESET" => (Change(Clear), UpTo(2)),

        "IF" => (Block(If), EXPRESSION),
        "ELSEIF" => (Block(ElseIf), EXPRESSION),
        "ELSE" => (Block(Else), From(1)),
        "DOW" => (Block(While), EXPRESSION),
        "DOU" => (Block(Until), EXPRESSION),
        "DO" => (Block(Do), Fixed),
        "FOR" | "FOR-EACH" => (Block(For), Extended(Grammar::Counter)),
        "SELECT" | "SELEC" => (Block(Select), EXPRESSION),
        "WHEN" => (Block(When(None)), EXPRESSION),
        "WHEN-IS" => (Block(When(Some(Op::Equal))), EXPRESSION),
        "WHEN-IN" => (Block(When(Some(Op::In))), EXPRESSION),
        "OTHER" => (Block(Other), From(1)),
        "CAS" => (Block(Case), Fixed),
        "MONITOR" => (Block(Monitor), From(1)),
        "ON-ERROR" | "ON-EXCP" => (Block(OnError), EXPRESSION),
        "BEGSR" => (Block(BeginSubroutine), From(0)),
        "END" => (Block(End(None)), From(1)),
        "ENDIF" => (Block(End(Some(BlockKind::If))), From(1)),
        "ENDDO" | "ENDFOR" => (Block(End(Some(BlockKind::Loop))), From(1)),
        "ENDSL" => (Block(End(Some(BlockKind::Select))), From(1)),
        "ENDCS" => (Block(End(Some(BlockKind::Case))), Fixed),
        "ENDMON" => (Block(End(Some(BlockKind::Monitor))), From(1)),
        "ENDSR" => (Block(End(Some(BlockKind::Subroutine))), From(1)),

        "CALL" | "EXIT" => (List(ListStep::CallProgram), Fixed),
        "CALLB" => (List(ListStep::CallBound), Fixed),
        "PLIST" => (List(ListStep::Parameters), Fixed),
        "KLIST" => (List(ListStep::Keys), Fixed),
        "PARM" | "KFLD" | "RLABL" => (List(ListStep::Entry), Fixed),

        "CHAIN" | "READE" | "READPE" => (Io(IoKind::Read), From(0)),
        "REDPE" => (Io(IoKind::Read), Fixed),
        "READ" | "READP" => (Io(IoKind::Read), From(1)),
        "SETLL" | "SETGT" => (Io(IoKind::Position), From(0)),
        "EXFMT" | "READC" => (Io(IoKind::Converse), From(1)),
        "WRITE" => (Io(IoKind::Write), From(1)),
        "UPDATE" => (Io(IoKind::Update), From(1)),
        "UPDAT" => (Io(IoKind::Update), Fixed),
        "DELETE" => (Io(IoKind::Delete), UpTo(1)),
        "DELET" => (Io(IoKind::Delete), Fixed),
        "OPEN" => (Open, From(1)),
        "EXCEPT" => (Except, From(1)),
        "EXCPT" => (Except, Fixed),
        "IN" => (DataArea(RefKind::Read), UpTo(1)),
        "OUT" => (DataArea(RefKind::Update), UpTo(1)),

        "DEFINE" | "DEFN" => (Define, Fixed),
        "CALLP" => (CallPrototype, EXPRESSION),
        "EXSR" => (Perform, From(1)),
        "TAG" => (Tag, Fixed),
        "GOTO" => (Goto, Fixed),
        "CAB" => (Branch, Fixed),
        "LEAVE" => (Leave, From(1)),
        "ITER" => (Iterate, From(1)),
        "LEAVESR" => (LeaveRoutine, From(1)),
        "RETURN" => (Return, EXPRESSION),
        "RETRN" => (Return, Fixed),
        "COMP" => (Compare, Fixed),
        "SND-MSG" => (SendMessage, SEVERAL),
        "TEST" => (Inspect, UpTo(2)),
        "TESTB" | "TESTN" | "TESTZ" => (Inspect, Fixed),
        "SETON" => (SetOn, Fixed),
        "ON-EXIT" => (OnExit, EXPRESSION),
        "ACQ" | "CLOSE" | "COMMIT" | "DUMP" | "FEOD" | "FORCE" | "NEXT" | "POST" | "REL" | "ROLBK" | "UNLOCK" => {
            (Nothing, From(0))
        }
        "COMIT" | "DEBUG" | "FREE" | "SET" | "SETOF" | "SETOFF" | "SHTDN" | "UNLCK" => (Nothing, Fixed),
        _ => return None,
    })
}

fn comparing(word: &str) -> Option<Opcode> {
    let (stem, suffix) = word.split_at_checked(word.len().checked_sub(2)?)?;
    let relation = match suffix {
        "EQ" => Op::Equal,
        "NE" => Op::NotEqual,
        "LT" => Op::Less,
        "LE" => Op::LessOrEqual,
        "GT" => Op::Greater,
        "GE" => Op::GreaterOrEqual,
        _ => return None,
    };
    let effect = match stem {
        "IF" => Effect::Block(BlockStep::If),
        "AND" => Effect::Block(BlockStep::Join(Op::And)),
        "OR" => Effect::Block(BlockStep::Join(Op::Or)),
        "DOW" => Effect::Block(BlockStep::While),
        "DOU" => Effect::Block(BlockStep::Until),
        "WHEN" | "WH" => Effect::Block(BlockStep::When(None)),
        "CAS" => Effect::Block(BlockStep::Case),
        "CAB" => Effect::Branch,
        _ => return None,
    };
    Some(Opcode { effect, operands: Operands::Fixed, relation: Some(relation) })
}

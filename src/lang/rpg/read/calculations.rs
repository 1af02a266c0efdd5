//! Brings a calculation in any form to one shape: an operation code, two factors and a result.

use std::ops::Range;

use super::{Dialect, Reader};
use crate::domain::Name;
use crate::lang::columns::Columns;
use crate::lang::form::{Op, Term};
use crate::lang::rpg::Outcome;
use crate::lang::rpg::build::Operation;
use crate::lang::rpg::syntax::expression::{Grammar, operands, push_terms};
use crate::lang::rpg::syntax::opcode::{Effect, Opcode, Operands};
use crate::lang::rpg::syntax::words::{find_outside, upper};

/// Where factor 1, factor 2 and the result are among the reader's terms.
type Factors = [Range<usize>; 3];

/// The columns of a C specification.
struct Layout {
    indicators: &'static [usize],
    opcode: (usize, usize),
    factors: [(usize, usize); 3],
    /// The first of the three resulting indicators.
    resulting: usize,
}

const RPG3: Layout =
    Layout { indicators: &[9, 12, 15], opcode: (28, 32), factors: [(18, 27), (33, 42), (43, 48)], resulting: 54 };
const RPG4: Layout =
    Layout { indicators: &[9], opcode: (26, 35), factors: [(12, 25), (36, 49), (50, 63)], resulting: 71 };

impl<'a> Reader<'a> {
    pub(super) fn calculation_line(&mut self, columns: Columns<'a>) -> Outcome {
        let layout = if self.dialect == Dialect::Rpg3 { &RPG3 } else { &RPG4 };
        self.begin_single_line();
        self.conditioning(columns, layout)?;
        let factors = layout.factors.map(|(first, last)| columns.entry(first, last));
        let Some(opcode) = opcode(columns, layout)? else {
            // Indicators alone, which the next line's AN or OR adds to.
            return if factors == [""; 3] { Ok(()) } else { Err("a calculation has no operation code".into()) };
        };
        let sets_last_record = (0..3).any(|index| {
            columns.entry(layout.resulting + 2 * index, layout.resulting + 2 * index + 1).eq_ignore_ascii_case("LR")
        });
        let opcode = if opcode.effect == Effect::SetOn && !sets_last_record {
            Opcode { effect: Effect::Nothing, ..opcode }
        } else {
            opcode
        };
        if self.dialect == Dialect::Rpg4 && matches!(opcode.operands, Operands::Extended(_) | Operands::Assignment) {
            return self.begin_specification(columns, columns.raw(36, 80));
        }
        // The result's length, and then its decimal positions, lie between it and the indicators.
        let decimals = layout.resulting - 2;
        if let Ok(length) = columns.entry(layout.factors[2].1 + 1, decimals - 1).parse() {
            self.member.result_field(factors[2], length);
            if columns.entry(decimals, layout.resulting - 1).trim_end_matches(['H', 'P', 'N']).is_empty() {
                self.member.character_field(factors[2], Some(length));
            }
        }
        self.operate(opcode, |terms| {
            let [first, second, result] = factors.map(|text| push(text, Grammar::Expression, terms));
            Ok([first?, second?, result?])
        })
    }

    /// A C specification with an extended factor 2, once all its lines are joined.
    pub(super) fn extended_calculation(&mut self, columns: Columns, text: &str) -> Outcome {
        opcode(columns, &RPG4)?.map_or(Ok(()), |opcode| self.written_operation(opcode, text))
    }

    /// An operation whose operands are written out, and not set in columns.
    pub(super) fn written_operation(&mut self, opcode: Opcode, text: &str) -> Outcome {
        self.operate(opcode, |terms| match opcode.operands {
            Operands::Assignment => assignment(text, terms),
            Operands::Extended(grammar) => Ok([0..0, push(text, grammar, terms)?, 0..0]),
            form => {
                push_terms(text, Grammar::Operands, terms)?;
                place(form, terms).ok_or_else(|| "an operation has too many operands".into())
            }
        })
    }

    fn operate(&mut self, opcode: Opcode, cut: impl FnOnce(&mut Vec<Term>) -> Outcome<Factors>) -> Outcome {
        self.terms.clear();
        let factors = cut(&mut self.terms);
        let [factor1, factor2, result] = factors.clone().unwrap_or_default().map(|range| &self.terms[range]);
        let operation = Operation { opcode, condition: &self.condition, factor1, factor2, result };
        // A block opens or closes even if its operands are unreadable, or every later END would be wrong.
        let matters = factors.is_ok() || matches!(opcode.effect, Effect::Block(_) | Effect::List(_));
        let outcome = if matters { self.member.operation(&operation) } else { Ok(()) };
        self.condition.clear();
        factors.and(outcome)
    }

    /// Reads the control level and the conditioning indicators.
    fn conditioning(&mut self, columns: Columns, layout: &Layout) -> Outcome {
        let level = upper(columns.entry(7, 8));
        let mut joint = if &*level == "OR" { Op::Or } else { Op::And };
        match level.as_bytes() {
            b"AN" | b"OR" => {}
            b"" | b"SR" | b"L0" => self.condition.clear(),
            [b'L', b'1'..=b'9' | b'R'] => self.condition = vec![indicator(&level)],
            _ => return Err(format!("unknown control level {}", &*level)),
        }
        for &column in layout.indicators {
            let (not, name) = (columns.at(column), columns.entry(column + 1, column + 2));
            match (not, name.len()) {
                (' ', 0) => continue,
                (' ' | 'N', 2) => {}
                _ => return Err("a conditioning indicator is malformed".into()),
            }
            if !self.condition.is_empty() {
                self.condition.push(Term::Op(joint));
            }
            self.condition.extend((not == 'N').then_some(Term::Op(Op::Not)));
            self.condition.push(indicator(name));
            joint = Op::And;
        }
        Ok(())
    }
}

fn indicator(name: &str) -> Term {
    Term::Special(Name::new(&["*IN", name].concat()))
}

fn opcode(columns: Columns, layout: &Layout) -> Outcome<Option<Opcode>> {
    let entry = columns.entry(layout.opcode.0, layout.opcode.1);
    if entry.is_empty() {
        return Ok(None);
    }
    // An extender may follow it, or a message number as in RPG II's KEY01.
    let word = entry.split('(').next().unwrap_or(entry).trim_end_matches(|c: char| c == ' ' || c.is_ascii_digit());
    Opcode::named(word).map(Some).ok_or_else(|| format!("unknown operation code {}", entry.to_uppercase()))
}

fn push(text: &str, grammar: Grammar, terms: &mut Vec<Term>) -> Outcome<Range<usize>> {
    let start = terms.len();
    push_terms(text, grammar, terms)?;
    Ok(start..terms.len())
}

/// For `x += y`, factor 2 is `x + y`.
fn assignment(text: &str, terms: &mut Vec<Term>) -> Outcome<Factors> {
    let equals = find_outside(text, b'=').ok_or("an assignment has no =")?;
    let target = text[..equals].trim_end_matches(['+', '-', '*', '/']);
    let operator = &text[target.len()..equals];
    let result = push(target, Grammar::Expression, terms)?;
    terms.push(Term::Op(if operator == "+" { Op::Plus } else { Op::Arithmetic }));
    let value = push(&text[equals + 1..], Grammar::Expression, terms)?;
    if value.is_empty() {
        return Err("an operand is missing".into());
    }
    Ok([0..0, if operator.is_empty() { value } else { result.start..value.end }, result])
}

/// Puts free-form operands where fixed form has them.
fn place(form: Operands, terms: &[Term]) -> Option<Factors> {
    let first = match form {
        Operands::From(first) => first,
        Operands::UpTo(last) => (last + 1).checked_sub(operands(terms).count())?,
        _ => return None,
    };
    let (mut factors, mut start) = (Factors::default(), 0);
    for (index, operand) in operands(terms).enumerate() {
        *factors.get_mut(first + index)? = start..start + operand.len();
        start += operand.len() + 1;
    }
    Some(factors)
}

//! Source in, and a short text out that says what was read from it.

mod members;
mod statements;

use crate::lang::form::{Action, Operand, Query, ResultColumn, Statement, Term, Value};
use crate::lang::spelling::spell;

fn joined<T>(items: impl IntoIterator<Item = T>, separator: &str, show: impl FnMut(T) -> String) -> String {
    items.into_iter().map(show).collect::<Vec<_>>().join(separator)
}

fn show_body(body: &[Statement]) -> String {
    joined(body, "; ", |statement| match &statement.action {
        Action::Sql(query) => show_query(query),
        Action::If(terms) => format!("if {}", show_terms(terms)),
        Action::ElseIf(terms) => format!("elseif {}", show_terms(terms)),
        Action::Loop(terms) => format!("loop({})", show_terms(terms)),
        Action::Return(terms) => format!("return({})", show_terms(terms)),
        Action::Assign(name, terms, _) => format!("{name} := {}", show_terms(terms)),
        Action::Variable(variable) => format!("var {}", variable.name),
        Action::DynamicSql(terms, name) => format!("sql {name:?} {}", show_terms(terms)),
        Action::DynamicCommand(terms, _) => format!("command {}", show_terms(terms)),
        Action::Include(include) => format!("include {:?} {}", include.file, include.member),
        Action::Refer(refer) => {
            let from = joined(&refer.from, "", |(_, table)| format!("{} {} ", show_terms(table), refer.label.unwrap()));
            format!("{from}{:?} {:?} {}", refer.kind, refer.class, show_terms(&refer.target))
        }
        other => format!("{other:?}"),
    })
}

fn show_query(query: &Query) -> String {
    let tables = query.tables.iter().filter_map(|used| Some(format!("{:?} {}", used.access, used.table?)));
    let sets = query.sets.iter().map(|set| format!("{:?}={}", set.columns, show_row(&set.values)));
    let into = (!query.into.is_empty()).then(|| format!("{:?}={}", query.into, show_row(&query.results)));
    let calls = query.calls.iter().filter(|call| !call.function).map(|call| format!("call {}", call.routine));
    let only_functions = query.tables.is_empty() && query.into.is_empty();
    let functions = query.calls.iter().filter(|call| call.function && only_functions);
    let calls = calls.chain(functions.map(|call| format!("function {}", call.routine)));
    let cursor = query.cursor.map(|cursor| format!("{cursor:?}"));
    joined(tables.chain(sets).chain(into).chain(calls).chain(cursor), ", ", |part| part)
}

/// A value that is not plain is in braces.
fn show_row(row: &[ResultColumn]) -> String {
    joined(row, "|", |column| match column {
        ResultColumn::One(Value { operands, plain: true, .. }, _) => show_operand(&operands[0]),
        ResultColumn::One(Value { operands, .. }, _) => format!("{{{}}}", joined(operands, " ", show_operand)),
        ResultColumn::All(..) => "*".into(),
    })
}

fn show_operand(operand: &Operand) -> String {
    match *operand {
        Operand::Column(column) => column.qualifier.map_or(column.name, |table| table.dot(column.name)).to_string(),
        Operand::Host(name) => format!(":{name}"),
        Operand::Text(text) => format!("'{text}'"),
        Operand::Number(number) => number.to_string(),
        Operand::Special(name) => format!("<{name}>"),
    }
}

fn show_terms(terms: &[Term]) -> String {
    joined(terms, " ", spell)
}

//! What a declaration says about one variable: its shape, first value and data area.

use rustc_hash::FxHashMap;

use super::attributes::Attributes;
use super::files::prefix;
use super::operations::{Operation, name_in};
use super::{Declaration, Declared, Member};
use crate::domain::Name;
use crate::lang::form::{Action, Expr, RoutineKind, Shape, Statement, Term, Variable};
use crate::lang::rpg::Outcome;
use crate::lang::rpg::syntax::expression::expression;
use crate::lang::rpg::syntax::words::{arguments, first_argument, is_name, unquoted_name, upper};

/// The index of each global's statement and, for a subfield, its place there.
pub type Globals = FxHashMap<Name, (usize, Option<usize>)>;

fn variable(declaration: &Declaration, attributes: &Attributes) -> Outcome<Variable> {
    let is_structure = declaration.kind == Declared::Structure;
    let shape = shape(declaration, attributes)?;
    let has_option =
        |option: &str| arguments(attributes.data_area.unwrap_or_default()).any(|word| &*upper(word) == option);
    let automatic = declaration.option == 'U' || has_option("*AUTO");
    let data_area = attributes.data_area.or(automatic.then_some(""));
    Ok(Variable {
        redefines: None,
        name: declaration.name(),
        subfields: Vec::new(),
        qualified: attributes.qualified || matches!(shape, Some(Shape::Like(_) | Shape::Record(_))),
        shape,
        based: attributes.based,
        status: attributes.status || declaration.option == 'S',
        shared: attributes.shared,
        initial: match *expression(attributes.initial.unwrap_or_default())? {
            [] => None,
            [term] => Some(term),
            // Worked out by the compiler, as `%SIZE(X)` is; only the function can be kept.
            [first, ..] => Some(first).filter(|first| matches!(first, Term::Builtin(_))),
        },
        data_area: data_area.map(|values| data_area_name(declaration, values, has_option("*VAR"))).transpose()?,
        automatic,
        length: attributes.length(declaration).filter(|_| is_structure),
        data: None,
    })
}

fn shape(declaration: &Declaration, attributes: &Attributes) -> Outcome<Option<Shape>> {
    if let Some(like) = attributes.like_structure {
        return Ok(Some(Shape::Like(name_in(&expression(like)?)?)));
    }
    if let Some(record) = attributes.like_record {
        return Ok(Some(Shape::Record(name_in(&expression(first_argument(record))?)?)));
    }
    let is_external = declaration.external && declaration.kind == Declared::Structure;
    let Some(values) = attributes.external.or(is_external.then_some("")) else { return Ok(None) };
    Ok(Some(Shape::External {
        file: match first_argument(values) {
            "" => Expr::text(declaration.name().as_str()),
            file => object_name(file, declaration.free)?,
        },
        format: arguments(values).nth(1).filter(|format| !format.starts_with('*')).map(unquoted_name),
        prefix: attributes.prefix.map(prefix),
        alias: attributes.alias,
    }))
}

fn data_area_name(declaration: &Declaration, values: &str, is_variable: bool) -> Outcome<Expr> {
    match arguments(values).find(|word| !matches!(&*upper(word), "*AUTO" | "*USRCTL" | "*VAR")) {
        Some(word) if word.starts_with('*') => Ok(Expr::text(&upper(word))),
        Some(word) => object_name(word, declaration.free || is_variable),
        None if declaration.name().is_empty() => Ok(Expr::text("*LDA")),
        None => Ok(Expr::text(declaration.name().as_str())),
    }
}

/// Without quotes it is the object itself in fixed form, and a constant or variable in free form.
fn object_name(word: &str, free: bool) -> Outcome<Expr> {
    if !free && is_name(word) { Ok(Expr::text(Name::new(word).as_str())) } else { expression(word) }
}

impl Member {
    /// With a place for its data, if it is a compile-time array.
    pub(super) fn variable(&mut self, declaration: &Declaration, attributes: &Attributes) -> Outcome<Variable> {
        let mut variable = variable(declaration, attributes)?;
        // A first value is one term, which has no room for the procedure that it points to.
        if let Some(Term::Builtin(function)) = variable.initial
            && function == "%PADDR"
        {
            self.emit(Action::Constant(function, expression(attributes.initial.unwrap_or_default())?));
        }
        if attributes.compile_time {
            let width = attributes.length(declaration).filter(|_| matches!(attributes.letter(declaration), ' ' | 'A'));
            variable.data = self.array(variable.name, width, attributes.per_record.unwrap_or("1").parse().ok());
        }
        if let Some(other) = attributes.alternates {
            self.alternate_with(Name::new(other));
        }
        Ok(variable)
    }

    /// A calculation gives its result field a length.
    pub fn result_field(&mut self, name: &str, width: u32) {
        self.widths.insert((Name::default(), Name::new(name)), width);
    }

    /// A local is always kept, since it hides a global or a field of the same name.
    pub(super) fn is_worth_keeping(&self, variable: &Variable) -> bool {
        let Variable { shape, subfields, initial, data_area, length, data, .. } = variable;
        let says_something = shape.is_some() || initial.is_some() || data_area.is_some() || length.is_some();
        let is_open_to_others = variable.shared || variable.based;
        says_something || is_open_to_others || data.is_some() || !subfields.is_empty() || self.in_procedure()
    }

    /// `*DTAARA DEFINE`. `*LIKE DEFINE` gives only a type, which nothing needs.
    pub(super) fn define(&mut self, operation: &Operation) -> Outcome {
        match name_in(operation.factor1)?.as_str() {
            "*DTAARA" | "*NAMVAR" => {}
            "*LIKE" => return Ok(()),
            other => return Err(format!("unknown kind of definition {other}")),
        }
        let name = name_in(operation.result)?;
        let area = match operation.factor2 {
            [] => Expr::text(name.as_str()),
            [Term::Name(area) | Term::Special(area)] => Expr::text(area.as_str()),
            area => area.into(),
        };
        // If the variable is declared, the data area goes there, so that no name is declared twice.
        let globals = self.globals.get_or_insert_with(|| globals(&self.body));
        match globals.get(&name).map(|&(index, subfield)| (&mut self.body[index].action, subfield)) {
            Some((Action::Variable(variable), None)) => variable.data_area = Some(area),
            Some((Action::Variable(variable), Some(subfield))) => variable.subfields[subfield].data_area = Some(area),
            _ => self.emit(Action::Variable(Box::new(Variable { name, data_area: Some(area), ..Variable::default() }))),
        }
        Ok(())
    }
}

fn globals(body: &[Statement]) -> Globals {
    let mut globals = Globals::default();
    for (index, statement) in body.iter().enumerate() {
        match &statement.action {
            Action::Routine(_, RoutineKind::Procedure) => break,
            Action::Variable(variable) => {
                let subfields = variable.subfields.iter().enumerate().filter(|_| !variable.qualified);
                globals.extend(subfields.map(|(place, subfield)| (subfield.name, (index, Some(place)))));
                globals.insert(variable.name, (index, None));
            }
            _ => {}
        }
    }
    globals
}

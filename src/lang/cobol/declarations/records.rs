//! Turns each record's items into one variable, working out where its fields lie.

use crate::domain::{HOLE, Literal, Name};
use crate::lang::cobol::Parser;
use crate::lang::cobol::names::{CONDITION, Item, RENAMES};
use crate::lang::form::{Action, Position, Shape, Statement, Subfield, Term, Variable};

/// A CL command is never longer, and a longer record is not text to be run.
const LONGEST_TEMPLATE: u32 = 32_702;

impl Parser<'_> {
    pub(super) fn declare_records(&mut self, mut index: usize) {
        while let Some(item) = self.items.all.get(index) {
            if item.level != CONDITION {
                declare(&self.items.all, index, &mut self.body);
            }
            index = item.end;
        }
    }
}

fn declare(items: &[Item], index: usize, body: &mut Vec<Statement>) {
    let record = &items[index];
    let mut subfields = Vec::new();
    let length = place_fields(items, index, Some(1), None, &mut subfields);
    let renames = record.formats.iter().flat_map(|format| &format.renames);
    subfields.extend(renames.map(|(old, new)| Subfield {
        name: Name::new(new),
        renames: Some(Name::new(old)),
        ..Subfield::default()
    }));
    let is_group = !subfields.is_empty() || !record.formats.is_empty() || record.type_name.is_some();
    let mut variable = Variable {
        name: record.name,
        shape: record.type_name.map(Shape::Like),
        qualified: is_group && !record.name.is_empty(),
        based: record.redefines.is_some(),
        redefines: record.redefines,
        initial: initial(record).or_else(|| template(items, index)),
        subfields,
        length,
        ..Variable::default()
    };
    let mut span = record.span.union(items[record.end - 1].span);
    // A variable has one shape, so a record is declared again for each further format that it copies.
    for (count, format) in record.formats.iter().enumerate() {
        if count > 0 {
            let again = Variable { name: variable.name, qualified: variable.qualified, ..Variable::default() };
            body.push(Statement { span, action: Action::Variable(Box::new(std::mem::replace(&mut variable, again))) });
        }
        (variable.shape, span) = (Some(format.shape.clone()), format.span);
    }
    body.push(Statement { span, action: Action::Variable(Box::new(variable)) });
}

/// Lists the fields inside an item that starts at byte `start`, and returns the item's size.
/// Levels stop at 49, and so does the recursion.
fn place_fields(
    items: &[Item],
    index: usize,
    start: Option<u32>,
    group: Option<Name>,
    out: &mut Vec<Subfield>,
) -> Option<u32> {
    let item = &items[index];
    let mut used = if item.before_copy { None } else { Some(0_u32) };
    // Where the last field that redefines nothing starts.
    let mut last_offset = None;
    let mut is_elementary = true;
    for child in children(items, index) {
        let field = &items[child];
        let offset = match field.redefines {
            _ if field.level == RENAMES => None,
            Some(_) => last_offset,
            None => used,
        };
        let from = start.zip(offset).and_then(|(start, offset)| start.checked_add(offset));
        let slot = out.len();
        out.push(Subfield {
            name: field.name,
            overlays: field.redefines.or(group),
            initial: initial(field),
            ..Subfield::default()
        });
        let inner_group = if field.name.is_empty() { out[slot].overlays } else { Some(field.name) };
        let size = place_fields(items, child, from, inner_group, out);
        out[slot].position = from
            .zip(size)
            .and_then(|(from, size)| Some(Position { from, to: from.checked_add(size.checked_sub(1)?)? }));
        if field.name.is_empty() && out.len() == slot + 1 && out[slot].initial.is_none() {
            out.pop();
        }
        if field.redefines.is_none() {
            last_offset = used;
            // Fields that are copied in after this one are its siblings as likely as its children.
            used = used.zip(size).and_then(|(used, size)| used.checked_add(size)).filter(|_| !field.before_copy);
        }
        is_elementary = false;
    }
    let size = if is_elementary { item.size } else { used };
    size?.checked_mul(item.occurs.max(1))
}

fn children(items: &[Item], index: usize) -> impl Iterator<Item = usize> {
    let inside = move |child: usize| Some(child).filter(|&child| child < items[index].end);
    std::iter::successors(inside(index + 1), move |&child| inside(items[child].end))
        .filter(|&child| items[child].level != CONDITION)
}

fn initial(item: &Item) -> Option<Term> {
    item.values.first().map(|&(value, _)| value)
}

/// The value of a record that spells out a command in FILLERs, with a hole for each named field.
fn template(items: &[Item], index: usize) -> Option<Term> {
    let is_text = |child: usize| items[child].name.is_empty() && matches!(initial(&items[child]), Some(Term::Text(_)));
    if !children(items, index).next().is_some_and(is_text) {
        return None;
    }
    let mut text = String::new();
    for field in children(items, index).map(|child| &items[child]) {
        if field.redefines.is_some() || field.occurs > 0 || field.before_copy {
            return None;
        }
        let value = match initial(field) {
            Some(Term::Text(value)) if field.name.is_empty() => value.as_str(),
            Some(Term::Special(value)) if field.name.is_empty() && value == "*BLANKS" => "",
            _ => {
                text.push(HOLE);
                continue;
            }
        };
        let width = field.size.filter(|&size| size as usize + text.len() <= LONGEST_TEMPLATE as usize)?;
        text.extend(value.chars().chain(std::iter::repeat(' ')).take(width as usize));
    }
    Some(Term::Text(Literal::from(text.trim_end())))
}

//! A program's strings and CL parameters, any of which may name a program that gets run in a way that does not show.

use rustc_hash::FxHashSet;

use super::{Program, terms};
use crate::domain::{Doubt, Place, RefKind, Reference, Span};
use crate::lang::form::{Action, Definition, Term};
use crate::link::Linked;

impl Program<'_> {
    pub fn spelt(&self, definition: &Definition, out: &mut Linked) {
        let mut seen = FxHashSet::default();
        let mut add = |term: Term, place: Place| {
            let Term::Text(text) = term else { return };
            if text.len() > 1 && text.contains(char::is_alphabetic) && seen.insert(text) {
                let named = Reference::new(self.object.handle(), RefKind::Mention, None, place);
                out.references.push(Reference { label: Some(text), doubt: Some(Doubt::Spelt), ..named });
            }
        };
        for step in &self.steps {
            terms::expressions(step.action).flatten().for_each(|&term| add(term, step.place));
            match step.action {
                Action::Constant(_, value) | Action::DynamicCommand(value, _) => {
                    value.iter().for_each(|&term| add(term, step.place))
                }
                Action::Refer(refer) => {
                    refer.value.iter().flat_map(|value| value.iter()).for_each(|&term| add(term, step.place))
                }
                Action::Variable(variable) => {
                    let first = variable.subfields.iter().map(|own| own.initial).chain([variable.initial]);
                    first.flatten().for_each(|term| add(term, step.place));
                    for &(text, line) in variable.data.iter().flat_map(|data| &data.records) {
                        add(Term::Text(text), step.place.member.at(Span::line(line)));
                    }
                }
                _ => {}
            }
        }
        definition.parameters.iter().for_each(|&(span, text)| add(Term::Text(text), self.lookup.member.at(span)));
    }
}

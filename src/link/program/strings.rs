//! The strings that an expression can hold, as far as literals decide them. A part that they
//! do not decide is a [`HOLE`].

use rustc_hash::FxHashMap;

use super::gives::{Give, How};
use super::reaching::{Purpose, Reached};
use super::symbols::Slot;
use super::{Program, terms};
use crate::domain::{Class, HOLE, Handle, Literal, Name, Place, Qualified};
use crate::lang::form::{Op, Term};
use crate::link::expand::At;

/// A dispatcher may name hundreds of programs, but pieces that are joined multiply.
const CHOICE_LIMIT: usize = 512;
/// Wrappers of wrappers.
const CHAIN_LIMIT: usize = 6;
pub const JOINED_LIMIT: usize = 24;
pub const LENGTH_LIMIT: usize = 65_536;
pub const DEPTH_LIMIT: usize = 100;

/// By the step and variable of each give that has been followed.
pub type Cache = FxHashMap<(At, Slot), Vec<Built>>;

#[derive(Clone, Default)]
pub struct Built {
    pub text: String,
    /// The literals that it is made of.
    pub pieces: Vec<(Literal, Place)>,
    /// Two of its parts have several values each, so it may pair values that never meet.
    pub is_crossed: bool,
}

/// One call of a procedure, whose arguments are being followed alone.
pub struct Caller {
    entry: At,
    call: At,
    is_used: bool,
}

#[derive(Clone, Copy)]
pub struct Context {
    pub at: At,
    pub place: Place,
    /// False where the moment is not known, as for a file that is opened by name.
    pub follows_flow: bool,
    pub depth: usize,
}

impl Built {
    pub fn of(text: String, pieces: Vec<(Literal, Place)>) -> Built {
        Built { text, pieces, is_crossed: false }
    }

    pub fn hole() -> Vec<Built> {
        vec![Built::of(HOLE.into(), Vec::new())]
    }

    /// Where the literal that holds this name is written.
    pub fn place_of(&self, name: Name) -> Option<Place> {
        let is_word = |text: &str| text.split(|c| !crate::domain::is_name_char(c)).any(|word| Name::new(word) == name);
        self.pieces.iter().find(|(text, _)| is_word(text)).map(|(_, place)| *place)
    }
}

impl Program<'_> {
    pub fn strings(&self, expression: &[Term], at: At, follows_flow: bool) -> Vec<Built> {
        let place = self.steps.get(at).map(|step| step.place).unwrap_or_default();
        let mut built = self.joined(expression, Context { at, place, follows_flow, depth: 0 });
        built.retain(|one| !one.text.trim().is_empty());
        if built.is_empty() { Built::hole() } else { built }
    }

    /// In a procedure, each call is followed alone, so that its arguments stay together.
    pub fn strings_by_caller(&self, expression: &[Term], at: At) -> Vec<Built> {
        let mut all = Vec::new();
        self.each_caller(at, &mut || all.extend(self.strings(expression, at, true)));
        let mut seen = rustc_hash::FxHashSet::default();
        all.retain(|one| seen.insert(one.text.clone()));
        all
    }

    /// Runs `follow` once for each chain of calls that leads to a step.
    fn each_caller(&self, at: At, follow: &mut dyn FnMut()) {
        let entry = self.entry(at);
        let callers = self.scope(at).and_then(|_| self.flow().routines.get(&entry)).map(|routine| &routine.callers);
        let is_new =
            self.callers.borrow().iter().all(|known| known.entry != entry) && self.callers.borrow().len() < CHAIN_LIMIT;
        let Some(callers) = callers.filter(|callers| is_new && (1..=CHOICE_LIMIT).contains(&callers.len())) else {
            return follow();
        };
        let known = self.strings.take();
        for &call in callers {
            if self.budget.get() <= self.reserve {
                follow();
                break;
            }
            self.callers.borrow_mut().push(Caller { entry, call, is_used: false });
            self.each_caller(call, follow);
            self.strings.take();
            // If no argument plays a part, every call gives the same.
            if !self.callers.borrow_mut().pop().is_some_and(|caller| caller.is_used) {
                break;
            }
        }
        self.strings.replace(known);
    }

    /// The objects that it can name; `None` among them for one that is only known at run time.
    pub fn names(&self, expression: &[Term], at: At, follows_flow: bool) -> Vec<Option<Qualified>> {
        let mut names = Vec::new();
        for built in self.strings(expression, at, follows_flow) {
            let name =
                Some(Qualified::parse(&built.text)).filter(|found| !found.name.as_str().contains([HOLE, '&', ' ']));
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    pub fn targets(&self, class: Class, expression: &[Term], at: At) -> Vec<Option<Handle>> {
        self.found(class, self.names(expression, at, true))
    }

    pub fn targets_anywhere(&self, class: Class, expression: &[Term], at: At) -> Vec<Option<Handle>> {
        self.found(class, self.names(expression, at, false))
    }

    fn found(&self, class: Class, names: Vec<Option<Qualified>>) -> Vec<Option<Handle>> {
        names.into_iter().map(|name| Some(self.lookup.find(class, name?).handle)).collect()
    }

    pub fn joined(&self, expression: &[Term], context: Context) -> Vec<Built> {
        if context.depth > DEPTH_LIMIT {
            return Built::hole();
        }
        // Each string so far, with which value it took for each part that has several.
        let mut whole: Vec<(Built, Vec<usize>)> = vec![(Built::default(), Vec::new())];
        let mut choices: Vec<(&[Term], Vec<Built>)> = Vec::new();
        for (before, part) in terms::split(expression, &[Op::Plus, Op::PlusBlank]) {
            let join = |head: &Built, tail: &Built| {
                let head_text = if before == Some(Op::PlusBlank) {
                    format!("{} ", head.text.trim_end())
                } else {
                    head.text.clone()
                };
                let (pieces, is_crossed) =
                    ([&head.pieces[..], &tail.pieces].concat(), head.is_crossed || tail.is_crossed);
                Built { text: head_text + &tail.text, pieces, is_crossed }
            };
            // A part that comes again has the same value again.
            if let Some(earlier) = choices.iter().position(|(known, _)| *known == part) {
                whole.iter_mut().for_each(|(head, taken)| *head = join(head, &choices[earlier].1[taken[earlier]]));
            } else {
                let mut tails = self.operand(part, Context { depth: context.depth + 1, ..context });
                if whole.len() > 1 && tails.len() > 1 && whole.len() * tails.len() > JOINED_LIMIT {
                    tails = merged(tails);
                }
                let mut longer = Vec::new();
                for (head, taken) in &whole {
                    for (index, tail) in tails.iter().enumerate() {
                        let chosen = (tails.len() > 1).then_some(index);
                        longer.push((join(head, tail), taken.iter().copied().chain(chosen).collect()));
                    }
                }
                whole = longer;
                choices.extend((tails.len() > 1).then_some((part, tails)));
            }
            if whole.iter().any(|(one, _)| one.text.len() > LENGTH_LIMIT) {
                return Built::hole();
            }
        }
        let differ =
            |(_, values): &&(&[Term], Vec<Built>)| values.iter().filter(|one| !one.text.contains(HOLE)).count() > 1;
        let is_crossed = choices.iter().filter(differ).count() > 1;
        whole.into_iter().map(|(one, _)| Built { is_crossed: is_crossed || one.is_crossed, ..one }).collect()
    }

    fn operand(&self, part: &[Term], context: Context) -> Vec<Built> {
        match part {
            [term] => match self.constant(context.at, *term) {
                Term::Text(text) | Term::Number(text) => {
                    vec![Built::of(text.to_string(), vec![(text, context.place)])]
                }
                Term::Special(word) if word.as_str().starts_with("*BLANK") => vec![Built::default()],
                Term::Name(name) => self.held(self.slot(context.at, name), context),
                _ => Built::hole(),
            },
            [Term::Builtin(function), rest @ ..]
                if function.as_str().contains("TRIM") || *function == "%UPPER" || *function == "%CHAR" =>
            {
                let (Some(inner), []) = terms::parenthesised(rest) else { return Built::hole() };
                let cut = match function.as_str() {
                    "%TRIML" => str::trim_start,
                    "%TRIMR" => str::trim_end,
                    _ => str::trim,
                };
                let trim = |one: Built| Built { text: cut(&one.text).into(), ..one };
                self.joined(inner, context).into_iter().map(trim).collect()
            }
            [Term::Name(array), Term::Op(Op::Open), subscript, Term::Op(Op::Close)] => self
                .element(self.slot(context.at, *array), self.constant(context.at, *subscript))
                .map_or_else(Built::hole, |one| vec![one]),
            _ => match terms::parenthesised(part) {
                (Some(inner), []) => self.joined(inner, context),
                _ => Built::hole(),
            },
        }
    }

    pub fn held(&self, slot: Slot, context: Context) -> Vec<Built> {
        if let Some(built) = self.spelt_out(slot, context) {
            return built;
        }
        let gives = if context.follows_flow {
            let reached = self.reaching(slot, &[context.at], Purpose::Use);
            let exhausted = self.budget.get() == 0;
            // A record's first value already has a hole for each field that may change.
            let has_fields = self.group(slot).is_some_and(|group| !group.subfields.is_empty());
            let is_whole = |one: &Reached| one.is_whole || has_fields && matches!(one.give.how, How::Initial(_));
            reached.into_iter().filter(|one| one.is_sure && is_whole(one) && !exhausted).map(|one| one.give).collect()
        } else {
            self.gives_of(slot)
        };
        if gives.is_empty() {
            return Built::hole();
        }
        let mut all: Vec<Built> = gives.into_iter().flat_map(|give| self.given(slot, give, context.depth)).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        all.retain(|one| seen.insert(one.text.clone()));
        let is_name = |one: &Built| one.text.len() <= 21;
        if all.len() > if all.iter().all(is_name) { CHOICE_LIMIT } else { JOINED_LIMIT } { merged(all) } else { all }
    }

    fn given(&self, slot: Slot, give: Give, depth: usize) -> Vec<Built> {
        let context = Context { at: give.at, place: give.place, follows_flow: true, depth: depth + 1 };
        match give.how {
            _ if self.is_conditional(give.at) => return Built::hole(),
            How::Initial(term) => return self.joined(&[term], context),
            How::Cleared => return vec![Built::default()],
            How::Assigned(_) | How::Parameter(_) | How::Copied(_) if depth < DEPTH_LIMIT => {}
            _ => return Built::hole(),
        }
        if let Some(known) = self.strings.borrow().get(&(give.at, slot)) {
            return known.clone();
        }
        // A string that a loop adds to is taken as it stands after one turn.
        self.strings.borrow_mut().insert((give.at, slot), Vec::new());
        let built = match give.how {
            How::Assigned(value) => self.joined(value, context),
            How::Copied(other) => self.held(other, context),
            _ => {
                let (mut arguments, mut from_outside) = self.arguments_for(slot, give);
                if let Some(caller) = self.callers.borrow_mut().iter_mut().find(|caller| caller.entry == give.at) {
                    arguments.retain(|(at, _)| *at == caller.call);
                    from_outside |= arguments.is_empty();
                    caller.is_used = true;
                }
                let each = |(at, argument): (At, &[Term])| {
                    self.joined(argument, Context { at, place: self.steps[at].place, ..context })
                };
                arguments.into_iter().flat_map(each).chain(Built::hole().into_iter().filter(|_| from_outside)).collect()
            }
        };
        self.strings.borrow_mut().insert((give.at, slot), built.clone());
        built
    }
}

/// One string for many: what they all start with, and then a hole.
fn merged(all: Vec<Built>) -> Vec<Built> {
    let Some(mut first) = all.first().cloned() else { return all };
    for other in &all {
        let shared = first.text.chars().zip(other.text.chars()).take_while(|(a, b)| a == b);
        first.text.truncate(shared.map(|(c, _)| c.len_utf8()).sum());
    }
    first.text.push(HOLE);
    vec![first]
}

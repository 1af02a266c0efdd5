//! Links anything that runs, in whichever language it was written.
//!
//! `symbols` and `files` read the declarations. `flow`, `gives` and `reaching` tell where a variable gets its
//! value, which `strings` and `sources` follow back. The rest turn statements into references
//! and field uses.

mod calls;
mod channels;
mod crossed;
mod dynamic;
mod field_uses;
mod files;
mod fitting;
mod flow;
mod gives;
mod overlays;
mod overrides;
mod reaching;
mod references;
mod refers;
mod rows;
mod settings;
mod shared_routines;
mod sources;
mod spelt;
mod sql;
mod strings;
mod supplied;
mod symbols;
mod templates;
mod temporary;
pub mod terms;
mod unread;
mod walk;

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::FxHashMap;

use super::Linked;
use super::expand::{self, At, Step};
use super::lookup::Lookup;
use crate::domain::{Doubt, Handle, Language, Name, Object, ObjectKind, Place, RefKind, Reference};
use crate::lang::form::{Action, Definition};

struct Program<'a> {
    lookup: &'a Lookup<'a>,
    object: &'a Object,
    steps: Vec<Step<'a>>,
    /// Its own, and those of its copy members.
    definitions: Vec<&'a Definition>,
    /// A copy member is missing, so a name may be declared where we cannot see.
    has_gaps: bool,
    symbols: symbols::Symbols<'a>,
    files: files::Files<'a>,
    channels: channels::Channels<'a>,
    /// Most programs never need these.
    flow: OnceCell<flow::Flow>,
    gives: OnceCell<gives::Gives<'a>>,
    copies: OnceCell<temporary::Copies>,
    strings: RefCell<strings::Cache>,
    /// From the innermost procedure out.
    callers: RefCell<Vec<strings::Caller>>,
    /// How many more steps may be visited, so that no member takes long however it is written.
    budget: Cell<usize>,
    /// The part of the budget that following values back must leave for deciding what is set at all.
    reserve: usize,
    /// What reaches each variable where it is used.
    uses: RefCell<FxHashMap<(symbols::Slot, At), Vec<reaching::Reached<'a>>>>,
}

/// For each of the program's steps. Past it, where a value comes from is no longer sure.
const BUDGET: usize = 400;
const RESERVE: usize = 340;

pub fn link<'a>(lookup: &'a Lookup<'a>, object: &'a Object, definition: &'a Definition, out: &mut Linked) {
    let mut expanded = expand::expand(lookup, object.handle(), &definition.body);
    if object.kind == ObjectKind::CopyMember {
        // Its statements belong to the programs that include it.
        expanded.references.retain(|found| found.kind == RefKind::Include && found.place.member == lookup.member);
        out.references.extend(expanded.references);
        return;
    }
    let first = out.references.len();
    out.references.extend(expanded.references);
    let (symbols, files, channels, flow, gives, copies, strings, uses) = Default::default();
    let (steps, has_gaps) = (expanded.steps, expanded.has_gaps);
    let (budget, reserve) = (Cell::new(BUDGET * (steps.len() + 2000)), RESERVE * (steps.len() + 2000));
    let copied = expanded.copied.iter().flat_map(|&member| &lookup.unit(member).parsed.definitions);
    let mut program = Program {
        lookup,
        object,
        steps,
        definitions: [definition].into_iter().chain(copied).collect(),
        has_gaps,
        symbols,
        files,
        channels,
        flow,
        gives,
        copies,
        strings,
        callers: RefCell::default(),
        budget,
        reserve,
        uses,
    };
    program.declare_symbols();
    program.declare_files();
    program.shape_groups();
    program.open_channels();

    program.references(definition, out);
    program.not_understood(&expanded.copied, out);
    program.spelt(definition, out);
    program.settings(out);
    program.field_uses(definition, out);
    if lookup.language() == Some(Language::Listing) {
        out.references[first..].iter_mut().for_each(|reference| reference.listed = true);
    }
}

impl Program<'_> {
    fn reference(&self, kind: RefKind, to: Option<Handle>, at: At, place: Place) -> Reference {
        let step = self.steps.get(at);
        Reference {
            routine: step.and_then(|step| self.routine_name(step.routine?)),
            doubt: step.is_some_and(|step| step.conditional).then_some(Doubt::Conditional),
            ..Reference::new(self.object.handle(), kind, to, place)
        }
    }

    fn routine_name(&self, entry: u32) -> Option<Name> {
        match self.steps[entry as usize].action {
            Action::Routine(name, _) => Some(*name),
            _ => None,
        }
    }

    /// Where the program starts and the cycle turns: one past the last step.
    fn start(&self) -> At {
        self.steps.len()
    }

    fn is_rpg(&self) -> bool {
        matches!(self.lookup.language(), Some(Language::Rpg3 | Language::Rpg4))
    }

    fn is_conditional(&self, at: At) -> bool {
        self.steps.get(at).is_some_and(|step| step.conditional)
    }

    fn scope(&self, at: At) -> Option<u32> {
        self.steps.get(at)?.scope
    }
}

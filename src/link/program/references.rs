//! Turns a program's statements into references.

use super::calls::{Called, Callee};
use super::dynamic::Site;
use super::strings::Built;
use super::{Program, terms};
use crate::domain::{Class, Doubt, HOLE, Name, ObjectKind, Qualified, RefKind, Reference, Standing};
use crate::lang::form::{Action, Definition, IoKind, OutputMode, Shape, Term};
use crate::link::Linked;
use crate::link::expand::At;

impl Program<'_> {
    pub fn references(&self, definition: &Definition, out: &mut Linked) {
        let runs = self.strings_run(&mut out.references);
        let own = self.steps.iter().enumerate().map(|(at, step)| Site { at, action: step.action, string: None });
        let in_strings = runs
            .iter()
            .flat_map(|run| run.actions.iter().map(|action| Site { at: run.at, action, string: Some(&run.string) }));
        let sites: Vec<Site> = own.chain(in_strings).collect();
        let own_first = out.references.len();
        self.note_copies(&sites, &mut out.references);
        let overrides = self.overrides(&sites, &mut out.references);
        for &site in &sites {
            let first = out.references.len();
            self.site(site, out);
            for reference in &mut out.references[first..] {
                self.apply(&overrides, &[site.at], reference);
            }
        }
        self.row_operations(&overrides, out);
        self.mark_lasting(&overrides, &mut out.references[own_first..]);
        for query in
            definition.layout.iter().flat_map(|layout| &layout.formats).filter_map(|format| format.query.as_ref())
        {
            self.view(query, out);
        }
    }

    fn site(&self, site: Site, out: &mut Linked) {
        let (at, place) = (site.at, self.steps[site.at].place);
        let calls = self.calls_at(at, site.action);
        for call in &calls {
            for callee in self.callees(at, call.callee) {
                let to = callee.map(|(handle, _)| handle);
                let mut via: Vec<Name> = call.written.into_iter().chain(callee.map(|(_, name)| name)).collect();
                via.dedup();
                via.retain(|&name| to.is_none_or(|to| to.name != name));
                if to.is_none_or(|to| to.id != self.object.id || call.written.is_none()) {
                    let place = self.place(site, callee.map(|(_, name)| name), None);
                    out.references.push(Reference { via, ..self.reference(RefKind::Call, to, at, place) });
                }
            }
        }
        let mut each = |kind, class, target: &[_], via: Option<Name>| {
            for to in self.targets_anywhere(class, target, at) {
                let via =
                    via.into_iter().filter(|&name| !name.is_empty() && to.is_none_or(|to| to.name != name)).collect();
                out.references.push(Reference { via, ..self.reference(kind, to, at, place) });
            }
        };
        match site.action {
            Action::DataArea(kind, name) => self
                .data_areas(at, *name)
                .into_iter()
                .for_each(|(_, area)| each(*kind, Class::DataArea, area, Some(*name))),
            Action::Variable(variable) => {
                if let Some(Shape::External { file, .. }) =
                    variable.shape.as_ref().filter(|_| self.object.kind != ObjectKind::SqlTrigger)
                {
                    each(RefKind::Describe, Class::File, file, None);
                }
                for area in variable.data_area.iter().filter(|_| variable.automatic) {
                    [RefKind::Read, RefKind::Update]
                        .into_iter()
                        .for_each(|kind| each(kind, Class::DataArea, area, Some(variable.name)));
                }
            }
            Action::Refer(refer) => self.refer(site, refer, out),
            Action::Sql(query) => self.sql(site, query, out),
            Action::Io(io) => self.unknown_format(at, io.target, io.operation, out),
            Action::Output(output) if output.mode == OutputMode::Delete => {
                self.unknown_format(at, output.target, IoKind::Delete, out)
            }
            Action::Output(output) => self.unknown_format(at, output.target, IoKind::Write, out),
            _ => {}
        }
        for call in &calls {
            self.data_queue(at, call, out);
            self.record_file(at, call, out);
        }
        self.pointers(site, out);
    }

    /// A procedure whose address is taken may be run by whatever gets the address.
    fn pointers(&self, Site { at, action, .. }: Site, out: &mut Linked) {
        let constant = if let Action::Constant(_, value) = action { Some(&value[..]) } else { None };
        for taken in terms::expressions(action).chain(constant).flat_map(|terms| terms.windows(3)) {
            let [Term::Builtin(function), _, procedure] = *taken else { continue };
            let named = [procedure];
            let callee = match procedure {
                _ if function != "%PADDR" => None,
                Term::Name(name) => self.prototyped(at, name, &[], false).first().map(|call| call.callee),
                _ => Some(Callee::External(Class::Procedure, &named)),
            };
            for (to, _) in callee.into_iter().flat_map(|callee| self.callees(at, callee)).flatten() {
                let named = self.reference(RefKind::Mention, Some(to), at, self.steps[at].place);
                let is_other = to.id != self.object.id && to.standing != Standing::Missing;
                out.references.extend(is_other.then_some(Reference { doubt: Some(Doubt::Registered), ..named }));
            }
        }
    }

    /// `_Ropen('LIBRARY/FILE(MEMBER)' : mode)`. What is then done with its handle is not followed.
    fn record_file(&self, at: At, call: &Called, out: &mut Linked) {
        let (Callee::External(Class::Procedure, _) | Callee::Undeclared(_)) = call.callee else { return };
        let name = self.callee_name(at, call.callee).map(Name::as_str);
        let (Some("_ROPEN"), [file, mode, ..]) = (name, &call.arguments[..]) else { return };
        let only_reads = |mode: &Built| mode.text.split(',').next().is_some_and(|mode| mode.trim() == "rr");
        let (writable, place) = (!self.strings(mode, at, true).iter().all(only_reads), self.steps[at].place);
        for path in self.strings(file, at, true) {
            let named = Qualified::parse(path.text.split('(').next().unwrap_or_default());
            out.references.push(if named.name.as_str().contains(HOLE) {
                let kind = if writable { RefKind::Unknown } else { RefKind::Read };
                let label = Some("_Ropen of a file that is only known at run time".into());
                Reference { label, ..self.reference(kind, None, at, place) }
            } else {
                let to = Some(self.lookup.find(Class::File, named).handle);
                Reference { writable, doubt: Some(Doubt::Opened), ..self.reference(RefKind::Mention, to, at, place) }
            });
        }
    }

    fn data_queue(&self, at: At, call: &Called, out: &mut Linked) {
        let Callee::External(Class::Program, _) = call.callee else { return };
        let kind = match self.callee_name(at, call.callee).map(Name::as_str) {
            Some("QSNDDTAQ") => RefKind::Send,
            Some("QRCVDTAQ") => RefKind::Receive,
            _ => return,
        };
        let Some(queue) = call.arguments.first() else { return };
        for to in self.targets_anywhere(Class::DataQueue, queue, at).into_iter().flatten() {
            out.references.push(self.reference(kind, Some(to), at, self.steps[at].place));
        }
    }
}

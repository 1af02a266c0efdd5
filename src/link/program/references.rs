//! Turns a program's statements into references.

use super::Program;
use super::dynamic::Site;
use super::overrides::Overrides;
use super::settings::setting;
use crate::domain::{
    Class, Column, Doubt, Handle, Literal, Means, MemberId, Name, ObjectKind, Origin, Place, RefKind, Reference,
    Setting, Source, Span, Standing,
};
use crate::lang::form::{Action, Definition, Device, IoKind, OutputMode, Refer, Shape};
use crate::link::Linked;
use crate::link::expand::At;

/// More than this many lines that were not understood say no more about one program.
const PROBLEM_LIMIT: usize = 20;

impl Program<'_> {
    pub fn references(&self, definition: &Definition, out: &mut Linked) {
        let runs = self.strings_run(&mut out.references);
        let own = self.steps.iter().enumerate().map(|(at, step)| Site { at, action: step.action, string: None });
        let in_strings = runs
            .iter()
            .flat_map(|run| run.actions.iter().map(|action| Site { at: run.at, action, string: Some(&run.string) }));
        let sites: Vec<Site> = own.chain(in_strings).collect();
        let overrides = self.overrides(&sites, &mut out.references);
        for &site in &sites {
            let first = out.references.len();
            self.site(site, out);
            for reference in &mut out.references[first..] {
                self.apply(&overrides, site.at, reference);
            }
        }
        self.row_operations(&overrides, out);
        for query in
            definition.layout.iter().flat_map(|layout| &layout.formats).filter_map(|format| format.query.as_ref())
        {
            self.view(query, out);
        }
    }

    fn apply(&self, overrides: &Overrides, at: At, reference: &mut Reference) {
        reference.redirects = match (reference.kind, reference.to) {
            (RefKind::Call, Some(callee)) if !callee.is_system() => self.redirects(overrides, at, None),
            (kind, Some(file)) if kind.touches_rows() && file.class == Class::File => {
                self.redirects(overrides, at, Some(file.name))
            }
            _ => return,
        };
    }

    fn site(&self, site: Site, out: &mut Linked) {
        let (at, place) = (site.at, self.steps[site.at].place);
        for call in self.calls_at(at, site.action) {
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
        self.data_queues(site, out);
    }

    fn refer(&self, site: Site, refer: &Refer, out: &mut Linked) {
        let own = || vec![Some(self.object.handle())];
        let owners = refer.from.as_ref().map_or_else(own, |(class, name)| self.targets(*class, name, site.at));
        let copied = refer.copies.as_ref().map(|file| self.names(file, site.at, true));
        let menu_label = refer
            .option
            .filter(|_| refer.label.is_none() || refer.kind == RefKind::Submit)
            .and_then(|option| self.menu_label(option));
        for wanted in self.names(&refer.target, site.at, true) {
            let mut to = wanted.map(|wanted| self.lookup.find(refer.class, wanted).handle);
            let sources = copied.iter().flatten().flatten().map(|&file| self.lookup.find(Class::File, file).handle);
            // A copy to the same name in another library is not a copy onto itself.
            if let Some(same) = to.filter(|to| sources.clone().any(|source| source == *to)) {
                to = Some(Handle::unresolved(Class::File, same.name, Standing::Ambiguous));
            }
            let place = self.place(site, to.map(|to| to.name), None);
            for &from in owners.iter().flatten() {
                out.references.push(Reference {
                    from,
                    option: refer.option,
                    label: menu_label.map(|(text, _)| text).or(refer.label),
                    label_place: menu_label.map(|(_, place)| place),
                    writable: refer.kind.is_write() || refer.kind == RefKind::Mention,
                    ignores_overrides: refer.kind == RefKind::Delete && refer.copies.is_none(),
                    ..self.reference(refer.kind, to, site.at, place)
                });
            }
            if let Some(to) =
                to.filter(|to| to.class == Class::File && matches!(refer.kind, RefKind::Insert | RefKind::Update))
            {
                self.copied_fields(site.at, place, to, wanted, copied.iter().flatten().flatten().next().copied(), out);
            }
        }
    }

    /// A command that fills a file sets the fields that its source has too, or any if that is not known.
    fn copied_fields(
        &self,
        at: At,
        place: Place,
        to: Handle,
        wanted: Option<crate::domain::Qualified>,
        from: Option<crate::domain::Qualified>,
        out: &mut Linked,
    ) {
        let described = |name| {
            Some(self.lookup.find(Class::File, name?))
                .and_then(|found| Some((found.handle, self.lookup.record(found)?)))
        };
        let mut set =
            |field, setting| out.field_uses.push((self.object.handle(), to, self.set(field, at, place, setting)));
        let mut matched = false;
        if let (Some((_, target)), Some((file, source))) = (described(wanted), described(from)) {
            for field in target.fields().filter(|field| source.field(field.name).is_some()) {
                let source = Source { origin: Origin::Field(Column { file, field: field.name }), place, exact: true };
                set(field.name, setting(Means::Copy, place, vec![source]));
                matched = true;
            }
        }
        if !matched {
            set(
                Name::default(),
                Setting { doubt: Some(Doubt::UnknownFields), ..setting(Means::Copy, place, Vec::new()) },
            );
        }
    }

    /// An SDA menu keeps its labels in a display file of the same name.
    fn menu_label(&self, option: Literal) -> Option<(Literal, Place)> {
        let display = self.lookup.find(Class::File, self.object.name.into()).object?;
        let layout = self.lookup.definition(display)?.layout.as_ref()?;
        let captions: Vec<_> = layout.formats.iter().flat_map(|format| &format.captions).collect();
        captions.iter().find_map(|caption| {
            let text = caption.label.text.trim_start().trim_start_matches('0');
            let rest = text
                .strip_prefix(option.as_str())?
                .strip_prefix(['.', ')', '=', ' ', '-'])?
                .trim_matches([' ', '.', '-']);
            let beside = || {
                captions
                    .iter()
                    .filter(|other| other.row == caption.row && other.column > caption.column)
                    .min_by_key(|other| other.column)
            };
            let (words, span) = if rest.is_empty() {
                beside().map(|next| (next.label.text.as_str(), next.label.span))?
            } else {
                (rest, caption.label.span)
            };
            Some((words.split_whitespace().collect::<Vec<_>>().join(" ").into(), display.place?.member.at(span)))
        })
    }

    fn data_queues(&self, site: Site, out: &mut Linked) {
        for call in self.calls_at(site.at, site.action) {
            let super::calls::Callee::External(Class::Program, target) = call.callee else { continue };
            let kind = match self.constant_name(site.at, target).map(|program| program.name.as_str()) {
                Some("QSNDDTAQ") => RefKind::Send,
                Some("QRCVDTAQ") => RefKind::Receive,
                _ => continue,
            };
            for to in call
                .arguments
                .first()
                .map(|queue| self.targets_anywhere(Class::DataQueue, queue, site.at))
                .unwrap_or_default()
            {
                out.references.extend(to.map(|to| self.reference(kind, Some(to), site.at, self.steps[site.at].place)));
            }
        }
    }

    fn row_operations(&self, overrides: &Overrides, out: &mut Linked) {
        let mut used = vec![false; self.files.list.len()];
        let mut each = |kind, index: usize, at: At, place, written: Name, format| {
            let file = &self.files.list[index];
            for &to in self.opened(index) {
                let mut via = vec![written, file.own.name];
                via.dedup();
                via.retain(|&name| to.is_none_or(|to| to.name != name));
                let writable = file.spec.can_add || file.spec.can_update;
                let mut reference = Reference { via, format, writable, ..self.reference(kind, to, at, place) };
                self.apply(overrides, at, &mut reference);
                out.references.push(reference);
            }
        };
        for access in &self.channels.accesses {
            let channel = &self.channels.list[access.channel];
            used[channel.file] = true;
            if let Some(kind) = row_kind(access.operation).filter(|_| self.files.list[channel.file].is_disk()) {
                each(kind, channel.file, access.at, access.place, access.written, channel.format);
            }
        }
        for (index, file) in self.files.list.iter().enumerate().filter(|(_, file)| !file.own.template) {
            let guessed = self.files.guesses.values().any(|files| files.contains(&index));
            let kind = match file.device {
                Device::Screen => RefKind::Display,
                Device::Printer => RefKind::Print,
                Device::Disk | Device::Unknown if !used[index] && !guessed => RefKind::Declare,
                _ => continue,
            };
            each(kind, index, file.at, self.steps[file.at].place, file.own.name, None);
        }
    }

    fn unknown_format(&self, at: At, name: Name, operation: IoKind, out: &mut Linked) {
        let (Some(kind), None) = (row_kind(operation), self.file_named(at, name)) else { return };
        let guesses = self.files.guesses.get(&name).map_or(&[][..], Vec::as_slice);
        let on_disk: Vec<usize> = guesses.iter().copied().filter(|&index| self.files.list[index].is_disk()).collect();
        if on_disk.is_empty() && !guesses.is_empty() {
            return;
        }
        let place = self.steps[at].place;
        let doubtful = |kind, to| Reference {
            via: vec![name],
            doubt: Some(Doubt::UnknownFormat),
            ..self.reference(kind, to, at, place)
        };
        let why = format!("record format {name}, whose file is not known");
        out.references.push(Reference { label: Some(why.into()), ..doubtful(kind, None) });
        let files = on_disk.into_iter().flat_map(|index| self.opened(index)).flatten();
        out.references.extend(
            files.map(|&file| Reference { writable: kind.is_write(), ..doubtful(RefKind::Mention, Some(file)) }),
        );
    }

    /// Lines that were not understood are blind spots, and signs against whatever they name.
    pub fn not_understood(&self, copied: &[MemberId], out: &mut Linked) {
        let own = (self.lookup.member, self.object.ordinal);
        for (member, ordinal) in [own].into_iter().chain(copied.iter().map(|&member| (member, 0))) {
            let unit = self.lookup.unit(member);
            let spans: Vec<Span> = unit.problems_of(ordinal).map(|problem| problem.span).collect();
            for problem in unit.problems_of(ordinal).take(PROBLEM_LIMIT) {
                out.references.push(Reference::unknown(
                    self.object.handle(),
                    member.at(problem.span),
                    &format!("not understood: {}", problem.message),
                ));
            }
            let is_own = |line: u32| unit.parsed.definitions.len() == 1 || spans.iter().any(|span| span.contains(line));
            for &(name, line) in unit.mentions.iter().filter(|(_, line)| !spans.is_empty() && is_own(*line)) {
                let mention = |to| Reference {
                    writable: true,
                    ..Reference::new(self.object.handle(), RefKind::Mention, Some(to), member.at(Span::line(line)))
                };
                out.references.extend(self.could_mean(name).into_iter().map(mention));
            }
        }
    }

    fn could_mean(&self, name: Name) -> Vec<Handle> {
        let start = self.start();
        if let Some((file, _)) = self.file_named(start, name) {
            return self.opened(file).iter().flatten().copied().collect();
        }
        if let Some(call) = self.prototyped(start, name, &[], false).first() {
            return self.callees(start, call.callee).into_iter().flatten().map(|(callee, _)| callee).collect();
        }
        let classes = [Class::File, Class::Program, Class::Procedure, Class::DataArea, Class::Command];
        let mut found: Vec<Handle> = classes.iter().map(|&class| self.lookup.find(class, name.into()).handle).collect();
        found.retain(|handle| handle.standing != Standing::Missing && handle.id != self.object.id);
        found.dedup();
        found
    }
}

fn row_kind(operation: IoKind) -> Option<RefKind> {
    match operation {
        IoKind::Read | IoKind::Position => Some(RefKind::Read),
        IoKind::Write => Some(RefKind::Insert),
        IoKind::Update => Some(RefKind::Update),
        IoKind::Delete => Some(RefKind::Delete),
        IoKind::Converse => None,
    }
}

//! References that need no declaration: commands on files, menu options, triggers.

use super::Program;
use super::dynamic::Site;
use super::settings::setting;
use crate::domain::{
    Class, Column, Doubt, Handle, Literal, Means, Name, Origin, Place, Qualified, RefKind, Reference, Setting, Source,
    Standing,
};
use crate::lang::form::Refer;
use crate::link::Linked;
use crate::link::expand::At;

impl Program<'_> {
    pub fn refer(&self, site: Site, refer: &Refer, out: &mut Linked) {
        let own = || vec![Some(self.object.handle())];
        let owners = refer.from.as_ref().map_or_else(own, |(class, name)| self.targets(*class, name, site.at));
        let copied = refer.copies.as_ref().map(|file| self.names(file, site.at, true));
        let menu_label = refer
            .option
            .filter(|_| refer.label.is_none() || refer.kind == RefKind::Submit)
            .and_then(|option| self.menu_label(option));
        let targets = self.names(&refer.target, site.at, true);
        let others = owners.len().max(copied.as_ref().map_or(0, Vec::len));
        let is_crossed = others > 1 && targets.len() > 1 || site.string.is_some_and(|string| string.is_crossed);
        let crossed = is_crossed.then_some(Doubt::Crossed);
        for wanted in targets {
            let replaces = refer.kind == RefKind::Remove || refer.doubt == Some(Doubt::WholeFile);
            if let Some(files) = wanted.filter(|wanted| replaces && wanted.generic_start().is_some()) {
                out.references.extend(self.generic_removal(site, files));
                continue;
            }
            let mut to = wanted.map(|wanted| self.lookup.find(refer.class, wanted).handle);
            if is_idle(refer.kind, to) {
                continue;
            }
            let is_any_file = to.is_none() && refer.doubt == Some(Doubt::WholeFile);
            let kind = if is_any_file { RefKind::Remove } else { refer.kind };
            let sources = copied.iter().flatten().flatten().map(|&file| self.lookup.find(Class::File, file).handle);
            // A copy to the same name in another library is not a copy onto itself.
            if let Some(same) = to.filter(|to| sources.clone().any(|source| source == *to)) {
                to = Some(Handle::unresolved(Class::File, same.name, Standing::Ambiguous));
            }
            let place = self.place(site, to.map(|to| to.name), None);
            for &from in owners.iter().flatten() {
                let mut reference = Reference {
                    from,
                    option: refer.option,
                    label: menu_label.map(|(text, _)| text).or(refer.label),
                    label_place: menu_label.map(|(_, place)| place),
                    writable: refer.kind.is_write() || refer.kind == RefKind::Mention,
                    ignores_overrides: refer.ignores_overrides,
                    ..self.reference(kind, to, site.at, place)
                };
                reference.doubt = reference.doubt.or(refer.doubt).or(crossed.filter(|_| refer.from.is_some()));
                wanted.into_iter().for_each(|named| self.doubt_if_copied(named, &[site.at], &mut reference));
                out.references.push(reference);
            }
            if let Some(to) =
                to.filter(|to| to.class == Class::File && matches!(refer.kind, RefKind::Insert | RefKind::Update))
            {
                let from = copied.iter().flatten().flatten().next().copied().filter(|_| !is_crossed);
                self.copied_fields(site.at, place, to, wanted, from, out);
            }
        }
    }

    /// It names no one file, so it is a blind spot that keeps the generic name.
    fn generic_removal(&self, site: Site, files: Qualified) -> Option<Reference> {
        (!files.is_temporary()).then(|| Reference {
            via: vec![files.name],
            label: Some(format!("the files that match {files}").into()),
            doubt: Some(Doubt::WholeFile),
            ..self.reference(RefKind::Remove, None, site.at, self.steps[site.at].place)
        })
    }

    /// A command that fills a file sets the fields that its source has too, or any if that is not known.
    fn copied_fields(
        &self,
        at: At,
        place: Place,
        to: Handle,
        wanted: Option<Qualified>,
        from: Option<Qualified>,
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
}

/// Upkeep matters only for what lasts, and looking after a file does not make it part of the index.
fn is_idle(kind: RefKind, to: Option<Handle>) -> bool {
    match to {
        // A function that the tree does not define is taken to be built in.
        Some(to) if kind == RefKind::Mention && to.class == Class::Routine => to.standing == Standing::Missing,
        _ if !kind.is_upkeep() => false,
        None => kind != RefKind::Remove,
        Some(to) if to.standing == Standing::Missing => kind == RefKind::Manage || to.class == Class::Routine,
        Some(to) => to.standing == Standing::Temporary,
    }
}

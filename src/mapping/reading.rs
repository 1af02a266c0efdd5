//! The lines of a program that a researcher is given to read.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::Run;
use crate::domain::{Object, RefKind, Span};
use crate::workers::Excerpt;

const CALLEE_LINE_LIMIT: u32 = 40;
const SCREEN_LINE_LIMIT: usize = 70;

impl Run<'_> {
    /// The routines that touch a table, another program or a field, those that write first; then,
    /// while there is room, those that run them and the procedures that they call; and the words on the program's screens.
    pub(super) fn lines_that_matter(&self, program: &Object) -> Result<Excerpt> {
        let (graph, reader) = (self.checker.graph, self.checker.reader);
        let (mut shown, mut screens, mut fields) = (Excerpt::default(), Vec::new(), FxHashSet::default());
        let mut references = graph.references_from(program.id)?;
        references.retain(|reference| {
            !reference.listed && !matches!(reference.kind, RefKind::Include | RefKind::Describe | RefKind::Bind)
        });
        references.sort_by_key(|reference| (!reference.kind.is_write(), !reference.kind.starts()));
        let limit = self.effort.pick([200, 600, 1200]);
        for reference in &references {
            let path = &graph.member(reference.place.member)?.path;
            if matches!(reference.kind, RefKind::Display | RefKind::Print | RefKind::Declare) {
                shown.add(path, reference.place.span);
            } else if shown.line_count() < limit {
                shown.add_routines(reader, path, reference.place.span)?;
            }
            let Some(file) = reference.to.filter(|to| to.class.holds_data()) else { continue };
            let record = graph.record(file.id)?.unwrap_or_default();
            // A logical file's select and omit rules are part of what the program does.
            let is_filtered = record.formats.iter().any(|format| !format.filters.is_empty());
            if let Some(place) = graph.object(file)?.place.filter(|_| is_filtered) {
                shown.add_routines(reader, &graph.member(place.member)?.path, place.span)?;
            }
            fields.extend(
                record
                    .fields()
                    .filter(|field| field.typed_in || reference.kind.is_write())
                    .map(|field| field.name.to_string()),
            );
            screens.extend(graph.object(file)?.place.filter(|_| reference.kind == RefKind::Display));
        }
        let own = program.place.unwrap_or_default();
        let path = &graph.member(own.member)?.path;
        let outline = reader.outline(path)?;
        let is_unseen = references.iter().all(|reference| reference.place.member != own.member);
        for region in outline.regions.iter().filter(|region| region.name.is_some() || is_unseen) {
            if shown.line_count() < limit
                && (is_unseen || outline.words(region.span).any(|word| fields.contains(&word)))
            {
                shown.add_routines(reader, path, region.span)?;
            }
        }
        // The lines that name a routine came with it, so a routine that is shown in part runs one that matters.
        let is_begun = |span: &Span| (span.first..=span.last).any(|line| shown.contains(path, line));
        let callers: Vec<Span> = outline.regions.iter().map(|region| region.span).filter(is_begun).collect();
        for span in callers {
            if shown.line_count() < limit {
                shown.add_routines(reader, path, span)?;
            }
        }
        for call in references.iter().filter(|reference| reference.kind == RefKind::Call) {
            let Some(place) = call
                .to
                .map(|to| graph.object(to))
                .transpose()?
                .filter(|callee| callee.has_source())
                .and_then(|callee| callee.place)
            else {
                continue;
            };
            let path = &graph.member(place.member)?.path;
            for region in &reader.outline(path)?.regions {
                if shown.line_count() < limit && region.name.is_some_and(|name| call.via.contains(&name)) {
                    shown.add(
                        path,
                        Span::new(region.span.first, region.span.last.min(region.span.first + CALLEE_LINE_LIMIT)),
                    );
                }
            }
        }
        for screen in screens {
            let path = &graph.member(screen.member)?.path;
            let outline = reader.outline(path)?;
            let has_words = |&line: &u32| {
                outline.code(line).contains("MSG")
                    || outline
                        .code(line)
                        .split('\'')
                        .nth(1)
                        .is_some_and(|text| text.contains('=') || text.split(' ').count() > 2)
            };
            (1..=screen.span.last.max(reader.lines(path)?.len() as u32))
                .filter(has_words)
                .take(SCREEN_LINE_LIMIT)
                .for_each(|line| shown.add(path, Span::line(line)));
        }
        Ok(shown)
    }
}

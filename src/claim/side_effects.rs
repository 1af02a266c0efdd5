//! The ways in which a file's rows change with no operation on them that the index can show.
//! None confirms a fact. Each keeps one from being refuted, and stands against `only` and `nothing`.

use anyhow::Result;

use super::check::Checker;
use super::deeds::Finding;
use super::{Deed, Verb};
use crate::domain::{
    Class, Doubt, Language, Name, Object, ObjectId, ObjectKind, Place, RefKind, Reference, is_name_char,
};
use crate::lang::form::{Action, Term};

impl Checker<'_> {
    /// By anyone, or by one subject.
    pub(super) fn side_effects(&self, deed: &Deed, file: &Object, by: Option<&Object>) -> Result<Vec<Finding>> {
        let (mut found, by) = (Vec::new(), by.map(|by| by.id));
        let is_use = matches!(deed, Deed::To(Verb::Uses, _));
        if !file.class().holds_data() || !(deed.is_on_rows() || is_use) {
            return Ok(found);
        }
        let counts = |kind: RefKind| {
            is_use && kind.is_upkeep() || kind == RefKind::Remove && deed.kinds().contains(&RefKind::Delete)
        };
        // A member that makes the file only clears the way for it.
        let is_its_own = |one: &Reference| {
            file.place.is_some_and(|own| own.member == one.place.member && own.span.first > one.place.span.first)
        };
        for one in self.graph.references_to(file)?.iter().filter(|one| counts(one.kind) && !is_its_own(one)) {
            found.push(Finding::sign(one, format!("{} {} {}", one.from, one.kind.verb(), file.name)));
        }
        if file.class() == Class::File {
            if is_use || deed.kinds().iter().any(|kind| kind.is_write()) {
                for one in self.graph.generic_removals(file)?.iter().filter(|one| !is_its_own(one)) {
                    let why = format!("{} {} {}", one.from, one.kind.verb(), one.label.unwrap_or_default());
                    found.push(Finding::sign(one, why));
                }
            }
            self.cascades(deed.kinds(), file, &mut vec![file.id], &mut found)?;
            found.extend(self.in_strings(deed.kinds(), file, by)?);
        }
        if let Deed::Tests(name, _) = deed {
            found.extend(self.selections(name.field, file)?);
        }
        found.retain(|finding| by.is_none_or(|by| by == finding.by.id));
        Ok(found)
    }

    /// OPNQRYF and CPYF select rows by a field that only a string names.
    fn selections(&self, field: Name, file: &Object) -> Result<Vec<Finding>> {
        let operations = self.graph.operations_on(file)?;
        let mut strings = self.graph.strings_with(field)?;
        strings.retain(|one| operations.iter().any(|read| read.kind == RefKind::Read && read.place == one.place));
        Ok(strings
            .iter()
            .map(|one| Finding::sign(one, format!("{} may, but {}", one.from, Doubt::Spelt.reason())))
            .collect())
    }

    /// Whoever deletes from a parent, where a foreign key passes that on.
    fn cascades(
        &self,
        kinds: &[RefKind],
        child: &Object,
        seen: &mut Vec<ObjectId>,
        found: &mut Vec<Finding>,
    ) -> Result<()> {
        for rule in self.graph.references_from(child.id)?.iter().filter(|one| one.kind == RefKind::Cascade) {
            let deletes = rule.label.is_some_and(|label| label == "cascade");
            let effect = if deletes { RefKind::Delete } else { RefKind::Update };
            let Some(parent) = rule.to.filter(|_| kinds.contains(&effect)) else { continue };
            for parent in self.graph.candidates(parent)? {
                let parent = self.graph.object(parent)?;
                for one in self.graph.operations_on(&parent)?.iter().filter(|one| one.kind == RefKind::Delete) {
                    let why = format!(
                        "{} deletes from {}, and a foreign key passes that on to {}",
                        one.from, parent.name, child.name
                    );
                    let mut sign = Finding::sign(one, why);
                    sign.lines.push((rule.place, Vec::new()));
                    found.push(sign);
                }
                if !seen.contains(&parent.id) {
                    seen.push(parent.id);
                    self.cascades(&[RefKind::Delete], &parent, seen, found)?;
                }
            }
        }
        Ok(())
    }

    /// Statements and bare names in strings that are handed to something that the index cannot follow.
    fn in_strings(&self, kinds: &[RefKind], file: &Object, by: Option<ObjectId>) -> Result<Vec<Finding>> {
        let mut found = Vec::new();
        for &name in [&file.name].into_iter().chain(&file.aliases) {
            for one in self.graph.strings_with(name)?.iter().filter(|one| by.is_none_or(|by| by == one.from.id)) {
                let text = one.label.map_or("", |text| text.as_str());
                let done = operation(text, name);
                if !done.map_or_else(|| is_object_name(text, name), |done| kinds.contains(&done)) {
                    continue;
                }
                let own = self.graph.references_from(one.from.id)?;
                let is_here = |other: &&Reference| {
                    let (a, b) = (one.place, other.place);
                    a.member == b.member && a.span.first <= b.span.last && b.span.first <= a.span.last
                };
                let names_it =
                    |other: &Reference| other.via.contains(&name) || other.to.is_some_and(|to| to.name == file.name);
                let takes_it = |other: &Reference| other.kind.starts() && other.to.is_none_or(|to| !to.is_system());
                let is_blind = own.iter().any(|other| other.kind == RefKind::Unknown);
                let is_sign = match done {
                    Some(_) => !own.iter().filter(is_here).any(names_it),
                    None => !own.iter().any(names_it) && (is_blind || own.iter().filter(is_here).any(takes_it)),
                };
                if is_sign {
                    found.push(Finding::sign(one, format!("{} may, but {}", one.from, Doubt::Spelt.reason())));
                }
            }
        }
        Ok(found)
    }

    /// What the database does by itself: it generates a column, or fills a table as it makes it.
    pub(super) fn filled_by_definition(&self, deed: &Deed, file: &Object) -> Result<Vec<Finding>> {
        let mut found = Vec::new();
        let mut add = |by: &Object, place, why: &str| {
            found.push(Finding {
                by: by.handle(),
                lines: vec![(place, Vec::new())],
                doubt: Some(format!("{} {why}", by.name)),
            });
        };
        if file.class() != Class::File {
            return Ok(Vec::new());
        }
        if let Deed::Sets(name, None) = deed
            && let Some(field) = self.graph.record(file.id)?.as_ref().and_then(|record| record.field(name.field))
            && (field.identity
                || self.has_words(file, field.place, &["GENERATED"])
                || self.has_words(file, field.place, &["ROW", "CHANGE"]))
        {
            add(file, field.place, "generates the value itself");
        }
        let mut tables = Vec::new();
        tables.extend(deed.kinds().contains(&RefKind::Insert).then(|| std::rc::Rc::new(file.clone())));
        if deed.kinds().contains(&RefKind::Read) {
            for one in self.graph.references_to(file)?.iter().filter(|one| one.kind == RefKind::Describe) {
                tables.push(self.graph.object(one.from)?);
            }
        }
        for table in &tables {
            if let Some(place) = table.place.filter(|&place| self.has_words(table, place, &["WITH", "DATA"])) {
                add(table, place, "is filled from a query as it is made");
            }
        }
        Ok(found)
    }

    fn has_words(&self, table: &Object, place: Place, wanted: &[&str]) -> bool {
        let member = self
            .graph
            .member(place.member)
            .ok()
            .filter(|member| table.kind == ObjectKind::Table && member.language == Some(Language::Sql));
        let outline = member.and_then(|member| self.reader.outline(&member.path).ok());
        outline.is_some_and(|outline| {
            outline.words(place.span).collect::<Vec<_>>().windows(wanted.len()).any(|words| words == wanted)
        })
    }
}

/// What a string would do to a file, if it is a command or has part of an SQL statement.
fn operation(text: &str, file: Name) -> Option<RefKind> {
    let upper = text.to_uppercase();
    let words: Vec<&str> =
        upper.split(|c| !is_name_char(c) && c != '.' && c != '/').filter(|word| !word.is_empty()).collect();
    let is_it = |word: &str| word.rsplit(['.', '/']).next() == Some(file.as_str());
    let in_sql = (0..words.len()).filter(|&at| is_it(words[at])).find_map(|at| match words[..at] {
        [.., "INSERT" | "MERGE", "INTO"] => Some(RefKind::Insert),
        [.., "DELETE", "FROM"] | [.., "TRUNCATE"] | [.., "TRUNCATE" | "DROP", "TABLE"] => Some(RefKind::Delete),
        [.., "UPDATE"] if words[at..].contains(&"SET") => Some(RefKind::Update),
        [.., "FROM" | "JOIN"] if words[..at].contains(&"SELECT") => Some(RefKind::Read),
        _ => None,
    });
    in_sql.or_else(|| {
        let on_it = |action: Action| {
            let Action::Refer(refer) = action else { return None };
            let kind = if refer.kind == RefKind::Remove { RefKind::Delete } else { refer.kind };
            (kind.touches_rows() && matches!(refer.target[..], [Term::Text(name)] if is_it(&name.to_uppercase())))
                .then_some(kind)
        };
        crate::lang::cl::command(text.trim_matches('\''))?.into_iter().find_map(on_it)
    })
}

/// The name alone and in capitals, or after a library.
fn is_object_name(text: &str, file: Name) -> bool {
    let upper = text.to_uppercase();
    let is_qualified = |(at, _): (usize, &str)| {
        // `</ORDER>` closes a tag, and `/api/order/list` is a path.
        upper[..at].strip_suffix(['/', '.']).is_some_and(|library| !library.ends_with('<'))
            && !upper[at + file.as_str().len()..].starts_with(|c| is_name_char(c) || c == '/')
    };
    text.trim_matches([' ', '\'']) == file.as_str() || upper.match_indices(file.as_str()).any(is_qualified)
}

//! Builds a file's layout: record formats with their fields, keys, filters and joins.

use super::entries::Entry;
use super::keywords::Keyword;
use super::{field, wording};
use crate::domain::{Name, ObjectKind, Qualified, Span};
use crate::lang::form::{Format, Join, Key, Layout, Problem, ReferencedFile};

pub fn layout(entries: &[Entry], kind: ObjectKind, problems: &mut Vec<Problem>) -> Layout {
    let mut layout = Layout::default();
    let (mut reference_format, mut ccsid) = (None, None);
    for group in entries.chunk_by(|_, next| next.role() != 'R') {
        if group[0].role() == 'R' {
            layout.formats.push(Format { ccsid: field::ccsid(group[0]).or(ccsid), ..format(group, kind, problems) });
            continue;
        }
        let file_level = group[0];
        ccsid = field::ccsid(file_level);
        layout.unique = file_level.keyword("UNIQUE").map(|keyword| keyword.span);
        if let Some(keyword) = file_level.keyword("REF") {
            layout.reference = files(keyword).next();
            reference_format = keyword.arguments().nth(1).map(Name::new);
        }
        problems
            .extend(file_level.keyword("REFACCPTH").map(|keyword| keyword.problem("takes its keys from another file")));
        let stray = |entry: &Entry| Problem { span: entry.span, message: "entry outside a record format".into() };
        problems.extend(group[1..].iter().map(stray));
    }

    let fields = layout.formats.iter_mut().flat_map(|format| &mut format.fields);
    for reference in fields.filter_map(|field| field.reference.as_mut()) {
        if matches!(reference.file, ReferencedFile::Default) {
            reference.format = reference.format.or(reference_format);
        }
    }
    layout
}

/// `entries` starts with the record's own.
fn format(entries: &[Entry], kind: ObjectKind, problems: &mut Vec<Problem>) -> Format {
    let record = entries[0];
    let mut format = Format {
        name: Name::new(record.name()),
        span: record.span.union(entries[entries.len() - 1].span),
        bases: record.keywords().filter(|keyword| keyword.is_any(&["PFILE", "JFILE"])).flat_map(files).collect(),
        shares: record.keyword("FORMAT").and_then(|keyword| files(keyword).next()),
        subfile: record.keyword("SFL").is_some(),
        ..Format::default()
    };
    if kind == ObjectKind::Logical && format.bases.is_empty() {
        problems.push(Problem { span: record.span, message: "logical format has no PFILE or JFILE".into() });
    }
    if matches!(kind, ObjectKind::Display | ObjectKind::Printer) {
        format.captions = wording::captions(entries);
    }
    for &entry in &entries[1..] {
        problems.extend(add(entry, kind, &mut format).err());
    }
    format
}

fn add(entry: Entry, kind: ObjectKind, format: &mut Format) -> Result<(), Problem> {
    match entry.role() {
        'K' if !entry.name().starts_with('*') => {
            let descending = entry.keyword("DESCEND").is_some();
            format.keys.push(Key { field: Name::new(entry.name()), descending, span: entry.span });
        }
        'S' | 'O' => format.filters.push(entry.span),
        'J' => add_joins(entry, format)?,
        ' ' if !entry.name().is_empty() => match format.filters.last_mut() {
            // After a select or omit rule, a bare name is one more condition of that rule.
            Some(rule) => rule.last = entry.span.last,
            None => {
                let mut field = field::read(entry, kind)?;
                if let Some(keyword) = entry.keyword("JREF") {
                    field.base = Some(base(keyword, 0, format)?);
                }
                format.fields.push(field);
            }
        },
        ' ' if matches!(kind, ObjectKind::Table | ObjectKind::Logical) => {
            return Err(Problem { span: entry.span, message: "field has no name".into() });
        }
        _ => {}
    }
    Ok(())
}

fn add_joins(entry: Entry, format: &mut Format) -> Result<(), Problem> {
    let (from, to) = match entry.keyword("JOIN") {
        Some(keyword) => (base(keyword, 0, format)?, base(keyword, 1, format)?),
        None if format.bases.len() == 2 => (0, 1),
        None => return Err(Problem { span: entry.span, message: "join does not say which files it joins".into() }),
    };
    for (ordinal, keyword) in entry.keywords().filter(|keyword| keyword.is("JFLD")).enumerate() {
        let mut fields = keyword.arguments().map(Name::new);
        let (left, right) = fields.next().zip(fields.next()).ok_or_else(|| keyword.problem("needs two fields"))?;
        format.joins.push(Join {
            from: (Some(format.bases[from].0), left),
            to: (format.bases[to].0, right),
            ordinal,
            span: keyword.span,
        });
    }
    Ok(())
}

/// The file of JFILE that an argument means, by its name or its number.
fn base(keyword: Keyword, argument: usize, format: &Format) -> Result<usize, Problem> {
    let found = keyword.arguments().nth(argument).and_then(|text| match text.parse::<usize>() {
        Ok(number) => number.checked_sub(1).filter(|&index| index < format.bases.len()),
        Err(_) => {
            let name = Qualified::parse(text).name;
            format.bases.iter().position(|(file, _)| file.name == name)
        }
    });
    found.ok_or_else(|| keyword.problem("names a file that is not in JFILE"))
}

fn files(keyword: Keyword) -> impl Iterator<Item = (Qualified, Span)> {
    keyword.arguments().map(move |file| (Qualified::parse(file), keyword.span))
}

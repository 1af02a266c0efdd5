//! `show TABLE.FIELD`: who sets it and from what, its values, and its relations.

use anyhow::Result;
use serde::Serialize;

use super::show::{Sheet, field_line};
use crate::claim::Verb;
use crate::domain::{Column, Means, Name, Object, Origin, Place, Role, Setting};
use crate::graph::Used;
use crate::workspace::{Report, View};

const STEPS_BACK: usize = 3;

/// Of the settings that are shown at the first step back, and at each later one.
const SETTING_LIMITS: [usize; STEPS_BACK] = [15, 3, 2];
const VALUE_LIMIT: usize = 30;

pub fn describe(view: &View, table: &Object, name: Name) -> Result<Sheet> {
    let (graph, column) = (view.graph, Column { file: table.handle(), field: name });
    let record = graph.record(table.id)?.unwrap_or_default();
    let field = record.field(name);
    let title = format!("{}.{name}", graph.unique_name(table.handle())?);
    let mut sheet = Sheet::new(
        graph,
        title,
        "field",
        field.and_then(|field| field.text).map(|text| text.words.to_string()),
        field.map(|field| field.place),
    )?;
    sheet.add(
        "defined as",
        field
            .map(|field| field_line(&crate::domain::Field { text: None, ..field.clone() }, false))
            .into_iter()
            .collect(),
    );
    sheet.list(
        "defined like",
        &Vec::from_iter(field.and_then(|field| field.defined_like).map(|like| format!("{}.{}", like.file, like.field))),
    );
    let mut lines = Vec::new();
    setters(view, column, 0, &mut vec![column], &mut lines)?;
    if lines.is_empty() {
        lines.push("nothing in the indexed source".into());
    }
    sheet.parts.push(("set by".into(), lines));

    let all = graph.field_uses(table, None)?;
    let uses: Vec<&Used> = all.iter().filter(|used| used.field == name).collect();
    let (mut given, mut tested) = (Vec::new(), Vec::new());
    for used in uses.iter().filter(|used| used.doubt.is_none()) {
        match &used.role {
            Role::Set(setting) => given.extend(setting.sources.iter().filter_map(|source| match source.origin {
                Origin::Value(value) => Some((value, *used, &**setting)),
                _ => None,
            })),
            Role::Test(operator, value) => tested.push((*value, *operator, *used)),
            _ => {}
        }
    }
    given.sort_by_key(|found| found.0);
    tested.sort_by_key(|found| found.0);
    // Lines past the limit are only counted, so their source is not read.
    let quoted = |index: usize, text: &dyn Fn() -> Result<String>| {
        if index < VALUE_LIMIT { text() } else { Ok(index.to_string()) }
    };
    let gives = |(index, (value, used, setting)): (usize, &(_, &Used, &Setting))| {
        quoted(index, &|| {
            Ok(format!("{value} by {}  {}{}", used.by, graph.cite(used.place)?, condition(view, setting)?))
        })
    };
    sheet.add("given the values", given.iter().enumerate().map(gives).collect::<Result<_>>()?);
    let tests = |(index, (value, operator, used)): (usize, &(_, _, &Used))| {
        quoted(index, &|| {
            Ok(format!(
                "{operator} {value} by {}  {}  in: {}",
                used.by,
                graph.cite(used.place)?,
                quote(view, used.place)?
            ))
        })
    };
    sheet.add("tested", tested.iter().enumerate().map(tests).collect::<Result<_>>()?);

    let relations = graph.relations(table)?.into_iter().filter(|relation| relation.field == name);
    sheet.add(
        "joins",
        relations
            .map(|one| Ok(format!("{}.{}  {}", one.other.file, one.other.field, graph.cite(one.places[0])?)))
            .collect::<Result<_>>()?,
    );
    let users = uses.iter().filter(|used| used.setting().is_none()).map(|used| used.by);
    let (files, programs): (Vec<_>, Vec<_>) = users.partition(|user| user.class.holds_data());
    sheet.list("used by", &programs);
    sheet.list("named in the definition of", &files);
    let mut spots = Vec::new();
    for access in
        graph.accesses(table, None)?.iter().filter(|access| access.reference.kind == crate::domain::RefKind::MayWrite)
    {
        if !graph.explains(&access.reference)? {
            spots.push(format!(
                "a listing shows that {} may write {}  {}",
                access.reference.from,
                table.name,
                graph.cite(access.reference.place)?
            ));
        }
    }
    sheet.add("blind spots", [spots, graph.describe_scope(Verb::Writes.kinds(), 6)?].concat());
    Ok(sheet)
}

/// Each setting on a line, with the settings of the fields that it draws on indented below it.
fn setters(view: &View, column: Column, step: usize, seen: &mut Vec<Column>, lines: &mut Vec<String>) -> Result<()> {
    let (graph, indent) = (view.graph, "    ".repeat(step));
    let uses = graph.field_uses(&*graph.object(column.file)?, None)?;
    let mut settings: Vec<(&Used, &Setting)> = uses
        .iter()
        .filter(|used| used.field == column.field || used.field.is_empty())
        .filter_map(|used| Some((used, used.setting()?)))
        .collect();
    settings.sort_by_key(|(used, _)| used.doubt.is_some());
    settings.dedup_by_key(|(used, _)| (used.by, used.place));
    // A doubt adds nothing about a program that surely sets it.
    let sure: rustc_hash::FxHashSet<_> =
        settings.iter().filter(|(used, _)| used.doubt.is_none()).map(|(used, _)| used.by).collect();
    settings.retain(|(used, _)| used.doubt.is_none() || !sure.contains(&used.by));
    for (used, setting) in settings.iter().take(SETTING_LIMITS[step]) {
        let origins: Vec<Origin> = graph.sources(setting)?.iter().map(|(source, _)| source.origin).collect();
        let from = crate::domain::listed(origins.iter().filter_map(origin_words), 6);
        let what = if step == 0 { String::new() } else { format!("{}.{}: ", column.file, column.field) };
        let how = if from.is_empty() && setting.means == Means::Copy { "by copying".into() } else { from };
        let doubt = used.doubt.map(|doubt| format!("  [unsure: {}]", doubt.reason())).unwrap_or_default();
        lines.push(format!(
            "{indent}{what}{}  {}{doubt}",
            format!("{} {how}", used.by).trim_end(),
            graph.cite(used.place)?
        ));
        for origin in origins {
            if let Origin::Field(earlier) = origin
                && step + 1 < STEPS_BACK
                && !seen.contains(&earlier)
            {
                seen.push(earlier);
                setters(view, earlier, step + 1, seen, lines)?;
            }
        }
    }
    if let Some(more) = settings.len().checked_sub(SETTING_LIMITS[step]).filter(|more| *more > 0) {
        lines
            .push(format!("{indent}and {more} more: the references of {}.{} list them all", column.file, column.field));
    }
    if settings.is_empty() && step > 0 {
        lines.push(format!("{indent}{}.{}: nothing in the indexed source", column.file, column.field));
    }
    Ok(())
}

fn origin_words(origin: &Origin) -> Option<String> {
    Some(match origin {
        Origin::Value(value) => format!("to {value}"),
        Origin::Field(column) => format!("from {}.{}", column.file, column.field),
        Origin::Screen(column) => format!("from screen {}.{}", column.file, column.field),
        Origin::Store(store) => format!("from {store}"),
        Origin::Result(module, procedure) if module.name == *procedure => format!("from {procedure}()"),
        Origin::Result(module, procedure) => format!("from {procedure}() of {module}"),
        Origin::Callee(program) => format!("by a call to {program}"),
        Origin::Parameter(name) => format!("from parameter {name}"),
        Origin::System(name) => format!("from {name}"),
        Origin::Unknown => return None,
    })
}

fn condition(view: &View, setting: &Setting) -> Result<String> {
    let Some(test) = setting.condition else { return Ok(String::new()) };
    Ok(format!("  {}: {}", if setting.otherwise { "in the else of" } else { "under" }, quote(view, test)?))
}

fn quote(view: &View, place: Place) -> Result<String> {
    Ok(view.checker.reader.cite(place)?.quote().into())
}

#[derive(Serialize)]
struct Row {
    from: Name,
    kind: &'static str,
    to: String,
    path: String,
    line: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubt: Option<&'static str>,
}

/// Every use of a field, for `refs TABLE.FIELD`.
pub fn uses(view: &View, table: &Object, field: Name, report: &mut Report) -> Result<()> {
    for used in view.graph.field_uses(table, None)?.iter().filter(|used| used.field == field || used.field.is_empty()) {
        let (path, line) = (view.graph.member(used.place.member)?.path.clone(), used.place.span.first);
        report.item(&Row {
            from: used.by.name,
            kind: used.verb(),
            to: format!("{}.{field}", table.name),
            path,
            line,
            doubt: used.doubt.map(|doubt| doubt.reason()),
        })?;
    }
    Ok(())
}

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}:{}  {} {} {}", self.path, self.line, self.from, self.kind, self.to)?;
        self.doubt.iter().try_for_each(|doubt| write!(f, "  [unsure: {doubt}]"))
    }
}

//! `impact`: everything that a change can affect, each with the way that it is started.

use std::fmt;

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Subject, subjects};
use crate::domain::{Class, Diagram, Doubt, ObjectKind, counted, listed};
use crate::graph::{Affected, Graph};
use crate::workspace::{Format, Report, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum, rmcp::schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(crate = "rmcp::schemars", inline)]
pub enum ImpactForm {
    #[default]
    Text,
    Json,
    Csv,
    Mermaid,
}

/// Mermaid draws no more than 500 arrows.
const DRAWN_LIMIT: usize = 150;

#[derive(Serialize)]
struct Row {
    name: String,
    kind: &'static str,
    how: String,
    through: String,
    distance: usize,
    path: String,
    line: u32,
    /// The way back to a menu option, job or trigger.
    started_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    doubt: Option<&'static str>,
}

pub fn impact(view: &View, name: &str, form: ImpactForm) -> Result<Report> {
    let (graph, format) = (view.graph, if form == ImpactForm::Json { Format::Json } else { Format::Text });
    let found = match subjects(view, name)? {
        Ok(found) => found,
        Err(why) => return Ok(Report::none(format, why)),
    };
    let (mut affected, mut kinds, mut changed) = (Vec::new(), Vec::new(), Vec::new());
    for Subject { object, field } in &found {
        let (impact, name) = (graph.impact(object, *field)?, graph.unique_name(object.handle())?);
        affected.extend(impact.affected);
        kinds.extend(impact.kinds);
        changed
            .push(field.map_or(format!("{name} ({})", object.kind.noun()), |field| format!("{name}.{field} (field)")));
    }
    // Objects that share a name also share much of what they affect.
    let mut seen = FxHashSet::default();
    affected.sort_by_key(|one| (one.distance, one.object.name, one.field, one.object.id));
    affected.retain(|one| seen.insert((one.object.id, one.field)));
    let blind_spots = graph.describe_scope(&kinds, 8)?;
    let rows = affected.iter().map(|one| row(graph, one)).collect::<Result<Vec<Row>>>()?;
    let mut report = Report::new(format);
    report.negative = rows.is_empty();
    match form {
        ImpactForm::Text | ImpactForm::Json => {
            report.text(format!(
                "A change to {} can affect {} in the indexed source.",
                listed(&changed, 4),
                counted(rows.len(), "object")
            ));
            blind_spots.iter().for_each(|spot| report.text(format!("Blind spot: {spot}")));
            if let Some(Subject { object, field: Some(_) }) = found.first() {
                let table = object.name;
                report.text(format!("A new type or length also changes the record format: see the impact of {table}."));
            }
            for step in rows.chunk_by(|a, b| a.distance == b.distance) {
                report.text(format!("{} away:", counted(step[0].distance, "step")));
                step.iter().try_for_each(|row| report.item(row))?;
            }
            blind_spots.iter().try_for_each(|spot| report.data(&serde_json::json!({ "blind_spot": spot })))?;
        }
        ImpactForm::Csv => report.text(csv(&rows, &blind_spots)?.trim_end()),
        ImpactForm::Mermaid => {
            report.text(diagram(graph, &affected, &rows, &blind_spots)?);
            rows.get(DRAWN_LIMIT)
                .into_iter()
                .for_each(|_| report.note(format!("Only the nearest {DRAWN_LIMIT} of {} are drawn.", rows.len())));
        }
    }
    Ok(report)
}

fn row(graph: &Graph, affected: &Affected) -> Result<Row> {
    let kind = graph.object(affected.object)?.kind;
    let is_run = affected.object.class.runs()
        && !matches!(affected.object.class, Class::Menu | Class::Job)
        && kind != ObjectKind::CopyMember;
    Ok(Row {
        name: affected.field.map_or(affected.object.to_string(), |field| format!("{}.{field}", affected.object)),
        kind: affected.field.map_or(kind.noun(), |_| "field"),
        how: affected.how.clone(),
        through: affected.through.clone(),
        doubt: affected.doubt.map(Doubt::reason),
        distance: affected.distance,
        path: graph.member(affected.place.member)?.path.clone(),
        line: affected.place.span.first,
        started_by: if is_run { graph.starts(affected.object, 1)?.first().map(ToString::to_string) } else { None },
    })
}

fn csv(rows: &[Row], blind_spots: &[String]) -> Result<String> {
    // A spreadsheet would take a name such as @CHK for a formula.
    let as_text = |cell: &str| if cell.starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell.into() };
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["name", "kind", "how", "through", "distance", "path", "line", "started_by", "doubt"])?;
    for row in rows {
        let (distance, line) = (row.distance.to_string(), row.line.to_string());
        writer.write_record(
            [
                &row.name,
                row.kind,
                &row.how,
                &row.through,
                &distance,
                &row.path,
                &line,
                row.started_by.as_deref().unwrap_or_default(),
                row.doubt.unwrap_or_default(),
            ]
            .map(as_text),
        )?;
    }
    blind_spots
        .iter()
        .try_for_each(|spot| writer.write_record(["", "blind spot", spot, "", "", "", "", "", ""].map(as_text)))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn diagram(graph: &Graph, affected: &[Affected], rows: &[Row], blind_spots: &[String]) -> Result<String> {
    let (mut diagram, mut drawn) = (Diagram::default(), FxHashSet::default());
    for row in rows.iter().take(DRAWN_LIMIT) {
        for through in row.through.split(", ") {
            diagram.arrow(&row.name, &row.doubt.map_or(row.how.clone(), |_| format!("{}, unsure", row.how)), through);
            drawn.insert((row.name.clone(), through.to_string()));
        }
    }
    for (one, _) in affected.iter().zip(rows).take(DRAWN_LIMIT).filter(|(_, row)| row.started_by.is_some()) {
        for step in graph.starts(one.object, 1)?.iter().flat_map(|start| &start.path) {
            let pair = (step.from.to_string(), step.to.map(|to| to.to_string()).unwrap_or_default());
            if drawn.insert(pair.clone()) {
                diagram.arrow(
                    &pair.0,
                    &step.option.map_or(step.kind.verb().into(), |option| format!("option {option}")),
                    &pair.1,
                );
            }
        }
    }
    blind_spots.iter().for_each(|spot| diagram.arrow("blind spots", "include", spot));
    Ok(diagram.to_string())
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "  {}", self.name)?;
        if self.name == self.through {
            write!(f, " ({})", self.kind)?;
        }
        write!(f, " {} {}  {}:{}", self.how, self.through, self.path, self.line)?;
        self.started_by.iter().try_for_each(|start| write!(f, "  [{start}]"))?;
        self.doubt.iter().try_for_each(|doubt| write!(f, "  [unsure: {doubt}]"))
    }
}

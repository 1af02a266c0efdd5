//! The one inventory of tools, a file to each group. Agents read the descriptions, so they are
//! part of the interface.

/// Declares a tool's arguments. A misspelt one is refused, and not silently ignored.
macro_rules! arguments {
    ($($name:ident { $($(#[$note:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Clone, serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        struct $name { $($(#[$note])* $field: $type),* }
    )*};
}

mod change;
mod compile;
mod db;
mod guides;
mod host;
mod knowledge;
mod odbc;
mod pgm;
mod screen;
mod sql;
mod terminal;

use std::sync::Arc;

use anyhow::{Context, Result};
use rmcp::model::ToolAnnotations;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, transform::RecursiveTransform};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::workspace::{Limit, Report, Serving, ToolSet, View, Workspace};

type Run = dyn Fn(&Workspace, &Value) -> Result<Report> + Send + Sync;

trait Arguments: Clone + DeserializeOwned + JsonSchema + 'static {}

impl<A: Clone + DeserializeOwned + JsonSchema + 'static> Arguments for A {}

pub struct Tool {
    pub listed: rmcp::model::Tool,
    writes: bool,
    pub run: Arc<Run>,
}

/// Read-only overrides every set that was asked for.
pub fn chosen(serving: &Serving) -> Vec<Tool> {
    let of_set = |set: &ToolSet| match set {
        ToolSet::Db => db::tools(),
        ToolSet::Pgm => pgm::tools(),
        ToolSet::Host => host::tools(),
        ToolSet::Odbc => odbc::tools(),
        ToolSet::Change => change::tools(),
        ToolSet::Screen => screen::tools().into_iter().chain(terminal::tools()).collect(),
    };
    let asked = std::collections::BTreeSet::from_iter(&serving.tools).into_iter().flat_map(of_set);
    let all = guides::tools().into_iter().chain(knowledge::tools()).chain(sql::tools()).chain(asked);
    all.filter(|tool| !serving.read_only || !tool.writes).collect()
}

/// A tool that answers from the index, caught up with the disk.
fn reads<A: Arguments>(name: &'static str, description: &'static str, run: fn(&View, A) -> Result<Report>) -> Tool {
    unindexed(name, description, move |workspace, arguments: A| workspace.with(|view| run(view, arguments.clone())))
}

/// A tool that only reads, and needs no index.
fn unindexed<A: Arguments>(
    name: &'static str,
    description: &'static str,
    run: impl Fn(&Workspace, A) -> Result<Report> + Send + Sync + 'static,
) -> Tool {
    let run = move |workspace: &Workspace, arguments: &Value| {
        Limit::ARGUMENTS.check(arguments.to_string())?;
        run(workspace, A::deserialize(arguments).with_context(|| format!("the arguments of {name} are wrong"))?)
    };
    let listed =
        rmcp::model::Tool::new(name, description, schema::<A>()).annotate(ToolAnnotations::new().read_only(true));
    Tool { listed, writes: false, run: Arc::new(run) }
}

fn writes<A: Arguments>(name: &'static str, description: &'static str, run: fn(&View, A) -> Result<Report>) -> Tool {
    reads(name, description, run).writing(false)
}

impl Tool {
    /// `destructive`: it can replace or remove what was there.
    fn writing(self, destructive: bool) -> Tool {
        let annotations = ToolAnnotations::new().read_only(false).destructive(destructive);
        Tool { listed: self.listed.annotate(annotations), writes: true, ..self }
    }
}

/// Without what costs an agent tokens and tells it nothing, and without the unions that some providers refuse.
fn schema<A: JsonSchema>() -> serde_json::Map<String, Value> {
    let simplify = |schema: &mut Schema| {
        for noise in ["title", "format", "minimum", "additionalProperties"] {
            schema.remove(noise);
        }
        if let Some(kind) = schema.get("type").and_then(|kinds| kinds.get(0)).cloned() {
            schema.insert("type".into(), kind);
        }
        if let Some(Value::Array(values)) = schema.get_mut("enum") {
            values.retain(|value| !value.is_null());
        }
    };
    let settings = SchemaSettings::default()
        .with(|settings| settings.meta_schema = None)
        .with_transform(RecursiveTransform(simplify));
    settings.into_generator().into_root_schema_for::<A>().as_object().cloned().unwrap_or_default()
}

/// Agents often send an empty string for what they mean to leave out.
fn given(argument: &Option<String>) -> Option<&str> {
    argument.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

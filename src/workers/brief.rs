//! A task that needs reading: one question, the lines that matter, and the shape of the answer.

use std::path::Path;

use anyhow::{Context, Result};
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Value, context};
use serde::{Deserialize, Serialize};

use super::{Excerpt, replies};
use crate::claim::Reader;
use crate::guide;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Trace,
    Research,
    Write,
    Challenge,
    Correct,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Brief {
    pub phase: Phase,
    pub text: String,
    /// The lines in the text. No others count as the worker's evidence.
    pub shown: Excerpt,
    /// What the answer must cover: the parts to judge, or the claims to correct.
    pub expects: Vec<String>,
    /// Those who wrote or have judged what it asks about.
    pub barred: Vec<String>,
    /// How often more source has been added.
    pub extensions: usize,
}

/// The prompts: those in the workspace's `templates/`, else the ones built in.
pub struct Prompts(Environment<'static>);

const BUILT_IN: [(&str, &str); 7] = [
    ("task-trace.md", include_str!("../../templates/task-trace.md")),
    ("task-research.md", include_str!("../../templates/task-research.md")),
    ("task-write.md", include_str!("../../templates/task-write.md")),
    ("task-challenge.md", include_str!("../../templates/task-challenge.md")),
    ("task-correct.md", include_str!("../../templates/task-correct.md")),
    ("task-claims.md", include_str!("../../templates/task-claims.md")),
    ("task-facts.md", include_str!("../../templates/task-facts.md")),
];

impl Prompts {
    pub fn load(root: &Path) -> Result<Prompts> {
        let mut environment = Environment::new();
        environment.set_syntax(
            SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build()?,
        );
        for (name, built_in) in BUILT_IN {
            let text = guide::read(root, &format!("templates/{name}"))?.unwrap_or_else(|| built_in.into());
            environment.add_template_owned(name, text).with_context(|| format!("cannot use templates/{name}"))?;
        }
        Ok(Prompts(environment))
    }

    /// The source and the answer's shape come after the prompt, so that no prompt can lose them.
    pub fn brief(&self, phase: Phase, values: Value, shown: Excerpt, reader: &Reader) -> Result<Brief> {
        let name = format!("task-{phase}.md");
        let prompt = self
            .0
            .get_template(&name)?
            .render(context! { ..values })
            .with_context(|| format!("cannot use templates/{name}"))?;
        let text = format!("{}\n{}\n{}", prompt.trim_end(), shown.render(reader)?, closing(phase));
        Ok(Brief { phase, text, shown, expects: Vec::new(), barred: Vec::new(), extensions: 0 })
    }
}

fn closing(phase: Phase) -> String {
    format!(
        "## Answer\n\nOne JSON object and nothing else, in this schema:\n{}\n\
         To see more first, answer only {{\"need\": [...]}}, and no other key, with names (NAME, TABLE.FIELD) or ranges (path:10-40).\n",
        replies::schema(phase)
    )
}

impl std::fmt::Display for Phase {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

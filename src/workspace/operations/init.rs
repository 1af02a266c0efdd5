//! `init`: the settings file, the skills, and the MCP entry for each coding agent.
//! Whatever is already in a file stays.

use std::path::Path;

use anyhow::{Context, Result};
use jsonc_parser::cst::CstRootNode;
use jsonc_parser::{ParseOptions, json};

use crate::guide;
use crate::workspace::{Format, Report, settings};

const NAME: &str = "fieldguide";

const SKILLS: [(&str, &str); 5] = [
    ("change-a-program", include_str!("../../../skills/change-a-program/SKILL.md")),
    ("map-a-concept", include_str!("../../../skills/map-a-concept/SKILL.md")),
    ("knowledge-before-sql", include_str!("../../../skills/knowledge-before-sql/SKILL.md")),
    ("drive-a-green-screen", include_str!("../../../skills/drive-a-green-screen/SKILL.md")),
    ("review-a-guide", include_str!("../../../skills/review-a-guide/SKILL.md")),
];

/// Between them these reach Claude Code, Copilot, Codex and Cursor.
const SKILL_FOLDERS: [&str; 2] = [".agents/skills", ".claude/skills"];

/// Each with its key for servers, and the workspace as that agent names it.
const JSON_CONFIGS: [(&str, &str, &str); 3] = [
    (".mcp.json", "mcpServers", "."),
    (".vscode/mcp.json", "servers", "${workspaceFolder}"),
    (".cursor/mcp.json", "mcpServers", "${workspaceFolder}"),
];

/// One file that cannot be changed costs only itself.
pub fn init(root: &Path, format: Format) -> Result<Report> {
    let mut report = Report::new(format);
    let mut install = |path: &str, change: &dyn Fn(Option<&str>) -> Result<Option<String>>| {
        let attempt = || {
            let old = guide::read(root, path)?;
            let Some(new) = change(old.as_deref())? else { return Ok("kept") };
            guide::replace(root, path, &new)?;
            anyhow::Ok(if old.is_some() { "updated" } else { "created" })
        };
        let status = attempt().unwrap_or_else(|error| {
            report.negative = true;
            report.note(format!("{path} is untouched: {error:#}"));
            "failed"
        });
        report.text(format!("{status:<8} {path}"));
        report.data(&serde_json::json!({ "path": path, "status": status }))
    };
    install(settings::FILE, &|old| Ok(old.is_none().then(|| include_str!("../../../templates/settings.yaml").into())))?;
    for (folder, (name, text)) in SKILL_FOLDERS.iter().flat_map(|folder| SKILLS.map(|skill| (folder, skill))) {
        install(&format!("{folder}/{name}/SKILL.md"), &|old| Ok(old.is_none().then(|| text.into())))?;
    }
    for (path, key, workspace) in JSON_CONFIGS {
        install(path, &|old| with_json_entry(old.unwrap_or_default(), key, workspace))?;
    }
    install(".codex/config.toml", &|old| with_toml_entry(old.unwrap_or_default()))?;
    Ok(report)
}

/// `None` if it has one. Comments and layout are kept.
fn with_json_entry(text: &str, key: &str, workspace: &str) -> Result<Option<String>> {
    let document = CstRootNode::parse(text, &ParseOptions::default()).context("it is not valid JSON")?;
    let servers = document
        .object_value_or_create()
        .and_then(|top| top.object_value_or_create(key))
        .with_context(|| format!("{key} is not an object"))?;
    if servers.get(NAME).is_some() {
        return Ok(None);
    }
    servers.append(NAME, json!({ "type": "stdio", "command": NAME, "args": ["-C", workspace, "serve"] }));
    Ok(Some(document.to_string()))
}

fn with_toml_entry(text: &str) -> Result<Option<String>> {
    use toml_edit::{Array, DocumentMut, Item, Table, value};
    let mut document: DocumentMut = text.parse().context("it is not valid TOML")?;
    let mut unwritten = Table::new();
    unwritten.set_implicit(true);
    let servers = document
        .entry("mcp_servers")
        .or_insert(Item::Table(unwritten))
        .as_table_like_mut()
        .context("mcp_servers is not a table")?;
    if servers.contains_key(NAME) {
        return Ok(None);
    }
    servers.insert(
        NAME,
        Item::Table(Table::from_iter([("command", value(NAME)), ("args", value(Array::from_iter(["serve"])))])),
    );
    Ok(Some(document.to_string()))
}

//! UIM menus, which the system lays out. One is known by its title and its options.

use std::rc::Rc;

use anyhow::Result;

use super::Layer;
use super::text::Screen;
use crate::domain::{Language, Object};
use crate::graph::Graph;

/// The title must be there, and two options. A long menu shows only a page of them.
pub fn identify(graph: &Graph, candidates: &[Rc<Object>], screen: &Screen) -> Result<Option<Layer>> {
    let lines: Vec<String> = (0..screen.height()).map(|line| screen.line(line)).collect();
    let phrases: Vec<&str> = lines.iter().flat_map(|line| line.split("  ")).map(str::trim).collect();
    let mut found = Vec::new();
    for menu in candidates {
        let Some(title) = menu.text.filter(|title| phrases.contains(&title.words.as_str())) else { continue };
        if graph.member(title.place.member)?.language != Some(Language::Uim) {
            continue;
        }
        let references = graph.references_from(menu.id)?;
        let mut options: Vec<_> = references.iter().filter_map(|one| one.option.zip(one.label)).collect();
        options.dedup();
        let (mut same, mut other) = (0, 0);
        for (option, label) in options {
            let shown = phrases.iter().find_map(|phrase| phrase.strip_prefix(&format!("{option}. ")));
            same += usize::from(shown == Some(label.as_str()));
            other += usize::from(shown.is_some_and(|shown| !label.starts_with(shown)));
        }
        found.extend((same >= 2 && other * 5 <= same).then(|| (same - other, menu.clone())));
    }
    let best = found.iter().map(|(score, _)| *score).max();
    let mut menus = found.into_iter().filter(|(score, _)| Some(*score) == best).map(|(_, menu)| menu);
    Ok(menus.next().map(|file| {
        let equals = menus.map(|menu| (menu, Vec::new())).collect();
        Layer { file, is_window: false, formats: Vec::new(), missing: Vec::new(), equals }
    }))
}

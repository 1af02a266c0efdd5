//! UIM menus, which the system lays out. One is known by its title and its options.

use std::rc::Rc;

use anyhow::Result;

use super::Layer;
use super::text::Screen;
use crate::domain::{Language, Object};
use crate::graph::Graph;
use crate::source::Tree;

/// The title must be there, and two options, with few that are not its own. A long menu shows only a page of them.
pub fn identify(graph: &Graph, tree: &Tree, candidates: &[Rc<Object>], screen: &Screen) -> Result<Option<Layer>> {
    let lines: Vec<String> = (0..screen.height()).map(|line| screen.line(line)).collect();
    let phrases: Vec<&str> = lines.iter().flat_map(|line| line.split("  ")).map(str::trim).collect();
    let mut shown: Vec<(&str, &str)> = phrases.iter().filter_map(|phrase| phrase.split_once(". ")).collect();
    shown.retain(|(number, _)| number.parse::<u32>().is_ok());
    let mut found = Vec::new();
    for menu in candidates {
        let Some(title) = menu.text.filter(|title| phrases.contains(&title.words.as_str())) else { continue };
        let member = graph.member(title.place.member)?;
        if member.language != Some(Language::Uim) {
            continue;
        }
        let references = graph.references_from(menu.id)?;
        let options: Vec<_> = references.iter().filter_map(|one| one.option.zip(one.label)).collect();
        let Ok(source) = tree.read(&member.path) else { continue };
        let (mut same, mut other) = (0, 0);
        for &(number, text) in &shown {
            match options.iter().find(|(option, _)| option.as_str() == number) {
                Some((_, label)) if label.as_str() == text => same += 1,
                Some((_, label)) => other += usize::from(!label.starts_with(text)),
                // An option that runs none of the shop's objects is not in the graph.
                None => {
                    let mut words = text.split(|c: char| !c.is_alphanumeric());
                    other += usize::from(!words.all(|word| source.text.contains(word)));
                }
            }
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

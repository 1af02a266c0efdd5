//! A Mermaid flowchart in which any text stays text.

use std::fmt;

#[derive(Default)]
pub struct Diagram {
    nodes: Vec<String>,
    arrows: Vec<(usize, String, usize)>,
    known: rustc_hash::FxHashMap<String, usize>,
}

impl Diagram {
    pub fn arrow(&mut self, from: &str, label: &str, to: &str) {
        let arrow = (self.node(from), label.to_string(), self.node(to));
        if !self.arrows.contains(&arrow) {
            self.arrows.push(arrow);
        }
    }

    fn node(&mut self, name: &str) -> usize {
        *self.known.entry(name.into()).or_insert_with(|| {
            self.nodes.push(name.into());
            self.nodes.len() - 1
        })
    }
}

/// Nothing at all if it has no arrows.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.arrows.is_empty() {
            f.write_str("flowchart LR")?;
        }
        let mut named = vec![false; self.nodes.len()];
        let mut node = |index: usize| match std::mem::replace(&mut named[index], true) {
            true => format!("n{index}"),
            false => format!("n{index}[\"{}\"]", escape(&self.nodes[index])),
        };
        self.arrows
            .iter()
            .try_for_each(|(from, label, to)| write!(f, "\n  {} -->|\"{}\"| {}", node(*from), escape(label), node(*to)))
    }
}

fn escape(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, ' ' | ',' | '.' | '/' | '_');
    text.chars().map(|c| if is_plain(c) { c.to_string() } else { format!("#{};", u32::from(c)) }).collect()
}

//! Draws a guide's flowchart as SVG, so that a page needs no script and no network to show it.

use std::fmt::Write;

use minijinja::HtmlEscape;

const BOX: (usize, usize) = (124, 28);
const STEP: (usize, usize) = (214, 46);

#[derive(Default)]
struct Chart {
    /// Each with its id in the text.
    nodes: Vec<(String, String)>,
    arrows: Vec<(usize, String, usize)>,
}

/// `None` for Mermaid that is not of the simple kind that guides are written with.
pub fn svg(mermaid: &str) -> Option<String> {
    let chart = Chart::read(mermaid)?;
    let places = chart.places();
    let corner = |node: usize| (places[node].0 * STEP.0 + 2, places[node].1 * STEP.1 + 2);
    let (width, height) =
        (0..places.len()).map(corner).fold((0, 0), |far, (x, y)| (far.0.max(x + BOX.0 + 2), far.1.max(y + BOX.1 + 2)));
    let mut svg = format!(
        r#"<svg class="diagram" role="img" viewBox="0 0 {width} {height}" width="{width}"><defs><marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0L8 4L0 8z"/></marker></defs>"#
    );
    for (index, (from, label, to)) in chart.arrows.iter().enumerate() {
        let ((x1, y1), (x2, y2)) = (corner(*from), corner(*to));
        let (x1, y1, y2) = (x1 + BOX.0, y1 + BOX.1 / 2, y2 + BOX.1 / 2);
        let (bend1, bend2) = (x1 + 50, x2.saturating_sub(50));
        write!(svg, r#"<path class="arrow" marker-end="url(#head)" d="M{x1} {y1}C{bend1} {y1} {bend2} {y2} {x2} {y2}"><title>{}</title></path>"#, HtmlEscape(label)).ok()?;
        // Arrows into one box mostly say the same, so the words stand once, at their heads.
        if chart.arrows[..index].iter().all(|(_, _, other)| other != to) {
            let mut words: Vec<&str> = Vec::new();
            chart
                .arrows
                .iter()
                .filter(|arrow| arrow.2 == *to)
                .for_each(|arrow| words.extend((!words.contains(&arrow.1.as_str())).then_some(arrow.1.as_str())));
            write!(
                svg,
                r#"<text class="words" x="{}" y="{}">{}</text>"#,
                x2.saturating_sub(9),
                y2 - 6,
                HtmlEscape(&words.join(", "))
            )
            .ok()?;
        }
    }
    for (node, (_, name)) in chart.nodes.iter().enumerate() {
        let (x, y) = corner(node);
        write!(
            svg,
            r#"<rect x="{x}" y="{y}" width="{}" height="{}" rx="5"/><text x="{}" y="{}">{}</text>"#,
            BOX.0,
            BOX.1,
            x + BOX.0 / 2,
            y + 19,
            HtmlEscape(name)
        )
        .ok()?;
    }
    Some(svg + "</svg>")
}

impl Chart {
    fn read(mermaid: &str) -> Option<Chart> {
        let mut chart = Chart::default();
        for line in mermaid.strip_prefix("flowchart LR")?.lines().filter(|line| !line.trim().is_empty()).take(500) {
            let (from, rest) = line.split_once("-->|\"")?;
            let (label, to) = rest.split_once("\"|")?;
            let arrow = (chart.node(from.trim()), unescape(label), chart.node(to.trim()));
            chart.arrows.push(arrow);
        }
        Some(chart)
    }

    fn node(&mut self, written: &str) -> usize {
        let (id, name) = written.split_once("[\"").unwrap_or((written, written));
        self.nodes.iter().position(|(known, _)| known == id).unwrap_or_else(|| {
            self.nodes.push((id.into(), unescape(name.trim_end_matches("\"]"))));
            self.nodes.len() - 1
        })
    }

    /// The column and row of each box: right of all that points to it, and level with those.
    fn places(&self) -> Vec<(usize, usize)> {
        let mut forward = petgraph::graphmap::DiGraphMap::<usize, ()>::new();
        for &(from, _, to) in &self.arrows {
            forward.add_node(from);
            forward.add_node(to);
            if !petgraph::algo::has_path_connecting(&forward, to, from, None) {
                forward.add_edge(from, to, ());
            }
        }
        let mut order = petgraph::algo::toposort(&forward, None).unwrap_or_default();
        let before = |node| forward.neighbors_directed(node, petgraph::Incoming);
        let mut places = vec![(0, 0); self.nodes.len()];
        for &node in &order {
            places[node].0 = before(node).map(|other| places[other].0 + 1).max().unwrap_or(0);
        }
        // What nothing points to moves up to what it points to, which keeps arrows short.
        for &node in order.iter().filter(|&&node| before(node).next().is_none()) {
            places[node].0 = forward.neighbors(node).map(|other| places[other].0 - 1).min().unwrap_or(0);
        }
        order.sort_by_key(|&node| (places[node].0, before(node).next().is_none(), node));
        let mut taken = Vec::new();
        for node in order {
            let level = before(node).map(|other| places[other].1).sum::<usize>() / before(node).count().max(1);
            let rows = (0..=self.nodes.len()).filter(|&row| !taken.contains(&(places[node].0, row)));
            places[node].1 = rows.min_by_key(|row| row.abs_diff(level)).unwrap_or(0);
            taken.push(places[node]);
        }
        places
    }
}

/// Mermaid writes a character as `#35;`.
fn unescape(text: &str) -> String {
    let mut pieces = text.split('#');
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |text, piece| {
        match piece.split_once(';').and_then(|(code, rest)| Some((char::from_u32(code.parse().ok()?)?, rest))) {
            Some((character, rest)) => format!("{text}{character}{rest}"),
            None => format!("{text}#{piece}"),
        }
    })
}

//! From the text of a screen to the display file that draws it.
//!
//! `text` cleans what was pasted, and `candidates` picks a few display files from the index by its words.
//! `faces` lays out their formats, `placing` finds where a format stands in the text, `fit` judges
//! whether it is really there, and `reading` takes the fields' values. `wording` says which words are
//! evidence. A UIM menu has no positions, so `menus` knows it by its options.

mod candidates;
mod faces;
mod fit;
mod menus;
mod placing;
mod reading;
mod text;
mod wording;

use std::cmp::Reverse;
use std::rc::Rc;

use anyhow::Result;

use crate::domain::{Name, Object, ObjectKind};
use crate::graph::Graph;
use crate::lang;
use crate::source::Tree;
use faces::Layout;
use fit::Fit;
use text::Screen;

/// How many windows may lie on each other.
const WINDOW_LIMIT: usize = 6;

#[derive(Default)]
pub struct Identified {
    /// From the top window down to the screen behind.
    pub layers: Vec<Layer>,
    /// A window that nothing in the index draws covers some of it.
    pub has_unknown_window: bool,
}

/// What one display file draws.
pub struct Layer {
    pub file: Rc<Object>,
    pub is_window: bool,
    pub formats: Vec<SeenFormat>,
    /// Fixed text that is always shown and is not there, with its line.
    pub missing: Vec<(String, u32)>,
    /// Other files that fit as well, with their formats.
    pub equals: Vec<(Rc<Object>, Vec<Name>)>,
}

pub struct SeenFormat {
    pub name: Name,
    pub line: u32,
    pub is_subfile: bool,
    /// It has no fixed text, and only has fields where the screen has data.
    pub by_position: bool,
    /// Formats of the same file that show the same text in the same place.
    pub alike: Vec<Name>,
    pub fields: Vec<SeenField>,
}

pub struct SeenField {
    pub name: Name,
    pub row: i32,
    pub column: i32,
    pub is_input: bool,
    pub line: u32,
    /// One, or one for each record of a subfile. `None` where it is hidden or its place is not certain.
    pub values: Vec<Option<String>>,
}

pub fn identify(graph: &Graph, tree: &Tree, text: &str) -> Result<Identified> {
    let mut screen = Screen::read(text)?;
    let candidates = candidates::pick(graph, &screen)?;
    let mut layouts = Vec::new();
    for file in candidates.iter().filter(|file| file.kind == ObjectKind::Display) {
        let Some(place) = file.place.filter(|_| file.has_source()) else { continue };
        let Ok(content) = tree.read(&graph.member(place.member)?.path) else { continue };
        let record = graph.record(file.id)?.unwrap_or_default();
        let mut displays = lang::displays(&content.text);
        // Where both sizes fit, the first is taken.
        displays.sort_by_key(|display| (display.columns > 80) != screen.is_wide());
        layouts.extend(displays.iter().map(|display| Layout::new(file.clone(), display, &record)));
    }

    let mut found = Identified::default();
    for _ in 0..=WINDOW_LIMIT {
        let fits = layouts.iter().flat_map(|layout| fit::all(layout, &screen));
        let (mut windows, mut whole): (Vec<Fit>, Vec<Fit>) = fits.partition(|fit| fit.cover.is_some());
        whole.sort_by_key(|fit| Reverse(fit.rank()));
        // A window may have the labels of a full screen. If they fit alike, a border decides.
        let has_border = screen.frame().is_some();
        windows.retain(|window| {
            whole.first().is_none_or(|best| !best.has_text_of(window) || has_border && window.rank() >= best.rank())
        });
        // The top window is the one that nothing disturbs.
        windows.sort_by_key(|fit| Reverse((fit.is_clean(), fit.rank())));
        if let Some(cover) = windows.first().and_then(|top| top.cover) {
            found.layers.push(layer(&windows));
            screen.covers.push(cover);
        } else if !whole.is_empty() {
            found.layers.push(layer(&whole));
            break;
        } else if let Some(menu) = menus::identify(graph, tree, &candidates, &screen)? {
            found.layers.push(menu);
            break;
        } else if let Some(frame) = screen.frame() {
            found.has_unknown_window = true;
            screen.covers.push(frame);
        } else {
            break;
        }
    }
    Ok(found)
}

/// `fits` has the best first.
fn layer(fits: &[Fit]) -> Layer {
    let best = &fits[0];
    let mut layer = best.layer();
    for other in fits.iter().filter(|other| other.rank() == best.rank() && best.has_text_of(other)).map(Fit::layer) {
        if other.file.id != layer.file.id && layer.equals.iter().all(|(known, _)| known.id != other.file.id) {
            layer.equals.push((other.file, other.formats.iter().map(|format| format.name).collect()));
        } else if other.file.id == layer.file.id {
            let new = other.formats.iter().map(|format| format.name);
            let is_new = |name: &Name| layer.formats.iter().all(|own| own.name != *name && !own.alike.contains(name));
            let new: Vec<Name> = new.filter(is_new).collect();
            layer.formats[0].alike.extend(new);
        }
    }
    layer
}

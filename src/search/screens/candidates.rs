//! The few display files and menus that are worth reading for a screen.

use std::collections::BTreeSet;
use std::rc::Rc;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::text::Screen;
use crate::domain::Object;
use crate::graph::Graph;
use crate::search::index;
use crate::search::words::stems;

/// Each round looks among the words that the best file of the last one lacks, which is how a small window is found.
const ROUNDS: usize = 3;
/// Taken in one round; and at most, where more have the same score.
const ROUND_SIZE: usize = 25;
const TIE_LIMIT: usize = 200;

/// In the order of their paths.
pub fn pick(graph: &Graph, screen: &Screen) -> Result<Vec<Rc<Object>>> {
    let words: BTreeSet<_> = screen.words().flat_map(stems).collect();
    let mut lists = words.into_iter().map(|word| index::screens_with(graph, word)).collect::<Result<Vec<_>>>()?;
    let most = lists.iter().map(Vec::len).max().unwrap_or(0) as f64;
    let mut rows = BTreeSet::new();
    for _ in 0..ROUNDS {
        let mut scores = FxHashMap::<i64, u32>::default();
        for list in &lists {
            let rarity = (100.0 * (1.0 + most / list.len().max(1) as f64).ln()) as u32;
            list.iter().for_each(|&row| *scores.entry(row).or_default() += rarity);
        }
        let mut ranked: Vec<(u32, i64)> = scores.into_iter().map(|(row, score)| (score, row)).collect();
        ranked.sort_by_key(|&(score, row)| (std::cmp::Reverse(score), row));
        let Some(&(top, best)) = ranked.first() else { break };
        let taken = ranked.iter().take_while(|(score, _)| *score == top).count().clamp(ROUND_SIZE, TIE_LIMIT);
        rows.extend(ranked.iter().take(taken).map(|(_, row)| *row));
        lists.retain(|list| !list.contains(&best));
    }
    let mut files = Vec::new();
    for row in rows {
        files.extend(graph.object_at(row)?);
    }
    graph.sort_by_place(&mut files, |file| (file.place.unwrap_or_default(), file.ordinal))?;
    Ok(files)
}

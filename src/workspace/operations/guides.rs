//! `guide`: one guide as it stands now, or the list of guides.

use anyhow::Result;
use serde_json::json;

use crate::domain::listed;
use crate::guide::{self, Ledger, Slug};
use crate::upkeep::{self, Kind};
use crate::workspace::{Format, Report, View};

const NOTICE_LIMIT: usize = 20;

/// Citations that moved are given as they are now, and whatever is stale is marked where it stands.
pub fn guide(view: &View, concept: Option<&str>, format: Format) -> Result<Report> {
    let root = &view.tree.root;
    let (all, mut report) = (guide::list(root), Report::new(format));
    let Some(concept) = concept else {
        for slug in &all {
            report.data(&json!({ "concept": slug.as_str(), "guide": slug.guide_path() }))?;
            report.text(slug.guide_path());
        }
        return Ok(if all.is_empty() {
            Report::none(format, "There are no guides yet: map a concept first.")
        } else {
            report
        });
    };
    let Some(slug) = meant(view, &all, concept)? else {
        let others = if all.is_empty() {
            String::new()
        } else {
            format!(" Guides: {}.", listed(all.iter().map(Slug::as_str), 20))
        };
        return Ok(Report::none(format, format!("There is no guide to \"{concept}\" yet: map it first.{others}")));
    };
    let inspection = upkeep::inspect(view.checker, root, &slug)?;
    let text = inspection.marked_text(&slug)?;
    let stale: Vec<_> = inspection.findings.iter().filter(|finding| finding.kind < Kind::ByHand).collect();
    if !stale.is_empty() {
        report.text("STALE: this guide no longer agrees with the source. Map the concept again.");
        stale.iter().take(NOTICE_LIMIT).for_each(|finding| {
            report.text(format!("- {}: {} ({})", finding.kind.words(), finding.claim, finding.message))
        });
        report.text(
            stale.get(NOTICE_LIMIT).map(|_| format!("- and {} more\n", stale.len() - NOTICE_LIMIT)).unwrap_or_default(),
        );
    }
    let spots = inspection.new_blind_spots(view.checker)?;
    spots.iter().for_each(|spot| report.text(format!("New blind spot since this guide was written: {spot}\n")));
    report.text(&text);
    report.data(&json!({
        "concept": inspection.ledger.concept, "guide": slug.guide_path(), "stale": stale, "new_blind_spots": spots, "text": text
    }))?;
    Ok(report)
}

/// The names that [`guide`] takes.
pub fn guide_names(root: &std::path::Path) -> Vec<String> {
    guide::list(root).iter().map(|slug| slug.as_str().into()).collect()
}

/// By its name, or else by part of that or by another word for it, if that fits only one.
fn meant(view: &View, all: &[Slug], concept: &str) -> Result<Option<Slug>> {
    let wanted = Slug::of(concept)?;
    if all.contains(&wanted) {
        return Ok(Some(wanted));
    }
    let fits = |slug: &&Slug| {
        let words = Ledger::read(&view.tree.root, slug).ok().flatten().map(|ledger| ledger.words).unwrap_or_default();
        let mut names = words.iter().map(String::as_str).chain([slug.as_str()]);
        names.any(|name| wanted.as_str().split('-').all(|word| name.contains(word)))
    };
    Ok(match all.iter().filter(fits).collect::<Vec<_>>()[..] {
        [only] => Some(only.clone()),
        _ => None,
    })
}

//! `guide`: one guide with its facts settled again, or the list of guides.

use anyhow::Result;
use serde_json::json;

use crate::claim::{Fact, Outcome};
use crate::domain::listed;
use crate::guide::{self, Ledger, Slug};
use crate::workspace::{Format, Report, View};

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
    let wanted = Slug::of(concept)?;
    let partly: Vec<&Slug> =
        all.iter().filter(|slug| wanted.as_str().split('-').all(|word| slug.as_str().contains(word))).collect();
    let slug = if let ([only], false) = (&partly[..], all.contains(&wanted)) { *only } else { &wanted };
    let (Some(text), Some(ledger)) = (guide::read(root, &slug.guide_path())?, Ledger::read(root, slug)?) else {
        let others = if all.is_empty() {
            String::new()
        } else {
            format!(" Guides: {}.", listed(all.iter().map(Slug::as_str), 20))
        };
        return Ok(Report::none(format, format!("There is no guide to \"{concept}\" yet: map it first.{others}")));
    };
    let mut stale = Vec::new();
    for entry in ledger.claims.iter().filter(|entry| entry.verdict == Outcome::Confirmed) {
        let now = Fact::parse(&entry.claim).map(|fact| view.checker.check(&fact)).transpose()?;
        match now {
            Some(now) if now.outcome() != Outcome::Confirmed => {
                stale.push(format!("{} is now {}: {}", entry.claim, now.outcome(), now.reason.unwrap_or_default()))
            }
            Some(now) if guide::Entry::new(&entry.claim, &now).evidence.first() != entry.evidence.first() => {
                stale.extend(
                    now.citations()
                        .first()
                        .map(|cited| format!("{} still holds, now at {}:{}", entry.claim, cited.path(), cited.span())),
                );
            }
            _ => {}
        }
    }
    if !stale.is_empty() {
        stale.sort_by_key(|line| line.contains(" still holds, "));
        report.text("STALE: the source has changed since this guide was written. Map the concept again.");
        stale.iter().take(30).for_each(|line| report.text(format!("- {line}")));
        report.text(stale.get(30).map(|_| format!("- and {} more\n", stale.len() - 30)).unwrap_or_default());
    }
    report.text(text.trim_end());
    report.data(&json!({ "concept": ledger.concept, "guide": slug.guide_path(), "stale": stale, "text": text }))?;
    Ok(report)
}

//! `site`: the guides as static pages that need no network.

use anyhow::{Result, ensure};

use crate::domain::counted;
use crate::guide::{self, Entry, Page};
use crate::store;
use crate::upkeep::{self, Kind};
use crate::workspace::{Format, Report, View};

const FOLDER: &str = "site";

/// On each page's second line, so that no other file is ever replaced or removed.
const SIGNATURE: &str = "<!-- Written by fieldguide site. -->";

pub fn site(view: &View, format: Format) -> Result<Report> {
    let (root, mut report, mut pages) = (&view.tree.root, Report::new(format), Vec::new());
    for slug in guide::list(root) {
        let inspection = upkeep::inspect(view.checker, root, &slug)?;
        let staleness = |entry: &Entry| {
            let found = inspection
                .findings
                .iter()
                .find(|finding| finding.kind <= Kind::NeedsChallenge && finding.claim == entry.claim);
            found.map(|finding| finding.message.clone())
        };
        pages.push(Page::new(
            &slug,
            &inspection.marked_text(&slug)?,
            &inspection.ledger,
            view.checker.reader,
            &staleness,
        ));
    }
    if pages.is_empty() {
        return Ok(Report::none(format, "There are no guides yet: map a concept first."));
    }
    let files = guide::site(&pages)?;
    let is_own = |name: &str| {
        anyhow::Ok(guide::read(root, &format!("{FOLDER}/{name}"))?.map(|text| text.lines().nth(1) == Some(SIGNATURE)))
    };
    for (name, _) in &files {
        ensure!(is_own(name)? != Some(false), "fieldguide did not write {FOLDER}/{name}: move it away first");
    }
    files.iter().try_for_each(|(name, html)| store::write(root, &format!("{FOLDER}/{name}"), html))?;
    // The pages of guides that are gone.
    for entry in std::fs::read_dir(root.join(FOLDER))?.flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(".html")
            && files.iter().all(|(own, _)| *own != name)
            && matches!(is_own(&name), Ok(Some(true)))
        {
            std::fs::remove_file(entry.path())?;
        }
    }
    report.data(&serde_json::json!({ "path": format!("{FOLDER}/index.html"), "guides": pages.len() }))?;
    report.text(format!("{FOLDER}/index.html: {}", counted(pages.len(), "guide")));
    Ok(report)
}

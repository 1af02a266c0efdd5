//! `check`: is every guide still true? It needs no model.

use anyhow::Result;

use crate::domain::counted;
use crate::guide;
use crate::upkeep::{self, Finding, Kind};
use crate::workspace::{Format, Report, View};

/// Of one kind in one guide. JSON and annotations have them all.
const SHOWN: usize = 12;

/// With `fix`, citations that moved are mended and are no longer findings. `annotate` is for a pull request on GitHub.
pub fn check(view: &View, fix: bool, annotate: bool, format: Format) -> Result<Report> {
    let (root, mut report) = (&view.tree.root, Report::new(format));
    let (slugs, mut stale, mut mended) = (guide::list(root), 0, 0);
    for slug in &slugs {
        let mut findings = match upkeep::inspect(view.checker, root, slug) {
            Ok(inspection) => {
                if fix {
                    guide::write_both(root, slug, &inspection.text, &inspection.ledger)?;
                }
                inspection.findings
            }
            Err(error) if crate::store::is_damage(&error) => return Err(error),
            Err(error) => vec![Finding::new(slug, Vec::new(), Kind::Damaged, slug.as_str(), format!("{error:#}"))],
        };
        mended += findings.extract_if(.., |finding| fix && finding.kind == Kind::Moved).count();
        stale += usize::from(!findings.is_empty());
        findings.iter().try_for_each(|finding| report.data(finding))?;
        for alike in findings.chunk_by(|a, b| a.kind == b.kind) {
            let shown = if annotate { alike.len() } else { SHOWN };
            alike
                .iter()
                .take(shown)
                .for_each(|finding| report.text(if annotate { annotation(finding) } else { plain(finding) }));
            alike.get(shown).into_iter().for_each(|next| {
                report.text(format!("{}: and {} more: {}", next.guide, alike.len() - shown, next.kind.words()))
            });
        }
    }
    if mended > 0 {
        report.note(format!("Moved the citations of {}.", counted(mended, "claim")));
    }
    report.negative = stale > 0;
    report.note(match stale {
        0 => format!("{} checked; none is out of date.", counted(slugs.len(), "guide")),
        _ => format!(
            "{stale} of {} out of date. `check --fix` mends what only moved; `map` redoes the rest.",
            counted(slugs.len(), "guide")
        ),
    });
    Ok(report)
}

fn plain(finding: &Finding) -> String {
    format!("{}:{}: {}: {}\n  {}", finding.guide, finding.line, finding.kind.words(), finding.claim, finding.message)
}

fn annotation(finding: &Finding) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let level = if finding.kind <= Kind::NeedsChallenge { "error" } else { "warning" };
    let file = data(&finding.guide).replace(':', "%3A").replace(',', "%2C");
    format!(
        "::{level} file={file},line={},title={}::{}",
        finding.line,
        finding.kind.words(),
        data(&format!("{}\n{}", finding.claim, finding.message))
    )
}

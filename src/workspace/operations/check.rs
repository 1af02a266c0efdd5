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
    let (slugs, mut stale, mut mended) = (guide::list_all(root), 0, 0);
    let mut kinds = Vec::new();
    for slug in &slugs {
        let mut findings = match upkeep::inspect(view.checker, root, slug) {
            Ok(inspection) => {
                if fix && inspection.has_moved {
                    guide::rewrite(root, slug, &inspection.old_text, &inspection.text, &inspection.ledger)?;
                }
                inspection.findings
            }
            Err(error) if crate::store::is_damage(&error) => return Err(error),
            Err(error) => vec![Finding::new(slug, Vec::new(), Kind::Damaged, slug.as_str(), &format!("{error:#}"))],
        };
        mended += findings.extract_if(.., |finding| fix && finding.kind == Kind::Moved).count();
        stale += usize::from(!findings.is_empty());
        kinds.extend(findings.iter().map(|finding| finding.kind));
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
    let guides = counted(slugs.len(), "guide");
    report.note(match stale {
        0 if slugs.is_empty() => "There are no guides to check: map a concept first.".into(),
        0 => format!("{guides} checked; none is out of date."),
        _ => format!("{stale} of {guides} out of date.{}", remedies(&kinds)),
    });
    Ok(report)
}

fn remedies(kinds: &[Kind]) -> String {
    let remedies: [(&[Kind], &str); 3] = [
        (&[Kind::Moved], " `check --fix` mends what only moved."),
        (&[Kind::False, Kind::Unconfirmed, Kind::NewProgram, Kind::ByHand], " `map CONCEPT` writes a guide again."),
        (&[Kind::NeedsChallenge], " Prose gets a new challenge from `map CONCEPT` with --agent, --model or --command."),
    ];
    let is_needed = |cured: &[Kind]| cured.iter().any(|kind| kinds.contains(kind));
    remedies.into_iter().filter(|(cured, _)| is_needed(cured)).map(|(_, remedy)| remedy).collect()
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

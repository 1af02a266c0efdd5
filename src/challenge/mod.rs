//! Takes one claim to a verdict. It knows nothing of runs.

use anyhow::{Context, Result};

use crate::claim::{Checker, Citation, Claim, Fact, Judgement, Reader, Verdict};
use crate::domain::Span;

/// A fact needs no citation, and gets the right one whatever it came with.
pub fn challenge(checker: &Checker, claim: &Claim) -> Result<Judgement> {
    if let Some(fact) = Fact::parse(&claim.sentence) {
        return checker.check(&fact);
    }
    let cited: Result<Vec<Citation>> = claim.cites.iter().map(|cite| read(checker.reader, cite)).collect();
    Ok(match cited {
        Ok(citations) => Judgement {
            verdict: Verdict::Unverifiable(citations),
            ..Judgement::unverifiable(
                "it is not in the fact language, such as \"ORD100 updates ORDHDR\", so the graph cannot settle it",
            )
        },
        Err(error) => Judgement::unverifiable(format!("{error:#}")),
    })
}

fn read(reader: &Reader, cite: &str) -> Result<Citation> {
    let parsed = || {
        let (path, lines) = cite.trim().rsplit_once(':')?;
        let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
        Some((path.replace('\\', "/"), Span::new(first.trim().parse().ok()?, last.trim().parse().ok()?)))
    };
    let (path, span) = parsed().with_context(|| format!("\"{cite}\" is not a citation such as path:12-15"))?;
    reader.cite_lines(path.trim_start_matches("./"), span)
}

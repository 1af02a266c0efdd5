//! `index`: what was read, what was skipped, and what was not understood.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use serde::Serialize;

use crate::domain::{Language, counted, listed};
use crate::graph::tables;
use crate::workspace::{Format, Report, View};

/// Text shows this many of each sort; JSON has them all.
const SHOWN: usize = 25;

#[derive(Serialize)]
struct Summary<'a> {
    members: usize,
    code_lines: u64,
    lines_not_understood: u64,
    parsed: usize,
    linked: usize,
    removed: usize,
    languages: BTreeMap<Language, usize>,
    skipped_suffixes: &'a BTreeMap<String, usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Trouble {
    path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    problem: String,
}

pub fn index(view: &View, format: Format) -> Result<Report> {
    let refreshed = view.refreshed;
    let (parsed, linked, removed, skipped_suffixes) =
        (refreshed.parsed, refreshed.linked, refreshed.removed, &view.listing.other_suffixes);
    let mut summary = Summary {
        members: 0,
        code_lines: 0,
        lines_not_understood: 0,
        parsed,
        linked,
        removed,
        languages: BTreeMap::new(),
        skipped_suffixes,
    };
    let mut skipped: Vec<Trouble> = view
        .listing
        .passed_over
        .iter()
        .map(|(path, why)| Trouble { path: path.clone(), line: None, problem: why.clone() })
        .collect();
    let (mut problems, mut listings) = (Vec::new(), false);
    let mut readings: rustc_hash::FxHashMap<_, _> = tables::readings(view.graph.db)?.into_iter().collect();
    for (member, _) in tables::members(view.graph.db)? {
        let reading = readings.remove(&member.id).unwrap_or_default();
        match member.language {
            None => skipped.push(Trouble {
                path: member.path,
                line: None,
                problem: "its text is not IBM i source in a known language".into(),
            }),
            Some(Language::Foreign) => {
                skipped.push(Trouble { path: member.path, line: None, problem: "only the names in it are read".into() })
            }
            Some(language) => {
                summary.members += 1;
                *summary.languages.entry(language).or_default() += 1;
                listings |= language == Language::Listing;
                let lines: u32 = reading.problems.iter().map(|(span, _)| span.last - span.first + 1).sum();
                summary.code_lines += u64::from(reading.code_lines);
                summary.lines_not_understood += u64::from(lines.min(reading.code_lines.max(1)));
                problems.extend(reading.problems.into_iter().map(|(span, problem)| Trouble {
                    path: member.path.clone(),
                    line: Some(span.first),
                    problem,
                }));
            }
        }
    }
    let mut differences = Vec::new();
    for (problem, place) in if listings { view.graph.all_disagreements()? } else { Vec::new() } {
        differences.push(Trouble {
            path: view.graph.member(place.member)?.path.clone(),
            line: Some(place.span.first),
            problem,
        });
    }
    let mut report = Report::new(format);
    report.item(&summary)?;
    let differ = "Where a listing and the source differ, the running object may be another version";
    for (heading, mut troubles) in [("Not understood", problems), ("Skipped", skipped), (differ, differences)] {
        troubles.sort();
        troubles.iter().try_for_each(|trouble| report.data(trouble))?;
        troubles.first().into_iter().for_each(|_| report.text(format!("{heading}:")));
        troubles.iter().take(SHOWN).for_each(|trouble| report.text(trouble));
        troubles
            .get(SHOWN)
            .into_iter()
            .for_each(|_| report.text(format!("  and {} more; --json lists them all", troubles.len() - SHOWN)));
    }
    if summary.members == 0 {
        report.negative = true;
        report.note("No source was found. Run fieldguide in the folder that holds it, or set `source:` or `extensions:` in fieldguide.yaml.");
    }
    Ok(report)
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let share = 100.0 * self.lines_not_understood as f64 / self.code_lines.max(1) as f64;
        writeln!(
            f,
            "{}, {} lines of code, {} not understood ({share:.2}%)",
            counted(self.members, "member"),
            self.code_lines,
            self.lines_not_understood
        )?;
        write!(f, "This time: {} parsed, {} linked, {} removed", self.parsed, self.linked, self.removed)?;
        if !self.skipped_suffixes.is_empty() {
            let mut suffixes: Vec<_> = self.skipped_suffixes.iter().collect();
            suffixes.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
            let all = listed(suffixes.iter().map(|(suffix, count)| format!("{count} .{suffix}")), 12);
            write!(f, "\nNot source by their suffix (`extensions:` in fieldguide.yaml adds one): {all}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "  {}{}: {}", self.path, self.line.map(|line| format!(":{line}")).unwrap_or_default(), self.problem)
    }
}

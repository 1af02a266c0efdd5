//! What models add to a guide: researched, written, challenged, and corrected once.

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;

use super::documents::Document;
use super::{Put, Run};
use crate::claim::{Claim, Outcome};
use crate::guide::{Block, Draft, Entry, Ledger, Part, Shown, Standing};
use crate::workers::replies::{Corrected, Drafted, Researched, shaped};
use crate::workers::{Brief, Excerpt, Phase, Prompts};

const CORRECTION_BATCH: usize = 12;

/// A place in the guide, with what stands there.
enum Slot {
    Settled(Entry),
    Open(Put, Shown),
}

impl Run<'_> {
    /// The entries that models wrote, old and new. `None` while tasks are open.
    pub(super) fn prose(
        &self,
        draft: &Draft,
        documents: &[Document],
        ledger: &mut Ledger,
    ) -> Result<Option<Vec<Entry>>> {
        let mut slots = Vec::new();
        for entry in ledger.claims.iter().filter(|entry| entry.verdict != Outcome::Refuted) {
            slots.extend(self.carried_over(entry)?);
        }
        if let Some(prompts) = self.prompts {
            let Some(fresh) = self.write(prompts, draft, documents, ledger)? else { return Ok(None) };
            slots.extend(fresh);
        }
        let was_refuted = |entry: &&Entry| {
            // A document's false facts are found again on every run.
            let is_found_again =
                matches!(entry.shown, Some(Shown::Against(_))) && crate::claim::Fact::parse(&entry.claim).is_some();
            entry.verdict == Outcome::Refuted && entry.shown.is_some() && !is_found_again
        };
        let refuted_before: Vec<Entry> = ledger.claims.iter().filter(was_refuted).cloned().collect();
        let Some((mut entries, authors)) = self.settle(slots)? else { return Ok(None) };
        let Some(corrections) = self.correct(&entries, &authors)? else { return Ok(None) };
        let (positions, slots): (Vec<usize>, Vec<Slot>) = corrections.into_iter().unzip();
        let Some((corrected, _)) = self.settle(slots)? else { return Ok(None) };
        for (position, entry) in positions.into_iter().zip(corrected).rev() {
            entries.insert(position + 1, entry);
        }
        // What was refuted stays on record, after the rest.
        entries.extend(refuted_before);
        entries.sort_by_key(|entry| entry.verdict == Outcome::Refuted);
        let mut seen = rustc_hash::FxHashSet::default();
        entries.retain(|entry| seen.insert(entry.claim.clone()));
        Ok(Some(entries))
    }

    /// A verdict lasts for as long as the code that it was given on.
    fn carried_over(&self, entry: &Entry) -> Result<Option<Slot>> {
        let Some(shown) = entry.shown.clone() else { return Ok(None) };
        let again = |entry: Entry| Slot::Open(Put { claim: entry.as_claim(), authors: Vec::new() }, shown);
        Ok(Some(match entry.standing(self.checker)? {
            Standing::Current if !entry.pending => Slot::Settled(entry.clone()),
            Standing::Moved(moved) if !entry.pending => Slot::Settled(moved),
            Standing::Moved(moved) => again(moved),
            Standing::Changed(_, evidence) => again(Entry { evidence, ..entry.clone() }),
            Standing::Current | Standing::Broken(_) => again(entry.clone()),
        }))
    }

    /// Has the programs that no model has read yet researched and written up.
    fn write(
        &self,
        prompts: &Prompts,
        draft: &Draft,
        documents: &[Document],
        ledger: &mut Ledger,
    ) -> Result<Option<Vec<Slot>>> {
        let told = surprises(draft);
        let (mut names, mut briefs) = (Vec::new(), Vec::new());
        for name in ledger.edge.programs.iter().filter(|name| !ledger.researched.contains(name)) {
            if let Some(brief) = self.research_brief(prompts, ledger, name, &told, documents)? {
                names.push(name.clone());
                briefs.push(brief);
            }
        }
        let Some(replies) = self.ask(&briefs)? else { return Ok(None) };
        let (mut findings, mut slots, mut read) = (Vec::new(), Vec::new(), Vec::new());
        for (name, reply) in names.into_iter().zip(&replies) {
            let Ok(found) = shaped::<Researched>(reply.answer.clone()) else { continue };
            let put = |claim| Put { claim, authors: vec![reply.worker.clone()] };
            slots.extend(
                found.contradictions.into_iter().map(|one| Slot::Open(put(one.claim), Shown::Against(one.document))),
            );
            findings.extend(found.findings.into_iter().map(put));
            read.push(name);
        }
        if !findings.is_empty() {
            let standing: Vec<&Entry> = ledger.confirmed().filter(|entry| entry.shown.is_some()).collect();
            let titles: Vec<&String> = standing
                .iter()
                .filter_map(|entry| if let Some(Shown::Heading(title)) = &entry.shown { Some(title) } else { None })
                .collect();
            let values = context! {
                concept => &ledger.concept, words => Serde(&ledger.words), documents => Serde(documents), told => Serde(&told), titles => Serde(titles),
                findings => Serde(findings.iter().map(|put| serde_json::to_string(&put.claim)).collect::<Result<Vec<_>, _>>()?),
                limit => self.effort.pick([12, 40, 80]),
            };
            let Some(mut replies) =
                self.ask(&[prompts.brief(Phase::Write, values, Excerpt::default(), self.checker.reader)?])?
            else {
                return Ok(None);
            };
            let Some((written, writer)) =
                replies.pop().and_then(|reply| Some((shaped::<Drafted>(reply.answer).ok()?, reply.worker)))
            else {
                return Ok(Some(Vec::new()));
            };
            slots.extend(placed(written).into_iter().map(|(claim, shown)| {
                let is_same = |finding: &&Put| {
                    finding.claim.sentence == claim.sentence || finding.claim.cites.first() == claim.cites.first()
                };
                let authors = findings
                    .iter()
                    .filter(is_same)
                    .flat_map(|finding| finding.authors.clone())
                    .chain([writer.clone()])
                    .collect();
                Slot::Open(Put { claim, authors }, shown)
            }));
        }
        ledger.researched.extend(read);
        Ok(Some(slots))
    }

    /// The entries, and for each that was challenged just now, its authors.
    #[expect(clippy::type_complexity)]
    fn settle(&self, slots: Vec<Slot>) -> Result<Option<(Vec<Entry>, Vec<Option<Vec<String>>>)>> {
        let open: Vec<Put> = slots
            .iter()
            .filter_map(|slot| if let Slot::Open(put, _) = slot { Some(put.clone()) } else { None })
            .collect();
        let (judged, is_waiting) = self.verdicts(&open)?;
        let mut judged = judged.into_iter();
        let mut settled = (Vec::new(), Vec::new());
        for slot in slots {
            settled.extend([match slot {
                Slot::Settled(entry) => (entry, None),
                Slot::Open(mut put, shown) => {
                    let Some(one) = judged.next() else { continue };
                    put.claim.facts.extend(
                        one.facts.into_iter().filter(|fact| !put.claim.facts.contains(fact)).collect::<Vec<_>>(),
                    );
                    (
                        Entry {
                            shown: Some(shown),
                            pending: one.pending,
                            ..Entry::new(&put.claim, &one.judgement, self.checker.reader)?
                        },
                        Some(put.authors),
                    )
                }
            }]);
        }
        Ok((!is_waiting).then_some(settled))
    }

    /// Each correction, after the position of the claim that it replaces.
    fn correct(&self, entries: &[Entry], authors: &[Option<Vec<String>>]) -> Result<Option<Vec<(usize, Slot)>>> {
        let Some(prompts) = self.prompts else { return Ok(Some(Vec::new())) };
        let is_statement = |entry: &Entry| !matches!(entry.shown, Some(Shown::Heading(_) | Shown::Question(_)));
        let refuted: Vec<usize> = (0..entries.len())
            .filter(|&index| {
                authors[index].is_some() && entries[index].verdict == Outcome::Refuted && is_statement(&entries[index])
            })
            .collect();
        let mut briefs = Vec::new();
        for batch in refuted.chunks(CORRECTION_BATCH) {
            let mut shown = Excerpt::default();
            batch
                .iter()
                .flat_map(|&index| &entries[index].evidence)
                .try_for_each(|quote| shown.add_routines(self.checker.reader, quote.path(), quote.span()))?;
            let claims: Vec<(usize, &Entry)> = batch.iter().map(|&index| (index + 1, &entries[index])).collect();
            let brief =
                prompts.brief(Phase::Correct, context! { claims => Serde(&claims) }, shown, self.checker.reader)?;
            briefs.push(Brief { expects: claims.iter().map(|(number, _)| number.to_string()).collect(), ..brief });
        }
        let Some(replies) = self.ask(&briefs)? else { return Ok(None) };
        let mut slots = Vec::new();
        for reply in replies {
            for correction in shaped::<Corrected>(reply.answer).map(|answer| answer.corrections).unwrap_or_default() {
                let index = correction.number - 1;
                let authors = authors[index].iter().flatten().cloned().chain([reply.worker.clone()]).collect();
                slots.extend(
                    entries[index]
                        .shown
                        .clone()
                        .map(|shown| (index, Slot::Open(Put { claim: correction.claim, authors }, shown))),
                );
            }
        }
        slots.sort_by_key(|(index, _)| *index);
        slots.dedup_by_key(|(index, _)| *index);
        Ok(Some(slots))
    }
}

/// A heading or a question can say something false too, so each becomes a claim.
fn placed(written: Drafted) -> Vec<(Claim, Shown)> {
    let quoted = |text: &str| text.replace('"', "'");
    let mut placed: Vec<(Claim, Shown)> = written.surprises.into_iter().map(|claim| (claim, Shown::Surprise)).collect();
    for asked in written.questions {
        let sentence = format!("These lines help to answer the question \"{}\"", quoted(&asked.question));
        placed.push((Claim { sentence, cites: asked.cites, facts: Vec::new() }, Shown::Question(asked.question)));
    }
    for feature in written.features {
        let cites = feature.claims.iter().find_map(|claim| claim.cites.first()).into_iter().cloned().collect();
        let sentence = format!("These lines belong under the heading \"{}\"", quoted(&feature.title));
        placed.push((Claim { sentence, cites, facts: Vec::new() }, Shown::Heading(feature.title.clone())));
        placed.extend(feature.claims.into_iter().map(|claim| (claim, Shown::Feature(feature.title.clone()))));
    }
    placed.extend(written.before_sql.into_iter().map(|claim| (claim, Shown::BeforeSql)));
    placed
}

/// What the built-in worker already opens the guide with.
fn surprises(draft: &Draft) -> Vec<String> {
    let blocks =
        draft.sections.iter().filter(|section| section.part == Part::Surprises).flat_map(|section| &section.blocks);
    let lines = blocks
        .flat_map(|block| if let Block::Bullets(lines) = block { &lines[..] } else { &[] })
        .filter(|line| !line.phrases.is_empty());
    let words = |line: &crate::guide::Line| {
        format!("{} {}", line.lead, crate::domain::listed(line.phrases.iter().map(|phrase| &phrase.words), usize::MAX))
    };
    lines.map(|line| words(line).trim().to_string()).collect()
}

//! Takes a batch of claims through the challenge, for a guide and for `verify` alike.

use anyhow::Result;

use super::Run;
use crate::challenge::{self, Prose, Screened};
use crate::claim::{Claim, Judgement, Outcome};
use crate::guide::Effort;
use crate::workers::replies::{Challenged, shaped};
use crate::workers::{Brief, Prompts};

/// A claim, and the workers who must not judge it.
#[derive(Clone)]
pub struct Put {
    pub claim: Claim,
    pub authors: Vec<String>,
}

pub struct Judged {
    pub judgement: Judgement,
    /// The facts that a challenger's confirmation rests on.
    pub facts: Vec<String>,
    /// No challenger has answered.
    pub pending: bool,
    challenger: Option<String>,
}

impl Judged {
    fn mechanical(judgement: Judgement) -> Judged {
        Judged { judgement, facts: Vec::new(), pending: false, challenger: None }
    }

    fn unread(prose: &Prose, why: &str) -> Judged {
        Judged { pending: true, ..Judged::mechanical(prose.unread(why)) }
    }
}

impl Run<'_> {
    /// In order, and whether any task is still open; the claims in such a task are pending.
    pub fn verdicts(&self, claims: &[Put]) -> Result<(Vec<Judged>, bool)> {
        let (mut judged, mut open) = (Vec::new(), Vec::new());
        for (index, put) in claims.iter().enumerate() {
            judged.push(match challenge::screen(self.checker, &put.claim)? {
                Screened::Settled(judgement) => Judged::mechanical(judgement),
                Screened::Open(prose) => {
                    let unread =
                        Judged::unread(&prose, "it is prose, and no model has challenged it as the source now stands");
                    open.push((index, prose, put.authors.clone()));
                    unread
                }
            });
        }
        let Some(prompts) = self.prompts else { return Ok((judged, false)) };
        let Some(first) = self.round(prompts, &open, 1)? else { return Ok((judged, true)) };
        let mut again = Vec::new();
        for ((index, prose, mut authors), verdict) in open.into_iter().zip(first) {
            if self.effort == Effort::Deep && verdict.judgement.outcome() != Outcome::Unverifiable {
                authors.extend(verdict.challenger.clone());
                again.push(((index, prose, authors), verdict));
            } else {
                judged[index] = verdict;
            }
        }
        let (again, firsts): (Vec<_>, Vec<Judged>) = again.into_iter().unzip();
        let Some(seconds) = self.round(prompts, &again, 2)? else { return Ok((judged, true)) };
        for (((index, prose, _), first), second) in again.iter().zip(firsts).zip(seconds) {
            let (one, other) = (first.judgement.outcome(), second.judgement.outcome());
            let disagreement = format!("one challenger found it {one} and another {other}");
            judged[*index] = if one == other {
                first
            } else {
                Judged { pending: second.pending, ..Judged::unread(prose, &disagreement) }
            };
        }
        Ok((judged, false))
    }

    fn round(
        &self,
        prompts: &Prompts,
        open: &[(usize, Prose, Vec<String>)],
        round: usize,
    ) -> Result<Option<Vec<Judged>>> {
        let claims: Vec<&Prose> = open.iter().map(|(_, prose, _)| prose).collect();
        let (mut briefs, groups): (Vec<Brief>, Vec<Vec<usize>>) =
            challenge::briefs(self.checker, prompts, &claims, round)?.into_iter().unzip();
        for (brief, group) in briefs.iter_mut().zip(&groups) {
            brief.barred = group.iter().flat_map(|&member| open[member].2.clone()).collect();
            brief.barred.sort();
            brief.barred.dedup();
        }
        let Some(replies) = self.ask(&briefs)? else { return Ok(None) };
        let mut judged: Vec<Judged> =
            claims.iter().map(|prose| Judged::unread(prose, "its challenger gave no answer that fits")).collect();
        for (reply, group) in replies.iter().zip(groups) {
            let Ok(answer) = shaped::<Challenged>(reply.answer.clone()) else { continue };
            for (member, number) in group.into_iter().zip(1..) {
                let (judgement, facts) = challenge::review(self.checker, claims[member], number, reply, &answer)?;
                judged[member] = Judged { judgement, facts, pending: false, challenger: Some(reply.worker.clone()) };
            }
        }
        Ok(Some(judged))
    }
}

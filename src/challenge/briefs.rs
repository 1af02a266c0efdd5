//! The second step: tasks that ask a worker to refute prose. It gets the sentences, their
//! routines and the related references, and never the draft.

use anyhow::Result;
use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

use super::Prose;
use crate::claim::Checker;
use crate::workers::{Brief, Excerpt, Phase, Prompts, dossier};

/// Claims about the same routines share a task, up to this many of them or this many lines.
const CLAIM_LIMIT: usize = 12;
const LINE_LIMIT: usize = 550;

#[derive(Serialize)]
struct Listed<'a> {
    number: usize,
    sentence: &'a str,
    cites: &'a [String],
    parts: Vec<(String, &'a str)>,
    objections: &'a [String],
}

/// "3b" is the second part of a task's third claim.
pub fn part_id(number: usize, index: usize) -> String {
    format!("{number}{}", char::from(b'a' + index as u8))
}

/// Each brief comes with the positions in `claims` of those that it holds, in its order.
/// A later `round` is a task of its own.
pub fn briefs(
    checker: &Checker,
    prompts: &Prompts,
    claims: &[&Prose],
    round: usize,
) -> Result<Vec<(Brief, Vec<usize>)>> {
    let mut order: Vec<usize> = (0..claims.len()).collect();
    order.sort_by_key(|&index| (claims[index].cited[0].path(), claims[index].cited[0].span(), index));
    let mut groups: Vec<(Excerpt, Vec<usize>)> = Vec::new();
    for index in order {
        let own = excerpt(checker, claims[index])?;
        match groups.last_mut() {
            Some((shown, members))
                if members.len() < CLAIM_LIMIT
                    && shown.line_count() + own.clone().without(shown).line_count() <= LINE_LIMIT =>
            {
                shown.extend(&own);
                members.push(index);
            }
            _ => groups.push((own, vec![index])),
        }
    }
    let each = |(shown, members): (Excerpt, Vec<usize>)| {
        let own: Vec<&Prose> = members.iter().map(|&index| claims[index]).collect();
        Ok((brief(checker, prompts, &own, shown, round)?, members))
    };
    groups.into_iter().map(each).collect()
}

fn excerpt(checker: &Checker, prose: &Prose) -> Result<Excerpt> {
    let mut shown = Excerpt::default();
    prose.cited.iter().try_for_each(|citation| shown.add_routines(checker.reader, citation.path(), citation.span()))?;
    for named in prose.names.iter().filter(|named| named.is_field) {
        for table in &named.objects {
            let field = checker.graph.record(table.id)?.and_then(|record| record.field(named.word).cloned());
            for place in field.iter().flat_map(|field| [Some(field.place), field.typed_at]).flatten() {
                shown.add(&checker.graph.member(place.member)?.path, place.span);
            }
        }
    }
    Ok(shown)
}

fn brief(checker: &Checker, prompts: &Prompts, claims: &[&Prose], shown: Excerpt, round: usize) -> Result<Brief> {
    let (graph, mut known) = (checker.graph, Vec::new());
    for prose in claims {
        let mut lines = Vec::new();
        for named in &prose.names {
            for object in named.objects.iter().take(3) {
                lines.extend(dossier(graph, object, named.is_field.then_some(named.word))?);
            }
        }
        // A sentence in business words names nothing, and is about the member that it cites.
        if let (Some(member), true) = (graph.member_at(prose.cited[0].path())?, lines.is_empty()) {
            lines.extend(
                graph
                    .object_at(crate::graph::tables::row(member.id, 0))?
                    .map(|object| dossier(graph, &object, None))
                    .transpose()?
                    .into_iter()
                    .flatten(),
            );
        }
        lines.into_iter().for_each(|line| known.extend((!known.contains(&line)).then_some(line)));
    }
    let listed: Vec<Listed> = (claims.iter().zip(1..))
        .map(|(prose, number)| Listed {
            number,
            sentence: &prose.claim.sentence,
            cites: &prose.claim.cites,
            parts: prose
                .parts
                .iter()
                .enumerate()
                .map(|(index, part)| (part_id(number, index), part.as_str()))
                .collect(),
            objections: &prose.objections,
        })
        .collect();
    let expects = listed.iter().flat_map(|claim| &claim.parts).map(|(id, _)| id.clone()).collect();
    let values = context! { claims => Serde(&listed), known => Serde(&known), round };
    let mut brief = Brief { expects, ..prompts.brief(Phase::Challenge, values, shown, checker.reader)? };
    // A task is known by its text, and a shop's own prompt may be the same in every round.
    brief.text += &"\n".repeat(round - 1);
    Ok(brief)
}

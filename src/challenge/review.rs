//! The third step: looks up what a challenger pasted. Its word counts only with lines that it was
//! shown, that are live code, and that bear on what the claim names.

use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use super::Prose;
use super::briefs::part_id;
use super::names::Named;
use super::objections::WRITING;
use crate::claim::{Checker, Citation, Evidence, Fact, Judgement, Outcome, Outline, Settler, Verdict, Wording};
use crate::domain::{MemberId, Object, Span};
use crate::workers::Reply;
use crate::workers::replies::{Challenged, PartVerdict, Pasted};

/// What one part of a claim comes to.
struct Reviewed {
    outcome: Outcome,
    reason: String,
    citations: Vec<Citation>,
    /// The facts that a confirmation rests on, with what could overturn them.
    facts: Vec<(String, Vec<String>)>,
}

/// The judgement of the reply's claim of this number, and the facts that it rests on.
pub fn review(
    checker: &Checker,
    prose: &Prose,
    number: usize,
    reply: &Reply,
    answer: &Challenged,
) -> Result<(Judgement, Vec<String>)> {
    let mut parts = Vec::new();
    for (index, part) in prose.parts.iter().enumerate() {
        let given = answer.verdicts.iter().find(|verdict| verdict.part == part_id(number, index));
        let reviewed = given
            .map(|given| review_part(checker, prose, part, given, reply))
            .unwrap_or_else(|| Err(anyhow::anyhow!("the challenger gave no verdict")));
        parts.push(reviewed.unwrap_or_else(|why| Reviewed {
            outcome: Outcome::Unverifiable,
            reason: format!("{why:#}"),
            citations: Vec::new(),
            facts: Vec::new(),
        }));
    }
    let settled_by = if reply.self_reviewed { Settler::SelfReviewed } else { Settler::Model };
    let failed = [Outcome::Refuted, Outcome::Unverifiable]
        .iter()
        .find_map(|outcome| parts.iter().zip(&prose.parts).find(|(part, _)| part.outcome == *outcome));
    if let Some((part, words)) = failed {
        let verdict = if part.outcome == Outcome::Refuted {
            Verdict::Refuted(part.citations.clone())
        } else {
            Verdict::Unverifiable(prose.cited.clone())
        };
        let reason = if parts.len() > 1 { format!("\"{words}\": {}", part.reason) } else { part.reason.clone() };
        return Ok((Judgement { settled_by, ..Judgement::new(verdict, Some(reason)) }, Vec::new()));
    }
    if let Some(objection) = prose.objections.first() {
        return Ok((prose.unread(objection), Vec::new()));
    }
    let (mut citations, mut facts, mut blind_spots) = (Vec::new(), Vec::new(), Vec::new());
    for part in parts {
        part.citations
            .into_iter()
            .for_each(|citation| citations.extend((!citations.contains(&citation)).then_some(citation)));
        for (fact, spots) in part.facts {
            facts.extend((!facts.contains(&fact)).then_some(fact));
            spots.into_iter().for_each(|spot| blind_spots.extend((!blind_spots.contains(&spot)).then_some(spot)));
        }
    }
    let verdict = Evidence::new(citations).map_or(Verdict::Unverifiable(prose.cited.clone()), Verdict::Confirmed);
    Ok((Judgement { verdict, settled_by, reason: None, blind_spots }, facts))
}

/// An error is why the challenger's word does not count.
fn review_part(checker: &Checker, prose: &Prose, part: &str, given: &PartVerdict, reply: &Reply) -> Result<Reviewed> {
    let reason: String = given.why.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(400).collect();
    ensure!(given.verdict != Outcome::Unverifiable, "{reason}");
    let wording = Wording::new(part);
    let (mut code, mut remarks) = (Vec::new(), Vec::new());
    for pasted in given.lines.iter().take(20) {
        let (citation, is_code) = look_up(checker, pasted, reply)?;
        code.extend(is_code.then(|| citation.clone()));
        remarks.push(citation);
    }
    let own: Vec<&Named> = prose.names.iter().filter(|named| wording.names().contains(&named.word.as_str())).collect();
    let mut bearing = Vec::new();
    for citation in code {
        bearing.extend(bears(checker, prose, &citation)?.then_some(citation));
    }
    let mut facts = Vec::new();
    let mut sweep: Option<Vec<Citation>> = None;
    for fact in given.facts.iter().take(8).filter_map(|written| Fact::parse(written)) {
        let (judgement, words) = (checker.check(&fact)?, fact.to_string());
        let is_relevant = prose.names.iter().any(|named| Wording::new(&words).names().contains(&named.word.as_str()))
            || judgement.citations().iter().any(|cited| prose.cited.iter().any(|own| own.path() == cited.path()));
        match (given.verdict, judgement.outcome()) {
            // That P does not call Q is neither shown nor overturned by the graph refuting that it does.
            (_, Outcome::Refuted) if wording.is_negated() && !matches!(fact, Fact::Only(..)) => {}
            (Outcome::Refuted, Outcome::Refuted) if is_relevant => {
                let reason = format!("{reason} ({})", judgement.reason.as_deref().unwrap_or_default());
                let citations = [bearing, judgement.citations().to_vec()].concat();
                return Ok(Reviewed { outcome: Outcome::Refuted, reason, citations, facts });
            }
            (Outcome::Confirmed, Outcome::Refuted | Outcome::Unverifiable) => {
                bail!("the graph does not confirm \"{words}\": {}", judgement.reason.unwrap_or_default())
            }
            (_, Outcome::Confirmed) if is_relevant => {
                let lines = || judgement.citations().iter().take(3).cloned();
                // A true fact can speak against other words, and never for them.
                bearing.extend(lines().filter(|_| given.verdict == Outcome::Refuted));
                sweep = sweep.or(says_the_same(&fact, &wording, &own).then(|| lines().collect()));
                facts.push((words, judgement.blind_spots));
            }
            _ => {}
        }
    }
    ensure!(!bearing.is_empty(), "the challenger pasted no line of live code that bears on what it names");
    if given.verdict == Outcome::Confirmed {
        let is_actor = |name: &str| own.iter().any(|named| named.word == name && named.actor().is_some());
        if wording.is_sweeping() || wording.singled_out().any(is_actor) {
            bearing.extend(sweep.context(
                "no excerpt can show a claim about the whole system: it needs a fact such as \"only P writes T\"",
            )?);
        } else {
            ensure_in_place(checker, prose, &wording, &own, &bearing)?;
        }
        if wording.states_purpose() {
            let comment = remarks.into_iter().find(|remark| tells_purpose(checker, &wording, remark, &bearing));
            bearing.push(comment.context("it says what the code is for, and no comment in the source says so")?);
        }
    }
    Ok(Reviewed { outcome: given.verdict, reason, citations: bearing, facts })
}

/// Whether a fact about the whole system has the part's objects and its verb.
fn says_the_same(fact: &Fact, wording: &Wording, own: &[&Named]) -> bool {
    let Fact::Only(_, deed) = fact else { return false };
    let (spelt, deed) = (fact.to_string(), deed.words(true));
    let stem = deed.split(' ').next().unwrap_or_default().trim_end_matches('e');
    let has_verb =
        wording.words().iter().any(|word| word.starts_with(stem)) || stem == "writ" && wording.has_any(WRITING);
    let mut objects = own.iter().filter(|named| !named.objects.is_empty());
    has_verb && objects.all(|named| Wording::new(&spelt).names().contains(&named.word.as_str()))
}

/// The lines must be in the program that the part is about, and in a routine that has what else it names.
fn ensure_in_place(
    checker: &Checker,
    prose: &Prose,
    wording: &Wording,
    own: &[&Named],
    lines: &[Citation],
) -> Result<()> {
    let (mut actors, others): (Vec<&Named>, Vec<&Named>) =
        own.iter().filter(|named| !named.objects.is_empty()).partition(|named| named.actor().is_some());
    if actors.is_empty() {
        actors.extend(prose.names.iter().filter(|named| named.actor().is_some()));
    }
    // What is absent from the live code cannot be named in it.
    let is_absent = wording.is_negated() || wording.has_any(&["commented out"]);
    let (mut has_actor, mut has_other) = (actors.is_empty(), others.is_empty() || is_absent);
    for line in lines {
        for actor in actors.iter().filter_map(|named| named.actor()) {
            has_actor |= members_of(checker, actor)?.contains(&member_id(checker, line)?);
        }
        has_actor |= mentions(checker, line, line.span(), &actors)?;
        let routine = checker.reader.outline(line.path())?.region_at(line.span().first).span;
        has_other |= mentions(checker, line, routine, &others)?;
        for object in others.iter().flat_map(|named| &named.objects) {
            has_other |= object.place.map(|place| place.member) == Some(member_id(checker, line)?);
        }
    }
    ensure!(has_actor, "none of the lines that the challenger pasted is part of {} or names it", actors[0].word);
    ensure!(has_other, "the challenger pasted no line of a routine that has to do with {}", others[0].word);
    Ok(())
}

/// A comment in the member of the code, that speaks of the same thing.
fn tells_purpose(checker: &Checker, wording: &Wording, remark: &Citation, code: &[Citation]) -> bool {
    let says_so =
        |outline: Rc<Outline>| outline.comment(remark.span().first).is_some_and(|text| wording.shares_purpose(text));
    code.iter().any(|line| line.path() == remark.path()) && checker.reader.outline(remark.path()).is_ok_and(says_so)
}

/// The line that was pasted, and whether the pasted text is live code.
fn look_up(checker: &Checker, pasted: &Pasted, reply: &Reply) -> Result<(Citation, bool)> {
    let squeeze = |text: &str| text.split_whitespace().collect::<String>().to_uppercase();
    let cited = checker.reader.cite_written(&pasted.at)?;
    let (path, span) = (cited.path(), cited.span());
    let numbered =
        pasted.text.trim_start().strip_prefix(&span.first.to_string()).and_then(|rest| rest.strip_prefix(['|', '#']));
    let text = squeeze(numbered.unwrap_or(&pasted.text).lines().next().unwrap_or_default());
    let (lines, outline) = (checker.reader.lines(path)?, checker.reader.outline(path)?);
    let is_it = |&line: &u32| {
        let whole = squeeze(&lines[line as usize - 1]);
        // A scrap of a line could be found anywhere.
        whole.contains(&text) && (text.len() * 2 >= squeeze(outline.code(line)).len().min(40) && !text.is_empty())
    };
    let Some(line) = (span.first..=span.last).find(is_it) else {
        bail!("the challenger pasted text that is not at {}", pasted.at)
    };
    ensure!(reply.brief.shown.contains(path, line), "the challenger pasted {path}:{line}, which it was not shown");
    let code = squeeze(outline.code(line));
    Ok((
        checker.reader.cite_lines(path, Span::line(line))?,
        !code.is_empty() && (text.contains(&code) || code.contains(&text)),
    ))
}

/// A line bears on a claim if its routine is cited or has one of the claim's names, in a member
/// that has to do with those names.
fn bears(checker: &Checker, prose: &Prose, citation: &Citation) -> Result<bool> {
    let region = checker.reader.outline(citation.path())?.region_at(citation.span().first).span;
    let is_cited = prose.cited.iter().any(|cited| {
        cited.path() == citation.path() && cited.span().first <= region.last && region.first <= cited.span().last
    });
    let names: Vec<&Named> = prose.names.iter().collect();
    let mut is_own = false;
    for object in prose.names.iter().flat_map(|named| &named.objects) {
        is_own |= members_of(checker, object)?.contains(&member_id(checker, citation)?);
    }
    let names_objects = prose.names.iter().any(|named| !named.objects.is_empty());
    let is_named = mentions(checker, citation, region, &names)?;
    Ok(if is_cited {
        is_own || is_named || !names_objects
    } else {
        is_named || is_own && names.iter().all(|named| !named.is_field)
    })
}

/// Whether these lines hold one of the names, or an operation that reaches its object.
fn mentions(checker: &Checker, citation: &Citation, span: Span, names: &[&Named]) -> Result<bool> {
    let outline = checker.reader.outline(citation.path())?;
    if outline.words(span).any(|word| names.iter().any(|named| word.ends_with(named.word.as_str()))) {
        return Ok(true);
    }
    let member = member_id(checker, citation)?;
    for object in names.iter().flat_map(|named| &named.objects) {
        let reaching = if object.class().holds_data() { checker.graph.accesses(object, None)? } else { Vec::new() };
        let mut places = reaching
            .into_iter()
            .map(|access| access.reference)
            .chain(checker.graph.references_to(object)?)
            .map(|reference| reference.place);
        if places.any(|place| place.member == member && place.span.first <= span.last && span.first <= place.span.last)
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Its own member, and those of its copy members, screens, reports and messages.
fn members_of(checker: &Checker, object: &Object) -> Result<Vec<MemberId>> {
    use crate::domain::RefKind::*;
    let mut members = Vec::from_iter(object.place.map(|place| place.member));
    for reference in checker.graph.references_from(object.id)?.iter().filter(|reference| !reference.listed) {
        members.push(reference.place.member);
        if let (Include | Display | Print | Describe | Message | BasedOn, Some(to)) = (reference.kind, reference.to) {
            members.extend(checker.graph.object(to)?.place.map(|place| place.member));
        }
    }
    Ok(members)
}

fn member_id(checker: &Checker, citation: &Citation) -> Result<MemberId> {
    Ok(checker.graph.member_at(citation.path())?.map(|member| member.id).unwrap_or_default())
}

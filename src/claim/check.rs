//! Settles a fact. "Cannot tell" is never "no": only what the index can see in full is refuted.

use std::rc::Rc;

use anyhow::Result;

use super::deeds::Finding;
use super::{Deed, Evidence, Fact, Judgement, Outcome, Reader, Verb, Verdict};
use crate::domain::{Class, Object, ObjectKind, Place, Qualified, RefKind, listed};
use crate::graph::Graph;

/// Enough to check a claim by; the rest is one `refs` away.
const CITED: usize = 6;

/// One name may mean this many objects before it is not worth trying each.
const MEANING_LIMIT: usize = 64;

pub struct Checker<'a> {
    pub graph: &'a Graph<'a>,
    pub reader: &'a Reader<'a>,
}

/// Which objects a name can mean in its place in a sentence.
pub(super) type Fits = fn(&Object) -> bool;

pub(super) const ACTOR: Fits = |object| object.class().runs() && object.kind != ObjectKind::CopyMember;
pub(super) const DATA: Fits = |object| object.class().holds_data();

/// Lines to cite, each with the names that lead from it to the claim's object.
pub(super) type Lines = Vec<(Place, Vec<String>)>;

impl Checker<'_> {
    pub fn check(&self, fact: &Fact) -> Result<Judgement> {
        match fact {
            Fact::Does(subject, deed) => self.for_each(*subject, ACTOR, &|subject| {
                self.for_each_object(deed, &|object| self.does(subject, deed, object))
            }),
            Fact::Only(subjects, deed) => self.for_each_object(deed, &|object| self.only(subjects, deed, object)),
            Fact::Many(count, deed) => self.for_each_object(deed, &|object| self.many(*count, deed, object)),
            other => self.shape(other),
        }
    }

    /// `None` if the sentence is prose.
    pub fn check_sentence(&self, sentence: &str) -> Result<Option<Judgement>> {
        Fact::parse(sentence).map(|fact| self.check(&fact)).transpose()
    }

    fn for_each_object(&self, deed: &Deed, judge: &dyn Fn(&Object) -> Result<Judgement>) -> Result<Judgement> {
        let fits: Fits = match deed {
            Deed::To(Verb::Calls | Verb::Submits | Verb::Runs, _) => ACTOR,
            Deed::To(Verb::Includes, _) => |object| object.class().runs(),
            Deed::To(Verb::Uses, _) => |_| true,
            _ => DATA,
        };
        self.for_each(deed.object(), fits, judge)
    }

    /// Judges every object that a name can mean. They must agree.
    pub(super) fn for_each(
        &self,
        name: Qualified,
        fits: Fits,
        judge: &dyn Fn(&Object) -> Result<Judgement>,
    ) -> Result<Judgement> {
        let objects = self.meanings(name, fits)?;
        let several = |count: usize| {
            format!(
                "{name} means {count} objects, and they do not agree: put the library or folder before it, as in LIB/{}",
                name.name
            )
        };
        let (Some(first), true) = (objects.first(), objects.len() <= MEANING_LIMIT) else {
            return Ok(Judgement::unverifiable(if objects.is_empty() {
                self.unknown(name)?
            } else {
                several(objects.len())
            }));
        };
        let judgement = judge(first)?;
        for other in &objects[1..] {
            if judge(other)?.outcome() != judgement.outcome() {
                return Ok(Judgement::unverifiable(several(objects.len())));
            }
        }
        Ok(judgement)
    }

    pub(super) fn meanings(&self, name: Qualified, fits: Fits) -> Result<Vec<Rc<Object>>> {
        let mut objects = self.graph.named(name)?;
        objects.retain(|object| fits(object));
        Ok(objects)
    }

    fn unknown(&self, name: Qualified) -> Result<String> {
        if let Some(other) = self.graph.named(name)?.first() {
            return Ok(format!("{name} is a {}, which this sentence cannot be about", other.kind.noun()));
        }
        if let Some(module) = self.graph.exporting(name.name)?.iter().find(|module| module.class() == Class::Program) {
            return Ok(format!("{name} is a procedure, and facts are about its module, {}", module.name));
        }
        let nearest = self.graph.nearest_names(name.name)?;
        Ok(format!(
            "nothing in the index is named {name}{}",
            if nearest.is_empty() { String::new() } else { format!(" (nearest: {})", nearest.join(", ")) }
        ))
    }

    pub(super) fn does(&self, subject: &Object, deed: &Deed, object: &Object) -> Result<Judgement> {
        let findings = match self.findings(deed, object, Some(subject))? {
            Ok(findings) => findings,
            Err(judgement) => return Ok(judgement),
        };
        let (sure, doubtful): (Vec<Finding>, Vec<Finding>) =
            findings.into_iter().partition(|finding| finding.doubt.is_none());
        if !sure.is_empty() {
            return self.confirm(sure.into_iter().flat_map(|finding| finding.lines).collect());
        }
        if let Some(finding) = doubtful.into_iter().next() {
            return self.judge(Outcome::Unverifiable, finding.doubt, finding.lines);
        }
        if let Some(finding) = self.side_effects(deed, object, Some(subject))?.into_iter().next() {
            return self.judge(Outcome::Unverifiable, finding.doubt, finding.lines);
        }
        if let Some(why) = self.unseen(subject)? {
            return Ok(Judgement { blind_spots: vec![why.clone()], ..Judgement::unverifiable(why) });
        }
        let spots = self.graph.blind_spots(subject.id, deed.kinds())?;
        if let Some(first) = spots.first() {
            let blind_spots =
                spots.iter().take(CITED).map(|spot| self.graph.describe_blind_spot(spot)).collect::<Result<_>>()?;
            let reason = format!("{} has a blind spot that could make it true", subject.name);
            return Ok(Judgement {
                blind_spots,
                ..self.judge(Outcome::Unverifiable, Some(reason), vec![(first.place, Vec::new())])?
            });
        }
        let (reason, lines) = self.instead(subject, deed, object)?;
        self.judge(Outcome::Refuted, Some(reason), lines)
    }

    /// Why the index does not hold a subject's statements, if it does not.
    fn unseen(&self, subject: &Object) -> Result<Option<String>> {
        let name = subject.name;
        Ok(match subject.kind {
            ObjectKind::Job => None,
            _ if !subject.has_source() => Some(format!("no source for {name}")),
            ObjectKind::BoundProgram => Some(format!("{name} is bound from modules, and facts are about those")),
            ObjectKind::Command
                if !self.graph.references_from(subject.id)?.iter().any(|reference| reference.runs()) =>
            {
                Some(format!("no known processing program for command {name}"))
            }
            _ => None,
        })
    }

    fn only(&self, subjects: &[Qualified], deed: &Deed, object: &Object) -> Result<Judgement> {
        let mut findings = match self.findings(deed, object, None)? {
            Ok(findings) => findings,
            Err(judgement) => return Ok(judgement),
        };
        let mut named = Vec::new();
        for &subject in subjects {
            let meanings = self.meanings(subject, ACTOR)?;
            if meanings.is_empty() {
                return Ok(Judgement::unverifiable(self.unknown(subject)?));
            }
            named.extend(meanings.iter().map(|meaning| meaning.id));
        }
        findings.retain(|finding| !named.contains(&finding.by.id));
        let mut extra: Vec<&Finding> = findings.iter().filter(|finding| finding.doubt.is_none()).collect();
        extra.sort_by_key(|finding| (finding.by.name, finding.by.id));
        extra.dedup_by_key(|finding| finding.by.id);
        if !extra.is_empty() {
            let also = if subjects.is_empty() { "" } else { "also " };
            let reason = format!(
                "{} {also}{}",
                listed(extra.iter().map(|finding| finding.by), CITED),
                deed.words(extra.len() > 1)
            );
            return self.judge(
                Outcome::Refuted,
                Some(reason),
                extra.iter().map(|finding| finding.lines[0].clone()).collect(),
            );
        }
        let (mut citations, mut open) = (Vec::new(), None);
        for &subject in subjects {
            let judgement = self.for_each(subject, ACTOR, &|subject| self.does(subject, deed, object))?;
            match judgement.outcome() {
                Outcome::Confirmed => citations.push(judgement.citations()[0].clone()),
                Outcome::Refuted => return Ok(judgement),
                Outcome::Unverifiable => open = open.or(Some(judgement)),
            }
        }
        // These refute nothing, and cost the most to find.
        findings.extend(self.loose_ends(deed, object)?.into_iter().filter(|sign| !named.contains(&sign.by.id)));
        let judgement = match (open, findings.first(), Evidence::new(citations)) {
            (Some(open), ..) => open,
            (_, Some(sign), _) => self.judge(Outcome::Unverifiable, sign.doubt.clone(), sign.lines.clone())?,
            (.., Some(evidence)) => Judgement::new(Verdict::Confirmed(evidence), None),
            _ => Judgement { reason: self.runs_otherwise(deed, object)?, ..self.confirm(self.where_known(object)?)? },
        };
        Ok(Judgement { blind_spots: self.graph.describe_scope(deed.kinds(), 8)?, ..judgement })
    }

    /// Programs that the index does not hold could make up the number, so this is never refuted.
    fn many(&self, count: usize, deed: &Deed, object: &Object) -> Result<Judgement> {
        let mut findings = match self.findings(deed, object, None)? {
            Ok(findings) => findings,
            Err(judgement) => return Ok(judgement),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        findings.retain(|finding| finding.doubt.is_none() && finding.by.class.runs() && seen.insert(finding.by.id));
        if findings.len() <= count {
            return Ok(Judgement::unverifiable(format!("the index shows {}", findings.len())));
        }
        self.confirm(findings.iter().map(|finding| finding.lines[0].clone()).collect())
    }

    /// "Nothing calls it" must not be read as "it never runs".
    fn runs_otherwise(&self, deed: &Deed, object: &Object) -> Result<Option<String>> {
        let references =
            if deed.kinds().contains(&RefKind::Call) { self.graph.references_to(object)? } else { Vec::new() };
        let running = references.iter().find(|reference| reference.runs());
        Ok(running
            .map(|reference| format!("it does run: {} {} {}", reference.from, reference.kind.verb(), object.name)))
    }

    /// The first line of its definition, or else a line that names it.
    pub(super) fn where_known(&self, object: &Object) -> Result<Lines> {
        let defined = object.place.map(|place| place.member.at(crate::domain::Span::line(place.span.first)));
        let named = || {
            Ok::<_, anyhow::Error>(
                self.graph.references_to(object)?.into_iter().chain(self.graph.references_from(object.id)?).next(),
            )
        };
        let place = if defined.is_some() { defined } else { named()?.map(|reference| reference.place) };
        Ok(place.into_iter().map(|place| (place, Vec::new())).collect())
    }

    pub(super) fn confirm(&self, lines: Lines) -> Result<Judgement> {
        self.judge(Outcome::Confirmed, None, lines)
    }

    pub(super) fn judge(&self, outcome: Outcome, reason: Option<String>, lines: Lines) -> Result<Judgement> {
        let mut citations: Vec<super::Citation> = Vec::new();
        for (place, chain) in lines {
            let citation = match self.reader.cite(place) {
                Ok(citation) => citation.through(&chain),
                Err(error) => return Ok(Judgement::unverifiable(format!("{error:#}"))),
            };
            if citations.iter().all(|known| (known.path(), known.span()) != (citation.path(), citation.span())) {
                citations.push(citation);
            }
            if citations.len() == CITED {
                break;
            }
        }
        let verdict = match outcome {
            Outcome::Confirmed => match Evidence::new(citations) {
                Some(evidence) => Verdict::Confirmed(evidence),
                None => return Ok(Judgement::unverifiable("no line of source shows it")),
            },
            Outcome::Refuted => Verdict::Refuted(citations),
            Outcome::Unverifiable => Verdict::Unverifiable(citations),
        };
        Ok(Judgement::new(verdict, reason))
    }
}

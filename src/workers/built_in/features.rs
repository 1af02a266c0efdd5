//! Groups what the programs do by the menu option, job or trigger that starts them, and draws it.

use super::writer::{Writer, phrase};
use crate::claim::{Deed, Fact, Verb};
use crate::domain::Qualified;
use crate::guide::{Block, Line, Part, Phrase, Section, Style};

const ARROW_LIMIT: usize = 18;
const DEED_LIMIT: usize = 6;

impl<'a> Writer<'a> {
    pub fn features(&self) -> Vec<Section> {
        let mut features = Vec::new();
        let mut told: Vec<Qualified> = Vec::new();
        let mut add = |heading: Line, programs: Vec<Qualified>| {
            let mut lines = Vec::new();
            programs.into_iter().for_each(|program| self.tell(program, &mut told, &mut lines));
            features.push(Section::feature(heading, lines));
        };
        let mut options = self.each(|fact| {
            if let Fact::OptionRuns(menu, option, program) = fact { Some((*menu, *option, *program)) } else { None }
        });
        options.truncate(self.effort.pick([3, 6, 40]));
        options.sort_by_key(|((menu, option, _), _)| (menu.name, option.len(), *option));
        for ((menu, option, program), fact) in options {
            let label = self
                .option_label(menu, option)
                .map(|(text, fact)| phrase(Style::Plain, format!("\"{text}\""), &[fact]));
            let runs = phrase(Style::Linked, format!("runs {program}"), &[fact]);
            add(Line::new(format!("Menu {menu}, option {option}:"), label.into_iter().chain([runs])), vec![program]);
        }
        for job in self.tops(Verb::Submits).into_iter().take(self.effort.pick([2, 3, 40])) {
            add(Line::plain(format!("Jobs of {job}")), vec![job]);
        }
        let triggers = self.each(|fact| if let Fact::Trigger(program, _) = fact { Some(*program) } else { None });
        add(Line::plain("Triggers"), triggers.into_iter().map(|(program, _)| program).collect());
        let callers = self.tops(Verb::Calls).into_iter().take(self.effort.pick([2, 4, 40]));
        add(Line::plain("Other programs"), callers.chain(self.programs.iter().copied()).collect());
        features
    }

    /// Those that do this to a program, and that nothing among the findings runs.
    fn tops(&self, verb: Verb) -> Vec<Qualified> {
        let is_run = |name: Qualified| {
            self.facts.iter().any(|fact| match fact {
                Fact::Does(_, Deed::To(Verb::Calls | Verb::Submits, program))
                | Fact::OptionRuns(.., program)
                | Fact::Trigger(program, _) => *program == name,
                _ => false,
            })
        };
        let mut tops = Vec::new();
        for (top, _) in
            self.each(
                |fact| if let Fact::Does(top, Deed::To(own, _)) = fact { (*own == verb).then_some(*top) } else { None },
            )
        {
            tops.extend((!is_run(top) && !tops.contains(&top)).then_some(top));
        }
        tops
    }

    /// Describes a program once, and then those that it runs.
    fn tell(&self, program: Qualified, told: &mut Vec<Qualified>, lines: &mut Vec<Line>) {
        if told.contains(&program) {
            return;
        }
        told.push(program);
        let mut deeds = self.deeds(program);
        let written: Vec<Qualified> =
            deeds.iter().filter(|((verb, _), _)| verb.writes()).map(|((_, object), _)| *object).collect();
        deeds.retain(|((verb, object), _)| {
            !(matches!(verb, Verb::NeverUses | Verb::Writes) || *verb == Verb::Reads && written.contains(object))
        });
        deeds.retain(|((verb, object), _)| !object.is_temporary() || *verb == Verb::InsertsInto || written.len() == 1);
        deeds.sort_by_key(|((verb, _), _)| (*verb != Verb::Displays, *verb));
        let standing = self.facts.iter().filter_map(|fact| match fact {
            Fact::NoSource(own) if *own == program => Some(phrase(Style::Cited, "has no source", &[fact])),
            Fact::Trigger(own, table) if *own == program => {
                Some(phrase(Style::Cited, format!("is a trigger on {table}"), &[fact]))
            }
            _ => None,
        });
        let worded = |&((verb, object), fact): &((Verb, Qualified), &Fact)| self.deed(program, verb, object, fact);
        let (runs, own): (Vec<_>, Vec<_>) =
            deeds.iter().partition(|((verb, _), _)| matches!(verb, Verb::Calls | Verb::Submits | Verb::Runs));
        // What it does itself and what it hands on are two lines, unless they are short.
        let mut phrases: Vec<Phrase> = standing.chain(own.iter().take(DEED_LIMIT).map(worded)).collect();
        if phrases.len() + runs.len() > DEED_LIMIT {
            lines.push(Line::new(program, std::mem::take(&mut phrases)));
        }
        lines.push(Line::new(program, phrases.into_iter().chain(runs.iter().take(DEED_LIMIT).map(worded))));
        for ((_, callee), _) in deeds.iter().filter(|((verb, _), _)| matches!(verb, Verb::Calls | Verb::Submits)) {
            // One that has a menu option of its own is told there.
            if !self.facts.iter().any(|fact| matches!(fact, Fact::OptionRuns(.., own) if own == callee)) {
                self.tell(*callee, told, lines);
            }
        }
    }

    fn deed(&self, program: Qualified, verb: Verb, object: Qualified, fact: &Fact) -> Phrase {
        let mut told = phrase(Style::Linked, Deed::To(verb, object).words(false), &[fact]);
        let fields = self.each(|fact| match fact {
            Fact::Does(by, Deed::Sets(field, None))
                if *by == program && field.file == object && verb == Verb::Updates =>
            {
                Some(field.field)
            }
            _ => None,
        });
        let also_inserts = self.doers(Verb::InsertsInto, object).iter().any(|(by, _)| *by == program);
        let unseen = self.facts.iter().find(|fact| ***fact == Fact::NoSource(object) && verb == Verb::Runs);
        let detail = match self.label(object, None) {
            Some(label) if matches!(verb, Verb::Displays | Verb::Prints) => Some(label),
            _ if !fields.is_empty() && !also_inserts => {
                let (names, facts): (Vec<String>, Vec<&Fact>) =
                    fields.iter().take(6).map(|(name, fact)| (name.to_string(), *fact)).unzip();
                Some(phrase(
                    Style::Plain,
                    format!("(sets {}{})", names.join(", "), if fields.len() > 6 { ", …" } else { "" }),
                    &facts,
                ))
            }
            _ => unseen.map(|fact| phrase(Style::Plain, "(no source)", &[fact])),
        };
        if let Some(detail) = detail {
            told.words = format!("{} {}", told.words, detail.words);
            told.claims.extend(detail.claims);
        }
        told
    }

    pub fn diagram(&self) -> Section {
        // A script often has the name of the table that it fills.
        let data = |table: &Qualified| match self.deeds(*table).is_empty() {
            true => table.to_string(),
            false => format!("table {table}"),
        };
        let arrows = self.each(|fact| match fact {
            Fact::Does(by, Deed::To(verb, table)) if *verb < Verb::Writes => {
                Some((if self.tables.contains(table) { 0 } else { 4 }, by.to_string(), "writes".into(), data(table)))
            }
            Fact::Does(by, Deed::To(Verb::MayWrite, table)) => {
                Some((0, by.to_string(), "may write".into(), data(table)))
            }
            Fact::Trigger(program, table) => Some((1, data(table), "triggers".into(), program.to_string())),
            Fact::OptionRuns(menu, option, program) => {
                Some((2, menu.to_string(), option.to_string(), program.to_string()))
            }
            Fact::Does(by, Deed::To(verb @ (Verb::Calls | Verb::Submits), program)) => {
                let words = if *verb == Verb::Calls { "calls" } else { "submits" };
                Some((3, by.to_string(), words.into(), program.to_string()))
            }
            _ => None,
        });
        let mut kept: Vec<_> = Vec::new();
        for arrow in arrows {
            kept.extend(kept.iter().all(|(known, _)| *known != arrow.0).then_some(arrow));
        }
        kept.sort_by_key(|((rank, ..), _)| *rank);
        let drawn = kept
            .into_iter()
            .take(ARROW_LIMIT)
            .map(|((_, from, words, to), fact)| (from, phrase(Style::Plain, words, &[fact]), to));
        Section::new(Part::Diagram, vec![Block::Diagram(drawn.collect())])
    }
}

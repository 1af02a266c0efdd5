//! Words the questions that a newcomer asks, by menu text and labels, each with the files to open.

use super::writer::{Writer, phrase, table};
use crate::claim::{Deed, Fact, Verb};
use crate::domain::Qualified;
use crate::guide::{Line, Part, Section, Style};

const FILE_LIMIT: usize = 4;

impl<'a> Writer<'a> {
    pub fn questions(&self) -> Section {
        let mut rows = self.menu_questions();
        let programs = self.facts.iter().copied().filter(|fact| matches!(fact, Fact::Program(_)));
        rows.push(vec![Line::plain("Where is the code?"), files(programs)]);
        for &name in self.tables.iter().take(self.effort.pick([2, 3, 8])) {
            let asked = |lead: &str, end: &str| match self.label(name, None) {
                Some(mut label) => {
                    label.words = format!("{} ({name}){end}", label.words);
                    Line::new(lead, [label])
                }
                None => Line::plain(format!("{lead} {name}{end}")),
            };
            let doing =
                |verbs: &[Verb]| files(verbs.iter().flat_map(|&verb| self.doers(verb, name)).map(|(_, fact)| fact));
            let defined =
                self.facts.iter().copied().filter(|fact| matches!(fact, Fact::FieldCount(own, _) if *own == name));
            let effects =
                self.triggers(name).into_iter().filter_map(|(program, _)| self.first_deed(program, Verb::writes));
            rows.extend([
                vec![asked("What is stored in", "?"), files(defined)],
                vec![asked("What adds to", "?"), doing(&[Verb::InsertsInto])],
                vec![asked("What changes or removes rows of", "?"), doing(&[Verb::Updates, Verb::DeletesFrom])],
                vec![asked("What else happens when", " is written?"), files(effects)],
            ]);
        }
        let printing =
            self.facts.iter().copied().filter(|fact| matches!(fact, Fact::Does(_, Deed::To(Verb::Prints, _))));
        rows.push(vec![Line::plain("What is printed?"), files(printing)]);
        Section::new(Part::Questions, vec![table(&["Question", "Open"], rows)])
    }

    fn menu_questions(&self) -> Vec<Vec<Line>> {
        let row = |&runs: &&'a Fact| {
            let Fact::OptionRuns(menu, option, program) = *runs else { return None };
            let (text, label) = self.option_label(menu, option)?;
            let (deeds, mut facts) = (self.deeds(program), vec![label, runs]);
            let mut opened = vec![self.first_deed(program, |_| true)?];
            // A wrapper only leads to the program that does the work.
            if let [((Verb::Calls | Verb::Submits, callee), call)] = deeds[..] {
                opened.extend(self.first_deed(callee, |_| true));
                facts.push(call);
            }
            Some(vec![
                Line::new("Where is the code for", [phrase(Style::Plain, format!("\"{text}\"?"), &facts)]),
                files(opened),
            ])
        };
        self.facts.iter().filter_map(row).take(self.effort.pick([2, 4, 20])).collect()
    }

    fn first_deed(&self, program: Qualified, fits: fn(Verb) -> bool) -> Option<&'a Fact> {
        self.deeds(program).into_iter().find(|((verb, _), _)| fits(*verb)).map(|(_, fact)| fact)
    }
}

/// The file of each fact, and each program's only once.
fn files<'a>(facts: impl IntoIterator<Item = &'a Fact>) -> Line {
    let mut seen = rustc_hash::FxHashSet::default();
    let is_new = |fact: &&Fact| if let Fact::Does(by, _) = fact { seen.insert(*by) } else { true };
    Line::new("", facts.into_iter().filter(is_new).take(FILE_LIMIT).map(|fact| phrase(Style::File, "", &[fact])))
}

//! What the definitions say that a query against the tables would not show.

use super::writer::{Writer, phrase};
use crate::claim::Fact;
use crate::domain::{Qualified, joined};
use crate::guide::{Block, Line, Part, Section, Style};

impl Writer<'_> {
    pub fn before_sql(&self) -> Section {
        let mut lines: Vec<Line> = self.tables.iter().flat_map(|&table| self.pitfalls(table)).collect();
        lines.truncate(self.effort.pick([3, 6, 30]));
        Section::new(Part::BeforeSql, vec![Block::Bullets(lines)])
    }

    fn pitfalls(&self, table: Qualified) -> Vec<Line> {
        let based_on = |file: &Qualified| self.facts.iter().copied().find(|fact| **fact == Fact::BasedOn(*file, table));
        let told = self.facts.iter().filter_map(|&fact| match fact {
            Fact::FieldCount(own, _) if *own == table && crate::lang::sql::is_reserved(table.name.as_str()) => {
                Some((format!("{table} is named like an SQL keyword, so write it as \"{}\"", table.name), vec![fact]))
            }
            Fact::Keyed(file, keys, true) => {
                let filtered = self.facts.iter().copied().find(|other| **other == Fact::Filtered(*file));
                let among = if filtered.is_some() { "among the rows that it selects from" } else { "in" };
                let facts = [fact, based_on(file)?].into_iter().chain(filtered).collect();
                Some((format!("{file} keeps {} unique {among} {table}", joined(keys, "with")), facts))
            }
            Fact::Filtered(file) => Some((
                format!("{file} has select or omit rules, which a query on {table} does not apply"),
                vec![fact, based_on(file)?],
            )),
            Fact::Trigger(program, on) if *on == table => {
                Some((format!("A change to {table} can run the trigger {program}"), vec![fact]))
            }
            _ => None,
        });
        told.map(|(words, facts)| Line::new("", [phrase(Style::Cited, words, &facts)])).collect()
    }
}

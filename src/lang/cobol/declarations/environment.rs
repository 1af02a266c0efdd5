//! The compiler options and special names that change what a CALL, ACCEPT or DISPLAY means.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::domain::{Class, Name};
use crate::lang::cobol::Parser;
use crate::lang::cobol::scan::Kind;

#[derive(Default)]
pub struct Environment<'a> {
    /// PROCESS LINKPRC: a CALL of a literal is bound unless it says otherwise.
    binds_calls: bool,
    /// The targets of the LINKAGE TYPE clauses.
    linkage: FxHashMap<Name, Class>,
    /// The program's own names for DATA-AREA.
    pub data_areas: FxHashSet<&'a str>,
}

impl Environment<'_> {
    pub fn class_of(&self, target: Name) -> Class {
        let default = if self.binds_calls { Class::Procedure } else { Class::Program };
        self.linkage.get(&target).copied().unwrap_or(default)
    }
}

impl Parser<'_> {
    pub(super) fn process_options(&mut self) {
        while !self.at_entry_end() {
            self.environment.binds_calls |= self.tokens.next().text == "LINKPRC";
        }
    }

    /// Stray periods between the clauses are common, so it reads on to the next entry of another kind.
    pub(super) fn special_names(&mut self) {
        while self.tokens.eat(".") || !self.at_entry_end() {
            if self.tokens.eat("DATA-AREA") {
                self.tokens.eat("IS");
                self.environment.data_areas.insert(self.tokens.next().text);
            } else if self.tokens.at("LINKAGE") && !self.at_heading() {
                let class = self.linkage_type();
                self.tokens.eat("FOR");
                while self.tokens.peek().kind == Kind::Text {
                    let target = Name::new(self.tokens.next().written);
                    self.environment.linkage.extend(class.map(|class| (target, class)));
                }
            } else if !self.at_entry_end() {
                self.tokens.next();
            }
        }
    }

    pub(in crate::lang::cobol) fn linkage_type(&mut self) -> Option<Class> {
        self.tokens.skip(&["LINKAGE", "TYPE", "IS"]);
        if self.tokens.eat_any(&["PROCEDURE", "PRC"]) {
            return Some(Class::Procedure);
        }
        self.tokens.eat_any(&["PROGRAM", "PGM", "SYS"]).then_some(Class::Program)
    }
}

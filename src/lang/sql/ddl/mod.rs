//! Statements that create and describe objects.

mod amend;
mod column;
mod constraint;
mod file;
mod objects;
mod routine;
mod trigger;

use objects::Object;
pub use objects::Objects;

use super::names::has_hole;
use super::parser::{Parser, Result};
use crate::domain::{Class, Doubt, Name, ObjectKind, RefKind};
use crate::lang::form::{Action, Expr, PhraseKind, Refer};

impl Parser<'_> {
    /// CREATE, or DECLARE GLOBAL TEMPORARY TABLE.
    pub fn create(&mut self) -> Result {
        let start = self.at;
        self.bump();
        self.eat("OR REPLACE");
        let declared = self.eat("GLOBAL TEMPORARY");
        let recursive = self.eat("RECURSIVE");
        let unique = self.eat_any(&["UNIQUE WHERE NOT NULL", "UNIQUE"]);
        self.eat("ENCODED VECTOR");
        let kind = match self.peek() {
            "TABLE" => ObjectKind::Table,
            "VIEW" => ObjectKind::View,
            "INDEX" => ObjectKind::Index,
            "ALIAS" | "SYNONYM" => ObjectKind::Alias,
            "SEQUENCE" => ObjectKind::Sequence,
            "PROCEDURE" => ObjectKind::SqlProcedure,
            "FUNCTION" => ObjectKind::SqlFunction,
            "TRIGGER" => ObjectKind::SqlTrigger,
            // The objects of a new schema may follow with no semicolon before them.
            "SCHEMA" | "COLLECTION" | "DATABASE" => return self.skip_to(&["CREATE"]),
            "VARIABLE" | "TYPE" | "DISTINCT" => return self.inert(),
            "MASK" | "PERMISSION" => return self.access_rule(start),
            _ => return Err(self.expected("a kind of object")),
        };
        self.bump();
        let (name, line) = self.located_name()?;
        let mut object = Object::new(name, kind, line);
        if self.eat("FOR SYSTEM NAME") {
            object.system_name = Some(self.name()?);
        }
        if recursive {
            self.draft.common_tables.insert(name.name);
        }
        match kind {
            ObjectKind::Table => {
                let (first, layout) = (self.body.len(), self.table(start));
                object.definition.body = self.delete_rules(first, name);
                object.definition.layout = Some(layout?);
            }
            ObjectKind::View => object.definition.layout = Some(self.view(start)?),
            ObjectKind::Index => object.definition.layout = Some(self.index(start, unique)?),
            ObjectKind::Alias => object.definition.layout = Some(self.alias(start)?),
            ObjectKind::Sequence => self.skip_to(&[])?,
            ObjectKind::SqlTrigger => self.in_routine(start, &mut object, Self::trigger)?,
            _ => self.in_routine(start, &mut object, Self::routine)?,
        }
        object.definition.span = self.span_from(start);
        let temporary = declared || name.is_temporary();
        if self.defines_objects && !temporary && !has_hole(name.name.as_str()) {
            self.note_long_name(name.name, line.first);
            self.objects.add(object);
        } else {
            self.created_at_run_time(start, object, temporary);
        }
        Ok(())
    }

    /// The database runs the functions of a mask or permission for whoever uses its table.
    fn access_rule(&mut self, start: usize) -> Result {
        self.skip_to(&["RETURN", "WHERE"])?;
        if self.eat_any(&["RETURN", "WHERE"]) {
            self.value()?;
        }
        self.skip_to(&[])?;
        for call in std::mem::take(&mut self.draft.query.calls) {
            let refer = Refer::new(RefKind::Mention, Class::Routine, Expr::text(&call.routine.to_string()));
            self.emit(start, Action::Refer(Box::new(Refer { doubt: Some(Doubt::Registered), ..refer })));
        }
        self.emit_any_references(start);
        Ok(())
    }

    /// It defines nothing, but the statement still uses the files that it is made from.
    fn created_at_run_time(&mut self, start: usize, object: Object, temporary: bool) {
        let kind = object.definition.kind;
        let mut made = object.qualified_name();
        made.library = temporary.then(|| Name::new("QTEMP")).or(made.library);
        if kind == ObjectKind::Table && !temporary {
            self.body.extend(object.definition.body);
        }
        for format in object.definition.layout.into_iter().flat_map(|layout| layout.formats) {
            if let Some(query) = format.query {
                // What is later done through a view is done to its first table.
                let base = query.tables.first().and_then(|used| used.table).filter(|_| kind == ObjectKind::View);
                base.into_iter().for_each(|base| self.changes_somehow(start, base));
                self.emit(start, Action::Sql(query));
            }
            if let Some((file, _)) = format.shares {
                self.refer(start, RefKind::Describe, Class::File, file);
            }
            // What is later done through an alias is done to its table.
            let use_of_base = if kind == ObjectKind::Alias { RefKind::Mention } else { RefKind::Describe };
            for (file, _) in format.bases {
                self.refer(start, use_of_base, Class::File, file);
            }
        }
        // Last, since the files that it is made from may have its name.
        if kind == ObjectKind::Table {
            self.refer(start, RefKind::Mention, Class::File, made);
        }
    }

    fn note_long_name(&mut self, name: Name, line: u32) {
        if !name.fits_system() || name.as_str().contains('_') {
            self.phrases.push(PhraseKind::Identifier, line, name.as_str());
        }
    }
}

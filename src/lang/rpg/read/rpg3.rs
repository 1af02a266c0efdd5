//! The specifications of RPG III and RPG II. What they say in columns and RPG IV says in
//! keywords is rewritten as those keywords.

use super::Reader;
use super::records::RPG3 as RECORDS;
use super::rpg4::number;
use crate::domain::Name;
use crate::lang::columns::Columns;
use crate::lang::rpg::Outcome;
use crate::lang::rpg::build::{Declaration, Declared, FileEntries};
use crate::lang::rpg::syntax::words::upper;

impl<'a> Reader<'a> {
    pub(super) fn rpg3_line(&mut self, columns: Columns<'a>) -> Outcome {
        match columns.at(6) {
            // Control, line counter, telecommunications and auto report options name no object.
            'H' | 'L' | 'T' | 'U' => Ok(()),
            'F' if columns.entry(7, 14).is_empty() => self.continue_specification('F', &file_keyword(columns)),
            'F' => self.begin_specification(columns, &file_keyword(columns)),
            'E' => {
                self.begin_single_line();
                self.comment(columns.raw(58, 74));
                self.member.table_output(columns.entry(19, 26));
                self.extension(columns);
                Ok(())
            }
            'I' => self.rpg3_input_line(columns),
            'C' => {
                self.comment(columns.raw(60, 74));
                if columns.entry(7, 59).is_empty() { Ok(()) } else { self.calculation_line(columns) }
            }
            'O' => self.begin_specification(columns, columns.raw(45, 70)),
            _ => Err("unknown specification type".into()),
        }
    }

    /// `text` is a file's keywords, or a constant or initial value, from all its lines.
    pub(super) fn rpg3_specification(&mut self, columns: Columns, text: &str) -> Outcome {
        match columns.at(6) {
            'F' => {
                let [access, designation, addition, format] = [15, 16, 66, 19].map(|column| columns.at(column));
                let entries = FileEntries { access, designation, addition, format, device: columns.entry(40, 46) };
                self.member.file(columns.entry(7, 14), entries, text)
            }
            'O' => self.output_specification(columns, &RECORDS, text),
            _ if columns.at(43) == 'C' => {
                self.member.declare(&Declaration::new(Declared::Constant, columns.entry(53, 58), text))
            }
            _ => self.subfield(columns, text),
        }
    }

    /// An array that has entries per record and no file to come from is filled at compile time.
    fn extension(&mut self, columns: Columns) {
        let (name, per_record) = (Name::new(columns.entry(27, 32)), columns.entry(33, 35));
        if columns.entry(11, 18).is_empty() && !per_record.is_empty() {
            self.member.extension_array(name, columns.entry(40, 42).parse().ok(), per_record.parse().ok());
            if !columns.entry(46, 51).is_empty() {
                self.member.alternate_with(name);
            }
        }
    }

    /// I specifications also hold the data structures and named constants.
    fn rpg3_input_line(&mut self, columns: Columns<'a>) -> Outcome {
        let value = columns.entry(21, 42);
        if self.joined.in_literal() && columns.entry(43, 58).is_empty() {
            return self.continue_specification('I', value.strip_prefix('\'').unwrap_or(value));
        }
        self.begin_single_line();
        if columns.entry(19, 20).eq_ignore_ascii_case("DS") {
            return self.structure(columns);
        }
        let is_field = matches!(columns.entry(7, 20), "" | "I" | "i") && columns.at(7) == ' ';
        if is_field && (columns.at(43) == 'C' || !self.member.in_input_record()) {
            return self.begin_specification(columns, value);
        }
        self.input_line(columns, &RECORDS)
    }

    fn structure(&mut self, columns: Columns) -> Outcome {
        let external = columns.at(17) == 'E';
        let keywords = keyword("EXTNAME", if external { columns.entry(21, 30) } else { "" });
        self.member.declare(&Declaration {
            external,
            option: columns.at(18),
            length: number(columns.entry(48, 51))?,
            ..Declaration::new(Declared::Structure, columns.entry(7, 14), &keywords)
        })
    }

    fn subfield(&mut self, columns: Columns, value: &str) -> Outcome {
        let keywords = keyword(if columns.at(8) == 'I' { "INZ" } else { "EXTFLD" }, value);
        let mut declaration = Declaration::new(Declared::Item, columns.entry(53, 58), &keywords);
        if !columns.entry(44, 51).starts_with('*') {
            declaration.from = number(columns.entry(44, 47))?;
            declaration.length = number(columns.entry(48, 51))?;
        }
        self.member.declare(&declaration)
    }
}

/// The option after the K in column 53, if it is one that matters.
fn file_keyword(columns: Columns) -> String {
    let (format, entry) = (columns.entry(19, 28), columns.entry(60, 67));
    match (columns.at(53), &*upper(columns.entry(54, 59))) {
        ('K', "RENAME") => format!("RENAME({format}:{entry})"),
        ('K', "IGNORE") => keyword("IGNORE", format),
        ('K', "SFILE") => keyword("SFILE", entry),
        ('K', "INFDS" | "RECNO" | "PRTCTL") => keyword(columns.entry(54, 59), entry),
        ('K', "ID") => keyword("DEVID", entry),
        ('K', _) | (_, "") => String::new(),
        (_, routine) if columns.entry(40, 46).eq_ignore_ascii_case("SPECIAL") => format!("PGMNAME('{routine}')"),
        _ => String::new(),
    }
}

fn keyword(name: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!("{name}({value})") }
}

//! What the index keeps for the catalog: which objects are tables or routines, and the words of
//! each table's columns, so that a search unpacks only the records that it shows.

use crate::domain::Pattern;
use crate::domain::{Field, Name, Object, ObjectKind, Record};

/// One object's row in the `catalog` table.
pub struct Row {
    pub is_routine: bool,
    /// The schema that its source declares.
    pub declared: Option<Name>,
    /// A line for each field, in upper case: name, alias, text and heading, with tabs between.
    pub columns: String,
}

impl Row {
    pub fn of(object: &Object, record: Option<&Record>) -> Option<Row> {
        let is_routine = matches!(object.kind, ObjectKind::SqlProcedure | ObjectKind::SqlFunction);
        let fields = || record.into_iter().flat_map(Record::fields);
        let is_source_file = || fields().map(|field| field.name).eq(["SRCSEQ", "SRCDAT", "SRCDTA"]);
        if !is_routine && (!object.kind.has_rows() || is_source_file()) {
            return None;
        }
        let mut columns = String::new();
        for field in fields() {
            if object.kind == ObjectKind::View || !repeats_its_base(field) {
                let text = field.text.map(|text| text.words);
                let words = [
                    field.alias.map(Name::as_str),
                    text.map(|text| text.as_str()),
                    field.heading.filter(|&heading| Some(heading) != text).map(|text| text.as_str()),
                ];
                columns += field.name.as_str();
                for part in words {
                    columns.push('\t');
                    columns.extend(part.unwrap_or_default().split(['\t', '\n']));
                }
            }
            columns.push('\n');
        }
        Some(Row { is_routine, declared: object.library.filter(|_| !object.listed), columns: columns.to_uppercase() })
    }
}

/// A search would otherwise find each column again in every logical file over its table.
fn repeats_its_base(field: &Field) -> bool {
    matches!(field.stored_in[..], [column] if column.field == field.name && !field.derived)
}

/// The rank and the position of each field that matches.
pub fn matching(columns: &str, pattern: &Pattern) -> Vec<(u8, usize)> {
    if !pattern.matches(columns) {
        return Vec::new();
    }
    let rank = |(position, line): (usize, &str)| {
        let mut parts = line.split('\t');
        let [name, alias, text, heading] = [parts.next()?, parts.next()?, parts.next()?, parts.next()?];
        Some((pattern.rank(&[name, alias], &[text, heading])?, position))
    };
    columns.lines().enumerate().filter_map(rank).collect()
}

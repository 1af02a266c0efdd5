//! What is known about tables, and the notes that add to it.

use super::{Tool, given, reads, writes};
use crate::knowledge::{Draft, InfoType, Scope};
use crate::workspace::Format::Text;
use crate::workspace::operations::knowledge::{self, Page};
use crate::workspace::operations::notes;

/// Entries in one answer.
const PAGE: usize = 25;

arguments! {
    Get {
        schema_name: String,
        table_name: Option<String>,
        column_name: Option<String>,
        knowledge_id: Option<String>,
        offset: Option<usize>,
    }
    Search { pattern: Option<String>, schema_name: Option<String>, offset: Option<usize> }
    Save {
        info_type: InfoType,
        knowledge_text: String,
        knowledge_id: Option<String>,
        schema_name: Option<String>,
        table_name: Option<String>,
        column_name: Option<String>,
    }
    Merge {
        knowledge_ids: String,
        info_type: InfoType,
        knowledge_text: String,
        schema_name: Option<String>,
        table_name: Option<String>,
        column_name: Option<String>,
    }
    Delete { knowledge_id: String }
}

pub fn tools() -> Vec<Tool> {
    let reading = [
        reads(
            "get_knowledge_by_database_object",
            "Read before writing SQL: relations, coded values, dates, delete flags, triggers and notes of a table or column. schema_name may be empty. An id gives one entry in full.",
            |view, a: Get| match given(&a.knowledge_id) {
                Some(id) => knowledge::entry(view, id, Text),
                None => knowledge::about(
                    view,
                    scope(&Some(a.schema_name), &a.table_name, &a.column_name),
                    page(a.offset),
                    Text,
                ),
            },
        ),
        reads(
            "search_knowledge",
            "Entries that hold any of the pattern's words (% is a wildcard). With none, an overview.",
            |view, a: Search| {
                knowledge::search(
                    view,
                    given(&a.pattern).unwrap_or_default(),
                    given(&a.schema_name),
                    page(a.offset),
                    Text,
                )
            },
        ),
    ];
    let writing = [
        writes(
            "save_knowledge",
            "Save what you learnt about a table, in 2,000 characters at most. Cite path:line. Facts are checked, and a false one is refused. An id overwrites that note.",
            |view, a: Save| {
                let scope = scope(&a.schema_name, &a.table_name, &a.column_name);
                notes::save(
                    view,
                    Draft { info_type: a.info_type, text: &a.knowledge_text, scope },
                    given(&a.knowledge_id),
                    Text,
                )
            },
        ),
        writes("merge_knowledge", "Replace notes (ids with commas) by one, under the first id.", |view, a: Merge| {
            let scope = scope(&a.schema_name, &a.table_name, &a.column_name);
            notes::merge(view, &a.knowledge_ids, Draft { info_type: a.info_type, text: &a.knowledge_text, scope }, Text)
        }),
        writes("delete_knowledge", "Delete a note.", |view, a: Delete| notes::delete(view, &a.knowledge_id, Text)),
    ];
    let is_off = std::env::var("AS400_KNOWLEDGE").is_ok_and(|value| value.trim().eq_ignore_ascii_case("false"));
    reading.into_iter().chain(writing.into_iter().filter(|_| !is_off).map(|tool| tool.writing(true))).collect()
}

fn scope(schema: &Option<String>, table: &Option<String>, column: &Option<String>) -> Scope {
    Scope::new(given(schema), given(table), given(column))
}

fn page(offset: Option<usize>) -> Page {
    Page { offset: offset.unwrap_or(0), size: PAGE }
}

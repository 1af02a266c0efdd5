//! What is known about tables, before SQL is written.

use super::{Tool, given, reads};
use crate::workspace::operations::{self, KnowledgeScope};

arguments! {
    GetKnowledge { schema_name: String, table_name: Option<String>, column_name: Option<String>, knowledge_id: Option<String> }
}

pub fn tools() -> Vec<Tool> {
    vec![reads(
        "get_knowledge_by_database_object",
        "Read before writing SQL: relations, coded values, triggers and writers of a table or column. schema_name may be empty. An id gives one entry with its evidence.",
        |view, a: GetKnowledge| {
            let schema = Some(a.schema_name);
            let scope = KnowledgeScope {
                schema: given(&schema),
                table: given(&a.table_name),
                column: given(&a.column_name),
                id: given(&a.knowledge_id),
            };
            operations::knowledge(view, &scope)
        },
    )]
}

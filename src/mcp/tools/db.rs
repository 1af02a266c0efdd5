//! The `db` set: tables, columns, keys, views, triggers and routines. None reads a table's data.

use anyhow::Result;

use super::{Tool, reads};
use crate::catalog::Catalog;
use crate::workspace::operations::db::{self, Wanted, with_catalog};
use crate::workspace::{Report, View};

arguments! {
    Search {
        /// Blank-separated terms; any may match as a substring. % is a wildcard.
        pattern: String,
        schema: Option<String>,
    }
    AllTables {
        schema: String,
        /// A pattern, as in search_tables.
        filter: Option<String>,
        #[serde(rename = "includeLogicals")]
        include_logicals: Option<bool>,
    }
    Schemas { table: String }
    OfSchema { schema: String }
    OfTable { schema: String, table: String }
    OfView { schema: String, view: String }
    OfRoutine { schema: String, name: String }
}

pub fn tools() -> Vec<Tool> {
    vec![
        reads("search_columns", "Finds columns by name, system name, text or heading.", |view, a: Search| {
            with_catalog(view, |catalog| db::search_columns(catalog, &a.pattern, &a.schema.unwrap_or_default()))
        }),
        reads(
            "search_tables",
            "Finds tables, views and logical files by name, system name or text.",
            |view, a: Search| {
                with_catalog(view, |catalog| db::search_tables(catalog, &a.pattern, &a.schema.unwrap_or_default()))
            },
        ),
        reads(
            "get_all_tables_for_schema",
            "Lists a schema's tables, views and aliases; logical files and indexes on request. An empty schema means any, in every catalog tool.",
            |view, a: AllTables| {
                let (filter, logicals) = (a.filter.unwrap_or_default(), a.include_logicals.unwrap_or_default());
                with_catalog(view, |catalog| db::tables_of(catalog, &a.schema, &filter, logicals))
            },
        ),
        reads(
            "get_schemas_for_table",
            "The schemas that hold a table, by its SQL or system name.",
            |view, a: Schemas| with_catalog(view, |catalog| db::schemas_of(catalog, &a.table)),
        ),
        reads(
            "get_all_columns_for_table",
            "A table's columns: type (zoned or packed), null, default, identity, CCSID and text.",
            |view, a| of_table(view, a, db::columns),
        ),
        reads(
            "get_systemnames_for_table",
            "The short system names of a table and its columns, as RPG and CL use them.",
            |view, a| of_table(view, a, db::system_names),
        ),
        reads(
            "get_information_about_table",
            "A table's row count, keys, indexes and constraints, and how much knowledge there is about it.",
            |view, a: OfTable| {
                with_catalog(view, |catalog| db::information(view, catalog, &Wanted::new(&a.schema, &a.table)))
            },
        ),
        reads(
            "get_dependent_objects",
            "The views, logical files, indexes, triggers, routines and foreign keys that depend on a table.",
            |view, a| of_table(view, a, db::dependents),
        ),
        reads("get_view_definition", "The source of a view, alias or logical file.", |view, a: OfView| {
            with_catalog(view, |catalog| db::view_definition(catalog, &Wanted::new(&a.schema, &a.view)))
        }),
        reads(
            "get_index_advice",
            "The indexes that the optimizer has asked for on a table. Needs a live system.",
            |view, a| of_table(view, a, db::advice),
        ),
        reads("get_triggers_for_table", "A table's triggers, with the source of those written in SQL.", |view, a| {
            of_table(view, a, db::table_triggers)
        }),
        reads("get_triggers_for_schema", "Lists the triggers on a schema's tables.", |view, a: OfSchema| {
            with_catalog(view, |catalog| db::schema_triggers(catalog, &a.schema))
        }),
        reads("get_routines_for_schema", "Lists a schema's SQL procedures and functions.", |view, a: OfSchema| {
            with_catalog(view, |catalog| db::routines(catalog, &a.schema))
        }),
        reads(
            "get_routine_info",
            "The parameters and source of an SQL procedure or function.",
            |view, a: OfRoutine| with_catalog(view, |catalog| db::routine(catalog, &Wanted::new(&a.schema, &a.name))),
        ),
    ]
}

fn of_table(view: &View, a: OfTable, describe: fn(&dyn Catalog, &Wanted) -> Result<Report>) -> Result<Report> {
    with_catalog(view, |catalog| describe(catalog, &Wanted::new(&a.schema, &a.table)))
}

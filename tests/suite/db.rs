//! The `db` tools, through the MCP server. Each snapshot is a run of calls with their answers.

use serde_json::{Map, Value};

use crate::server::Server;
use crate::tree::Tree;

/// Each call is a line: the tool, then `name=value` for each argument, with ` | ` between them.
fn answers(tree: &Tree, calls: &str) -> String {
    let mut server = Server::start(tree.command(&["serve", "--tools", "db"]));
    let argument = |pair: &str| {
        let (name, value) = pair.split_once('=').unwrap();
        (name.to_string(), value.parse().map_or(Value::from(value), Value::Bool))
    };
    let mut answer = |call: &str| {
        let mut parts = call.split(" | ");
        let answer = server.call(parts.next().unwrap(), Map::from_iter(parts.map(argument)).into());
        format!("> {call}\n{}\n", answer.unwrap_or_else(|why| format!("error: {why}")).trim_end())
    };
    calls.trim().lines().map(|call| answer(call.trim())).collect()
}

fn check(name: &str, tree: &Tree, calls: &str) {
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(name, answers(tree, calls)) });
}

#[test]
fn the_sample_answers_to_any_schema() {
    check(
        "sample",
        &Tree::sample(),
        "search_columns | pattern=due%date chctno | schema=any
         search_columns | pattern=
         search_tables | pattern=invoice
         search_tables | pattern=no_such
         get_all_tables_for_schema | schema=HIRELIB | filter=ract racs
         get_all_tables_for_schema | schema=HIRELIB | filter=ract | includeLogicals=true
         get_schemas_for_table | table=contract_status_log
         get_all_columns_for_table | schema=HIRELIB | table=racslt
         get_all_columns_for_table | schema=HIRELIB | table=racthq
         get_dependent_objects | schema=HIRELIB | table=blinhp
         get_view_definition | schema=HIRELIB | view=racthl1
         get_view_definition | schema=HIRELIB | view=racthp
         get_index_advice | schema=HIRELIB | table=racthp
         get_triggers_for_table | schema=HIRELIB | table=racthp
         get_triggers_for_schema | schema=HIRELIB
         get_routines_for_schema | schema=HIRELIB
         get_routine_info | schema=HIRELIB | name=write_off_invoices",
    );
}

#[test]
fn dds_gives_attributes_at_every_level_and_through_references() {
    let tree = Tree::of(
        "//- WORDS.PF
     A          R WORDSR
     A            WIDE          10G         CCSID(1200) COLHDG('Wide' 'name')
     A            RAW            4A         CCSID(65535) DFT('X') ALWNULL
//- PART.PF
     A                                      REF(WORDS) CCSID(273)
     A          R PARTR
     A            PNO            5S 0       DFT(1)
     A            PNAME     R               REFFLD(WIDE) TEXT('Part name')
     A            PRAW      R               REFFLD(RAW)
     A            PHEX           8H
     A            PNOTE         20A         ALWNULL ALIAS(PART_NOTE)
//- BIN.PF
     A          R BINR                      CCSID(500)
     A            BPART          5S 0
     A            BNAME          6A
//- PARTJ.LF
     A          R PARTJR                    JFILE(PART BIN)
     A          J                           JFLD(PNO BPART)
     A            PNO
     A            PNOTE
     A            BNAME
     A          K PNO                       DESCEND",
    );
    check(
        "dds",
        &tree,
        "get_all_columns_for_table | schema= | table=part
         get_all_columns_for_table | schema= | table=partj
         search_columns | pattern=wide%name pnote",
    );
    let keys = |table| answers(&tree, &format!("get_information_about_table | schema= | table={table}"));
    assert!(keys("part").contains("PARTJ logical file, key (PNO desc) [PARTJ.LF:1-6]"), "{}", keys("part"));
    assert!(keys("bin").contains("Keys and indexes: none indexed"), "{}", keys("bin"));
}

#[test]
fn ddl_gives_constraints_dependents_and_sources() {
    let tree = Tree::of(
        "//- shop.sql
create table shop.supplier_master for system name supp (
  supplier_id for column sid int generated always as identity primary key,
  token char(8) for bit data not null,
  full_supplier_name varchar(40) ccsid 1208 default 'none',
  state char(1) not null default 'A',
  constraint known_state check (state in ('A', 'X')),
  constraint gone unique (token));
alter table shop.supp alter column state drop not null drop constraint gone;
alter table shop.supp alter column full_supplier_name set not null;
label on column shop.supp (state is 'State               code');
create table shop.offer (sid int not null references shop.supp, price decimal(7, 2));
create unique index shop.by_state on shop.supp (state desc, sid) where state <> 'X';
create view shop.live as select sid, state from shop.supp;
create function shop.twice (n int) returns int
  return n * 2;
//- later.sql
alter table shop.offer add column note char(9);",
    );
    check(
        "ddl",
        &tree,
        "get_all_columns_for_table | schema=shop | table=supp
         get_all_columns_for_table | schema=other | table=offer
         get_systemnames_for_table | schema=shop | table=supplier_master
         get_dependent_objects | schema=shop | table=supp
         get_view_definition | schema=shop | view=live
         get_triggers_for_table | schema=shop | table=supp
         get_routine_info | schema=shop | name=twice",
    );
    let information = answers(&tree, "get_information_about_table | schema=shop | table=supp");
    let wanted = "Rows: unavailable (only a live system knows this)
Keys and indexes:
  its own unique key (SUPPLIER_ID) [shop.sql:1-7]
  SHOP.BY_STATE index, unique key (STATE desc, SUPPLIER_ID), selected rows only [shop.sql:12]
Constraints:
  SUPPLIER_ID primary key [shop.sql:2]
  KNOWN_STATE: check (state in ('A', 'X')) [shop.sql:6]
Caution: it is altered after it is created, which may not show here [shop.sql:8]
Knowledge entries: ";
    assert!(information.contains(wanted), "{information}");
}

#[test]
fn listings_alone_say_what_they_do_not_hold() {
    let tree = Tree::of(
        "//- catalog/tables.csv
TABLE_SCHEMA,TABLE_NAME,SYSTEM_TABLE_NAME,TABLE_TYPE,FILE_TYPE,TABLE_TEXT,BASE_TABLE_NAME
PROD,STOCK_LEVELS,STOCK,T,D,Stock on hand,
PROD,LOW,LOW,V,D,Nearly out,STOCK
PROD,STOCKL1,STOCKL1,L,D,,STOCK
PROD,QRPGSRC,QRPGSRC,P,S,,
TEST,STOCK,STOCK,P,D,,
//- catalog/columns.csv
TABLE_SCHEMA,TABLE_NAME,SYSTEM_TABLE_NAME,COLUMN_NAME,SYSTEM_COLUMN_NAME,ORDINAL_POSITION,DATA_TYPE,LENGTH,NUMERIC_SCALE,CCSID,IS_NULLABLE,COLUMN_DEFAULT,IS_IDENTITY,COLUMN_TEXT,COLUMN_HEADING
PROD,STOCK_LEVELS,STOCK,ITEM_CODE,ITEM,1,CHAR,8,,65535,N,,NO,Item,Stock     code
PROD,STOCK_LEVELS,STOCK,QTY,QTY,2,NUMERIC,7,0,,Y,0,NO,,
PROD,LOW,LOW,ITEM,ITEM,1,CHAR,8,,37,N,,NO,,
//- catalog/triggers.csv
EVENT_OBJECT_SCHEMA,EVENT_OBJECT_TABLE,TRIGGER_PROGRAM_NAME,ACTION_TIMING,EVENT_MANIPULATION,ENABLED
PROD,STOCK,AUDIT,AFTER,UPDATE,N",
    );
    check(
        "listings",
        &tree,
        "get_all_tables_for_schema | schema=prod
         get_all_tables_for_schema | schema=other
         get_schemas_for_table | table=stock
         get_all_columns_for_table | schema=prod | table=stock_levels
         get_all_columns_for_table | schema=prod | table=low
         get_all_columns_for_table | schema=test | table=stock
         get_all_columns_for_table | schema=test | table=low
         search_columns | pattern=stock%code
         get_dependent_objects | schema=prod | table=stock
         get_view_definition | schema=prod | view=low
         get_triggers_for_table | schema=prod | table=stock
         get_triggers_for_schema | schema=test",
    );
    let information = answers(&tree, "get_information_about_table | schema=prod | table=stock");
    assert!(information.contains("PROD.STOCKL1 logical file, key unavailable (no source"), "{information}");
    assert!(information.contains("Constraints: unavailable (no source"), "{information}");
}

#[test]
fn each_library_answers_for_itself_and_source_comes_before_a_listing() {
    let tree = Tree::of(
        "//- NORTH/QDDSSRC/SITE.PF
     A          R SITER
     A            CODE           3A
//- SOUTH/QDDSSRC/SITE.PF
     A          R SITER
     A            CODE           5A
//- SOUTH/QDDSSRC/SITEL1.LF
     A          R SITER                     PFILE(SITE)
     A          K CODE
//- SOUTH/ddl/yard.sql
create table yard (area int);
//- catalog/columns.csv
TABLE_SCHEMA,TABLE_NAME,COLUMN_NAME,DATA_TYPE,LENGTH
SOUTH,SITE,CODE,CHAR,6",
    );
    check(
        "libraries",
        &tree,
        "get_schemas_for_table | table=site
         get_all_columns_for_table | schema=north | table=site
         get_all_columns_for_table | schema= | table=south/site
         get_all_columns_for_table | schema=west | table=site
         get_all_columns_for_table | schema=north | table=yard
         get_all_tables_for_schema | schema=south
         search_columns | pattern=code | schema=south
         get_dependent_objects | schema=north | table=site
         get_dependent_objects | schema=south | table=site",
    );
}

#[test]
fn information_counts_knowledge_and_gives_the_call_that_reads_it() {
    let answer = answers(&Tree::sample(), "get_information_about_table | schema=HIRELIB | table=RACTHP");
    let call = r#"get_knowledge_by_database_object(schema_name="", table_name="RACTHP")"#;
    assert!(answer.trim_end().ends_with(call), "{answer}");
}

#[test]
fn long_lists_and_sources_are_cut_and_say_so() {
    let tables: String = (0..210).map(|number| format!("create table t{number} (amount int);\n")).collect();
    let body = "  set n = n + 1;\n".repeat(200);
    let tree = Tree::of(&format!("//- all.sql\n{tables}create procedure p (n int) begin\n{body}end;"));
    for (call, lines, ending) in [
        ("search_columns | pattern=amount", 102, "160 more left out: give a schema"),
        ("get_all_tables_for_schema | schema=", 202, "10 more left out: narrow the list with filter."),
        ("get_routine_info | schema= | name=p", 154, "Cut in line 150 of 202; read_source gives the rest."),
    ] {
        let answer = answers(&tree, call);
        assert_eq!(answer.lines().count(), lines, "{answer}");
        assert!(answer.lines().last().unwrap().starts_with(ending), "{answer}");
    }
}

//! The `odbc` set, with nothing between the product and PostgreSQL's driver.

use serde_json::{Value, json};

use crate::connection::{running, slow_query};
use crate::host::SHOP;
use crate::server::Server;
use crate::stand_in::{PASSWORD, StandIn, USER};
use crate::tree::Tree;

fn serve(host: &StandIn, tree: &Tree, variables: &[(&str, &str)]) -> Server {
    let mut command = host.command(tree, &["serve", "--tools", "odbc"]);
    command.env("FIELDGUIDE_ODBC", format!("Driver={{PostgreSQL}};{};Uid={USER};Pwd={PASSWORD}", host.address()));
    command.envs(variables.iter().copied());
    Server::start(command)
}

/// The data, or the error.
fn call(server: &mut Server, tool: &str, arguments: Value) -> Result<Value, String> {
    let outcome = server.call(tool, arguments);
    let answer: Value = outcome.as_ref().unwrap_or_else(|error| error).parse().unwrap();
    assert_eq!(answer["success"], outcome.is_ok());
    outcome.map(|_| answer["data"].clone()).map_err(|_| answer["error"].as_str().unwrap().into())
}

fn query(server: &mut Server, sql: &str) -> Result<Value, String> {
    call(server, "query_database", json!({ "query": sql }))
}

#[test]
fn a_query_and_the_schema_come_as_json() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.sql(SHOP);
    host.sql("create table shop.a_b (code varchar(3) not null); create table shop.axb (other int)");
    let mut server = serve(&host, &tree, &[]);
    let data = query(&mut server, "select column2 as a, column3 as a from shop.parcel order by column1").unwrap();
    assert_eq!(data["rows"], json!([{ "a": "año ß 日本", "a_2": "12.50" }, { "a": "two\nlines", "a_2": null }]));
    assert!(
        data["rowCount"] == 2 && data["columns"] == json!(["a", "a_2"]) && data["executionTime"].is_u64(),
        "{data}"
    );
    assert!(query(&mut server, "select 1 /* /* */").unwrap_err().starts_with("refused"));

    let mut schema =
        |arguments: Value| call(&mut server, "get_database_schema", arguments).map(|data| data["rows"].clone());
    let table = json!({ "OWNER": "shop", "TABLE_NAME": "parcel", "TABLE_TYPE": "TABLE" });
    assert!(schema(json!({})).unwrap().as_array().unwrap().contains(&table));
    let column = json!({
        "OWNER": "shop", "TABLE_NAME": "a_b", "COLUMN_NAME": "code",
        "DATA_TYPE": "varchar", "DATA_LENGTH": "3", "DATA_SCALE": null, "NULLABLE": "0",
    });
    assert_eq!(schema(json!({ "tableName": "SHOP.A_B" })).unwrap(), json!([column]));
    assert_eq!(schema(json!({ "tableName": "other.a_b" })).unwrap_err(), "no table other.a_b is visible");
}

#[test]
fn a_listed_function_cannot_write() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    // A rollback would not undo this.
    host.sql("create sequence counter; create function bump() returns bigint language sql as $$ select nextval('counter') $$");
    host.settings("functions: [bump, set_config]");
    let mut server = serve(&host, &tree, &[]);
    for _ in 0..2 {
        let error = query(&mut server, "select bump()").unwrap_err();
        assert!(error.contains("read-only transaction"), "{error}");
        let error = query(&mut server, "select set_config('transaction_read_only', 'off', false), bump()").unwrap_err();
        assert!(error.contains("read-write mode"), "{error}");
        query(&mut server, "select 1").unwrap();
    }
    assert_eq!(host.sql("select is_called from counter"), "f");
}

/// A driver that took all the rows first would meet the time limit.
#[test]
fn an_endless_result_is_cut() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let mut server = serve(&host, &tree, &[("MAX_ROWS_PER_QUERY", "150"), ("QUERY_TIMEOUT_MS", "5000")]);
    let endless = "select generate_series(1, 1000000000000)";
    let recursive = "with recursive r (n) as (select 1 union all select n + 1 from r) select n from r";
    for sql in [endless, recursive, &format!("({endless})"), &format!("values (0) union all {endless}")] {
        let data = call(&mut server, "query_database", json!({ "query": sql, "maxRows": 9999 })).expect(sql);
        assert_eq!(data["cut"], "cut after 150 rows, and there are more");
    }
    assert_eq!(call(&mut server, "query_database", json!({ "query": endless, "maxRows": 2 })).unwrap()["rowCount"], 2);
}

#[test]
fn a_call_sets_its_own_time_limit_and_outlives_a_restart() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let mut server = serve(&host, &tree, &[]);
    let error =
        call(&mut server, "query_database", json!({ "query": slow_query(&host), "timeout": 1000 })).unwrap_err();
    assert!(error.starts_with("cancelled at the time limit of 1s"), "{error}");
    assert_eq!(running(&host), "0");
    host.postgres.kill();
    host.postgres.restart();
    assert_eq!(query(&mut server, "select 1").unwrap()["rowCount"], 1);
    assert!(!host.read("audit.log").contains(PASSWORD));
}

#[test]
fn the_oracle_variables_find_its_driver_under_any_version() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.home.write("odbcinst.ini", host.read("odbcinst.ini").replace("IBM i Access", "Oracle 23"));
    let variables = [
        ("FIELDGUIDE_ODBC", ""),
        ("ORACLE_CONNECTION_STRING", "127.0.0.1:1521/shop"),
        ("ORACLE_USER", USER),
        ("ORACLE_PASSWORD", PASSWORD),
        ("ENABLE_AUDIT_LOGGING", "false"),
        ("MAX_QUERY_LENGTH", "10"),
    ];
    let mut server = serve(&host, &tree, &variables);
    assert_eq!(query(&mut server, "select 1").unwrap()["rowCount"], 1);
    assert_eq!(query(&mut server, "select 1 + 1").unwrap_err(), "refused: a statement is limited to 10 characters");
    assert!(host.connection_strings()[0].contains(";DBQ=127.0.0.1:1521/shop;"));
    assert!(host.audit().is_empty());
}

#[test]
fn a_call_that_is_written_as_a_column_takes_no_lock() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let mut server = serve(&host, &tree, &[]);
    for sql in ["select (7::bigint).pg_advisory_lock", "select g.pg_advisory_lock from abs(7::bigint) g"] {
        // The server does read it as a call.
        assert!(
            host.sql(&format!("{sql}; select mode from pg_locks where locktype = 'advisory'"))
                .ends_with("ExclusiveLock")
        );
        assert!(query(&mut server, sql).unwrap_err().starts_with("refused"));
    }
}

#[test]
fn a_wrong_password_is_tried_once_and_shown_nowhere() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let mut server = serve(&host, &tree, &[("FIELDGUIDE_ODBC_PASSWORD", "not-the-one")]);
    let errors = [(); 2].map(|()| query(&mut server, "select 1").unwrap_err()).join("\n");
    assert!(errors.starts_with("the sign-on failed"), "{errors}");
    assert_eq!(host.sent().iter().filter(|sent| *sent == "(sign-on)").count(), 1);
    let said = errors + &host.read("audit.log");
    assert!(!said.contains("not-the-one") && !said.contains(PASSWORD), "{said}");
}

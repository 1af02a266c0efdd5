//! Sign-on, limits, lost connections and the audit log.

use std::fs::File;

use crate::host::{FILL, SHOP, cl, sql};
use crate::server::Server;
use crate::stand_in::{PASSWORD, StandIn};
use crate::tree::Tree;

const ONE: &str = "select 1 from sysibm.sysdummy1";

#[test]
fn the_driver_gets_the_safe_keywords() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.settings("libraries: [shop, stock]");
    let mut server = host.serve(&tree, "host");
    sql(&mut server, ONE).unwrap();
    server.call("read_spoolfile", serde_json::json!({})).unwrap();
    let expected = |purpose: u8| {
        format!(
            "SYSTEM=127.0.0.1;SSL=1;CONNTYPE={purpose};DBQ=,SHOP,STOCK,*USRLIBL;NAM=1;XDYNAMIC=0;CCSID=1208;UNICODESQL=1;CMT=0;QUERYTIMEOUT=0;UID=tester;PWD={PASSWORD};"
        )
    };
    let given = host.connection_strings();
    assert_eq!(
        given.iter().map(|text| text.split_once(';').unwrap().1).collect::<Vec<_>>(),
        [expected(1), expected(2)]
    );
}

#[test]
fn a_job_comes_back_with_its_qtemp_and_library_list() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.sql(SHOP);
    let mut server = host.serve(&tree, "host");
    cl(&mut server, "ADDLIBLE SHOP").unwrap();
    cl(&mut server, FILL).unwrap();
    let both = "select oaname from qtemp.aut, parcel";

    let error = std::thread::scope(|scope| {
        let slow = scope.spawn(|| sql(&mut server, &slow_query(&host)));
        while running(&host) == "0" && !slow.is_finished() {}
        host.postgres.kill();
        slow.join().unwrap().unwrap_err()
    });
    assert!(error.starts_with("the connection was lost: cannot connect"), "{error}");
    host.postgres.restart();
    assert!(sql(&mut server, both).unwrap().starts_with("2 rows"));

    // A loss between two calls goes unnoticed.
    host.postgres.kill();
    host.postgres.restart();
    assert!(sql(&mut server, both).unwrap().starts_with("2 rows"));

    host.sql("drop schema shop cascade");
    host.postgres.kill();
    host.postgres.restart();
    let error = sql(&mut server, ONE).unwrap_err();
    assert!(error.contains("the job was lost with its QTEMP and library list"), "{error}");
    sql(&mut server, ONE).unwrap();
}

#[test]
fn a_wrong_password_is_tried_once_and_shown_nowhere() {
    let (host, tree, wrong) = (StandIn::start(), Tree::empty(), "Wr0ng;pass}word");
    let mut said = String::new();
    for log in ["first.log", "second.log"] {
        let mut command = host.command(&tree, &["-vv", "serve", "--tools", "host"]);
        command.env("AS400_PASSWORD", wrong).stderr(File::create(host.home.path().join(log)).unwrap());
        let mut server = Server::start(command);
        said += &sql(&mut server, ONE).unwrap_err();
        said += &cl(&mut server, "ADDLIBLE SHOP").unwrap_err();
        said += &server.call("read_spoolfile", serde_json::json!({})).unwrap_err();
        drop(server);
        said += &host.read(log);
    }
    assert!(said.starts_with("the sign-on failed") && said.contains("could disable the profile"), "{said}");
    assert_eq!(host.sent(), ["(sign-on)"]);
    said += &host.read("audit.log");
    for secret in ["Wr0ng", "PWD=", "CONNTYPE"] {
        assert!(!said.contains(secret), "{said}");
    }
    sql(&mut host.serve(&tree, "host"), &format!("values ('{PASSWORD}')")).unwrap();
    assert_eq!(host.audit().last().unwrap()["text"], "values ('[hidden]')");
}

#[test]
fn a_slow_query_is_cancelled_on_the_server_and_the_job_lives_on() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let mut command = host.command(&tree, &["serve", "--tools", "host"]);
    command.env("QUERY_TIMEOUT_MS", "2000");
    let mut server = Server::start(command);
    assert_eq!(sql(&mut server, &slow_query(&host)).unwrap_err(), "cancelled at the time limit of 2s (SQLSTATE HYT00)");
    assert_eq!(running(&host), "0");
    sql(&mut server, ONE).unwrap();
    assert_eq!(host.connection_strings().len(), 1);
}

#[test]
fn a_million_rows_are_cut_with_a_note() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.sql("create view million as select generate_series(1, 1000000) as n");
    let mut server = host.serve(&tree, "host");
    let text = sql(&mut server, "select n from million").unwrap();
    assert!(text.ends_with("[\"1000\"]\nNot the whole result: cut after 1000 rows, and there are more."), "{text}");
    let text = sql(&mut server, "select repeat('x', 1000) from million fetch first 500 rows only").unwrap();
    assert!(text.ends_with("cut after 200 rows, at the limit of 200000 bytes, and there are more."), "{text}");
}

#[test]
fn a_refusal_is_logged_and_never_sent() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    let mut server = host.serve(&tree, "host");
    sql(&mut server, ONE).unwrap();
    let before = host.sent();
    let queries = ["delete from shop.parcel", "values (qsys2.qcmdexc('DLTLIB SHOP'))"];
    let commands = ["DLTLIB SHOP", "DSPFD SHOP/PARCEL OUTFILE(SHOP/PARCEL)", "CRTBNDRPG SHOP/BILLING"];
    let mut errors = queries.map(|text| sql(&mut server, text).unwrap_err()).to_vec();
    errors.extend(commands.map(|text| cl(&mut server, text).unwrap_err()));
    assert_eq!(host.sent(), before);
    let log = host.audit();
    assert_eq!([&log[0]["outcome"], &log[1]["outcome"], &log[1]["text"]], ["sent", "done", ONE]);
    assert!(log.len() == 7 && log[1]["rows"] == 1 && log[1]["milliseconds"].is_u64(), "{log:?}");
    for ((entry, text), error) in log[2..].iter().zip(queries.into_iter().chain(commands)).zip(errors) {
        assert!(error.starts_with("refused: ") && entry["text"] == text && entry["outcome"] == error, "{entry}");
    }
}

#[test]
fn a_panic_in_a_driver_call_is_an_error_and_the_next_call_works() {
    let (host, tree) = (StandIn::start(), Tree::empty());
    host.sql(SHOP);
    let mut server = host.serve(&tree, "host");
    cl(&mut server, "ADDLIBLE SHOP").unwrap();
    let error = sql(&mut server, "values ('(driver fault)')").unwrap_err();
    assert_eq!(error, "the ODBC driver failed, and its connection was closed");
    assert!(sql(&mut server, "select * from parcel").unwrap().starts_with("2 rows"));
}

pub fn slow_query(host: &StandIn) -> String {
    host.sql("create view slow as select pg_sleep(600)::text");
    "select * from slow".into()
}

/// How many slow queries the server is running.
pub fn running(host: &StandIn) -> String {
    host.sql("select count(*) from pg_stat_activity where wait_event = 'PgSleep'")
}

#[test]
fn a_password_may_hold_what_parts_keywords() {
    let (host, tree, password) = (StandIn::start(), Tree::empty(), "{a};SSL=0 b}");
    host.sql(&format!("alter user tester password '{password}'"));
    let mut command = host.command(&tree, &["serve", "--tools", "host"]);
    command.env("AS400_PASSWORD", password);
    sql(&mut Server::start(command), ONE).unwrap();
    assert!(host.connection_strings()[0].ends_with(";PWD={{a}};SSL=0 b}}};"));
}

//! The lexer, and single statements from other languages.

use super::{joined, show_body, show_operand};
use crate::domain::{HOLE, Span};
use crate::lang::form::{Action, Query};
use crate::lang::sql::lexer::Lexer;
use crate::lang::sql::{Host, embedded};

/// A `~` stands for a hole.
#[track_caller]
fn check(host: Host, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let found = match embedded(&text.replace('~', &HOLE.to_string()), 1, host) {
            Ok(body) => show_body(&body),
            Err(problem) => format!("problem: {}", problem.message),
        };
        assert_eq!(found.replace(HOLE, "~"), *expected, "{text}");
    }
}

fn query(text: &str) -> Query {
    match embedded(text, 10, Host::Rpg).unwrap().remove(0).action {
        Action::Sql(query) => *query,
        other => panic!("{other:?}"),
    }
}

#[test]
fn tokens() {
    let lex = |text, host| {
        joined(Lexer::new(text, 1, host), " ", |token| format!("{:?}{}[{}]", token.kind, token.span, token.text))
    };
    assert_eq!(lex("/* a /* b */\n'*/ £A#--'", Host::None), "Comment1-2[/* a /* b */\n'*/] Word2[£A#] Comment2[--']");
    assert_eq!(
        lex(r#"N'a''\' ux'41' "B""'" ¬=1.5e-3"#, Host::None),
        r#"Text1[N'a''\'] Hex1[ux'41'] Delimited1["B""'"] Symbol1[¬=] Number1[1.5e-3]"#
    );
    assert_eq!(lex("= :R.A-B:I - 1", Host::Cobol), "Symbol1[=] Variable1[:R.A-B] Indicator1[:I] Symbol1[-] Number1[1]");
    assert_eq!(lex("= :A-B", Host::Rpg), "Symbol1[=] Variable1[:A] Symbol1[-] Word1[B]");
    assert_eq!(
        lex("top:loop 'a\nb /* c", Host::None),
        "Word1[top] Symbol1[:] Word1[loop] Unclosed1['a] Word2[b] Unclosed2[/* c]"
    );
}

#[test]
fn tables_that_are_read() {
    check(
        Host::Rpg,
        &[
            ("select a/b from l/t1, db.l.t2 x, \"Odd\" order by 1", "Read L/T1, Read L/T2, Read ODD"),
            ("select order.id from order order by id for update of id with rs", "Read ORDER"),
            ("with t as (select 1 from u) select * from t join l.t on 1 = 1", "Read U, Read L/T"),
            ("select * from (with t as (values 1) select * from t) x, t", "Read T"),
            (
                "select * from (a left exception join b using (k)) cross join lateral (select 1 from c) d",
                "Read A, Read B, Read C",
            ),
            (
                "select * from ((select 1 from a) union (select 1 from b)) u, ((select 1 from c) x join d on 1=1)",
                "Read A, Read B, Read C, Read D",
            ),
            ("select j.* from t, json_table(t.doc, '$' columns (n int path '$.n') error on error) j", "Read T"),
            (
                "select * from xmltable(xmlnamespaces(default 'u'), '/a' passing (select d from t) as \"d\" columns n int) x",
                "Read T",
            ),
            (
                "select json_object('a': x, key 'b' value y format json absent on null returning clob(1M)) from t",
                "Read T",
            ),
            ("select xmlserialize(content xmlagg(xmlelement(name \"e\", a) order by a) as clob) from t", "Read T"),
            (
                "select listagg(a, ',') within group (order by a), rank() over (order by b rows 1 preceding) from t",
                "Read T",
            ),
            (
                "select level from t for system_time as of :when start with up is null connect by prior id = up",
                "Read T",
            ),
            ("select a from t group by grouping sets ((a, b), ()) having count(*) > 1 limit 5 offset :n", "Read T"),
            ("select id from final table (insert into t values (1))", "Insert T, []=1"),
            ("declare c scroll cursor with hold for select * from session.w", "Read QTEMP/W, Declare(C)"),
        ],
    );
}

#[test]
fn rows_that_change() {
    check(
        Host::Rpg,
        &[
            (
                "update t x set x.a = -1, (b, c) = (:b :null, current_date) where current of c",
                "Update T, [A]=-1, [B, C]=:B|<CURRENT DATE>",
            ),
            ("update t set a = case when k = 1 then 'Y' else z end, row = :r", "Update T, [A]={'Y' Z}, []=:R"),
            ("update t set a = (select b from t where k = 2)", "Update T, Read T, [A]=B"),
            ("insert into t (a) values ('x'), (1 + 2) with nc", "Insert T, [A]='x', [A]={1 2}"),
            ("insert into t (select * from u union select a from v)", "Insert T, Read U, Read V, []=*, []=A"),
            ("insert into t :n rows values (:rows indicator :nulls)", "Insert T, []=:ROWS"),
            (
                "merge into t using u on t.k = u.k when matched and u.gone = 1 then delete when matched then update set a = u.a when not matched then insert (k) values (u.k)",
                "Delete T, Read U, Update T, Insert T, [A]=U.A, [K]=U.K",
            ),
            ("truncate table l/t ignore delete triggers immediate", "Delete L/T"),
            ("set :a = 1, :r.b = (select max(n) from t)", "Read T, [A, R.B]=1|{N}"),
            ("values (next value for l/s, x'C1') into :a, :b", "[A, B]=<NEXT VALUE>|<X'C1'>"),
        ],
    );
}

#[test]
fn statements_that_touch_no_rows() {
    for text in [
        "open c using :a",
        "set option commit = *none, closqlcsr = *endmod",
        "set path = :library",
        "whenever not found go to done",
        "grant select, update (a), delete on t to public",
        "drop procedure p",
        "comment on column l.t.a is 'select'",
        "include sqlca",
        "create procedure p () language sql begin delete from t; end",
    ] {
        check(Host::Rpg, &[(text, "")]);
    }
}

#[test]
fn strings_members_and_run_time_objects() {
    check(
        Host::Rpg,
        &[
            ("prepare s from :text", "sql Some(S) TEXT"),
            ("declare c cursor for s", "DeclareFor(C, S)"),
            (
                "execute immediate 'a' || trim(:b) concat concat('c', :d)",
                "function TRIM, function CONCAT; sql None 'a' Plus %TRIM ( B ) Plus ( 'c' Plus D )",
            ),
            ("call qsys2.qcmdexc('DLTF X')", "call QSYS2/QCMDEXC"),
            ("call qcmdexc('DLTF ' || :f)", "call QCMDEXC; command 'DLTF ' Plus F"),
            ("include 'copy/rates.sql'", "include Some(COPY) RATES"),
            (
                "declare global temporary table w as (select * from t) with data with replace",
                "Read T; Mention File 'QTEMP/W'",
            ),
            ("create table qtemp/w like t", "Describe File 'T'; Mention File 'QTEMP/W'"),
            ("create alias qtemp/a for l/t (m)", "Mention File 'L/T'"),
        ],
    );
    check(Host::Cobol, &[("fetch next from due-1 into :ws-a:ws-null, :r.b-2", "[WS-A, R.B-2]=, Fetch(DUE-1)")]);
}

#[test]
fn holes() {
    check(
        Host::None,
        &[
            ("delete from ~/t~ ~", "Delete T~"),
            ("select a ~ from t ~ and k in (select k from u) ~ join v", "Read T, Read U, Read V"),
            ("select ~", "Read ~"),
            ("update t set a = '~', b = ~ where ~", "Update T, [A]={'~'}, [B]={'~'}"),
            ("update t set a = 1 ~ where k = 2", "Update T, [A]={1}, [~]="),
            ("update t set a = 1 where k = 2 ~", "Update T, [A]=1"),
            ("update t ~", "Update T, [~]="),
            ("insert into t ~", "Insert T, [~]="),
            ("insert into t (a) ~", "Insert T, [A]="),
            ("~ from t", "problem: the SQL statement is only known at run time"),
            ("select from t where ~", "problem: expected a value in SQL, found FROM"),
        ],
    );
}

#[test]
fn columns_comparisons_and_lines() {
    let found = query(
        "select trim(leading '0' from a), extract(year from b), char(c, iso), cast(d as dec(5, 0)) + 1 day
           from t
          where current_total in ('x', :y) and e is distinct from f and g + 1 = 2 for update of h",
    );
    assert_eq!(joined(&found.columns, " ", |column| column.name.to_string()), "A B C D CURRENT_TOTAL E F G");
    let comparisons = joined(&found.comparisons, ", ", |it| {
        format!("{} {:?} {}", show_operand(&it.left), it.op, show_operand(&it.right))
    });
    assert_eq!(comparisons, "CURRENT_TOTAL Equal 'x', CURRENT_TOTAL Equal :Y, E NotEqual F");
    assert_eq!(found.tables[0].span, Span::line(11));

    let found = query("delete from t\nwhere exists (select 1 from (select 1 from u) x)");
    assert_eq!(found.tables[0].span, Span::new(10, 11));
    assert_eq!(found.scopes, [None, Some(0), Some(1), Some(1)]);
}

#[test]
fn deep_nesting_is_a_problem() {
    for opening in ["(", "f(", "(select a from t where ", "case when ", "(select * from "] {
        let text = format!("values {}", opening.repeat(20_000));
        check(Host::None, &[(&text, "problem: nested deeper than the limit of 200 levels")]);
    }
}

//! Whole members: objects, routines, scripts, and recovery from bad statements.

use super::{joined, show_body, show_query};
use crate::domain::{Language, Name};
use crate::lang::Input;
use crate::lang::form::{Parsed, Size};
use crate::lang::sql::parse;

fn read(text: &str) -> Parsed {
    parse(Input { name: Name::new("MEMBER"), language: Language::Sql, copy_member: false, text })
}

#[track_caller]
fn check(text: &str, expected: &[&str]) -> Parsed {
    let parsed = read(text);
    let definitions = parsed
        .definitions
        .iter()
        .map(|it| format!("{:?} {} {:?} {}", it.kind, it.name, it.aliases, show_body(&it.body)).trim_end().to_string());
    let problems = parsed.problems.iter().map(|problem| format!("{}: {}", problem.span, problem.message));
    assert_eq!(definitions.chain(problems).collect::<Vec<_>>(), expected);
    parsed
}

#[test]
fn a_table_with_its_later_changes() {
    let parsed = check(
        "create table &lib/berth_booking (
           booking_id for column bkid int generated always as identity (start with 1),
           state char default 'N' not null check (state in ('N', 'C')),
           fee dec check (fee in (1, 2) or state = 'C'),
           note character varying(40) allocate(10) ccsid 37, spare date, -- not used
           ship numeric(7, 2) references fleet on delete set null,
           constraint pk primary key (booking_id)) rcdfmt bookr;

         rename table berth_booking to system name booking;
         alter table booking drop column spare alter column note set data type varchar(50) drop not null
           add stamp timestamp before fee add foreign key (booking_id) references l.log (id);
         label on column booking (state text is 'Booking state', state is 'St', fee is 'Berth     fee');
         label on table berth_booking is 'Bookings'",
        &["Table BOOKING [BERTH_BOOKING, MEMBER] 'BERTH_BOOKING' set null Cascade File 'FLEET'"],
    );
    let table = &parsed.definitions[0];
    assert_eq!((table.library, table.text.as_ref().unwrap().text.as_str()), (None, "Bookings"));
    let format = &table.layout.as_ref().unwrap().formats[0];
    let fields = joined(&format.fields, "; ", |field| {
        let sizes = joined(field.length.iter().chain(&field.decimals), "", |size| match size {
            Size::Is(size) => format!(" {size}"),
            Size::Changed(_) => unreachable!(),
        });
        let values = joined(&field.values, "", |value| format!(" {value}"));
        let text = joined(&field.text, "", |label| format!(" {}", label.text));
        format!("{} {:?}{sizes}{values}{text}", field.name, field.kind.unwrap())
    });
    assert_eq!(
        fields,
        "BKID Integer; STATE Char 1 'N' 'C' Booking state; STAMP Timestamp; FEE Packed 5 0 Berth fee; \
         NOTE Varchar 50; SHIP Zoned 7 2"
    );
    assert_eq!(
        (format.name.as_str(), joined(&format.keys, " ", |key| key.field.to_string())),
        ("BOOKR", "BKID".into())
    );
    let joins = joined(&format.joins, ", ", |join| format!("{} {}.{}", join.from.1, join.to.0, join.to.1));
    assert_eq!(joins, "SHIP FLEET., BKID L/LOG.ID");
    assert_eq!(parsed.code_lines, 12);
    let phrases = joined(parsed.phrases.iter(), ", ", |(_, line, text)| format!("{line} {text}"));
    assert_eq!(
        phrases,
        "2 BOOKING_ID, 1 BERTH_BOOKING, 12 Booking state, 12 St, 12 Berth fee, 13 Bookings, 5 not used"
    );
}

#[test]
fn other_objects_and_the_script() {
    let parsed = check(
        "create recursive view v (n) as select n from order union all select n from v with check option;
         create unique index i on order (a desc, upper(b)) where c = 1;
         create sequence s start with 1 no cycle;
         create table qtemp.w as (select * from t) with data;
         alter table elsewhere add x int;
         cl: dltf lib/*all text('a;b');
         create function long_function (int) returns int language c specific f external name 'L/SRV(fee)';
         create procedure p (in a char(1)) dynamic result set 1 language rpgle parameter style general with nulls;",
        &[
            "View V []",
            "Index I []",
            "Sequence S []",
            "SqlFunction F [LONG_FUNCTION] Call Procedure 'fee'; Bind ServiceProgram 'L/SRV'",
            "SqlProcedure P [] Call Program 'P'",
            "SqlScript MEMBER [] Read T; Mention File 'QTEMP/W'; Alter File 'ELSEWHERE'; command 'dltf lib/*all text('a;b')'",
        ],
    );
    let format = |index: usize| &parsed.definitions[index].layout.as_ref().unwrap().formats[0];
    assert_eq!(show_query(format(0).query.as_ref().unwrap()), "Read ORDER");
    assert_eq!(
        joined(&format(1).keys, " ", |key| format!("{} {}", key.field, key.descending)),
        "A true UPPER(B) false"
    );
}

#[test]
fn the_logic_of_a_routine() {
    check(
        "create function f (a int, b char(1) default 'x') returns int set option commit = *none
         top: begin atomic
           declare n, m int default 0;
           declare exit handler for sqlstate '23505', not found return -1;
           for r as select k from t do
             case r.k when 1 then leave top; when 2 then set (n, m) = (a, 2); else set n = (select 1 from u); end case;
           end for;
           again: repeat iterate again; until n in (1, 2) or b is null end repeat again;
           if exists (select 1 from w) then create table qtemp.x (c int); end if;
         end top",
        &["SqlFunction F [] Parameters([A, B]); Label(TOP); var N; var M; if *ERROR; return(-1); End; \
           Read T, Declare(R); loop(); if R.K Equal 1; Goto(TOP.END); elseif R.K Equal 2; N := A; M := 2; \
           Else; Read U, [N]=1; N := %SELECT ( ); End; End; \
           Label(AGAIN); loop(); Iterate; if N In %LIST ( 1 Comma 2 ) Or B Equal *NULL; Leave; End; End; Label(AGAIN.END); \
           Read W; if %EXISTS %SELECT ( ); Mention File 'QTEMP/X'; End; Label(TOP.END)"],
    );
}

#[test]
fn triggers() {
    check(
        "create trigger g before insert or update of a on order referencing new as n for each row mode db2row
           when (n.a > 0) begin declare v int; set v = 1, n.b = 'X', c = v; end;
         create trigger h after delete on l.t referencing old table as gone for each statement
           insert into log select * from gone;
         delete from gone;",
        &[
            "SqlTrigger G [] 'ORDER' before insert or update Trigger Routine 'G'; var N; if N.A Greater 0; \
             var V; V := 1; N.B := 'X'; N.C := V; End",
            "SqlTrigger H [] 'L/T' after delete Trigger Routine 'H'; Insert LOG, []=*",
            "SqlScript MEMBER [] Delete GONE",
        ],
    );
}

#[test]
fn a_bad_statement_costs_only_itself() {
    check(
        "insert into a values ('open);\ndelete from b where k = 'x';\ndelete from c where (k = 1;\n\
         drop table d\ndelete from e;\ncreate procedure (x) begin delete from f; end;\n\
         create procedure p () begin if k = then delete from g; end if; oops; delete from h;\n\
         create procedure q () delete from i;\ndelete from j; /* open\ndelete from k;\n",
        &[
            "SqlProcedure P [] Parameters([]); if ; Delete G; End; Delete H",
            "SqlProcedure Q [] Parameters([]); Delete I",
            "SqlScript MEMBER [] Delete B; Delete J",
            "1: expected ) in SQL, found unclosed quote",
            "3: expected ) in SQL, found end of statement",
            "4-5: unexpected DELETE in SQL",
            "6: expected a name in SQL, found (",
            "7: expected a value in SQL, found THEN",
            "7: unknown SQL statement OOPS",
            "7: expected END in SQL, found CREATE",
            "9-10: unexpected unclosed comment in SQL",
        ],
    );
}

#[test]
fn deep_blocks_are_a_problem() {
    for opening in ["begin ", "begin if a = 1 then ", "a: "] {
        assert_eq!(read(&opening.repeat(20_000)).problems[0].message, "nested deeper than the limit of 200 levels");
    }
}

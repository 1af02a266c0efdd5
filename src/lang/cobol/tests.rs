//! What only the COBOL front end can show: the reference format, names, block structure and recovery.

use crate::domain::{HOLE, Language, Name, ObjectKind};
use crate::lang::form::{Action, Parsed, Term};
use crate::lang::spelling::spell;
use crate::lang::{Input, parse};

fn read_text(text: &str) -> Parsed {
    parse(Input { name: Name::new("BINS"), language: Language::Cobol, copy_member: false, text })
}

/// Each line starts in column 7.
fn read(source: &str) -> Parsed {
    read_text(&source.lines().map(|line| format!("000100{line}\n")).collect::<String>())
}

fn show(terms: &[Term]) -> String {
    terms.iter().map(spell).collect::<Vec<_>>().join(" ")
}

/// The operations, then the problems.
fn outline(parsed: &Parsed) -> String {
    let operations = parsed.definitions[0].body.iter().filter_map(|statement| {
        Some(match &statement.action {
            Action::File(_) | Action::Variable(_) | Action::Include(_) | Action::EndRoutine => return None,
            Action::Routine(name, _) => format!("{name}:"),
            Action::If(test) => format!("If {}", show(test)),
            Action::ElseIf(test) => format!("ElseIf {}", show(test)),
            Action::Loop(test) => format!("Loop {}", show(test)),
            Action::Evaluate(value) => show(value),
            Action::Return(_) => "Return".into(),
            Action::Assign(name, value, extent) => format!("{name} {extent:?} {}", show(value)),
            Action::Io(io) => format!("{:?} {}", io.operation, io.target),
            Action::Refer(refer) => format!("{:?} {}", refer.kind, show(&refer.target)),
            Action::Call(call) => {
                let arguments: Vec<_> = call.arguments.iter().map(|argument| show(argument)).collect();
                format!("{:?} {} [{}]", call.class, show(&call.target), arguments.join(", "))
            }
            other => format!("{other:?}"),
        })
    });
    let problems = parsed.problems.iter().map(|problem| format!("{} {}", problem.span, problem.message));
    operations.chain(problems).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn check(source: &str, expected: &str) {
    assert_eq!(outline(&read(source)), expected);
}

#[test]
fn only_code_columns_and_code_lines_count() {
    let source = format!(
        " PROGRAM-ID. BINS.
 AUTHOR. O'NEILL, WHO WOULD
     CALL 'NOBODY'.
 PROCEDURE DIVISION.
*    CALL 'COMMENT'.
D    CALL 'DEBUG'.
{:66}CALL 'X'
{:>66}
-    'CD''E' TO LONG-
-    NAME.",
        "     CALL 'REAL'", "MOVE 'AB"
    );
    check(&source, "Program 'REAL' []; LONG-NAME Whole 'ABCD'E'");
}

#[test]
fn free_format_is_told_by_its_margin() {
    let parsed = read_text("program-id. bins.\nprocedure division.\nmain.\ncall 'A' *> call 'B'\ngoback.\n");
    assert_eq!(outline(&parsed), "MAIN:; Program 'A' []; Return");
}

#[test]
fn fields_have_their_bytes() {
    let parsed = read(
        " 01  BIN.
     05 CODE-NO PIC S9(5)V99 COMP-3.
     05 FILLER PIC X(2).
     05 PLACE.
        10 AISLE PIC 9(4) BINARY OCCURS 3.
     05 WHOLE REDEFINES PLACE PIC X(6).
     05 TAIL PIC ZZ9.99.
     COPY MORE.
     05 LOST PIC X.
 01  CMD.
     05 FILLER PIC X(8) VALUE 'CLRPFM'.
     05 TARGET PIC X(10).",
    );
    assert_eq!(parsed.definitions[0].kind, ObjectKind::CopyMember);
    let [bin, _, command] = &parsed.definitions[0].body[..] else { panic!("{parsed:?}") };
    let (Action::Variable(bin), Action::Variable(command)) = (&bin.action, &command.action) else { panic!() };
    let fields = bin.subfields.iter().map(|field| {
        (field.name.as_str(), field.position.map(|at| (at.from, at.to)), field.overlays.map(Name::as_str))
    });
    assert_eq!(
        fields.collect::<Vec<_>>(),
        [
            ("CODE-NO", Some((1, 4)), None),
            ("PLACE", Some((7, 12)), None),
            ("AISLE", Some((7, 12)), Some("PLACE")),
            ("WHOLE", Some((7, 12)), Some("PLACE")),
            ("TAIL", Some((13, 18)), None),
            ("LOST", None, None),
        ]
    );
    assert_eq!(show(&[command.initial.unwrap()]), format!("'CLRPFM  {HOLE}'"));
}

#[test]
fn qualifiers_find_the_record() {
    check(
        " FD  BIN-FILE.
 01  BIN-REC. COPY DDS-BINR OF BINS.
 01  SHOWN. COPY DDS-ASK-O OF BIND.
 01  WORK. 05 INNER. 10 QTY PIC 9.
 PROCEDURE DIVISION.
     MOVE QTY OF INNER TO QTY OF BINR QTY IN ASK-O OTHER-QTY
     MOVE CORR ASK-O TO BIN-REC
     MOVE 1 TO QTY OF ELSEWHERE (2).",
        "BIN-REC.QTY Whole WORK.QTY; SHOWN.QTY Whole WORK.QTY; OTHER-QTY Whole WORK.QTY; \
         BIN-REC Corresponding SHOWN; ELSEWHERE.QTY Partial 1",
    );
}

#[test]
fn conditions_are_written_out() {
    check(
        " 01  S PIC X. 88 LIVE VALUE 'A' 'B'.
 01  N PIC 9.
 PROCEDURE DIVISION.
     IF N NOT = 1 AND 2 OR LIVE SET LIVE TO TRUE.
     IF (N + 1) > 2 AND NOT (S IS NUMERIC OR COPIED) EXIT.
     EVALUATE N ALSO TRUE WHEN 1 THRU 2 ALSO ANY
       WHEN 3 ALSO N ZERO GOBACK WHEN OTHER CONTINUE.",
        "If N NotEqual 1 And N NotEqual 2 Or ( S Equal 'A' Or S Equal 'B' ); S Whole 'A'; End; \
         If ( N Plus 1 ) Greater 2 And Not ( %NUMERIC ( S ) Or COPIED ); End; \
         If ( N GreaterOrEqual 1 And N LessOrEqual 2 ) Or ( N Equal 3 ) And ( N Equal *ZEROS ); Return; Else; End",
    );
}

#[test]
fn blocks_close_where_cobol_closes_them() {
    check(
        "     IF A READ F AT END IF B NEXT SENTENCE ELSE GO TO P
     NOT AT END DELETE F ELSE PERFORM 2 TIMES ADD 1 TO N
     END-PERFORM. GOBACK.",
        "If A; Read F; If %EOF; If B; Goto(NEXT SENTENCE 1); Else; Goto(P); End; Else; Delete F; End; \
         Else; Loop 2; N Whole N Plus 1; End; End; Label(NEXT SENTENCE 1); Return",
    );
}

#[test]
fn perform_runs_each_paragraph_of_a_range_or_section() {
    check(
        " ONE SECTION.
 A.  PERFORM A THRU DONE. PERFORM TWO UNTIL X.
 DONE. EXIT.
 TWO SECTION.
     GO TO DONE.
 DONE. EXIT.",
        "ONE:; A:; Perform(A); Perform(DONE); Loop Not ( X ); Perform(TWO); Perform(TWO.DONE); End; DONE:; \
         TWO:; Goto(TWO.DONE); TWO.DONE:",
    );
}

#[test]
fn calls_know_their_linkage() {
    check(
        " PROGRAM-ID. BINS.
 SPECIAL-NAMES. LINKAGE TYPE IS PROCEDURE FOR 'BOUND'
     DATA-AREA IS SHARED.
 PROCEDURE DIVISION.
     CALL 'BOUND' USING A BY CONTENT B C BY REFERENCE D
     CALL 'FAR' IN LIBRARY 'LIB' CALL 'INNER' USING A
     DISPLAY A UPON SHARED FOR 'NEXTBIN'.
 IDENTIFICATION DIVISION.
 PROGRAM-ID. INNER.",
        "Procedure 'BOUND' [A, ( B ), ( C ), D]; Program 'LIB/FAR' []; INNER ( A ); Update 'NEXTBIN'; INNER:",
    );
}

#[test]
fn a_copied_record_belongs_to_the_only_file_that_could_have_it() {
    let source = " FD  LOG. COPY LOGREC.\n PROCEDURE DIVISION.\n     WRITE LOG-REC. OPEN EXTEND LOG";
    check(source, "Write LOG");
    check(&format!("{source} AUDIT."), "Write LOG-REC; 3 cannot tell which file has the record LOG-REC");
}

#[test]
fn a_bad_statement_costs_only_itself() {
    check(
        "     MOVE 'OPEN TO A
     IF (A = CALL 'ONE' END-IF
     EXEC SQL DELETE FROM T
     END-READ CALL 'TWO'.",
        "If ; Program 'ONE' []; End; Program 'TWO' []; 1 unclosed quote; 2 expected an operand, found CALL; \
         3 EXEC SQL has no END-EXEC; 4 END-READ belongs to no open statement",
    );
}

#[test]
fn a_function_needs_a_name_even_at_the_end_of_the_member() {
    for source in ["     MOVE FUNCTION", "     MOVE FUNCTION 'A' TO B."] {
        assert_eq!(read(source).problems[0].message, "FUNCTION has no name");
    }
}

#[test]
fn nesting_has_a_limit() {
    for (start, repeated) in [("COMPUTE A =", "("), ("IF", "("), ("MOVE", "A ("), ("", "IF A")] {
        let parsed = read(&format!("     {start}\n{}", format!("     {repeated}\n").repeat(5000)));
        assert_eq!(parsed.problems[0].message, "nested more than 200 levels deep");
    }
}

//! What only the front end can show: continuations, odd syntax and recovery.
//! In the sources, `|` stands for the five columns before the specification type.

use crate::domain::{Language, Name, ObjectKind};
use crate::lang::Input;
use crate::lang::form::{Action, Op, Parsed, PhraseKind, Term, Variable};
use crate::lang::spelling::spell;

fn parse(language: Language, source: &str) -> Parsed {
    let text = source.strip_prefix('\n').unwrap_or(source).replace('|', "     ");
    super::parse(Input { name: Name::new("MEMBER"), language, copy_member: false, text: &text })
}

/// Compares the statements, and then the problems, each as `lines what`, with `; ` between them.
#[track_caller]
fn check(language: Language, source: &str, expected: &str) {
    let parsed = parse(language, source);
    let statements = parsed.definitions[0].body.iter().map(|found| format!("{} {}", found.span, show(&found.action)));
    let problems = parsed.problems.iter().map(|problem| format!("{} ! {}", problem.span, problem.message));
    let found: Vec<_> = statements.chain(problems).map(|line| line.trim_end().to_owned()).collect();
    assert_eq!(found.join("; "), expected.split_whitespace().collect::<Vec<_>>().join(" "));
}

fn show(action: &Action) -> String {
    match action {
        Action::Assign(name, value, how) => format!("{name} {how:?} {}", terms(value)),
        Action::Evaluate(value) => terms(value),
        Action::If(test) => format!("if {}", terms(test)),
        Action::ElseIf(test) => format!("elseif {}", terms(test)),
        Action::Loop(test) => format!("loop {}", terms(test)),
        Action::Return(value) => format!("return {}", terms(value)),
        Action::Constant(name, value) | Action::KeyList(name, value) => format!("{name} is {}", terms(value)),
        Action::Call(call) => format!("call {} with {}", terms(&call.target), list(&call.arguments, |a| terms(a))),
        Action::Io(io) => {
            format!("{:?} {} [{}] {:?} {:?}", io.operation, io.target, terms(&io.key), io.buffer, io.fields)
        }
        Action::Prototype(prototype) => {
            format!("{} calls {} {:?}", prototype.name, terms(&prototype.target), prototype.changes)
        }
        Action::Include(include) => format!("copy {:?} {:?} {}", include.library, include.file, include.member),
        Action::File(file) => {
            let inputs = list(&file.inputs, |input| format!("{} {:?}", input.variable, input.place));
            format!("file {} {:?} {inputs}", file.name, file.renames)
        }
        Action::Output(output) => {
            let fields = list(&output.fields, |field| format!("{} {:?}", terms(&[field.value]), field.end));
            format!("output {} {:?} {:?} {fields}", output.target, output.except, output.mode)
        }
        Action::Variable(variable) => show_variable(variable),
        other => format!("{other:?}"),
    }
}

fn show_variable(variable: &Variable) -> String {
    let area = variable.data_area.as_ref().map_or(String::new(), |area| format!(" in {}", terms(area)));
    let subfields = list(&variable.subfields, |subfield| match subfield.position {
        Some(position) => format!("{} {}-{}", subfield.name, position.from, position.to),
        None => subfield.name.to_string(),
    });
    format!("var {}{area} {subfields}", variable.name)
}

fn list<T>(items: &[T], show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(", ")
}

fn terms(terms: &[Term]) -> String {
    let word = |term: &Term| if *term == Term::Op(Op::Comma) { ":".into() } else { spell(term) };
    terms.iter().map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn names_and_literals_continue_across_lines() {
    let source = "
|D sendWelcome...
|D  Letter         PR                  EXTPGM('WEL+
| * a comment between
|D                                        COME')
|D  who                          10A   CONST
|C                   EVAL      note = 'one-
|C                              two' + long...
|C                             Name
|  url = 'http:+
|    //host'; // write REC;";
    let expected = "1-5 SENDWELCOMELETTER calls 'WELCOME' [false];
        6-8 NOTE Whole 'one two' Plus LONGNAME; 9-10 URL Whole 'http://host'";
    let parsed = parse(Language::Rpg4, source);
    assert_eq!(parsed.code_lines, 9);
    assert_eq!(parsed.phrases.iter().next(), Some((PhraseKind::Comment, 3, "a comment between")));
    check(Language::Rpg4, source, expected);
}

#[test]
fn free_form_tells_operations_from_names() {
    let source = "**FREE
chain(e) (a : b) items row; delete(e) items;
update rec %fields(qty : price);
if(e) and *in(3); return(r); endif;
move(x); time = a*b ** -2; tidy;
order(i).line(j).qty += 1; %subst(text : 2) = %char(day : *ymd/);
*in50 = found(key) or x in %list('A' : x'00');";
    let expected = "2 Read ITEMS [A : B] Some(ROW) []; 2 Delete ITEMS [] None []; 3 Update REC [] None [QTY, PRICE];
        4 if ( E ) And *IN03; 4 return ( R ); 4 End;
        5 MOVE ( X ); 5 TIME Whole A Arithmetic B Arithmetic -2; 5 TIDY ( );
        6 ORDER.LINE.QTY Partial ORDER.LINE.QTY ( I ) ( J ) Plus 1; 6 TEXT Partial %CHAR ( DAY : *YMD );
        7 FOUND ( KEY ) Or X In %LIST ( 'A' : X'00' )";
    check(Language::Rpg4, source, expected);
}

#[test]
fn every_kind_of_block_becomes_if_or_loop() {
    let source = "**FREE
select code; when-is 'A'; when-in %range(1 : 2); other; endsl;
monitor; on-error 100 : *file; endmon;
for i = 1 to *hival by 2; endfor;";
    let expected =
        "2 if CODE Equal 'A'; 2 elseif CODE In %RANGE ( 1 : 2 ); 2 Else; 2 End; 3 if; 3 MayFail; 3 End; 3 if; 3 End;
        4 loop 1 : *HIVAL : 2; 4 I Partial 1 : *HIVAL : 2; 4 End";
    check(Language::Rpg4, source, expected);
}

#[test]
fn indicators_and_comparisons_in_rpg3() {
    let source = "
|C   01N02
|COR 03      KIND      IFEQ 'A'
|C           AMT,X     ORGT 0
|C           FIRST     CAT  LAST:1    FULL
|C                     END
|C           KIND      CASEQ'B'       SUBB
|C                     CAS            SUBC
|C                     END
|C                     CLEARREC";
    let expected = "2 if *IN01 And Not *IN02 Or *IN03; 2-3 if KIND Equal 'A' Or AMT ( X ) Greater 0;
        4 FULL Whole FIRST PlusBlank LAST; 5 End; 5 End;
        6 if KIND Equal 'B'; 6 Perform(SUBB); 7 Else; 7 Perform(SUBC); 8 End; 9 REC Clear";
    check(Language::Rpg3, source, expected);
}

#[test]
fn rpg3_declares_in_input_specifications() {
    let source = "
|FSTOCK   UF  E           K        DISK
|F            STOCKR                            KRENAMESTK
|ISTK
|I              ONHAND                          QTY
|I              'CLRPFM -             C         CMD
|I              'WORK'
|ISETUP       DS
|I                                        1   40YEAR
|C           *NAMVAR   DEFN CONTROL   SETUP
|OSTK     EDEL     01      PURGE
|O       OR        02
|O                         QTY";
    let expected = "1-2 file STOCK [(STOCKR, STK)] QTY Field(ONHAND); 5-6 CMD is 'CLRPFM WORK';
        7-8 var SETUP in 'CONTROL' YEAR 1-4; 10 output STK Some(PURGE) Delete QTY None";
    check(Language::Rpg3, source, expected);
}

#[test]
fn a_call_gathers_a_list_that_comes_later() {
    let source = "
|C   10              CALL      'PRICE'       ARGS
|C     ARGS          PLIST
|C     TOTAL         PARM      0             AMOUNT
|C                   PARM                    ITEM
|C     START         SUBDUR    FINISH        DAYS:*D";
    let expected = "1 if *IN10; 3 AMOUNT Whole 0; 1 call 'PRICE' with AMOUNT, ITEM; 3 TOTAL Whole AMOUNT; 1 End;
        2-4 ARGS is AMOUNT : ITEM; 5 DAYS Partial START : FINISH";
    check(Language::Rpg4, source, expected);
}

#[test]
fn subfields_get_positions_only_while_they_are_known() {
    let source = "**FREE
dcl-ds row qualified dtaara(*auto : 'ROWS');
  day zoned(8); year zoned(4) overlay(day); month zoned(2) overlay(day : *next);
  dcl-ds inner; amount packed(7 : 2); end-ds;
  dcl-subf read varchar(3) dim(2);
  other like(day); after char(1); fixed int(10) pos(41);
end-ds;";
    let expected = "2-7 var ROW in 'ROWS' DAY 1-8, YEAR 1-4, MONTH 5-6, INNER 9-12, INNER.AMOUNT 9-12,
        READ 13-22, OTHER, AFTER, FIXED 41-44";
    check(Language::Rpg4, source, expected);
}

#[test]
fn directives_follow_the_statement_that_they_interrupt() {
    let source = "**FREE
dcl-pr log
/if not defined(OLD)
  extproc(*cl : 'WRITELOG')
/endif
; end-pr;
/if defined(A)
if a;
/else
if b;
/endif
endif;
/copy APP/QCPYSRC,ONE  notes
/include '../lib/refs/two.rpgleinc'
/eof
not code";
    let expected = "2-6 LOG calls 'WRITELOG' []; 3 Directive(If(OLD, false)); 5 Directive(EndIf);
        7 Directive(If(A, true)); 8 if A; 9 Directive(Else); 10 if B; 11 Directive(EndIf); 12 End;
        13 copy Some(APP) Some(QCPYSRC) ONE; 14 copy None Some(REFS) TWO; 15 Directive(Eof)";
    check(Language::Rpg4, source, expected);
}

#[test]
fn a_target_that_depends_on_a_condition_is_not_guessed() {
    let source = "**FREE\ndcl-pr run\n/if defined(A)\nextpgm('ONE')\n/else\nextpgm('TWO')\n/endif\nend-pr;";
    let expected =
        "3 Directive(If(A, true)); 5 Directive(Else); 7 Directive(EndIf); 2-8 ! EXTPGM has more than one value";
    check(Language::Rpg4, source, expected);
}

#[test]
fn sql_ends_at_its_own_semicolon() {
    let source = "**FREE
exec sql delete from t -- isn't; this
  // nor; this
  where a = ';' /* nor;
  this */ ; tidy();
**CTDATA messages
write REC;";
    let parsed = parse(Language::Rpg4, source);
    let calls = parsed.definitions[0].body.iter().filter(|found| !matches!(found.action, Action::Sql(_)));
    assert_eq!(
        calls.map(|found| (found.span.first, show(&found.action))).collect::<Vec<_>>(),
        [(5, "TIDY ( )".into())]
    );
    assert!(parsed.problems.is_empty());
}

#[test]
fn a_bad_statement_costs_only_itself() {
    let source = "**FREE
begsr work;
if a = 'open;
x = (1; y = 2
z = 3;
endif; enddo; dow more;
endsr;";
    let expected = "2 Routine(WORK, Subroutine); 3 if; 6 End; 6 loop MORE; 7 End; 7 EndRoutine;
        3 ! a quote is not closed; 4 ! a parenthesis is not closed; 4-5 ! an operator or a semicolon is missing;
        6 ! an end has no block to close; 6 ! a block is not ended";
    check(Language::Rpg4, source, expected);
    let deep = parse(Language::Rpg4, &format!("**FREE\n{}", "if a;\n".repeat(201)));
    assert_eq!(deep.problems.last().map(|problem| &*problem.message), Some("nested more than 200 levels deep"));
}

#[test]
fn the_kind_of_member_and_its_exports() {
    let module = "**FREE
ctl-opt nomain;
dcl-c EXTERNAL 'tax_rate';
dcl-pr rate extproc(EXTERNAL) end-pr;
dcl-proc rate export; end-proc;
dcl-proc net export; dcl-pi *n extproc('net_price') end-pi; end-proc;
dcl-proc hidden; end-proc;";
    let definition = &parse(Language::Rpg4, module).definitions[0];
    assert_eq!(definition.kind, ObjectKind::Module);
    assert_eq!(definition.exports, ["TAX_RATE", "NET_PRICE"]);

    let subfields = parse(Language::Rpg4, "**FREE\ncode char(1);\nname like(code);\nend-ds;");
    assert_eq!(subfields.definitions[0].kind, ObjectKind::CopyMember);
    assert!(subfields.problems.is_empty());
}
